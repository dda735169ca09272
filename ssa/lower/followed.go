package lower

import (
	"quince/ssa"
	"quince/ssa/facts"
)

// followedCall lowers a call of the runtime that the analysis has followed.
func (l *lowerer) followedCall(v *ssa.Value) operand {
	switch name, access := l.facts.Accessed(v); {
	case access == facts.Get && v.Rep == ssa.None:
		return operand{}
	case access == facts.Get:
		return l.getProperty(v, name)
	case access != facts.NoAccess:
		l.setProperty(v, name)
		return operand{}
	}
	effects := changesRuntime
	switch v.Callee().Name {
	case "lang.PrimitiveKey":
		return l.arg(v, 0)
	case "core.Push":
		s, _ := listOf(l.arg(v, 0).t)
		l.push(s, l.arg(v, 0), l.args(v, 1))
		return operand{}
	case "lang.CopyProperties":
		for _, p := range l.arg(v, 1).t.Objects()[0].Fields {
			l.storeField(l.arg(v, 0), p.Name, l.loadField(l.arg(v, 1), p.Name))
		}
		return operand{}
	case "lang.SpreadArguments":
		// It may give its argument back, so copy that into an array of the chosen kind.
		array := l.box(operand{v: l.newArray(l.in.Site(v), nil), t: l.in.Type(v)})
		l.callWith("lang.AppendIterable", changesArrays.Union(effects), array, l.box(l.arg(v, 0)), l.box(l.arg(v, 1)))
		return operand{v: array, t: l.in.Type(v)}
	case "lang.AppendList", "lang.AppendIterable", "lang.CallList":
		effects = effects.Union(changesArrays)
	}
	callee := *v.Callee()
	callee.Effects = effects
	return l.verbatim(v, &callee)
}

// conform gives an array that a built-in has made the kind of store that typed code expects.
func (l *lowerer) conform(v, array *ssa.Value) {
	if o := l.in.Site(v); o != nil && o.Class == facts.Array && !o.Escaped {
		l.callWith("typed.Conform", changesArrays, array, l.int32(int(o.Kind)))
	}
}
