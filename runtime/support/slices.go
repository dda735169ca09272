package support

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Allocate makes a zeroed counted cell of at least so many bytes, whose Count is in units of a size.
//
//quince:inline
func Allocate(cellType uint32, bytes, unit uintptr) *layout.Counted {
	count := (bytes + unit - 1) / unit
	if count >= 1<<32 {
		gc.OutOfMemory()
	}
	return gc.NewCounted(cellType, uint32(count), count*unit)
}

// Grow moves a slice to a cell with room for the items that are needed, and returns its capacity.
// The lengths of old count items of the given size, not bytes.
func Grow(old []byte, needed, size uintptr, cellType uint32, unit uintptr) (*layout.Counted, uintptr) {
	const leastBytes = 32
	capacity := max(needed, 2*uintptr(cap(old)), leastBytes/max(size, 1))
	cell := Allocate(cellType, capacity*size, unit)
	Move(intrinsic.Address(cell)+layout.ItemsOffset, intrinsic.Address(&old[0]), uintptr(len(old))*size)
	return cell, capacity
}

// Clone copies bytes to the heap, to turn a string into a slice or a slice into a string.
func Clone(s string) []byte {
	bytes := make([]byte, len(s))
	copy(bytes, s)
	return bytes
}
