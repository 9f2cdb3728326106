package refine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/verdict"
	"fpverify/semantics"
	"fpverify/smt"
)

// refuted returns the verdict for a failure, which stands only if it can be replayed.
func (c *checker) refuted(e *encoding, f *failure) verdict.Result {
	var err error
	for _, model := range c.examplesOf(e, f) {
		if err = c.replay(e, model); err == nil {
			return c.explain(e, model)
		}
	}
	return c.undecided(err)
}

// examplesOf returns models that are likely to fail as f does, the easiest to read first.
func (c *checker) examplesOf(e *encoding, f *failure) []*smt.Model {
	models := []*smt.Model{simplest(e, f.goal, tidied(e, f.goal, f.model)), f.model}
	if e.Doubtful != e.B.False {
		goal := e.B.And(f.goal, e.B.Not(e.Doubtful))
		if model, _ := c.prover.Witness(e.B, goal); model != nil {
			models = append(models, simplest(e, goal, tidied(e, goal, model)))
		}
	}
	if f.goal.Marks&semantics.Approximate != 0 {
		return append(models, c.prover.Search(e.B, f.goal)...)
	}
	if c.VerdictOnly {
		return models
	}
	for _, wish := range preferences(e, f.group) {
		goal := e.B.And(f.goal, wish)
		if models[0].Evaluate().Holds(goal) {
			break
		}
		if better, _ := c.prover.Glance(e.B, goal); better != nil {
			return append([]*smt.Model{simplest(e, goal, better)}, models...)
		}
	}
	return models
}

// preferences lists what makes a counterexample tell most: that the target gives poison, which is
// the graver fault, and that the inputs are numbers, or at least not poison.
func preferences(e *encoding, group []obligation) []*smt.Term {
	b := e.B
	defined, numbers, poisoned := b.True, b.True, b.False
	for _, x := range slices.Concat(e.Args...) {
		if defined = b.And(defined, b.Not(x.Poison)); x.IsFloat() {
			numbers = b.And(numbers, b.Not(b.IsNaN(x.Term)))
		}
	}
	for _, o := range group {
		if o.observation != nil {
			_, target := o.lanes()
			poisoned = b.Or(poisoned, b.And(o.observation.When, target.Poison))
		}
	}
	return []*smt.Term{b.And(defined, numbers, poisoned), b.And(defined, numbers), defined}
}

// replay encodes the pair again without any rewrite rule, with the inputs and the target's choices
// fixed. It fails unless no choices of the source, and no values of approximate functions, match.
func (c *checker) replay(e *encoding, model *smt.Model) error {
	c.replayTerms.Reset(true)
	w, err := e.Replay(c.replayTerms, model)
	if err != nil {
		return err
	}
	replayed, err := c.encodeIn(w, e.pair)
	if err != nil {
		return err
	}
	met := w.Settled(replayed.met(replayed.obligations...))
	switch match, err := c.prover.Witness(w.B, met); {
	case err != nil:
		return err
	case match != nil:
		return cmp.Or(errApproximation(replayed, met), errApproximation(e, e.met(e.obligations...)), errNoReplay)
	}
	return nil
}

var errNoReplay = errors.New("internal error: a counterexample did not replay")

// errApproximation names the approximate functions on which a mismatch in t rests, or is nil.
func errApproximation(e *encoding, t *smt.Term) error {
	var names []string
	for _, part := range e.B.Cone(t) {
		if part.Op == smt.OpApply && part.Func.Marks&semantics.Approximate != 0 && !slices.Contains(names, part.Func.Name) {
			names = append(names, part.Func.Name)
		}
	}
	if names == nil {
		return nil
	}
	return fmt.Errorf("the mismatch rests on an approximation of %s", strings.Join(names, ", "))
}

// simplest returns a model of the goal with values that are easy to read: no poison, ordinary
// numbers, small payloads, and no choice taken without need.
func simplest(e *encoding, goal *smt.Term, model *smt.Model) *smt.Model {
	program := e.B.Compile(goal)
	values := make([]smt.Value, len(program.Inputs))
	for i, v := range program.Inputs {
		values[i] = model.Vars[v]
	}
	const maxSteps = 3_000_000
	budget := maxSteps
	for changed := true; changed; {
		changed = false
		for i, v := range program.Inputs {
			was := values[i]
			for _, simpler := range simplerValues(v.Sort, was) {
				if budget -= program.Len() + 1; simpler == was || budget < 0 {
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
