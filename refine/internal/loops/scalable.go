package loops

import (
	"cmp"
	"fmt"
	"slices"

	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
)

// AtEachVscale decides a pair for every vscale that it can, if it has scalable vectors at all.
func AtEachVscale(task proof.Task, rest proof.Rest) proof.Outcome {
	least, greatest := semantics.VscaleRange(task.Source)
	from, to := semantics.VscaleRange(task.Target)
	if from > least || to < greatest || task.Target.Attrs.Has("vscale_range") && !task.Source.Attrs.Has("vscale_range") {
		return task.Undecided(nil, &semantics.Unsupported{What: "the target's vscale_range is narrower than the source's"})
	}
	task.Vscale = least
	out := rest(task)
	if e := out.Encoding; e == nil || !e.Scalable || out.Verdict == verdict.Invalid || sameAtEveryVscale(e) {
		return out
	}
	bound := max(least, cmp.Or(task.MaxVscale, semantics.DefaultMaxVscale))
	sve := semantics.UsesSVE(task.Source)
	if sve {
		greatest = min(greatest, semantics.MaxSVEScale)
		bound = max(least, cmp.Or(task.MaxVscale, greatest))
	}
	for task.Vscale++; task.Vscale <= min(bound, greatest) && out.Verdict != verdict.Invalid; task.Vscale++ {
		if semantics.IsVscale(task.Source, task.Vscale) && (!sve || task.Vscale&(task.Vscale-1) == 0) {
			out = out.And(rest(task))
		}
	}
	if greatest > bound {
		return out.Assuming(fmt.Sprintf("vscale is at most %d", bound))
	}
	return out
}

// sameAtEveryVscale reports whether each lane is computed alone, and no choice of the source ties
// lanes together. A counterexample then lies in one lane, which fails at any length.
func sameAtEveryVscale(e *proof.Encoding) bool {
	return semantics.KeepsLanesApart(e.Source) && semantics.KeepsLanesApart(e.Target) &&
		!slices.ContainsFunc(e.Src.Choices, func(c *semantics.Choice) bool { return !c.PerLane() })
}
