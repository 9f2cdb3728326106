package ladder

import (
	"slices"

	"fpverify/internal/budget"
	"fpverify/smt/internal/rounding"
	"fpverify/smt/internal/term"
)

// round goes on with the proof by cases on exponents, until it has had that much work in all.
func (q *query) round(work int) answer {
	if q.rounder == nil {
		cone := q.b.Cone(q.goal)
		if len(cone) > budget.RoundingTerms || !slices.ContainsFunc(cone, func(t *term.Term) bool { return t.Op.IsArithmetic() }) {
			return answer{}
		}
		applications := slices.DeleteFunc(cone, func(t *term.Term) bool { return t.Op != term.OpApply })
		q.rounder = rounding.New(q.b, func(m *term.Model) *term.Model { return q.realModel(m, applications) }, q.goal)
		q.rounder.Cores, q.rounder.Stop = q.cores(), func() bool { return q.Err() != nil }
	}
	model, proved := q.rounder.Run(work)
	return answer{model: model, proved: proved}
}
