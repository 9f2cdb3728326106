package refine_test

import (
	"testing"

	"fpverify/internal/verdict"
	"fpverify/refine"
	"fpverify/smt"
)

// TestLayoutOfATriple checks the offset of an i64, which is 8 on x86-64 and 4 by default.
func TestLayoutOfATriple(t *testing.T) {
	const (
		triple = "target triple = \"x86_64-pc-linux-gnu\"\n"
		narrow = triple + "target datalayout = \"e-i64:32\"\n"
		field  = "{i32, i64}, ptr %p, i32 0, i32 1"
	)
	module := func(head, operands string) string {
		return head + "define ptr @f(ptr %p) {\n%q = getelementptr " + operands + "\nret ptr %q\n}"
	}
	pool := smt.NewPool(smt.Config{Workers: 1})
	t.Cleanup(pool.Close)
	for _, c := range []struct {
		head, operands string
		want           verdict.Verdict
	}{
		{"", "i8, ptr %p, i32 8", verdict.Valid},
		{"", "i8, ptr %p, i32 4", verdict.Invalid},
		{"", field, verdict.Valid},
		{narrow, field, verdict.Invalid},
	} {
		target := module(c.head, c.operands)
		if r := refine.Pair(t.Context(), functionF(t, module(triple, field)), functionF(t, target), verdict.Options{Solver: pool}); r.Verdict != c.want {
			t.Errorf("%s: %s (%s), want %s", target, r.Verdict, r.Reason, c.want)
		}
	}
}
