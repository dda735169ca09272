// Package golower turns the runtime's subset of Go, which package intrinsic defines, into machine
// functions and data symbols. It reads a file system and needs no Go installation. It imports ssa,
// obj, parallel and the runtime's leaf packages.
//
// The steps are: type-check (load.go), find every function and instance (functions.go), lay out the
// variables (globals.go), decide what lives in frames (escape.go), translate each function from
// go/ssa (body.go), and infer effects from the call graph (effects.go).
package golower

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"slices"
	"sync"

	gossa "golang.org/x/tools/go/ssa"

	"quince/obj"
	"quince/parallel"
	"quince/ssa"
)

// Config names the target as Go does, for file suffixes and build constraints.
type Config struct{ OS, Arch string }

// A Program is all the Go under runtime/ and gc/.
type Program struct {
	Fset     *token.FileSet
	Packages []*Package // by path
	Funcs    []*Func
	Data     []*obj.Symbol // by name
}

// A Package is a folder of checked source.
type Package struct {
	Path  string
	Files []*ast.File // by name, with comments
	Types *types.Package
	Info  *types.Info
}

// A Func is a function, a closure or an instance of a generic function.
type Func struct {
	*ssa.Func
	Callee    *ssa.Callee
	Decl      *ast.FuncDecl // nil for a closure or a wrapper
	Type      *types.Signature
	Calls     []*Func // the functions that it calls directly
	Safepoint bool    // the collector runs in it

	source    *gossa.Function
	collector bool                  // it is in package gc
	leaks     []leak                // for each parameter, then each captured variable
	onHeap    map[*gossa.Alloc]bool // the variables that outlive the frame
}

// An Error is a place where the source is not Go, or leaves the subset.
type Error struct {
	Position token.Position
	Message  string
}

func (e *Error) Error() string { return e.Position.String() + ": " + e.Message }

// compiler holds what the steps share.
type compiler struct {
	Program
	shapes   shapes
	formats  formats
	packages map[*types.Package]*gossa.Package
	funcs    map[*gossa.Function]*Func
	byName   map[string]*Func
	// indirect lists, by signature, the functions that are used as values. A nil item stands for any code.
	indirect map[string][]*Func
	written  map[types.Object]bool // the variables that may change

	mutex  sync.Mutex // guards the rest
	data   map[string]*obj.Symbol
	errors []*Error
}

// Lower translates every package under runtime/ and gc/. Its error joins *Error values.
func Lower(files fs.FS, config Config) (*Program, error) {
	c := &compiler{
		Program:  Program{Fset: token.NewFileSet()},
		packages: map[*types.Package]*gossa.Package{},
		funcs:    map[*gossa.Function]*Func{},
		byName:   map[string]*Func{},
		indirect: map[string][]*Func{},
		written:  map[types.Object]bool{},
		data:     map[string]*obj.Symbol{},
	}
	if err := c.load(files, config); err != nil {
		return nil, err
	}
	for _, step := range []func(){
		c.readTypeDirectives, c.findFunctions, c.layOutGlobals, c.analyzeEscapes, c.assignFormats,
		c.lowerBodies, c.inferEffects,
	} {
		if len(c.errors) == 0 {
			step()
		}
	}
	if len(c.errors) > 0 {
		return nil, c.joinedErrors()
	}
	for _, name := range slices.Sorted(maps.Keys(c.data)) {
		c.Data = append(c.Data, c.data[name])
	}
	program := c.Program
	return &program, nil
}

const maxErrors = 20

func (c *compiler) joinedErrors() error {
	slices.SortFunc(c.errors, func(a, b *Error) int {
		p, q := a.Position, b.Position
		return cmp.Or(cmp.Compare(p.Filename, q.Filename), p.Offset-q.Offset, cmp.Compare(a.Message, b.Message))
	})
	var all []error
	for _, e := range slices.CompactFunc(c.errors, func(a, b *Error) bool { return *a == *b }) {
		all = append(all, e)
	}
	return errors.Join(all[:min(len(all), maxErrors)]...)
}

func (c *compiler) report(e *Error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.errors = append(c.errors, e)
}

func (c *compiler) errorf(pos token.Pos, format string, args ...any) {
	c.report(&Error{c.Fset.Position(pos), fmt.Sprintf(format, args...)})
}

// A refusal is the panic with which deep code gives up on one declaration.
type refusal string

func refuse(format string, args ...any) { panic(refusal(fmt.Sprintf(format, args...))) }

func outsideSubset(what string) { refuse("%s is outside the runtime's subset of Go", what) }

// catch, when deferred, reports a refusal at the position that pos then holds.
func (c *compiler) catch(pos *token.Pos) {
	switch problem := recover().(type) {
	case nil:
	case refusal:
		c.errorf(*pos, "%s", problem)
	default:
		c.errorf(*pos, "internal error: %v", problem)
	}
}

func (c *compiler) define(symbol *obj.Symbol) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.data[symbol.Name] = symbol
}

// inParallel does work that reports its own errors.
func inParallel[T any](c *compiler, items []T, work func(T)) {
	if err := parallel.Each(items, func(item T) error { work(item); return nil }); err != nil {
		c.errorf(token.NoPos, "%v", err)
	}
}
