package ssa

import "slices"

// Expand replaces each value that matches with whatever code expand adds, control flow included.
// The builder is where the value was, with its position and its landing. expand either appends the
// value again or makes it a copy of its result. The blocks are left unsorted.
func (f *Func) Expand(matches func(*Value) bool, expand func(*Builder, *Value)) (changed bool) {
	b, ending := &Builder{Func: f}, &Block{Func: f}
	for _, block := range f.Blocks {
		first := slices.IndexFunc(block.Values, matches)
		if first < 0 {
			continue
		}
		changed = true
		block.MoveEnd(ending)
		b.Landing, b.LandingModel = nil, nil
		if ending.Kind == Try {
			b.Landing, b.LandingModel = ending.Succs[1], ending
		}
		rest := block.Values[first:]
		block.Values = block.Values[:first:first]
		b.Enter(block)
		for i, v := range rest {
			if i > 0 && !matches(v) {
				b.Append(v)
				continue
			}
			for j, a := range v.Args {
				v.Args[j] = a.Resolved()
			}
			b.Pos = v.Pos
			expand(b, v)
		}
		last := b.Block()
		if ending.Kind != Try {
			ending.MoveEnd(last)
			continue
		}
		// The builder has given the landing new edges. The normal successor must still come
		// straight after the call, if the call is still last.
		normal := ending.Succs[0]
		ending.KeepOnly(normal)
		if len(last.Values) == 0 && len(last.Preds) == 1 && last.Preds[0].Kind == Try && last.Preds[0].Succs[0] == last {
			last.Preds[0].Succs[0], normal.Preds[0] = normal, last.Preds[0]
			last.Preds = nil
		} else {
			ending.MoveEnd(last)
		}
	}
	if changed {
		f.ResolveCopies()
	}
	return changed
}

// Prepend puts the code that emit adds, which has no control flow, before Values[at].
func (b *Block) Prepend(at int, pos Pos, emit func(*Builder)) {
	after := slices.Clone(b.Values[at:])
	b.Values = b.Values[:at]
	emit(&Builder{Func: b.Func, Pos: pos, block: b})
	b.Values = append(b.Values, after...)
}

// AfterParams returns the index in the entry block of the first value that is no parameter.
func (f *Func) AfterParams() int {
	values := f.Entry().Values
	n := 0
	for n < len(values) && values[n].Op == OpParam {
		n++
	}
	return n
}

// A Copier copies blocks, within a function or into another.
type Copier struct {
	To     *Func
	Values []*Value // by the original's id. An entry set beforehand stands in for that value
	Blocks []*Block
}

// NewCopier returns a copier of the blocks of from.
func NewCopier(from, to *Func) *Copier {
	return &Copier{To: to, Values: make([]*Value, from.numValues), Blocks: make([]*Block, from.numBlocks)}
}

// Value returns the copy of v, or v if it was not copied.
func (c *Copier) Value(v *Value) *Value {
	if int(v.ID) < len(c.Values) && c.Values[v.ID] != nil {
		return c.Values[v.ID]
	}
	return v
}

// Block returns the copy of b, or b if it was not copied.
func (c *Copier) Block(b *Block) *Block {
	if int(b.ID) < len(c.Blocks) && c.Blocks[b.ID] != nil {
		return c.Blocks[b.ID]
	}
	return b
}

// Copy copies the blocks. A copy names the same blocks outside the set as its original does, but
// those do not know of it yet.
func (c *Copier) Copy(blocks []*Block) {
	for _, b := range blocks {
		to := c.To.NewBlock()
		to.Kind, to.Cold, to.Cases = b.Kind, b.Cold, slices.Clone(b.Cases)
		to.Phis, to.Values = c.appendCopies(to.Phis, to, b.Phis), c.appendCopies(to.Values, to, b.Values)
		c.Blocks[b.ID] = to
	}
	for _, b := range blocks {
		to := c.Blocks[b.ID]
		for v := range to.All {
			for i, a := range v.Args {
				v.Args[i] = c.Value(a)
			}
		}
		for _, v := range b.Controls {
			to.Controls = append(to.Controls, c.Value(v))
		}
		for _, p := range b.Preds {
			to.Preds = append(to.Preds, c.Block(p))
		}
		for _, s := range b.Succs {
			to.Succs = append(to.Succs, c.Block(s))
		}
	}
}

func (c *Copier) appendCopies(copies []*Value, to *Block, values []*Value) []*Value {
	copies = slices.Grow(copies, len(values))
	for _, v := range values {
		if c.Values[v.ID] == nil {
			w := to.NewValue(v.Op, v.Rep, v.Pos, v.Args...)
			w.Access, w.AuxInt, w.Aux = v.Access, v.AuxInt, v.Aux
			c.Values[v.ID] = w
			copies = append(copies, w)
		}
	}
	return copies
}

// Clone returns a copy of f under another name, and the copier that maps f's values to the copy's.
func (f *Func) Clone(name string) (*Func, *Copier) {
	clone := &Func{
		Name: name, Params: f.Params, Results: f.Results, JS: f.JS, Origin: f.Origin, Reflects: f.Reflects,
		Slots: slices.Clip(f.Slots), Inlined: slices.Clip(f.Inlined), Mentions: slices.Clip(f.Mentions),
	}
	c := NewCopier(f, clone)
	c.Copy(f.Blocks)
	return clone, c
}
