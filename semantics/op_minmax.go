package semantics

import (
	"fpverify/internal/ir"
	"fpverify/smt"
)

// nanPolicy says what a minimum or maximum makes of a number and a NaN.
type nanPolicy uint8

const (
	propagate          nanPolicy = iota // minimum
	ignore                              // minimumnum
	ignoreUnlessSignal                  // minnum: a signalling NaN may be ignored or not
)

func minMax() family {
	return family{
		"llvm.minimum":    lanewise(extremum(false, propagate)),
		"llvm.maximum":    lanewise(extremum(true, propagate)),
		"llvm.minimumnum": lanewise(extremum(false, ignore)),
		"llvm.maximumnum": lanewise(extremum(true, ignore)),
		"llvm.minnum":     lanewise(extremum(false, ignoreUnlessSignal)),
		"llvm.maxnum":     lanewise(extremum(true, ignoreUnlessSignal)),
	}
}

func extremum(greatest bool, policy nanPolicy) func(*site, []Lane) Lane {
	return func(s *site, operands []Lane) Lane {
		b := s.B
		x, y := s.readFlushed(operands[0], 0), s.readFlushed(operands[1], 1)
		if y.ID < x.ID {
			x, y = y, x
		}
		xWins := b.FLess(x, y)
		if greatest {
			xWins = b.FLess(y, x)
		}
		zeros := b.And(b.Is(x, smt.Zero), b.Is(y, smt.Zero))
		xWins = b.Or(xWins, b.And(zeros, b.Eq(b.Sign(x), s.tieSign(greatest, x, y, zeros))))
		if policy == propagate {
			return s.deliver(operands[0].Type, b.Ite(b.Or(b.IsNaN(x), xWins), x, y), operands)
		}
		number := b.Ite(b.Or(b.IsNaN(y), xWins), x, y)
		if policy == ignoreUnlessSignal {
			number = s.nanIfSignalled(number, operands...)
		}
		return s.deliver(operands[0].Type, number, operands)
	}
}

// tieSign returns the sign that wins between opposite zeros, which nsz leaves free.
func (s *site) tieSign(greatest bool, x, y, zeros *smt.Term) *smt.Term {
	b, tag, ordered := s.B, s.tag(), s.B.Truth(!greatest)
	if !s.has(ir.NSZ) || zeros == b.False {
		return ordered
	}
	c := Choice{Kind: ZeroSign, Index: -1, Subject: smt.Unsigned(x), Context: smt.Unsigned(y), Neutral: ordered}
	return s.decide(tag, c, smt.Bool, func(v *smt.Term) *smt.Term {
		return b.And(s.reached, zeros, b.Xor(b.Sign(x), b.Sign(y)), b.Xor(v, ordered))
	})
}

// nanIfSignalled returns the number that treats signalling operands as quiet, or else NaN.
func (s *site) nanIfSignalled(number *smt.Term, operands ...Lane) *smt.Term {
	b, tag, signals := s.B, s.tag(), s.B.False
	for _, x := range operands {
		signals = b.Or(signals, s.signalling(x))
	}
	if signals == b.False {
		return number
	}
	c := Choice{Kind: Signal, Index: -1, Context: number}
	heard := s.decide(tag, c, smt.Bool, func(v *smt.Term) *smt.Term { return b.And(s.reached, signals, b.Not(b.IsNaN(number)), v) })
	return b.Ite(b.And(signals, heard), b.Number(number.Format(), number.Format().NaN()), number)
}
