package semantics

import (
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/smt"
)

func (s *site) has(flags ir.Flags) bool { return s.in.Flags&flags != 0 }

// breaksFlags holds where an operand or result is what nnan or ninf rule out.
func (s *site) breaksFlags(x Lane) *smt.Term {
	if !s.has(ir.NNaN|ir.NInf) || !x.IsFloat() {
		return s.B.False
	}
	barred := func(flag ir.Flags, classes softfloat.Class) *smt.Term {
		if !s.has(flag) {
			return s.B.False
		}
		return s.B.Is(x.Term, classes)
	}
	return s.B.Or(barred(ir.NNaN, smt.NaN), barred(ir.NInf, smt.Inf))
}

// anyZeroSign returns the sign that nsz lets x be read with. operand is its position, or -1.
func (s *site) anyZeroSign(x *smt.Term, operand int) *smt.Term {
	b, tag := s.B, s.tag()
	zero, sign := b.Is(x, smt.Zero), b.Sign(x)
	if zero == b.False {
		return sign
	}
	c := Choice{Kind: ZeroSign, Index: operand, Subject: smt.Unsigned(x), Neutral: sign}
	if x.IsConst() && operand >= 0 && (s.in.Op == "fadd" || s.in.Op == "fsub" || operand == 2) {
		// Adding -0 changes nothing.
		c.Likely = b.Truth(s.in.Op != "fsub" || operand == 0)
	}
	return b.Ite(zero, s.decide(tag, c, smt.Bool, func(v *smt.Term) *smt.Term { return b.And(s.reached, zero, b.Xor(v, sign)) }), sign)
}

// underNSZ returns a float operand, or the result if operand is -1, with the sign that nsz allows.
func (s *site) underNSZ(x Lane, operand int) Lane {
	if !s.has(ir.NSZ) || !x.IsFloat() || operand < 0 && !s.NSZResults {
		return x
	}
	return s.withSigns(x, s.anyZeroSign(x.Term, operand), x.NaN.Sign)
}

// flagged applies the fast-math flags to a value that is only passed on, as by select or phi.
func (s *site) flagged(v Value) Value {
	if !s.has(ir.ValueFlags) {
		return v
	}
	result := make(Value, len(v))
	for i, x := range v {
		s.lane, s.varies, s.operands = i, nil, v[i:i+1]
		result[i] = s.poisonIf(s.underNSZ(x, 0), s.breaksFlags(x))
	}
	return result
}
