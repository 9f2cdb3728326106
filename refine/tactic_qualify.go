package refine

import (
	"fpverify/internal/verdict"
	"fpverify/refine/internal/counterexample"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// withProvisos names what a proof rests on.
func withProvisos(task proof.Task, rest proof.Rest) proof.Outcome {
	out := rest(task)
	e := out.Encoding
	if !out.Verdict.Holds() {
		return out
	}
	if task.Impossible(e.B, e.B.Not(e.Impossible)) {
		return task.Undecided(e, &semantics.Unsupported{What: "objects that do not fit in memory"})
	}
	if alone := e.LoneReads(); alone != e.B.False && !task.Impossible(e.B, e.B.And(alone, e.B.Not(e.Src.UB), e.B.Not(e.Impossible))) {
		out = out.Assuming(noRace)
	}
	if out = out.Assuming(e.Provisos...); e.Assume {
		return out.Assuming(e.Assumptions...)
	}
	return out
}

// checkSpeculation checks the one attribute that the source's undefined behaviour does not excuse.
func checkSpeculation(task proof.Task, rest proof.Rest) proof.Outcome {
	out := rest(task)
	if !task.Target.Attrs.Has("speculatable") || task.Source.Attrs.Has("speculatable") || !out.Verdict.Holds() {
		return out
	}
	e, b := out.Encoding, out.Encoding.B
	switch answer := task.Solve(b, b.And(b.Not(e.Impossible), b.Or(e.Tgt.UB, e.Tgt.Acts()))); {
	case answer.Proved:
		return out
	case answer.Model == nil:
		return task.Undecided(e, answer.Unknown)
	case e.Tgt.UB.Marks&semantics.Approximate != 0:
		return proof.Open(e, "the target may not be speculatable")
	}
	return proof.Outcome{Encoding: e, Result: verdict.Result{
		Verdict: verdict.Invalid, Kind: verdict.KindAttributes,
		Reason: "The target is marked speculatable, but it can have effects or undefined behaviour.",
	}}
}

// withRemarks adds to a proof the runs that match on fixed inputs, or else a warning if it is vacuous.
func withRemarks(task proof.Task, rest proof.Rest) proof.Outcome {
	out := rest(task)
	if !out.Verdict.Holds() {
		return out
	}
	if task.Options.Inputs != nil {
		out.Example = counterexample.MatchingRuns(task.Aside(), out.Encoding)
	} else if warning := vacuity(task.Aside(), out.Encoding); warning != "" {
		out.Warnings = append(out.Warnings, warning)
	}
	return out
}

// vacuity returns a warning if the source gives the target nothing to match.
func vacuity(task proof.Task, e *proof.Encoding) string {
	b, defined := e.B, e.B.Not(e.Src.UB)
	matters := b.Truth(len(e.Obligations) == 1)
	for _, o := range e.Obligations[1:] {
		if o.Observation != nil {
			source, _ := o.Lanes()
			matters = b.Or(matters, b.Not(source.Poison))
		}
	}
	// Samples give objects a size, and so find in a moment the run that bounds make slow to solve for.
	switch useful := b.And(defined, matters); {
	case e.Src.UB != b.False && task.Within(smt.Sampling).Solve(b, useful).Model != nil, !task.Impossible(b, useful):
		return ""
	case task.Impossible(b, defined):
		return "the source always has undefined behaviour, so any target refines it"
	}
	return "the source always gives poison, so any value refines it"
}
