package modules

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/test/tools"
)

var moduleFlag = regexp.MustCompile(`flags: *\[.*module`)

func TestLinkErrorsAgreeWithTest262(t *testing.T) {
	suite, checked := os.DirFS(filepath.Join(tools.Test262(t), "test", "language")), 0
	for _, folder := range []string{"module-code", "import"} {
		require.NoError(t, fs.WalkDir(suite, folder, func(path string, _ fs.DirEntry, err error) error {
			if text, _ := fs.ReadFile(suite, path); moduleFlag.Match(text) {
				_, err := Load(path, Options{Files: suite})
				invalid := strings.Contains(string(text), "phase: parse") || strings.Contains(string(text), "phase: resolution")
				assert.Equal(t, invalid, err != nil, "%s: %v", path, err)
				checked++
			}
			return err
		}))
	}
	assert.Greater(t, checked, 300)
}

func BenchmarkLoadRxJS(b *testing.B) {
	entry := filepath.Join(tools.Package(b, "rxjs"), "src", "index.ts")
	for b.Loop() {
		_, err := Load(entry, Options{})
		require.NoError(b, err)
	}
}
