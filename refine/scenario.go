package refine

import (
	"errors"

	"fpverify/internal/verdict"
	"fpverify/semantics"
	"fpverify/smt"
)

// inScenario decides a pair, with assumptions only if it needs them. The encoding is nil if the
// pair could not be encoded.
func (c *checker) inScenario(p pair, s semantics.Scenario) (verdict.Result, *encoding) {
	result, e := c.attempt(p, s)
	if e == nil || result.Verdict != verdict.Unknown || len(e.Assumptions) == 0 || s.Assume || c.prover.Err() != nil {
		return result, e
	}
	s.Assume = true
	return c.attempt(p, s)
}

func (c *checker) attempt(p pair, s semantics.Scenario) (verdict.Result, *encoding) {
	if e := c.byInduction(p, s); e != nil {
		return c.proved(e), e
	}
	if early, e := c.inFewIterations(p, s); early.Verdict == verdict.Invalid {
		return early, e
	}
	e, err := c.encode(p, s)
	if err != nil {
		return c.undecided(err), nil
	}
	if s.Origins {
		return c.underLicences(e), e
	}
	found, err := c.decide(e)
	c.rules = union(c.rules, e.B.RulesUsed())
	switch {
	case errors.Is(err, errUndefOrder) && !s.ObserveTwice:
		s.ObserveTwice = true
		if twice, _ := c.attempt(p, s); twice.Verdict == verdict.Invalid {
			return twice, e
		}
		return c.undecided(err), e
	case err != nil:
		return c.undecided(err), e
	case found != nil:
		return c.refuted(e, found), e
	}
	return c.proved(e), e
}

// proved qualifies a pair whose obligations all hold.
func (c *checker) proved(e *encoding) verdict.Result {
	if c.impossible(e.B, e.B.Not(e.Impossible)) {
		return verdict.Result{Verdict: verdict.Unsupported, Reason: "objects that do not fit in memory"}
	}
	result := verdict.Result{Verdict: verdict.Valid}.Assuming(e.Provisos...)
	if e.Assume {
		result = result.Assuming(e.Assumptions...)
	}
	if result = c.unlessSpeculated(e, c.withinBounds(e, result)); !result.Verdict.Holds() {
		return result
	}
	if c.Inputs != nil {
		result.Example = c.matchingRuns(e)
	} else if warning := c.vacuity(e); warning != "" {
		result.Warnings = append(result.Warnings, warning)
	}
	return result
}

// impossible reports whether the quick steps show that cond never holds.
func (c *checker) impossible(b *smt.Builder, cond *smt.Term) bool {
	if cond.IsConst() {
		return cond.IsZero()
	}
	if smt.NewModel().Evaluate().Holds(cond) {
		return false
	}
	return c.prover.Refutes(b, cond)
}

// vacuity returns a warning if the source gives the target nothing to match.
func (c *checker) vacuity(e *encoding) string {
	b, defined := e.B, e.B.Not(e.src.UB)
	matters := b.Truth(len(e.obligations) == 1)
	for _, o := range e.obligations[1:] {
		if o.observation != nil {
			source, _ := o.lanes()
			matters = b.Or(matters, b.Not(source.Poison))
		}
	}
	switch {
	case !c.impossible(b, b.And(defined, matters)):
		return ""
	case c.impossible(b, defined):
		return "the source always has undefined behaviour, so any target refines it"
	}
	return "the source always gives poison, so any value refines it"
}
