package counterexample

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics"
	"fpverify/smt"
)

const targetSpecific = "target-specific"

// A nanSite holds the choices by which one lane of one operation completes a NaN.
type nanSite struct {
	sign              *semantics.Choice
	copies, unchanged []*semantics.Choice
}

// nanSites groups a run's choices by the NaN that they complete, in the order of execution.
func nanSites(choices []*semantics.Choice) (sites []nanSite) {
	for _, c := range choices {
		if c.Kind == semantics.NaNSign {
			sites = append(sites, nanSite{sign: c})
		}
		if len(sites) == 0 {
			continue
		}
		switch s := &sites[len(sites)-1]; c.Kind {
		case semantics.NaNCopy:
			s.copies = append(s.copies, c)
		case semantics.NaNUnchanged:
			s.unchanged = append(s.unchanged, c)
		}
	}
	return sites
}

// sitesBehind returns the sites that x may take its NaN from, the latest first.
func (l *lister) sitesBehind(x semantics.Lane) (sites []nanSite) {
	if !x.IsFloat() || l.e.B.IsNaN(x.Term) == l.e.B.False {
		return nil
	}
	vars := l.e.B.VarsOf(semantics.OfSource, x.NaN.Sign, x.NaN.Quiet, x.NaN.Payload)
	isBehind := func(c *semantics.Choice) bool { return slices.Contains(vars, c.Var) }
	for _, s := range slices.Backward(l.nans) {
		if s.sign.Context.Sort == x.Term.Sort && (isBehind(s.sign) || slices.ContainsFunc(s.copies, isBehind)) {
			sites = append(sites, s)
		}
	}
	return sites
}

// A nanCase is one case of the NaN rule, and where a site gives a certain NaN by it.
type nanCase struct {
	name  string
	rank  int
	taken *smt.Term
}

// cases returns the ways in which a site can give a NaN with the quiet bit and payload of nan.
func (l *lister) cases(s nanSite, nan semantics.NaNBits) (cases []nanCase) {
	b := l.e.B
	anyTaken := func(choices []*semantics.Choice) *smt.Term {
		taken := b.False
		for _, c := range choices {
			taken = b.Or(taken, l.fix(c.Effective))
		}
		return taken
	}
	add := func(name string, rank int, conditions ...*smt.Term) {
		if taken := b.And(conditions...); taken != b.False {
			cases = append(cases, nanCase{name, rank, taken})
		}
	}
	add("preferred", 0, nan.Quiet, b.IsZero(nan.Payload), l.fix(s.sign.Effective), b.Not(anyTaken(s.copies)))
	signals := anyTaken(s.unchanged)
	for _, c := range s.copies {
		payload := b.AlignTop(l.fix(c.Offer.Payload), nan.Payload.Width())
		copied := b.And(l.fix(c.Effective), b.Eq(payload, nan.Payload), b.Xor(signals, nan.Quiet))
		if c.Index >= 0 {
			operand := fmt.Sprint(" from operand ", c.Index+1)
			add("quieted"+operand, 1+2*c.Index, copied, nan.Quiet)
			add("unchanged"+operand, 2+2*c.Index, copied, b.Eq(l.fix(c.Offer.Quiet), nan.Quiet))
		} else if !payload.IsZero() && payload.Marks&semantics.Input == 0 { // an unknown payload is a member of its own
			add(targetSpecific, 1<<20, copied)
		}
	}
	slices.SortStableFunc(cases, func(c, d nanCase) int { return c.rank - d.rank })
	return cases
}

// rules finds the last operation that can give a NaN its quiet bit and payload while cond holds,
// and every case of the NaN rule by which it can.
func (l *lister) rules(behind []nanSite, nan semantics.NaNBits, cond *smt.Term) (names []string, origin *ir.Instr) {
	for _, s := range behind {
		for _, c := range l.cases(s, nan) {
			if !slices.Contains(names, c.name) && l.task.Solve(l.e.B, l.e.B.And(cond, c.taken)).Model != nil {
				names = append(names, c.name)
			}
		}
		if names != nil {
			return names, s.sign.Instr
		}
	}
	return nil, nil
}
