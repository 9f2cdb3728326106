package softfloat

import (
	"fmt"
	"math/big"
	"testing"
)

var (
	modes       = []Mode{NearestEven, NearestAway, Upward, Downward, TowardZero}
	tinyFormats = []Format{{2, 2}, {2, 3}, {3, 2}, {3, 3}, {2, 4}}
	// The odd ones lie on either side of the precisions at which the code changes its method.
	wideFormats = []Format{Half, BFloat, Single, Double, X87, Quad, {4, 5}, {5, 53}, {5, 54}, {6, 61}, {6, 62}, {7, 113}}
)

func expect(t *testing.T, got, want outcome, operation ...any) {
	if got != want {
		t.Helper()
		t.Fatalf("%v = %x, want %x", operation, got, want)
	}
}

func checkUnary(t *testing.T, f Format, a Bits, m Mode) {
	x := decode(f, a)
	expect(t, outcomeOf(f.Sqrt(a, m)), encode(f, nearRoot(x), m), f, "sqrt", a, m)
	for _, formats := range [][]Format{tinyFormats, wideFormats} {
		for _, to := range formats {
			expect(t, outcomeOf(to.Convert(f, a, m)), encode(to, x, m), f, "convert", to, a, m)
		}
	}
	if x.kind != finite {
		expect(t, outcomeOf(f.RoundToIntegral(a, m)), encode(f, x, m), f, "integral", a, m)
		return
	}
	want := encode(f, exact{finite, x.neg, new(big.Rat).SetInt(toInteger(x.magnitude, x.neg, m))}, m)
	if !x.magnitude.IsInt() {
		want.flags |= Inexact
	}
	expect(t, outcomeOf(f.RoundToIntegral(a, m)), want, f, "integral", a, m)
	for _, n := range []int{-f.Bias(), -f.Prec, -1, 2, f.Bias()} {
		expect(t, outcomeOf(f.Scale(a, n, m)), encode(f, exact{finite, x.neg, shifted(x.magnitude, n)}, m), f, "scale", a, n, m)
	}
	whole := toInteger(x.magnitude, x.neg, TowardZero)
	small, fits := f.ToUint64(a)
	if f.Rat(a).Cmp(x.signed()) != 0 || f.ToInt(a).CmpAbs(whole) != 0 || fits != whole.IsUint64() || fits && small != whole.Uint64() {
		t.Fatalf("%v: %x is not read as %v", f, a, x.signed())
	}
}

func checkBinary(t *testing.T, f Format, a, b Bits, m Mode) {
	x, y := decode(f, a), decode(f, b)
	expect(t, outcomeOf(f.Add(a, b, m)), encode(f, exactSum(x, y, m), m), f, "add", a, b, m)
	expect(t, outcomeOf(f.Mul(a, b, m)), encode(f, exactProduct(x, y), m), f, "mul", a, b, m)
	quotient := encode(f, exactProduct(x, exactInverse(y)), m)
	if y.zero() && x.kind == finite && !x.zero() {
		quotient.flags = DivByZero
	}
	expect(t, outcomeOf(f.Div(a, b, m)), quotient, f, "div", a, b, m)
	switch m {
	case TowardZero:
		expect(t, outcomeOf(f.Mod(a, b)), encode(f, exactRemainder(x, y, m), m), f, "mod", a, b)
	case NearestEven:
		expect(t, outcomeOf(f.Remainder(a, b)), encode(f, exactRemainder(x, y, m), m), f, "remainder", a, b)
	}
	ordered := !x.nan() && !y.nan()
	if f.Less(a, b) != (ordered && order(x, y) < 0) || f.Equal(a, b) != (ordered && order(x, y) == 0) {
		t.Fatalf("%v: %x and %x compare wrongly", f, a, b)
	}
}

func checkFMA(t *testing.T, f Format, a, b, c Bits, m Mode) {
	want := encode(f, exactFMA(decode(f, a), decode(f, b), decode(f, c), m), m)
	expect(t, outcomeOf(f.FMA(a, b, c, m)), want, f, "fma", a, b, c, m)
}

