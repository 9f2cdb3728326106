package hunt

import (
	"math/rand/v2"
	"slices"
	"strings"

	"fpverify/internal/hunt/generate"
	"fpverify/internal/verdict"
)

// contexts calls both sides of a pair from one random program.
func (h *hunter) contexts(r *rand.Rand, count int) (trials []trial, _ error) {
	pairs, err := h.transformed(r, count, false)
	for _, p := range pairs {
		shape := randomShape(r, r.IntN(6) == 0, false)
		shape.Memory, shape.Constrained, shape.Callee = true, false, "inner"
		shape.Element = generate.Elements[slices.IndexFunc(generate.Elements, func(e generate.Element) bool { return strings.Contains(p.Source, "define "+e.Name) })]
		caller := generate.Program(r, shape)
		if r.IntN(3) == 0 {
			p.Target, _ = damaged(r, p.Target, slices.Concat(damages, boasts))
		}
		// A caller may pass poison, whatever its own inputs are.
		p.NoPoisonInputs = false
		trials = append(trials, trial{p, func(p Pair) Outcome { return h.judgeContext(p, caller) }})
	}
	return trials, err
}

const staysValid = "valid, and valid in a context"

func (h *hunter) judgeContext(p Pair, caller string) Outcome {
	if strings.Contains(p.Source, "strictfp") {
		return Outcome{Label: "strictfp, so that its caller would differ"}
	}
	if alone := h.check(p); alone.Verdict != verdict.Valid {
		outcome := counted(alone)
		outcome.Label += " on its own"
		return outcome
	}
	whole := Pair{p.Settings, calledFrom(caller, p.Source, "src"), calledFrom(caller, p.Target, "tgt")}
	switch result := h.check(whole); result.Verdict {
	case verdict.Valid:
		return Outcome{Label: staysValid}
	case verdict.Invalid:
		return fault("BROKEN by a context", "it is valid, but invalid (%s) as @inner of\n%s", result.Reason, caller)
	default:
		outcome := counted(result)
		outcome.Label = "valid, and " + outcome.Label + " in a context"
		return outcome
	}
}

// calledFrom renames a module's function to @inner, and gives its name to a caller.
func calledFrom(caller, module, name string) string {
	for line := range strings.Lines(generate.Prelude(caller)) {
		at := strings.IndexByte(line, '@')
		if !strings.Contains(module, line[at:at+strings.IndexAny(line[at:], "( ")]) {
			module += line
		}
	}
	return strings.Replace(module, "@"+name+"(", "@inner(", 1) + strings.Replace(caller, "@src(", "@"+name+"(", 1)
}
