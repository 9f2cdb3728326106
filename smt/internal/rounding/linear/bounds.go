package linear

import "fpverify/smt/internal/rounding/dyadic"

// Bounds are the ends of an interval. An end that is absent is unlimited.
type Bounds struct {
	Lo, Hi       num
	HasLo, HasHi bool
}

// Between returns the interval from lo to hi.
func Between(lo, hi num) Bounds { return Bounds{lo, hi, true, true} }

// Fixed reports whether the interval is one point.
func (b Bounds) Fixed() bool { return b.HasLo && b.HasHi && b.Lo.Equal(b.Hi) }

// Meet returns the part that b and c share, which may be empty.
func (b Bounds) Meet(c Bounds) Bounds {
	if c.HasLo && (!b.HasLo || b.Lo.Less(c.Lo)) {
		b.Lo, b.HasLo = c.Lo, true
	}
	if c.HasHi && (!b.HasHi || c.Hi.Less(b.Hi)) {
		b.Hi, b.HasHi = c.Hi, true
	}
	return b
}

// Empty reports whether the ends have crossed.
func (b Bounds) Empty() bool { return b.HasLo && b.HasHi && b.Hi.Less(b.Lo) }

// Map returns the bounds of offset + scale·x, for x within b and a scale that is not zero.
func (b Bounds) Map(scale, offset num) Bounds {
	lo, hi := b.Lo.Mul(scale).Add(offset), b.Hi.Mul(scale).Add(offset)
	if scale.Sign() < 0 {
		return Bounds{hi, lo, b.HasHi, b.HasLo}
	}
	return Bounds{lo, hi, b.HasLo, b.HasHi}
}

// Unmap returns the bounds of the integers x for which offset + scale·x is within b.
func (b Bounds) Unmap(scale, offset num) Bounds {
	lo, hi := b.Lo.Sub(offset), b.Hi.Sub(offset)
	if scale.Sign() < 0 {
		return Bounds{hi.Neg().CeilDiv(scale.Neg()), lo.Neg().FloorDiv(scale.Neg()), b.HasHi, b.HasLo}
	}
	return Bounds{lo.CeilDiv(scale), hi.FloorDiv(scale), b.HasLo, b.HasHi}
}

// Times returns the bounds of a product. b and c must have both ends.
func (b Bounds) Times(c Bounds) Bounds {
	p, q, r, s := b.Lo.Mul(c.Lo), b.Lo.Mul(c.Hi), b.Hi.Mul(c.Lo), b.Hi.Mul(c.Hi)
	return Between(dyadic.Min(dyadic.Min(p, q), dyadic.Min(r, s)), dyadic.Max(dyadic.Max(p, q), dyadic.Max(r, s)))
}

// Width returns the distance between the ends.
func (b Bounds) Width() num { return b.Hi.Sub(b.Lo) }

// Greatest returns the greater magnitude of the ends.
func (b Bounds) Greatest() num { return dyadic.Max(b.Lo.Abs(), b.Hi.Abs()) }

// end returns the upper bound if direction is positive, and else the lower.
func (b *Bounds) end(direction int) (num, bool) {
	if direction > 0 {
		return b.Hi, b.HasHi
	}
	return b.Lo, b.HasLo
}
