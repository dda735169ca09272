package typed

import (
	"quince/gc"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// FailToRead throws the error for reading a property of undefined or null.
//
//quince:cold
func FailToRead(v, key Value) {
	core.ThrowTypeError("Cannot read properties of %s (reading '%s')", v, key)
}

// FailToWrite throws the error for writing one.
//
//quince:cold
func FailToWrite(v, key Value) {
	core.ThrowTypeError("Cannot set properties of %s (setting '%s')", v, key)
}

// Prepare finds the shape of a constructor's objects: the fields of a static shape over its
// prototype. The site is three words: the constructor and the shape, which are roots, and its Type.
func Prepare(site uintptr, constructor Value, fields *layout.Shape) {
	shape := core.WithPrototype(fields, core.PrototypeFrom(constructor, intrinsic.Builtin("Object.prototype")))
	words := intrinsic.Memory[Value](site, 3)
	words[0], words[1], words[2] = constructor, core.BoxCell(shape), Value(shape.Type)
}

// Accessor returns the getter or the setter that an object has, or inherits, under a key.
func Accessor(object Value, key layout.Key, setter bool) Value {
	for ; ; object = core.GetPrototypeOf(object) {
		if d, ok := core.GetOwnProperty(object, key); ok {
			if setter {
				return d.Setter
			}
			return d.Getter
		}
	}
}

// CopyStore makes a store of a kind from items that lie in the executable.
func CopyStore(kind, count uint32, items uintptr) *layout.Counted {
	size := 8 * int(count)
	if layout.Kind(kind) < layout.KindF64s {
		size /= 2
	}
	store := gc.NewUnfilled(kind, count, uintptr(size))
	copy(intrinsic.Items[byte](store, layout.ItemsOffset, size), intrinsic.Memory[byte](items, size))
	return store
}

// NewArray is `new Array(length)`, with a store of a kind.
func NewArray(kind uint32, length float64) Value {
	n := int(length)
	if float64(n) != length {
		n = -1
	}
	return core.ArrayCreate(n, layout.Kind(kind))
}

// Conform gives a new array the kind of store that the compiler chose for it, unless its store is one
// for holes. Typed code finds no packed element in that.
func Conform(array Value, kind uint32) {
	a := core.ArrayOf(array)
	has, n := a.Elements.Kind(), a.Packed
	if has == layout.Kind(kind) || !core.IsFastArray(array) {
		return
	}
	if layout.Kind(kind) == layout.KindValues && (has == layout.KindStrings || has == layout.KindObjects) && n != 0 {
		a.Elements.Type = kind
		return
	}
	old := core.NewArray(a.Elements, n)
	if has == layout.KindHoleyValues || has == layout.KindHoleyF64s {
		for ; n < a.Length; n++ {
			if core.ArrayItem(a, n) == layout.Hole {
				return
			}
		}
	}
	a.Elements, a.Packed = core.NewStore(layout.Kind(kind), int(n)), n
	for i := range n {
		core.StoreItem(array, i, core.ArrayItem(core.ArrayOf(old), i))
	}
}

// Push calls the original Array.prototype.push with one argument.
//
//quince:inline
func Push(this, v Value) Value {
	if intrinsic.Unlikely(!core.IsFastArray(this)) {
		return core.Call1(intrinsic.Builtin("Array.prototype.push"), this, v)
	}
	core.Push(this, v)
	return core.Integer(int(core.ArrayOf(this).Length))
}
