// Package codegen turns an ssa.Func of machine operations into an obj.Symbol, doing everything that
// is the same on every target and asking a Machine for the rest. It imports ssa, mach, regalloc and
// obj, and no target.
//
//	lowering.go, control.go, switch.go               ssa.Func to mach.Func
//	folding.go, address.go                           what a selector may merge
//	package regalloc                                 registers, moves and stack maps
//	frame.go                                         the frame, and which blocks need it
//	layout.go                                        the order of the blocks
//	emitter.go, relax.go, sites.go                   bytes, relocations and call sites
//	vectors.go                                       vector loops
//	counters.go                                      counts of instructions
//	debug.go                                         frames and lines, for a debugger
//	text.go                                          assembly text
package codegen

import (
	"fmt"
	"sync"

	"quince/mach"
	"quince/obj"
	"quince/regalloc"
	"quince/ssa"
)

// A Description holds the facts about a target that shared code needs.
type Description struct {
	mach.Registers
	FunctionAlign, LoopAlign int32 // powers of two
	// LocalsAboveRecord puts the locals just above the 16-byte frame record, not just below it.
	LocalsAboveRecord bool
	// IndexExcludesOffset says that an address cannot have both. Lowering.Address then lets nearby
	// accesses share the sum of their base and one of the two.
	IndexExcludesOffset bool
}

// A Machine is a target. It keeps no state, since functions compile in parallel.
type Machine interface {
	Describe() *Description
	Selector
	Encoder
}

// A Selector chooses instructions. Blocks and their values are visited backward, and a pure value
// is selected only if Lowering.Reg has been asked for it, so to fold a value into its user is simply
// not to ask. Within one method, instructions are added in the order in which they run.
type Selector interface {
	// Constant returns the register, made with Lowering.Constant, of an OpConst, OpAddr or OpSlot.
	Constant(l *Lowering, v *ssa.Value) mach.VReg
	// Select computes l.Reg(v). It never sees those three, nor phis, parameters, results, copies,
	// OpAddress, OpPointer or a bitcast within one register class.
	Select(l *Lowering, v *ssa.Value)
	// SelectBranch ends a block with a branch that is taken if the Bool condition holds.
	SelectBranch(l *Lowering, condition *ssa.Value)
	// SelectTableJump ends a block with a jump through a table; see Emitter.Table. The index is in
	// range and has 32 or 64 bits.
	SelectTableJump(l *Lowering, index *ssa.Value, table int32)
}

// An Encoder writes instructions, whose operands now have registers, to an Emitter.
type Encoder interface {
	// Encode writes one of the target's instructions, other than a conditional branch. A call must
	// end with the instruction that calls.
	Encode(e *Emitter, in *mach.Instr, operands []mach.Operand)
	// EncodeTailCall writes a jump to the symbol with an Instr.Ref.
	EncodeTailCall(e *Emitter, ref int32)
	// EncodeBranch writes a conditional branch to a label, with the opposite condition if negate.
	EncodeBranch(e *Emitter, in *mach.Instr, operands []mach.Operand, negate bool, to Label)
	// EncodeMoves writes moves in order, keeping any flags that pass between instructions. It may
	// reorder the slice.
	EncodeMoves(e *Emitter, moves []mach.Move)
	// EncodeFrame writes one of the fixed sequences. Those that change the frame may use no register
	// but the scratch ones, and call Emitter.SetFrame after each change.
	EncodeFrame(e *Emitter, step FrameStep)

	// EncodeLanes writes a step of a vector loop, and EncodeVectorTurn its end: that adds the size of a vector to
	// the offset, and goes to the top unless that makes it 0.
	EncodeLanes(e *Emitter, step Lanes)
	EncodeVectorTurn(e *Emitter, offset mach.Reg, top Label)

	// BranchSize returns how many bytes b needs to reach a label that is distance bytes from its start.
	BranchSize(b Branch, distance int32) int32
	// AppendBranch appends b in exactly size bytes, a size that BranchSize has returned for it.
	AppendBranch(code []byte, b Branch, distance, size int32) []byte
	// AppendPadding appends size bytes of instructions that do nothing.
	AppendPadding(code []byte, size int32) []byte

	// Increment returns code that adds one to a word, and keeps the flags and every register that can hold a value.
	// The relocations, which have no target, are to the word.
	Increment() ([]byte, []obj.Reloc)
	// Length returns the size of the first instruction of code.
	Length(code []byte) int32
	// Text returns the first instruction of code in GNU syntax, and its length. The instruction is at
	// offset in its symbol; relocs are those from there on; label names an address by its distance
	// from the instruction's start.
	Text(code []byte, offset int32, relocs []obj.Reloc, label func(distance int64) string) (string, int)
}

// A FrameStep is a fixed sequence of instructions.
type FrameStep uint8

const (
	Enter  FrameStep = iota // build the frame: the record, and Frame.Size bytes of locals
	Leave                   // take it down
	Land                    // recompute the stack pointer from the frame pointer
	Return                  // return, with no frame
	Trap                    // stop the program
)

// Options say what the CPU has, and select extra work.
type Options struct {
	FloatToJS bool // ssa.OpFloatToJS is allowed
	Check     bool // prove the register allocation
	Counts    bool // count the instructions that run
	Text      bool // also return assembly text
}

type workspace struct {
	lowering  Lowering
	allocator regalloc.Allocator
	emitter   Emitter
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// Compile returns the code of f, whose blocks are sorted. It does not change f.
func Compile(f *ssa.Func, m Machine, options Options) (*obj.Symbol, string, error) {
	w := workspaces.Get().(*workspace)
	defer func() {
		if cause := recover(); cause != nil {
			panic(fmt.Sprintf("generating code for %s: %v", f.Name, cause))
		}
		workspaces.Put(w)
	}()
	l, regs := &w.lowering, &m.Describe().Registers
	if err := l.lower(f, m, options); err != nil {
		return nil, "", fmt.Errorf("%s: %w", f.Name, err)
	}
	l.out.Analyze()
	alloc := w.allocator.Allocate(&l.out, regs)
	if options.Check {
		if err := regalloc.Check(&l.out, regs, alloc); err != nil {
			return nil, "", fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	code := w.emitter.emit(l, alloc, options.Counts)
	if options.Text {
		return code, w.emitter.text(code), nil
	}
	return code, "", nil
}
