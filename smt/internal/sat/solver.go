// Package sat decides Boolean circuits in process.
//
// Gates are simplified and shared as they are built. They become clauses only
// when an assertion depends on them, and conflict-driven clause learning does the
// rest. Nothing is random, and only the caller's stop function reads a clock.
package sat

import (
	"slices"

	"fpverify/internal/hunt/audit"
)

// Lit is a variable or gate, or its negation. It belongs to the Solver that
// made it, until that is reset.
type Lit int32

// The constants, which every Solver shares.
const (
	False Lit = 0
	True  Lit = 1
)

// Not returns the negation of l.
func (l Lit) Not() Lit { return l ^ 1 }

func (l Lit) index() int32 { return int32(l >> 1) }

// sign is 1 for a negation, so that x^l.sign() negates x just where l is one.
func (l Lit) sign() Lit { return l & 1 }

func positive(index int32) Lit { return Lit(index << 1) }

// Status is the outcome of Solve.
type Status int

// Unknown means that a limit was reached first.
const (
	Unknown Status = iota
	Sat
	Unsat
)

func (s Status) String() string { return [...]string{"unknown", "sat", "unsat"}[s] }

// Solver holds a circuit and assertions about it. It serves one goroutine at a time.
type Solver struct {
	gates []gate  // operands come before their users; gate 0 is False
	table []int32 // open-addressed set of gates, at most half full

	asserted []Lit
	encoded  int     // how many of asserted the engine knows
	pending  []int32 // scratch for encode
	engine   engine

	model []bool // the values of the first gates
}

// New returns a solver with no gates.
func New() *Solver {
	s := &Solver{}
	s.LogTo(audit.Current())
	return s
}

// Reset forgets every gate and assertion, and keeps the memory.
func (s *Solver) Reset() {
	const smallestTable = 64
	s.gates = append(s.gates[:0], gate{})
	s.table = zeroed(s.table, smallestTable)
	s.asserted, s.encoded, s.model = s.asserted[:0], 0, s.model[:0]
	s.engine.reset()
}

// Gates returns how many variables and gates have been made.
func (s *Solver) Gates() int { return len(s.gates) - 1 }

// Assert requires l to hold in every later Solve.
func (s *Solver) Assert(l Lit) {
	if l != True {
		s.asserted = append(s.asserted, l)
	}
}

// Solve says whether the assertions can hold together. It gives up after that
// many conflicts, if conflicts is positive, or once stop, which may be nil and is
// polled about every millisecond, returns true. A later call goes on from there.
func (s *Solver) Solve(conflicts int, stop func() bool) Status {
	s.model = s.model[:0]
	s.engine.budget.renew(conflicts, stop)
	if !s.encodeAssertions() {
		return Unknown
	}
	status := s.engine.solve()
	if status == Sat {
		s.readModel()
	}
	if status == Unsat && s.engine.proof != nil {
		s.engine.proof.finish(len(s.engine.variables))
	}
	s.engine.backtrack(0)
	return status
}

// Ticks returns the work since the last Reset, roughly in clauses visited.
func (s *Solver) Ticks() int64 { return s.engine.budget.ticks }

// Value returns the value of l in the model that the last Solve found.
// Variables on which no assertion depends are false.
func (s *Solver) Value(l Lit) bool {
	for int(l.index()) >= len(s.model) {
		s.model = append(s.model, s.evaluate(&s.gates[len(s.model)]))
	}
	return s.valueOf(l)
}

// readModel takes only variables from the engine and computes the gates anew,
// so that a fault in the clauses or the search cannot pass for a model.
func (s *Solver) readModel() {
	for i := range s.gates {
		if g := &s.gates[i]; g.kind == variable && g.image != False {
			s.model = append(s.model, s.engine.values[g.image] == yes)
		} else {
			s.model = append(s.model, s.evaluate(g))
		}
	}
	for _, l := range s.asserted {
		if !s.valueOf(l) {
			panic("sat: the model breaks an assertion")
		}
	}
}

func (s *Solver) evaluate(g *gate) bool {
	return g.kind != variable && g.kind.apply(s.valueOf(g.a), s.valueOf(g.b), s.valueOf(g.c))
}

func (s *Solver) valueOf(l Lit) bool { return s.model[l.index()] != (l.sign() == 1) }

// roomy returns s with room for n more. It doubles a long slice, where append
// adds a quarter and so spends most of a large circuit's time on copying.
func roomy[T any](s []T, n int) []T {
	if len(s)+n <= cap(s) {
		return s
	}
	return slices.Grow(s, len(s)+n+16)
}

// zeroed returns n zeros, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T { return append(s[:0], make([]T, n)...) }
