package facts

import (
	"math"
	"slices"

	"quince/ssa"
)

// This file says what a test can give for some types, and what its outcome shows about them.

// truthy and falsy split a type by ToBoolean (ECMA-262 7.1.2).
func truthy(t Type) Type {
	t = t.Without(Nullish | False | NaN | NegZero)
	if t.Text() != nil && *t.Text() == "" {
		t = t.Without(Literal)
	}
	return withoutNumber(t, 0)
}

func falsy(t Type) Type {
	zeros := clamp(t, 0, 0).Only(Number &^ Fraction)
	t = t.Only(Nullish | False | String | BigInt | Hole | Opaque)
	if t.Text() != nil && *t.Text() != "" {
		t = t.Without(Literal)
	}
	return t.Union(zeros)
}

// clamp keeps of the range in t the part from lo to hi.
func clamp(t Type, lo, hi float64) Type {
	if !t.Has(Fraction) {
		lo, hi = math.Ceil(lo), math.Floor(hi)
	}
	t.Lo, t.Hi = max(t.Lo, lo)+0, min(t.Hi, hi)+0
	if !t.Has(Ranged) || t.Lo > t.Hi {
		return t.Without(Ranged)
	}
	if !t.HasZero() {
		t.Kinds &^= NegZero
	}
	return t
}

// withoutNumber drops a number from t, which it can only do at an end of the range.
func withoutNumber(t Type, x float64) Type {
	switch {
	case t.Lo == x && t.Hi == x:
		return t.Without(Ranged)
	case t.Lo == x:
		return clamp(t, math.Nextafter(x, infinity), infinity)
	case t.Hi == x:
		return clamp(t, -infinity, math.Nextafter(x, -infinity))
	}
	return t
}

// equalTo keeps the values of t that are strictly equal to some value of u.
func equalTo(t, u Type) Type {
	kinds := u.Kinds&(Oddball|Hole|Symbol|BigInt|Opaque) | when(u.Has(Ranged), Number&^NaN) | when(u.Has(String), String) | when(u.HasObject(), Unknown)
	t = clamp(t.Only(kinds), u.Lo, u.Hi)
	if t.Text() != nil && u.Text() != nil && !u.Has(Computed) && *t.Text() != *u.Text() {
		t = t.Without(Literal)
	}
	if u.Has(Unknown) || !u.Every(func(o *Object) bool { return !o.stranger }) {
		return t // an object may yet escape
	}
	return t.Filter(func(o *Object) bool { return o.Class == Builtin || o.stranger || slices.Contains(u.Objects(), o) })
}

// differentFrom keeps the values of t that differ from some value of u.
func differentFrom(t, u Type) Type {
	if x, ok := u.Number(); ok {
		return withoutNumber(t, x)
	}
	if text, ok := u.OnlyText(); ok {
		if t.Text() != nil && *t.Text() == text {
			return t.Without(Literal)
		}
		return t
	}
	if u.IsConstant() {
		return t.Without(u.Kinds)
	}
	if o := u.Single(); o != nil && u.Kinds == 0 && o.Class == Builtin {
		return t.Filter(func(other *Object) bool { return other != o })
	}
	return t
}

// ordered keeps the values of t for which `t < u`, or `t <= u` unless strict, can have an outcome.
// With flipped, t is the right operand. Only numbers are narrowed, and only against numbers.
func ordered(t, u Type, strict, flipped, outcome bool) Type {
	if !u.Is(Number | Oddball) {
		return t
	}
	u = ToNumber(u)
	if !outcome && u.Has(NaN) {
		return t
	}
	if !u.Has(Ranged) {
		return Type{}
	}
	if outcome {
		t = t.Without(NaN | Undefined)
	} else {
		strict, flipped = !strict, !flipped
	}
	lo, hi := -infinity, u.Hi
	if flipped {
		lo, hi = u.Lo, infinity
	}
	switch {
	case strict && flipped && lo == infinity, strict && !flipped && hi == -infinity:
		return t.Without(Ranged)
	case strict && flipped:
		lo = math.Nextafter(lo, infinity)
	case strict:
		hi = math.Nextafter(hi, -infinity)
	}
	return clamp(t, lo, hi)
}

