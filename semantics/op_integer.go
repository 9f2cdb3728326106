package semantics

import (
	"fpverify/internal/ir"
	"fpverify/smt"
)

type binary func(b *smt.Builder, x, y *smt.Term) *smt.Term

func and(b *smt.Builder, x, y *smt.Term) *smt.Term { return b.And(x, y) }
func or(b *smt.Builder, x, y *smt.Term) *smt.Term  { return b.Or(x, y) }

func integerArithmetic() family {
	plain := func(f binary) operation {
		return lanewise(func(s *site, x []Lane) Lane { return s.integer(f(s.B, x[0].Term, x[1].Term)) })
	}
	return family{
		"add":  lanewise(wrapping((*smt.Builder).Add, false)),
		"sub":  lanewise(wrapping((*smt.Builder).Sub, false)),
		"mul":  lanewise(wrapping((*smt.Builder).Mul, true)),
		"udiv": lanewise(divide(false, false)),
		"urem": lanewise(divide(false, true)),
		"sdiv": lanewise(divide(true, false)),
		"srem": lanewise(divide(true, true)),
		"shl":  lanewise(shiftLeft),
		"lshr": lanewise(shiftRight((*smt.Builder).LShr)),
		"ashr": lanewise(shiftRight((*smt.Builder).AShr)),
		"and":  plain(and),
		"xor":  plain((*smt.Builder).Xor),
		"or": lanewise(func(s *site, x []Lane) Lane {
			return s.promising(s.B.Or(x[0].Term, x[1].Term), ir.Disjoint, func() *smt.Term { return s.B.IsZero(s.B.And(x[0].Term, x[1].Term)) })
		}),
		"icmp":  lanewise(compareIntegers),
		"trunc": lanewise(truncateInteger),
		"sext":  lanewise(signExtend),
		"zext":  lanewise(zeroExtend),
	}
}

// promising returns n, which is poison where the instruction has the flag and breaks its promise.
func (s *site) promising(n *smt.Term, flag ir.Flags, kept func() *smt.Term) Lane {
	if !s.has(flag) {
		return s.integer(n)
	}
	return s.poisonIf(s.integer(n), s.B.Not(kept()))
}

// unwrapped returns n, which under nsw and nuw is poison where it is not exact as that kind of number.
func (s *site) unwrapped(n *smt.Term, exact func(signed bool) *smt.Term) Lane {
	signed := s.promising(n, ir.NSW, func() *smt.Term { return exact(true) })
	return s.poisonIf(s.promising(n, ir.NUW, func() *smt.Term { return exact(false) }), signed.Poison)
}

func extend(b *smt.Builder, x *smt.Term, width int, signed bool) *smt.Term {
	if signed {
		return b.SExt(x, width)
	}
	return b.ZExt(x, width)
}

// fits holds where f, on operands of that signedness, has a result of their width.
func fits(b *smt.Builder, f binary, x, y *smt.Term, signed, doubles bool) *smt.Term {
	width := x.Width() + 1
	if doubles {
		width = 2 * x.Width()
	}
	wide := f(b, extend(b, x, width, signed), extend(b, y, width, signed))
	return b.Eq(wide, extend(b, b.Extract(wide, 0, x.Width()), width, signed))
}

func wrapping(f binary, doubles bool) func(*site, []Lane) Lane {
	return func(s *site, v []Lane) Lane {
		x, y := v[0].Term, v[1].Term
		return s.unwrapped(f(s.B, x, y), func(signed bool) *smt.Term { return fits(s.B, f, x, y, signed, doubles) })
	}
}

