package refine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/semantics"
	"fpverify/smt"
)

// A workspace is the memory of one check, which the next one reuses.
type workspace struct {
	terms, replayTerms *smt.Builder
	prover             *smt.Prover
}

var workspaces = sync.Pool{New: func() any {
	return &workspace{smt.NewBuilder(), smt.NewPlainBuilder(), smt.New()}
}}

// A checker is one call of Pair.
type checker struct {
	*workspace
	verdict.Options
	rules []string
}

// Pair decides whether target refines source. It is safe for concurrent use, and never panics.
func Pair(ctx context.Context, source, target *ir.Function, opts verdict.Options) (result verdict.Result) {
	start := time.Now()
	opts.Timeout = cmp.Or(opts.Timeout, verdict.DefaultTimeout)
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
		return verdict.Result{Verdict: verdict.Unsupported, Reason: change}
	}
	c.start(ctx, smt.Options{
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
func (c *checker) start(ctx context.Context, means smt.Options) {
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

func (c *checker) recordMeans(r *verdict.Result) {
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
func both(first, second verdict.Result) verdict.Result {
	switch {
	case second.Verdict == verdict.Invalid, first.Verdict.Holds() && !second.Verdict.Holds():
		return second
	case first.Verdict.Holds():
		first.Warnings = slices.DeleteFunc(first.Warnings, func(w string) bool { return !slices.Contains(second.Warnings, w) })
		return first.Assuming(second.Assumes...)
	}
	return first
}

func (c *checker) underEachModel(p pair) verdict.Result {
	if !c.AllNaNModels {
		return c.underConfig(p, c.Config)
	}
	var result verdict.Result
	for i, model := range []semantics.NaNModel{semantics.X86, semantics.ARM, semantics.SPARC, semantics.Wasm, semantics.AnyPayload} {
		config := c.Config
		config.NaN = model
		next := c.underConfig(p, config)
		if next.Verdict == verdict.Invalid {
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
func (c *checker) underConfig(p pair, config semantics.Config) verdict.Result {
	return c.withLicences(p, config)
}

// undecided turns the reason why a check stopped into its result.
func (c *checker) undecided(err error) verdict.Result {
	var unsupported *semantics.Unsupported
	switch {
	case errors.As(err, &unsupported):
		return verdict.Result{Verdict: verdict.Unsupported, Reason: err.Error()}
	case errors.Is(err, smt.ErrTimeout), errors.Is(err, context.DeadlineExceeded):
		return verdict.Result{Verdict: verdict.Unknown, Reason: fmt.Sprintf("timeout after %s", c.Timeout)}
	case errors.Is(err, context.Canceled):
		return verdict.Result{Verdict: verdict.Unknown, Reason: "interrupted"}
	}
	return verdict.Result{Verdict: verdict.Unknown, Reason: err.Error()}
}
