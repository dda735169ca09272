package ssa

import (
	"slices"

	"quince/runtime/layout"
)

// A Local is a mutable variable that stands in for phis while a function is built or rewritten.
type Local int32

// NewLocal declares a local. Before its first write it is undefined if Boxed, and otherwise zero.
func (f *Func) NewLocal(rep Rep) Local {
	f.locals = append(f.locals, rep)
	return Local(len(f.locals) - 1)
}

// PromoteLocals replaces the reads and writes of locals with values and phis, and sorts the blocks.
//
// It takes one local at a time. From each read that has no write before it in its block, it walks
// back through predecessors, placing a phi at each join, until it meets writes; then the phis that
// merge only one value are dropped. The cost is the size of each local's live range.
func (f *Func) PromoteLocals() {
	f.Sort()
	if len(f.locals) == 0 {
		return
	}
	type write struct {
		block *Block
		value *Value
	}
	writes := make([][]write, len(f.locals)) // the last of each block
	reads := make([][]*Value, len(f.locals)) // those that see a value from another block
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op != OpGetLocal && v.Op != OpSetLocal {
				continue
			}
			l := v.AuxInt
			n := len(writes[l])
			written := n > 0 && writes[l][n-1].block == b
			switch {
			case v.Op == OpGetLocal && written:
				v.ReplaceWith(writes[l][n-1].value)
			case v.Op == OpGetLocal:
				reads[l] = append(reads[l], v)
			case written:
				writes[l][n-1].value = v.Args[0]
				v.Remove()
			default:
				writes[l] = append(writes[l], write{b, v.Args[0]})
				v.Remove()
			}
		}
	}

	p := promoter{f: f, blocks: make([]promotedBlock, f.numBlocks)}
	for l, rep := range f.locals {
		p.stamp, p.rep = int32(l+1), rep
		for _, w := range writes[l] {
			p.state(w.block).out = w.value
		}
		for _, read := range reads[l] {
			read.ReplaceWith(p.valueIn(read.Block))
		}
		for len(p.unfilled) > 0 {
			phi := p.unfilled[len(p.unfilled)-1]
			p.unfilled = p.unfilled[:len(p.unfilled)-1]
			for _, pred := range phi.Block.Preds {
				out := p.state(pred).out
				if out == nil {
					out = p.valueIn(pred)
				}
				phi.Args = append(phi.Args, out)
			}
		}
	}
	f.Entry().Values = slices.Insert(f.Entry().Values, f.AfterParams(), p.initials...)
	f.locals = nil
	f.RemoveTrivialPhis()
}

type promotedBlock struct {
	stamp   int32
	in, out *Value // out is set only by a write
}

type promoter struct {
	f        *Func
	blocks   []promotedBlock
	stamp    int32
	rep      Rep
	unfilled []*Value
	initials []*Value
	path     []*promotedBlock
}

func (p *promoter) state(b *Block) *promotedBlock {
	s := &p.blocks[b.ID]
	if s.stamp != p.stamp {
		*s = promotedBlock{stamp: p.stamp}
	}
	return s
}

// valueIn returns the local's value on entry to b.
func (p *promoter) valueIn(b *Block) *Value {
	var v *Value
	p.path = p.path[:0]
	for v == nil {
		s := p.state(b)
		if v = s.in; v != nil {
			break
		}
		p.path = append(p.path, s)
		switch len(b.Preds) {
		case 0:
			v = b.NewValue(OpConst, p.rep, Pos{})
			if p.rep == Boxed {
				undefined := layout.Undefined
				v.AuxInt = int64(undefined)
			}
			p.initials = append(p.initials, v)
		case 1:
			b = b.Preds[0]
			v = p.state(b).out
		default:
			v = b.NewPhi(p.rep)
			p.unfilled = append(p.unfilled, v)
		}
	}
	for _, s := range p.path {
		s.in = v
	}
	return v
}

// RemoveTrivialPhis drops each phi that merges only one value, and resolves copies.
func (f *Func) RemoveTrivialPhis() {
	for round, changed := 0, true; changed; round++ {
		changed = false
		for i, b := range f.Blocks {
			if round%2 == 1 { // an inner loop's phi frees the outer one's
				b = f.Blocks[len(f.Blocks)-1-i]
			}
			for _, phi := range b.Phis {
				if only := onlyArgument(phi); only != nil {
					phi.ReplaceWith(only)
					changed = true
				}
			}
		}
	}
	f.ResolveCopies()
}

func onlyArgument(phi *Value) *Value {
	if phi.Op != OpPhi {
		return nil
	}
	var only *Value
	for _, a := range phi.Args {
		if a = a.Resolved(); a != phi && a != only {
			if only != nil {
				return nil
			}
			only = a
		}
	}
	return only
}
