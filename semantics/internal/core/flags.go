package core

import (
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

func (s *Site) Has(flags ir.Flags) bool { return s.In.Flags&flags != 0 }

// BreaksFlags holds where an operand or result is what nnan or ninf rule out.
func (s *Site) BreaksFlags(x val.Lane) *smt.Term {
	if !s.Has(ir.NNaN|ir.NInf) || !x.IsFloat() {
		return s.B.False
	}
	barred := func(flag ir.Flags, classes softfloat.Class) *smt.Term {
		if !s.Has(flag) {
			return s.B.False
		}
		return s.B.Is(x.Term, classes)
	}
	return s.B.Or(barred(ir.NNaN, smt.NaN), barred(ir.NInf, smt.Inf))
}

// FlipsZeros reports whether nsz lets the instruction choose the sign of a zero.
func (s *Site) FlipsZeros() bool { return s.Has(ir.NSZ) && (s.Side == Target || !s.FixedZeros) }

// AnyZeroSign returns the sign that nsz lets x be read with. operand is its position, or -1.
func (s *Site) AnyZeroSign(x *smt.Term, operand int) *smt.Term {
	b, tag := s.B, s.Tag()
	blind := s.ZeroBlind(x)
	zero, sign := b.Is(blind, smt.Zero), b.Sign(x)
	if zero == b.False {
		return b.Sign(blind)
	}
	c := Choice{Kind: ZeroSign, Index: operand, Subject: smt.Unsigned(blind), Neutral: sign, BlindSign: b.Sign(blind)}
	if x.IsConst() && operand >= 0 && (s.In.Op == "fadd" || s.In.Op == "fsub" || operand == 2) {
		// Adding -0 changes nothing.
		c.Likely = b.Truth(s.In.Op != "fsub" || operand == 0)
	}
	return b.Ite(zero, s.Decide(tag, c, smt.Bool, func(v *smt.Term) *smt.Term { return b.And(s.Reached, zero, b.Xor(v, sign)) }), b.Sign(blind))
}

// UnderNSZ returns a float operand, or the result if operand is -1, with the sign that nsz allows.
func (s *Site) UnderNSZ(x val.Lane, operand int) val.Lane {
	if !s.FlipsZeros() || !x.IsFloat() || operand < 0 && !s.NSZResults {
		return x
	}
	sign, blind := s.AnyZeroSign(x.Term, operand), s.ZeroBlind(x.Term)
	if x.Encoding == nil {
		x.Term = blind
	}
	x = s.WithSigns(x, sign, x.NaN.Sign)
	s.BlindTo(x.Term, blind)
	return x
}

// Flagged applies the fast-math flags to a value that is only passed on, as by select or phi.
func (s *Site) Flagged(v val.Value) val.Value {
	if !s.Has(ir.ValueFlags) {
		return v
	}
	result := make(val.Value, len(v))
	for i, x := range v {
		s.Lane, s.Varies, s.Operands = i, nil, v[i:i+1]
		result[i] = s.PoisonIf(s.UnderNSZ(x, 0), s.BreaksFlags(x))
	}
	return result
}
