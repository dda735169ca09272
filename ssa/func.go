package ssa

import (
	"slices"

	"quince/obj"
)

// A Func is a control-flow graph. Blocks[0] is the entry, which has no predecessor.
type Func struct {
	Name            string // its symbol, unique in the program
	Params, Results []Rep  // of a machine function
	Blocks          []*Block
	Slots           []Slot

	JS *JSFunc // set until the function's inputs become parameters
	// Abstract is set while the function may have casts.
	Abstract bool
	Origin   Origin
	Inlined  []Inlined

	Data     []*obj.Symbol // data that was made for this function alone
	Mentions []string      // see obj.Symbol
	Reflects obj.Reflection

	locals               []Rep
	numValues, numBlocks int32
	values               supply[Value]
	blocks               supply[Block]
}

// Origin is how a function appears in stack traces. One with no File does not appear.
type Origin struct{ Function, File string }

// Inlined records that the code of a function was copied to a call.
type Inlined struct {
	Origin
	Symbol string
	Call   Pos
}

// A Slot is memory in the frame, aligned to 8 bytes. The back end zeroes its roots on entry to the
// function, and lists them at every call.
type Slot struct {
	Size  int32
	Roots []obj.Root
}

// BlockKind says how a block ends.
type BlockKind uint8

// The kinds of block.
const (
	Unreachable BlockKind = iota // control never gets to the end
	Jump
	If     // Controls[0] is a Bool; Succs are for true and false
	Switch // Controls[0] is an integer; Succs[0] is the default
	Return // Controls are the results
	// Try ends with the only operation in the block that may throw. Succs[0], which has no other
	// predecessor, follows a normal return and is where the result exists. Succs[1] is a landing: all
	// edges into it are exception edges. In any other block, an exception leaves the function.
	Try
)

// A Block is a run of values. No block is twice a successor of another.
type Block struct {
	ID           int32
	Kind         BlockKind
	Cold         bool
	Phis, Values []*Value
	Controls     []*Value
	Cases        []Case
	Preds, Succs []*Block
	Func         *Func

	// The lists of most blocks fit here.
	edgeSpace  [4]*Block
	valueSpace [4]*Value
}

// A Case sends one value of a switch's control, normalised like a constant, to Succs[Succ].
type Case struct {
	Value int64
	Succ  int32
}

// NewFunc returns a function with an empty entry block.
func NewFunc(name string) *Func {
	f := &Func{Name: name}
	f.NewBlock()
	return f
}

// Entry returns the first block.
func (f *Func) Entry() *Block { return f.Blocks[0] }

// NumValues bounds the ids of values.
func (f *Func) NumValues() int { return int(f.numValues) }

// NumBlocks bounds the ids of blocks.
func (f *Func) NumBlocks() int { return int(f.numBlocks) }

// NewBlock adds an empty, unreachable block.
func (f *Func) NewBlock() *Block {
	b := f.blocks.take(&spareBlocks)
	b.ID, b.Func = f.numBlocks, f
	b.Preds, b.Succs, b.Controls, b.Values = b.edgeSpace[:0:2], b.edgeSpace[2:2], b.valueSpace[:0:1], b.valueSpace[1:1]
	f.numBlocks++
	f.Blocks = append(f.Blocks, b)
	return b
}

// NewValue makes a value that belongs to b; the caller puts it in one of the block's lists.
func (b *Block) NewValue(op Op, rep Rep, pos Pos, args ...*Value) *Value {
	f := b.Func
	v := f.values.take(&spareValues)
	v.ID, v.Op, v.Rep, v.Pos, v.Block = f.numValues, op, rep, pos, b
	v.Args = append(v.argSpace[:0], args...)
	f.numValues++
	return v
}

// NewPhi adds a phi to b.
func (b *Block) NewPhi(rep Rep, args ...*Value) *Value {
	v := b.NewValue(OpPhi, rep, Pos{}, args...)
	b.Phis = append(b.Phis, v)
	return v
}

// AddEdge makes to the next successor of b. The caller extends the phis of to.
func (b *Block) AddEdge(to *Block) {
	b.Succs = append(b.Succs, to)
	to.Preds = append(to.Preds, b)
}

// PredIndex returns the position of pred among the predecessors of b.
func (b *Block) PredIndex(pred *Block) int { return slices.Index(b.Preds, pred) }

