package golower_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/front/golower/testdata/subset"
	"quince/library"
	"quince/link"
	"quince/target"
	"quince/test/tools"
)

// lowRuntime returns the packages that Go's own operations need, and those in some folders of testdata.
func lowRuntime(t *testing.T, testdata ...string) fstest.MapFS {
	files := fstest.MapFS{}
	add := func(to, from string) {
		names, err := fs.Glob(os.DirFS(from), "*.go")
		require.NoError(t, err)
		for _, name := range names {
			data, err := os.ReadFile(filepath.Join(from, name))
			require.NoError(t, err)
			files[to+"/"+name] = &fstest.MapFile{Data: data}
		}
	}
	for _, folder := range strings.Fields("gc runtime/ascii runtime/layout runtime/intrinsic runtime/sys runtime/frames runtime/support") {
		add(folder, "../../"+folder)
	}
	for _, name := range testdata {
		add("runtime/"+name, "testdata/"+name)
	}
	return files
}

func TestCompiledGoAgreesWithGo(t *testing.T) {
	var want strings.Builder
	subset.Report = func(name string, value uint64) { fmt.Fprintln(&want, name, value) }
	subset.Run()
	want.WriteString("interior 7112\nbarriers 31\nframes 320\ntry 3082\n")

	for _, system := range target.All {
		t.Run(system.String(), func(t *testing.T) {
			t.Parallel()
			runtime, err := library.Load(lowRuntime(t, "subset", "cells", "start"), library.Config{Target: system, Verify: true}, "")
			require.NoError(t, err)
			for _, stress := range []int{0, 1} {
				executable, err := link.Link(runtime.Archive, nil, link.Options{OS: system.OS, Arch: system.Arch, Stress: stress})
				require.NoError(t, err)
				path := filepath.Join(t.TempDir(), "subset")
				tools.Write(t, path, executable)
				assert.Equal(t, tools.Outcome{Stdout: want.String()}, tools.Run(t, tools.Launch(t, system, path)), "stress %d", stress)
				if stress == 0 {
					failed := tools.Run(t, tools.Launch(t, system, path, "panic"))
					assert.Equal(t, tools.Outcome{Stdout: want.String(), Stderr: "quince: internal error: asked to\n", Code: 134}, failed)
				}
			}
		})
	}
}
