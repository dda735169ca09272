package codegen

import (
	"fmt"
	"slices"

	"quince/mach"
	"quince/ssa"
)

// A Lowering builds the mach.Func of one function, and is what a Selector works with.
type Lowering struct {
	machine Machine
	desc    *Description
	source  *ssa.Func
	out     mach.Func

	values []valueInfo // by ID; the values that lowering makes up follow the function's own
	blocks []blockInfo // by ID
	at     position    // of what is being selected
	origin int32

	hasStatements, hasVectors bool

	aliases   []alias
	renamed   []mach.VReg
	constants map[mach.Instr]mach.VReg
	symbols   []string // by Instr.Ref, from 1
	symbolRef map[string]int32
	tables    [][]int32 // of blocks
	operands  []mach.Operand
	predIndex map[[2]int32]int

	sightings  map[sumKey]sighting
	symbolUses map[string]symbolUse
}

type valueInfo struct {
	value *ssa.Value
	at    position
	uses  int32
	vreg  mach.VReg // zero until something asks for it
	// results starts at a tuple and links the OpResults that are asked for.
	results *ssa.Value
	shared  *sharedSum // of a load or store
}

type blockInfo struct {
	block int32 // in Lowering.out, or -1 if each predecessor gets its own copy
	end   position
}

type alias struct{ from, to mach.VReg }

func (l *Lowering) lower(f *ssa.Func, m Machine, options Options) error {
	l.machine, l.desc, l.source, l.hasStatements, l.hasVectors = m, m.Describe(), f, false, false
	l.out.Reset()
	l.values = mach.Zeroed(l.values, f.NumValues())
	l.blocks = mach.Zeroed(l.blocks, f.NumBlocks())
	l.aliases, l.tables, l.symbols = l.aliases[:0], l.tables[:0], append(l.symbols[:0], "")
	l.constants, l.symbolRef = emptied(l.constants), emptied(l.symbolRef)
	l.predIndex, l.sightings, l.symbolUses = emptied(l.predIndex), emptied(l.sightings), emptied(l.symbolUses)
	if err := l.survey(options); err != nil {
		return err
	}
	if l.desc.IndexExcludesOffset {
		l.surveyAddresses()
	}
	l.createBlocks()
	for _, b := range slices.Backward(f.Blocks) {
		if l.blocks[b.ID].block >= 0 {
			l.lowerBlock(b)
		}
	}
	l.applyAliases()
	return nil
}

// emptied returns an empty map. Clearing takes time by capacity, so a large one is dropped.
func emptied[K comparable, V any](m map[K]V) map[K]V {
	if m == nil || len(m) > 128 {
		return map[K]V{}
	}
	clear(m)
	return m
}

func (l *Lowering) lowerBlock(b *ssa.Block) {
	index := l.blocks[b.ID].block
	ending := l.lowerEdges(b, index)
	start := len(l.out.Instrs)
	// Each step's instructions are reversed, and then the whole block, which puts them all in order.
	mark := start
	step := func() {
		slices.Reverse(l.out.Instrs[mark:])
		mark = len(l.out.Instrs)
	}
	l.at = l.blocks[b.ID].end
	l.lowerEnding(ending)
	step()
	for _, v := range slices.Backward(b.Values) {
		l.at, l.origin = l.values[v.ID].at, v.ID
		l.lowerValue(v)
		step()
		if shared := l.values[v.ID].shared; shared != nil && shared.first == v {
			l.lowerMadeUp(shared.sum, step)
		}
	}
	if index == 0 {
		l.lowerEntry()
		step()
	}
	slices.Reverse(l.out.Instrs[start:])
	l.out.Blocks[index].Start, l.out.Blocks[index].End = int32(start), int32(len(l.out.Instrs))
	if b.Kind == ssa.Try && (len(b.Values) == 0 || l.out.Last(index).Flags&mach.IsCall == 0) {
		panic(fmt.Sprintf("%v is a try but does not end with a call", b))
	}
}

// lowerMadeUp lowers v, and then those of its arguments that are made up too, as a step each.
func (l *Lowering) lowerMadeUp(v *ssa.Value, step func()) {
	l.lowerValue(v)
	step()
	for _, arg := range v.Args {
		if arg.Block == nil {
			l.lowerMadeUp(arg, step)
		}
	}
}

