// Package refine decides whether a rewrite of LLVM IR is correct: whether the target refines the source.
package refine

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"fpverify/internal/input/files"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/report"
	"fpverify/internal/report/display"
	"fpverify/internal/verdict"
	"fpverify/semantics"
	"fpverify/smt"
)

// Options say how pairs are checked. The zero value of each field is the command's default.
type Options struct {
	// NaN is a model that the command's --nan takes, such as "x86" or "all".
	NaN string
	// Timeout limits the work on each pair.
	Timeout time.Duration
	// Solver is a command that reads SMT-LIB. It is started only if a pair needs it.
	Solver string
}

// A Result is the answer for one pair of functions.
type Result struct {
	// Function is the source's name, without "@".
	Function string
	// Verdict is "valid", "conditional", "invalid", "unknown" or "unsupported".
	Verdict string
	// Reason says why a pair is invalid or undecided.
	Reason string
	// Assumes lists what a conditional verdict rests on.
	Assumes []string
	// Inputs are the arguments of a counterexample, as in "float %x = #x3fc00000 (1.5)".
	Inputs []string
	// Report is all that the command prints about the pair.
	Report string
}

// Check pairs the functions of two modules as the command does, and returns their results in
// the order of src. An error, such as a malformed function, comes with the results that it spares.
func Check(ctx context.Context, src, tgt string, opts Options) ([]Result, error) {
	options := verdict.Options{Timeout: opts.Timeout}
	if err := setNaN(&options, opts.NaN); err != nil {
		return nil, err
	}
	jobs := runtime.GOMAXPROCS(0)
	pool := smt.NewPool(smt.Config{Command: opts.Solver, Workers: jobs})
	defer pool.Close()
	options.Solver = pool
	check := func(ctx context.Context, src, tgt *ir.Function) verdict.Result { return Pair(ctx, src, tgt, options) }

	set := load(src, tgt)
	entries := make([]*report.Entry, len(set.Pairs))
	var group errgroup.Group
	group.SetLimit(jobs)
	for i, pair := range set.Pairs {
		group.Go(func() error {
			if result := pair.Decide(ctx, check); ctx.Err() == nil {
				entries[i] = &report.Entry{Pair: pair, Result: result}
			}
			return nil
		})
	}
	_ = group.Wait() // no task fails
	var results []Result
	for _, entry := range entries {
		if entry != nil {
			results = append(results, resultOf(entry))
		}
	}
	return results, errors.Join(append(set.Errors, ctx.Err())...)
}

func setNaN(options *verdict.Options, name string) error {
	switch model := semantics.NaNModel(name); {
	case name == "all":
		options.AllNaNModels = true
	case name == "" || slices.Contains(semantics.NaNModels, model):
		options.NaN = model
	default:
		return fmt.Errorf("unknown NaN model %q", name)
	}
	return nil
}

func load(src, tgt string) pairs.Set {
	src, srcErr := files.Decode([]byte(src))
	tgt, tgtErr := files.Decode([]byte(tgt))
	if err := errors.Join(srcErr, tgtErr); err != nil {
		return pairs.Failed(err)
	}
	set := pairs.Matcher{}.InFiles(files.File{Name: "src", Text: src}, files.File{Name: "tgt", Text: tgt})
	if len(set.Pairs) == 0 && len(set.Errors) == 0 {
		return pairs.Failed(errors.New("no pair found"))
	}
	return set
}

func resultOf(e *report.Entry) Result {
	r := Result{
		Function: e.Name, Verdict: string(e.Result.Verdict), Reason: e.Result.Reason, Assumes: e.Result.Assumes,
		Report: report.Describe(e, report.Options{}),
	}
	if e.Result.Example != nil {
		for _, input := range e.Result.Example.Inputs {
			r.Inputs = append(r.Inputs, display.Assignment(input.Name, input.Value))
		}
	}
	return r
}
