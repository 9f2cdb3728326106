package sat

import (
	"cmp"
	"slices"
)

// ref is the place of a clause in the arena: its size, its notes, then its literals.
type ref int32

const (
	noClause   ref = 0
	headerSize     = 2
)

// A clause's notes hold these flags below its glue: the number of levels that
// its literals spanned, or 0 if it was not learned.
const (
	usedOnce = 1 << iota // two bits count the reductions that it survives unused
	usedTwice
	vivified
	deleted
	glueShift = iota
)

// Learned clauses of low glue are kept for good, or for two reductions after each use.
const (
	coreGlue = 2
	goodGlue = 6
)

type watch struct {
	blocker Lit // a literal of the clause; while it is true the clause needs no visit
	tagged  ref // negated for a binary clause, which the blocker describes in full
}

func (w watch) binary() bool { return w.tagged < 0 }
func (w watch) clause() ref  { return max(w.tagged, -w.tagged) }

func (e *engine) literals(c ref) []Lit {
	start := int(c) + headerSize
	return e.arena[start : start+int(e.arena[c])]
}

func (e *engine) after(c ref) ref       { return c + headerSize + ref(e.arena[c]) }
func (e *engine) has(c ref, f Lit) bool { return e.arena[c+1]&f != 0 }
func (e *engine) flag(c ref, f Lit)     { e.arena[c+1] |= f }
func (e *engine) glue(c ref) int        { return int(e.arena[c+1] >> glueShift) }

// touch notes that a learned clause was of use, with the given glue.
func (e *engine) touch(c ref, glue int) {
	used := Lit(usedOnce)
	if glue <= goodGlue {
		used = usedTwice
	}
	e.arena[c+1] = Lit(glue)<<glueShift | e.arena[c+1]&(vivified|deleted) | used
}

// addClause adds a clause for good. The engine must be at level 0.
func (e *engine) addClause(lits ...Lit) {
	kept := lits[:0]
	for _, l := range lits {
		switch {
		case e.values[l] == yes || slices.Contains(kept, l.Not()):
			return
		case e.values[l] == open && !slices.Contains(kept, l):
			kept = append(kept, l)
		}
	}
	switch len(kept) {
	case 0:
		e.refuted = true
	case 1:
		e.assign(kept[0], noClause)
	default:
		e.watch(e.store(kept))
	}
}

// addLearned adds a clause of two or more literals that follows from the others.
func (e *engine) addLearned(lits []Lit, glue int) ref {
	c := e.store(lits)
	e.touch(c, max(glue, 1))
	e.watch(c)
	if len(lits) > 2 {
		e.learned = append(e.learned, c)
	}
	return c
}

func (e *engine) store(lits []Lit) ref {
	c := ref(len(e.arena))
	e.arena = append(append(e.arena, Lit(len(lits)), 0), lits...)
	return c
}

func (e *engine) watch(c ref) {
	lits := e.literals(c)
	if len(lits) == 2 {
		c = -c
	}
	e.watches[lits[0]] = append(e.watches[lits[0]], watch{lits[1], c})
	e.watches[lits[1]] = append(e.watches[lits[1]], watch{lits[0], c})
}

// reduce deletes the worse three quarters of the learned clauses that were not used lately.
func (e *engine) reduce() {
	idle := e.learned[:0] // collect rebuilds the list
	for _, c := range e.learned {
		if e.has(c, usedOnce|usedTwice) {
			e.arena[c+1]--
		} else if e.glue(c) > coreGlue {
			idle = append(idle, c)
		}
	}
	slices.SortFunc(idle, func(c, d ref) int {
		return cmp.Or(e.glue(d)-e.glue(c), int(e.arena[d]-e.arena[c]), int(c-d))
	})
	for _, c := range idle[:len(idle)*3/4] {
		e.flag(c, deleted)
	}
}

// collect drops deleted and true clauses and false literals, packs the arena and
// watches it anew. Level 0 must be propagated in full, without conflict, so
// that each clause that is not true has two open literals.
func (e *engine) collect() {
	e.learned = e.learned[:0]
	end := ref(1)
	for c, next := end, end; int(c) < len(e.arena); c = next {
		next = e.after(c)
		lits, notes := e.literals(c), e.arena[c+1]
		if notes&deleted != 0 || e.satisfied(lits) {
			continue
		}
		kept := e.arena[end+headerSize:][:0]
		for _, l := range lits {
			if e.values[l] == open {
				kept = append(kept, l)
			}
		}
		e.arena[end], e.arena[end+1] = Lit(len(kept)), notes
		if e.glue(end) > 0 && len(kept) > 2 {
			e.learned = append(e.learned, end)
		}
		end = e.after(end)
	}
	e.arena = e.arena[:end]
	e.rewatch()
}

func (e *engine) satisfied(lits []Lit) bool {
	return slices.ContainsFunc(lits, func(l Lit) bool { return e.values[l] == yes })
}

// rewatch puts binary clauses first, since they propagate at least cost.
func (e *engine) rewatch() {
	for l := range e.watches {
		e.watches[l] = e.watches[l][:0]
	}
	for _, binary := range [...]bool{true, false} {
		for c := ref(1); int(c) < len(e.arena); c = e.after(c) {
			if (e.arena[c] == 2) == binary {
				e.watch(c)
			}
		}
	}
	e.budget.ticks += int64(len(e.arena) / 4)
}
