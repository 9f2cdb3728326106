package ops

import (
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// nanPolicy says what a minimum or maximum makes of a number and a NaN.
type nanPolicy uint8

const (
	propagate          nanPolicy = iota // minimum
	ignore                              // minimumnum
	ignoreUnlessSignal                  // minnum: a signalling NaN may be ignored or not
)

func init() {
	Define(core.Family{
		"llvm.minimum":    {Run: core.Lanewise(extremum(false, propagate)), Type: "F:FF", Constrained: "x", Libm: "fminimum"},
		"llvm.maximum":    {Run: core.Lanewise(extremum(true, propagate)), Type: "F:FF", Constrained: "x", Libm: "fmaximum"},
		"llvm.minimumnum": {Run: core.Lanewise(extremum(false, ignore)), Type: "F:FF", Libm: "fminimum_num"},
		"llvm.maximumnum": {Run: core.Lanewise(extremum(true, ignore)), Type: "F:FF", Libm: "fmaximum_num"},
		"llvm.minnum":     {Run: core.Lanewise(extremum(false, ignoreUnlessSignal)), Type: "F:FF", Constrained: "x", Libm: "fmin"},
		"llvm.maxnum":     {Run: core.Lanewise(extremum(true, ignoreUnlessSignal)), Type: "F:FF", Constrained: "x", Libm: "fmax"},
	})
}

func extremum(greatest bool, policy nanPolicy) func(*core.Site, []val.Lane) val.Lane {
	return func(s *core.Site, operands []val.Lane) val.Lane {
		b := s.B
		x, y := ReadFlushed(s, operands[0], 0), ReadFlushed(s, operands[1], 1)
		if s.Rank(y, x) < 0 {
			x, y = y, x
		}
		xWins := b.FLess(x, y)
		if greatest {
			xWins = b.FLess(y, x)
		}
		zeros := b.And(b.Is(x, smt.Zero), b.Is(y, smt.Zero))
		xWins = b.Or(xWins, b.And(zeros, b.Eq(b.Sign(x), tieSign(s, greatest, x, y, zeros))))
		if policy == propagate {
			return deliver(s, operands[0].Type, b.Ite(b.Or(b.IsNaN(x), xWins), x, y), operands)
		}
		number := b.Ite(b.Or(b.IsNaN(y), xWins), x, y)
		if s.OpenExtrema && !s.FlipsZeros() && operands[0].Type.Bits <= 64 {
			number = s.Extremum(greatest, x, y)
		}
		if policy == ignoreUnlessSignal {
			number = NanIfSignalled(s, number, operands...)
		}
		return deliver(s, operands[0].Type, number, operands)
	}
}

// tieSign returns the sign that wins between opposite zeros, which nsz leaves free.
func tieSign(s *core.Site, greatest bool, x, y, zeros *smt.Term) *smt.Term {
	b, tag, ordered := s.B, s.Tag(), s.B.Truth(!greatest)
	if !s.FlipsZeros() || zeros == b.False {
		return ordered
	}
	c := core.Choice{Kind: core.ZeroSign, Index: -1, Subject: smt.Unsigned(x), Context: smt.Unsigned(y), Neutral: ordered}
	return s.Decide(tag, c, smt.Bool, func(v *smt.Term) *smt.Term {
		return b.And(s.Reached, zeros, b.Xor(b.Sign(x), b.Sign(y)), b.Xor(v, ordered))
	})
}

// NanIfSignalled returns the number that treats signalling operands as quiet, or else NaN.
func NanIfSignalled(s *core.Site, number *smt.Term, operands ...val.Lane) *smt.Term {
	b, tag, signals := s.B, s.Tag(), s.B.False
	for _, x := range operands {
		signals = b.Or(signals, s.Signalling(x))
	}
	if signals == b.False || s.Has(ir.NNaN) {
		return number
	}
	c := core.Choice{Kind: core.Signal, Index: -1, Context: number}
	heard := s.Decide(tag, c, smt.Bool, func(v *smt.Term) *smt.Term { return b.And(s.Reached, signals, b.Not(b.IsNaN(number)), v) })
	return b.Ite(b.And(signals, heard), b.Number(number.Format(), number.Format().NaN()), number)
}
