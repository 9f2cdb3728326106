// Package pipeline verifies what many passes did to a function, one pass at a time.
//
// Refinement is transitive, so a chain of proved steps proves the whole, under all their
// assumptions. Each step compares the function with the callees, declarations and globals that it
// had at that point. So inlining, module passes and inferred attributes are steps like any other.
//
// A refuted step does not refute the whole: a later pass may undo it, and an earlier one may have
// made the function more defined than its source. Only a counterexample of the whole does.
package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// A first attempt gets a share of the pair's time, so that a hard one does not starve the easy ones.
const (
	wholeShare = 50
	stepShare  = 12
)

// A Verifier decides pairs that have a History.
type Verifier struct {
	Options verdict.Options
	Check   func(ctx context.Context, source, target *ir.Function, opts verdict.Options) verdict.Result
}

// Verify returns the function's result, and the steps if the whole was not proved at once.
func (v *Verifier) Verify(ctx context.Context, pair pairs.Pair) (result verdict.Result, trace *Trace) {
	start := time.Now()
	a := attempt{Verifier: v, pair: pair, limit: cmp.Or(v.Options.Timeout, verdict.DefaultTimeout)}
	a.deadline = start.Add(a.limit)
	defer func() { result.Source, result.Target, result.Elapsed = pair.Source, pair.Target, time.Since(start) }()

	whole := a.whole(ctx, a.limit/wholeShare)
	if whole.settled() {
		return whole.Result, nil
	}
	if whole.Verdict == verdict.Unsupported && a.check(ctx, pair.Source, pair.Source, a.Options, a.limit/wholeShare).Verdict == verdict.Unsupported {
		return whole.Result, nil // no chain can start from this source
	}
	steps, err := a.steps(ctx)
	if err != nil || len(steps) == 0 {
		if whole = a.again(ctx, whole); err != nil && !whole.settled() {
			whole.Warnings = append(whole.Warnings, "cannot follow the passes: "+pairs.Brief(err))
		}
		return a.unexplained(whole), nil
	}
	if len(steps) == 1 {
		steps[0].outcome = a.again(ctx, whole)
		return a.unexplained(steps[0].outcome), traceOf(steps)
	}
	a.blames = whole.Verdict == verdict.Invalid
	steps = a.prove(ctx, steps)
	return a.conclude(ctx, whole, steps), traceOf(steps)
}

// An attempt is the work on one pair.
type attempt struct {
	*Verifier
	pair     pairs.Pair
	limit    time.Duration
	deadline time.Time
	// blames is set once the whole is refuted. Only the first step at fault is then sought.
	blames bool
}

func (a *attempt) left() time.Duration { return time.Until(a.deadline) }

// An outcome is the result of one check.
type outcome struct {
	verdict.Result
	// cutShort is set if more time might change the result; had is the time that it was given.
	cutShort bool
	had      time.Duration
}

// settled reports whether the outcome is a proof for every run.
func (o outcome) settled() bool { return o.Verdict.Holds() && !o.Bounded }

func (a *attempt) check(ctx context.Context, source, target *ir.Function, opts verdict.Options, slice time.Duration) outcome {
	if opts.Timeout = min(slice, a.left()); opts.Timeout <= 0 || ctx.Err() != nil {
		return outcome{Result: verdict.Result{Source: source, Target: target, Verdict: verdict.Unknown, Reason: a.timeout()}, cutShort: true}
	}
	o := outcome{Result: a.Check(ctx, source, target, opts), had: opts.Timeout}
	if o.cutShort = o.Elapsed >= o.had && !o.settled(); o.cutShort && o.Verdict == verdict.Unknown {
		o.Reason = "timeout after " + o.had.Round(time.Millisecond).String()
	}
	return o
}

func (a *attempt) timeout() string { return fmt.Sprint("timeout after ", a.limit) }

func (a *attempt) whole(ctx context.Context, slice time.Duration) outcome {
	return a.check(ctx, a.pair.Source, a.pair.Target, a.Options, slice)
}

// again gives the whole the time that is left, if it was short of time.
func (a *attempt) again(ctx context.Context, whole outcome) outcome {
	if !whole.cutShort || a.left() < whole.had {
		return whole
	}
	return better(whole, a.whole(ctx, a.left()))
}

// better keeps what a first try found, if the second found nothing.
func better(first, second outcome) outcome {
	if second.Verdict == verdict.Unknown && (first.Verdict.Holds() || first.Verdict == verdict.Invalid) {
		first.cutShort = false
		return first
	}
	return second
}

