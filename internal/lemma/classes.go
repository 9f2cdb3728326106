package lemma

import (
	"fpverify/internal/smt"
	"fpverify/internal/softfloat"
)

// The lemmas here settle an operation's NaNs, its sign, and its result on zeros and infinities.

func sumClasses(b *smt.Builder, r *smt.Term) facts {
	x, y := r.Args[0], r.Args[1]
	number, opposed := b.Not(b.IsNaN(r)), b.Xor(b.Sign(x), b.Sign(y))
	cancels := b.And(opposed, sameMagnitude(b, x, y))
	sign := b.Ite(cancels, b.Truth(r.Mode() == softfloat.Downward), b.Ite(smaller(b, x, y), b.Sign(y), b.Sign(x)))
	absorbs := func(x, y *smt.Term) *smt.Term {
		return b.Implies(b.And(number, b.Or(b.Is(x, smt.Inf), b.Is(y, smt.Zero))), sameMagnitude(b, r, x))
	}
	return facts{
		b.Eq(b.IsNaN(r), b.Or(b.Not(b.Ordered(x, y)), b.And(b.Is(x, smt.Inf), cancels))),
		b.Implies(number, b.Eq(negative(b, r), sign)),
		b.Implies(number, b.Eq(b.Is(r, smt.Zero), b.Or(cancels, b.And(b.Is(x, smt.Zero), b.Is(y, smt.Zero))))),
		absorbs(x, y), absorbs(y, x),
	}
}

// multiplicative states the classes of a product or quotient, given where an operand makes it
// zero and where one makes it infinite.
func multiplicative(b *smt.Builder, r, zero, inf *smt.Term) facts {
	x, y := r.Args[0], r.Args[1]
	number := b.Not(b.IsNaN(r))
	return facts{
		b.Eq(number, b.And(b.Ordered(x, y), b.Not(b.And(zero, inf)))),
		b.Implies(number, b.Eq(negative(b, r), b.Xor(b.Sign(x), b.Sign(y)))),
		b.Implies(zero, b.Is(r, smt.Zero|smt.NaN)),
		b.Implies(inf, b.Is(r, smt.Inf|smt.NaN)),
	}
}

func either(b *smt.Builder, x, y *smt.Term, classes softfloat.Class) *smt.Term {
	return b.Or(b.Is(x, classes), b.Is(y, classes))
}

func productClasses(b *smt.Builder, r *smt.Term) facts {
	x, y := r.Args[0], r.Args[1]
	return multiplicative(b, r, either(b, x, y, smt.Zero), either(b, x, y, smt.Inf))
}

func quotientClasses(b *smt.Builder, r *smt.Term) facts {
	x, y := r.Args[0], r.Args[1]
	return multiplicative(b, r, b.Or(b.Is(x, smt.Zero), b.Is(y, smt.Inf)), b.Or(b.Is(x, smt.Inf), b.Is(y, smt.Zero)))
}

func fmaClasses(b *smt.Builder, r *smt.Term) facts {
	x, y, z := r.Args[0], r.Args[1], r.Args[2]
	zero, inf, sign := either(b, x, y, smt.Zero), either(b, x, y, smt.Inf), b.Xor(b.Sign(x), b.Sign(y))
	number, opposed := b.Not(b.IsNaN(r)), b.Xor(sign, b.Sign(z))
	invalid := b.And(inf, b.Or(zero, b.And(b.Is(z, smt.Inf), opposed)))
	return facts{
		b.Eq(number, b.And(b.Ordered(x, y), b.Not(b.IsNaN(z)), b.Not(invalid))),
		b.Implies(b.And(number, b.Or(inf, b.Not(opposed))), b.Eq(negative(b, r), sign)),
		b.Implies(inf, b.Is(r, smt.Inf|smt.NaN)),
		b.Implies(b.And(number, b.Is(z, smt.Inf)), b.Eq(r, z)),
		b.Not(b.Ite(sign, b.FLess(z, r), b.FLess(r, z))),
	}
}

func rootClasses(b *smt.Builder, r *smt.Term) facts {
	x := r.Args[0]
	const unchanged = smt.Zero | softfloat.PosInf
	return facts{
		b.Eq(b.IsNaN(r), b.Is(x, smt.NaN|smt.Negative&^smt.Zero)),
		b.Implies(either(b, x, r, unchanged), b.Eq(r, x)),
	}
}

func remainderClasses(b *smt.Builder, r *smt.Term) facts {
	x, y := r.Args[0], r.Args[1]
	number := b.Not(b.IsNaN(r))
	unchanged, signed := b.Or(b.Is(x, smt.Zero), b.Is(y, smt.Inf)), b.Is(r, smt.Zero)
	if r.Op == smt.OpFMod {
		unchanged, signed = smaller(b, x, y), number
	}
	return facts{
		b.Eq(b.IsNaN(r), b.Or(b.Is(x, smt.NaN|smt.Inf), b.Is(y, smt.NaN|smt.Zero))),
		b.Implies(signed, b.Eq(negative(b, r), b.Sign(x))),
		b.Implies(number, b.And(smaller(b, r, y), b.Not(smaller(b, x, r)))),
		b.Implies(b.And(number, unchanged), b.Eq(r, x)),
		b.Implies(sameMagnitude(b, x, y), b.Is(r, smt.Zero|smt.NaN)),
	}
}

// NaN is asked for as the absence of every other class, which no rule sends on to the operand.
func specialsPass(b *smt.Builder, r *smt.Term) facts {
	x := r.Args[0]
	keeps := func(classes softfloat.Class) *smt.Term {
		if r.IsExtension() || r.Op == smt.OpFraction {
			return b.Eq(b.Is(x, classes), b.Is(r, classes))
		}
		return b.Implies(b.Is(x, classes), b.Is(r, classes))
	}
	return facts{
		b.Eq(negative(b, r), negative(b, x)),
		b.Eq(b.Is(r, smt.Positive), b.Is(x, smt.Positive)),
		keeps(smt.Zero), keeps(smt.Inf),
	}
}

func integerSign(b *smt.Builder, r *smt.Term) facts {
	if r.Op == smt.OpFromInt {
		n := r.Args[0]
		return facts{
			b.Eq(negative(b, r), b.TopBit(n)),
			b.Eq(b.Is(r, smt.Zero), b.IsZero(n)),
			b.Eq(smaller(b, r, one(b, r.Format())), b.IsZero(n)),
		}
	}
	x := r.Args[0]
	nonzero := b.And(b.FitsInt(x, r.Width(), true), b.Not(smaller(b, x, one(b, x.Format()))))
	return facts{b.Ne(b.IsZero(r), nonzero), b.Eq(b.TopBit(r), b.And(nonzero, b.Sign(x)))}
}

func frexpRange(b *smt.Builder, r *smt.Term) facts {
	x, f := r.Args[0], r.Args[0].Format()
	ordinary, unit, half := b.Is(x, smt.Normal|smt.Subnormal), one(b, f), power(b, f, -1)
	inRange := func(x *smt.Term) *smt.Term { return b.And(smaller(b, x, unit), b.Not(smaller(b, x, half))) }
	if r.Op == smt.OpExponent {
		return facts{b.Ne(b.IsZero(r), b.And(ordinary, b.Not(inRange(x))))}
	}
	return facts{b.Eq(ordinary, inRange(r)), b.Implies(inRange(x), b.Eq(r, x))}
}
