package sat

import "slices"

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
	refuted  bool // the empty clause has been derived

	arena   []Lit     // every clause, one after another
	learned []ref     // those of three or more literals that may be dropped
	watches [][]watch // by literal: the clauses to visit when it becomes false
	spare   []watch   // unused room for new watch lists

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
	e.arena, e.learned, e.watches = append(e.arena[:0], 0), e.learned[:0], e.watches[:0]
	e.values, e.variables, e.phases = e.values[:0], e.variables[:0], e.phases[:0]
	e.trail, e.decisions, e.marks = e.trail[:0], e.decisions[:0], e.marks[:0]
	e.queue.reset()
	e.heap.reset()
	e.assign(e.newVariable(false).Not(), noClause)
}

func (e *engine) newVariable(preferred bool) Lit {
	const cost = 16
	e.budget.ticks += cost
	v := int32(len(e.variables))
	e.values = append(e.values, open, open)
	e.variables = append(e.variables, assignment{})
	e.marks = append(e.marks, 0)
	e.phases = append(e.phases, phase{saved: no})
	if preferred {
		e.phases[v].saved = yes
	}
	e.addWatchList()
	e.addWatchList()
	e.queue.add(v)
	return positive(v)
}

// addWatchList reuses a list from before the last reset, or cuts one from a larger block.
func (e *engine) addWatchList() {
	const room, largestBlock = 6, 1 << 12
	n := len(e.watches)
	e.watches = slices.Grow(e.watches, 1)[:n+1]
	if e.watches[n] == nil {
		if len(e.spare) == 0 {
			e.spare = make([]watch, room*min(n+16, largestBlock))
		}
		e.watches[n], e.spare = e.spare[:room:room], e.spare[room:]
	}
	e.watches[n] = e.watches[n][:0]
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
	if level < e.level() {
		for _, l := range e.trail[e.decisions[level]:] {
			e.phases[l.index()].saved = e.values[l&^1]
		}
		e.undo(level)
	}
}

// undo is backtrack for assignments that say nothing of where a model lies.
func (e *engine) undo(level int32) {
	if level >= e.level() {
		return
	}
	start := int(e.decisions[level])
	for _, l := range e.trail[start:] {
		e.values[l], e.values[l.Not()] = open, open
		if e.schedule.stable {
			e.heap.insert(l.index())
		} else {
			e.queue.reopen(l.index())
		}
	}
	e.trail, e.decisions, e.propagated = e.trail[:start], e.decisions[:level], start
}

// propagate assigns what the trail implies, and returns a clause that became false, if any.
func (e *engine) propagate() ref {
	for e.propagated < len(e.trail) {
		e.propagated++
		if conflict := e.visitWatches(e.trail[e.propagated-1].Not()); conflict != noClause {
			return conflict
		}
	}
	return noClause
}

// visitWatches restores the invariant that a clause watches its first two
// literals, and that one of those is false only if the clause is true or implies the other.
func (e *engine) visitWatches(falsified Lit) ref {
	values, watches, kept := e.values, e.watches[falsified], 0
	e.budget.ticks += int64(1 + len(watches)/4)
	for i, w := range watches {
		watches[kept] = w
		kept++
		if values[w.blocker] == yes {
			continue
		}
		c, other := w.clause(), w.blocker
		if !w.binary() {
			e.budget.ticks++
			lits := e.literals(c)
			other = lits[0] ^ lits[1] ^ falsified
			watches[kept-1].blocker = other
			if values[other] == yes {
				continue
			}
			k := 2
			for k < len(lits) && values[lits[k]] == no {
				k++
			}
			if k < len(lits) {
				next := lits[k]
				if values[next] == yes {
					watches[kept-1].blocker = next
					continue
				}
				lits[0], lits[1], lits[k] = other, next, falsified
				e.watches[next] = append(e.watches[next], watch{other, w.tagged})
				kept--
				continue
			}
		}
		if values[other] == no {
			e.watches[falsified] = append(watches[:kept], watches[i+1:]...)
			return c
		}
		e.assign(other, c)
	}
	e.watches[falsified] = e.watches[falsified][:kept]
	return noClause
}
