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
		node = "\n!0 = !{i64 0, i64 256}"
		body = "define i32 @u(i32 %x) cold {\n%r = udiv i32 1, %x\nret i32 %r\n}"
		heap = "\ndefine ptr @f() {\n%p = call ptr @calloc(i32 2, i32 4)\nret ptr %p\n}"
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
		{"@g = constant i32 1" + load + flag, "load i32, ptr @g, align 4", "add i32 1, 0"},
		{"@g = external global i32" + load + node, "global i32", "global i32, !absolute_symbol !0"},
		{"@g = external global i32, align 8" + load, "align 8", "align 16"},
		{"@g = global [2 x i32] [i32 0, i32 1]" + load, "i32 1", "i32 2"},
		{"@g = global [2 x i32] zeroinitializer" + load, "zeroinitializer", "[i32 0, i32 1]"},
		{"@g = external global i32" + load, "external global i32", "internal global i32 0"},
		{"@g = weak global i32 1" + load, "weak ", ""},
		{"@g = global i32 1" + load, "global", "dso_local global"},
		{"@g = dso_local global i32 1" + load, "dso_local", "hidden"},
		{"@g = external dllimport global i32" + load, "dllimport ", ""},
		{`@g = global i32 1, code_model "large"` + load, "large", "small"},
		{"declare i32 @u(i32)" + call, "declare", "declare dso_local"},
		{"define void @f() section \".init\" {\nret void\n}", ".init", ".text"},
		{"$c = comdat any\ndefine void @f() cold {\nret void\n}", "cold", "comdat($c)"},
		{"@h = global i8 0\n@g = constant {i32, i8, ptr} {i32 0, i8 1, ptr getelementptr (i8, ptr @h, i64 1)}" + load, "i8 1", "i8 2"},
		{"@g = global i32 1" + load, "global", "weak global"},
		{"@g = global i32 1" + load, "global", "internal global"},
		{"@g = internal global i32 1" + load, "internal global i32 1", "external global i32"},
		{"@g = global i32 1" + load, "i32 1", "float 1.0"},
		{"@g = global i32 1" + load, "i32 1", "i32 undef"},
		{"@g = constant [2 x i32] [i32 0, i32 1]" + load, "i32 1", "i32 2"},
		{"@g = external global i8\ndefine void @f() {\nret void\n}", "i8\ndefine void @f() {", "i32\ndefine void @f() {\n%v = load i32, ptr @g, align 1"},
		{"define float @f(float %x) {\n%r = call float @llvm.floor.f32(float %x)\nret float %r\n}\ndeclare fastcc float @floorf(float)", "float @llvm.floor.f32", "fastcc float @floorf"},
		{"@g = global <2 x i32> splat (i32 1)" + load, "i32 1", "i32 2"},
		{"@g = internal constant i32 1\ndefine ptr @f() {\nret ptr getelementptr (i8, ptr @g, i64 1)\n}", "constant", "unnamed_addr constant"},
		{"define internal void @u() {\nret void\n}\ndefine ptr @f() {\nret ptr @u\n}", "@u() {", "@u() unnamed_addr {"},
		{"define void @f() cold {\nret void\n}", "cold", "unnamed_addr"},
		{"define void @f() cold {\nret void\n}", "cold", "addrspace(1)"},
		{"define void @f() {\nret void\n}", "define", "define available_externally"},
		{"define void @f() noduplicate {\nret void\n}", "noduplicate", ""},
		{"define void @f() sspreq {\nret void\n}", "sspreq", "ssp"},
		{"define void @f() shadowcallstack {\nret void\n}", "shadowcallstack", ""},
		{"define void @f() noinline {\nret void\n}", "noinline", "alwaysinline"},
		{"define void @f() alignstack(32) {\nret void\n}", "32", "8"},
		{"define void @f() \"probe-stack\"=\"one\" {\nret void\n}", "one", "other"},
		{"define void @f() \"no-builtins\" {\nret void\n}", `"no-builtins"`, ""},
		{"declare nofpclass(zero) float @u(float)\ndefine float @f(float %x) {\n%r = call float @u(float %x)\nret float %r\n}", "call", "call nsz"},
		{"declare void @c() convergent\ndefine i32 @u(i32 %x) cold convergent {\ncall void @c()\nret i32 %x\n}" + call, "cold convergent", ""},
		{"declare void @c()\ndefine i32 @u(i32 %x) cold strictfp {\ncall void @c() strictfp\nret i32 %x\n}" + call, "cold strictfp", ""},
		{body + call, "cold", `"denormal-fp-math"="dynamic"`},
		{"define i32 @u(i32 %x) \"amdgpu-ieee\"=\"false\" {\nret i32 %x\n}" + call, "call i32 @u(i32 %x)", "add i32 %x, 0"},
		{"declare i32 @u(i32) memory(none)" + call, "%x) {", "%x) mustprogress {"},
		{"declare i32 @u(i32) memory(none) nounwind willreturn" + call, "@u(i32 %x)", "@u(i32 %x) speculatable"},
		{"define void @f() {\ncall void asm sideeffect \"nop\", \"\"() cold\nret void\n}", "cold", "memory(none)"},
		{`@g = global i32 1, section "a"` + load, `"a"`, `"b"`},
		{`@g = global i32 1, section "a", align 8` + load, "align 8", "align 16"},
		{"define void @f() align 64 {\nret void\n}", "align 64", ""},
		{"define void @f() \"interrupt\"=\"IRQ\" {\nret void\n}", `"interrupt"="IRQ"`, ""},
		{"declare i32 @u(i32) cold" + call, "i32 @u", "fastcc i32 @u"},
		{"declare i32 @u(i32) cold" + call, "cold", `"vector-function-abi-variant"="_ZGV_LLVM_N2v_u(v)"`},
		{"target triple = \"x86_64-pc-linux-gnu\"\n@g = global i32 1" + load, "linux-gnu", "windows-msvc"},
		{"target datalayout = \"p:64:64\"\ndefine ptr @f(ptr %p) {\nret ptr %p\n}", "64:64", "32:32"},
		{"@g = externally_initialized global i32 1" + load, "externally_initialized ", ""},
		{"@g = external thread_local(initialexec) global i32" + load, "initialexec", "localexec"},
		{"@g = constant i32 1\ndefine i1 @f(ptr %p) {\n%c = icmp eq ptr %p, @g\nret i1 %c\n}", "constant", "unnamed_addr constant"},
		{"declare i32 @u(i32)" + call + node, "declare", "declare !callback !0"},
		{body + call, "cold", "speculatable"},
		{body + call, "cold", "allocsize(0)"},
		{body + call, "cold", `"no-nans-fp-math"="true"`},
		{"define void @f() cold {\nret void\n}", "cold", `"reciprocal-estimates"="all"`},
		{"define void @f() \"amdgpu-ieee\"=\"false\" {\nret void\n}", `"amdgpu-ieee"="false"`, ""},
		{"declare ptr @calloc(i32, i32) cold" + heap, "cold", "allocsize(0)"},
		{"declare ptr @calloc(i32, i32) cold" + heap, "cold", `allockind("alloc,uninitialized")`},
		{"declare float @sqrtf(float noundef)\ndefine float @f(float %x) {\n%r = call float @sqrtf(float %x)\nret float %r\n}", "noundef", "returned"},
		{"target datalayout = \"e-i64:64\"\ndeclare void @u(ptr)\ndefine void @f(ptr %p) {\ncall void @u(ptr byval({i32, i64}) align 8 %p)\nret void\n}", "i64:64", "i64:32"},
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

