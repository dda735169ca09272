package core

// Each operator has an inline path for two tagged integers, then a function for other numbers, and
// shares one cold function for everything else.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numeric"
	"quince/runtime/text"
)

func bothInts(a, b Value) bool { return a.IsInt() && b.IsInt() }

func bothNumbers(a, b Value) bool { return a.IsNumber() && b.IsNumber() }

func bothBigInts(a, b Value) bool { return a.IsBigInt() && b.IsBigInt() }

// Add is a + b.
//
//quince:inline
func Add(a, b Value) Value {
	if bothInts(a, b) {
		if sum := int64(a.Int()) + int64(b.Int()); sum == int64(int32(sum)) {
			return layout.Int(int32(sum))
		}
	}
	return addOthers(a, b)
}

func addOthers(a, b Value) Value {
	if bothNumbers(a, b) {
		return Double(Float(a) + Float(b))
	}
	if a.IsString() && b.IsString() {
		return text.Concat(a, b)
	}
	if bothBigInts(a, b) {
		return bigInts().Apply(OpAdd, a, b)
	}
	return addMixed(a, b)
}

func addMixed(a, b Value) Value {
	if b.IsBool() && (a.IsBool() || a.IsNumber()) { // as in count += x > 0
		if a.IsBool() {
			a = layout.Int(int32(a - layout.False))
		}
		return Add(a, layout.Int(int32(b-layout.False)))
	}
	a = ToPrimitive(a, HintDefault)
	b = ToPrimitive(b, HintDefault)
	if a.IsString() || b.IsString() {
		a = ToString(a)
		return text.Concat(a, ToString(b))
	}
	return convertAndApply(OpAdd, a, b, Add)
}

// applyToOthers takes operands that are not both numbers.
//
//quince:inline always
func applyToOthers(op Operator, a, b Value, onNumbers func(a, b Value) Value) Value {
	if bothBigInts(a, b) {
		return bigInts().Apply(op, a, b)
	}
	return convertAndApply(op, a, b, onNumbers)
}

// convertAndApply converts both operands, and then applies an operator to BigInts or its function to numbers.
//
//quince:cold
func convertAndApply(op Operator, a, b Value, onNumbers func(a, b Value) Value) Value {
	if !a.IsBigInt() || !b.IsBigInt() {
		a = ToNumeric(a)
		b = ToNumeric(b)
		if bothNumbers(a, b) {
			return onNumbers(a, b)
		}
		if a.IsBigInt() != b.IsBigInt() {
			ThrowTypeError("Cannot mix BigInt and other types, use explicit conversions")
		}
	}
	return bigInts().Apply(op, a, b)
}

// Sub is a - b.
//
//quince:inline
func Sub(a, b Value) Value {
	if bothInts(a, b) {
		if difference := int64(a.Int()) - int64(b.Int()); difference == int64(int32(difference)) {
			return layout.Int(int32(difference))
		}
	}
	return subOthers(a, b)
}

func subOthers(a, b Value) Value {
	if bothNumbers(a, b) {
		return Number(Float(a) - Float(b))
	}
	return applyToOthers(OpSub, a, b, subOthers)
}

// Mul is a * b.
//
//quince:inline
func Mul(a, b Value) Value {
	if bothInts(a, b) {
		if product := int64(a.Int()) * int64(b.Int()); product == int64(int32(product)) && product != 0 {
			return layout.Int(int32(product))
		}
	}
	return mulOthers(a, b)
}

func mulOthers(a, b Value) Value {
	if bothNumbers(a, b) {
		return Number(Float(a) * Float(b))
	}
	return applyToOthers(OpMul, a, b, mulOthers)
}

// Div is a / b.
func Div(a, b Value) Value {
	if bothNumbers(a, b) {
		return Number(Float(a) / Float(b))
	}
	return applyToOthers(OpDiv, a, b, Div)
}

// Mod is a % b.
//
//quince:inline
func Mod(a, b Value) Value {
	if bothInts(a, b) && a.Int() >= 0 && b.Int() > 0 {
		return layout.Int(int32(uint32(a) % uint32(b)))
	}
	return modOthers(a, b)
}

