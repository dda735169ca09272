package iterators

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// withCallback starts a method that takes a function. It closes the iterator if that is none.
func withCallback(this, callback Value, method string) core.Iterator {
	core.RequireReceiver(this, method)
	if intrinsic.Try(func() { core.RequireCallable(callback) }) {
		core.Iterator{Object: this}.CloseAndThrow(core.TakeException())
	}
	return direct(this)
}

// search calls back with each value until stops accepts the result, and returns that value or Hole.
func search(this, callback Value, method string, stops func(result Value) bool) Value {
	found, count := hole, 0
	withCallback(this, callback, method).Each(func(v Value) bool {
		if stops(core.Call2(callback, undefined, v, core.Integer(count))) {
			found = v
		}
		count++
		return found == hole
	})
	return found
}

//quince:method %IteratorPrototype%.reduce 1
func Reduce(this, reducer, total Value, count int32) Value {
	it, index := withCallback(this, reducer, "Iterator.prototype.reduce"), 0
	if count < 2 {
		if total, index = it.Step(), 1; total == hole {
			core.ThrowTypeError("Reduce of a done iterator with no initial value")
		}
	}
	it.Each(func(v Value) bool {
		total = core.Call3(reducer, undefined, total, v, core.Integer(index))
		index++
		return true
	})
	return total
}

//quince:method %IteratorPrototype%.toArray 0
func ToArray(this Value) Value {
	core.RequireReceiver(this, "Iterator.prototype.toArray")
	return direct(this).Drain(core.NewEmptyArray(0))
}

//quince:method %IteratorPrototype%.forEach 1
func ForEach(this, callback Value) {
	search(this, callback, "Iterator.prototype.forEach", func(Value) bool { return false })
}

//quince:method %IteratorPrototype%.some 1
func Some(this, test Value) bool {
	return search(this, test, "Iterator.prototype.some", func(v Value) bool { return core.Truthy(v) }) != hole
}

//quince:method %IteratorPrototype%.every 1
func Every(this, test Value) bool {
	return search(this, test, "Iterator.prototype.every", func(v Value) bool { return !core.Truthy(v) }) == hole
}

//quince:method %IteratorPrototype%.find 1
func Find(this, test Value) Value {
	if v := search(this, test, "Iterator.prototype.find", func(v Value) bool { return core.Truthy(v) }); v != hole {
		return v
	}
	return layout.Undefined
}
