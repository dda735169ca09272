package intrinsic

import "math"

// FusedMulAdd returns x*y + z with one rounding.
func FusedMulAdd(x, y, z float64) float64 { return math.FMA(x, y, z) }
