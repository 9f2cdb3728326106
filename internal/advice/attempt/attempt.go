// Package attempt tries variants of one pair, all within the time of one check.
package attempt

import (
	"cmp"
	"context"
	"time"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine"
	"fpverify/smt"
)

// attemptsInTime is how many attempts may time out before a series has used up its time.
const attemptsInTime = 4

// A Series of attempts shares a deadline.
type Series struct {
	ctx  context.Context
	opts verdict.Options
	// Undecided is set once an attempt has ended without a proof or a counterexample.
	Undecided bool
}

// Start gives a series the time of one check. The caller must call stop.
func Start(ctx context.Context, opts verdict.Options) (s *Series, stop func()) {
	timeout := cmp.Or(opts.Timeout, verdict.DefaultTimeout)
	ctx, stop = context.WithTimeout(ctx, timeout)
	opts.Timeout, opts.VerdictOnly, opts.DumpSMT, opts.Inputs = timeout/attemptsInTime, true, "", nil
	return &Series{ctx: ctx, opts: opts}, stop
}

// Part returns the series with a share of the time that is left. The caller must call stop.
func (s *Series) Part(share float64) (part *Series, stop func()) {
	deadline, _ := s.ctx.Deadline()
	ctx, stop := context.WithTimeout(s.ctx, time.Duration(share*float64(time.Until(deadline))))
	return &Series{ctx: ctx, opts: s.opts}, stop
}

// With returns the series with other options, and the same deadline.
func (s *Series) With(change func(*verdict.Options)) *Series {
	other := *s
	change(&other.opts)
	return &other
}

// Quick returns the series for attempts that look for a counterexample, and for no more than an easy proof.
func (s *Series) Quick() *Series {
	return s.With(func(o *verdict.Options) { o.Effort, o.Ticks = smt.Quick, budget.AdviceTicks })
}

// On returns the series for attempts that run the pair on those inputs alone.
func (s *Series) On(inputs []verdict.Named) *Series {
	return s.Quick().With(func(o *verdict.Options) {
		o.Inputs = make([]verdict.Value, len(inputs))
		for i, input := range inputs {
			o.Inputs[i] = input.Value
		}
	})
}

// Brief returns the series for attempts that are worth a quarter of the usual time.
func (s *Series) Brief() *Series {
	return s.With(func(o *verdict.Options) { o.Timeout /= attemptsInTime })
}

// Over reports whether the time is up.
func (s *Series) Over() bool { return s.ctx.Err() != nil }

// Closing reports whether less is left than the time of a brief attempt.
func (s *Series) Closing() bool {
	deadline, _ := s.ctx.Deadline()
	return s.Over() || time.Until(deadline) < s.opts.Timeout/attemptsInTime
}

// Check decides one variant. A bound is no proof, so advice never rests on one.
func (s *Series) Check(source, target *ir.Function) verdict.Result {
	result := verdict.Result{Verdict: verdict.Unknown}
	if !s.Over() {
		result = refine.Pair(s.ctx, source, target, s.opts)
	}
	if result.Bounded && result.Verdict.Holds() {
		result = verdict.Result{Verdict: verdict.Unknown}
	}
	s.Undecided = s.Undecided || !result.Verdict.Holds() && result.Verdict != verdict.Invalid
	return result
}

// Meaningful reports whether some input is known for which the source gives more than poison.
func (s *Series) Meaningful(source *ir.Function) bool {
	return s.Check(source, spoiled(source)).Verdict == verdict.Invalid
}

// Vacuous reports whether the source is proved to be poison or undefined for every input.
func (s *Series) Vacuous(source *ir.Function) bool {
	return s.Check(source, spoiled(source)).Verdict == verdict.Valid
}

// spoiled returns a copy that gives nothing but poison, which refines only a source that does the
// same. A function that gives no value at all is made unable to return.
func spoiled(source *ir.Function) *ir.Function {
	void, gives := source.Ret.Kind == ir.VoidType, false
	f := source.Clone()
	for in := range f.Instructions() {
		escapes := in.Op == "store" || in.Call != nil && (in.Call.Callee.Func == nil || in.Call.Callee.Func.Intrinsic == "")
		for i, v := range in.Args {
			if in.Op == "ret" || void && escapes && v.Type.Kind != ir.PointerType {
				in.Args[i], gives = &ir.Value{Kind: ir.Poison, Type: v.Type}, true
			}
		}
	}
	for in := range f.Instructions() {
		if in.Op == "ret" && !gives {
			in.Op = "unreachable"
		}
	}
	return f
}
