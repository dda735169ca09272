package facts

import (
	"quince/runtime/layout"
	"quince/ssa"
)

// Heat is how often a function is likely to run. It decides only where code may grow.
type Heat uint8

// The heats.
const (
	Unused Heat = iota // nothing names it, so only a computed key can reach it
	Warm               // a few times
	Hot
)

// findTables returns the object literals whose functions are likely to be reached without their names:
// those that are an argument of a call, or are read by a computed key.
//
//	const handlers = { add() {}, remove() {} };  handlers[kind]();
func (a *analysis) findTables() map[*ssa.Value]bool {
	tables, indexed := map[*ssa.Value]bool{}, map[any]bool{}
	var stores []*ssa.Value
	a.eachValue(func(v *ssa.Value) {
		var used []*ssa.Value
		switch v.Op {
		case ssa.OpGetElem:
			if used = v.Args[:1]; Origin(v.Args[0]).Op == ssa.OpLoadVar {
				indexed[Origin(v.Args[0]).Aux] = true
			}
		case ssa.OpCallJS, ssa.OpConstruct:
			used = v.Args[2:]
		case ssa.OpStoreVar:
			stores = append(stores, v)
		}
		for _, arg := range used {
			if arg = Origin(arg); arg.Op == ssa.OpNewObject {
				tables[arg] = true
			}
		}
	})
	for _, store := range stores {
		for _, arg := range store.Args {
			if arg.Op == ssa.OpNewObject && indexed[store.Aux] {
				tables[arg] = true
			}
		}
	}
	return tables
}

// passiveLoads returns the loads of variables whose values are only extended, tested against or given properties.
// None of that makes an instance of a class.
func (a *analysis) passiveLoads() map[*ssa.Value]bool {
	passive := map[*ssa.Value]bool{}
	a.eachUse(func(user *ssa.Value, i int, v *ssa.Value) {
		if v = Origin(v); v.Op != ssa.OpLoadVar || user != nil && Origin(user) == v {
			return
		}
		so, seen := passive[v]
		passive[v] = (so || !seen) && user != nil && (i == 1 && (user.Op == ssa.OpMakeClass || user.Op == ssa.OpInstanceOf) ||
			i == 0 && (user.Op == ssa.OpSetProp || user.Op == ssa.OpGetProp && user.AuxInt == 0))
	})
	return passive
}

// eachUse visits every operand in the program. The user of a block's control is nil.
func (a *analysis) eachUse(visit func(user *ssa.Value, i int, v *ssa.Value)) {
	for _, fn := range a.Functions {
		for _, b := range fn.Func.Blocks {
			for user := range b.All {
				for i, v := range user.Args {
					visit(user, i, v)
				}
			}
			for i, v := range b.Controls {
				visit(nil, i, v)
			}
		}
	}
}

// A class's methods cannot run until it, or one that extends it, has an instance.
type hierarchy struct {
	parents map[*Function]*Function
	owners  map[*Function]*Function
	waiting map[*Function][]warming // by class
}

type warming struct {
	fn   *Function
	heat Heat
}

func (a *analysis) findHierarchy() hierarchy {
	h := hierarchy{map[*Function]*Function{}, map[*Function]*Function{}, map[*Function][]warming{}}
	a.eachValue(func(v *ssa.Value) {
		if v.Op == ssa.OpMakeClass {
			h.parents[a.ConstantClosure(v.Args[0])] = a.ConstantClosure(v.Args[1])
		} else if v.Op == ssa.OpDefineMethod && Origin(v.Args[0]).Op == ssa.OpMakeClass {
			h.owners[a.ConstantClosure(v.Args[1])] = a.ConstantClosure(Origin(v.Args[0]).Args[0])
		}
	})
	return h
}

