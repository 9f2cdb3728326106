package prove

import (
	"context"
	"errors"

	"fpverify/internal/smt"
	"fpverify/internal/solver"
)

var errBadModel = errors.New("the solver gave a model that does not satisfy its query")

// solve sends the exact goal to the solver. Where an enumeration would end in time, the solver
// gets a share of that time.
func (q *query) solve() answer {
	if q.Solver == nil {
		q.failure = solver.ErrMissing
		return answer{}
	}
	ctx := q.ctx
	if !q.NoShortcuts && q.enumeration() < q.timeLeft() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, min(q.enumeration(), q.timeLeft()-q.enumeration())/2)
		defer cancel()
	}
	script := q.b.Script(q.goal)
	if q.DumpSMT != nil {
		if q.failure = q.DumpSMT(script.Text); q.failure != nil {
			return answer{}
		}
	}
	reply, err := q.Solver.Solve(ctx, solver.Query{Script: script.Text, Values: script.Names, Floats: script.Floats})
	if q.failure = err; err != nil || !reply.Sat {
		return answer{proved: err == nil}
	}
	candidate := smt.NewModel()
	var applications []*smt.Term
	for i, t := range script.Unknowns {
		candidate.Vars[t] = q.b.Const(t.Sort, smt.FromBig(reply.Values[i], t.Width())).Value
		if t.Op == smt.OpApply {
			applications = append(applications, t)
		}
	}
	q.failure = errBadModel
	return answer{model: q.realModel(candidate, applications)}
}
