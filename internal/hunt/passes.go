package hunt

import (
	"math/rand/v2"
	"strings"

	"fpverify/internal/hunt/generate"
	"fpverify/internal/hunt/reference"
	"fpverify/internal/verdict"
)

// A pipeline is a list of passes, and the switches of opt that make them fire.
type pipeline struct {
	passes, switches string
}

// With no target to give costs, the vectorizers must be forced. That alone would let them reorder a sum.
const (
	forceVectors = "-hints-allow-reordering=false -force-ordered-reductions -force-vector-width="
	forceSLP     = "-slp-threshold=-100 -slp-min-reg-size=64 -slp-max-reg-size=256"
	tidyLoops    = "simplifycfg,loop(loop-rotate),"
)

var (
	scalarPipelines = []pipeline{
		{passes: instcombine},
		{passes: "early-cse<memssa>,dse,adce"},
		{passes: "gvn,simplifycfg"},
		{passes: "sroa," + instcombine + ",memcpyopt,dse"},
		{passes: "simplifycfg<hoist-common-insts;sink-common-insts>,mldst-motion,sink,instsimplify,dce"},
		{passes: "function(sccp,jump-threading,correlated-propagation,newgvn),cgscc(function-attrs)"},
		{passes: "slp-vectorizer,vector-combine,load-store-vectorizer,dce", switches: forceSLP},
		{passes: "default<O2>"},
	}
	loopPipelines = []pipeline{
		{passes: tidyLoops + "loop-mssa(licm),gvn"},
		{passes: tidyLoops + "loop(indvars,loop-idiom,loop-deletion)"},
		{passes: tidyLoops + "loop-mssa(simple-loop-unswitch<nontrivial>),loop(loop-reduce)"},
		{passes: tidyLoops + "loop-unroll", switches: "-unroll-runtime -unroll-count=2"},
		{passes: tidyLoops + "loop-unroll", switches: "-unroll-force-peel-count=1"},
		{passes: tidyLoops + "loop-vectorize", switches: forceVectors + "4"},
		{passes: tidyLoops + "loop-vectorize," + instcombine, switches: forceVectors + "2 -force-vector-interleave=2"},
		{passes: tidyLoops + "loop-vectorize", switches: forceVectors + "2 -prefer-predicate-over-epilogue=predicate-else-scalar-epilogue"},
		{passes: "default<O2>", switches: forceVectors + "2"},
	}
)

func randomShape(r *rand.Rand, loops, tame bool) generate.Shape {
	shape := generate.Shape{
		Element: pick(r, generate.Single, generate.Single, generate.Single, generate.Single, generate.Double, generate.Double, generate.X87),
		Memory:  r.IntN(5) > 0, Calls: r.IntN(3) == 0, Loops: loops, Constrained: !tame && r.IntN(10) == 0, Tame: tame,
	}
	shape.Calls = shape.Calls && (!loops || r.IntN(2) == 0) || !shape.Memory && !loops
	return shape
}

// transformed returns programs with memory, calls or loops, each with what one pipeline makes of it.
func (h *hunter) transformed(r *rand.Rand, count int, tame bool) (pairs []Pair, _ error) {
	// So many programs share a run of opt.
	const group = 50
	for len(pairs) < count {
		line, needsLoop := pick(r, scalarPipelines...), r.IntN(4) == 0
		if needsLoop {
			line = pick(r, loopPipelines...)
		}
		var sources []string
		for len(sources) < min(group, count-len(pairs)) {
			source := generate.Program(r, randomShape(r, needsLoop || r.IntN(10) == 0, tame))
			if generate.Has(source, "memory") || generate.Has(source, "calls") || generate.Has(source, "loops") {
				sources = append(sources, source)
			}
		}
		targets, err := h.optimize(generate.Prelude(strings.Join(sources, "")), sources, line.passes, strings.Fields(line.switches)...)
		if err != nil {
			return nil, err
		}
		for i, target := range targets {
			pairs = append(pairs, Pair{Settings{NoPoisonInputs: r.IntN(4) == 0}, generate.Prelude(sources[i]) + sources[i], target})
		}
	}
	return pairs, nil
}

// passes takes LLVM's word that each target refines its source, unless the reference shows otherwise.
func (h *hunter) passes(r *rand.Rand, count int) (trials []trial, _ error) {
	pairs, err := h.transformed(r, count, false)
	for _, p := range pairs {
		trials = append(trials, trial{p, h.judgePass})
	}
	return trials, err
}

// The labels of two departures of LLVM's that are known, and too common to print.
const (
	spreadsPoison = "invalid, confirmed, but not under --disable-poison-input"
	oddEncoding   = "invalid, confirmed, but only for an odd encoding of x86_fp80"
)

func (h *hunter) judgePass(p Pair) Outcome {
	result := h.check(p)
	outcome := confirmProgram(p, result, passSituations)
	if result.Verdict != verdict.Invalid {
		return outcome
	}
	switch tame := (Pair{Settings{NoPoisonInputs: true}, p.Source, p.Target}); {
	case outcome.Label != confirmedInvalid && !p.NoPoisonInputs && h.check(tame).Verdict.Holds():
		return Outcome{Label: "invalid, but holds under --disable-poison-input"}
	case outcome.Label == unconfirmedInvalid:
		// Reducing it would only make a pair that is invalid indeed.
		return Outcome{Label: "SUSPECT invalid", Detail: outcome.Detail, Fault: true, Whole: true}
	case outcome.Label != confirmedInvalid:
		outcome.Review = true
		return outcome
	}
	config := p.reference(0)
	config.OnlyExact = hasRewriteFlags(result.Source)
	if config.NoPoisonInputs = true; !isBroken(result, config) {
		return Outcome{Label: spreadsPoison}
	}
	if config.UsualEncodings = true; !isBroken(result, config) {
		return Outcome{Label: oddEncoding}
	}
	return Outcome{Label: miscompiled, Detail: outcome.Detail, Review: true}
}

func isBroken(result verdict.Result, config reference.Config) bool {
	sample, _ := runPrograms(result, config, thoroughSituations)
	return sample.Witness != ""
}
