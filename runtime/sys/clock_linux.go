package sys

// The kernel maps a small shared object into every process, whose clock_gettime needs no system call.
// Its first two arguments travel where ours do.

import "quince/runtime/intrinsic"

var (
	// fastClock is that function's address, or 0 if there is none.
	fastClock uintptr
	// clockReads spares the search to a program that only reads the clock a few times.
	clockReads int
)

func readClock(which, into uintptr) {
	if clockReads++; clockReads == 8 {
		fastClock = findFastClock()
	}
	if fastClock != 0 {
		intrinsic.FunctionAt[func(which, into uintptr)](fastClock)(which, into)
	} else {
		call(callClock, which, into, 0)
	}
}

func peek[T any](address uintptr) T { return *intrinsic.Pointer[T](address) }

// findFastClock reads the dynamic symbols through the section headers. The whole file is mapped, and linked at 0.
//
//quince:cold
func findFastClock() uintptr {
	const (
		sectionsAt, sectionCountAt, sectionSize = 0x28, 0x3C, 64
		typeAt, offsetAt, sizeAt, linkAt        = 4, 24, 32, 40
		dynamicSymbols, symbolSize, valueAt     = 11, 24, 8
	)
	const sharedObject = 33 // AT_SYSINFO_EHDR
	base := auxiliary(sharedObject)
	if base == 0 {
		return 0
	}
	sections := base + peek[uintptr](base+sectionsAt)
	for i := range uintptr(peek[uint16](base + sectionCountAt)) {
		section := sections + i*sectionSize
		if peek[uint32](section+typeAt) != dynamicSymbols {
			continue
		}
		names := base + peek[uintptr](sections+uintptr(peek[uint32](section+linkAt))*sectionSize+offsetAt)
		first := base + peek[uintptr](section+offsetAt)
		for symbol := first; symbol < first+peek[uintptr](section+sizeAt); symbol += symbolSize {
			name := Terminated(names + uintptr(peek[uint32](symbol)))
			if string(name) == "__vdso_clock_gettime" || string(name) == "__kernel_clock_gettime" {
				return base + peek[uintptr](symbol+valueAt)
			}
		}
	}
	return 0
}
