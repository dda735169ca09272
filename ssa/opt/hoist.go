package opt

import (
	"slices"

	"quince/ssa"
)

// maxLoopWriters bounds the work that a loop may ask for each of its loads.
const maxLoopWriters = 200

// A loopBody is a loop with one way in, whose blocks are listed in order.
type loopBody struct {
	*ssa.Loop
	preheader *ssa.Block
	blocks    []*ssa.Block
}

// findLoops gives each loop one way in, through a block that only jumps to its header, and
// lists the loops, inner ones first. It leaves out those that only an exception enters.
//
// A cold way back, as from a twin, goes through that block too. So the code on it is no part of the loop, and what it
// does keeps nothing from being hoisted.
func findLoops(f *ssa.Func) ([]*loopBody, ssa.Loops) {
	if !f.HasCycle() {
		return nil, make(ssa.Loops, len(f.Blocks))
	}
	loops := f.Loops(f.Dominators())
	count := len(f.Blocks)
	enters := func(header *ssa.Block) func(*ssa.Block) bool {
		within := func(p *ssa.Block) bool { return int(p.ID) < len(loops) && loops.Contains(loops[header.ID], p) }
		turnsHot := slices.ContainsFunc(header.Preds, func(p *ssa.Block) bool { return within(p) && !p.Cold })
		return func(p *ssa.Block) bool { return !within(p) || p.Cold && turnsHot }
	}
	entrance := func(header *ssa.Block) *ssa.Block {
		entering := enters(header)
		if at := slices.IndexFunc(header.Preds, entering); at >= 0 && !slices.ContainsFunc(header.Preds[at+1:], entering) {
			return header.Preds[at]
		}
		return nil
	}
	for _, b := range f.Blocks[:count] {
		if l := loops[b.ID]; l != nil && l.Header == b && !b.IsLanding() && (entrance(b) == nil || entrance(b).Kind != ssa.Jump) {
			b.SplitEntry(enters(b))
		}
	}
	if len(f.Blocks) > count {
		f.Sort()
		f.RemoveTrivialPhis()
		loops = f.Loops(f.Dominators())
	}
	var list []*loopBody
	bodies := map[*ssa.Loop]*loopBody{}
	for _, b := range f.Blocks {
		if l := loops[b.ID]; l != nil && l.Header == b && !b.IsLanding() && entrance(b) != nil {
			bodies[l] = &loopBody{Loop: l, preheader: entrance(b)}
			list = append(list, bodies[l])
		}
		for l := loops[b.ID]; l != nil; l = l.Parent {
			if body := bodies[l]; body != nil {
				body.blocks = append(body.blocks, b)
			}
		}
	}
	slices.Reverse(list)
	return list, loops
}

// canSpeculate reports whether v may run where its arguments are defined, even if it would not have.
func canSpeculate(v *ssa.Value) bool {
	switch v.Op {
	case ssa.OpLoad:
		return v.Access.Safe
	case ssa.OpDiv, ssa.OpDivU, ssa.OpRem, ssa.OpRemU:
		return v.Rep.IsFloat()
	case ssa.OpCall:
		return v.Callee().Total
	case ssa.OpUntag, ssa.OpTag, ssa.OpCallIndirect:
		return false
	case ssa.OpBitcast:
		return !v.Rep.IsRoot()
	}
	return v.Op.IsMachine() && v.Effects() == ssa.Effects{}
}

// canMove is canSpeculate for a value that may be certain to run.
func canMove(v *ssa.Value, certain bool) bool {
	e := v.Effects()
	return canSpeculate(v) || certain && e.Traits == 0 && e.Writes == 0 && (v.Op.IsMachine() || v.Op == ssa.OpCast) && v.Rep != ssa.Tuple && (e.Reads == 0 || v.Op == ssa.OpLoad)
}

// keepsGoing reports whether what follows v is certain to run if v does.
func keepsGoing(v *ssa.Value) bool { return v.Op == ssa.OpStore || v.Effects().Removable() }

