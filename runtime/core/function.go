package core

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// NewClosure makes a function. Its flags are constant, so only one case remains where it is inlined.
//
//quince:inline always
func NewClosure(code uintptr, about *layout.FunctionInfo, scope *layout.Scope, flags layout.FunctionFlags) Value {
	switch flags & (layout.FlagAsync | layout.FlagGenerator) {
	case layout.FlagAsync:
		return newAsyncFunction(code, about, scope)
	case layout.FlagGenerator:
		return newGeneratorFunction(code, about, scope)
	case layout.FlagAsync | layout.FlagGenerator:
		return newAsyncGeneratorFunction(code, about, scope)
	}
	return newPlainFunction(code, about, scope)
}

//quince:inline
func newPlainFunction(code uintptr, about *layout.FunctionInfo, scope *layout.Scope) Value {
	return newFunction(intrinsic.Pointer[layout.Shape](intrinsic.Linked("shape.Function")).Type, code, about, scope)
}

//quince:inline always
func newFunction(cellType uint32, code uintptr, about *layout.FunctionInfo, scope *layout.Scope) Value {
	f := intrinsic.Cast[layout.Function](gc.NewCell(cellType, layout.FunctionWords))
	intrinsic.Init(&f.Overflow, nil)
	f.Code = code
	intrinsic.Init(&f.Scope, scope)
	intrinsic.Init(&f.About, about)
	return Box(f)
}

// A functionFamily is the lazy shape of async or generator functions, and what their prototype
// properties inherit from. It is filled when the first one is made, so that only then are they linked.
type functionFamily struct {
	shape     *layout.Shape
	instances Value
}

var asyncFunctions, generatorFunctions, asyncGeneratorFunctions functionFamily

func (f *functionFamily) lazyType(prototype, instances Value) uint32 {
	if f.shape == nil {
		root := RootShape(prototype, layout.KindFunction, layout.FunctionWords, 0)
		f.shape, f.instances = child(root, 0, stepFlags|uint32(layout.ShapeLazyFunction)), instances
	}
	return f.shape.Type
}

func newAsyncFunction(code uintptr, about *layout.FunctionInfo, scope *layout.Scope) Value {
	return newFunction(asyncFunctions.lazyType(intrinsic.Builtin("%AsyncFunction%.prototype"), null), code, about, scope)
}

func newGeneratorFunction(code uintptr, about *layout.FunctionInfo, scope *layout.Scope) Value {
	t := generatorFunctions.lazyType(intrinsic.Builtin("%GeneratorFunction%.prototype"), intrinsic.Builtin("%GeneratorPrototype%"))
	return newFunction(t, code, about, scope)
}

func newAsyncGeneratorFunction(code uintptr, about *layout.FunctionInfo, scope *layout.Scope) Value {
	t := asyncGeneratorFunctions.lazyType(intrinsic.Builtin("%AsyncGeneratorFunction%.prototype"), intrinsic.Builtin("%AsyncGeneratorPrototype%"))
	return newFunction(t, code, about, scope)
}

// materialize gives a function its length, name and prototype, if it has not got them yet. A class's
// prototype is left to its definition.
//
//quince:inline
func materialize(o *layout.Object) {
	if o.Kind() == layout.KindFunction && o.Overflow == nil {
		addFunctionProperties(o)
	}
}

func addFunctionProperties(o *layout.Object) {
	if shapeOf(o).Flags&layout.ShapeLazyFunction == 0 {
		return
	}
	about := intrinsic.Cast[layout.Function](o).About
	changeFlags(o, 0, layout.ShapeLazyFunction)
	addNamed(o, lengthKey(), layout.Int(int32(about.Length)), layout.Configurable)
	addNamed(o, nameKey(), about.Name, layout.Configurable)
	parent := intrinsic.Builtin("Object.prototype")
	switch flags := about.Flags; {
	case flags&layout.FlagGenerator != 0 && flags&layout.FlagAsync != 0:
		parent = asyncGeneratorFunctions.instances
	case flags&layout.FlagGenerator != 0:
		parent = generatorFunctions.instances
	case flags&(layout.FlagConstructor|layout.FlagMakesThis|layout.FlagClass) != layout.FlagConstructor:
		return
	}
	prototype := NewWithShape(RootShape(parent, layout.KindObject, layout.ObjectWords, 1))
	addNamed(o, prototypeKey(), prototype, layout.Writable)
	if about.Flags&layout.FlagGenerator == 0 {
		addNamed(objectOf(prototype), constructorKey(), Box(o), layout.Hidden)
	}
}

