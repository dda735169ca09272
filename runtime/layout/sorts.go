package layout

// Sorts is a set of sorts of value, as a running program can tell them apart. Profiles record them, and
// a Claim lists those that a fact allows.
type Sorts uint64

// The sorts. Those of objects follow, one for each Kind.
const (
	SortUndefined Sorts = 1 << iota
	SortNull
	SortFalse
	SortTrue
	SortHole
	SortInt32
	SortUntagged // an int32 that is boxed as a double
	SortUint32   // from 2^31 up
	SortWide     // any other integer, or an infinity
	SortFraction
	SortNegZero
	SortNaN
	SortInterned // a string whose bits equal those of every other with its text
	SortString
	SortSymbol
	SortBigInt
	firstObjectSort

	SortNumbers = SortInterned - SortInt32
	SortObjects = firstObjectSort<<(KindCount-FirstObjectKind) - firstObjectSort
)

// SortOfKind returns the sort of the objects of a kind.
func SortOfKind(kind Kind) Sorts { return firstObjectSort << (kind - FirstObjectKind) }

// A Claim is a proven type, for a program that verifies its facts. After it come Count words: built-in
// objects, and the addresses of the FunctionInfos of closures, that it allows besides its Sorts.
type Claim struct {
	Sorts  Sorts
	Lo, Hi float64
	Text   Value // the only string, or 0
	Count  uintptr
}

// ClaimSize is the size of a Claim.
const ClaimSize = 40

// FrozenHash is the identity hash that such a program gives to an object that it was asked to freeze.
const FrozenHash = 1<<(32-HashShift) - 1

// An Observation is what a program that records a profile has seen at one site.
type Observation struct {
	Count, Taken uint64 // Taken counts the true outcomes of a branch, or the receivers of an access
	Sorts        Sorts
	Stores       uint64     // a bit for the Kind of each array's store
	Functions    [4]uintptr // the FunctionInfos of the first closures
	Types        [4]uint32  // those of the first receivers of an access
	Slot         int32      // the inline slot in which they all had the property, from 1; or -1
	Builtin      bool       // a built-in function was among the values
}
