package fuzz

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"strings"
	"sync"

	"fpverify/internal/budget"
	"fpverify/internal/input/lit"
	"fpverify/internal/input/pairs"
	"fpverify/internal/system/tool"
	"fpverify/internal/verdict"
	"fpverify/refine"
	"fpverify/semantics"
	"fpverify/smt"
)

// The kinds of failure that have no target.
const (
	Crash verdict.Kind = "crash"
	Hang  verdict.Kind = "hang"
)

// A lab tries mutants. All rounds share it.
type lab struct {
	Campaign
	dialects map[tool.Tool]dialect
	warning  sync.Mutex
}

func newLab(ctx context.Context, c Campaign) *lab {
	c.Verify.Timeout = cmp.Or(c.Verify.Timeout, verdict.DefaultTimeout)
	l := &lab{Campaign: c, dialects: map[tool.Tool]dialect{}}
	for _, program := range []tool.Tool{c.Optimizer.Opt, c.Optimizer.Baseline} {
		if program != "" {
			l.dialects[program] = dialectOf(ctx, program)
		}
	}
	return l
}

// reads reports whether each opt knows the syntax of a function.
func (l *lab) reads(text string) bool {
	return l.dialects[l.Optimizer.Opt].reads(text) && l.dialects[l.Optimizer.Baseline].reads(text)
}

func (l *lab) warn(message string) {
	l.warning.Lock()
	defer l.warning.Unlock()
	if l.Warn != nil {
		l.Warn(message)
	}
}

// survive is deferred, so that a fault of ours costs the rest of one job and not what was found.
func (l *lab) survive(near Origin) {
	if fault := recover(); fault != nil {
		l.warn(fmt.Sprintf("internal error on a mutant from %s: %v", near.File, fault))
	}
}

// A trial is a mutant that went through opt.
type trial struct {
	mutant
	run lit.Run
	output
	// changed is set if opt's result differs from the mutant, and from the baseline's.
	changed bool
	result  verdict.Result
	// baseline is the verdict without the patch, for an invalid result.
	baseline verdict.Verdict
	// switches are those under which an invalid result holds, or "".
	switches string
}

func (t trial) fails() bool {
	return t.result.Verdict == verdict.Invalid && t.baseline != verdict.Invalid
}

// trials runs opt on the mutants, and verifies each as it is asked for. It ends early when ctx does.
func (l *lab) trials(ctx context.Context, run lit.Run, mutants []mutant) iter.Seq[trial] {
	return func(yield func(trial) bool) {
		judge := l.prepare(ctx, run, mutants)
		for i := range mutants {
			if t := judge(i); ctx.Err() != nil || !yield(t) {
				return
			}
		}
	}
}

// prepare runs opt on the mutants, and returns the function that verifies one of them.
func (l *lab) prepare(ctx context.Context, run lit.Run, mutants []mutant) func(i int) trial {
	outputs := l.optimize(ctx, l.Optimizer.Opt, run, mutants)
	unpatched := make([]output, len(mutants))
	if l.Optimizer.Baseline != "" {
		unpatched = l.optimize(ctx, l.Optimizer.Baseline, run, mutants)
	}
	return func(i int) trial {
		return l.judge(ctx, trial{mutant: mutants[i], run: run, output: outputs[i]}, unpatched[i])
	}
}

func (l *lab) judge(ctx context.Context, t trial, unpatched output) trial {
	switch {
	case t.fault != "":
		t.result = verdict.Result{Verdict: verdict.Invalid, Kind: t.fault, Reason: t.complaint}
		if unpatched.fault != "" {
			t.baseline = verdict.Invalid
		}
	case t.target == nil || pairs.Same(t.source, t.target):
	case unpatched.target != nil && pairs.Same(t.target, unpatched.target):
	default:
		t.changed = true
		if t.result = l.check(ctx, t.output, l.Verify.Config); t.result.Verdict != verdict.Invalid {
			break
		}
		if unpatched.target != nil {
			t.baseline = l.check(ctx, unpatched, l.Verify.Config).Verdict
		}
		if t.fails() {
			t.switches = l.switchesFor(ctx, t.output)
		}
	}
	return t
}

// check spends little on a proof: a mutant is only of interest for its counterexample, and most of
// those are found at once.
func (l *lab) check(ctx context.Context, o output, config semantics.Config) verdict.Result {
	opts := l.Verify
	opts.Config, opts.Effort, opts.VerdictOnly = config, smt.Quick, true
	opts.Ticks, opts.MaxTerms = budget.MutantTicks, budget.MutantTerms+budget.MutantTermsPerValue*o.source.Locals
	return refine.Pair(ctx, o.source, o.target, opts)
}

// detailed gives a failure all that a report says of a counterexample, even if ctx has ended.
func (l *lab) detailed(ctx context.Context, t trial) trial {
	if t.fault == "" {
		opts := l.Verify
		opts.Effort = smt.Quick
		if r := refine.Pair(context.WithoutCancel(ctx), t.source, t.target, opts); r.Verdict == verdict.Invalid {
			t.result = r
		}
	}
	return t
}

// switches are the other readings of the points that LLVM leaves open.
var switches = []struct {
	flag string
	set  func(*semantics.Config)
}{
	{"--nsz=results", func(c *semantics.Config) { c.NSZResults = true }},
	{"--flush-inputs=may", func(c *semantics.Config) { c.MayFlushInputs = true }},
	{"--nan=x86", func(c *semantics.Config) { c.NaN = semantics.X86 }},
}

// switchesFor returns the flags under which an invalid pair is not refuted, or "". All are tried
// together first, as that settles most pairs.
func (l *lab) switchesFor(ctx context.Context, o output) string {
	lenient, flags := l.Verify.Config, []string{}
	for _, s := range switches {
		s.set(&lenient)
		flags = append(flags, s.flag)
	}
	if l.check(ctx, o, lenient).Verdict == verdict.Invalid {
		return ""
	}
	for _, s := range switches {
		config := l.Verify.Config
		if s.set(&config); l.check(ctx, o, config).Verdict != verdict.Invalid {
			return s.flag
		}
	}
	return strings.Join(flags, " ")
}
