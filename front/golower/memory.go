package golower

import (
	"go/types"
	"math/bits"
	"slices"

	gossa "golang.org/x/tools/go/ssa"

	"quince/ssa"
)

// A place is an address that has not been added up: base + offset + index<<scale + displacement.
// Each access adds it up afresh, so nothing derived from a cell's address outlives a safepoint.
type place struct {
	base          *ssa.Value // a Ptr, or nil if the memory is known not to move
	offset, index *ssa.Value // either may be nil
	scale         uint8
	displacement  int64
	inCell        bool     // base is known not to hold nil
	unchanging    bool     // the memory is static, and never written
	apart         ssa.Heap // the classes of memory that it is known not to be in
	locals        locals   // set instead of the operands, for a variable that needs no memory
}

// locals holds the parts of a variable, by offset.
type locals map[int64]ssa.Local

func (p place) plus(bytes int64) place {
	p.displacement += bytes
	return p
}

// maxInlineBytes is the most that is cleared or copied without a call.
const maxInlineBytes = 96

// place returns where a pointer points, or where a slice or string starts.
func (b *body) place(v gossa.Value) place {
	if p, ok := b.places[v]; ok {
		return p
	}
	if global, ok := v.(*gossa.Global); ok {
		return place{offset: b.Addr(ssa.I64, objectSymbol(global.Object())), unchanging: !b.written[global.Object()], apart: ssa.HeapBuffer}
	}
	return placeOf(b.value(v))
}

func placeOf(parts value) place {
	if len(parts) == 1 && parts[0].Rep != ssa.Ptr {
		return place{offset: parts[0]}
	}
	if len(parts) == 1 {
		return place{base: parts[0], inCell: true}
	}
	p := place{base: parts[basePart], offset: parts[offsetPart]}
	if p.base.IsConst(0) {
		p.base = nil
	} else if p.offset.Op == ssa.OpConst { // no static memory has a constant address
		p.offset, p.displacement, p.inCell = nil, p.offset.AuxInt, true
	}
	return p
}

// contents returns where the items of a string or of an array value are.
func (b *body) contents(v gossa.Value) place {
	s := b.shapeOf(v)
	if s == stringShape {
		return b.place(v)
	}
	if s.inMemory {
		return place{offset: b.scalar(v)}
	}
	temporary := b.slot(s)
	b.store(temporary, s, b.value(v), false)
	return temporary
}

// add returns the sum of two words, of which one may be missing.
func (b *body) add(x, y *ssa.Value) *ssa.Value {
	switch {
	case x == nil:
		return y
	case y == nil || y.IsConst(0):
		return x
	case x.Op == ssa.OpConst && y.Op == ssa.OpConst:
		return b.word(x.AuxInt + y.AuxInt)
	}
	return b.Emit(ssa.OpAdd, ssa.I64, x, y)
}

func (b *body) subtract(x, y *ssa.Value) *ssa.Value {
	if y.Op == ssa.OpConst {
		return b.add(x, b.word(-y.AuxInt))
	}
	return b.Emit(ssa.OpSub, ssa.I64, x, y)
}

func (b *body) times(x *ssa.Value, n int64) *ssa.Value {
	switch {
	case x == nil || n == 1:
		return x
	case x.Op == ssa.OpConst:
		return b.word(x.AuxInt * n)
	case bits.OnesCount64(uint64(n)) == 1:
		return b.Emit(ssa.OpShl, ssa.I64, x, b.word(int64(bits.TrailingZeros64(uint64(n)))))
	}
	return b.Emit(ssa.OpMul, ssa.I64, x, b.word(n))
}

// indexed moves a place on by a number of items.
func (b *body) indexed(p place, index *ssa.Value, size int64) place {
	if index.Op == ssa.OpConst {
		return p.plus(index.AuxInt * size)
	}
	p.offset = b.add(p.offset, b.times(p.index, 1<<p.scale))
	p.scale = uint8(min(bits.TrailingZeros64(uint64(size)), 3))
	p.index = b.times(index, size>>p.scale)
	return p
}

