package softfloat

import (
	"math"
	"math/big"
)

// Convert rounds x, a value of the format from, to f.
func (f Format) Convert(from Format, x Bits, m Mode) (Bits, Flags) {
	if f.narrow() && from.narrow() {
		if converted, flags, ok := f.convertNarrow(from, x.Lo, m); ok {
			return converted, flags
		}
	}
	if n, ok := from.unpack(x); ok {
		return f.round(n, m)
	}
	sign := f.signBit(from.Sign(x))
	switch {
	case from.IsZero(x):
		return sign, 0
	case from.IsInf(x):
		return f.Inf().Or(sign), 0
	}
	_, flags := from.propagate(x)
	return f.NaN(), flags
}

// Float64 returns the float64 nearest to x.
func (f Format) Float64(x Bits) float64 {
	double, _ := Double.Convert(f, x, NearestEven)
	return math.Float64frombits(double.Lo)
}

// FromFloat64 returns the value of f nearest to v.
func (f Format) FromFloat64(v float64) Bits {
	x, _ := f.Convert(Double, Bits{Lo: math.Float64bits(v)}, NearestEven)
	return x
}

// FromUint64 rounds the integer ±magnitude. Zero gives +0, whatever neg is.
func (f Format) FromUint64(neg bool, magnitude uint64, m Mode) (Bits, Flags) {
	if magnitude == 0 {
		return Bits{}, 0
	}
	return f.round(normalize(neg, Bits{Lo: magnitude}, 0), m)
}

// ToUint64 returns |x| truncated, if x is finite and that is below 2^64.
func (f Format) ToUint64(x Bits) (magnitude uint64, ok bool) {
	n, ok := f.unpack(x)
	if !ok || n.exp >= 64 {
		return 0, f.IsZero(x)
	}
	return n.sig.Hi >> (63 - n.exp), true
}

// FromInt rounds n. Zero gives +0.
func (f Format) FromInt(n *big.Int, m Mode) (Bits, Flags) { return f.FromScaled(n, 0, m) }

// FromScaled rounds n * 2^scale, for |scale| below 2^30. Zero gives +0.
func (f Format) FromScaled(n *big.Int, scale int, m Mode) (Bits, Flags) {
	if n.Sign() == 0 {
		return Bits{}, 0
	}
	var magnitude big.Int
	magnitude.SetBits(n.Bits()) // shares n's digits, and is only read
	excess := max(n.BitLen()-128, 0)
	leading := &magnitude
	if excess > 0 {
		leading = new(big.Int).Rsh(leading, uint(excess))
	}
	sig := BitsOf(leading).sticky(int(n.TrailingZeroBits()) < excess)
	return f.round(normalize(n.Sign() < 0, sig, scale+excess), m)
}

// Scaled returns the odd or zero n, and the scale, for which x = n * 2^scale.
// x must be finite.
func (f Format) Scaled(x Bits) (n *big.Int, scale int) {
	unpacked, ok := f.unpack(x)
	if !ok {
		return new(big.Int), 0
	}
	zeros := unpacked.sig.trailingZeros()
	n = unpacked.sig.Shr(zeros).Big()
	if unpacked.neg {
		n.Neg(n)
	}
	return n, unpacked.exp - 127 + zeros
}

// ToInt returns x truncated. x must be finite.
func (f Format) ToInt(x Bits) *big.Int {
	n, scale := f.Scaled(f.Abs(x))
	if scale < 0 {
		n.Rsh(n, uint(-scale))
	} else {
		n.Lsh(n, uint(scale))
	}
	if f.Sign(x) {
		n.Neg(n)
	}
	return n
}

// Rat returns the exact value of x, which must be finite.
func (f Format) Rat(x Bits) *big.Rat {
	n, scale := f.Scaled(x)
	if scale >= 0 {
		return new(big.Rat).SetInt(n.Lsh(n, uint(scale)))
	}
	return new(big.Rat).SetFrac(n, new(big.Int).Lsh(big.NewInt(1), uint(-scale)))
}

// FromRat rounds r. Zero gives +0.
func (f Format) FromRat(r *big.Rat, m Mode) (Bits, Flags) {
	return f.fromQuotient(r.Num(), r.Denom(), m)
}

// fromQuotient rounds num/den, for a positive den.
func (f Format) fromQuotient(num, den *big.Int, m Mode) (Bits, Flags) {
	shift := max(128+den.BitLen()-num.BitLen(), 0)
	quotient := new(big.Int).Lsh(num, uint(shift))
	quotient, rest := quotient.QuoRem(quotient, den, new(big.Int))
	// One more bit, far below the rounding point, stands for the rest.
	quotient.Lsh(quotient, 1).Add(quotient, big.NewInt(int64(rest.Sign())))
	return f.FromScaled(quotient, -shift-1, m)
}
