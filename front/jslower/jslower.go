// Package jslower translates JavaScript to SSA. A loaded graph of modules goes in; a program comes
// out whose one root, main, runs it. It imports the packages before it in front/, ssa, and the
// runtime's leaf packages and pure algorithms.
//
// Values are Boxed and tests are Bool. Common code uses the JavaScript operations of package ssa,
// which the analyses understand; anything rarer calls package runtime/lang. A binding is a local
// unless another function or module can reach it.
package jslower

import (
	"slices"
	"sync"

	"quince/front/modules"
	"quince/obj"
	"quince/parallel"
	"quince/ssa"
)

// rootName is the symbol of the function that runs the program.
const rootName = "main"

// A program is what all units share.
type program struct {
	library ssa.Runtime
	graph   *modules.Graph
	units   []*unit // by module ID
	main    *ssa.Func
	state   *ssa.Scope // what the loaders of modules remember
	lock    sync.Mutex // guards state and each unit's link while functions are lowered

	// reloads is set if the program uses require.cache, through which it can run a file again.
	reloads bool
	retried map[*modules.Module]bool // see findRetries
	root    string

	debug     bool
	inLibrary bool // it is the runtime's own TypeScript
	copying   bool // a part of that is being lowered again, into a user's program
}

// entryPathName is the symbol with the entry's path, which is process.argv[1].
const entryPathName = "entry:path"

// Options configure the translation.
type Options struct {
	Debug bool // mark each statement
	// Root, if set, is a folder. Paths under it are those under the executable's when the program runs.
	Root string
}

// Lower translates a program, and adds its warnings to the graph's.
func Lower(graph *modules.Graph, runtime ssa.Runtime, o Options) (*ssa.Program, error) {
	p := &program{library: runtime, graph: graph, debug: o.Debug, root: o.Root, main: ssa.NewFunc(rootName)}
	p.findRetries()
	p.state = &ssa.Scope{Owner: p.main, Static: true, Early: true}
	p.reloads = slices.ContainsFunc(graph.Modules, func(m *modules.Module) bool { return mentions(m, "require.cache") })
	var err error
	if p.units, err = parallel.Map(graph.Modules, func(m *modules.Module) (*unit, error) { return p.moduleUnit(m), nil }); err != nil {
		return nil, err
	}
	p.markEarly()

	var functions []*function
	names := newSymbols("")
	for _, u := range p.units {
		u.describe(names)
		for i := range u.functions {
			functions = append(functions, &u.functions[i])
		}
	}
	if err := parallel.Each(functions, (*function).lower); err != nil {
		return nil, err
	}

	all := output{funcs: []*ssa.Func{p.main}}
	for _, u := range p.units {
		u.collect(&all)
	}
	if err := p.lowerLinks(&all); err != nil {
		return nil, err
	}
	all.data = append(all.data, &obj.Symbol{Name: entryPathName, Section: obj.ReadOnly, Align: 1, Bytes: []byte(p.marked(graph.Entry.Path) + "\x00")})
	graph.Warnings = append(graph.Warnings, all.warnings...)
	return &ssa.Program{Funcs: all.funcs, Roots: []*ssa.Func{p.main}, Data: all.data}, nil
}
