package hunt

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/hunt/generate"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// miscompiled labels a rewrite of LLVM's that both the verifier and the reference refute.
const miscompiled = "invalid, confirmed: LLVM departs from the LangRef"

func (h *hunter) pipe(input, program string, args ...string) (string, error) {
	var complaints strings.Builder
	command := exec.CommandContext(h.ctx, program, args...)
	command.Stdin, command.Stderr = strings.NewReader(input), &complaints
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", program, err, &complaints)
	}
	return string(output), nil
}

// optimize runs a pass on functions that are each named @src, and returns their modules as targets.
func (h *hunter) optimize(declarations string, functions []string, pass string, switches ...string) (targets []string, _ error) {
	var all strings.Builder
	all.WriteString(declarations)
	for i, function := range functions {
		all.WriteString(strings.Replace(strings.TrimPrefix(function, generate.Declarations), "@src(", fmt.Sprintf("@f%d(", i), 1))
	}
	output, err := h.pipe(all.String(), "opt-22", append(switches, "-S", "-passes="+pass)...)
	if err != nil {
		return nil, err
	}
	file, err := ir.Parse("the output of opt", output)
	if err != nil {
		return nil, err
	}
	for i := range functions {
		targets = append(targets, standalone(file.Module.Function(fmt.Sprint("f", i)), "tgt"))
	}
	return targets, nil
}

const instcombine = "instcombine<no-verify-fixpoint>"

// optimized takes LLVM as the subject.
func (h *hunter) optimized(r *rand.Rand, count int) (trials []trial, _ error) {
	options := generate.Options{Formats: []softfloat.Format{softfloat.Half, softfloat.Single, softfloat.Double}, InputBits: 96, Plain: true}
	sources := make([]string, count)
	for i := range sources {
		sources[i] = module(generate.Functions(r, options, [...]string{"src", "src", "src"})[r.IntN(3)])
	}
	targets, err := h.optimize(generate.Declarations, sources, instcombine)
	for i, target := range targets {
		trials = append(trials, trial{Pair{Source: sources[i], Target: target}, h.judgeLLVM})
	}
	return trials, err
}

// judgeLLVM judges the verdict on a target that LLVM made.
func (h *hunter) judgeLLVM(p Pair) Outcome {
	result := h.check(p)
	outcome := confirm(p, result)
	if outcome.Fault || result.Verdict != verdict.Invalid {
		return outcome
	}
	for _, switches := range []Settings{{NSZResults: true}, {MayFlushInputs: true}, {NSZResults: true, MayFlushInputs: true}} {
		switches.NaN = p.NaN
		if h.check(Pair{switches, p.Source, p.Target}).Verdict.Holds() {
			return Outcome{Label: "invalid, but holds under --nsz=results or --flush-inputs=may"}
		}
	}
	if outcome.Label == confirmedInvalid {
		return Outcome{Label: miscompiled, Detail: outcome.Detail, Review: true}
	}
	return Outcome{Label: outcome.Label, Detail: result.Reason, Review: true}
}
