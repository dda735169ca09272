package mach

import "math/bits"

// A Reg is a physical register: integer registers are 0 to 31 by their hardware numbers, and
// floating-point registers follow from FirstFloat.
type Reg uint8

const (
	FirstFloat Reg = 32
	NumRegs        = 64
	NoReg      Reg = 0xff
)

// A Class is a register file.
type Class uint8

const (
	IntClass Class = iota
	FloatClass
	NumClasses
)

// Class returns the file that r belongs to.
func (r Reg) Class() Class { return Class(r >> 5) }

// Number returns r's hardware number within its file.
func (r Reg) Number() uint8 { return uint8(r & 31) }

// A RegSet has bit r set for each register r in it.
type RegSet uint64

// SetOf returns the set of the given registers.
func SetOf(regs ...Reg) RegSet {
	var s RegSet
	for _, r := range regs {
		s |= r.Set()
	}
	return s
}

// Set returns the set that holds only r. It is empty for NoReg.
func (r Reg) Set() RegSet { return 1 << r }

// Has reports whether r is in s.
func (s RegSet) Has(r Reg) bool { return s&r.Set() != 0 }

// First returns the lowest register of a set that is not empty.
func (s RegSet) First() Reg { return Reg(bits.TrailingZeros64(uint64(s))) }

// Len counts the registers in s.
func (s RegSet) Len() int { return bits.OnesCount64(uint64(s)) }

// All yields the registers of s in rising order.
func (s RegSet) All(yield func(Reg) bool) {
	for ; s != 0 && yield(s.First()); s &= s - 1 {
	}
}

// Registers is what shared code knows of a target's registers and calling convention. No register
// survives a call.
type Registers struct {
	// Allocatable lists the registers that may hold values. One that has no reason to be anywhere
	// else gets the first that is free, so argument registers do best at the end.
	Allocatable [NumClasses][]Reg
	// Scratch is a register of each class that is not allocatable. The allocator's moves use it
	// between instructions, and an instruction may use it within itself.
	Scratch [NumClasses]Reg
	// Args carries the arguments of a call, and its results too. They are allocatable.
	Args [NumClasses][]Reg
}

// A Loc is where a value is: a register, a spill slot of 8 bytes, or nowhere because it is a
// constant.
type Loc int32

// Remat is the source of a move that computes a constant.
const Remat Loc = -1

// RegLoc returns the location of register r.
func RegLoc(r Reg) Loc { return Loc(r) }

// SlotLoc returns the location of spill slot n.
func SlotLoc(n int32) Loc { return Loc(n + NumRegs) }

// IsReg reports whether l is a register.
func (l Loc) IsReg() bool { return uint32(l) < NumRegs }

// IsSlot reports whether l is a spill slot.
func (l Loc) IsSlot() bool { return l >= NumRegs }

// Reg returns the register that l is.
func (l Loc) Reg() Reg { return Reg(l) }

// Slot returns the number of the spill slot that l is.
func (l Loc) Slot() int32 { return int32(l) - NumRegs }

// A Move is inserted by the allocator. It copies all 64 bits between two registers of one class or
// between a slot and a register of either class, or computes the constant V into a register.
type Move struct {
	Before   int32 // index in Func.Instrs
	V        VReg
	From, To Loc
}

// A Root is a spill slot that the collector must update.
type Root struct {
	Slot int32
	Kind Kind
}

// An Allocation is what register allocation adds to a Func, besides the Reg of each operand.
type Allocation struct {
	Moves []Move // in the order of execution, by rising Before
	Slots int32  // how many spill slots the frame needs

	// StackMaps[i] lists the roots that are live across Func.Instrs[i], by rising slot.
	StackMaps [][]Root
}
