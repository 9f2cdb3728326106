package elementary

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fpverify/internal/float/softfloat"
)

type bits = softfloat.Bits

const libmNames = "exp exp2 exp10 expm1 log log2 log10 log1p sin cos tan asin acos atan cbrt erf " +
	"sinh cosh tanh asinh acosh atanh pow atan2 hypot"

func seeded() *rand.Rand { return rand.New(rand.NewPCG(9899, 2023)) }

func eval(t testing.TB, name string, f softfloat.Format, x, y bits) bits {
	args := []bits{x}
	if binary(name) != nil {
		args = append(args, y)
	}
	result, ok := Eval(name, f, args...)
	if !ok {
		t.Fatalf("%s is unknown", name)
	}
	return result
}

// near reports whether x and y have one sign and lie at most ulps apart, or are both NaN.
func near(f softfloat.Format, x, y bits, ulps uint64) bool {
	if f.IsNaN(x) || f.IsNaN(y) {
		return f.IsNaN(x) && f.IsNaN(y)
	}
	if x.Less(y) {
		x, y = y, x
	}
	return !(bits{Lo: ulps}).Less(x.Sub(y))
}

// arguments returns all pairs of special values, and then random ones of every size.
func arguments(r *rand.Rand, f softfloat.Format) (pairs [][2]bits) {
	specials := []bits{f.NaN()}
	for _, x := range []bits{{}, {Lo: 1}, f.FromFloat64(0.5), f.NextDown(f.One()), f.One(), f.FromFloat64(3), f.Max(), f.Inf()} {
		specials = append(specials, x, f.Neg(x))
	}
	for _, x := range specials {
		for _, y := range specials {
			pairs = append(pairs, [2]bits{x, y})
		}
	}
	random := func() bits {
		x := bits{Hi: r.Uint64(), Lo: r.Uint64()}.And(softfloat.Mask(f.Width()))
		if r.IntN(4) > 0 {
			fraction, _ := f.Frexp(x)
			x, _ = f.Scale(fraction, r.IntN(14)-5, softfloat.NearestEven)
		}
		if f.IsNaN(x) {
			return f.NaN()
		}
		return x
	}
	for range 150 {
		pairs = append(pairs, [2]bits{random(), random()})
	}
	return pairs
}

// The C library's binary128 results are a few ulp off at most, so they round to
// the nearest value of every narrower format.
func TestAgreesWithTheCLibrary(t *testing.T) {
	program := filepath.Join(t.TempDir(), "libm")
	if out, err := exec.Command("cc", "-o", program, "testdata/libm.c", "-lm").CombinedOutput(); err != nil {
		t.Fatalf("cc: %v\n%s", err, out)
	}
	r, quad := seeded(), softfloat.Quad
	for _, f := range []softfloat.Format{softfloat.Half, softfloat.BFloat, softfloat.Single, softfloat.Double, softfloat.X87, quad} {
		for name := range strings.FieldsSeq(libmNames) {
			pairs, ulps := arguments(r, f), uint64(0)
			if f == quad {
				ulps = 3
			}
			var input bytes.Buffer
			for _, pair := range pairs {
				x, _ := quad.Convert(f, pair[0], softfloat.NearestEven)
				y, _ := quad.Convert(f, pair[1], softfloat.NearestEven)
				fmt.Fprintf(&input, "%s %x %x %x %x\n", name, x.Hi, x.Lo, y.Hi, y.Lo)
			}
			command := exec.Command(program)
			command.Stdin = &input
			out, err := command.Output()
			if err != nil {
				t.Fatal(err)
			}
			output := bytes.NewReader(out)
			for _, pair := range pairs {
				var wide bits
				if _, err := fmt.Fscanf(output, "%x %x\n", &wide.Hi, &wide.Lo); err != nil {
					t.Fatal(err)
				}
				want, _ := f.Convert(quad, wide, softfloat.NearestEven)
				got := eval(t, name, f, pair[0], pair[1])
				if !near(f, got, want, ulps) && (!isTie(f, wide) || !near(f, got, want, 1)) {
					t.Errorf("%v: %s(%x, %x) = %x, want %x", f, name, pair[0], pair[1], got, want)
				}
			}
		}
	}
}

// isTie reports whether a binary128 value is too near a tie of f to say how the true one rounds.
func isTie(f softfloat.Format, wide bits) bool {
	below, _ := f.Convert(softfloat.Quad, wide.Sub(bits{Lo: 3}), softfloat.NearestEven)
	above, _ := f.Convert(softfloat.Quad, wide.Add(bits{Lo: 3}), softfloat.NearestEven)
	return below != above
}

