package lang

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// SloppyThis converts the receiver of a sloppy function (OrdinaryCallBindThis, ECMA-262 10.2.1.2).
//
//quince:inline
func SloppyThis(this Value) Value {
	if this.IsObject() {
		return this
	}
	return primitiveThis(this)
}

func primitiveThis(this Value) Value {
	if this.IsNullish() {
		return intrinsic.Builtin("global")
	}
	return core.ToObject(this)
}

// NewArguments makes an arguments object that is not mapped, out of an array that is not used again.
// The callee is undefined unless the object shows it.
func NewArguments(values, callee Value) Value {
	if callee == undefined {
		return core.NewArguments(values)
	}
	return core.NewMappedArguments(values, callee, undefined, undefined)
}

// Tail copies an array of arguments from an index on.
func Tail(arguments Value, first int32) Value {
	all := core.ListFrom(arguments)
	return core.NewArrayOf(all[min(int(first), len(all)):])
}

// SpreadArguments returns an array of the values of an iterable, for a call that follows at once.
//
//quince:inline
func SpreadArguments(iterable, written Value) Value {
	if intrinsic.Unlikely(!core.IteratesByIndex(iterable) || core.ArrayOf(iterable).Packed != core.ArrayOf(iterable).Length) {
		return spreadOther(iterable, written)
	}
	return iterable
}

func spreadOther(iterable, written Value) Value {
	if iterable.IsNullish() {
		core.ThrowTypeError("%s is not iterable (cannot read property %s)", written, iterable)
	}
	method := core.Get(iterable, Key(intrinsic.Builtin("Symbol.iterator")))
	if !core.IsCallable(method) {
		core.ThrowTypeError("Spread syntax requires ...iterable[Symbol.iterator] to be a function")
	}
	list := core.NewEmptyArray(layout.RegisterArguments)
	core.IteratorFrom(iterable, method).Drain(list)
	return list
}

// CallList calls a function with the elements of an array.
func CallList(callee, this, list, written Value) Value {
	core.Callable(callee, written)
	return core.Apply(callee, this, list)
}

// ConstructList constructs with the elements of an array.
func ConstructList(callee, newTarget, list, written Value) Value {
	if !core.IsConstructor(callee) {
		core.ThrowTypeError("%s is not a constructor", written)
	}
	// Making the object may run code that changes a spread array.
	return core.Construct(callee, newTarget, core.ListFrom(Tail(list, 0))...)
}

// KnownTemplate returns the template object of a site, if it has been made.
//
//quince:inline always
func KnownTemplate(site *Value) (template Value, found bool) { return *site, *site != 0 }

// NewTemplate is GetTemplateObject (ECMA-262 13.2.8.4) at a site's first use.
func NewTemplate(cooked, raw Value, site *Value) Value {
	core.SetIntegrityLevel(raw, core.Frozen)
	core.Put(cooked, Key(intrinsic.Text("raw")), raw, 0)
	core.SetIntegrityLevel(cooked, core.Frozen)
	*site = cooked
	return cooked
}
