package counterexample

import (
	"slices"

	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// surroundings returns what fixed inputs leave open, such that the source's run is worth a look: it
// is defined, and if that can be had, its pointers lie apart and its loads read 1.5, 2.5 and so on.
func surroundings(task proof.Task, e *proof.Encoding) *smt.Model {
	b, model := e.B, smt.NewModel()
	var objects []*smt.Term
	apart, tidy, numbers, whole := b.True, b.True, b.True, b.True
	for _, x := range slices.Concat(e.Args...) {
		if x.Object != nil {
			for _, other := range objects {
				apart = b.And(apart, b.Not(b.Eq(x.Object, other)))
			}
			objects, tidy = append(objects, x.Object), b.And(tidy, b.Eq(x.Term, b.Zero(x.Term.Sort)))
		}
	}
	next := 1.5
	for _, s := range e.Src.Steps {
		for _, x := range s.Value {
			whole = b.And(whole, b.Implies(s.Reached, b.Not(x.Poison)))
			if s.Instr.Op == "load" && x.IsFloat() && s.Reached != b.False {
				f := x.Term.Format()
				numbers, next = b.And(numbers, b.Eq(x.Term, b.Number(f, f.FromFloat64(next)))), next+1
			}
		}
	}
	if objects == nil && e.Excuse.Marks&semantics.Input == 0 {
		return model
	}
	goal := b.True
	for _, wish := range []*smt.Term{b.Not(e.Excuse), whole, apart, tidy, numbers} {
		if found := task.Within(smt.Quick).Solve(b, b.And(goal, wish)).Model; found != nil {
			goal, model = b.And(goal, wish), found.Clone()
		}
	}
	for _, c := range slices.Concat(e.Src.Choices, e.Tgt.Choices) {
		delete(model.Vars, c.Var)
	}
	return model
}

// shownObservation returns one that takes place, or nil. One whose values differ comes first, as a
// conditional proof must not be pictured on the part that happens to agree.
func (r *reader) shownObservation() (shown *semantics.Observation) {
	for _, o := range r.e.Obligations {
		if o.Observation == nil || !r.Holds(o.Observation.When) {
			continue
		}
		source, target := o.Lanes()
		if !r.Holds(source.Poison) && r.Of(r.e.Encode(source)) != r.Of(r.e.Encode(target)) {
			return o.Observation
		}
		if shown == nil {
			shown = o.Observation
		}
	}
	return shown
}
