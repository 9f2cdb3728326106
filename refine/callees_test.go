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

// An unknown function gives no undef, and with no effects it gives one result for the same arguments.
func TestCalleesThatDoMoreThanAnUnknownFunction(t *testing.T) {
	const module = `
@table = constant i32 undef
define i32 @any() {
  ret i32 undef
}
define i32 @f(i32 %%n, ptr %%p) {
  %%v = call i32 @callee(i32 %%n, ptr %%p)
  %%w = call i32 @callee(i32 %%n, ptr %%p)
  %%m = load i32, ptr %%p
  %%r = %s
  ret i32 %%r
}
define i32 @callee(i32 %%n, ptr %%p) %s {
entry:
  %%local = alloca i32
  br label %%loop
loop:
  %%i = phi i32 [ 0, %%entry ], [ %%next, %%loop ]
  %%next = add i32 %%i, 1
  %%more = icmp ult i32 %%next, %%n
  br i1 %%more, label %%loop, label %%exit
exit:
  %s
  ret i32 %%x
}`
	const pure = "memory(none) nounwind willreturn"
	doubled, reloaded, repeated := [2]string{"mul i32 %v, 2", "add i32 %v, %v"}, [2]string{"mul i32 %m, 2", "add i32 %m, %m"}, [2]string{"sub i32 %v, %v", "sub i32 %v, %w"}
	for name, c := range map[string]struct {
		uses              [2]string
		attrs, body, want string
	}{
		"an unwritten local":   {doubled, "", "%x = load i32, ptr %local", "invalid"},
		"an undef constant":    {doubled, "", "%x = load i32, ptr @table", "invalid"},
		"undef in memory":      {reloaded, "", "store i32 undef, ptr %p\n%x = add i32 %i, 1", "invalid"},
		"a function pointer":   {doubled, "", "%g = select i1 %more, ptr @any, ptr @any\n%x = call i32 %g()", "invalid"},
		"a freeze":             {repeated, pure, "%x = freeze i32 poison", "invalid"},
		"a NaN":                {repeated, pure, "%y = fdiv float 0.0, 0.0\n%x = bitcast float %y to i32", "invalid"},
		"a freeze, used alike": {doubled, pure, "%x = freeze i32 poison", "valid"},
	} {
		side := func(i int) string { return fmt.Sprintf(module, c.uses[i], c.attrs, c.body) }
		results, err := refine.Check(t.Context(), side(0), side(1), refine.Options{Timeout: 2 * time.Minute})
		if err != nil {
			t.Fatal(err)
		}
		if r := results[1]; r.Verdict != c.want {
			t.Errorf("%s: %s %v %s", name, r.Verdict, r.Assumes, r.Reason)
		}
	}
}
