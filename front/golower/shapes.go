package golower

import (
	"go/types"
	"sync"

	"quince/obj"
	"quince/ssa"
)

// A shape is how the values of a type are held.
//
// A small value is split into parts, each a scalar of the IR. A large one is in memory: in the IR it
// is the address of a copy, in a frame, that nothing changes while the value is in use.
type shape struct {
	size, align int64
	parts       []part
	inMemory    bool
	hasRoots    bool   // it holds pointers or values that the collector must see
	hasViews    bool   // it holds addresses that may point into a frame
	foreign     string // a type in it that the subset lacks

	fields []field // of a struct
	item   *shape  // of an array
	length int64
}

// A part is a scalar inside a value. Narrow integers are kept extended to 32 bits.
type part struct {
	rep    ssa.Rep
	size   uint8
	signed bool
	offset int64
}

type field struct {
	*shape
	offset    int64
	firstPart int
}

// Larger values than these stay in memory.
const (
	maxParts       = 12
	maxSplitLength = 4
)

// The parts of a pointer, a string and a slice; each has a prefix of these.
const (
	basePart = iota
	offsetPart
	lengthPart
	capacityPart
)

// shapes computes and remembers shapes. It is safe for concurrent use, and is a types.Sizes.
type shapes struct {
	known sync.Map
	boxed map[*types.TypeName]bool // the types that are declared as a Value or Key under another name
}

func (s *shapes) Alignof(t types.Type) int64 { return s.of(t).align }

func (s *shapes) Sizeof(t types.Type) int64 { return s.of(t).size }

func (s *shapes) Offsetsof(fields []*types.Var) []int64 {
	var offsets []int64
	for _, f := range s.ofFields(fields).fields {
		offsets = append(offsets, f.offset)
	}
	return offsets
}

func isLayoutType(t types.Type, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg().Path() == layoutPath
}

func (s *shapes) isBoxed(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && (s.boxed[named.Obj()] || isLayoutType(t, "Value") || isLayoutType(t, "Key"))
}

// isCell reports whether t is a struct that starts with a header.
func isCell(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	return ok && (isLayoutType(t, "Header") || fields.NumFields() > 0 && isCell(fields.Field(0).Type()))
}

// element returns what a pointer points to, or what a slice, an array or a string holds.
func element(t types.Type) types.Type {
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return container.Elem()
	}
	return types.Typ[types.Byte]
}

