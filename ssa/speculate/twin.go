package speculate

import (
	"slices"

	"quince/ssa"
	"quince/ssa/facts"
)

// A twin is a copy of a region's blocks in the same function, entered wherever a guard fails. The values
// that are live there are the frame state: they reach the twin as the arguments of its phis, so every
// pass sees them as ordinary uses. A loop's twin finishes one iteration and goes back through the
// guards at the loop's entrance:
//
//	entrance: guards ──> fast header ──> guard ──> ... ──> fast header
//	    ^        └─────> twin header ──>   └─────> twin of the rest ─┐
//	    └────────────────────────────────────────────────────────────┘

func (p *planner) rewrite(originals map[*ssa.Value]*ssa.Value) {
	f := p.fn.Func
	twins := make([]*twin, len(p.regions))
	for i, r := range p.regions {
		twins[i] = &twin{region: r, blocks: slices.DeleteFunc(slices.Clone(f.Blocks), func(b *ssa.Block) bool { return !p.contains(r, b) })}
	}
	arms := map[*ssa.Value][]armTest{}
	for _, a := range p.arms {
		for _, n := range a.needs {
			arms[a.operation] = append(arms[a.operation], armTest{slices.Index(a.operation.Args, n.operand), n.guess})
		}
	}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op == ssa.OpRefine {
				v.ReplaceWith(v.Args[0])
			}
		}
	}
	f.ResolveCopies()
	for _, t := range twins {
		t.makeEntrances(f, p.loops)
	}
	// A guard for one access must come right before it, so those go in last.
	for _, last := range [...]bool{false, true} {
		for _, t := range twins {
			for _, g := range t.guards {
				if g.guess.Sort >= facts.HasFields == last {
					t.place(g)
				}
			}
		}
	}
	for _, t := range twins {
		t.copy(f, originals)
	}
	f.Expand(func(v *ssa.Value) bool { return arms[v] != nil }, func(b *ssa.Builder, v *ssa.Value) { addArm(b, v, arms[v], originals) })
	f.PromoteLocals()
}

type twin struct {
	*region
	blocks    []*ssa.Block
	first     *ssa.Block                // where the region is entered
	entrances map[*ssa.Block]*ssa.Block // by header: the last block on the way into a loop
	carried   [][2]*ssa.Value           // each phi of the region's loop, with the one at its entrance
	tests     []*ssa.Value              // each ends a block, which for now jumps on whatever the outcome
}

func (t *twin) makeEntrances(f *ssa.Func, loops ssa.Loops) {
	t.entrances = map[*ssa.Block]*ssa.Block{}
	enter := func(header *ssa.Block) {
		if header != nil && t.entrances[header] == nil {
			t.entrances[header] = header.SplitEntry(func(pred *ssa.Block) bool {
				return int(pred.ID) >= len(loops) || !loops.Contains(loops[header.ID], pred)
			})
			t.blocks = append(t.blocks, t.entrances[header])
		}
	}
	enter(t.header())
	for _, g := range t.guards {
		enter(g.header)
	}
	if t.loop != nil {
		t.first = t.entrances[t.header()]
		for i, phi := range t.header().Phis {
			t.carried = append(t.carried, [2]*ssa.Value{phi, t.first.Phis[i]})
		}
		return
	}
	inputs := 0 // are read once, for both versions
	for i, v := range f.Entry().Values {
		if isInput(v) {
			inputs = i + 1
		}
	}
	t.first = f.Entry().SplitBefore(inputs)
	t.blocks[0] = t.first
}

// place adds a guard's test, and ends a block there.
func (t *twin) place(g guard) {
	v := g.value.Resolved()
	b, at := v.Block, 0
	switch {
	case g.header != nil:
		if b = t.entrances[g.header]; v.Op == ssa.OpPhi && v.Block == g.header {
			v = v.Args[g.header.PredIndex(b)]
		}
		at = len(b.Values)
	case g.before != nil:
		b = g.before.Block
		at = slices.Index(b.Values, g.before)
	case b.Kind == ssa.Try && b.Values[len(b.Values)-1] == v:
		b = b.Succs[0]
		at = b.Start()
	default:
		at = max(b.Start(), slices.Index(b.Values, v)+1)
	}
	g.guess.Twin = true
	test := b.NewValue(ssa.OpExpect, ssa.Bool, v.Pos, v)
	if test.Aux = &g.guess; g.before != nil {
		test.Pos = g.before.Pos
	}
	b.Values = slices.Insert(b.Values, at, test)
	rest := b.SplitBefore(at + 1)
	if t.blocks, t.tests = append(t.blocks, rest), append(t.tests, test); g.header != nil {
		t.entrances[g.header] = rest
	}
}

func (t *twin) copy(f *ssa.Func, originals map[*ssa.Value]*ssa.Value) {
	f.DemoteRegion(t.blocks)
	c := f.CopyRegion(t.blocks)
	for _, b := range t.blocks {
		c.Block(b).Cold = true
		for _, v := range b.Values {
			originals[c.Value(v)] = v
		}
	}
	for _, test := range t.tests {
		c.Value(test).Remove()
		b := test.Block
		b.Kind, b.Controls = ssa.If, []*ssa.Value{test}
		b.AddEdge(c.Block(b.Succs[0]))
	}
	if t.loop == nil {
		return
	}
	b := ssa.NewBuilder(f)
	again, header := b.NewColdBlock(), c.Block(t.header())
	for _, latch := range slices.Clone(header.Preds) {
		if latch != c.Block(t.entrances[t.header()]) {
			latch.Redirect(slices.Index(latch.Succs, header), again)
		}
	}
	b.Enter(again)
	for _, pair := range t.carried {
		b.Set(ssa.Incoming(pair[1]), b.Get(ssa.Incoming(pair[0])))
	}
	b.Jump(t.first)
}

// An armTest is a guess about one of an operation's arguments.
type armTest struct {
	argument int
	guess    facts.Guess
}

// addArm replaces v with two copies: one for when the guesses hold, and a cold one.
func addArm(b *ssa.Builder, v *ssa.Value, tests []armTest, originals map[*ssa.Value]*ssa.Value) {
	slow, after, result := b.NewColdBlock(), b.NewBlock(), b.Func.NewLocal(ssa.Boxed)
	for _, test := range tests {
		b.Guard(b.EmitAux(ssa.OpExpect, ssa.Bool, &test.guess, 0, v.Args[test.argument]), slow)
	}
	for range 2 {
		copied := b.EmitAux(v.Op, v.Rep, v.Aux, v.AuxInt, v.Args...)
		if originals[copied] = v; v.Rep != ssa.None {
			b.Set(result, copied)
		}
		b.Jump(after)
		b.Enter(slow)
	}
	if b.Enter(after); v.Rep != ssa.None {
		v.ReplaceWith(b.Get(result))
	}
}
