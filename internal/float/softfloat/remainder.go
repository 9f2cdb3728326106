package softfloat

// Mod returns a - n*b exactly, where n is a/b truncated: C's fmod.
func (f Format) Mod(a, b Bits) (Bits, Flags) { return f.reduce(a, b, false) }

// Remainder returns a - n*b exactly, where n is a/b rounded to nearest, ties to even.
func (f Format) Remainder(a, b Bits) (Bits, Flags) { return f.reduce(a, b, true) }

func (f Format) reduce(a, b Bits, nearest bool) (Bits, Flags) {
	x, okX := f.unpack(a)
	y, okY := f.unpack(b)
	if !okX || !okY {
		return f.reduceSpecial(a, b)
	}
	if x.exp < y.exp-1 {
		return a, 0
	}
	// Reducing modulo 2b first reveals the parity of n. In units of
	// 2^(y.exp-126), y.sig is 2b and a is x.sig * 2^gap.
	var rest Bits
	if gap := x.exp - y.exp - 1; gap < 0 {
		rest = x.sig.Shr(-gap)
	} else {
		_, rest = mul128(x.sig, pow2Mod(gap, y.sig)).divMod(y.sig)
	}
	divisor, neg := y.sig.Shr(1), x.neg
	odd := !rest.Less(divisor)
	if odd {
		rest = rest.Sub(divisor)
	}
	if rest.IsZero() {
		return f.signBit(neg), 0
	}
	if other := divisor.Sub(rest); nearest && (other.Less(rest) || other == rest && odd) {
		rest, neg = other, !neg
	}
	return f.round(normalize(neg, rest, y.exp-126), NearestEven)
}

// reduceSpecial is either remainder when an operand is a zero, an infinity or a NaN.
func (f Format) reduceSpecial(a, b Bits) (Bits, Flags) {
	switch {
	case f.IsNaN(a) || f.IsNaN(b):
		return f.propagate(a, b)
	case f.IsInf(a) || f.IsZero(b):
		return f.NaN(), Invalid
	}
	return a, 0
}
