package lemma

import (
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/term"
)

// The lemmas here settle an operation's NaNs, its sign, and its result on zeros and infinities.

func sumClasses(b *term.Builder, r *term.Term) facts {
	x, y := r.Args[0], r.Args[1]
	number, opposed := b.Not(b.IsNaN(r)), b.Xor(b.Sign(x), b.Sign(y))
	cancels := b.And(opposed, sameMagnitude(b, x, y))
	sign := b.Ite(cancels, b.Truth(r.Mode() == softfloat.Downward), b.Ite(smaller(b, x, y), b.Sign(y), b.Sign(x)))
	absorbs := func(x, y *term.Term) *term.Term {
		return b.Implies(b.And(number, b.Or(b.Is(x, term.Inf), b.Is(y, term.Zero))), sameMagnitude(b, r, x))
	}
	return facts{
		b.Eq(b.IsNaN(r), b.Or(b.Not(b.Ordered(x, y)), b.And(b.Is(x, term.Inf), cancels))),
		b.Implies(number, b.Eq(negative(b, r), sign)),
		b.Implies(number, b.Eq(b.Is(r, term.Zero), b.Or(cancels, b.And(b.Is(x, term.Zero), b.Is(y, term.Zero))))),
		absorbs(x, y), absorbs(y, x),
	}
}

// multiplicative states the classes of a product or quotient, given where an operand makes it
// zero and where one makes it infinite.
func multiplicative(b *term.Builder, r, zero, inf *term.Term) facts {
	x, y := r.Args[0], r.Args[1]
	number := b.Not(b.IsNaN(r))
	return facts{
		b.Eq(number, b.And(b.Ordered(x, y), b.Not(b.And(zero, inf)))),
		b.Implies(number, b.Eq(negative(b, r), b.Xor(b.Sign(x), b.Sign(y)))),
		b.Implies(zero, b.Is(r, term.Zero|term.NaN)),
		b.Implies(inf, b.Is(r, term.Inf|term.NaN)),
	}
}

func either(b *term.Builder, x, y *term.Term, classes softfloat.Class) *term.Term {
	return b.Or(b.Is(x, classes), b.Is(y, classes))
}

func productClasses(b *term.Builder, r *term.Term) facts {
	x, y := r.Args[0], r.Args[1]
	return multiplicative(b, r, either(b, x, y, term.Zero), either(b, x, y, term.Inf))
}

func quotientClasses(b *term.Builder, r *term.Term) facts {
	x, y := r.Args[0], r.Args[1]
	return multiplicative(b, r, b.Or(b.Is(x, term.Zero), b.Is(y, term.Inf)), b.Or(b.Is(x, term.Inf), b.Is(y, term.Zero)))
}

func fmaClasses(b *term.Builder, r *term.Term) facts {
	x, y, z := r.Args[0], r.Args[1], r.Args[2]
	zero, inf, sign := either(b, x, y, term.Zero), either(b, x, y, term.Inf), b.Xor(b.Sign(x), b.Sign(y))
	number, opposed := b.Not(b.IsNaN(r)), b.Xor(sign, b.Sign(z))
	invalid := b.And(inf, b.Or(zero, b.And(b.Is(z, term.Inf), opposed)))
	return facts{
		b.Eq(number, b.And(b.Ordered(x, y), b.Not(b.IsNaN(z)), b.Not(invalid))),
		b.Implies(b.And(number, b.Or(inf, b.Not(opposed))), b.Eq(negative(b, r), sign)),
		b.Implies(inf, b.Is(r, term.Inf|term.NaN)),
		b.Implies(b.And(number, b.Is(z, term.Inf)), b.Eq(r, z)),
		b.Not(b.Ite(sign, b.FLess(z, r), b.FLess(r, z))),
	}
}

func rootClasses(b *term.Builder, r *term.Term) facts {
	x := r.Args[0]
	const unchanged = term.Zero | softfloat.PosInf
	return facts{
		b.Eq(b.IsNaN(r), b.Is(x, term.NaN|term.Negative&^term.Zero)),
		b.Implies(either(b, x, r, unchanged), b.Eq(r, x)),
	}
}

func remainderClasses(b *term.Builder, r *term.Term) facts {
	x, y := r.Args[0], r.Args[1]
	number := b.Not(b.IsNaN(r))
	unchanged, signed := b.Or(b.Is(x, term.Zero), b.Is(y, term.Inf)), b.Is(r, term.Zero)
	if r.Op == term.OpFMod {
		unchanged, signed = smaller(b, x, y), number
	}
	return facts{
		b.Eq(b.IsNaN(r), b.Or(b.Is(x, term.NaN|term.Inf), b.Is(y, term.NaN|term.Zero))),
		b.Implies(signed, b.Eq(negative(b, r), b.Sign(x))),
		b.Implies(number, b.And(smaller(b, r, y), b.Not(smaller(b, x, r)))),
		b.Implies(b.And(number, unchanged), b.Eq(r, x)),
		b.Implies(sameMagnitude(b, x, y), b.Is(r, term.Zero|term.NaN)),
	}
}

// NaN is asked for as the absence of every other class, which no rule sends on to the operand.
func specialsPass(b *term.Builder, r *term.Term) facts {
	x := r.Args[0]
	keeps := func(classes softfloat.Class) *term.Term {
		if r.IsExtension() || r.Op == term.OpFraction {
			return b.Eq(b.Is(x, classes), b.Is(r, classes))
		}
		return b.Implies(b.Is(x, classes), b.Is(r, classes))
	}
	return facts{
		b.Eq(negative(b, r), negative(b, x)),
		b.Eq(b.Is(r, term.Positive), b.Is(x, term.Positive)),
		keeps(term.Zero), keeps(term.Inf),
	}
}

func integerSign(b *term.Builder, r *term.Term) facts {
	if r.Op == term.OpFromInt {
		n := r.Args[0]
		return facts{
			b.Eq(negative(b, r), b.TopBit(n)),
			b.Eq(b.Is(r, term.Zero), b.IsZero(n)),
			b.Eq(smaller(b, r, one(b, r.Format())), b.IsZero(n)),
		}
	}
	x := r.Args[0]
	nonzero := b.And(b.FitsInt(x, r.Width(), true), b.Not(smaller(b, x, one(b, x.Format()))))
	return facts{b.Ne(b.IsZero(r), nonzero), b.Eq(b.TopBit(r), b.And(nonzero, b.Sign(x)))}
}

func frexpRange(b *term.Builder, r *term.Term) facts {
	x, f := r.Args[0], r.Args[0].Format()
	ordinary, unit, half := b.Is(x, term.Normal|term.Subnormal), one(b, f), power(b, f, -1)
	inRange := func(x *term.Term) *term.Term { return b.And(smaller(b, x, unit), b.Not(smaller(b, x, half))) }
	if r.Op == term.OpExponent {
		return facts{b.Ne(b.IsZero(r), b.And(ordinary, b.Not(inRange(x))))}
	}
	return facts{b.Eq(ordinary, inRange(r)), b.Implies(inRange(x), b.Eq(r, x))}
}
