package ssa

import "slices"

type demotion struct {
	f      *Func
	locals map[*Value]Local
}

// Demote turns values into locals, so that blocks can be copied and edges moved with no thought for phis
// or dominance; PromoteLocals then restores both.
//
// It removes the phis of some blocks. If all is set, every other value of those blocks is also read
// through a local from outside its own. No such value may be a tuple whose results are in another block.
func (f *Func) Demote(blocks []*Block, all bool) {
	d := &demotion{f: f, locals: map[*Value]Local{}}
	demoted := make([]bool, f.numValues)
	for _, b := range blocks {
		d.removePhis(b, demoted)
	}
	for _, b := range blocks {
		for _, v := range b.Values {
			if all && int(v.ID) < len(demoted) && v.Rep != Tuple {
				demoted[v.ID] = true
			}
		}
	}
	for _, b := range f.Blocks {
		d.readLocals(b, demoted)
	}
	for _, b := range blocks {
		d.writeLocals(b)
	}
}

// Incoming returns the local in which the predecessors of a demoted phi's block leave its value.
func Incoming(phi *Value) Local { return Local(phi.AuxInt) }

// End returns the index before which code runs on every way out of b.
func (b *Block) End() int {
	if b.Kind == Try && len(b.Values) > 0 {
		return len(b.Values) - 1
	}
	return len(b.Values)
}

// Start returns the index of the first value in b that may have other code before it.
func (b *Block) Start() int {
	n := 0
	for n < len(b.Values) && (b.Values[n].Op == OpResult || b.Values[n].Op == OpParam) {
		n++
	}
	return n
}

func (d *demotion) removePhis(b *Block, demoted []bool) {
	if len(b.Phis) == 0 {
		return
	}
	for _, phi := range b.Phis {
		phi.AuxInt, demoted[phi.ID] = int64(d.f.NewLocal(phi.Rep)), true
	}
	for i, pred := range b.Preds {
		pred.Prepend(pred.End(), Pos{}, func(builder *Builder) {
			for _, phi := range b.Phis {
				builder.Set(Incoming(phi), phi.Args[i])
			}
		})
	}
	for _, phi := range b.Phis {
		phi.Op, phi.Args = OpGetLocal, nil
	}
	b.Values, b.Phis = slices.Insert(b.Values, b.Start(), b.Phis...), nil
}

// readLocals makes b, and the phis that it feeds, read other blocks' demoted values from locals.
func (d *demotion) readLocals(b *Block, demoted []bool) {
	var reads []*Value
	known := map[*Value]*Value{}
	replace := func(values []*Value) {
		for i, v := range values {
			if int(v.ID) >= len(demoted) || !demoted[v.ID] || v.Block == b {
				continue
			}
			if known[v] == nil {
				if _, ok := d.locals[v]; !ok {
					d.locals[v] = d.f.NewLocal(v.Rep)
				}
				known[v] = b.NewValue(OpGetLocal, v.Rep, Pos{})
				known[v].AuxInt = int64(d.locals[v])
				reads = append(reads, known[v])
			}
			values[i] = known[v]
		}
	}
	for _, v := range b.Values {
		replace(v.Args)
	}
	replace(b.Controls)
	for _, s := range b.Succs {
		if len(s.Phis) > 0 {
			i := s.PredIndex(b)
			for _, phi := range s.Phis {
				replace(phi.Args[i : i+1])
			}
		}
	}
	b.Values = slices.Insert(b.Values, b.Start(), reads...)
}

func (d *demotion) writeLocals(b *Block) {
	write := func(into *Block, at int, values []*Value) {
		into.Prepend(at, Pos{}, func(builder *Builder) {
			for _, v := range values {
				if local, ok := d.locals[v]; ok {
					builder.Set(local, v)
				}
			}
		})
	}
	values, end := slices.Clone(b.Values), b.End()
	write(b, end, values[:end])
	if end < len(values) {
		write(b.Succs[0], b.Succs[0].Start(), values[end:])
	}
}

// SplitBefore moves the values of b from an index on, and its ending, to a new block that it jumps to.
func (b *Block) SplitBefore(index int) *Block {
	rest := b.Func.NewBlock()
	rest.Cold, rest.Values = b.Cold, slices.Clone(b.Values[index:])
	for _, v := range rest.Values {
		v.Block = rest
	}
	b.MoveEnd(rest)
	b.Kind, b.Values = Jump, b.Values[:index]
	b.AddEdge(rest)
	return rest
}

// Redirect makes the edge to Succs[i] lead to another block. The caller extends that one's phis.
func (b *Block) Redirect(i int, to *Block) {
	b.Succs[i].RemovePred(b)
	b.Succs[i], to.Preds = to, append(to.Preds, b)
}

// SplitEntry makes some of the edges into b meet in a new block first, which it returns. That has a phi
// for each of b's.
func (b *Block) SplitEntry(moves func(pred *Block) bool) *Block {
	entry := b.Func.NewBlock()
	entry.Kind, entry.Cold = Jump, b.Cold
	for _, phi := range b.Phis {
		entry.NewPhi(phi.Rep)
	}
	for _, pred := range slices.Clone(b.Preds) {
		if !moves(pred) {
			continue
		}
		for i, phi := range b.Phis {
			entry.Phis[i].Args = append(entry.Phis[i].Args, phi.Args[b.PredIndex(pred)])
		}
		pred.Redirect(slices.Index(pred.Succs, b), entry)
	}
	entry.AddEdge(b)
	for i, phi := range b.Phis {
		phi.Args = append(phi.Args, entry.Phis[i])
	}
	return entry
}

// DemoteRegion readies some blocks for CopyRegion. The blocks that they lead to will get more
// predecessors, so those lose their phis too.
func (f *Func) DemoteRegion(blocks []*Block) {
	seen := make([]bool, f.numBlocks)
	for _, b := range blocks {
		seen[b.ID] = true
	}
	var outside []*Block
	for _, b := range blocks {
		for _, s := range b.Succs {
			if !seen[s.ID] {
				seen[s.ID], outside = true, append(outside, s)
			}
		}
	}
	f.Demote(outside, false)
	f.Demote(blocks, true)
}

// CopyRegion copies demoted blocks. The copies leave the region where the originals do, and nothing enters them yet.
func (f *Func) CopyRegion(blocks []*Block) *Copier {
	c := NewCopier(f, f)
	isOriginal := func(b *Block) bool { return int(b.ID) < len(c.Blocks) }
	c.Copy(blocks)
	for _, b := range blocks {
		copied := c.Block(b)
		copied.Preds = slices.DeleteFunc(copied.Preds, isOriginal)
		for _, s := range copied.Succs {
			if isOriginal(s) {
				s.Preds = append(s.Preds, copied)
			}
		}
	}
	return c
}
