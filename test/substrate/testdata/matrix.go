package start

// One cell of the matrix holds a value of one type in one place while a collection moves a witness.
// A reference must follow the witness. A scalar is made of the witness's own address, and must not.

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/sys"
)

const (
	inRegister = iota
	inSpillSlot
	inParameter
	inClosure
	inSuspendedFrame
)

var (
	witness, ballast *node
	before           uintptr // the witness's first address
	wantsMajor       bool
	frameState       uint32
)

// matrix takes three digits: whether the collection is major, the place and the type.
func matrix(digits int) {
	place := digits / 10 % 10
	ballast = newNode(0)
	gc.Collect(true)
	witness = newNode(42)
	if wantsMajor = digits/100 == 1; wantsMajor {
		gc.Collect(false)
	}
	before = intrinsic.Address(witness)
	switch digits % 10 {
	case 0:
		frameState = 1
		hold(place, func() Value { return box(witness) })
	case 1:
		frameState = 1 << 16
		hold(place, func() *node { return witness })
	case 2:
		hold(place, func() bool { return before != 0 })
	case 3:
		hold(place, func() int32 { return int32(before) })
	case 4:
		hold(place, func() uint32 { return uint32(before) | 1<<31 })
	case 5:
		hold(place, func() int64 { return int64(before) })
	case 6:
		hold(place, func() uint64 { return uint64(before) | layout.TagObject<<layout.TagShift })
	case 7:
		hold(place, func() float32 { return float32(before) })
	case 8:
		hold(place, func() float64 { return intrinsic.Float64From(uint64(before)) })
	}
	if intrinsic.Address(witness) == before {
		sys.PrintText(sys.Stdout, "UNVERIFIED\n")
	}
	check(witness.id == 42, "the witness was lost")
}

// unsettled reports whether the witness has yet to move.
//
//quince:inline always
func unsettled(tries int) bool { return intrinsic.Address(witness) == before && tries < 1<<22 }

// litter allocates. Dropping the first ballast leaves room for the witness to slide into, and chains
// that outlive the nursery bring on a major collection.
//
//quince:inline always
func litter(tries int) {
	if ballast = (&node{left: ballast}); !wantsMajor || tries%(1<<15) == 0 {
		ballast = nil
	}
}

func provoke() {
	for tries := 0; unsettled(tries); tries++ {
		litter(tries)
	}
}

func hold[T comparable](place int, compute func() T) {
	held := compute()
	switch place {
	case inRegister: // the only safepoint is the slow path of an inline allocation
		for tries := 0; unsettled(tries); tries++ {
			litter(tries)
		}
	case inSpillSlot:
		provoke()
	case inParameter:
		held = pass(3, held)
	case inClosure:
		held = captured(held)
	case inSuspendedFrame:
		held = suspended(held)
	}
	check(held == compute(), "the value changed")
}

func pass[T any](depth int, held T) T {
	if depth == 0 {
		provoke()
		return held
	}
	return pass(depth-1, held)
}

func captured[T any](held T) (result T) {
	intrinsic.Try(func() {
		provoke()
		result = held
	})
	return result
}

// suspended keeps the value in a layout.Frame whose state says what its one word is.
func suspended[T any](held T) T {
	frame := newValues(layout.KindFrame, 1)
	frame.Aux = frameState
	*intrinsic.At[T](frame, layout.ItemsOffset) = held
	provoke()
	return *intrinsic.At[T](frame, layout.ItemsOffset)
}
