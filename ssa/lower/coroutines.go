package lower

// A function that suspends becomes two. The original runs up to its first suspension, where it
// allocates a frame. Its copy, the continuation, starts with a switch on the frame's state.
//
//	async function f(x) { const y = await g(); return x + y }
//	f:         await(p, g()); p.frame = {f:resume, state 0, x}; return p
//	f:resume:  x = p.frame.x; resolve(p, x + sent)
//
// A frame holds just the values that are live in its state, in the representations that they have.
// In the continuation each of those is made a local, so that promoting locals places the new phis.

import (
	"slices"
	"unsafe"

	"quince/runtime/layout"
	"quince/ssa"
)

const frameOffset = int64(unsafe.Offsetof(layout.Coroutine{}.Frame))

// A suspension is one state of a coroutine.
type suspension struct {
	op    *ssa.Value // last in its block, whose one successor is where it resumes
	live  []*ssa.Value
	slots []int64 // the item of the frame that holds each live value
	aux   int64   // see layout.Frame
}

type splitter struct {
	runtime ssa.Runtime
	states  []*suspension
	crosses []int32 // by value: the number of states in which it is live
	items   int64   // in the frame
	name    string  // of the continuation
}

// Suspends reports whether f is a coroutine.
func Suspends(f *ssa.Func) bool {
	return slices.ContainsFunc(f.Blocks, func(b *ssa.Block) bool { return slices.ContainsFunc(b.Values, isSuspend) })
}

func isSuspend(v *ssa.Value) bool { return v.Op == ssa.OpSuspend }

// SplitCoroutine ends f at its suspensions, and returns its continuation.
func SplitCoroutine(f *ssa.Func, runtime ssa.Runtime) *ssa.Func {
	s := &splitter{runtime: runtime, name: f.Name + ":resume"}
	s.isolate(f)
	s.findLive(f)
	s.assignSlots()
	continuation := s.continuation(f)
	for number, state := range s.states {
		b, coroutine, result := cut(state.op)
		frame := b.Call(runtime.Callee("gc.NewUnfilled"),
			b.Const(ssa.I32, int64(layout.KindFrame)), b.Const(ssa.I32, s.items), b.Const(ssa.I64, 8*s.items))
		b.Store(b.Addr(ssa.I64, s.name), frameAccess(ssa.I64), itemOffset(0), frame)
		s.save(b, frame, number, state.live)
		owner := b.Emit(ssa.OpUntag, ssa.Ptr, coroutine)
		b.Store(b.EmitAux(ssa.OpTag, ssa.Boxed, nil, layout.TagSymbol, frame), frameAccess(ssa.Boxed), frameOffset, owner)
		b.Emit(ssa.OpBarrier, ssa.None, owner, b.Const(ssa.I64, frameOffset))
		b.Return(result)
	}
	f.Sort()
	f.RemoveTrivialPhis()
	return continuation
}

func frameAccess(rep ssa.Rep) ssa.Access { return ssa.Word(rep, ssa.HeapRuntime) }
func itemOffset(slot int64) int64        { return layout.ItemsOffset + 8*slot }

// isolate makes each suspension the end of a block.
func (s *splitter) isolate(f *ssa.Func) {
	for i := 0; i < len(f.Blocks); i++ {
		b := f.Blocks[i]
		at := slices.IndexFunc(b.Values, isSuspend)
		if at < 0 {
			continue
		}
		b.SplitBefore(at + 1)
		s.states = append(s.states, &suspension{op: b.Values[at]})
	}
}

// cut removes a suspension and the edge after it. It returns a builder there, and the operands.
func cut(op *ssa.Value) (b *ssa.Builder, coroutine, result *ssa.Value) {
	block := op.Block
	block.Values = block.Values[:slices.Index(block.Values, op)]
	block.KeepOnly(nil)
	b = ssa.NewBuilder(block.Func)
	b.Enter(block)
	b.Pos = op.Pos
	return b, op.Args[0], op.Args[1]
}

// isConstant reports whether v can be computed anywhere, from nothing.
func isConstant(v *ssa.Value) bool {
	switch v.Op {
	case ssa.OpConst, ssa.OpAddr:
		return true
	case ssa.OpTag, ssa.OpUntag, ssa.OpPointer, ssa.OpBitcast:
		return isConstant(v.Args[0])
	}
	return false
}

