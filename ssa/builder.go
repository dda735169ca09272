package ssa

import (
	"math"

	"quince/runtime/layout"
)

// A Builder appends to a function. Ending a block leaves the builder in a fresh, unreachable one,
// so that dead code needs no special care; Func.Sort drops it later.
type Builder struct {
	Func *Func
	Pos  Pos
	// Landing is where exceptions go, or nil if they leave the function. While it is set, each
	// operation that may throw ends its block. The landing has no phis, unless LandingModel is one of
	// its predecessors: new edges then repeat that one's arguments.
	Landing, LandingModel *Block

	block *Block
}

// NewBuilder returns a builder at the end of the entry block.
func NewBuilder(f *Func) *Builder { return &Builder{Func: f, block: f.Entry()} }

// Block returns the block that is being filled.
func (b *Builder) Block() *Block {
	if b.block == nil {
		b.block = b.Func.NewBlock()
	}
	return b.block
}

// Enter goes on at the end of a block that has no ending yet.
func (b *Builder) Enter(block *Block) { b.block = block }

// NewBlock returns a block to enter later. It is cold if the present one is.
func (b *Builder) NewBlock() *Block {
	block := b.Func.NewBlock()
	block.Cold = b.block != nil && b.block.Cold
	return block
}

// NewColdBlock returns a block for a path that seldom runs.
func (b *Builder) NewColdBlock() *Block {
	block := b.Func.NewBlock()
	block.Cold = true
	return block
}

// Append adds a value that may have been made for another block.
func (b *Builder) Append(v *Value) *Value {
	block := b.Block()
	v.Block = block
	block.Values = append(block.Values, v)
	if b.Landing != nil && v.Effects().Has(Throws) {
		next := b.NewBlock()
		block.Kind = Try
		block.AddEdge(next)
		block.AddEdgeLike(b.Landing, b.LandingModel)
		b.block = next
	}
	return v
}

// Emit adds an operation.
func (b *Builder) Emit(op Op, rep Rep, args ...*Value) *Value {
	return b.EmitAux(op, rep, nil, 0, args...)
}

// EmitAux adds an operation with its auxiliary fields.
func (b *Builder) EmitAux(op Op, rep Rep, aux any, auxInt int64, args ...*Value) *Value {
	v := b.Block().NewValue(op, rep, b.Pos, args...)
	v.Aux, v.AuxInt = aux, auxInt
	return b.Append(v)
}

// Const adds a constant with the given bits.
func (b *Builder) Const(rep Rep, bits int64) *Value {
	return b.EmitAux(OpConst, rep, nil, Normalize(rep, bits))
}

// Bool adds a Bool constant.
func (b *Builder) Bool(truth bool) *Value {
	if truth {
		return b.Const(Bool, 1)
	}
	return b.Const(Bool, 0)
}

// Float adds an F64 constant.
func (b *Builder) Float(x float64) *Value { return b.Const(F64, int64(math.Float64bits(x))) }

// Boxed adds a constant JavaScript value that holds no pointer.
func (b *Builder) Boxed(v layout.Value) *Value { return b.Const(Boxed, int64(v)) }

// Number adds a boxed number.
func (b *Builder) Number(x float64) *Value { return b.Boxed(BoxNumber(x)) }

// Text adds a JavaScript string, given in WTF-8.
func (b *Builder) Text(text string) *Value { return b.EmitAux(OpString, Boxed, text, 0) }

// Addr adds the address of a symbol, as an I64 or a Ptr.
func (b *Builder) Addr(rep Rep, symbol string) *Value { return b.EmitAux(OpAddr, rep, symbol, 0) }

// Not negates a Bool.
func (b *Builder) Not(condition *Value) *Value { return b.Emit(OpXor, Bool, condition, b.Bool(true)) }

// Load reads memory at a base, with an optional index, and an offset.
func (b *Builder) Load(rep Rep, access Access, offset int64, address ...*Value) *Value {
	v := b.EmitAux(OpLoad, rep, nil, offset, address...)
	v.Access = access
	return v
}

// Store writes memory, without a barrier.
func (b *Builder) Store(value *Value, access Access, offset int64, address ...*Value) *Value {
	v := b.EmitAux(OpStore, None, nil, offset, value)
	v.Args, v.Access = append(v.Args, address...), access
	return v
}

// Call adds a direct call. With several results it gives a tuple, for Results.
func (b *Builder) Call(callee *Callee, args ...*Value) *Value {
	return b.EmitAux(OpCall, callee.Result(), callee, 0, args...)
}

// Results returns the results of the call that was just added.
func (b *Builder) Results(call *Value) []*Value {
	switch call.Rep {
	case None:
		return nil
	case Tuple:
		var results []*Value
		for i, rep := range call.Callee().Results {
			results = append(results, b.EmitAux(OpResult, rep, nil, int64(i), call))
		}
		return results
	}
	return []*Value{call}
}

// Get reads a local.
func (b *Builder) Get(l Local) *Value { return b.EmitAux(OpGetLocal, b.Func.locals[l], nil, int64(l)) }

// Set writes a local.
func (b *Builder) Set(l Local, v *Value) { b.EmitAux(OpSetLocal, None, nil, int64(l), v) }

func (b *Builder) end(kind BlockKind, controls []*Value, succs ...*Block) {
	block := b.Block()
	block.Kind, block.Controls = kind, append(block.Controls[:0], controls...)
	for _, s := range succs {
		block.AddEdge(s)
	}
	b.block = nil
}

// Jump ends the block with a jump.
func (b *Builder) Jump(to *Block) { b.end(Jump, nil, to) }

// If ends the block with a branch.
func (b *Builder) If(condition *Value, then, otherwise *Block) {
	if then == otherwise {
		b.Jump(then)
		return
	}
	b.end(If, []*Value{condition}, then, otherwise)
}

// Guard goes on in a new block if the condition holds, and to otherwise if not.
func (b *Builder) Guard(condition *Value, otherwise *Block) {
	next := b.NewBlock()
	b.If(condition, next, otherwise)
	b.block = next
}

// Switch ends the block with a jump to targets[i] if control is values[i].
func (b *Builder) Switch(control *Value, values []int64, targets []*Block, otherwise *Block) {
	succs := []*Block{otherwise}
	index := map[*Block]int32{otherwise: 0}
	block := b.Block()
	for i, target := range targets {
		if _, seen := index[target]; !seen {
			index[target] = int32(len(succs))
			succs = append(succs, target)
		}
		block.Cases = append(block.Cases, Case{Normalize(control.Rep, values[i]), index[target]})
	}
	b.end(Switch, []*Value{control}, succs...)
}

// Return ends the block with a return.
func (b *Builder) Return(results ...*Value) { b.end(Return, results) }

// Unreachable ends a block whose last operation never returns.
func (b *Builder) Unreachable() { b.end(Unreachable, nil) }

// BoxNumber returns the preferred boxed form of a number: tagged if it is an int32.
func BoxNumber(x float64) layout.Value {
	switch {
	case x != x:
		return layout.NaN
	case x >= math.MinInt32 && x <= math.MaxInt32 && x == math.Trunc(x) && (x != 0 || !math.Signbit(x)):
		return layout.Int(int32(x))
	}
	return layout.Value(math.Float64bits(x))
}

// UnboxNumber returns the number in a value for which IsNumber holds.
func UnboxNumber(v layout.Value) float64 {
	if v.IsInt() {
		return float64(v.Int())
	}
	return math.Float64frombits(uint64(v))
}
