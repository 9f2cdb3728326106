package sat

import "math"

// Intervals, in conflicts.
const (
	firstMode      = 1000
	firstReduction = 1000
	stableRestart  = 512
)

// schedule says when to restart, tidy up and change mode.
//
// As in CaDiCaL, search alternates between two modes. The focused one takes
// variables from the queue and restarts often, which suits refutations. The
// stable one takes them from the heap and clings to its best trail, which suits models.
type schedule struct {
	conflicts int

	stable     bool
	modes      int   // how many have ended
	modeTicks  int64 // the length of the first
	modeEnd    int64
	bestTrail  int // the length of the target phases' trail
	fastGlue   float64
	slowGlue   float64
	restarted  int // conflicts at the last restart
	luby, run  int // Knuth's reluctant doubling
	reductions int
	reduceAt   int
}

func (s *schedule) reset() { *s = schedule{reduceAt: firstReduction} }

func (s *schedule) noteConflict(glue int) {
	s.conflicts++
	s.fastGlue += (float64(glue) - s.fastGlue) / float64(min(s.conflicts, 32))
	s.slowGlue += (float64(glue) - s.slowGlue) / float64(min(s.conflicts, 1<<14))
}

func (s *schedule) restartDue() bool {
	since := s.conflicts - s.restarted
	if s.stable {
		return since >= s.run*stableRestart
	}
	return since >= 2 && s.fastGlue > 1.1*s.slowGlue
}

func (s *schedule) noteRestart() {
	s.restarted, s.bestTrail = s.conflicts, 0
	if s.luby&-s.luby == s.run {
		s.luby, s.run = s.luby+1, 1
	} else {
		s.run *= 2
	}
}

func (s *schedule) modeOver(ticks int64) bool {
	if s.modes == 0 {
		return s.conflicts >= firstMode
	}
	return ticks >= s.modeEnd
}

func (s *schedule) switchMode(ticks int64) {
	if s.modes == 0 {
		s.modeTicks = ticks
	}
	s.modes++
	s.stable, s.luby, s.run = !s.stable, 1, 1
	round := int64(s.modes/2 + 1)
	s.modeEnd = ticks + s.modeTicks*round*round
}

// solve starts at level 0. After Sat, it leaves the model in values.
func (e *engine) solve() Status {
	s := &e.schedule
	e.reopenAll()
	for !e.refuted {
		conflict := e.propagate()
		switch {
		case conflict != noClause && e.level() == 0:
			e.refuted = true
		case conflict != noClause:
			e.saveTarget()
			s.noteConflict(e.learn(conflict))
			if e.budget.conflicts--; e.budget.spent() {
				return Unknown
			}
		case e.budget.spent():
			return Unknown
		case s.conflicts >= s.reduceAt:
			e.tidy()
		case s.modeOver(e.budget.ticks):
			e.backtrack(0)
			s.switchMode(e.budget.ticks)
			e.reopenAll()
		case s.restartDue():
			e.backtrack(e.reusableLevels())
			s.noteRestart()
		default:
			v := e.nextVariable()
			if v == 0 {
				return Sat
			}
			e.decide(e.inPhase(v))
		}
	}
	return Unsat
}

func (e *engine) reopenAll() {
	if e.schedule.stable {
		e.heap.fill(len(e.variables))
	} else {
		e.queue.reopenAll()
	}
}

func (e *engine) nextVariable() int32 {
	if e.schedule.stable {
		return e.heap.first(e.values)
	}
	return e.queue.first(e.values)
}

func (e *engine) inPhase(v int32) Lit {
	p := e.phases[v]
	if e.schedule.stable && p.target != open {
		p.saved = p.target
	}
	if p.saved == yes {
		return positive(v)
	}
	return positive(v).Not()
}

// saveTarget remembers the levels below a conflict, if no longer trail has held since the last restart.
func (e *engine) saveTarget() {
	held := e.trail[:e.decisions[len(e.decisions)-1]]
	if e.schedule.stable && len(held) > e.schedule.bestTrail {
		e.schedule.bestTrail = len(held)
		for _, l := range held {
			e.phases[l.index()].target = e.values[l&^1]
		}
	}
}

// reusableLevels counts the decisions that a full restart would only make again.
func (e *engine) reusableLevels() int32 {
	if e.schedule.stable {
		return 0
	}
	places, level := e.queue.places, int32(0)
	next := places[e.nextVariable()]
	for level < e.level() && places[e.trail[e.decisions[level]].index()] > next {
		level++
	}
	return level
}

// tidy thins out the learned clauses.
func (e *engine) tidy() {
	s := &e.schedule
	e.backtrack(0)
	e.reduce()
	e.collect()
	s.reductions++
	s.reduceAt = s.conflicts + int(firstReduction*math.Sqrt(float64(s.reductions)))
}
