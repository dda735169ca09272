package collections

// The methods that combine a Set with any object that has size, has and keys.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// An operand is a Set Record.
type operand struct {
	object, hasMethod, keysMethod Value
	size                          int
}

// operands checks the receiver and does GetSetRecord (ECMA-262 24.2.1.2).
func operands(this, object Value, method string) (*table, operand) {
	t := receiver(this, layout.KindSet, method)
	if !object.IsObject() {
		core.ThrowTypeError("%s argument must be an object", text.FromASCII(method))
	}
	number := core.Plus(core.Get(object, layout.Key(intrinsic.Text("size"))))
	if core.Float(number) != core.Float(number) {
		core.ThrowTypeError("The .size property is NaN")
	}
	size := core.ToInteger(number)
	if size < 0 {
		core.ThrowRangeError("'%s' is an invalid size", core.Number(core.ToIntegerOrInfinity(number)))
	}
	return t, operand{object, requiredMethod(object, intrinsic.Text("has")), requiredMethod(object, intrinsic.Text("keys")), size}
}

func requiredMethod(object, name Value) Value {
	method := core.Get(object, layout.Key(name))
	if !core.IsCallable(method) {
		core.ThrowTypeError("%t is not a function", name)
	}
	return method
}

func (o operand) has(v Value) bool { return core.Truthy(core.Call1(o.hasMethod, o.object, v)) }

func (o operand) keys() core.Iterator {
	object := core.Call0(o.keysMethod, o.object)
	if !object.IsObject() {
		core.ThrowTypeError("Result of the keys method is not an object")
	}
	return core.Iterator{Object: object, Next: core.Get(object, layout.Key(intrinsic.Text("next")))}
}

// all reports whether a test holds for every key, and closes the iterator at the first for which it does not.
func (o operand) all(test func(v Value) bool) bool {
	it := o.keys()
	for v := it.Step(); v != hole; v = it.Step() {
		if !test(v) {
			it.Close()
			return false
		}
	}
	return true
}

func (t *table) copySet() Value {
	result := NewSet()
	tableOf(result).copyFrom(t)
	return result
}

//quince:method Set.prototype.union 1
func Union(this, object Value) Value {
	t, other := operands(this, object, "Set.prototype.union")
	it := other.keys()
	result := t.copySet()
	for v := it.Step(); v != hole; v = it.Step() {
		SetAdd(result, v)
	}
	return result
}

//quince:method Set.prototype.intersection 1
func Intersection(this, object Value) Value {
	t, other := operands(this, object, "Set.prototype.intersection")
	result := NewSet()
	if int(t.size) <= other.size {
		Each(this, func(v, _ Value) bool {
			if other.has(v) {
				SetAdd(result, v)
			}
			return true
		})
		return result
	}
	other.all(func(v Value) bool {
		if t.has(v) {
			SetAdd(result, v)
		}
		return true
	})
	return result
}

//quince:method Set.prototype.difference 1
func Difference(this, object Value) Value {
	t, other := operands(this, object, "Set.prototype.difference")
	result := t.copySet()
	if int(t.size) <= other.size {
		Each(result, func(v, _ Value) bool {
			if other.has(v) {
				tableOf(result).remove(v)
			}
			return true
		})
		return result
	}
	other.all(func(v Value) bool {
		tableOf(result).remove(v)
		return true
	})
	return result
}

//quince:method Set.prototype.symmetricDifference 1
func SymmetricDifference(this, object Value) Value {
	t, other := operands(this, object, "Set.prototype.symmetricDifference")
	it := other.keys()
	result := t.copySet()
	for v := it.Step(); v != hole; v = it.Step() {
		if t.has(v) {
			tableOf(result).remove(v)
		} else {
			SetAdd(result, v)
		}
	}
	return result
}

//quince:method Set.prototype.isSubsetOf 1
func IsSubsetOf(this, object Value) bool {
	t, other := operands(this, object, "Set.prototype.isSubsetOf")
	return int(t.size) <= other.size && Each(this, func(v, _ Value) bool { return other.has(v) })
}

//quince:method Set.prototype.isSupersetOf 1
func IsSupersetOf(this, object Value) bool {
	t, other := operands(this, object, "Set.prototype.isSupersetOf")
	return int(t.size) >= other.size && other.all(func(v Value) bool { return t.has(v) })
}

//quince:method Set.prototype.isDisjointFrom 1
func IsDisjointFrom(this, object Value) bool {
	t, other := operands(this, object, "Set.prototype.isDisjointFrom")
	if int(t.size) <= other.size {
		return Each(this, func(v, _ Value) bool { return !other.has(v) })
	}
	return other.all(func(v Value) bool { return !t.has(v) })
}
