package cache

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPutDropsTheOldest(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	for i := range 5 {
		path, then := filepath.Join(folder, fmt.Sprint(i)), time.Now().Add(time.Duration(i-9)*time.Hour)
		require.NoError(t, Shelf{Bytes: 25}.Put(path, make([]byte, 10), 0o644))
		require.NoError(t, os.Chtimes(path, then, then))
	}
	left, err := filepath.Glob(filepath.Join(folder, "*"))
	require.NoError(t, err)
	assert.Equal(t, []string{filepath.Join(folder, "3"), filepath.Join(folder, "4")}, left)
}

func TestFailedReplaceLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "folder")
	require.NoError(t, os.Mkdir(path, 0o755))
	assert.ErrorContains(t, Replace(path, []byte("x"), 0o644), "write "+path+": ")
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Len(t, left, 1)
}

func TestIdentityIsTheBuildID(t *testing.T) {
	assert.Regexp(t, `^[\w-]{20}(/[\w-]{20}){3}$`, Identity())
}
