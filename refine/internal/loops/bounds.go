package loops

import (
	"fmt"

	"fpverify/internal/verdict"
	"fpverify/refine/internal/cegis"
	"fpverify/refine/internal/counterexample"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// InFewIterations looks for a counterexample that needs little unrolling, and so is quick to find and to read.
func InFewIterations(task proof.Task, rest proof.Rest) proof.Outcome {
	const few = 1
	if task.Origins || task.Unroll == few || task.Options.Inputs != nil || len(semantics.LoopsOf(task.Source)) == 0 {
		return rest(task)
	}
	trial := task.Trial().Within(smt.Limited)
	trial.Unroll = few
	if e, err := trial.Encode(); err == nil && e.Src.Cut != e.B.False {
		if found, _ := cegis.Decide(trial, e); found != nil {
			if out := counterexample.Refute(trial, e, found); out.Verdict == verdict.Invalid {
				task.Record.Add(*trial.Record)
				return out
			}
		}
	}
	return rest(task)
}

// WithinBounds qualifies a proof that covers only the runs whose loops were unrolled to their end.
func WithinBounds(task proof.Task, rest proof.Rest) proof.Outcome {
	out := rest(task)
	if !out.Verdict.Holds() {
		return out
	}
	e, b := out.Encoding, out.Encoding.B
	defined := b.Not(b.Or(e.Src.UB, e.Impossible))
	if task.Impossible(b, b.And(defined, b.Or(e.Src.Cut, e.Tgt.Cut))) {
		return out
	}
	if gainsTermination(e) {
		return proof.Open(e, "the target promises to return, but its loops may repeat more than %d times (--unroll)", e.Unroll)
	}
	for _, l := range e.Src.Loops {
		if task.Aside().Solve(b, b.And(defined, l.Left)).Model == nil && !task.Impossible(b, b.And(defined, l.Cut)) {
			return proof.Open(e, "no run leaves a loop within %d iterations (--unroll)", e.Unroll)
		}
	}
	if e.Tgt.Cut != e.Src.Cut && !task.Aside().Solve(b, cegis.NewMirror(e).Of(b.And(defined, b.Not(e.Src.Cut), e.Tgt.Cut))).Proved {
		return proof.Open(e, "a loop of the target may go on past %d iterations (--unroll) where the source's have ended", e.Unroll)
	}
	return out.Assuming(fmt.Sprintf("each loop repeats at most %d times", e.Unroll))
}

// gainsTermination reports whether the target's attributes rule out endless loops that the source's allow.
func gainsTermination(e *proof.Encoding) bool {
	promise := func(run *semantics.Run) int {
		switch attrs := run.Function.Attrs; {
		case attrs.Has("willreturn"), attrs.Has("speculatable"), attrs.Has("mustprogress") && !run.HasEvents():
			return 2
		case attrs.Has("mustprogress"):
			return 1
		}
		return 0
	}
	return promise(e.Tgt) > promise(e.Src)
}
