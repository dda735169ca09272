package modules

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"quince/front/source"
)

// disk is the operating system's fileSystem. It remembers what it has looked up.
type disk struct {
	resolvers    memo[bool, resolver] // by whether the importer is TypeScript
	resolved     memo[query, resolution]
	packageTypes memo[string, orError[string]]
	tsconfigs    memo[string, string] // from a folder to the tsconfig.json that governs it
	settings     memo[string, orError[tsconfigSettings]]

	mutex    sync.Mutex
	contexts []api.BuildContext
}

type orError[T any] struct {
	value T
	err   error
}

// A memo computes the value of each key once, also when several goroutines ask at the same time.
type memo[K comparable, V any] struct{ entries sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	entry, _ := m.entries.LoadOrStore(key, sync.OnceValue(compute))
	return entry.(func() V)()
}

func (d *disk) close() {
	for _, context := range d.contexts {
		context.Dispose()
	}
}

var errNotAFile = errors.New("it is not a file")

func (*disk) locate(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", errNotAFile
	}
	if path, err = filepath.Abs(path); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// MaxFileBytes bounds one source file.
const MaxFileBytes = 256 << 20

func (*disk) read(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > MaxFileBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", MaxFileBytes>>20)
	}
	return os.ReadFile(path)
}

// packageType is LOOKUP_PACKAGE_SCOPE in Node's documentation of ES modules.
func (d *disk) packageType(path string) (string, error) {
	folder := filepath.Dir(path)
	if folder == path || filepath.Base(folder) == "node_modules" {
		return "", nil
	}
	result := d.packageTypes.get(folder, func() (result orError[string]) {
		fields, err := readManifest(filepath.Join(folder, "package.json"))
		if fields == nil && err == nil {
			result.value, result.err = d.packageType(folder)
			return result
		}
		kind, _ := fields["type"].(string)
		return orError[string]{kind, err}
	})
	return result.value, result.err
}

// readManifest returns the fields of a package.json, or nil if there is none.
func readManifest(path string) (fields map[string]any, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, nil
	}
	err = decodeJSON(&source.File{Path: path, Text: string(data)}, &fields)
	return fields, err
}
