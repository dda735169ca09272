package numeric

// Random is the state of Vigna's xorshift128+ generator. It must be seeded before use.
type Random struct{ older, newer uint64 }

// Seed fills the state from any 64 bits.
func (r *Random) Seed(seed uint64) { r.older, r.newer = scramble(seed), scramble(^seed) }

// scramble is MurmurHash3's finaliser. Only zero maps to zero, so the state is never all zeros.
func scramble(n uint64) uint64 {
	n = (n ^ n>>33) * 0xFF51AFD7ED558CCD
	n = (n ^ n>>33) * 0xC4CEB9FE1A85EC53
	return n ^ n>>33
}

// Next steps the generator and returns a multiple of 2^-53 in [0, 1).
func (r *Random) Next() float64 {
	mixed := r.older ^ r.older<<23
	r.older, r.newer = r.newer, mixed^mixed>>17^r.newer^r.newer>>26
	return float64(float64(int64((r.older+r.newer)>>11)) * 0x1p-53)
}