// Ordering says how a relational operator compares: as `left < right` or `left <= right`, with its
// operands swapped or not.
func Ordering(op ssa.Op) (strict, swapped bool) {
	return op == ssa.OpJSLt || op == ssa.OpJSGt, op == ssa.OpJSGt || op == ssa.OpJSGe
}

var typeNames = []struct {
	name  string
	kinds Kinds
}{
	{"undefined", Undefined}, {"boolean", Boolean}, {"number", Number}, {"string", String}, {"symbol", Symbol},
	{"bigint", BigInt}, {"object", Null | Unknown}, {"function", Unknown},
}

// withTypeName keeps the values of t for which typeof gives a name, or those for which it does not.
func withTypeName(t Type, name string, outcome bool) Type {
	var kinds Kinds
	for _, n := range typeNames {
		if n.name == name {
			kinds = n.kinds
		}
	}
	if kinds&Unknown != 0 {
		t = t.Filter(func(o *Object) bool {
			return o.Class == Builtin && o.typeName == "" || (o.Class == Closure || o.typeName == "function") == (name == "function") == outcome
		})
	}
	if outcome {
		return t.Only(kinds)
	}
	return t.Without(kinds &^ Unknown)
}

func typeOf(t Type) Type {
	var names Type
	for _, n := range typeNames {
		if !withTypeName(t, n.name, true).IsEmpty() {
			names = names.Union(Text(n.name))
		}
	}
	return names
}

// assume keeps the values of t, the type of a test's operand, that allow an outcome.
func (in *Instance) assume(t Type, test *ssa.Value, operand int, outcome bool) Type {
	switch test.Op {
	case ssa.OpTruthy:
		if outcome {
			return truthy(t)
		}
		return falsy(t)
	case ssa.OpIsNullish:
		if outcome {
			return t.Only(Nullish)
		}
		return t.Without(Nullish)
	case ssa.OpStrictEq:
		if outcome {
			return equalTo(t, in.Type(test.Args[1-operand]))
		}
		return differentFrom(t, in.Type(test.Args[1-operand]))
	case ssa.OpJSLt, ssa.OpJSLe, ssa.OpJSGt, ssa.OpJSGe:
		strict, swapped := Ordering(test.Op)
		return ordered(t, in.Type(test.Args[1-operand]), strict, swapped != (operand == 1), outcome)
	}
	return t
}

// outcomes returns what a test can give.
func (in *Instance) outcomes(test *ssa.Value) Type {
	can := func(outcome bool) bool {
		for i, a := range test.Args {
			if in.assume(in.Type(a), test, i, outcome).IsEmpty() {
				return false
			}
		}
		return true
	}
	return Truth(can(true), can(false))
}

// refine narrows the argument of an OpRefine.
func (a *analysis) refine(in *Instance, v *ssa.Value) Type {
	t, r := in.Type(v.Args[0]), v.Aux.(*refinement)
	switch {
	case r.test.Op == ssa.OpExpect && r.outcome:
		return a.expected(t, r.test.Aux.(*Guess))
	case r.test.Op == ssa.OpIteratesByIndex:
		return a.iteratedByIndex(t, r.outcome)
	case r.test.Op == ssa.OpInstanceOf:
		return a.instancesOf(t, in.Type(r.test.Args[1]), r.outcome)
	case r.through == ssa.OpTypeOf:
		if name, ok := in.Type(r.test.Args[1-r.operand]).OnlyText(); ok {
			return withTypeName(t, name, r.outcome)
		}
		return t
	case r.through == ssa.OpJSMul:
		square := in.assume(in.Type(r.test.Args[r.operand]), r.test, r.operand, r.outcome)
		root := math.Sqrt(max(square.Hi, 0)) + 1 // allows for rounding
		if square.Has(NaN) || !square.Has(Ranged) {
			return t
		}
		return clamp(t, -root, root)
	case r.through == ssa.OpGetProp:
		return t.Filter(func(o *Object) bool {
			p := a.fixedProperty(o, Origin(r.test.Args[r.operand]).Name())
			return p == nil || !in.assume(a.read(&p.value), r.test, r.operand, r.outcome).IsEmpty()
		})
	}
	return in.assume(t, r.test, r.operand, r.outcome)
}
