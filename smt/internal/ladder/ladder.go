// Package ladder decides whether a quantifier-free term can hold, by a table of steps, cheapest first.
package ladder

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"fpverify/internal/budget"
	"fpverify/internal/hunt/audit"
	"fpverify/smt/internal/bitblast"
	"fpverify/smt/internal/rounding"
	"fpverify/smt/internal/term"
)

// A step is one attempt on a goal. It runs if the budget has at least its effort.
type step struct {
	effort Effort
	method method
	try    func(*query) answer
}

var ladder = []step{
	{Quick, abstraction, (*query).skeleton},
	{Quick, abstraction, func(q *query) answer { return q.shallow(0) }},
	{Quick, abstraction, func(q *query) answer { return q.shallow(3) }},
	{Quick, abstraction, func(q *query) answer { return q.abstractFor(budget.First, budget.QuickPatience) }},
	{Quick, search, func(q *query) answer { return q.search(budget.First.Samples) }},
	{Quick, abstraction, func(q *query) answer { return q.abstractFor(budget.Quick, budget.QuickPatience) }},
	{Sampling, search, func(q *query) answer { return q.search(budget.Quick.Samples) }},
	{Quick, enumeration, func(q *query) answer { return q.enumerate(budget.Quick.Enumeration) }},
	{Limited, abstraction, func(q *query) answer { return q.abstractFor(budget.Middle, budget.MiddlePatience) }},
	{Limited, abstraction, (*query).byEquality},
	{Limited, splitting, func(q *query) answer { return q.split(budget.RoundingQuick) }},
	{Limited, abstraction, (*query).abstractBesideCases},
	{Limited, enumeration, func(q *query) answer { return q.enumerate(budget.Long.Enumeration) }},
	{Limited, search, func(q *query) answer { return q.search(budget.Long.Samples) }},
	{Limited, splitting, func(q *query) answer { return q.split(budget.RoundingLimited) }},
	{Limited, abstraction, (*query).abstractAtLength},
	{Full, splitting, func(q *query) answer { return q.split(budget.RoundingLong) }},
	{Limited, solving, (*query).solveInPart},
	{Limited, solving, (*query).solve},
	{Full, enumeration, func(q *query) answer { return q.enumerate(budget.Enumeration) }},
	{Full, splitting, func(q *query) answer { return q.split(budget.RoundingFull) }},
	{Full, solving, (*query).solveAtLength},
}

var withoutShortcuts = []step{
	{Sampling, search, func(q *query) answer { return q.search(budget.Quick.Samples) }},
	{Limited, solving, (*query).solve},
}

var casesOnly = []step{{Sampling, splitting, func(q *query) answer { return q.split(budget.RoundingLimited) }}}

// An answer is a model of the goal, a proof that it has none, or neither.
type answer struct {
	model  *term.Model
	proved bool
	lemmas []string // that the proof was given
}

// A query is one goal on its way up the ladder, with what the steps so far have learnt.
type query struct {
	Budget
	ctx      context.Context
	b        *term.Builder
	goal     *term.Term
	circuit  *bitblast.Circuit
	program  *term.Program
	refiner  *refiner
	sampler  *sampler
	splitter *rounding.Prover
	failure  error // the solver's
	hurried  bool  // the solver was stopped so that the cases could go on
}

var circuits = sync.Pool{New: func() any { return bitblast.New() }}

// Solve looks for a model of goal.
func Solve(ctx context.Context, b *term.Builder, goal *term.Term, budget Budget) Answer {
	settled := func(m method, a answer) Answer {
		record := Record{Rules: b.RulesUsed(), methods: 1 << m}
		record.Add(Record{Rules: a.lemmas})
		return Answer{Model: a.model, Proved: a.proved, Record: record}
	}
	switch {
	case goal.IsZero():
		return settled(rewriting, answer{proved: true})
	case goal.IsConst():
		return settled(rewriting, answer{model: term.NewModel()})
	}
	q := &query{Budget: budget, ctx: ctx, b: b, goal: goal, circuit: circuits.Get().(*bitblast.Circuit)}
	defer circuits.Put(q.circuit)
	steps := ladder
	if q.NoShortcuts = q.NoShortcuts && q.Effort <= Limited; q.NoShortcuts {
		steps = withoutShortcuts
	} else if audit.CasesOnly(ctx) && slices.ContainsFunc(b.Cone(goal), rounds) {
		steps = casesOnly
	}
	for _, s := range steps {
		if q.Effort > s.effort || q.Err() != nil {
			continue
		}
		if a := s.try(q); a.proved || a.model != nil {
			return settled(s.method, a)
		}
	}
	return Answer{Unknown: q.stuck(cmp.Or(q.Err(), q.failure, ErrEffort))}
}

// Err returns why the work must stop, or nil.
func (q *query) Err() error { return Ended(q.ctx) }

// Ended is ctx.Err, but it reads the clock too, since a timer may fire late while every core is busy.
func Ended(ctx context.Context) error {
	if deadline, ok := ctx.Deadline(); ok && !time.Now().Before(deadline) {
		return context.DeadlineExceeded
	}
	return ctx.Err()
}

func (q *query) compiled() *term.Program {
	if q.program == nil {
		q.program = q.b.Compile(q.goal)
	}
	return q.program
}
