// Package loops holds the tactics for loops and for scalable vectors.
package loops

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"fpverify/internal/budget"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// BySimulation proves a pair for every number of iterations. A failure may start from a state that no
// run reaches, so it shows nothing.
func BySimulation(task proof.Task, rest proof.Rest) proof.Outcome {
	if s := newSearch(task, budget.FirstSimulation); s != nil && (s.prove(fewest) || s.latest != nil && s.latest.lacksInvariant && s.prove(ofIntegers) || s.retry(s.assume, false) || s.retry(s.lookIntoMemory, false)) {
		return s.outcome()
	}
	return rest(task)
}

// ByWiderSimulation tries the guesses and plans that are too costly to come before concrete runs.
func ByWiderSimulation(task proof.Task, rest proof.Rest) proof.Outcome {
	if s := newSearch(task, budget.WiderSimulation); s != nil && (s.byRewriting() || s.others() || s.atFullEffort()) {
		return s.outcome()
	}
	return rest(task)
}

// A search tries plans, the cheapest and likeliest first.
type search struct {
	task proof.Task
	plan
	licence *licence
	// latest is the encoding of the plan, or nil.
	latest *simulation
	// promising holds the attempts that only the prover's effort ended.
	promising []attempt
	stopped   bool
	// work is what is left for linear reasoning.
	work int
	// attemptTicks is the most that one attempt may take, so that a hopeless goal leaves some for more guesses.
	attemptTicks int64
}

type attempt struct {
	plan
	depth depth
}

func (s *search) outcome() proof.Outcome {
	s.task.Record.Add(*s.latest.task.Record)
	s.task.Credit("induction")
	out := proof.Proved(s.latest.Encoding).Assuming(s.latest.assumes...).Assuming(s.latest.unwrittenAssumptions()...).Assuming(s.latest.loneWriteAssumptions()...)
	out.Warnings = s.latest.warnings
	return out
}

func (s *search) encode(effort smt.Effort) bool {
	latest, err := newSimulation(s.task.Trial().Within(effort), &s.plan, &s.work)
	if s.latest = latest; err != nil {
		s.latest, s.stopped = nil, s.task.Err() != nil
	}
	return err == nil
}

// prove tries the latest encoding.
func (s *search) prove(d depth) bool {
	if s.latest == nil || s.stopped {
		return false
	}
	var err error
	ticks := s.task.Budget.Ticks
	spared := max(0, *ticks-s.attemptTicks)
	*ticks -= spared
	if s.latest.goals == nil && s.aligned && !s.rewrites {
		err = s.latest.steer()
	}
	if s.latest.goals == nil && err == nil {
		if err = s.latest.stateGoals(); err != nil {
			s.latest.goals = nil // a later attempt must not take some goals for all
		}
	}
	if err == nil {
		err = s.latest.prove(d)
	}
	if spared > 0 {
		*ticks = max(0, *ticks) + spared
	}
	if err != nil && !errors.Is(err, errNoSimulation) {
		s.stopped = true
	}
	s.stopped = s.stopped || s.latest.isSpent()
	if err != nil && s.latest.unsettled {
		s.promising = append(s.promising, attempt{s.clone(), d})
	}
	return err == nil
}

func (p plan) clone() plan {
	p.pairings = slices.Clone(p.pairings)
	for i, pair := range p.pairings {
		copied := *pair
		copied.inner = plan{pairings: pair.inner}.clone().pairings
		p.pairings[i] = &copied
	}
	return p
}

// newSearch encodes the likeliest plan, or returns nil.
func newSearch(task proof.Task, shares budget.Shares) *search {
	if task.Options.Ticks > 0 { // such a check seeks a counterexample, and is too short for this
		return nil
	}
	if task.Options.Inputs != nil || !semantics.HasLoop(task.Source) || task.Target.Attrs.Has("speculatable") && !task.Source.Attrs.Has("speculatable") {
		return nil
	}
	task.Source, task.Target = withoutVariables(task.Source), withoutVariables(task.Target)
	task.Target = withoutIdioms(task.Source, task.Target)
	sources, targets := semantics.LoopsOf(task.Source), semantics.LoopsOf(task.Target)
	s := &search{task: task, plan: plan{loops: [2][]*semantics.Loop{sources, targets}, pairings: pairLoops(sources, targets)}}
	seconds := max(1, int(cmp.Or(task.Options.Timeout, verdict.DefaultTimeout)/time.Second))
	if task.Options.Presumed { // little time need be left for refuting
		shares.Work = budget.WiderSimulation.Work
	}
	share := seconds * min(max(sizeOf(task.Source)+sizeOf(task.Target), budget.SimulationLanes/4), budget.SimulationLanes)
	if s.work = share * shares.Work * budget.SimulationWork; task.Budget.Ticks == nil {
		s.task.Budget.Ticks = new(int64(share*shares.Ticks) * budget.SimulationTicks)
	}
	s.attemptTicks = int64(share*shares.AttemptTicks) * budget.SimulationTicks
	if s.licence = licenceOf(task.Pair, s.loops); s.licence != nil && s.licence.spreads {
		s.plan.licence = s.licence
	}
	s.summarizes = leavesLoops(sources, s.pairings) && !s.mayBeUnrolled()
	s.aligned, s.opaque = s.canAlign(), true
	if len(s.pairings) == 0 && !s.summarizes || !s.encode(smt.Quick) {
		return nil
	}
	if s.measure(s.latest) {
		if s.aligned = s.canAlign(); !s.encode(smt.Quick) {
			return nil
		}
	}
	if changed := s.repartner(s.latest); s.aligned != s.canAlign() || s.aligned && changed {
		s.aligned = s.canAlign()
		s.encode(smt.Quick)
	}
	return s
}

