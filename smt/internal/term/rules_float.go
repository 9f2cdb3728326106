package term

import "fpverify/internal/float/softfloat"

// Setting a sign hides an earlier one, and changes nothing if it is the sign already there.
func lastSignWins(b *Builder, t *Term) *Term {
	x, sign := t.Args[0], t.Args[1]
	switch {
	case x.Op == OpWithSign:
		return b.WithSign(x.Args[0], sign)
	case x.Classes() == NaN || sign == b.Sign(x):
		return x
	case x.IsConst() && x.Classes()&Negative != 0:
		return b.WithSign(b.FAbs(x), sign)
	}
	return nil
}

// A class test that the term's facts settle; else one that names NaN only when it names no other.
func knownClass(b *Builder, t *Term) *Term {
	x, asked := t.Args[0], softfloat.Class(t.Param)
	switch {
	case x.Classes()&asked == 0:
		return b.False
	case x.Classes()&^asked == 0:
		return b.True
	case asked&NaN != 0 && asked != NaN:
		return b.Not(b.Is(x, AnyClass&^asked))
	}
	return nil
}

// The class of a value with a new sign is that sign and the class of its magnitude.
func classThroughSign(b *Builder, t *Term) *Term {
	x, asked := t.Args[0], softfloat.Class(t.Param)
	if x.Op != OpWithSign {
		return nil
	}
	magnitude := x.Args[0]
	return b.Ite(x.Args[1], b.Is(magnitude, eitherSign(asked&^Positive)), b.Is(magnitude, eitherSign(asked&^Negative)))
}

// Operations that never make a NaN, and never lose one.
func nanPassesThrough(b *Builder, t *Term) *Term {
	if softfloat.Class(t.Param) != NaN {
		return nil
	}
	switch x := t.Args[0]; x.Op {
	case OpConvert, OpRound, OpScale, OpFraction:
		return b.IsNaN(x.Args[0])
	}
	return nil
}

// Decoding an encoding gives the value back.
func encodingRoundTrip(_ *Builder, t *Term) *Term {
	if bits := t.Args[0]; bits.Op == OpToBits && bits.Args[0].Sort == t.Sort {
		return bits.Args[0]
	}
	return nil
}

// Arithmetic on NaN is NaN, and NaN is not less or greater than anything.
func nanOperand(b *Builder, t *Term) *Term {
	for _, x := range t.Args {
		switch {
		case x.Classes() != NaN:
		case t.Op == OpFLess:
			return b.False
		default:
			return x
		}
	}
	return nil
}

// Where the result's magnitude depends on the operands' magnitudes alone, the sign moves out.
func signApart(b *Builder, t *Term) *Term {
	x := t.Args[0]
	switch {
	case !Symmetric(t.Mode()):
	case t.Op == OpFMul || t.Op == OpFDiv || t.Op == OpFMod:
		y := t.Args[1]
		if (x.Classes()|y.Classes())&Negative == 0 {
			return nil
		}
		sign := b.Sign(x)
		if t.Op != OpFMod {
			sign = b.Xor(sign, b.Sign(y))
		}
		return b.WithSign(b.Rebuild(t, b.FAbs(x), b.FAbs(y)), sign)
	case x.Op != OpWithSign:
	case t.Op == OpExponent:
		return b.Exponent(x.Args[0])
	case t.Op == OpScale:
		return b.WithSign(b.Rebuild(t, x.Args[0], t.Args[1]), x.Args[1])
	default:
		return b.WithSign(b.Rebuild(t, x.Args[0]), x.Args[1])
	}
	return nil
}

// The sign of the product in fma sits on the factor whose magnitude comes first.
func fmaSignOnOneFactor(b *Builder, t *Term) *Term {
	x, y := t.Args[0], t.Args[1]
	if before(Unsigned(y), Unsigned(x)) {
		x, y = y, x
	}
	if y.Classes()&Negative == 0 || x.Classes()&Negative == 0 && Unsigned(x) == Unsigned(y) {
		return nil
	}
	return b.FMA(b.WithSign(x, b.Xor(b.Sign(x), b.Sign(y))), b.FAbs(y), t.Args[2], t.Mode())
}

