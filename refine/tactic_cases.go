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
