package hunt

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"fpverify/internal/hunt/generate"
	"fpverify/internal/hunt/reference"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// programs makes pairs with memory, calls or loops: half of them as opt leaves them, and half damaged.
func (h *hunter) programs(r *rand.Rand, count int) (trials []trial, _ error) {
	pairs, err := h.transformed(r, (count+1)/2, false)
	for _, p := range pairs {
		trials = append(trials, trial{p, h.judgePass})
		p.Target, _ = damaged(r, p.Target, slices.Concat(damages, boasts))
		trials = append(trials, trial{p, h.compareProgram})
	}
	return trials[:min(count, len(trials))], err
}

func (h *hunter) compareProgram(p Pair) Outcome {
	return confirmProgram(p, h.check(p), mutantSituations)
}

// The reference draws its own memory, so it may miss a counterexample that is real.
const unconfirmedInvalid = "invalid, not confirmed"

// How many situations the reference tries on what opt made, on a mutant, and before it doubts an invalid verdict.
const (
	passSituations     = 40
	mutantSituations   = 150
	thoroughSituations = 2000
)

var library = sync.OnceValue(func() *ir.Module {
	file, err := ir.Parse("library", generate.Library())
	if err != nil || len(file.Errors) > 0 {
		panic(fmt.Sprint("the library is faulty: ", err, file))
	}
	return file.Module
})

func confirmProgram(p Pair, result verdict.Result, situations int) Outcome {
	if !result.Verdict.Holds() && result.Verdict != verdict.Invalid {
		return counted(result)
	}
	if result.Kind == verdict.KindFlags {
		return Outcome{Label: "invalid, for a rewrite flag", Detail: result.Reason}
	}
	config := p.reference(0)
	config.OnlyExact = result.Verdict != verdict.Valid && hasRewriteFlags(result.Source)
	if result.Verdict == verdict.Invalid {
		situations = thoroughSituations
	}
	switch sample, err := runPrograms(result, config, situations); {
	case err != nil:
		return Outcome{Label: string(result.Verdict) + ", beyond the reference", Detail: err.Error()}
	case result.Verdict == verdict.Invalid && sample.Witness == "" && config.OnlyExact:
		return Outcome{Label: "invalid, with rewrite flags, not confirmed", Detail: result.Reason}
	case result.Verdict == verdict.Invalid && sample.Witness == "":
		return Outcome{Label: unconfirmedInvalid, Detail: fmt.Sprint(result.Kind, ": ", result.Reason, " Input: ", inputOf(result))}
	case result.Verdict == verdict.Invalid:
		return Outcome{Label: confirmedInvalid, Detail: fmt.Sprint(result.Reason, " Input: ", sample.Witness)}
	case sample.Witness != "":
		return wronglyAccepted(result, "it fails for "+sample.Witness)
	case sample.Compared == 0:
		return Outcome{Label: string(result.Verdict) + ", but no run could be compared"}
	}
	return Outcome{Label: string(result.Verdict) + ", confirmed on a sample"}
}

// runPrograms tries a pair in that many situations, or until it fails. Half have the arguments of its counterexample.
func runPrograms(result verdict.Result, config reference.Config, situations int) (reference.Sample, error) {
	config.Library = library()
	programs, err := reference.NewPrograms(result.Source, result.Target, config)
	if err != nil {
		return reference.Sample{}, err
	}
	return programs.Search(situations, inputOf(result)), nil
}

func wronglyAccepted(result verdict.Result, evidence string) Outcome {
	return fault("WRONG "+string(result.Verdict), "proved by %s, assuming %s, but %s", result.Method, cmp.Or(strings.Join(result.Assumes, "; "), "nothing"), evidence)
}
