// Package opt holds the optimisations that need no knowledge of JavaScript: each is a function that
// rewrites one ssa.Func in place. It imports only ssa and the leaf packages.
package opt

import (
	"slices"

	"quince/ssa"
)

// Inline replaces each call for which choose returns a body with a copy of that body. The calls in
// the copies stay as they are.
func Inline(f *ssa.Func, choose func(call *ssa.Value) *ssa.Func) bool {
	bodies := map[*ssa.Value]*ssa.Func{}
	var extractions []*ssa.Value
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op == ssa.OpResult {
				extractions = append(extractions, v)
			} else if v.Op == ssa.OpCall {
				if body := choose(v); body != nil {
					bodies[v] = body
				}
			}
		}
	}
	if len(bodies) == 0 {
		return false
	}
	tuples := map[*ssa.Value][]*ssa.Value{}
	f.Expand(func(v *ssa.Value) bool { return v.Op == ssa.OpCall && bodies[v] != nil }, func(b *ssa.Builder, call *ssa.Value) {
		// A call that is known not to throw may come before its block's handler is in force.
		landing := b.Landing
		if !throws(call) {
			b.Landing = nil
		}
		results := Splice(b, bodies[call], call.Args...)
		b.Landing = landing
		if call.Rep == ssa.Tuple {
			tuples[call] = results
		} else if call.Rep != ssa.None {
			call.ReplaceWith(results[0])
		}
	})
	for _, v := range extractions {
		if results := tuples[v.Args[0]]; results != nil {
			v.ReplaceWith(results[v.AuxInt])
		}
	}
	f.ResolveCopies()
	f.Sort()
	return true
}

// Splice adds a copy of a function's body at the builder, and returns its results.
func Splice(b *ssa.Builder, body *ssa.Func, args ...*ssa.Value) []*ssa.Value {
	f := b.Func
	f.Mentions = append(f.Mentions, body.Mentions...)
	f.Reflects |= body.Reflects
	firstSlot := int64(len(f.Slots))
	f.Slots = append(f.Slots, body.Slots...)
	position := splicePositions(f, body, b.Pos)

	c := ssa.NewCopier(body, f)
	for _, param := range body.Entry().Values[:body.AfterParams()] {
		c.Values[param.ID] = args[param.AuxInt]
	}
	c.Copy(body.Blocks)
	cold := b.Block().Cold
	after := b.NewBlock()
	b.Jump(c.Block(body.Entry()))
	for _, rep := range body.Results {
		after.NewPhi(rep)
	}
	for _, original := range body.Blocks {
		block := c.Block(original)
		block.Cold = block.Cold || cold
		for _, v := range block.Values {
			v.Pos = position(v.Pos)
			if v.Op == ssa.OpSlot {
				v.AuxInt += firstSlot
			}
		}
		if block.Kind == ssa.Return {
			for i, result := range block.Controls {
				after.Phis[i].Args = append(after.Phis[i].Args, result)
			}
			block.Kind, block.Controls = ssa.Jump, nil
			block.AddEdge(after)
		}
		if b.Landing != nil && block.Kind != ssa.Try {
			catchIn(b, block)
		}
	}
	b.Enter(after)
	return slices.Clone(after.Phis)
}

// splicePositions returns the map from positions in body to positions in f. Code that stack traces
// do not show takes the position of the call.
func splicePositions(f, body *ssa.Func, call ssa.Pos) func(ssa.Pos) ssa.Pos {
	if body.Origin.File == "" {
		return func(ssa.Pos) ssa.Pos { return call }
	}
	f.Inlined = append(f.Inlined, ssa.Inlined{Origin: body.Origin, Symbol: body.Name, Call: call})
	base := int32(len(f.Inlined))
	for _, inner := range body.Inlined {
		inner.Call.Inlined += base
		f.Inlined = append(f.Inlined, inner)
	}
	return func(pos ssa.Pos) ssa.Pos {
		if pos == atCall {
			return call
		}
		pos.Inlined += base
		return pos
	}
}

// catchIn splits a block so that its exceptions go to the builder's landing.
func catchIn(b *ssa.Builder, block *ssa.Block) {
	if !slices.ContainsFunc(block.Values, throws) {
		return
	}
	ending := &ssa.Block{}
	block.MoveEnd(ending)
	values := block.Values
	block.Values = nil
	b.Enter(block)
	for _, v := range values {
		b.Append(v)
	}
	ending.MoveEnd(b.Block())
}

func throws(v *ssa.Value) bool { return v.Effects().Has(ssa.Throws) }

// InlineLeaves inlines the runtime's small functions: those that are no larger than a call
// everywhere, and the others in the blocks for which hot holds.
func InlineLeaves(f *ssa.Func, runtime ssa.Runtime, hot func(*ssa.Block) bool) bool {
	return Inline(f, func(call *ssa.Value) *ssa.Func {
		callee := call.Callee()
		if callee.Name == f.Name || !callee.AlwaysInline && !(callee.Inline && hot(call.Block)) {
			return nil
		}
		return runtime.Body(callee.Name)
	})
}
