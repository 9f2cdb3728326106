package linear

import (
	"slices"

	"fpverify/internal/budget"
)

// A solver decides a circuit over linear atoms, by conflict-driven clause learning around the
// tableau. It assigns only what it takes to justify the literals that must hold.
type solver struct {
	tableau
	variables []*variable
	sums      map[string]*variable
	nodes     []*node
	gates     map[[2]literal]literal
	atoms     map[atomKey]literal
	// remainders and monomials hold what stands for operations that are not linear.
	remainders map[string]form
	monomials  map[[2]int]*variable

	holds      []bool        // by literal
	watches    [][][]literal // by literal, the clauses to visit when it fails
	trail      []literal
	propagated int
	levels     []level
	// owed lists the gates that are known to fail, though it is not known by which operand.
	owed []literal
	next cursor

	// models satisfy all that is asserted.
	models []*model
	found  uint64
	// stock, if not nil, is the work that is left for this solver and others.
	stock *int
	// absurd is set once the assertions are known to contradict each other.
	absurd bool
}

// A cursor says up to where the trail and the owed gates are justified.
type cursor struct{ trail, owed int }

// A level holds what a decision found.
type level struct {
	trail, bounds int
	next          cursor
}

func newSolver() *solver {
	s := &solver{
		sums: map[string]*variable{}, gates: map[[2]literal]literal{}, atoms: map[atomKey]literal{},
		remainders: map[string]form{}, monomials: map[[2]int]*variable{},
	}
	s.work = budget.LinearWork
	s.set(s.newNode(&node{}), nil)
	return s
}

func (s *solver) watch(clause []literal) {
	s.watches[clause[0]], s.watches[clause[1]] = append(s.watches[clause[0]], clause), append(s.watches[clause[1]], clause)
}

func (s *solver) set(l literal, reason []literal) {
	n := s.node(l)
	s.holds[l], n.level, n.reason, s.trail = true, len(s.levels), reason, append(s.trail, l)
	if n.level == 0 && n.isGate() && l.negated() {
		s.owed = append(s.owed, l)
	}
}

// assert makes a literal hold for good.
func (s *solver) assert(l literal) {
	if s.holds[l] || s.absurd || s.work < 0 {
		return
	}
	defer s.giveUpIfTooLarge()
	s.models = slices.DeleteFunc(s.models, func(m *model) bool { return !s.holdsIn(m, l) })
	if s.absurd = s.holds[l.not()]; !s.absurd {
		first := len(s.trail)
		s.set(l, nil)
		s.absurd = s.propagate() != nil
		for _, l := range s.trail[first:] {
			if v := s.node(l).v; v != nil && v.sum != nil {
				s.narrow(v, l)
			}
		}
	}
}

// narrow passes the bound that a literal has set on a sum on to its variables, where that halves their
// range. The sums that are read later then wrap in fewer ways.
func (s *solver) narrow(v *variable, l literal) {
	sum, limit := v.sum, s.node(l).limit
	if l.negated() {
		sum, limit = form{sum: sum}.times(-1).sum, small(-1).minus(limit)
	}
	least, _ := extent(sum)
	room := limit.minus(least)
	for _, a := range sum {
		own := []addend{a}
		if low, high := extent(own); !s.absurd && !room.negative() && room.less(high.minus(low).over(2)) {
			least, _ = extent(sum)
			s.assert(s.atom(own, limit.minus(least).plus(low)))
		}
	}
}

// giveUpIfTooLarge ends all searching once a pivot has been left half done.
func (s *solver) giveUpIfTooLarge() {
	if fault := recover(); fault == (tooLarge{}) {
		s.backtrack(0)
		s.work = -1
	} else if fault != nil {
		panic(fault)
	}
}

// propagate sets what follows from the trail. It returns literals that hold but cannot all, or nil.
func (s *solver) propagate() (conflict []literal) {
	for ; conflict == nil && s.propagated < len(s.trail); s.propagated++ {
		l := s.trail[s.propagated]
		if s.work--; s.node(l).v != nil {
			conflict = s.setBound(l)
		}
		if conflict == nil {
			conflict = s.visitClauses(l.not())
		}
	}
	return conflict
}

func (s *solver) setBound(l literal) (conflict []literal) {
	n := s.node(l)
	v, side, limit := n.v, upper, n.limit
	if l.negated() {
		side, limit = lower, limit.plus(power(v.grain))
	}
	if !beyond(v.bounds[side].value, side, limit) {
		return nil
	}
	if conflict = s.tighten(v, side, bound{limit, l}); conflict != nil {
		return conflict
	}
	for _, atom := range v.atoms {
		if implied := atom ^ l&1; !s.holds[atom] && !s.holds[atom.not()] && beyond(s.node(atom).limit, side, n.limit) {
			s.set(implied, []literal{implied, l.not()})
		}
	}
	return nil
}

func (s *solver) visitClauses(failed literal) (conflict []literal) {
	kept := s.watches[failed][:0]
	for _, clause := range s.watches[failed] {
		if clause[0] == failed {
			clause[0], clause[1] = clause[1], failed
		}
		if conflict == nil && !s.holds[clause[0]] {
			if i := slices.IndexFunc(clause[2:], func(l literal) bool { return !s.holds[l.not()] }); i >= 0 {
				clause[1], clause[2+i] = clause[2+i], failed
				s.watches[clause[1]] = append(s.watches[clause[1]], clause)
				continue
			}
			if s.holds[clause[0].not()] {
				for _, l := range clause {
					conflict = append(conflict, l.not())
				}
			} else {
				s.set(clause[0], clause)
			}
		}
		kept = append(kept, clause)
	}
	s.watches[failed] = kept
	return conflict
}

