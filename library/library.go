// Package library is the runtime, compiled. The source of runtime/ and gc/ goes in; out come the
// summaries and inlinable bodies that the passes ask for, and the archive that the linker takes.
//
// The runtime is compiled once for each target and kept in one file, which later builds map and
// read only in part. It imports the front ends, the passes, the back end and the linker.
package library

import (
	"io/fs"
	"sync"

	"quince/link"
	"quince/ssa"
	"quince/ssa/passes"
	"quince/target"
)

// Config is all that the compiled runtime depends on, besides the compiler itself.
type Config struct {
	Target  target.Target
	Disable []string // optional passes, in order of name
	Counts  bool     // count the instructions that run
	Verify  bool     // check the IR after every pass, and the allocation of registers
}

// Passes returns the options for optimising code that runs with a runtime.
func (c Config) Passes(runtime ssa.Runtime) *passes.Options {
	return &passes.Options{Runtime: runtime, Target: c.Target, Verify: c.Verify, Disable: c.Disable}
}

// A Library is a compiled runtime. It is an ssa.Runtime, and safe for concurrent use.
type Library struct {
	*link.Archive
	source          fs.FS
	functions       index
	callees, bodies sync.Map
}

// Load returns the runtime from the cache in a folder, or compiles it and tries to leave it there.
// The source must be part of the running executable, whose identity stands for it in the cache.
// An empty folder means no cache.
func Load(source fs.FS, config Config, folder string) (*Library, error) {
	path := cachePath(folder, config)
	if data, err := mapFile(path); err == nil {
		if cached, ok := open(data); ok {
			cached.source = source
			return cached, nil
		}
	}
	compiled, err := Compile(source, config)
	if err != nil {
		return nil, err
	}
	data, err := compiled.encode()
	if err != nil {
		return nil, err
	}
	save(path, data)
	library, _ := open(data) // it was sound a moment ago
	library.source = source
	return library, nil
}

// Callee describes a function, or returns nil. A primitive also goes by its name in TypeScript,
// which starts with a dollar sign.
func (l *Library) Callee(name string) *ssa.Callee {
	return remembered(&l.callees, name, func() *ssa.Callee {
		if r, ok := l.functions.find(name); ok {
			return ssa.DecodeCallee(r.callee)
		}
		return nil
	})
}

// Body returns the code of a function that may be inlined, or nil.
func (l *Library) Body(name string) *ssa.Func {
	return remembered(&l.bodies, name, func() *ssa.Func {
		if r, _ := l.functions.find(name); len(r.body) > 0 {
			return ssa.DecodeFunc(r.body, l)
		}
		return nil
	})
}

func remembered[T any](known *sync.Map, name string, decode func() *T) *T {
	item, ok := known.Load(name)
	if !ok {
		item, _ = known.LoadOrStore(name, decode())
	}
	return item.(*T)
}
