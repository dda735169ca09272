package golower

import (
	"go/types"
	"math"

	gossa "golang.org/x/tools/go/ssa"

	"quince/ssa"
)

// retype gives a value another type with the same underlying one.
func (b *body) retype(v gossa.Value, to types.Type) value {
	from, s := b.shapeOf(v), b.shapes.usable(to)
	switch {
	case from != s && (from == boxedShape || s == boxedShape):
		return value{b.fit(b.bitsOf(b.scalar(v)), s.parts[0])}
	case from != s && (from == cellShape || s == cellShape):
		return b.pointerTo(b.place(v), s)
	}
	return b.value(v)
}

// convertsByCopy reports whether a conversion is between bytes and a string, and may need a copy.
// A string that is only compared or read at once needs none.
func convertsByCopy(v *gossa.Convert) bool {
	if !basicIs(v.Type(), types.IsString) {
		return is[*types.Slice](v.Type())
	}
	users, list := *v.Referrers(), v.Block().Instrs
	for i, instruction := range list {
		if instruction == v && len(users) == 1 && list[i+1] == users[0] {
			_, compared := users[0].(*gossa.BinOp)
			return !compared
		}
	}
	return true
}

func (b *body) convert(v gossa.Value, t types.Type, byCopy bool) value {
	from, to := b.shapeOf(v), b.shapes.usable(t)
	switch {
	case !from.hasViews && !to.hasViews && from != cellShape:
		return value{b.convertNumber(b.scalar(v), from.parts[0], to.parts[0])}
	case from != stringShape && from != sliceShape || b.shapes.Sizeof(element(v.Type()))+b.shapes.Sizeof(element(t)) != 2:
		outsideSubset("converting " + v.Type().String() + " to " + t.String())
	case byCopy:
		return b.callNamed("support.Clone", b.value(v)[:capacityPart]...)[:len(to.parts)]
	}
	return b.value(v)[:capacityPart:capacityPart]
}

func (b *body) convertNumber(x *ssa.Value, from, to part) *ssa.Value {
	x = b.bitsOf(x)
	switch {
	case from.rep.IsFloat() && from.rep == to.rep:
		return x
	case from.rep.IsFloat() && to.rep.IsFloat():
		return b.Emit(ssa.OpFloatResize, to.rep, x)
	case to.rep.IsFloat():
		return b.integerToFloat(x, from, to.rep)
	case from.rep.IsFloat():
		x, from = b.floatToInteger(x, to), part{size: 8}
	}
	if to.size == 8 {
		return b.fit(b.widen(x, from.signed), to)
	}
	if x.Rep == ssa.I64 {
		x = b.Emit(ssa.OpNarrow, ssa.I32, x)
	}
	if from.size < to.size && (to.signed || !from.signed) || from == to {
		return x
	}
	return b.fit(x, to)
}

func (b *body) integerToFloat(x *ssa.Value, from part, to ssa.Rep) *ssa.Value {
	if from.signed || from.size < 4 {
		return b.Emit(ssa.OpIntToFloat, to, x)
	}
	plain := b.Emit(ssa.OpIntToFloat, to, b.widen(x, false))
	if from.size == 4 {
		return plain
	}
	// From 2^63 up, halve it, keeping the lost bit so that it rounds once and correctly.
	halved := b.Emit(ssa.OpOr, ssa.I64, b.Emit(ssa.OpShr, ssa.I64, x, b.word(1)), b.Emit(ssa.OpAnd, ssa.I64, x, b.word(1)))
	half := b.Emit(ssa.OpIntToFloat, to, halved)
	return b.choose(b.Emit(ssa.OpLt, ssa.Bool, x, b.word(0)), b.Emit(ssa.OpAdd, to, half, half), plain)
}

// floatToInteger returns an integer at least as wide as the one that is wanted.
func (b *body) floatToInteger(x *ssa.Value, to part) *ssa.Value {
	switch {
	case to.size < 4 || to.size == 4 && to.signed:
		return b.Emit(ssa.OpFloatToInt, ssa.I32, x)
	case to.size == 4 || to.signed:
		return b.Emit(ssa.OpFloatToInt, ssa.I64, x)
	}
	if x.Rep == ssa.F32 {
		x = b.Emit(ssa.OpFloatResize, ssa.F64, x)
	}
	half := b.Float(1 << 63)
	upper := b.Emit(ssa.OpFloatToInt, ssa.I64, b.Emit(ssa.OpSub, ssa.F64, x, half))
	return b.choose(b.Emit(ssa.OpLt, ssa.Bool, x, half),
		b.Emit(ssa.OpFloatToInt, ssa.I64, x), b.Emit(ssa.OpXor, ssa.I64, upper, b.word(math.MinInt64)))
}
