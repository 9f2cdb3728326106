package lemma

import (
	"fpverify/internal/smt"
	"fpverify/internal/softfloat"
)

// The lemmas here say when two operations give the same value.

// Congruence states that one operation gives one result on equal operands.
func Congruence(b *smt.Builder, r, s *smt.Term) []Instance {
	if r.Op != s.Op || r.Sort != s.Sort || r.Param != s.Param || r.Func != s.Func {
		return nil
	}
	return instances(nil, "congruence", facts{b.Implies(related(b, r, s, func(int) bool { return false }), b.Eq(r, s))})
}

// related holds where each operand of r equals that of s, or its negation where negated says so.
func related(b *smt.Builder, r, s *smt.Term, negated func(operand int) bool) *smt.Term {
	match := func(swapped bool) *smt.Term {
		all := b.True
		for i, x := range r.Args {
			y := s.Args[i]
			if swapped && i < 2 {
				y = s.Args[1-i]
			}
			all = b.And(all, equal(b, x, y, negated(i)))
		}
		return all
	}
	if r.Op == smt.OpFAdd || r.Op == smt.OpFMul || r.Op == smt.OpFMA {
		return b.Or(match(false), match(true))
	}
	return match(false)
}

func equal(b *smt.Builder, x, y *smt.Term, negated bool) *smt.Term {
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

// Negating an exact result, and the direction of rounding, keeps the magnitude. So does moving a
// sign between the factors of fma.
func oppositeOperands(b *smt.Builder, r, s *smt.Term) facts {
	if r.Sort != s.Sort || r.Mode() != mirrorImage(s.Mode()) || r.ID > s.ID {
		return nil
	}
	same := sameMagnitude(b, r, s)
	when := func(negated ...bool) *smt.Term {
		return b.Implies(related(b, r, s, func(i int) bool { return negated[i] }), same)
	}
	switch {
	case r.Op == smt.OpFMA && r.Mode() == s.Mode():
		return facts{when(true, false, true), when(false, true, true), when(true, true, false)}
	case r.Op == smt.OpFMA:
		return nil
	}
	return facts{when(true, r.Op == smt.OpFAdd)}
}

// fma is a sum where the product is exact for a plain reason, and a product where it adds zero.
func fmaSpecialCases(b *smt.Builder, r *smt.Term) facts {
	x, y, z := r.Args[0], r.Args[1], r.Args[2]
	product, unit := b.FMul(x, y, r.Mode()), one(b, r.Format())
	trivial := either(b, x, y, smt.Zero|smt.Inf)
	return facts{
		b.Implies(b.Or(trivial, sameMagnitude(b, x, unit), sameMagnitude(b, y, unit)), b.Eq(r, b.FAdd(product, z, r.Mode()))),
		b.Implies(b.And(b.Is(z, smt.Zero), b.Not(trivial)), b.Eq(r, product)),
	}
}

// An operation on a choice, or on few bits, is, where a constant is chosen, the operation on that constant, which
// the rules may know better.
func constantArm(b *smt.Builder, r *smt.Term) facts {
	var all facts
	for i, arg := range r.Args {
		const fewBits = 3
		for n := 0; !arg.Sort.IsFloat() && !arg.IsConst() && arg.Width() <= fewBits && n < 1<<arg.Width(); n++ {
			value := b.Int(int64(n), arg.Width())
			all = append(all, b.Implies(b.Eq(arg, value), b.Eq(r, b.Rebuild(r, r.Args[0], value))))
		}
		choice := smt.Unsigned(arg)
		if choice.Op != smt.OpIte {
			continue
		}
		for side, arm := range choice.Args[1:] {
			if !arm.IsConst() {
				continue
			}
			if arg != choice {
				arm = b.WithSign(arm, arg.Args[1])
			}
			args := append(facts{}, r.Args...)
			args[i] = arm
			all = append(all, b.Implies(b.Eq(choice.Args[0], b.Truth(side == 0)), b.Eq(r, b.Rebuild(r, args...))))
		}
	}
	return all
}

// scaling reads t as x * 2^n.
func scaling(b *smt.Builder, t *smt.Term) (x, n *smt.Term) {
	if t.Op == smt.OpScale {
		return t.Args[0], t.Args[1]
	}
	if t.Op == smt.OpFMul && t.Args[1].IsConst() && t.Args[1].Classes()&smt.Positive != 0 {
		if k, ok := t.Format().Log2(t.Args[1].Value.Bits); ok {
			return t.Args[0], b.Int(int64(k), smt.ExponentBits)
		}
	}
	return nil, nil
}

// A scaling by a power of two that loses nothing can join the next scaling or constant factor.
func exactScalingComposes(b *smt.Builder, r *smt.Term) facts {
	inner := smt.Unsigned(r.Args[0])
	x, m := scaling(b, inner)
	if x == nil || r.Mode() != softfloat.NearestEven || inner.Mode() != r.Mode() {
		return nil
	}
	f := r.Format()
	aboveNormal := smaller(b, b.Number(f, f.MinNormal()), inner)
	exact := b.And(b.Is(inner, smt.Finite), b.Or(b.Not(b.TopBit(m)), aboveNormal))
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

// Dividing by 2^k, k >= 0, is exact where the quotient reaches 1, and so is each step after it.
func remainderByPowerOfTwo(b *smt.Builder, r *smt.Term) facts {
	x, y, f := r.Args[0], r.Args[1], r.Format()
	if !y.IsConst() {
		return nil
	}
	if k, ok := f.Log2(y.Value.Bits); !ok || k < 0 {
		return nil
	}
	const nearest = softfloat.NearestEven
	multiple := b.FMul(b.Round(b.FDiv(x, y, nearest), softfloat.TowardZero), y, nearest)
	return facts{sameMagnitude(b, r, b.FAdd(x, b.FNeg(multiple), nearest))}
}

// In binary, the root of a rounded square that is in range is the magnitude: S. Boldo, "Stupid is
// as Stupid Does: Taking the Square Root of the Square of a Floating-Point Number" (2015).
func rootOfSquare(b *smt.Builder, r *smt.Term) facts {
	square, f := smt.Unsigned(r.Args[0]), r.Format()
	if square.Op != smt.OpFMul || r.Mode() != softfloat.NearestEven || square.Mode() != r.Mode() {
		return nil
	}
	x, y := square.Args[0], square.Args[1]
	inRange := b.And(b.Is(r.Args[0], softfloat.PosNormal), smaller(b, b.Number(f, f.MinNormal()), square))
	return facts{b.Implies(b.And(inRange, sameMagnitude(b, x, y)), b.Eq(r, b.FAbs(x)))}
}
