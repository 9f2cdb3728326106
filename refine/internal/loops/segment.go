package loops

import (
	"slices"

	"fpverify/refine/internal/linear"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A segment is the paths of the target from a head, or from the entry, to the next head or the end.
// The source's paths go on beyond that, so undefined behaviour that lies just ahead excuses too.
type segment struct {
	*simulation
	from *head
	// Substitution puts in the definitions, and says which heads the runs leap at.
	*smt.Substitution
	// facts hold of every run that gets here, and defined where the source has no undefined behaviour.
	facts, defined []*smt.Term
	reaches        map[*smt.Term]bool
}

// An ending is an arrival at a head, or else every other way for a segment to end.
type ending struct {
	taken  *smt.Term
	head   *head
	moment int
}

func (s *simulation) newSegment(from *head) *segment {
	b, g := s.b, &segment{simulation: s, from: from, reaches: map[*smt.Term]bool{}}
	g.Substitution = b.Substitute(semantics.Input, func(v *smt.Term) *smt.Term {
		switch h := s.owner[v]; {
		case s.definitions[v] != nil:
			return g.Of(s.definitions[v])
		case h == nil || v != h.Inside:
		case slices.Contains(s.lone, h):
			return g.Of(h.arrival(semantics.Source, entering).Taken)
		case from.within(h):
			return b.True
		case from == nil || h.order > from.order || slices.Contains(s.unused, h):
			return b.False
		}
		return nil
	})
	for _, h := range slices.Backward(s.heads) {
		if from == nil || h.order > from.order {
			continue
		}
		entered := h.arrival(semantics.Target, entering).Taken
		g.know(b.Eq(h.Inside, entered), b.Implies(h.Inside, b.And(h.arrival(semantics.Source, entering).Taken, s.invariant(h))))
		if !from.within(h) {
			g.know(b.Not(h.arrival(semantics.Target, repeating).Taken))
		}
	}
	for _, h := range s.lone {
		g.know(b.Implies(h.Inside, h.summary))
	}
	g.know(b.Not(s.Impossible))
	for _, h := range s.heads {
		// What lies ahead of the source is known from the segment that enters a loop on.
		if h.prophecy != nil && (from != nil && h.order <= from.order || g.leadsTo(h.arrival(semantics.Target, entering).Taken)) {
			g.defined = append(g.defined, g.Of(h.prophecy))
		}
	}
	for _, f := range s.Src.Faults {
		if fault := g.Of(f.When); fault != b.False {
			g.defined = append(g.defined, b.Not(fault))
		}
	}
	return g
}

func (g *segment) know(facts ...*smt.Term) {
	for _, fact := range facts {
		g.facts = append(g.facts, g.Of(fact))
	}
}

// leadsTo reports whether the segment's start has a bearing on a condition. If not, the condition is
// as it was in the segment before.
func (g *segment) leadsTo(t *smt.Term) bool {
	if g.from == nil || t == g.from.Inside {
		return true
	}
	if t.ID < g.from.Inside.ID {
		return false
	}
	found, known := g.reaches[t]
	if !known {
		found = slices.ContainsFunc(t.Args, g.leadsTo)
		g.reaches[t] = found
	}
	return found
}

// endings lists the arrivals that the segment may end in, and last the other ways.
func (g *segment) endings() (all []ending) {
	b, none := g.b, g.b.True
	for _, h := range g.heads {
		moment := entering
		if g.from.within(h) {
			moment = repeating
		} else if g.from != nil && h.order < g.from.order {
			continue
		}
		if taken := h.arrival(semantics.Target, moment).Taken; g.leadsTo(taken) && g.Of(taken) != b.False {
			all, none = append(all, ending{g.Of(taken), h, moment}), b.And(none, b.Not(g.Of(taken)))
		}
	}
	return append(all, ending{taken: none})
}

// mapped returns the goals with f applied to their terms, but for those that it makes true.
func (s *simulation) mapped(goals []goal, f func(*smt.Term) *smt.Term) (left []goal) {
	for _, o := range goals {
		if o.Holds = f(o.Holds); o.Holds != s.b.True {
			left = append(left, o)
		}
	}
	return left
}

// prove returns goals that it cannot prove: guesses, or else one that is none.
func (g *segment) prove() (failed []goal) {
	b := g.b
	if unproven := g.Of(g.Unproven); unproven != b.False && !linear.New(b, g.facts...).Proves(b.Not(unproven)) {
		return []goal{{}}
	}
	common := g.mapped(slices.DeleteFunc(slices.Concat(g.goals, g.aliasing), func(o goal) bool { return !g.leadsTo(o.where) }), g.Of)
	endings := g.endings()
	own := make([][]goal, len(endings))
	for i, end := range endings {
		if h := end.head; h != nil {
			own[i] = g.mapped(slices.Concat(g.claims(h, end.moment), h.states[end.moment]), g.Of)
		}
	}
	facts := slices.Concat(g.facts, g.defined)
	whole := &trial{segment: g, facts: facts, goals: slices.Concat(slices.Concat(own...), common), binding: true}
	if !slices.ContainsFunc(endings, func(end ending) bool { return end.head != nil && end.head.counted }) && (g.from == nil || !g.from.counted) {
		if whole.cancels() {
			return nil
		}
		if failed = whole.prove(); len(failed) == 0 || len(endings) == 1 {
			return failed
		}
	} else if len(endings) > 1 {
		// Most faults do not depend on how the segment ends.
		context := linear.New(b, facts...)
		common = slices.DeleteFunc(common, func(o goal) bool { return o.Observation == nil && context.Proves(o.Holds) })
	}
	for i, end := range endings {
		t := &trial{segment: g, facts: append([]*smt.Term{end.taken}, facts...), goals: slices.Concat(own[i], common)}
		if t.binding = end.head != nil && end.moment == entering; end.taken != b.False {
			if failed = t.prove(); len(failed) > 0 {
				return failed
			}
		}
	}
	return nil
}

// obligation returns a goal as cegis reads it, with f applied to the lanes that it is about.
func (o goal) obligation(f func(*smt.Term) *smt.Term) proof.Obligation {
	if o.Observation == nil {
		return o.Obligation
	}
	source, target := o.Lanes()
	observation := *o.Observation
	observation.When, observation.Source, observation.Target = f(observation.When), semantics.Value{source.Map(f)}, semantics.Value{target.Map(f)}
	return proof.Obligation{Holds: o.Holds, Observation: &observation}
}

// contextOf returns the segment's facts with some more.
func (g *segment) contextOf(more ...*smt.Term) *linear.Context {
	return g.newContext(slices.Concat(more, g.facts, g.defined))
}

// newContext returns one for facts that include the segment's.
func (g *segment) newContext(facts []*smt.Term) *linear.Context {
	context := linear.New(g.b, facts...)
	for h := g.from; h != nil; h = h.parent {
		for _, p := range h.properties {
			for i := 0; i < len(p.equations) && !p.dropped; i++ {
				context.Equate(g.Of(p.equations[i][0]), g.Of(p.equations[i][1]))
			}
		}
	}
	return context
}
