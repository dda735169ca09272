package library

import (
	"io/fs"
	"slices"

	"quince/backend"
	"quince/front/golower"
	"quince/library/builtins"
	"quince/obj"
	"quince/parallel"
	"quince/ssa"
	"quince/ssa/passes"
)

// Compiled is the runtime before it is packed. It is the ssa.Runtime of its own functions.
type Compiled struct {
	Funcs   []*ssa.Func // as the back end saw them
	Symbols []*obj.Symbol

	options  *passes.Options
	manifest builtins.Manifest
	callees  map[string]*ssa.Callee
	bodies   map[string]*ssa.Func
	notes    map[string]string // see notePrefix
}

// Compile compiles all of the runtime.
func Compile(source fs.FS, config Config) (*Compiled, error) {
	c := &Compiled{callees: map[string]*ssa.Callee{}, bodies: map[string]*ssa.Func{}, notes: map[string]string{}}
	c.options = config.Passes(c)
	c.options.Open = true

	program, err := golower.Lower(source, golower.Config{OS: config.Target.OS, Arch: config.Target.Arch})
	if err != nil {
		return nil, err
	}
	for _, f := range program.Funcs {
		c.callees[f.Name] = f.Callee
	}
	if err := c.declareGo(program); err != nil {
		return nil, err
	}
	typeScript, err := c.declareTypeScript(source)
	if err != nil {
		return nil, err
	}
	if err := c.manifest.Finish(); err != nil {
		return nil, err
	}
	c.listModules(typeScript)
	rest, err := c.optimizeLeaves(program)
	if err != nil {
		return nil, err
	}
	thunks, err := c.manifest.Thunks(c)
	if err != nil {
		return nil, err
	}
	if err := parallel.Each(append(rest, thunks...), func(f *ssa.Func) error { return passes.Machine(f, c.options) }); err != nil {
		return nil, err
	}
	for _, f := range program.Funcs {
		c.Funcs = append(c.Funcs, f.Func)
	}
	c.Funcs = append(c.Funcs, thunks...)
	if err := parallel.Each(c.Funcs, func(f *ssa.Func) error { return passes.Finish(f, c.options) }); err != nil {
		return nil, err
	}
	funcs, data, err := c.compileTypeScript(typeScript)
	if err != nil {
		return nil, err
	}
	c.Funcs = append(c.Funcs, funcs...)
	code, err := parallel.Map(c.Funcs, config.Assemble)
	c.Symbols = slices.Concat(append(code, program.Data, data)...)
	return c, err
}

// Assemble takes a finished function through the back end, and returns its code and its data.
func (c Config) Assemble(f *ssa.Func) ([]*obj.Symbol, error) {
	if c.Verify {
		if err := backend.Verify(f, c.Target); err != nil {
			return nil, err
		}
	}
	compile := backend.Compile
	if c.Counts && f.Name != "process.saveCounts" {
		compile = backend.CompileCounting
	}
	code, err := compile(f, c.Target)
	if err != nil {
		return nil, err
	}
	symbols := append([]*obj.Symbol{code}, f.Data...)
	if code.Counters != nil {
		symbols = append(symbols, code.Counters)
	}
	return symbols, nil
}

// Callee describes a function, or returns nil.
func (c *Compiled) Callee(name string) *ssa.Callee { return c.callees[name] }

// Body returns the code of a function that may be inlined, or nil.
func (c *Compiled) Body(name string) *ssa.Func { return c.bodies[name] }

// Property looks up an own property of a built-in.
func (c *Compiled) Property(holder, key string) (ssa.Property, bool) {
	return c.manifest.Property(holder, key)
}
