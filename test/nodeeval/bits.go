package nodeeval

import (
	"math"
	"strconv"
)

// Bits encodes a double as the script's toBits does, and as its fromBits reads.
func Bits(x float64) string {
	if x != x {
		return "NaN"
	}
	return strconv.FormatUint(math.Float64bits(x), 10)
}
