package lemma

import (
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/term"
)

// The lemmas here say when two operations give the same value.

// Congruence states that one operation gives one result on equal operands.
func Congruence(b *term.Builder, r, s *term.Term) []Instance {
	if r.Op != s.Op || r.Sort != s.Sort || r.Param != s.Param || r.Func != s.Func {
		return nil
	}
	return instances(nil, "congruence", facts{b.Implies(sameExactResult(b, r, s, false), b.Eq(r, s))})
}

// sameExactResult holds where the operands give r and s one value to round, or opposite values.
func sameExactResult(b *term.Builder, r, s *term.Term, opposite bool) *term.Term {
	x, y := r.Args, s.Args
	eitherWay := func(match func(x, y *term.Term) *term.Term) *term.Term {
		return b.Or(b.And(match(x[0], y[0]), match(x[1], y[1])), b.And(match(x[0], y[1]), match(x[1], y[0])))
	}
	switch r.Op {
	case term.OpFAdd:
		return eitherWay(func(x, y *term.Term) *term.Term { return equal(b, x, y, opposite) })
	case term.OpFMul, term.OpFMA:
		signsDiffer := b.Xor(b.Xor(b.Sign(x[0]), b.Sign(x[1])), b.Xor(b.Sign(y[0]), b.Sign(y[1])))
		product := b.And(eitherWay(func(x, y *term.Term) *term.Term { return sameMagnitude(b, x, y) }), b.Eq(signsDiffer, b.Truth(opposite)))
		if r.Op == term.OpFMul {
			return product
		}
		return b.And(product, equal(b, x[2], y[2], opposite))
	}
	all := b.True
	for i := range x {
		all = b.And(all, equal(b, x[i], y[i], opposite && i == 0))
	}
	return all
}

func equal(b *term.Builder, x, y *term.Term, negated bool) *term.Term {
	if !x.Sort.IsFloat() {
		if negated {
			x, y = commonInt(b, x, y, 1)
			return b.Eq(x, b.Neg(y))
		}
		return b.Eq(commonInt(b, x, y, 0))
	}
	if x, y = common(b, x, y); x == nil {
		return b.False
	}
	if negated {
		y = b.FNeg(y)
	}
	return b.Eq(x, y)
}

func mirrorImage(m softfloat.Mode) softfloat.Mode {
	switch m {
	case softfloat.Upward:
		return softfloat.Downward
	case softfloat.Downward:
		return softfloat.Upward
	}
	return m
}

// Negating an exact result, and the direction of rounding, keeps the magnitude.
func oppositeOperands(b *term.Builder, r, s *term.Term) facts {
	if r.Sort != s.Sort || r.Mode() != mirrorImage(s.Mode()) || r.ID > s.ID {
		return nil
	}
	return facts{b.Implies(sameExactResult(b, r, s, true), sameMagnitude(b, r, s))}
}

// fma is a sum where the product is exact for a plain reason, and a product where it adds zero.
func fmaSpecialCases(b *term.Builder, r *term.Term) facts {
	x, y, z := r.Args[0], r.Args[1], r.Args[2]
	product, unit := b.FMul(x, y, r.Mode()), one(b, r.Format())
	trivial := either(b, x, y, term.Zero|term.Inf)
	return facts{
		b.Implies(b.Or(trivial, sameMagnitude(b, x, unit), sameMagnitude(b, y, unit)), b.Eq(r, b.FAdd(product, z, r.Mode()))),
		b.Implies(b.And(b.Is(z, term.Zero), b.Not(trivial)), b.Eq(r, product)),
	}
}

// An operation on a choice, or on few bits, is, where a constant is chosen, the operation on that constant, which
// the rules may know better.
func constantArm(b *term.Builder, r *term.Term) facts {
	var all facts
	for _, arg := range r.Args {
		const fewBits = 3
		for n := 0; !arg.Sort.IsFloat() && !arg.IsConst() && arg.Width() <= fewBits && n < 1<<arg.Width(); n++ {
			value := b.Int(int64(n), arg.Width())
			all = append(all, b.Implies(b.Eq(arg, value), b.Eq(r, b.Rebuild(r, r.Args[0], value))))
		}
		choice := term.Unsigned(arg)
		for side := 1; choice.Op == term.OpIte && side <= 2; side++ {
			if choice.Args[side].IsConst() {
				cond := choice.Args[0]
				all = append(all, b.Implies(b.Eq(cond, b.Truth(side == 1)), b.Eq(r, b.Rebuild(r, arms(b, r.Args, cond, side)...))))
			}
		}
	}
	return all
}

// arms replaces each operand that is a choice on cond by one of its sides.
func arms(b *term.Builder, operands []*term.Term, cond *term.Term, side int) (chosen []*term.Term) {
	for _, x := range operands {
		switch choice := term.Unsigned(x); {
		case choice.Op != term.OpIte || choice.Args[0] != cond:
		case choice == x:
			x = choice.Args[side]
		default:
			x = b.WithSign(choice.Args[side], x.Args[1])
		}
		chosen = append(chosen, x)
	}
	return chosen
}

// scaling reads t as x * 2^n.
func scaling(b *term.Builder, t *term.Term) (x, n *term.Term) {
	if t.Op == term.OpScale {
		return t.Args[0], t.Args[1]
	}
	if t.Op == term.OpFMul && t.Args[1].IsConst() && t.Args[1].Classes()&term.Positive != 0 {
		if k, ok := t.Format().Log2(t.Args[1].Value.Bits); ok {
			return t.Args[0], b.Int(int64(k), term.ExponentBits)
		}
	}
	return nil, nil
}

// A scaling by a power of two that loses nothing can join the next scaling or constant factor.
func exactScalingComposes(b *term.Builder, r *term.Term) facts {
	inner := term.Unsigned(r.Args[0])
	x, m := scaling(b, inner)
	if x == nil || r.Mode() != softfloat.NearestEven || inner.Mode() != r.Mode() {
		return nil
	}
	f := r.Format()
	aboveNormal := smaller(b, b.Number(f, f.MinNormal()), inner)
	exact := b.And(b.Is(inner, term.Finite), b.Or(b.Not(b.TopBit(m)), aboveNormal))
	if _, n := scaling(b, r); n != nil {
		// An overflow is final if the second scaling is upward too.
		exact = b.Or(exact, b.Not(b.Or(b.TopBit(m), b.TopBit(n))))
		return facts{b.Implies(exact, sameMagnitude(b, r, b.Scale(x, b.Add(commonInt(b, m, n, 1)), r.Mode())))}
	}
	if factor := r.Args[1]; factor.IsConst() && m.IsConst() {
		joined := b.Scale(factor, m, r.Mode())
		if b.Scale(joined, b.Neg(b.SExt(m, m.Width()+1)), r.Mode()) == factor {
			return facts{b.Implies(exact, sameMagnitude(b, r, b.FMul(x, joined, r.Mode())))}
		}
	}
	return nil
}
