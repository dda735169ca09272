package bignum

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sample favours the limbs that make carries run and estimates fail.
func sample(random *rand.Rand, length int) Int {
	limbs, style := make([]uint64, length), random.IntN(4)
	for i := range limbs {
		switch {
		case style == 0 || random.IntN(1+length/2) == 0:
			limbs[i] = random.Uint64() >> (random.IntN(2) * random.IntN(64))
		case style == 1:
			limbs[i] = math.MaxUint64
		case style == 2:
			limbs[i] = []uint64{0, 1, 1 << 63, math.MaxUint64}[random.IntN(4)]
		}
	}
	return signed(random.IntN(2) == 0, trim(limbs))
}

func toBig(x Int) *big.Int {
	words := make([]big.Word, len(x.Limbs))
	for i, limb := range x.Limbs {
		words[i] = big.Word(limb)
	}
	n := new(big.Int).SetBits(words)
	if x.Negative {
		n.Neg(n)
	}
	return n
}

func dirty(n int) []uint64 {
	z := make([]uint64, n)
	for i := range z {
		z[i] = 0xDEADBEEFDEADBEEF
	}
	return z
}

func checkPair(t *testing.T, random *rand.Rand, x, y Int) {
	a, b, n := toBig(x), toBig(y), new(big.Int)
	lx, ly := len(x.Limbs), len(y.Limbs)
	same := func(name string, want *big.Int, got Int) {
		if toBig(got).Cmp(want) != 0 || len(got.Limbs) != len(want.Bits()) || got.Negative != (want.Sign() < 0) {
			t.Fatalf("%s of %d and %d limbs: %.200s, %.200s", name, lx, ly, a.Text(16), b.Text(16))
		}
	}
	require.Equal(t, a.Cmp(b), CompareInt(x, y))
	same("add", n.Add(a, b), AddInt(dirty(AddSize(lx, ly)), x, y))
	same("sub", n.Sub(a, b), SubInt(dirty(AddSize(lx, ly)), x, y))
	same("and", n.And(a, b), And(dirty(AddSize(lx, ly)), x, y))
	same("or", n.Or(a, b), Or(dirty(AddSize(lx, ly)), x, y))
	same("xor", n.Xor(a, b), Xor(dirty(AddSize(lx, ly)), x, y))
	same("not", n.Not(a), Not(dirty(lx+1), x))
	product := Mul(dirty(MulSize(lx, ly)), x.Limbs, y.Limbs)
	same("mul", n.Mul(a, b), signed(x.Negative != y.Negative, product))
	if ly > 0 {
		same("div", n.Quo(a, b), signed(x.Negative != y.Negative, Div(dirty(QuotientSize(lx, ly)), x.Limbs, y.Limbs)))
		same("mod", n.Rem(a, b), signed(x.Negative, Mod(dirty(RemainderSize(lx, ly)), x.Limbs, y.Limbs)))
		same("exact div", a, signed(x.Negative, Div(dirty(QuotientSize(len(product), ly)), product, y.Limbs)))
	}
	count := random.IntN(lx+2)*64 + random.IntN(2)*random.IntN(64)
	same("shl", n.Lsh(a, uint(count)), Int{x.Negative, ShiftLeft(dirty(ShiftLeftSize(lx, count)), x.Limbs, count)})
	same("shr", n.Rsh(a, uint(count)), ShiftRight(dirty(ShiftRightSize(lx, count)), x, count))
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(count))
	same("asUintN", n.Mod(a, modulus), Int{false, AsUintN(dirty(AsUintNSize(x, count)), x, count)})
	if count > 0 && n.Bit(count-1) == 1 {
		n.Sub(n, modulus)
	}
	same("asIntN", n, AsIntN(dirty(AsIntNSize(x, count)), x, count))
	require.Equal(t, n.And(a, n.SetUint64(math.MaxUint64)).Uint64(), Low64(x))
	exponent := random.IntN(3 + 60/(1+lx))
	power, size := n.Exp(n.Abs(a), big.NewInt(int64(exponent)), nil), PowSize(x.Limbs, exponent)
	same("pow", power, Int{false, Pow(dirty(size), x.Limbs, exponent)})
	require.LessOrEqual(t, size, len(power.Bits())+4)

	radix := []int{10, 2 + random.IntN(35)}[random.IntN(2)]
	text := AppendText([]byte("+"), x.Limbs, radix)
	require.Equal(t, "+"+n.Abs(a).Text(radix), string(text))
	same("parse", a, Int{x.Negative, FromText(dirty(FromTextSize(len(text)-1, radix)), text[1:], radix)})

	exact := new(big.Float).SetInt(a)
	nearest, _ := exact.Float64()
	require.Equal(t, nearest, ToDouble(x))
	for _, d := range []float64{nearest, nearest + 0.5, nearest - 0.5, -nearest, 0.25} {
		require.Equal(t, exact.Cmp(big.NewFloat(d)), CompareDouble(x, d))
		if whole, _ := big.NewFloat(d).Int(nil); whole != nil {
			same("from double", whole, FromDouble(dirty(FromDoubleSize(d)), d))
		}
	}
}

func TestAgreesWithMathBig(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []struct{ limbs, rounds int }{{4, 10000}, {20, 2000}, {90, 1000}, {400, 200}, {3000, 12}} {
		for range size.rounds {
			checkPair(t, random, sample(random, random.IntN(size.limbs)), sample(random, random.IntN(size.limbs)))
		}
	}
}

func TestScan(t *testing.T) {
	for text, want := range map[string]string{
		"": "0", " \n": "0", " -012 ": "-12", "-0": "0", "+7": "7", "0xfF": "255", "0b11": "3", "0o17": "15",
		"-": "", "0x": "", "-0x1": "", "1n": "", "1.0": "", "1e3": "", "1_0": "", "0b2": "",
	} {
		got := ""
		if digits, radix, negative, ok := Scan([]byte(text)); ok {
			got = toBig(Int{negative, FromText(dirty(FromTextSize(len(digits), radix)), digits, radix)}).String()
		}
		assert.Equal(t, want, got, text)
	}
}

func BenchmarkMul(b *testing.B) {
	for _, n := range []int{4, 32, 256, transformFrom - 1, transformFrom + 20, 50000} {
		x, y, z := dirty(n), dirty(n), dirty(2*n)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				Mul(z, x, y)
			}
		})
	}
}
