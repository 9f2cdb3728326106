package ladder

import (
	"errors"
	"slices"

	"fpverify/smt/internal/term"
)

// An Effort says how far up the ladder a goal may go.
type Effort uint8

// The efforts, greatest first.
const (
	// Full ends only with an answer or with the context.
	Full Effort = iota
	// Limited leaves out the steps that have no limit on their work.
	Limited
	// Quick takes a few milliseconds at most, and starts no solver.
	Quick
	// Sampling only looks for a model, in which each function that has a guess follows it.
	Sampling
)

// A Budget is what may be spent on one goal.
type Budget struct {
	Effort Effort
	// Solver, if not nil, is asked what the steps in process leave open.
	Solver Solver
	// NoShortcuts leaves only a short search and the solver, so that they can check the other steps.
	// It applies to Full and Limited.
	NoShortcuts bool
	// Cores is how many cores the work may use; 0 means all.
	Cores int
	// Ticks, if not nil, is the SAT work that is left for the abstractions of several goals together.
	Ticks *int64
	// Seed varies the samples.
	Seed uint64
}

// An Answer is a Model of the goal, or is Proved to have none, or says why that is Unknown.
type Answer struct {
	Model   *term.Model
	Proved  bool
	Unknown error
	// Record holds the means that settled the goal.
	Record Record
}

// ErrEffort is the answer when the steps within the budget did not settle the goal.
var ErrEffort = errors.New("the quick steps did not settle it")

// A method is the kind of a step.
type method uint8

// The methods, cheapest first.
const (
	rewriting method = iota
	abstraction
	search
	enumeration
	splitting
	solving
)

var methodNames = [...]string{"rewrite", "abstraction", "search", "enumeration", "rounding", "solver"}

// A Record names the means by which goals were settled.
type Record struct {
	// Rules are the rewrite rules that shaped the terms, and the lemmas that the proofs were given.
	Rules   []string
	methods uint8
}

// Steps names the kinds of step that settled a goal, cheapest first.
func (r Record) Steps() (names []string) {
	for m, name := range methodNames {
		if r.methods>>m&1 != 0 {
			names = append(names, name)
		}
	}
	return names
}

// Add joins another record to r.
func (r *Record) Add(other Record) {
	r.methods |= other.methods
	for _, name := range other.Rules {
		if !slices.Contains(r.Rules, name) {
			r.Rules = append(r.Rules, name)
		}
	}
}
