// Package mach is the form that code has between instruction selection and emission, for every
// target: blocks of machine instructions over virtual registers in SSA form.
//
// Package codegen fills a Func from an ssa.Func, package regalloc gives every operand a register
// and lists the moves to insert, and codegen emits it. This package also holds the analyses of the
// control-flow graph that those steps share: order, dominators, loops and frequencies. It imports
// nothing of quince.
package mach

// A VReg is a virtual register. It has one definition, which dominates its uses, or is a constant
// (see VRegInfo.Remat). Zero means none.
type VReg int32

// A Kind says which registers can hold a value and whether the collector must see it.
type Kind uint8

const (
	Int   Kind = iota // a scalar in an integer register
	Float             // a scalar in a floating-point register
	Boxed             // a NaN-boxed root
	Ptr               // an untagged root, or nil
)

// IsRoot reports whether a live value of this kind appears in stack maps.
func (k Kind) IsRoot() bool { return k >= Boxed }

// Class returns the register file that holds values of this kind.
func (k Kind) Class() Class {
	if k == Float {
		return FloatClass
	}
	return IntClass
}

// VRegInfo describes a virtual register.
type VRegInfo struct {
	Kind Kind
	// Remat, when not zero, is the index in Func.Constants of the instruction that computes this
	// value from nothing. Such a value has no definition in any block, is never spilled and is never
	// a root: the allocator computes it where it is needed, and ahead of loops that use it.
	Remat int32
}

// A Role says how an instruction treats an operand.
type Role uint8

const (
	RoleUse      Role = iota // read before any result is written
	RoleLateUse              // read at any time, so it shares a register with no result
	RoleDef                  // written after every RoleUse operand has been read
	RoleEarlyDef             // written at any time, so it shares a register with no other operand
	RoleReuse                // written to the register of the RoleUse operand that follows it
)

// An Operand is a virtual register as one instruction sees it.
type Operand struct {
	V     VReg
	Role  Role
	Fixed bool // Reg is demanded by the instruction, not chosen by the allocator
	Reg   Reg  // valid after allocation
}

// IsDef reports whether the operand is written.
func (o Operand) IsDef() bool { return o.Role >= RoleDef }

// Use reads v from any register.
func Use(v VReg) Operand { return Operand{V: v} }

// LateUse reads v from a register that no result of the instruction is given.
func LateUse(v VReg) Operand { return Operand{V: v, Role: RoleLateUse} }

// Def writes v to any register, perhaps that of a Use.
func Def(v VReg) Operand { return Operand{V: v, Role: RoleDef} }

// EarlyDef writes v to a register that no other operand has. With a fresh v it is a temporary.
func EarlyDef(v VReg) Operand { return Operand{V: v, Role: RoleEarlyDef} }

// Reuse writes v over the next operand, which must be a Use: the two-address form. The allocator
// copies that operand first if it is still needed. An instruction has at most one.
func Reuse(v VReg) Operand { return Operand{V: v, Role: RoleReuse} }

// FixedUse reads v from r. No operand that is not fixed is given r.
func FixedUse(v VReg, r Reg) Operand { return Operand{V: v, Fixed: true, Reg: r} }

// FixedDef writes v to r. No operand that is not fixed is given r. With a fresh v it says that the
// instruction destroys r.
func FixedDef(v VReg, r Reg) Operand { return Operand{V: v, Role: RoleDef, Fixed: true, Reg: r} }

// An Op names an instruction. Those below FirstTargetOp mean the same on every target.
type Op uint16

const (
	OpInvalid    Op = iota
	OpEntry         // defines the parameters in their fixed registers; no code
	OpCopy          // Def, Use of one class; no code when both get the same register
	OpJump          // ends a block with one successor; has no operands
	OpReturn        // ends a block; uses the results in their fixed registers
	OpTrap          // ends a block whose end is never reached
	OpStatement     // one instruction that does nothing, for a debugger to stop at
	OpVectorLoop    // a whole ssa.OpVectorLoop

	// FirstTargetOp is where each target starts numbering its own instructions.
	FirstTargetOp
)

// Flags are properties of an instruction that shared code acts on.
type Flags uint8

const (
	// IsCall marks a safepoint that destroys every register. All of its operands are fixed.
	IsCall Flags = 1 << iota
	// Commutes lets the allocator swap the two Use operands that follow a Reuse.
	Commutes
	// NeedsFrame marks an instruction that cannot run before the frame is built.
	NeedsFrame
	// UsesSlot marks an instruction or constant that names one of the function's own frame slots,
	// which must then stay allocated until the function returns.
	UsesSlot
	// IsTableJump marks the end of a block that jumps through a table.
	IsTableJump
)

