package ladder

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/external"
	"fpverify/smt/internal/term"
	"fpverify/smt/internal/term/termtest"
)

const nearest = softfloat.NearestEven

func newProver(t *testing.T, opts Options) *Prover {
	p := New()
	p.Start(t.Context(), opts)
	return p
}

// Each step on its own must agree with trying every input.
func TestStepsAgreeWithExhaustion(t *testing.T) {
	p := newProver(t, Options{})
	const maxBits = 15
	proofs, models := 0, 0
	for seed := range uint64(4000) {
		m := termtest.Seeded(term.NewBuilder(), seed)
		goal := m.And(m.Bool(2), m.Bool(1+int(seed/4%2)), m.Bool(1))
		if goal.IsConst() || termtest.Bits(m.VarsOf(1, goal)) > maxBits {
			continue
		}
		q := &query{Prover: p, b: m.Builder, goal: goal}
		for _, a := range []answer{q.abstract(quickRounds, quickConflicts), q.search(20), q.enumerate(1 << 62)} {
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
	if proofs < 500 || models < 500 {
		t.Errorf("only %d proofs and %d models", proofs, models)
	}
}

// With no arithmetic the abstraction is exact: a goal that has a model must get one.
func TestPayloadsKeepEnoughValues(t *testing.T) {
	p, b := newProver(t, Options{}), term.NewBuilder()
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
	if a := (&query{Prover: p, b: b, goal: goal}).abstract(1, 0); a.model == nil {
		t.Errorf("no model: %+v", a)
	}
}

func TestFunctionsAreFunctions(t *testing.T) {
	pool := external.NewPool(external.Config{Workers: 1})
	defer pool.Close()
	for _, opts := range []Options{{}, {Solver: pool, NoShortcuts: true}} {
		p, m := newProver(t, opts), termtest.New(term.NewBuilder(), softfloat.Double, softfloat.Quad, 0)
		f := &term.Function{Name: "f", Result: m.X.Sort, Marks: 1}
		differ := m.Ne(m.Apply(f, m.X), m.Apply(f, m.Y))
		if model, err := p.Satisfy(m.Builder, m.And(differ, m.Eq(m.X, m.Y))); model != nil || err != nil {
			t.Errorf("equal arguments gave different results: %v, %v", model, err)
		}
		goal := m.And(differ, m.FEqual(m.X, m.Y), m.Eq(m.Apply(f, m.X), m.Literal(42.5)))
		if model, err := p.Satisfy(m.Builder, goal); model == nil || !model.Evaluate().Holds(goal) {
			t.Errorf("the zeros were not told apart: %v, %v", model, err)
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
	pool := external.NewPool(external.Config{Workers: 1})
	defer pool.Close()
	dumped := 0
	p := newProver(t, Options{Solver: pool, NoShortcuts: true, DumpSMT: func(string) error { dumped++; return nil }})
	b, goal := hardGoal(softfloat.Format{Exp: 4, Prec: 6})
	if model, err := p.Satisfy(b, goal); model != nil || err != nil || !slices.Contains(p.Steps(), Solver) || dumped != 1 {
		t.Errorf("model %v, error %v, steps %v, %d dumps", model, err, p.Steps(), dumped)
	}
}

// The quotients are equal by congruence once the sums are, so they never need their circuits.
func TestOnlyWhatAModelNeedsIsMadeExact(t *testing.T) {
	pool := external.NewPool(external.Config{Workers: 1})
	defer pool.Close()
	var last string
	p := newProver(t, Options{Solver: pool, DumpSMT: func(script string) error { last = script; return nil }})
	m := termtest.New(term.NewBuilder(), softfloat.Half, softfloat.Double, 0)
	shifted := m.FAdd(m.FAdd(m.X, m.Literal(1024), nearest), m.Literal(-1024), nearest)
	rest := func(x *term.Term) *term.Term { return m.FDiv(m.W, m.Ext(x), nearest) }
	inRange := m.And(m.FLess(m.Literal(0), m.X), m.FLess(m.X, m.Literal(1000)))
	q := &query{Prover: p, b: m.Builder, goal: m.And(inRange, m.Ne(rest(shifted), rest(m.Round(m.X, nearest))))}
	q.abstract(1, 0)
	if a := q.solveInPart(); !a.proved || strings.Contains(last, "fp.div") {
		t.Errorf("%+v, %v", a, q.failure)
	}
}

// Rounding twice goes wrong on one double in about 2^29, and in a small format on one in 2^6.
func TestAModelIsLiftedFromASmallFormat(t *testing.T) {
	m := termtest.New(term.NewBuilder(), softfloat.Single, softfloat.Quad, 0)
	goal := m.Ne(m.Convert(softfloat.Single, m.Convert(softfloat.Double, m.W, nearest), nearest), m.Convert(softfloat.Single, m.W, nearest))
	if a := (&query{Prover: newProver(t, Options{}), b: m.Builder, goal: goal}).lift(); a.model == nil || !a.model.Evaluate().Holds(goal) {
		t.Errorf("%+v", a)
	}
}

func TestBisectionReachesAClaimedValue(t *testing.T) {
	m := termtest.New(term.NewBuilder(), softfloat.Double, softfloat.Quad, 0)
	goal := m.Is(m.FMA(m.X, m.X, m.Y, nearest), softfloat.NegZero)
	q := &query{Prover: newProver(t, Options{}), b: m.Builder, goal: goal, sampler: newSampler(nil)}
	q.abstract(2, 0)
	if a := q.bisect(); a.model == nil || !a.model.Evaluate().Holds(goal) {
		t.Errorf("%+v", a)
	}
}

func TestNoAnswerIsNoProof(t *testing.T) {
	b, goal := hardGoal(softfloat.Double)
	if _, err := newProver(t, Options{}).Satisfy(b, goal); !errors.Is(err, external.ErrMissing) {
		t.Errorf("without a solver: %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	p := New()
	p.Start(ctx, Options{})
	if _, err := p.Satisfy(b, goal); !errors.Is(err, ErrTimeout) || p.Refutes(b, goal) {
		t.Errorf("out of time: %v", err)
	}
}
