package jslower

import (
	"quince/front/scope"
	"quince/front/syntax"
	"quince/runtime/layout"
	"quince/ssa"
)

// hasSloppyArguments reports whether the function's arguments object has a usable "callee".
func (l *lowerer) hasSloppyArguments() bool { return !l.strict && l.fn.Node.SimpleParams }

// bindArguments makes the arguments object. If it is only read, the array of arguments stands for it.
func (l *lowerer) bindArguments(in inputs) {
	callee := l.undefined()
	if l.hasSloppyArguments() {
		callee = l.boxCallee(in.callee)
	}
	if l.fn.ArgumentsAreRead {
		l.argumentsCallee = callee
		l.store(l.fn.Arguments, in.rest)
	} else {
		l.store(l.fn.Arguments, l.newArguments(in.rest, callee))
	}
}

func (l *lowerer) newArguments(values, callee *ssa.Value) *ssa.Value {
	if l.fn.MappedArguments {
		return l.mappedArguments(values, callee)
	}
	return l.runtime("lang.NewArguments", values, callee)
}

// isArgumentsArray reports whether e is an arguments object for which an array stands.
func (l *lowerer) isArgumentsArray(e syntax.Expr) bool {
	name, ok := e.(*syntax.Ident)
	return ok && l.fn.ArgumentsAreRead && l.info.Use(name.Ref).Binding == l.fn.Arguments
}

// argumentAt reads arguments[key] from the array. A number that is no index of it is looked up on
// Object.prototype, and for any other key the object is made after all.
func (l *lowerer) argumentAt(r reference) *ssa.Value {
	made := func() *ssa.Value {
		r := r
		r.object = l.runtime("lang.NewArguments", l.runtime("lang.Tail", r.object, l.int32(0)), l.argumentsCallee)
		return l.getMember(r, forValue)
	}
	if r.key == nil {
		return made()
	}
	byNumber := func() *ssa.Value {
		present, missing := l.NewBlock(), l.NewBlock()
		l.Guard(l.same(r.key, l.Emit(ssa.OpJSShr, ssa.Boxed, r.key, l.Number(0))), missing)
		l.If(l.Emit(ssa.OpJSLt, ssa.Bool, r.key, l.getProperty(r.object, "length")), present, missing)
		return l.merge(present, func() *ssa.Value { return l.getMember(r, forValue) },
			missing, func() *ssa.Value { return l.Emit(ssa.OpGetElem, ssa.Boxed, l.newObject(), r.key) })
	}
	if r.key.Op == ssa.OpConst && layout.Value(r.key.AuxInt).IsNumber() {
		return byNumber()
	}
	return l.choose(l.hasType(r.key, "number"), byNumber, made)
}

func (l *lowerer) mappedArguments(values, callee *ssa.Value) *ssa.Value {
	params := l.fn.Node.Params

	// Of parameters with one name, only the last is mapped (ECMA-262 10.4.4.7).
	bindings := make([]*scope.Binding, len(params))
	mapped := make([]*ssa.Value, len(params))
	last := map[*scope.Binding]int{}
	for i, param := range params {
		bindings[i] = l.info.Use(param.Target.(*syntax.Ident).Ref).Binding
		if earlier, ok := last[bindings[i]]; ok {
			mapped[earlier] = l.Boxed(layout.False)
		}
		mapped[i], last[bindings[i]] = l.Boxed(layout.True), i
	}
	return l.runtime("core.NewMappedArguments", values, callee, l.parameterAccess(bindings), l.newArray(mapped...))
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
