package val

import (
	"slices"

	"fpverify/smt"
)

// An Exact says that an integer is an operation on two others as whole numbers, signed or unsigned,
// Unless a condition holds that makes it poison.
type Exact struct {
	Op           smt.Op
	X, Y, Unless *smt.Term
	Signed       bool
}

// NoteExact records such a fact about n.
func (w *Builder) NoteExact(n *smt.Term, e Exact) {
	if w.exact == nil {
		w.exact = map[*smt.Term][]Exact{}
	}
	if !n.IsConst() && n != e.X && n != e.Y && !slices.Contains(w.exact[n], e) {
		w.exact[n] = append(w.exact[n], e)
	}
}

// ExactWays returns the facts about n.
func (w *Builder) ExactWays(n *smt.Term) []Exact { return w.exact[n] }

// Disjuncts lists some conditions that each imply cond.
func Disjuncts(b *smt.Builder, cond *smt.Term) []*smt.Term {
	const most = 64
	all := []*smt.Term{cond}
	for i := 0; i < len(all) && len(all) < most; i++ {
		if t := all[i]; t.Op == smt.OpNot && t.Args[0].Op == smt.OpAnd {
			all = append(all, b.Not(t.Args[0].Args[0]), b.Not(t.Args[0].Args[1]))
		}
	}
	return all
}
