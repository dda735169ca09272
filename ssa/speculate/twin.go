package speculate

import (
	"cmp"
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
	p.keepResultsInLoops()
	twins := make([]*twin, len(p.regions))
	for i, r := range p.regions {
		twins[i] = &twin{region: r, blocks: slices.DeleteFunc(slices.Clone(f.Blocks), func(b *ssa.Block) bool { return !p.contains(r, b) })}
	}
	arms := map[*ssa.Value][][]armTest{}
	for _, a := range p.arms {
		for _, needs := range a.versions {
			var tests []armTest
			for _, n := range needs {
				tests = append(tests, armTest{slices.Index(a.operation.Args, n.operand), n.guess})
			}
			arms[a.operation] = append(arms[a.operation], tests)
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
				if g.guess.IsForAccess() == last {
					t.place(g)
				}
			}
		}
	}
	for _, t := range twins {
		t.renameInvariants()
	}
	for _, t := range twins {
		t.copy(f, originals)
	}
	for _, t := range twins {
		t.keepApart(f, twins[0], originals)
	}
	f.Expand(func(v *ssa.Value) bool { return arms[v] != nil }, func(b *ssa.Builder, v *ssa.Value) { addArm(b, v, arms[v], originals) })
	f.PromoteLocals()
	f.Sort()
}

// keepResultsInLoops deals with an operation that has a handler, and after which its loop ends. The block that
// gets its result must be copied with it, so the loop is left from there.
func (p *planner) keepResultsInLoops() {
	for i := 0; i < len(p.fn.Func.Blocks); i++ {
		b := p.fn.Func.Blocks[i]
		if b.Kind != ssa.Try || p.loops[b.ID] == p.loops[b.Succs[0].ID] {
			continue
		}
		next := b.Succs[0]
		next.SplitBefore(next.Start())
		p.loops = append(p.loops, p.loops[next.ID])
		p.loops[next.ID] = p.loops[b.ID]
	}
}

type twin struct {
	*region
	blocks     []*ssa.Block
	first      *ssa.Block                // where the region is entered
	entrances  map[*ssa.Block]*ssa.Block // by header: the last block on the way into a loop
	carried    [][2]*ssa.Value           // each phi of the region's loop, with the one at its entrance
	tests      []*ssa.Value              // each ends a block, which for now jumps on whatever the outcome
	invariants []*ssa.Value              // the tests, at the entrance, of values from outside the loop
	copier     *ssa.Copier               // from the fast version to the twin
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
	case isInput(v):
		b = t.first
	default:
		at = max(b.Start(), slices.Index(b.Values, v)+1)
		for at < len(b.Values) && b.Values[at].Op == ssa.OpResult {
			at++
		}
	}
	g.guess.Twin = true
	test := b.NewValue(ssa.OpExpect, ssa.Bool, v.Pos, v)
	if test.Aux = &g.guess; g.before != nil {
		test.Pos = g.before.Pos
	}
	if g.guess.Sort == facts.HasElement || g.guess.Sort == facts.CanIndex {
		test.Args = append(test.Args, g.before.Args[1:]...)
	}
	b.Values = slices.Insert(b.Values, at, test)
	rest := b.SplitBefore(at + 1)
	if t.blocks, t.tests = append(t.blocks, rest), append(t.tests, test); g.header != nil {
		t.entrances[g.header] = rest
	}
}

// entrance lists the blocks of the guards on the way into the region's loop.
func (t *twin) entrance() (blocks []*ssa.Block) {
	for b := t.first; b != t.header(); b = b.Succs[0] {
		blocks = append(blocks, b)
	}
	return blocks
}

// renameInvariants gives a new name, after the guards at a loop's entrance, to each outside value that those test.
// The entrance will be copied, and the name then becomes a phi that keeps what both copies have shown.
func (t *twin) renameInvariants() {
	if t.loop == nil {
		return
	}
	entrance, names := t.entrance(), map[*ssa.Value]*ssa.Value{}
	last := entrance[len(entrance)-1]
	for _, test := range t.tests {
		if v := test.Args[0]; slices.Contains(entrance, test.Block) && v.Block != t.first && names[v] == nil {
			t.invariants = append(t.invariants, test)
			names[v] = last.NewValue(ssa.OpBox, ssa.Boxed, v.Pos, v)
			last.Values = append(last.Values, names[v])
		}
	}
	rename := func(values []*ssa.Value) {
		for i, v := range values {
			values[i] = cmp.Or(names[v], v)
		}
	}
	for _, b := range t.blocks {
		if !slices.Contains(entrance, b) {
			for v := range b.All {
				rename(v.Args)
			}
			rename(b.Controls)
		}
	}
}

