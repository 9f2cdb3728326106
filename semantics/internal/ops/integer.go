package ops

import (
	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

type binary func(b *smt.Builder, x, y *smt.Term) *smt.Term

func and(b *smt.Builder, x, y *smt.Term) *smt.Term { return b.And(x, y) }
func or(b *smt.Builder, x, y *smt.Term) *smt.Term  { return b.Or(x, y) }

func init() {
	plain := func(f binary) core.Operation {
		return core.Lanewise(func(s *core.Site, x []val.Lane) val.Lane { return s.Integer(f(s.B, x[0].Term, x[1].Term)) })
	}
	Define(core.Family{
		"add":  {Run: core.Lanewise(wrapping((*smt.Builder).Add, smt.OpAdd))},
		"sub":  {Run: core.Lanewise(wrapping((*smt.Builder).Sub, smt.OpSub))},
		"mul":  {Run: core.Lanewise(wrapping((*smt.Builder).Mul, smt.OpMul))},
		"udiv": {Run: core.Lanewise(divide(false, false))},
		"urem": {Run: core.Lanewise(divide(false, true))},
		"sdiv": {Run: core.Lanewise(divide(true, false))},
		"srem": {Run: core.Lanewise(divide(true, true))},
		"shl":  {Run: core.Lanewise(shiftLeft)},
		"lshr": {Run: core.Lanewise(shiftRight((*smt.Builder).LShr))},
		"ashr": {Run: core.Lanewise(shiftRight((*smt.Builder).AShr))},
		"and":  {Run: plain(and)},
		"xor":  {Run: plain((*smt.Builder).Xor)},
		"or": {Run: core.Lanewise(func(s *core.Site, x []val.Lane) val.Lane {
			b, p, q := s.B, x[0].Term, x[1].Term
			n := b.Or(p, q)
			return promising(s, n, ir.Disjoint, func() *smt.Term {
				return exactly(s, n, smt.OpAdd, p, q, true, exactly(s, n, smt.OpAdd, p, q, false, b.IsZero(b.And(p, q))))
			})
		})},
		"trunc": {Run: core.Lanewise(truncateInteger)},
		"sext":  {Run: core.Lanewise(signExtend)},
		"zext":  {Run: core.Lanewise(zeroExtend)},
	})
}

// promising returns n, which is poison where the instruction has the flag and breaks its promise.
func promising(s *core.Site, n *smt.Term, flag ir.Flags, kept func() *smt.Term) val.Lane {
	if !s.Has(flag) {
		return s.Integer(n)
	}
	return s.PoisonIf(s.Integer(n), s.B.Not(kept()))
}

// unwrapped returns n, which under nsw and nuw is poison where it is not exact as that kind of number.
func unwrapped(s *core.Site, n *smt.Term, exact func(signed bool) *smt.Term) val.Lane {
	signed := promising(s, n, ir.NSW, func() *smt.Term { return exact(true) })
	return s.PoisonIf(promising(s, n, ir.NUW, func() *smt.Term { return exact(false) }), signed.Poison)
}

func extend(b *smt.Builder, x *smt.Term, width int, signed bool) *smt.Term {
	if signed {
		return b.SExt(x, width)
	}
	return b.ZExt(x, width)
}

// Fits holds where f, on operands of that signedness, has a result of their width.
func Fits(b *smt.Builder, f binary, x, y *smt.Term, signed, doubles bool) *smt.Term {
	width := x.Width() + 1
	if doubles {
		width = 2 * x.Width()
	}
	wide := f(b, extend(b, x, width, signed), extend(b, y, width, signed))
	return b.Eq(wide, extend(b, b.Extract(wide, 0, x.Width()), width, signed))
}

// exactly notes that n is an operation on whole numbers where kept holds, and returns kept.
func exactly(s *core.Site, n *smt.Term, op smt.Op, x, y *smt.Term, signed bool, kept *smt.Term) *smt.Term {
	if op == smt.OpMul && x.IsConst() {
		x, y = y, x
	}
	s.NoteExact(n, val.Exact{Op: op, X: x, Y: y, Signed: signed, Unless: s.B.Not(kept)})
	return kept
}

func wrapping(f binary, op smt.Op) func(*core.Site, []val.Lane) val.Lane {
	return func(s *core.Site, v []val.Lane) val.Lane {
		x, y := v[0].Term, v[1].Term
		n := f(s.B, x, y)
		return unwrapped(s, n, func(signed bool) *smt.Term {
			fits := Fits(s.B, f, x, y, signed, op == smt.OpMul)
			if signed && op == smt.OpMul && x == y {
				// A square that fits is not negative, which would be slow to find out.
				fits = s.B.And(fits, s.B.Not(s.B.TopBit(n)))
			}
			return exactly(s, n, op, x, y, signed, fits)
		})
	}
}

func divide(signed, remainder bool) func(*core.Site, []val.Lane) val.Lane {
	return func(s *core.Site, v []val.Lane) val.Lane {
		b, x, y := s.B, v[0].Term, v[1].Term
		s.Fault(v[1].Poison, fault.Poison, "the divisor")
		s.Fault(b.IsZero(y), fault.ZeroDivisor)
		negativeQuotient, negativeRemainder := b.False, b.False
		if signed {
			s.Fault(b.And(b.IsZero(b.Not(y)), b.Or(v[0].Poison, b.Eq(x, b.MinInt(x.Width())))), fault.DivisionOverflow)
			negativeQuotient, negativeRemainder = b.Xor(b.TopBit(x), b.TopBit(y)), b.TopBit(x)
			x, y = b.Abs(x), b.Abs(y)
		}
		if remainder {
			return s.Integer(b.Ite(negativeRemainder, b.Neg(b.URem(x, y)), b.URem(x, y)))
		}
		quotient := b.Ite(negativeQuotient, b.Neg(b.UDiv(x, y)), b.UDiv(x, y))
		return promising(s, quotient, ir.Exact, func() *smt.Term { return b.IsZero(b.URem(x, y)) })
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

func shiftLeft(s *core.Site, v []val.Lane) val.Lane {
	b, x, n := s.B, v[0].Term, v[1].Term
	result := unwrapped(s, b.Shl(x, n), func(signed bool) *smt.Term {
		return exactly(s, b.Shl(x, n), smt.OpShl, x, n, signed, shiftKeepsValue(b, x, n, signed))
	})
	return s.PoisonIf(result, shiftsTooFar(b, n))
}

func shiftRight(f binary) func(*core.Site, []val.Lane) val.Lane {
	return func(s *core.Site, v []val.Lane) val.Lane {
		b, x, n := s.B, v[0].Term, v[1].Term
		result := promising(s, f(b, x, n), ir.Exact, func() *smt.Term { return b.Eq(b.Shl(f(b, x, n), n), x) })
		return s.PoisonIf(result, shiftsTooFar(b, n))
	}
}

// signExtended holds the operands of sext.
type signExtended map[*smt.Term]bool

func signExtend(s *core.Site, x []val.Lane) val.Lane {
	seen := core.Part[signExtended](&s.WorldParts)
	if *seen == nil {
		*seen = signExtended{}
	}
	(*seen)[x[0].Term] = true
	return s.Integer(s.B.SExt(x[0].Term, s.In.Type.Scalar().Bits))
}

// zeroExtend with nneg is either extension, so it takes the one that the source may have used.
func zeroExtend(s *core.Site, x []val.Lane) val.Lane {
	n := extend(s.B, x[0].Term, s.In.Type.Scalar().Bits, s.Has(ir.NNeg) && (*core.Part[signExtended](&s.WorldParts))[x[0].Term])
	return promising(s, n, ir.NNeg, func() *smt.Term { return s.B.Not(s.B.TopBit(x[0].Term)) })
}

func truncateInteger(s *core.Site, v []val.Lane) val.Lane {
	b, x := s.B, v[0].Term
	low := b.Extract(x, 0, s.In.Type.Scalar().Bits)
	return unwrapped(s, low, func(signed bool) *smt.Term { return b.Eq(x, extend(b, low, x.Width(), signed)) })
}

// CompareIntegers returns the result of icmp.
func CompareIntegers(s *core.Site, x, y *smt.Term) val.Lane {
	b := s.B
	var holds *smt.Term
	less := b.ULess
	if s.In.Pred[0] == 's' {
		less = b.SLess
	}
	switch s.In.Pred[len(s.In.Pred)-2:] {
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
	return promising(s, holds, ir.SameSign, func() *smt.Term { return b.Eq(b.TopBit(x), b.TopBit(y)) })
}
