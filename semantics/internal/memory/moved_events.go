package memory

import (
	"slices"

	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A proof keeps all events in order, but nobody can see the order of some. Where one of those has moved,
// a mismatch is no counterexample.

// MayMove reports whether an event of the run may rightly stand elsewhere among the others.
func (r *Run) MayMove(e *Event) bool {
	return e.atomic != nil || e.Confined != nil && slices.ContainsFunc(r.Events, func(other *Event) bool {
		return other.Kind != e.Kind && other.Confined != nil && commute(*e.Confined, *other.Confined)
	})
}

// commute reports whether two callees share nothing that one writes, if their arguments lead elsewhere.
func commute(x, y attr.Effects) bool {
	for l := attr.ArgumentMemory + 1; l <= attr.ErrnoMemory; l++ {
		if x[l] != 0 && y[l] != 0 && (x[l]|y[l])&attr.Writes != 0 {
			return false
		}
	}
	return true
}

// DoubtMovedEvents doubts a replay or a sample in which such an event has another position in the other run. An atomic
// load or a fence may also be missing there, since it can be hoisted or sunk over a branch.
func (c *Comparison) DoubtMovedEvents() {
	if c.Model == nil && c.Sample == nil {
		return
	}
	b := c.B
	for _, runs := range [][2]*Run{{c.Source, c.Target}, {c.Target, c.Source}} {
		for i, e := range runs[0].Events {
			if e.Reached == b.False || i < len(runs[1].Events) && c.isUnmoved(e, runs[1].Events[i]) || !runs[0].MayMove(e) {
				continue
			}
			stays, occurs, isReplaced := b.False, b.False, b.False
			for _, other := range runs[1].Events {
				if other.Kind == e.Kind {
					here, alike := b.Eq(e.Position, other.Position), b.And(other.Reached, c.samePlace(e, other))
					stays, occurs, isReplaced = b.Or(stays, b.And(alike, here)), b.Or(occurs, alike), b.Or(isReplaced, b.And(other.Reached, here))
				}
			}
			mayLack := b.And(b.Truth(e.atomic != nil && (e.atomic.Op == "load" || e.atomic.Op == "fence")), b.Not(isReplaced))
			c.Doubt(b.And(e.Reached, b.Not(stays), b.Or(occurs, mayLack)), "whether others can see that "+e.Name+" has moved")
		}
	}
}

func (c *Comparison) isUnmoved(x, y *Event) bool {
	return x.Kind == y.Kind && x.Reached == y.Reached && x.Position == y.Position && c.samePlace(x, y) == c.B.True
}

// samePlace holds unless two events of one kind are atomic accesses to different addresses.
func (c *Comparison) samePlace(x, y *Event) *smt.Term {
	if x.atomic == nil || len(x.Args) == 0 {
		return c.B.True
	}
	return c.Same(x.Args[0][0], y.Args[0][0])
}

// noteAtomic marks the event of an atomic instruction that is not volatile. Its pointer is the first of args.
func (s *Site) noteAtomic(e *Event, args []val.Value) {
	if e.atomic = s.In; len(args) > 0 {
		s.Doubt(s.B.And(s.Reached, s.B.Not(s.MayBeShared(args[0][0].Object))), "an atomic access to an object that does not escape")
	}
}
