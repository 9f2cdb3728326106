// Package smt decides quantifier-free formulas over bit-vectors and floats. It knows no LLVM.
//
// A Boolean is a bit-vector of width one. As in SMT-LIB, a float format has a single NaN.
// Unlike in SMT-LIB, every operation is total and has one result.
package smt

import (
	"context"

	"fpverify/smt/internal/external"
	"fpverify/smt/internal/ladder"
)

// Solve looks for a model of goal, a condition that b has made. It gives up when the budget is
// spent or ctx ends.
func Solve(ctx context.Context, b *Builder, goal *Term, budget Budget) Answer {
	return ladder.Solve(ctx, b, goal, budget)
}

type (
	// A Budget is what may be spent on one goal: an Effort, a Solver and Cores. The zero Budget
	// allows all that runs in process.
	Budget = ladder.Budget
	// An Effort is an amount of work. It does not depend on the speed of the machine.
	Effort = ladder.Effort
	// An Answer is a Model of the goal, or is Proved to have none, or says why that is Unknown.
	// Its Record holds the means that settled it.
	Answer = ladder.Answer
	// Stuck may wrap the Err of an answer that is Unknown, to name the operations that the work went On.
	Stuck = ladder.Stuck
	// A Record names the Steps and the Rules by which goals were settled.
	Record = ladder.Record

	// A Solver decides SMT-LIB scripts, for the goals that the steps in process leave open.
	Solver = ladder.Solver
	// A Query is a Script for a Solver, with the Values to read from a model.
	Query = external.Query
	// A Reply says whether a Query is Sat, and then has its Values.
	Reply = external.Answer
)

// The efforts, greatest first.
const (
	// Full ends only with an answer or with the context.
	Full = ladder.Full
	// Limited leaves out the steps that have no limit on their work.
	Limited = ladder.Limited
	// Quick takes a few milliseconds at most, and starts no solver.
	Quick = ladder.Quick
	// Sampling only looks for a model, in which each function that has a guess follows it.
	Sampling = ladder.Sampling
)

type (
	// A Pool is a Solver that runs Z3, cvc5, Bitwuzla or another program in warm worker processes.
	// It must be closed.
	Pool = external.Pool
	// A Config gives a Pool its Command, its number of Workers, and the MemoryMB of each.
	Config = external.Config
)

// NewPool returns a pool that looks for its solver, and starts it, at the first query.
func NewPool(c Config) *Pool { return external.NewPool(c) }
