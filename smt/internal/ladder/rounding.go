package ladder

import (
	"slices"

	"fpverify/internal/budget"
	"fpverify/smt/internal/rounding"
	"fpverify/smt/internal/term"
)

func rounds(t *term.Term) bool { return t.Op.IsArithmetic() && !t.IsExtension() }

// suits reports whether the goal rounds, and is small enough for a stage of the proof by cases.
func (q *query) suits(stage budget.Stage) bool {
	cone := q.b.Cone(q.goal)
	operations := len(slices.DeleteFunc(slices.Clone(cone), func(t *term.Term) bool { return !rounds(t) }))
	return operations > 0 && operations <= stage.Operations && len(cone) <= budget.RoundingTerms
}

// split goes on with the proof by cases on exponents.
func (q *query) split(stage budget.Stage) answer {
	if !q.suits(stage) {
		return answer{}
	}
	if q.splitter == nil {
		applications := slices.DeleteFunc(q.b.Cone(q.goal), func(t *term.Term) bool { return t.Op != term.OpApply })
		q.splitter = rounding.New(q.b, func(m *term.Model) *term.Model { return q.realModel(m, applications) }, q.goal)
		q.splitter.Cores, q.splitter.Stop = q.cores(), func() bool { return q.Err() != nil }
		q.splitter.Progress = func(closed, open int) { budget.Report(q.ctx, closed, open) }
	}
	defer budget.Report(q.ctx, 0, 0)
	model, proved := q.splitter.Run(stage.Work)
	return answer{model: model, proved: proved}
}

// leftToCases reports whether a Limited goal is plain arithmetic whose cases want more work. A solver
// seldom settles that, and its seconds would be missed by the Full attempt that may follow.
func (q *query) leftToCases() bool {
	return q.Effort == Limited && q.splitter != nil && q.splitter.Unfinished() && q.suits(budget.RoundingLong) &&
		!slices.ContainsFunc(q.b.Cone(q.goal), func(t *term.Term) bool { return t.Op == term.OpApply })
}

// Stuck is why a goal was left open, with the operations that most of the work went On.
type Stuck struct {
	Err error
	On  []*term.Term
}

func (s *Stuck) Error() string { return s.Err.Error() }

// Unwrap returns the cause.
func (s *Stuck) Unwrap() error { return s.Err }

// stuck adds to an error the operations that the cases were split on, or else those to which the
// abstraction last gave wrong values.
func (q *query) stuck(err error) error {
	const most = 4
	var on []*term.Term
	if q.splitter != nil {
		on = q.splitter.Obstacles()
	}
	if len(on) == 0 && q.refiner != nil {
		on = q.refiner.wrong
	}
	if len(on) == 0 {
		return err
	}
	return &Stuck{err, on[:min(len(on), most)]}
}
