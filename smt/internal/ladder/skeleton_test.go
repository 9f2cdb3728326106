package ladder

import (
	"math/rand/v2"
	"testing"

	"fpverify/smt/internal/sat"
	"fpverify/smt/internal/term"
)

func never() bool { return false }

// Whatever logic alone refutes has no model among all the values of three small words.
func TestLogicRefutesOnlyWhatCannotHold(t *testing.T) {
	const width = 2
	random, solver, refuted := rand.New(rand.NewPCG(1, 2)), sat.New(), 0
	for range 3000 {
		b := term.NewPlainBuilder()
		vars := []*term.Term{b.Var(term.BitVec(width), 0), b.Var(term.BitVec(width), 0), b.Var(term.BitVec(width), 0)}
		var word, condition func(depth int) *term.Term
		word = func(depth int) *term.Term {
			switch n := random.IntN(6); {
			case n < 2 && depth > 0:
				return b.Ite(condition(depth-1), word(depth-1), word(depth-1))
			case n < 4:
				return vars[random.IntN(len(vars))]
			}
			return b.Int(random.Int64(), width)
		}
		condition = func(depth int) *term.Term {
			compare := []func(x, y *term.Term) *term.Term{b.Eq, b.Ne, b.SLess, b.SLessEq, b.ULess, b.ULessEq}[random.IntN(6)]
			return compare(word(depth), word(depth))
		}
		goal := b.And(condition(2), condition(2), condition(1), condition(0))
		if goal.IsConst() || !refutesByLogic(solver, b, goal, never) {
			continue
		}
		refuted++
		for n := range 1 << (width * len(vars)) {
			model := term.NewModel()
			for i, v := range vars {
				model.Vars[v] = term.Int(int64(n>>(width*i)), width)
			}
			if model.Evaluate().Holds(goal) {
				t.Fatalf("%v is refuted, but holds in %v", goal, model.Vars)
			}
		}
	}
	if refuted < 100 {
		t.Errorf("only %d goals were refuted", refuted)
	}
}

func TestLogicOrdersBoundsAndFollowsChoices(t *testing.T) {
	b := term.NewPlainBuilder()
	word, flag := func() *term.Term { return b.Var(term.BitVec(64), 0) }, func() *term.Term { return b.Var(term.Bool, 0) }
	x, y, z, p, q := word(), word(), word(), flag(), flag()
	for goal, want := range map[*term.Term]bool{
		b.And(b.SLess(x, b.Int(-4, 64)), b.SLess(b.Int(-5, 64), x)):                            true,
		b.And(b.SLess(x, b.Int(-4, 64)), b.SLess(b.Int(-6, 64), x)):                            false,
		b.Ne(b.Ite(p, x, b.Ite(q, y, z)), b.Ite(b.And(b.Not(p), q), y, b.Ite(b.Not(p), z, x))): true,
		b.Ne(b.Ite(p, x, b.Ite(q, y, z)), b.Ite(q, y, b.Ite(p, x, z))):                         false,
	} {
		if got := refutesByLogic(sat.New(), b, goal, never); got != want {
			t.Errorf("%v: refuted is %v", goal, got)
		}
	}
}
