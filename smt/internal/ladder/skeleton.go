package ladder

import (
	"sync"

	"fpverify/internal/budget"
	"fpverify/smt/internal/sat"
	"fpverify/smt/internal/term"
)

var skeletons = sync.Pool{New: func() any { return sat.New() }}

// skeleton tries to refute a goal by its logic alone, with every comparison left opaque. Between
// large functions, what remains of an obligation is often only that one long disjunction, such as
// the causes of poison, includes another.
func (q *query) skeleton() answer {
	if q.b.Size() < budget.SkeletonTerms {
		return answer{}
	}
	s, _ := skeletons.Get().(*sat.Solver)
	defer skeletons.Put(s)
	s.Reset()
	type inClass struct {
		x     *term.Term
		class int
	}
	literals, classes := map[*term.Term]sat.Lit{q.b.True: sat.True, q.b.False: sat.False}, map[inClass]sat.Lit{}
	var of func(t *term.Term) sat.Lit
	of = func(t *term.Term) sat.Lit {
		l, known := literals[t]
		if known {
			return l
		}
		switch t.Op {
		case term.OpNot:
			l = of(t.Args[0]).Not()
		case term.OpAnd:
			l = s.And(of(t.Args[0]), of(t.Args[1]))
		case term.OpXor:
			l = s.Xor(of(t.Args[0]), of(t.Args[1]))
		case term.OpIte:
			l = s.Ite(of(t.Args[0]), of(t.Args[1]), of(t.Args[2]))
		case term.OpClass:
			l = sat.False
			for rest := int(t.Param); rest != 0; rest &= rest - 1 {
				one := inClass{t.Args[0], rest & -rest}
				if _, known := classes[one]; !known {
					classes[one] = s.Var()
				}
				l = s.Or(l, classes[one])
			}
		default:
			l = s.Var()
		}
		literals[t] = l
		return l
	}
	s.Assert(of(q.goal))
	return answer{proved: s.Solve(budget.Quick.Conflicts, func() bool { return q.Err() != nil }) == sat.Unsat}
}
