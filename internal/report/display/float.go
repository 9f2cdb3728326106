package display

import (
	"fmt"
	"math/big"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

// longestDecimal is the most characters of an exact decimal; past it, hexadecimal is clearer.
const longestDecimal = 40

// A Float is a decoded floating-point pattern.
type Float struct {
	// Exact is the exact number in decimal or hexadecimal, or "+inf", "-inf", "QNaN" or "SNaN".
	Exact string
	// Details holds a NaN's fields, a rounded decimal, or the name of an odd encoding.
	Details []string
}

// String returns the number in parentheses, as Alive2 does, and any details in brackets.
func (f Float) String() string {
	if len(f.Details) == 0 {
		return "(" + f.Exact + ")"
	}
	return "(" + f.Exact + ") [" + strings.Join(f.Details, ", ") + "]"
}

// DecodeFloat reads the pattern that a bitcast of that type gives.
func DecodeFloat(kind ir.FloatKind, pattern *big.Int) Float {
	bits := softfloat.BitsOf(pattern)
	switch kind {
	case ir.Half:
		return decodeIEEE(softfloat.Half, bits)
	case ir.BFloat:
		return decodeIEEE(softfloat.BFloat, bits)
	case ir.Float:
		return decodeIEEE(softfloat.Single, bits)
	case ir.Double:
		return decodeIEEE(softfloat.Double, bits)
	case ir.X86FP80:
		return decodeX87(bits)
	case ir.PPCFP128:
		return decodeDoubleDouble(bits)
	}
	return decodeIEEE(softfloat.Quad, bits)
}

func decodeIEEE(f softfloat.Format, x softfloat.Bits) Float {
	sign := signOf(f.Sign(x))
	switch {
	case f.IsNaN(x):
		name, quiet := "SNaN", "quiet bit 0"
		if x.Bit(f.Prec - 2) {
			name, quiet = "QNaN", "quiet bit 1"
		}
		payload := x.And(softfloat.Mask(f.Prec - 2)).Big()
		return Float{name, []string{"sign " + sign, quiet, fmt.Sprintf("payload %#x", payload)}}
	case f.IsInf(x):
		return Float{Exact: sign + "inf"}
	case f.IsZero(x):
		return Float{Exact: sign + "0.0"}
	}
	number := Float{Exact: f.Exact(x)}
	if f.IsSubnormal(x) {
		number.Details = append(number.Details, "subnormal")
	}
	if len(number.Exact) > longestDecimal {
		number.Exact = hexFloat(f, x)
		number.Details = append(number.Details, "about "+f.Shortest(x))
	}
	return number
}

func hexFloat(f softfloat.Format, x softfloat.Bits) string {
	n, scale := f.Scaled(x)
	mantissa := new(big.Float).SetInt(n)
	return mantissa.SetMantExp(mantissa, scale).Text('x', -1)
}

// decodeX87 removes the stored integer bit, and names the encodings where it is out of place.
func decodeX87(x softfloat.Bits) Float {
	const allOnes = 0x7fff
	exponent, integerBit, fraction := x.Hi&allOnes, x.Bit(63), x.And(softfloat.Mask(63))
	pack := func(signAndExponent uint64) Float {
		return decodeIEEE(softfloat.X87, softfloat.Bits{Lo: signAndExponent}.Shl(63).Or(fraction))
	}
	odd := "unnormal"
	switch {
	case integerBit == (exponent != 0):
		return pack(x.Hi)
	case exponent == 0:
		number := pack(x.Hi | 1)
		number.Details = append(number.Details, "pseudo-denormal")
		return number
	case exponent == allOnes && fraction.IsZero():
		odd = "pseudo-infinity"
	case exponent == allOnes:
		odd = "pseudo-NaN"
	}
	return Float{odd, []string{"sign " + signOf(x.Bit(79)), "acts as a NaN"}}
}

// decodeDoubleDouble writes a ppc_fp128 as the sum of its doubles; the leading one is the low half.
func decodeDoubleDouble(x softfloat.Bits) Float {
	f := softfloat.Double
	leading, trailing := softfloat.Bits{Lo: x.Lo}, softfloat.Bits{Lo: x.Hi}
	number, rest := decodeIEEE(f, leading), decodeIEEE(f, trailing).Exact
	switch {
	case trailing.IsZero():
	case f.IsNaN(leading) || f.IsInf(leading) || f.IsZero(trailing):
		number.Details = append(number.Details, "trailing double "+rest)
	default:
		number.Exact += " + " + rest
	}
	return number
}

func signOf(negative bool) string {
	if negative {
		return "-"
	}
	return "+"
}
