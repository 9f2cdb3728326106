package ladder

import (
	"slices"

	"fpverify/internal/budget"
	"fpverify/smt/internal/term"
)

// shallow tries to refute a large goal with a new variable in the place of each term that lies more
// than so many operations below its conditions. That only adds models. What two large functions have in
// common then costs nothing.
func (q *query) shallow(depth int) answer {
	b := q.b
	if b.Size() < budget.ShallowTerms {
		return answer{}
	}
	cone := b.Cone(q.goal)
	if len(cone) < budget.ShallowTerms {
		return answer{}
	}
	// room is how many more operations are kept from a term down, plus one.
	room, kept := map[*term.Term]int{q.goal: depth + 1}, 0
	for _, t := range slices.Backward(cone) {
		if left := room[t] - weight(t); room[t] > 0 && left > 0 && t.Op != term.OpApply {
			for _, arg := range t.Args {
				room[arg] = max(room[arg], left)
			}
			kept++
		}
	}
	if 3*kept > 2*len(cone) && depth > 0 {
		return answer{}
	}
	cut := make(map[*term.Term]*term.Term, kept)
	for _, t := range cone {
		switch {
		case room[t] == 0:
		case t.IsConst() || t.Op == term.OpVar:
			cut[t] = t
		case t.Op == term.OpApply || room[t] <= weight(t):
			cut[t] = b.Var(t.Sort, 0)
		default:
			var args [3]*term.Term
			for i, arg := range t.Args {
				args[i] = cut[arg]
			}
			cut[t] = b.Rebuild(t, args[:len(t.Args)]...)
		}
	}
	if cut[q.goal].IsConst() {
		return answer{proved: cut[q.goal].IsZero()}
	}
	a := (&query{Budget: q.Budget, ctx: q.ctx, b: b, goal: cut[q.goal], circuit: q.circuit}).abstract(budget.Shallow)
	a.model = nil
	return a
}

// weight is 1 for an operation that takes a circuit of some size, and 0 for logic and wiring.
func weight(t *term.Term) int {
	const narrow = 8
	switch {
	case t.Op.IsArithmetic():
		return 1
	case t.Width() <= narrow, t.Op == term.OpExtract, t.Op == term.OpConcat, t.Op == term.OpSExt, t.Op == term.OpWithSign:
		return 0
	}
	return 1
}
