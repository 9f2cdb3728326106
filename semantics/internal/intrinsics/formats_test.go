package intrinsics_test

import (
	"fmt"
	"math"
	"testing"

	"fpverify/smt"
)

// A smallFormat is described as the OCP's and the vendors' specifications tabulate it.
type smallFormat struct {
	name            string
	width, fraction int
	least, greatest float64 // the positive subnormal, and the finite number
	infinite        bool    // the code after the greatest is infinity
	unsignedZero    bool
}

// magnitudes lists the finite numbers in the order of their codes.
func (f smallFormat) magnitudes() (all []float64) {
	for x, step := 0.0, f.least; x <= f.greatest; x += step {
		if all = append(all, x); len(all)%(1<<f.fraction) == 1%(1<<f.fraction) && len(all) > 2<<f.fraction {
			step *= 2
		}
	}
	return all
}

func TestSmallFormatsConvertEveryCode(t *testing.T) {
	b := smt.NewPlainBuilder()
	for _, f := range []smallFormat{
		{"Float8E5M2", 8, 2, 0x1p-16, 57344, true, false}, {"Float8E4M3", 8, 3, 0x1p-9, 240, true, false}, {"Float8E3M4", 8, 4, 0x1p-6, 15.5, true, false},
		{"Float8E4M3FN", 8, 3, 0x1p-9, 448, false, false}, {"Float8E5M2FNUZ", 8, 2, 0x1p-17, 57344, false, true},
		{"Float8E4M3FNUZ", 8, 3, 0x1p-10, 240, false, true}, {"Float8E4M3B11FNUZ", 8, 3, 0x1p-13, 30, false, true},
		{"Float6E3M2FN", 6, 2, 0.0625, 28, false, false}, {"Float6E2M3FN", 6, 3, 0.125, 7.5, false, false}, {"Float4E2M1FN", 4, 1, 0.5, 6, false, false},
	} {
		function := func(result, operand, direction, rest string) func(uint64) (bits uint64, poison bool) {
			fn := parse(t, fmt.Sprintf("define %s @f(%s %%x) {\n%%r = call %[1]s @llvm.convert.%[3]s.arbitrary.fp(%[2]s %%x, metadata !%[4]q%[5]s)\nret %[1]s %%r\n}",
				result, operand, direction, f.name, rest)).Function("f")
			return func(x uint64) (uint64, bool) {
				r := evaluate(t, b, fn, 1, []lanes{{x}})
				values := smt.NewModel().Evaluate()
				return values.Of(r.Encode(r.Result[0])).Lo, values.Holds(r.Result[0].Poison)
			}
		}
		container, sign, numbers := fmt.Sprint("i", f.width), uint64(1)<<(f.width-1), f.magnitudes()
		from, last := function("double", container, "from", ""), uint64(len(numbers)-1)
		for code := range 2 * sign {
			want := math.NaN()
			switch magnitude := code % sign; {
			case code == sign && f.unsignedZero:
			case magnitude <= last:
				want = numbers[magnitude]
			case magnitude == last+1 && f.infinite:
				want = math.Inf(1)
			}
			want = math.Copysign(want, 0.5-float64(code/sign))
			if got, _ := from(code); got != math.Float64bits(want) && (!math.IsNaN(want) || !math.IsNaN(math.Float64frombits(got))) {
				t.Errorf("%s: %#x is %g, not %g", f.name, code, math.Float64frombits(got), want)
			}
		}

		to := func(mode string, saturates bool) func(float64) (uint64, bool) {
			convert := function(container, "double", "to", fmt.Sprintf(`, metadata !"round.%s", i1 %t`, mode, saturates))
			return func(x float64) (uint64, bool) { return convert(math.Float64bits(x)) }
		}
		nearest, away, up, saturating := to("tonearest", false), to("tonearestaway", false), to("upward", false), to("tonearest", true)
		expect := func(convert func(float64) (uint64, bool), x float64, want uint64) {
			t.Helper()
			if want == sign && f.unsignedZero {
				want = 0
			}
			if got, poison := convert(x); got != want || poison {
				t.Errorf("%s: %g gives %#x, not %#x (poison: %t)", f.name, x, got, want, poison)
			}
		}
		for code := range last {
			middle := (numbers[code] + numbers[code+1]) / 2
			expect(nearest, -numbers[code], sign|code)
			expect(nearest, middle, code+code%2)
			expect(nearest, math.Nextafter(middle, 0), code)
			expect(away, middle, code+1)
			expect(up, middle, code+1)
			expect(up, -middle, sign|code)
		}
		expect(saturating, math.Inf(-1), sign|last)
		expect(saturating, 2*f.greatest, last)
		if f.infinite {
			expect(nearest, 2*f.greatest, last+1)
		} else if _, poison := nearest(2 * f.greatest); !poison {
			t.Errorf("%s: an overflow is not poison", f.name)
		}
	}
}
