package backend

import (
	"math"

	"quince/ssa"
)

func pick[T any](g *generator, from ...T) T { return from[g.IntN(len(from))] }

func (g *generator) integerRep() ssa.Rep { return pick(g, ssa.I32, ssa.I64) }

// bits returns a constant of the sorts that instruction selection treats specially.
func (g *generator) bits(rep ssa.Rep) int64 {
	switch rep {
	case ssa.Bool:
		return g.Int64N(2)
	case ssa.F32, ssa.F64:
		x := pick(g, 0, math.Copysign(0, -1), 1, -2.5, 0.1, 100, 4294967296, math.Inf(1), math.NaN(), g.NormFloat64()*1000)
		if rep == ssa.F32 {
			return int64(math.Float32bits(float32(x)))
		}
		return int64(math.Float64bits(x))
	}
	low, shift := int64(1)<<g.IntN(rep.Bits())-1, g.IntN(rep.Bits())
	return pick(g, 0, 1, -1, 0xff, 0xffff, low, low+1, low+2, low<<shift, ^(low << shift),
		g.Int64N(40)-8, g.Int64N(8192)-4096, g.Int64N(4096)<<12, -7<<48, int64(g.Uint64()))
}

func (g *generator) expr(rep ssa.Rep, depth int) *ssa.Value {
	if depth <= 0 || g.IntN(8) == 0 {
		if g.IntN(5) == 0 {
			return g.Const(rep, g.bits(rep))
		}
		return g.Get(pick(g, g.locals[rep]...))
	}
	var v *ssa.Value
	switch depth--; {
	case g.IntN(14) == 0:
		v = g.Emit(ssa.OpSelect, rep, g.expr(ssa.Bool, depth+1), g.expr(rep, depth), g.expr(rep, depth))
	case rep == ssa.Bool:
		v = g.condition(depth)
	case g.IntN(10) == 0:
		v = g.fetch(rep)
	case rep.IsFloat():
		v = g.float(rep, depth)
	default:
		v = g.integer(rep, depth)
	}
	if g.IntN(10) == 0 {
		g.Set(pick(g, g.locals[rep]...), v)
	}
	return v
}

// operand is often a constant.
func (g *generator) operand(rep ssa.Rep, depth int) *ssa.Value {
	if g.IntN(5) < 2 {
		return g.Const(rep, g.bits(rep))
	}
	return g.expr(rep, depth)
}

func (g *generator) binary(op ssa.Op, rep ssa.Rep, depth int) *ssa.Value {
	x, y := g.expr(rep, depth), g.operand(rep, depth)
	if g.IntN(4) == 0 {
		x, y = y, x
	}
	return g.op(op, x, y)
}

func (g *generator) condition(depth int) *ssa.Value {
	switch g.IntN(10) {
	case 5:
		return g.tagTest()
	case 6:
		return g.bitTest(depth)
	case 0:
		return g.op(pick(g, ssa.OpAnd, ssa.OpOr, ssa.OpXor), g.expr(ssa.Bool, depth+1), g.condition(depth-1))
	case 1:
		return g.Not(g.condition(depth))
	case 2:
		return g.binary(ssa.OpEq+ssa.Op(g.IntN(4)), pick(g, ssa.F32, ssa.F64), depth)
	case 3:
		return g.with(pick(g, ssa.OpEq, ssa.OpNe), g.binary(ssa.OpAnd, g.integerRep(), depth), 0)
	case 4:
		return g.with(ssa.OpEq+ssa.Op(g.IntN(4)), g.expr(g.integerRep(), depth), -g.Int64N(2))
	}
	return g.binary(ssa.OpEq+ssa.Op(g.IntN(6)), g.integerRep(), depth)
}