func divide(signed, remainder bool) func(*site, []Lane) Lane {
	return func(s *site, v []Lane) Lane {
		b, x, y := s.B, v[0].Term, v[1].Term
		s.fault(v[1].Poison, "the divisor is poison")
		s.fault(b.IsZero(y), "the divisor is zero")
		negativeQuotient, negativeRemainder := b.False, b.False
		if signed {
			s.fault(b.And(b.IsZero(b.Not(y)), b.Or(v[0].Poison, b.Eq(x, b.MinInt(x.Width())))), "the division overflows")
			negativeQuotient, negativeRemainder = b.Xor(b.TopBit(x), b.TopBit(y)), b.TopBit(x)
			x, y = b.Abs(x), b.Abs(y)
		}
		if remainder {
			return s.integer(b.Ite(negativeRemainder, b.Neg(b.URem(x, y)), b.URem(x, y)))
		}
		quotient := b.Ite(negativeQuotient, b.Neg(b.UDiv(x, y)), b.UDiv(x, y))
		return s.promising(quotient, ir.Exact, func() *smt.Term { return b.IsZero(b.URem(x, y)) })
	}
}

// shiftsTooFar holds where an amount is at least its own width.
func shiftsTooFar(b *smt.Builder, amount *smt.Term) *smt.Term {
	return b.ULess(b.Int(int64(amount.Width()-1), amount.Width()), amount)
}

// shiftKeepsValue holds where shifting x left by n loses no digit.
func shiftKeepsValue(b *smt.Builder, x, n *smt.Term, signed bool) *smt.Term {
	if signed {
		return b.Eq(b.AShr(b.Shl(x, n), n), x)
	}
	return b.Eq(b.LShr(b.Shl(x, n), n), x)
}

func shiftLeft(s *site, v []Lane) Lane {
	b, x, n := s.B, v[0].Term, v[1].Term
	result := s.unwrapped(b.Shl(x, n), func(signed bool) *smt.Term { return shiftKeepsValue(b, x, n, signed) })
	return s.poisonIf(result, shiftsTooFar(b, n))
}

func shiftRight(f binary) func(*site, []Lane) Lane {
	return func(s *site, v []Lane) Lane {
		b, x, n := s.B, v[0].Term, v[1].Term
		result := s.promising(f(b, x, n), ir.Exact, func() *smt.Term { return b.Eq(b.Shl(f(b, x, n), n), x) })
		return s.poisonIf(result, shiftsTooFar(b, n))
	}
}

func signExtend(s *site, x []Lane) Lane {
	if s.signExtended == nil {
		s.signExtended = map[*smt.Term]bool{}
	}
	s.signExtended[x[0].Term] = true
	return s.integer(s.B.SExt(x[0].Term, s.in.Type.Scalar().Bits))
}

// zeroExtend with nneg is either extension, so it takes the one that the source may have used.
func zeroExtend(s *site, x []Lane) Lane {
	n := extend(s.B, x[0].Term, s.in.Type.Scalar().Bits, s.has(ir.NNeg) && s.signExtended[x[0].Term])
	return s.promising(n, ir.NNeg, func() *smt.Term { return s.B.Not(s.B.TopBit(x[0].Term)) })
}

func truncateInteger(s *site, v []Lane) Lane {
	b, x := s.B, v[0].Term
	low := b.Extract(x, 0, s.in.Type.Scalar().Bits)
	return s.unwrapped(low, func(signed bool) *smt.Term { return b.Eq(x, extend(b, low, x.Width(), signed)) })
}

func compareIntegers(s *site, v []Lane) Lane {
	b, x, y := s.B, v[0].Term, v[1].Term
	if v[0].Type.Kind == ir.PointerType {
		x, y = s.compared(v[0], v[1])
	}
	var holds *smt.Term
	less := b.ULess
	if s.in.Pred[0] == 's' {
		less = b.SLess
	}
	switch s.in.Pred[len(s.in.Pred)-2:] {
	case "eq":
		holds = b.Eq(x, y)
	case "ne":
		holds = b.Ne(x, y)
	case "lt":
		holds = less(x, y)
	case "gt":
		holds = less(y, x)
	case "le":
		holds = b.Not(less(y, x))
	default:
		holds = b.Not(less(x, y))
	}
	return s.promising(holds, ir.SameSign, func() *smt.Term { return b.Eq(b.TopBit(x), b.TopBit(y)) })
}
