package hunt

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/verdict"
)

// An original is a function of the corpus, before and after a pass.
type original struct {
	name   string
	pair   Pair
	once   sync.Once
	proved bool
}

// readCorpus returns the functions with a floating-point type that differ between NAME.src.ll and NAME.tgt.ll.
func readCorpus(folder string) (corpus []*original, err error) {
	floatType := regexp.MustCompile(`\b(half|b?float|double|fp128|x86_fp80|ppc_fp128)\b`)
	read := func(path string) (*ir.File, error) {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		return ir.Parse(path, string(text))
	}
	err = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		stem, isSource := strings.CutSuffix(path, ".src.ll")
		if err != nil || !isSource {
			return err
		}
		before, err := read(path)
		if err != nil {
			return err
		}
		after, err := read(stem + ".tgt.ll")
		if err != nil {
			return err
		}
		for _, src := range before.Module.Functions {
			tgt := after.Module.Function(src.Name)
			if tgt != nil && len(tgt.Blocks) > 0 && src.String() != tgt.String() && floatType.MatchString(src.String()) {
				corpus = append(corpus, &original{name: filepath.Base(stem) + " @" + src.Name, pair: Pair{Source: standalone(src, "src"), Target: standalone(tgt, "tgt")}})
			}
		}
		return nil
	})
	return corpus, err
}

func (h *hunter) mutants(r *rand.Rand, count int) (trials []trial, _ error) {
	corpus, err := h.corpus()
	if err != nil {
		return nil, err
	}
	for misses := 0; len(trials) < count && h.ctx.Err() == nil; misses++ {
		if len(corpus) == 0 || misses > 1000 {
			return nil, fmt.Errorf("%s has no proved pair to mutate", h.Folder)
		}
		// Its own sequence keeps the later mutants the same when a verdict changes.
		o, own := pick(r, corpus...), rand.New(rand.NewPCG(r.Uint64(), 0))
		if o.once.Do(func() { o.proved = h.check(o.pair).Verdict.Holds() }); !o.proved {
			continue
		}
		if target, change := mutate(own, o.pair.Target); change != "" {
			misses = 0
			trials = append(trials, trial{Pair{Source: o.pair.Source, Target: target}, func(p Pair) Outcome {
				outcome := h.judgeMutant(p)
				outcome.Detail = fmt.Sprint(o.name, ", with another ", change, ": ", outcome.Detail)
				return outcome
			}})
		}
	}
	return trials, nil
}

// mutate makes one small change to @tgt, and says which. It returns the text as it is if it finds none.
func mutate(r *rand.Rand, text string) (mutant, change string) {
	if f, err := definition(text, "tgt"); err == nil {
		if f, change = edit.Mutate(r, f, edit.Slips); f != nil {
			return edit.Text(f), change
		}
	}
	return text, ""
}

func (h *hunter) judgeMutant(p Pair) Outcome {
	result := h.check(p)
	if result.Verdict == verdict.Conditional {
		return Outcome{Label: "conditional", Detail: strings.Join(result.Assumes, "; "), Review: true}
	}
	outcome := confirm(p, result)
	if outcome.Fault || result.Verdict != verdict.Valid {
		return outcome
	}
	p.NoShortcuts = true
	switch again := h.checkWith(p, h.second); again.Verdict {
	case verdict.Valid:
		return Outcome{Label: "valid, and again by cvc5 without shortcuts"}
	case verdict.Invalid, panicked:
		return fault("WRONG valid", "proved by %s %v, but %s without shortcuts: %s", result.Method, result.Rules, again.Verdict, again.Reason)
	}
	outcome.Label += ", undecided by cvc5"
	return outcome
}
