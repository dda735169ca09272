package ssa

// A VectorOp is what an OpVector does. Each has the arguments and the meaning of its namesake in package intrinsic.
//
// A vector is sixteen bytes in a floating-point register. The optimiser takes it for an F64 that it knows nothing
// of, and in a function that has any the back end moves and spills those registers whole.
type VectorOp int64

// The operations.
const (
	Spread8 VectorOp = iota
	Spread32
	ByteMask
	AndBits
	OrBits
	XorBits
	Add8
	Add32
	Excess8
	Multiply16
	Equal8
	Equal16
	Greater8
	Shuffle
	ShiftLeft32
	ShiftRight32
	SHA1Rounds
	SHA1Schedule
	SHA256First
	SHA256Second
	SHA256Schedule
)

// VectorOps gives each operation by its name.
var VectorOps = map[string]VectorOp{
	"Spread8": Spread8, "Spread32": Spread32, "ByteMask": ByteMask, "AndBits": AndBits, "OrBits": OrBits, "XorBits": XorBits, "Add8": Add8, "Add32": Add32,
	"Excess8": Excess8, "Multiply16": Multiply16, "Equal8": Equal8, "Equal16": Equal16, "Greater8": Greater8, "Shuffle": Shuffle,
	"ShiftLeft32": ShiftLeft32, "ShiftRight32": ShiftRight32, "SHA1Rounds": SHA1Rounds, "SHA1Schedule": SHA1Schedule,
	"SHA256First": SHA256First, "SHA256Second": SHA256Second, "SHA256Schedule": SHA256Schedule,
}
