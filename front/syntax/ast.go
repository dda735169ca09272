// Package syntax parses JavaScript and TypeScript. Source text goes in; a tree of plain JavaScript
// comes out, or the first syntax error. It imports front/source and the runtime's pure packages.
//
// The tree is shaped for lowering. Patterns are patterns, functions know their names, imports and
// exports are tables, and class fields are statements of initialiser functions. Of TypeScript only
// hints remain: enums, namespaces and parameter properties are rewritten as tsc rewrites them. Early
// errors that need scopes are left to front/scope.
//
// String values and property names are WTF-8: a surrogate pair is always one four-byte character,
// and a lone surrogate takes three bytes.
package syntax

import "quince/front/source"

// Pos is a byte offset in the file.
type Pos = source.Pos

// A Node is an expression or a statement.
type Node interface {
	// Pos is where the node starts. Nodes that V8 reports elsewhere also have a field At.
	Pos() Pos
}

// A Ref numbers one mention of a binding. front/scope assigns it, and its Info.Use looks it up.
type Ref int32

// Goal says how a file is read.
type Goal uint8

const (
	Script Goal = iota
	Module
	CommonJS
)

// A Program is one parsed file.
type Program struct {
	File       *source.File
	Goal       Goal
	TypeScript bool

	// Body is the top level, as a function of kind TopLevel. It is Async when a module awaits at its
	// top level. For CommonJS its parameters are exports, require, module, __filename and __dirname.
	Body *Function

	// Import and export declarations leave no statement of their own. "export let x" leaves "let x",
	// and "export default 1" leaves a constant named DefaultBinding.
	Requests []*Request // the modules to load first, in source order
	Imports  []*Import
	Exports  []*Export

	// ImportCalls and RequireCalls list every import(...), and every call with one argument of what may be a
	// require function.
	ImportCalls  []*ImportCall
	RequireCalls []*Call

	// ResolveCalls lists every require.resolve(x) and import.meta.resolve(x).
	ResolveCalls []*Call

	// TypeNames holds the top-level names that have no variable: true for a type, and false for a
	// value that is only "declare"d.
	TypeNames map[string]bool
}

// DefaultBinding names the variable behind an anonymous default export.
const DefaultBinding = "*default*"

// A Request is the specifier and attributes of one import or export-from declaration.
type Request struct {
	At         Pos
	Specifier  string
	Attributes []Attribute
	Bare       bool // import "x": kept for its effects, even in TypeScript
	Require    bool // TypeScript's import x = require("x") in a module: x is its Import of "default"
}

// An Attribute is one entry of with { type: "json" }.
type Attribute struct {
	At         Pos
	Key, Value string
}

// An Import binds Local to another module's export Name, or to its namespace object.
type Import struct {
	At        Pos
	From      *Request
	Name      string
	Namespace bool
	Local     *Ident
}

// ExportKind tells the forms of export apart.
type ExportKind uint8

const (
	ExportLocal     ExportKind = iota // export { Local as Name }
	ExportFrom                        // export { Imported as Name } from From
	ExportNamespace                   // export * as Name from From
	ExportStar                        // export * from From
)

// An Export is one exported name, or one star export.
type Export struct {
	At       Pos
	Kind     ExportKind
	Name     string
	Local    *Ident
	From     *Request
	Imported string
}

// HintKind classifies a type annotation.
type HintKind uint8

const (
	HintOther HintKind = iota
	HintNumber
	HintString
	HintBoolean
	HintBigInt
	HintArray // T[], readonly T[], Array<T> or ReadonlyArray<T>
	HintNamed // any other name, such as Int32Array or a class, without its type arguments
)

// A Hint is what is kept of a type annotation. It is a guess and never a proof. A nil *Hint means
// that there was no annotation. Hints are shared: do not change one.
type Hint struct {
	Kind HintKind
	Name string // of a HintNamed
	Elem *Hint  // of a HintArray
}

// FunctionKind says how a function is called and what it binds.
type FunctionKind uint8

const (
	Ordinary FunctionKind = iota // made with the keyword "function"
	Arrow
	Method
	Getter
	Setter
	BaseConstructor
	DerivedConstructor
	Initializer // a class's InstanceInit or StaticInit: a method without parameters
	TopLevel
)

// A Function is any function. As an expression it makes a closure.
type Function struct {
	ExprBase
	End  Pos // Text[Start:End] is what toString returns; a constructor has its class's range
	Kind FunctionKind

	Async, Generator, Strict bool

	// SimpleParams is true when every parameter is a plain name without a default, and none is a rest.
	SimpleParams bool

	// Name is the value of the "name" property, with names taken from the context ("let f = () => {}")
	// and the prefixes "get " and "set " already applied. Only under a computed key is it left to run
	// time: see IsAnonymousFunction.
	Name string

	Self   *Ident // the name that a named function expression binds inside itself
	Params []Element
	Rest   Target // nil without a rest parameter
	Result *Hint
	Body   []Stmt // an arrow's expression body is one Return

	// Namespace is set on the function that a TypeScript enum or namespace became. Only front/scope
	// needs it.
	Namespace *Namespace
}

// Length returns the value of the function's "length" property.
func (f *Function) Length() int {
	for i, param := range f.Params {
		if param.Default != nil {
			return i
		}
	}
	return len(f.Params)
}

// A Namespace describes a TypeScript enum or namespace, merged over all its declarations. Inside
// it, front/scope rewrites a mention of a member as a property of the function's parameter.
type Namespace struct {
	Members   map[string]bool
	Nested    map[string]*Namespace
	Constants map[string]Expr // an enum's constant members, each a *Number or a *String
	Const     bool            // a const enum
}

// A Class is a class expression, or the value of a class declaration. All its code is strict.
type Class struct {
	ExprBase
	End     Pos
	Name    string // as Function.Name
	Self    *Ident // the constant that a named class binds inside itself
	Extends Expr   // nil for a base class

	// Constructor is never nil: the parser supplies the default one.
	Constructor *Function

	// Members lists methods, accessors and fields in source order, which is the order in which their
	// keys are evaluated.
	Members []*ClassMember

	// InstanceInit and StaticInit are nil when there is nothing to do. Their bodies are FieldInit
	// statements, private methods first. A static block is a call of an arrow function among them.
	// StaticInit is called once, on the class, after Self is initialised.
	InstanceInit, StaticInit *Function
}

// A ClassMember is a method, an accessor or a field.
type ClassMember struct {
	At       Pos
	Kind     PropertyKind // PropertyValue is a field
	Static   bool
	Computed bool
	Key      Expr      // a *String, a *PrivateName, or any expression when Computed
	Func     *Function // nil for a field, whose value is in its FieldInit
	Hint     *Hint

	// Temp is a hidden constant of the class's scope that carries a value from the class definition
	// to a FieldInit: a computed field's property key, or a private method's or accessor's closure.
	// It is nil for other members.
	Temp *Ident
}

// IsAnonymousFunction reports whether e is a function or class that takes its name from where it
// stands (IsAnonymousFunctionDefinition, ECMA-262 8.4.3).
func IsAnonymousFunction(e Expr) bool {
	switch e := e.(type) {
	case *Function:
		return e.Self == nil
	case *Class:
		return e.Self == nil
	}
	return false
}