// findHeat follows names rather than values. A closure that is stored straight into a variable or a
// property is as hot as the hottest code that reads that variable, or any property of that name. Any
// other closure is a callback, and is hot once it is made. So is one in a table.
func (a *analysis) findHeat() {
	holders := map[any][]*Function{} // by variable or name
	callbacks := map[*ssa.Value]bool{}
	for _, v := range a.closures {
		callbacks[v] = true
	}
	tables, passive, classes := a.findTables(), a.passiveLoads(), a.findHierarchy()
	a.eachValue(func(v *ssa.Value) {
		for i, arg := range v.Args {
			if arg.Op != ssa.OpNewClosure || tables[v] || tables[v.Args[0]] {
				continue
			}
			var holder any
			switch v.Op {
			case ssa.OpStoreVar, ssa.OpSetProp, ssa.OpDefineProp, ssa.OpDefineMethod:
				holder = v.Aux
			case ssa.OpNewObject:
				holder = v.Aux.([]string)[i]
			}
			if holder != nil && (i > 0 || v.Op == ssa.OpStoreVar || v.Op == ssa.OpNewObject) {
				holders[holder] = append(holders[holder], a.functions[arg.Aux.(*ssa.Func)])
				delete(callbacks, arg)
			}
		}
	})
	a.eachUse(func(user *ssa.Value, i int, v *ssa.Value) { // whatever else it is stored in, as a class is in its own name
		if v.Op == ssa.OpNewClosure && (user == nil || user.Op == ssa.OpPhi || user.Op == ssa.OpConstruct || user.Op == ssa.OpCallJS && i > 1) {
			callbacks[v] = true
		}
	})
	var work []*Function
	warm := func(fn *Function, heat Heat) {
		if fn.Func.JS.Once {
			heat = Warm
		}
		if class := classes.owners[fn]; class != nil && class.Heat == Unused {
			classes.waiting[class] = append(classes.waiting[class], warming{fn, heat})
		} else if heat > fn.Heat {
			fn.Heat, work = heat, append(work, fn)
		}
	}
	for _, f := range a.roots {
		if warm(a.functions[f], Warm); a.Open {
			warm(a.functions[f], Hot)
		}
	}
	for _, f := range a.Bodies {
		warm(a.functions[f], Hot)
	}
	for len(work) > 0 {
		fn := work[len(work)-1]
		work = work[:len(work)-1]
		if parent := classes.parents[fn]; parent != nil {
			warm(parent, fn.Heat)
		}
		for _, method := range classes.waiting[fn] {
			warm(method.fn, method.heat)
		}
		delete(classes.waiting, fn)
		for _, b := range fn.Func.Blocks {
			heat := fn.Heat
			if b.Cold {
				heat = Warm
			} else if fn.InLoop(b) {
				heat = Hot
			}
			for _, v := range b.Values {
				switch {
				case callbacks[v]:
					warm(a.functions[v.Aux.(*ssa.Func)], Hot)
				case passive[v] && a.ConstantClosure(v) != nil && a.ConstantClosure(v).Is(layout.FlagClass):
				case v.Op == ssa.OpLoadVar || v.Op == ssa.OpGetProp || v.Op == ssa.OpGetSuper || v.Op == ssa.OpSetProp && v.Args[1].Op != ssa.OpNewClosure:
					for _, held := range holders[v.Aux] {
						if warm(held, heat); held == fn {
							warm(held, Hot)
						}
					}
				case v.Op == ssa.OpCallJS || v.Op == ssa.OpConstruct:
					for _, arg := range v.Args {
						if arg = Origin(arg); arg.Op == ssa.OpNewClosure && arg == Origin(v.Args[0]) {
							warm(a.functions[arg.Aux.(*ssa.Func)], heat)
						} else if passed := a.ConstantClosure(arg); passed != nil && arg != Origin(v.Args[0]) && arg != Origin(v.Args[1]) {
							warm(passed, Hot)
						}
					}
				}
			}
		}
	}
}

// hotWork is how many operations a function must do in a profile, or hotShare what part of them all, to be hot.
const (
	hotWork  = 1000
	hotShare = 20000
)

// measureHeat corrects the guesses by a profile. Code that it did not see run may yet run, so keeps its fast loops.
func (a *analysis) measureHeat() {
	total := uint64(0)
	for _, work := range a.Work {
		total += work
	}
	for f, work := range a.Work {
		switch fn := a.functions[f]; {
		case work >= max(hotWork, total/hotShare) && !f.JS.Once:
			fn.Heat = Hot
		case work > 0 || fn.Heat == Hot:
			fn.Heat = Warm
		}
		a.functions[f].Measured = true
	}
}
