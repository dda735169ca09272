package ssa

import "sync"

// A supply hands out a function's values or blocks from runs, so that neighbours are near in memory.
// Runs grow to slabSize, and those of that size serve other functions afterwards.
type supply[T any] struct {
	run   []T
	made  int
	slabs []*[slabSize]T
}

const slabSize = 32

var spareValues, spareBlocks sync.Pool

func (s *supply[T]) take(spare *sync.Pool) *T {
	if len(s.run) == 0 {
		s.refill(spare)
	}
	item := &s.run[0]
	s.run = s.run[1:]
	return item
}

func (s *supply[T]) refill(spare *sync.Pool) {
	if s.made < slabSize {
		s.run = make([]T, 4+s.made/2)
		s.made += len(s.run)
		return
	}
	slab, _ := spare.Get().(*[slabSize]T)
	if slab == nil {
		slab = new([slabSize]T)
	}
	s.run, s.slabs = slab[:], append(s.slabs, slab)
}

// supplyFor returns a supply that wastes little on so many items.
func supplyFor[T any](n int) supply[T] {
	return supply[T]{run: make([]T, n%slabSize), made: n}
}

func (s *supply[T]) release(spare *sync.Pool) {
	for _, slab := range s.slabs {
		clear(slab[:])
		spare.Put(slab)
	}
	*s = supply[T]{}
}

// Release gives up the values and blocks of f, to which nothing may refer any more.
func (f *Func) Release() {
	f.values.release(&spareValues)
	f.blocks.release(&spareBlocks)
	f.Blocks = nil
}

// Compact moves the values and blocks of f together, in order and with dense ids, and releases the old ones.
func (f *Func) Compact() {
	old, c := *f, NewCopier(f, f)
	f.values, f.blocks = supplyFor[Value](f.Size()), supplyFor[Block](len(f.Blocks))
	f.Blocks, f.numValues, f.numBlocks = make([]*Block, 0, len(f.Blocks)), 0, 0
	c.Copy(old.Blocks)
	if f.JS != nil {
		var kept []Annotation
		for _, a := range f.JS.Annotations {
			if a.Value != nil {
				if a.Value = c.Values[a.Value.Resolved().ID]; a.Value == nil {
					continue
				}
			}
			kept = append(kept, a)
		}
		f.JS.Annotations = kept
	}
	old.Release()
}
