package facts

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"quince/parallel"
	"quince/runtime/layout"
	"quince/ssa"
)

// A Guess is the Aux of an OpExpect. Where the test holds, the analysis knows it as well as any proof.
type Guess struct {
	Sort    Sort
	Kinds   layout.Sorts // of typed arrays
	Func    *ssa.Func
	Builtin string
	Group   *Group // of HasFields
	Name    string // of HasMethod
	Reach   int32  // of HasElement: an index that must be there too, which spares later guards their tests
	// Source says where the guess came from, for reports.
	Source string
	// Twin says that its failure leaves for a generic copy of a loop or function, rather than of one operation.
	Twin bool
	// Fails, in a test, makes it fail wherever it is tested.
	Fails bool
}

// Sort is what a Guess says that a value is.
type Sort uint8

// The sorts.
const (
	NoGuess Sort = iota
	IsInt32
	IsWord    // an integer that 32 bits hold, signed or not
	IsDivisor // a positive int32
	IsInteger // of at most 2^52
	IsNumber
	IsString
	IsArray
	IsTyped
	IsClosure
	IsBuiltin
	// These hold for one access, which comes right after the test.
	HasElement // an array has a packed element under the test's second argument, and its store can hold any third
	CanIndex   // or lacks it, and reading it runs no code
	HasLength  // a typed array's is the built-in one, and not 0
	HasFields
	HasMethod // which is Func, or else Builtin
)

// IsForAccess reports whether the guess holds for one access only.
func (g Guess) IsForAccess() bool { return g.Sort >= HasElement }

// A Group is some properties that a function expects its objects to have in inline slots.
type Group struct {
	Names   []string
	Written uint64 // a bit for each name
}

// GuardOf returns the guess that was tested just for an access to a property, or nil.
func GuardOf(access *ssa.Value) *Guess {
	if receiver := access.Args[0]; receiver.Op == ssa.OpRefine && receiver.Block == access.Block && len(access.Block.Values) > 1 && access.Block.Values[1] == access {
		if test := Refinement(receiver); test.Op == ssa.OpExpect && test.Aux.(*Guess).IsForAccess() {
			return test.Aux.(*Guess)
		}
	}
	return nil
}

// IsGuarded reports whether an access relies on a guard.
func (in *Instance) IsGuarded(access *ssa.Value) bool {
	if access.Op != ssa.OpGetProp && access.Op != ssa.OpSetProp && access.Op != ssa.OpGetElem && access.Op != ssa.OpSetElem {
		return false
	}
	g := GuardOf(access)
	return g != nil && g.Tests(in.Type(access.Args[0]))
}

// guarded follows an access to an unknown object that a guard has looked at.
func (a *analysis) guarded(v *ssa.Value, g *Guess) Type {
	switch {
	case g.Sort == HasMethod && g.Func != nil:
		return a.closureOf(g.Func).self
	case g.Sort == HasMethod:
		a.noteName(g.Name)
		return a.builtin(g.Builtin)
	case g.Sort == HasLength:
		return Integers(1, math.MaxInt32)
	case v.Op == ssa.OpGetProp:
		a.noteRead(AnyObject, v.Name())
		return Any
	case v.Op == ssa.OpGetElem:
		return Any
	}
	a.escape(a.current.Type(v.Args[len(v.Args)-1]))
	return Type{}
}

func (g Guess) String() string {
	switch g.Sort {
	case IsTyped:
		names := slices.DeleteFunc(slices.Sorted(maps.Keys(TypedArrays)), func(name string) bool { return !g.allows(TypedArrays[name]) })
		return strings.Join(names, " or ")
	case HasElement:
		return "an element that exists"
	case CanIndex:
		return "an element or a plain hole"
	case HasLength:
		return "a typed array that is not empty"
	case IsClosure:
		return fmt.Sprintf("function %s", g.Func.Name)
	case IsBuiltin:
		return g.Builtin
	case HasFields:
		return fmt.Sprintf("an object with the fields %s", strings.Join(g.Group.Names, ", "))
	case HasMethod:
		if g.Func != nil {
			return fmt.Sprintf("an object whose %s is function %s", g.Name, g.Func.Name)
		}
		return fmt.Sprintf("a value whose %s is %s", g.Name, g.Builtin)
	}
	return [...]string{"nothing", "int32", "32-bit integer", "positive int32", "integer", "number", "string", "array"}[g.Sort]
}

// Guard says how a guess is tested.
func (g Guess) Guard() string {
	switch g.Sort {
	case IsArray, IsTyped:
		return "a test of its kind"
	case IsClosure, IsBuiltin:
		return "a test of its identity"
	case HasElement, CanIndex:
		return "a test of its bounds"
	case HasLength, HasFields, HasMethod:
		return "a test of its shape"
	}
	return "a test of its tag or range"
}

// Numbers returns the numbers that a guess allows.
func (g Guess) Numbers() Type {
	switch g.Sort {
	case IsInt32:
		return Int32
	case IsWord:
		return Integers(math.MinInt32, math.MaxUint32)
	case IsDivisor:
		return Integers(1, math.MaxInt32)
	case IsInteger:
		return Integers(-MaxInteger/2, MaxInteger/2)
	case IsNumber:
		return AnyNumber
	}
	return Type{}
}

