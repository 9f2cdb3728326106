// Package external runs external SMT solvers in warm worker processes.
//
// It knows SMT-LIB text and nothing of terms. A solver is trusted only for a
// well-formed answer that arrives in step with its query; anything else is an
// error, and costs the worker its life.
package external

import (
	"context"
	"errors"
	"math/big"
	"sync"
)

// DefaultMemoryMB is the memory cap of a worker where Config gives none.
const DefaultMemoryMB = 400

// Why a query has no answer. Solve wraps these with details fit for users.
var (
	ErrTimeout  = errors.New("the solver ran out of time")
	ErrMissing  = errors.New("no SMT solver found")
	ErrMemory   = errors.New("the solver ran out of memory")
	ErrCrash    = errors.New("the solver stopped")
	ErrNonsense = errors.New("the solver gave an unexpected reply")
	ErrRefused  = errors.New("the solver refused the query")
	ErrUnknown  = errors.New("the solver gave up")
	ErrClosed   = errors.New("the solver was shut down")
)

// Config chooses a solver and its limits.
type Config struct {
	// Command is empty for the first found of z3, cvc5 and bitwuzla, or a
	// command line, split as a shell would, that speaks SMT-LIB on its standard
	// input. A program whose name starts with one of those gets the options it needs.
	Command string
	// Workers is the most processes that run at once; at least one.
	Workers int
	// MemoryMB caps each worker, with the processes that it starts.
	MemoryMB int
}

// Query asks whether some assertions can hold together.
type Query struct {
	// Script holds standard declare-const, define-fun and assert commands over
	// Bool, BitVec and FloatingPoint, without quantifiers or free functions.
	Script string
	// Values names the Bool or BitVec constants to read from a model.
	Values []string
	// Floats says whether Script has floating-point terms.
	Floats bool
	// Work, if not 0, limits the effort, in the units of Z3's rlimit. A solver that cannot count
	// its work gives up at once.
	Work uint64
}

// Answer is a solver's verdict.
type Answer struct {
	Sat bool
	// Values follows Query.Values if Sat. A Bool is 0 or 1.
	Values []*big.Int
}

// Pool shares solver processes among goroutines.
type Pool struct {
	program  func() (program, error)
	memoryMB int
	turns    chan struct{} // holds a token for each query under way
	closed   chan struct{}
	closing  sync.Once

	mu   sync.Mutex
	idle []*worker
}

// NewPool returns a pool that looks for its solver, and starts it, at the first query.
func NewPool(c Config) *Pool {
	if c.MemoryMB <= 0 {
		c.MemoryMB = DefaultMemoryMB
	}
	return &Pool{
		program:  sync.OnceValues(func() (program, error) { return findProgram(c.Command) }),
		memoryMB: c.MemoryMB,
		turns:    make(chan struct{}, max(c.Workers, 1)),
		closed:   make(chan struct{}),
	}
}

// Name returns the name of the solver's program, or "none" if there is none.
func (p *Pool) Name() string {
	prog, err := p.program()
	if err != nil {
		return "none"
	}
	return prog.name
}

// Solve answers q, or says why it cannot. It returns ErrTimeout when ctx
// passes its deadline, and context.Canceled when ctx is cancelled.
func (p *Pool) Solve(ctx context.Context, q Query) (Answer, error) {
	prog, err := p.program()
	if err != nil {
		return Answer{}, err
	}
	if q.Work != 0 && prog.dialect.limit == "" {
		return Answer{}, ErrUnknown
	}
	select {
	case p.turns <- struct{}{}:
		defer func() { <-p.turns }()
	case <-ctx.Done():
	case <-p.closed:
	}
	if err := interruption(ctx, p.closed); err != nil {
		return Answer{}, err
	}
	w := p.takeIdle()
	if w == nil {
		if w, err = startWorker(prog, p.memoryMB); err != nil {
			return Answer{}, err
		}
	}
	answer, err := w.solve(ctx, p.closed, q)
	if err != nil || w.bloated {
		w.stop()
		return answer, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, w)
	return answer, nil
}

// Close ends the queries under way, and returns once every worker is dead.
func (p *Pool) Close() {
	p.closing.Do(func() {
		close(p.closed)
		for range cap(p.turns) {
			p.turns <- struct{}{}
		}
		for w := p.takeIdle(); w != nil; w = p.takeIdle() {
			w.stop()
		}
	})
}

// takeIdle returns the warmest living worker, or nil.
func (p *Pool) takeIdle() *worker {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.idle) > 0 {
		w := p.idle[len(p.idle)-1]
		p.idle = p.idle[:len(p.idle)-1]
		if w.alive() {
			return w
		}
		w.stop()
	}
	return nil
}

// interruption says why work must stop, or returns nil.
func interruption(ctx context.Context, closed <-chan struct{}) error {
	select {
	case <-closed:
		return ErrClosed
	default:
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return ErrTimeout
	}
	return ctx.Err()
}
