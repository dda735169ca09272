package ssa

import (
	"quince/obj"
	"quince/runtime/layout"
)

// A Program is the JavaScript that is compiled together.
type Program struct {
	Funcs []*Func
	// Roots are the functions whose boxed entries are called from outside the program, with a nil
	// callee or one that has no scope. The boxed entry's symbol is the function's Name.
	Roots []*Func
	Data  []*obj.Symbol
}

// JSFunc describes a JavaScript function. Its blocks return one Boxed value.
type JSFunc struct {
	Name   string // its name property
	Length int32
	Flags  layout.FunctionFlags
	Order  []OrderKey // under layout.FlagByFields
	Parent *Func      // the function that holds its text; nil for a module's body

	// Source names the data symbol with the text of its file, of which Start to End is its own. It is
	// empty for a built-in.
	Source     string
	Start, End int32

	// Path is its file, as diagnostics name it, and At is where it starts.
	Path string
	At   Pos

	Annotations []Annotation

	Once bool // it runs at most once: a module's body
	// Copied marks a function of the runtime's TypeScript that is compiled with a program.
	Copied bool
}

// An OrderKey is a field by which a comparator orders its arguments.
type OrderKey struct {
	Name       string
	Index      int32 // if it has no name
	Descending bool
}

// An Annotation is the type that the source gives to a value, or if that is nil to a property. It may be false.
type Annotation struct {
	Value    *Value
	Property string
	Type     string // a name such as "number" or "Int32Array", or any of those or nothing before "[]"
}

// A Scope is a group of variables that closures share.
type Scope struct {
	Owner *Func // the function that creates it
	Vars  []*Variable
	// Static scopes exist once, from the program's start: each variable is a data symbol.
	Static bool
	// Early is set on a static scope that code outside its owner may read before the owner has
	// returned, as in a cycle of imports.
	Early bool
}

// A Variable is a binding that lives in a scope.
type Variable struct {
	Name    string // in a static scope its symbol, unique in the program
	Scope   *Scope
	Index   int32
	Initial layout.Value // Undefined or Hole
	Surplus bool         // its scope has too many locals, so it is to be read where it is used
}

// NewVar adds a variable to s.
func (s *Scope) NewVar(name string, initial layout.Value) *Variable {
	v := &Variable{Name: name, Scope: s, Index: int32(len(s.Vars)), Initial: initial}
	s.Vars = append(s.Vars, v)
	return v
}

// Runtime is the compiled runtime, as the front end and the passes see it. It is safe for concurrent use.
type Runtime interface {
	// Callee describes a function by package and name, as in "core.Add", or returns nil.
	Callee(name string) *Callee
	// Body returns the code of a function whose Callee allows inlining. Callers must not change it.
	Body(name string) *Func
	// Property looks up an own property of the built-in at a path, as the program starts. A symbol
	// key is written @iterator.
	Property(holder, key string) (Property, bool)
}

// Property is the initial state of a built-in's property. With neither Builtin nor IsNumber, nothing
// is known of its value, and reading it may run the runtime's code.
type Property struct {
	Builtin  string // the path of the built-in object or function that it holds
	IsNumber bool
	Number   float64
}
