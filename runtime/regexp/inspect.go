package regexp

// What a compiler needs to turn a Program into machine code.

// Code returns the position of the first instruction.
func (p Program) Code() int { return int(p[codeAt]) }

// Registers counts the words that a match works in.
func (p Program) Registers() int { return int(p[registersAt]) }

// IsAnchored reports whether a match can only start at 0.
func (p Program) IsAnchored() bool { return p[firstAt] != 0 }

// Skippable returns 0, or a set: if an attempt fails, so will those within or at the end of a run of it from there.
func (p Program) Skippable() uint32 { return p[skipAt] }

// LastStart returns the last position from which a search of so many units has to try.
//
//quince:inline
func (p Program) LastStart(length, start int, sticky bool) int {
	last := length - int(p[minLengthAt])
	if sticky || p.IsAnchored() {
		return min(last, start)
	}
	return last
}

// Window counts the leading units of a match that Offsets knows about.
func (p Program) Window() int {
	if p[windowAt] == 0 {
		return 0
	}
	return int(min(p[minLengthAt], maxWindow))
}

// Offsets has bit i set if a match may have unit c at offset i. Beyond Latin-1 it depends on c%32 alone.
func (p Program) Offsets(c uint32) uint8 { return offsetsOf(p[p[windowAt]:], c) }

// InSet reports whether a character is in the set at a position.
func (p Program) InSet(set, c uint32) bool { return p.inSet(set, c) }

// Boundaries returns the characters at which membership of a set changes. They hold from 256 on.
func (p Program) Boundaries(set uint32) []uint32 { return p[set+bitmapSize+1:][:p[set+bitmapSize]] }

// Allows reports whether a guard lets unit c come next. Beyond Latin-1 it depends on c%32 alone.
func (p Program) Allows(guard, c uint32) bool { return p.bit(guard, slotOf(c)) }

// AllowsEnd reports whether a guard lets the subject end.
func (p Program) AllowsEnd(guard uint32) bool { return p.bit(guard, endSlot) }

var instructionSizes = [...]uint8{
	OpMatch: 1, OpChar: 2, OpText: 2, OpSet: 2, OpStep: 3, OpRun: 4, OpGreedy: 5, OpGiveBack: 3, OpLazy: 5, OpJump: 2, OpFork: 5,
	OpSave: 2, OpClear: 3, OpCount: 6, OpIncrement: 2, OpProgress: 4, OpStart: 1, OpEnd: 1, OpLineStart: 1, OpLineEnd: 1,
	OpBoundary: 3, OpReference: 3, OpLook: 2, OpLookPass: 2, OpLookReject: 2,
}

// Next returns the position of the instruction after the one at pc.
func (p Program) Next(pc int) int {
	if p[pc] == OpText {
		return pc + 2 + int(p[pc+1])
	}
	return pc + int(instructionSizes[p[pc]])
}

// Target returns the position that an operand of the instruction at pc refers to.
func (p Program) Target(pc, operand int) int { return target(p, pc, operand) }

// NativeStack is the bytes of backtracking stack that machine code for a program is given.
const NativeStack = 4 << 20

// What machine code for a program returns.
const (
	NativeFailed = iota
	NativeMatched
	NativeOverflowed // Exec has to do the search instead
)
