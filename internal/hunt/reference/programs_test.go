package reference

import (
	"fmt"
	"strings"
	"testing"

	"fpverify/internal/hunt/generate"
	"fpverify/internal/ir"
)

// programOf reads "attributes of %p | attributes of the function | body", with ";" between instructions.
func programOf(t *testing.T, text string) *ir.Function {
	parts := strings.Split(strings.Repeat("|", 2-strings.Count(text, "|"))+text, "|")
	text = fmt.Sprintf("define void @f(ptr %s %%p, ptr %%q, i64 %%n, float %%x) %s {\nentry:\n%s\nret void\n}\n", parts[0], parts[1], strings.ReplaceAll(parts[2], ";", "\n"))
	return moduleOf(t, generate.Prelude(text)+text).Function("f")
}

func moduleOf(t *testing.T, text string) *ir.Module {
	file, err := ir.Parse("program", text)
	if err != nil || len(file.Errors) > 0 {
		t.Fatal(err, file)
	}
	return file.Module
}

func TestExactRunsAllowRegroupingAlone(t *testing.T) {
	sum := func(first, second string) *ir.Function {
		return programOf(t, "%y = load float, ptr %q; %a = "+first+"; %b = "+second+"; store float %b, ptr %p")
	}
	src := sum("fadd float %x, %y", "fadd float %a, 3.0")
	for _, c := range []struct {
		constant         string
		onlyExact, holds bool
	}{{"3.0", true, true}, {"3.0", false, false}, {"3.5", true, false}} {
		programs, err := NewPrograms(src, sum("fadd float %x, "+c.constant, "fadd float %a, %y"), Config{OnlyExact: c.onlyExact})
		if err != nil {
			t.Fatal(err)
		}
		if sample := programs.Search(200, nil); (sample.Witness == "") != c.holds || c.holds && sample.Compared == 0 {
			t.Errorf("%+v: %+v", c, sample)
		}
	}
}

func TestKnownVerdictsOnPrograms(t *testing.T) {
	const (
		toP, toQ = "store float %x, ptr %p;", "store float 1.0, ptr %q;"
		use      = "call void @use.float(float %x);"
		fill     = "br label %l; l:; %i = phi i64 [0, %entry], [%j, %l]; %a = getelementptr float, ptr %p, i64 %i; store float %x, ptr %a;" +
			"%j = add i64 %i, 1; %c = icmp ult i64 %j, %n; %d = icmp ult i64 %j, LIMIT; %e = and i1 %c, %d; br i1 %e, label %l, label %out; out:"
		long = "%a = load x86_fp80, ptr %q, align 1;"
	)
	sum := func(rounding, exceptions, then string) string {
		return fmt.Sprintf(`strictfp | %%s = call float @llvm.experimental.constrained.fadd.f32(float %%x, float 0x3FB99999A0000000, `+
			`metadata !"round.%s", metadata !"fpexcept.%s") strictfp; %s`, rounding, exceptions, then)
	}
	library := moduleOf(t, generate.Library())
	for _, c := range []struct {
		src, tgt string
		// Whether the target refines the source, and the source the target.
		forward, backward bool
	}{
		{toP + toQ, toQ + toP, false, false},
		{"noalias | |" + toP + toQ, toQ + toP, true, false},
		{"%a = load float, ptr %p", "", true, false},
		{"dereferenceable(4) | | %a = load float, ptr %p, align 1", "dereferenceable(4) | |", true, true},
		{"%a = load float, ptr %p; store float %a, ptr %p", "%a = load float, ptr %p", true, false},
		{"store float %x, ptr %p, align 16", toP, true, false},
		{"readonly | |" + toP, toP + toQ, true, false},
		{"memory(argmem: write) | store float %x, ptr @g.float", "store float %x, ptr @g.float", true, false},
		{"%a = load i32, ptr %q, align 1; store i32 %a, ptr %p, align 1", "call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)", true, false},
		{"%a = getelementptr inbounds i8, ptr %p, i64 4096; store ptr %a, ptr %q, align 1", "%a = getelementptr i8, ptr %p, i64 4096; store ptr %a, ptr %q, align 1", true, false},
		{"store volatile float %x, ptr %p;" + toP, toP, false, false},
		{use + use, use, false, false},
		{toP + use, use + toP, false, false},
		{"willreturn |" + use, use, true, false},
		{"nounwind |" + use, "willreturn |" + use, false, false},
		{"%a = call float @pure.float(float %x)", "", true, true},
		{"%l = alloca float; store float 1.0, ptr %l; call void @keep.float(ptr %l);" + use, "%l = alloca float; store float 3.0, ptr %l; call void @keep.float(ptr %l);" + use, false, false},
		{strings.Replace(fill, "LIMIT", "20", 1), strings.Replace(fill, "LIMIT", "21", 1), false, false},
		{sum("dynamic", "strict", ""), "strictfp |", false, false},
		{sum("dynamic", "strict", ""), strings.Replace(sum("dynamic", "strict", ""), "call", "call nnan", 1), true, true},
		{sum("dynamic", "maytrap", ""), "strictfp |", true, false},
		{sum("upward", "strict", "store float %s, ptr %p"), sum("dynamic", "strict", "store float %s, ptr %p"), true, false},
		{long + "%b = fmul x86_fp80 %a, 0xK3FFF8000000000000000; store x86_fp80 %b, ptr %p, align 1", long + "store x86_fp80 %a, ptr %p, align 1", false, false},
	} {
		for i, holds := range []bool{c.forward, c.backward} {
			sides := [2]string{c.src, c.tgt}
			programs, err := NewPrograms(programOf(t, sides[i]), programOf(t, sides[1-i]), Config{Library: library})
			if err != nil {
				t.Fatal(err)
			}
			if sample := programs.Search(1000, nil); (sample.Witness == "") != holds {
				t.Errorf("%s => %s: %+v", sides[i], sides[1-i], sample)
			}
		}
	}
}
