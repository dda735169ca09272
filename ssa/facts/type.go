// Package facts proves what values a program's JavaScript can hold, by abstract interpretation of the
// whole program. An ssa.Program goes in; out come the instances of its functions, each with a Type for
// every value, and the abstract objects that those refer to. It imports only ssa, opt, parallel and the leaf packages.
package facts

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Kinds is a set of sorts of value.
type Kinds uint32

// The kinds. Objects that the analysis follows are not among them: a Type lists those.
const (
	Undefined Kinds = 1 << iota
	Null
	False
	True
	Hole
	Ranged // numbers from Lo to Hi, which are integers or infinite unless Fraction is set
	NaN
	NegZero  // only with a range that includes 0
	Fraction // only with Ranged
	Literal  // strings from the program's text: equal ones have equal bits
	Computed // any string
	Symbol
	BigInt
	Unknown // any object that has escaped
	Opaque  // no JavaScript value: a scope or a raw word

	// Untagged says that an int32 among the numbers may be boxed as a double.
	Untagged
	// Dynamic says that the numbers come from unknown code and are as likely integers as not.
	Dynamic

	Nullish   = Undefined | Null
	Boolean   = False | True
	Oddball   = Nullish | Boolean
	Number    = Ranged | NaN | NegZero | Fraction | Untagged | Dynamic
	String    = Literal | Computed
	Primitive = Oddball | Number | String | Symbol | BigInt
)

// A Type is a set of values. The zero Type is empty: code that makes such a value never goes on.
// It has four words, which Go keeps in registers.
type Type struct {
	Kinds  Kinds
	Lo, Hi float64
	detail *detail
}

// A detail has a type's known objects or, if there are none, its only Literal. Without one it may have any.
type detail struct {
	objects []*Object // sorted by id; never beside Unknown
	text    string
}

// split returns the detail as that of a text or as that of objects.
func (t Type) split() (text, objects *detail) {
	if t.hasKnown() {
		return nil, t.detail
	}
	return t.detail, nil
}

func (t Type) hasKnown() bool { return t.detail != nil && t.detail.objects != nil }

// Text returns the only Literal in t, or nil if it has none or may have any.
func (t Type) Text() *string {
	if text, _ := t.split(); text != nil {
		return &text.text
	}
	return nil
}

// MaxInteger is the greatest integer that the I53 representation holds.
const MaxInteger = 1 << 53

var infinity = math.Inf(1)

// Common types.
var (
	Any        = Type{Kinds: Primitive | Unknown, Lo: -infinity, Hi: infinity}
	AnyNumber  = Type{Kinds: Number &^ Dynamic, Lo: -infinity, Hi: infinity}
	AnyString  = Type{Kinds: String}
	AnyBoolean = Type{Kinds: Boolean}
	AnyObject  = Type{Kinds: Unknown}
	Int32      = Integers(math.MinInt32, math.MaxInt32)
	Uint32     = Integers(0, math.MaxUint32)
)

// Of returns the type of all values of some kinds other than numbers.
func Of(kinds Kinds) Type { return Type{Kinds: kinds} }

// Integers returns the integers from lo to hi, without -0.
func Integers(lo, hi float64) Type { return numbers(lo, hi, 0) }

// numbers returns a range, with some of NaN, NegZero, Fraction and Dynamic.
func numbers(lo, hi float64, more Kinds) Type {
	t := Type{Kinds: more &^ Untagged}
	if more&Fraction == 0 {
		lo, hi = math.Ceil(lo), math.Floor(hi)
	}
	if more&NegZero != 0 {
		if lo > hi {
			lo, hi = 0, 0
		}
		lo, hi = min(lo, 0), max(hi, 0)
	}
	if lo <= hi {
		t.Kinds |= Ranged
		t.Lo, t.Hi = lo+0, hi+0
	} else if t.Kinds &^= Fraction; t.Kinds&NaN == 0 {
		return Type{}
	}
	return t.marked()
}

