package refine

import (
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
)

// withSharedNoalias gives up the object of its own that a noalias argument has, where the target writes
// bytes that the source leaves alone, and to which two pointers may therefore lead.
func withSharedNoalias(task proof.Task, rest proof.Rest) proof.Outcome {
	trial := task.Trial()
	out := rest(trial)
	if out.Verdict != verdict.Unknown || out.Encoding == nil || !out.Encoding.HasUnheldWrites() || task.Err() != nil {
		task.Record.Add(*trial.Record)
		return out
	}
	task.SharedNoalias = true
	return rest(task)
}
