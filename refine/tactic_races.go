package refine

import (
	"slices"

	"fpverify/refine/internal/proof"
	"fpverify/smt"
)

const noRace = "no other thread writes bytes that only the target reads"

// withRacingLoads tries to do without that assumption. A load in a race gives undef, and the poison that
// memory holds by default stands for that.
func withRacingLoads(task proof.Task, rest proof.Rest) proof.Outcome {
	out := rest(task)
	if !out.Verdict.Holds() || !slices.Contains(out.Assumes, noRace) || task.Options.Inputs != nil {
		return out
	}
	trial := task.Trial().Within(smt.Quick)
	trial.NoPoisonInputs, trial.Options.NoPoisonInputs, trial.Options.VerdictOnly = false, false, true
	if exact := rest(trial); exact.Verdict.Holds() && len(exact.Assumes) < len(out.Assumes) && exact.Bounded == out.Bounded {
		task.Record.Add(*trial.Record)
		return exact
	}
	out.Encoding = nil // its terms are gone
	return out
}
