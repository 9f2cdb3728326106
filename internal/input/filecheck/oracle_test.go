package filecheck

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fpverify/internal/input/files"
	"fpverify/internal/ir"
	"fpverify/internal/system/tool"
)

const oracleSource = `@t = constant float 1.000000e+00
declare float @g(float)
define float @f(float %x, ptr %p) {
CHECKS  %v = load float, ptr @t, align 4
  %r = call float @g(float %v)
  ret float %r
}
`

// generatedTest returns a test whose checks show a random target in random spellings, and whether
// they are all as plain as update_test_checks.py writes them.
func generatedTest(r *rand.Rand) (text string, plain bool) {
	plain = true
	pick := func(usual string, others ...string) string {
		if r.IntN(12) > 0 {
			return usual
		}
		plain = false
		return others[r.IntN(len(others))]
	}
	var checks strings.Builder
	add := func(suffix, pattern string) {
		lead := pick("; ", "; a remark. ", ";;", "; COM: ", "; X", "; X-", "; (", "; CHECK. ", "; CHECK-", "; _")
		prefix := pick("CHECK", "ALSO", "OTHER", "check", "CHECKS")
		suffix = pick(suffix, "", "-SAME", "-DAG", "-COUNT-1", "-NEXT ", "-NEXTS", "-LABEL")
		fmt.Fprintf(&checks, "%s%s%s%s: %s\n", lead, prefix, suffix, pick("", "{LITERAL}", "{ LITERAL }", "{LITERAL,LITERAL}", "{OTHER}"), pattern)
	}
	number := func() string { return fmt.Sprintf("%d.000000e+00", 1+r.IntN(9)) }
	if r.IntN(8) == 0 {
		plain = false
		add("", []string{"%T = type { float }", `target datalayout = "E"`, "type {", "$c = comdat any"}[r.IntN(4)])
	}
	if r.IntN(2) == 0 {
		add("", "@t = constant float "+pick(number(), "{{.*}}", "7.0{{.*}}"))
	}
	if r.IntN(2) == 0 {
		add("", "declare "+pick("float", "nofpclass(nan) float", "{{.*}}", "{{.*}}nofpclass(inf) float")+" @g(float)")
	}
	add("-LABEL", pick("@f(", "define float @f(float %x, ptr %p) {", "nofpclass(nan) float @f(", "@f(float noundef %x", "@f(float noundef %x, ptr %p)", "{{.*}} @f({{.*}})"))
	add("-NEXT", "%v = load float, ptr @t, align 4")
	for range r.IntN(3) {
		add("-NEXT", "store float "+pick(number(), "%x", "[[X:%.*]]", "[[X:%v]]", "{{.*}}")+", ptr %p, align 4")
	}
	add("-NEXT", "%r = call float @g(float %v)")
	add("-NEXT", "ret float "+pick("%r", number()))
	if r.IntN(6) == 0 {
		plain = false
		last := []string{"store float " + number(), "attributes #0 = { noreturn }", "!0 = !{}", "Function Attrs: cold"}
		add([]string{"", "-NEXT", "-SAME", "-DAG"}[r.IntN(4)], last[r.IntN(len(last))])
	}
	return generated + "; RUN: opt < %s -S | FileCheck %s --check-prefixes=CHECK,ALSO\n" + strings.Replace(oracleSource, "CHECKS", checks.String(), 1), plain
}

// TestAgainstFileCheck gives each rebuilt target to FileCheck, which must accept it: a directive that
// FileCheck follows and the reader missed or misread asks for text that the target lacks.
func TestAgainstFileCheck(t *testing.T) {
	fileCheck, err := tool.FindLLVM("FileCheck")
	if err != nil {
		t.Fatal(err)
	}
	rounds, rebuilt := 1500, 0
	if testing.Short() {
		rounds = 200
	}
	path := filepath.Join(t.TempDir(), "t.ll")
	for seed := range rounds {
		text, plain := generatedTest(rand.New(rand.NewPCG(1, uint64(seed))))
		set := Reader{Unchanged: true}.Pairs(files.File{Name: path, Text: text})
		if len(set.Errors) > 0 || len(set.Pairs) != 1 || plain && set.Pairs[0].Problem != "" {
			t.Fatalf("got %v from\n%s", set, text)
		}
		if set.Pairs[0].Problem != "" || slices.ContainsFunc(set.Pairs[0].Assumes, func(a string) bool { return a != wholeLines }) {
			continue
		}
		if callees, globals := set.Pairs[0].Target.Dependencies(); len(callees) == 0 || len(globals) == 0 {
			continue // a directive about what the target does not use may stay unread
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		output := printed(set.Pairs[0].Target)
		_, err := fileCheck.Run(t.Context(), output, path, "--check-prefixes=CHECK,ALSO", "--allow-unused-prefixes")
		// A test that FileCheck refuses for its form, or for its order, fails in LLVM's own suite.
		if rebuilt++; err != nil && (plain || strings.Contains(err.Error(), "expected string not found")) {
			t.Fatalf("%v\n%s\nwas rebuilt as\n%s", err, text, output)
		}
	}
	if rebuilt < rounds/4 {
		t.Errorf("only %d of %d tests were rebuilt", rebuilt, rounds)
	}
}

// printed lays a module out as opt does, with no empty line where a CHECK-NEXT may stand.
func printed(f *ir.Function) string {
	return f.Module.Global("t").String() + "\n" + f.Module.Function("g").String() + f.String()
}
