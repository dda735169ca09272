package numtext

import "quince/runtime/intrinsic"

// A full table of 128-bit powers of ten takes 10 KB. This one keeps every 27th and multiplies.
const (
	minPower  = -351
	powerStep = 27
)

// coarsePowers[i] is the leading 128 bits of 10^(minPower + i*powerStep), rounded down.
var coarsePowers = [...][2]uint64{
	{0x8049A4AC0C5811AE, 0x205B896D777D6278},
	{0xCF42894A5DCE35EA, 0x52064CAC828675B9},
	{0xA76C582338ED2621, 0xAF2AF2B80AF6F24E},
	{0x873E4F75E2224E68, 0x5A7744A6E804A291},
	{0xDA7F5BF590966848, 0xAF39A475506A899E},
	{0xB080392CC4349DEC, 0xBD8D794D96AACFB3},
	{0x8E938662882AF53E, 0x547EB47B7282EE9C},
	{0xE65829B3046B0AFA, 0x0CB4A5A3112A5112},
	{0xBA121A4650E4DDEB, 0x92F34D62616CE413},
	{0x964E858C91BA2655, 0x3A6A07F8D510F86F},
	{0xF2D56790AB41C2A2, 0xFAE27299423FB9C3},
	{0xC428D05AA4751E4C, 0xAA97E14C3C26B886},
	{0x9E74D1B791E07E48, 0x775EA264CF55347D},
	{0x8000000000000000, 0x0000000000000000},
	{0xCECB8F27F4200F3A, 0x0000000000000000},
	{0xA70C3C40A64E6C51, 0x999090B65F67D924},
	{0x86F0AC99B4E8DAFD, 0x69A028BB3DED71A3},
	{0xDA01EE641A708DE9, 0xE80E6F4820CC9495},
	{0xB01AE745B101E9E4, 0x5EC05DCFF72E7F8F},
	{0x8E41ADE9FBEBC27D, 0x14588F13BE847307},
	{0xE5D3EF282A242E81, 0x8F1668C8A86DA5FA},
	{0xB9A74A0637CE2EE1, 0x6D953E2BD7173692},
	{0x95F83D0A1FB69CD9, 0x4ABDAF101564F98E},
	{0xF24A01A73CF2DCCF, 0xBC633B39673C8CEC},
	{0xC3B8358109E84F07, 0x0A862F80EC4700C8},
	{0x9E19DB92B4E31BA9, 0x6C07A2C26A8346D1},
}

var powersOf5 = [powerStep + 1]uint64{
	1, 5, 25, 125,
	625, 3125, 15625, 78125,
	390625, 1953125, 9765625, 48828125,
	244140625, 1220703125, 6103515625, 30517578125,
	152587890625, 762939453125, 3814697265625, 19073486328125,
	95367431640625, 476837158203125, 2384185791015625, 11920928955078125,
	59604644775390625, 298023223876953125, 1490116119384765625, 7450580596923828125,
}

// powerError bounds, in units of the last place, how far power10 falls short.
const powerError = 3

// power10 returns the leading 128 bits of 10^k, never too large.
func power10(k int) (high, low uint64) {
	i := uint32(k - minPower)
	coarse := &coarsePowers[i/powerStep]
	if i%powerStep == 0 {
		return coarse[0], coarse[1]
	}
	factor := powersOf5[i%powerStep]
	high, middle := multiplyTop(coarse[0], coarse[1], factor)
	n := uint(intrinsic.LeadingZeros64(high))
	return high<<(n&63) | middle>>((64-n)&63), middle<<(n&63) | (coarse[1]*factor)>>((64-n)&63)
}

// multiplyTop returns the upper two words of the three-word product of high:low and factor.
func multiplyTop(high, low, factor uint64) (top, middle uint64) {
	carried := intrinsic.MulHigh64(low, factor)
	top, middle = intrinsic.MulHigh64(high, factor), high*factor+carried
	if middle < carried {
		top++
	}
	return top, middle
}

// log2OfPower10 is floor(log2(10^k)).
func log2OfPower10(k int) int { return k * 1741647 >> 19 }

// log10OfPower2 is floor(log10(2^e)).
func log10OfPower2(e int) int { return e * 1262611 >> 22 }