// retry makes a change to the plan, if that applies, and tries the new one.
func (s *search) retry(change func() bool, thorough bool) bool {
	return !s.stopped && change() && s.encode(smt.Quick) && (s.prove(fewest) || thorough && s.prove(ofFloats))
}

// assume makes the named assumptions, if the latest attempt has failed for want of one. Those on the
// accuracy of libm are left to the tactic that also tries the true values.
func (s *search) assume() bool {
	if s.latest == nil || !s.latest.lacksAssumption {
		return false
	}
	s.task.Assume = true
	return s.encode(smt.Quick) && !slices.ContainsFunc(slices.Concat(s.latest.Src.Choices, s.latest.Tgt.Choices), func(c *semantics.Choice) bool { return c.Kind == semantics.Accuracy }) || s.stop()
}

func (s *search) stop() bool {
	s.stopped = true
	return false
}

// lookIntoMemory gives up opaque reads, and reports whether there were any.
func (s *search) lookIntoMemory() bool {
	s.opaque = false
	return s.latest != nil && s.latest.HasOpaqueLoads()
}

// mayBeUnrolled reports whether the target seems to do the work of the source's loops that it lacks.
func (s *search) mayBeUnrolled() bool {
	paired := every(s.pairings)
	for l := range everyLoop(s.loops[semantics.Source]) {
		if !slices.ContainsFunc(paired, func(p *pairing) bool { return p.source == l }) && workIn(l, 1) > 1 {
			return true
		}
	}
	return false
}

// byRewriting lets the source's rewrite flags change its expressions into the target's.
func (s *search) byRewriting() bool {
	if !s.task.Origins || !s.aligned {
		return false
	}
	plain := s.plan
	s.rewrites, s.opaque, s.plan.licence = true, false, nil
	if s.encode(smt.Quick) && (s.prove(fewest) || s.latest.lacksInvariant && s.prove(ofIntegers)) {
		return true
	}
	s.plan = plain
	return false
}

// others tries more guesses, and then other plans.
func (s *search) others() bool {
	retry := func(change func() bool) bool { return s.retry(change, true) }
	if s.opaque = false; s.aligned && s.encode(smt.Quick) && (s.prove(fewest) || s.prove(ofFloats)) {
		return true
	}
	return retry(func() bool { s.lookahead, s.aligned = true, false; return true }) ||
		retry(s.switchLicence) ||
		retry(func() bool {
			s.summarizes = !s.summarizes
			return leavesLoops(s.loops[semantics.Source], s.pairings)
		}) ||
		retry(s.reconsider) ||
		s.retry(s.assume, false)
}

// switchLicence gives the plan the pair's licence or takes it away, and reports whether there is one.
func (s *search) switchLicence() bool {
	if s.plan.licence == nil {
		s.plan.licence = s.licence
	} else {
		s.plan.licence = nil
	}
	return s.licence != nil
}

// atFullEffort repeats the first attempt that no model ended, if there is time to start a solver.
func (s *search) atFullEffort() bool {
	if s.task.Err() != nil || s.work < 0 || len(s.promising) == 0 || s.task.Options.Ticks > 0 || s.task.Options.Timeout < 2*time.Second {
		return false
	}
	s.stopped, s.task.Budget.Ticks, s.attemptTicks = false, new(int64(math.MaxInt64)), math.MaxInt64
	s.plan = s.promising[0].plan
	return s.encode(smt.Limited) && (s.prove(fewest) || s.promising[0].depth > fewest && s.prove(s.promising[0].depth))
}
