package suggest

import (
	"slices"
	"strings"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
)

// A rewrite is a source and its target.
type rewrite struct{ source, target *ir.Function }

// An action changes one place of a rewrite. Its bits say which flags or classes it concerns.
type action struct {
	describe func(bits uint64) string
	apply    func(r rewrite, bits uint64)
}

// An edit is the unit of the search: an action on a single flag or class.
type edit struct {
	*action
	bits uint64
}

// forEach returns an edit for each of the bits.
func (a *action) forEach(bits uint64) (edits []edit) {
	for ; bits != 0; bits &= bits - 1 {
		edits = append(edits, edit{a, bits & -bits})
	}
	return edits
}

// simple returns an edit that has no parts.
func simple(description string, apply func(rewrite)) edit {
	return edit{action: &action{func(uint64) string { return description }, func(r rewrite, _ uint64) { apply(r) }}}
}

// merged joins the edits that share an action.
func merged(edits []edit) (joined []edit) {
	for _, e := range edits {
		if i := slices.IndexFunc(joined, func(other edit) bool { return other.action == e.action }); i >= 0 {
			joined[i].bits |= e.bits
		} else {
			joined = append(joined, e)
		}
	}
	return joined
}

func without(edits, unwanted []edit) []edit {
	return slices.DeleteFunc(slices.Clone(edits), func(e edit) bool { return slices.Contains(unwanted, e) })
}

func describe(edits []edit) string {
	var phrases []string
	for _, e := range merged(edits) {
		phrases = append(phrases, e.describe(e.bits))
	}
	return strings.Join(phrases, ", and ")
}

// with returns an edited copy.
func (r rewrite) with(edits []edit) rewrite {
	r = rewrite{r.source.Clone(), r.target.Clone()}
	for _, e := range merged(edits) {
		e.apply(r, e.bits)
	}
	return r
}

// counterpart returns the instruction of a clone that stands for in.
func counterpart(clone *ir.Function, in *ir.Instr) *ir.Instr {
	for candidate := range pairs.Instructions(clone) {
		if candidate.ID == in.ID {
			return candidate
		}
	}
	return nil
}