func (l *Lowering) lowerValue(v *ssa.Value) {
	info := &l.values[v.ID]
	if info.vreg == 0 && info.results == nil && !mustRun(v) {
		return
	}
	switch v.Op {
	case ssa.OpConst, ssa.OpAddr, ssa.OpSlot, ssa.OpParam:
	case ssa.OpStatement:
		l.hasStatements = true
		l.Emit(mach.Instr{Op: mach.OpStatement})
	case ssa.OpLoadVector, ssa.OpStoreVector, ssa.OpVector:
		l.hasVectors = true
		l.machine.Select(l, v)
	case ssa.OpVectorLoop:
		l.lowerVectorLoop(v)
	case ssa.OpResult:
		tuple := &l.values[v.Args[0].ID]
		info.results, tuple.results = tuple.results, v
	case ssa.OpAddress, ssa.OpPointer:
		l.Copy(v, l.Reg(v.Args[0]))
	case ssa.OpBitcast:
		if v.Rep.IsFloat() == v.Args[0].Rep.IsFloat() {
			l.Copy(v, l.Reg(v.Args[0]))
			return
		}
		fallthrough
	default:
		l.machine.Select(l, v)
	}
}

func isCall(v *ssa.Value) bool { return v.Op == ssa.OpCall || v.Op == ssa.OpCallIndirect }

func mustRun(v *ssa.Value) bool { return isCall(v) || !v.Effects().Removable() }

func isConstant(v *ssa.Value) bool {
	return v.Op == ssa.OpConst || v.Op == ssa.OpAddr || v.Op == ssa.OpSlot
}

// lowerEntry defines the parameters and clears the roots in the function's slots.
func (l *Lowering) lowerEntry() {
	f := l.source
	operands := l.operands[:0]
	next := argumentRegs{desc: l.desc}
	for i, rep := range f.Params {
		reg, vreg := next.take(rep), mach.VReg(0)
		for _, v := range f.Entry().Values {
			if v.Op == ssa.OpParam && v.AuxInt == int64(i) {
				vreg = l.unite(vreg, l.values[v.ID].vreg)
			}
		}
		if vreg != 0 {
			operands = append(operands, mach.FixedDef(vreg, reg))
		}
	}
	l.Emit(mach.Instr{Op: mach.OpEntry}, operands...)
	l.operands = operands

	for i, slot := range f.Slots {
		for _, root := range slot.Roots {
			base, zero := l.makeUp(ssa.OpSlot, ssa.I64, int64(i)), l.makeUp(ssa.OpConst, ssa.I64, 0)
			for word := range root.Words {
				store := l.makeUp(ssa.OpStore, ssa.None, int64(root.Offset+8*word), zero, base)
				store.Access = ssa.Word(ssa.I64, ssa.HeapRuntime)
				l.machine.Select(l, store)
			}
		}
	}
}

// unite returns one register for two, either of which may be none, that hold the same value.
func (l *Lowering) unite(a, b mach.VReg) mach.VReg {
	if a == 0 {
		return b
	}
	if b != 0 {
		l.aliases = append(l.aliases, alias{b, a})
	}
	return a
}

// makeUp returns a value that is in no block, for a Selector to see like any other.
func (l *Lowering) makeUp(op ssa.Op, rep ssa.Rep, auxInt int64, args ...*ssa.Value) *ssa.Value {
	v := &ssa.Value{ID: int32(len(l.values)), Op: op, Rep: rep, AuxInt: auxInt, Args: args}
	l.values = append(l.values, valueInfo{value: v})
	return v
}

func (l *Lowering) applyAliases() {
	if len(l.aliases) == 0 {
		return
	}
	l.renamed = mach.Zeroed(l.renamed, len(l.out.VRegs))
	for _, a := range l.aliases {
		l.renamed[a.from] = a.to
	}
	rename := func(v *mach.VReg) {
		for l.renamed[*v] != 0 {
			*v = l.renamed[*v]
		}
	}
	for i := range l.out.Instrs {
		operands := l.out.Operands(&l.out.Instrs[i])
		for k := range operands {
			rename(&operands[k].V)
		}
	}
	for b := range l.out.Blocks {
		for _, phi := range l.out.Blocks[b].Phis {
			for k := range phi.Args {
				rename(&phi.Args[k])
			}
		}
	}
}

// KindOf returns the kind of register that holds a representation.
func KindOf(rep ssa.Rep) mach.Kind {
	switch rep {
	case ssa.Boxed:
		return mach.Boxed
	case ssa.Ptr:
		return mach.Ptr
	case ssa.F32, ssa.F64:
		return mach.Float
	}
	return mach.Int
}