// HoistInvariants moves what does not change in a loop to before it.
//
// A load whose place is written in the loop only by stores to that very place, or on cold paths, is
// kept in a register too: it is read before the loop and again after each cold writer. So an array's
// store and length stay cached although its miss arm may grow it.
func HoistInvariants(f *ssa.Func) {
	bodies, loops := findLoops(f)
	tests := map[*ssa.Value]bool{}
	for _, b := range f.Blocks {
		if b.Kind == ssa.If && loops[b.ID] != nil {
			tests[b.Controls[0]] = true
		}
	}
	locals := map[cached]ssa.Local{} // nested loops share them
	for _, loop := range bodies {
		if loop.Header.Cold {
			continue
		}
		calls := slices.ContainsFunc(loop.blocks, makesHotCall)
		h := hoister{loop: loop, loops: loops, writers: writersIn(loop.blocks), tests: tests, calls: calls, locals: locals}
		for _, b := range loop.blocks {
			if !b.Cold && loops[b.ID] == loop.Loop {
				h.hoistFrom(b)
			}
		}
		h.refreshCaches()
	}
	f.PromoteLocals()
}

type hoister struct {
	loop    *loopBody
	loops   ssa.Loops
	writers []*ssa.Value
	tests   map[*ssa.Value]bool // a branch uses them, and needs their flags
	calls   bool                // nothing stays in a register across an iteration
	locals  map[cached]ssa.Local
	models  []*ssa.Value // a load of each cached place, in the preheader
}

func (h *hoister) hoistFrom(b *ssa.Block) {
	preheader := h.loop.preheader
	certain := b == h.loop.Header // runs whenever the preheader does
	b.Values = slices.DeleteFunc(b.Values, func(v *ssa.Value) bool {
		certain = certain && keepsGoing(v)
		if !canMove(v, certain) || h.tests[v] || slices.ContainsFunc(v.Args, func(a *ssa.Value) bool { return h.loops.Contains(h.loop.Loop, a.Block) }) {
			return false
		}
		if beatsReload := v.Op == ssa.OpDiv || v.Op == ssa.OpSqrt || v.Op == ssa.OpLoad && v.Access.Heap == 0; h.calls && !beatsReload {
			return false
		}
		if v.Effects().Reads != 0 {
			p := placeOf(v)
			if len(h.writers) > maxLoopWriters {
				return false
			}
			if isClobbered(p, h.writers) {
				h.cache(v, p)
				return false
			}
		}
		v.Block = preheader
		preheader.Values = append(preheader.Values, v)
		return true
	})
}

// cached names what a local holds.
type cached struct {
	place
	rep    ssa.Rep
	signed bool
}

func cacheKey(load *ssa.Value) cached { return cached{placeOf(load), load.Rep, load.Access.Signed} }

func reload(b *ssa.Builder, load *ssa.Value) *ssa.Value {
	again := b.Load(load.Rep, load.Access, load.AuxInt, load.Args...)
	again.Aux = load.Aux
	return again
}

func storesTo(w, load *ssa.Value) bool {
	return w.Op == ssa.OpStore && placeOf(w) == placeOf(load) && sameMachineRep(w.Args[0].Rep, load.Rep) && 8*int(w.Access.Size) == load.Rep.Bits()
}

// cache turns a load into the read of a local, if its place can be kept up to date cheaply.
func (h *hoister) cache(load *ssa.Value, p place) {
	f, key := load.Block.Func, cacheKey(load)
	if !slices.ContainsFunc(h.models, func(m *ssa.Value) bool { return cacheKey(m) == key }) {
		if len(h.models) == 8 || slices.ContainsFunc(h.writers, func(w *ssa.Value) bool {
			return clobbers(w, p) && !storesTo(w, load) && (!load.Access.Safe || !w.Block.Cold || w.Rep == ssa.Tuple || w.Block.Kind == ssa.Try)
		}) {
			return
		}
		if _, ok := h.locals[key]; !ok {
			h.locals[key] = f.NewLocal(load.Rep)
		}
		b := ssa.NewBuilder(f)
		b.Enter(h.loop.preheader)
		model := reload(b, load)
		b.Set(h.locals[key], model)
		h.models = append(h.models, model)
	}
	load.Reset(ssa.OpGetLocal)
	load.AuxInt = int64(h.locals[key])
}

func (h *hoister) refreshCaches() {
	for _, model := range h.models {
		p := placeOf(model)
		local := h.locals[cacheKey(model)]
		for _, w := range h.writers {
			if !clobbers(w, p) {
				continue
			}
			w.Block.Prepend(slices.Index(w.Block.Values, w)+1, w.Pos, func(b *ssa.Builder) {
				if storesTo(w, model) {
					b.Set(local, w.Args[0])
				} else {
					b.Set(local, reload(b, model))
				}
			})
		}
	}
}