// tagTest compares the top bits of a word, fresh from memory or not, with a number close to them.
func (g *generator) tagTest() *ssa.Value {
	tag, count := pick[int64](g, 0, 1, 0x7ff8, 0xfff9, 0xfffe, 0xffff), pick[int64](g, 48, 48, 48, 32, 40, 56)
	x := g.with(ssa.OpOr, g.with(ssa.OpAnd, g.expr(ssa.I64, 0), pick[int64](g, 0, 1<<49-1)), tag<<48|pick[int64](g, 0, 1<<48-1))
	if g.IntN(2) == 0 {
		g.store(x, 8, g.params[0])
		x = g.load(8, g.params[0])
	}
	x = g.with(ssa.OpShr, x, count)
	if g.IntN(2) == 0 {
		x = g.Emit(ssa.OpNarrow, ssa.I32, x)
	}
	y := g.Const(x.Rep, int64(uint64(tag<<48)>>count)+g.Int64N(3)-1)
	if g.IntN(3) == 0 {
		x, y = y, x
	}
	return g.op(ssa.OpEq+ssa.Op(g.IntN(6)), x, y)
}

func (g *generator) bitTest(depth int) *ssa.Value {
	rep := g.integerRep()
	x, bit, one := pick(g, g.expr(rep, depth), g.fetch(rep)), g.operand(g.integerRep(), depth), g.Const(rep, 1)
	switch g.IntN(3) {
	case 0:
		x = g.op(ssa.OpAnd, x, g.op(ssa.OpShl, one, bit))
	case 1:
		x = g.op(ssa.OpAnd, g.op(pick(g, ssa.OpShr, ssa.OpSar), x, bit), one)
	default:
		x = g.with(ssa.OpAnd, x, 1<<g.IntN(rep.Bits()))
	}
	return g.with(pick(g, ssa.OpEq, ssa.OpNe), x, 0)
}

func (g *generator) fetch(rep ssa.Rep) *ssa.Value {
	access := g.access(rep)
	offset, address := g.address(&access)
	return g.Load(rep, access, offset, address...)
}

// update stores the result of arithmetic on what was in the same place.
func (g *generator) update() {
	rep := g.integerRep()
	y, access := g.operand(rep, 1), g.access(rep)
	offset, address := g.address(&access)
	x := g.Load(rep, access, offset, address...)
	if g.IntN(3) == 0 {
		x, y = y, x
	}
	g.Store(g.op(pick(g, ssa.OpAdd, ssa.OpSub, ssa.OpAnd, ssa.OpOr, ssa.OpXor), x, y), access, offset, address...)
}

// number replaces NaN, whose bits differ between machines.
func (g *generator) number(x *ssa.Value) *ssa.Value {
	if !x.Rep.IsFloat() {
		return x
	}
	return g.Emit(ssa.OpSelect, x.Rep, g.op(ssa.OpEq, x, x), x, g.Const(x.Rep, 1))
}

func sameWidth(rep ssa.Rep) ssa.Rep {
	return map[ssa.Rep]ssa.Rep{ssa.I32: ssa.F32, ssa.F32: ssa.I32, ssa.I64: ssa.F64, ssa.F64: ssa.I64}[rep]
}

func (g *generator) float(rep ssa.Rep, depth int) *ssa.Value {
	switch g.IntN(9) {
	case 0, 1:
		return g.op(pick(g, ssa.OpNeg, ssa.OpSqrt, ssa.OpAbs, ssa.OpFloor, ssa.OpCeil, ssa.OpTrunc, ssa.OpRoundEven), g.expr(rep, depth))
	case 2:
		return g.Emit(ssa.OpIntToFloat, rep, g.expr(g.integerRep(), depth))
	case 3:
		return g.Emit(ssa.OpFloatResize, rep, g.expr(ssa.F32+ssa.F64-rep, depth))
	case 5:
		x, y := g.expr(rep, depth), g.operand(rep, depth)
		if g.IntN(3) == 0 {
			number := func(v *ssa.Value) *ssa.Value {
				return g.Emit(ssa.OpSelect, rep, g.op(ssa.OpEq, v, v), v, g.Const(rep, 0))
			}
			return g.op(pick(g, ssa.OpMin, ssa.OpMax), number(x), number(y))
		}
		return g.Emit(ssa.OpSelect, rep, g.op(ssa.OpEq+ssa.Op(g.IntN(4)), x, y), pick(g, x, y), pick(g, x, y))
	case 4:
		if rep == ssa.F64 && g.IntN(2) == 0 {
			return g.op(ssa.OpFusedMulAdd, g.expr(rep, depth), g.expr(rep, depth), g.expr(rep, depth))
		}
		return g.Emit(ssa.OpBitcast, rep, g.expr(sameWidth(rep), depth))
	}
	return g.binary(pick(g, ssa.OpAdd, ssa.OpSub, ssa.OpMul, ssa.OpDiv), rep, depth)
}

