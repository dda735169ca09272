// Package quince compiles TypeScript and JavaScript, ahead of time, into one native executable.
//
//	result, err := quince.Build("main.ts", quince.Options{Target: "linux-arm64"})
//	if err == nil {
//		err = result.WriteFile("main")
//	}
//
// A mistake in the program comes back as an error that holds a *Diagnostic.
package quince

import (
	"embed"
	"slices"

	"quince/front/jslower"
	"quince/front/modules"
	"quince/library"
	"quince/link"
	"quince/obj"
	"quince/ssa"
	"quince/ssa/passes"
)

// runtimeSource is what compiled programs carry.
//
//go:embed runtime gc
var runtimeSource embed.FS

// build is the pipeline.
func (c *Compiler) build(entry string, o Options, config library.Config) (*Result, error) {
	o.report("preparing the runtime")
	runtime, err := c.runtime(config)
	if err != nil {
		return nil, err
	}
	o.report("reading the sources")
	graph, err := modules.Load(entry, modules.Options{Script: o.Script, Builtins: runtime.Modules()})
	if err != nil {
		return nil, err
	}
	program, err := jslower.Lower(graph, runtime, jslower.Options{Debug: o.Debug, Root: o.Root})
	if err != nil {
		return nil, err
	}
	result := newResult(graph, o)
	options := o.passes(config, runtime, result)
	if err := passes.Prepare(program, options); err != nil {
		return nil, err
	}
	if err := result.joinProfiles(program, o, options); err != nil {
		return nil, err
	}
	o.report("analysing")
	if o.Emit.isListing() || o.Emit == Facts {
		funcs, _, err := passes.JavaScript(program, options, passes.Keep)
		if err == nil && o.Emit != Facts {
			result.Output, err = listing(funcs, o, config)
		}
		return result, err
	}
	code, data, err := passes.JavaScript(program, options, func(f *ssa.Func) ([]*obj.Symbol, error) {
		if !o.Explain { // whose report refers to values
			defer f.Release()
		}
		return config.Assemble(f)
	})
	if err != nil {
		return nil, err
	}
	o.report("linking")
	write := link.Link
	if o.Emit == Size {
		write = link.Report
	}
	result.Output, err = write(runtime.Archive, slices.Concat(append(code, data)...), o.link(config.Target))
	return result, err
}
