package core

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/sys"
	"quince/runtime/text"
)

// Code is the type of a boxed entry; see layout.Function.
type Code = func(callee *layout.Function, this, newTarget Value, count int32, a0, a1, a2, a3 Value) Value

// MaxArguments is the most that one call takes. Node's stack ends at about half as many.
const MaxArguments = 1 << 18

// ExtraArguments holds a call's arguments from the fifth on, until the callee has read them.
//
//quince:noroots
var ExtraArguments [MaxArguments]Value

// SpilledArguments holds the machine arguments that find no register.
var SpilledArguments [64]uint64

// CheckStack throws a RangeError if the stack is nearly used up. It must be in a function that the recursion goes
// through, since the last call of any other may be a jump.
//
//quince:inline always
func CheckStack() {
	if intrinsic.StackPointer() < sys.StackLimit {
		ThrowStackOverflow()
	}
}

// FunctionOf returns the struct of a callable object.
func FunctionOf(f Value) *layout.Function { return intrinsic.Untag[layout.Function](f) }

// IsCallable reports whether v can be called.
//
//quince:inline
//quince:primitive
func IsCallable(v Value) bool { return v.IsObject() && intrinsic.KindOf(v) >= layout.FirstCallableKind }

// IsConstructor reports whether v can be used with new.
//
//quince:inline
//quince:primitive
func IsConstructor(v Value) bool {
	return IsCallable(v) && FunctionOf(v).About.Flags&layout.FlagConstructor != 0
}

// Callable returns the function that a program calls, which it wrote as text.
//
//quince:inline
func Callable(callee, text Value) *layout.Function {
	if !IsCallable(callee) {
		throwNotFunction(text)
	}
	return FunctionOf(callee)
}

// throwNotFunction is given the callee's text, or the start of the message for a call whose result is iterated.
//
//quince:cold
func throwNotFunction(written Value) {
	if end := intrinsic.Text(" value"); text.HasAt(written, end, text.Length(written)-text.Length(end)) {
		ThrowTypeError("%s is not iterable", written)
	}
	ThrowTypeError("%s is not a function", written)
}

// RequireCallable throws unless v can be called.
//
//quince:inline
//quince:primitive
func RequireCallable(v Value) {
	if !IsCallable(v) {
		throwNotCallable(v)
	}
}

//quince:cold
func throwNotCallable(v Value) { ThrowTypeError("%t is not a function", v) }

// Enter calls any value with the parameters of a boxed entry. It also checks the stack, since
// built-ins can call each other without end.
//
//quince:inline
func Enter(f, this, newTarget Value, count int32, a0, a1, a2, a3 Value) Value {
	RequireCallable(f)
	CheckStack()
	return intrinsic.FunctionAt[Code](FunctionOf(f).Code)(FunctionOf(f), this, newTarget, count, a0, a1, a2, a3)
}

// callAccessor is Enter for a getter or a setter, which is known to be a function.
//
//quince:inline always
func callAccessor(f, this Value, count int32, value Value) Value {
	CheckStack()
	return intrinsic.FunctionAt[Code](FunctionOf(f).Code)(FunctionOf(f), this, undefined, count, value, undefined, undefined, undefined)
}

// Call0 calls f, or throws if it is no function.
func Call0(f, this Value) Value {
	return Enter(f, this, undefined, 0, undefined, undefined, undefined, undefined)
}

// Call1 is Call0 with one argument.
func Call1(f, this, a Value) Value {
	return Enter(f, this, undefined, 1, a, undefined, undefined, undefined)
}

// Call2 is Call0 with two arguments.
func Call2(f, this, a, b Value) Value {
	return Enter(f, this, undefined, 2, a, b, undefined, undefined)
}

// Call3 is Call0 with three arguments.
func Call3(f, this, a, b, c Value) Value { return Enter(f, this, undefined, 3, a, b, c, undefined) }

// Call is Call0 with any number of arguments.
func Call(f, this Value, args ...Value) Value { return enterWith(f, this, undefined, args) }

// Argument returns one of args, or undefined.
//
//quince:inline
func Argument(args []Value, i int) Value {
	if i < len(args) {
		return args[i]
	}
	return undefined
}

func enterWith(f, this, newTarget Value, args []Value) Value {
	if intrinsic.Unlikely(len(args) > layout.RegisterArguments) {
		passExtra(args[layout.RegisterArguments:])
	}
	return Enter(f, this, newTarget, int32(len(args)), Argument(args, 0), Argument(args, 1), Argument(args, 2), Argument(args, 3))
}

func passExtra(args []Value) {
	if len(args) > MaxArguments-layout.RegisterArguments {
		ThrowStackOverflow()
	}
	for i, v := range args {
		intrinsic.Init(&ExtraArguments[i], v)
	}
}

// Invoke calls a method of any value.
func Invoke(v Value, key Key, args ...Value) Value { return Call(Get(v, key), v, args...) }

// Method is the specification's GetMethod: a function, or undefined.
func Method(v Value, key Key) Value {
	method := Get(v, key)
	if method.IsNullish() {
		return undefined
	}
	RequireCallable(method)
	return method
}

