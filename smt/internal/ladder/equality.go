package ladder

import (
	"fpverify/internal/budget"
	"fpverify/smt/internal/term"
)

// byEquality splits a goal on whether a float is the same as a simpler one for which the goal tests
// it. Where it is, the simpler one takes its place, and the rewrite rules get to see that. A
// generalised fold says this way that a constant has some value, or is exact in a narrower type.
func (q *query) byEquality() answer {
	b, rest := q.b, q.goal
	var lemmas []string
	refuted := func(goal *term.Term) bool {
		if goal.IsConst() {
			return goal.IsZero()
		}
		a := (&query{Budget: q.Budget, ctx: q.ctx, b: b, goal: goal, circuit: q.circuit}).abstract(budget.Quick)
		lemmas = append(lemmas, a.lemmas...)
		return a.proved
	}
	for _, e := range equalities(b.Cone(q.goal)) {
		if !refuted(replaced(b, q.goal, e.value, e.simpler)) {
			continue
		}
		if rest = b.And(rest, b.Ne(e.value, e.simpler)); refuted(rest) {
			return answer{proved: true, lemmas: lemmas}
		}
	}
	return answer{}
}

type equality struct{ value, simpler *term.Term }

// equalities lists the floats that are compared, both ways, with a constant or an extension.
func equalities(cone []*term.Term) (list []equality) {
	isSimple := func(t *term.Term) bool { return t.IsConst() || term.Unsigned(t).IsExtension() }
	less := map[[2]*term.Term]bool{}
	for _, t := range cone {
		if t.Op != term.OpFLess || len(list) == budget.Equalities {
			continue
		}
		x, y := t.Args[0], t.Args[1]
		if less[[2]*term.Term{x, y}] = true; !less[[2]*term.Term{y, x}] {
			continue
		}
		if isSimple(x) {
			x, y = y, x
		}
		if isSimple(y) && !isSimple(x) && !term.Unsigned(x).Op.IsArithmetic() {
			list = append(list, equality{x, y})
		}
	}
	return list
}

// replaced returns the goal with fresh in each place of old.
func replaced(b *term.Builder, goal, old, fresh *term.Term) *term.Term {
	done := map[*term.Term]*term.Term{old: fresh, fresh: fresh}
	for _, t := range b.Cone(goal) {
		switch {
		case done[t] != nil:
		case len(t.Args) == 0:
			done[t] = t
		default:
			args := make([]*term.Term, len(t.Args))
			for i, arg := range t.Args {
				args[i] = done[arg]
			}
			done[t] = b.Rebuild(t, args...)
		}
	}
	return done[goal]
}
