package main

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/target"
	"quince/test/sabotage"
	"quince/test/tools"
)

func TestSeedsRepeat(t *testing.T) {
	assert.Equal(t, generate(7), generate(7))
	assert.NotEqual(t, generate(7), generate(8))
}

func TestFixedSlice(t *testing.T) {
	tools.Launch(t, target.LinuxARM64, "")
	var out strings.Builder
	err := batch{node: tools.Node(t), from: 1, count: 40, modes: append(hostModes, arm64Mode), limit: time.Hour, out: &out}.run()
	assert.NoError(t, err)
	assert.Equal(t, "40 programs; go on with -from 41\n", out.String())
}

func TestEveryLieIsCaught(t *testing.T) {
	const mostSeeds = 600
	for _, lie := range sabotage.Lies {
		t.Run(lie.Name, func(t *testing.T) {
			t.Parallel()
			w, err := newWorker(tools.Node(t))
			require.NoError(t, err)
			defer w.stop()
			honest, lying := mode{options: quince.Options{VerifyFacts: true}}, mode{options: quince.Options{VerifyFacts: true, Tamper: lie.Hooks()}}
			for seed := range uint64(mostSeeds) {
				p := generate(seed)
				want, err := w.run(p)
				require.NoError(t, err)
				if !strings.HasPrefix(w.difference(p, want, lying), "exit 86") {
					continue
				}
				t.Log("seed", seed)
				require.Empty(t, w.difference(p, want, honest))
				if lie.Name == "range" {
					assert.Less(t, len(w.shrunk(p, lying).javaScript()), len(p.javaScript())/2)
				}
				return
			}
			t.Errorf("none of %d programs shows it", mostSeeds)
		})
	}
}
