package softfloat

// Mode is a rounding direction.
type Mode uint8

// The five rounding directions of IEEE 754.
const (
	NearestEven Mode = iota
	NearestAway
	Upward
	Downward
	TowardZero
)

// Flags is a set of exceptions.
type Flags uint8

// The five exceptions of IEEE 754. Underflow means tiny and inexact.
const (
	Invalid Flags = 1 << iota
	DivByZero
	Overflow
	Underflow
	Inexact
)

// number is the nonzero value ±sig * 2^(exp-127). Bit 127 of sig is set, so
// exp is the exponent of the leading bit. A value of any format leaves at least
// 15 low bits clear; an inexact intermediate result sets one of the lowest few.
type number struct {
	sig Bits
	exp int
	neg bool
}

// normalize returns ±sig * 2^scale, for a nonzero sig.
func normalize(neg bool, sig Bits, scale int) number {
	length := sig.Len()
	return number{sig.Shl(128 - length), scale + length - 1, neg}
}

// unpack decodes x, unless it is a zero, an infinity or a NaN.
func (f Format) unpack(x Bits) (number, bool) {
	aligned := x.Shl(128 - f.Width())
	neg := int64(aligned.Hi) < 0
	field := int(aligned.Hi << 1 >> ((64 - f.Exp) & 63))
	sig := aligned.Shl(f.Exp & 63)
	if field == 0 {
		if sig.IsZero() {
			return number{}, false
		}
		return normalize(neg, sig, f.MinExp()-127), true
	}
	sig.Hi |= 1 << 63
	exp := field - f.Bias()
	return number{sig, exp, neg}, exp <= f.MaxExp()
}

// increment returns 1 if a truncated magnitude must be rounded up, else 0.
// rest is the dropped part as a fraction of 2^64, and kept the bits above it.
func (m Mode) increment(neg bool, kept, rest uint64) uint64 {
	const half = 1 << 63
	switch m {
	case NearestEven:
		return bit(rest > half-kept&1)
	case NearestAway:
		return rest >> 63
	case TowardZero:
		return 0
	}
	return bit(rest != 0) & bit(neg == (m == Downward))
}

// roundTo returns the leading count bits of n, rounded, and whether that lost
// anything. count is below 128 and may be negative.
func (n number) roundTo(count int, m Mode) (Bits, bool) {
	var kept Bits
	rest := uint64(1)
	if count >= 0 {
		kept = n.sig.Shr(128 - count)
		dropped := n.sig.Shl(count)
		rest = dropped.Hi | bit(dropped.Lo != 0)
	}
	return kept.Add(Bits{Lo: m.increment(n.neg, kept.Lo, rest)}), rest != 0
}

// round encodes n.
func (f Format) round(n number, m Mode) (Bits, Flags) {
	if n.exp < f.MinExp() {
		return f.roundTiny(n, m)
	}
	sig, inexact := n.roundTo(f.Prec, m)
	if n.exp >= f.MaxExp() && (n.exp > f.MaxExp() || sig.Bit(f.Prec)) {
		return f.overflow(n.neg, m)
	}
	// The hidden bit adds one to the exponent field, or two if rounding carried.
	head := bit(n.neg)<<(f.Exp&63) | uint64(n.exp-f.MinExp())
	return Bits{Lo: head}.Shl(f.Prec - 1).Add(sig), Flags(bit(inexact)) * Inexact
}

func (f Format) roundTiny(n number, m Mode) (Bits, Flags) {
	deficit := f.MinExp() - n.exp
	sig, inexact := n.roundTo(f.Prec-deficit, m)
	x := sig.Or(f.signBit(n.neg))
	if !inexact {
		return x, 0
	}
	if unbounded, _ := n.roundTo(f.Prec, m); deficit == 1 && unbounded.Bit(f.Prec) {
		return x, Inexact
	}
	return x, Underflow | Inexact
}

func (f Format) overflow(neg bool, m Mode) (Bits, Flags) {
	magnitude := f.Max().Add(Bits{Lo: m.increment(neg, 0, 1<<64-1)})
	return magnitude.Or(f.signBit(neg)), Overflow | Inexact
}
