// Package frames reads the stack through the linker's table by PC, whose format link/sites.go gives.
// It finds the collector's roots, the landing of an exception and the lines of a stack trace. It never
// allocates, and imports only intrinsic.
//
// A frame pointer points to the caller's frame pointer and the return address into the caller. The
// outermost frame has saved a frame pointer of 0.
package frames

import "quince/runtime/intrinsic"

func load(at uintptr) uintptr { return *intrinsic.Pointer[uintptr](at) }

// Relative follows the 32-bit relative address at an address.
func Relative(at uintptr) uintptr { return at + uintptr(*intrinsic.Pointer[int32](at)) }

//quince:inline
func varint(at uintptr) (n, next uintptr) {
	n = uintptr(*intrinsic.Pointer[byte](at))
	if n >= 0x80 {
		return longVarint(at)
	}
	return n, at + 1
}

func longVarint(at uintptr) (n, next uintptr) {
	for shift := uintptr(0); ; shift += 7 {
		b := uintptr(*intrinsic.Pointer[byte](at))
		n, at = n|b&0x7F<<(shift&63), at+1
		if b < 0x80 {
			return n, at
		}
	}
}

func signed(zigzag uintptr) uintptr { return zigzag>>1 ^ -(zigzag & 1) }

// A site is the table's entry for a return address, decoded. It is all zeros if there is none.
type site struct {
	pc        uintptr
	landing   uintptr
	roots     uintptr // the address of its root list
	origins   uintptr // the address of its function's origins
	locations uintptr
	end       uintptr // of the locations
}

// recent spares the search for the sites that a stack has over and over.
var recent [256]site

//quince:inline
func find(pc uintptr) *site {
	s := &recent[(pc>>2^pc>>10)%uintptr(len(recent))]
	if s.pc != pc {
		search(pc, s)
	}
	return s
}

func search(pc uintptr, s *site) {
	*s = site{pc: pc}
	index := intrinsic.Linked("link:sites")
	low, high := uintptr(0), load(index)
	for low < high {
		if middle := (low + high) / 2; Relative(index+8+8*middle) <= pc {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low == 0 {
		return
	}
	here, chunk := Relative(index+8*low), Relative(index+8*low+4)
	back, at := longVarint(chunk)
	count, at := longVarint(at)
	for ; count > 0; count-- {
		step, next := longVarint(at)
		length, body := longVarint(next)
		here, at = here+step, body+length
		if here == pc {
			s.decode(chunk-back, body, at)
			return
		}
	}
}

func (s *site) decode(start, at, end uintptr) {
	roots, at := longVarint(at)
	landing, at := longVarint(at)
	if roots != 0 {
		s.roots = start + roots - 1
	}
	if landing != 0 {
		s.landing = s.pc + signed(landing-1)
	}
	s.origins, s.locations, s.end = start, at, end
}
