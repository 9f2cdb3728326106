package calls

import (
	"fmt"
	"slices"

	"fpverify/semantics/internal/memory"
	"fpverify/smt"
)

// Effects compares the events of the runs, and the memory that they leave.
// followed holds where the target is known to its end.
func Effects(c *memory.Comparison, followed *smt.Term) {
	b, source, target := c.B, c.Source, c.Target
	matched := make([]*smt.Term, len(target.Events))
	for j := range matched {
		matched[j] = b.False
	}
	// A run has one event at a position, so one with a twin in the other run meets no other.
	areTwins := func(s, t *memory.Event) bool {
		return s.Reached == t.Reached && s.Position == t.Position && s.Kind == t.Kind
	}
	for _, s := range source.Events {
		found, twin := b.False, slices.IndexFunc(target.Events, func(t *memory.Event) bool { return areTwins(s, t) })
		for j, t := range target.Events {
			if s.Kind != t.Kind || twin >= 0 && j != twin {
				continue
			}
			if together := b.Eq(s.Position, t.Position); together != b.False {
				found, matched[j] = b.Or(found, b.And(t.Reached, together)), b.Or(matched[j], b.And(s.Reached, together))
				events(c, s, t, b.And(s.Reached, t.Reached, together))
			}
		}
		c.Agree("call", "decision to make "+s.Name+" here", b.And(s.Reached, followed), s.Reached, found)
	}
	for j, t := range target.Events {
		c.Agree("call", "decision to make "+t.Name+" here", t.Reached, matched[j], t.Reached)
	}
	if source.Core().MayEnd || target.Core().MayEnd {
		c.Agree("call", "decision to return", followed, source.Core().Reached, target.Core().Reached)
		c.Agree("call", "decision to unwind", followed, source.Unwinding.Taken, target.Unwinding.Taken)
		compareExceptions(c)
		stops := b.And(followed, b.Not(target.Core().Reached))
		c.Observations = append(c.Observations, c.CompareUnfinished(source.Core().Status, target.Core().Status, stops)...)
		if both := b.And(source.Unwinding.Taken, target.Unwinding.Taken); both != b.False {
			c.Observations = append(c.Observations, c.CompareStatus(source.Core().Status, target.Core().Status, both, " on unwinding")...)
		}
		c.Memories(" on unwinding", b.And(source.Unwinding.Taken, target.Unwinding.Taken), source.Unwinding.Memory, target.Unwinding.Memory, source.MayBeFound)
	}
	c.Memories("", b.And(source.Core().Reached, target.Core().Reached), source.Memory, target.Memory, source.MayBeFound)
	compareMeetings(c, followed)
	c.DoubtMovedEvents()
	c.KeepUnseenPromises()
	for _, o := range c.All {
		if o.Escapes {
			c.Doubt(b.Xor(c.Among(source.Escaped, o.ID), c.Among(target.Escaped, o.ID)), "whether "+o.Name+" escapes")
		}
	}
}

func events(c *memory.Comparison, s, t *memory.Event, when *smt.Term) {
	for i, arg := range s.Args {
		c.Observe("call", fmt.Sprintf("argument %d of %s", i+1, s.Name), when, arg, t.Args[i])
		if len(arg) == 1 && arg[0].Object != nil {
			c.DoubtSharedPlace(when, arg[0], t.Args[i][0])
		}
	}
	if s.Sees != nil {
		b := c.B
		sees := func(id *smt.Term) *smt.Term { return b.And(s.Sees(id), b.Not(c.IsDead(s.State, id))) }
		c.Memories(" during "+s.Name, when, s.Memory, t.Memory, sees)
		for _, o := range c.All {
			if o.Escapes {
				used := sees(o.ID)
				if s.Writes != nil {
					used = b.Or(used, b.And(s.Writes(o.ID), b.Not(c.IsDead(s.State, o.ID))))
				}
				c.Agree("memory", "lifetime of "+o.Name+" during "+s.Name, b.And(when, used), b.False, c.IsDead(t.State, o.ID))
			}
		}
	}
	if s.SeesStatus != nil {
		c.Observations = append(c.Observations, c.CompareStatus(s.Status, t.Status, c.B.And(when, s.SeesStatus), " during "+s.Name)...)
	}
}
