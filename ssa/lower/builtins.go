package lower

import (
	"slices"
	"strings"

	"quince/ssa"
	"quince/ssa/facts"
)

// callBuiltin lowers a call of a built-in that the analysis has summarised. A few become typed code;
// the others are called as they are, with no more effects than they can have.
func (l *lowerer) callBuiltin(v *ssa.Value, path string, this, newTarget operand, args []operand) operand {
	if path == "Array.prototype.push" && !l.in.Quiet(v) {
		return l.adopt(l.call("typed.Push", l.box(this), l.box(args[0])), l.in.Type(v))
	}
	if path == "console.log" && (len(args) < 2 || !facts.IsFormat(args[0].t)) && !slices.ContainsFunc(args, func(x operand) bool { return x.t.HasObject() }) {
		l.printPrimitives(v, args)
		return undefined
	}
	if isMath := strings.HasPrefix(path, "Math."); isMath && !l.VerifyFacts || !isMath && l.in.Quiet(v) {
		if x, ok := l.expandBuiltin(v, path, this, args); ok {
			return x
		}
	}
	effects := readsObjects.Union(mayFail)
	switch {
	case !l.in.Quiet(v):
		effects = ssa.AnyEffects
	case strings.HasPrefix(path, "Array.prototype."):
		effects = changesArrays
	case strings.HasPrefix(path, "%TypedArray%."):
		effects = changesBuffers
	case path == "console.log" || path == "JSON.stringify" || strings.HasPrefix(path, "Map.") || strings.HasPrefix(path, "Set."):
		effects = changesRuntime
	case !strings.Contains(path, ".prototype."):
		this = undefined
	}
	path = strings.TrimPrefix(path, "new ")
	function := l.Emit(ssa.OpUntag, ssa.Ptr, l.StaticBuiltin(path))
	result := l.callEntry(function, l.box(this), l.box(newTarget), l.boxAll(args), effects)
	l.conform(v, result)
	return l.adopt(result, l.in.Type(v))
}

func (l *lowerer) expandBuiltin(v *ssa.Value, path string, this operand, args []operand) (operand, bool) {
	t, first := l.in.Type(v), undefined
	if len(args) > 0 {
		first = args[0]
	}
	if name, ok := strings.CutPrefix(path, "Math."); ok {
		return l.expandMath(v, name, args)
	}
	if strings.HasPrefix(path, "BigInt") {
		return l.expandBigInt(v, path, args)
	}
	switch s, _ := listOf(this.t); {
	case path == "Array.prototype.push":
		length := l.push(s, this, args)
		return l.retyped(operand{v: length, t: t}), true
	case path == "Array.prototype.pop" && !s.sparse:
		return l.pop(v, s, this), true
	case (path == "new Array" || path == "Array") && (len(args) != 1 || !first.t.Is(facts.Number)):
		return operand{v: l.newArray(l.in.Site(v), args), t: t}, true
	case path == "new Array" || path == "Array":
		return operand{v: l.callWith("typed.NewArray", mayFail, l.int32(int(l.in.Site(v).Kind)), l.toFloat(first)), t: t}, true
	case path == "Object.freeze":
		if l.VerifyFacts {
			l.call("probe.Freeze", l.box(first))
		}
		return first, true
	case path == "Array.isArray" && t.IsConstant():
		return operand{t: t}, true
	case path == "Number" && first.t.Is(numeric|facts.String) && len(args) == 1:
		return l.toNumber(first, "core.ToNumber"), true
	case path == "String" && len(args) == 1 && !first.t.Has(facts.Symbol):
		return operand{v: l.toString(first), t: t}, true
	case path == "Boolean" && !first.t.IsConstant():
		return operand{v: l.truthy(first), t: t}, true
	case path == "String.prototype.charCodeAt" && this.t.Is(facts.String) && whole(first.t):
		return l.unitAt(v, l.joinFor(v), this, first, "core.CharCodeAt", t.Without(facts.NaN), func() operand { return operand{t: t.Only(facts.NaN)} }), true
	case path == "String.prototype.codePointAt" && this.t.Is(facts.String) && whole(first.t):
		return l.unitAt(v, l.joinFor(v), this, first, "core.CodePointAt", t.Without(facts.Undefined), func() operand { return undefined }), true
	case path == "String.prototype.charAt" && this.t.Is(facts.String) && whole(first.t):
		return l.unitAt(v, l.joinFor(v), this, first, "core.CharAt", t, func() operand { return operand{t: facts.Text("")} }), true
	case direct[path] != "":
		return l.callDirectly(direct[path], changesRuntime, t, this, args), true
	case strings.HasPrefix(path, "DataView.prototype.get"):
		return l.callDirectly("dataview.G"+path[len("DataView.prototype.g"):], readsObjects.Union(mayFail), t, this, args), true
	case strings.HasPrefix(path, "DataView.prototype.set"):
		l.callDirectly("dataview.S"+path[len("DataView.prototype.s"):], changesBuffers, t, this, args)
		return undefined, true
	}
	return operand{}, false
}

// callDirectly calls the Go function behind a built-in, which takes its receiver and some arguments.
func (l *lowerer) callDirectly(function string, effects ssa.Effects, t facts.Type, this operand, args []operand) operand {
	operands := slices.Concat([]operand{this}, args, []operand{undefined, undefined, undefined})[:len(l.runtimeCallee(function).Params)]
	return l.adopt(l.callWith(function, effects, l.boxAll(operands)...), t)
}

