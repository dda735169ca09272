package opt

import (
	"slices"

	"quince/ssa"
)

// Simplify folds constants, applies the algebraic rules, and numbers values, in one walk over the
// blocks, which must be sorted. A pure value that repeats a dominating one becomes a copy of it, and
// a condition that a dominating branch has decided becomes a constant. Constants move to the entry.
func Simplify(f *ssa.Func) {
	s := simplifier{
		f: f, dom: f.Dominators(),
		numbers:   make(map[expression]*ssa.Value, f.NumValues()/2),
		auxiliary: map[any]int32{nil: 0},
		decided:   map[*ssa.Value][]decision{},
	}
	for _, b := range f.Blocks {
		if len(b.Preds) == 1 && b.Preds[0].Kind == ssa.If {
			c := b.Preds[0].Controls[0]
			s.decided[c] = append(s.decided[c], decision{b, b.Preds[0].Succs[0] == b})
		}
		s.block = b
		values := b.Values
		b.Values = make([]*ssa.Value, 0, len(values))
		for _, v := range values {
			s.pos = v.Pos
			if w := s.add(v); w != v {
				v.ReplaceWith(w)
			}
		}
		if b.Kind == ssa.If {
			s.branch(b)
		}
	}
	entry := f.Entry()
	entry.Values = slices.Insert(entry.Values, f.AfterParams(), s.constants...)
	f.RemoveTrivialPhis()
}

type expression struct {
	auxInt int64
	args   [3]int32
	aux    int32
	op     ssa.Op
	rep    ssa.Rep
	access [2]uint8
	_      [4]uint8
}

type decision struct {
	from  *ssa.Block
	truth bool
}

type simplifier struct {
	f         *ssa.Func
	dom       *ssa.Dominators
	block     *ssa.Block
	pos       ssa.Pos
	numbers   map[expression]*ssa.Value
	shadowed  []*ssa.Value // by id: the equal value that was in numbers before
	auxiliary map[any]int32
	decided   map[*ssa.Value][]decision
	constants []*ssa.Value
}

// add simplifies v and returns what stands for it, which is v only if it is now in the function.
func (s *simplifier) add(v *ssa.Value) *ssa.Value {
	for i, a := range v.Args {
		v.Args[i] = a.Resolved()
	}
	if v.Op == ssa.OpCopy {
		return v.Args[0]
	}
	if w := s.rewrite(v); w != nil {
		return w
	}
	if e := v.Effects(); e != (ssa.Effects{}) || len(v.Args) > 3 || v.Rep == ssa.Tuple {
		s.block.Values = append(s.block.Values, v)
		return v
	}
	key := s.expression(v)
	last := s.numbers[key]
	for w, tries := last, 0; w != nil && tries < 8; w, tries = s.shadowed[w.ID], tries+1 {
		if s.dom.Dominates(w.Block, s.block) {
			return w
		}
	}
	if grow := s.f.NumValues() - len(s.shadowed); grow > 0 {
		s.shadowed = append(s.shadowed, make([]*ssa.Value, grow)...)
	}
	s.numbers[key], s.shadowed[v.ID] = v, last
	if len(v.Args) == 0 && v.Op != ssa.OpCall && v.Op != ssa.OpNop {
		v.Block = s.f.Entry()
		s.constants = append(s.constants, v)
	} else {
		s.block.Values = append(s.block.Values, v)
	}
	return v
}

func (s *simplifier) expression(v *ssa.Value) expression {
	key := expression{op: v.Op, rep: v.Rep, auxInt: v.AuxInt, access: [2]uint8{v.Access.Size, v.Access.Scale}}
	if v.Access.Signed {
		key.access[0] |= 0x80
	}
	for i, a := range v.Args {
		key.args[i] = a.ID + 1
	}
	if v.Aux != nil {
		id, ok := s.auxiliary[v.Aux]
		if !ok {
			id = int32(len(s.auxiliary))
			s.auxiliary[v.Aux] = id
		}
		key.aux = id
	}
	return key
}

func (s *simplifier) emit(op ssa.Op, rep ssa.Rep, args ...*ssa.Value) *ssa.Value {
	return s.add(s.block.NewValue(op, rep, s.pos, args...))
}

func (s *simplifier) emitAux(op ssa.Op, rep ssa.Rep, auxInt int64, args ...*ssa.Value) *ssa.Value {
	v := s.block.NewValue(op, rep, s.pos, args...)
	v.AuxInt = auxInt
	return s.add(v)
}

func (s *simplifier) constant(rep ssa.Rep, bits int64) *ssa.Value {
	return s.emitAux(ssa.OpConst, rep, ssa.Normalize(rep, bits))
}

func (s *simplifier) truth(b bool) *ssa.Value {
	if b {
		return s.constant(ssa.Bool, 1)
	}
	return s.constant(ssa.Bool, 0)
}

// known returns a condition, or the constant that a dominating branch has shown it to be.
func (s *simplifier) known(condition *ssa.Value) *ssa.Value {
	decisions := s.decided[condition]
	for _, d := range decisions[max(0, len(decisions)-16):] {
		if s.dom.Dominates(d.from, s.block) {
			return s.truth(d.truth)
		}
	}
	return condition
}

// branch makes a block test the positive form of its condition, so that both forms are decided together.
func (s *simplifier) branch(b *ssa.Block) {
	c := b.Controls[0].Resolved()
	for {
		if c.Op == ssa.OpXor && c.Args[1].IsConst(1) {
			c = c.Args[0]
		} else if c.Op == ssa.OpNe {
			c = s.emit(ssa.OpEq, ssa.Bool, c.Args...)
		} else {
			break
		}
		b.Succs[0], b.Succs[1] = b.Succs[1], b.Succs[0]
	}
	b.Controls[0] = s.known(c)
}
