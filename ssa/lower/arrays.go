package lower

import (
	"encoding/binary"
	"fmt"
	"math"

	"quince/obj"
	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

const (
	valuesKind = layout.KindValues
	// maxInlineItems is the most constants that a literal stores one by one; more are copied from data.
	maxInlineItems = 8
)

// itemRep returns the representation of the items in a store.
func itemRep(kind layout.Kind) ssa.Rep {
	switch kind {
	case layout.KindI32s:
		return ssa.I32
	case layout.KindU32s:
		return ssa.U32
	case layout.KindF64s:
		return ssa.F64
	}
	return ssa.Boxed
}

func itemAccess(kind layout.Kind) ssa.Access {
	access := ssa.Word(itemRep(kind), ssa.HeapElement)
	access.Scale = uint8(itemRep(kind).Bits()/32 + 1)
	return access
}

// newStore returns a store that holds just these items.
func (l *lowerer) newStore(kind layout.Kind, items []operand) *ssa.Value {
	rep, count := itemRep(kind), l.int32(len(items))
	size := int64(rep.Bits() / 8)
	if len(items) == 0 {
		// The runtime's TypeScript is a program too, so the name is after a function that only this one has.
		owner := l.facts.Functions[len(l.facts.Functions)-1].Func.Name
		return l.Addr(ssa.Ptr, l.share(fmt.Sprintf("%s:empty%d", owner, kind), func(symbol *obj.Symbol) {
			symbol.Section = obj.Data
			appendWord(symbol, staticHeader(kind, 0))
			appendWord(symbol, 0)
		}))
	}
	inData := len(items) > maxInlineItems
	values := make([]*ssa.Value, len(items))
	for i, x := range items {
		if !inData || !x.t.IsConstant() {
			values[i] = l.as(x, rep)
		}
	}
	fresh := ssa.Effects{Traits: ssa.Allocates | ssa.Pinned}
	var store *ssa.Value
	if inData {
		store = l.callWith("typed.CopyStore", fresh, l.int32(int(kind)), count, l.Addr(ssa.I64, l.own(constantItems(rep, items))))
	} else {
		store = l.newCell(l.int32(int(kind)), (layout.ItemsOffset+size*int64(len(items))+7)/8)
		l.Store(count, ssa.Word(ssa.I32, ssa.HeapLength), countOffset, store)
		l.Store(l.int32(0), ssa.Word(ssa.I32, ssa.HeapLength), auxOffset, store)
	}
	for i, value := range values {
		if value != nil {
			l.Store(value, ssa.Word(rep, ssa.HeapElement), layout.ItemsOffset+size*int64(i), store)
		}
	}
	return store
}

// constantItems lays out the constants among some items, with zeros for the others.
func constantItems(rep ssa.Rep, items []operand) *obj.Symbol {
	symbol := &obj.Symbol{Section: obj.ReadOnly}
	for _, x := range items {
		number, isNumber := x.t.Number()
		text, isText := x.t.OnlyText()
		switch {
		case rep.Bits() == 32:
			symbol.Bytes = binary.LittleEndian.AppendUint32(symbol.Bytes, uint32(int64(number)))
		case !x.t.IsConstant():
			appendWord(symbol, 0)
		case isText:
			appendText(symbol, text)
			symbol.Mentions = append(symbol.Mentions, text)
		case !isNumber:
			appendWord(symbol, uint64(special(x.t.Kinds)))
		case rep == ssa.F64:
			appendWord(symbol, doubleBits(number))
		default:
			appendWord(symbol, uint64(ssa.BoxNumber(number)))
		}
	}
	return symbol
}

func (l *lowerer) newArray(o *facts.Object, items []operand) *ssa.Value {
	store := l.newStore(o.Kind, items)
	array := l.newObjectCell(l.staticType("shape.Array"), layout.ArrayWords)
	l.Store(store, ssa.Word(ssa.Ptr, ssa.HeapLength), elementsOffset, array)
	l.setLengths(array, l.int32(len(items)))
	return array
}

func (l *lowerer) setLengths(array, length *ssa.Value) {
	l.Store(length, ssa.Word(ssa.I32, ssa.HeapLength), packedOffset, array)
	l.Store(length, ssa.Word(ssa.I32, ssa.HeapLength), lengthOffset, array)
}

// A list is the arrays, or the typed arrays of one kind, that an access meets.
type list struct {
	kind     layout.Kind
	elements facts.Type
	length   facts.Type
	sparse   bool
	shared   bool // a typed array that may be a view, or lose its buffer
}

// listOf describes the objects in t, if they are all such a list.
func listOf(t facts.Type) (s list, ok bool) {
	if !t.IsTracked() {
		return s, false
	}
	first := t.Objects()[0]
	for _, o := range t.Objects() {
		if o.Kind != first.Kind || o.Class != facts.Typed && (o.Class != facts.Array || o.Escaped) {
			return s, false
		}
		s = list{o.Kind, s.elements.Union(o.Elements()), s.length.Union(o.Length()), s.sparse || o.Sparse, s.shared || o.Escaped}
	}
	return s, true
}

func (s list) isView() bool { return s.kind >= layout.FirstTypedKind }

// viewKind returns the kind of the typed arrays that v accesses by a number.
func (l *lowerer) viewKind(v *ssa.Value) (layout.Kind, bool) {
	s, ok := listOf(l.in.Type(v.Args[0]))
	return s.kind, ok && s.isView() && l.in.Type(v.Args[1]).Is(facts.Number)
}

func viewDemand(kind layout.Kind) demand {
	if kind == layout.KindUint8ClampedArray || kind >= layout.KindFloat32Array {
		return needsNumber
	}
	return 0
}

// item returns the representation of a list's items and the access to one.
func (s list) item() (ssa.Rep, ssa.Access) {
	rep, access := ssa.I32, ssa.Access{Heap: ssa.HeapBuffer, Scale: 2}
	switch s.kind {
	case layout.KindInt8Array, layout.KindUint8Array, layout.KindUint8ClampedArray:
		access.Scale, access.Signed = 0, s.kind == layout.KindInt8Array
	case layout.KindInt16Array, layout.KindUint16Array:
		access.Scale, access.Signed = 1, s.kind == layout.KindInt16Array
	case layout.KindInt32Array:
	case layout.KindUint32Array:
		rep = ssa.U32
	case layout.KindFloat32Array:
		rep = ssa.F32
	case layout.KindFloat64Array:
		rep, access.Scale = ssa.F64, 3
	default:
		return itemRep(s.kind), itemAccess(s.kind)
	}
	access.Size = 1 << access.Scale
	return rep, access
}

// index returns a key as an integer, and goes to miss if it is none. Compared without sign with a
// length, every negative one is too large.
func (l *lowerer) index(key operand, miss *ssa.Block) *ssa.Value {
	if key.t.Has(facts.Undefined) {
		l.Guard(l.Not(l.isNullish(key)), miss)
		key = l.narrowed(key, key.t.Without(facts.Undefined))
	}
	switch t := key.t.Without(facts.NegZero); {
	case t.IsEmpty():
		return l.int32(-1)
	case isInt32(t) || t.Within(0, math.MaxUint32):
		return l.integer(key, numberRep(t))
	case key.v != nil && key.v.Rep == ssa.Boxed:
		return l.callWith("typed.Index", ssa.Effects{}, key.v)
	case t.IsInteger():
		return l.integer(key, ssa.I53)
	}
	x := l.as(key, ssa.F64)
	index := l.Emit(ssa.OpFloatToInt, ssa.I53, x)
	if key.t.Has(facts.Fraction | facts.NaN) {
		l.Guard(l.Emit(ssa.OpEq, ssa.Bool, l.Emit(ssa.OpIntToFloat, ssa.F64, index), x), miss)
	}
	return index
}

func (l *lowerer) below(index, limit *ssa.Value) *ssa.Value {
	if index.Rep.Bits() == 64 {
		limit = l.Emit(ssa.OpZeroExtend, ssa.I64, limit)
	}
	return l.Emit(ssa.OpLtU, ssa.Bool, index, limit)
}

// guardIndex goes to miss unless the index of a key is below a limit. Whoever handles the miss looks at its sign.
func (l *lowerer) guardIndex(key operand, index, limit *ssa.Value, miss *ssa.Block) {
	if !l.OneCompare && key.t.Lo < 0 {
		l.Guard(l.Emit(ssa.OpLe, ssa.Bool, l.Const(index.Rep, 0), index), miss)
	}
	l.Guard(l.below(index, limit), miss)
}

// locate returns the store and index of an element, and goes to miss unless it is there.
func (l *lowerer) locate(v *ssa.Value, s list, cell *ssa.Value, miss *ssa.Block) (store, index *ssa.Value) {
	l.checkList(s, cell)
	index = l.index(l.arg(v, 1), miss)
	var limit *ssa.Value
	switch {
	case !s.isView():
		store = l.Load(ssa.Ptr, field(ssa.Ptr, ssa.HeapLength), elementsOffset, cell)
		limit = l.lengthWord(cell, s.limitOffset())
	case !s.shared:
		store = l.Load(ssa.Ptr, fixed(ssa.Ptr), contentsOffset, cell)
		limit = l.Load(ssa.I32, fixed(ssa.I32), viewLength, cell)
	default:
		return l.locateInView(l.arg(v, 1), cell, index, miss)
	}
	if s.length.IsConstant() && !s.sparse {
		limit = l.constantAs(s.length, ssa.I32)
	}
	if !l.in.InBounds(v) {
		l.guardIndex(l.arg(v, 1), index, limit, miss)
	} else if l.VerifyFacts {
		l.check("bounds", l.below(index, limit), "the element exists")
	}
	return store, index
}

// limitOffset is where an array has the count of its packed elements. Without holes that is its
// length, which a loop has usually loaded already.
func (s list) limitOffset() int64 {
	if s.sparse {
		return packedOffset
	}
	return lengthOffset
}

// byKey picks the runtime's function for a key, Get or Set: those for numbers keep programs small.
func (l *lowerer) byKey(verb string, key operand) (string, *ssa.Value) {
	switch t := key.t.Without(facts.NegZero); {
	case isInt32(t):
		return "core." + verb + "Index", l.integer(key, ssa.I32)
	case t.IsInteger() && !t.Has(facts.Dynamic):
		return "core." + verb + "ByInteger", l.integer(key, ssa.I53)
	case t.Is(facts.Number) && !t.Has(facts.Dynamic):
		return "core." + verb + "ByNumber", l.as(key, ssa.F64)
	case !key.t.Has(facts.Number):
		return "core." + verb + "ByValue", l.box(key)
	}
	return "core." + verb + "Element", l.box(key)
}

// lengthWord reads one of the counts in an array or its store.
func (l *lowerer) lengthWord(cell *ssa.Value, offset int64) *ssa.Value {
	return l.Load(ssa.I32, field(ssa.I32, ssa.HeapLength), offset, cell)
}

func (l *lowerer) storeKind(store *ssa.Value) *ssa.Value {
	return l.Load(ssa.I32, ssa.Access{Size: 1, Safe: true, Heap: ssa.HeapLength}, 0, store)
}

func (l *lowerer) hasKind(store *ssa.Value, kind layout.Kind) *ssa.Value {
	return l.Emit(ssa.OpEq, ssa.Bool, l.storeKind(store), l.int32(int(kind)))
}

// appendItem adds an element after the last, or goes to full if that takes another store.
func (l *lowerer) appendItem(s list, array, item *ssa.Value, value operand, full *ssa.Block) {
	store, length := l.Load(ssa.Ptr, field(ssa.Ptr, ssa.HeapLength), elementsOffset, array), l.lengthWord(array, lengthOffset)
	if s.sparse {
		l.Guard(l.Emit(ssa.OpEq, ssa.Bool, length, l.lengthWord(array, packedOffset)), full)
		l.Guard(l.hasKind(store, s.kind), full)
	}
	l.Guard(l.below(length, l.lengthWord(store, countOffset)), full)
	_, access := s.item()
	l.storeItem(item, value, access, store, length)
	l.setLengths(array, l.Emit(ssa.OpAdd, ssa.I32, length, l.int32(1)))
}

// push appends to arrays that have not escaped, and returns the new length.
func (l *lowerer) push(s list, x operand, values []operand) *ssa.Value {
	array := l.as(x, ssa.Ptr)
	l.checkChange(x)
	for _, value := range values {
		l.checkFit(value, s.elements)
		rep, _ := s.item()
		item, full, after := l.as(value, rep), l.NewColdBlock(), l.NewBlock()
		l.appendItem(s, array, item, value, full)
		l.Jump(after)
		l.Enter(full)
		l.callWith("core.Push", changesArrays, l.box(x), l.box(value))
		l.Jump(after)
		l.Enter(after)
	}
	return l.lengthWord(array, lengthOffset)
}

// pop removes the last element of arrays that have neither escaped nor any hole.
func (l *lowerer) pop(v *ssa.Value, s list, x operand) operand {
	array := l.as(x, ssa.Ptr)
	j, empty := l.joinFor(v), l.NewColdBlock()
	length := l.lengthWord(array, lengthOffset)
	l.Guard(l.Emit(ssa.OpNe, ssa.Bool, length, l.int32(0)), empty)
	last := l.Emit(ssa.OpSub, ssa.I32, length, l.int32(1))
	store := l.Load(ssa.Ptr, field(ssa.Ptr, ssa.HeapLength), elementsOffset, array)
	rep, access := s.item()
	item := l.Load(rep, access, layout.ItemsOffset, store, last)
	if rep == ssa.Boxed {
		l.Store(l.Boxed(layout.Hole), access, layout.ItemsOffset, store, last)
	}
	l.setLengths(array, last)
	j.arrive(l, operand{v: item, t: s.elements})
	l.Enter(empty)
	j.arrive(l, undefined)
	return j.result(l)
}
