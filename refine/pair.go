package refine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/counterexample"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// Pair decides whether target refines source. It is safe for concurrent use, and never panics.
// It serves this module's commands; other programs call Check.
func Pair(ctx context.Context, source, target *ir.Function, opts verdict.Options) (result verdict.Result) {
	start := time.Now()
	stopped := work(ctx, proof.Pair{Source: source, Target: target}, opts, func(task proof.Task) error {
		result = strategy.Run(task).Result
		result.Rules = task.Record.Rules
		if result.Steps = task.Record.Steps(); result.Steps != nil {
			result.Method = result.Steps[len(result.Steps)-1]
		}
		result.Notes = append(result.Notes, notes(task, result)...)
		return nil
	})
	// A verdict stands even if its notes could not be finished.
	if result.Verdict == "" {
		result = stopped.Result
	}
	result.Source, result.Target, result.Elapsed = source, target, time.Since(start)
	result.NaN = cmp.Or(result.NaN, string(opts.NaN), string(semantics.ModelOfTriple(source.Module.Triple)))
	return result
}

// Evaluate runs f on opts.Inputs with every choice that the semantics leave open. A vscale of 0
// stands for the least that f allows. It starts no solver. Like Pair, it serves this module.
func Evaluate(ctx context.Context, f *ir.Function, vscale int, opts verdict.Options) (evaluation *verdict.Evaluation, _ error) {
	opts.Cores, opts.NoShortcuts = 1, false
	stopped := work(ctx, proof.Pair{Source: f}, opts, func(task proof.Task) (err error) {
		task.Vscale = vscale
		evaluation, err = counterexample.Evaluate(task.Within(smt.Quick))
		return cmp.Or(err, task.Err())
	})
	switch stopped.Verdict {
	case verdict.Unsupported:
		return nil, fmt.Errorf("not modelled: %w", stopped.Err)
	case verdict.Unknown:
		return nil, errors.New(stopped.Reason)
	}
	return evaluation, nil
}

// work does a job within the time limit. If an error or a panic stops it, the outcome says why.
func work(ctx context.Context, p proof.Pair, opts verdict.Options, job func(proof.Task) error) (stopped proof.Outcome) {
	opts.Timeout = cmp.Or(opts.Timeout, verdict.DefaultTimeout)
	opts.Solver = dumping(opts.Solver, opts.DumpSMT, p.Source.Name)
	ctx, cancel := context.WithTimeout(ctx, opts.Timeout)
	defer cancel()
	task := proof.Start(ctx, p, opts)
	defer func() {
		if fault := recover(); fault != nil {
			stopped = task.Undecided(nil, proof.ErrorOf(fault))
		}
	}()
	if err := job(task); err != nil {
		stopped = task.Undecided(nil, err)
	}
	task.Finish()
	return stopped
}
