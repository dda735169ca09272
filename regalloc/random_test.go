package regalloc

import (
	"math/rand/v2"
	"slices"

	"quince/mach"
)

const opWork = mach.FirstTargetOp

// machine returns a target with n registers of each class, of which the first four carry arguments.
func machine(n int) *mach.Registers {
	regs := &mach.Registers{Scratch: [...]mach.Reg{31, 63}}
	for class := range regs.Allocatable {
		for r := range n {
			regs.Allocatable[class] = append(regs.Allocatable[class], mach.Reg(class*32+r))
		}
		regs.Args[class] = slices.Clone(regs.Allocatable[class][:4])
		slices.Reverse(regs.Allocatable[class])
	}
	return regs
}

// A generator makes functions with any control flow, irreducible too, and every kind of operand.
type generator struct {
	*rand.Rand
	f         *mach.Func
	regs      *mach.Registers
	constants [4]mach.VReg
	available [][]mach.VReg // at the end of each block
	reach     int           // how far back operands are taken from
}

func randomFunc(seed uint64, regs *mach.Registers, blocks int) *mach.Func {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 1)), f: new(mach.Func), regs: regs}
	g.reach = 2 + g.IntN(40)
	f := g.f
	f.Reset()
	for k := range g.constants {
		g.constants[k] = f.NewConstant(mach.Kind(k), mach.Instr{Op: opWork})
	}
	g.graph(blocks)
	f.Analyze()
	g.available = make([][]mach.VReg, len(f.Blocks))
	for _, b := range f.Order {
		g.fill(b, int(b) >= blocks)
	}
	for b := range f.Blocks {
		for i := range f.Blocks[b].Phis {
			phi := &f.Blocks[b].Phis[i]
			for _, p := range f.Blocks[b].Preds {
				phi.Args = append(phi.Args, g.pick(g.available[p], f.VRegs[phi.V].Kind))
			}
		}
	}
	return f
}

// graph puts a block on every edge that leaves a branch.
func (g *generator) graph(n int) {
	f := g.f
	for b := range n {
		f.Blocks[f.NewBlock()].Cold = b > 0 && g.IntN(12) == 0
	}
	for b := range int32(n - 1) {
		if g.IntN(4) == 0 {
			f.AddEdge(b, b+1)
			continue
		}
		isTry := g.IntN(5) == 0
		for k := range 2 {
			edge, to := f.NewBlock(), b+1
			if k == 1 {
				to = min(max(b+int32(g.IntN(9))-3, 1), int32(n-1))
				f.Blocks[edge].Landing = isTry
				f.Blocks[edge].Cold = g.IntN(4) == 0
			}
			f.AddEdge(b, edge)
			f.AddEdge(edge, to)
		}
	}
}

func (g *generator) kind() mach.Kind { return mach.Kind(g.IntN(4)) }

func (g *generator) pick(from []mach.VReg, kind mach.Kind) mach.VReg {
	for try := 0; try < 12 && len(from) > 0; try++ {
		if v := from[len(from)-1-g.IntN(min(len(from), g.reach))]; g.f.VRegs[v].Kind == kind {
			return v
		}
	}
	return g.constants[kind]
}

func (g *generator) fill(b int32, isEdge bool) {
	f, block := g.f, &g.f.Blocks[b]
	var values []mach.VReg
	if b != 0 {
		values = g.available[block.Idom]
		values = slices.Clone(values[max(0, len(values)-g.reach):])
	}
	if b != 0 && f.Blocks[block.Idom].Succs[0] != b {
		// The results of a call do not exist when it throws.
		for _, op := range f.Operands(f.Last(block.Idom)) {
			values = slices.DeleteFunc(values, func(v mach.VReg) bool { return op.IsDef() && v == op.V })
		}
	}
	for n := g.IntN(7); n > 0 && b != 0 && !isEdge; n-- {
		phi := mach.Phi{V: f.NewVReg(g.kind())}
		block.Phis, values = append(block.Phis, phi), append(values, phi.V)
	}
	add := func(in mach.Instr, ops []mach.Operand) {
		f.Append(in, ops...)
		for _, op := range ops {
			if op.IsDef() {
				values = append(values, op.V)
			}
		}
	}
	block.Start = int32(len(f.Instrs))
	for n := g.IntN(8); n > 0 && (!isEdge || g.IntN(3) == 0); n-- {
		add(g.instr(values))
	}
	switch {
	case len(block.Succs) == 0:
		add(mach.Instr{Op: mach.OpReturn}, g.fixed(values, 4, 0))
	case len(block.Succs) == 1:
		add(mach.Instr{Op: mach.OpJump}, nil)
	case f.Blocks[block.Succs[1]].Landing:
		add(mach.Instr{Op: opWork, Flags: mach.IsCall}, g.fixed(values, 4, 2))
	default:
		add(mach.Instr{Op: opWork}, []mach.Operand{mach.Use(g.pick(values, g.kind()))})
	}
	block.End = int32(len(f.Instrs))
	g.available[b] = values
}

func (g *generator) fixed(values []mach.VReg, uses, defs int) (ops []mach.Operand) {
	for _, i := range g.Perm(4)[:g.IntN(uses+1)] {
		kind := g.kind()
		ops = append(ops, mach.FixedUse(g.pick(values, kind), g.regs.Args[kind.Class()][i]))
	}
	for _, i := range g.Perm(4)[:g.IntN(defs+1)] {
		kind := g.kind()
		ops = append(ops, mach.FixedDef(g.f.NewVReg(kind), g.regs.Args[kind.Class()][i]))
	}
	return ops
}

func (g *generator) instr(values []mach.VReg) (mach.Instr, []mach.Operand) {
	in, kind := mach.Instr{Op: opWork}, g.kind()
	def := g.f.NewVReg(kind)
	x, y, z := g.pick(values, kind), g.pick(values, kind), g.pick(values, g.kind())
	switch g.IntN(16) {
	case 0:
		in.Flags = mach.IsCall
		return in, g.fixed(values, 4, 3)
	case 1:
		return in, append(g.fixed(values, 1, 2), mach.Use(z), mach.Def(def))
	case 2:
		return in, append(g.fixed(values, 2, 1), mach.Reuse(def), mach.Use(x))
	case 3:
		return in, []mach.Operand{mach.Reuse(def), mach.Use(x), mach.LateUse(y), mach.EarlyDef(g.f.NewVReg(kind))}
	case 4, 5:
		in.Flags = mach.Commutes
		return in, []mach.Operand{mach.Reuse(def), mach.Use(x), mach.Use(y)}
	case 6:
		return in, []mach.Operand{mach.Def(def), mach.EarlyDef(g.f.NewVReg(kind)), mach.LateUse(x), mach.Use(z)}
	case 7:
		return mach.Instr{Op: mach.OpCopy}, []mach.Operand{mach.Def(def), mach.Use(x)}
	case 8:
		return in, []mach.Operand{mach.Def(def), mach.Def(g.f.NewVReg(g.kind())), mach.Use(x), mach.Use(y), mach.Use(z)}
	}
	return in, []mach.Operand{mach.Def(def), mach.Use(x), mach.Use(z)}
}
