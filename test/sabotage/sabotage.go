// Package sabotage makes the analysis prove things that are false, one kind of fact at a time. Tests use it to show
// that --verify-facts and the fuzzer can fail.
package sabotage

import (
	"math"

	"quince/internal/tamper"
	"quince/ssa"
	"quince/ssa/facts"
)

// A Lie is one way to be wrong.
type Lie struct {
	Name string
	// It either narrows the type of some operations, or ignores them and all that they do.
	narrows func(v *ssa.Value, t facts.Type) facts.Type
	ignores func(in *facts.Instance, v *ssa.Value) bool
	result  facts.Type // of what it ignores
}

// Hooks returns the hooks for a build that tells the lie.
func (l Lie) Hooks() *tamper.Hooks {
	return &tamper.Hooks{Falsify: func(in *facts.Instance, v *ssa.Value, transfer func() facts.Type) facts.Type {
		switch {
		case in.Func.JS.Copied || in.Func.JS.Path == "":
		case l.ignores != nil && l.ignores(in, v):
			return l.result
		case l.narrows != nil:
			t := transfer()
			if narrower := l.narrows(v, t); !narrower.IsEmpty() {
				return narrower
			}
			return t
		}
		return transfer()
	}}
}

func without(op ssa.Op, kinds facts.Kinds) func(*ssa.Value, facts.Type) facts.Type {
	return func(v *ssa.Value, t facts.Type) facts.Type {
		if v.Op == op && !t.Has(facts.Unknown) {
			return t.Without(kinds)
		}
		return t
	}
}

func within(op ssa.Op, lo, hi float64) func(*ssa.Value, facts.Type) facts.Type {
	return func(v *ssa.Value, t facts.Type) facts.Type {
		if v.Op == op && t.Is(facts.Number) && t.Lo <= hi && t.Hi >= lo {
			t.Lo, t.Hi = max(t.Lo, lo), min(t.Hi, hi)
		}
		return t
	}
}

// onFollowed reports whether v is an operation of a sort on objects that have not escaped.
func onFollowed(in *facts.Instance, v *ssa.Value, op ssa.Op) bool {
	if v.Op != op {
		return false
	}
	t := in.Type(v.Args[0])
	return t.IsTracked() && t.Every(func(o *facts.Object) bool { return !o.Escaped && o.Class != facts.Builtin })
}

func calls(v *ssa.Value, name string) bool {
	return v.Op == ssa.OpCall && v.Callee().Name == name || v.Op == ssa.OpCallJS && facts.MethodLookup(v) != nil && facts.MethodLookup(v).Name() == name
}

var undefined = facts.Of(facts.Undefined)

// Lies has one for each kind of fact.
var Lies = []Lie{
	{Name: "kind", narrows: without(ssa.OpGetElem, facts.String)},
	{Name: "nullability", narrows: without(ssa.OpGetProp, facts.Nullish)},
	{Name: "constant", narrows: within(ssa.OpJSAnd, 0, 0)},
	{Name: "range", narrows: within(ssa.OpJSAdd, math.MinInt32, math.MaxInt32)},
	{Name: "sign", narrows: within(ssa.OpJSSub, 0, math.Inf(1))},
	{Name: "integer", narrows: without(ssa.OpJSMul, facts.Fraction)},
	{Name: "not NaN", narrows: without(ssa.OpJSMod, facts.NaN)},
	{Name: "finite", narrows: within(ssa.OpJSDiv, -math.MaxFloat64, math.MaxFloat64)},
	{Name: "sign of zero", narrows: without(ssa.OpJSNeg, facts.NegZero)},
	{Name: "initialization", narrows: func(v *ssa.Value, t facts.Type) facts.Type {
		if v.Op == ssa.OpLoadVar && t.Has(facts.Hole) {
			return t.Without(facts.Hole).Union(facts.Constant(0))
		}
		return t
	}},
	{Name: "element kind", ignores: func(in *facts.Instance, v *ssa.Value) bool {
		return onFollowed(in, v, ssa.OpSetElem) && in.Type(v.Args[2]).Is(facts.Number) && in.Type(v.Args[2]).Has(facts.Fraction)
	}},
	{Name: "density", ignores: func(in *facts.Instance, v *ssa.Value) bool {
		return onFollowed(in, v, ssa.OpSetElem) && in.Type(v.Args[1]).IsInteger() && in.Type(v.Args[1]).Lo > 8 && in.Type(v.Args[2]).Within(0, 255)
	}},
	{Name: "length", ignores: func(in *facts.Instance, v *ssa.Value) bool {
		return onFollowed(in, v, ssa.OpSetProp) && v.Name() == "length"
	}},
	{Name: "aliasing", ignores: func(in *facts.Instance, v *ssa.Value) bool {
		return onFollowed(in, v, ssa.OpSetProp) && facts.Origin(v.Args[0]).Op == ssa.OpArgument
	}},
	{Name: "never detached", result: facts.AnyObject, ignores: func(in *facts.Instance, v *ssa.Value) bool {
		return onFollowed(in, v, ssa.OpGetProp) && v.Name() == "buffer"
	}},
	{Name: "shape", result: facts.AnyBoolean, ignores: func(_ *facts.Instance, v *ssa.Value) bool { return calls(v, "lang.Delete") }},
	{Name: "frozen", ignores: func(in *facts.Instance, v *ssa.Value) bool {
		return onFollowed(in, v, ssa.OpSetProp) && v.Name() == "fixed"
	}},
	{Name: "call target", narrows: func(v *ssa.Value, t facts.Type) facts.Type {
		if first := t.Objects(); v.Op == ssa.OpGetElem && len(first) > 1 && first[0].Class == facts.Closure {
			return t.Filter(func(o *facts.Object) bool { return o == first[0] })
		}
		return t
	}},
	{Name: "capture", ignores: func(in *facts.Instance, v *ssa.Value) bool {
		return v.Op == ssa.OpStoreVar && !v.Aux.(*ssa.Variable).Scope.Static && v.Aux.(*ssa.Variable).Scope.Owner != in.Func
	}},
	{Name: "effects", result: facts.AnyNumber, ignores: func(in *facts.Instance, v *ssa.Value) bool {
		return v.Op == ssa.OpToNumber && in.Type(v.Args[0]).Has(facts.Unknown)
	}},
	{Name: "escape", result: undefined, ignores: func(_ *facts.Instance, v *ssa.Value) bool { return calls(v, "apply") }},
	{Name: "built-in", ignores: func(in *facts.Instance, v *ssa.Value) bool {
		return v.Op == ssa.OpSetProp && in.Type(v.Args[0]).Single() != nil && in.Type(v.Args[0]).Single().Class == facts.Builtin
	}},
}
