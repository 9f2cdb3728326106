package refine_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"fpverify/refine"
)

// A recursive callee cannot run as part of its caller, so only a proof of its own settles these.
func TestCalleesAreProvedOnTheirOwn(t *testing.T) {
	module := func(step, use string) string {
		return fmt.Sprintf(`
define float @f(float %%x, i32 %%n) {
  %%v = call float @halve(float %%x, i32 %%n)
  %%r = %s
  ret float %%r
}
define float @halve(float %%x, i32 %%n) {
  %%last = icmp eq i32 %%n, 0
  br i1 %%last, label %%done, label %%more
more:
  %%y = %s
  %%m = sub i32 %%n, 1
  %%r = call float @halve(float %%y, i32 %%m)
  ret float %%r
done:
  ret float %%x
}`, use, step)
	}
	const step, use = "fdiv float %x, 2.0", "fadd float %v, %v"
	for _, c := range []struct{ step, use, want string }{
		{step, "fmul float %v, 2.0", "valid"},
		{"fmul float %x, 0.5", "fmul float %v, 2.0", "conditional"},
		{"fmul float %x, 0.25", use, "unsupported"},
		{step, "fmul float %v, 3.0", "unsupported"},
	} {
		results, err := refine.Check(t.Context(), module(step, use), module(c.step, c.use), refine.Options{Timeout: 2 * time.Minute})
		if err != nil {
			t.Fatal(err)
		}
		if r := results[0]; r.Verdict != c.want || strings.Contains(fmt.Sprint(r.Assumes), "@halve is given no undef") != (c.want == "conditional") {
			t.Errorf("%s, then %s: %s %v %s", c.step, c.use, r.Verdict, r.Assumes, r.Reason)
		}
	}
}
