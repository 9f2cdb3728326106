package loops

import (
	"slices"

	"fpverify/refine/internal/cegis"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// maxPairings bounds the ways of pairing phis that are tried.
const maxPairings = 20

// ByInduction proves a pair whose loops run in step, for any number of iterations. A failure may
// start from a state that no run reaches, so it shows nothing.
func ByInduction(task proof.Task, rest proof.Rest) proof.Outcome {
	if task.Options.Inputs != nil || !semantics.HasLoop(task.Source) || !semantics.HasLoop(task.Target) {
		return rest(task)
	}
	trial := task.Trial().Within(smt.Limited)
	if trial.Origins {
		// Induction knows no licence, so it is a plain proof, and gets as little effort as those.
		trial.Origins = false
		trial = trial.Within(smt.Quick)
	}
	e := pairPhis(trial)
	if e == nil {
		return rest(task)
	}
	settleEarlyChoices(e)
	found, err := cegis.Decide(trial, e)
	if (found != nil || err != nil) && assumeInvariants(trial, e) {
		found, err = cegis.Decide(trial, e)
	}
	if found != nil || err != nil {
		return rest(task)
	}
	task.Record.Add(*trial.Record)
	task.Credit("induction")
	return proof.Proved(e)
}

// pairPhis returns the induction in which no phi is seen to differ from its partner, or nil.
func pairPhis(task proof.Task) *proof.Encoding {
	task.Induction = map[semantics.PhiLane]int{}
	for range maxPairings {
		e, err := task.Encode()
		if err != nil || gainsTermination(e) || task.Err() != nil {
			return nil
		}
		// What differs on entry is wrong for sure; what differs later may be the fault of another phi.
		if !pairAnew(task, e, 0) && !pairAnew(task, e, 1) {
			return e
		}
	}
	return nil
}

// pairAnew gives another partner to each phi that a run shows to differ from its own at that moment.
func pairAnew(task proof.Task, e *proof.Encoding, moment int) (changed bool) {
	b, m := e.B, cegis.NewMirror(e)
	for _, link := range e.Links {
		if differs := m.Of(link.Differs[moment]); differs != b.False {
			if model := task.Aside().Within(smt.Quick).Solve(b, b.And(differs, b.Not(m.Of(e.Excuse)))).Model; model != nil {
				e.Induction[link.PhiLane]++
				changed = true
			}
		}
	}
	return changed
}

// settleEarlyChoices replaces each choice that the source makes before the head of a loop. It holds
// for all iterations, so it must not depend on what the target does in the one that is looked at.
func settleEarlyChoices(e *proof.Encoding) {
	stage := map[*smt.Term]int{}
	for _, run := range []*semantics.Run{e.Src, e.Tgt} {
		for i, c := range run.Choices {
			stage[c.Var], _ = slices.BinarySearch(run.Boundaries, i+1)
		}
	}
	m := cegis.NewMirror(e)
	var settle *smt.Substitution
	settle = e.B.Substitute(semantics.OfSource, func(v *smt.Term) *smt.Term {
		if v.Op != smt.OpVar || stage[v] == len(e.Src.Boundaries) {
			return nil
		}
		later := func(other *smt.Term) bool { return stage[other] > stage[v] }
		if partner := m.PartnerOf(v); partner != nil && !slices.ContainsFunc(e.B.VarsOf(semantics.OfTarget, partner), later) {
			return partner
		}
		if neutral := e.ChoiceOf(v).Neutral; neutral != nil {
			return settle.Of(neutral)
		}
		return e.B.Zero(v.Sort)
	})
	e.Excuse = settle.Of(e.Excuse)
	for i, o := range e.Obligations {
		e.Obligations[i].Holds = settle.Of(o.Holds)
	}
	for i, v := range e.Invariants {
		e.Invariants[i] = semantics.Invariant{Subject: v.Subject, Assumed: settle.Of(v.Assumed), Kept: settle.Of(v.Kept)}
	}
}

// usefulInvariants returns the guesses about phis that play a part in what is left to prove.
func usefulInvariants(e *proof.Encoding, m *cegis.Mirror) []semantics.Invariant {
	var open []*smt.Term
	for _, o := range e.Obligations {
		open = append(open, m.Of(o.Holds))
	}
	used := map[*smt.Term]bool{}
	for _, v := range e.B.VarsOf(semantics.Input, open...) {
		used[v] = true
	}
	return slices.DeleteFunc(e.Invariants, func(g semantics.Invariant) bool {
		return !slices.ContainsFunc(e.B.VarsOf(semantics.Input, g.Subject.Term, g.Subject.Poison), func(v *smt.Term) bool { return used[v] })
	})
}

// assumeInvariants drops guesses until the rest keep each other true. Those are then assumed, and
// join the obligations. It reports whether any are left.
func assumeInvariants(task proof.Task, e *proof.Encoding) bool {
	b, m := e.B, cegis.NewMirror(e)
	for guesses := usefulInvariants(e, m); len(guesses) > 0; {
		assumed, kept := b.True, b.True
		for _, g := range guesses {
			assumed, kept = b.And(assumed, g.Assumed), b.And(kept, g.Kept)
		}
		given, count := m.Of(b.And(assumed, b.Not(e.Excuse))), len(guesses)
		answer := task.Aside().Within(smt.Quick).Solve(b, b.And(given, b.Not(m.Of(kept))))
		if answer.Model != nil {
			values := answer.Model.Evaluate()
			guesses = slices.DeleteFunc(guesses, func(g semantics.Invariant) bool { return !values.Holds(m.Of(g.Kept)) })
		} else if !answer.Proved {
			guesses = slices.DeleteFunc(guesses, func(g semantics.Invariant) bool {
				return !task.Aside().Impossible(b, b.And(given, b.Not(m.Of(g.Kept))))
			})
		}
		if len(guesses) == count {
			e.Excuse = b.Or(e.Excuse, b.Not(assumed))
			for _, g := range guesses {
				e.Obligations = append(e.Obligations, proof.Obligation{Holds: g.Kept})
			}
			return true
		}
	}
	return false
}
