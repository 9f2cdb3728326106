package sat

// short describes a gate's clause, or a learned binary one, in the list of each of
// its literals. It never moves, and propagates without a visit to the arena.
type short struct {
	a, b   Lit // the other literals; False fills in for a binary clause
	clause ref
}

// watch stands for a longer learned clause in the lists of its first two literals.
type watch struct {
	blocker Lit // a literal of the clause; while it is true the clause needs no visit
	clause  ref
}

// lists holds a list for each literal.
type lists[T any] struct {
	of    [][]T
	spare []T // unused room for new lists
}

// addVariable reuses two lists from before the last reset, or cuts them from a larger block.
func (ls *lists[T]) addVariable(room int) {
	const largestBlock = 1 << 12
	n := len(ls.of)
	ls.of = roomy(ls.of, 2)[:n+2]
	for l := n; l < n+2; l++ {
		if ls.of[l] == nil {
			if len(ls.spare) < room {
				ls.spare = make([]T, room*min(n+16, largestBlock))
			}
			ls.of[l], ls.spare = ls.spare[:room:room], ls.spare[room:]
		}
		ls.of[l] = ls.of[l][:0]
	}
}

func (ls *lists[T]) add(l Lit, item T) { ls.of[l] = append(ls.of[l], item) }

func (ls *lists[T]) empty() {
	for l := range ls.of {
		ls.of[l] = ls.of[l][:0]
	}
}

// attach lets a stored clause propagate.
func (e *engine) attach(c ref) {
	switch lits := e.literals(c); {
	case len(lits) == 2:
		e.shorts.add(lits[0], short{lits[1], False, c})
		e.shorts.add(lits[1], short{lits[0], False, c})
	case len(lits) == 3 && e.glue(c) == 0:
		e.shorts.add(lits[0], short{lits[1], lits[2], c})
		e.shorts.add(lits[1], short{lits[0], lits[2], c})
		e.shorts.add(lits[2], short{lits[0], lits[1], c})
	default:
		e.watches.add(lits[0], watch{lits[1], c})
		e.watches.add(lits[1], watch{lits[0], c})
		e.learned = append(e.learned, c)
	}
}

// propagate assigns what the trail implies, and returns a clause that became false, if any.
func (e *engine) propagate() ref {
	for ; e.propagated < len(e.trail); e.propagated++ {
		falsified := e.trail[e.propagated].Not()
		shorts, values := e.shorts.of[falsified], e.values
		e.budget.ticks += int64(1 + len(shorts)/4)
		for _, s := range shorts {
			switch a := values[s.a]; {
			case a+values[s.b] >= 0: // one is true, or both are open
			case a == open:
				e.assign(s.a, s.clause)
			case values[s.b] == open:
				e.assign(s.b, s.clause)
			default:
				return s.clause
			}
		}
		if len(e.watches.of[falsified]) > 0 {
			if conflict := e.visitWatches(falsified); conflict != noClause {
				return conflict
			}
		}
	}
	return noClause
}

// visitWatches restores the invariant that one of a clause's first two
// literals is false only if the clause is true.
func (e *engine) visitWatches(falsified Lit) ref {
	values, watches, kept := e.values, e.watches.of[falsified], 0
	e.budget.ticks += int64(len(watches) / 4)
	for i, w := range watches {
		watches[kept] = w
		kept++
		if values[w.blocker] == yes {
			continue
		}
		e.budget.ticks++
		lits := e.literals(w.clause)
		other := lits[0] ^ lits[1] ^ falsified
		watches[kept-1].blocker = other
		if values[other] == yes {
			continue
		}
		k := 2
		for k < len(lits) && values[lits[k]] == no {
			k++
		}
		switch {
		case k < len(lits) && values[lits[k]] == yes:
			watches[kept-1].blocker = lits[k]
		case k < len(lits):
			lits[0], lits[1], lits[k] = other, lits[k], falsified
			e.watches.add(lits[1], watch{other, w.clause})
			kept--
		case values[other] == open:
			e.assign(other, w.clause)
		default:
			e.watches.of[falsified] = append(watches[:kept], watches[i+1:]...)
			return w.clause
		}
	}
	e.watches.of[falsified] = watches[:kept]
	return noClause
}
