package quince

import (
	"fmt"
	"os"
	"sync"

	"quince/cache"
	"quince/front/modules"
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

// A Result is what a build made.
type Result struct {
	Output   []byte // the executable, or the listing
	Warnings []*Diagnostic
	Sources  []string // the program's files

	executable bool
}

func newResult(graph *modules.Graph, o Options) *Result {
	result := &Result{Warnings: graph.Warnings, executable: o.Emit == Executable}
	for _, m := range graph.Modules {
		if m.File != nil {
			result.Sources = append(result.Sources, m.Path)
		}
	}
	return result
}

// WriteFile saves the output. It replaces a file in one step, and refuses to replace a source.
func (r *Result) WriteFile(path string) error {
	if old, err := os.Stat(path); err == nil {
		if old.IsDir() {
			return fmt.Errorf("cannot write the output to %s, which is a folder", path)
		}
		if !old.Mode().IsRegular() { // a device or a pipe must stay what it is
			return os.WriteFile(path, r.Output, 0)
		}
		for _, name := range r.Sources {
			if source, err := os.Stat(name); err == nil && os.SameFile(old, source) {
				return fmt.Errorf("cannot write the output to %s, which is one of the program's sources", path)
			}
		}
	}
	if r.executable {
		return cache.Replace(path, r.Output, 0o777)
	}
	return cache.Replace(path, r.Output, 0o666)
}
