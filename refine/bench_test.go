package refine_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"fpverify/internal/verdict"
	"fpverify/refine"
)

func benchmarkPair(b *testing.B, text string) {
	p := pairsIn(b, "pair.ll", text)[0]
	b.ReportAllocs()
	for b.Loop() {
		if r := refine.Pair(b.Context(), p[0], p[1], verdict.Options{}); !r.Verdict.Holds() {
			b.Fatal(r.Verdict, r.Reason)
		}
	}
}

func BenchmarkExamples(b *testing.B) {
	for _, name := range []string{"test4", "reduce_precision", "rounding/quotient-through-fp128"} {
		text, err := os.ReadFile("../examples/" + name + ".ll")
		if err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) { benchmarkPair(b, string(text)) })
	}
}

// chain returns a function that applies a step n times. The step turns %p into %n, and may use %t.
func chain(name, typ, step string, n int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "define %s @%s(%[1]s %%v0, %[1]s %%y) {\n", typ, name)
	for i := range n {
		text.WriteString(strings.NewReplacer("%p", fmt.Sprintf("%%v%d", i), "%n", fmt.Sprintf("%%v%d", i+1), "%t", fmt.Sprintf("%%t%d", i), "T", typ).Replace(step))
	}
	fmt.Fprintf(&text, "ret %s %%v%d\n}\n", typ, n)
	return text.String()
}

// Each step of the chain is rewritten, so the time shows whether a proof grows faster than its pair.
func BenchmarkChains(b *testing.B) {
	for _, c := range []struct{ name, source, target string }{
		{"commuted", "%n = fadd T %p, %y\n", "%n = fadd T %y, %p\n"},
		{"negations", "%t = fneg T %y\n%n = fsub T %p, %t\n", "%n = fadd T %p, %y\n"},
		{"halving", "%t = fdiv T %p, 2.0\n%n = fadd T %t, %y\n", "%t = fmul T %p, 0.5\n%n = fadd T %t, %y\n"},
		{"identities", "%t = fmul T %p, 1.0\n%n = fadd T %t, %y\n", "%n = fadd T %p, %y\n"},
		{"moved-sign", "%t = fneg T %p\n%n = fmul T %t, %y\n", "%t = fmul T %p, %y\n%n = fneg T %t\n"},
		{"flags", "%t = fadd nsz T %p, 0.0\n%n = fmul nnan T %t, %y\n", "%n = fmul nnan T %p, %y\n"},
		{"selects", "%t = fcmp olt T %p, %y\n%n = select i1 %t, T %p, T %y\n", "%t = fcmp uge T %p, %y\n%n = select i1 %t, T %y, T %p\n"},
	} {
		for _, n := range []int{50, 500} {
			b.Run(fmt.Sprint(c.name, "/", n), func(b *testing.B) {
				benchmarkPair(b, chain("src", "double", c.source, n)+chain("tgt", "double", c.target, n))
			})
		}
	}
}

// accesses returns a function of n loads and n stores, which go through two pointers in turn.
func accesses(name, step string, n int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "define void @%s(ptr %%p0, ptr %%p1) {\n", name)
	for i := range n {
		fmt.Fprintf(&text, "%%from%[1]d = getelementptr inbounds float, ptr %%p%[2]d, i64 %[1]d\n%%to%[1]d = getelementptr inbounds float, ptr %%p%[3]d, i64 %[1]d\n", i, i%2, 1-i%2)
		text.WriteString(strings.ReplaceAll("%x# = load float, ptr %from#\n"+step+"store float %y#, ptr %to#\n", "#", fmt.Sprint(i)))
	}
	return text.String() + "ret void\n}\n"
}

// Any store may hit any later load, and each stored value is rewritten.
func BenchmarkOverlappingAccesses(b *testing.B) {
	for _, c := range []struct{ name, source, target string }{
		{"halving", "%y# = fdiv float %x#, 2.0\n", "%y# = fmul float %x#, 0.5\n"},
		{"moved-sign", "%t# = fneg float %x#\n%y# = fmul float %t#, 3.0\n", "%y# = fmul float %x#, -3.0\n"},
		{"reloaded", "%t# = load float, ptr %from#\n%y# = fmul float %x#, %t#\n", "%y# = fmul float %x#, %x#\n"},
	} {
		for _, n := range []int{50, 500} {
			b.Run(fmt.Sprint(c.name, "/", n), func(b *testing.B) {
				benchmarkPair(b, accesses("src", c.source, n)+accesses("tgt", c.target, n))
			})
		}
	}
}
