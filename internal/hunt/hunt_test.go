package hunt

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"fpverify/internal/hunt/audit"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine"
)

// hunt runs one kind on a verifier, and returns its faults too.
func hunt(t *testing.T, kind string, options Options, verify verifier) (counts map[string]int, faults []Finding) {
	options.Seed, options.Jobs, options.Timeout, options.Folder, options.Unreduced = 1, 2, 200*time.Millisecond, "testdata", true
	options.Report = func(finding Finding) {
		if finding.Fault {
			faults = append(faults, finding)
		}
	}
	h := newHunter(t.Context(), options)
	defer h.close()
	h.verify = verify
	counts, err := h.run(kind)
	if err != nil {
		t.Fatal(err)
	}
	return counts, faults
}

// Each hunt must find no fault, and must get to the outcome that shows it has tested something.
func TestHuntsFindNoWrongVerdict(t *testing.T) {
	for _, c := range []struct {
		kind  string
		count int
		label string
		least int
	}{
		{"exhaust", 400, confirmedValid, 100},
		{"theorems", 100, confirmedValid, 20},
		{"sample", 100, confirmedInvalid, 20},
		{"fold", 400, confirmedValid, 100},
		{"run", 400, confirmedValid, 100},
		{"mutants", 100, confirmedInvalid, 30},
		{"laws", 50, "every law holds", 25},
		{"llvm", 100, sampledValid, 30},
		{"programs", 200, confirmedInvalid, 20},
		{"passes", 200, sampledValid, 40},
		{"compiled", 100, refutedMutant, 40},
		{"contexts", 100, staysValid, 10},
	} {
		t.Run(c.kind, func(t *testing.T) {
			if testing.Short() {
				c.count, c.least = c.count/5, c.least/10
			}
			counts, faults := hunt(t, c.kind, Options{Count: c.count}, refine.Pair)
			for _, finding := range faults {
				t.Errorf("%s: %s\n%s", finding.Label, finding.Detail, finding.Pair)
			}
			if counts[c.label] < c.least {
				t.Errorf("want %d of %q, got %v", c.least, c.label, counts)
			}
		})
	}
	if Refutations() == 0 {
		t.Error("no refutation of the SAT solver was checked")
	}
}

// answering returns a verifier that refutes the pairs for which a test holds, and accepts the others.
func answering(refutes func(src, tgt *ir.Function) bool) verifier {
	return func(_ context.Context, src, tgt *ir.Function, _ verdict.Options) verdict.Result {
		if refutes(src, tgt) {
			return verdict.Result{Verdict: verdict.Invalid, Example: &verdict.Example{Inputs: zeros(src)}}
		}
		return verdict.Result{Verdict: verdict.Valid}
	}
}

func zeros(f *ir.Function) (inputs []verdict.Named) {
	for _, param := range f.Params {
		inputs = append(inputs, verdict.Named{Value: verdict.Value{Type: param.Type}})
	}
	return inputs
}

// blindTo returns the verifier, with a fault: it does not see some instructions.
func blindTo(op string) verifier {
	return func(ctx context.Context, src, tgt *ir.Function, options verdict.Options) verdict.Result {
		sides := []*ir.Function{src.Clone(), tgt.Clone()}
		for _, f := range sides {
			for _, block := range f.Blocks {
				block.Instrs = slices.DeleteFunc(block.Instrs, func(in *ir.Instr) bool { return in.Op == op && in.Type.Kind == ir.VoidType })
			}
		}
		return refine.Pair(ctx, sides[0], sides[1], options)
	}
}

