package frames

import "quince/runtime/intrinsic"

// Roots returns how many runs of roots the caller of the frame at fp has, and where the first is described.
//
//quince:inline
func Roots(fp uintptr) (count, first uintptr) {
	if list := find(load(fp + 8)).roots; list != 0 {
		return varint(list)
	}
	return 0, 0
}

// Run decodes a run of roots: its offset from the frame pointer, and twice its count of words, plus 1
// if they are boxed.
//
//quince:inline
func Run(at uintptr) (offset, run, next uintptr) {
	words, at := varint(at)
	run, next = varint(at)
	return 8 * signed(words), run, next
}

// Unwind resumes the nearest frame that catches exceptions. The program's start is one.
func Unwind() {
	for fp := intrinsic.FramePointer(); ; fp = load(fp) {
		if landing := find(load(fp + 8)).landing; landing != 0 {
			intrinsic.Resume(load(fp), landing)
		}
	}
}

// Capture fills pcs with the return addresses of the innermost frames that appear in stack traces, and
// returns how many it found.
func Capture(pcs []uintptr) (n int) {
	for fp := intrinsic.FramePointer(); load(fp) != 0 && n < len(pcs); fp = load(fp) {
		if s := find(load(fp + 8)); s.locations != s.end {
			pcs[n] = s.pc
			n++
		}
	}
	return n
}

// Lines are the lines of a stack trace that one return address stands for, innermost first. Next
// sets the exported fields.
type Lines struct {
	Function, File []byte // WTF-8
	Line, Column   int

	origins, at, end uintptr
}

// Trace returns the lines of a captured return address.
func Trace(pc uintptr) Lines {
	s := find(pc)
	return Lines{origins: s.origins, at: s.locations, end: s.end}
}

// Next moves to the next line, if there is one.
func (l *Lines) Next() bool {
	if l.at == l.end {
		return false
	}
	origin, at := longVarint(l.at)
	line, at := longVarint(at)
	column, at := longVarint(at)
	l.Function, l.File = text(l.origins+8*origin), text(l.origins+8*origin+4)
	l.Line, l.Column, l.at = int(line), int(column), at
	return true
}

func text(reference uintptr) []byte {
	length, at := longVarint(Relative(reference))
	return intrinsic.Memory[byte](at, int(length))
}
