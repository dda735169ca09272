package layout

// An Object starts every JavaScript object. Its shape says where each property is: in an inline
// slot, after the struct of its kind, or in Overflow.
//
//quince:kind KindObject
type Object struct {
	Header
	Overflow *Counted // KindValues, or nil
}

// FieldRep is what a shape promises about the boxed bits in a slot.
type FieldRep uint8

// A store that does not fit its field moves the object to a shape whose fields are all FieldBoxed.
const (
	FieldBoxed  FieldRep = iota
	FieldInt             // always TagInt
	FieldDouble          // always an untagged double; an integer is converted as it is stored
)

// LiteralSlots returns how many inline slots an object literal with so many properties has.
func LiteralSlots(properties int) int {
	if properties == 0 {
		return 4
	}
	return properties
}

// MaxLiteralProperties is the most that a static shape has.
const MaxLiteralProperties = 128

// An Array keeps its elements in a store, whose kind only ever widens, and only when a value does
// not fit it or a hole is made before another element.
//
//quince:kind KindArray
type Array struct {
	Object
	Elements *Counted
	// Packed counts the leading elements that are present, as plain data, in a store that is not
	// holey. The elements from there to Length are holes. It is 0 for any other kind of store, so that
	// one compare checks both bounds and density, and it is below 2^31.
	Packed uint32
	Length uint32
}

// A TypedArray is a view of a buffer's contents. Element i is item Start+i of Contents.
//
//quince:kind KindInt8Array..KindBigUint64Array
type TypedArray struct {
	Object
	Contents  *Counted // KindWords; Aux is the bytes in use, which detaching and resizing change
	Buffer    Value    // Undefined until a program asks for it
	Length    uint32   // below 2^31
	Start     uint32
	Tracks    bool // the length follows a resizable buffer's
	Resizable bool // the buffer is
}

// A Function is a closure, a built-in, a bound function or a callable proxy.
//
//quince:kind KindCallableProxy KindFunction
type Function struct {
	Object
	// Code is the boxed entry. It takes the function, this, new.target, the count of arguments as an
	// int32 and RegisterArguments values, which the caller pads with undefined, and returns a value.
	// Further arguments wait in core.ExtraArguments, which the callee reads before anything else.
	Code  uintptr
	Scope *Scope
	About *FunctionInfo
}

// RegisterArguments is how many arguments a boxed entry takes in registers.
const RegisterArguments = 4

// FunctionInfo is the static description of a function.
type FunctionInfo struct {
	Header
	Name   Value
	Length uint32
	Flags  FunctionFlags
	// Source is the address of the function's text in UTF-8, or 0 for a built-in.
	Source       uintptr
	SourceLength uint32
	// Number tells a program's own functions apart, for a call that may reach many.
	Number uint32
}

// FunctionFlags say what sort of function a FunctionInfo describes.
type FunctionFlags uint32

// The flags of a function.
const (
	// FlagConstructor allows `new`. The caller makes `this` and replaces a result that is no object,
	// unless FlagMakesThis is set, as on built-in and derived constructors: those get undefined.
	FlagConstructor FunctionFlags = 1 << iota
	FlagMakesThis
	FlagClass
	FlagStrict
	FlagAsync
	FlagGenerator
	FlagMethod // also an accessor
	FlagArrow
	FlagBound
	FlagAscending  // it only returns its first argument minus its second
	FlagDescending // or the reverse
	FlagByFields   // it only subtracts their fields, as the FieldOrder at its About says

	OrderFlags = FlagAscending | FlagDescending | FlagByFields
)

// MaxOrderKeys is the most fields in a FieldOrder.
const MaxOrderKeys = 3

// A FieldOrder describes a comparator such as (a, b) => b.score - a.score || a[0] - b[0].
type FieldOrder struct {
	FunctionInfo
	Keys       [MaxOrderKeys]Value // names and indices, and then undefined
	Descending uint64              // a bit for each key
}

// A Scope holds the variables that closures share, as values, after this struct.
//
//quince:kind KindScope
type Scope struct {
	Header
	Parent *Scope
}

// A WideScope is a scope too large for a header's size. Count is 1 for Parent plus its variables.
type WideScope struct {
	Counted
	Parent *Scope
}

// A Frame holds the live values of a suspended function, in Count words. In its present state the
// first Aux&0xFFFF of them are boxed values, the next Aux>>16 are pointers, and the rest are scalars.
type Frame struct {
	Counted
}

// A Coroutine starts a generator object, or the promise of an async function.
type Coroutine struct {
	Object
	// Frame is a Frame with TagSymbol. Its header has its state above its kind, and its first value is the
	// address of the code that goes on from there: a func(coroutine, sent Value) Value.
	Frame Value
}

// ResumeMode is the sort of completion with which a coroutine goes on.
type ResumeMode int32

// The modes are named after the methods of a generator.
const (
	ResumeNext ResumeMode = iota
	ResumeReturn
	ResumeThrow
)
