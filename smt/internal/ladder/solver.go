package ladder

import (
	"context"
	"errors"
	"slices"

	"fpverify/internal/budget"
	"fpverify/smt/internal/external"
	"fpverify/smt/internal/term"
)

var errBadModel = errors.New("the solver gave a model that does not satisfy its query")

// A Solver decides SMT-LIB scripts. It must be safe for concurrent use.
type Solver interface {
	Solve(context.Context, external.Query) (external.Answer, error)
}

// solve sends the exact goal to the solver. Where an enumeration or more cases can follow, the
// solver gets a share of the work.
func (q *query) solve() answer {
	switch _, work := q.enumeration(); {
	case q.leftToCases():
		return answer{}
	case q.Effort == Limited:
		return q.solveWithin(budget.SolverWork)
	case !q.NoShortcuts && work <= budget.Enumeration:
		return q.solveWithin(1 + work/uint64(q.cores())/budget.WordsPerSolverWork)
	case q.splitter != nil && q.splitter.Unfinished():
		q.hurried = true
		return q.solveWithin(budget.SolverWorkBeforeCases)
	}
	return q.solveWithin(0)
}

func (q *query) solveAtLength() answer {
	if !q.hurried {
		return answer{}
	}
	return q.solveWithin(0)
}

func (q *query) solveWithin(limit uint64) answer {
	a, candidate := q.ask(q.goal, nil, limit)
	if candidate != nil {
		q.failure = errBadModel
	}
	return a
}

// solveInPart leaves the arithmetic opaque, under the lemmas so far, and makes an operation exact
// only when a model gives it a wrong value on right operands. What the rewrite did not touch then
// costs the solver nothing.
func (q *query) solveInPart() answer {
	if q.leftToCases() {
		return answer{}
	}
	const fewOperations = 3
	var operations []*term.Term
	height := map[*term.Term]int{}
	for _, t := range q.b.Cone(q.goal) {
		for _, arg := range t.Args {
			height[t] = max(height[t], height[arg])
		}
		if rounds(t) {
			operations, height[t] = append(operations, t), height[t]+1
		}
	}
	slices.SortStableFunc(operations, func(t, u *term.Term) int { return height[t] - height[u] })
	exact := map[*term.Term]bool{}
	for len(operations) > fewOperations && len(exact) < len(operations) {
		opaque := func(t *term.Term) bool { return rounds(t) && !exact[t] }
		a, candidate := q.ask(q.b.And(q.refiner.conditions...), opaque, budget.SolverWork)
		if candidate == nil {
			if a.proved {
				a.lemmas = q.refiner.names
			}
			return a
		}
		claims := candidate.Evaluate()
		first := slices.IndexFunc(operations, func(t *term.Term) bool { return claims.FromArgs(t) != claims.Of(t) })
		if first < 0 {
			break
		}
		exact[operations[first]] = true
	}
	return answer{}
}

// ask sends a condition that follows from the goal to the solver. A model of it that is none of the
// goal comes back as a candidate.
func (q *query) ask(condition *term.Term, opaque func(*term.Term) bool, work uint64) (a answer, candidate *term.Model) {
	if q.Solver == nil {
		q.failure = external.ErrMissing
		return a, nil
	}
	script := q.b.Script(condition, opaque)
	reply, err := q.Solver.Solve(q.ctx, external.Query{Script: script.Text, Values: script.Names, Floats: script.Floats, Work: work})
	if q.failure = err; err != nil || !reply.Sat {
		return answer{proved: err == nil}, nil
	}
	candidate = term.NewModel()
	for i, t := range script.Unknowns {
		candidate.Vars[t] = q.b.Const(t.Sort, term.FromBig(reply.Values[i], t.Width())).Value
	}
	if a.model = q.realModel(candidate, slices.DeleteFunc(script.Unknowns, func(t *term.Term) bool { return t.Op == term.OpVar })); a.model != nil {
		return a, nil
	}
	return a, candidate
}
