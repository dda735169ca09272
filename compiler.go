package quince

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"quince/cache"
	"quince/front/source"
	"quince/library"
	"quince/parallel"
)

// A Diagnostic is a message about a place in the program.
type Diagnostic = source.Error

// A Compiler does many builds, and loads the runtime once for all that share a target. Its zero value
// is ready, and it is safe for concurrent use.
type Compiler struct {
	// Cache is the folder that keeps the compiled runtime between processes. If it is empty, that is
	// $QUINCE_CACHE, or else a folder in the user's cache.
	Cache string

	runtimes sync.Map // from the text of a library.Config to a function that loads the runtime once
}

// Build compiles the program that starts at a file.
func Build(entry string, o Options) (*Result, error) { return new(Compiler).Build(entry, o) }

// Build compiles the program that starts at a file.
func (c *Compiler) Build(entry string, o Options) (*Result, error) {
	config, err := o.config()
	if err != nil {
		return nil, err
	}
	if o.Root, err = realFolder(o.Root); err != nil {
		return nil, err
	}
	var result *Result
	err = parallel.Guard(func() (err error) {
		result, err = c.build(entry, o, config)
		return err
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

func (c *Compiler) runtime(config library.Config) (*library.Library, error) {
	load, _ := c.runtimes.LoadOrStore(fmt.Sprintf("%#v", config), sync.OnceValues(func() (*library.Library, error) {
		folder := c.Cache
		if folder == "" {
			folder = cache.Folder()
		}
		return library.Load(runtimeSource, config, folder)
	}))
	return load.(func() (*library.Library, error))()
}

// realFolder returns the path of a root as those of sources are: absolute, and through no link.
func realFolder(root string) (string, error) {
	if root == "" {
		return "", nil
	}
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return "", fmt.Errorf("the root, %s, is not a folder", root)
	}
	absolute, err := filepath.Abs(root)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}
