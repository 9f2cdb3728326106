package hunt

import (
	"math/rand/v2"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/hunt/generate"
	"fpverify/semantics"
)

// inputLimit admits one half, with poison and undef.
const inputLimit = 1<<16 + 2

// tinyFormats picks formats on either side of the bounds at which rounding twice is harmless.
func tinyFormats(r *rand.Rand) []softfloat.Format {
	format := func(exp, prec int) softfloat.Format { return softfloat.Format{Exp: exp, Prec: prec} }
	narrow := pick(r, format(3, 3), format(3, 3), format(3, 3), format(3, 3), format(3, 4), format(4, 3))
	wide := pick(r, format(4, 5), format(4, 5), format(4, 4), format(narrow.Exp, 5), format(4, 6), format(5, 7), format(5, 8))
	return []softfloat.Format{narrow, wide, format(wide.Exp+r.IntN(2), max(wide.Prec+1, pick(r, 6, 8)))}
}

func switches(r *rand.Rand) Settings {
	return Settings{
		NaN:        pick(r, semantics.Generic, pick(r, semantics.NaNModels...)),
		NSZResults: r.IntN(6) == 0, MayFlushInputs: r.IntN(5) == 0, UndefInputs: r.IntN(25) == 0, NoPoisonInputs: r.IntN(10) == 0,
	}
}

// module adds the declarations that a generated function needs.
func module(function string) string {
	if strings.Contains(function, "@use(") {
		return generate.Declarations + function
	}
	return function
}

// generated returns a pair, and a function between its two sides, named @mid.
func generated(r *rand.Rand, settings Settings, inputBits int) (p Pair, middle string) {
	formats := settings.Formats
	if formats == nil {
		formats = []softfloat.Format{softfloat.Half, softfloat.Single, softfloat.Double}
	}
	texts := generate.Functions(r, generate.Options{Formats: formats, InputBits: inputBits}, [...]string{"src", "mid", "tgt"})
	p = Pair{settings, module(texts[0]), module(texts[2])}
	if r.IntN(5) == 0 || strings.Replace(texts[0], "@src", "@tgt", 1) == texts[2] {
		p.Target, _ = mutate(r, p.Target)
	}
	return p, module(texts[1])
}

// tinyPairs makes pairs whose inputs can all be tried.
func (h *hunter) tinyPairs(r *rand.Rand, count int) (trials []trial, _ error) {
	for range count {
		settings, inputBits := switches(r), pick(r, 7, 9, 12, 12)
		if r.IntN(100) == 0 {
			settings.NaN, inputBits = pick(r, semantics.X86, semantics.ARM, semantics.SPARC), 16
		} else {
			settings.Formats, settings.NoShortcuts = tinyFormats(r), r.IntN(30) == 0
		}
		p, _ := generated(r, settings, inputBits)
		trials = append(trials, trial{p, h.compare})
	}
	return trials, nil
}

// realPairs makes pairs in LLVM's own formats, with more inputs than can be tried.
func (h *hunter) realPairs(r *rand.Rand, count int) (trials []trial, _ error) {
	for range count {
		p, _ := generated(r, switches(r), 128)
		trials = append(trials, trial{p, h.compare})
	}
	return trials, nil
}
