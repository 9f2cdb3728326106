package counterexample

import (
	"fmt"

	"fpverify/internal/verdict"
	"fpverify/semantics"
)

// choices describes those of a run's choices that had an effect.
func (r *reader) choices(all []*semantics.Choice) []verdict.Choice {
	var taken []verdict.Choice
	nanAt := -1 // the payload entry of the latest NaN
	for _, c := range all {
		if c.Effective != nil && !r.Holds(c.Effective) {
			if c.Kind == semantics.NaNSign {
				nanAt = -1
			}
			continue
		}
		add := func(what, how string) {
			taken = append(taken, verdict.Choice{Instr: c.Instr, Lane: c.Lane, What: what, Taken: how})
		}
		either := func(set, clear string) string {
			if r.Holds(c.Var) {
				return set
			}
			return clear
		}
		operand := "the result"
		if c.Index >= 0 {
			operand = fmt.Sprint("operand ", c.Index+1)
		}
		switch c.Kind {
		case semantics.NaNSign:
			add("NaN sign", either("negative", "positive"))
			nanAt = len(taken)
			add("NaN payload", "preferred")
		case semantics.NaNCopy:
			if nanAt >= 0 && c.Index < 0 {
				taken[nanAt].Taken = "target-specific"
			} else if nanAt >= 0 {
				taken[nanAt].Taken = "quieted from " + operand
			}
		case semantics.NaNUnchanged:
			if nanAt >= 0 && len(taken[nanAt].Taken) > len("quieted from ") {
				taken[nanAt].Taken = "unchanged" + taken[nanAt].Taken[len("quieted"):]
			}
		case semantics.ZeroSign:
			add("zero sign", operand+either(" is taken as -0", " is taken as +0"))
		case semantics.Flush:
			add("flush", operand+" becomes zero")
		case semantics.Fuse:
			add("fusion", either("one rounding", "two roundings"))
		case semantics.Signal:
			add("signalling operand", "makes the result NaN")
		case semantics.Order:
			add("order", "a signalling lane may hide others")
		case semantics.Arbitrary:
			if c.Index == 0 && c.Whole != nil && c.Instr != nil && r.matters(c) {
				add(arbitraryName(c), fmt.Sprintf("%#x", r.Of(r.e.Encode(*c.Whole)).Big()))
			}
		}
	}
	return taken
}

// matters reports whether the counterexample gives a value to an arbitrary choice, as it does not
// to the undef in a lane that is overwritten.
func (r *reader) matters(c *semantics.Choice) bool {
	_, set := r.model.Vars[c.Var]
	return set || c.Effective != nil
}

func arbitraryName(c *semantics.Choice) string {
	switch {
	case c.Var.Marks&semantics.Undefs != 0:
		return "undef"
	case c.Instr.Op == "freeze":
		return "frozen value"
	}
	return "unspecified value"
}
