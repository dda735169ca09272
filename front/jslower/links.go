package jslower

// What ties modules together. Each module has a few functions with no source, its glue, which are
// lowered last and only if something calls them.

import (
	"cmp"
	"slices"

	"quince/front/modules"
	"quince/runtime/layout"
	"quince/ssa"
)

// glue is one of the functions that a module may need besides its body.
type glue uint8

const (
	glueNamespace  glue = iota // gives its namespace object
	glueMeta                   // gives its import.meta
	glueImport                 // finds the module that a specifier in import() means
	glueRequire                // its require
	glueResolve                // its require.resolve
	glueLoad                   // runs it if it has not run, and gives what require gives
	glueInitialize             // runs a lazy module of the runtime
	glueExpose                 // loads what is not an ES module, and notes the exports that are imported
	glueCount
)

var glueNames = [glueCount]string{"namespace", "meta", "import", "require", "resolve", "load", "initialize", "expose"}

// link is a unit's part in the graph of modules.
type link struct {
	stem    string // tells its symbols from those of other modules
	early   bool   // its bindings can be reached before its body has ended
	glue    [glueCount]*ssa.Func
	lowered [glueCount]bool
	slots   map[string]*ssa.Variable
	exposed []string // see glueExpose

	exports []modules.Export // nil until something asks
}

// glueFunc returns one of u's glue functions, and so has it lowered.
func (u *unit) glueFunc(kind glue) *ssa.Func {
	u.lock.Lock()
	defer u.lock.Unlock()
	if u.glue[kind] == nil {
		code := ssa.NewFunc(glueNames[kind] + ":" + u.stem)
		code.JS = &ssa.JSFunc{Flags: layout.FlagMethod | layout.FlagStrict}
		if kind == glueRequire || kind == glueResolve {
			code.JS.Name, code.JS.Length = glueNames[kind], 1+int32(kind-glueRequire)
		}
		u.glue[kind] = code
	}
	return u.glue[kind]
}

// slot returns one of u's static variables that no binding stands for. It starts as undefined.
func (u *unit) slot(name string) *ssa.Variable {
	u.lock.Lock()
	defer u.lock.Unlock()
	if u.slots[name] == nil {
		if u.slots == nil {
			u.slots = map[string]*ssa.Variable{}
		}
		u.slots[name] = u.state.NewVar("slot:"+u.stem+":"+name, layout.Undefined)
	}
	return u.slots[name]
}

func (l *lowerer) glueClosure(u *unit, kind glue) *ssa.Value {
	return l.closureOf(u.glueFunc(kind), nil)
}

func (l *lowerer) callGlue(u *unit, kind glue, args ...*ssa.Value) *ssa.Value {
	return l.invoke(l.glueClosure(u, kind), l.undefined(), args...)
}

// remembered gives an object that is made once and kept in a slot.
func (l *lowerer) remembered(slot string, create func() *ssa.Value) *ssa.Value {
	return l.rememberedIn(l.slot(slot), create)
}

func (l *lowerer) rememberedIn(slot *ssa.Variable, create func() *ssa.Value) *ssa.Value {
	known := l.loadStatic(slot)
	return l.choose(l.nullish(known), func() *ssa.Value {
		made := create()
		l.storeStatic(slot, made)
		return made
	}, just(known))
}

// fill lowers a function that has no source and no parent.
func (u *unit) fill(code *ssa.Func, out *output, body func(*lowerer)) {
	body(&lowerer{Builder: ssa.NewBuilder(code), unit: u, output: out, strict: true})
	code.PromoteLocals()
}

// lowerLinks lowers main and all the glue that is called.
func (p *program) lowerLinks(out *output) (err error) {
	defer catch(&err)
	p.main.JS = &ssa.JSFunc{Flags: layout.FlagMethod | layout.FlagStrict, Once: true}
	p.units[p.graph.Entry.ID].fill(p.main, out, (*lowerer).lowerMain)

	// Glue asks for more glue. Namespaces add to what is exposed, so that waits until nothing else is left.
	bodies := [glueCount]func(*lowerer){
		(*lowerer).lowerNamespace, (*lowerer).lowerMeta, (*lowerer).lowerImport,
		(*lowerer).lowerRequire, (*lowerer).lowerResolve, (*lowerer).lowerLoad, (*lowerer).lowerInitialize, (*lowerer).lowerExpose,
	}
	for limit := glueExpose; limit <= glueCount; {
		before := len(out.funcs)
		for _, u := range p.units {
			for kind := range limit {
				if code := u.glue[kind]; code != nil && !u.lowered[kind] {
					u.lowered[kind], out.funcs = true, append(out.funcs, code)
					u.fill(code, out, bodies[kind])
				}
			}
		}
		if len(out.funcs) == before {
			limit++
		}
	}
	slices.SortFunc(p.state.Vars, func(a, b *ssa.Variable) int { return cmp.Compare(a.Name, b.Name) })
	for i, v := range p.state.Vars {
		v.Index = int32(i)
	}
	return nil
}

// markEarly finds the modules that a cycle of imports or requires leads to: those that a topological
// sort does not reach.
func (p *program) markEarly() {
	needs := func(m *modules.Module) []*modules.Module {
		list := slices.Clone(m.Requested)
		for _, d := range m.Requires {
			if d.Module != nil {
				list = append(list, d.Module)
			}
		}
		return list
	}
	waiting := make([]int, len(p.units))
	for _, m := range p.graph.Modules {
		for _, next := range needs(m) {
			waiting[next.ID]++
		}
	}
	ready := slices.DeleteFunc(slices.Clone(p.graph.Modules), func(m *modules.Module) bool { return waiting[m.ID] > 0 })
	for i := 0; i < len(ready); i++ {
		for _, next := range needs(ready[i]) {
			if waiting[next.ID]--; waiting[next.ID] == 0 {
				ready = append(ready, next)
			}
		}
	}
	for i, u := range p.units {
		if u.early = waiting[i] > 0 && u.module.Format == modules.ESM; u.early {
			if r := u.records[u.info.Top.Body]; r != nil {
				r.Early = true
			}
		}
	}
}

// throwFailure throws what stops a module from loading.
func (l *lowerer) throwFailure(f *modules.Failure) {
	class := l.builtin(f.Class)
	failure := l.EmitAux(ssa.OpConstruct, ssa.Boxed, f.Class, 0, class, class, l.located(f.Message))
	if f.Code != "" {
		l.defineNamed(failure, "code", l.Text(f.Code))
	}
	l.throw(failure)
}

// dispatch returns from a glue function with what found gives for the dependency that a specifier
// names. It goes on if there is none.
func (l *lowerer) dispatch(specifier *ssa.Value, list modules.Dependencies, found func(d *modules.Dependency) *ssa.Value) {
	for i := range list {
		d := &list[i]
		l.when(l.same(specifier, l.Text(d.Specifier)), func() {
			if d.Failure != nil {
				l.throwFailure(d.Failure)
			} else {
				l.Return(found(d))
			}
		})
	}
}
