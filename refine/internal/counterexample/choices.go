package counterexample

import (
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
		add := func(kind verdict.ChoiceKind) *verdict.Choice {
			taken = append(taken, verdict.Choice{Instr: c.Instr, Lane: c.Lane, Kind: kind})
			return &taken[len(taken)-1]
		}
		either := func(set, clear verdict.ChoiceKind) verdict.ChoiceKind {
			if r.Holds(c.Var) {
				return set
			}
			return clear
		}
		switch c.Kind {
		case semantics.NaNSign:
			add(either(verdict.NegativeNaN, verdict.PositiveNaN))
			nanAt = len(taken)
			add(verdict.PreferredPayload)
		case semantics.NaNCopy:
			if nanAt >= 0 && c.Index < 0 {
				taken[nanAt].Kind, taken[nanAt].Operand = verdict.TargetPayload, 0
			} else if nanAt >= 0 {
				taken[nanAt].Kind, taken[nanAt].Operand = verdict.QuietedPayload, c.Index+1
			}
		case semantics.NaNUnchanged:
			if nanAt >= 0 && taken[nanAt].Kind == verdict.QuietedPayload {
				taken[nanAt].Kind = verdict.UnchangedPayload
			}
		case semantics.ZeroSign:
			add(either(verdict.NegativeZero, verdict.PositiveZero)).Operand = c.Index + 1
		case semantics.Flush:
			add(verdict.Flushed).Operand = c.Index + 1
		case semantics.Fuse:
			add(either(verdict.Fused, verdict.Unfused))
		case semantics.Signal:
			add(verdict.Signalled)
		case semantics.Order:
			add(verdict.Reordered)
		case semantics.Arbitrary:
			if c.Index == 0 && c.Whole != nil && c.Instr != nil && r.matters(c) {
				add(arbitraryKind(c)).Bits = r.Of(r.e.Encode(*c.Whole)).Big()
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

func arbitraryKind(c *semantics.Choice) verdict.ChoiceKind {
	switch {
	case c.Var.Marks&semantics.Undefs != 0:
		return verdict.UndefValue
	case c.Instr.Op == "freeze":
		return verdict.FrozenValue
	}
	return verdict.UnspecifiedValue
}
