package ops

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/smt"
)

// pastZeros applies an operation to the ZeroBlind forms of its operands, and then mends the sign of
// a zero result. fromZeros says where the signs of zero operands decide the result, which is then a
// zero, and whether that is negative.
func pastZeros(s *core.Site, x []*smt.Term, op func(x []*smt.Term) *smt.Term, fromZeros func(zero, sign []*smt.Term) (where, negative *smt.Term)) *smt.Term {
	b, blind := s.B, make([]*smt.Term, len(x))
	for i := range x {
		blind[i] = s.ZeroBlind(x[i])
	}
	if slices.Equal(x, blind) || s.Rounding != softfloat.NearestEven {
		return op(x)
	}
	var zero, signs, blindSigns []*smt.Term
	for i := range x {
		zero, signs, blindSigns = append(zero, b.Is(blind[i], smt.Zero)), append(signs, b.Sign(x[i])), append(blindSigns, b.Sign(blind[i]))
	}
	where, negative := fromZeros(zero, signs)
	_, blindNegative := fromZeros(zero, blindSigns)
	result := op(blind)
	// Written as a change of sign, it vanishes where no choice changes anything.
	return s.BlindTo(b.WithSign(result, b.Xor(b.Sign(result), b.And(where, b.Xor(negative, blindNegative)))), result)
}

func add(s *core.Site, x []*smt.Term) *smt.Term {
	b := s.B
	return pastZeros(s, x, func(x []*smt.Term) *smt.Term { return b.FAdd(x[0], x[1], s.Rounding) },
		func(zero, sign []*smt.Term) (_, _ *smt.Term) { return b.And(zero[0], zero[1]), b.And(sign[0], sign[1]) })
}

func squareRoot(s *core.Site, x []*smt.Term) *smt.Term {
	return pastZeros(s, x, func(x []*smt.Term) *smt.Term { return s.B.Sqrt(x[0], s.Rounding) },
		func(zero, sign []*smt.Term) (_, _ *smt.Term) { return zero[0], sign[0] })
}

func fusedMultiplyAdd(s *core.Site, x []*smt.Term) *smt.Term {
	b := s.B
	return pastZeros(s, x, func(x []*smt.Term) *smt.Term { return b.FMA(x[0], x[1], x[2], s.Rounding) },
		func(zero, sign []*smt.Term) (_, _ *smt.Term) {
			return b.And(b.Or(zero[0], zero[1]), zero[2]), b.And(b.Xor(sign[0], sign[1]), sign[2])
		})
}

// The builder keeps the sign of a product or a quotient apart by itself.

func multiply(s *core.Site, x []*smt.Term) *smt.Term {
	return s.BlindTo(s.B.FMul(x[0], x[1], s.Rounding), s.B.FMul(s.ZeroBlind(x[0]), s.ZeroBlind(x[1]), s.Rounding))
}

func floatQuotient(s *core.Site, x []*smt.Term) *smt.Term {
	divisor := x[1]
	if s.Has(ir.NInf) {
		divisor = s.ZeroBlind(divisor) // its sign at zero is that of poison
	}
	return s.BlindTo(s.B.FDiv(x[0], divisor, s.Rounding), s.B.FDiv(s.ZeroBlind(x[0]), divisor, s.Rounding))
}