func (s *solver) decide(l literal) {
	s.levels = append(s.levels, level{len(s.trail), len(s.undo), s.next})
	s.set(l, nil)
}

func (s *solver) backtrack(depth int) {
	if depth >= len(s.levels) {
		return
	}
	to := s.levels[depth]
	for _, l := range s.trail[to.trail:] {
		s.holds[l] = false
	}
	if s.loosen(to.bounds); depth == 0 {
		s.dropIdleRows()
	}
	s.trail, s.propagated, s.levels, s.next = s.trail[:to.trail], to.trail, s.levels[:depth], to.next
}

// learn resolves a conflict to its first unique implication point, and goes back to where that fails.
func (s *solver) learn(conflict []literal) {
	depth := 0
	for _, l := range conflict {
		depth = max(depth, s.node(l).level)
	}
	if s.backtrack(depth); depth == 0 {
		s.absurd = true
		return
	}
	clause, pending := []literal{never}, 0
	note := func(l literal) {
		if n := s.node(l); !n.seen && n.level > 0 {
			if n.seen = true; n.level == depth {
				pending++
			} else {
				clause = append(clause, l.not())
			}
		}
	}
	for _, l := range conflict {
		note(l)
	}
	for i := len(s.trail) - 1; pending > 0; i-- {
		if l, n := s.trail[i], s.node(s.trail[i]); n.seen {
			if pending--; pending == 0 {
				clause[0] = l.not()
			} else {
				for _, cause := range n.reason {
					note(cause.not())
				}
			}
			n.seen = false
		}
	}
	depth = 0
	for i := 1; i < len(clause); i++ {
		n := s.node(clause[i])
		if n.seen = false; n.level > depth {
			depth, clause[1], clause[i] = n.level, clause[i], clause[1]
		}
	}
	if s.backtrack(depth); len(clause) > 1 {
		s.watch(clause)
	}
	s.set(clause[0], clause)
}

// unjustified returns a literal that would justify a gate that fails, or else never. The gates of the
// question come before those of the assertions.
func (s *solver) unjustified() literal {
	for {
		var l literal
		var at *int
		switch {
		case s.next.trail < len(s.trail):
			l, at = s.trail[s.next.trail], &s.next.trail
		case s.next.owed < len(s.owed):
			l, at = s.owed[s.next.owed], &s.next.owed
		default:
			return never
		}
		n := s.node(l)
		switch {
		case !n.isGate() || !l.negated() || s.holds[n.left.not()] || s.holds[n.right.not()]:
			*at++
		case s.seems(n.left, 4) && !s.seems(n.right, 4):
			return n.right.not()
		case !s.seems(n.left, 4) || s.found&1 == 0:
			return n.left.not()
		default:
			return n.right.not()
		}
	}
}

// seems reports whether the tableau's values favour a literal. Following them spares pivots.
func (s *solver) seems(l literal, depth int) bool {
	switch n := s.node(l); {
	case s.holds[l] || s.holds[l.not()]:
		return s.holds[l]
	case n.v != nil:
		return n.limit.less(n.v.current()) == l.negated()
	case n.isGate() && depth > 0:
		return (s.seems(n.left, depth-1) && s.seems(n.right, depth-1)) != l.negated()
	}
	return false
}

// proves reports whether a literal follows from the assertions. If it finds a model in which it fails,
// it keeps that.
func (s *solver) proves(l literal) (proved bool) {
	if s.holds[l] || s.absurd {
		return true
	}
	if slices.ContainsFunc(s.models, func(m *model) bool { return !s.holdsIn(m, l) }) {
		return false
	}
	if s.stock != nil && *s.stock < 0 {
		return false
	}
	defer s.giveUpIfTooLarge()
	if s.stock != nil {
		// This comes before giving up, which spends none of the stock.
		defer func(before int) { *s.stock -= before - max(s.work, 0) }(max(s.work, 0))
	}
	conflicts, branches, least := budget.LinearConflicts, budget.LinearBranches, max(0, s.work-budget.LinearQuestion)
	for s.work >= 0 && !s.absurd {
		conflict := s.propagate()
		if conflict == nil {
			conflict = s.check()
		}
		switch {
		case conflict != nil:
			conflicts--
			s.learn(conflict)
			continue
		case len(s.levels) == 0 && s.holds[l]:
			return true
		case conflicts < 0 || s.work < least:
		case len(s.levels) == 0:
			s.next = cursor{trail: len(s.trail)}
			if s.holds[l.not()] {
				s.levels = append(s.levels, level{len(s.trail), len(s.undo), s.next})
			} else {
				s.decide(l.not())
			}
			continue
		default:
			if next := s.unjustified(); next != never {
				s.decide(next)
				continue
			}
			if branches--; branches >= 0 && s.branch(branches) {
				continue
			}
			if branches >= 0 {
				s.models = append(s.models, s.snapshot())
			}
		}
		break
	}
	s.backtrack(0)
	return s.absurd
}

// branch rules out a value that is no integer, and reports whether there was one.
func (s *solver) branch(turn int) bool {
	r := s.fractional()
	if r == nil {
		return false
	}
	sum, below := r.split()
	if turn%3 == 0 || len(sum) == 0 {
		sum, below = single(r.v).sum, r.v.current().floor(r.v.grain)
	}
	// The nearer side to zero comes first, where wrapping ends.
	l := s.atom(sum, below)
	if below.negative() {
		l = l.not()
	}
	if !s.holds[l] && !s.holds[l.not()] {
		s.decide(l)
	}
	return true
}