// marked sets Untagged on numbers that are held as doubles.
func (t Type) marked() Type {
	if t.Kinds&(NaN|NegZero|Fraction|Dynamic) != 0 || t.Lo < -MaxInteger || t.Hi > MaxInteger {
		t.Kinds |= Untagged
	}
	return t
}

// Constant returns the type of one number.
func Constant(x float64) Type {
	switch {
	case x != x:
		return numbers(1, 0, NaN)
	case x == 0 && math.Signbit(x):
		return numbers(0, 0, NegZero)
	case x != math.Trunc(x):
		return numbers(x, x, Fraction)
	}
	return Integers(x, x)
}

// Text returns the type of one string.
func Text(text string) Type { return Type{Kinds: Literal, detail: &detail{text: text}} }

// Truth returns the booleans that a test can give.
func Truth(canHold, canFail bool) Type {
	var t Type
	if canHold {
		t.Kinds |= True
	}
	if canFail {
		t.Kinds |= False
	}
	return t
}

// Objects lists the objects in t that the analysis knows. Callers must not change the list.
func (t Type) Objects() []*Object {
	if t.detail == nil {
		return nil
	}
	return t.detail.objects
}

// IsEmpty reports whether t has no value.
func (t Type) IsEmpty() bool { return t.Kinds == 0 && t.detail == nil }

// Has reports whether t has a value of any of the kinds.
func (t Type) Has(kinds Kinds) bool { return t.Kinds&kinds != 0 }

// Is reports whether all of t is of these kinds. With Unknown they take in every object.
func (t Type) Is(kinds Kinds) bool {
	return t.Kinds&^kinds == 0 && (kinds&Unknown != 0 || !t.hasKnown())
}

// HasObject reports whether t has any object.
func (t Type) HasObject() bool { return t.Has(Unknown) || t.hasKnown() }

// IsTracked reports whether t has objects, all known, and beside them at most undefined and null.
func (t Type) IsTracked() bool { return t.Kinds&^Nullish == 0 && t.hasKnown() }

// Single returns the only object in t, if there is one.
func (t Type) Single() *Object {
	if objects := t.Objects(); len(objects) == 1 {
		return objects[0]
	}
	return nil
}

// Only keeps the values of some kinds. With Unknown they take in every object.
func (t Type) Only(kinds Kinds) Type {
	t.Kinds &= kinds
	if known := t.hasKnown(); known && kinds&Unknown == 0 || !known && !t.Has(Literal) {
		t.detail = nil
	}
	if !t.Has(Ranged) {
		t.Lo, t.Hi = 0, 0
		if t.Kinds &^= NegZero | Fraction; !t.Has(NaN) {
			t.Kinds &^= Number
		}
	}
	return t
}

// Without drops the values of some kinds. With Unknown it drops every object.
func (t Type) Without(kinds Kinds) Type { return t.Only(^kinds) }

// Within reports whether t is only integers from lo to hi, without -0.
func (t Type) Within(lo, hi float64) bool {
	return t.Is(Ranged|Untagged|Dynamic) && t.Lo >= lo && t.Hi <= hi
}

// IsInteger reports whether t is only integers that 64 bits and a double both hold exactly.
func (t Type) IsInteger() bool { return t.Within(-MaxInteger, MaxInteger) }

// Number returns the only value in t, if it is a number.
func (t Type) Number() (float64, bool) {
	switch {
	case t.IsEmpty() || !t.Is(Number):
		return 0, false
	case !t.Has(Ranged):
		return math.NaN(), true
	}
	return t.Lo, t.Lo == t.Hi && !t.Has(NaN|NegZero)
}

// OnlyText returns the only value in t, if it is a string.
func (t Type) OnlyText() (string, bool) {
	if t.detail == nil || !t.Is(Literal) {
		return "", false
	}
	return t.detail.text, true
}

// IsConstant reports whether t is one primitive value.
func (t Type) IsConstant() bool {
	_, number := t.Number()
	_, text := t.OnlyText()
	return number || text || t.detail == nil && t.Kinds&(t.Kinds-1) == 0 && t.Has(Oddball|Hole)
}

