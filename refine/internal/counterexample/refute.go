// Package counterexample replays a failure, simplifies it, and describes it as concrete runs.
package counterexample

import (
	"cmp"
	"errors"
	"slices"

	"fpverify/internal/budget"
	"fpverify/refine/internal/cegis"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// Refute returns the verdict for a failure, which stands only if it can be replayed.
func Refute(task proof.Task, e *proof.Encoding, f *cegis.Failure) proof.Outcome {
	task = task.Aside()
	var err error
	for _, model := range examplesOf(task, e, f) {
		if err = replay(task, e, model); err == nil {
			return proof.Outcome{Result: explain(task, e, model), Encoding: e}
		}
	}
	return task.Undecided(e, err)
}

// examplesOf returns models that are likely to fail as f does, the easiest to read first.
func examplesOf(task proof.Task, e *proof.Encoding, f *cegis.Failure) []*smt.Model {
	models := []*smt.Model{simplest(e, f.Goal, tidied(e, f.Goal, f.Model)), f.Model}
	if e.Doubtful != e.B.False {
		goal := e.B.And(f.Goal, e.B.Not(e.Doubtful))
		if model := task.Solve(e.B, goal).Model; model != nil {
			models = append(models, simplest(e, goal, tidied(e, goal, model)))
		}
	}
	if f.Goal.Marks&semantics.Approximate != 0 {
		sampling, examples := task.Within(smt.Sampling), budget.Examples
		if task.Options.Ticks > 0 {
			examples = budget.MutantExamples
		}
		for sampling.Budget.Seed = range uint64(examples) {
			model := sampling.Solve(e.B, f.Goal).Model
			if model == nil {
				break
			}
			models = append(models, model)
		}
		return models
	}
	if task.Options.VerdictOnly {
		return models
	}
	for _, wish := range preferences(e, f.Group) {
		goal := e.B.And(f.Goal, wish)
		if models[0].Evaluate().Holds(goal) {
			break
		}
		if better := task.Aside().Within(smt.Quick).Solve(e.B, goal).Model; better != nil {
			return append([]*smt.Model{simplest(e, goal, better)}, models...)
		}
	}
	return models
}

// preferences lists what makes a counterexample tell most: that the target gives poison, which is
// the graver fault, and that the inputs are numbers, or at least not poison.
func preferences(e *proof.Encoding, group []proof.Obligation) []*smt.Term {
	b := e.B
	defined, numbers, poisoned := b.True, b.True, b.False
	for _, x := range slices.Concat(e.Args...) {
		if defined = b.And(defined, b.Not(x.Poison)); x.IsFloat() {
			numbers = b.And(numbers, b.Not(b.IsNaN(x.Term)))
		}
	}
	for _, o := range group {
		if o.Observation != nil {
			_, target := o.Lanes()
			poisoned = b.Or(poisoned, b.And(o.Observation.When, target.Poison))
		}
	}
	return []*smt.Term{b.And(defined, numbers, poisoned), b.And(defined, numbers), defined}
}

// replay fails unless, on a fresh encoding of the model's run, no choices of the source, and no values
// of approximate functions, match.
func replay(task proof.Task, e *proof.Encoding, model *smt.Model) error {
	replayed, err := task.Replay(e, model)
	if err != nil {
		return err
	}
	open := replayed.Met(replayed.Obligations...)
	met := replayed.Settled(open)
	answer := task.Solve(replayed.B, met)
	if answer.Model == nil {
		return answer.Unknown
	}
	if failsWithOtherUndef(task, replayed.B, open) {
		return nil
	}
	err = errNoReplay
	if open.Marks&semantics.TargetUndef != 0 && !e.ObserveTwice {
		// Two places that the model makes one have read the undef twice, and a replay reads it once.
		err = cegis.ErrUndefOrder
	}
	return cmp.Or(replayed.Approximation(met), e.Approximation(e.Met(e.Obligations...)), err)
}

// failsWithOtherUndef looks anew for values of the target's undef. A replay reads memory in fewer steps,
// so it may not find the model's values again.
func failsWithOtherUndef(task proof.Task, b *smt.Builder, met *smt.Term) bool {
	if met.Marks&semantics.TargetUndef == 0 {
		return false
	}
	model := task.Solve(b, b.Not(met)).Model
	return model != nil && task.Solve(b, b.Substitute(semantics.TargetUndef, func(v *smt.Term) *smt.Term {
		if v.Op != smt.OpVar {
			return nil
		}
		return b.Const(v.Sort, model.Vars[v])
	}).Of(met)).Proved
}

var errNoReplay = errors.New("internal error: a counterexample did not replay")

// simplest returns a model of the goal with values that are easy to read: no poison, ordinary
// numbers, small payloads, and no choice taken without need.
func simplest(e *proof.Encoding, goal *smt.Term, model *smt.Model) *smt.Model {
	program := e.B.Compile(goal)
	values := make([]smt.Value, len(program.Inputs))
	for i, v := range program.Inputs {
		values[i] = model.Vars[v]
	}
	left := budget.Simplifying
	for changed := true; changed; {
		changed = false
		for i, v := range program.Inputs {
			was := values[i]
			for _, simpler := range simplerValues(v.Sort, was) {
				if left -= program.Len() + 1; simpler == was || left < 0 {
					break
				}
				if values[i] = simpler; !program.Run(values, model.Call).IsZero() {
					was, changed = simpler, true
					break
				}
			}
			values[i] = was
		}
	}
	return model.Clone().Assign(program.Inputs, values)
}

// simplerValues lists values of a sort, the simplest first, and then x with fewer digits.
func simplerValues(s smt.Sort, x smt.Value) []smt.Value {
	width := s.Width()
	if !s.IsFloat() {
		if width == 1 {
			return []smt.Value{{}}
		}
		return []smt.Value{{}, smt.Uint(1), smt.Value{}.WithBit(width - 1), smt.Int(2, width), smt.Ones(width)}
	}
	f := s.Format()
	var all []smt.Value
	for _, n := range []float64{1, 0, 2, 3, 0.5} {
		all = append(all, smt.Value{Bits: f.FromFloat64(n)})
	}
	for _, v := range all {
		all = append(all, smt.Value{Bits: f.Neg(v.Bits)})
	}
	if f.IsNaN(x.Bits) || f.IsInf(x.Bits) {
		return append(all, smt.Value{Bits: f.Inf()}, smt.Value{Bits: f.Neg(f.Inf())})
	}
	all = append(all, smt.Value{Bits: f.Abs(x.Bits)})
	if !f.Sign(x.Bits) {
		all = all[:len(all)-1]
	}
	for kept := 0; kept < f.Prec-1; kept += 1 + kept/2 {
		dropped := f.Prec - 1 - kept
		all = append(all, smt.Value{Bits: x.Shr(dropped).Shl(dropped)})
	}
	return all
}
