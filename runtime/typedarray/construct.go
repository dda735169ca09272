package typedarray

import (
	"quince/gc"
	"quince/runtime/arraybuffer"
	"quince/runtime/arrays"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

const (
	// maxLength is the greatest length of a typed array.
	maxLength = 1<<31 - 1
	badLength = "Invalid typed array length: %s"
	badOffset = "Start offset %s is outside the bounds of the buffer"
)

// view makes an array of fixed length, with no ArrayBuffer yet, over the start of some contents.
//
//quince:inline
func view(shape *layout.Shape, contents *layout.Counted, length int) *Array {
	t := intrinsic.Cast[Array](gc.NewCell(shape.Type, arrayWords))
	intrinsic.Init(&t.Overflow, nil)
	intrinsic.Init(&t.Contents, contents)
	intrinsic.Init(&t.Buffer, undefined)
	t.Length, t.Start, t.Tracks, t.Resizable = uint32(length), 0, false, false
	return t
}

// NewView is view for other packages, whose arrays have prototypes of their own.
func NewView(shape *layout.Shape, contents *layout.Counted, length int) *Array {
	return view(shape, contents, length)
}

func shiftOf(kind layout.Kind) uint { return core.ElementShift(kind) & 3 }

// allocate makes an array of zeros.
func allocate(shape *layout.Shape, length int) *Array {
	if length > maxLength {
		arraybuffer.ThrowTooLarge()
	}
	return view(shape, arraybuffer.NewContents(length<<shiftOf(layout.Kind(shape.Type))), length)
}

// NewBytes makes a Uint8Array of zeros.
func NewBytes(length int) Value {
	return core.Box(allocate(classOf(enrol(layout.KindUint8Array, intrinsic.Builtin("Uint8Array"))).shape, length))
}

// CopyBytes makes a Uint8Array with a copy of some bytes.
func CopyBytes(bytes []byte) Value {
	array := NewBytes(len(bytes))
	copy(Bytes(core.TypedOf(array)), bytes)
	return array
}

// Bytes views the elements that a typed array has now as bytes.
//
//quince:inline
func Bytes(t *Array) []byte { return bytesOf(t, 0, core.TypedLength(t)) }

// bytesOf views n elements from start as bytes.
//
//quince:inline
func bytesOf(t *Array, start, n int) []byte {
	shift := shiftOf(t.Kind())
	return intrinsic.Items[byte](t.Contents, layout.ItemsOffset+uintptr(int(t.Start)+start)<<shift, n<<shift)
}

// run views n elements from start as items of a type of their size.
//
//quince:inline
func run[T any](t *Array, start, n int) []T {
	return intrinsic.Items[T](t.Contents, layout.ItemsOffset, 0)[int(t.Start)+start:][:n]
}

// cloneOf makes an array of the same kind with a copy of n elements.
func cloneOf(t *Array, start, n int) *Array {
	return view(classOf(t.Kind()).shape, arraybuffer.CopyContents(bytesOf(t, start, n)), n)
}

// construct is every constructor (ECMA-262 23.2.5.1).
func construct(kind layout.Kind, newTarget, source, offset, length Value) Value {
	if newTarget == undefined {
		core.ThrowTypeError("Constructor %s requires 'new'", nameOf(kind))
	}
	if !source.IsObject() {
		n := core.ToIndex(source, badLength)
		return core.Box(allocate(shapeFor(kind, newTarget), n))
	}
	shape := shapeFor(kind, newTarget)
	switch {
	case core.KindOf(source) == layout.KindArrayBuffer:
		return core.Box(viewBuffer(shape, source, offset, length))
	case core.IsTypedArray(source):
		from := core.TypedOf(source)
		n := arraybuffer.ValidLength(from, "Construct")
		t := allocate(shape, n)
		copyElements(t, 0, from, 0, n)
		return core.Box(t)
	}
	list := listOf(source, intrinsic.Text("TypedArray's constructor"), true)
	n := core.LengthOf(list)
	t := allocate(shape, n)
	assign(t, 0, list, n)
	return core.Box(t)
}

//quince:inline
func shapeFor(kind layout.Kind, newTarget Value) *layout.Shape {
	c := classOf(kind)
	if newTarget == c.constructor {
		return c.shape
	}
	return core.RootShape(core.PrototypeFrom(newTarget, c.shape.Prototype), kind, arrayWords, 0)
}

// listOf returns an array-like object with the values of a source, which it iterates if it can.
// That may be the source itself if the caller is quiet: it runs no program's code but to convert the values.
func listOf(source, caller Value, quiet bool) Value {
	if core.IteratesByIndex(source) {
		if quiet && holdsOnlyPrimitives(core.ArrayOf(source)) {
			return source
		}
		list := core.NewEmptyArray(0)
		core.PushAll(list, source)
		return list
	}
	method := arrays.IteratorMethod(source, caller)
	if method == undefined {
		return core.ToObject(source)
	}
	return core.IteratorFrom(source, method).Drain(core.NewEmptyArray(8))
}

// holdsOnlyPrimitives reports whether converting the elements of an array runs no program's code.
func holdsOnlyPrimitives(a *layout.Array) bool {
	if a.Packed != a.Length {
		return false
	}
	if a.Elements.Kind() > layout.KindStrings {
		for _, v := range core.ValuesOf(core.Box(a)) {
			if v.IsObject() {
				return false
			}
		}
	}
	return true
}

// viewBuffer is InitializeTypedArrayFromArrayBuffer (ECMA-262 23.2.5.1.3).
func viewBuffer(shape *layout.Shape, buffer, byteOffset, length Value) *Array {
	kind := layout.Kind(shape.Type)
	shift, b := shiftOf(kind), arraybuffer.Of(buffer)
	size := 1 << shift
	offset, n := core.ToIndex(byteOffset, badOffset), 0
	if offset&(size-1) != 0 {
		core.ThrowRangeError("start offset of %s should be a multiple of %s", nameOf(kind), core.Integer(size))
	}
	if length != undefined {
		n = core.ToIndex(length, badLength)
	}
	b.RequireAttached("Construct")
	available, resizable := int(b.Contents.Aux)-offset, b.MaxLength != arraybuffer.Fixed
	switch {
	case length != undefined:
		if n<<shift > available {
			core.ThrowRangeError(badLength, core.Integer(n))
		}
	case !resizable && available&(size-1) != 0:
		core.ThrowRangeError("byte length of %s should be a multiple of %s", nameOf(kind), core.Integer(size))
	case available < 0:
		core.ThrowRangeError(badOffset, core.Integer(offset))
	case !resizable:
		n = available >> shift
	}
	if n > maxLength {
		core.ThrowRangeError(badLength, core.Integer(n))
	}
	t := view(shape, b.Contents, n)
	intrinsic.Init(&t.Buffer, buffer)
	t.Start, t.Resizable, t.Tracks = uint32(offset>>shift), resizable, resizable && length == undefined
	b.AddView(core.Box(t))
	return t
}

// BufferOf returns the ArrayBuffer of a typed array, and makes it at the first call.
func BufferOf(t *Array) Value {
	if t.Buffer == undefined {
		t.Buffer = arraybuffer.Wrap(t.Contents)
	}
	return t.Buffer
}

// checkCreated is the end of TypedArrayCreateFromCtor: a constructor's result must have so many elements.
func checkCreated(result Value, length int, method string) *Array {
	if !core.IsTypedArray(result) {
		throwIncompatible(result, method)
	}
	if validLength(core.TypedOf(result), method) < length {
		core.ThrowTypeError("Derived TypedArray constructor created an array which was too small")
	}
	return core.TypedOf(result)
}

var constructorCache, speciesCache layout.Cache

// speciesOf returns the constructor of the arrays that a method derives from t.
func speciesOf(t *Array) Value {
	own := classOf(t.Kind()).constructor
	if core.IsOriginal(core.Box(t), layout.Key(intrinsic.Text("constructor")), own, &constructorCache) &&
		core.IsOriginal(own, layout.Key(intrinsic.Builtin("Symbol.species")), intrinsic.Builtin("get:%TypedArray%.@species"), &speciesCache) {
		return own
	}
	return core.SpeciesConstructor(core.Box(t), own)
}

// derive is TypedArraySpeciesCreate for a length, given what speciesOf returned.
func derive(t *Array, constructor Value, length int, method string) *Array {
	if c := classOf(t.Kind()); constructor == c.constructor {
		return allocate(c.shape, length)
	}
	result := checkCreated(core.Construct(constructor, constructor, core.Integer(length)), length, method)
	requireSameContent(t, result)
	return result
}

func requireSameContent(t, u *Array) {
	if holdsBigInts(t.Kind()) != holdsBigInts(u.Kind()) {
		core.ThrowTypeError("Cannot mix BigInt and other types, use explicit conversions")
	}
}

// Of is %TypedArray%.of.
//
//quince:method %TypedArray%.of 0
func Of(this Value, args []Value) Value {
	t := checkCreated(core.Construct(this, this, core.Integer(len(args))), len(args), "of")
	for i, v := range args {
		core.TypedSet(t, i, v)
	}
	return core.Box(t)
}
