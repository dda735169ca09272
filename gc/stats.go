package gc

import "quince/runtime/sys"

// Minors and Majors count the collections so far. A major one starts with a minor one.
var Minors, Majors uint64

// stats has the right allocations and bytes only under --stats.
var stats struct{ allocations, bytes, moved uint64 }

// PrintStats writes the line of --stats.
//
//quince:when option:stats
func PrintStats() {
	printCount("allocations=", stats.allocations)
	printCount(" bytes=", stats.bytes)
	printCount(" minor=", Minors)
	printCount(" major=", Majors)
	printCount(" moved=", stats.moved)
	sys.PrintText(sys.Stderr, "\n")
}

func printCount(label string, n uint64) {
	sys.PrintText(sys.Stderr, label)
	sys.PrintNumber(sys.Stderr, n)
}

// Usage returns the bytes that cells take, and the bytes that they may take before the heap is collected.
func Usage() (used, total uintptr) {
	return heapSize() + bump.top - heap.nursery, policy.live + growth() + heap.nurserySize
}

// Allocated returns how many cells and bytes a program that counts them has allocated.
func Allocated() (cells, bytes uint64) { return stats.allocations, stats.bytes }