// IsLanding reports whether exceptions lead to b. Then nothing else does.
func (b *Block) IsLanding() bool {
	return len(b.Preds) > 0 && b.Preds[0].Kind == Try && b.Preds[0].Succs[1] == b
}

// RemovePred drops an incoming edge and its phi arguments, leaving the predecessor as it is.
func (b *Block) RemovePred(pred *Block) {
	i := b.PredIndex(pred)
	b.Preds = slices.Delete(b.Preds, i, i+1)
	for _, phi := range b.Phis {
		phi.Args = slices.Delete(phi.Args, i, i+1)
	}
}

// AddEdgeLike adds an edge from b to a block, with the phi arguments of the edge from model.
func (b *Block) AddEdgeLike(to, model *Block) {
	if len(to.Phis) > 0 {
		i := to.PredIndex(model)
		for _, phi := range to.Phis {
			phi.Args = append(phi.Args, phi.Args[i])
		}
	}
	b.AddEdge(to)
}

// KeepOnly makes b jump to one of its successors, or to none if that is nil, and drops its other edges.
func (b *Block) KeepOnly(succ *Block) {
	for _, s := range b.Succs {
		if s != succ {
			s.RemovePred(b)
		}
	}
	b.Kind, b.Controls, b.Cases, b.Succs = Unreachable, nil, nil, b.Succs[:0]
	if succ != nil {
		b.Kind, b.Succs = Jump, append(b.Succs, succ)
	}
}

// MoveEnd gives the ending of b, with its outgoing edges, to a block that has none.
func (b *Block) MoveEnd(to *Block) {
	if b == to {
		return
	}
	to.Kind, to.Controls, to.Cases, to.Succs = b.Kind, b.Controls, b.Cases, b.Succs
	b.Kind, b.Controls, b.Cases, b.Succs = Unreachable, nil, nil, nil
	for _, s := range to.Succs {
		s.Preds[s.PredIndex(b)] = to
	}
}

// SplitEdge puts a new block on the edge to Succs[i] and returns it.
func (b *Block) SplitEdge(i int) *Block {
	to := b.Succs[i]
	mid := b.Func.NewBlock()
	mid.Kind, mid.Cold = Jump, b.Cold || to.Cold
	mid.Preds, mid.Succs = append(mid.Preds, b), append(mid.Succs, to)
	b.Succs[i] = mid
	to.Preds[to.PredIndex(b)] = mid
	return mid
}

// ResolveCopies makes every use refer to the value that it is a copy of, and drops copies and nops.
func (f *Func) ResolveCopies() {
	resolve := func(values []*Value) {
		for i, v := range values {
			if v.Op == OpCopy {
				values[i] = v.Resolved()
			}
		}
	}
	keep := func(values []*Value) []*Value {
		kept := values[:0]
		for _, v := range values {
			if v.Op != OpCopy && v.Op != OpNop {
				resolve(v.Args)
				kept = append(kept, v)
			}
		}
		return kept
	}
	for _, b := range f.Blocks {
		b.Phis, b.Values = keep(b.Phis), keep(b.Values)
		resolve(b.Controls)
	}
}

// UseCounts returns how often each value, by id, is an argument or a control.
func (f *Func) UseCounts() []int32 {
	uses := make([]int32, f.numValues)
	for _, b := range f.Blocks {
		for v := range b.All {
			for _, a := range v.Args {
				uses[a.ID]++
			}
		}
		for _, c := range b.Controls {
			uses[c.ID]++
		}
	}
	return uses
}

// All yields the phis of b and then its other values.
func (b *Block) All(yield func(*Value) bool) {
	for _, v := range b.Phis {
		if !yield(v) {
			return
		}
	}
	for _, v := range b.Values {
		if !yield(v) {
			return
		}
	}
}

// Size counts the values of f.
func (f *Func) Size() int {
	n := 0
	for _, b := range f.Blocks {
		n += len(b.Phis) + len(b.Values)
	}
	return n
}

// Locations returns the lines of a stack trace that stand for a position, innermost first.
func (f *Func) Locations(pos Pos) []obj.Location {
	var locations []obj.Location
	for {
		origin := f.Origin
		if pos.Inlined != 0 {
			origin = f.Inlined[pos.Inlined-1].Origin
		}
		if origin.File != "" {
			locations = append(locations, obj.Location{Function: origin.Function, File: origin.File, Line: pos.Line, Column: pos.Column})
		}
		if pos.Inlined == 0 {
			return locations
		}
		pos = f.Inlined[pos.Inlined-1].Call
	}
}
