package layout

// A Shape describes the objects whose headers have its Type. An ordinary shape is shared and lists
// its objects' properties; under ShapeDictionary each object lists its own.
//
// The linker fills the fields up to Used and leaves the rest zero.
//
//quince:kind KindShape
type Shape struct {
	Header
	Prototype Value // an object whose own shape has ShapePrototype, or Null
	// Fields is a KindValues with two items for each property, in order: its key and its Details as
	// an integer. A shape may share it with its descendants, so Aux counts the properties written.
	// It is nil if there are none.
	Fields *Counted
	// Instances, on a prototype's shape, starts the list of the empty shapes that have that
	// prototype. Next continues it.
	Instances, Next *Shape

	Type   uint32 // id<<ShapeShift | kind
	Flags  ShapeFlags
	Count  uint8 // properties in Fields
	Base   uint8 // words before the first inline slot
	Inline uint8 // inline slots
	Used   uint8 // inline slots that hold a property

	Countdown uint8  // on a Learner: instances to go before Inline shrinks to Peak
	Peak      uint8  // on a Learner: the most inline slots that a descendant uses
	Children  uint16 // transitions from this shape
	Step      uint32 // with Edge: the change that leads here from Parent
	Edge      Value
	Parent    *Shape
	Learner   *Shape   // the empty shape whose Inline counts instead of this one's, or nil
	Names     *Counted // the enumerable string keys, once someone has listed them
}

// ShapeFlags are the flags of a Shape.
type ShapeFlags uint8

// The flags of a shape.
const (
	// ShapeDictionary says that Overflow is a dictionary with all the named properties.
	ShapeDictionary ShapeFlags = 1 << iota
	// ShapePrototype says that the shape belongs to one object, a dictionary, whose properties caches
	// may treat as constants. Every prototype has it, and every static object with properties.
	ShapePrototype
	// ShapeBuiltin marks the shape of a static object.
	ShapeBuiltin
	// ShapeLazyFunction says that the function's length, name and prototype have yet to appear.
	ShapeLazyFunction
	ShapeNotExtensible
	ShapeFixedLength // the array's length is not writable
	// ShapeSealed marks a built-in whose change ends the program, which was compiled on the strength of that.
	ShapeSealed

	// HolderFlags are the flags of a static object with properties.
	HolderFlags = ShapeDictionary | ShapePrototype | ShapeBuiltin
)

// Details describe a property: attributes, and in a Shape also its FieldRep and position.
type Details uint32

// The attributes of a property, and the other fields of Details.
const (
	Writable Details = 1 << iota
	Enumerable
	Configurable
	IsAccessor // the slot holds an Accessor
	IsLazy     // the slot may hold a Lazy
	IsVolatile // a prototype's property that has been overwritten, and is no longer taken for a constant
	WasWritten // the step before IsVolatile
	InOverflow // the offset is in Overflow rather than the object

	RepShift    = 8
	OffsetShift = 16 // the slot's offset in bytes

	Plain  = Writable | Enumerable | Configurable // what assignment makes
	Hidden = Writable | Configurable              // a built-in method
)

// LiteralField returns the Details of property i of an object literal.
func LiteralField(i int, rep FieldRep) Details {
	return Plain | Details(rep)<<RepShift | Details(8*(ObjectWords+i))<<OffsetShift
}

// The sizes of structs, in words: the Base of their shapes.
const (
	ObjectWords   = 2
	ArrayWords    = 4
	FunctionWords = 5
)

// The items of an object's Overflow. Item 0 always holds its integer-keyed elements, or 0. A shared
// shape's slots follow it. A dictionary has a hash index (0 until it is worth making), the number of
// deleted entries as raw bits, and then Aux entries in order of insertion: a key, a value, and Details
// as an integer.
const (
	ElementsItem = 0
	IndexItem    = 1
	DeletedItem  = 2
	FirstEntry   = 3
	EntryItems   = 3
)

// Elsewhere is the Aux of the empty KindHoleyValues store of an array that keeps its elements as
// ordinary objects do: one that is sparse, not extensible or a prototype, or has unusual attributes.
const Elsewhere = 1

// An Accessor is the value in the slot of an accessor property, with TagSymbol.
//
//quince:kind KindAccessor
type Accessor struct {
	Header
	Getter, Setter Value // functions, or Undefined
}

// A Lazy stands, with TagSymbol, for the value of a data property until it is first read.
//
//quince:kind KindLazy
type Lazy struct {
	Header
	Code uintptr // a func(data Value) Value, which may ignore its parameter
	Data Value
}

// A Symbol is a symbol or a private name.
//
//quince:kind KindSymbol
type Symbol struct {
	Header
	Flags       SymbolFlags
	Hash        uint32 // where a string has its own. A static symbol's is HashText of its description
	Description Value  // a string, or Undefined
}

// SymbolFlags are the flags of a Symbol.
type SymbolFlags uint32

// The flags of a symbol.
const (
	SymbolPrivate    SymbolFlags = 1 << iota // a key that no reflection or proxy sees
	SymbolRegistered                         // made by Symbol.for
)

// A Cache is the memory of one site that reads, writes or constructs. It starts as zeros and lies
// outside the heap. It is no root: package core brings its Value up to date after each collection.
type Cache struct {
	Type    uint32 // of the objects that take the inline path
	Offset  uint32
	NewType uint32 // what a store leaves in the header
	Site    uint32 // the index of its further entries, or 0
	Value   Value
	Table   uint32 // the table of slots that its key has, or 0
	// Other is the type that the first test out of line is for: of a read, objects that have Offset in their
	// Overflow; of a group of fields, objects that lack them. For a construction it is 1 once Value has been its callee too.
	Other uint32
}

// CacheSize is the size of a Cache.
const CacheSize = 32

// Tables is the writable data at the linker's symbol "link.tables".
type Tables struct {
	// Shapes is the address of the shapes by id, each boxed with TagSymbol. Id 0 is not used.
	Shapes       uintptr
	StaticShapes uintptr // how many entries the linker made, entry 0 included
	// Strings is the address of StringMask+1 int32s, a power of two with at least one of them 0. Each
	// static string is at the first free entry from its hash&StringMask on, as its address minus Strings.
	Strings    uintptr
	StringMask uintptr
}
