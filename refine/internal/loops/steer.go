package loops

import (
	"cmp"
	"maps"
	"slices"

	"fpverify/internal/budget"
	"fpverify/refine/internal/fastmath"
	"fpverify/refine/internal/linear"
	"fpverify/refine/internal/match"
	"fpverify/semantics"
	"fpverify/smt"
)

// steer runs the source again, with the target's choices and values wherever they play the same part.
func (s *simulation) steer() error {
	j := &judge{simulation: s, contexts: map[*smt.Term]*linear.Context{}}
	j.events = slices.ContainsFunc(s.heads, func(h *head) bool { return h.hasEvents(semantics.Source) || h.hasEvents(semantics.Target) })
	bound, err := match.Steer(s.task, s.Encoding, j)
	if err != nil {
		return err
	}
	maps.Copy(s.bound, bound)
	return s.findHeads()
}

// rewrite runs the source again, with the values of the target that its rewrite flags lead to.
func (s *simulation) rewrite() error {
	d, err := fastmath.NewPair(s.Encoding, s.task.Options.EveryFlag).Rewrite(fastmath.Changed, func() bool { return s.task.Err() != nil })
	if err != nil || len(d.Offered) == 0 {
		return cmp.Or(err, errNoSimulation)
	}
	s.Src, s.assumes, s.warnings = d.Run, d.Assumptions(), d.Warnings()
	if err := s.findHeads(); err != nil {
		return err
	}
	// A value is computed once, so it cannot follow the iterations of a loop that is still to come.
	for _, h := range s.heads {
		var before []*smt.Term
		for _, step := range s.Src.Steps[:h.arrival(semantics.Source, entering).Steps] {
			for _, x := range step.Value {
				x.Map(func(t *smt.Term) *smt.Term { before = append(before, t); return t })
			}
		}
		if slices.ContainsFunc(s.b.VarsOf(^smt.Marks(0), before...), func(v *smt.Term) bool { return s.owner[v].within(h) }) {
			return errNoSimulation
		}
	}
	return nil
}

// A judge tries only what is quick, since the segments will see to what is left.
type judge struct {
	*simulation
	events   bool
	wasted   int64
	contexts map[*smt.Term]*linear.Context
}

// Allows keeps a choice from following what varies in a loop that is still to come.
func (j *judge) Allows(choice int, t *smt.Term) bool {
	return !slices.ContainsFunc(j.b.Cone(t), func(part *smt.Term) bool {
		h := j.owner[part]
		return j.events && part.Op == smt.OpApply || h != nil && (h.Stretches[semantics.Source] == nil || h.arrival(semantics.Source, entering).Choices > choice)
	})
}

func (j *judge) RulesOut(reached, cond *smt.Term) bool {
	const small = 80
	b, context := j.b, j.contexts[reached]
	if context == nil {
		context = j.newContext(reached)
		j.contexts[reached] = context
	}
	switch {
	case context.IsArithmetic(cond):
		return context.Proves(b.Not(cond))
	case len(b.Cone(cond)) < small && context.Proves(context.Simplify(b.Not(cond))):
		return true
	}
	// Failed matches may take as much again as the search has.
	task, ticks := j.task, min(budget.MatchTicks, *j.task.Budget.Ticks/2)
	left := ticks - int64(len(b.Cone(cond)))*budget.TicksPerTerm
	if task.Budget.Ticks = &left; left <= 0 || j.wasted > *j.task.Budget.Ticks {
		return false
	}
	if task.Impossible(b, cond) {
		return true
	}
	j.wasted += ticks - left
	return false
}
