package digest

func compressMD5(words *[8]uint64, block []byte) {
	var w [16]uint32
	for i := range w {
		w[i] = uint32(block[4*i]) | uint32(block[4*i+1])<<8 | uint32(block[4*i+2])<<16 | uint32(block[4*i+3])<<24
	}
	a, b, c, d := uint32(words[0]), uint32(words[1]), uint32(words[2]), uint32(words[3])
	for i := 0; i < 16; i += 4 {
		a = b + left32(a+sines[i]+w[i]+(d^b&(c^d)), 7)
		d = a + left32(d+sines[i+1]+w[i+1]+(c^a&(b^c)), 12)
		c = d + left32(c+sines[i+2]+w[i+2]+(b^d&(a^b)), 17)
		b = c + left32(b+sines[i+3]+w[i+3]+(a^c&(d^a)), 22)
	}
	for i := 16; i < 32; i += 4 {
		a = b + left32(a+sines[i]+w[(5*i+1)&15]+c&^d+b&d, 5)
		d = a + left32(d+sines[i+1]+w[(5*i+6)&15]+b&^c+a&c, 9)
		c = d + left32(c+sines[i+2]+w[(5*i+11)&15]+a&^b+d&b, 14)
		b = c + left32(b+sines[i+3]+w[5*i&15]+d&^a+c&a, 20)
	}
	for i := 32; i < 48; i += 4 {
		a = b + left32(a+sines[i]+w[(3*i+5)&15]+(c^d^b), 4)
		d = a + left32(d+sines[i+1]+w[(3*i+8)&15]+(b^c^a), 11)
		c = d + left32(c+sines[i+2]+w[(3*i+11)&15]+(a^b^d), 16)
		b = c + left32(b+sines[i+3]+w[(3*i+14)&15]+(d^a^c), 23)
	}
	for i := 48; i < 64; i += 4 {
		a = b + left32(a+sines[i]+w[7*i&15]+(c^(b|^d)), 6)
		d = a + left32(d+sines[i+1]+w[(7*i+7)&15]+(b^(a|^c)), 10)
		c = d + left32(c+sines[i+2]+w[(7*i+14)&15]+(a^(d|^b)), 15)
		b = c + left32(b+sines[i+3]+w[(7*i+5)&15]+(d^(c|^a)), 21)
	}
	accumulate(words, [8]uint64{uint64(a), uint64(b), uint64(c), uint64(d)})
}

func compressSHA1(words *[8]uint64, block []byte) {
	var w [80]uint32
	for i := range 16 {
		w[i] = bigEndian32(block[4*i:])
	}
	for i := 16; i < len(w); i++ {
		w[i] = left32(w[i-3]^w[i-8]^w[i-14]^w[i-16], 1)
	}
	a, b, c, d, e := uint32(words[0]), uint32(words[1]), uint32(words[2]), uint32(words[3]), uint32(words[4])
	for _, x := range w[:20] {
		a, b, c, d, e = x+sha1Stage0+e+(d^b&(c^d))+left32(a, 5), a, left32(b, 30), c, d
	}
	for _, x := range w[20:40] {
		a, b, c, d, e = x+sha1Stage1+e+(b^c^d)+left32(a, 5), a, left32(b, 30), c, d
	}
	for _, x := range w[40:60] {
		a, b, c, d, e = x+sha1Stage2+e+(b&(c|d)|c&d)+left32(a, 5), a, left32(b, 30), c, d
	}
	for _, x := range w[60:] {
		a, b, c, d, e = x+sha1Stage3+e+(b^c^d)+left32(a, 5), a, left32(b, 30), c, d
	}
	accumulate(words, [8]uint64{uint64(a), uint64(b), uint64(c), uint64(d), uint64(e)})
}

