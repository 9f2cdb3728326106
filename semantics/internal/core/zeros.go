package core

import "fpverify/smt"

// Under nsz each operation chooses the sign of a zero anew, so the signs that earlier ones chose
// play no part. This file keeps those choices out of the costly terms, which both runs then share.

// blindForms holds, for a number that depends on such choices, one that does not, and that differs
// from it at most in the sign of a zero.
type blindForms map[*smt.Term]*smt.Term

// ZeroBlind returns a number that is x, unless both are zeros.
func (w *World) ZeroBlind(x *smt.Term) *smt.Term {
	known := *Part[blindForms](&w.WorldParts)
	if x.Marks&(OfSource|OfTarget) == 0 || known == nil {
		return x
	}
	if blind := known[x]; blind != nil {
		return blind
	}
	b, blind := w.B, x
	switch {
	case x.Op == smt.OpIte:
		blind = b.Ite(x.Args[0], w.ZeroBlind(x.Args[1]), w.ZeroBlind(x.Args[2]))
	case x.Op == smt.OpWithSign && known[b.FNeg(x)] != nil:
		blind = b.FNeg(known[b.FNeg(x)])
	}
	known[x] = blind
	return blind
}

// BlindTo notes that x is blind, unless both are zeros, and returns x. A replay does without.
func (w *World) BlindTo(x, blind *smt.Term) *smt.Term {
	if known := Part[blindForms](&w.WorldParts); x != blind && w.Model == nil && x.Marks&Undefs == 0 {
		if *known == nil {
			*known = blindForms{}
		}
		(*known)[x] = blind
	}
	return x
}

// WithAnyZeroSign returns x as an operation with nsz reads it. operand is its position, or -1.
func (s *Site) WithAnyZeroSign(x *smt.Term, operand int) *smt.Term {
	blind := s.ZeroBlind(x)
	return s.BlindTo(s.B.WithSign(blind, s.AnyZeroSign(x, operand)), blind)
}
