package refine_test

import (
	"slices"
	"strings"
	"testing"

	"fpverify/internal/verdict"
	"fpverify/refine"
)

// A branch sends a pair through other tactics, whose goals belong in the record too.
func TestRecordHoldsEveryGoalOfTheProof(t *testing.T) {
	const pair = `define i1 @src(double %x) {
  BRANCH
  %square = fmul double %x, %x
  %sum = fadd double %square, 1.0
  %small = fcmp olt double %sum, 0.5
  ret i1 %small
}
define i1 @tgt(double %x) {
  ret i1 false
}`
	for _, branch := range []string{"", "br label %next\nnext:"} {
		p := pairsIn(t, "record.ll", strings.Replace(pair, "BRANCH", branch, 1))[0]
		r := refine.Pair(t.Context(), p[0], p[1], verdict.Options{})
		if r.Verdict != verdict.Valid || r.Method != "abstraction" || r.Tactic == "" || !slices.Contains(r.Rules, "sum-bounds") {
			t.Errorf("with %q: %s by %s, %s and %v", branch, r.Verdict, r.Tactic, r.Method, r.Rules)
		}
	}
}