// round256 returns the new e and a. The round's word and constant are already in h.
//
//quince:inline
func round256(a, b, c, d, e, f, g, h uint32) (uint32, uint32) {
	h += g ^ e&(f^g)
	h += right32(e, 6) ^ right32(e, 11) ^ right32(e, 25)
	return d + h, h + (b ^ (a^b)&(b^c)) + (right32(a, 2) ^ right32(a, 13) ^ right32(a, 22))
}

// extend256 computes the word of the schedule that is 16 after the ith.
//
//quince:inline
func extend256(w *[64]uint32, i int) {
	x, y := w[i+1], w[i+14]
	w[i+16] = w[i] + w[i+9] + (right32(x, 7) ^ right32(x, 18) ^ x>>3) + (right32(y, 17) ^ right32(y, 19) ^ y>>10)
}

func compressSHA256(words *[8]uint64, block []byte) {
	var w [64]uint32
	for i := range 16 {
		w[i] = bigEndian32(block[4*i:])
	}
	a, b, c, d := uint32(words[0]), uint32(words[1]), uint32(words[2]), uint32(words[3])
	e, f, g, h := uint32(words[4]), uint32(words[5]), uint32(words[6]), uint32(words[7])
	for i := 0; i < len(w); i += 4 { // four rounds leave half of the words in place
		d, h = round256(a, b, c, d, e, f, g, h+w[i]+uint32(cubeRoots[i]>>32))
		c, g = round256(h, a, b, c, d, e, f, g+w[i+1]+uint32(cubeRoots[i+1]>>32))
		b, f = round256(g, h, a, b, c, d, e, f+w[i+2]+uint32(cubeRoots[i+2]>>32))
		a, e = round256(f, g, h, a, b, c, d, e+w[i+3]+uint32(cubeRoots[i+3]>>32))
		a, b, c, d, e, f, g, h = e, f, g, h, a, b, c, d
		if i+16 < len(w) { // beside the rounds, which leave the processor waiting
			extend256(&w, i)
			extend256(&w, i+1)
			extend256(&w, i+2)
			extend256(&w, i+3)
		}
	}
	accumulate(words, [8]uint64{uint64(a), uint64(b), uint64(c), uint64(d), uint64(e), uint64(f), uint64(g), uint64(h)})
}

func compressSHA512(words *[8]uint64, block []byte) {
	var w [80]uint64
	for i := range 16 {
		w[i] = uint64(bigEndian32(block[8*i:]))<<32 | uint64(bigEndian32(block[8*i+4:]))
	}
	for i := 16; i < len(w); i++ {
		x, y := w[i-15], w[i-2]
		w[i] = w[i-16] + w[i-7] + (right64(x, 1) ^ right64(x, 8) ^ x>>7) + (right64(y, 19) ^ right64(y, 61) ^ y>>6)
	}
	a, b, c, d, e, f, g, h := words[0], words[1], words[2], words[3], words[4], words[5], words[6], words[7]
	for i := 0; i < len(w); i += 4 {
		d, h = round512(a, b, c, d, e, f, g, h+w[i]+cubeRoots[i])
		c, g = round512(h, a, b, c, d, e, f, g+w[i+1]+cubeRoots[i+1])
		b, f = round512(g, h, a, b, c, d, e, f+w[i+2]+cubeRoots[i+2])
		a, e = round512(f, g, h, a, b, c, d, e+w[i+3]+cubeRoots[i+3])
		a, b, c, d, e, f, g, h = e, f, g, h, a, b, c, d
	}
	accumulate(words, [8]uint64{a, b, c, d, e, f, g, h})
}

// round512 returns the two words that a round changes.
//
//quince:inline always
func round512(a, b, c, d, e, f, g, h uint64) (uint64, uint64) {
	h += (g ^ e&(f^g)) + (right64(e, 14) ^ right64(e, 18) ^ right64(e, 41))
	return d + h, h + (b ^ (a^b)&(b^c)) + (right64(a, 28) ^ right64(a, 34) ^ right64(a, 39))
}
