package softfloat

import (
	"math/big"
	"strconv"
	"strings"
)

// Shortest returns the decimal with the fewest digits that Parse reads back as
// x, and of those the nearest. A finite value always has a point: "1.0", "-0.0",
// "2.5e+20", "1.0e-45". The others are "+inf", "-inf" and "nan".
func (f Format) Shortest(x Bits) string {
	return f.print(x, func(magnitude Bits) string {
		d := f.shorten(magnitude)
		if d.point < -3 || d.point > 16 {
			return d.scientific()
		}
		return d.positional()
	})
}

// Exact returns every decimal digit of x, with a point and no exponent.
// Infinities and NaNs are written as by Shortest.
func (f Format) Exact(x Bits) string {
	return f.print(x, func(magnitude Bits) string { return f.expand(magnitude).positional() })
}

// print writes signs and special values, and leaves the rest to positive.
func (f Format) print(x Bits, positive func(Bits) string) string {
	switch {
	case f.IsNaN(x):
		return "nan"
	case x == f.Inf():
		return "+inf"
	case f.IsInf(x):
		return "-inf"
	case f.Sign(x):
		return "-" + f.print(f.Abs(x), positive)
	case x.IsZero():
		return "0.0"
	}
	return positive(x)
}

// decimal is the positive value 0.digits * 10^point; neither end of digits is a zero.
type decimal struct {
	digits string
	point  int
}

// decimalOf returns n * 10^exponent, for a positive n.
func decimalOf(n *big.Int, exponent int) decimal {
	digits := n.String()
	return decimal{strings.TrimRight(digits, "0"), len(digits) + exponent}
}

// expand returns the exact value of a positive finite x.
func (f Format) expand(x Bits) decimal {
	n, scale := f.Scaled(x)
	if scale >= 0 {
		return decimalOf(n.Lsh(n, uint(scale)), 0)
	}
	return decimalOf(n.Mul(n, power(5, int64(-scale))), scale)
}

// shorten returns the shortest decimal that rounds to a positive finite x.
func (f Format) shorten(x Bits) decimal {
	exact := f.expand(x)
	for length := 1; length < len(exact.digits); length++ {
		for _, d := range exact.neighbours(length) {
			if back, _ := f.fromDecimal(d.digits, int64(d.point-len(d.digits))); back == x {
				return d
			}
		}
	}
	return exact
}

// neighbours returns the decimals of a shorter length on either side of d, the nearer first.
func (d decimal) neighbours(length int) [2]decimal {
	n, _ := new(big.Int).SetString(d.digits[:length], 10)
	odd := n.Bit(0) == 1
	below := decimalOf(n, d.point-length)
	above := decimalOf(n.Add(n, big.NewInt(1)), d.point-length)
	if rest := d.digits[length:]; rest > "5" || rest == "5" && odd {
		return [2]decimal{above, below}
	}
	return [2]decimal{below, above}
}

func (d decimal) positional() string {
	switch {
	case d.point <= 0:
		return "0." + strings.Repeat("0", -d.point) + d.digits
	case d.point >= len(d.digits):
		return d.digits + strings.Repeat("0", d.point-len(d.digits)) + ".0"
	}
	return d.digits[:d.point] + "." + d.digits[d.point:]
}

func (d decimal) scientific() string {
	marker := "e"
	if d.point > 0 {
		marker = "e+"
	}
	return decimal{d.digits, 1}.positional() + marker + strconv.Itoa(d.point-1)
}
