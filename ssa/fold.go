package ssa

import (
	"math"
	"math/bits"

	"quince/runtime/layout"
)

// Fold evaluates a pure machine operation on the normalised bits of its arguments. It declines
// where targets may differ: division by zero or overflow, and conversions out of range.
func Fold(v *Value, args ...int64) (result int64, ok bool) {
	if len(args) == 0 {
		return 0, false
	}
	switch from := v.Args[0].Rep; {
	case v.Op == OpSelect:
		result, ok = args[2-args[0]], true
	case v.Op == OpBitcast || v.Op == OpPointer || v.Op == OpAddress:
		result, ok = args[0], true
	case v.Op == OpIntToFloat && v.Rep == F32:
		result, ok = floatBits(F32, float64(float32(args[0]))), true
	case v.Op == OpIntToFloat:
		result, ok = floatBits(F64, float64(args[0])), true
	case from.IsFloat():
		result, ok = foldFloat(v, floatOf(from, args[0]), floatOf(from, args[len(args)-1]))
	default:
		result, ok = foldInteger(v, from.Bits(), args[0], args[len(args)-1])
	}
	return Normalize(v.Rep, result), ok
}

func floatOf(rep Rep, bits int64) float64 {
	if rep == F32 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(uint64(bits))
}

func floatBits(rep Rep, x float64) int64 {
	switch {
	case rep == F32 && x != x:
		return 0x7FC00000
	case rep == F32:
		return int64(math.Float32bits(float32(x)))
	case x != x:
		return int64(layout.NaN)
	}
	return int64(math.Float64bits(x))
}

func truth(b bool) (int64, bool) {
	if b {
		return 1, true
	}
	return 0, true
}

func foldFloat(v *Value, x, y float64) (int64, bool) {
	switch v.Op {
	case OpAdd:
		x += y
	case OpSub:
		x -= y
	case OpMul:
		x = float64(x * y)
	case OpDiv:
		x /= y
	case OpNeg:
		x = -x
	case OpSqrt:
		x = math.Sqrt(x)
	case OpAbs:
		x = math.Abs(x)
	case OpMin:
		x = min(x, y)
	case OpMax:
		x = max(x, y)
	case OpFloor:
		x = math.Floor(x)
	case OpCeil:
		x = math.Ceil(x)
	case OpTrunc:
		x = math.Trunc(x)
	case OpRoundEven:
		x = math.RoundToEven(x)
	case OpFloatResize:
	case OpEq:
		return truth(x == y)
	case OpNe:
		return truth(x != y)
	case OpLt:
		return truth(x < y)
	case OpLe:
		return truth(x <= y)
	case OpFloatToInt, OpFloatToJS:
		if !(math.Abs(x) < math.Ldexp(1, v.Rep.Bits()-1)) {
			return 0, false
		}
		return int64(x), true
	default:
		return 0, false
	}
	return floatBits(v.Rep, x), true
}

func foldInteger(v *Value, width int, x, y int64) (int64, bool) {
	mask := ^uint64(0) >> (64 - width)
	ux, uy := uint64(x)&mask, uint64(y)&mask
	count := int(y) & (width - 1)
	switch v.Op {
	case OpDiv, OpRem:
		if y == 0 || y == -1 && x == -1<<(width-1) {
			return 0, false
		}
	case OpDivU, OpRemU:
		if y == 0 {
			return 0, false
		}
	}
	switch v.Op {
	case OpAdd:
		return x + y, true
	case OpSub:
		return x - y, true
	case OpMul:
		return x * y, true
	case OpDiv:
		return x / y, true
	case OpRem:
		return x % y, true
	case OpDivU:
		return int64(ux / uy), true
	case OpRemU:
		return int64(ux % uy), true
	case OpMulHigh:
		high, _ := bits.Mul64(ux, uy)
		return int64(high) - x>>63&y - y>>63&x, true
	case OpMulHighU:
		high, _ := bits.Mul64(ux, uy)
		return int64(high), true
	case OpNeg:
		return -x, true
	case OpAnd:
		return x & y, true
	case OpOr:
		return x | y, true
	case OpXor:
		return x ^ y, true
	case OpNot:
		return ^x, true
	case OpShl:
		return x << count, true
	case OpShr:
		return int64(ux >> count), true
	case OpSar:
		return x >> count, true
	case OpRotateRight:
		return int64(ux>>count | ux<<(width-count)), true
	case OpLeadingZeros:
		return int64(width - bits.Len64(ux)), true
	case OpTrailingZeros:
		return int64(min(width, bits.TrailingZeros64(ux))), true
	case OpOnesCount:
		return int64(bits.OnesCount64(ux)), true
	case OpReverseBytes:
		return int64(bits.ReverseBytes64(ux) >> (64 - width)), true
	case OpEq:
		return truth(x == y)
	case OpNe:
		return truth(x != y)
	case OpLt:
		return truth(x < y)
	case OpLe:
		return truth(x <= y)
	case OpLtU:
		return truth(ux < uy)
	case OpLeU:
		return truth(ux <= uy)
	case OpSignExtend:
		return x << (64 - v.AuxInt) >> (64 - v.AuxInt), true
	case OpZeroExtend:
		return int64(ux), true
	case OpNarrow:
		return x, true
	}
	return 0, false
}
