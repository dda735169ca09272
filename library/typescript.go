package library

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"quince/front/golower"
	"quince/front/jslower"
	"quince/front/modules"
	"quince/library/builtins"
	"quince/obj"
	"quince/ssa"
	"quince/ssa/passes"
)

// The index also holds notes, which are text. The one named modulesNote has a line for each node: module:
// its name and then its exports. The path of a built-in in TypeScript names one with its file.
const (
	notePrefix  = "note:"
	modulesNote = "%modules%"
)

// typeScriptPrefix starts the symbols of the runtime's TypeScript.
const typeScriptPrefix = "ts:"

// declareTypeScript loads the runtime's TypeScript and reads its directives.
func (c *Compiled) declareTypeScript(source fs.FS) (*jslower.Library, error) {
	var paths []string
	err := golower.Walk(source, func(name string) error {
		if strings.HasSuffix(name, ".ts") && !strings.HasSuffix(name, ".d.ts") {
			paths = append(paths, name)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	lib, err := openTypeScript(source, paths, typeScriptPrefix)
	if err != nil {
		return nil, err
	}
	var errs []error
	for _, d := range lib.Directives {
		var function *builtins.Function
		if d.Symbol != "" {
			function = &builtins.Function{Symbol: d.Symbol}
		}
		if err := c.manifest.Declare(d.Line, function); err != nil {
			errs = append(errs, d.Module.File.Errorf(d.Pos, "%v", err))
		}
		if strings.HasPrefix(d.Symbol, jslower.LazyPrefix) {
			c.callees[d.Symbol] = &ssa.Callee{Name: d.Symbol, Results: []ssa.Rep{ssa.Boxed}, Effects: ssa.AnyEffects}
		} else if path, ok := methodPath(d); ok {
			c.notes[path] = d.Module.Path
		}
	}
	return lib, errors.Join(errs...)
}

func openTypeScript(source fs.FS, paths []string, prefix string) (*jslower.Library, error) {
	graph, err := modules.LoadAll(source, paths)
	if err != nil {
		return nil, err
	}
	return jslower.OpenLibrary(graph, prefix)
}

func methodPath(d jslower.Directive) (string, bool) {
	words := strings.Fields(d.Line)
	return words[1], words[0] == "method"
}

// listModules notes the node: modules: the properties of a hidden built-in.
func (c *Compiled) listModules(lib *jslower.Library) {
	exports := maps.Clone(lib.Exports)
	if holder := c.manifest.Lookup(modulesNote); holder != nil {
		for _, module := range holder.Properties {
			if object := c.manifest.Lookup(module.Target); object != nil && module.Form == builtins.Holds {
				exports[module.Key] = nil
				for _, p := range object.Properties {
					if _, isSymbol := builtins.SymbolPath(p.Key); !isSymbol {
						exports[module.Key] = append(exports[module.Key], p.Key)
					}
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(exports)) {
		c.notes[modulesNote] += name + " " + strings.Join(exports[name], " ") + "\n"
	}
}

func (c *Compiled) compileTypeScript(lib *jslower.Library) ([]*ssa.Func, []*obj.Symbol, error) {
	program, err := lib.Lower(c)
	if err != nil {
		return nil, nil, err
	}
	if err := passes.Prepare(program, c.options); err != nil {
		return nil, nil, err
	}
	return passes.JavaScript(program, c.options, passes.Keep)
}

func (l *Library) note(name string) string {
	r, _ := l.functions.find(notePrefix + name)
	return string(r.body)
}

// Modules returns the node: modules, as modules.Options.Builtins wants them.
func (l *Library) Modules() map[string][]string {
	all := map[string][]string{}
	for line := range strings.Lines(l.note(modulesNote)) {
		words := strings.Fields(line)
		all[words[0]] = words[1:]
	}
	return all
}

// IsTypeScript reports whether the built-in method at a path is written in TypeScript.
func (l *Library) IsTypeScript(path string) bool { return path != modulesNote && l.note(path) != "" }

// LowerBuiltin returns a copy of the built-in method at a path, as the root of a program with all that
// it calls. It returns nil unless that is TypeScript and uses no module's state.
func (l *Library) LowerBuiltin(path string) *ssa.Program {
	if !l.IsTypeScript(path) {
		return nil
	}
	lib, err := openTypeScript(l.source, []string{l.note(path)}, typeScriptPrefix+path+":")
	if err != nil {
		panic(err) // it compiled once
	}
	at := slices.IndexFunc(lib.Directives, func(d jslower.Directive) bool {
		declared, isMethod := methodPath(d)
		return isMethod && declared == path
	})
	program, err := lib.LowerBuiltin(l, lib.Directives[at].Symbol)
	if err != nil {
		panic(err)
	}
	return program
}