func TestEachHuntCatchesAPlantedFault(t *testing.T) {
	accepts := answering(func(_, _ *ir.Function) bool { return false })
	refuses := answering(func(_, _ *ir.Function) bool { return true })
	refusesCallers := answering(func(src, _ *ir.Function) bool { return strings.Contains(src.String(), "@inner") })
	for _, c := range []struct {
		kind   string
		count  int
		verify verifier
		label  string
	}{
		{"exhaust", 20, accepts, "WRONG valid"},
		{"theorems", 10, accepts, "WRONG valid"},
		{"sample", 20, accepts, "WRONG valid"},
		{"mutants", 10, accepts, "WRONG valid"},
		{"fold", 20, refuses, "WRONG invalid"},
		{"run", 20, refuses, "WRONG invalid"},
		{"llvm", 20, refuses, "WRONG invalid"},
		{"laws", 5, refuses, "BROKEN reflexivity"},
		{"programs", 60, blindTo("store"), "WRONG valid"},
		{"compiled", 20, blindTo("store"), "WRONG valid"},
		{"passes", 5, refuses, "SUSPECT invalid"},
		{"contexts", 5, refusesCallers, "BROKEN by a context"},
	} {
		t.Run(c.kind, func(t *testing.T) {
			counts, faults := hunt(t, c.kind, Options{Count: c.count}, c.verify)
			if !slices.ContainsFunc(faults, func(f Finding) bool { return f.Label == c.label }) {
				t.Errorf("want %q, got %v", c.label, counts)
			}
		})
	}
}

func TestAWrongRefutationIsAFault(t *testing.T) {
	_, faults := hunt(t, "exhaust", Options{Count: 1}, func(context.Context, *ir.Function, *ir.Function, verdict.Options) verdict.Result {
		audit.Current()([]byte("p cnf 1 1\n1 0\n"), []byte("0\n"))
		return verdict.Result{Verdict: verdict.Unknown}
	})
	if len(faults) != 1 || !strings.Contains(faults[0].Detail, "refutation is wrong") {
		t.Errorf("got %v", faults)
	}
}

func TestShardsMakeUpTheWholeRun(t *testing.T) {
	var lock sync.Mutex
	pairsOf := func(shard, shards int) (texts []string) {
		hunt(t, "passes", Options{Count: batchSize + 10, Shard: shard, Shards: shards},
			func(_ context.Context, src, tgt *ir.Function, _ verdict.Options) verdict.Result {
				lock.Lock()
				defer lock.Unlock()
				texts = append(texts, src.String()+tgt.String())
				return verdict.Result{Verdict: verdict.Unknown}
			})
		return texts
	}
	whole, parts := pairsOf(0, 1), append(pairsOf(0, 2), pairsOf(1, 2)...)
	slices.Sort(whole)
	if slices.Sort(parts); len(whole) != batchSize+10 || !slices.Equal(whole, parts) {
		t.Errorf("the run has %d pairs, and its shards have %d or others", len(whole), len(parts))
	}
}

// A verifier that calls everything valid is caught, and the pair that shows it is reduced.
func TestALieIsCaughtAndReduced(t *testing.T) {
	judge := func(p Pair) Outcome {
		src, tgt, err := p.functions()
		if err != nil {
			t.Fatal(err)
		}
		return confirm(p, verdict.Result{Source: src, Target: tgt, Verdict: verdict.Valid})
	}
	function := func(name, body string) string { return "define half @" + name + "(half %a) {\n" + body + "}\n" }
	const shared = "  %b = fmul ninf half %a, %a\n  %c = fneg half %b\n"
	finding := trial{Pair{
		Settings{Formats: tinyFormats(rand.New(rand.NewPCG(1, 1))), NSZResults: true},
		function("src", shared+"  %d = fadd half %c, 0.0\n  ret half %d\n"), function("tgt", shared+"  ret half %c\n"),
	}, judge}.run(true)
	if !finding.Fault || strings.Count(finding.Pair.String(), " = ") > 1 || finding.Pair.NSZResults {
		t.Errorf("got %+v", finding)
	}
	if back, err := ReadPair(finding.Pair.String()); err != nil || !cmp.Equal(back, finding.Pair) {
		t.Errorf("it reads back as %v, %v", back, err)
	}
}
