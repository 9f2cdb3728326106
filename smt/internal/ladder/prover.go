// Package ladder decides whether a quantifier-free term can hold. It climbs a ladder of methods,
// cheapest first, and knows no LLVM.
package ladder

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"fpverify/smt/internal/bitblast"
	"fpverify/smt/internal/external"
	"fpverify/smt/internal/term"
)

// A Step is a rung of the ladder.
type Step uint8

// The steps, cheapest first.
const (
	Rewriting Step = iota
	Abstraction
	Search
	Enumeration
	Solver
)

func (s Step) String() string {
	return [...]string{"rewrite", "abstraction", "search", "enumeration", "solver"}[s]
}

// ErrTimeout is the answer once the context's deadline has passed.
var ErrTimeout = errors.New("out of time")

// Options choose the means of a proof.
type Options struct {
	Solver *external.Pool
	// NoShortcuts leaves only the search and the exact query to the solver.
	NoShortcuts bool
	// DumpSMT, if not nil, is shown every query that goes to the solver.
	DumpSMT func(script string) error
	// Cores is how many cores an enumeration may use; 0 means all.
	Cores int
}

// A Prover decides terms, and keeps a record of the means that it needed.
type Prover struct {
	Options
	ctx     context.Context
	circuit *bitblast.Circuit
	steps   uint8
	lemmas  []string
	hurried bool
}

// New returns a prover.
func New() *Prover { return &Prover{circuit: bitblast.New()} }

// Start begins a new record. The work that follows ends with ctx.
func (p *Prover) Start(ctx context.Context, opts Options) {
	*p = Prover{Options: opts, ctx: ctx, circuit: p.circuit}
}

// Steps returns the steps that have settled a term, cheapest first.
func (p *Prover) Steps() []Step {
	var steps []Step
	for s := Rewriting; s <= Solver; s++ {
		if p.steps>>s&1 != 0 {
			steps = append(steps, s)
		}
	}
	return steps
}

// Lemmas names the lemmas that proofs were given.
func (p *Prover) Lemmas() []string { return slices.Clone(p.lemmas) }

// Err returns why the work must stop, or nil.
func (p *Prover) Err() error {
	// The clock is read too, since a timer may fire late while every core is busy.
	if deadline, ok := p.ctx.Deadline(); ok && !time.Now().Before(deadline) {
		return ErrTimeout
	}
	return p.ctx.Err()
}

func (p *Prover) timeLeft() time.Duration {
	if deadline, ok := p.ctx.Deadline(); ok {
		return time.Until(deadline)
	}
	return 24 * time.Hour
}

// An answer is a model of the goal, a proof that it has none, or neither.
type answer struct {
	model  *term.Model
	proved bool
}

func (a answer) settled() bool { return a.proved || a.model != nil }

// A rung is one attempt on a goal.
type rung struct {
	step Step
	try  func() answer
}

// The effort of the two passes that come before the solver, which takes some 40 ms to start.
const (
	quickRounds, quickConflicts, quickSamples = 12, 500, 300
	longRounds, longConflicts, longSamples    = 48, 20_000, 20_000
	quickEnumeration, longEnumeration         = 2 * time.Millisecond, 60 * time.Millisecond
)

// Satisfy returns a model in which goal holds, or nil if there is none.
func (p *Prover) Satisfy(b *term.Builder, goal *term.Term) (*term.Model, error) {
	model, step, err := (&query{Prover: p, b: b, goal: goal}).climb(!p.hurried)
	if err == nil {
		p.steps |= 1 << step
	}
	return model, err
}

// Witness is Satisfy for a small side question, which leaves no record.
func (p *Prover) Witness(b *term.Builder, goal *term.Term) (*term.Model, error) {
	model, _, err := p.aside(b, goal).climb(!p.hurried)
	return model, err
}

// Refutes reports whether the quick steps show that goal has no model. It leaves no record.
func (p *Prover) Refutes(b *term.Builder, goal *term.Term) bool {
	model, err := p.Glance(b, goal)
	return model == nil && err == nil
}

func (p *Prover) aside(b *term.Builder, goal *term.Term) *query {
	unrecorded := *p
	unrecorded.lemmas, unrecorded.NoShortcuts = nil, false
	return &query{Prover: &unrecorded, b: b, goal: goal}
}

// Hurry keeps all later work to the quick steps.
func (p *Prover) Hurry() { p.hurried, p.NoShortcuts = true, false }

// Quickly does some work with the quick steps only.
func (p *Prover) Quickly(work func()) {
	defer func(hurried, noShortcuts bool) { p.hurried, p.NoShortcuts = hurried, noShortcuts }(p.hurried, p.NoShortcuts)
	p.Hurry()
	work()
}

// Glance is Witness by the quick steps alone.
func (p *Prover) Glance(b *term.Builder, goal *term.Term) (*term.Model, error) {
	model, _, err := p.aside(b, goal).climb(false)
	return model, err
}

// Ration keeps the work to half of the time that is left, until resume is called.
func (p *Prover) Ration() (resume func()) {
	whole := p.ctx
	part, cancel := context.WithTimeout(whole, p.timeLeft()/2)
	p.ctx = part
	return func() {
		cancel()
		p.ctx = whole
	}
}

var errEffort = errors.New("the quick steps did not settle it")

func (q *query) climb(toTheTop bool) (*term.Model, Step, error) {
	switch {
	case q.goal.IsZero():
		return nil, Rewriting, nil
	case q.goal.IsConst():
		return term.NewModel(), Rewriting, nil
	}
	q.failure = errEffort
	for _, r := range q.ladder(toTheTop) {
		if q.Err() != nil {
			break
		}
		if a := r.try(); a.settled() {
			return a.model, r.step, nil
		}
	}
	return nil, 0, cmp.Or(q.Err(), q.failure)
}

// A query is one goal on its way up the ladder.
type query struct {
	*Prover
	b       *term.Builder
	goal    *term.Term
	program *term.Program
	refiner *refiner
	sampler *sampler
	counter *enumerator
	failure error // the solver's
}

func (q *query) ladder(toTheTop bool) []rung {
	search := func(samples int) rung { return rung{Search, func() answer { return q.search(samples) }} }
	solve := rung{Solver, q.solve}
	if q.NoShortcuts {
		return []rung{search(quickSamples), solve}
	}
	abstract := func(rounds, conflicts int) rung {
		return rung{Abstraction, func() answer { return q.abstract(rounds, conflicts) }}
	}
	enumerate := func(limit time.Duration) rung { return rung{Enumeration, func() answer { return q.enumerate(limit) }} }
	quick := []rung{abstract(quickRounds, quickConflicts), search(quickSamples), enumerate(quickEnumeration)}
	if !toTheTop {
		return quick
	}
	return append(quick, abstract(longRounds, longConflicts), enumerate(longEnumeration), search(longSamples),
		rung{Search, q.bisect}, rung{Search, q.lift}, rung{Solver, q.solveInPart}, solve, enumerate(24*time.Hour))
}

func (q *query) compiled() *term.Program {
	if q.program == nil {
		q.program = q.b.Compile(q.goal)
	}
	return q.program
}
