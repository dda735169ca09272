package intrinsic

const (
	// MaskShift is the logarithm of the bits that ByteMask has for each byte.
	MaskShift = 0
	// SHAReversed says that SHA-1's operations have their first word in the last lane.
	SHAReversed = true
	// SHA256Lanes gives, a digit for each, the word of the state that is in each lane of x and then y.
	SHA256Lanes = "76325410"
)
