package speculate

import (
	"maps"
	"slices"

	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// A function that reads and writes several properties of an unknown object can test once that it has
// them all in certain slots, and then use those like any typed fields. The slots are found at run time.
// The guess is only that they will always be the same, and it is made where every constructor or literal
// that best matches the names has them in the same order.

// layouts are the properties that the program's constructors and literals give their objects.
type layouts struct {
	byName map[string][]position
	// shared are the names that some prototype has, or that accessors have.
	shared   map[string]bool
	count    int
	weights  map[int]int                   // of a constructor's layout: the places that use it with new
	owners   map[*ssa.Func]*facts.Function // the class of each method
	parents  map[*facts.Function]*facts.Function
	assigned map[*facts.Function][]string // by each constructor
}

type position struct{ layout, slot int }

const (
	maxGroup      = 64
	maxCandidates = 200 // layouts with one name
)

func findLayouts(result *facts.Result, live []*facts.Function) *layouts {
	l := &layouts{byName: map[string][]position{}, shared: map[string]bool{}, weights: map[int]int{},
		owners: map[*ssa.Func]*facts.Function{}, parents: map[*facts.Function]*facts.Function{}, assigned: map[*facts.Function][]string{}}
	uses, classes := map[*facts.Function]int{}, map[int]*facts.Function{}
	add := func(names []string) {
		for slot, name := range names {
			l.byName[name] = append(l.byName[name], position{l.count, slot})
		}
		l.count++
	}
	for _, fn := range live {
		accessors := map[*ssa.Value]int{} // a class's are a layout of their own, that agrees with no other
		if fn.Is(layout.FlagConstructor) {
			l.assigned[fn], classes[l.count] = assignedToThis(result, fn, nil), fn
			add(l.assigned[fn])
		}
		for _, b := range fn.Func.Blocks {
			for _, v := range b.Values {
				switch {
				case v.Op == ssa.OpNewObject:
					add(v.Aux.([]string))
				case v.Op == ssa.OpConstruct:
					uses[result.ConstantClosure(v.Args[0])]++
				case v.Op == ssa.OpMakeClass:
					l.parents[result.ConstantClosure(v.Args[0])] = result.ConstantClosure(v.Args[1])
				case v.Op == ssa.OpDefineMethod:
					var class *facts.Function
					if home, method := facts.Origin(v.Args[0]), result.ConstantClosure(v.Args[1]); home.Op == ssa.OpMakeClass && method != nil {
						class = result.ConstantClosure(home.Args[0])
						l.owners[method.Func] = class
					}
					if l.shared[v.Name()] = true; v.AuxInt == ssa.Getter {
						if _, ok := accessors[v.Args[0]]; !ok {
							accessors[v.Args[0]], classes[l.count] = l.count, class
							l.count++
						}
						l.byName[v.Name()] = append(l.byName[v.Name()], position{accessors[v.Args[0]], -1})
					}
				}
			}
		}
	}
	for layout, class := range classes {
		if class != nil {
			l.weights[layout] = uses[class]
		}
	}
	return l
}

// isOwnField reports whether the class of a method, or one that it extends, gives its objects a property.
func (l *layouts) isOwnField(method *ssa.Func, name string) bool {
	for class, depth := l.owners[method], 0; class != nil && depth < maxGroup; class, depth = l.parents[class], depth+1 {
		if slices.Contains(l.assigned[class], name) {
			return true
		}
	}
	return false
}

func isThis(v *ssa.Value) bool {
	v = facts.Origin(v)
	return v.Op == ssa.OpThis || v.Op == ssa.OpSloppyThis || v.Op == ssa.OpConstruct && facts.Origin(v.Args[1]).Op == ssa.OpNewTarget
}

// assignedToThis appends the names that a constructor, or its initialiser of fields, stores to its object.
func assignedToThis(result *facts.Result, fn *facts.Function, names []string) []string {
	for _, b := range fn.Func.Blocks {
		for _, v := range b.Values {
			switch {
			case (v.Op == ssa.OpSetProp || v.Op == ssa.OpDefineProp) && isThis(v.Args[0]) && !slices.Contains(names, v.Name()):
				names = append(names, v.Name())
			case v.Op == ssa.OpCallJS && isThis(v.Args[1]) && fn.Is(layout.FlagClass):
				if initializer := result.ConstantClosure(v.Args[0]); initializer != nil && !initializer.Is(layout.FlagClass) {
					names = assignedToThis(result, initializer, names)
				}
			}
		}
	}
	return names
}

// stable keeps those of the names used on one receiver that are likely to be in the same slots each time.
func (l *layouts) stable(names []string, method *ssa.Func, ownMethod bool) []string {
	overlap := map[int]int{}
	for _, name := range names {
		if positions := l.byName[name]; len(positions) <= maxCandidates {
			for _, p := range positions {
				overlap[p.layout]++
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		if ownMethod && l.isOwnField(method, name) {
			return false
		}
		best, total, votes := 0, 0, map[int]int{} // by slot, of the layouts that match best
		for _, p := range l.byName[name] {
			if n := overlap[p.layout]; n > best {
				best, total, votes = n, 0, map[int]int{}
			}
			if weight := 1 + 2*l.weights[p.layout]; overlap[p.layout] == best && !(ownMethod && p.slot < 0) {
				total, votes[p.slot] = total+weight, votes[p.slot]+weight
			}
		}
		delete(votes, -1)
		agree := len(votes) > 0 && 5*slices.Max(slices.Collect(maps.Values(votes))) >= 4*total
		return !agree || best == 0 || len(l.byName[name]) > maxCandidates || best < 2 && (!ownMethod || l.shared[name])
	})
}

// findGroups gives a group to each access that is worth a guard.
func (p *planner) findGroups(l *layouts) {
	type receiver struct {
		value    *ssa.Value
		variable *ssa.Variable
		property string
	}
	var order []receiver
	accesses := map[receiver][]*ssa.Value{}
	for _, b := range p.fn.Func.Blocks {
		for _, v := range b.Values {
			if v.Op != ssa.OpSetProp && (v.Op != ssa.OpGetProp || v.AuxInt != 0) || b.Cold || !p.typeOf(v.Args[0]).Has(facts.Unknown) {
				continue
			}
			r := receiver{value: facts.Origin(v.Args[0])}
			if r.value.Op == ssa.OpLoadVar {
				r = receiver{variable: r.value.Aux.(*ssa.Variable)}
			} else if r.value.Op == ssa.OpGetProp {
				r = receiver{property: r.value.Name()}
			}
			if accesses[r] == nil {
				order = append(order, r)
			}
			accesses[r] = append(accesses[r], v)
		}
	}
	p.groups = map[*ssa.Value]*facts.Group{}
	for _, r := range order {
		var names []string
		for _, v := range accesses[r] {
			if !slices.Contains(names, v.Name()) && len(names) < maxGroup {
				names = append(names, v.Name())
			}
		}
		ownMethod := r.value != nil && isThis(r.value)
		if ownMethod && p.fn.Is(layout.FlagClass) || ownMethod && p.fn.Closure().Constructs() || r.value != nil && r.value.Op == ssa.OpConstruct {
			continue // it is still getting its properties
		}
		group := &facts.Group{Names: l.stable(names, p.fn.Func, ownMethod)}
		if p.fn.Measured {
			group.Names = slices.DeleteFunc(names, func(name string) bool {
				return slices.ContainsFunc(accesses[r], func(v *ssa.Value) bool {
					seen := p.observed[v]
					return v.Name() == name && seen != nil && (!seen.InSlot || seen.Shapes > 2)
				}) || !slices.ContainsFunc(accesses[r], func(v *ssa.Value) bool { return v.Name() == name && p.observed[v] != nil })
			})
		}
		for _, v := range accesses[r] {
			if i := slices.Index(group.Names, v.Name()); i >= 0 {
				if p.groups[v] = group; v.Op == ssa.OpSetProp {
					group.Written |= 1 << i
				}
			}
		}
	}
}