// eachUse calls visit with each operand in f, and the block in which it is needed.
func eachUse(f *ssa.Func, visit func(used *ssa.Value, in *ssa.Block)) {
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			for i, a := range phi.Args {
				visit(a, b.Preds[i])
			}
		}
		for _, v := range b.Values {
			for _, a := range v.Args {
				visit(a, b)
			}
		}
		for _, c := range b.Controls {
			visit(c, b)
		}
	}
}

// findLive walks back from the uses of each value to its definition, and notes the suspensions on the way.
// The coroutine itself is not saved, since whoever resumes it passes it.
func (s *splitter) findLive(f *ssa.Func) {
	values, uses := make([]*ssa.Value, f.NumValues()), make([][]*ssa.Block, f.NumValues())
	eachUse(f, func(v *ssa.Value, b *ssa.Block) {
		if b != v.Block && !isConstant(v) {
			values[v.ID], uses[v.ID] = v, append(uses[v.ID], b)
		}
	})
	resumed := make([]*suspension, f.NumBlocks())
	for _, state := range s.states {
		resumed[state.op.Block.Succs[0].ID] = state
	}
	s.crosses = make([]int32, f.NumValues())
	seen := make([]*ssa.Value, f.NumBlocks())
	for id, v := range values {
		for work := uses[id]; len(work) > 0; {
			b := work[len(work)-1]
			if work = work[:len(work)-1]; b == v.Block || seen[b.ID] == v {
				continue
			}
			seen[b.ID], work = v, append(work, b.Preds...)
			if state := resumed[b.ID]; state != nil {
				if s.crosses[id]++; v != state.op && v != state.op.Args[0] {
					state.live = append(state.live, v)
				}
			}
		}
	}
}

// assignSlots puts the longest-lived values first, and scalars from the far end, so that a value tends
// to have the same slot in every state and need not be stored again.
func (s *splitter) assignSlots() {
	for _, state := range s.states {
		s.items = max(s.items, 1+int64(len(state.live)))
	}
	for _, state := range s.states {
		slices.SortStableFunc(state.live, func(a, b *ssa.Value) int { return int(s.crosses[b.ID] - s.crosses[a.ID]) })
		boxed := int64(1) // the address of the code, which looks like a double
		for _, v := range state.live {
			if v.Rep == ssa.Boxed {
				boxed++
			}
		}
		nextBoxed, nextPointer, nextScalar := int64(1), boxed, s.items-1
		for _, v := range state.live {
			switch v.Rep {
			case ssa.Boxed:
				state.slots, nextBoxed = append(state.slots, nextBoxed), nextBoxed+1
			case ssa.Ptr:
				state.slots, nextPointer = append(state.slots, nextPointer), nextPointer+1
			default:
				state.slots, nextScalar = append(state.slots, nextScalar), nextScalar-1
			}
		}
		if state.aux = boxed | (nextPointer-boxed)<<16; nextPointer > 0xFFFF {
			panic("more than 65,535 values are live across an await or a yield")
		}
	}
}

// save stores a state's number and values.
func (s *splitter) save(b *ssa.Builder, frame *ssa.Value, number int, values []*ssa.Value) {
	state := s.states[number]
	b.Store(b.Const(ssa.I32, int64(layout.KindFrame)|int64(number)<<layout.ShapeShift), frameAccess(ssa.I32), 0, frame)
	b.Store(b.Const(ssa.I32, state.aux), frameAccess(ssa.I32), auxOffset, frame)
	for i, v := range values {
		b.Store(v, frameAccess(v.Rep), itemOffset(state.slots[i]), frame)
	}
}