func basicIs(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

func (s *shapes) of(t types.Type) *shape {
	if basic, ok := t.(*types.Basic); ok && int(basic.Kind()) < len(basicShapes) && basicShapes[basic.Kind()] != nil {
		return basicShapes[basic.Kind()]
	}
	if known, ok := s.known.Load(t); ok {
		return known.(*shape)
	}
	made := s.compute(t)
	s.known.Store(t, made)
	return made
}

func scalar(rep ssa.Rep, size uint8, signed bool) *shape {
	return &shape{size: int64(size), align: int64(size), parts: []part{{rep, size, signed, 0}}, hasRoots: rep.IsRoot()}
}

func view(reps ...ssa.Rep) *shape {
	s := &shape{size: 8 * int64(len(reps)), align: 8, hasRoots: reps[0].IsRoot(), hasViews: true}
	for i, rep := range reps {
		s.parts = append(s.parts, part{rep: rep, size: 8, offset: 8 * int64(i)})
	}
	return s
}

var (
	boxedShape    = scalar(ssa.Boxed, 8, false)
	cellShape     = scalar(ssa.Ptr, 8, false)
	wordShape     = scalar(ssa.I64, 8, false)
	pointerShape  = view(ssa.Ptr, ssa.I64)
	stringShape   = view(ssa.Ptr, ssa.I64, ssa.I64)
	sliceShape    = view(ssa.Ptr, ssa.I64, ssa.I64, ssa.I64)
	functionShape = view(ssa.I64, ssa.I64) // the code, and the address of its captures

	basicShapes = [...]*shape{
		types.Bool: scalar(ssa.Bool, 1, false), types.UntypedBool: scalar(ssa.Bool, 1, false),
		types.Int8: scalar(ssa.I32, 1, true), types.Uint8: scalar(ssa.I32, 1, false),
		types.Int16: scalar(ssa.I32, 2, true), types.Uint16: scalar(ssa.I32, 2, false),
		types.Int32: scalar(ssa.I32, 4, true), types.Uint32: scalar(ssa.I32, 4, false),
		types.Int64: scalar(ssa.I64, 8, true), types.Uint64: wordShape,
		types.Int: scalar(ssa.I64, 8, true), types.Uint: wordShape, types.Uintptr: wordShape,
		types.UntypedInt: scalar(ssa.I64, 8, true), types.UntypedRune: scalar(ssa.I32, 4, true),
		types.Float32: scalar(ssa.F32, 4, true), types.Float64: scalar(ssa.F64, 8, true),
		types.UntypedFloat: scalar(ssa.F64, 8, true), types.String: stringShape, types.UntypedString: stringShape,
	}
)

func (s *shapes) compute(t types.Type) *shape {
	if s.isBoxed(t) {
		return boxedShape
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		if u != t {
			return s.of(u)
		}
	case *types.Pointer:
		if isCell(u.Elem()) {
			return cellShape
		}
		if isLayoutType(u.Elem(), "Cache") { // never in the heap, and passed at every dynamic access
			return wordShape
		}
		return pointerShape
	case *types.Slice:
		return sliceShape
	case *types.Signature:
		return functionShape
	case *types.Struct:
		var fields []*types.Var
		for f := range u.Fields() {
			fields = append(fields, f)
		}
		return s.ofFields(fields)
	case *types.Array:
		return arrayOf(s.of(u.Elem()), u.Len())
	}
	return &shape{size: 16, align: 8, foreign: t.String()}
}

func (s *shapes) ofFields(fields []*types.Var) *shape {
	whole := &shape{align: 1}
	for _, f := range fields {
		inner := s.of(f.Type())
		offset := roundUp(whole.size, inner.align)
		whole.fields = append(whole.fields, field{inner, offset, len(whole.parts)})
		whole.include(inner, offset)
	}
	whole.size = roundUp(whole.size, whole.align)
	return whole
}

func arrayOf(item *shape, length int64) *shape {
	whole := &shape{align: item.align, item: item, length: length, inMemory: length > maxSplitLength}
	for i := range min(length, maxSplitLength) {
		whole.include(item, i*item.size)
	}
	whole.size = length * item.size
	return whole
}

// include adds a member at the end of s.
func (s *shape) include(inner *shape, offset int64) {
	s.size, s.align = offset+inner.size, max(s.align, inner.align)
	s.hasRoots, s.hasViews = s.hasRoots || inner.hasRoots, s.hasViews || inner.hasViews
	if inner.foreign != "" {
		s.foreign = inner.foreign
	}
	for _, p := range inner.parts {
		p.offset += offset
		s.parts = append(s.parts, p)
	}
	if s.inMemory = s.inMemory || inner.inMemory || len(s.parts) > maxParts; s.inMemory {
		s.parts = nil
	}
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }

// usable returns the shape of a type that the subset has, and refuses any other.
func (s *shapes) usable(t types.Type) *shape {
	shape := s.of(t)
	if shape.foreign != "" {
		outsideSubset("the type " + shape.foreign)
	}
	return shape
}

// reps appends the representations of the IR values that stand for one Go value.
func (s *shape) reps(reps []ssa.Rep) []ssa.Rep {
	if s.inMemory {
		return append(reps, ssa.I64)
	}
	for _, p := range s.parts {
		reps = append(reps, p.rep)
	}
	return reps
}

// width returns how many IR values stand for one Go value.
func (s *shape) width() int {
	if s.inMemory {
		return 1
	}
	return len(s.parts)
}

// roots appends the runs of references in a value that lies at an offset.
func (s *shape) roots(roots []obj.Root, offset int64) []obj.Root {
	switch {
	case !s.hasRoots:
	case s.item != nil:
		for i := range s.length {
			roots = s.item.roots(roots, offset+i*s.item.size)
		}
	case s.fields != nil:
		for _, f := range s.fields {
			roots = f.roots(roots, offset+f.offset)
		}
	default:
		boxed := s.parts[0].rep == ssa.Boxed
		if n := len(roots) - 1; n >= 0 && roots[n].Boxed == boxed && int64(roots[n].Offset+8*roots[n].Words) == offset {
			roots[n].Words++
		} else {
			roots = append(roots, obj.Root{Offset: int32(offset), Words: 1, Boxed: boxed})
		}
	}
	return roots
}
