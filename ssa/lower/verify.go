package lower

import (
	"fmt"
	"math"

	"quince/obj"
	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// With Options.VerifyFacts, each fact is tested before any code relies on it, so the first false one ends
// the program while its state is still sound.
//
// An operation that runs no JavaScript is done twice. The runtime does it first, knowing nothing, and that
// result is tested against the proven type; the typed code must then give the same. Variables stay boxed, and
// no use truncates. The other files call the checks below wherever they use a fact about the heap.

// checkedLower is lower with the checks of v's own facts.
func (l *lowerer) checkedLower(v *ssa.Value) operand {
	var entries, generic *ssa.Value
	t, quiet := l.in.Type(v), l.in.Quiet(v) && !l.in.IsGuarded(v) && !runsInstance(l.in.Targets(v))
	if quiet && v.Effects().Has(ssa.CallsUnknown) && v.Op != ssa.OpSuspend {
		entries = l.entries()
	}
	stillQuiet := func() {
		if entries != nil {
			l.check("effects", l.Emit(ssa.OpEq, ssa.Bool, entries, l.entries()), "no JavaScript runs")
		}
	}
	if quiet {
		if generic = l.reference(v); generic != nil {
			stillQuiet()
			l.checkValue(generic, untagged(t))
		}
	}
	switch v.Op {
	case ssa.OpRefine, ssa.OpBox:
		l.checkFit(l.arg(v, 0), untagged(t))
	case ssa.OpSetProp, ssa.OpDefineProp, ssa.OpSetElem:
		l.checkChange(l.arg(v, 0))
	}
	x := l.lower(v)
	stillQuiet()
	switch {
	case v.Rep == ssa.None:
	case t.IsEmpty() || x.t.IsEmpty():
		l.check("reachability", l.Bool(false), "the operation never ends")
	case generic != nil && x.v != nil:
		l.call("probe.Same", l.box(x), generic, l.aboutFact("typed code gives what the runtime does"))
	case v.Rep == ssa.Boxed && v.Op != ssa.OpResult && x.v != nil:
		if widest, ok := typesOfReps[x.v.Rep]; ok || x.v.Rep.Bits() == 32 {
			if !ok { // 32 bits are read as the type says
				widest = map[bool]facts.Type{true: facts.Int32, false: facts.Uint32}[isInt32(x.t)]
			}
			l.checkValue(l.box(operand{v: x.v, t: widest}), untagged(t))
		} else {
			l.checkValue(l.box(x), untagged(t))
		}
	}
	return x
}

var typesOfReps = map[ssa.Rep]facts.Type{
	ssa.I53: facts.Integers(-facts.MaxInteger, facts.MaxInteger), ssa.F64: facts.AnyNumber, ssa.Bool: facts.AnyBoolean,
}

func runsInstance(targets []facts.Target) bool { return targets != nil && targets[0].Instance != nil }

// reference does an operation as the runtime would, if that changes nothing. Otherwise it returns nil.
func (l *lowerer) reference(v *ssa.Value) *ssa.Value {
	switch {
	case v.Op == ssa.OpGetProp:
		return l.call("core.Get", l.box(l.arg(v, 0)), l.key(v.Name()))
	case v.Op == ssa.OpGetGlobal:
		return l.call("core.GetGlobal", l.StaticString(v.Name()), l.cache(), l.Bool(v.AuxInt != 0))
	case v.Op == ssa.OpGetElem:
		name, key := l.byKey("Get", l.arg(v, 1))
		return l.call(name, l.box(l.arg(v, 0)), key)
	case v.Op < ssa.OpJSAdd || v.Op > ssa.OpTruthy || v.Op.Info().Generic == "":
		return nil
	case v.Op == ssa.OpJSAdd && l.in.Type(v).Is(facts.String): // a second one would stop appending in place
		return nil
	}
	result := l.call(v.Op.Info().Generic, l.boxAll(l.args(v, 0))...)
	if result.Rep == ssa.Bool {
		return l.box(operand{v: result, t: facts.AnyBoolean})
	}
	return result
}

func (l *lowerer) entries() *ssa.Value {
	return l.Load(ssa.I64, ssa.Word(ssa.I64, ssa.HeapRuntime), 0, l.Addr(ssa.I64, "probe.Entries"))
}

func (l *lowerer) countEntry() {
	next := l.Emit(ssa.OpAdd, ssa.I64, l.entries(), l.Const(ssa.I64, 1))
	l.Store(next, ssa.Word(ssa.I64, ssa.HeapRuntime), 0, l.Addr(ssa.I64, "probe.Entries"))
}

func (l *lowerer) terminated(text string) *ssa.Value {
	return l.Addr(ssa.I64, l.own(&obj.Symbol{Section: obj.ReadOnly, Bytes: []byte(text + "\x00")}))
}

func (l *lowerer) aboutFact(claim string) *ssa.Value {
	return l.terminated(fmt.Sprintf("at %s:%d:%d in %s: %.200s", l.in.Func.JS.Path, l.Pos.Line, l.Pos.Column, l.in.Name, claim))
}

func (l *lowerer) check(fact string, holds *ssa.Value, claim string) {
	l.call("probe.Holds", holds, l.terminated(fact), l.aboutFact(claim))
}

// checkValue tests that a boxed value has a type.
func (l *lowerer) checkValue(v *ssa.Value, t facts.Type) {
	if l.VerifyFacts && !t.Has(facts.Opaque) && !t.Covers(facts.Any) {
		l.call("probe.Within", v, l.Addr(ssa.I64, l.own(l.claim(t))), l.aboutFact(t.String()))
	}
}

// checkFit tests a value that goes to a place with a type, unless its own type shows that it fits.
func (l *lowerer) checkFit(x operand, t facts.Type) {
	if l.VerifyFacts && !t.IsEmpty() && !t.Covers(x.t) && !x.t.Has(facts.Opaque) {
		l.checkValue(l.box(x), untagged(t))
	}
}

func (l *lowerer) checkChange(x operand) {
	if l.VerifyFacts && x.t.IsTracked() {
		l.call("probe.Changes", l.box(x), l.aboutFact("what is frozen is never changed"))
	}
}

func (l *lowerer) checkField(x operand, p *facts.Property) {
	if l.VerifyFacts {
		l.call("probe.HasField", l.box(x), l.key(p.Name), l.int32(p.Slot), l.int32(int(p.Rep)), l.aboutFact(fmt.Sprintf("%v has %q in slot %d", x.t, p.Name, p.Slot)))
	}
}

func (l *lowerer) checkList(s list, cell *ssa.Value) {
	if l.VerifyFacts && !s.shared {
		claim := fmt.Sprintf("a list of %v with a length of %v", s.elements, s.length)
		l.call("probe.HasStore", l.EmitAux(ssa.OpTag, ssa.Boxed, nil, layout.TagObject, cell), l.int32(int(s.kind)), l.Bool(s.sparse),
			l.Float(s.length.Lo), l.Float(s.length.Hi), l.aboutFact(claim))
	}
}

func (l *lowerer) checkTarget(in *facts.Instance, closure func() operand) {
	if l.VerifyFacts && !in.Func.JS.Copied {
		about := l.Load(ssa.Ptr, fixed(ssa.Ptr), aboutOffset, l.as(closure(), ssa.Ptr))
		l.check("call target", l.Emit(ssa.OpEq, ssa.Bool, about, l.about(in.Closure())), in.Func.Name)
	}
}

var sortsOfKinds = map[facts.Kinds]layout.Sorts{
	facts.Undefined: layout.SortUndefined, facts.Null: layout.SortNull, facts.False: layout.SortFalse, facts.True: layout.SortTrue,
	facts.Hole: layout.SortHole, facts.Ranged: layout.SortInt32 | layout.SortUint32 | layout.SortWide, facts.Untagged: layout.SortUntagged,
	facts.NaN: layout.SortNaN, facts.NegZero: layout.SortNegZero, facts.Fraction: layout.SortFraction,
	facts.Literal: layout.SortInterned, facts.Computed: layout.SortInterned | layout.SortString,
	facts.Symbol: layout.SortSymbol, facts.BigInt: layout.SortBigInt, facts.Unknown: layout.SortObjects,
}

// claim lays out a type as a layout.Claim.
func (l *lowerer) claim(t facts.Type) *obj.Symbol {
	var sorts layout.Sorts
	for kind, sort := range sortsOfKinds {
		if t.Has(kind) {
			sorts |= sort
		}
	}
	var identities []*facts.Object
	for _, o := range t.Objects() {
		if sort := o.Sorts(); sort != 0 {
			sorts |= sort
		} else {
			identities = append(identities, o)
		}
	}
	symbol := &obj.Symbol{Section: obj.ReadOnly}
	appendWord(symbol, uint64(sorts))
	appendWord(symbol, math.Float64bits(t.Lo))
	appendWord(symbol, math.Float64bits(t.Hi))
	if t.Text() != nil && !t.Has(facts.Computed) {
		appendText(symbol, *t.Text())
	} else {
		appendWord(symbol, 0)
	}
	appendWord(symbol, uint64(len(identities)))
	for _, o := range identities {
		if o.Class == facts.Closure {
			appendAddress(symbol, l.aboutSymbol(o), 0)
		} else {
			appendAddress(symbol, obj.BuiltinPrefix+o.Path, layout.TagObject<<layout.TagShift)
		}
	}
	return symbol
}