// continuation returns the copy of f that starts at its suspensions; see layout.Coroutine.
func (s *splitter) continuation(f *ssa.Func) *ssa.Func {
	g, copier := f.Clone(s.name)
	g.Params, g.Abstract = []ssa.Rep{ssa.Boxed, ssa.Boxed}, true
	locals := map[*ssa.Value]ssa.Local{}
	for _, b := range f.Blocks {
		for v := range b.All {
			if s.crosses[v.ID] > 0 {
				locals[copier.Value(v)] = g.NewLocal(v.Rep)
			}
		}
	}
	body, entry := slices.Clone(g.Blocks), g.NewBlock()
	g.Blocks[0], g.Blocks[len(body)] = entry, g.Blocks[0]
	b := ssa.NewBuilder(g)
	coroutine, sent := b.EmitAux(ssa.OpParam, ssa.Boxed, nil, 0), b.EmitAux(ssa.OpParam, ssa.Boxed, nil, 1)
	frame := b.Emit(ssa.OpUntag, ssa.Ptr, b.Load(ssa.Boxed, frameAccess(ssa.Boxed), frameOffset, b.Emit(ssa.OpUntag, ssa.Ptr, coroutine)))
	for _, block := range body {
		block.Values = slices.DeleteFunc(block.Values, func(v *ssa.Value) bool { return isConstant(v) && b.Append(v) != nil })
	}
	sortConstants(entry)

	numbers, starts := make([]int64, len(s.states)), make([]*ssa.Block, len(s.states))
	for number, state := range s.states {
		op := copier.Value(state.op)
		next := op.Block.Succs[0]
		out, _, result := cut(op)
		values := make([]*ssa.Value, len(state.live))
		numbers[number], starts[number] = int64(layout.KindFrame)|int64(number)<<layout.ShapeShift, g.NewBlock()
		b.Enter(starts[number])
		for i, v := range state.live {
			values[i] = copier.Value(v)
			b.Set(locals[values[i]], b.Load(v.Rep, frameAccess(v.Rep), itemOffset(state.slots[i]), frame))
		}
		if local, isLive := locals[op]; isLive {
			b.Set(local, sent)
		}
		if local, isLive := locals[op.Args[0]]; isLive {
			b.Set(local, coroutine)
		}
		b.Jump(next)
		s.save(out, frame, number, values)
		out.Emit(ssa.OpBarrier, ssa.None, frame, out.Const(ssa.I64, 0))
		out.Return(result)
	}
	b.Enter(entry)
	if len(starts) == 1 {
		b.Jump(starts[0])
	} else {
		b.Switch(b.Load(ssa.I32, frameAccess(ssa.I32), 0, frame), numbers[1:], starts[1:], starts[0])
	}
	demote(body, locals)
	g.PromoteLocals()
	dropUnchanged(g, frame)
	return g
}

// sortConstants puts each constant of a block after the one that it is made from.
func sortConstants(b *ssa.Block) {
	depth := func(v *ssa.Value) (n int) {
		for ; isConstant(v) && len(v.Args) > 0; v = v.Args[0] {
			n++
		}
		return n
	}
	slices.SortStableFunc(b.Values, func(x, y *ssa.Value) int { return depth(x) - depth(y) })
}

// demote makes the blocks write some values to locals where they are defined, and read them where used.
func demote(blocks []*ssa.Block, locals map[*ssa.Value]ssa.Local) {
	for _, block := range blocks {
		var values []*ssa.Value
		add := func(op ssa.Op, rep ssa.Rep, local ssa.Local, args ...*ssa.Value) *ssa.Value {
			v := block.NewValue(op, rep, ssa.Pos{}, args...)
			v.AuxInt, values = int64(local), append(values, v)
			return v
		}
		read := func(operands []*ssa.Value) {
			for i, v := range operands {
				if local, ok := locals[v]; ok {
					operands[i] = add(ssa.OpGetLocal, v.Rep, local)
				}
			}
		}
		write := func(v *ssa.Value) {
			if local, ok := locals[v]; ok {
				add(ssa.OpSetLocal, ssa.None, local, v)
			}
		}
		for _, phi := range block.Phis {
			write(phi)
		}
		// The last value of a try is written in its block too: no landing reads it before it is defined again.
		for _, v := range block.Values {
			read(v.Args)
			values = append(values, v)
			write(v)
		}
		read(block.Controls)
		for _, next := range block.Succs {
			edge := next.PredIndex(block)
			for _, phi := range next.Phis {
				read(phi.Args[edge : edge+1])
			}
		}
		block.Values = values
	}
}

// dropUnchanged removes the stores of what was loaded from the same slot, and the barriers that leaves idle.
func dropUnchanged(f *ssa.Func, frame *ssa.Value) {
	for _, b := range f.Blocks {
		changed := false
		for _, v := range b.Values {
			switch {
			case v.Op == ssa.OpStore && v.Args[1] == frame:
				if from := v.Args[0]; from.Op == ssa.OpLoad && from.Args[0] == frame && from.AuxInt == v.AuxInt {
					v.Remove()
				} else {
					changed = changed || from.Rep.IsRoot()
				}
			case v.Op == ssa.OpBarrier && v.Args[0] == frame && !changed:
				v.Remove()
			}
		}
	}
	f.ResolveCopies()
}
