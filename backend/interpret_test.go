package backend

import (
	"encoding/binary"
	"math"

	"quince/ssa"
)

// An interpreter gives the meaning of a test program. Objects never move in it.
type interpreter struct {
	funcs   map[string]*ssa.Func
	symbols map[string]int64
	memory  []byte
}

func (m *interpreter) allocate(size int) int64 {
	m.memory = append(m.memory, make([]byte, size+8)...)
	return int64(len(m.memory) - size - 8)
}

func (m *interpreter) call(f *ssa.Func, args []int64) []int64 {
	defer func(top int) { m.memory = m.memory[:top] }(len(m.memory))
	a := activation{interpreter: m, args: args, values: make([]int64, f.NumValues())}
	for _, slot := range f.Slots {
		a.slots = append(a.slots, m.allocate(int(slot.Size)))
	}
	for b := f.Entry(); ; {
		for _, v := range b.Values {
			a.values[v.ID] = ssa.Normalize(v.Rep, a.evaluate(v, a.read(v.Args)))
		}
		controls := a.read(b.Controls)
		if b.Kind == ssa.Return {
			return controls
		}
		next := b.Succs[a.successor(b, controls)]
		var incoming []int64
		for _, phi := range next.Phis {
			incoming = append(incoming, a.values[phi.Args[next.PredIndex(b)].ID])
		}
		for i, phi := range next.Phis {
			a.values[phi.ID] = incoming[i]
		}
		b = next
	}
}

type activation struct {
	*interpreter
	args, values, slots []int64
	results             []int64 // of the last call
	threw               bool
}

func (a *activation) read(values []*ssa.Value) (bits []int64) {
	for _, v := range values {
		bits = append(bits, a.values[v.ID])
	}
	return bits
}

func (a *activation) successor(b *ssa.Block, controls []int64) int32 {
	if b.Kind == ssa.If && controls[0] == 0 || b.Kind == ssa.Try && a.threw {
		return 1
	}
	for _, c := range b.Cases {
		if c.Value == controls[0] {
			return c.Succ
		}
	}
	return 0
}

func (a *activation) evaluate(v *ssa.Value, args []int64) int64 {
	switch v.Op {
	case ssa.OpConst:
		return v.AuxInt
	case ssa.OpParam:
		return a.args[v.AuxInt]
	case ssa.OpResult:
		return a.results[v.AuxInt]
	case ssa.OpAddr:
		return a.symbols[v.Name()] + v.AuxInt
	case ssa.OpStackPointer:
		return math.MaxInt64
	case ssa.OpSlot:
		return a.slots[v.AuxInt]
	case ssa.OpTag:
		return args[0] | v.AuxInt<<48
	case ssa.OpUntag:
		return args[0] & (1<<48 - 1)
	case ssa.OpLoad:
		unused := 64 - 8*v.Access.Size
		bits := binary.LittleEndian.Uint64(a.at(v, args)) << unused
		if v.Access.Signed {
			return int64(bits) >> unused
		}
		return int64(bits >> unused)
	case ssa.OpStore:
		copy(a.at(v, args[1:]), binary.LittleEndian.AppendUint64(nil, uint64(args[0]))[:v.Access.Size])
		return 0
	case ssa.OpCallIndirect:
		return a.invoke(v.Args[0].Name(), args[1:])
	case ssa.OpCall:
		return a.invoke(v.Callee().Name, args)
	case ssa.OpFusedMulAdd:
		x := func(i int) float64 { return math.Float64frombits(uint64(args[i])) }
		return int64(math.Float64bits(math.FMA(x(0), x(1), x(2))))
	}
	result, ok := ssa.Fold(v, args...)
	if !ok {
		panic("the test program has no meaning at " + v.Definition())
	}
	return result
}

func (a *activation) invoke(name string, args []int64) int64 {
	if name == safepoint.Name {
		a.threw = args[1] != 0
		return args[2]
	}
	a.results = append(a.call(a.funcs[name], args), 0)
	return a.results[0]
}

func (a *activation) at(v *ssa.Value, address []int64) []byte {
	at := address[0] + v.AuxInt
	if len(address) > 1 {
		at += address[1] << v.Access.Scale
	}
	return a.memory[at:]
}
