package layout

// A Header is the first word of every cell.
type Header struct {
	// Type has the Kind in its low byte. The 24 bits above are an object's shape id, or the index
	// of a record's Format; other kinds use them as they like.
	Type uint32
	// Info has the size in words in its low byte (0 for a counted kind), then the Watched bit, then
	// the identity hash (0 until someone asks for it).
	Info uint32
}

// Fields of a Header.
const (
	ShapeShift = 8
	MaxWords   = 255
	// Watched is set while a store into the cell must be reported to the collector: on static cells
	// and on old ones that it has not remembered yet.
	Watched   = 1 << 8
	HashShift = 9
)

// Kind returns the cell's kind.
func (h *Header) Kind() Kind { return Kind(h.Type) }

// Counted starts every cell whose size follows from a count. Its items begin at ItemsOffset.
type Counted struct {
	Header
	Count uint32
	Aux   uint32 // each kind's own
}

// ItemsOffset is the size of Counted.
const ItemsOffset = 16

// A Format says which words of a struct hold references: bit i stands for word i. The Go front end
// makes the table of formats. Index k describes the struct marked `//quince:kind K`, and the indices
// from KindCount up describe the other types that the runtime allocates.
type Format struct {
	Pointers, Values uint32
	Words            uint32
}

// Kind is the layout class of a cell. It never changes, except between stores with 8-byte items and
// from a rope to a slice.
type Kind uint8

// Counted kinds.
const (
	KindForwarded Kind = iota // the collector's own

	// The stores of an array's elements, named after what they hold; Count is the capacity. The
	// first two have 4-byte items. In the rest every item is a valid Value or Hole, and those of
	// KindF64s are all untagged doubles. Only the holey ones have a hole before the array's last element.
	KindI32s
	KindU32s
	KindF64s
	KindHoleyF64s
	KindStrings
	KindObjects
	KindValues // also any other list of values
	KindHoleyValues

	// The weak kinds. Aux counts the entries that the collector has cleared.

	KindWeakValues // Count values; one whose cell dies becomes Hole
	KindEphemerons // Count/2 pairs; a value lives while its key does, and a dead key becomes Hole

	KindWords     // Count 8-byte words that the collector ignores; a buffer's contents
	KindRecords   // Count structs of one Format: what make allocates
	KindWideScope // a WideScope
	KindFrame     // a Frame
	KindBigInt    // Count 8-byte limbs, least first, none for zero; Aux is 1 if negative
	KindLatin1    // Count characters; Aux is the hash
	KindUTF16

	// Sized kinds: the header has the size.

	KindRope
	KindSlice
	KindSymbol
	KindShape
	KindAccessor
	KindLazy
	KindScope
	KindRecord // a struct of one Format: what new allocates

	// Objects. Each starts with an Object, and every word after its struct is an inline slot.

	KindObject
	KindError
	KindBoxed // a Boolean, Number, Symbol or BigInt object
	KindDate
	KindRegExp
	KindMap
	KindSet
	KindWeakMap
	KindWeakSet
	KindWeakRef
	KindFinalizationRegistry
	KindPromise
	KindGenerator
	KindAsyncGenerator
	KindArrayBuffer
	KindDataView
	KindBranded // any other object with internal slots: a brand, then values

	// Exotic objects.

	KindArguments
	KindStringObject
	KindNamespace
	KindArray
	KindInt8Array
	KindUint8Array
	KindUint8ClampedArray
	KindInt16Array
	KindUint16Array
	KindInt32Array
	KindUint32Array
	KindFloat16Array
	KindFloat32Array
	KindFloat64Array
	KindBigInt64Array
	KindBigUint64Array
	KindProxy

	// Callable objects, which all start with a Function.

	KindCallableProxy
	KindFunction

	KindCount
)

// The first kind of each group.
const (
	FirstSizedKind    = KindRope
	FirstObjectKind   = KindObject
	FirstExoticKind   = KindArguments
	FirstTypedKind    = KindInt8Array
	LastTypedKind     = KindBigUint64Array
	FirstCallableKind = KindCallableProxy
)
