// Package softfloat is bit-exact IEEE 754 arithmetic for binary formats with
// 2 to 15 exponent bits and a precision of 2 to 113.
//
// Every NaN that an operation returns is [Format.NaN]; payloads are not
// propagated. A signalling operand raises [Invalid]. Where IEEE 754 leaves a
// choice, x86 is followed: tininess is detected after rounding, and
// FMA(0, inf, quiet NaN) raises nothing.
//
// Only the functions that take or return text or math/big values allocate.
package softfloat

// Format is a binary interchange format. Prec counts the hidden bit.
type Format struct{ Exp, Prec int }

// The formats of LLVM's types. X87 is packed in 79 bits, with a hidden bit like the rest.
var (
	Half   = Format{5, 11}
	BFloat = Format{8, 8}
	Single = Format{8, 24}
	Double = Format{11, 53}
	Quad   = Format{15, 113}
	X87    = Format{15, 64}
)

// Class is a set of kinds of value, with the bits of llvm.is.fpclass.
type Class uint16

// The ten kinds of value.
const (
	SNaN Class = 1 << iota
	QNaN
	NegInf
	NegNormal
	NegSubnormal
	NegZero
	PosZero
	PosSubnormal
	PosNormal
	PosInf
)

// Width returns the number of bits in a value.
func (f Format) Width() int { return f.Exp + f.Prec }

// Bias returns the exponent field of 1.0.
func (f Format) Bias() int { return 1<<((f.Exp-1)&63) - 1 }

// MinExp returns the exponent of the least normal value.
func (f Format) MinExp() int { return 1 - f.Bias() }

// MaxExp returns the exponent of the greatest finite value.
func (f Format) MaxExp() int { return f.Bias() }

// Holds reports whether every value of narrow is a value of f.
func (f Format) Holds(narrow Format) bool { return f.Exp >= narrow.Exp && f.Prec >= narrow.Prec }

// NaN returns the positive quiet NaN with a zero payload.
func (f Format) NaN() Bits { return Bits{Lo: 2<<f.Exp - 1}.Shl(f.Prec - 2) }

// Inf returns positive infinity.
func (f Format) Inf() Bits { return Bits{Lo: 1<<(f.Exp&63) - 1}.Shl(f.Prec - 1) }

// Max returns the greatest finite value.
func (f Format) Max() Bits { return f.Inf().Sub(Bits{Lo: 1}) }

// MinNormal returns the least positive normal value.
func (f Format) MinNormal() Bits { return Bits{Lo: 1}.Shl(f.Prec - 1) }

// One returns 1.0.
func (f Format) One() Bits { return Bits{Lo: uint64(f.Bias())}.Shl(f.Prec - 1) }

// Pow2 returns 2^e, if that is a value of f.
func (f Format) Pow2(e int) (Bits, bool) {
	least := f.MinExp() - f.Prec + 1
	switch {
	case e < least || e > f.MaxExp():
		return Bits{}, false
	case e < f.MinExp():
		return Bits{Lo: 1}.Shl(e - least), true
	}
	return Bits{Lo: uint64(e + f.Bias())}.Shl(f.Prec - 1), true
}

// Log2 returns the e for which |x| = 2^e, if there is one.
func (f Format) Log2(x Bits) (int, bool) {
	if n, ok := f.unpack(x); ok && n.sig == (Bits{Hi: 1 << 63}) {
		return n.exp, true
	}
	return 0, false
}

// Sign reports whether the sign bit of x is set.
func (f Format) Sign(x Bits) bool { return x.Bit(f.Width() - 1) }

// Neg flips the sign bit, of a NaN too.
func (f Format) Neg(x Bits) Bits { return x.Xor(f.signBit(true)) }

// Abs clears the sign bit, of a NaN too.
func (f Format) Abs(x Bits) Bits {
	sign := f.signBit(true)
	return Bits{x.Hi &^ sign.Hi, x.Lo &^ sign.Lo}
}

// signBit returns the zero of the given sign.
func (f Format) signBit(neg bool) Bits {
	one, place := bit(neg), uint(f.Exp+f.Prec-1)
	return Bits{one << (place - 64), one << place}
}

// IsNaN reports whether x is a NaN of either kind.
func (f Format) IsNaN(x Bits) bool { return f.Inf().Less(f.Abs(x)) }

// IsInf reports whether x is an infinity of either sign.
func (f Format) IsInf(x Bits) bool { return f.Abs(x) == f.Inf() }

// IsZero reports whether x is a zero of either sign.
func (f Format) IsZero(x Bits) bool { return f.Abs(x).IsZero() }

// IsSubnormal reports whether x is nonzero and less in magnitude than every normal value.
func (f Format) IsSubnormal(x Bits) bool { return !f.IsZero(x) && f.Abs(x).Less(f.MinNormal()) }

// Classify returns the one kind that x belongs to.
func (f Format) Classify(x Bits) Class {
	magnitude, inf := f.Abs(x), f.Inf()
	negative, positive := NegNormal, PosNormal
	switch {
	case inf.Less(magnitude) && x.Bit(f.Prec-2):
		return QNaN
	case inf.Less(magnitude):
		return SNaN
	case magnitude == inf:
		negative, positive = NegInf, PosInf
	case magnitude.IsZero():
		negative, positive = NegZero, PosZero
	case magnitude.Len() < f.Prec:
		negative, positive = NegSubnormal, PosSubnormal
	}
	if magnitude != x {
		return negative
	}
	return positive
}

// Less is the IEEE comparison a < b: false for a NaN, and between zeros.
func (f Format) Less(a, b Bits) bool {
	if f.narrow() {
		return f.lessNarrow(a.Lo, b.Lo)
	}
	x, y, inf := f.Abs(a), f.Abs(b), f.Inf()
	switch {
	case inf.Less(x) || inf.Less(y):
		return false
	case x == a:
		return y == b && x.Less(y)
	case y == b:
		return !x.Or(y).IsZero()
	}
	return y.Less(x)
}

// Equal is the IEEE comparison a = b: false for a NaN, true between zeros.
func (f Format) Equal(a, b Bits) bool {
	if a == b {
		return !f.IsNaN(a)
	}
	return f.IsZero(a.Or(b))
}

// NextUp returns the least value that compares greater than x; +inf stays.
func (f Format) NextUp(x Bits) Bits {
	switch {
	case f.IsNaN(x):
		return f.NaN()
	case x == f.Inf():
		return x
	case f.IsZero(x):
		return Bits{Lo: 1}
	case f.Sign(x):
		return x.Sub(Bits{Lo: 1})
	}
	return x.Add(Bits{Lo: 1})
}

// NextDown returns the greatest value that compares less than x; -inf stays.
func (f Format) NextDown(x Bits) Bits {
	if f.IsNaN(x) {
		return f.NaN()
	}
	return f.Neg(f.NextUp(f.Neg(x)))
}
