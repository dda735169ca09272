package facts

import (
	"fmt"
	"slices"

	"quince/runtime/layout"
	"quince/ssa"
)

// A Variable is what is known of a binding in a scope.
type Variable struct {
	*ssa.Variable
	// Immutable says that one store, which runs once for each instance of the scope, is all that
	// writes it. An initialised load gives the same value ever after.
	Immutable bool
	// Sibling says that it is immutable and holds a closure made in its own scope.
	Sibling bool

	value         cell
	storesHole    bool
	loads, stores []*ssa.Value
}

// Type returns all that a load may find in the variable.
func (v *Variable) Type() Type { return v.value.Type }

// Initialized reports whether a store to its variable always comes before an OpLoadVar.
func Initialized(load *ssa.Value) bool { return load.AuxInt != 0 }

// Variable returns the variable that v loads or stores.
func (r *Result) Variable(v *ssa.Value) *Variable { return r.variables[v.Aux.(*ssa.Variable)] }

// makeScopesStatic finds more functions that run once, those called on the spot from such a function,
// and turns the scopes that they make once into static ones.
func (a *analysis) makeScopesStatic(p *ssa.Program) {
	converted := map[*ssa.Scope]bool{}
	work := slices.DeleteFunc(slices.Clone(p.Funcs), func(f *ssa.Func) bool { return !f.JS.Once })
	for i := 0; i < len(work); i++ {
		f := work[i]
		fn, uses := a.functions[f], f.UseCounts()
		for _, b := range f.Blocks {
			if fn.InLoop(b) {
				continue
			}
			for _, v := range b.Values {
				if v.Op == ssa.OpCallJS {
					if callee := v.Args[0]; callee.Op == ssa.OpNewClosure && uses[callee.ID] == 1 {
						if g := callee.Aux.(*ssa.Func); !g.JS.Once && a.functions[g].creations == 1 && !a.functions[g].UsesCallee {
							g.JS.Once = true
							work = append(work, g)
						}
					}
				} else if v.Op == ssa.OpNewScope && a.creations[v.Aux.(*ssa.Scope)] == 1 {
					converted[v.Aux.(*ssa.Scope)] = true
				}
			}
		}
	}
	if len(converted) == 0 {
		return
	}
	count := 0
	for _, f := range p.Funcs {
		for _, b := range f.Blocks {
			for _, v := range b.Values {
				switch aux := v.Aux.(type) {
				case *ssa.Scope:
					if !converted[aux] {
						break
					}
					if v.Op == ssa.OpNewScope {
						aux.Static = true
						for _, variable := range aux.Vars {
							count++
							variable.Name = fmt.Sprintf("%s:%s#%d", f.Name, variable.Name, count)
						}
					}
					v.ReplaceWith(v.Args[0])
				case *ssa.Variable:
					if converted[aux.Scope] {
						v.Args = v.Args[:len(v.Args)-1]
					}
				}
			}
		}
		f.ResolveCopies()
	}
}

// A point is a place in a function: before Values[index] of a block.
type point struct {
	block *ssa.Block
	index int32
}

func (fn *Function) at(v *ssa.Value) point { return point{v.Block, fn.index[v.ID]} }

// precedes reports whether every path to p has run v.
func (fn *Function) precedes(v *ssa.Value, p point) bool {
	if v.Block == p.block {
		return fn.index[v.ID] < p.index
	}
	return fn.dom.Dominates(v.Block, p.block)
}

// earliest returns the last point that every path to either of two has passed.
func (fn *Function) earliest(p, q point) point {
	if p.block == nil || q.block == nil {
		if p.block == nil {
			return q
		}
		return p
	}
	common := point{block: fn.dom.Common(p.block, q.block)}
	common.index = int32(len(common.block.Values))
	for _, r := range [...]point{p, q} {
		if r.block == common.block {
			common.index = min(common.index, r.index)
		}
	}
	return common
}

// childToward returns the function directly inside owner that is or holds f, or nil.
func childToward(owner, f *ssa.Func) *ssa.Func {
	for f != nil && f.JS.Parent != owner {
		f = f.JS.Parent
	}
	return f
}

// findInitialized marks the loads that cannot see a variable's initial value.
//
// A closure cannot run before it is released: where it is first used, or, for a function declaration, where
// its variable is first read, by the owner or by another closure once that is released. A load in a
// closure is initialised if a store in the variable's owner comes before that point.
func (a *analysis) findInitialized() {
	for _, v := range a.variableList {
		owner := a.functions[v.Scope.Owner]
		if len(v.stores) == 1 && v.stores[0].Block.Func == v.Scope.Owner && !v.Surplus {
			store := v.stores[0]
			v.Immutable = v.Scope.Static && !owner.InLoop(store.Block) ||
				!v.Scope.Static && store.Args[1].Op == ssa.OpNewScope && a.creations[v.Scope] == 1 && owner.onceAfter(store.Args[1].Block, store.Block)
			v.Sibling = v.Immutable && !v.Scope.Static && store.Args[0].Op == ssa.OpNewClosure && store.Args[0].Args[0] == store.Args[1]
		}
	}
	a.findReleases()
	checked := a.checkedLoads()
	for _, v := range a.variableList {
		owner := a.functions[v.Scope.Owner]
		stores := slices.DeleteFunc(slices.Clone(v.stores), func(s *ssa.Value) bool { return s.Block.Func != v.Scope.Owner })
		for _, load := range v.loads {
			if v.Initial == layout.Hole && !checked[load] {
				load.AuxInt = 1
			}
		}
		if !v.Scope.Static && a.creations[v.Scope] != 1 && !a.filledAtOnce(v) {
			continue
		}
		for _, load := range v.loads {
			p := a.seenFrom(v, load)
			if p.block != nil && !slices.ContainsFunc(stores, func(s *ssa.Value) bool { return owner.precedes(s, p) }) {
				continue
			}
			load.AuxInt = 1
			if v.Immutable && load.Block.Func == v.Scope.Owner {
				load.ReplaceWith(stores[0].Args[0])
			}
		}
	}
}

