// Package regexp compiles and runs ECMAScript regular expressions. Compile turns a pattern into a
// Program, which has no pointers and so can be laid out in an executable; Exec runs one and reaches
// nothing of the parser or the compiler. The package is written in the runtime's subset of Go and
// imports only ascii, numtext and unicode.
package regexp

// Flags are the letters after a pattern.
type Flags uint32

// The flags, in the order of FlagLetters.
const (
	HasIndices Flags = 1 << iota
	Global
	IgnoreCase
	Multiline
	DotAll
	Unicode
	UnicodeSets
	Sticky
)

// FlagLetters has the letter of flag 1<<i at i, which is also the order in which flags are shown.
const FlagLetters = "dgimsuvy"

// ByCodePoint reports whether a surrogate pair counts as one character.
func (f Flags) ByCodePoint() bool { return f&(Unicode|UnicodeSets) != 0 }

// Program is a compiled pattern: a header, then the names, sets and guards, then the code.
//
// A set is a bitmap of Latin-1, a count, and that many boundaries at which membership changes.
//
// A guard is a bitmap of slots, and says what may come next in the subject if some part of the code is
// to succeed. Latin-1 characters have a slot each, other units share 32, and one stands for the end.
type Program []uint32

// The header's words.
const (
	flagsAt     = iota
	groupsAt    // with the whole match as group 0
	registersAt // two for each group, then those of loops and lookarounds
	namesAt     // the count of named groups; each has an offset after the header
	codeAt      // the offset of the first instruction
	minLengthAt // of a match
	firstAt     // if a match can only start at 0, the guard for its start; else 0
	windowAt    // the offset of the table for nextCandidate, or 0
	skipAt      // 0, or a set: if an attempt fails, so will those within or at the end of a run of it from there
	headerSize
)

const (
	bitmapSize = 8
	slots      = 256 + 32
	endSlot    = slots
	maxWindow  = 8
	Unbounded  = 1<<31 - 1
)

func slotOf(c uint32) uint32 {
	if c < 256 {
		return c
	}
	return 256 + c&31
}

// Instructions, with their operands. A target is relative to the start of its instruction.
const (
	OpMatch      = iota
	OpChar       // unit
	OpText       // count, units...
	OpSet        // set: one unit
	OpStep       // set, mode: one character in any mode
	OpRun        // set, min, max: as many units as possible, never given back
	OpGreedy     // set, min, max, mode: as many characters as possible; OpGiveBack follows
	OpGiveBack   // guard, mode: retreat to where the guard holds
	OpLazy       // set, mode, guard, target: advance to where the guard holds; on failure go to the target
	OpJump       // target
	OpFork       // guard, target, guard, target: try the first, and on failure the second
	OpSave       // register: store the position
	OpClear      // register, count: unset
	OpCount      // register, min, max, target, target: repeat if under min, leave at max, else go on
	OpIncrement  // register
	OpProgress   // register, counter, min: fail if an optional iteration ends where it began
	OpStart      //
	OpEnd        //
	OpLineStart  //
	OpLineEnd    //
	OpBoundary   // set, wanted: 1 for \b and 0 for \B
	OpReference  // register, mode
	OpLook       // register: remember the stack's height and, in the next register, the position
	OpLookPass   // register: forget the choices made since OpLook and return to its position
	OpLookReject // register: undo everything since OpLook and fail
)

// The bits of a mode.
const (
	ModeBackward = 1 << iota
	ModePoints
	modeIgnoreCase
)

// Flags returns the flags that the program was compiled with.
func (p Program) Flags() Flags { return Flags(p[flagsAt]) }

// Groups returns the number of capturing groups, plus one for the whole match.
func (p Program) Groups() int { return int(p[groupsAt]) }

// Names returns the number of named groups.
func (p Program) Names() int { return int(p[namesAt]) }

// Name returns the number of the ith named group and its name, one UTF-16 unit to a word. Groups in
// different alternatives may share a name.
func (p Program) Name(i int) (group int, name []uint32) {
	entry := p[p[headerSize+i]:]
	return int(entry[0]), entry[2 : 2+entry[1]]
}

func (p Program) bit(bitmap, i uint32) bool { return p[bitmap+i>>5]>>(i&31)&1 != 0 }

func (p Program) inSet(set, c uint32) bool {
	if c < 256 {
		return p.bit(set, c)
	}
	return p.inRanges(set, c)
}

func (p Program) inRanges(set, c uint32) bool {
	boundaries := p[set+bitmapSize+1:]
	low, high := uint32(0), p[set+bitmapSize]
	for low < high {
		if middle := (low + high) >> 1; boundaries[middle] <= c {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low&1 == 1
}