// Reg returns the register of v, and so makes sure that v will be computed.
func (l *Lowering) Reg(v *ssa.Value) mach.VReg {
	v = l.Source(v)
	if l.values[v.ID].vreg == 0 {
		if isConstant(v) {
			l.values[v.ID].vreg = l.machine.Constant(l, v)
		} else {
			l.values[v.ID].vreg = l.out.NewVReg(KindOf(v.Rep))
		}
	}
	return l.values[v.ID].vreg
}

// Temp returns a fresh register.
func (l *Lowering) Temp(kind mach.Kind) mach.VReg { return l.out.NewVReg(kind) }

// Constant returns the register that holds what in computes. Encoder.EncodeMoves is given in, by
// Emitter.Constant, wherever the value is needed. Equal instructions get the same register.
func (l *Lowering) Constant(kind mach.Kind, in mach.Instr) mach.VReg {
	v := l.constants[in]
	if v == 0 {
		v = l.out.NewConstant(kind, in)
		l.constants[in] = v
	}
	return v
}

// Symbol returns the Instr.Ref, never zero, that stands for a symbol.
func (l *Lowering) Symbol(name string) int32 {
	ref := l.symbolRef[name]
	if ref == 0 {
		ref = int32(len(l.symbols))
		l.symbols, l.symbolRef[name] = append(l.symbols, name), ref
	}
	return ref
}

// Emit adds an instruction.
func (l *Lowering) Emit(in mach.Instr, operands ...mach.Operand) {
	in.Origin = l.origin
	l.out.Append(in, operands...)
}

// Copy gives v all the bits of a register of its class, with no instruction if it can.
func (l *Lowering) Copy(v *ssa.Value, from mach.VReg) {
	to, info := l.values[v.ID].vreg, l.out.VRegs[from] // not Reg, which sees through an OpAddress
	if info.Kind == l.out.VRegs[to].Kind || info.Remat != 0 || info.Kind == mach.Boxed && !v.Rep.IsRoot() {
		l.aliases = append(l.aliases, alias{to, from})
		return
	}
	l.Emit(mach.Instr{Op: mach.OpCopy}, mach.Def(to), mach.Use(from))
}

// Result returns the register of one result of a tuple, or zero if nothing uses it.
func (l *Lowering) Result(tuple *ssa.Value, index int) (vreg mach.VReg) {
	for r := l.values[tuple.ID].results; r != nil; r = l.values[r.ID].results {
		if r.AuxInt == int64(index) {
			vreg = l.unite(vreg, l.values[r.ID].vreg)
		}
	}
	return vreg
}

// argumentRegs hands out the registers of the calling convention.
type argumentRegs struct {
	desc *Description
	used [mach.NumClasses]int
}

func (a *argumentRegs) take(rep ssa.Rep) mach.Reg {
	class := KindOf(rep).Class()
	a.used[class]++
	return a.desc.Args[class][a.used[class]-1]
}

// Call adds in as the call v, with its arguments and results in their registers. For an indirect
// call, the first operand is the code, in codeReg.
func (l *Lowering) Call(in mach.Instr, v *ssa.Value, codeReg mach.Reg) {
	operands, args := l.operands[:0], v.Args
	if v.Op == ssa.OpCallIndirect {
		operands, args = append(operands, mach.FixedUse(l.Reg(args[0]), codeReg)), args[1:]
	}
	operands = l.appendArguments(operands, args)
	next := argumentRegs{desc: l.desc}
	if v.Rep == ssa.Tuple {
		for i, rep := range v.Callee().Results {
			if reg, vreg := next.take(rep), l.Result(v, i); vreg != 0 {
				operands = append(operands, mach.FixedDef(vreg, reg))
			}
		}
	} else if vreg := l.values[v.ID].vreg; vreg != 0 {
		operands = append(operands, mach.FixedDef(vreg, next.take(v.Rep)))
	}
	in.Flags |= mach.IsCall
	l.Emit(in, operands...)
	l.operands = operands
}

func (l *Lowering) appendArguments(operands []mach.Operand, values []*ssa.Value) []mach.Operand {
	next := argumentRegs{desc: l.desc}
	for _, v := range values {
		operands = append(operands, mach.FixedUse(l.Reg(v), next.take(v.Rep)))
	}
	return operands
}
