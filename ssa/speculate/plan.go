package speculate

import (
	"slices"

	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
	"quince/ssa/observe"
)

// A region is a loop, or all of a function that is in no loop, and gets a twin.
type region struct {
	loop   *ssa.Loop // nil for the function
	guards []guard
}

// A guard leaves for the twin unless a guess about a value holds. It stands before an operation, right
// after the value's definition, or on the way into a loop. There the value may be one of the loop's phis.
type guard struct {
	value  *ssa.Value
	guess  facts.Guess
	before *ssa.Value
	header *ssa.Block
}

// An arm is fast versions of one operation, each for when some guesses hold.
type arm struct {
	operation *ssa.Value
	versions  [][]need
}

type planner struct {
	facts    *facts.Result
	fn       *facts.Function
	likely   func(*ssa.Value) Likely
	observed map[*ssa.Value]*observe.Seen
	hot      bool
	dom      *ssa.Dominators
	loops    ssa.Loops
	groups   map[*ssa.Value]*facts.Group // by access
	integral map[*ssa.Value]integralUse
	tested   map[*ssa.Value]bool
	read     map[[2]*ssa.Value]bool // arrays and keys

	regions []*region
	twinned []bool // by block
	arms    []arm
	guarded map[*ssa.Value][]*ssa.Block // where each value's guards begin to hold
}

// A twin doubles its region's code, so enough of that has to gain.
const (
	maxRegion          = 5000 // operations
	maxRegions         = 64   // in one function, all of which each twin rewrites
	maxWeb             = 500  // phis and sums that are followed back
	loopOpsPerGain     = 14
	functionOpsPerGain = 7
	minFunctionGain    = 3
)

// plan chooses the guards of a function.
func (p *planner) plan(layouts *layouts, twins bool) {
	f := p.fn.Func
	if p.hot = p.fn.Heat == facts.Hot; !p.hot && !f.HasCycle() {
		return
	}
	p.dom = f.Dominators()
	p.loops, p.twinned = f.Loops(p.dom), make([]bool, len(f.Blocks))
	p.findIntegralUses()
	p.findTests()
	if twins {
		p.findGroups(layouts)
	}
	needs := map[*ssa.Value][]need{}
	gain, size := map[*ssa.Loop]int{}, map[*ssa.Loop]int{} // under nil, of the code outside loops
	for _, b := range f.Blocks {
		if b.Cold || !reaches(p.fn, b) || p.loops[b.ID] == nil && !p.hot {
			continue
		}
		gains, ops := 0, 0
		for _, v := range b.Values {
			if list := p.needs(v); len(list) > 0 || p.wouldBeDouble(v) {
				needs[v] = list
				gains++
				if l := p.loops[b.ID]; l != nil && l.Header == b { // its test decides what the counter is
					gains += 2
				}
			} else if p.isSpoiltSum(v) {
				gains++
			}
			if v.Op == ssa.OpSuspend {
				ops += maxRegion
			} else if len(v.Args) > 0 && v.Op != ssa.OpRefine {
				ops++
			}
		}
		for _, phi := range b.Phis {
			if p.isUnboundedInteger(phi) {
				gains += 2
			}
		}
		for l := p.loops[b.ID]; ; l = l.Parent {
			if gain[l], size[l] = gain[l]+gains, size[l]+ops; l == nil || l.Parent == nil {
				break
			}
		}
	}
	if twins {
		p.chooseRegions(gain, size, needs)
	}
	for _, b := range f.Blocks {
		if !b.Cold && reaches(p.fn, b) && (p.loops[b.ID] != nil || p.hot) {
			p.chooseArms(b, needs)
		}
	}
}

