package suggest

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
)

// A rewrite is a source and its target.
type rewrite struct{ source, target *ir.Function }

func (r rewrite) text() string { return r.source.String() + r.target.String() }

// An action changes one place of a rewrite. Its bits say which flags or classes it concerns.
type action struct {
	describe func(bits uint64) string
	apply    func(r rewrite, bits uint64)
}

// A change is the unit of the search: an action on a single flag or class.
type change struct {
	*action
	bits uint64
}

// forEach returns a change for each of the bits.
func (a *action) forEach(bits uint64) (changes []change) {
	for ; bits != 0; bits &= bits - 1 {
		changes = append(changes, change{a, bits & -bits})
	}
	return changes
}

// simple returns a change that has no parts.
func simple(description string, apply func(rewrite)) change {
	return change{action: &action{func(uint64) string { return description }, func(r rewrite, _ uint64) { apply(r) }}}
}

// merged joins the changes that share an action.
func merged(changes []change) (joined []change) {
	for _, e := range changes {
		if i := slices.IndexFunc(joined, func(other change) bool { return other.action == e.action }); i >= 0 {
			joined[i].bits |= e.bits
		} else {
			joined = append(joined, e)
		}
	}
	return joined
}

func without(changes, unwanted []change) []change {
	return slices.DeleteFunc(slices.Clone(changes), func(e change) bool { return slices.Contains(unwanted, e) })
}

func describe(changes []change) string {
	var phrases []string
	for _, e := range merged(changes) {
		phrases = append(phrases, e.describe(e.bits))
	}
	return strings.Join(phrases, ", and ")
}

// with returns an edited copy.
func (r rewrite) with(changes []change) rewrite {
	r = rewrite{r.source.Clone(), r.target.Clone()}
	for _, e := range merged(changes) {
		e.apply(r, e.bits)
	}
	return r
}