// neutralAddend is the zero that changes no sum: -0, except when rounding downward.
func neutralAddend(x *Term, m softfloat.Mode) bool {
	if m == softfloat.Downward {
		return x.Classes() == softfloat.PosZero
	}
	return x.Classes() == softfloat.NegZero
}

func isOne(x *Term) bool { return x.IsConst() && x.Value.Bits == x.Format().One() }

// x + -0, x * 1, x / 1, x * 2^0.
func floatIdentity(_ *Builder, t *Term) *Term {
	x, y := t.Args[0], t.Args[1]
	switch t.Op {
	case OpFAdd:
		if neutralAddend(y, t.Mode()) {
			return x
		}
	case OpScale:
		if y.IsZero() {
			return x
		}
	default:
		if isOne(y) {
			return x
		}
	}
	return nil
}

// x + x, x / 2^k and ldexp(x, k) round the same real number as a product, if its factor exists.
func scalingIsMultiplying(b *Builder, t *Term) *Term {
	f, x, y := t.Format(), t.Args[0], t.Args[1]
	var k int
	switch {
	case t.Op == OpFAdd && x == y:
		k = 1
	case t.Op == OpFDiv && y.IsConst() && y.Classes()&Positive != 0:
		log, ok := f.Log2(y.Value.Bits)
		if !ok {
			return nil
		}
		k = -log
	case t.Op == OpScale && y.IsConst() && y.Value.Signed(y.Width()).BitLen() < 20:
		k = int(y.Value.Signed(y.Width()).Int64())
	default:
		return nil
	}
	factor, ok := f.Pow2(k)
	if !ok {
		return nil
	}
	return b.FMul(x, b.Number(f, factor), t.Mode())
}

// multiple reads the magnitude of x as that of a term times a constant.
func (b *Builder) multiple(x *Term) (base *Term, factor softfloat.Bits) {
	if m := Unsigned(x); m.Op == OpFMul && m.Mode() == softfloat.NearestEven && m.Args[1].IsConst() {
		return Unsigned(m.Args[0]), b.FAbs(m.Args[1]).Value.Bits
	}
	return Unsigned(x), x.Format().One()
}

// jx + kx = (j+k)x, where j and k are powers of two from 1 up, since only the sum then rounds.
// Also (2^n-1)x + x = 2^n x: the product errs by at most half a unit of 2^n x, and by exactly half
// only where x's last digit is even, so that the tie goes back to it.
func multiplesOfOneValue(b *Builder, t *Term) *Term {
	f, sign := t.Format(), b.Sign(t.Args[0])
	x, j := b.multiple(t.Args[0])
	y, k := b.multiple(t.Args[1])
	if x != y || sign != b.Sign(t.Args[1]) || t.Mode() != softfloat.NearestEven {
		return nil
	}
	exact := func(factor softfloat.Bits) bool {
		log, ok := f.Log2(factor)
		return ok && log >= 0
	}
	sum, flags := f.Add(j, k, t.Mode())
	completes := exact(sum) && (j == f.One() || k == f.One()) && !j.IsZero() && !k.IsZero()
	if flags != 0 || !completes && (!exact(j) || !exact(k)) {
		return nil
	}
	return b.WithSign(b.FMul(b.FAbs(x), b.Number(f, sum), t.Mode()), sign)
}

// fma is a sum if a factor is 1, and a product if the addend is neutral.
func fmaWithOneRoundingStep(b *Builder, t *Term) *Term {
	x, y, z := t.Args[0], t.Args[1], t.Args[2]
	switch {
	case isOne(y):
		return b.FAdd(x, z, t.Mode())
	case neutralAddend(z, t.Mode()):
		return b.FMul(x, y, t.Mode())
	}
	return nil
}

// Rounding leaves an integral value alone.
func alreadyIntegral(_ *Builder, t *Term) *Term {
	if t.Args[0].Integral() {
		return t.Args[0]
	}
	return nil
}
