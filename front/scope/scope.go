// Package scope binds names. A parsed program goes in; its scopes, its bindings and the meaning of
// every mention of a name come out, or an early error such as a redeclaration. It imports
// front/source and front/syntax.
//
// Everything that a closure can capture is a Binding: variables, but also this, new.target,
// arguments, home objects, private names and the objects of "with". So lowering needs one mechanism.
//
// Analyze writes the Ref numbers into the tree. For TypeScript it also finishes what the parser
// could not do without scopes: it turns mentions of namespace members into property accesses, inlines
// const enums, and drops the imports and exports that name only types.
package scope

import "quince/front/syntax"

// Info is the result of analysing one program.
type Info struct {
	Top       *Function   // the program's Body
	Functions []*Function // all of them, parents first; indexed by Function.ID
	Bindings  []*Binding  // indexed by Binding.ID

	uses      []Use
	scopes    map[syntax.Node]*Scope
	functions map[*syntax.Function]*Function

	deadOnlyInCycles []syntax.Ref
	markedForCycles  []*Binding
}

// Use returns the meaning of a mention. Declaring mentions have one too.
func (in *Info) Use(ref syntax.Ref) Use { return in.uses[ref] }

// Function returns what is known about a function of the program.
func (in *Info) Function(f *syntax.Function) *Function { return in.functions[f] }

// Scope returns the scope that a node opens, or nil if it needs none. These nodes can have one:
//
//   - *Block and *Catch (its parameter; the body is a Block of its own).
//   - *Switch, around its cases but not its subject.
//   - *For, around all of it. Captured "let" bindings are copied for each iteration.
//   - *ForEach, entered afresh for each iteration. Its subject is evaluated in one more instance,
//     whose bindings are never initialised.
//   - *With, around its body but not its object.
//   - *Class, always, around all of it.
//   - *Object, around all of it, when it UsesSuper.
func (in *Info) Scope(n syntax.Node) *Scope { return in.scopes[n] }

// A Use is one mention of a name.
type Use struct {
	// Binding is nil when nothing declares the name, so that it is looked up on the global object.
	Binding *Binding

	// Scope is the innermost scope around the mention.
	Scope *Scope

	// MaybeDead is true when the binding may not be initialised yet, so that a read or an assignment
	// must check it. It is false for the mention that initialises it, and true for a use of an import
	// until AssumeRunsFirst; the real binding then decides.
	MaybeDead bool

	// ThroughWith is true when Withs is not empty.
	ThroughWith bool
}

// Withs returns the objects of the "with" statements that must be asked for the name before
// Binding is used, innermost first.
func (u Use) Withs() []*Binding {
	var objects []*Binding
	for s := u.Scope; u.ThroughWith && s != nil && (u.Binding == nil || s != u.Binding.Scope); s = s.Parent {
		if s.WithObject != nil {
			objects = append(objects, s.WithObject)
		}
	}
	return objects
}

// A Function holds a function's scopes and hidden bindings.
type Function struct {
	ID     int
	Node   *syntax.Function
	Parent *Function

	// Scope holds the parameters and the hidden bindings below. Body holds the variables and the
	// top-level declarations. They are the same scope unless the parameters contain expressions.
	Scope, Body *Scope

	// Each of these is nil unless something mentions it. The function initialises them on entry,
	// except the This of a derived constructor, which is never nil and which super() initialises.
	// Arrows have none of them.
	Self, This, NewTarget, Arguments *Binding

	// MappedArguments is true when Arguments aliases the parameters in a way that can be observed.
	// They are then all marked Captured and Reassigned.
	MappedArguments bool

	// ArgumentsAreRead is true when each mention of Arguments is this function's own read of
	// arguments.length or arguments[key], or its only one is in f.apply(x, arguments). Only in the
	// latter case may it be mapped, for when apply is not the built-in one.
	ArgumentsAreRead bool

	// Init is not zero in a base constructor whose class has an InstanceInit. It refers to that
	// closure, which is called on the new object before the parameters are bound.
	Init syntax.Ref

	// Free lists the bindings of enclosing functions that this one, or one inside it, mentions.
	// It leaves out those of the top level's Body, and is in order of first mention.
	// UsesTopLevel says whether there were any of those.
	Free         []*Binding
	UsesTopLevel bool

	declaredAs *Binding // of a function declaration
	home       *Scope   // of the class or object literal that has this method
	static     bool
}

// A Scope is a region in which names are bound.
type Scope struct {
	Node     syntax.Node
	Parent   *Scope
	Function *Function
	Bindings []*Binding // in order of declaration

	// Functions are the declarations to initialise on entry, in source order.
	Functions []*syntax.FunctionDecl

	// InLoop is true when one call of Function can enter the scope more than once.
	InLoop bool

	// Entangled is true for a *For whose bindings are written in its body, or captured in its head. In
	// any other, closures can be given a copy of them.
	Entangled bool

	// Using and AwaitUsing say whether the scope has such declarations to dispose of.
	Using, AwaitUsing bool

	// WithObject holds the object of a "with".
	WithObject *Binding

	// Hidden constants of a class or an object literal, nil unless something mentions them. Home is
	// the object literal or the class's prototype, Class is the constructor, and Init is the closure
	// of InstanceInit. The definition initialises them before it runs any method or initialiser.
	Home, Class, Init *Binding

	names map[string]*Binding // built once Bindings is too long to search
}

// Kind says how a binding was declared.
type Kind uint8

const (
	Var          Kind = iota // starts as undefined, or as the value of Shadows
	Param                    // has a dead zone only among parameters with expressions
	FunctionName             // a function declaration
	Let
	Const // also "using", and a class's name inside itself; assignment throws
	Class
	CatchParam
	Import    // assignment throws
	SelfName  // of a function expression; assignment throws in strict code and is ignored otherwise
	Arguments // the arguments object
	This
	NewTarget
	Private // a private name, made afresh when its class's scope is entered
	Hidden  // any other constant that the program cannot name
)

// A Binding is one variable.
type Binding struct {
	ID    int
	Name  string
	Kind  Kind
	Pos   syntax.Pos
	Scope *Scope
	Hint  *syntax.Hint

	// Captured is true when a function other than Scope.Function mentions it.
	Captured bool

	// Reassigned is true when it may be written again after its one initialisation. For a Var that
	// is any write but a single declarator outside loops; it can still be read as undefined before
	// that declarator runs.
	Reassigned bool

	// NeedsDeadZone is true when some use is MaybeDead, or another module might find it dead, so that
	// it must be marked as uninitialised when its scope is entered.
	NeedsDeadZone bool

	// Global is true for a classic script's top-level "var" or function, which is a property of the
	// global object and not a variable.
	Global bool

	// Exported is true when the module exports it.
	Exported bool

	// Uses counts the mentions that do not declare it.
	Uses int

	// Func is the function that initialises it, if that is a function declaration, its own name, or
	// a "const" or "let" of a function. Unless Reassigned or Global, it never holds anything else.
	Func *syntax.Function

	// Shadows is the parameter, or arguments object, whose value a Var in a separate Body starts with.
	Shadows *Binding

	// Import is the declaration of an Import.
	Import *syntax.Import

	// Members declares a Private: one member, or a getter and a setter.
	Members []*syntax.ClassMember

	// Mentions numbered from aliveFrom up to aliveUntil run after its initialisation: see deadzone.go.
	aliveFrom, aliveUntil syntax.Ref
	initialized           bool // a declarator of this Var has been seen to assign it
	namespace             *syntax.Namespace
}