func TestTinyFormatsAgreeWithRationals(t *testing.T) {
	for _, f := range tinyFormats {
		if testing.Short() && f.Width() > 5 {
			continue
		}
		count := uint64(1) << f.Width()
		for _, m := range modes {
			for a := range count {
				checkUnary(t, f, Bits{Lo: a}, m)
				for b := range count {
					checkBinary(t, f, Bits{Lo: a}, Bits{Lo: b}, m)
					for c := uint64(0); c < count && f.Width() <= 5; c++ {
						checkFMA(t, f, Bits{Lo: a}, Bits{Lo: b}, Bits{Lo: c}, m)
					}
				}
			}
		}
	}
}

func TestWideFormatsAgreeWithRationals(t *testing.T) {
	for _, f := range wideFormats {
		r, count := seeded(), 6000
		if f.Exp > Double.Exp {
			count = 300 // their rationals have thousands of digits
		}
		if testing.Short() {
			count /= 10
		}
		for i := range count {
			a, b, c := operands(r, f)
			m := modes[i%len(modes)]
			checkBinary(t, f, a, b, m)
			checkFMA(t, f, a, b, c, m)
			if i%7 == 0 {
				checkUnary(t, f, a, m)
			}
		}
	}
}

func TestIntegersAndRatiosRoundOnce(t *testing.T) {
	r := seeded()
	for i := range 10000 {
		f, m := wideFormats[r.IntN(len(wideFormats))], modes[i%len(modes)]
		n := sample(r, Quad).Shr(r.IntN(128)).Big()
		n.Lsh(n, uint(r.IntN(2)*100)).Sub(n, big.NewInt(r.Int64N(3)))
		if r.IntN(2) == 0 {
			n.Neg(n)
		}
		whole, ratio := new(big.Rat).SetInt(n), new(big.Rat).SetFrac(n, big.NewInt(1+r.Int64N(1000)))
		expect(t, outcomeOf(f.FromInt(n, m)), encode(f, exactOf(whole, false), m), f, "integer", n, m)
		expect(t, outcomeOf(f.FromRat(ratio, m)), encode(f, exactOf(ratio, false), m), f, "ratio", ratio, m)
		if magnitude := new(big.Int).Abs(n); magnitude.IsUint64() {
			got := outcomeOf(f.FromUint64(n.Sign() < 0, magnitude.Uint64(), m))
			expect(t, got, encode(f, exactOf(whole, false), m), f, "uint64", n, m)
		}
	}
}

func TestTextRoundsOnceAndReadsBack(t *testing.T) {
	r := seeded()
	for range 2000 {
		f := wideFormats[r.IntN(len(wideFormats))]
		text := fmt.Sprintf("%d.%de%d", 1+r.IntN(99), r.Uint64()>>r.IntN(64), r.IntN(2*min(f.Bias(), 400))-min(f.Bias(), 400))
		want, _ := new(big.Rat).SetString(text)
		x, flags, err := f.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		expect(t, outcome{x, flags}, encode(f, exactOf(want, false), NearestEven), f, text)
		for _, printed := range []string{f.Shortest(x), f.Exact(x)} {
			if back, _, err := f.Parse(printed); back != x || err != nil {
				t.Fatalf("%v: %x prints as %s, which reads as %x, %v", f, x, printed, back, err)
			}
		}
	}
	for _, text := range []string{"", "-", ".", "1e", "1e+", "0x", "1.2.3", "1p3", "0x1p1.5", "1_0"} {
		if _, _, err := Double.Parse(text); err == nil {
			t.Errorf("%q was read as a number", text)
		}
	}
}

func BenchmarkArithmetic(b *testing.B) {
	for _, f := range []Format{Half, Single, Double, Quad} {
		r := seeded()
		var values [1024]Bits
		for i := range values {
			values[i] = f.FromFloat64(r.NormFloat64())
		}
		run := func(name string, operation func(x, y Bits)) {
			b.Run(fmt.Sprint(name, f.Width()), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					operation(values[i&1023], values[(i*7+1)&1023])
				}
			})
		}
		run("Add", func(x, y Bits) { f.Add(x, y, NearestEven) })
		run("Mul", func(x, y Bits) { f.Mul(x, y, NearestEven) })
		run("Div", func(x, y Bits) { f.Div(x, y, NearestEven) })
		run("Convert", func(x, _ Bits) { BFloat.Convert(f, x, NearestEven) })
		run("Less", func(x, y Bits) { _ = f.Less(x, y) })
	}
}
