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
		r := refine.Pair(t.Context(), functionF(t, module), functionF(t, strings.ReplaceAll(module, c.from, c.to)), verdict.Options{Solver: pool})
		if r.Verdict != c.want {
			t.Errorf("%s to %s: %s (%s), want %s", c.from, c.to, r.Verdict, r.Reason, c.want)
		}
	}
}

// TestChangedDeclarations checks that a promise which only the target's module makes is not accepted.
func TestChangedDeclarations(t *testing.T) {
	const (
		load = "\ndefine i32 @f() {\n%v = load i32, ptr @g, align 4\nret i32 %v\n}"
		call = "\ndefine i32 @f(i32 %x) {\n%r = call i32 @u(i32 %x)\nret i32 %r\n}"
		flag = "\n!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"SemanticInterposition\", i32 1}"
	)
	pool := smt.NewPool(smt.Config{Workers: 1})
	t.Cleanup(pool.Close)
	for _, c := range []struct{ module, from, to string }{
		{"@g = linkonce_odr global i32 0, align 4" + load, "align 4", "align 16"},
		{"target datalayout = \"e-i64:64\"\n@g = constant {i32, i64} {i32 0, i64 5}" + load, "i64:64", "i64:32"},
		{"%T = type {i32}\ndefine void @f(ptr byval(%T) %p) {\nret void\n}", "{i32}", "{i64}"},
		{"declare i32 @u(i32) cold" + call, "cold", "allocsize(0)"},
		{"declare i32 @u(i32) cold" + call, "cold", "mustprogress"},
		{"declare i32 @u(i32) memory(none) nounwind willreturn cold" + call, "cold", "speculatable"},
		{"define i32 @u(i32 %x) {\nret i32 %x\n}" + call + flag, "call i32 @u(i32 %x)", "add i32 %x, 0"},
	} {
		check := func(target string) verdict.Result {
			return refine.Pair(t.Context(), functionF(t, c.module), functionF(t, target), verdict.Options{Solver: pool})
		}
		if r := check(c.module); r.Verdict != verdict.Valid {
			t.Errorf("%s: %s (%s) against itself", c.module, r.Verdict, r.Reason)
		}
		if r := check(strings.ReplaceAll(c.module, c.from, c.to)); r.Verdict.Holds() {
			t.Errorf("%s to %s: %s", c.from, c.to, r.Verdict)
		}
	}
}

func functionF(t *testing.T, module string) *ir.Function {
	t.Helper()
	file, err := ir.Parse("module.ll", module)
	if err != nil {
		t.Fatal(err)
	}
	return file.Module.Function("f")
}
