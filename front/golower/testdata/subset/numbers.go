package subset

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

type integer interface {
	~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64 | ~int | ~uintptr
}

var samples = []uint64{0, 1, 2, 7, 8, 15, 16, 31, 32, 33, 63, 64, 65, 127, 128, 255, 256, 0x7FFF, 0x8000, 0xFFFF, 1<<31 - 1,
	1 << 31, 1<<32 - 1, 1 << 32, 1<<53 + 1, 1<<63 - 1, 1 << 63, 1<<63 + 1025, 0x123456789ABCDEF, 1<<64 - 2, 1<<64 - 1}

func operators[T integer](name string) {
	var d digest
	for _, a := range samples {
		x := T(a)
		for _, b := range samples {
			y := T(b)
			for _, r := range [...]T{x + y, x - y, x * y, x & y, x | y, x ^ y, x &^ y, x << b, x >> b, x << uint8(b), x >> (b & 7), min(x, y), max(x, y, 5)} {
				d.add(uint64(r))
			}
			if y != 0 {
				d.add(uint64(x / y))
				d.add(uint64(x % y))
			}
			for _, r := range []bool{x == y, x != y, x < y, x <= y, x > y, x >= y} {
				d.flag(r)
			}
		}
		for _, r := range []uint64{uint64(-x), uint64(^x), uint64(x / 7), uint64(x % 10), uint64(x / 4), uint64(x % 8), uint64(x << 3), uint64(x >> 5),
			uint64(int8(x)), uint64(uint8(x)), uint64(int16(x)), uint64(uint16(x)), uint64(int32(x)), uint64(uint32(x)),
			intrinsic.Float64Bits(float64(x)), uint64(intrinsic.Float32Bits(float32(x)))} {
			d.add(r)
		}
		memory := [5]T{1: x, 2: ^x}
		d.add(uint64(memory[a%3]))
	}
	d.report(name)
}

func integers() {
	operators[int8]("int8")
	operators[uint8]("uint8")
	operators[int16]("int16")
	operators[uint16]("uint16")
	operators[int32]("int32")
	operators[uint32]("uint32")
	operators[int]("int")
	operators[uint64]("uint64")
	var d digest
	for _, x := range samples {
		for _, r := range []int{intrinsic.LeadingZeros32(uint32(x)), intrinsic.LeadingZeros64(x), intrinsic.TrailingZeros64(x), intrinsic.OnesCount64(x)} {
			d.add(uint64(r))
		}
		d.add(intrinsic.ReverseBytes64(x) + intrinsic.MulHigh64(x, x+3))
	}
	d.report("bits")
	for _, x := range samples {
		v := layout.Int(int32(x))
		d.add(uint64(v.Int()) + v.Tag() + uint64(layout.Key(v)+1))
		d.flag(v.IsInt() && v != layout.Undefined && v < layout.Null)
		d.flag(layout.Bool(x > 9).IsBool())
	}
	d.report("values")
}

var doubles = [...]float64{0, intrinsic.Float64From(1 << 63), 1, -1, 0.5, 2.5, -3.5, 100.75, 1e-310, 4e9, 1e18, 1.5e19, 1e308,
	intrinsic.Float64From(0x7FF << 52), intrinsic.Float64From(0x7FF8 << 48)}

func (d *digest) float(x float64) {
	if x != x {
		d.add(9)
	} else {
		d.add(intrinsic.Float64Bits(x))
	}
}

func floats() {
	var d digest
	for _, x := range doubles {
		for _, y := range doubles {
			for _, r := range []float64{x + y, x - y, x * y, x / y, min(x, y), max(x, y), float64(float32(x) * float32(y)),
				float64(min(float32(x), float32(y))), intrinsic.FusedMulAdd(x, y, 0.1)} {
				d.float(r)
			}
			for _, r := range []bool{x == y, x != y, x < y, x <= y, x > y, x >= y, !(x < y)} {
				d.flag(r)
			}
		}
		for _, r := range []float64{-x, intrinsic.Sqrt(x), intrinsic.Abs(x), intrinsic.Floor(x), intrinsic.Ceil(x), intrinsic.Trunc(x), intrinsic.RoundEven(x)} {
			d.float(r)
		}
	}
	d.report("floats")
	for _, x := range doubles {
		if -128 < x && x < 127 {
			d.add(uint64(int8(x)) + uint64(int32(float32(x))))
		}
		if 0 <= x && x < 1<<32 {
			d.add(uint64(uint32(x)))
		}
		if 0 <= x && x < 1<<64 {
			d.add(uint64(x) + uint64(float32(x)))
		}
		if intrinsic.Abs(x) < 1<<63 {
			d.add(uint64(int64(x)))
		}
	}
	d.report("truncation")
}

func classify[T integer](x T) (class int) {
	class = 100
	switch x {
	case 0, 2, 4:
		class = 1
	case 1:
	case 3:
		class = 3
		fallthrough
	case 7, ^T(0):
		class++
	case 8, 9, 127:
		return -1
	default:
		class = int(x)
	}
	return class
}

func switches() {
	var d digest
	for _, x := range samples {
		for i := range uint64(4) {
			d.add(uint64(classify(int8(x+i)) + 3*classify(uint32(x+i)) + 5*classify(x+i) + 7*classify(uint8(x+i))))
		}
	}
	d.report("switch")
	a, b, c := 1, 2, 3
outer:
	for i := 0; ; i++ {
		for j := range 5 {
			a, b, c = b, c, a+j
			switch {
			case i == 4:
				break outer
			case j > i:
				continue outer
			}
		}
	}
	Report("loops", uint64(a+100*b+10000*c))
}
