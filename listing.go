package quince

import (
	"fmt"
	"slices"
	"strings"

	"quince/backend"
	"quince/census"
	"quince/library"
	"quince/parallel"
	"quince/ssa"
	"quince/ssa/facts"
)

// listing returns the text of the program's functions, or of the one that the options name.
func listing(funcs []*ssa.Func, o Options, config library.Config) ([]byte, error) {
	if o.Func != "" {
		funcs = named(funcs, o.Func)
	}
	if len(funcs) == 0 && strings.Contains(o.Func, ".") { // the cache has only the runtime's machine code
		runtime, err := library.Compile(runtimeSource, config)
		if err != nil {
			return nil, err
		}
		funcs = named(runtime.Funcs, o.Func)
	}
	if len(funcs) == 0 {
		return nil, fmt.Errorf("no function is called %s: it may never be used", o.Func)
	}
	texts, err := parallel.Map(funcs, func(f *ssa.Func) (string, error) {
		if o.Emit == SSA {
			return f.String(), nil
		}
		return backend.Assembly(f, config.Target)
	})
	if o.Emit == Census && err == nil {
		return census.Table(config.Target.Arch, texts), nil
	}
	return []byte(strings.Join(texts, "\n")), err
}

// named returns a function with its clones, entries, closures and instances.
func named(funcs []*ssa.Func, name string) []*ssa.Func {
	return slices.DeleteFunc(slices.Clone(funcs), func(f *ssa.Func) bool { return !isNamed(f.Name, name) })
}

func isNamed(symbol, name string) bool {
	rest, ok := strings.CutPrefix(symbol, name)
	return ok && (rest == "" || strings.ContainsAny(rest[:1], "$#["))
}

// proofs returns the text of the analysed functions, or of the one that the options name.
func proofs(instances []*facts.Instance, o Options) (text []byte) {
	for _, in := range instances {
		if o.Func == "" || isNamed(in.Name, o.Func) {
			text = fmt.Appendln(text, in)
		}
	}
	return text
}
