package probe

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/sys"
	"quince/runtime/text"
)

// The checks of --verify-facts. Each takes the address of a text that says where the fact is and what it
// claims, and ends the program if the fact is false.

const falseFactStatus = 86

// Entries counts the calls of the program's functions.
var Entries uint64

//quince:cold
func report(fact, about []byte) {
	sys.PrintText(sys.Stderr, "quince: false fact (")
	sys.Print(sys.Stderr, fact)
	sys.PrintText(sys.Stderr, ") ")
	sys.Print(sys.Stderr, about)
	sys.PrintText(sys.Stderr, "\n")
	sys.Exit(falseFactStatus)
}

func fail(fact string, about uintptr) { report(intrinsic.Bytes(fact), sys.Terminated(about)) }

// Holds checks a condition. Its fact is the address of a name.
func Holds(condition bool, fact, about uintptr) {
	if !condition {
		report(sys.Terminated(fact), sys.Terminated(about))
	}
}

// Escaped is the code of a closure that is proven never to be called by unknown code.
func Escaped() {
	report(intrinsic.Bytes("escape"), intrinsic.Bytes("in a function that only known calls were to reach"))
}

// Within checks that a value has the type of the layout.Claim at an address.
func Within(v Value, claim, about uintptr) {
	c, sort := intrinsic.Pointer[layout.Claim](claim), sortOf(v)
	switch {
	case c.Sorts&sort == 0:
		for _, word := range intrinsic.Memory[uintptr](claim+layout.ClaimSize, int(c.Count)) {
			if Value(word) == v || word == aboutOf(v) {
				return
			}
		}
		fail(factOf(c, sort), about)
	case v.IsNumber() && (core.Float(v) < c.Lo || core.Float(v) > c.Hi):
		fail(boundOf(c, core.Float(v)), about)
	case v.IsString() && c.Text != 0 && c.Text != v:
		fail("constant", about)
	}
}

// factOf names the fact that a value of a sort proves false.
func factOf(c *layout.Claim, sort layout.Sorts) string {
	numbers := c.Sorts&layout.SortNumbers != 0
	switch {
	case sort <= layout.SortNull:
		return "nullability"
	case sort == layout.SortHole:
		return "initialization"
	case numbers && sort == layout.SortUntagged:
		return "tag"
	case numbers && sort == layout.SortFraction:
		return "integer"
	case numbers && sort == layout.SortNegZero:
		return "sign of zero"
	case numbers && sort == layout.SortNaN:
		return "not NaN"
	case c.Count != 0 && sort&layout.SortObjects != 0:
		return "identity"
	}
	return "kind"
}

func boundOf(c *layout.Claim, x float64) string {
	switch {
	case c.Lo == c.Hi:
		return "constant"
	case x-x != 0:
		return "finite"
	case x < 0 && c.Lo >= 0:
		return "sign"
	}
	return "range"
}

// Same checks that typed code gave what the generic operation did. Strings are not flattened to compare them.
func Same(typed, generic Value, about uintptr) {
	if typed.IsString() && generic.IsString() && text.Length(typed) == text.Length(generic) {
		return
	}
	if !core.SameValue(typed, generic) {
		fail("result", about)
	}
}

// HasField checks that an object has a property in the inline slot, and of the representation, that typed code uses.
func HasField(object Value, key layout.Key, slot, rep int32, about uintptr) {
	s := core.ShapeOf(object)
	if slot >= int32(s.Count) {
		fail("shape", about)
	}
	if name, details := core.Field(s, int(slot)); name != key || details != layout.LiteralField(int(slot), layout.FieldRep(rep)) {
		fail("shape", about)
	}
}

// HasStore checks the kind, the density and the length of an array or typed array that has not escaped.
func HasStore(list Value, kind int32, sparse bool, least, most float64, about uintptr) {
	a, length := core.ArrayOf(list), 0
	switch {
	case layout.Kind(kind) >= layout.FirstTypedKind:
		if length = core.TypedLength(core.TypedOf(list)); length != int(core.TypedOf(list).Length) {
			fail("never detached", about)
		}
	case !sparse && a.Packed != a.Length:
		fail("density", about)
	case a.Packed != 0 && a.Elements.Kind() != layout.Kind(kind):
		fail("element kind", about)
	default:
		length = int(a.Length)
	}
	if float64(length) < least || float64(length) > most {
		fail("length", about)
	}
}

// Freeze marks an object in place of freezing it, unless it already has a hash.
func Freeze(v Value) {
	if v.IsObject() {
		if h := intrinsic.Untag[layout.Header](v); h.Info>>layout.HashShift == 0 {
			h.Info |= layout.FrozenHash << layout.HashShift
		}
	}
}

// Changes checks that Freeze has not marked what is about to be changed.
func Changes(v Value, about uintptr) {
	if v.IsObject() && intrinsic.Untag[layout.Header](v).Info>>layout.HashShift == layout.FrozenHash {
		fail("frozen", about)
	}
}
