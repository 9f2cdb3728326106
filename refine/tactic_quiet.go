package refine

import (
	"slices"

	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
)

// withQuietCalls decides a pair with calls that only write through their arguments. As events they
// are cheap, but then they must stay as they are. Otherwise only what they write is compared.
func withQuietCalls(task proof.Task, rest proof.Rest) proof.Outcome {
	source, target := semantics.QuietCalls(task.Source), semantics.QuietCalls(task.Target)
	if source == nil && target == nil {
		return rest(task)
	}
	var asEvents proof.Outcome
	if slices.Equal(source, target) {
		first := task.Trial()
		if asEvents = rest(first); asEvents.Verdict.Holds() || task.Err() != nil {
			task.Record.Add(*first.Record)
			return asEvents
		}
	}
	task.QuietCalls = true
	out := rest(task)
	if out.Verdict == verdict.Unknown && asEvents.Verdict == verdict.Invalid && asEvents.Kind != verdict.KindCall {
		asEvents.Encoding = nil // its terms are gone
		return asEvents
	}
	return out
}