// An Instr is one machine instruction, or a short fixed sequence of them. Apart from Op and Flags
// its fields mean what the target says. It holds no pointers, so large functions cost the Go
// collector nothing.
//
// Condition flags are not modelled. They may pass between adjacent instructions of a block, because
// the moves and constants that the allocator inserts must leave them alone.
type Instr struct {
	Op    Op
	Flags Flags
	Size  uint8  // operand width in bytes
	Code  uint16 // which member of a family of instructions, such as an encoder's opcode
	Cond  uint8  // condition code
	Mode  uint8  // addressing mode, or kind of shift or extension
	Shift uint8  // shift amount, scale or first bit
	Width uint8  // width of a bit field

	count uint8 // number of operands
	first int32 // index of the first in Func.operands

	Ref    int32 // a symbol, frame slot or jump table, by the index that codegen gave it
	Origin int32 // the ID of the ssa value that it was selected for
	Imm    int64
}

// A Phi takes Args[i] when its block is entered from Preds[i].
type Phi struct {
	V    VReg
	Args []VReg
}

// A Block is Func.Instrs[Start:End], of which the last transfers control. A conditional branch goes
// to Succs[0] when its condition holds. A call that ends a block returns to Succs[0] and unwinds to
// Succs[1].
//
// A block with phis or with several predecessors is entered only by OpJump, so that every edge that
// may need moves has a place for them. The exception is a landing without phis, which any number of
// calls may share. The entry block has no predecessors.
type Block struct {
	Start, End   int32
	Preds, Succs []int32
	Phis         []Phi
	Cold         bool
	Landing      bool // entered by the unwinder only, with nothing in registers

	// The rest is set by Analyze.
	Idom      int32   // immediate dominator, or -1
	Loop      int32   // index in Func.Loops of the innermost loop, or -1
	Freq      float32 // estimated runs per call of the function
	pre, post int32   // interval in the dominator tree
}

// A Func is one function. Block 0 is its entry, and every block is reachable.
type Func struct {
	Blocks    []Block
	Instrs    []Instr
	VRegs     []VRegInfo // indexed by VReg
	Constants []Instr    // indexed by VRegInfo.Remat; these have no operands
	operands  []Operand

	// The rest is set by Analyze.
	Loops []Loop
	// Order lists the blocks so that loops are contiguous and only edges that close a cycle go
	// backward. A cold block comes soon after the branch to it.
	Order []int32

	graph graphScratch
}

// Reset empties f and keeps its memory. A new Func must be reset before use.
func (f *Func) Reset() {
	f.Blocks = f.Blocks[:0]
	f.Instrs = f.Instrs[:0]
	f.VRegs = append(f.VRegs[:0], VRegInfo{})
	f.Constants = append(f.Constants[:0], Instr{})
	f.operands = f.operands[:0]
}

// NewBlock adds an empty block and returns its index.
func (f *Func) NewBlock() int32 {
	n := len(f.Blocks)
	if n == cap(f.Blocks) {
		f.Blocks = append(f.Blocks, Block{})
	}
	f.Blocks = f.Blocks[:n+1]
	b := &f.Blocks[n]
	*b = Block{Preds: b.Preds[:0], Succs: b.Succs[:0], Phis: b.Phis[:0]}
	return int32(n)
}

// AddEdge makes to the next successor of from, and from the next predecessor of to.
func (f *Func) AddEdge(from, to int32) {
	f.Blocks[from].Succs = append(f.Blocks[from].Succs, to)
	f.Blocks[to].Preds = append(f.Blocks[to].Preds, from)
}

// NewVReg adds a virtual register.
func (f *Func) NewVReg(k Kind) VReg {
	f.VRegs = append(f.VRegs, VRegInfo{Kind: k})
	return VReg(len(f.VRegs) - 1)
}

// NewConstant adds a virtual register that in computes wherever it is needed.
func (f *Func) NewConstant(k Kind, in Instr) VReg {
	f.VRegs = append(f.VRegs, VRegInfo{Kind: k, Remat: int32(len(f.Constants))})
	f.Constants = append(f.Constants, in)
	return VReg(len(f.VRegs) - 1)
}

// Append adds an instruction with the given operands to the end of f.Instrs.
func (f *Func) Append(in Instr, operands ...Operand) {
	in.first, in.count = int32(len(f.operands)), uint8(len(operands))
	f.operands = append(f.operands, operands...)
	f.Instrs = append(f.Instrs, in)
}

// Operands returns the operands of in, in the order in which they were given.
func (f *Func) Operands(in *Instr) []Operand {
	return f.operands[in.first : in.first+int32(in.count)]
}

// Last returns the instruction that ends block b.
func (f *Func) Last(b int32) *Instr { return &f.Instrs[f.Blocks[b].End-1] }

// Zeroed returns n zero elements, in the memory of s when they fit. Side tables that are pooled
// between functions are sized with it.
func Zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/4)
	}
	s = s[:n]
	clear(s)
	return s
}
