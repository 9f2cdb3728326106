package refine_test

import (
	"slices"
	"testing"

	"fpverify/internal/verdict"
	"fpverify/refine"
	"fpverify/smt"
)

// TestASplitPowerNamesItsPole checks x^(y+3) to x^(y+2) * x, which fails at x = 0 and y = -3.
func TestASplitPowerNamesItsPole(t *testing.T) {
	power := func(offset, rest string) string {
		return "define double @f(double %x, double %y) {\n%e = fadd fast double %y, " + offset +
			"\n%p = call fast double @llvm.pow.f64(double %x, double %e)\n" + rest + "\n}"
	}
	pool := smt.NewPool(smt.Config{Workers: 1})
	t.Cleanup(pool.Close)
	source, target := power("3.0", "ret double %p"), power("2.0", "%r = fmul fast double %p, %x\nret double %r")
	r := refine.Pair(t.Context(), functionF(t, source), functionF(t, target), verdict.Options{Solver: pool})
	if r.Verdict != verdict.Conditional || !slices.Contains(r.Assumes, "no power has a negative base, or a base of zero") {
		t.Errorf("%s, assuming %q", r.Verdict, r.Assumes)
	}
}
