package speculate

import (
	"math/bits"
	"slices"
	"strings"

	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// A need is a guess about an operand that would make an operation faster.
type need struct {
	operand *ssa.Value
	guess   facts.Guess
}

// typeOf returns what is proven of a value in all the live instances.
func (p *planner) typeOf(v *ssa.Value) facts.Type {
	var t facts.Type
	for _, in := range p.fn.Instances {
		if in.Live {
			t = t.Union(in.Type(v))
		}
	}
	return t
}

func isBitwise(op ssa.Op) bool { return op >= ssa.OpJSAnd && op <= ssa.OpJSShr || op == ssa.OpJSNot }

// needs lists the guesses that would help v.
func (p *planner) needs(v *ssa.Value) []need {
	var list []need
	number := func(operand *ssa.Value, surely bool) {
		if g := p.guessNumber(operand, surely, isBitwise(v.Op)); g.Sort != facts.NoGuess {
			list = append(list, need{operand, g})
		}
	}
	receiver := func(operand *ssa.Value) bool {
		g := p.guessList(operand)
		if g.Sort != facts.NoGuess {
			list = append(list, need{operand, g})
		}
		t := p.typeOf(operand)
		return g.Sort != facts.NoGuess || t.Is(facts.String) || t.IsTracked() && t.Objects()[0].Class >= facts.Array
	}
	switch v.Op {
	case ssa.OpJSAdd, ssa.OpJSLt, ssa.OpJSLe, ssa.OpJSGt, ssa.OpJSGe, ssa.OpStrictEq:
		if v.Op == ssa.OpStrictEq && !(p.isNumeric(v.Args[0]) && p.isNumeric(v.Args[1]) && p.isRead(v.Args[0])) {
			break
		}
		for i, a := range v.Args {
			if other := v.Args[1-i]; p.typeOf(other).Has(facts.Ranged) && (v.Op != ssa.OpJSAdd || p.isNumeric(other) || p.isNumeric(a) && p.likely(other).Sorts&String == 0) {
				number(a, v.Op != ssa.OpJSAdd && p.isNumeric(other))
			}
		}
	case ssa.OpGetElem, ssa.OpSetElem:
		if key := v.Args[1]; p.typeOf(key).Has(facts.Ranged) && (p.isNumeric(key) || p.likely(key).Sorts&String == 0) && receiver(v.Args[0]) {
			number(key, true)
			if v.Op == ssa.OpSetElem && p.likely(v.Args[0]).Sorts&Typed != 0 {
				number(v.Args[2], true)
			}
		}
	case ssa.OpSetProp:
		if g := p.groups[v]; g != nil {
			list = append(list, need{v.Args[0], facts.Guess{Sort: facts.HasFields, Group: g, Source: "use"}})
		}
	case ssa.OpGetProp:
		if g := p.groups[v]; g != nil {
			list = append(list, need{v.Args[0], facts.Guess{Sort: facts.HasFields, Group: g, Source: "use"}})
		} else if v.Name() == "length" {
			receiver(v.Args[0])
		} else if v.Name() == "charCodeAt" && p.typeOf(v.Args[0]).Has(facts.Unknown) {
			list = append(list, need{v.Args[0], facts.Guess{Sort: facts.IsString, Source: "use"}})
		}
		if g := p.guessMethod(v); g.Sort != facts.NoGuess {
			list = append(list, need{v.Args[0], g})
		}
	case ssa.OpCallJS:
		path := p.builtinCalled(v)
		if path == "" {
			break
		}
		if callee := v.Args[0]; p.typeOf(callee).Has(facts.Unknown) {
			list = append(list, need{callee, facts.Guess{Sort: facts.IsBuiltin, Builtin: path, Source: p.likely(callee).Source}})
		}
		if strings.HasPrefix(path, "String.prototype.") && !p.typeOf(v.Args[1]).Is(facts.String) {
			list = append(list, need{v.Args[1], facts.Guess{Sort: facts.IsString, Source: "use"}})
		}
		for _, a := range v.Args[2:] {
			if path != "Array.prototype.push" {
				number(a, true)
			}
		}
	default:
		if v.Op >= ssa.OpJSSub && v.Op <= ssa.OpToNumber {
			for _, a := range v.Args {
				number(a, true)
			}
		}
	}
	return list
}

// isRead reports whether v reads an element or a character, which may be missing.
func (p *planner) isRead(v *ssa.Value) bool {
	v = facts.Origin(v)
	return v.Op == ssa.OpGetElem || v.Op == ssa.OpCallJS && p.builtinCalled(v) == "String.prototype.charCodeAt"
}

func (p *planner) isNumeric(v *ssa.Value) bool {
	t := p.typeOf(v)
	if !t.Has(facts.Ranged) || t.Is(facts.Number|facts.Undefined) {
		return t.Has(facts.Ranged)
	}
	sorts := p.likely(v).Sorts &^ Nullish
	return sorts != 0 && sorts&^Numeric == 0
}

// guessNumber guesses what sort of number an operand is, unless enough is proven. With surely, its use
// shows that it is meant to be one.
func (p *planner) guessNumber(v *ssa.Value, surely, truncated bool) facts.Guess {
	t := p.typeOf(v)
	if !t.Has(facts.Ranged) {
		return facts.Guess{}
	}
	if t.Is(facts.Number|facts.Oddball) && !t.Has(facts.Dynamic) {
		// An integer that may be missing would make all that follows it doubles.
		present := t.Without(facts.Undefined | facts.NaN)
		for _, sort := range [...]facts.Sort{facts.IsInt32, facts.IsWord} {
			if g := (facts.Guess{Sort: sort, Source: "use"}); !truncated && p.isRead(v) && g.Covers(present) && !g.Covers(t) {
				return g
			}
		}
		return facts.Guess{}
	}
	likely := p.likely(v)
	switch sorts := likely.Sorts; {
	case !surely && !p.isNumeric(v), sorts&Numeric == 0 && sorts&^Nullish != 0:
		return facts.Guess{}
	case sorts&Fraction != 0:
		return facts.Guess{Sort: facts.IsNumber, Source: likely.Source}
	case sorts&Word != 0:
		return facts.Guess{Sort: facts.IsWord, Source: likely.Source}
	case sorts&Int != 0:
		return facts.Guess{Sort: facts.IsInt32, Source: likely.Source}
	case truncated || p.integral[facts.Origin(v)] != 0:
		return facts.Guess{Sort: facts.IsInt32, Source: "use"}
	}
	return facts.Guess{Sort: facts.IsNumber, Source: "use"}
}

// guessList guesses whether an unknown value is an array, a typed array or a string.
func (p *planner) guessList(v *ssa.Value) facts.Guess {
	if !p.typeOf(v).Has(facts.Unknown) {
		return facts.Guess{}
	}
	likely := p.likely(v)
	g := facts.Guess{Source: likely.Source}
	switch sorts := likely.Sorts & (Typed | Array | String); {
	case bits.OnesCount32(uint32(sorts&Typed)) == 1 && sorts&String == 0:
		// Where there are both, the plain array is usually a fallback for old engines.
		g.Sort, g.Kind = facts.IsTyped, layout.FirstTypedKind+layout.Kind(bits.TrailingZeros32(uint32(sorts&Typed/firstTyped)))
	case sorts == Array:
		g.Sort = facts.IsArray
	case sorts == String:
		g.Sort = facts.IsString
	}
	return g
}

// expanded are the built-ins, besides those of Math, that become inline code when they are known.
var expanded = []string{"Array.prototype.push", "String.prototype.charCodeAt"}

// builtinCalled returns the path of the built-in that a call is likely to call, if that would be expanded.
func (p *planner) builtinCalled(call *ssa.Value) string {
	var path string
	if t := p.typeOf(call.Args[0]); t.Has(facts.Unknown) {
		if likely := p.likely(call.Args[0]); len(likely.Funcs) == 0 || strings.HasPrefix(likely.Builtin, "Math.") {
			path = likely.Builtin
		}
	} else if t.Single() != nil {
		path = t.Single().Path
	}
	if strings.HasPrefix(path, "Math.") && path != "Math.random" || slices.Contains(expanded, path) && len(call.Args) == 3 {
		return path
	}
	return ""
}

// guessCallee guesses the function that a call of an unknown value calls.
func (p *planner) guessCallee(call *ssa.Value) facts.Guess {
	if !p.typeOf(call.Args[0]).Has(facts.Unknown) {
		return facts.Guess{}
	}
	likely := p.likely(call.Args[0])
	if len(likely.Funcs) != 1 || likely.Builtin != "" {
		return facts.Guess{}
	}
	return facts.Guess{Sort: facts.IsClosure, Func: likely.Funcs[0], Source: likely.Source}
}

// guessVisit guesses that a call such as x.map(y => ...) is of an array's method, which is then copied
// with the callback in it.
func (p *planner) guessVisit(call *ssa.Value) []need {
	callee, this := call.Args[0], call.Args[1]
	if len(call.Args) < 3 || facts.Origin(call.Args[2]).Op != ssa.OpNewClosure || facts.MethodLookup(call) == nil ||
		!p.typeOf(callee).Has(facts.Unknown) || !p.typeOf(this).Has(facts.Unknown) {
		return nil
	}
	path := "Array.prototype." + facts.MethodLookup(call).Name()
	if !facts.IsVisitor(path) || !p.facts.HasBody(path) {
		return nil
	}
	return []need{
		{callee, facts.Guess{Sort: facts.IsBuiltin, Builtin: path, Source: "use"}},
		{this, facts.Guess{Sort: facts.IsArray, Source: "use"}},
	}
}

// guessMethod guesses the function that a read of a method finds.
func (p *planner) guessMethod(read *ssa.Value) facts.Guess {
	if read.AuxInt == 0 || strings.HasPrefix(read.Name(), facts.SymbolPrefix) || !p.typeOf(read).Has(facts.Unknown) {
		return facts.Guess{}
	}
	likely := p.likely(read)
	g := facts.Guess{Sort: facts.HasMethod, Name: read.Name(), Source: likely.Source}
	switch {
	case len(likely.Funcs) == 0 && slices.Contains(expanded, likely.Builtin):
		g.Builtin = likely.Builtin
	case len(likely.Funcs) == 1 && likely.Builtin == "" && p.facts.Function(likely.Funcs[0]).Closure().Unique:
		g.Func = likely.Funcs[0]
	default:
		return facts.Guess{}
	}
	return g
}

// An integralUse says that a value, or a sum that it is part of, is used where only integers make sense.
type integralUse uint8

const (
	asBits  integralUse = 1 << iota
	asIndex             // and so is small
)

// findIntegralUses follows indices and the operands of bitwise operators back through arithmetic.
func (p *planner) findIntegralUses() {
	p.integral = map[*ssa.Value]integralUse{}
	var mark func(v *ssa.Value, use integralUse)
	mark = func(v *ssa.Value, use integralUse) {
		if v = facts.Origin(v); p.integral[v]&use != 0 {
			return
		}
		p.integral[v] |= use
		switch v.Op {
		case ssa.OpJSMul, ssa.OpJSNeg:
			if use == asBits {
				return
			}
			fallthrough
		case ssa.OpPhi, ssa.OpJSAdd, ssa.OpJSSub, ssa.OpJSInc, ssa.OpJSDec, ssa.OpToNumeric:
			for _, a := range v.Args {
				mark(a, use)
			}
		}
	}
	for _, b := range p.fn.Func.Blocks {
		for _, v := range b.Values {
			switch {
			case v.Op == ssa.OpGetElem || v.Op == ssa.OpSetElem:
				if p.typeOf(v.Args[1]).Has(facts.Ranged) && (p.typeOf(v.Args[0]).IsTracked() || p.guessList(v.Args[0]).Sort != facts.NoGuess) {
					mark(v.Args[1], asIndex)
				}
			case v.Op == ssa.OpCallJS && p.builtinCalled(v) == "String.prototype.charCodeAt":
				mark(v.Args[2], asIndex)
			case isBitwise(v.Op):
				for _, a := range v.Args {
					mark(a, asBits)
				}
			}
		}
	}
}

// wouldBeDouble reports whether v is an index, or part of one, that only a guard would keep an integer.
func (p *planner) wouldBeDouble(v *ssa.Value) bool {
	t := p.typeOf(v)
	if p.integral[v]&asIndex == 0 || !t.Has(facts.Ranged) || t.Without(facts.NegZero).IsInteger() {
		return false
	}
	switch v.Op {
	case ssa.OpJSMul, ssa.OpJSMod, ssa.OpJSNeg:
		return true
	case ssa.OpCallJS:
		return strings.HasPrefix(p.builtinCalled(v), "Math.")
	}
	return false
}
