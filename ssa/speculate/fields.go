package speculate

import (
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
	shared map[string]bool
	count  int
}

type position struct{ layout, slot int }

const (
	maxGroup      = 64
	maxCandidates = 200 // layouts with one name
)

func findLayouts(result *facts.Result, live []*facts.Function) *layouts {
	l := &layouts{byName: map[string][]position{}, shared: map[string]bool{}}
	add := func(names []string) {
		for slot, name := range names {
			l.byName[name] = append(l.byName[name], position{l.count, slot})
		}
		l.count++
	}
	for _, fn := range live {
		accessors := map[*ssa.Value]int{} // a class's are a layout of their own, that agrees with no other
		if fn.Is(layout.FlagConstructor) {
			add(assignedToThis(result, fn, nil))
		}
		for _, b := range fn.Func.Blocks {
			for _, v := range b.Values {
				switch {
				case v.Op == ssa.OpNewObject:
					add(v.Aux.([]string))
				case v.Op == ssa.OpDefineMethod:
					if l.shared[v.Name()] = true; v.AuxInt == ssa.Getter {
						if _, ok := accessors[v.Args[0]]; !ok {
							accessors[v.Args[0]] = l.count
							l.count++
						}
						l.byName[v.Name()] = append(l.byName[v.Name()], position{accessors[v.Args[0]], -1})
					}
				}
			}
		}
	}
	return l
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
func (l *layouts) stable(names []string, ownMethod bool) []string {
	overlap := map[int]int{}
	for _, name := range names {
		if positions := l.byName[name]; len(positions) <= maxCandidates {
			for _, p := range positions {
				overlap[p.layout]++
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		best, slot, agree := 0, 0, false
		for _, p := range l.byName[name] {
			if n := overlap[p.layout]; n > best {
				best, slot, agree = n, p.slot, p.slot >= 0
			} else if n == best && p.slot != slot && !(ownMethod && p.slot < 0) {
				agree = false
			}
		}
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
		group := &facts.Group{Names: l.stable(names, ownMethod)}
		for _, v := range accesses[r] {
			if i := slices.Index(group.Names, v.Name()); i >= 0 {
				if p.groups[v] = group; v.Op == ssa.OpSetProp {
					group.Written |= 1 << i
				}
			}
		}
	}
}
