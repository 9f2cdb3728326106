package loops

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
	"fpverify/smt"
)

// isSimulated reports whether a simulation, and nothing else, proves that @tgt refines @src.
func isSimulated(t *testing.T, text string, wider bool) bool {
	t.Helper()
	return simulate(t, text, wider).Verdict.Holds()
}

func simulate(t *testing.T, text string, wider bool) proof.Outcome {
	t.Helper()
	file, err := ir.Parse(t.Name(), text)
	if err != nil || len(file.Errors) > 0 {
		t.Fatal(err, file)
	}
	// The limit only sets how much work a search gets. No clock is read.
	task := proof.Start(t.Context(), proof.Pair{Source: file.Module.Function("src"), Target: file.Module.Function("tgt")}, verdict.Options{Effort: smt.Quick, Timeout: time.Second})
	defer task.Finish()
	task.Origins = true
	giveUp := func(proof.Task) proof.Outcome { return proof.Open(nil, "no simulation") }
	if out := BySimulation(task, giveUp); out.Verdict.Holds() || !wider {
		return out
	}
	return ByWiderSimulation(task, giveUp)
}

// TestSimulation proves each pair in testdata, unless its name ends in "wrong". A line "; MISS: a => b"
// is a change to the target after which there must be no proof. In b, " | " starts a new line.
func TestSimulation(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.ll")
	if err != nil || len(paths) == 0 {
		t.Fatal("no pairs", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			content, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			text := string(content)
			if want := !strings.HasSuffix(path, "wrong.ll"); isSimulated(t, text, true) != want {
				t.Errorf("proved: %v, want %v", !want, want)
			}
			source, target, _ := strings.Cut(text, "@tgt")
			for line := range strings.Lines(source) {
				miss, isMiss := strings.CutPrefix(strings.TrimSpace(line), "; MISS: ")
				old, changed, _ := strings.Cut(miss, " => ")
				switch {
				case !isMiss:
				case !strings.Contains(target, old):
					t.Errorf("the target has no %q", old)
				case isSimulated(t, source+"@tgt"+strings.Replace(target, old, strings.ReplaceAll(changed, " | ", "\n"), 1), !testing.Short()):
					t.Errorf("proved after the change %s", miss)
				}
			}
		})
	}
}
