// Package backend is the way into code generation: an ssa.Func of machine operations and a target go
// in, and an obj.Symbol or assembly text comes out. It imports codegen and each architecture.
//
// The function's blocks must be sorted. It is not changed, and any number may compile at once.
package backend

import (
	"fmt"

	"quince/amd64"
	"quince/arm64"
	"quince/codegen"
	"quince/obj"
	"quince/ssa"
	"quince/target"
)

var machines = map[string]codegen.Machine{
	"amd64": amd64.Machine{},
	"arm64": arm64.Machine{},
}

func compile(f *ssa.Func, t target.Target, options codegen.Options) (*obj.Symbol, string, error) {
	machine := machines[t.Arch]
	if machine == nil {
		return nil, "", fmt.Errorf("there is no code generator for %s", t)
	}
	options.FloatToJS = t.FloatToJS
	return codegen.Compile(f, machine, options)
}

// Compile returns the code of f.
func Compile(f *ssa.Func, t target.Target) (*obj.Symbol, error) {
	symbol, _, err := compile(f, t, codegen.Options{})
	return symbol, err
}

// CompileCounting returns the code of f with counters, whose data it has too.
func CompileCounting(f *ssa.Func, t target.Target) (*obj.Symbol, error) {
	symbol, _, err := compile(f, t, codegen.Options{Counts: true})
	return symbol, err
}

// Assembly returns the code of f in GNU syntax, with calls by name.
func Assembly(f *ssa.Func, t target.Target) (string, error) {
	_, text, err := compile(f, t, codegen.Options{Text: true})
	return text, err
}

// Verify compiles f and proves that its register allocation and stack maps are right.
func Verify(f *ssa.Func, t target.Target) error {
	_, _, err := compile(f, t, codegen.Options{Check: true})
	return err
}
