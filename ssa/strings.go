package ssa

import (
	"strings"

	"quince/obj"
	"quince/runtime/layout"
)

// ShortString returns the inline form of a string, given in WTF-8, if it has one.
func ShortString(text string) (layout.Value, bool) {
	if len(text) > 2*layout.MaxShort {
		return 0, false
	}
	v, n := layout.EmptyString, 0
	for _, c := range text {
		if c > 0xFF || n == layout.MaxShort {
			return 0, false
		}
		v |= layout.Value(c) << (8 * n)
		n++
	}
	return v | layout.Value(n)<<layout.ShortLengthShift, true
}

// StaticString adds the machine operations that give a constant string, and mentions its text.
func (b *Builder) StaticString(text string) *Value {
	b.Func.Mentions = append(b.Func.Mentions, text)
	if short, ok := ShortString(text); ok {
		return b.Boxed(short)
	}
	return b.StaticCell(obj.StringPrefix+text, layout.TagString)
}

// StaticCell adds the machine operations that box the cell at a symbol.
func (b *Builder) StaticCell(symbol string, tag int64) *Value {
	return b.EmitAux(OpTag, Boxed, nil, tag, b.Addr(Ptr, symbol))
}

// StaticBuiltin adds the machine operations that give the built-in at a path.
func (b *Builder) StaticBuiltin(path string) *Value {
	tag := int64(layout.TagObject)
	if IsWellKnownSymbol(path) {
		tag = layout.TagSymbol
	}
	return b.StaticCell(obj.BuiltinPrefix+path, tag)
}

// IsWellKnownSymbol reports whether the built-in at a path is a symbol rather than an object.
// The runtime's own symbols have paths like %inspectSymbol%.
func IsWellKnownSymbol(path string) bool {
	switch path {
	case "Symbol.asyncDispose", "Symbol.asyncIterator", "Symbol.dispose", "Symbol.hasInstance",
		"Symbol.isConcatSpreadable", "Symbol.iterator", "Symbol.match", "Symbol.matchAll", "Symbol.replace",
		"Symbol.search", "Symbol.species", "Symbol.split", "Symbol.toPrimitive", "Symbol.toStringTag",
		"Symbol.unscopables":
		return true
	}
	return strings.HasSuffix(path, "Symbol%")
}

// TextLength returns the length in UTF-16 code units of a string given in WTF-8.
func TextLength(text string) int {
	n := 0
	for _, c := range []byte(text) {
		if c >= 0xF0 {
			n += 2
		} else if c&0xC0 != 0x80 {
			n++
		}
	}
	return n
}

// IsSealed reports whether a path names one of the built-ins that a program cannot change under --strict-native,
// and that the analysis then takes as they start.
func IsSealed(path string) bool {
	name := strings.TrimSuffix(path, ".prototype")
	switch name {
	case "Object", "Function", "String", "Number", "Boolean", "Symbol", "BigInt", "Math", "JSON", "Map", "Set", "Iterator", "%TypedArray%":
		return true
	}
	return !strings.Contains(name, ".") && (strings.HasSuffix(name, "Array") || strings.HasSuffix(name, "IteratorPrototype%"))
}
