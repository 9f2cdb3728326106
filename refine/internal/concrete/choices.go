package concrete

import (
	"fpverify/semantics"
	"fpverify/smt"
)

// A sway says where the value of a term may depend on a choice of the source, or on an approximation.
type sway struct {
	b *smt.Builder
	// of holds the answers so far. It starts with the other variables that have no one value.
	of map[*smt.Term]*smt.Term
}

// over returns a condition that holds at least where t has more than one value. Where the condition
// fails for one set of choices, t is the same for all.
func (s sway) over(t *smt.Term) *smt.Term {
	b, swayed := s.b, s.of[t]
	switch {
	case swayed != nil:
		return swayed
	case t.Op == smt.OpVar:
		swayed = b.Truth(t.Marks&semantics.OfSource != 0)
	case t.Op == smt.OpApply && t.Func.Marks&(semantics.Approximate|semantics.OfSource) != 0:
		swayed = b.True
	case t.Op == smt.OpIte:
		cond, x, y := t.Args[0], t.Args[1], t.Args[2]
		swayed = b.Ite(cond, s.over(x), s.over(y))
		if s.over(cond) != b.False {
			swayed = b.Ite(s.over(cond), b.Or(s.over(x), s.over(y), b.Ne(x, y)), swayed)
		}
	case t.Op == smt.OpAnd && t.Sort == smt.Bool:
		x, y := t.Args[0], t.Args[1]
		if swayed = b.Or(s.over(x), s.over(y)); swayed != b.False {
			swayed = b.And(swayed, b.Or(s.over(x), x), b.Or(s.over(y), y))
		}
	default:
		swayed = b.False
		for _, arg := range t.Args {
			swayed = b.Or(swayed, s.over(arg))
		}
	}
	s.of[t] = swayed
	return swayed
}
