package precondition

import (
	"math/big"
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
)

// losesNothing reports whether the source is proved to give no value where only all holds.
func (l *learner) losesNothing(all, shown []clause) bool {
	w := newWriter(l.source.Clone())
	w.assume(w.op("and", l.condition(all...).write(w), w.not(l.condition(shown...).write(w))))
	return l.series.Brief().Vacuous(w.f)
}

// tidied leaves out each clause, and each stretch of a parameter's values, that the others imply,
// or for which the source is always poison or undefined. The fold holds there, and is of no use.
func (l *learner) tidied(clauses []clause) []clause {
	clauses = slices.Clone(clauses)
	for n, c := range slices.Backward(clauses) {
		others := slices.Delete(slices.Clone(clauses), n, n+1)
		needless := func(c clause) bool {
			source, _ := assuming(l.source, l.condition(c))
			return l.implies(c, others...) || l.quick.Vacuous(source)
		}
		if needless(c) {
			clauses = others
			continue
		}
		for i := range l.params {
			t, values := l.subjects[i].t, c.sets[i]
			if values.equals(everything(t)) {
				continue
			}
			parts := []set{values.without(ordered(t)...)}
			for _, s := range values.within(ordered(t)) {
				parts = append(parts, set{s})
			}
			drop := func(part set) {
				if len(part) > 0 && needless(c.withSet(i, part)) {
					c = c.withSet(i, c.sets[i].without(part...))
				}
			}
			for _, part := range parts {
				drop(part)
			}
			if t.Kind == ir.FloatType && !c.sets[i].holds(classes(t, zeros)...) {
				drop(c.sets[i].within(classes(t, zeros)))
			}
		}
		clauses[n] = l.withWholeBounds(c)
	}
	return clauses
}

// withWholeBounds draws the bounds of a float in to whole numbers, if the clause says that it is one.
func (v vocabulary) withWholeBounds(c clause) clause {
	for n, fact := range v.facts {
		i := slices.Index(v.subjects, fact.integer)
		if i < 0 || !c.facts[n] {
			continue
		}
		t := fact.integer.t
		rounded := func(magnitude *big.Int, mode softfloat.Mode) *big.Int {
			x, _ := edit.Format(t.Float).RoundToIntegral(softfloat.BitsOf(magnitude), mode)
			return x.Big()
		}
		values := c.sets[i].without(ordered(t)...)
		for _, s := range c.sets[i].within(ordered(t)) {
			if lo, hi := rounded(s.lo, softfloat.Upward), rounded(s.hi, softfloat.Downward); lo.Cmp(hi) <= 0 {
				values = values.with(span{s.negative, lo, hi})
			}
		}
		c = c.withSet(i, values)
	}
	return c
}
