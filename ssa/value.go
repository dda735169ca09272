// Package ssa is the one intermediate representation, for JavaScript and for the runtime's Go.
//
// The front ends make functions of JavaScript operations, machine operations or both. The packages
// below this one analyse and rewrite them until only machine operations are left, and the back end
// takes those. It imports only obj and the runtime's leaf packages.
//
// Values in a block run in order; what may be reordered follows from the effects in the table of
// operations. There are no use lists: a pass replaces a value by turning it into a copy, and
// Func.ResolveCopies then rewrites the uses.
package ssa

import "math"

// Rep is how a value is held.
type Rep uint8

// The representations. A machine operation sees only the width and register class of its operands.
const (
	None  Rep = iota
	Boxed     // a layout.Value; a root
	Ptr       // nil, or the start of a cell; a root
	Bool      // 0 or 1, in 32 bits
	I32       // 32 bits; as a JavaScript number, signed
	U32       // a JavaScript number from 0 to 2^32-1
	I53       // a JavaScript integer from -2^53 to 2^53, in 64 bits
	I64       // a raw word
	F32
	F64
	Tuple // several results, which OpResult takes apart
)

var repNames = [...]string{"none", "boxed", "ptr", "bool", "i32", "u32", "i53", "i64", "f32", "f64", "tuple"}

func (r Rep) String() string { return repNames[r] }

// IsFloat reports whether r lives in a floating-point register.
func (r Rep) IsFloat() bool { return r == F32 || r == F64 }

// IsRoot reports whether the collector must see values of this representation.
func (r Rep) IsRoot() bool { return r == Boxed || r == Ptr }

// Bits returns 32 or 64, or 0 for None and Tuple.
func (r Rep) Bits() int {
	switch r {
	case None, Tuple:
		return 0
	case Bool, I32, U32, F32:
		return 32
	}
	return 64
}

// Pos is a place in the JavaScript source; the zero Pos is none.
type Pos struct {
	Line, Column int32 // from 1
	Inlined      int32 // 0 in the function's own code, else 1 + an index into Func.Inlined
}

// A Value is an operation and its result.
type Value struct {
	ID     int32 // dense in its function
	Op     Op
	Rep    Rep
	Access Access // of a load or store
	Pos    Pos
	AuxInt int64 // see each Op
	Aux    any
	Args   []*Value
	Block  *Block

	argSpace [3]*Value
}

// Reset makes v another operation with the same representation.
func (v *Value) Reset(op Op, args ...*Value) {
	v.Op, v.AuxInt, v.Aux, v.Access = op, 0, nil, Access{}
	v.Args = append(v.argSpace[:0], args...)
}

// ReplaceWith makes v a copy of w.
func (v *Value) ReplaceWith(w *Value) {
	v.Reset(OpCopy, w)
}

// Remove makes v, which nothing may use, an operation that does nothing.
func (v *Value) Remove() {
	v.Reset(OpNop)
	v.Rep = None
}

// SetConst makes v a constant with these bits.
func (v *Value) SetConst(bits int64) {
	v.Reset(OpConst)
	v.AuxInt = Normalize(v.Rep, bits)
}

// Resolved returns the value that v is a copy of, or v.
func (v *Value) Resolved() *Value {
	w := v
	for w.Op == OpCopy {
		w = w.Args[0]
	}
	for v != w && v.Args[0] != w {
		v, v.Args[0] = v.Args[0], w
	}
	return w
}

// IsConst reports whether v is the constant with these bits.
func (v *Value) IsConst(bits int64) bool { return v.Op == OpConst && v.AuxInt == bits }

// Float returns an F64 constant.
func (v *Value) Float() float64 { return math.Float64frombits(uint64(v.AuxInt)) }

// Name returns the Aux of an operation that names something.
func (v *Value) Name() string { return v.Aux.(string) }

// Callee returns what a machine call calls.
func (v *Value) Callee() *Callee { return v.Aux.(*Callee) }

// Normalize returns the form in which a constant keeps its bits: 32-bit ones are sign-extended.
func Normalize(rep Rep, bits int64) int64 {
	if rep.Bits() == 32 {
		return int64(int32(bits))
	}
	return bits
}

// Access describes a load or store.
type Access struct {
	Size   uint8 // 1, 2, 4 or 8 bytes
	Signed bool  // a load narrower than its representation extends the sign
	Scale  uint8 // the index is shifted left by so many bits, from 0 to 3
	Safe   bool  // a load that may run wherever its base is defined
	Heap   Heap  // the memory that it may touch; none for memory that never changes
}

// Word returns the access that moves a whole value of the given representation.
func Word(rep Rep, heap Heap) Access {
	return Access{Size: uint8(rep.Bits() / 8), Heap: heap}
}
