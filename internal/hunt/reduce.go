package hunt

import (
	"slices"

	"fpverify/internal/ir/edit"
)

// maxReductionSteps bounds the verdicts spent on one finding.
const maxReductionSteps = 600

// reduce shortens a pair for as long as it keeps its label.
func reduce(best Finding, judge func(Pair) Outcome) Finding {
	steps := 0
	for shorter := true; shorter; {
		shorter = false
		for _, candidate := range simplifications(best.Pair) {
			if len(candidate.String()) >= len(best.Pair.String()) {
				continue
			}
			if _, _, err := candidate.functions(); err != nil {
				continue
			}
			if steps++; steps > maxReductionSteps {
				return best
			}
			if outcome := judge(candidate); outcome.Label == best.Label {
				best.Outcome, best.Pair, shorter = outcome, candidate, true
				break
			}
		}
	}
	return best
}

func simplifications(p Pair) (pairs []Pair) {
	src, srcErr := definition(p.Source, "src")
	tgt, tgtErr := definition(p.Target, "tgt")
	if srcErr != nil || tgtErr != nil {
		return nil
	}
	for _, reduction := range slices.Concat(edit.Reductions(src), edit.Reductions(tgt)) {
		source, target := edited(src, reduction), edited(tgt, reduction)
		pairs = append(pairs, Pair{p.Settings, source, target}, Pair{p.Settings, source, p.Target}, Pair{p.Settings, p.Source, target})
	}
	for _, reset := range []func(*Pair){
		func(p *Pair) { p.NaN = "" },
		func(p *Pair) { p.NSZResults = false },
		func(p *Pair) { p.MayFlushInputs = false },
		func(p *Pair) { p.UndefInputs = false },
		func(p *Pair) { p.NoPoisonInputs = false },
		func(p *Pair) { p.NoShortcuts = false },
		func(p *Pair) { p.Formats = nil },
	} {
		plainer := p
		reset(&plainer)
		pairs = append(pairs, plainer)
	}
	return pairs
}
