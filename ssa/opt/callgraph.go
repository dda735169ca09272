package opt

import (
	"slices"
	"sync"

	"quince/obj"
	"quince/ssa"
)

// A Node is a function among those that are compiled together.
type Node struct {
	Func   *ssa.Func
	Callee *ssa.Callee   // shared by all its calls
	Data   []*obj.Symbol // that were made for it
	Calls  []*Node       // distinct
	// Order numbers the functions so that a callee comes before its callers, but in a cycle.
	Order int
	// Recursive says that it is the target of a call that closes a cycle.
	Recursive bool
	// Hot says that it may be called from a loop or a recursion.
	Hot bool
	// Unused says that it is unlikely ever to run.
	Unused bool
	// Measured says that a profile decided Hot.
	Measured bool
	Sites    int // direct calls of it

	inlined func() inlining
}

// An inlining is what a caller would get of a finished function.
type inlining struct {
	body   *ssa.Func
	weight int
	opaque bool // it always runs unknown code, which makes most of what inlining would show useless
}

// A CallGraph finds the node that a call calls.
type CallGraph map[*ssa.Callee]*Node

// Target returns the function that v calls directly, or nil.
func (g CallGraph) Target(v *ssa.Value) *Node {
	if v.Op != ssa.OpCall {
		return nil
	}
	return g[v.Callee()]
}

// NewCallGraph fills in the nodes and sorts them by Order. A node that is Hot already makes its callees so.
func NewCallGraph(nodes []*Node) CallGraph {
	g := CallGraph{}
	for _, n := range nodes {
		g[n.Callee], n.Order = n, -1
		n.inlined = sync.OnceValue(func() inlining {
			body := n.Func
			if body.Size() < callerBudget {
				body = forInlining(body, n.Callee)
			}
			return inlining{body, weight(body), callsUnknown(body)}
		})
	}
	last := map[*Node]*Node{}
	for _, n := range nodes {
		var loops ssa.Loops
		for _, b := range n.Func.Blocks {
			for _, v := range b.Values {
				target := g.Target(v)
				if target == nil {
					continue
				}
				if loops == nil {
					loops = n.Func.Loops(n.Func.Dominators())
				}
				target.Sites++
				target.Hot = target.Hot || loops[b.ID] != nil && !b.Cold && !n.Unused && !target.Measured
				if last[target] != n {
					last[target] = n
					n.Calls = append(n.Calls, target)
				}
			}
		}
	}
	const open = -2
	next := 0
	var visit func(*Node)
	visit = func(n *Node) {
		n.Order = open
		for _, callee := range n.Calls {
			if callee.Order == open {
				callee.Recursive, callee.Hot = true, callee.Hot || !callee.Measured
			} else if callee.Order < 0 {
				visit(callee)
			}
		}
		n.Order = next
		next++
	}
	for _, n := range nodes {
		if n.Order == -1 {
			visit(n)
		}
	}
	slices.SortFunc(nodes, func(a, b *Node) int { return a.Order - b.Order })
	for _, n := range slices.Backward(nodes) {
		for _, callee := range n.Calls {
			callee.Hot = callee.Hot || n.Hot && !callee.Measured
		}
	}
	return g
}

// SummarizeEffects gives each Callee the effects of its body, and of the stack check if it is recursive.
func (g CallGraph) SummarizeEffects(nodes []*Node) {
	summaries := make([]ssa.Effects, len(nodes))
	for i, n := range nodes {
		// It may not terminate, so a call is never dropped or merged.
		e := ssa.Effects{Traits: ssa.Required}
		if n.Recursive {
			e.Traits |= ssa.Throws | ssa.Allocates
		}
		for _, b := range n.Func.Blocks {
			for _, v := range b.Values {
				if own := v.Effects(); g.Target(v) == nil && !initializes(v) {
					if own.Has(ssa.NoReturn) && !own.Has(ssa.CallsUnknown) {
						own.Writes = 0
					}
					e = e.Union(own)
				}
			}
		}
		summaries[i] = e
	}
	for changed := true; changed; {
		changed = false
		for i, n := range nodes {
			for _, callee := range n.Calls {
				e := summaries[i].Union(summaries[callee.Order])
				changed, summaries[i] = changed || e != summaries[i], e
			}
		}
	}
	for i, n := range nodes {
		n.Callee.Effects = summaries[i]
	}
}

// initializes recognises a store into a cell that the same call made, which no caller has loaded from.
func initializes(v *ssa.Value) bool { return v.Op == ssa.OpStore && v.Args[1].Op == ssa.OpNewCell }

// The sizes, in operations, that decide what is inlined.
const (
	smallBody     = 10  // anywhere
	hotBody       = 90  // at a hot call
	measuredBody  = 240 // of a function that a profile found hot
	onlyCallBody  = 250 // at a hot call that is the only one, and twice that in a loop
	recursiveBody = 180 // into itself
	callerBudget  = 1500
)

// weight estimates the size of a function's code.
func weight(f *ssa.Func) int {
	hot, cold := 0, 0
	for _, b := range f.Blocks {
		n := len(b.Succs) / 2
		for _, v := range b.Values {
			if len(v.Args) > 0 {
				n++
			}
			if v.Op == ssa.OpSuspend {
				return callerBudget
			}
			if v.Op == ssa.OpCall || v.Op == ssa.OpCallIndirect {
				n += 3
			}
		}
		if b.Cold {
			cold += n
		} else {
			hot += n
		}
	}
	return hot + cold/4
}

// callsUnknown reports whether a function runs unknown code on every hot path.
func callsUnknown(f *ssa.Func) bool {
	quiet := make([]bool, len(f.Blocks))
	for _, b := range f.Blocks {
		quiet[b.ID] = !b.Cold && (b.ID == 0 || slices.ContainsFunc(b.Preds, func(p *ssa.Block) bool { return quiet[p.ID] })) &&
			!slices.ContainsFunc(b.Values, func(v *ssa.Value) bool { return v.Effects().Has(ssa.CallsUnknown) })
		if quiet[b.ID] && b.Kind == ssa.Return {
			return false
		}
	}
	return true
}

// InlineCalls inlines the calls in n that are worth it, from among the functions before it in Order,
// which must be finished.
func (g CallGraph) InlineCalls(n *Node) bool {
	f := n.Func
	loops := f.Loops(f.Dominators())
	budget := callerBudget
	return Inline(f, func(call *ssa.Value) *ssa.Func {
		target := g.Target(call)
		if target == nil || target.Order >= n.Order || target.Recursive {
			return nil
		}
		inlined, most := target.inlined(), smallBody
		if hot := !call.Block.Cold && (n.Hot || loops[call.Block.ID] != nil && !n.Unused); hot && budget > 0 {
			if most = hotBody; inlined.opaque {
				most = 3 * smallBody
			} else if target.Sites == 1 {
				most = onlyCallBody << boolInt(loops[call.Block.ID] != nil)
			} else if target.Measured && target.Hot {
				most = measuredBody
			}
		}
		if inlined.weight > most {
			return nil
		}
		budget -= inlined.weight
		return inlined.body
	})
}

// InlineRecursion inlines a small function into its own calls of itself.
func (g CallGraph) InlineRecursion(n *Node) bool {
	if !n.Recursive || weight(n.Func) > recursiveBody || n.Callee.Effects.Has(ssa.CallsUnknown) {
		return false
	}
	body, _ := n.Func.Clone(n.Func.Name)
	return Inline(n.Func, func(call *ssa.Value) *ssa.Func {
		if g.Target(call) == n && !call.Block.Cold {
			return body
		}
		return nil
	})
}
