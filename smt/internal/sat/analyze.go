package sat

import "slices"

// What conflict analysis knows of a variable.
const (
	seen      = 1 << iota // met while resolving
	redundant             // implied by the clause being learned
	needed                // not so implied
)

// analysis is scratch space. Marks are all zero between conflicts.
type analysis struct {
	marks  []uint8 // by variable
	marked []int32 // the variables with a mark
	clause []Lit   // the clause being learned
	stamps []int64 // by level: the last count of levels that met it
	stamp  int64
}

func (a *analysis) mark(v int32, m uint8) {
	if a.marks[v] == 0 {
		a.marked = append(a.marked, v)
	}
	a.marks[v] |= m
}

func (a *analysis) clearMarks() {
	for _, v := range a.marked {
		a.marks[v] = 0
	}
	a.marked = a.marked[:0]
}

// learn derives a clause from a conflict above level 0, and jumps back to where
// that clause implies a literal. It returns the clause's glue.
func (e *engine) learn(conflict ref) int {
	e.resolve(conflict)
	resolved := len(e.marked)
	glue := e.countLevels(e.clause) - 1
	e.minimize()
	e.bump(e.marked[:resolved])
	e.budget.ticks += int64(2 * len(e.marked))
	e.clearMarks()

	lits := e.clause
	if e.proof != nil {
		e.proof.derive(lits)
	}
	if len(lits) == 1 {
		e.backtrack(0)
		e.assign(lits[0], noClause)
		return glue
	}
	for i := 2; i < len(lits); i++ {
		if e.levelOf(lits[i]) > e.levelOf(lits[1]) {
			lits[1], lits[i] = lits[i], lits[1]
		}
	}
	e.backtrack(e.levelOf(lits[1]))
	e.assign(lits[0], e.addLearned(lits, glue))
	return glue
}

func (e *engine) levelOf(l Lit) int32 { return e.variables[l.index()].level }

// resolve follows reasons back until the clause has one literal of the current level, its first.
func (e *engine) resolve(c ref) {
	e.clause = append(e.clause[:0], False)
	unresolved, position := 0, len(e.trail)
	for {
		lits := e.literals(c)
		if glue := e.glue(c); glue > coreGlue {
			e.touch(c, max(min(glue, e.countLevels(lits)), 1))
		}
		for _, l := range lits {
			if level := e.levelOf(l); level > 0 && e.marks[l.index()] == 0 {
				e.mark(l.index(), seen)
				if level == e.level() {
					unresolved++
				} else {
					e.clause = append(e.clause, l)
				}
			}
		}
		for position--; e.marks[e.trail[position].index()] == 0; position-- {
		}
		pivot := e.trail[position]
		if unresolved--; unresolved == 0 {
			e.clause[0] = pivot.Not()
			return
		}
		c = e.variables[pivot.index()].reason
	}
}

// countLevels stamps the levels of lits, and counts them.
func (e *engine) countLevels(lits []Lit) int {
	for len(e.stamps) <= len(e.decisions) {
		e.stamps = append(e.stamps, 0)
	}
	e.stamp++
	count := 0
	for _, l := range lits {
		if level := e.levelOf(l); e.stamps[level] != e.stamp {
			e.stamps[level] = e.stamp
			count++
		}
	}
	return count
}

// minimize drops the literals that follow from the others. The clause's levels must be stamped.
func (e *engine) minimize() {
	rest := slices.DeleteFunc(e.clause[1:], func(l Lit) bool { return e.follows(l.index(), 0) })
	e.clause = e.clause[:1+len(rest)]
}

// follows says whether v's value is implied by the clause's other literals.
func (e *engine) follows(v int32, depth int) bool {
	const deepest = 200
	at := e.variables[v]
	if at.reason == noClause || e.stamps[at.level] != e.stamp || depth > deepest {
		return false
	}
	for _, l := range e.literals(at.reason) {
		u := l.index()
		if u == v || e.marks[u]&(seen|redundant) != 0 || e.variables[u].level == 0 {
			continue
		}
		if e.marks[u] == needed || !e.follows(u, depth+1) {
			e.mark(u, needed)
			return false
		}
		e.mark(u, redundant)
	}
	return true
}

// bump makes the variables of a conflict the next to be decided.
func (e *engine) bump(variables []int32) {
	if e.schedule.stable {
		e.heap.bump(variables)
	} else {
		e.queue.bump(variables)
	}
}
