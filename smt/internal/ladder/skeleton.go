package ladder

import (
	"cmp"
	"slices"
	"sync"

	"fpverify/internal/budget"
	"fpverify/smt/internal/sat"
	"fpverify/smt/internal/term"
)

var skeletons = sync.Pool{New: func() any { return sat.New() }}

// skeleton tries to refute a goal by its logic alone, with no circuit for any number. Between large
// functions, what remains of an obligation is often only that one long disjunction includes another,
// that two trees of choices have the same leaves on each path, or that one bound implies the next.
func (q *query) skeleton() answer {
	if q.b.Size() < budget.SkeletonTerms {
		return answer{}
	}
	solver, _ := skeletons.Get().(*sat.Solver)
	defer skeletons.Put(solver)
	return answer{proved: refutesByLogic(solver, q.b, q.goal, func() bool { return q.Err() != nil })}
}

func refutesByLogic(solver *sat.Solver, b *term.Builder, goal *term.Term, stop func() bool) bool {
	solver.Reset()
	s := &logic{Solver: solver, b: b, literals: map[*term.Term]sat.Lit{b.True: sat.True, b.False: sat.False}, atoms: map[atom]sat.Lit{}}
	s.Assert(s.of(goal))
	s.orderBounds()
	return s.Solve(budget.SkeletonConflicts, stop) == sat.Unsat
}

// logic translates conditions into literals.
type logic struct {
	*sat.Solver
	b        *term.Builder
	literals map[*term.Term]sat.Lit
	atoms    map[atom]sat.Lit
	bounds   []atom
	lifted   int // choices that a comparison was moved into
}

// An atom says that x equals y, is in the class n, or is less than the number whose rank is n.
type atom struct {
	op   term.Op
	x, y *term.Term
	n    uint64
}

func (s *logic) of(t *term.Term) sat.Lit {
	l, known := s.literals[t]
	if known {
		return l
	}
	switch t.Op {
	case term.OpNot:
		l = s.of(t.Args[0]).Not()
	case term.OpAnd:
		l = s.And(s.of(t.Args[0]), s.of(t.Args[1]))
	case term.OpXor:
		l = s.Xor(s.of(t.Args[0]), s.of(t.Args[1]))
	case term.OpIte:
		l = s.Ite(s.of(t.Args[0]), s.of(t.Args[1]), s.of(t.Args[2]))
	case term.OpClass:
		l = sat.False
		for rest := uint64(t.Param); rest != 0; rest &= rest - 1 {
			l = s.Or(l, s.inClass(t.Args[0], rest&-rest))
		}
	case term.OpEq:
		l = s.equal(t.Args[0], t.Args[1])
	case term.OpSLess, term.OpULess:
		l = s.less(t.Op, t.Args[0], t.Args[1])
	default:
		l = s.Var()
	}
	s.literals[t] = l
	return l
}

// atom returns the one literal of an atom, which define makes.
func (s *logic) atom(a atom, define func() sat.Lit) sat.Lit {
	l, known := s.atoms[a]
	if !known {
		l = define()
		s.atoms[a] = l
	}
	return l
}

// lifts reports whether a question about x is to be asked of each of its arms.
func (s *logic) lifts(x *term.Term) bool {
	if x.Op != term.OpIte || s.lifted == budget.SkeletonLifts {
		return false
	}
	s.lifted++
	return true
}

func (s *logic) inClass(x *term.Term, class uint64) sat.Lit {
	return s.atom(atom{op: term.OpClass, x: x, n: class}, func() sat.Lit {
		if s.lifts(x) {
			return s.Ite(s.of(x.Args[0]), s.inClass(x.Args[1], class), s.inClass(x.Args[2], class))
		}
		return s.Var()
	})
}

func (s *logic) equal(x, y *term.Term) sat.Lit {
	switch {
	case x == y:
		return sat.True
	case x.IsConst() && y.IsConst():
		return s.of(s.b.Eq(x, y))
	case x.ID < y.ID:
		x, y = y, x
	}
	return s.atom(atom{op: term.OpEq, x: x, y: y}, func() sat.Lit {
		if x.IsConst() || x.Op != term.OpIte && !y.IsConst() {
			x, y = y, x
		}
		switch {
		case s.lifts(x):
			arm := func(i int) *term.Term {
				if y.Op == term.OpIte && y.Args[0] == x.Args[0] {
					return y.Args[i]
				}
				return y
			}
			return s.Ite(s.of(x.Args[0]), s.equal(x.Args[1], arm(1)), s.equal(x.Args[2], arm(2)))
		case isWord(y):
			return s.And(s.less(term.OpSLess, x, y).Not(), s.less(term.OpSLess, y, x).Not())
		}
		return s.Var()
	})
}

func isWord(t *term.Term) bool { return t.IsConst() && !t.Sort.IsFloat() && t.Width() <= 64 }

// less makes a comparison with a constant into a bound.
func (s *logic) less(op term.Op, x, y *term.Term) sat.Lit {
	greatest := ^uint64(0) >> max(64-x.Width(), 0)
	rank := func(c *term.Term) uint64 {
		if op == term.OpSLess {
			return c.Value.Lo ^ (greatest>>1 + 1)
		}
		return c.Value.Lo
	}
	switch {
	case isWord(y):
		return s.below(op, x, rank(y))
	case !isWord(x):
		return s.Var()
	case rank(x) == greatest:
		return sat.False
	}
	return s.below(op, y, rank(x)+1).Not()
}

func (s *logic) below(op term.Op, x *term.Term, rank uint64) sat.Lit {
	if rank == 0 {
		return sat.False
	}
	a := atom{op: op, x: x, n: rank}
	return s.atom(a, func() sat.Lit {
		s.bounds = append(s.bounds, a)
		return s.Var()
	})
}

// orderBounds states that each bound on a term implies the next greater one.
func (s *logic) orderBounds() {
	slices.SortFunc(s.bounds, func(a, b atom) int {
		return cmp.Or(cmp.Compare(a.x.ID, b.x.ID), cmp.Compare(a.op, b.op), cmp.Compare(a.n, b.n))
	})
	for i := 1; i < len(s.bounds); i++ {
		if a, next := s.bounds[i-1], s.bounds[i]; a.x == next.x && a.op == next.op {
			s.Assert(s.Or(s.atoms[a].Not(), s.atoms[next]))
		}
	}
}
