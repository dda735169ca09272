package core

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// maxIndex is the greatest array index.
const maxIndex = 1<<32 - 2

func indexKey(index uint32) Key { return Key(layout.Int(int32(index))) }

// IsIndex reports whether key is an array index, which uint32(key) then gives.
func IsIndex(key Key) bool { return Value(key).IsInt() }

// IsPrivate reports whether key is a private name or one of the runtime's hidden keys.
func IsPrivate(key Key) bool {
	return Value(key).IsSymbol() && SymbolOf(Value(key)).Flags&layout.SymbolPrivate != 0
}

func lengthKey() Key      { return Key(intrinsic.Text("length")) }
func nameKey() Key        { return Key(intrinsic.Text("name")) }
func prototypeKey() Key   { return Key(intrinsic.Text("prototype")) }
func constructorKey() Key { return Key(intrinsic.Text("constructor")) }

// IntegerKey returns the key of an integer of any sign.
//
//quince:inline
func IntegerKey(n int) Key {
	if uint(n) <= maxIndex {
		return indexKey(uint32(n))
	}
	return numberKey(float64(n))
}

func numberKey(x float64) Key {
	if x >= 0 && x <= maxIndex && intrinsic.Trunc(x) == x {
		return indexKey(uint32(int64(x)))
	}
	return Key(text.Intern(text.FromNumber(x)))
}

// StringKey returns the key of a string. It does not reflect, so it serves to define properties, but
// looking the key up may miss a built-in that the linker dropped.
func StringKey(s Value) Key {
	if text.IsName(s) {
		return Key(s)
	}
	if index, ok := text.ArrayIndex(s); ok {
		return indexKey(index)
	}
	key := text.Intern(s)
	if key != s && text.Length(s) <= maxRemembered {
		slot := spellingOf(s)
		slot.text, slot.key = s, key
	}
	return Key(key)
}

// A spelling is a computed string that was lately used as a key, with its interned form.
type spelling struct{ text, key Value }

const maxRemembered = 64 // units

var spellings [32]spelling

//quince:inline
func spellingOf(s Value) *spelling { return &spellings[text.Hash(s)%uint32(len(spellings))] }

// ToPropertyKey converts any value to a key (ECMA-262 7.1.19).
//
//quince:reflects
func ToPropertyKey(v Value) Key {
	if text.IsName(v) {
		return Key(v)
	}
	return ToOwnKey(v)
}

// ToOwnKey is ToPropertyKey for a key that is only defined, or whose user says what it may find. It does not reflect.
func ToOwnKey(v Value) Key {
	if v.IsObject() {
		v = ToPrimitive(v, HintString)
	}
	switch {
	case v.IsString():
		return StringKey(v)
	case v.IsInt() && v.Int() >= 0, v.IsSymbol():
		return Key(v)
	case v.IsNumber():
		return numberKey(Float(v))
	}
	return StringKey(ToString(v))
}

// KeyValue returns a key as programs see it: a string or a symbol.
//
//quince:inline
func KeyValue(key Key) Value {
	if IsIndex(key) {
		return text.FromInt(int64(uint32(key)))
	}
	return Value(key)
}

// KeyHash returns a hash of a key that does not change when it moves.
//
//quince:inline
func KeyHash(key Key) uint32 {
	if Value(key).IsCell() {
		return listOf(Value(key)).Aux
	}
	return text.HashBits(uint64(key))
}

// SymbolOf returns the cell of a symbol.
func SymbolOf(symbol Value) *layout.Symbol { return intrinsic.Untag[layout.Symbol](symbol) }

var symbolCount uint32

// NewSymbol makes a symbol or a private name. The description is a string or undefined.
func NewSymbol(description Value, flags layout.SymbolFlags) Value {
	s := intrinsic.Cast[layout.Symbol](gc.NewCell(uint32(layout.KindSymbol), 3))
	symbolCount++
	s.Flags, s.Hash = flags, text.HashBits(uint64(symbolCount))
	intrinsic.Init(&s.Description, description)
	return BoxCell(s)
}

// HiddenKey returns the private key in a package's variable, and makes it at the first call.
func HiddenKey(variable *Value) Key {
	if *variable == 0 {
		*variable = NewSymbol(undefined, layout.SymbolPrivate)
	}
	return Key(*variable)
}

// SymbolText is SymbolDescriptiveString, or the spelling of a private name.
func SymbolText(symbol Value) Value {
	description := SymbolOf(symbol).Description
	if description == undefined {
		description = layout.EmptyString
	}
	if IsPrivate(Key(symbol)) {
		return description
	}
	return text.Concat(text.Concat(text.FromASCII("Symbol("), description), text.FromUnit(')'))
}
