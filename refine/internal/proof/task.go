// Package proof holds what the tactics share: the task that they are given, its encoding as proof
// obligations, and the outcome that they return.
package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/semantics"
	"fpverify/smt"
)

// A Pair is a source and a target with one signature.
type Pair struct{ Source, Target *ir.Function }

// Has reports whether an instruction of either function satisfies test.
func (p Pair) Has(test func(*ir.Instr) bool) bool { return p.Source.Has(test) || p.Target.Has(test) }

// A Task is a pair to decide, and the means for that. It is passed by value, so a tactic that
// varies its task changes no other's.
type Task struct {
	Pair
	semantics.Scenario
	Options verdict.Options
	Budget  smt.Budget
	// Record collects the means that settled the task's goals.
	Record *smt.Record

	ctx context.Context
	*workspace
}

// A workspace is the memory of one task, which the next one reuses.
type workspace struct {
	terms, replayTerms *smt.Builder
	// made counts the terms of the encodings before the latest.
	made int
}

var workspaces = sync.Pool{New: func() any { return &workspace{terms: smt.NewBuilder(), replayTerms: smt.NewPlainBuilder()} }}

// Start returns a task whose work ends with ctx, or when its terms pass their limit.
func Start(ctx context.Context, p Pair, opts verdict.Options) Task {
	w := workspaces.Get().(*workspace)
	halt := func() error {
		if limit := cmp.Or(opts.MaxTerms, semantics.MaxTerms); w.terms.Size()+w.replayTerms.Size() > limit {
			return &semantics.Unsupported{What: fmt.Sprintf("a pair that grows past the limit of %d terms", limit)}
		}
		return ctx.Err()
	}
	w.terms.Reset(false)
	w.replayTerms.Reset(true)
	w.terms.Halt, w.replayTerms.Halt = halt, halt
	var ticks *int64
	if opts.Ticks > 0 {
		ticks = new(opts.Ticks)
	}
	return Task{
		Pair: p, Scenario: semantics.Scenario{Config: opts.Config}, Options: opts, Record: new(smt.Record),
		Budget: smt.Budget{Effort: opts.Effort, Ticks: ticks, Solver: opts.Solver, NoShortcuts: opts.NoShortcuts, Cores: opts.Cores}, ctx: ctx, workspace: w,
	}
}

// Finish gives up the task's memory. None of its terms may be used afterwards.
func (t Task) Finish() { workspaces.Put(t.workspace) }

// Err returns why the work must stop, or nil.
func (t Task) Err() error { return t.ctx.Err() }

// Within returns the task with at most that effort for each goal.
func (t Task) Within(effort smt.Effort) Task {
	t.Budget.Effort = max(t.Budget.Effort, effort)
	return t
}

// Trial returns the task with a record of its own, for an attempt that may come to nothing.
func (t Task) Trial() Task {
	t.Record = new(smt.Record)
	return t
}

// Aside returns the task for a side question, which is no part of the proof.
func (t Task) Aside() Task {
	t.Budget.NoShortcuts = false
	return t.Trial()
}

// Credit names a rule of the proof in the record.
func (t Task) Credit(rules ...string) { t.Record.Add(smt.Record{Rules: rules}) }

// Solve asks the prover within the task's budget, and records the means.
func (t Task) Solve(b *smt.Builder, goal *smt.Term) smt.Answer {
	answer := smt.Solve(t.ctx, b, goal, t.Budget)
	t.Record.Add(answer.Record)
	return answer
}

// Impossible reports whether the quick steps show that cond never holds. Only a proof is recorded.
func (t Task) Impossible(b *smt.Builder, cond *smt.Term) bool {
	if cond.IsConst() {
		return cond.IsZero()
	}
	if smt.NewModel().Evaluate().Holds(cond) {
		return false
	}
	answer := smt.Solve(t.ctx, b, cond, t.Within(smt.Quick).Budget)
	if answer.Proved {
		t.Record.Add(answer.Record)
	}
	return answer.Proved
}

// Terms returns the task's builder, emptied. That ends the life of every earlier encoding's terms.
func (t Task) Terms() *smt.Builder {
	t.made += t.terms.Size()
	t.terms.Reset(t.Options.NoShortcuts)
	return t.terms
}

// Work returns a count that grows by one for each term that the task makes.
func (t Task) Work() int { return t.made + t.terms.Size() }

// errSpent ends an attempt that has done the work that it may.
var errSpent = errors.New("the limit on work is reached")

// Attempt runs rest, but leaves the task open once that has made so many terms, or taken so many SAT ticks.
func (t Task) Attempt(rest Rest, terms int, ticks int64) (out Outcome) {
	halt, limit := t.terms.Halt, t.Work()+terms
	t.terms.Halt = func() error {
		if t.Work() > limit {
			return errSpent
		}
		return halt()
	}
	defer func() {
		t.terms.Halt = halt
		fault := recover()
		if halted, ok := fault.(smt.Halted); ok && errors.Is(halted.Err, errSpent) {
			out = Open(nil, "%v", errSpent)
		} else if fault != nil {
			panic(fault)
		}
	}()
	if t.Budget.Ticks == nil {
		t.Budget.Ticks = &ticks
	}
	return rest(t)
}

// OnReplayTerms returns the task on its other builder, so that the terms of its latest encoding live on.
// It cannot Replay.
func (t Task) OnReplayTerms() Task {
	t.workspace = &workspace{terms: t.replayTerms}
	return t
}

// Encode runs both functions in the task's scenario, on Terms.
func (t Task) Encode() (*Encoding, error) {
	w, err := semantics.NewWorld(t.Terms(), t.Scenario, t.Source, t.Target)
	if err != nil {
		return nil, err
	}
	return encodeIn(w, t.Pair, t.Options.Inputs)
}

// Replay encodes a pair again without any rewrite rule, with the model's inputs and choices of the target.
func (t Task) Replay(e *Encoding, model *smt.Model) (*Encoding, error) {
	t.replayTerms.Reset(true)
	w, err := e.Replay(t.replayTerms, model)
	if err != nil {
		return nil, err
	}
	return encodeIn(w, e.Pair, t.Options.Inputs)
}
