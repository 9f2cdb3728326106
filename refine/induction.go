package refine

import (
	"slices"

	"fpverify/semantics"
	"fpverify/smt"
)

// maxPairings bounds the ways of pairing phis that are tried.
const maxPairings = 20

// byInduction proves a pair whose loops run in step, for any number of iterations. It returns nil
// if it cannot: a failure may start from a state that no run reaches, so it shows nothing.
func (c *checker) byInduction(p pair, s semantics.Scenario) *encoding {
	if c.Inputs != nil || !semantics.HasLoop(p.source) || !semantics.HasLoop(p.target) {
		return nil
	}
	if s.Origins {
		// Induction knows no licence, so it is a plain proof, and gets as little effort as those.
		var e *encoding
		s.Origins = false
		c.prover.Quickly(func() { e = c.byInduction(p, s) })
		return e
	}
	defer c.prover.Ration()() // unrolling must have time left
	e := c.pairPhis(p, s)
	if e == nil {
		return nil
	}
	e.settleEarlyChoices()
	found, err := c.decide(e)
	if (found != nil || err != nil) && c.assumeInvariants(e) {
		found, err = c.decide(e)
	}
	if found != nil || err != nil {
		return nil
	}
	c.rules = union(c.rules, e.B.RulesUsed(), []string{"induction"})
	return e
}

// pairPhis returns the induction in which no phi is seen to differ from its partner, or nil.
func (c *checker) pairPhis(p pair, s semantics.Scenario) *encoding {
	s.Induction = &semantics.Induction{Tried: map[semantics.PhiLane]int{}}
	for range maxPairings {
		e, err := c.encode(p, s)
		if err != nil || e.gainsTermination() || c.prover.Err() != nil {
			return nil
		}
		// What differs on entry is wrong for sure; what differs later may be the fault of another phi.
		if !c.pairAnew(e, 0) && !c.pairAnew(e, 1) {
			return e
		}
	}
	return nil
}

// pairAnew gives another partner to each phi that a run shows to differ from its own at that moment.
func (c *checker) pairAnew(e *encoding, moment int) (changed bool) {
	b, m := e.B, newMirror(e)
	for _, link := range e.Links {
		if differs := m.Of(link.Differs[moment]); differs != b.False {
			if model, _ := c.prover.Glance(b, b.And(differs, b.Not(m.Of(e.excuse)))); model != nil {
				e.Induction.Tried[link.PhiLane]++
				changed = true
			}
		}
	}
	return changed
}

// settleEarlyChoices replaces each choice that the source makes before the head of a loop. It holds
// for all iterations, so it must not depend on what the target does in the one that is looked at.
func (e *encoding) settleEarlyChoices() {
	stage := map[*smt.Term]int{}
	for _, run := range []*semantics.Run{e.src, e.tgt} {
		for i, c := range run.Choices {
			stage[c.Var], _ = slices.BinarySearch(run.Boundaries, i+1)
		}
	}
	m := newMirror(e)
	var settle *smt.Substitution
	settle = e.B.Substitute(semantics.OfSource, func(v *smt.Term) *smt.Term {
		if v.Op != smt.OpVar || stage[v] == len(e.src.Boundaries) {
			return nil
		}
		later := func(other *smt.Term) bool { return stage[other] > stage[v] }
		if partner := m.partnerOf(v); partner != nil && !slices.ContainsFunc(e.B.VarsOf(semantics.OfTarget, partner), later) {
			return partner
		}
		if neutral := e.ChoiceOf(v).Neutral; neutral != nil {
			return settle.Of(neutral)
		}
		return e.B.Zero(v.Sort)
	})
	e.excuse = settle.Of(e.excuse)
	for i, o := range e.obligations {
		e.obligations[i].holds = settle.Of(o.holds)
	}
	for i, v := range e.Invariants {
		e.Invariants[i] = semantics.Invariant{Subject: v.Subject, Assumed: settle.Of(v.Assumed), Kept: settle.Of(v.Kept)}
	}
}

// usefulInvariants returns the guesses about phis that play a part in what is left to prove.
func (e *encoding) usefulInvariants(m *mirror) []semantics.Invariant {
	var open []*smt.Term
	for _, o := range e.obligations {
		open = append(open, m.Of(o.holds))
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
func (c *checker) assumeInvariants(e *encoding) bool {
	b, m := e.B, newMirror(e)
	for guesses := e.usefulInvariants(m); len(guesses) > 0; {
		assumed, kept := b.True, b.True
		for _, g := range guesses {
			assumed, kept = b.And(assumed, g.Assumed), b.And(kept, g.Kept)
		}
		given, count := m.Of(b.And(assumed, b.Not(e.excuse))), len(guesses)
		model, err := c.prover.Glance(b, b.And(given, b.Not(m.Of(kept))))
		if model != nil {
			values := model.Evaluate()
			guesses = slices.DeleteFunc(guesses, func(g semantics.Invariant) bool { return !values.Holds(m.Of(g.Kept)) })
		} else if err != nil {
			guesses = slices.DeleteFunc(guesses, func(g semantics.Invariant) bool {
				return !c.prover.Refutes(b, b.And(given, b.Not(m.Of(g.Kept))))
			})
		}
		if len(guesses) == count {
			e.excuse = b.Or(e.excuse, b.Not(assumed))
			for _, g := range guesses {
				e.obligations = append(e.obligations, obligation{holds: g.Kept})
			}
			return true
		}
	}
	return false
}
