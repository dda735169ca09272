package substrate

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"quince/link"
	"quince/ssa"
	"quince/target"
	"quince/test/tools"
)

// The rows and columns of the matrix, in the order of their digits in testdata/matrix.go.
var (
	representations = []ssa.Rep{ssa.Boxed, ssa.Ptr, ssa.Bool, ssa.I32, ssa.U32, ssa.I53, ssa.I64, ssa.F32, ssa.F64}
	places          = []string{"register", "spill slot", "parameter", "closure", "suspended frame"}
)

func TestMatrixHasEveryRepresentation(t *testing.T) {
	for rep := ssa.None + 1; rep < ssa.Tuple; rep++ {
		assert.True(t, slices.Contains(representations, rep), "%v has no entry", rep)
	}
}

func TestMatrix(t *testing.T) {
	modes := []struct {
		name          string
		major, stress int
	}{{"minor", 0, 0}, {"major", 1, 0}, {"stressed minor", 0, 7}, {"stressed major", 1, 7}}
	tools.OnEveryTarget(t, func(t *testing.T, system target.Target) {
		for _, mode := range modes {
			t.Run(mode.name, func(t *testing.T) {
				t.Parallel()
				p := build(t, system, link.Options{Stress: mode.stress})
				for row, rep := range representations {
					for column, place := range places {
						output, _ := p.run(t, "matrix", fmt.Sprint(100*mode.major+10*column+row))
						assert.Equal(t, "done\n", output, "%v in a %s", rep, place)
					}
				}
			})
		}
	})
}
