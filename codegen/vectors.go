package codegen

import (
	"quince/mach"
	"quince/ssa"
)

// A vector loop is one mach.Instr, whose temporaries hold its steps. So no vector is ever moved or spilled, and the
// allocator need not know of them.

// Lanes is a step of a kernel with its registers. A load or store has its address in B, plus Offset.
type Lanes struct {
	Op               ssa.Op
	IsFloat          bool
	Size             uint8
	To, A, B, Offset mach.Reg
}

// lowerVectorLoop gives the instruction the offset, the loop's arguments, and a register for each step.
func (l *Lowering) lowerVectorLoop(v *ssa.Value) {
	operands := []mach.Operand{mach.Reuse(l.Temp(mach.Int)), mach.Use(l.Reg(v.Args[0]))}
	for _, arg := range v.Args[1:] {
		operands = append(operands, mach.LateUse(l.Reg(arg)))
	}
	for range v.Aux.(*ssa.Kernel).Steps {
		operands = append(operands, mach.EarlyDef(l.Temp(mach.Float)))
	}
	l.Emit(mach.Instr{Op: mach.OpVectorLoop}, operands...)
}

func (e *Emitter) emitVectorLoop(in *mach.Instr, operands []mach.Operand) {
	v := e.lowering.values[in.Origin].value
	kernel, offset, args, steps := v.Aux.(*ssa.Kernel), operands[0].Reg, operands[1:], operands[1+len(v.Args):]
	emit := func(inLoop bool) {
		for i, step := range kernel.Steps {
			lanes := Lanes{Op: step.Op, IsFloat: step.IsFloat, Size: kernel.Size, To: steps[i].Reg, Offset: offset}
			switch step.Op {
			case ssa.OpParam:
				lanes.A = args[step.A].Reg
			case ssa.OpLoad, ssa.OpStore:
				lanes.A, lanes.B = steps[step.A].Reg, args[step.B].Reg
			default:
				lanes.A, lanes.B = steps[step.A].Reg, steps[step.B].Reg
			}
			if inLoop == (step.Op != ssa.OpParam) {
				e.machine.EncodeLanes(e, lanes)
			}
		}
	}
	emit(false)
	top := e.NewLabel()
	e.align(e.lowering.desc.LoopAlign)
	e.Bind(top)
	emit(true)
	e.machine.EncodeVectorTurn(e, offset, top)
}