// Union returns the values in either type. It keeps no list of objects beside Unknown: the caller
// sees to it that those have escaped.
func (t Type) Union(u Type) Type {
	switch {
	case !t.Has(Ranged):
		t.Lo, t.Hi = u.Lo, u.Hi
	case u.Has(Ranged):
		if u.Lo < t.Lo {
			t.Lo = u.Lo
		}
		if u.Hi > t.Hi {
			t.Hi = u.Hi
		}
	}
	if t.detail != u.detail {
		t.detail = t.detailWith(u)
	}
	t.Kinds |= u.Kinds
	return t
}

func (t Type) detailWith(u Type) *detail {
	text, objects := t.split()
	otherText, otherObjects := u.split()
	switch {
	case (t.Kinds|u.Kinds)&Unknown != 0:
	case objects != nil && otherObjects != nil:
		return mergeObjects(objects, otherObjects)
	case objects != nil || otherObjects != nil:
		return cmp.Or(objects, otherObjects)
	}
	switch {
	case !t.Has(Literal):
		return otherText
	case !u.Has(Literal) || text != nil && otherText != nil && text.text == otherText.text:
		return text
	}
	return nil
}

// Covers reports whether t has every value of u, however those are boxed.
func (t Type) Covers(u Type) bool {
	both := t.Union(u)
	return (both.Kinds^t.Kinds)&^(Untagged|Dynamic) == 0 && both.Lo == t.Lo && both.Hi == t.Hi && both.detail == t.detail
}

// mergeObjects returns a itself if b adds nothing, so that equal pointers mean no change.
func mergeObjects(a, b *detail) *detail {
	for _, o := range b.objects {
		if i, found := slices.BinarySearchFunc(a.objects, o, compareObjects); !found {
			a = &detail{objects: slices.Insert(slices.Clip(a.objects), i, o)}
		}
	}
	return a
}

func compareObjects(a, b *Object) int { return int(a.ID - b.ID) }

// Filter keeps the known objects for which keep holds.
func (t Type) Filter(keep func(*Object) bool) Type {
	drop := func(o *Object) bool { return !keep(o) }
	if slices.ContainsFunc(t.Objects(), drop) {
		kept := slices.DeleteFunc(slices.Clone(t.Objects()), drop)
		if t.detail = nil; len(kept) > 0 {
			t.detail = &detail{objects: kept}
		}
	}
	return t
}

// Every reports whether a test holds for all the known objects in t.
func (t Type) Every(test func(*Object) bool) bool {
	return !slices.ContainsFunc(t.Objects(), func(o *Object) bool { return !test(o) })
}

var kindNames = []struct {
	kinds Kinds
	name  string
}{
	{NaN, "NaN"}, {NegZero, "-0"}, {Boolean, "boolean"}, {True, "true"}, {False, "false"}, {Undefined, "undefined"},
	{Null, "null"}, {Hole, "hole"}, {Symbol, "symbol"}, {BigInt, "bigint"}, {Unknown, "object"}, {Opaque, "opaque"},
}

func (t Type) String() string {
	if t.Kinds&Any.Kinds == Any.Kinds {
		return "any"
	}
	var parts []string
	switch {
	case t.Has(Ranged) && t.Lo == t.Hi:
		parts = append(parts, fmt.Sprint(t.Lo))
	case t.Has(Fraction):
		parts = append(parts, fmt.Sprintf("number %v..%v", t.Lo, t.Hi))
	case t.Has(Ranged):
		parts = append(parts, fmt.Sprintf("integer %.0f..%.0f", t.Lo, t.Hi))
	}
	if t.Text() != nil && !t.Has(Computed) {
		parts = append(parts, fmt.Sprintf("%q", *t.Text()))
	} else if t.Has(String) {
		parts = append(parts, "string")
	}
	left := t.Kinds
	for _, k := range kindNames {
		if left&k.kinds == k.kinds {
			parts = append(parts, k.name)
			left &^= k.kinds
		}
	}
	for _, o := range t.Objects() {
		parts = append(parts, o.String())
	}
	if len(parts) == 0 {
		return "never"
	}
	return strings.Join(parts, " | ")
}