// offsetOf adds up all of a place but its base.
func (b *body) offsetOf(p place) *ssa.Value {
	return b.add(b.add(p.offset, b.times(p.index, 1<<p.scale)), b.word(p.displacement))
}

// rawAddress adds up a place. The result is void at the next safepoint.
func (b *body) rawAddress(p place) *ssa.Value {
	if p.base == nil {
		return b.offsetOf(p)
	}
	return b.add(b.Emit(ssa.OpAddress, ssa.I64, p.base), b.offsetOf(p))
}

// pointerTo returns the parts of a pointer to a place.
func (b *body) pointerTo(p place, pointer *shape) value {
	switch {
	case pointer == wordShape && p.base != nil:
		refuse("a layout.Cache must lie outside the heap, and this one may not")
	case pointer == wordShape:
		return value{b.offsetOf(p)}
	case pointer != cellShape && p.base == nil:
		return value{b.Const(ssa.Ptr, 0), b.offsetOf(p)}
	case pointer != cellShape:
		return value{p.base, b.offsetOf(p)}
	case p.base == nil:
		return value{b.Emit(ssa.OpPointer, ssa.Ptr, b.offsetOf(p))}
	case p.offset != nil || p.index != nil || p.displacement != 0:
		refuse("a pointer to a cell must point to its start, and this one may point inside another")
	}
	return value{p.base}
}

// operands returns the address operands of a load or store, and the scale of their index.
func (b *body) operands(p place) (value, uint8) {
	switch {
	case p.base != nil && p.offset != nil && p.index != nil:
		return value{p.base, b.add(p.offset, b.times(p.index, 1<<p.scale))}, 0
	case p.base == nil && p.offset == nil:
		p.offset = b.word(0)
	}
	operands := slices.DeleteFunc(value{p.base, p.offset, p.index}, func(v *ssa.Value) bool { return v == nil })
	return operands, p.scale
}

func (p part) access(scale uint8, apart ssa.Heap) ssa.Access {
	return ssa.Access{Size: p.size, Signed: p.signed && p.size < 4, Scale: scale, Heap: ssa.HeapAll &^ apart}
}

func (b *body) local(p place, part part) ssa.Local {
	offset := p.displacement + part.offset
	if _, ok := p.locals[offset]; !ok {
		p.locals[offset] = b.Func.NewLocal(part.rep)
	}
	return p.locals[offset]
}

func (b *body) slot(s *shape) place {
	b.Func.Slots = append(b.Func.Slots, ssa.Slot{Size: int32(roundUp(max(s.size, 1), 8)), Roots: s.roots(nil, 0)})
	return place{offset: b.EmitAux(ssa.OpSlot, ssa.I64, nil, int64(len(b.Func.Slots)-1))}
}

func (b *body) load(p place, s *shape) value {
	if s.inMemory {
		if !p.unchanging {
			temporary := b.slot(s)
			b.move(temporary, p, s)
			p = temporary
		}
		return value{b.rawAddress(p)}
	}
	parts := make(value, len(s.parts))
	if p.locals != nil {
		for i, part := range s.parts {
			parts[i] = b.Get(b.local(p, part))
		}
		return parts
	}
	address, scale := b.operands(p)
	for i, part := range s.parts {
		parts[i] = b.Load(part.rep, part.access(scale, p.apart), p.displacement+part.offset, address...)
	}
	return parts
}

// dereference loads a value, sparing a large one its copy where nothing can tell.
func (b *body) dereference(load *gossa.UnOp) value {
	s, from, users := b.shapeOf(load), b.place(load.X), *load.Referrers()
	if s.inMemory && len(users) == 0 {
		return nil
	}
	if s.inMemory && len(users) == 1 {
		list := load.Block().Instrs
		if _, ok := users[0].(*gossa.Store); ok && list[slices.Index(list, gossa.Instruction(load))+1] == users[0] {
			return value{b.rawAddress(from)}
		}
	}
	return b.load(from, s)
}

