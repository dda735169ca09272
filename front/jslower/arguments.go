package jslower

import (
	"quince/front/scope"
	"quince/front/syntax"
	"quince/ssa"
)

// hasSloppyArguments reports whether the function's arguments object has a usable "callee".
func (l *lowerer) hasSloppyArguments() bool { return !l.strict && l.fn.Node.SimpleParams }

func (l *lowerer) argumentsObject(in inputs) *ssa.Value {
	if !l.hasSloppyArguments() {
		return l.runtime("lang.NewArguments", in.rest, l.undefined())
	}
	params := l.fn.Node.Params
	if !l.fn.MappedArguments || len(params) == 0 {
		return l.runtime("lang.NewArguments", in.rest, l.boxCallee(in.callee))
	}

	// Of parameters with one name, only the last is mapped (ECMA-262 10.4.4.7).
	bindings := make([]*scope.Binding, len(params))
	mapped := make([]byte, len(params))
	last := map[*scope.Binding]int{}
	for i, param := range params {
		bindings[i] = l.info.Use(param.Target.(*syntax.Ident).Ref).Binding
		if earlier, ok := last[bindings[i]]; ok {
			mapped[earlier] = '0'
		}
		mapped[i], last[bindings[i]] = '1', i
	}
	return l.runtime("lang.NewMappedArguments", in.rest, l.boxCallee(in.callee), l.parameterAccess(bindings), l.Text(string(mapped)))
}

// parameterAccess makes the closure through which an arguments object reaches the parameters, so
// that those accesses are ordinary ones to the analysis. It takes an index, and true and a value to write.
func (l *lowerer) parameterAccess(params []*scope.Binding) *ssa.Value {
	outer := l.records[l.fn.Scope]
	if outer.Static {
		outer = nil
	}
	return l.closureOf(l.synthesize("parameters:"+l.Func.Name, outer, func(l *lowerer) {
		index, write, value := l.argument(0), l.argument(1), l.argument(2)
		for i, b := range params {
			l.when(l.same(index, l.Number(float64(i))), func() {
				l.when(l.truthy(write), func() { l.store(b, value) })
				l.Return(l.load(b))
			})
		}
		l.Return(l.undefined())
	}), outer)
}
