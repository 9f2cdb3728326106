package sat

type truth int8

const (
	no   truth = -1
	open truth = 0
	yes  truth = 1
)

// engine decides a set of clauses. It numbers its variables apart from the
// circuit's gates, except that False and True mean the same in both.
type engine struct {
	budget   budget
	schedule schedule
	refuted  bool   // the empty clause has been derived
	proof    *proof // nil unless refutations are wanted

	arena   []Lit // every clause, one after another
	learned []ref // those of three or more literals that may be dropped
	// The clauses to visit when a literal becomes false.
	shorts  lists[short]
	watches lists[watch]

	values     []truth // by literal
	variables  []assignment
	phases     []phase
	trail      []Lit   // the true literals, oldest first
	decisions  []int32 // where each level above 0 starts in trail
	propagated int     // how much of trail has been propagated

	queue queue
	heap  heap
	analysis
}

// assignment says when and why a variable got its value.
type assignment struct {
	level  int32
	reason ref
}

// phase holds the values that a variable should try.
type phase struct {
	saved  truth // its last value
	target truth // its value in the longest recent trail without conflict
}

func (e *engine) reset() {
	e.budget, e.refuted, e.propagated = budget{}, false, 1
	e.schedule.reset()
	e.proof.reset()
	e.arena, e.learned = append(e.arena[:0], 0), e.learned[:0]
	e.shorts.of, e.watches.of = e.shorts.of[:0], e.watches.of[:0]
	e.values, e.variables, e.phases = e.values[:0], e.variables[:0], e.phases[:0]
	e.trail, e.decisions, e.marks = e.trail[:0], e.decisions[:0], e.marks[:0]
	e.queue.reset()
	e.heap.reset()
	e.assign(e.newVariable(false).Not(), noClause)
}

func (e *engine) newVariable(preferred bool) Lit {
	const cost, usualShorts, usualWatches = 24, 6, 1
	e.budget.ticks += cost
	v := int32(len(e.variables))
	e.values = append(e.values, open, open)
	e.variables = append(roomy(e.variables, 1), assignment{})
	e.marks = append(e.marks, 0)
	e.phases = append(e.phases, phase{saved: no})
	if preferred {
		e.phases[v].saved = yes
	}
	e.shorts.addVariable(usualShorts)
	e.watches.addVariable(usualWatches)
	e.queue.add(v)
	return positive(v)
}

func (e *engine) prefers(l Lit) bool { return (e.phases[l.index()].saved == yes) != (l.sign() == 1) }

func (e *engine) level() int32 { return int32(len(e.decisions)) }

func (e *engine) assign(l Lit, reason ref) {
	e.values[l], e.values[l.Not()] = yes, no
	e.variables[l.index()] = assignment{e.level(), reason}
	e.trail = append(e.trail, l)
}

func (e *engine) decide(l Lit) {
	e.decisions = append(e.decisions, int32(len(e.trail)))
	e.assign(l, noClause)
}

// backtrack undoes the levels above level, and saves their values as phases.
func (e *engine) backtrack(level int32) {
	if level >= e.level() {
		return
	}
	start := int(e.decisions[level])
	for _, l := range e.trail[start:] {
		e.phases[l.index()].saved = e.values[l&^1]
		e.values[l], e.values[l.Not()] = open, open
		if e.schedule.stable {
			e.heap.insert(l.index())
		} else {
			e.queue.reopen(l.index())
		}
	}
	e.trail, e.decisions, e.propagated = e.trail[:start], e.decisions[:level], start
}
