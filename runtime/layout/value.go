// Package layout declares, once, the bits that compiled code, the runtime, the collector and the
// linker agree on: value tags, cell headers and the layouts of cells. It imports nothing.
//
// Its structs hold only numbers, values and pointers to cells, so unsafe.Offsetof gives the same
// answer in the compiler as in a compiled program.
package layout

// A Value is a NaN-boxed JavaScript value. A double is its own bits. Everything else has a tag in
// the top 16 bits, above both CPUs' default NaNs (0x7FF8 and 0xFFF8), and a 48-bit payload. An
// integer may come in either form.
type Value uint64

// A Key is a property key in canonical form, so that equal keys have equal bits: a short string, an
// interned heap string, a symbol, or TagInt with an unsigned array index (below 2^32-1).
type Key uint64

// Tags. Those from TagString up hold a pointer to a cell.
const (
	TagInt     = 0xFFF9 // an int32 in the low 32 bits
	TagSpecial = 0xFFFA
	TagShort   = 0xFFFB // a short string
	TagString  = 0xFFFC
	TagSymbol  = 0xFFFD // a symbol, or an internal cell that programs never see
	TagBigInt  = 0xFFFE
	TagObject  = 0xFFFF

	TagShift    = 48
	PayloadMask = 1<<TagShift - 1
)

// The special values. Undefined and Null differ in the lowest bit only, and so do False and True.
const (
	Undefined Value = TagSpecial<<TagShift + iota
	Null
	False
	True
	Hole // a missing element, or a binding in its dead zone

	NaN Value = 0x7FF8 << TagShift
)

// A short string has its Latin-1 characters in the low bytes, the rest zero, and its length at
// ShortLengthShift. Every string that fits has this form, so it never equals a heap string.
const (
	MaxShort         = 5
	ShortLengthShift = 40
	EmptyString      = Value(TagShort << TagShift)
)

// Tag returns the top 16 bits.
func (v Value) Tag() uint64 { return uint64(v) >> TagShift }

// Int boxes an int32.
func Int(i int32) Value { return TagInt<<TagShift | Value(uint32(i)) }

// Bool boxes a boolean.
func Bool(b bool) Value {
	if b {
		return True
	}
	return False
}

// Int returns the payload of a value for which IsInt holds.
func (v Value) Int() int32 { return int32(v) }

// IsInt reports whether v is an integer in tagged form.
func (v Value) IsInt() bool { return v.Tag() == TagInt }

// IsDouble reports whether v is a number in untagged form.
func (v Value) IsDouble() bool { return v.Tag() < TagInt }

// IsNumber reports whether v is a number in either form.
func (v Value) IsNumber() bool { return v.Tag() <= TagInt }

// IsString reports whether v is a string in any form.
func (v Value) IsString() bool { return v.Tag()-TagShort <= TagString-TagShort }

// IsSymbol reports whether v is a symbol.
func (v Value) IsSymbol() bool { return v.Tag() == TagSymbol }

// IsBigInt reports whether v is a BigInt.
func (v Value) IsBigInt() bool { return v.Tag() == TagBigInt }

// IsObject reports whether v is an object, callable or not.
func (v Value) IsObject() bool { return v.Tag() == TagObject }

// IsCell reports whether v holds a pointer.
func (v Value) IsCell() bool { return v.Tag() >= TagString }

// IsBool reports whether v is true or false.
func (v Value) IsBool() bool { return uint64(v)-uint64(False) <= 1 }

// IsNullish reports whether v is undefined or null.
func (v Value) IsNullish() bool { return uint64(v)-uint64(Undefined) <= 1 }