func modOthers(a, b Value) Value {
	if bothNumbers(a, b) {
		if x := Float(a); b.IsInt() && b.Int() > 0 && x > 0 && x < 0x1p53 && float64(int64(x)) == x {
			return layout.Int(int32(uint64(int64(x)) % uint64(b.Int())))
		}
		return Number(numeric.Remainder(Float(a), Float(b)))
	}
	return applyToOthers(OpMod, a, b, modOthers)
}

// Pow is a ** b.
func Pow(a, b Value) Value {
	if bothNumbers(a, b) {
		return Number(numeric.Pow(Float(a), Float(b)))
	}
	return convertAndApply(OpPow, a, b, Pow)
}

// BitAnd is a & b.
//
//quince:inline
func BitAnd(a, b Value) Value {
	if bothInts(a, b) {
		return layout.Int(a.Int() & b.Int())
	}
	return bitwise(OpAnd, a, b)
}

// BitOr is a | b.
//
//quince:inline
func BitOr(a, b Value) Value {
	if bothInts(a, b) {
		return layout.Int(a.Int() | b.Int())
	}
	return bitwise(OpOr, a, b)
}

// BitXor is a ^ b.
//
//quince:inline
func BitXor(a, b Value) Value {
	if bothInts(a, b) {
		return layout.Int(a.Int() ^ b.Int())
	}
	return bitwise(OpXor, a, b)
}

// Shl is a << b.
//
//quince:inline
func Shl(a, b Value) Value {
	if bothInts(a, b) {
		return layout.Int(a.Int() << (uint32(b) & 31))
	}
	return bitwise(OpShl, a, b)
}

// Sar is a >> b.
//
//quince:inline
func Sar(a, b Value) Value {
	if bothInts(a, b) {
		return layout.Int(a.Int() >> (uint32(b) & 31))
	}
	return bitwise(OpSar, a, b)
}

// Shr is a >>> b.
//
//quince:inline
func Shr(a, b Value) Value {
	if bothInts(a, b) {
		if result := int32(uint32(a) >> (uint32(b) & 31)); result >= 0 {
			return layout.Int(result)
		}
	}
	return bitwise(OpShr, a, b)
}

//quince:inline
func truncate(number Value) int32 {
	if number.IsInt() {
		return number.Int()
	}
	return numeric.ToInt32(doubleOf(number))
}

func bitwise(op Operator, a, b Value) Value {
	if !bothNumbers(a, b) {
		if bothBigInts(a, b) {
			return bigInts().Apply(op, a, b)
		}
		return convertForBitwise(op, a, b)
	}
	x, y := truncate(a), truncate(b)
	switch op {
	case OpOr:
		return layout.Int(x | y)
	case OpAnd:
		return layout.Int(x & y)
	case OpShr:
		return Integer(int(uint32(x) >> (uint32(y) & 31)))
	case OpXor:
		return layout.Int(x ^ y)
	case OpShl:
		return layout.Int(x << (uint32(y) & 31))
	}
	return layout.Int(x >> (uint32(y) & 31))
}

//quince:cold
func convertForBitwise(op Operator, a, b Value) Value {
	return convertAndApply(op, a, b, func(a, b Value) Value { return bitwise(op, a, b) })
}

// Neg is -v.
//
//quince:inline
func Neg(v Value) Value {
	if v.IsInt() && uint32(v)<<1 != 0 {
		return layout.Int(-v.Int())
	}
	return unary(OpNeg, v)
}

// BitNot is ~v.
//
//quince:inline
func BitNot(v Value) Value {
	if v.IsInt() {
		return layout.Int(^v.Int())
	}
	return unary(OpNot, v)
}

// Inc adds one to a number or BigInt.
//
//quince:inline
func Inc(v Value) Value {
	if v.IsInt() && v.Int() != 1<<31-1 {
		return layout.Int(v.Int() + 1)
	}
	return unary(OpInc, v)
}

// Dec takes one from a number or BigInt.
//
//quince:inline
func Dec(v Value) Value {
	if v.IsInt() && v.Int() != -1<<31 {
		return layout.Int(v.Int() - 1)
	}
	return unary(OpDec, v)
}

func unary(op Operator, v Value) Value {
	if v = ToNumeric(v); intrinsic.Unlikely(v.IsBigInt()) {
		return bigInts().Apply(op, v, v)
	}
	switch op {
	case OpNeg:
		return Double(-Float(v))
	case OpInc:
		return Number(Float(v) + 1)
	case OpDec:
		return Number(Float(v) - 1)
	}
	return layout.Int(^truncate(v))
}
