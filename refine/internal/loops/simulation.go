package loops

import (
	"errors"
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/fault"
	"fpverify/refine/internal/linear"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A simulation proves by induction that the source can keep in step with the target.
//
// Both functions are encoded once, and each may leap to any iteration at a head. The heads cut the
// target's paths into segments. A segment starts at the entry or at one head, may assume what is
// guessed of the heads that it has passed, and must show what is guessed of the head that it comes
// to. A guess that fails is dropped, until all that are left hold.
type simulation struct {
	*proof.Encoding
	task proof.Task
	b    *smt.Builder
	// heads are in the target's order, and lone those of loops that only the source has.
	heads, lone []*head
	parents     map[*semantics.Head]*semantics.Head
	// bound holds the terms that the source's peeling, and some of its choices, are tied to.
	bound map[*smt.Term]*smt.Term
	// unused are those that the target never comes to.
	unused []*head
	// owner gives the head in whose iterations a variable varies.
	owner map[*smt.Term]*head
	// born gives the place of a choice among those of the source.
	born map[*smt.Term]int
	// goals are those of every segment, whatever is guessed.
	goals             []goal
	assumes, warnings []string
	licence           *licence
	// work is what the search has left for linear reasoning.
	work *int
	// offsets holds the variables that are a pointer's.
	offsets map[*smt.Term]bool
	// compared is the source's result of comparedIn.
	compared map[int][]smt.Value

	// What follows belongs to one set of guesses.
	depth       depth
	aliasing    []goal
	definitions map[*smt.Term]*smt.Term
	decisions   map[*smt.Term]decision
	// open holds the goals that ended the last attempt, and unsettled says that no model broke them.
	open      []*smt.Term
	unsettled bool
	// lacksAssumption is set if one of them turned on a named assumption.
	lacksAssumption bool
	// lacksInvariant is set if the last one is about integers alone, which more guesses often mend.
	lacksInvariant bool
}

// A head is where a loop of the target and a stretch of the source's start an iteration together.
type head struct {
	*semantics.Head
	parent *head
	order  int
	// rotated is set if the two loops may test for their end at different places.
	rotated bool
	// counter numbers the iterations from zero, modulo 2^64.
	counter *smt.Term
	// steps holds, by side and lane, what an iteration adds to an induction variable, or nil.
	steps [2][]*smt.Term
	// states holds what must agree beside the phis, on entry and after an iteration.
	states [2][]goal

	guesses
}

// The moments at which runs arrive at a head.
const (
	entering = iota
	repeating
)

func (h *head) arrival(side semantics.Side, moment int) *semantics.Arrival {
	if moment == entering {
		return h.Stretches[side].Entry()
	}
	return h.Stretches[side].Repeat()
}

// hasFault reports whether a side's fault with that number lies in the iteration.
func (h *head) hasFault(side semantics.Side, i int) bool {
	return h.arrival(side, entering).Faults <= i && i < h.arrival(side, repeating).Faults
}

// within reports whether h is outer or lies in it.
func (h *head) within(outer *head) bool {
	for ; h != nil; h = h.parent {
		if h == outer {
			return true
		}
	}
	return false
}

// ratio returns how many iterations the source makes for one of the target.
func (h *head) ratio() int { return len(h.Stretches[semantics.Source].Arrivals) - 1 }

// A goal is a condition that must hold at the end of a segment.
type goal struct {
	proof.Obligation
	// where depends on a head's Inside unless the goal does not concern that head's segment.
	where *smt.Term
	// drop, if not nil, gives up the guess that the goal is the proof of.
	drop func()
	// cheap is set for a guess that is not worth more than the quick steps.
	cheap bool
	// chooses is set while it is known to depend on choices of the source.
	chooses bool
	// definesTarget is set if the guess defines a lane of the target.
	definesTarget bool
	// aligns is set if it is that an access of the target is aligned.
	aligns bool
	// at is the head on whose arrival it must hold, or nil for every ending.
	at *head
	// met is the instance of it that was proved, or nil.
	met *smt.Term
}

var errNoSimulation = errors.New("no simulation was found")

// newSimulation encodes a pair by a plan.
func newSimulation(task proof.Task, p *plan, work *int) (s *simulation, err error) {
	task.Origins, task.Unroll, task.OwnVariables, task.OpaqueReads = p.rewrites, 1, !p.aligned, p.aligned && p.opaque
	// A licensed minimum sheds its flags, so it must not be one function with a minimum that has none.
	task.OpenExtrema = !p.licence.coversExtrema() && slices.ContainsFunc(every(p.pairings), func(pair *pairing) bool {
		return !p.aligned && pair.ratio > 1 && carriesExtremum(pair.source)
	})
	task.SolePick = true
	// What the target carries in a phi the source may keep in memory.
	task.WrittenOrder = !p.aligned && !slices.ContainsFunc(every(p.pairings), func(pair *pairing) bool { return pair.ratio > 1 })
	w, err := semantics.NewWorld(task.Terms(), task.Scenario, task.Source, task.Target)
	if err != nil {
		return nil, err
	}
	induction, parents := p.induction()
	e := &proof.Encoding{Pair: task.Pair, World: w}
	w.Induction = induction
	if e.Src, err = w.Run(task.Source, semantics.Source); err != nil {
		return nil, err
	}
	if e.Tgt, err = w.Run(task.Target, semantics.Target); err != nil {
		return nil, err
	}
	s = &simulation{Encoding: e, task: task, b: w.B, licence: p.licence, parents: parents, work: work, bound: map[*smt.Term]*smt.Term{}}
	if s.compared = s.comparedIn(task.Source); p.licence != nil {
		s.assumes = p.licence.assumes
	}
	find := s.findHeads
	if p.rewrites {
		find = s.rewrite
	}
	if err := find(); err != nil {
		return nil, err
	}
	s.tieSchedule(p)
	return s, nil
}

func (s *simulation) noteOffsets(lanes []semantics.Lane) {
	for _, x := range lanes {
		s.offsets[x.Term] = x.Object != nil
	}
}

func (s *simulation) newContext(facts ...*smt.Term) *linear.Context {
	context := linear.New(s.b)
	context.DrawOn(s.work)
	context.TakeAsSigned(s.offsets)
	context.Assume(facts...)
	return context
}

func (s *simulation) findHeads() error {
	s.owner, s.born, s.offsets = map[*smt.Term]*head{}, map[*smt.Term]int{}, map[*smt.Term]bool{}
	s.heads, s.lone, s.unused = nil, nil, nil
	for i, c := range s.Src.Choices {
		s.born[c.Var] = i
	}
	s.noteOffsets(slices.Concat(s.Args...))
	found := map[*semantics.Head]*head{}
	for _, shared := range s.Induction.Heads {
		h := &head{Head: shared, parent: found[s.parents[shared]], counter: s.b.Var(smt.BitVec(64), semantics.Input)}
		h.rotated = h.Loops[semantics.Target] != nil && !sameExits(h.Loops[semantics.Source], h.Loops[semantics.Target])
		found[shared], s.owner[h.counter], s.owner[h.Inside], s.owner[h.Epoch] = h, h, h, h
		for _, x := range h.Contents {
			s.Bind(x, x, func(v, _ *smt.Term) { s.owner[v] = h })
		}
		if h.Stalls != nil {
			s.owner[h.Stalls] = h
		}
		for side, run := range []*semantics.Run{s.Src, s.Tgt} {
			if stretch := h.Stretches[side]; stretch != nil {
				s.noteOffsets(stretch.Current)
				for _, x := range stretch.Current {
					s.Bind(x, x, func(v, _ *smt.Term) { s.owner[v] = h })
				}
				for _, c := range run.Choices[stretch.Entry().Choices:stretch.Repeat().Choices] {
					if c.Var.Marks&[]smt.Marks{semantics.OfSource, semantics.OfTarget}[side] != 0 {
						s.owner[c.Var] = h
					}
				}
			}
		}
		switch {
		case h.Loops[semantics.Target] == nil:
			s.lone = append(s.lone, h)
		case h.Stretches[semantics.Target] == nil || h.Stretches[semantics.Source] == nil:
			s.unused = append(s.unused, h)
		default:
			s.heads = append(s.heads, h)
		}
	}
	slices.SortStableFunc(s.heads, func(x, y *head) int {
		return x.Stretches[semantics.Target].Number - y.Stretches[semantics.Target].Number
	})
	for i, h := range s.heads {
		h.order = i
		// Where one loop follows another in the target, it must in the source.
		for _, earlier := range s.heads[:i] {
			if earlier.Stretches[semantics.Source].Number > h.Stretches[semantics.Source].Number && s.mayFollow(h, earlier) {
				return errNoSimulation
			}
		}
	}
	for _, h := range slices.Concat(s.heads, s.lone) {
		s.findSteps(h)
	}
	return nil
}

func (s *simulation) mayFollow(h, earlier *head) bool {
	return slices.ContainsFunc(s.b.VarsOf(semantics.Input, h.arrival(semantics.Target, entering).Taken), func(v *smt.Term) bool {
		other := s.owner[v]
		return other != nil && v == other.Inside && other != h && other.Stretches[semantics.Target] != nil && (other == earlier || s.mayFollow(other, earlier))
	})
}

// varies reports whether a term may differ between the iterations of a head.
func (s *simulation) varies(t *smt.Term, h *head) bool {
	return s.mayReadEvent(t, h) || slices.ContainsFunc(s.b.VarsOf(^smt.Marks(0), t), func(v *smt.Term) bool { return s.owner[v].within(h) })
}

// mayReadEvent reports whether a term may depend on what an event in an iteration does. That is a
// function of the event's position, which is a constant, so no variable shows it.
func (s *simulation) mayReadEvent(t *smt.Term, h *head) bool {
	return (h.hasEvents(semantics.Source) || h.hasEvents(semantics.Target)) &&
		slices.ContainsFunc(s.b.Cone(t), func(part *smt.Term) bool { return part.Op == smt.OpApply && part.ID > h.Inside.ID })
}

// stateGoals lists what must be shown whatever is guessed.
func (s *simulation) stateGoals() error {
	b := s.b
	if err := s.Relate(); err != nil {
		return err
	}
	if slices.ContainsFunc(s.lone, func(h *head) bool { return !s.summarize(h) }) || gainsPermission(s.Pair, s.heads) {
		return errNoSimulation
	}
	never := func(cond *smt.Term) {
		s.goals = append(s.goals, goal{Obligation: proof.Obligation{Holds: b.Not(cond)}, where: cond})
	}
	for i, f := range s.Tgt.Faults {
		// aliasGoals sees to all that an access in a loop promises.
		if f.Kind != fault.Overlap || !slices.ContainsFunc(s.heads, func(h *head) bool { return h.hasFault(semantics.Target, i) }) {
			never(f.When)
			s.goals[len(s.goals)-1].aligns = f.Kind == fault.Misaligned
		}
	}
	for _, l := range s.Tgt.Loops {
		never(l.Cut)
	}
	never(b.And(s.Src.Cut, b.Not(s.Tgt.Cut)))
	for _, h := range s.unused {
		if h.Stretches[semantics.Target] != nil {
			never(h.arrival(semantics.Target, entering).Taken)
		}
	}
	for _, o := range s.Obligations[1:] {
		s.goals = append(s.goals, goal{Obligation: o, where: o.Holds})
	}
	for _, h := range s.heads {
		for moment := range h.states {
			from, to := h.arrival(semantics.Source, moment), h.arrival(semantics.Target, moment)
			observations, err := s.ObserveAt(h.Head, s.Src, s.Tgt, from, to)
			if err != nil {
				return err
			}
			h.states[moment] = []goal{{Obligation: proof.Obligation{Holds: b.Implies(to.Taken, from.Taken)}}}
			for _, o := range observations {
				for lane := range o.Source {
					h.states[moment] = append(h.states[moment], s.refined(o.When, o.Source[lane], s.withoutUndef(o.Target[lane])))
				}
			}
		}
		if h.gainsProgress() {
			again := h.arrival(semantics.Target, repeating).Taken
			h.states[repeating] = append(h.states[repeating], goal{Obligation: proof.Obligation{Holds: b.Not(b.And(again, b.IsZero(b.Not(h.counter))))}})
		}
	}
	return nil
}

// refined returns the goal that one lane may stand for another.
func (s *simulation) refined(when *smt.Term, source, target semantics.Lane) goal {
	o := &semantics.Observation{When: when, Type: source.Type, Source: semantics.Value{source}, Target: semantics.Value{target}}
	return goal{Obligation: proof.Obligation{Holds: s.b.Implies(when, s.StandsFor(source, target)), Observation: o}}
}

// withoutUndef makes a lane of the target poison if it may be undef. The next iteration sees one value.
func (s *simulation) withoutUndef(x semantics.Lane) semantics.Lane {
	known := map[*smt.Term]*smt.Term{}
	var isUndef func(t *smt.Term) *smt.Term
	isUndef = func(t *smt.Term) *smt.Term {
		if t.Marks&semantics.TargetUndef == 0 || t.Op != smt.OpIte || t.Args[0].Marks&semantics.TargetUndef != 0 {
			return s.b.Truth(t.Marks&semantics.TargetUndef != 0)
		}
		if known[t] == nil {
			known[t] = s.b.Ite(t.Args[0], isUndef(t.Args[1]), isUndef(t.Args[2]))
		}
		return known[t]
	}
	undef := s.b.False
	x.Map(func(t *smt.Term) *smt.Term {
		undef = s.b.Or(undef, isUndef(t))
		return t
	})
	return s.PoisonIf(x, undef)
}

func (h *head) hasEvents(side semantics.Side) bool {
	return h.Stretches[side] != nil && h.arrival(side, entering).Events != h.arrival(side, repeating).Events
}

func (s *simulation) isSpent() bool { return *s.work < 0 || *s.task.Budget.Ticks <= 0 }

// A depth says how much is guessed.
type depth uint8

const (
	fewest     depth = iota
	ofIntegers       // also their ranges, and which lanes are never poison
	ofFloats         // also their classes
)

// prove looks for guesses under which every segment holds.
func (s *simulation) prove(d depth) error {
	s.depth, s.lacksInvariant = d, false
	s.guess()
	s.decisions, s.open, s.unsettled = map[*smt.Term]decision{}, nil, false
	starts := append([]*head{nil}, s.heads...)
	for next, rounds := 0, 0; next < len(starts); {
		if err := s.task.Err(); err != nil {
			return err
		}
		failed := s.newSegment(starts[next]).prove()
		if len(failed) == 0 {
			next++
			continue
		}
		if rounds++; rounds > budget.GuessRounds+2*len(starts) || s.isSpent() || failed[0].drop == nil {
			return errNoSimulation
		}
		// A wrong definition of the target's lanes may be all that is wrong with the source's.
		if slices.ContainsFunc(failed, func(g goal) bool { return g.definesTarget }) {
			failed = slices.DeleteFunc(failed, func(g goal) bool { return !g.definesTarget && !g.cheap })
		}
		for _, g := range failed {
			g.drop()
		}
		// What was proved by a guess, or of one that has a successor, is proved again.
		for _, h := range slices.Backward(s.heads) {
			if h.weakened {
				next = min(next, h.order+1)
			}
			if h.redefined || h.weakened && h.keepsApart {
				next = 0
			}
			h.weakened, h.redefined = false, false
		}
		if next == 0 {
			clear(s.decisions)
			s.define()
		}
	}
	return nil
}
