package speculate

import (
	"math"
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
	divisor := func(operand *ssa.Value) { // which is seldom 0, and then the remainder is never NaN
		if t := p.typeOf(operand); t.IsInteger() && !t.Has(facts.Dynamic) && t.Lo == 0 && t.Hi > 0 {
			list = append(list, need{operand, facts.Guess{Sort: facts.IsDivisor, Source: "use"}})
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
			if other := v.Args[1-i]; p.typeOf(other).Has(facts.Ranged) && (v.Op != ssa.OpJSAdd || p.isNumeric(other) || p.isRunningTotal(other) || p.isNumeric(a) && p.likely(other).Sorts&String == 0) {
				number(a, p.isNumeric(other) && v.Op != ssa.OpJSAdd || v.Op == ssa.OpJSAdd && p.isRunningTotal(other))
			}
		}
	case ssa.OpGetElem, ssa.OpSetElem:
		if key := v.Args[1]; p.typeOf(key).Has(facts.Ranged) && (p.isNumeric(key) || p.likely(key).Sorts&String == 0) && receiver(v.Args[0]) {
			if g := p.guessNumber(key, true, false); g.Sort != facts.NoGuess {
				g.Sort = facts.IsInt32 // whatever else flows there, an index is one
				list = append(list, need{key, g})
			}
			if v.Op == ssa.OpSetElem && p.likely(v.Args[0]).Sorts&Typed != 0 {
				number(v.Args[2], true)
			} else if g := p.guessElement(v); g.Sort != facts.NoGuess {
				list = append(list, need{v.Args[0], g})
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
			g := facts.Guess{Sort: facts.HasLength, Source: "use"}
			if receiver(v.Args[0]) && (p.guessList(v.Args[0]).Sort == facts.IsTyped || g.Tests(p.typeOf(v.Args[0]).Without(facts.Nullish))) {
				list = append(list, need{v.Args[0], g})
			}
		} else if readsCode(v.Name()) && p.typeOf(v.Args[0]).Has(facts.Unknown) {
			list = append(list, need{v.Args[0], facts.Guess{Sort: facts.IsString, Source: "use"}})
		}
		if g := p.guessMethod(v); g.Sort != facts.NoGuess {
			list = append(list, need{v.Args[0], g})
		}
	case ssa.OpCallJS:
		path := p.builtinCalled(v)
		if callee := p.typeOf(v.Args[0]).Single(); callee != nil && callee.Class == facts.Closure {
			for i, a := range v.Args[2:] {
				if callee.Function.DividesBy(i) {
					divisor(a)
				}
			}
		}
		if path == "" {
			break
		}
		if callee := v.Args[0]; p.typeOf(callee).Has(facts.Unknown) {
			list = append(list, need{callee, facts.Guess{Sort: facts.IsBuiltin, Builtin: path, Source: p.likely(callee).Source}})
		}
		if strings.HasPrefix(path, "String.prototype.") && !p.typeOf(v.Args[1]).Is(facts.String) {
			list = append(list, need{v.Args[1], facts.Guess{Sort: facts.IsString, Source: "use"}})
		}
		for i, a := range v.Args[2:] {
			if path != "Array.prototype.push" && (!isViewMethod(path) || i == 0 || i == 1 && strings.Contains(path, ".set")) {
				number(a, true)
			}
		}
	default:
		if v.Op >= ssa.OpJSSub && v.Op <= ssa.OpToNumber {
			for _, a := range v.Args {
				number(a, true)
			}
		}
		if v.Op == ssa.OpJSMod && facts.Origin(v.Args[1]).Op == ssa.OpGetProp {
			divisor(v.Args[1])
		}
	}
	return list
}

// isRead reports whether v reads an element or a character, which may be missing; or chooses such a read.
func (p *planner) isRead(v *ssa.Value) bool {
	if v = facts.Origin(v); v.Op == ssa.OpPhi {
		return slices.ContainsFunc(v.Args, func(a *ssa.Value) bool { return facts.Origin(a).Op != ssa.OpPhi && p.isRead(a) })
	}
	return v.Op == ssa.OpGetElem || v.Op == ssa.OpCallJS && readsCode(p.builtinCalled(v))
}

// readsDouble reports whether v is an element of arrays that hold doubles, even if those are all integers.
func (p *planner) readsDouble(v *ssa.Value) bool {
	if v = facts.Origin(v); v.Op != ssa.OpGetElem {
		return false
	}
	t := p.typeOf(v.Args[0])
	return t.IsTracked() && t.Every(func(o *facts.Object) bool { return o.Class == facts.Array && !o.Escaped && o.Kind == layout.KindF64s })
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
		if p.readsDouble(v) && p.integral[facts.Origin(v)] == 0 {
			return facts.Guess{}
		}
		for _, sort := range [...]facts.Sort{facts.IsInt32, facts.IsWord} {
			if g := (facts.Guess{Sort: sort, Source: "use"}); !truncated && p.isRead(v) && g.Covers(present) && !g.Covers(t) {
				return g
			}
		}
		return facts.Guess{}
	}
	likely := p.likely(v)
	if t.Hi > math.MaxInt32 && t.Hi <= math.MaxUint32 {
		likely.Sorts |= Word
	}
	switch sorts := likely.Sorts; {
	case !surely && !p.isNumeric(v), sorts&Numeric == 0 && sorts&^Nullish != 0:
		return facts.Guess{}
	case p.integral[facts.Origin(v)]&asIndex != 0:
		return facts.Guess{Sort: facts.IsInt32, Source: "use"}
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

// guessList guesses whether a value is an array, a typed array or a string, unless that is proven.
func (p *planner) guessList(v *ssa.Value) facts.Guess {
	t, likely := p.typeOf(v), Likely{Source: "flow"}
	if t.Has(facts.Unknown) {
		likely = p.likely(v)
	} else if t.Every(func(o *facts.Object) bool { return o.Class == facts.Typed }) {
		return facts.Guess{}
	}
	for _, o := range t.Objects() {
		if o.Class == facts.Typed {
			likely.Sorts |= TypedSort(o.Kind)
		}
	}
	g := facts.Guess{Source: likely.Source}
	switch sorts := likely.Sorts & (Typed | Array | String); {
	case sorts&Typed != 0 && sorts&String == 0 && (sorts&Array == 0 || likely.Seen == nil):
		// Where the source has both, the plain array is usually a fallback for old engines.
		g.Sort = facts.IsTyped
		for _, kind := range facts.TypedArrays {
			if sorts&TypedSort(kind) != 0 {
				g.Kinds |= layout.SortOfKind(kind)
			}
		}
	case sorts == Array:
		g.Sort = facts.IsArray
	case sorts == String:
		g.Sort = facts.IsString
	}
	return g
}

// guessElement guesses that an access to an escaped array needs no more than its store.
func (p *planner) guessElement(v *ssa.Value) facts.Guess {
	array, key := facts.Origin(v.Args[0]), facts.Origin(v.Args[1])
	t, g := p.typeOf(v.Args[0]), facts.Guess{Sort: facts.HasElement, Source: "use"}
	holey := p.likely(array).Sorts&Holey != 0 || !t.Every(func(o *facts.Object) bool { return !o.Sparse })
	switch {
	case !g.Tests(t.Without(facts.Nullish)) && p.guessList(v.Args[0]).Sort != facts.IsArray:
		g.Sort = facts.NoGuess
	case v.Op == ssa.OpGetElem && (holey || p.tested[v]):
		g.Sort = facts.CanIndex
	case v.Op == ssa.OpGetElem:
		p.read[[2]*ssa.Value{array, key}] = true
	case holey || !p.read[[2]*ssa.Value{array, key}] && (key.Op != ssa.OpConst || array.Op == ssa.OpNewArray): // it may well append
		g.Sort = facts.NoGuess
	}
	if g.Sort == facts.HasElement && key.Op == ssa.OpConst {
		g.Reach = p.reachFrom(v)
	}
	return g
}

// findTests notes the values that the program expects may be missing.
func (p *planner) findTests() {
	p.tested, p.read = map[*ssa.Value]bool{}, map[[2]*ssa.Value]bool{}
	for _, b := range p.fn.Func.Blocks {
		for _, v := range b.Values {
			if v.Op == ssa.OpTruthy || v.Op == ssa.OpIsNullish || v.Op == ssa.OpTypeOf || v.Op == ssa.OpStrictEq && p.typeOf(v.Args[1]).Is(facts.Undefined) {
				p.tested[facts.Origin(v.Args[0])] = true
			}
		}
	}
}

// expanded are the built-ins, besides those of Math, that become inline code when they are known.
var expanded = []string{"Array.prototype.push", "String.prototype.charCodeAt", "String.prototype.codePointAt"}

// readsCode recognises the name or the path of a method that gives a number for a place in a string.
func readsCode(method string) bool {
	method = strings.TrimPrefix(method, "String.prototype.")
	return method == "charCodeAt" || method == "codePointAt"
}

func isViewMethod(path string) bool {
	method, ok := strings.CutPrefix(path, "DataView.prototype.")
	_, views := facts.ViewedKind(method)
	return ok && views
}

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
	if strings.HasPrefix(path, "Math.") && path != "Math.random" || slices.Contains(expanded, path) && len(call.Args) == 3 || isViewMethod(path) {
		return path
	}
	return ""
}

// maxTargets is how many functions a call tests for.
const maxTargets = 3

// guessCallees guesses the functions that a call of an unknown value calls. Without a profile it takes only one.
func (p *planner) guessCallees(call *ssa.Value) (alternatives [][]need) {
	if !p.typeOf(call.Args[0]).Has(facts.Unknown) {
		return nil
	}
	likely := p.likely(call.Args[0])
	if len(likely.Funcs) > maxTargets || likely.Seen == nil && (len(likely.Funcs) > 1 || likely.Builtin != "") {
		return nil
	}
	for _, f := range likely.Funcs {
		alternatives = append(alternatives, []need{{call.Args[0], facts.Guess{Sort: facts.IsClosure, Func: f, Source: likely.Source}}})
	}
	return alternatives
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
	case len(likely.Funcs) == 0 && (slices.Contains(expanded, likely.Builtin) || isViewMethod(likely.Builtin)):
		g.Builtin = likely.Builtin
	case len(likely.Funcs) == 1 && likely.Builtin == "" && p.isUnique(likely.Funcs[0]) && (likely.Seen == nil || likely.Seen.Shapes < 3 && !likely.Seen.InSlot):
		g.Func = likely.Funcs[0]
	default:
		return facts.Guess{}
	}
	return g
}

