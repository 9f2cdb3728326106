package softfloat

import (
	"math"
	"math/rand/v2"
	"testing"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(754, 2019)) }

// sample returns a value of f, favouring those where rounding goes wrong:
// long runs of equal bits, and exponents near one and near either end.
func sample(r *rand.Rand, f Format) Bits {
	fraction := Bits{r.Uint64(), r.Uint64()}
	switch r.IntN(8) {
	case 0:
		fraction = Bits{}
	case 1:
		fraction = fraction.Shl(r.IntN(f.Prec))
	case 2, 3, 4:
		fraction = Bits{}
		for range 1 + r.IntN(3) {
			fraction = fraction.Xor(Mask(r.IntN(f.Prec)))
		}
	}
	top := 1<<f.Exp - 1
	fields := [...]int{
		r.IntN(top + 1), r.IntN(3), top - r.IntN(3), r.IntN(f.Prec + 2),
		f.Bias() + r.IntN(5) - 2, f.Bias() + r.IntN(2*f.Prec+8) - f.Prec - 4,
	}
	head := r.IntN(2)<<f.Exp | fields[r.IntN(len(fields))]&top
	return Bits{Lo: uint64(head)}.Shl(f.Prec - 1).Or(fraction.And(Mask(f.Prec - 1)))
}

// operands returns three values, often such that a+b or a*b+c nearly cancels.
func operands(r *rand.Rand, f Format) (a, b, c Bits) {
	a, b, c = sample(r, f), sample(r, f), sample(r, f)
	nudge := Mask(r.IntN(f.Prec)).Shr(r.IntN(f.Prec))
	switch r.IntN(6) {
	case 0:
		b = f.Neg(a).Xor(nudge)
	case 1:
		product, _ := f.Mul(a, b, NearestEven)
		c = f.Neg(product).Xor(nudge)
	}
	return a, b, c
}

func value(x Bits, _ Flags) Bits { return x }

func TestDoubleAgreesWithGo(t *testing.T) {
	r, f := seeded(), Double
	for range 100000 {
		a, b, c := operands(r, f)
		x, y, z := math.Float64frombits(a.Lo), math.Float64frombits(b.Lo), math.Float64frombits(c.Lo)
		check := func(name string, got Bits, want float64) {
			if math.IsNaN(want) && got != f.NaN() || !math.IsNaN(want) && got != (Bits{Lo: math.Float64bits(want)}) {
				t.Fatalf("%s(%x, %x, %x) = %x, want %x", name, x, y, z, got, math.Float64bits(want))
			}
		}
		check("add", value(f.Add(a, b, NearestEven)), x+y)
		check("mul", value(f.Mul(a, b, NearestEven)), x*y)
		check("div", value(f.Div(a, b, NearestEven)), x/y)
		check("fma", value(f.FMA(a, b, c, NearestEven)), math.FMA(x, y, z))
		check("sqrt", value(f.Sqrt(a, NearestEven)), math.Sqrt(x))
		check("round", value(f.RoundToIntegral(a, NearestAway)), math.Round(x))
		check("floor", value(f.RoundToIntegral(a, Downward)), math.Floor(x))
		check("mod", value(f.Mod(a, b)), math.Mod(x, y))
		check("narrow", f.FromFloat64(Single.Float64(Single.FromFloat64(x))), float64(float32(x)))
		check("unsigned", value(f.FromUint64(false, a.Lo, NearestEven)), float64(a.Lo))
		check("up", f.NextUp(a), math.Nextafter(x, math.Inf(1)))
		check("down", f.NextDown(a), math.Nextafter(x, math.Inf(-1)))
		fraction, exp := f.Frexp(a)
		if wantFraction, wantExp := math.Frexp(x); fraction.Lo != math.Float64bits(wantFraction) || exp != wantExp {
			t.Fatalf("frexp(%x) = %x, %d", x, fraction, exp)
		}
		if f.Less(a, b) != (x < y) || f.Equal(a, b) != (x == y) || f.Equal(a, a) == math.IsNaN(x) {
			t.Fatalf("%x and %x compare wrongly", x, y)
		}
	}
}

func TestSingleAgreesWithGo(t *testing.T) {
	r, f := seeded(), Single
	for range 100000 {
		a, b, _ := operands(r, f)
		x, y := math.Float32frombits(uint32(a.Lo)), math.Float32frombits(uint32(b.Lo))
		got := [...]Bits{value(f.Add(a, b, NearestEven)), value(f.Mul(a, b, NearestEven)), value(f.Div(a, b, NearestEven))}
		for i, result := range [...]float32{x + y, x * y, x / y} {
			want := Bits{Lo: uint64(math.Float32bits(result))}
			if math.IsNaN(float64(result)) {
				want = f.NaN()
			}
			if got[i] != want {
				t.Fatalf("%x %c %x = %x, want %x", x, "+*/"[i], y, got[i], want)
			}
		}
	}
}