func (g *generator) integer(rep ssa.Rep, depth int) *ssa.Value {
	switch g.IntN(20) {
	case 0, 1, 2, 3, 4:
		count := g.Const(g.integerRep(), g.Int64N(70))
		if g.IntN(5) == 0 {
			count = g.with(ssa.OpAnd, g.expr(g.integerRep(), depth), pick[int64](g, 15, 31, 63, -1))
		}
		return g.op(pick(g, ssa.OpShl, ssa.OpShl, ssa.OpShr, ssa.OpSar, ssa.OpRotateRight), g.expr(rep, depth), count)
	case 5, 6:
		return g.op(pick(g, ssa.OpNeg, ssa.OpNot, ssa.OpNot, ssa.OpLeadingZeros, ssa.OpTrailingZeros, ssa.OpOnesCount, ssa.OpReverseBytes), g.expr(rep, depth))
	case 7:
		divisor := g.with(ssa.OpAnd, g.with(ssa.OpOr, g.expr(rep, depth), 2), ^1)
		return g.op(pick(g, ssa.OpDiv, ssa.OpDivU, ssa.OpRem, ssa.OpRemU), g.expr(rep, depth), divisor)
	case 8, 9, 10:
		return g.conversion(rep, depth)
	case 11, 12:
		return g.idiom(rep, depth)
	}
	return g.binary(pick(g, ssa.OpAdd, ssa.OpAdd, ssa.OpSub, ssa.OpMul, ssa.OpAnd, ssa.OpAnd, ssa.OpOr, ssa.OpXor), rep, depth)
}

func (g *generator) conversion(rep ssa.Rep, depth int) *ssa.Value {
	switch g.IntN(8) {
	case 0:
		return g.EmitAux(ssa.OpSignExtend, rep, nil, pick[int64](g, 8, 16), g.expr(rep, depth))
	case 1:
		return g.Emit(ssa.OpBitcast, rep, g.number(g.expr(sameWidth(rep), depth)))
	case 2:
		x := g.expr(pick(g, ssa.F32, ssa.F64), depth)
		limit := g.Emit(ssa.OpIntToFloat, x.Rep, g.Const(ssa.I32, 1<<30))
		return g.Emit(ssa.OpFloatToInt, rep, g.Emit(ssa.OpSelect, x.Rep, g.op(ssa.OpLt, g.op(ssa.OpAbs, x), limit), x, limit))
	case 3:
		if rep == ssa.I32 {
			return g.Emit(ssa.OpBitcast, rep, g.expr(ssa.Bool, depth))
		}
		return g.observe(g.root())
	}
	if rep == ssa.I32 {
		return g.Emit(ssa.OpNarrow, rep, g.expr(ssa.I64, depth))
	}
	return g.widen(g.IntN(2) == 0, g.expr(ssa.I32, depth))
}

func (g *generator) widen(signed bool, x *ssa.Value) *ssa.Value {
	if signed {
		return g.EmitAux(ssa.OpSignExtend, ssa.I64, nil, 32, x)
	}
	return g.Emit(ssa.OpZeroExtend, ssa.I64, x)
}

