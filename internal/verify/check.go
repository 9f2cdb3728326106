// Package verify decides whether a target function refines a source function: it states the
// obligations, removes their quantifier, and turns a failure into a replayed counterexample.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"fpverify/internal/ir"
	"fpverify/internal/prove"
	"fpverify/internal/semantics"
	"fpverify/internal/smt"
)

// A workspace is the memory of one check, which the next one reuses.
type workspace struct {
	terms, replayTerms *smt.Builder
	prover             *prove.Prover
}

var workspaces = sync.Pool{New: func() any {
	return &workspace{smt.NewBuilder(), smt.NewPlainBuilder(), prove.New()}
}}

// A checker is one call of Check.
type checker struct {
	*workspace
	Options
	rules []string
}

// Check decides whether target refines source. It is safe for concurrent use, and never panics.
func Check(ctx context.Context, source, target *ir.Function, opts Options) (result Result) {
	start := time.Now()
	opts.Timeout = cmp.Or(opts.Timeout, DefaultTimeout)
	ctx, cancel := context.WithTimeout(ctx, opts.Timeout)
	c := &checker{Options: opts}
	defer func() {
		cancel()
		// A verdict stands even if its notes could not be finished.
		if fault := recover(); fault != nil && result.Verdict == "" {
			result = c.undecided(errorOf(fault))
		}
		result.Source, result.Target, result.Elapsed = source, target, time.Since(start)
		result.NaN = cmp.Or(result.NaN, string(opts.NaN), string(semantics.ModelOfTriple(source.Module.Triple)))
	}()
	if change := interfaceChange(source, target); change != "" {
		return Result{Verdict: Unsupported, Reason: change}
	}
	c.start(ctx, prove.Options{
		Solver: opts.Solver, NoShortcuts: opts.NoShortcuts, Cores: opts.Cores, DumpSMT: dumper(opts.DumpSMT, source.Name),
	})
	p := pair{source, target}
	result = c.underEachModel(p)
	c.recordMeans(&result)
	c.addNotes(p, &result)
	workspaces.Put(c.workspace)
	return result
}

// start takes a workspace whose work ends with ctx, or when its terms pass their limit.
func (c *checker) start(ctx context.Context, means prove.Options) {
	c.workspace = workspaces.Get().(*workspace)
	c.prover.Start(ctx, means)
	halt := func() error {
		if limit := cmp.Or(c.MaxTerms, semantics.MaxTerms); c.terms.Size()+c.replayTerms.Size() > limit {
			return &semantics.Unsupported{What: fmt.Sprintf("a pair that grows past the limit of %d terms", limit)}
		}
		return ctx.Err()
	}
	c.terms.Reset(false)
	c.replayTerms.Reset(true)
	c.terms.Halt, c.replayTerms.Halt = halt, halt
}

// errorOf returns the error behind a panic.
func errorOf(fault any) error {
	if halted, ok := fault.(smt.Halted); ok {
		return halted.Err
	}
	return fmt.Errorf("internal error: %v", fault)
}

// A pair is a source and a target with one signature.
type pair struct{ source, target *ir.Function }

// has reports whether an instruction of either function satisfies test.
func (p pair) has(test func(*ir.Instr) bool) bool {
	for _, f := range []*ir.Function{p.source, p.target} {
		for _, block := range f.Blocks {
			if slices.ContainsFunc(block.Instrs, test) {
				return true
			}
		}
	}
	return false
}

func (c *checker) recordMeans(r *Result) {
	for _, step := range c.prover.Steps() {
		r.Steps, r.Method = append(r.Steps, step.String()), step.String()
	}
	r.Rules = union(r.Rules, c.rules, c.prover.Lemmas())
}

// union returns the distinct strings in the order of their first appearance.
func union(lists ...[]string) (all []string) {
	for _, list := range lists {
		for _, s := range list {
			if !slices.Contains(all, s) {
				all = append(all, s)
			}
		}
	}
	return all
}

// both returns the result of a pair that must hold in two settings; first holds or is undecided.
func both(first, second Result) Result {
	switch {
	case second.Verdict == Invalid, first.Verdict.Holds() && !second.Verdict.Holds():
		return second
	case first.Verdict.Holds():
		first.Warnings = slices.DeleteFunc(first.Warnings, func(w string) bool { return !slices.Contains(second.Warnings, w) })
		return first.assuming(second.Assumes...)
	}
	return first
}

// assuming makes a proof conditional on the assumptions, if there are any.
func (r Result) assuming(assumptions ...string) Result {
	if r.Verdict.Holds() && len(assumptions) > 0 {
		r.Verdict, r.Assumes = Conditional, union(r.Assumes, assumptions)
	}
	return r
}

func (c *checker) underEachModel(p pair) Result {
	if !c.AllNaNModels {
		return c.underConfig(p, c.Config)
	}
	var result Result
	for i, model := range []semantics.NaNModel{semantics.X86, semantics.ARM, semantics.SPARC, semantics.Wasm, semantics.AnyPayload} {
		config := c.Config
		config.NaN = model
		next := c.underConfig(p, config)
		if next.Verdict == Invalid {
			next.NaN = string(model)
			return next
		}
		if i > 0 {
			next = both(result, next)
		}
		result = next
	}
	result.NaN = "all"
	return result
}

// underConfig decides a pair with every open point settled.
func (c *checker) underConfig(p pair, config semantics.Config) Result {
	return c.withLicences(p, config)
}

// undecided turns the reason why a check stopped into its result.
func (c *checker) undecided(err error) Result {
	var unsupported *semantics.Unsupported
	switch {
	case errors.As(err, &unsupported):
		return Result{Verdict: Unsupported, Reason: err.Error()}
	case errors.Is(err, prove.ErrTimeout), errors.Is(err, context.DeadlineExceeded):
		return Result{Verdict: Unknown, Reason: fmt.Sprintf("timeout after %s", c.Timeout)}
	case errors.Is(err, context.Canceled):
		return Result{Verdict: Unknown, Reason: "interrupted"}
	}
	return Result{Verdict: Unknown, Reason: err.Error()}
}
