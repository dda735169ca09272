package lower

import (
	"math/big"
	"unsafe"

	"quince/obj"
	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// VariablePrefix starts the symbol of each static variable. Only loads and stores refer to those.
const VariablePrefix = "var:"

// storage returns how a variable is held. The collector reads a scope's words as boxed values, so what
// they hold unboxed must look like a double: 32 bits under zeros, or a double itself.
func (l *lowerer) storage(v *facts.Variable) ssa.Rep {
	switch rep := Representation(v.Type()); {
	case l.VerifyFacts:
		return ssa.Boxed
	case v.Scope.Static:
		return rep
	case rep == ssa.Ptr:
		return ssa.Boxed
	case rep == ssa.I53:
		return ssa.F64
	default:
		return rep
	}
}

func isWide(s *ssa.Scope) bool { return len(s.Vars) > layout.MaxWords-2 }

func parentOffset(s *ssa.Scope) int64 {
	if isWide(s) {
		return int64(unsafe.Offsetof(layout.WideScope{}.Parent))
	}
	return int64(unsafe.Offsetof(layout.Scope{}.Parent))
}

func variableOffset(v *ssa.Variable) int64 { return parentOffset(v.Scope) + 8 + 8*int64(v.Index) }

// fixed is the access to a word that never changes once its cell is made.
func fixed(rep ssa.Rep) ssa.Access { return field(rep, 0) }

// field is the access to a word that every cell of its class has.
func field(rep ssa.Rep, heap ssa.Heap) ssa.Access {
	access := ssa.Word(rep, heap)
	access.Safe = true
	return access
}

func (l *lowerer) scope(v *ssa.Value) *ssa.Value {
	from := l.arg(v, 0).v
	switch v.Op {
	case ssa.OpParentScope:
		return l.Load(ssa.Ptr, fixed(ssa.Ptr), parentOffset(v.Aux.(*ssa.Scope)), from)
	case ssa.OpClosureScope:
		if !l.in.UsesScope {
			return l.Const(ssa.Ptr, 0)
		}
		if !l.in.Boxed && !l.in.UsesCallee {
			return l.params[calleeParam]
		}
		return l.Load(ssa.Ptr, fixed(ssa.Ptr), scopeOffset, from)
	}
	s := v.Aux.(*ssa.Scope)
	var cell *ssa.Value
	if words := int64(len(s.Vars)) + 1; isWide(s) {
		cell = l.call("gc.NewCounted", l.int32(int(layout.KindWideScope)), l.Const(ssa.I32, words), l.Const(ssa.I64, 8*words))
	} else {
		cell = l.newCell(l.int32(int(layout.KindScope)), 1+words)
	}
	l.Store(from, ssa.Word(ssa.Ptr, ssa.HeapVariable), parentOffset(s), cell)
	for _, variable := range s.Vars {
		if initial := l.initialBits(l.facts.Variables()[variable]); initial != 0 || !isWide(s) {
			l.Store(l.Const(ssa.I64, int64(initial)), ssa.Word(ssa.I64, ssa.HeapVariable), variableOffset(variable), cell)
		}
	}
	return cell
}

// initialBits returns what a variable starts with: zeros, unless a load may see it before any store.
func (l *lowerer) initialBits(v *facts.Variable) layout.Value {
	if v == nil || l.storage(v) != ssa.Boxed || !v.Type().Has(facts.Undefined|facts.Hole) && !l.VerifyFacts {
		return 0
	}
	return v.Initial
}

func (l *lowerer) newCell(cellType *ssa.Value, words int64) *ssa.Value {
	return l.EmitAux(ssa.OpNewCell, ssa.Ptr, nil, words, cellType)
}

// place returns the base and offset of the variable that v loads or stores.
func (l *lowerer) place(v *ssa.Value) (*ssa.Value, int64) {
	variable := l.facts.Variable(v)
	if !variable.Scope.Static {
		return l.arg(v, len(v.Args)-1).v, variableOffset(variable.Variable)
	}
	return l.Addr(ssa.I64, l.share(VariablePrefix+variable.Name, func(symbol *obj.Symbol) {
		if initial := l.initialBits(variable); initial != 0 {
			symbol.Section = obj.Data
			appendWord(symbol, uint64(initial))
		} else {
			symbol.Section, symbol.Size = obj.Zero, 8
		}
		if rep := l.storage(variable); rep.IsRoot() {
			symbol.Roots = []obj.Root{{Words: 1, Boxed: rep == ssa.Boxed}}
		}
	})), 0
}

func (l *lowerer) loadVariable(v *ssa.Value) operand {
	variable := l.facts.Variable(v)
	rep, heap := l.storage(variable), ssa.HeapVariable
	if rep == ssa.None {
		return operand{t: l.in.Type(v)}
	}
	if variable.Immutable && facts.Initialized(v) && !variable.Scope.Early {
		heap = 0
	}
	base, offset := l.place(v)
	access := field(rep, heap)
	access.Safe = heap != 0 || rep != ssa.Ptr // until its store, a pointer is nil although its type is not
	x := operand{v: l.Load(rep, access, offset, base), t: l.in.Type(v)}
	if variable.Sibling {
		x.scope = base
	}
	return x
}

func (l *lowerer) storeVariable(v *ssa.Value) {
	variable, x := l.facts.Variable(v), l.arg(v, 0)
	rep := l.storage(variable)
	if rep == ssa.None {
		return
	}
	base, offset := l.place(v)
	if l.checkFit(x, variable.Type()); l.VerifyFacts && variable.Immutable {
		old := l.Load(rep, ssa.Word(rep, ssa.HeapVariable), offset, base)
		l.check("immutability", l.Emit(ssa.OpEq, ssa.Bool, old, l.Boxed(variable.Initial)), variable.Name+" is written once")
	}
	l.Store(l.as(x, rep), ssa.Word(rep, ssa.HeapVariable), offset, base)
	if !variable.Scope.Static {
		l.barrier(x, base, l.Const(ssa.I64, offset))
	}
}

// barrier follows the store of x into a cell, unless x cannot point into the heap.
func (l *lowerer) barrier(x operand, cell, offset *ssa.Value) {
	if x.t.HasObject() || x.t.Has(facts.Computed|facts.Symbol|facts.BigInt) {
		l.Emit(ssa.OpBarrier, ssa.None, cell, offset)
	}
}

func (l *lowerer) checkInit(v *ssa.Value) operand {
	x := l.arg(v, 0)
	if x.t.Has(facts.Hole) {
		l.coldly(l.Emit(ssa.OpNe, ssa.Bool, l.box(x), l.Boxed(layout.Hole)), func() {
			l.call("core.ThrowUninitialized", l.StaticString(v.Name()))
		})
	}
	return l.narrowed(x, l.in.Type(v))
}

// about returns the address of a function's layout.FunctionInfo. Only a function that escapes can be
// asked for its name or text.
func (l *lowerer) about(closure *facts.Object) *ssa.Value {
	return l.Addr(ssa.Ptr, l.aboutSymbol(closure))
}

func (l *lowerer) aboutSymbol(closure *facts.Object) string {
	f := closure.Function.Func
	return l.share(f.Name+":about", func(symbol *obj.Symbol) {
		js := *f.JS
		if !closure.Escaped && !closure.Shown {
			js.Name, js.Source = "", ""
		}
		symbol.Section = obj.ReadOnly
		appendWord(symbol, staticHeader(layout.KindRecord, unsafe.Sizeof(layout.FunctionInfo{})/8))
		appendText(symbol, js.Name)
		appendWord(symbol, uint64(js.Length)|uint64(js.Flags)<<32)
		if js.Source == "" {
			appendWord(symbol, 0)
		} else {
			appendAddress(symbol, js.Source, uint64(js.Start))
		}
		appendWord(symbol, uint64(js.End-js.Start)|uint64(closure.ID)<<32)
		if js.Order != nil {
			appendOrder(symbol, js.Order)
		}
	})
}

// appendOrder makes a layout.FieldOrder of a FunctionInfo.
func appendOrder(symbol *obj.Symbol, keys []ssa.OrderKey) {
	descending := uint64(0)
	for i, key := range keys {
		if key.Name != "" {
			appendText(symbol, key.Name)
		} else {
			appendWord(symbol, uint64(layout.Int(key.Index)))
		}
		if key.Descending {
			descending |= 1 << i
		}
	}
	for range layout.MaxOrderKeys - len(keys) {
		appendWord(symbol, uint64(layout.Undefined))
	}
	appendWord(symbol, descending)
}

func staticHeader(kind layout.Kind, words uintptr) uint64 {
	return uint64(kind) | uint64(words|layout.Watched)<<32
}

func (l *lowerer) newClosure(v *ssa.Value) *ssa.Value {
	fn := l.facts.Function(v.Aux.(*ssa.Func))
	code, scope, about := l.Const(ssa.I64, 0), l.Const(ssa.Ptr, 0), l.about(fn.Closure())
	if fn.Closure().Escaped {
		code = l.Addr(ssa.I64, fn.General.Name)
	} else if l.VerifyFacts {
		code = l.Addr(ssa.I64, "probe.Escaped")
	}
	if fn.UsesScope {
		scope = l.arg(v, 0).v
	}
	closure := l.makeClosure(fn, code, scope, about)
	if !fn.Is(layout.FlagClass) {
		l.prepareUnique(operand{v: closure, t: l.in.Type(v)})
	}
	if fn.Closure().Expected && fn.Closure().Unique {
		l.Store(l.box(operand{v: closure, t: l.in.Type(v)}), ssa.Word(ssa.Boxed, ssa.HeapVariable), 0, l.onlyClosure(fn))
	}
	return closure
}

// onlyClosure returns the address of the variable that holds a function's one closure, for guesses to compare with.
func (l *lowerer) onlyClosure(fn *facts.Function) *ssa.Value {
	return l.boxedVariable(fn.Func.Name+":closure", layout.Hole+1) // which is equal to no value
}

func (l *lowerer) boxedVariable(name string, initial layout.Value) *ssa.Value {
	return l.Addr(ssa.I64, l.share(VariablePrefix+name, func(symbol *obj.Symbol) {
		symbol.Section, symbol.Roots = obj.Data, []obj.Root{{Words: 1, Boxed: true}}
		appendWord(symbol, uint64(initial))
	}))
}

func (l *lowerer) makeClosure(fn *facts.Function, code, scope, about *ssa.Value) *ssa.Value {
	if fn.Is(layout.FlagAsync | layout.FlagGenerator) {
		return l.callWith("core.NewClosure", ssa.Effects{Traits: ssa.Allocates | ssa.Pinned}, code, about, scope, l.int32(int(fn.Func.JS.Flags)))
	}
	cell := l.newObjectCell(l.staticType("shape.Function"), layout.FunctionWords)
	l.Store(code, ssa.Word(ssa.I64, ssa.HeapShape), codeOffset, cell)
	l.Store(scope, ssa.Word(ssa.Ptr, ssa.HeapShape), scopeOffset, cell)
	l.Store(about, ssa.Word(ssa.Ptr, ssa.HeapShape), aboutOffset, cell)
	return cell
}

func (l *lowerer) bigInt(digits string) *ssa.Value {
	n, _ := new(big.Int).SetString(digits, 10)
	symbol := &obj.Symbol{Section: obj.Data, Relocs: []obj.Reloc{{Kind: obj.Keep, Target: "bigint.Operations"}}}
	appendWord(symbol, staticHeader(layout.KindBigInt, 0))
	appendWord(symbol, uint64(len(n.Bits()))|uint64(max(-n.Sign(), 0))<<32)
	for _, limb := range n.Bits() {
		appendWord(symbol, uint64(limb))
	}
	return l.StaticCell(l.own(symbol), layout.TagBigInt)
}