func TestAgreesWithGo(t *testing.T) {
	r, f := seeded(), softfloat.Single
	for name, function := range map[string]func(float64) float64{
		"exp": math.Exp, "expm1": math.Expm1, "log": math.Log, "log1p": math.Log1p, "sin": math.Sin, "cos": math.Cos,
		"tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan, "sinh": math.Sinh, "cosh": math.Cosh,
		"tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh, "cbrt": math.Cbrt, "erf": math.Erf,
	} {
		for _, pair := range arguments(r, f) {
			x := f.Float64(pair[0])
			if got, want := eval(t, name, f, pair[0], bits{}), f.FromFloat64(function(x)); !near(f, got, want, 0) {
				t.Errorf("%s(%g) = %x, want %x", name, x, got, want)
			}
		}
	}
}

func TestExactAndHardCases(t *testing.T) {
	f, minusZero := softfloat.Double, math.Copysign(0, -1)
	for _, c := range []struct {
		name       string
		x, y, want float64
	}{
		{"exp10", 23, 0, 1e23}, {"exp2", -1075, 0, 0}, {"exp2", -1074, 0, 0x1p-1074}, {"exp", 0x1p-53, 0, 1 + 0x1p-52},
		{"log10", 1e22, 0, 22}, {"log2", 0x1p-1074, 0, -1074}, {"cbrt", -27, 0, -3}, {"hypot", 3e0, 4, 5},
		{"pow", 94906267, 2, 94906267 * 94906267}, {"pow", -2, -3, -0.125},
		{"sinpi", 1, 0, 0}, {"sinpi", -1, 0, minusZero}, {"sinpi", minusZero, 0, minusZero}, {"sinpi", 1e300, 0, 0},
		{"sinpi", 1.5, 0, -1}, {"sinpi", -2.25, 0, -math.Sqrt2 / 2}, {"sinpi", 0x1p-900, 0, math.Pi * 0x1p-900},
		{"cospi", 0.5, 0, 0}, {"cospi", -1.5, 0, 0}, {"cospi", 1<<52 + 1, 0, -1}, {"cospi", 0.75, 0, -math.Sqrt2 / 2},
		{"sinpi", math.Inf(1), 0, math.NaN()}, {"cospi", math.Inf(-1), 0, math.NaN()},
		{"cos", 6381956970095103 * 0x1p797, 0, -4.6871659242546276111e-19}, // the double nearest a multiple of π/2
	} {
		if got := eval(t, c.name, f, f.FromFloat64(c.x), f.FromFloat64(c.y)); got != f.FromFloat64(c.want) {
			t.Errorf("%s(%g, %g) = %g, want %g", c.name, c.x, c.y, f.Float64(got), c.want)
		}
	}
}

func TestPowiAgreesWithRationals(t *testing.T) {
	r, f := seeded(), softfloat.Single
	for _, pair := range arguments(r, f) {
		x, n := pair[0], r.Int64N(25)-12
		want := f.FromFloat64(math.Pow(f.Float64(x), float64(n)))
		if !f.IsNaN(x) && !f.IsInf(x) && !f.IsZero(x) {
			base, power := f.Rat(x), big.NewRat(1, 1)
			if n < 0 {
				base.Inv(base)
			}
			for range max(n, -n) {
				power.Mul(power, base)
			}
			want, _ = f.FromRat(power, softfloat.NearestEven)
		}
		if got := Powi(f, x, n); got != want {
			t.Errorf("powi(%g, %d) = %x, want %x", f.Float64(x), n, got, want)
		}
	}
	if got := Powi(f, f.Neg(f.One()), math.MaxInt64); got != f.Neg(f.One()) {
		t.Errorf("an odd power of -1 is %x", got)
	}
}

func TestUnknownCallsAreRefused(t *testing.T) {
	for name, count := range map[string]int{"sinf": 1, "gamma": 1, "sin": 2, "pow": 1, "exp": 0} {
		if _, ok := Eval(name, softfloat.Double, make([]bits, count)...); ok {
			t.Errorf("%s with %d arguments was evaluated", name, count)
		}
	}
}

func BenchmarkDouble(b *testing.B) {
	f := softfloat.Double
	for name := range strings.FieldsSeq(libmNames) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				eval(b, name, f, f.FromFloat64(0.7), f.FromFloat64(1.3))
			}
		})
	}
}
