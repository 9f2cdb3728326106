package ladder

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"fpverify/internal/budget"
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/bitblast"
	"fpverify/smt/internal/external"
	"fpverify/smt/internal/term"
	"fpverify/smt/internal/term/termtest"
)

const nearest = softfloat.NearestEven

func newQuery(t *testing.T, b *term.Builder, goal *term.Term) *query {
	return &query{ctx: t.Context(), b: b, goal: goal, circuit: bitblast.New(), sampler: newSampler(b.Compile(goal).Constants, 0)}
}

// A spy keeps the scripts that it passes on to a solver.
type spy struct {
	Solver
	scripts []string
}

func newSpy(t *testing.T) *spy {
	pool := external.NewPool(external.Config{Workers: 1})
	t.Cleanup(pool.Close)
	return &spy{Solver: pool}
}

func (s *spy) Solve(ctx context.Context, q external.Query) (external.Answer, error) {
	s.scripts = append(s.scripts, q.Script)
	return s.Solver.Solve(ctx, q)
}

// Each step on its own must agree with trying every input.
func TestStepsAgreeWithExhaustion(t *testing.T) {
	const maxBits = 15
	proofs, models := 0, 0
	for seed := range uint64(termtest.Scaled(800, 4000)) {
		m := termtest.Seeded(term.NewBuilder(), seed)
		goal := m.And(m.Bool(2), m.Bool(1+int(seed/4%2)), m.Bool(1))
		if goal.IsConst() || termtest.Bits(m.VarsOf(1, goal)) > maxBits {
			continue
		}
		q := newQuery(t, m.Builder, goal)
		for _, a := range []answer{q.abstract(budget.Quick), q.search(20), q.enumerate(1 << 62)} {
			switch {
			case a.proved:
				proofs++
				if input := termtest.Breaks(m.Builder, m.Not(goal), 1<<maxBits); input != nil {
					t.Fatalf("seed %d: proved, but %v holds at %x", seed, goal, input)
				}
			case a.model != nil:
				if models++; !a.model.Evaluate().Holds(goal) {
					t.Fatalf("seed %d: %v is no model of %v", seed, a.model.Vars, goal)
				}
			}
		}
	}
	if least := termtest.Scaled(100, 500); proofs < least || models < least {
		t.Errorf("only %d proofs and %d models", proofs, models)
	}
}

// With no arithmetic the abstraction is exact: a goal that has a model must get one.
func TestPayloadsKeepEnoughValues(t *testing.T) {
	b := term.NewBuilder()
	var words []*term.Term
	for range 9 {
		words = append(words, b.Var(term.BitVec(51), 1))
	}
	goal := b.Eq(b.Extract(words[0], 29, 22), b.Int(0x2abcd, 22))
	for i, w := range words {
		top := b.AlignTop(w, 9)
		goal = b.And(goal, b.Ne(top, b.Int(0, 9)), b.Ne(top, b.Int(-1, 9)), b.Ne(w, b.AlignTop(top, 51)))
		for _, earlier := range words[:i] {
			goal = b.And(goal, b.Ne(top, b.AlignTop(earlier, 9)), b.Ne(b.Extract(w, 0, 29), b.Extract(earlier, 0, 29)))
		}
	}
	if a := newQuery(t, b, goal).abstract(budget.Pass{Rounds: 1}); a.model == nil {
		t.Errorf("no model: %+v", a)
	}
}

func TestFunctionsAreFunctions(t *testing.T) {
	for _, means := range []Budget{{}, {Solver: newSpy(t), NoShortcuts: true}} {
		m := termtest.New(term.NewBuilder(), softfloat.Double, softfloat.Quad, 0)
		f := &term.Function{Name: "f", Result: m.X.Sort, Marks: 1}
		differ := m.Ne(m.Apply(f, m.X), m.Apply(f, m.Y))
		if a := Solve(t.Context(), m.Builder, m.And(differ, m.Eq(m.X, m.Y)), means); !a.Proved {
			t.Errorf("equal arguments gave different results: %+v", a)
		}
		goal := m.And(differ, m.FEqual(m.X, m.Y), m.Eq(m.Apply(f, m.X), m.Literal(42.5)))
		if a := Solve(t.Context(), m.Builder, goal, means); a.Model == nil || !a.Model.Evaluate().Holds(goal) {
			t.Errorf("the zeros were not told apart: %+v", a)
		}
	}
}

// hardGoal has no model, which takes a real circuit to see: fl(fl(x/y)*y) is close to x.
func hardGoal(f softfloat.Format) (*term.Builder, *term.Term) {
	m := termtest.New(term.NewBuilder(), f, softfloat.Quad, 0)
	within := func(x *term.Term) *term.Term { return m.And(m.FLess(m.Literal(1), x), m.FLess(x, m.Literal(8))) }
	back := m.FMul(m.FDiv(m.X, m.Y, nearest), m.Y, nearest)
	return m.Builder, m.And(within(m.X), within(m.Y), m.FLess(m.FMul(m.X, m.Literal(1.25), nearest), back))
}