func (p *planner) isUnique(f *ssa.Func) bool {
	closure := p.facts.Function(f).Closure()
	return closure != nil && closure.Unique
}

// An integralUse says that a value, or a sum that it is part of, is used where only integers make sense.
type integralUse uint8

const (
	asBits   integralUse = 1 << iota
	asIndex              // and so is small
	asKey                // it is itself the index
	asOffset             // it is itself a view's offset, which is passed boxed
	asFactor             // of an index
)

// findIntegralUses follows indices and the operands of bitwise operators back through arithmetic.
func (p *planner) findIntegralUses() {
	p.integral = map[*ssa.Value]integralUse{}
	var mark func(v *ssa.Value, use integralUse)
	mark = func(v *ssa.Value, use integralUse) {
		if v = facts.Origin(v); p.integral[v]&use == use {
			return
		}
		p.integral[v] |= use
		switch v.Op {
		case ssa.OpJSMul, ssa.OpJSNeg:
			if use == asBits {
				return
			}
			use |= asFactor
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
					p.integral[facts.Origin(v.Args[1])] |= asKey
				}
			case v.Op == ssa.OpCallJS && len(v.Args) > 2 && (readsCode(p.builtinCalled(v)) || isViewMethod(p.builtinCalled(v))):
				mark(v.Args[2], asIndex)
				if isViewMethod(p.builtinCalled(v)) {
					p.integral[facts.Origin(v.Args[2])] |= asOffset
				}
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
	if p.integral[v]&asOffset != 0 && v.Op == ssa.OpJSAdd && t.Has(facts.Ranged) && !t.Within(math.MinInt32, math.MaxInt32) {
		return true
	}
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

// isSpoiltSum recognises a sum that would be of integers, if no element that goes into it could be missing.
func (p *planner) isSpoiltSum(v *ssa.Value) bool {
	if v.Op != ssa.OpJSAdd && v.Op != ssa.OpJSSub {
		return false
	}
	t := p.typeOf(v)
	return t.Has(facts.NaN) && t.Has(facts.Ranged) && t.Without(facts.NaN|facts.NegZero).IsInteger()
}

// reachFrom returns the greatest constant index with which an access's array is used from there on, until a call.
func (p *planner) reachFrom(access *ssa.Value) (reach int32) {
	rest := access.Block.Values[slices.Index(access.Block.Values, access):]
	for _, v := range rest[:min(len(rest), maxWeb)] {
		switch v.Op {
		case ssa.OpCallJS, ssa.OpConstruct:
			return reach
		case ssa.OpGetElem, ssa.OpSetElem:
			if key := layout.Value(v.Args[1].AuxInt); v.Args[1].Op == ssa.OpConst && key.IsInt() && !p.tested[v] && facts.Origin(v.Args[0]) == facts.Origin(access.Args[0]) {
				reach = max(reach, key.Int())
			}
		}
	}
	return reach
}

// isRunningTotal recognises a loop's variable that starts as a number. What is added to it is surely meant to be one.
func (p *planner) isRunningTotal(v *ssa.Value) bool {
	v = facts.Origin(v)
	return p.isHeaderPhi(v) && slices.ContainsFunc(v.Args, func(a *ssa.Value) bool { return a.Op == ssa.OpConst && layout.Value(a.AuxInt).IsNumber() })
}
