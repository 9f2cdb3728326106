package refine_test

import (
	"strings"
	"testing"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine"
	"fpverify/smt"
)

// TestChangedGlobals checks a function against itself in a module whose globals differ.
func TestChangedGlobals(t *testing.T) {
	const module = `
@leaf = constant float 1.0
@table = constant ptr @leaf
@outside = external global float
@vector = internal global [4 x float] zeroinitializer, align 16

define <4 x float> @f() {
  %p = load ptr, ptr @table
  %x = load float, ptr %p
  store float %x, ptr @outside
  %v = load <4 x float>, ptr @vector, align 16
  ret <4 x float> %v
}`
	pool := smt.NewPool(smt.Config{Workers: 1})
	t.Cleanup(pool.Close)
	function := func(text string) *ir.Function {
		file, err := ir.Parse("module.ll", text)
		if err != nil {
			t.Fatal(err)
		}
		return file.Module.Function("f")
	}
	for _, c := range []struct {
		from, to string
		want     verdict.Verdict
	}{
		{"zeroinitializer, align 16", "zeroinitializer, align 32", verdict.Valid},
		{"zeroinitializer, align 16", "zeroinitializer, align 4", verdict.Unsupported},
		{"[4 x float]", "[1 x float]", verdict.Unsupported},
		{"external global", "external constant", verdict.Unsupported},
		{"external global", "external thread_local global", verdict.Unsupported},
		{"float 1.0", "float 2.0", verdict.Invalid},
		{"@outside", "@other", verdict.Invalid},
		{"@vector", "@other", verdict.Unknown},
	} {
		r := refine.Pair(t.Context(), function(module), function(strings.ReplaceAll(module, c.from, c.to)), verdict.Options{Solver: pool})
		if r.Verdict != c.want {
			t.Errorf("%s to %s: %s (%s), want %s", c.from, c.to, r.Verdict, r.Reason, c.want)
		}
	}
}
