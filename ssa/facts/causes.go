package facts

import (
	"fmt"
	"slices"

	"quince/ssa"
)

// A Cause says why something is not proven, and which operation is to blame.
type Cause struct {
	Reason string
	At     *ssa.Value
}

// A use is a value in one instance of its function.
type use struct {
	in *Instance
	v  *ssa.Value
}

func (u use) Type() Type { return u.in.Type(u.v) }

// A Tracer follows values back to where the analysis lost track of them.
type Tracer struct {
	*analysis
	callers map[*Instance][]use
}

// NewTracer returns a tracer for the finished analysis.
func (r *Result) NewTracer() *Tracer {
	t := &Tracer{r.analysis, map[*Instance][]use{}}
	for _, fn := range r.Functions {
		for _, in := range fn.Instances {
			for _, b := range fn.Func.Blocks {
				for _, v := range b.Values {
					for _, target := range in.Targets(v) {
						if in.Live && (v.Op == ssa.OpCallJS || v.Op == ssa.OpConstruct) {
							t.callers[target.Instance] = append(t.callers[target.Instance], use{in, v})
						}
					}
				}
			}
		}
	}
	return t
}

// isVague reports whether a type allows no typed code.
func isVague(t Type) bool { return t.Has(Unknown|Dynamic) || escapedIn(t) != nil }

func escapedIn(t Type) *Object {
	return t.Filter(func(o *Object) bool { return o.Escaped && o.Class != Closure && o.Class != Typed }).first()
}

func (t Type) first() *Object {
	if !t.hasKnown() {
		return nil
	}
	return t.Objects()[0]
}

// Operands explains what is not proven about the operands of v, if there is any such thing.
func (t *Tracer) Operands(in *Instance, v *ssa.Value) (Cause, bool) {
	for _, a := range v.Args {
		if a.Rep == ssa.Boxed && isVague(in.Type(a)) {
			return t.trace(use{in, a}, map[use]bool{}), true
		}
	}
	if !in.Quiet(v) {
		return t.loud(use{in, v}), true
	}
	return Cause{}, false
}

// Allocation explains why what v makes needs memory.
func (t *Tracer) Allocation(in *Instance, v *ssa.Value) Cause {
	if o := t.made(use{in, v}); o != nil && o.Escaped {
		return escapeOf(o)
	}
	for _, b := range in.Func.Blocks {
		if b.Kind == ssa.Return && Origin(b.Controls[0]) == v {
			return Cause{"it is returned from a function that is not inlined", v}
		}
		for user := range b.All {
			at := slices.IndexFunc(user.Args, func(a *ssa.Value) bool { return Origin(a) == v })
			switch _, access := t.Accessed(user); {
			case at < 0 || user.Op == ssa.OpRefine || at == 0 && access != NoAccess:
			case user.Op == ssa.OpPhi:
				return Cause{"it shares a variable with other values", v}
			case at == 0 && (user.Op == ssa.OpGetElem || user.Op == ssa.OpSetElem):
				return Cause{"it is indexed", user}
			case user.Op == ssa.OpCallJS || user.Op == ssa.OpConstruct || user.Op == ssa.OpCall:
				return Cause{"it is passed to a function that keeps it, or is not inlined", user}
			default:
				return Cause{"it is stored", user}
			}
		}
	}
	return Cause{"a function that is not inlined uses it", v}
}

func (t *Tracer) made(u use) *Object {
	if u.v.Op == ssa.OpConstruct && u.in.sites[u.v] == nil {
		if class := u.in.Type(u.v.Args[1]).Single(); class != nil {
			return class.instance
		}
	}
	return u.in.madeBy(u.v)
}

func escapeOf(o *Object) Cause {
	what := [...]string{Plain: "the object", Array: "the array", Typed: "the typed array", Collection: "the collection", Iterator: "the iterator"}[o.Class]
	if o.Class == Closure {
		what = o.String()
	}
	return Cause{what + " reaches code that the analysis does not follow", o.Cause}
}

// trace follows a vague value back through its vague sources.
func (t *Tracer) trace(u use, seen map[use]bool) Cause {
	for {
		seen[u] = true
		if o := escapedIn(u.Type()); o != nil && !o.stranger {
			return escapeOf(o)
		}
		if o := t.made(u); o != nil && o.Escaped && o.Class != Closure {
			return escapeOf(o)
		}
		if u.v.Op >= ssa.OpThis && u.v.Op <= ssa.OpRestArguments && u.in.Boxed && u.in.closure.Escaped {
			return escapeOf(u.in.closure)
		}
		sources := t.sources(u)
		next := slices.IndexFunc(sources, func(s use) bool { return !seen[s] && isVague(s.Type()) })
		switch {
		case next >= 0:
			u = sources[next]
		case !u.in.Quiet(u.v):
			return t.loud(u)
		default:
			return Cause{fmt.Sprintf("the value may be %v", u.Type()), u.v}
		}
	}
}

// sources lists the values that u comes from.
func (t *Tracer) sources(u use) (list []use) {
	switch v := u.v; {
	case v.Op == ssa.OpArgument || v.Op == ssa.OpThis:
		at := 1
		if v.Op == ssa.OpArgument {
			at = 2 + int(v.AuxInt)
		}
		for _, call := range t.callers[u.in] {
			if at < len(call.v.Args) {
				list = append(list, use{call.in, call.v.Args[at]})
			}
		}
	case v.Op == ssa.OpLoadVar:
		for _, store := range t.Variable(v).stores {
			for _, in := range t.Function(store.Block.Func).Instances {
				list = append(list, use{in, store.Args[0]})
			}
		}
	case len(u.in.Targets(v)) > 0 && u.in.Targets(v)[0].Instance != nil:
		for _, target := range u.in.Targets(v) {
			for _, b := range target.Func.Blocks {
				if b.Kind == ssa.Return {
					list = append(list, use{target.Instance, b.Controls[0]})
				}
			}
		}
	case v.Op == ssa.OpCallJS || v.Op == ssa.OpConstruct:
		list = append(list, use{u.in, v.Args[0]})
	default:
		for _, a := range v.Args {
			list = append(list, use{u.in, a})
		}
	}
	return list
}

// loud explains why an operation on known operands may run unknown code.
func (t *Tracer) loud(u use) Cause {
	switch v := u.v; v.Op {
	case ssa.OpCallJS, ssa.OpConstruct:
		if callee := u.in.Type(v.Args[0]).first(); callee != nil && callee.Class == Builtin {
			return Cause{"the analysis does not follow " + callee.Path + " on these arguments", v}
		}
	case ssa.OpGetGlobal, ssa.OpGetProp, ssa.OpSetProp, ssa.OpGetElem, ssa.OpSetElem:
		if t.patches.anyName && t.patches.exposed[prototypeGroup] {
			return Cause{"a store under an unknown key may change a built-in", t.patches.causes[len(t.patches.causes)-1]}
		}
	}
	return Cause{"the analysis does not follow this operation", u.v}
}
