package intrinsic

// MatchShift is the logarithm of the bits that MatchBytes has for each byte.
const MatchShift = 0
