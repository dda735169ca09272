package facts

import (
	"math"
	"math/bits"

	"quince/runtime/numeric"
	"quince/ssa"
)

// Ranges are computed in doubles, with the program's own rounding. Rounding is monotonic, so the
// results at the ends of the ranges bound all the others.

// ToNumber returns the numbers that the values in t convert to (ECMA-262 7.1.4).
func ToNumber(t Type) Type {
	n := t.Only(Number)
	if t.Has(Undefined) {
		n = n.Union(Constant(math.NaN()))
	}
	if t.Has(Null | False) {
		n = n.Union(Constant(0))
	}
	if t.Has(True) {
		n = n.Union(Constant(1))
	}
	if t.Has(String) {
		n = n.Union(AnyNumber)
	}
	if t.HasObject() {
		n = n.Union(Any.Only(Number))
	}
	return n
}

// ToInt32 returns what the values in t convert to (ECMA-262 7.1.6).
func ToInt32(t Type) Type { return wrap(t, Int32) }

func wrap(t, into Type) Type {
	n := ToNumber(t)
	if n.IsEmpty() {
		return n
	}
	lo, hi := math.Trunc(n.Lo), math.Trunc(n.Hi)
	if x, ok := n.Number(); ok {
		if lo = float64(numeric.ToInt32(x)); lo < into.Lo {
			lo += 1 << 32
		}
		hi = lo
	}
	if lo < into.Lo || hi > into.Hi {
		return into
	}
	if n.Has(NaN) {
		lo, hi = min(lo, 0), max(hi, 0)
	}
	return Integers(lo, hi)
}

// HasZero reports whether a number may be 0 or -0.
func (t Type) HasZero() bool { return t.Has(Ranged) && t.Lo <= 0 && t.Hi >= 0 }

func (t Type) hasInfinity() bool { return t.Lo == -infinity || t.Hi == infinity }

func (t Type) hasSign() bool { return t.Lo < 0 || t.Has(NegZero) }

func when(condition bool, kinds Kinds) Kinds {
	if condition {
		return kinds
	}
	return 0
}

// dynamic is Dynamic if an operand is, and none gives reason to expect a fraction.
func dynamic(x, y Type) Kinds {
	fractional := func(t Type) bool { return t.Kinds&(Fraction|Dynamic) == Fraction }
	return when(!fractional(x) && !fractional(y), (x.Kinds|y.Kinds)&Dynamic)
}

// corners bounds an operation that is monotonic in each operand, where it gives a number.
func corners(x, y Type, op func(a, b float64) float64) (lo, hi float64) {
	lo, hi = infinity, -infinity
	for _, r := range [...]float64{op(x.Lo, y.Lo), op(x.Lo, y.Hi), op(x.Hi, y.Lo), op(x.Hi, y.Hi)} {
		if r != r {
			r = 0
		}
		lo, hi = min(lo, r), max(hi, r)
	}
	return lo, hi
}

// Arithmetic returns the result of a binary numeric operator on numbers.
func Arithmetic(op ssa.Op, x, y Type) Type {
	if x.IsEmpty() || y.IsEmpty() {
		return Type{}
	}
	switch op {
	case ssa.OpJSAnd, ssa.OpJSOr, ssa.OpJSXor:
		return bitwise(op, ToInt32(x), ToInt32(y))
	case ssa.OpJSShl, ssa.OpJSSar, ssa.OpJSShr:
		return shift(op, x, ToInt32(y))
	case ssa.OpJSPow:
		return power(x, y)
	}
	if !x.Has(Ranged) || !y.Has(Ranged) {
		return Constant(math.NaN())
	}
	inherited := (x.Kinds|y.Kinds)&(NaN|Fraction) | dynamic(x, y)
	switch op {
	case ssa.OpJSSub:
		y = Negate(y)
		fallthrough
	case ssa.OpJSAdd:
		lo, hi := corners(x, y, func(a, b float64) float64 { return a + b })
		opposite := x.Hi == infinity && y.Lo == -infinity || x.Lo == -infinity && y.Hi == infinity
		return numbers(lo, hi, inherited|when(opposite, NaN)|x.Kinds&y.Kinds&NegZero)
	case ssa.OpJSMul:
		lo, hi := corners(x, y, func(a, b float64) float64 { return float64(a * b) })
		invalid := x.HasZero() && y.hasInfinity() || y.HasZero() && x.hasInfinity()
		signed := x.Has(NegZero) || y.Has(NegZero) || x.HasZero() && y.Lo < 0 || y.HasZero() && x.Lo < 0 ||
			x.Has(Fraction) && y.Has(Fraction) && (x.Lo < 0 || y.Lo < 0)
		return numbers(lo, hi, inherited|when(invalid, NaN)|when(signed, NegZero))
	case ssa.OpJSDiv:
		return quotient(x, y)
	}
	most := max(-y.Lo, y.Hi)
	if inherited&Fraction == 0 && most < MaxInteger {
		most = max(most-1, 0)
	}
	invalid := y.HasZero() || x.hasInfinity()
	return numbers(max(min(x.Lo, 0), -most), min(max(x.Hi, 0), most), inherited|when(invalid, NaN)|when(x.hasSign(), NegZero))
}

