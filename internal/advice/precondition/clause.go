package precondition

import (
	"math/big"
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
)

// A clause is a conjunction: a set for each subject, and the facts that must be true.
// A precondition is a disjunction of clauses.
type clause struct {
	sets  []set
	facts []bool
}

func (c clause) clone() clause { return clause{slices.Clone(c.sets), slices.Clone(c.facts)} }

func (c clause) withSet(i int, s set) clause {
	c = c.clone()
	c.sets[i] = s
	return c
}

func (c clause) contains(p point) bool {
	for i, s := range c.sets {
		if !s.holds(only(p.numbers[i])) {
			return false
		}
	}
	return implies(p.facts, c.facts)
}

// implies reports whether all wanted facts are given.
func implies(given, wanted []bool) bool {
	for i := range wanted {
		if wanted[i] && !given[i] {
			return false
		}
	}
	return true
}

// covers reports whether c is plainly as weak as d.
func (c clause) covers(d clause) bool {
	for i, s := range c.sets {
		if !s.holds(d.sets[i]...) {
			return false
		}
	}
	return implies(d.facts, c.facts)
}

// or adds a clause to a disjunction. One that differs from another in a single set joins that one.
func or(clauses []clause, c clause) []clause {
	for i, d := range clauses {
		var differ []int
		for j := range c.sets {
			if !c.sets[j].equals(d.sets[j]) {
				differ = append(differ, j)
			}
		}
		joined := c
		switch {
		case d.covers(c):
			return clauses
		case c.covers(d):
		case len(differ) == 1 && slices.Equal(c.facts, d.facts):
			joined = c.withSet(differ[0], c.sets[differ[0]].with(d.sets[differ[0]]...))
		default:
			continue
		}
		rest := slices.DeleteFunc(slices.Clone(clauses[i+1:]), joined.covers)
		return slices.Concat(clauses[:i], []clause{joined}, rest)
	}
	return append(slices.Clone(clauses), c)
}

func (v vocabulary) condition(clauses ...clause) condition {
	alternatives := make([]condition, len(clauses))
	for n, c := range clauses {
		var parts []condition
		for i, s := range v.subjects {
			values := c.sets[i]
			if s.op != "" && !values.holds(classes(s.t, nans)...) { // which NaN an operation gives is its own choice
				values = values.within(ordered(s.t))
			}
			if !values.equals(everything(s.t)) {
				parts = append(parts, s.in(values))
			}
		}
		stated := slices.Clone(c.facts)
		for _, sum := range v.sums {
			if stated[sum[1]] && stated[sum[2]] {
				stated[sum[0]], stated[sum[1]], stated[sum[2]] = true, false, false
			}
		}
		for i, fact := range v.facts {
			if at := slices.Index(v.subjects, fact.integer); at >= 0 && len(c.sets[at].within(classes(fact.integer.t, infinities))) > 0 {
				fact.words += " (or infinite)"
			}
			if stated[i] {
				parts = append(parts, fact)
			}
		}
		alternatives[n] = allOf(parts)
	}
	return anyOf("; or ", alternatives)
}

// isBroad reports whether the clause lets each parameter range over two binades, or four integers.
func (v vocabulary) isBroad(c clause) bool {
	for i := range v.params {
		values, least := c.sets[i], big.NewInt(3)
		if t := v.subjects[i].t; t.Kind == ir.FloatType {
			values = values.within(classes(t, normals))
			least.Lsh(big.NewInt(1), uint(edit.Format(t.Float).Prec))
		}
		if !slices.ContainsFunc(values, func(s span) bool { return new(big.Int).Sub(s.hi, s.lo).Cmp(least) >= 0 }) {
			return false
		}
	}
	return true
}

// leavesFree reports whether the clause lets some parameter be any number.
func (v vocabulary) leavesFree(c clause) bool {
	for i := range v.params {
		if c.sets[i].holds(ordered(v.subjects[i].t)...) {
			return true
		}
	}
	return false
}

// admitsOnly reports whether the clause keeps some parameter to those classes.
func (v vocabulary) admitsOnly(c clause, mask uint64) bool {
	for i := range v.params {
		if t := v.subjects[i].t; t.Kind == ir.FloatType && classes(t, mask).holds(c.sets[i]...) {
			return true
		}
	}
	return false
}

// extras counts what a clause says beyond the sets of its parameters.
func (v vocabulary) extras(c clause) (n int) {
	for i := len(v.params); i < len(v.subjects); i++ {
		if !c.sets[i].equals(everything(v.subjects[i].t)) {
			n++
		}
	}
	for _, wanted := range c.facts {
		if wanted {
			n++
		}
	}
	return n
}
