package typedarray

// Converting an argument may resize or detach the buffer, so each method reads the length again
// before it touches an element.

import (
	"quince/runtime/arraybuffer"
	"quince/runtime/arrays"
	"quince/runtime/core"
)

// toElement converts a value to the type of primitive that t holds.
func toElement(t *Array, v Value) Value {
	if holdsBigInts(t.Kind()) {
		return toBigInt(v)
	}
	return core.Plus(v)
}

// At is %TypedArray%.prototype.at.
//
//quince:method %TypedArray%.prototype.at 1
func At(this, position Value) Value {
	t, length := validate(this, "at")
	if index := arrays.FromEnd(core.ToInteger(position), length); index < length {
		return core.TypedGet(t, index)
	}
	return undefined
}

// CopyWithin is %TypedArray%.prototype.copyWithin.
//
//quince:method %TypedArray%.prototype.copyWithin 2
func CopyWithin(this, target, start, end Value) Value {
	t, length := validate(this, "copyWithin")
	to, from := core.RelativeIndex(target, length, 0), core.RelativeIndex(start, length, 0)
	if n := min(core.RelativeIndex(end, length, length)-from, length-to); n > 0 {
		if n = min(n, validLength(t, "copyWithin")-max(from, to)); n > 0 {
			copy(bytesOf(t, to, n), bytesOf(t, from, n))
		}
	}
	return this
}

// Fill is %TypedArray%.prototype.fill.
//
//quince:method %TypedArray%.prototype.fill 1
func Fill(this, v, start, end Value) Value {
	t, length := validate(this, "fill")
	v = toElement(t, v)
	from, to := core.RelativeIndex(start, length, 0), core.RelativeIndex(end, length, length)
	n := min(to, validLength(t, "fill")) - from
	if n <= 0 {
		return this
	}
	core.TypedSet(t, from, v)
	arrays.Repeat(bytesOf(t, from, n), shiftOf(t.Kind()))
	return this
}

// Join is %TypedArray%.prototype.join.
//
//quince:method %TypedArray%.prototype.join 1
func Join(this, separator Value) Value {
	if !core.IsTypedArray(this) {
		throwIncompatible(this, "join")
	}
	return arrays.Join(this, validLength(core.TypedOf(this), "join"), separator, nil)
}

// Reverse is %TypedArray%.prototype.reverse.
//
//quince:method %TypedArray%.prototype.reverse 0
func Reverse(this Value) Value {
	t, length := validate(this, "reverse")
	switch shiftOf(t.Kind()) {
	case 0:
		arrays.Reverse(run[uint8](t, 0, length))
	case 1:
		arrays.Reverse(run[uint16](t, 0, length))
	case 2:
		arrays.Reverse(run[uint32](t, 0, length))
	default:
		arrays.Reverse(run[uint64](t, 0, length))
	}
	return this
}

const badSetOffset = "offset is out of bounds"

// Set is %TypedArray%.prototype.set.
//
//quince:method %TypedArray%.prototype.set 1
func Set(this, source, position Value) {
	t, offset := thisArray(this), 0
	if position != undefined {
		if offset = core.ToInteger(position); offset < 0 {
			core.ThrowRangeError(badSetOffset)
		}
	}
	room := validLength(t, "set") - offset
	if core.IsTypedArray(source) {
		from := core.TypedOf(source)
		n := validLength(from, "set")
		if n > room {
			core.ThrowRangeError(badSetOffset)
		}
		copyElements(t, offset, from, 0, n)
		return
	}
	list := core.ToObject(source)
	n := core.LengthOf(list)
	if n > room {
		core.ThrowRangeError(badSetOffset)
	}
	assign(t, offset, list, n)
}

// Slice is %TypedArray%.prototype.slice.
//
//quince:method %TypedArray%.prototype.slice 2
func Slice(this, start, end Value) Value {
	t, length := validate(this, "slice")
	from := core.RelativeIndex(start, length, 0)
	n := max(core.RelativeIndex(end, length, length)-from, 0)
	constructor := speciesOf(t)
	if constructor == classOf(t.Kind()).constructor && from+n <= core.TypedLength(t) {
		return core.Box(cloneOf(t, from, n))
	}
	result := derive(t, constructor, n, "slice")
	if n != 0 {
		n = min(n, validLength(t, "slice")-from, core.TypedLength(result))
	}
	switch {
	case n <= 0:
	case result.Contents != t.Contents:
		copyElements(result, 0, t, from, n)
	case result.Kind() == t.Kind():
		// The specification copies upward even when that overwrites what it has yet to read.
		to, bytes := bytesOf(result, 0, n), bytesOf(t, from, n)
		for i := range to {
			to[i] = bytes[i]
		}
	default:
		for i := range n {
			core.TypedSet(result, i, core.TypedGet(t, from+i))
		}
	}
	return core.Box(result)
}

// Subarray is %TypedArray%.prototype.subarray.
//
//quince:method %TypedArray%.prototype.subarray 2
func Subarray(this, start, end Value) Value {
	if !core.IsTypedArray(this) {
		throwIncompatible(this, "subarray")
	}
	t := core.TypedOf(this)
	length := core.TypedLength(t)
	from := core.RelativeIndex(start, length, 0)
	n := max(core.RelativeIndex(end, length, length)-from, 0)
	constructor, c, buffer := speciesOf(t), classOf(t.Kind()), BufferOf(t)
	if constructor == c.constructor && !t.Resizable && !arraybuffer.Of(buffer).Detached {
		result := view(c.shape, t.Contents, n)
		result.Buffer, result.Start = buffer, t.Start+uint32(from)
		return core.Box(result)
	}
	args := [...]Value{buffer, core.Integer((int(t.Start) + from) << shiftOf(t.Kind())), core.Integer(n)}
	count := len(args)
	if t.Tracks && end == undefined {
		count--
	}
	result := checkCreated(core.Construct(constructor, constructor, args[:count]...), 0, "subarray")
	requireSameContent(t, result)
	return core.Box(result)
}

// ToReversed is %TypedArray%.prototype.toReversed.
//
//quince:method %TypedArray%.prototype.toReversed 0
func ToReversed(this Value) Value {
	t, length := validate(this, "toReversed")
	return Reverse(core.Box(cloneOf(t, 0, length)))
}

// With is %TypedArray%.prototype.with.
//
//quince:method %TypedArray%.prototype.with 2
func With(this, position, v Value) Value {
	t, length := validate(this, "with")
	index := arrays.FromEnd(core.ToInteger(position), length)
	v = toElement(t, v)
	present := core.TypedLength(t)
	if uint(index) >= uint(present) {
		core.ThrowRangeError("Invalid typed array index")
	}
	result := allocate(classOf(t.Kind()).shape, length)
	copy(Bytes(result), Bytes(t))
	for i := present; i < length; i++ {
		core.TypedSet(result, i, undefined)
	}
	core.TypedSet(result, index, v)
	return core.Box(result)
}

// ToLocaleString is %TypedArray%.prototype.toLocaleString.
//
//quince:method %TypedArray%.prototype.toLocaleString 0
func ToLocaleString(this, locales, options Value) Value {
	if !core.IsTypedArray(this) {
		throwIncompatible(this, "toLocaleString")
	}
	return arrays.JoinLocally(this, validLength(core.TypedOf(this), "toLocaleString"), locales, options)
}

//quince:alias %TypedArray%.prototype.toString Array.prototype.toString
