package term

import "fpverify/internal/float/softfloat"

// Sets of classes, for Builder.Is.
const (
	NaN       = softfloat.SNaN | softfloat.QNaN
	Inf       = softfloat.NegInf | softfloat.PosInf
	Normal    = softfloat.NegNormal | softfloat.PosNormal
	Subnormal = softfloat.NegSubnormal | softfloat.PosSubnormal
	Zero      = softfloat.NegZero | softfloat.PosZero
	Negative  = softfloat.NegInf | softfloat.NegNormal | softfloat.NegSubnormal | softfloat.NegZero
	Positive  = softfloat.PosInf | softfloat.PosNormal | softfloat.PosSubnormal | softfloat.PosZero
	Finite    = Normal | Subnormal | Zero
	AnyClass  = NaN | Inf | Finite
)

// Is holds where x is in one of the classes, which must have both NaN bits or neither.
func (b *Builder) Is(x *Term, classes softfloat.Class) *Term {
	return b.build(OpClass, Bool, int32(classes), x)
}

// IsNaN holds where x is NaN.
func (b *Builder) IsNaN(x *Term) *Term { return b.Is(x, NaN) }

// Sign holds where x is negative, -0 included. Where x is NaN it may hold or not.
func (b *Builder) Sign(x *Term) *Term {
	switch {
	case b.plain:
	case x.Op == OpWithSign:
		return x.Args[1]
	case x.Op == OpFromBits:
		return b.TopBit(x.Args[0])
	case x.Op == OpConvert || x.Op == OpRound || x.Op == OpScale || x.Op == OpFraction:
		return b.Sign(x.Args[0])
	}
	return b.Is(x, Negative)
}

// WithSign returns the magnitude of x, negated where negative holds.
func (b *Builder) WithSign(x, negative *Term) *Term {
	return b.build(OpWithSign, x.Sort, 0, x, negative)
}

// FAbs returns the magnitude of x.
func (b *Builder) FAbs(x *Term) *Term { return b.WithSign(x, b.False) }

// FNeg negates x.
func (b *Builder) FNeg(x *Term) *Term { return b.WithSign(x, b.Not(b.Sign(x))) }

// FLess is IEEE's x < y.
func (b *Builder) FLess(x, y *Term) *Term { sameSort(x, y); return b.build(OpFLess, Bool, 0, x, y) }

// Ordered holds where neither x nor y is NaN.
func (b *Builder) Ordered(x, y *Term) *Term { return b.Not(b.Or(b.IsNaN(x), b.IsNaN(y))) }

// FLessEq is IEEE's x <= y.
func (b *Builder) FLessEq(x, y *Term) *Term { return b.And(b.Ordered(x, y), b.Not(b.FLess(y, x))) }

// FEqual is IEEE's x = y: the zeros are equal, and NaN equals nothing.
func (b *Builder) FEqual(x, y *Term) *Term {
	return b.And(b.Ordered(x, y), b.Not(b.Or(b.FLess(x, y), b.FLess(y, x))))
}

// ToBits returns the encoding of x.
func (b *Builder) ToBits(x *Term) *Term { return b.build(OpToBits, BitVec(x.Width()), 0, x) }

// FromBits returns the float that bits encode.
func (b *Builder) FromBits(f softfloat.Format, bits *Term) *Term {
	if bits.Sort != BitVec(f.Width()) {
		panic("smt: an encoding of the wrong width")
	}
	return b.build(OpFromBits, Float(f), 0, bits)
}

// FAdd returns x + y.
func (b *Builder) FAdd(x, y *Term, m softfloat.Mode) *Term {
	return b.build(OpFAdd, sameSort(x, y), int32(m), x, y)
}

// FMul returns x * y.
func (b *Builder) FMul(x, y *Term, m softfloat.Mode) *Term {
	return b.build(OpFMul, sameSort(x, y), int32(m), x, y)
}

// FDiv returns x / y.
func (b *Builder) FDiv(x, y *Term, m softfloat.Mode) *Term {
	return b.build(OpFDiv, sameSort(x, y), int32(m), x, y)
}

// FMA returns x*y + z, rounded once.
func (b *Builder) FMA(x, y, z *Term, m softfloat.Mode) *Term {
	sameSort(x, z)
	return b.build(OpFMA, sameSort(x, y), int32(m), x, y, z)
}

// Sqrt returns the square root of x.
func (b *Builder) Sqrt(x *Term, m softfloat.Mode) *Term { return b.build(OpSqrt, x.Sort, int32(m), x) }

// FMod returns C's fmod(x, y).
func (b *Builder) FMod(x, y *Term) *Term { return b.binary(OpFMod, x, y) }

// Remainder returns IEEE's remainder(x, y).
func (b *Builder) Remainder(x, y *Term) *Term { return b.binary(OpRemainder, x, y) }

// Round rounds x to an integral value.
func (b *Builder) Round(x *Term, m softfloat.Mode) *Term {
	return b.build(OpRound, x.Sort, int32(m), x)
}

// Convert rounds x to the format f.
func (b *Builder) Convert(f softfloat.Format, x *Term, m softfloat.Mode) *Term {
	switch {
	case x.Format() == f:
		return x
	case f.Holds(x.Format()):
		m = softfloat.NearestEven
	}
	return b.build(OpConvert, Float(f), int32(m), x)
}

// FromInt rounds the signed integer n to the format f.
func (b *Builder) FromInt(f softfloat.Format, n *Term, m softfloat.Mode) *Term {
	return b.build(OpFromInt, Float(f), int32(m), n)
}

// ToInt truncates x to a signed integer of that width, or gives 0 where it does not fit.
func (b *Builder) ToInt(x *Term, width int) *Term { return b.build(OpToInt, BitVec(width), 0, x) }

// FitsInt holds where x, truncated, is an integer of that width.
func (b *Builder) FitsInt(x *Term, width int, signed bool) *Term {
	if x.IsExtension() && !b.plain {
		x = x.Args[0] // the bounds in the wide format may be no values of the narrow one
	}
	f := x.Format()
	below, above := b.Int(-1, width+2), b.Const(BitVec(width+2), Value{}.WithBit(width))
	if signed {
		above = b.Const(BitVec(width+2), Value{}.WithBit(width-1))
		below = b.Not(above)
	}
	return b.And(b.FLess(b.FromInt(f, below, softfloat.Downward), x), b.FLess(x, b.FromInt(f, above, softfloat.Upward)))
}

// Scale returns x * 2^n for a signed n.
func (b *Builder) Scale(x, n *Term, m softfloat.Mode) *Term {
	return b.build(OpScale, x.Sort, int32(m), x, n)
}

// Fraction returns the first result of C's frexp.
func (b *Builder) Fraction(x *Term) *Term { return b.build(OpFraction, x.Sort, 0, x) }

// Exponent returns the second result of C's frexp.
func (b *Builder) Exponent(x *Term) *Term { return b.build(OpExponent, BitVec(ExponentBits), 0, x) }

// IsExtension reports whether t converts to a format that holds every value of its operand's.
func (t *Term) IsExtension() bool { return t.Op == OpConvert && t.Format().Holds(t.Args[0].Format()) }

// Symmetric reports whether the mode rounds x and -x to opposite values.
func Symmetric(m softfloat.Mode) bool { return m != softfloat.Upward && m != softfloat.Downward }

// Unsigned returns a term with the magnitude of x and no change of sign at its root.
func Unsigned(x *Term) *Term {
	if x.Op == OpWithSign {
		return x.Args[0]
	}
	return x
}
