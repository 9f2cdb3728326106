package loops

import (
	"slices"

	"fpverify/internal/fault"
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
	// Rewriter puts in the definitions, and says which heads the runs leap at.
	*linear.Rewriter
	// premises hold of every run that gets here, unless the source has undefined behaviour.
	premises []premise
	reaches  map[*smt.Term]bool
}

// A premise is a fact, and how far afield a proof must look before it takes that in. Few goals need more
// than the nearest, and each fact slows every question down.
type premise struct {
	fact     *smt.Term
	distance distance
}

type distance uint8

const (
	ofThisLoop distance = iota // what is known of the iteration under way, and of the way to it
	nearby                     // of earlier loops and of objects, and the source's faults
	far                        // its faults in earlier loops, and alignment
)

// An ending is an arrival at a head, or else every other way for a segment to end.
type ending struct {
	taken  *smt.Term
	head   *head
	moment int
}

func (s *simulation) newSegment(from *head) *segment {
	b, g := s.b, &segment{simulation: s, from: from, reaches: map[*smt.Term]bool{}}
	g.Rewriter = linear.NewRewriter(b, func(v *smt.Term) *smt.Term {
		switch h := s.owner[v]; {
		case s.definitions[v] != nil:
			return s.definitions[v]
		case h == nil || v != h.Inside:
		case slices.Contains(s.lone, h):
			return h.arrival(semantics.Source, entering).Taken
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
		entered, how := h.arrival(semantics.Target, entering).Taken, nearby
		if from.within(h) {
			how = ofThisLoop
		}
		if g.followsALoop(entered) {
			g.know(nearby, b.Eq(h.Inside, entered))
		} else {
			g.know(how, b.Eq(h.Inside, entered))
		}
		g.know(how, b.Implies(h.Inside, s.invariant(h)))
		g.know(nearby, b.Implies(h.Inside, h.arrival(semantics.Source, entering).Taken))
		if !from.within(h) {
			g.know(nearby, b.Not(h.arrival(semantics.Target, repeating).Taken))
		}
	}
	for _, h := range s.lone {
		g.know(ofThisLoop, b.Implies(h.Inside, h.summary))
	}
	g.know(nearby, b.Not(s.Impossible))
	for _, h := range s.heads {
		// What lies ahead of the source is known from the segment that enters a loop on.
		if h.prophecy != nil && (from.within(h) || g.leadsTo(h.arrival(semantics.Target, entering).Taken)) {
			g.know(nearby, h.prophecy)
		} else if h.prophecy != nil && from != nil && h.order <= from.order {
			g.know(far, h.prophecy)
		}
	}
	for i, f := range s.Src.Faults {
		if f.Kind == fault.Misaligned || g.isInEarlierLoop(i) {
			g.know(far, b.Not(f.When))
		} else {
			g.know(nearby, b.Not(f.When))
		}
	}
	return g
}

// followsALoop reports whether a term depends on the last iteration of a loop that has ended.
func (g *segment) followsALoop(t *smt.Term) bool {
	return slices.ContainsFunc(g.b.VarsOf(semantics.Input, g.Of(t)), func(v *smt.Term) bool { return g.owner[v] != nil && !g.from.within(g.owner[v]) })
}

// starts returns the parts of the values with which the loops under way began that depend on the way there.
func (g *segment) starts() map[*smt.Term]bool {
	starts := map[*smt.Term]bool{}
	var note func(t *smt.Term)
	note = func(t *smt.Term) {
		switch {
		case t.Op == smt.OpIte && !t.Sort.IsFloat():
			starts[t] = true
		case t.Op == smt.OpAdd || t.Op == smt.OpSub || t.Op == smt.OpMul:
			note(t.Args[0])
			note(t.Args[1])
		}
	}
	for h := g.from; h != nil; h = h.parent {
		for _, stretch := range h.Stretches {
			for _, x := range stretch.Entry().Lanes {
				note(g.Of(x.Term))
				if poison := g.Of(x.Poison); len(poison.Args) > 0 && g.followsALoop(x.Poison) {
					starts[poison] = true
				}
			}
		}
	}
	return starts
}

func (g *segment) isInEarlierLoop(fault int) bool {
	return slices.ContainsFunc(g.heads, func(h *head) bool {
		return g.from != nil && h.order < g.from.order && !g.from.within(h) && h.hasFault(semantics.Source, fault)
	})
}

func (g *segment) know(how distance, facts ...*smt.Term) {
	for _, fact := range facts {
		if fact = g.Of(fact); fact != g.b.True {
			g.premises = append(g.premises, premise{fact, how})
		}
	}
}

// factsWithin returns some facts, and after them the premises up to a distance.
func (g *segment) factsWithin(limit distance, first ...*smt.Term) []*smt.Term {
	facts := slices.DeleteFunc(slices.Clone(first), func(fact *smt.Term) bool { return fact == g.b.True })
	for _, p := range g.premises {
		if p.distance <= limit {
			facts = append(facts, p.fact)
		}
	}
	return facts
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

// splitByStall parts the endings in which the source makes the iteration from those in which it does not.
func (g *segment) splitByStall(endings []ending) (all []ending) {
	if g.from == nil || g.from.Stalls == nil {
		return endings
	}
	for _, end := range endings {
		for _, cond := range []*smt.Term{g.b.Not(g.Of(g.from.Stalls)), g.Of(g.from.Stalls)} {
			all = append(all, ending{g.b.And(end.taken, cond), end.head, end.moment})
		}
	}
	return all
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
	if unproven := g.Of(g.Unproven); unproven != b.False && !g.isImpossible(unproven) {
		return []goal{{}}
	}
	whole, endings := g.trialOf(slices.Concat(g.goals, g.aliasing)), g.endings()
	for _, end := range endings {
		if h := end.head; h != nil {
			for _, o := range g.mapped(slices.Concat(g.claims(h, end.moment), h.states[end.moment]), g.Of) {
				o.at = h
				whole.goals = append(whole.goals, o)
			}
		}
	}
	return g.proveInEach(whole, endings)
}

// trialOf returns the trial of those goals that the segment has a bearing on.
func (g *segment) trialOf(goals []goal) *trial {
	goals = slices.DeleteFunc(slices.Clone(goals), func(o goal) bool { return !g.leadsTo(o.where) })
	return &trial{segment: g, taken: g.b.True, binding: true, normal: g.Of, goals: g.mapped(goals, g.Of)}
}

func (g *segment) proveInEach(whole *trial, endings []ending) (failed []goal) {
	if len(endings) == 1 {
		return whole.prove(ofThisLoop)
	}
	// Most goals do not depend on how the segment ends.
	if whole.cancels() || (g.from == nil || g.from.prophecy == nil) && whole.settles(ofThisLoop) || whole.settles(nearby) {
		return nil
	}
	if slices.ContainsFunc(whole.openGoals(), func(o goal) bool { return o.aligns }) && whole.settles(far) {
		return nil
	}
	for _, end := range g.splitByStall(endings) {
		if end.taken != g.b.False {
			if failed = whole.endingIn(end).prove(nearby); len(failed) > 0 {
				return failed
			}
		}
	}
	return nil
}

// isImpossible reports whether a condition is ruled out, even where the source has undefined behaviour.
func (g *segment) isImpossible(cond *smt.Term) bool {
	return g.newContext(nearby, g.factsWithin(ofThisLoop)).Proves(g.b.Not(cond))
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

// newContext returns one for the facts up to a distance.
func (g *segment) newContext(limit distance, facts []*smt.Term) *linear.Context {
	context := g.simulation.newContext()
	if limit == ofThisLoop {
		context.Hide(g.starts())
	}
	context.Assume(facts...)
	for h := g.from; h != nil; h = h.parent {
		for _, p := range h.properties {
			for i := 0; i < len(p.equations) && !p.dropped; i++ {
				context.Equate(g.Of(p.equations[i][0]), g.Of(p.equations[i][1]))
			}
		}
	}
	return context
}