// idiom returns a pattern that chance would seldom make.
func (g *generator) idiom(rep ssa.Rep, depth int) *ssa.Value {
	x, y := g.expr(rep, depth), g.expr(rep, depth)
	n := 1 + g.Int64N(int64(rep.Bits()-1))
	rest := int64(rep.Bits()) - n
	low, at := int64(1)<<n-1, g.Int64N(rest+1)
	switch g.IntN(9) {
	case 5:
		return g.op(ssa.OpAnd, x, pick(g, g.op(ssa.OpNeg, x), g.with(ssa.OpAdd, x, -1), g.with(ssa.OpSub, x, 1)))
	case 6:
		count := int64(rep.Bits() - 8<<g.IntN(3))
		return g.with(pick(g, ssa.OpShr, ssa.OpSar), pick(g, g.with(ssa.OpShl, x, count), g.fetch(rep)), count)
	case 7:
		return g.with(ssa.OpAdd, g.op(ssa.OpAdd, x, g.with(pick(g, ssa.OpShl, ssa.OpMul), y, g.Int64N(5))), g.bits(rep))
	case 8:
		return g.Emit(ssa.OpSelect, rep, g.expr(ssa.Bool, depth), g.Const(rep, n&1), g.Const(rep, ^n&1))
	case 0:
		return g.op(pick(g, ssa.OpOr, ssa.OpXor), g.with(ssa.OpShl, x, n), g.with(ssa.OpShr, pick(g, x, y), rest))
	case 1:
		return g.op(ssa.OpOr, g.with(ssa.OpAnd, x, ^(low<<at)), g.with(ssa.OpShl, g.with(ssa.OpAnd, y, low), at))
	case 2:
		return g.op(ssa.OpOr, g.with(ssa.OpAnd, g.with(ssa.OpShr, y, at), low), g.with(ssa.OpAnd, x, ^low))
	case 3:
		if signed := g.IntN(2) == 0; rep == ssa.I64 {
			return g.op(ssa.OpMul, g.widen(signed, g.expr(ssa.I32, depth)), g.widen(signed, g.expr(ssa.I32, depth)))
		}
	}
	if rep == ssa.I64 {
		return g.op(pick(g, ssa.OpMulHigh, ssa.OpMulHighU), x, y)
	}
	return g.op(ssa.OpSub, x, g.op(ssa.OpMul, y, y))
}

func (g *generator) access(rep ssa.Rep) ssa.Access {
	access := word(rep)
	if !rep.IsFloat() && g.IntN(2) == 0 {
		access.Size, access.Signed = access.Size>>(1+g.IntN(2)), g.IntN(2) == 0
	}
	return access
}

// address returns a place in the heap or in the function's slot, and sets the scale of the access.
func (g *generator) address(access *ssa.Access) (offset int64, address []*ssa.Value) {
	base := pick(g, g.params[0], g.params[0], g.EmitAux(ssa.OpAddr, ssa.I64, "heap", 256))
	offset = pick(g, 0, 0, 16, 8*g.Int64N(4), 4*g.Int64N(4), g.Int64N(512)-256, g.Int64N(heapSize-1024))
	if g.hasSlot && g.IntN(3) == 0 {
		base, offset = g.EmitAux(ssa.OpSlot, ssa.I64, nil, scalarSlot), 4*g.Int64N(8)
	}
	if g.IntN(2) == 0 {
		return offset, []*ssa.Value{base}
	}
	index := g.with(ssa.OpAnd, g.expr(g.integerRep(), 1), 7)
	access.Scale = uint8(g.IntN(4))
	switch wide := index.Rep == ssa.I64; {
	case g.IntN(2) == 0:
	case !wide && g.IntN(2) == 0:
		index = g.with(pick(g, ssa.OpAdd, ssa.OpOr, ssa.OpShl), g.with(ssa.OpAnd, index, 1), g.Int64N(3))
	case !wide:
		index = g.widen(g.IntN(2) == 0, index)
	case g.IntN(2) == 0:
		return offset, []*ssa.Value{g.op(ssa.OpAdd, base, g.with(ssa.OpShl, index, int64(access.Scale)))}
	case g.IntN(2) == 0:
		index = g.with(ssa.OpAdd, index, 1)
	default:
		access.Scale = 0
		base, index = g.Const(ssa.I64, 0), g.op(ssa.OpAdd, base, index)
	}
	return offset, []*ssa.Value{base, index}
}