func (p *planner) chooseRegions(gain, size map[*ssa.Loop]int, needs map[*ssa.Value][]need) {
	f := p.fn.Func
	constructs := p.fn.Is(layout.FlagClass) || p.fn.Closure().Constructs()
	if !constructs && gain[nil] >= minFunctionGain && gain[nil]*functionOpsPerGain >= size[nil] && size[nil] < maxRegion {
		p.fill(&region{}, needs)
	}
	for _, b := range f.Blocks {
		if l := p.loops[b.ID]; l != nil && l.Header == b && !p.twinned[b.ID] && gain[l] > 0 && gain[l]*loopOpsPerGain >= size[l] &&
			size[l] < maxRegion && len(p.regions) < maxRegions {
			p.fill(&region{loop: l}, needs)
		}
	}
}

func (p *planner) contains(r *region, b *ssa.Block) bool {
	if r.loop == nil {
		return p.loops[b.ID] == nil
	}
	return p.loops.Contains(r.loop, b)
}

func (p *planner) fill(r *region, needs map[*ssa.Value][]need) {
	p.guarded = map[*ssa.Value][]*ssa.Block{}
	for _, b := range p.fn.Func.Blocks {
		if !p.contains(r, b) {
			if r.loop == nil {
				clear(p.guarded) // the twin rejoins at a loop
			}
			continue
		}
		p.twinned[b.ID] = true
		for _, phi := range b.Phis {
			if p.isUnboundedInteger(phi) {
				p.guardPhi(r, phi, facts.Guess{Sort: facts.IsInt32, Source: "use"})
			}
		}
		for _, v := range b.Values {
			for _, n := range needs[v] {
				p.guardUse(r, v, n)
			}
			if _, counted := needs[v]; counted && p.wouldBeDouble(v) {
				p.add(r, guard{value: v, guess: facts.Guess{Sort: facts.IsInt32, Source: "use"}}, b)
			}
		}
	}
	if len(r.guards) > 0 {
		p.regions = append(p.regions, r)
	}
}

func (p *planner) isHeaderPhi(v *ssa.Value) bool {
	l := p.loops[v.Block.ID]
	return v.Op == ssa.OpPhi && l != nil && l.Header == v.Block
}

// isUnboundedInteger recognises a loop's variable that is used as a small integer, but not proven one.
func (p *planner) isUnboundedInteger(phi *ssa.Value) bool {
	t := p.typeOf(phi)
	if p.isHeaderPhi(phi) && p.integral[phi]&(asBits|asFactor) != 0 && t.IsInteger() && t.Hi == facts.MaxInteger && t.Lo >= 0 {
		return true // a counter whose sums or products would have to be rounded
	}
	return p.isHeaderPhi(phi) && p.integral[phi]&asIndex != 0 && t.Is(facts.Number) && t.Has(facts.Ranged) && !t.Has(facts.Dynamic) &&
		!t.Without(facts.NegZero).IsInteger() &&
		(!t.Has(facts.Fraction) || p.likely(phi).Sorts&Fraction == 0 || p.integral[phi]&asKey != 0 && p.likely(phi).Seen == nil)
}

func (p *planner) isGuarded(v *ssa.Value, at *ssa.Block) bool {
	return slices.ContainsFunc(p.guarded[v], func(from *ssa.Block) bool { return p.dom.Dominates(from, at) })
}

func (p *planner) add(r *region, g guard, from *ssa.Block) {
	if v := facts.Origin(g.value); !p.isGuarded(v, from) {
		r.guards, p.guarded[v] = append(r.guards, g), append(p.guarded[v], from)
	}
}

func (r *region) header() *ssa.Block {
	if r.loop == nil {
		return nil
	}
	return r.loop.Header
}