// Construct is `new f(...args)`, or throws if f is no constructor. newTarget is a constructor.
func Construct(f, newTarget Value, args ...Value) Value {
	this := BeginConstruct(f, newTarget, f, nil)
	return EndConstruct(enterWith(f, this, newTarget, args), this)
}

// BeginConstruct checks the callee of `new`, written as text, and returns the `this` to pass to it.
// The cache may be nil.
func BeginConstruct(callee, newTarget, text Value, cache *layout.Cache) Value {
	if cache == nil || cache.Value != callee || callee != newTarget || cache.Other == 0 {
		if !IsConstructor(callee) {
			throwNotConstructor(text)
		}
		if FunctionOf(callee).About.Flags&layout.FlagMakesThis != 0 {
			return undefined
		}
		if cache == nil || cache.Value != newTarget {
			return newThis(newTarget, cache)
		}
		if callee == newTarget {
			cache.Other = 1
		}
	}
	words := uintptr(cache.Offset)
	o := intrinsic.Cast[layout.Object](gc.NewCell(cache.Type, words))
	if intrinsic.Unlikely(cache.Value != newTarget) { // a collection has emptied the cache, and may have freed the id
		return newThis(newTarget, cache)
	}
	intrinsic.Init(&o.Overflow, nil)
	for word := uintptr(layout.ObjectWords); word < words; word++ {
		intrinsic.Init(intrinsic.At[Value](o, 8*word), undefined)
	}
	return Box(o)
}

//quince:cold
func throwNotConstructor(text Value) { ThrowTypeError("%s is not a constructor", text) }

// NewThis makes the object that an ordinary constructor would get, for a built-in one that programs extend.
//
//quince:primitive
func NewThis(newTarget Value) Value { return newThis(newTarget, nil) }

func newThis(newTarget Value, cache *layout.Cache) Value {
	s := learningShape(PrototypeFrom(newTarget, intrinsic.Builtin("Object.prototype")))
	if cache != nil && cache.Type == 0 && s.Countdown == 0 && KindOf(newTarget) == layout.KindFunction {
		// Only an own data property is sure to be reported when it changes.
		if v, attributes := ownProperty(objectOf(newTarget), prototypeKey(), false); v == s.Prototype && attributes&layout.Configurable == 0 {
			prepareToCache()
			watch(siteOf(cache), prototypeKey())
			cache.Type, cache.Offset = s.Type, layout.ObjectWords+uint32(s.Inline)
			keep(&cache.Value, newTarget)
		}
	}
	return NewWithShape(s)
}

// EndConstruct returns the value of `new`, given what the callee returned.
//
//quince:inline
func EndConstruct(result, this Value) Value {
	if result.IsObject() {
		return result
	}
	return this
}

// RestArguments returns a new array of a boxed entry's arguments from the first on.
func RestArguments(first, count int32, a0, a1, a2, a3 Value) Value {
	n := max(count-first, 0)
	for range first {
		a0, a1, a2 = a1, a2, a3
	}
	if intrinsic.Unlikely(count > layout.RegisterArguments) {
		gc.Extra = ExtraArguments[:count-layout.RegisterArguments]
	}
	store := gc.NewUnfilled(uint32(layout.KindValues), uint32(n), 8*uintptr(max(n, layout.RegisterArguments)))
	items := intrinsic.Items[Value](store, layout.ItemsOffset, layout.RegisterArguments)
	intrinsic.Init(&items[0], a0)
	intrinsic.Init(&items[1], a1)
	intrinsic.Init(&items[2], a2)
	intrinsic.Init(&items[3], a3)
	if intrinsic.Unlikely(count > layout.RegisterArguments) {
		gc.Extra = nil
		for i := max(first, layout.RegisterArguments); i < count; i++ {
			intrinsic.Init(&Items(store)[i-first], ExtraArguments[i-layout.RegisterArguments])
		}
	}
	return NewArray(store, uint32(n))
}

// ValuesOf views the elements of an array that is packed and has 8-byte items, such as RestArguments makes.
//
//quince:inline
func ValuesOf(array Value) []Value { return Items(ArrayOf(array).Elements)[:ArrayOf(array).Packed] }

// ListFrom is CreateListFromArrayLike. The result may be the array's own store, so it is for
// immediate use, as in Call or Construct.
//
//quince:inline
func ListFrom(v Value) []Value {
	if intrinsic.Unlikely(!Is(v, layout.KindArray) || ArrayOf(v).Packed != ArrayOf(v).Length || ArrayOf(v).Elements.Kind() < layout.KindF64s) {
		return listFromOther(v)
	}
	return ValuesOf(v)
}

func listFromOther(v Value) []Value {
	if !v.IsObject() {
		ThrowTypeError("CreateListFromArrayLike called on non-object")
	}
	if values, ok := PlainArguments(v); ok {
		return values
	}
	n := LengthOf(v)
	if n >= maxDense/8 {
		ThrowRangeError("Invalid array length")
	}
	values := make([]Value, n)
	for i := range values {
		item := getByIndex(v, uint32(i))
		values[i] = item
	}
	return values
}

// Apply calls f with the elements of an array-like object.
//
//quince:primitive
func Apply(f, this, list Value) Value { return enterWith(f, this, undefined, ListFrom(list)) }
