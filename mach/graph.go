package mach

import "slices"

// A Loop is a natural loop. A cycle with several entries is not one: it is compiled correctly, but
// as straight code. Inner loops come before outer ones in Func.Loops.
type Loop struct {
	Header int32
	Parent int32 // or -1
}

// Estimates behind Block.Freq.
const (
	loopTrips    = 8
	coldFraction = 1.0 / (1 << 16)
	minFreq      = 1e-20
	maxFreq      = 1e20
)

type graphScratch struct {
	postorder []int32
	number    []int32 // each block's index in postorder
	stack     []int32
	next      []int32
	first     []int32
}

// Analyze sets f.Order, f.Loops and each block's Idom, Loop and Freq. It also makes cold every block
// that leads only to cold blocks or is reached only through them, so no cold block dominates a hot
// one.
func (f *Func) Analyze() {
	f.search()
	f.spreadCold()
	f.search()
	f.findDominators()
	f.findLoops()
	f.orderBlocks()
	f.estimateFrequencies()
}

// Dominates reports whether every path to block b passes through block a.
func (f *Func) Dominates(a, b int32) bool {
	return f.Blocks[a].pre <= f.Blocks[b].pre && f.Blocks[b].pre < f.Blocks[a].post
}

// InLoop reports whether block b is in the given loop or in one nested in it.
func (f *Func) InLoop(b, loop int32) bool {
	l := f.Blocks[b].Loop
	for l >= 0 && l < loop {
		l = f.Loops[l].Parent
	}
	return l == loop
}

// IsHeader reports whether block b is the header of a loop.
func (f *Func) IsHeader(b int32) bool {
	l := f.Blocks[b].Loop
	return l >= 0 && f.Loops[l].Header == b
}

// search numbers the blocks in postorder. It visits hot successors from last to first and then cold
// ones, so the reverse order has cold successors and then the first hot one right after a branch.
func (f *Func) search() {
	g := &f.graph
	g.number = Zeroed(g.number, len(f.Blocks))
	g.next = Zeroed(g.next, len(f.Blocks))
	g.postorder = g.postorder[:0]
	g.stack = append(g.stack[:0], 0)
	g.next[0] = 1
	for len(g.stack) > 0 {
		b := g.stack[len(g.stack)-1]
		succs := f.Blocks[b].Succs
		step := int(g.next[b]) - 1
		if step == 2*len(succs) {
			g.stack = g.stack[:len(g.stack)-1]
			g.number[b] = int32(len(g.postorder))
			g.postorder = append(g.postorder, b)
			continue
		}
		g.next[b]++
		wantCold := step >= len(succs)
		if wantCold {
			step -= len(succs)
		}
		if s := succs[len(succs)-1-step]; g.next[s] == 0 && f.Blocks[s].Cold == wantCold {
			g.next[s] = 1
			g.stack = append(g.stack, s)
		}
	}
}

func (f *Func) spreadCold() {
	g := &f.graph
	isHot := func(b int32) bool { return !f.Blocks[b].Cold }
	for _, b := range g.postorder {
		if block := &f.Blocks[b]; len(block.Succs) > 0 && !slices.ContainsFunc(block.Succs, isHot) {
			block.Cold = true
		}
	}
	reached := Zeroed(g.next, len(f.Blocks))
	reached[0] = 1
	g.stack = append(g.stack[:0], 0)
	for len(g.stack) > 0 {
		b := g.stack[len(g.stack)-1]
		g.stack = g.stack[:len(g.stack)-1]
		for _, s := range f.Blocks[b].Succs {
			if reached[s] == 0 && isHot(s) {
				reached[s] = 1
				g.stack = append(g.stack, s)
			}
		}
	}
	for b := range f.Blocks {
		f.Blocks[b].Cold = reached[b] == 0
	}
}

