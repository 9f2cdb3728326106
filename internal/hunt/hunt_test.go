package hunt

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"fpverify/internal/verdict"
)

// Each hunt must find no fault, and must get to the outcome that shows it has tested something.
func TestHuntsFindNoWrongVerdict(t *testing.T) {
	for _, c := range []struct {
		kind  string
		count int
		label string
		least int
	}{
		{"exhaust", 400, confirmedValid, 100},
		{"sample", 100, confirmedInvalid, 20},
		{"fold", 400, confirmedValid, 100},
		{"run", 400, confirmedValid, 100},
		{"mutants", 100, confirmedInvalid, 30},
		{"laws", 50, "every law holds", 25},
		{"llvm", 100, sampledValid, 30},
	} {
		t.Run(c.kind, func(t *testing.T) {
			counts, err := Run(t.Context(), c.kind, Options{
				Count: c.count, Seed: 1, Jobs: 2, Timeout: 300 * time.Millisecond, Folder: "testdata",
				Report: func(finding Finding) {
					if finding.Fault {
						t.Errorf("%s: %s\n%s", finding.Label, finding.Detail, finding.Pair)
					}
				},
			})
			if err != nil || counts[c.label] < c.least {
				t.Errorf("want %d of %q, got %v, %v", c.least, c.label, counts, err)
			}
		})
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