func quotient(x, y Type) Type {
	invalid := x.Has(NaN) || y.Has(NaN) || x.HasZero() && y.HasZero() || x.hasInfinity() && y.hasInfinity()
	signed := x.hasSign() || y.hasSign()
	if y.HasZero() || x.hasInfinity() && y.hasInfinity() {
		if !signed {
			return numbers(0, infinity, Fraction|when(invalid, NaN))
		}
		return numbers(-infinity, infinity, Fraction|NegZero|when(invalid, NaN))
	}
	lo, hi := corners(x, y, func(a, b float64) float64 { return a / b })
	if lo == hi && lo != 0 && !invalid {
		return Constant(lo)
	}
	return numbers(lo, hi, Fraction|when(invalid, NaN)|when(signed && lo <= 0 && hi >= 0, NegZero))
}

func power(x, y Type) Type {
	if x.Within(2, 2) && y.Within(0, 1023) {
		return Integers(math.Ldexp(1, int(y.Lo)), math.Ldexp(1, int(y.Hi)))
	}
	return AnyNumber
}

// Negate returns the negations of numbers.
func Negate(x Type) Type {
	if !x.Has(Ranged) {
		return x
	}
	return numbers(-x.Hi, -x.Lo, x.Kinds&(NaN|Fraction|Dynamic)|when(x.HasZero(), NegZero))
}

func bitwise(op ssa.Op, x, y Type) Type {
	if x.Lo == x.Hi && y.Lo == y.Hi {
		a, b := int32(x.Lo), int32(y.Lo)
		return Constant(float64(map[ssa.Op]int32{ssa.OpJSAnd: a & b, ssa.OpJSOr: a | b, ssa.OpJSXor: a ^ b}[op]))
	}
	if y.Within(0, 0) && op != ssa.OpJSAnd {
		return x
	}
	// All four ends fit in a two's-complement integer that runs from -span to span-1.
	span := math.Ldexp(1, bits.Len32(uint32(max(x.Hi, y.Hi, -x.Lo-1, -y.Lo-1, 0))))
	switch {
	case op == ssa.OpJSAnd && x.Lo >= 0 && y.Lo >= 0:
		return Integers(0, min(x.Hi, y.Hi))
	case op == ssa.OpJSAnd && x.Lo >= 0:
		return Integers(0, x.Hi)
	case op == ssa.OpJSAnd && y.Lo >= 0:
		return Integers(0, y.Hi)
	case x.Lo < 0 || y.Lo < 0:
		return Integers(-span, span-1)
	case op == ssa.OpJSOr:
		return Integers(max(x.Lo, y.Lo), min(span-1, x.Hi+y.Hi))
	}
	return Integers(0, min(span-1, x.Hi+y.Hi))
}

func shift(op ssa.Op, x, count Type) Type {
	if !count.Within(0, 31) {
		count = bitwise(ssa.OpJSAnd, count, Constant(31))
	}
	if op == ssa.OpJSShr {
		x = wrap(x, Uint32)
	} else {
		x = ToInt32(x)
	}
	if op == ssa.OpJSShl {
		return ToInt32(Integers(corners(x, count, func(a, n float64) float64 { return math.Ldexp(a, int(n)) })))
	}
	return Integers(corners(x, count, func(a, n float64) float64 { return math.Floor(math.Ldexp(a, -int(n))) }))
}

// round returns the result of rounding numbers by a monotonic function.
func round(x Type, by func(float64) float64, toNegZero bool) Type {
	if !x.Has(Ranged) {
		return x
	}
	signed := x.Has(NegZero) || toNegZero && x.Has(Fraction) && x.Lo < 0 && x.Hi > -1
	return numbers(by(x.Lo), by(x.Hi), x.Kinds&NaN|when(signed, NegZero))
}

// thresholds are where a growing bound comes to rest: the limits of the integer representations,
// and the few others that decide an index's sign or a byte's range.
var (
	upperThresholds = []float64{0, 255, 65535, math.MaxInt32, math.MaxUint32, MaxInteger, infinity}
	lowerThresholds = []float64{1, 0, -1, math.MinInt32, -MaxInteger, -infinity}
)

// widen moves each bound of next that has passed old's to the next threshold.
func widen(old, next Type) Type {
	if !old.Has(Ranged) {
		return next
	}
	for _, limit := range upperThresholds {
		if next.Hi > old.Hi && limit >= next.Hi {
			next.Hi = limit
			break
		}
	}
	for _, limit := range lowerThresholds {
		if next.Lo < old.Lo && limit <= next.Lo {
			next.Lo = limit
			break
		}
	}
	return next.marked()
}