func (b *body) store(p place, s *shape, v value, barrier bool) {
	switch {
	case s.inMemory:
		b.move(p, place{offset: v[0]}, s)
		if barrier && s.hasRoots {
			b.barrierRange(p, b.word(s.size))
		}
	case p.locals != nil:
		for i, part := range s.parts {
			b.Set(b.local(p, part), v[i])
		}
	default:
		address, scale := b.operands(p)
		for i, part := range s.parts {
			access := part.access(scale, p.apart)
			access.Signed = false
			b.Store(v[i], access, p.displacement+part.offset, address...)
		}
		for i, part := range s.parts {
			if barrier && part.rep.IsRoot() && mayMove(v[i]) {
				b.barrier(p, func() { b.callNamed("gc.Barrier", p.base, b.offsetOf(p.plus(part.offset))) })
			}
		}
	}
}

// mayMove reports whether a value may refer to a cell in the collected heap.
func mayMove(v *ssa.Value) bool {
	if v.Op == ssa.OpTag {
		v = v.Args[0]
	}
	return v.Op != ssa.OpConst && v.Op != ssa.OpAddr
}

// barrier emits the report of a store, for those times that the place is in a cell.
func (b *body) barrier(p place, report func()) {
	switch fresh := b.fresh; {
	case p.base == nil || p.base == fresh || b.f.collector:
	case p.inCell:
		report()
	default:
		b.onlyIf(b.Emit(ssa.OpNe, ssa.Bool, p.base, b.Const(ssa.Ptr, 0)), report)
	}
}

func (b *body) barrierRange(p place, bytes *ssa.Value) {
	b.barrier(p, func() { b.callNamed("gc.BarrierRange", p.base, b.offsetOf(p), bytes) })
}

// chunks covers a number of bytes with the widest integers that fit.
func chunks(size int64) *shape {
	s := &shape{size: size}
	for offset := int64(0); offset < size; {
		chunk := part{rep: ssa.I64, size: 8, offset: offset}
		for int64(chunk.size) > size-offset {
			chunk.rep, chunk.size = ssa.I32, chunk.size/2
		}
		s.parts, offset = append(s.parts, chunk), offset+int64(chunk.size)
	}
	return s
}

// move copies a value in memory, with no barrier.
func (b *body) move(to, from place, s *shape) {
	if s.size > maxInlineBytes/2 {
		b.callNamed("support.Move", b.rawAddress(to), b.rawAddress(from), b.word(s.size))
		return
	}
	raw := chunks(s.size)
	b.store(to, raw, b.load(from, raw), false)
}

func (b *body) clear(p place, s *shape) {
	if s.size > maxInlineBytes && p.locals == nil {
		b.callNamed("support.Clear", b.rawAddress(p), b.word(s.size))
		return
	}
	if p.locals == nil {
		s = chunks(s.size)
	}
	b.store(p, s, b.zero(s), false)
}

func (b *body) slice(v *gossa.Slice) value {
	if isListOfAppend(v) {
		return nil
	}
	var length, capacity *ssa.Value
	item := element(v.X.Type())
	if is[*types.Pointer](v.X.Type()) {
		length = b.word(item.Underlying().(*types.Array).Len())
		item, capacity = element(item), length
	} else {
		parts := b.value(v.X)
		length, capacity = parts[lengthPart], parts[len(parts)-1]
	}
	low := b.word(0)
	if v.Low != nil {
		low = b.index(v.Low)
	}
	if v.High != nil {
		length = b.index(v.High)
	}
	if v.Max != nil {
		capacity = b.index(v.Max)
	}
	start := b.indexed(b.place(v.X), low, b.shapes.Sizeof(item))
	parts := append(b.pointerTo(start, pointerShape), b.subtract(length, low))
	if b.shapeOf(v) == sliceShape {
		parts = append(parts, b.subtract(capacity, low))
	}
	return parts
}
