package refine_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"fpverify/refine"
	"fpverify/smt"
)

// TestWrongModules holds wrong rewrites of memory and calls, which may change a whole module, to their verdicts.
func TestWrongModules(t *testing.T) {
	content, err := os.ReadFile("testdata/wrong-modules.txt")
	if err != nil {
		t.Fatal(err)
	}
	pool := smt.NewPool(smt.Config{Workers: 1})
	t.Cleanup(pool.Close)
	change := regexp.MustCompile(`(?s)<<(.*?)\|\|(.*?)>>`)
	for _, c := range strings.Split(string(content), "; CASE: ")[1:] {
		name, text, _ := strings.Cut(c, "\n")
		opts := optionsOf(t, header(text, "FLAGS"))
		opts.Solver = pool
		r := refine.Pair(t.Context(), functionF(t, change.ReplaceAllString(text, "$1")), functionF(t, change.ReplaceAllString(text, "$2")), opts)
		if want, reason := header(text, "EXPECT"), header(text, "REASON"); string(r.Verdict) != want || !strings.Contains(r.Reason, reason) {
			t.Errorf("%s: %s (%s), want %s (%s)", name, r.Verdict, r.Reason, want, reason)
		}
	}
}
