package hunt

import (
	"errors"
	"math/rand/v2"

	"fpverify/internal/hunt/native"
	"fpverify/internal/verdict"
)

// compiled makes mutants of optimized programs, and keeps those that differ from their source when both are run.
func (h *hunter) compiled(r *rand.Rand, count int) (trials []trial, _ error) {
	runner, err := h.runner()
	if err != nil {
		return nil, err
	}
	const mutantsEach = 3 // of which about half differ
	for len(trials) < count {
		originals, err := h.transformed(r, (count-len(trials))*2/mutantsEach+10, true)
		if err != nil {
			return nil, err
		}
		var mutants []Pair
		var functions []native.Pair
		for _, p := range originals {
			src, err := definition(p.Source, "src")
			if err != nil {
				return nil, err
			}
			for range mutantsEach {
				text, _ := damaged(r, p.Target, damages)
				tgt, err := definition(text, "tgt")
				if err != nil {
					return nil, err
				}
				mutants, functions = append(mutants, Pair{p.Settings, p.Source, text}), append(functions, native.Pair{Source: src, Target: tgt})
			}
		}
		differences, err := runner.Differences(h.ctx, functions)
		if err != nil {
			return nil, err
		}
		before, seen := len(trials), map[string]bool{}
		for i, difference := range differences {
			if p := mutants[i]; difference != "" && !seen[p.Source+p.Target] {
				seen[p.Source+p.Target] = true
				trials = append(trials, trial{p, func(p Pair) Outcome { return h.judgeCompiled(p, difference) }})
			}
		}
		if len(trials) == before {
			return nil, errors.New("no mutant differs when it is run")
		}
	}
	return trials[:count], nil
}

const refutedMutant = "invalid, as the run shows"

func (h *hunter) judgeCompiled(p Pair, difference string) Outcome {
	switch result := h.check(p); {
	case result.Verdict == verdict.Invalid:
		return Outcome{Label: refutedMutant}
	case result.Verdict.Holds():
		outcome := wronglyAccepted(result, "when it is compiled and run, "+difference)
		outcome.Whole = true // a shorter pair has not been run
		return outcome
	default:
		return counted(result)
	}
}