// guardUse guards an operand as early as is prudent: a guess about a value that only a rare branch uses
// must not send the whole loop to the twin.
func (p *planner) guardUse(r *region, user *ssa.Value, n need) {
	v, b := facts.Origin(n.operand), user.Block
	if n.guess.IsForAccess() {
		r.guards = append(r.guards, guard{value: n.operand, guess: n.guess, before: user})
		return
	}
	if p.isGuarded(v, b) || p.follows(r, v) {
		return
	}
	if v == n.operand && n.guess.Sort <= facts.IsNumber && n.guess.Sort != facts.IsDivisor {
		p.guardSources(r, v, n.guess, map[*ssa.Value]bool{})
	}
	prudent := v == n.operand && (p.likely(v).Sorts&Nullish == 0 || p.runsEachTimeIn(p.loops[b.ID], b))
	var outermost *ssa.Loop
	for l := p.loops[b.ID]; l != nil && p.contains(r, l.Header) && !p.loops.Contains(l, v.Block); l = l.Parent {
		if outermost = l; p.likely(v).Sorts&Nullish != 0 && !p.runsEachTimeIn(l.Parent, l.Header) {
			break
		}
	}
	switch {
	case prudent && p.isHeaderPhi(v) && p.contains(r, v.Block):
		p.guardPhi(r, v, n.guess)
	case prudent && outermost != nil:
		p.add(r, guard{value: v, guess: n.guess, header: outermost.Header}, outermost.Header)
	case v == n.operand && v.Op != ssa.OpPhi && (v.Block == b || v.Block.Kind == ssa.Try && v.Block.Succs[0] == b && v.Block.End() == slices.Index(v.Block.Values, v)) && !isInput(v) && p.contains(r, v.Block):
		p.add(r, guard{value: v, guess: n.guess}, b)
	default:
		p.add(r, guard{value: n.operand, guess: n.guess, before: user}, b)
	}
}

// guardSources guards the numbers that meet in a phi where they are made, so that they need not be boxed to meet.
func (p *planner) guardSources(r *region, phi *ssa.Value, guess facts.Guess, seen map[*ssa.Value]bool) {
	if phi.Op != ssa.OpPhi || p.isHeaderPhi(phi) || seen[phi] || !p.contains(r, phi.Block) {
		return
	}
	seen[phi] = true
	for i, a := range phi.Args {
		v, own := facts.Origin(a), p.guessNumber(a, true, false)
		if own.Sort == facts.IsNumber && own.Source == "use" {
			own.Sort = guess.Sort
		}
		switch {
		case own.Sort == facts.NoGuess || phi.Block.Preds[i].Cold || !p.contains(r, v.Block) || p.tested[v] || p.follows(r, v):
		case p.isHeaderPhi(v):
			p.guardPhi(r, v, own)
		case v.Op == ssa.OpPhi:
			p.guardSources(r, v, guess, seen)
		default:
			p.add(r, guard{value: v, guess: own}, v.Block)
		}
	}
}

func isInput(v *ssa.Value) bool { return v.Op >= ssa.OpCallee && v.Op <= ssa.OpRestArguments }

// follows reports whether v is arithmetic in the region, which is typed once its own operands are.
func (p *planner) follows(r *region, v *ssa.Value) bool {
	return v.Op > ssa.OpJSAdd && v.Op <= ssa.OpToNumber && p.contains(r, v.Block) ||
		v.Op == ssa.OpJSAdd && p.contains(r, v.Block) && p.isNumeric(v.Args[0]) && p.isNumeric(v.Args[1])
}

// runsEachTimeIn reports whether a block runs in every iteration of a loop that goes round.
func (p *planner) runsEachTimeIn(l *ssa.Loop, b *ssa.Block) bool {
	return l != nil && !slices.ContainsFunc(l.Header.Preds, func(latch *ssa.Block) bool {
		return latch.ID >= l.Header.ID && !p.dom.Dominates(b, latch)
	})
}

