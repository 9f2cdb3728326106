package loops

import (
	"slices"

	"fpverify/refine/internal/linear"
	"fpverify/semantics"
	"fpverify/smt"
)

// holdsByCases splits a goal on the test of integers that selects most often in it, up to a depth. Two sides
// may take one value on different paths, or load it from addresses that are equal only on that path.
func (t *trial) holdsByCases(holds *smt.Term, facts []*smt.Term, context *linear.Context, depth int) bool {
	if depth == 0 || *t.work < 0 {
		return false
	}
	var test *smt.Term
	selections := map[*smt.Term]int{}
	for _, part := range t.b.Cone(holds) {
		if part.Op == smt.OpIte && part.Args[0].Op != smt.OpVar && context.IsArithmetic(part.Args[0]) && !context.IsArithmetic(part) {
			if selections[part.Args[0]]++; selections[part.Args[0]] > selections[test] {
				test = part.Args[0]
			}
		}
	}
	if test == nil {
		return false
	}
	return !slices.ContainsFunc([]*smt.Term{test, t.b.Not(test)}, func(given *smt.Term) bool {
		facts := append([]*smt.Term{given}, facts...)
		context := t.newContext(far, facts)
		left := t.reduced(context, t.newGrouper(), holds)
		return left != t.b.True && !t.holdsByCases(left, facts, context, depth-1)
	})
}

// holdsByItsPremise simplifies an implication under its own premise. That a reduction is not poison often
// settles which operands it has.
func (t *trial) holdsByItsPremise(holds *smt.Term, facts []*smt.Term) bool {
	if holds.Op != smt.OpNot || holds.Args[0].Op != smt.OpAnd {
		return false
	}
	var premises, rest []*smt.Term
	for work := []*smt.Term{holds.Args[0]}; len(work) > 0; work = work[1:] {
		switch part := work[0]; {
		case part.Op == smt.OpAnd:
			work = append(work, part.Args...)
		case part.Marks&semantics.Approximate == 0:
			premises = append(premises, part)
		default:
			rest = append(rest, part)
		}
	}
	context, groups, fails := t.newContext(far, slices.Concat(premises, facts)), t.newGrouper(), t.b.And(rest...)
	// What one round finds not to be NaN lets the next drop an operand.
	for range 3 {
		fails = groups.normal(context.Simplify(fails))
	}
	return context.Proves(t.b.Not(fails))
}
