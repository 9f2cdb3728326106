package lemma

import (
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/term"
)

// The lemmas here follow from one fact: rounding keeps order, and leaves a format's values alone.

// A sum lies on that side of one operand to which the other points.
func sumBounds(b *term.Builder, r *term.Term) facts {
	x, y := r.Args[0], r.Args[1]
	beside := func(x, y *term.Term) *term.Term { return b.Not(b.Ite(b.Sign(y), b.FLess(x, r), b.FLess(r, x))) }
	return facts{beside(x, y), beside(y, x)}
}

// A factor of at least 1 does not shrink a magnitude, and one of at most 1 does not grow it.
func scalingBounds(b *term.Builder, r *term.Term) facts {
	x, y, unit := r.Args[0], r.Args[len(r.Args)-1], one(b, r.Format())
	scaled := func(x, shrinks, grows *term.Term) *term.Term {
		return b.And(b.Implies(smaller(b, r, x), shrinks), b.Implies(smaller(b, x, r), grows))
	}
	switch r.Op {
	case term.OpFMul:
		return facts{scaled(x, smaller(b, y, unit), smaller(b, unit, y)), scaled(y, smaller(b, x, unit), smaller(b, unit, x))}
	case term.OpFDiv:
		return facts{scaled(x, smaller(b, unit, y), smaller(b, y, unit)), scaled(unit, smaller(b, x, y), smaller(b, y, x))}
	case term.OpSqrt:
		return facts{scaled(x, smaller(b, unit, x), smaller(b, x, unit)), scaled(unit, smaller(b, x, unit), smaller(b, unit, x))}
	}
	return facts{scaled(x, b.TopBit(y), b.SLess(b.Zero(y.Sort), y))}
}

// Rounding to an integer moves in the mode's direction, and not past 1 or the values with no fraction.
func integralNeighbour(b *term.Builder, r *term.Term) facts {
	x, f := r.Args[0], r.Format()
	all := facts{b.Implies(smaller(b, r, one(b, f)), b.Is(r, term.Zero))}
	if whole := power(b, f, f.Prec-1); whole != nil {
		all = append(all, b.Ite(smaller(b, x, whole), b.Not(smaller(b, whole, r)), b.Eq(r, x)))
	}
	switch r.Mode() {
	case softfloat.Upward:
		all = append(all, b.Not(b.FLess(r, x)))
	case softfloat.Downward:
		all = append(all, b.Not(b.FLess(x, r)))
	case softfloat.TowardZero:
		all = append(all, b.Not(smaller(b, x, r)))
	}
	return all
}

// Of two roundings of one value, the downward is least and the upward greatest. Truncation is one
// of the two, and a value that one of them keeps is kept by all.
func roundingDirections(b *term.Builder, r, s *term.Term) facts {
	if r.Sort != s.Sort {
		return nil
	}
	x, y := r.Args[0], s.Args[0]
	all := facts{b.Implies(sameMagnitude(b, x, s), b.Eq(r, x))}
	if r.Mode() != softfloat.Downward && r.Mode() != softfloat.Upward {
		return all
	}
	inward, passes := b.Sign(x), b.FLess(r, s)
	if r.Mode() == softfloat.Downward {
		inward, passes = b.Not(inward), b.FLess(s, r)
	}
	all = append(all, b.Implies(b.Eq(x, y), b.Not(passes)))
	if s.Mode() == softfloat.TowardZero {
		all = append(all, b.Implies(b.And(sameMagnitude(b, x, y), inward), sameMagnitude(b, r, s)))
	}
	return all
}

// With one operand held, or none where there is one, the result follows the other's order.
func monotone(b *term.Builder, r, s *term.Term) facts {
	if r.Sort != s.Sort || r.Param != s.Param {
		return nil
	}
	x, y := common(b, r.Args[0], s.Args[0])
	switch {
	case x == nil:
		return nil
	case r.IsExtension() && s.IsExtension():
		return facts{b.Eq(b.Eq(r, s), b.Eq(x, y))}
	case len(r.Args) == 1:
		return facts{b.Implies(b.FLess(r, s), b.FLess(x, y))}
	}
	v, w := r.Args[1], s.Args[1]
	if r.Op == term.OpFAdd {
		return facts{
			b.Implies(b.FLess(r, s), b.Or(b.FLess(x, y), b.FLess(v, w))),
			b.Implies(b.FLess(r, s), b.Or(b.FLess(x, w), b.FLess(v, y))),
		}
	}
	if !term.Symmetric(r.Mode()) {
		return nil
	}
	less := smaller(b, r, s)
	switch r.Op {
	case term.OpFMul:
		return facts{
			b.Implies(less, b.Or(smaller(b, x, y), smaller(b, v, w))),
			b.Implies(less, b.Or(smaller(b, x, w), smaller(b, v, y))),
		}
	case term.OpFDiv:
		return facts{b.Implies(less, b.Or(smaller(b, x, y), smaller(b, w, v)))}
	}
	v, w = commonInt(b, v, w, 0)
	return facts{b.Implies(less, b.Or(smaller(b, x, y), b.SLess(v, w)))}
}

// RoundingKeepsOrder states that a narrowing conversion does not pass y, a value of its format.
func RoundingKeepsOrder(b *term.Builder, r, y *term.Term) []Instance {
	if r.Op != term.OpConvert || !r.Args[0].Format().Holds(r.Format()) || !r.Format().Holds(y.Format()) || !term.Symmetric(r.Mode()) {
		return nil
	}
	x := r.Args[0]
	_, narrow := common(b, r, y)
	_, wide := common(b, x, y)
	return instances(nil, "rounding-keeps-order", facts{
		b.Implies(smaller(b, r, narrow), smaller(b, x, wide)),
		b.Implies(smaller(b, narrow, r), smaller(b, wide, x)),
	})
}
