package verify_test

import (
	"strings"
	"testing"

	"fpverify/internal/ir"
	"fpverify/internal/solver"
	"fpverify/internal/verify"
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
	pool := solver.NewPool(solver.Config{Workers: 1})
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
		want     verify.Verdict
	}{
		{"zeroinitializer, align 16", "zeroinitializer, align 32", verify.Valid},
		{"zeroinitializer, align 16", "zeroinitializer, align 4", verify.Unsupported},
		{"[4 x float]", "[1 x float]", verify.Unsupported},
		{"external global", "external constant", verify.Unsupported},
		{"external global", "external thread_local global", verify.Unsupported},
		{"float 1.0", "float 2.0", verify.Invalid},
		{"@outside", "@other", verify.Invalid},
		{"@vector", "@other", verify.Unknown},
	} {
		r := verify.Check(t.Context(), function(module), function(strings.ReplaceAll(module, c.from, c.to)), verify.Options{Solver: pool})
		if r.Verdict != c.want {
			t.Errorf("%s to %s: %s (%s), want %s", c.from, c.to, r.Verdict, r.Reason, c.want)
		}
	}
}
