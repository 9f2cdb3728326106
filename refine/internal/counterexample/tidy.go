package counterexample

import (
	"slices"

	"fpverify/internal/budget"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// tidied returns a model of the goal whose environment is easy to read: small offsets, no poison in
// memory, and calls that return. Unlike simplest, it moves a function's value along with its arguments.
func tidied(e *proof.Encoding, goal *smt.Term, model *smt.Model) *smt.Model {
	cone, known := e.B.Cone(goal), model.Evaluate()
	isOpen := func(t *smt.Term) bool { return t.Op == smt.OpApply && t.Func.Marks&semantics.Approximate == 0 }
	if !slices.ContainsFunc(cone, isOpen) {
		return model
	}
	unknowns := slices.DeleteFunc(slices.Clone(cone), func(t *smt.Term) bool { return t.Op != smt.OpVar && t.Op != smt.OpApply })
	values := make([]smt.Value, len(unknowns))
	for i, t := range unknowns {
		values[i] = known.Of(t)
	}
	holds := func() *smt.Model {
		m := model.Clone()
		m.Forget(^smt.Marks(0))
		seen := m.Evaluate()
		for i, t := range unknowns {
			if t.Op == smt.OpVar {
				m.Vars[t] = values[i]
			} else {
				m.Define(t.Func, seen.Args(t), values[i])
			}
		}
		if seen.Holds(goal) {
			return m
		}
		return nil
	}
	// Equal values change together, as those of two pointers that must alias do.
	try := func(t *smt.Term, from, to smt.Value, together bool) bool {
		before := slices.Clone(values)
		for i, u := range unknowns {
			if u == t || together && u.Sort == t.Sort && values[i] == from {
				values[i] = to
			}
		}
		simpler := holds()
		if simpler == nil {
			values = before
			return false
		}
		model = simpler
		return true
	}
	left := budget.Tidying
	for range 2 {
		for i, t := range unknowns {
			if t.Sort.IsFloat() && t.Op == smt.OpVar || t.Op == smt.OpApply && !isOpen(t) || t.Marks&semantics.Input == 0 {
				continue
			}
			candidates := simplerValues(t.Sort, values[i])
			if t.Op == smt.OpApply && t.Func.Guess != nil {
				candidates = []smt.Value{t.Func.Guess(model.Evaluate().Args(t))}
			}
			for _, simpler := range candidates {
				was := values[i]
				if simpler == was || left < 0 {
					break
				}
				if left -= 2 * len(cone); try(t, was, simpler, false) || t.Sort != smt.Bool && try(t, was, simpler, true) {
					break
				}
			}
		}
	}
	return model
}
