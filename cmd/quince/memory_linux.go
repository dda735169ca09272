package main

import (
	"runtime"
	"syscall"
)

// hugeHeap is how much of Go's heap gets huge pages.
const hugeHeap = 3 << 29

// useHugePages spares a large build most of its page faults. Go has no switch for that, but it reuses what a dead
// array took, and the advice stays with those addresses. None of them is touched here.
func useHugePages() {
	trial, err := syscall.Mmap(-1, 0, 2*hugeHeap, syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil { // under a limit, Go would end the process
		return
	}
	_ = syscall.Munmap(trial)
	_ = syscall.Madvise(make([]byte, hugeHeap), syscall.MADV_HUGEPAGE)
	runtime.GC()
}