func (g Guess) allows(kind layout.Kind) bool { return g.Kinds&layout.SortOfKind(kind) != 0 }

// Admits reports whether a guess holds for all of these objects.
func (g Guess) Admits(o *Object) bool {
	switch g.Sort {
	case IsArray:
		return o.Class == Array
	case IsTyped:
		return o.Class == Typed && g.allows(o.Kind)
	case IsClosure:
		return o.Class == Closure && o.Function.Func == g.Func
	}
	return g.Sort == IsBuiltin && o.Path == g.Builtin
}

// Tests reports whether a guess about properties has anything to test in t. If not, it holds, and its
// access is an ordinary one.
func (g Guess) Tests(t Type) bool {
	if g.Sort < HasFields {
		class := Array
		if g.Sort == HasLength {
			class = Typed
		}
		return t.Kinds == 0 && t.Every(func(o *Object) bool { return o.Class == class }) && !t.Every(func(o *Object) bool { return !o.Escaped })
	}
	return t.Has(Unknown) || !t.Every(func(o *Object) bool { return !o.Escaped }) || g.Sort == HasMethod && t.Is(String)
}

// Covers reports whether a guess holds for all of t, however it is boxed.
func (g Guess) Covers(t Type) bool {
	switch allowed := g.Numbers(); {
	case g.IsForAccess():
		return !g.Tests(t)
	case g.Sort == IsNumber:
		return t.Is(Number)
	case !allowed.IsEmpty():
		return t.Within(allowed.Lo, allowed.Hi) && !t.Has(Dynamic)
	case g.Sort == IsString:
		return t.Is(String)
	}
	return t.Kinds == 0 && t.Every(g.Admits)
}

// NumbersIn keeps the numbers of t that a guess allows.
func (g Guess) NumbersIn(t Type) Type {
	if t = t.Only(Number &^ Dynamic); g.Sort == IsNumber {
		return t
	}
	return clamp(t.Only(Ranged), g.Numbers().Lo, g.Numbers().Hi)
}

// expected keeps the values of t for which a guess holds.
func (a *analysis) expected(t Type, g *Guess) Type {
	switch g.Sort {
	case IsInt32, IsWord, IsDivisor, IsInteger, IsNumber:
		return g.NumbersIn(t)
	case IsString:
		return t.Only(String)
	case HasElement, CanIndex, HasLength, HasFields, HasMethod:
		for _, o := range t.Objects() {
			a.escaped(o) // which Tests depends on
		}
		if !g.Tests(t) || g.Sort < HasFields {
			return t
		}
		if g.Sort == HasFields {
			return t.Only(Unknown)
		}
		if g.Func != nil && a.expected(AnyObject, &Guess{Sort: IsClosure, Func: g.Func}).IsEmpty() {
			return Type{}
		}
		return t.Without(Nullish)
	}
	if !t.Has(Unknown) {
		return t.Only(Unknown).Filter(g.Admits)
	}
	switch g.Sort {
	case IsBuiltin:
		return a.builtin(g.Builtin)
	case IsClosure:
		if closure := a.closureOf(g.Func); a.escaped(closure) {
			closure.Expected = true
			return closure.self
		}
		return Type{}
	}
	if g.Sort == IsArray {
		return a.anyOf(layout.KindArray).self
	}
	var all Type
	for kind := layout.FirstTypedKind; kind <= layout.LastTypedKind; kind++ {
		if g.allows(kind) {
			all = all.Union(a.anyOf(kind).self)
		}
	}
	return all
}

// anyOf returns the object that stands for every escaped array, or typed array of a kind.
func (a *analysis) anyOf(kind layout.Kind) *Object {
	o := a.strangers[kind]
	if o == nil {
		if o = a.addObject(Array, nil); kind != layout.KindArray {
			o.Class, o.Kind, o.elements.Type = Typed, kind, TypedElement(kind)
		}
		o.Escaped, o.stranger = true, true
		a.strangers[kind] = o
	}
	return o
}

// Again analyses the program once more, after rewrite has changed some of its functions and returned
// them. While rewrite runs, the facts still hold. It has to remove every OpRefine from what it changes,
// and to give, for each copy that it makes of a value, the original.
func (r *Result) Again(rewrite func() (changed []*Function, originals map[*ssa.Value]*ssa.Value)) {
	limited := false
	for _, fn := range r.Functions {
		limited = fn.limitCloning() || limited
	}
	changed, originals := rewrite()
	if len(changed) == 0 && !limited {
		return
	}
	a := r.analysis
	a.originals = originals
	parallel.Do(changed, func(fn *Function) {
		fn.Func.Sort()
		insertRefinements(fn.Func)
		fn.survey()
	})
	for _, fn := range a.Functions {
		fn.Instances, fn.General, fn.closure, fn.byKey = nil, nil, nil, nil
	}
	for _, v := range a.variableList {
		v.value = cell{}
	}
	a.solve()
}