// direct names the functions behind the built-ins that are called most, which need no boxed entry.
var direct = map[string]string{
	"Map.prototype.get": "collections.MapGet", "Map.prototype.set": "collections.MapSet", "Map.prototype.has": "collections.MapHas",
	"Set.prototype.add": "collections.SetAdd", "Set.prototype.has": "collections.SetHas",
}

func (l *lowerer) printPrimitives(v *ssa.Value, args []operand) {
	var parts []operand
	for i, x := range args {
		if i > 0 {
			parts = append(parts, operand{t: facts.Text(" ")})
		}
		text := operand{t: facts.AnyString}
		if x.t.Is(facts.String) { // anything else may be coloured
			text.v = l.toString(x)
		} else {
			text.v = l.callWith("console.Primitive", computes, l.box(x))
		}
		parts = append(parts, text)
	}
	l.callFor(v, "console.WriteLine", changesRuntime, l.concat(parts))
}

var (
	roundings = map[string]ssa.Op{"floor": ssa.OpFloor, "ceil": ssa.OpCeil, "trunc": ssa.OpTrunc}
	// unaryMath names the runtime's functions of one double.
	unaryMath = map[string]string{
		"sin": "Sin", "cos": "Cos", "tan": "Tan", "asin": "Asin", "acos": "Acos", "atan": "Atan", "sinh": "Sinh", "cosh": "Cosh",
		"tanh": "Tanh", "asinh": "Asinh", "acosh": "Acosh", "atanh": "Atanh", "exp": "Exp", "expm1": "Expm1", "log": "Log",
		"log1p": "Log1p", "log2": "Log2", "log10": "Log10", "cbrt": "Cbrt", "round": "Round",
	}
)

func (l *lowerer) expandMath(v *ssa.Value, name string, args []operand) (operand, bool) {
	t := l.in.Type(v)
	if name == "min" || name == "max" {
		return l.extreme(v, name == "max", args)
	}
	if len(args) == 0 {
		return operand{}, false
	}
	x := args[0]
	result := func(value *ssa.Value) (operand, bool) { return operand{v: value, t: t}, true }
	if _, rounds := roundings[name]; (rounds || name == "round") && x.t.IsInteger() {
		return x, true
	}
	switch {
	case name == "imul" && len(args) == 2:
		return result(l.Emit(ssa.OpMul, ssa.I32, l.toInt32(x, "core.ToInt32"), l.toInt32(args[1], "core.ToInt32")))
	case name == "imul":
		return operand{}, false
	case name == "clz32":
		return result(l.Emit(ssa.OpLeadingZeros, ssa.I32, l.toInt32(x, "core.ToInt32")))
	case name == "abs" && whole(x.t):
		rep := ssa.I53
		if isInt32(t) {
			rep = ssa.I32
		}
		n := l.integer(x, rep)
		return result(l.Emit(ssa.OpSelect, rep, l.Emit(ssa.OpLt, ssa.Bool, n, l.Const(rep, 0)), l.Emit(ssa.OpNeg, rep, n), n))
	case name == "abs":
		return result(l.Emit(ssa.OpAbs, ssa.F64, l.toFloat(x)))
	case name == "sqrt":
		return result(l.Emit(ssa.OpSqrt, ssa.F64, l.toFloat(x)))
	case name == "fround":
		return result(l.Emit(ssa.OpFloatResize, ssa.F64, l.Emit(ssa.OpFloatResize, ssa.F32, l.toFloat(x))))
	case roundings[name] != 0:
		f := l.toFloat(x)
		if t.IsInteger() && (name == "trunc" || name == "floor" && x.t.Lo >= 0) {
			return result(l.Emit(ssa.OpFloatToInt, ssa.I53, f))
		}
		return result(l.Emit(roundings[name], ssa.F64, f))
	case name == "pow" && len(args) == 2:
		return result(l.onFloats(ssa.OpJSPow, l.toFloat(x), l.toFloat(args[1])))
	case name == "atan2" && len(args) == 2:
		return result(l.callWith("numeric.Atan2", ssa.Effects{}, l.toFloat(x), l.toFloat(args[1])))
	case unaryMath[name] != "":
		return result(l.callWith("numeric."+unaryMath[name], ssa.Effects{}, l.toFloat(x)))
	}
	return operand{}, false
}

func (l *lowerer) extreme(v *ssa.Value, greatest bool, args []operand) (operand, bool) {
	var all facts.Type
	for _, x := range args {
		all = all.Union(x.t)
	}
	if len(args) == 0 || !all.Is(numeric) {
		return operand{}, false
	}
	rep, op := ssa.F64, ssa.OpMin
	if greatest {
		op = ssa.OpMax
	}
	if isInt32(all) {
		rep = ssa.I32
	} else if all.IsInteger() {
		rep = ssa.I53
	}
	var best *ssa.Value
	for _, x := range args {
		switch n := l.as(l.toNumber(x, "core.ToNumber"), rep); {
		case best == nil:
			best = n
		case rep == ssa.F64:
			before := best
			if best = l.Emit(op, rep, before, n); !all.Has(facts.NegZero) {
				best.AuxInt = 1
			}
			if facts.ToNumber(all).Has(facts.NaN) {
				best = l.call("typed.UnlessNaN", best, before, n)
			}
		case greatest:
			best = l.Emit(ssa.OpSelect, rep, l.Emit(ssa.OpLt, ssa.Bool, best, n), n, best)
		default:
			best = l.Emit(ssa.OpSelect, rep, l.Emit(ssa.OpLt, ssa.Bool, n, best), n, best)
		}
	}
	return operand{v: best, t: l.in.Type(v)}, true
}
