// Package modules loads a program. The path of its entry goes in; every module that it can reach
// comes out, parsed, with names bound and imports linked. It imports the packages before it in
// front/, and esbuild for package resolution, tsconfig, JSX and decorators.
//
// What stops the entry or its static imports from loading is an error. What stops only a require()
// or an import() is a Failure, for the program to throw if it gets there.
package modules

import (
	"io/fs"
	"sync"

	"quince/front/scope"
	"quince/front/source"
	"quince/front/syntax"
)

// Options says how to load a program.
type Options struct {
	// Script reads the entry as a classic script.
	Script bool

	// Builtins has the built-in modules that exist, by their names without "node:". Each lists its
	// exports other than "default"; with a nil list any name may be imported from it.
	Builtins map[string][]string

	// Files, if set, is read instead of the disk. Its files are ES modules that import only built-in
	// modules and each other, by relative paths.
	Files fs.FS
}

// A Graph is a loaded program.
type Graph struct {
	Entry *Module

	// Modules is indexed by ID, and starts with Entry. Its order depends only on the sources.
	Modules []*Module

	// Warnings names each require() or import() of something that exists but cannot be loaded.
	Warnings []*source.Error
	// Unloaded are the files that were read for those.
	Unloaded []string
}

// Format says what kind of module it is.
type Format uint8

const (
	ESM Format = iota
	CommonJS
	Script
	JSON    // File.Text is valid JSON; it has no Program
	Builtin // Path is its name without "node:"; it has no File or Program
)

// A Module is one file, or a built-in module.
type Module struct {
	ID     int
	Path   string // absolute, with symbolic links followed; or the path within Options.Files
	Format Format

	File    *source.File
	Program *syntax.Program
	Info    *scope.Info

	// Requested lists the modules that it imports statically, in order and without repeats.
	Requested []*Module

	// Imports gives the origin of each of its bindings of kind scope.Import. Only a TypeScript import
	// that is never used as a value can be missing.
	Imports map[*scope.Binding]Origin

	// Requires and ImportCalls list the specifiers that are known to reach require() and import().
	// Any other specifier has to throw.
	Requires, ImportCalls Dependencies

	// RequirePaths and ImportPaths say what require.resolve() and import.meta.resolve() find for the
	// specifiers that are known to reach them. Nothing is loaded for these.
	RequirePaths, ImportPaths []Resolution

	// Cyclic is true when its static imports lead back to it. HasAwait is true when it awaits at its
	// top level, and Async when it or anything that it leads to by static imports does.
	Cyclic, HasAwait, Async bool

	typeScript bool
	requests   map[*syntax.Request]*Module
	named      map[string]*syntax.Export
	stars      []*Module
	detected   detectedExports // of CommonJS
	builtin    []string
	names      []string // see ownNames
	namesOnce  sync.Once
	problem    *problem // why it cannot be loaded or linked
}

// Target returns the module that one of m's static imports names.
func (m *Module) Target(request *syntax.Request) *Module { return m.requests[request] }

// An Origin is where an imported name really lives, after all re-exports.
type Origin struct {
	Module *Module

	// Namespace is true for Module's namespace object. Otherwise Binding is a variable of an ES module,
	// never an import. For the other formats it is nil and Name is the export: "default" and
	// "module.exports" stand for the module's whole value, and any other name for that property of
	// it, read once when the module has run.
	Namespace bool
	Binding   *scope.Binding
	Name      string
}

// An Export is a property of a namespace object.
type Export struct {
	Name   string
	Origin Origin
}

// A Dependency is what a specifier leads to at run time: a Module or a Failure.
type Dependency struct {
	Specifier string
	Module    *Module
	Failure   *Failure

	at syntax.Pos
}

// Dependencies has one entry for each specifier, in order of first mention.
type Dependencies []Dependency

// Find returns the entry for a specifier, or nil.
func (list Dependencies) Find(specifier string) *Dependency {
	for i := range list {
		if list[i].Specifier == specifier {
			return &list[i]
		}
	}
	return nil
}

// A Resolution is where a specifier leads.
type Resolution struct {
	Specifier string
	Path      string // of a file; empty for a built-in module
	Suffix    string // the query and fragment of a URL
}

// A Failure describes an error to throw.
type Failure struct {
	Class   string // "Error", "SyntaxError" or "TypeError"
	Code    string // its "code" property, such as "MODULE_NOT_FOUND"; empty for none
	Message string
}
