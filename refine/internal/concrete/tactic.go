// Package concrete refutes pairs with loops by running them, far past any bound on unrolling. The runs
// come from the one semantics, on inputs that make its terms fold to constants. They never prove.
package concrete

import (
	"errors"
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/fastmath"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
)

// FirstRuns makes the few runs that show most wrong loops, since a failing proof takes far longer. So it
// does for long straight code.
func FirstRuns(task proof.Task, rest proof.Rest) proof.Outcome {
	least, _ := semantics.VscaleRange(task.Source)
	if from, _ := semantics.VscaleRange(task.Target); from <= least && mayRun(task) && (hasLoop(task) || isLarge(task.Source)) && !provesFirst(task) {
		first := task
		first.Vscale, first.Origins = least, fastmath.HasLicence(task.Source)
		if out := search(first, budget.FirstRunSteps, shape.firstFew); out.Verdict == verdict.Invalid {
			return out
		}
	}
	return rest(task)
}

// provesFirst reports whether the first runs wait for a proof to fail. With a long constant count, a right
// pair may differ once it is shortened, and its whole run costs more than its proof. But the audit of
// rewrite flags follows that count too, and is slower than a run.
func provesFirst(task proof.Task) bool {
	return task.Options.Presumed || !fastmath.HasLicence(task.Target) && shortened(task.Pair) != task.Pair
}

// MoreRuns tries other counts, data and overlaps on a loop. Without one, it runs a pair for which no
// derivation by its rewrite flags is found, since there may be none.
func MoreRuns(task proof.Task, rest proof.Rest) proof.Outcome {
	if mayRun(task) && hasLoop(task) {
		samples := shape.variations
		if provesFirst(task) {
			samples = func(s shape) []semantics.Sample { return append(s.firstFew(), s.variations()...) }
		}
		if out := search(task, budget.MoreRunSteps, samples); out.Verdict == verdict.Invalid {
			return out
		}
		return rest(task)
	}
	out := rest(task)
	if !mayRun(task) || !task.Origins || out.Verdict != verdict.Unknown || task.Err() != nil {
		return out
	}
	if ran := search(task.OnReplayTerms(), budget.FirstRunSteps, shape.variations); ran.Verdict == verdict.Invalid {
		return ran
	}
	return out
}

// AtVscale makes one run of a pair, with or without loops, at the task's vscale.
func AtVscale(task proof.Task) proof.Outcome {
	if short := task; hasLoop(task) {
		short.Pair = shortened(task.Pair)
		if out, err := compareLongRuns(short, shapeOf(short).first(), budget.ScoutingRun); err == nil && out.Verdict != verdict.Invalid {
			return out
		}
	}
	return search(task, budget.MoreRunSteps, func(s shape) []semantics.Sample { return []semantics.Sample{s.first()} })
}

// mayRun leaves out a check with limited ticks, which the runs would cost too much.
func mayRun(task proof.Task) bool { return task.Options.Inputs == nil && task.Options.Ticks == 0 }

func hasLoop(task proof.Task) bool {
	return semantics.HasLoop(task.Source) || semantics.HasLoop(task.Target)
}

func isLarge(f *ir.Function) bool {
	lanes := 0
	for _, block := range f.Blocks {
		for _, in := range block.Instrs {
			if lanes += min(in.Type.Len, 1<<16) / 4; in.Op == "load" || in.Op == "store" {
				lanes++
			}
		}
	}
	return lanes >= budget.LargeForRuns || lanes >= budget.LicensedForRuns && fastmath.HasLicence(f)
}

// search returns the first counterexample among some samples. If the loops have long constant counts, it
// looks in a shortened pair, and runs the real one only where that shows a mismatch.
func search(task proof.Task, steps int, samples func(shape) []semantics.Sample) proof.Outcome {
	short := task
	short.Pair = shortened(task.Pair)
	scout, whole := newRunner(short, steps), newRunner(task, budget.SampledSteps)
	usual, followed := samples(scout.shape), 0
	for i, sample := range slices.Concat(usual, scout.cautious()) {
		if scout.isSpent() || i >= len(usual) && len(scout.agreed) > 0 || followed == budget.FollowedHints {
			break
		}
		var out proof.Outcome
		if short.Pair == task.Pair {
			out = whole.refute(scout.run(sample))
		} else if sample, differs := scout.hint(sample); differs {
			out, followed = whole.follow(sample), followed+1
		}
		if out.Verdict == verdict.Invalid {
			return out
		}
	}
	return proof.Outcome{}
}

// hint reports whether the two sides seem to differ on a sample, which it may change as run does.
func (r *runner) hint(sample semantics.Sample) (_ semantics.Sample, differs bool) {
	if out, err := compareLongRuns(r.task, sample, budget.ScoutingRun); err == nil {
		r.left, r.agreed = r.left-budget.StepsOfALongRun, append(r.agreed, sample.Count)
		return sample, out.Verdict == verdict.Invalid
	}
	found := r.run(sample)
	return found.sample, found.differs()
}

// follow runs the real pair where the shortened one differs. A run that is not long explains more.
func (r *runner) follow(sample semantics.Sample) proof.Outcome {
	if r.farthest > budget.ExplainedCount || r.nests {
		if out, _ := compareLongRuns(r.task, sample, budget.LongRun); out.Verdict == verdict.Invalid {
			return out
		}
	}
	if r.farthest > budget.SampledSteps/8 {
		return proof.Outcome{}
	}
	sample.Sizes = nil
	return r.refute(r.run(sample))
}

// Sweep makes the runs that must agree before a bounded proof is accepted. e is the pair's encoding within
// the bound; its terms do not outlive the call. If no run refutes the pair, the error says why they give
// no support either.
func Sweep(task proof.Task, e *proof.Encoding) (proof.Outcome, error) {
	bound, counts := e.Unroll, turningPoints(e)
	r := newRunner(task, budget.SweepSteps)
	for _, sample := range r.sweep(counts) {
		if r.isSpent() {
			break
		}
		if out := r.refute(r.run(sample)); out.Verdict == verdict.Invalid {
			return out, nil
		}
	}
	for _, count := range r.longCounts() {
		out, err := compareLongRuns(task, plain(count), budget.LongRun)
		switch {
		case out.Verdict == verdict.Invalid:
			return out, nil
		case err == nil, errors.Is(err, errUndefined):
		case errors.Is(err, errUnconfirmed):
			r.doubt = err
		case r.precision > 0:
			return out, errNoLongRun
		}
	}
	switch {
	case task.Err() != nil:
		return proof.Outcome{}, task.Err()
	case r.doubt != nil:
		return proof.Outcome{}, r.doubt
	case r.longest <= bound+1:
		return proof.Outcome{}, errNoRun
	}
	return proof.Outcome{}, nil
}

var (
	errNoRun       = errors.New("no run on ordinary inputs goes further")
	errNoLongRun   = errors.New("a float counts, and no run could be made that is long enough for it to round")
	errUnconfirmed = errors.New("a longer run shows a difference that could not be confirmed")
)
