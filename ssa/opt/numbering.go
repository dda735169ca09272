package opt

import (
	"math/bits"
	"slices"
	"sync"

	"quince/ssa"
)

// Simplify folds constants, applies the algebraic rules, and numbers values, in one walk over the
// blocks, which must be sorted. A pure value that repeats a dominating one becomes a copy of it, and
// a condition that a dominating branch has decided becomes a constant. Constants move to the entry.
func Simplify(f *ssa.Func) {
	s := simplifiers.Get().(*simplifier)
	defer simplifiers.Put(s)
	*s = simplifier{
		f: f, dom: s.dom.Find(f),
		buckets:   append(s.buckets[:0], make([]int32, 1<<bits.Len(uint(f.Size())))...),
		entries:   append(s.entries[:0], entry{}),
		latest:    s.latest[:0],
		decisions: append(s.decisions[:0], decision{}),
		constants: s.constants[:0],
		waiting:   s.waiting,
	}
	for _, b := range f.Blocks {
		if len(b.Preds) == 1 && b.Preds[0].Kind == ssa.If {
			s.decide(b, b.Preds[0].Controls[0], b.Preds[0].Succs[0] == b)
		}
		s.block, s.waiting, b.Values = b, append(s.waiting[:0], b.Values...), b.Values[:0]
		for _, v := range s.waiting {
			s.pos = v.Pos
			if w := s.add(v); w != v {
				v.ReplaceWith(w)
			}
		}
		if b.Kind == ssa.If {
			s.branch(b)
		}
		s.passTruths(b)
	}
	entry := f.Entry()
	entry.Values = slices.Insert(entry.Values, f.AfterParams(), s.constants...)
	f.RemoveTrivialPhis()
}

// An entry is a value in the table of those that have been seen, with the one before it in its bucket.
type entry struct {
	value *ssa.Value
	next  int32
}

var simplifiers = sync.Pool{New: func() any { return &simplifier{dom: new(ssa.Dominators)} }}

type simplifier struct {
	f         *ssa.Func
	dom       *ssa.Dominators
	block     *ssa.Block
	pos       ssa.Pos
	buckets   []int32 // the newest entry with each hash, or 0
	entries   []entry
	latest    []int32 // by value: its newest decision, or 0
	decisions []decision
	waiting   []*ssa.Value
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
	bucket := &s.buckets[hash(v)&uint64(len(s.buckets)-1)]
	for at, tries := *bucket, 0; at != 0 && tries < 12; at, tries = s.entries[at].next, tries+1 {
		if w := s.entries[at].value; same(v, w) && s.dom.Dominates(w.Block, s.block) {
			return w
		}
	}
	s.entries, *bucket = append(s.entries, entry{v, *bucket}), int32(len(s.entries))
	if len(v.Args) == 0 && v.Op != ssa.OpCall && v.Op != ssa.OpNop {
		v.Block = s.f.Entry()
		s.constants = append(s.constants, v)
	} else {
		s.block.Values = append(s.block.Values, v)
	}
	return v
}

// hash is the same in every run, so that what the bounded search finds is too.
func hash(v *ssa.Value) uint64 {
	const odd = 0x9E3779B97F4A7C15
	h := (uint64(v.AuxInt)*odd>>7 ^ uint64(v.AuxInt) + uint64(v.Op)<<24 + uint64(v.Rep)<<16) * odd
	for _, a := range v.Args {
		h = (h ^ h>>29 + uint64(a.ID)) * odd
	}
	name, _ := v.Aux.(string)
	if callee, ok := v.Aux.(*ssa.Callee); ok {
		name = callee.Name
	}
	for i := range len(name) {
		h = (h + uint64(name[i])) * odd
	}
	return h >> 32
}

func same(v, w *ssa.Value) bool {
	return v.Op == w.Op && v.Rep == w.Rep && v.AuxInt == w.AuxInt && slices.Equal(v.Args, w.Args) &&
		(v.Aux == w.Aux || v.Op == ssa.OpCall && v.Callee().Name == w.Callee().Name) &&
		v.Access.Size == w.Access.Size && v.Access.Scale == w.Access.Scale && v.Access.Signed == w.Access.Signed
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

// passTruths gives the phis after a block a constant for each condition that is decided on the way to them, as the
// first of `a && b` is when it is the result.
func (s *simplifier) passTruths(b *ssa.Block) {
	for i, join := range b.Succs {
		for _, phi := range join.Phis {
			if phi.Rep != ssa.Bool || len(join.Preds) > 8 {
				continue
			}
			if arg := &phi.Args[join.PredIndex(b)]; b.Kind == ssa.If && (*arg).Resolved() == b.Controls[0] {
				*arg = s.truth(i == 0)
			} else {
				*arg = s.known((*arg).Resolved())
			}
		}
	}
}