// findDominators is the iterative algorithm of Cooper, Harvey and Kennedy.
func (f *Func) findDominators() {
	g := &f.graph
	for b := range f.Blocks {
		f.Blocks[b].Idom = -1
	}
	// A block that one join's walk has passed is below the answer so far. Stopping there keeps a
	// join of thousands of edges linear.
	passed := Zeroed(g.next, len(f.Blocks))
	walk := int32(0)
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(g.postorder[:len(g.postorder)-1]) {
			walk++
			idom := int32(-1)
			for _, p := range f.Blocks[b].Preds {
				if p != 0 && f.Blocks[p].Idom < 0 {
					continue
				}
				if idom < 0 {
					idom = p
				}
				for p != idom && passed[p] != walk {
					if g.number[p] < g.number[idom] {
						passed[p], p = walk, f.Blocks[p].Idom
					} else {
						passed[idom], idom = walk, f.Blocks[idom].Idom
					}
				}
			}
			if f.Blocks[b].Idom != idom {
				f.Blocks[b].Idom, changed = idom, true
			}
		}
	}

	size := Zeroed(g.next, len(f.Blocks))
	for _, b := range g.postorder {
		size[b]++
		if b != 0 {
			size[f.Blocks[b].Idom] += size[b]
		}
	}
	// While its children are being placed, a block's post is where the next one goes.
	f.Blocks[0].pre, f.Blocks[0].post = 0, 1
	for _, b := range slices.Backward(g.postorder[:len(g.postorder)-1]) {
		block := &f.Blocks[b]
		parent := &f.Blocks[block.Idom]
		block.pre, block.post = parent.post, parent.post+1
		parent.post += size[b]
	}
}

func (f *Func) findLoops() {
	g := &f.graph
	f.Loops = f.Loops[:0]
	for b := range f.Blocks {
		f.Blocks[b].Loop = -1
	}
	for _, header := range g.postorder {
		work := g.stack[:0]
		for _, p := range f.Blocks[header].Preds {
			if f.Dominates(header, p) {
				work = append(work, p)
			}
		}
		if len(work) == 0 {
			continue
		}
		loop := int32(len(f.Loops))
		f.Loops = append(f.Loops, Loop{Header: header, Parent: -1})
		f.Blocks[header].Loop = loop
		for len(work) > 0 {
			block := &f.Blocks[work[len(work)-1]]
			work = work[:len(work)-1]
			inner := block.Loop
			if inner < 0 {
				block.Loop = loop
				work = append(work, block.Preds...)
				continue
			}
			for f.Loops[inner].Parent >= 0 {
				inner = f.Loops[inner].Parent
			}
			if inner != loop {
				f.Loops[inner].Parent = loop
				work = append(work, f.Blocks[f.Loops[inner].Header].Preds...)
			}
		}
		g.stack = work
	}
}

// orderBlocks takes reverse postorder and pulls the blocks of each loop up to its header.
func (f *Func) orderBlocks() {
	g := &f.graph
	// Each loop, and the function as loop -1, gets a list of its own blocks and its children's headers.
	g.first = Zeroed(g.first, len(f.Loops)+1)
	for _, b := range g.postorder[:len(g.postorder)-1] {
		loop := f.Blocks[b].Loop
		if f.IsHeader(b) {
			loop = f.Loops[loop].Parent
		}
		g.next[b], g.first[loop+1] = g.first[loop+1], b
	}
	f.Order = append(f.Order[:0], 0)
	f.appendLoop(-1)
}

func (f *Func) appendLoop(loop int32) {
	for b := f.graph.first[loop+1]; b != 0; b = f.graph.next[b] {
		f.Order = append(f.Order, b)
		if f.IsHeader(b) {
			f.appendLoop(f.Blocks[b].Loop)
		}
	}
}

// estimateFrequencies shares each block's frequency evenly among its hot successors in the same
// loop. What follows a loop runs at most as often as the loop is entered.
func (f *Func) estimateFrequencies() {
	for b := range f.Blocks {
		f.Blocks[b].Freq = 0
	}
	f.Blocks[0].Freq = 1
	for _, b := range f.Order {
		block := &f.Blocks[b]
		if b != 0 {
			block.Freq = min(block.Freq, f.Blocks[block.Idom].Freq)
		}
		if f.IsHeader(b) {
			block.Freq *= loopTrips
		}
		block.Freq = min(max(block.Freq, minFreq), maxFreq)
		isRare := func(s int32) bool { return f.Blocks[s].Landing || f.Blocks[s].Cold && !block.Cold }
		isExit := func(s int32) bool { return block.Loop >= 0 && !f.InLoop(s, block.Loop) }
		ways := float32(0)
		for _, s := range block.Succs {
			if !isRare(s) && !isExit(s) {
				ways++
			}
		}
		for _, s := range block.Succs {
			switch {
			case f.graph.number[s] >= f.graph.number[b]:
			case isRare(s):
				f.Blocks[s].Freq += block.Freq * coldFraction
			case isExit(s):
				f.Blocks[s].Freq += block.Freq / loopTrips
			default:
				f.Blocks[s].Freq += block.Freq / ways
			}
		}
	}
}