// SetFunctionName is ECMA-262 10.2.9. The prefix is "", "get " or "set ".
func SetFunctionName(f Value, key Key, prefix string) {
	name := KeyValue(key)
	if name.IsSymbol() {
		switch description := SymbolOf(name).Description; {
		case description == undefined:
			name = layout.EmptyString
		case IsPrivate(key):
			name = description
		default:
			name = text.Concat(text.Concat(text.FromUnit('['), description), text.FromUnit(']'))
		}
	}
	Put(f, nameKey(), text.Concat(text.FromASCII(prefix), name), layout.Configurable)
}

// NewFunctionInfo describes a built-in function that is made at run time.
func NewFunctionInfo(name Value, length uint32, flags layout.FunctionFlags) *layout.FunctionInfo {
	return &layout.FunctionInfo{Name: name, Length: length, Flags: flags}
}

// NewNative makes a built-in function that reads some values through Captured. code is
// intrinsic.Code of a function of type Code, and about is best made once and kept.
func NewNative(code uintptr, about *layout.FunctionInfo, captured ...Value) Value {
	scope := intrinsic.Cast[layout.Scope](gc.NewCell(uint32(layout.KindScope), 2+uintptr(len(captured))))
	intrinsic.Init(&scope.Parent, nil)
	for i, v := range captured {
		intrinsic.Init(intrinsic.At[Value](scope, 16+8*uintptr(i)), v)
	}
	return newPlainFunction(code, about, scope)
}

// Captured points to a value that NewNative was given.
//
//quince:inline always
func Captured(f *layout.Function, i int) *Value { return intrinsic.At[Value](f.Scope, 16+8*uintptr(i)) }

// What a bound function captures.
const (
	boundTarget = iota
	boundThis
	boundArguments // an array, or undefined
)

// Bind is BoundFunctionCreate, with the length and name that Function.prototype.bind gives.
func Bind(target, this Value, args []Value) Value {
	//lint:ignore SA4006 staticcheck takes the intrinsics, whose bodies panic on the host, for calls that never return
	prototype, bound := GetPrototypeOf(target), undefined
	if len(args) != 0 {
		bound = NewArrayOf(args)
	}
	length, name := lengthAndName(target)
	length = max(0, length-float64(len(args)))
	flags := layout.FlagBound | layout.FlagMakesThis | FunctionOf(target).About.Flags&layout.FlagConstructor
	about := NewFunctionInfo(text.Concat(intrinsic.Text("bound "), name), uint32(int64(min(length, 1<<30))), flags)
	f := NewNative(intrinsic.Code(enterBound), about, target, this, bound)
	if length > 1<<30 {
		Put(f, lengthKey(), Double(length), layout.Configurable)
	}
	if prototype != intrinsic.Builtin("Function.prototype") {
		SetPrototypeOf(f, prototype, true)
	}
	return f
}

// lengthAndName reads a function's properties as bind does, but does not make them if it has none yet.
func lengthAndName(f Value) (length float64, name Value) {
	if ShapeOf(f).Flags&layout.ShapeLazyFunction != 0 {
		return float64(FunctionOf(f).About.Length), FunctionOf(f).About.Name
	}
	if HasOwn(f, lengthKey()) {
		if n := Get(f, lengthKey()); n.IsNumber() {
			length = ToIntegerOrInfinity(n)
		}
	}
	if name = Get(f, nameKey()); !name.IsString() {
		name = layout.EmptyString
	}
	return length, name
}

func enterBound(f *layout.Function, _, newTarget Value, count int32, a0, a1, a2, a3 Value) Value {
	target, this, bound := *Captured(f, boundTarget), *Captured(f, boundThis), *Captured(f, boundArguments)
	if newTarget == undefined {
		if bound == undefined {
			return Enter(target, this, undefined, count, a0, a1, a2, a3)
		}
		if first := ValuesOf(bound); len(first) == 1 && count < layout.RegisterArguments {
			return Enter(target, this, undefined, count+1, first[0], a0, a1, a2)
		}
	}
	args := ValuesOf(RestArguments(0, count, a0, a1, a2, a3))
	if bound != undefined {
		args = append(append(make([]Value, 0, len(ValuesOf(bound))+len(args)), ValuesOf(bound)...), args...)
	}
	switch newTarget {
	case undefined:
		return Call(target, this, args...)
	case Box(f):
		newTarget = target
	}
	return Construct(target, newTarget, args...)
}

// FunctionText returns what Function.prototype.toString does.
func FunctionText(f Value) Value {
	about := FunctionOf(f).About
	if about.Source != 0 {
		return text.FromUTF8(intrinsic.Memory[byte](about.Source, int(about.SourceLength)))
	}
	name := about.Name
	if about.Flags&layout.FlagBound != 0 {
		name = layout.EmptyString
	}
	return Format("function %s() { [native code] }", name)
}