func TestAHardGoalReachesTheSolver(t *testing.T) {
	solver := newSpy(t)
	b, goal := hardGoal(softfloat.Format{Exp: 4, Prec: 6})
	a := Solve(t.Context(), b, goal, Budget{Solver: solver, NoShortcuts: true})
	if !a.Proved || !slices.Equal(a.Record.Steps(), []string{"solver"}) || len(solver.scripts) != 1 {
		t.Errorf("%+v after %d queries", a, len(solver.scripts))
	}
}

// The limit holds for one query, and the next has none.
func TestASolverStopsAtItsWork(t *testing.T) {
	b, goal := hardGoal(softfloat.Format{Exp: 4, Prec: 6})
	q := newQuery(t, b, goal)
	q.Solver = newSpy(t)
	if a, _ := q.ask(goal, nil, 1000); a.proved || !errors.Is(q.failure, external.ErrUnknown) {
		t.Errorf("with little work: %+v, %v", a, q.failure)
	}
	if a, _ := q.ask(goal, nil, 0); !a.proved {
		t.Errorf("with no limit: %+v, %v", a, q.failure)
	}
}

// The quotients are equal by congruence once the sums are, so they never need their circuits.
func TestOnlyWhatAModelNeedsIsMadeExact(t *testing.T) {
	solver := newSpy(t)
	m := termtest.New(term.NewBuilder(), softfloat.Half, softfloat.Double, 0)
	shifted := m.FAdd(m.FAdd(m.X, m.Literal(1024), nearest), m.Literal(-1024), nearest)
	rest := func(x *term.Term) *term.Term { return m.FDiv(m.W, m.Ext(x), nearest) }
	inRange := m.And(m.FLess(m.Literal(0), m.X), m.FLess(m.X, m.Literal(1000)))
	q := newQuery(t, m.Builder, m.And(inRange, m.Ne(rest(shifted), rest(m.Round(m.X, nearest)))))
	q.Solver = solver
	q.abstract(budget.Pass{Rounds: 1})
	if a := q.solveInPart(); !a.proved || strings.Contains(solver.scripts[len(solver.scripts)-1], "fp.div") {
		t.Errorf("%+v, %v", a, q.failure)
	}
}

// Rounding twice goes wrong on one double in about 2^29, and few squares cancel to a negative zero.
func TestRareModelsAreFound(t *testing.T) {
	m := termtest.New(term.NewBuilder(), softfloat.Double, softfloat.Quad, 0)
	for _, goal := range []*term.Term{
		m.Ne(m.Convert(softfloat.Single, m.Convert(softfloat.Double, m.W, nearest), nearest), m.Convert(softfloat.Single, m.W, nearest)),
		m.Is(m.FMA(m.X, m.X, m.Y, nearest), softfloat.NegZero),
	} {
		if a := newQuery(t, m.Builder, goal).split(budget.RoundingLimited); a.model == nil || !a.model.Evaluate().Holds(goal) {
			t.Errorf("%v: %+v", goal, a)
		}
	}
}

// Two corrections round a quotient rightly, but no step here can show it.
func TestAnOpenGoalReportsItsCasesAndItsObstacles(t *testing.T) {
	m := termtest.New(term.NewBuilder(), softfloat.Double, softfloat.Quad, 0)
	within := func(x *term.Term) *term.Term { return m.And(m.FLess(m.Literal(1), x), m.FLess(x, m.Literal(2))) }
	inverse := m.FDiv(m.Literal(1), m.Y, nearest)
	correct := func(q *term.Term) *term.Term { return m.FMA(m.FMA(m.FNeg(q), m.Y, m.X, nearest), inverse, q, nearest) }
	goal := m.And(within(m.X), within(m.Y), m.Ne(correct(correct(m.FMul(m.X, inverse, nearest))), m.FDiv(m.X, m.Y, nearest)))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	a := Solve(budget.Watch(ctx, func(_, open int) {
		if open > 0 {
			cancel()
		}
	}), m.Builder, goal, Budget{Effort: Limited})
	var stuck *Stuck
	if !errors.Is(a.Unknown, context.Canceled) || !errors.As(a.Unknown, &stuck) || !slices.ContainsFunc(stuck.On, func(t *term.Term) bool { return t.Op == term.OpFMA }) {
		t.Errorf("%+v", a)
	}
}

func TestNoAnswerIsNoProof(t *testing.T) {
	b, goal := hardGoal(softfloat.Double)
	for effort, want := range map[Effort]error{Full: external.ErrMissing, Quick: ErrEffort, Sampling: ErrEffort} {
		if a := Solve(t.Context(), b, goal, Budget{Effort: effort, NoShortcuts: true}); a.Proved || !errors.Is(a.Unknown, want) {
			t.Errorf("effort %d without a solver: %+v", effort, a)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	if a := Solve(ctx, b, goal, Budget{}); a.Proved || !errors.Is(a.Unknown, context.DeadlineExceeded) {
		t.Errorf("out of time: %+v", a)
	}
}