// guardPhi guards a loop's variable on the way in, and each value that it gets on the way round.
func (p *planner) guardPhi(r *region, phi *ssa.Value, guess facts.Guess) {
	if p.isGuarded(phi, phi.Block) {
		return
	}
	var next []*ssa.Value
	for i, a := range phi.Args {
		if phi.Block.Preds[i].ID >= phi.Block.ID {
			next = append(next, facts.Origin(a))
		}
	}
	// A sum may well outgrow an int32.
	if guess.Sort <= facts.IsWord && p.integral[phi] == 0 && accumulates(phi, map[*ssa.Value]bool{}) {
		if guess.Sort = facts.IsInteger; p.likely(phi).Seen == nil && !p.addsIntegers(phi, map[*ssa.Value]bool{}) {
			guess.Sort = facts.IsNumber
		}
	}
	p.add(r, guard{value: phi, guess: guess, header: phi.Block}, phi.Block)
	for _, v := range next {
		switch {
		case !p.loops.Contains(p.loops[phi.Block.ID], v.Block) || len(v.Args) == 0 && v.Op != ssa.OpLoadVar:
		case p.isHeaderPhi(v):
			p.guardPhi(r, v, guess)
		default:
			if guess.Sort <= facts.IsNumber {
				p.guardSources(r, v, guess, map[*ssa.Value]bool{})
			}
			p.add(r, guard{value: v, guess: guess}, v.Block)
		}
	}
}

// addsIntegers reports whether all that goes into a sum is likely to be an integer, and not just unknown.
func (p *planner) addsIntegers(v *ssa.Value, web map[*ssa.Value]bool) bool {
	switch v = facts.Origin(v); {
	case web[v]:
		return true
	case v.Op == ssa.OpPhi || v.Op == ssa.OpJSAdd || v.Op == ssa.OpJSSub:
		web[v] = true
		return len(web) < maxWeb && !slices.ContainsFunc(v.Args, func(a *ssa.Value) bool { return !p.addsIntegers(a, web) })
	}
	return v.Op != ssa.OpJSMul && (isInput(v) || p.likely(v).Sorts&(Int|Word) != 0)
}

// accumulates reports whether a phi may get a sum or a product of its own earlier value.
func accumulates(v *ssa.Value, web map[*ssa.Value]bool) bool {
	switch v = facts.Origin(v); {
	case v.Op == ssa.OpJSAdd || v.Op == ssa.OpJSSub || v.Op == ssa.OpJSMul:
		return slices.ContainsFunc(v.Args, func(a *ssa.Value) bool {
			a = facts.Origin(a)
			return web[a] || a.Op != ssa.OpPhi && accumulates(a, web)
		})
	case v.Op != ssa.OpPhi || web[v] || len(web) == maxWeb:
		return false
	}
	web[v] = true
	return slices.ContainsFunc(v.Args, func(a *ssa.Value) bool { return accumulates(a, web) })
}

// chooseArms gives fast arms to the calls in a block, and to the accesses that no twin covers.
func (p *planner) chooseArms(b *ssa.Block, needs map[*ssa.Value][]need) {
	for _, v := range b.Values {
		list := slices.DeleteFunc(needs[v], func(n need) bool { return n.guess.IsForAccess() || n.guess.Sort == facts.IsDivisor })
		switch {
		case v.Op == ssa.OpCallJS && len(list) == 0:
			if versions := p.guessCallees(v); versions != nil {
				p.arms = append(p.arms, arm{v, versions})
			} else if list := p.guessVisit(v); list != nil {
				p.arms = append(p.arms, arm{v, [][]need{list}})
			}
		case p.twinned[b.ID] || len(list) == 0:
		case v.Op >= ssa.OpJSAdd && v.Op <= ssa.OpJSDiv && !slices.ContainsFunc(list, func(n need) bool { return n.guess.Sort != facts.IsNumber }),
			v.Op == ssa.OpCallJS, v.Op == ssa.OpGetProp && v.Name() != "length",
			(v.Op == ssa.OpGetElem || v.Op == ssa.OpSetElem || v.Op == ssa.OpGetProp) && list[0].guess.Sort == facts.IsTyped:
			p.arms = append(p.arms, arm{v, [][]need{list}})
		}
	}
}