// keepApart spares a loop's fast version, and the fast code round it, from meeting the twins' unknown values. Cold
// paths enter the loop through a copy of its guards, and the loop's twin leaves for that of the function, if it has one.
func (t *twin) keepApart(f *ssa.Func, function *twin, originals map[*ssa.Value]*ssa.Value) {
	if t.loop == nil {
		return
	}
	entrance := t.entrance()
	c := f.CopyRegion(entrance)
	for _, b := range entrance {
		c.Block(b).Cold = true
		for _, v := range b.Values {
			if originals[c.Value(v)] = v; v.Op == ssa.OpExpect {
				guess := *v.Aux.(*facts.Guess)
				c.Value(v).Aux = &guess
			}
		}
	}
	for _, pred := range slices.Clone(t.first.Preds) {
		if pred.Cold && pred.Kind != ssa.Try {
			pred.Redirect(slices.Index(pred.Succs, t.first), c.Block(t.first))
		}
	}
	for _, b := range t.blocks {
		for i, s := range t.copier.Block(b).Succs {
			if function.loop == nil && function.copier.Block(s) != s {
				t.copier.Block(b).Redirect(i, function.copier.Block(s))
			}
		}
	}
}

func (t *twin) copy(f *ssa.Func, originals map[*ssa.Value]*ssa.Value) {
	f.DemoteRegion(t.blocks)
	c := f.CopyRegion(t.blocks)
	t.copier = c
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
	for _, b := range t.blocks { // cold code needs no fast version
		for i, s := range b.Succs {
			if !b.Cold && s.Cold && b.Kind != ssa.Try && c.Block(s) != s && !slices.Contains(b.Succs, c.Block(s)) {
				b.Redirect(i, c.Block(s))
			}
		}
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
	if hopeless, ok := t.noteHopeless(f); ok {
		b.Guard(b.Not(b.Get(hopeless)), header)
	}
	for _, pair := range t.carried {
		b.Set(ssa.Incoming(pair[1]), b.Get(ssa.Incoming(pair[0])))
	}
	b.Jump(t.first)
}

// noteHopeless returns a local that says whether a guard at the loop's entrance has failed on a value that the loop
// does not change. The twin then has no reason to go back.
func (t *twin) noteHopeless(f *ssa.Func) (hopeless ssa.Local, ok bool) {
	for _, test := range t.invariants {
		if !ok {
			hopeless, ok = f.NewLocal(ssa.Bool), true
			t.first.Prepend(0, ssa.Pos{}, func(b *ssa.Builder) { b.Set(hopeless, b.Bool(false)) })
		}
		edge := test.Block.SplitEdge(1)
		edge.Prepend(0, ssa.Pos{}, func(b *ssa.Builder) { b.Set(hopeless, b.Bool(true)) })
	}
	return hopeless, ok
}

// An armTest is a guess about one of an operation's arguments.
type armTest struct {
	argument int
	guess    facts.Guess
}

// addArm replaces v with copies: one for when each set of guesses holds, and a cold one.
func addArm(b *ssa.Builder, v *ssa.Value, versions [][]armTest, originals map[*ssa.Value]*ssa.Value) {
	after, result := b.NewBlock(), b.Func.NewLocal(ssa.Boxed)
	for i, tests := range append(versions, nil) {
		next := b.NewBlock()
		next.Cold = next.Cold || i+1 >= len(versions)
		for _, test := range tests {
			b.Guard(b.EmitAux(ssa.OpExpect, ssa.Bool, &test.guess, 0, v.Args[test.argument]), next)
		}
		copied := b.EmitAux(v.Op, v.Rep, v.Aux, v.AuxInt, v.Args...)
		if originals[copied] = v; v.Rep != ssa.None {
			b.Set(result, copied)
		}
		b.Jump(after)
		b.Enter(next)
	}
	if b.Enter(after); v.Rep != ssa.None {
		v.ReplaceWith(b.Get(result))
	}
}
