package facts

import (
	"math"

	"quince/runtime/numeric"
	"quince/ssa"
)

func mathFunction(name string, args arguments) (Type, bool) {
	x := ToNumber(args.at(0))
	switch name {
	case "floor":
		return round(x, math.Floor, false), true
	case "ceil":
		return round(x, math.Ceil, true), true
	case "trunc":
		return round(x, math.Trunc, true), true
	case "round":
		return round(x, numeric.Round, true), true
	case "abs":
		if !x.Has(Ranged) {
			return x, true
		}
		return numbers(max(x.Lo, -x.Hi, 0), max(-x.Lo, x.Hi), x.Kinds&(NaN|Fraction)), true
	case "sqrt":
		return numbers(0, math.Sqrt(max(x.Hi, 0)), Fraction|x.Kinds&(NaN|NegZero)|when(x.Lo < 0, NaN)), true
	case "min", "max":
		return extreme(name == "max", args), true
	case "imul":
		return Int32, true
	case "clz32":
		return Integers(0, 32), true
	case "sign":
		return numbers(-1, 1, x.Kinds&(NaN|NegZero)), true
	case "random":
		return numbers(0, math.Nextafter(1, 0), Fraction), true
	case "pow":
		return Arithmetic(ssa.OpJSPow, x, ToNumber(args.at(1))), true
	case "sin", "cos":
		return numbers(-1, 1, Fraction|NegZero|x.Kinds&NaN|when(x.hasInfinity(), NaN)), true
	}
	return AnyNumber, name != "sumPrecise"
}

func extreme(greatest bool, args arguments) Type {
	pick, bound := math.Min, infinity
	if greatest {
		pick, bound = math.Max, -infinity
	}
	lo, hi := bound, bound
	var more Kinds
	for _, t := range args {
		x := ToNumber(t)
		if !x.Has(Ranged) {
			return x
		}
		lo, hi, more = pick(lo, x.Lo), pick(hi, x.Hi), more|x.Kinds&(NaN|NegZero|Fraction)
	}
	return numbers(lo, hi, more&^when(lo > 0 || hi < 0, NegZero))
}
