package lower

import (
	"slices"

	"quince/obj"
	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// A group names the two symbols that core.HasFields takes.
type group struct{ cache, description string }

func (l *lowerer) group(g *facts.Group) group {
	if _, ok := l.groups[g]; !ok {
		description := &obj.Symbol{Section: obj.ReadOnly, Mentions: g.Names}
		appendWord(description, uint64(len(g.Names)))
		appendWord(description, g.Written)
		for _, name := range g.Names {
			appendText(description, name)
		}
		if l.groups == nil {
			l.groups = map[*facts.Group]group{}
		}
		l.groups[g] = group{l.own(&obj.Symbol{Section: obj.Zero, Size: layout.CacheSize + 4*int64(len(g.Names))}), l.own(description)}
	}
	return l.groups[g]
}

// query adds a call that only looks at objects, and that its first two arguments decide.
func (l *lowerer) query(name string, reads ssa.Heap, args ...*ssa.Value) *ssa.Value {
	callee := *l.runtimeCallee(name)
	callee.Effects, callee.Query = ssa.Effects{Reads: reads, Traits: callee.Effects.Traits & ssa.Allocates}, true
	return l.Call(&callee, args...)
}

func (l *lowerer) expectedClosure(fn *facts.Function) *ssa.Value {
	return l.Load(ssa.Boxed, field(ssa.Boxed, ssa.HeapVariable), 0, l.onlyClosure(fn))
}

func (l *lowerer) expectedMethod(g *facts.Guess) *ssa.Value {
	if g.Func != nil {
		return l.expectedClosure(l.facts.Function(g.Func))
	}
	return l.StaticBuiltin(g.Builtin)
}

// expectProperties tests a guess about the properties of an unknown value.
func (l *lowerer) expectProperties(x operand, g *facts.Guess) *ssa.Value {
	if g.Sort == facts.HasFields {
		symbols := l.group(g.Group)
		return l.query("core.HasFields", ssa.HeapShape, l.box(x), l.Addr(ssa.I64, symbols.cache), l.Addr(ssa.I64, symbols.description))
	}
	peek := "core.PeekMethod"
	if x.t.Is(facts.String) {
		peek = "core.PeekStringMethod"
	}
	// A built-in method is on a prototype, which no store to a field changes.
	reads := ssa.HeapShape
	if g.Func != nil {
		reads |= ssa.HeapField
	}
	return l.Emit(ssa.OpEq, ssa.Bool, l.query(peek, reads, l.box(x), l.StaticString(g.Name), l.cache()), l.expectedMethod(g))
}

// guardedAccess reads or writes a property right after its guard has held.
func (l *lowerer) guardedAccess(v *ssa.Value, g *facts.Guess) operand {
	if g.Sort < facts.HasFields {
		return l.guardedElement(v, g)
	}
	if g.Sort == facts.HasMethod {
		return operand{v: l.expectedMethod(g), t: l.in.Type(v)}
	}
	// The offset is 0 until the guard first holds, so its load stays behind the guard.
	at := layout.CacheSize + 4*int64(slices.Index(g.Group.Names, v.Name()))
	offset := l.Load(ssa.I32, ssa.Word(ssa.I32, 0), at, l.Addr(ssa.I64, l.group(g.Group).cache))
	cell, access := l.as(l.arg(v, 0), ssa.Ptr), ssa.Word(ssa.Boxed, ssa.HeapField)
	if v.Op == ssa.OpGetProp {
		load := l.Load(ssa.Boxed, access, 0, cell, offset)
		load.Aux = v.Aux
		return operand{v: load, t: l.in.Type(v)}
	}
	value := l.arg(v, 1)
	l.Store(l.box(value), access, 0, cell, offset).Aux = v.Aux
	l.barrier(value, cell, l.Emit(ssa.OpZeroExtend, ssa.I64, offset))
	return operand{}
}