// unexplained is the result of a whole about which the steps say nothing.
func (a *attempt) unexplained(whole outcome) verdict.Result {
	if whole.cutShort && whole.Verdict == verdict.Unknown {
		whole.Reason = a.timeout()
	}
	return whole.Result
}

func (a *attempt) steps(ctx context.Context) ([]*step, error) {
	// Half of the time is kept for the whole.
	ctx, cancel := context.WithTimeout(ctx, a.left()/2)
	defer cancel()
	versions, err := a.pair.History(ctx)
	if len(versions) > 0 && versions[len(versions)-1].Function != a.pair.Target {
		return nil, nil // such a chain would prove another pair
	}
	steps, before := make([]*step, len(versions)), a.pair.Source
	for i, version := range versions {
		steps[i], before = &step{before: before, versions: versions[i : i+1]}, version.Function
	}
	return steps, err
}

// conclude says what the steps mean for the function.
func (a *attempt) conclude(ctx context.Context, whole outcome, steps []*step) verdict.Result {
	chain, complete := chained(steps)
	if whole.Verdict == verdict.Invalid {
		// Rewrites that are each licensed may add up to one that no single rule derives.
		if !complete || chain.Bounded || !chain.IsLicensed() {
			return a.again(ctx, whole).Result
		}
		chain.Warnings = append(chain.Warnings, "each pass holds under these assumptions, but taken as one step the pipeline does not: "+whole.Reason)
		return chain
	}
	if complete && !chain.Bounded {
		return chain
	}
	if refuted := firstRefuted(steps); refuted != nil {
		if replayed := a.onInputsOf(ctx, refuted); replayed.Verdict == verdict.Invalid {
			return replayed.Result
		}
	}
	whole = a.again(ctx, whole)
	switch {
	case whole.settled() || whole.Verdict == verdict.Invalid:
		return whole.Result
	case complete:
		return chain
	case whole.Verdict.Holds() && firstRefuted(steps) == nil:
		return whole.Result
	}
	return a.stopped(steps, whole.Result)
}

// onInputsOf checks the whole on the arguments that refute a step.
func (a *attempt) onInputsOf(ctx context.Context, refuted *step) outcome {
	if refuted.Example == nil || len(refuted.Example.Inputs) != len(a.pair.Source.Params) {
		return outcome{}
	}
	opts := a.Options
	for _, input := range refuted.Example.Inputs {
		opts.Inputs = append(opts.Inputs, input.Value)
	}
	return a.check(ctx, a.pair.Source, a.pair.Target, opts, a.left()/2)
}

// chained adds up the steps' proofs, and reports whether every step has one.
func chained(steps []*step) (chain verdict.Result, complete bool) {
	chain = verdict.Result{Verdict: verdict.Valid, Method: "pass by pass", NaN: steps[0].NaN}
	for _, s := range steps {
		if !s.Verdict.Holds() {
			return chain, false
		}
		chain = chain.Assuming(s.Assumes...)
		chain.Bounded = chain.Bounded || s.Bounded
		chain.Steps, chain.Rules = union(chain.Steps, s.Steps), union(chain.Rules, s.Rules)
		chain.Warnings = union(chain.Warnings, s.Warnings)
	}
	return chain, true
}

func union(list, more []string) []string {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func firstRefuted(steps []*step) *step {
	if i := slices.IndexFunc(steps, func(s *step) bool { return s.Verdict == verdict.Invalid }); i >= 0 {
		return steps[i]
	}
	return nil
}

// stopped is the result of a chain with a gap.
func (a *attempt) stopped(steps []*step, whole verdict.Result) verdict.Result {
	result := verdict.Result{Verdict: verdict.Unknown, NaN: whole.NaN}
	if refuted := firstRefuted(steps); refuted != nil {
		result.Reason = "the step of " + refuted.name() + " is wrong, but no input was found on which the function ends up wrong"
		return result
	}
	// A step that time cannot mend comes first, since the slow ones were then not tried again.
	at := slices.IndexFunc(steps, (*step).hopeless)
	if at < 0 {
		at = slices.IndexFunc(steps, func(s *step) bool { return !s.Verdict.Holds() })
	}
	result.Verdict, result.Reason = steps[at].Verdict, a.unexplained(steps[at].outcome).Reason+", at "+steps[at].name()
	return result
}
