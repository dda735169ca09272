package bigint

import (
	"quince/runtime/bignum"
	"quince/runtime/core"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// Construct is the BigInt constructor.
//
//quince:constructor BigInt 1
func Construct(newTarget, v Value) Value {
	if newTarget != layout.Undefined {
		core.ThrowTypeError("BigInt is not a constructor")
	}
	if v.IsInt() {
		return From64(uint64(v.Int()), true)
	}
	if v = core.ToPrimitive(v, core.HintNumber); v.IsNumber() {
		return FromNumber(core.Float(v))
	}
	return ToBigInt(v)
}

const badWidth = "Invalid value: not (convertible to) a safe integer"

// AsUintN is BigInt.asUintN.
//
//quince:method BigInt.asUintN 2
func AsUintN(width, v Value) Value {
	if bits, ok := core.AsInt32(width); ok && uint32(bits) <= 64 && v.IsBigInt() {
		return small(0, Low(v)&(1<<uint(bits)-1), false)
	}
	bits := core.ToIndex(width, badWidth)
	x := Of(ToBigInt(v))
	cell := allocate(bignum.AsUintNSize(x, bits))
	return finish(cell, len(bignum.AsUintN(limbs(cell), x, bits)), false)
}

// AsIntN is BigInt.asIntN.
//
//quince:method BigInt.asIntN 2
func AsIntN(width, v Value) Value {
	if bits, ok := core.AsInt32(width); ok && uint32(bits)-1 < 64 && v.IsBigInt() {
		spare := uint(64-bits) & 63
		return From64(uint64(int64(Low(v)<<spare)>>spare), true)
	}
	bits := core.ToIndex(width, badWidth)
	x := Of(ToBigInt(v))
	cell := allocate(bignum.AsIntNSize(x, bits))
	return finishInt(cell, bignum.AsIntN(limbs(cell), x, bits))
}

// This returns the BigInt that a method of BigInt.prototype was called on.
func This(this Value, method string) Value {
	v := core.Unwrap(this)
	if !v.IsBigInt() {
		core.ThrowTypeError("BigInt.prototype.%s requires that 'this' be a BigInt", text.FromASCII(method))
	}
	return v
}

// ToString is BigInt.prototype.toString.
//
//quince:method BigInt.prototype.toString 0
func ToString(this, base Value) Value {
	v, radix := This(this, "toString"), 10
	if base != layout.Undefined {
		if radix = core.ToInteger(base); radix < 2 || radix > 36 {
			core.ThrowRangeError("toString() radix argument must be between 2 and 36")
		}
	}
	return inRadix(v, radix)
}

// ValueOf is BigInt.prototype.valueOf.
//
//quince:method BigInt.prototype.valueOf 0
func ValueOf(this Value) Value { return This(this, "valueOf") }

//quince:constant BigInt.prototype.@toStringTag "BigInt"
