package reference

import (
	"strings"

	"fpverify/internal/float/softfloat"
)

const nearest = softfloat.NearestEven

func bitsOf(x softfloat.Bits, _ softfloat.Flags) uint64 { return x.Lo }

// exactly returns the IEEE 754 result of a math operation, with any NaN for a
// NaN, and the number of its floating-point operands.
func exactly(name string, t, from scalarType) (op func(in []uint64) uint64, count int) {
	f := t.format
	integral := func(mode softfloat.Mode) func(in []uint64) uint64 {
		return func(in []uint64) uint64 { return bitsOf(f.RoundToIntegral(soft(in[0]), mode)) }
	}
	switch name {
	case "fadd":
		return func(in []uint64) uint64 { return bitsOf(f.Add(soft(in[0]), soft(in[1]), nearest)) }, 2
	case "fsub":
		return func(in []uint64) uint64 { return bitsOf(f.Add(soft(in[0]), soft(in[1]^t.signBit()), nearest)) }, 2
	case "fmul":
		return func(in []uint64) uint64 { return bitsOf(f.Mul(soft(in[0]), soft(in[1]), nearest)) }, 2
	case "fdiv":
		return func(in []uint64) uint64 { return bitsOf(f.Div(soft(in[0]), soft(in[1]), nearest)) }, 2
	case "frem":
		return func(in []uint64) uint64 { return bitsOf(f.Mod(soft(in[0]), soft(in[1]))) }, 2
	case "fma":
		return func(in []uint64) uint64 { return bitsOf(f.FMA(soft(in[0]), soft(in[1]), soft(in[2]), nearest)) }, 3
	case "sqrt":
		return func(in []uint64) uint64 { return bitsOf(f.Sqrt(soft(in[0]), nearest)) }, 1
	case "floor":
		return integral(softfloat.Downward), 1
	case "ceil":
		return integral(softfloat.Upward), 1
	case "trunc":
		return integral(softfloat.TowardZero), 1
	case "round":
		return integral(softfloat.NearestAway), 1
	case "roundeven", "rint", "nearbyint":
		return integral(nearest), 1
	case "fpext", "fptrunc":
		return func(in []uint64) uint64 { return bitsOf(f.Convert(from.format, soft(in[0]), nearest)) }, 1
	case "uitofp":
		return func(in []uint64) uint64 { return bitsOf(f.FromUint64(false, in[0], nearest)) }, 0
	case "sitofp":
		return func(in []uint64) uint64 {
			n := from.signed(in[0])
			return bitsOf(f.FromUint64(n < 0, uint64(max(n, -n)), nearest))
		}, 0
	case "ldexp": // whose exponent comes sign-extended
		return func(in []uint64) uint64 { return bitsOf(f.Scale(soft(in[0]), int(in[1]), nearest)) }, 1
	case "frexp.0":
		return func(in []uint64) uint64 {
			fraction, _ := f.Frexp(soft(in[0]))
			return fraction.Lo
		}, 1
	case "modf.0":
		return func(in []uint64) uint64 {
			if t.isInf(in[0]) {
				return in[0] & t.signBit()
			}
			return bitsOf(f.Mod(soft(in[0]), f.One()))
		}, 1
	}
	if !isMinMax(name) {
		panic(unsupported(name))
	}
	return minMax(name, t), 2
}

func isMinMax(name string) bool {
	switch name {
	case "minnum", "maxnum", "minimum", "maximum", "minimumnum", "maximumnum":
		return true
	}
	return false
}

func minMax(name string, t scalarType) func(in []uint64) uint64 {
	least, prefersNumber := strings.HasPrefix(name, "min"), strings.HasSuffix(name, "num")
	return func(in []uint64) uint64 {
		a, b := in[0], in[1]
		takeFirst := least == (t.format.Less(soft(a), soft(b)) || t.isZero(a) && t.isZero(b) && a != 0)
		if t.isNaN(a) || t.isNaN(b) {
			takeFirst = t.isNaN(a) != prefersNumber
		}
		if takeFirst {
			return a
		}
		return b
	}
}
