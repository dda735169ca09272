package ssa

import (
	"slices"
	"sync"
)

// Sort drops unreachable blocks, and puts the rest in reverse postorder with their positions as ids.
// A block's first successor comes first where there is a choice.
func (f *Func) Sort() {
	space := sortSpaces.Get().(*sortSpace)
	seen, order := append(space.seen[:0], make([]bool, f.numBlocks)...), space.order[:0]
	stack := append(space.stack[:0], visit{f.Entry(), len(f.Entry().Succs)})
	seen[f.Entry().ID] = true
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if top.left == 0 {
			order = append(order, top.block)
			stack = stack[:len(stack)-1]
			continue
		}
		top.left--
		if s := top.block.Succs[top.left]; !seen[s.ID] {
			seen[s.ID] = true
			stack = append(stack, visit{s, len(s.Succs)})
		}
	}
	for _, b := range f.Blocks {
		if !seen[b.ID] {
			for _, s := range b.Succs {
				if seen[s.ID] {
					s.RemovePred(b)
				}
			}
		}
	}
	slices.Reverse(order)
	for i, b := range order {
		b.ID = int32(i)
	}
	if f.numBlocks = int32(len(order)); !slices.Equal(f.Blocks, order) {
		f.Blocks = slices.Clone(order)
	}
	*space = sortSpace{seen, order, stack}
	sortSpaces.Put(space)
}

type visit struct {
	block *Block
	left  int
}

type sortSpace struct {
	seen  []bool
	order []*Block
	stack []visit
}

var sortSpaces = sync.Pool{New: func() any { return new(sortSpace) }}

// Dominators is the dominator tree of a sorted function.
type Dominators struct {
	Parent      []*Block // by block id; nil for the entry
	first, size []int32  // each subtree's interval in preorder
}

// Dominators computes the tree. The blocks must be sorted.
func (f *Func) Dominators() *Dominators { return new(Dominators).Find(f) }

// Find makes d the tree of f, in the memory that it has, by Cooper, Harvey and Kennedy's iteration.
func (d *Dominators) Find(f *Func) *Dominators {
	n := len(f.Blocks)
	numbers := append(d.first[:0], make([]int32, 3*n)...)
	d.Parent, d.first, d.size = append(d.Parent[:0], make([]*Block, n)...), numbers[:n], numbers[n:2*n]
	for changed, cyclic := true, true; changed && cyclic; {
		changed, cyclic = false, false
		for _, b := range f.Blocks[1:] {
			var parent *Block
			for _, p := range slices.Backward(b.Preds) {
				switch cyclic = cyclic || p.ID >= b.ID; {
				case p.ID != 0 && d.Parent[p.ID] == nil:
				case parent == nil:
					parent = p
				default:
					parent = d.intersect(parent, p)
				}
			}
			if d.Parent[b.ID] != parent {
				d.Parent[b.ID], changed = parent, true
			}
		}
	}
	for i := n - 1; i >= 0; i-- {
		d.size[i]++
		if i > 0 {
			d.size[d.Parent[i].ID] += d.size[i]
		}
	}
	next := numbers[2*n:]
	next[0] = 1
	for i := 1; i < n; i++ {
		parent := d.Parent[i].ID
		d.first[i] = next[parent]
		next[parent] += d.size[i]
		next[i] = d.first[i] + 1
	}
	return d
}

// Common returns the nearest block that dominates both.
func (d *Dominators) Common(a, b *Block) *Block {
	if a.ID > b.ID {
		a, b = b, a
	}
	for !d.Dominates(a, b) {
		a = d.Parent[a.ID]
	}
	return a
}

// intersect is Common while the tree is being built.
func (d *Dominators) intersect(a, b *Block) *Block {
	for a != b {
		if a.ID > b.ID {
			a = d.Parent[a.ID]
		} else {
			b = d.Parent[b.ID]
		}
	}
	return a
}

// Dominates reports whether every path to b passes through a. A block dominates itself.
func (d *Dominators) Dominates(a, b *Block) bool {
	return uint32(d.first[b.ID]-d.first[a.ID]) < uint32(d.size[a.ID])
}

// A Loop is a natural loop: the blocks that reach a back edge without passing its header.
type Loop struct {
	Header *Block
	Parent *Loop
	Depth  int32 // 1 for an outermost loop
}

// Loops gives the innermost loop of each block, by id, or nil.
type Loops []*Loop

// HasCycle reports whether an edge of a sorted function leads back.
func (f *Func) HasCycle() bool {
	return slices.ContainsFunc(f.Blocks, func(b *Block) bool {
		return slices.ContainsFunc(b.Succs, func(s *Block) bool { return s.ID <= b.ID })
	})
}

// Loops finds the natural loops of a sorted function. A cycle with several entries is none.
func (f *Func) Loops(d *Dominators) Loops {
	loops := make(Loops, len(f.Blocks))
	var work []*Block
	for _, header := range slices.Backward(f.Blocks) {
		for _, p := range header.Preds {
			if d.Dominates(header, p) {
				work = append(work, p)
			}
		}
		if len(work) == 0 {
			continue
		}
		loop := &Loop{Header: header}
		loops[header.ID] = loop
		for len(work) > 0 {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			inner := loops[b.ID]
			if inner == nil {
				loops[b.ID] = loop
				work = append(work, b.Preds...)
				continue
			}
			for inner.Parent != nil {
				inner = inner.Parent
			}
			if inner != loop {
				inner.Parent = loop
				work = append(work, inner.Header.Preds...)
			}
		}
	}
	for _, b := range f.Blocks {
		if l := loops[b.ID]; l != nil && l.Header == b {
			l.Depth = 1
			if l.Parent != nil {
				l.Depth += l.Parent.Depth
			}
		}
	}
	return loops
}

// Contains reports whether b is in the loop, or in one inside it.
func (loops Loops) Contains(loop *Loop, b *Block) bool {
	l := loops[b.ID]
	for l != nil && l.Depth > loop.Depth {
		l = l.Parent
	}
	return l == loop
}
