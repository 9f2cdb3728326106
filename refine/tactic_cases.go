package refine

import (
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
)

func underEachNaNModel(task proof.Task, rest proof.Rest) proof.Outcome {
	if !task.Options.AllNaNModels {
		return rest(task)
	}
	var all proof.Outcome
	for i, model := range []semantics.NaNModel{semantics.X86, semantics.ARM, semantics.SPARC, semantics.Wasm, semantics.AnyPayload} {
		task.NaN = model
		next := rest(task)
		if next.Verdict == verdict.Invalid {
			next.NaN = string(model)
			return next
		}
		if i > 0 {
			next = all.And(next)
		}
		all = next
	}
	all.NaN = "all"
	return all
}

// withAssumptionsIfNeeded lets the semantics rely on named assumptions once a plain proof has failed.
func withAssumptionsIfNeeded(task proof.Task, rest proof.Rest) proof.Outcome {
	plain := task.Trial()
	out := rest(plain)
	if e := out.Encoding; e == nil || out.Verdict != verdict.Unknown || len(e.Assumptions) == 0 || task.Err() != nil {
		task.Record.Add(*plain.Record)
		return out
	}
	task.Assume = true
	return rest(task)
}
