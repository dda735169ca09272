package golower

import (
	gossa "golang.org/x/tools/go/ssa"

	"quince/runtime/layout"
	"quince/ssa"
)

// operations are the intrinsics that are one operation on their arguments.
var operations = map[string]ssa.Op{
	"Float64Bits": ssa.OpBitcast, "Float64From": ssa.OpBitcast, "Float32Bits": ssa.OpBitcast, "Float32From": ssa.OpBitcast,
	"Sqrt": ssa.OpSqrt, "Abs": ssa.OpAbs, "Min": ssa.OpMin, "Max": ssa.OpMax, "Floor": ssa.OpFloor, "Ceil": ssa.OpCeil, "Trunc": ssa.OpTrunc,
	"RoundEven": ssa.OpRoundEven, "FusedMulAdd": ssa.OpFusedMulAdd, "MulHigh64": ssa.OpMulHighU,
	"LeadingZeros64": ssa.OpLeadingZeros, "TrailingZeros64": ssa.OpTrailingZeros,
	"OnesCount64": ssa.OpOnesCount, "ReverseBytes64": ssa.OpReverseBytes,
	"LoadVector": ssa.OpLoadVector, "StoreVector": ssa.OpStoreVector,
	"Syscall": ssa.OpSyscall, "FramePointer": ssa.OpFramePointer, "StackPointer": ssa.OpStackPointer,
	"Resume": ssa.OpResume, "SwitchStack": ssa.OpSwitchStack,
}

func (b *body) intrinsic(name string, call *gossa.Call) {
	args := call.Call.Args
	switch name {
	case "Untag":
		b.places[call] = place{base: b.Emit(ssa.OpUntag, ssa.Ptr, b.scalar(args[0])), inCell: true}
	case "Cast":
		b.places[call] = b.place(args[0])
	case "At":
		b.places[call] = b.atOffset(args[0], args[1])
	case "InBuffer":
		bytes := b.atOffset(args[0], args[1])
		bytes.apart = ssa.HeapAll &^ ssa.HeapBuffer
		b.places[call] = bytes
	default:
		b.values[call] = b.intrinsicValue(name, call)
	}
}

// atOffset returns the place so many bytes past a pointer. An offset that is plainly an item's,
// as in 16+8*i, keeps that form for the addressing modes.
func (b *body) atOffset(pointer, offset gossa.Value) place {
	p, bytes := b.place(pointer), b.scalar(offset)
	p.apart = 0
	for i := range bytes.Args {
		if bytes.Op == ssa.OpAdd && bytes.Args[i].Op == ssa.OpConst {
			p, bytes = p.plus(bytes.Args[i].AuxInt), bytes.Args[1-i]
			break
		}
	}
	for i := range bytes.Args {
		if bytes.Op == ssa.OpMul && bytes.Args[i].Op == ssa.OpConst && bytes.Args[i].AuxInt > 0 {
			return b.indexed(p, bytes.Args[1-i], bytes.Args[i].AuxInt)
		}
	}
	return b.indexed(p, bytes, 1)
}

func (b *body) intrinsicValue(name string, call *gossa.Call) value {
	args := call.Call.Args
	text := func() string {
		text, ok := constantText(args[0])
		if !ok {
			refuse("the argument of intrinsic.%s must be a constant", name)
		}
		return text
	}
	switch name {
	case "LeadingZeros32":
		return value{b.widen(b.Emit(ssa.OpLeadingZeros, ssa.I32, b.scalar(args[0])), false)}
	case "KindOf":
		return value{b.Load(ssa.I32, ssa.Access{Size: 1}, 0, b.Emit(ssa.OpUntag, ssa.Ptr, b.scalar(args[0])))}
	case "Tag":
		return value{b.tag(b.pointerTo(b.place(args[0]), cellShape)[0], b.scalar(args[1]))}
	case "Items":
		return append(b.pointerTo(b.atOffset(args[0], args[1]), pointerShape), b.scalar(args[2]), b.scalar(args[2]))
	case "Memory":
		return value{b.Const(ssa.Ptr, 0), b.scalar(args[0]), b.scalar(args[1]), b.scalar(args[1])}
	case "Pointer":
		return b.pointerTo(place{offset: b.scalar(args[0])}, b.shapeOf(call))
	case "Address":
		return value{b.rawAddress(b.place(args[0]))}
	case "Bytes":
		parts := b.value(args[0])
		return value{parts[basePart], parts[offsetPart], parts[lengthPart], parts[lengthPart]}
	case "Init":
		b.store(b.place(args[0]), b.shapeOf(args[1]), b.value(args[1]), false)
		return nil
	case "Text":
		return value{b.StaticString(text())}
	case "Builtin":
		return value{b.StaticBuiltin(text())}
	case "Linked":
		return value{b.Addr(ssa.I64, text())}
	case "Code", "Unlikely":
		return value{b.scalar(args[0])}
	case "FunctionAt":
		return value{b.scalar(args[0]), b.word(0)}
	case "Try":
		return value{b.try(b.value(args[0]))}
	case "CPUID":
		tuple := b.Emit(ssa.OpCPUID, ssa.Tuple, b.scalar(args[0]))
		return value{b.EmitAux(ssa.OpResult, ssa.I32, nil, 0, tuple), b.EmitAux(ssa.OpResult, ssa.I32, nil, 1, tuple)}
	}
	op, ok := operations[name]
	variant, isVector := ssa.VectorOps[name]
	if isVector {
		op = ssa.OpVector
	} else if !ok {
		refuse("the compiler does not know intrinsic.%s", name)
	}
	var operands value
	for _, arg := range args {
		operands = append(operands, b.scalar(arg))
	}
	if call.Call.Signature().Results().Len() == 0 {
		b.Emit(op, ssa.None, operands...)
		return nil
	}
	return value{b.EmitAux(op, b.shapeOf(call).parts[0].rep, nil, int64(variant), operands...)}
}

func (b *body) tag(cell, tag *ssa.Value) *ssa.Value {
	if tag.Op == ssa.OpConst {
		return b.EmitAux(ssa.OpTag, ssa.Boxed, nil, tag.AuxInt, cell)
	}
	top := b.Emit(ssa.OpShl, ssa.I64, tag, b.word(layout.TagShift))
	return b.Emit(ssa.OpPointer, ssa.Boxed, b.Emit(ssa.OpOr, ssa.I64, b.Emit(ssa.OpAddress, ssa.I64, cell), top))
}

// try calls a function value, and returns whether it threw.
func (b *body) try(function value) *ssa.Value {
	if b.servesCollector() {
		refuse("the collector cannot catch exceptions")
	}
	threw, landing, after := b.Func.NewLocal(ssa.Bool), b.NewColdBlock(), b.NewBlock()
	own := b.NewBlock() // what came before may throw too, and not to this landing
	b.Jump(own)
	b.Enter(own)
	b.Landing = landing
	b.callIndirect(&ssa.Callee{Params: []ssa.Rep{ssa.I64}}, function, nil)
	b.Landing = nil
	b.Set(threw, b.Bool(false))
	b.Jump(after)
	b.Enter(landing)
	b.Set(threw, b.Bool(true))
	b.Jump(after)
	b.Enter(after)
	return b.Get(threw)
}
