package refine

import (
	"cmp"
	"fmt"
	"slices"

	"fpverify/internal/verdict"
	"fpverify/semantics"
)

// atEachVscale decides a pair for every vscale that it can, if it has scalable vectors at all.
func (c *checker) atEachVscale(p pair, s semantics.Scenario) verdict.Result {
	least, greatest := semantics.VscaleRange(p.source)
	from, to := semantics.VscaleRange(p.target)
	if from > least || to < greatest || p.target.Attrs.Has("vscale_range") && !p.source.Attrs.Has("vscale_range") {
		return verdict.Result{Verdict: verdict.Unsupported, Reason: "the target's vscale_range is narrower than the source's"}
	}
	s.Vscale = least
	result, e := c.inScenario(p, s)
	if e == nil || !e.Scalable || result.Verdict == verdict.Invalid || e.sameAtEveryVscale() {
		return result
	}
	bound := max(least, cmp.Or(s.MaxVscale, semantics.DefaultMaxVscale))
	for s.Vscale++; s.Vscale <= min(bound, greatest) && result.Verdict != verdict.Invalid; s.Vscale++ {
		if semantics.IsVscale(p.source, s.Vscale) {
			next, _ := c.inScenario(p, s)
			result = both(result, next)
		}
	}
	if greatest > bound {
		return result.Assuming(fmt.Sprintf("vscale is at most %d", bound))
	}
	return result
}

// sameAtEveryVscale reports whether each lane is computed alone, and no choice of the source ties
// lanes together. A counterexample then lies in one lane, which fails at any length.
func (e *encoding) sameAtEveryVscale() bool {
	return semantics.KeepsLanesApart(e.source) && semantics.KeepsLanesApart(e.target) &&
		!slices.ContainsFunc(e.src.Choices, func(c *semantics.Choice) bool { return !c.PerLane() })
}
