// Package match makes the cost of a proof follow the change, as a hardware equivalence checker does.
//
// The source runs after the target, and takes the target's choices wherever it does the same. Where it
// computes a value in another way, a small proof shows that the target's value refines it, and the run
// goes on with that. So all that was not rewritten gets the same terms on both sides, and cancels.
package match

import (
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/cegis"
	"fpverify/refine/internal/counterexample"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// Prove is the tactic. It takes some of the source's freedom away, so its own failures refute nothing.
//
// At first a load that a store may have hit is known only by the version of memory that it reads, which
// keeps the terms small. That fails where stores were removed or reordered, and then loads are exact.
func Prove(task proof.Task, rest proof.Rest) proof.Outcome {
	if task.Options.NoShortcuts || task.Options.Inputs != nil || isSmall(task.Pair) {
		return rest(task)
	}
	opaque, exact := task, task
	opaque.OpaqueReads = true
	first := attempt(opaque, smt.Quick)
	if first.proved != nil {
		return proof.Proved(first.proved)
	}
	if task.Origins {
		return rest(task)
	}
	if out, refuted := refuteApart(task); refuted {
		return out
	}
	last, promising := first, opaque
	if first.approximate {
		if last = attempt(exact, smt.Quick); first.refuted {
			promising = exact
		}
	}
	if last.proved == nil && !last.hopeless && task.Budget.Effort < smt.Quick && !isOneFormula(task.Pair) {
		last = attempt(promising, smt.Limited)
	}
	if last.proved != nil {
		return proof.Proved(last.proved)
	}
	return rest(task)
}

// A result is what came of an attempt.
type result struct {
	proved *proof.Encoding
	// refuted is set if an obligation has a model, and hopeless if more effort would be in vain.
	refuted, hopeless bool
	// approximate is set if a load was opaque.
	approximate bool
}

// isOneFormula reports whether a pair is so short and plain that what is hard in it is all of it.
func isOneFormula(p proof.Pair) bool {
	return p.Source.Locals+p.Target.Locals < budget.FormulaInstructions && !p.Has(func(in *ir.Instr) bool {
		return in.Op == "load" || in.Op == "store" || in.Op == "br" || in.Op == "switch"
	})
}

func isSmall(p proof.Pair) bool {
	weight := 0
	for _, f := range []*ir.Function{p.Source, p.Target} {
		for in := range f.Instructions() {
			if weight++; in.Op == "load" || in.Op == "store" {
				weight += 3
			} else if in.Call != nil && in.Call.Callee.Func != nil {
				weight += in.Call.Callee.Func.Locals
			}
		}
	}
	return weight < budget.MatchedInstructions
}

// briefly returns a trial with the quick steps, and with SAT work for so many goals.
func briefly(task proof.Task, goals int) proof.Task {
	if task = task.Trial().Within(smt.Quick); task.Budget.Ticks == nil {
		task.Budget.Ticks = new(int64(goals) * budget.MatchTicks)
	}
	return task
}

func attempt(task proof.Task, effort smt.Effort) result {
	trial := task.Trial().Within(effort)
	trial.Origins = false
	g, err := encode(trial)
	if err != nil || task.Origins && g.roundsDifferently() {
		return result{hopeless: true}
	}
	last := trial
	if effort == smt.Quick {
		last = briefly(trial, budget.MatchedGoals)
	}
	if found, err := cegis.DecideUntilOpen(last, g.e); found != nil || err != nil {
		return result{refuted: found != nil, hopeless: found != nil && !g.unsettled, approximate: g.e.HasOpaqueLoads()}
	}
	task.Record.Add(*trial.Record)
	task.Record.Add(*last.Record)
	return result{proved: g.e}
}

// encode returns the guide that has made an encoding.
func encode(task proof.Task) (*guide, error) {
	w, err := semantics.NewWorld(task.Terms(), task.Scenario, task.Source, task.Target)
	if err != nil {
		return nil, err
	}
	e := &proof.Encoding{Pair: task.Pair, World: w}
	if e.Src, err = w.Run(task.Source, semantics.Source); err != nil {
		return nil, err
	}
	if e.Tgt, err = w.Run(task.Target, semantics.Target); err != nil {
		return nil, err
	}
	plain := e.Src
	g := newGuide(task, e, plain.UB)
	if err := g.relate(); err != nil {
		return nil, err
	}
	if loose := g.shownAsOtherNaNs(); len(loose) > 0 {
		e.Src, g = plain, newGuide(task, e, plain.UB)
		g.loose = loose
		return g, g.relate()
	}
	return g, nil
}

// relate steers the source, and states the obligations.
func (g *guide) relate() error {
	if err := g.steer(); err != nil {
		return err
	}
	if err := g.e.Relate(); err != nil {
		return err
	}
	g.settle(g.e)
	return nil
}

// A Judge decides for a proof that has more to go by than the two runs.
type Judge interface {
	// Allows reports whether a term may stand for the source's choice with that number.
	Allows(choice int, t *smt.Term) bool
	// RulesOut reports whether a condition is found never to hold where a run gets to.
	RulesOut(reached, cond *smt.Term) bool
}

// Steer replaces the source's run by one that follows the target's. It returns terms for some of the open
// choices, which the proof must keep to.
func Steer(task proof.Task, e *proof.Encoding, judge Judge) (map[*smt.Term]*smt.Term, error) {
	g := newGuide(task, e, e.Src.UB)
	g.judge = judge
	return g.bound, g.steer()
}

func (g *guide) steer() (err error) {
	e, plain := g.e, g.e.Src
	if e.Src, err = e.RunGuided(g); err != nil {
		return err
	}
	// A value that was replaced may have been the poison that made the source undefined.
	for _, f := range plain.Faults {
		if g.replaced && f.When.Marks&semantics.OfSource == 0 {
			e.Src.UB, e.Src.Faults = e.B.Or(e.Src.UB, f.When), append(e.Src.Faults, f)
		}
	}
	return nil
}

// refuteApart looks for a counterexample in which no two arguments point into one object. Every
// address is then known, so that is quick, and it is the easiest kind to read.
func refuteApart(task proof.Task) (proof.Outcome, bool) {
	if !slices.ContainsFunc(task.Source.Params, func(p *ir.Param) bool { return p.Type.Kind == ir.PointerType }) {
		return proof.Outcome{}, false
	}
	trial := task.Trial()
	trial.ArgumentsApart = true
	e, err := trial.Encode()
	if err != nil {
		return proof.Outcome{}, false
	}
	search := briefly(trial, budget.RefutedGoals)
	found, _ := cegis.Decide(search, e)
	if found == nil {
		return proof.Outcome{}, false
	}
	out := counterexample.Refute(trial, e, found)
	if out.Verdict == verdict.Invalid {
		task.Record.Add(*search.Record)
	}
	return out, out.Verdict == verdict.Invalid
}