// checkedLoads returns the loads that are tested for Hole or passed on as they are. The front end makes
// sure that no other sees one.
func (a *analysis) checkedLoads() map[*ssa.Value]bool {
	checked := map[*ssa.Value]bool{}
	a.eachValue(func(v *ssa.Value) {
		switch {
		case v.Op == ssa.OpCheckInit, v.Op == ssa.OpStoreVar, v.Op == ssa.OpStrictEq && v.Args[1].Op == ssa.OpConst && layout.Value(v.Args[1].AuxInt) == layout.Hole:
			if v.Args[0].Op == ssa.OpLoadVar {
				checked[v.Args[0]] = true
			}
		}
	})
	return checked
}

// filledAtOnce reports whether each instance of a scope with several, as a loop's has, gets a value
// for the variable in the block that makes it, before anything can read it.
func (a *analysis) filledAtOnce(v *Variable) bool {
	filled := map[*ssa.Value]bool{}
	fn := a.functions[v.Scope.Owner]
	for _, store := range v.stores {
		scope := store.Args[1]
		if scope.Op == ssa.OpNewScope && scope.Block == store.Block &&
			!slices.ContainsFunc(store.Block.Values[fn.index[scope.ID]+1:fn.index[store.ID]], func(w *ssa.Value) bool {
				return slices.Contains(w.Args, scope) && w.Op != ssa.OpStoreVar
			}) {
			filled[scope] = true
		}
	}
	return len(filled) == a.creations[v.Scope]
}

// seenFrom returns the earliest point in a variable's owner at which a load may run, if it ever does.
func (a *analysis) seenFrom(v *Variable, load *ssa.Value) point {
	owner, f := a.functions[v.Scope.Owner], load.Block.Func
	switch child := childToward(owner.Func, f); {
	case f == owner.Func:
		return owner.at(load)
	case child != nil:
		return a.functions[child].released
	case v.Scope.Early || owner.Suspends || owner.exit.block == nil:
		return point{block: owner.Func.Entry()}
	}
	return owner.exit
}

// firstUses returns, for each closure, a point that comes before all its uses.
func (a *analysis) firstUses() map[*ssa.Value]point {
	first := map[*ssa.Value]point{}
	for _, fn := range a.Functions {
		note := func(v *ssa.Value, p point) {
			if v.Op == ssa.OpNewClosure {
				first[v] = fn.earliest(first[v], p)
			}
		}
		for _, b := range fn.Func.Blocks {
			for v := range b.All {
				for _, arg := range v.Args {
					if v.Op == ssa.OpPhi {
						note(arg, fn.at(arg))
					} else {
						note(arg, fn.at(v))
					}
				}
			}
			for _, result := range b.Controls {
				note(result, point{b, int32(len(b.Values))})
			}
		}
	}
	return first
}

func (a *analysis) findReleases() {
	held := map[*ssa.Value]*Variable{} // closures that go straight into a variable and nowhere else
	for _, v := range a.variableList {
		for _, store := range v.stores {
			if closure := store.Args[0]; closure.Op == ssa.OpNewClosure && store.Block.Func == v.Scope.Owner && a.functions[v.Scope.Owner].uses[closure.ID] == 1 {
				held[closure] = v
			}
		}
	}
	firstUses := a.firstUses()
	readers := map[*Function][]*Function{} // closures that are released with the key
	var work []*Function
	release := func(fn *Function, p point) {
		if next := a.functions[fn.Func.JS.Parent].earliest(fn.released, p); next != fn.released {
			fn.released = next
			work = append(work, fn)
		}
	}
	for _, closure := range a.closures {
		fn, maker := a.functions[closure.Aux.(*ssa.Func)], closure.Block.Func
		switch v := held[closure]; {
		case fn.Func.JS.Parent == nil:
		case fn.Func.JS.Parent != maker:
			release(fn, point{block: fn.Func.JS.Parent.Entry()})
		case v == nil:
			if first := firstUses[closure]; first.block != nil {
				release(fn, first)
			}
		default:
			for _, load := range v.loads {
				if child := childToward(maker, load.Block.Func); child != nil {
					readers[a.functions[child]] = append(readers[a.functions[child]], fn)
				} else {
					release(fn, a.seenFrom(v, load))
				}
			}
		}
	}
	for len(work) > 0 {
		fn := work[len(work)-1]
		work = work[:len(work)-1]
		for _, reader := range readers[fn] {
			release(reader, fn.released)
		}
	}
}
