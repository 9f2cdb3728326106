package sat

import (
	"cmp"
	"slices"
)

// ref is the place of a clause in the arena: its size, its notes, then its literals.
type ref int32

const noClause ref = 0

const headerSize = 2

// A clause's notes hold these flags below its glue: the number of levels that
// its literals spanned, or 0 if it was not learned.
const (
	usedOnce = 1 << iota // two bits count the reductions that it survives unused
	usedTwice
	deleted
	glueShift = iota
)

// Learned clauses of low glue are kept for good, or for two reductions after each use.
const (
	coreGlue = 2
	goodGlue = 6
)

func (e *engine) literals(c ref) []Lit {
	start := int(c) + headerSize
	return e.arena[start : start+int(e.arena[c])]
}

func (e *engine) after(c ref) ref       { return c + headerSize + ref(e.arena[c]) }
func (e *engine) has(c ref, f Lit) bool { return e.arena[c+1]&f != 0 }
func (e *engine) glue(c ref) int        { return int(e.arena[c+1] >> glueShift) }

// touch notes that a learned clause was of use, with the given glue.
func (e *engine) touch(c ref, glue int) {
	used := Lit(usedOnce)
	if glue <= goodGlue {
		used = usedTwice
	}
	e.arena[c+1] = Lit(glue)<<glueShift | used
}

// addClause adds a clause of at most three literals for good. The engine must be at level 0.
func (e *engine) addClause(lits ...Lit) {
	if e.proof != nil {
		e.proof.give(lits)
	}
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
		e.attach(e.store(kept))
	}
}

// addLearned adds a clause of two or more literals that follows from the others.
func (e *engine) addLearned(lits []Lit, glue int) ref {
	c := e.store(lits)
	e.touch(c, max(glue, 1))
	e.attach(c)
	return c
}

func (e *engine) store(lits []Lit) ref {
	c := ref(len(e.arena))
	e.arena = append(append(roomy(e.arena, headerSize+len(lits)), Lit(len(lits)), 0), lits...)
	return c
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
		e.arena[c+1] |= deleted
	}
}

// collect drops deleted and true clauses and false literals, packs the arena and
// attaches it anew. Level 0 must be propagated in full, without conflict, so
// that each clause that is not true has two open literals.
func (e *engine) collect() {
	e.learned = e.learned[:0]
	e.shorts.empty()
	e.watches.empty()
	end := ref(1)
	var next ref
	for c := end; int(c) < len(e.arena); c = next {
		next = e.after(c)
		lits, notes := e.literals(c), e.arena[c+1]
		dropped := notes&deleted != 0 || e.satisfied(lits)
		if e.proof != nil && e.glue(c) > 0 {
			e.proof.tidy(lits, dropped, e.values)
		}
		if dropped {
			continue
		}
		kept := e.arena[end+headerSize:][:0]
		for _, l := range lits {
			if e.values[l] == open {
				kept = append(kept, l)
			}
		}
		e.arena[end], e.arena[end+1] = Lit(len(kept)), notes
		e.attach(end)
		end = e.after(end)
	}
	e.arena = e.arena[:end]
	e.budget.ticks += int64(end / 4)
}

func (e *engine) satisfied(lits []Lit) bool {
	return slices.ContainsFunc(lits, func(l Lit) bool { return e.values[l] == yes })
}