// TestAttributesOfAnIntrinsic checks that what only the target declares of one is an assumption.
func TestAttributesOfAnIntrinsic(t *testing.T) {
	const (
		fence = "call void @llvm.x86.sse2.mfence()"
		pure  = "memory(none) nounwind willreturn"
	)
	module := func(attrs, body string) *ir.Function {
		return functionF(t, "declare void @llvm.x86.sse2.mfence() "+attrs+"\ndefine void @f() {\n"+body+"\nret void\n}")
	}
	for body, want := range map[string]verdict.Verdict{fence: verdict.Valid, "": verdict.Conditional} {
		if r := refine.Pair(t.Context(), module("", fence), module(pure, body), verdict.Options{}); r.Verdict != want {
			t.Errorf("%q: %s (%s), want %s", body, r.Verdict, r.Reason, want)
		}
	}
}

// TestAttributesOfAFunctionThatIsHandedOn checks that no call has to show what its declaration gains.
func TestAttributesOfAFunctionThatIsHandedOn(t *testing.T) {
	const module = "define ptr @f() {\nret ptr @u\n}\ndeclare void @u() "
	for attrs, want := range map[string]verdict.Verdict{"cold": verdict.Valid, "noreturn": verdict.Conditional} {
		if r := refine.Pair(t.Context(), functionF(t, module), functionF(t, module+attrs), verdict.Options{}); r.Verdict != want {
			t.Errorf("%s: %s (%s), want %s", attrs, r.Verdict, r.Reason, want)
		}
	}
}

// TestHarmlessDeclarations checks that what passes infer of symbols, and is true, leaves a pair valid.
func TestHarmlessDeclarations(t *testing.T) {
	const module = `
@g = global [2 x i32] zeroinitializer
@k = dso_local constant i32 1
declare ptr @calloc(i64, i64) cold

define ptr @f() hot {
  %v = load i32, ptr @k
  store i32 %v, ptr @g
  %p = call ptr @calloc(i64 2, i64 4)
  ret ptr %p
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"SemanticInterposition", i32 1}
!1 = !{!"function_entry_count", i64 3}`
	pool := smt.NewPool(smt.Config{Workers: 1})
	t.Cleanup(pool.Close)
	for _, c := range []struct{ from, to string }{
		{"@g = global", "@g = local_unnamed_addr global"},
		{"cold", `allockind("alloc,zeroed") allocsize(0,1) "alloc-family"="malloc"`},
		{"hot", `"target-cpu"="znver3"`},
		{"hot", "!prof !1"},
		{"zeroinitializer", "[i32 0, i32 0]"},
		{"store i32 %v", "store i32 1"},
	} {
		r := refine.Pair(t.Context(), functionF(t, module), functionF(t, strings.ReplaceAll(module, c.from, c.to)), verdict.Options{Solver: pool})
		if r.Verdict != verdict.Valid {
			t.Errorf("%s to %s: %s (%s)", c.from, c.to, r.Verdict, r.Reason)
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
