package suggest_test

import (
	"strings"
	"testing"

	"fpverify/internal/advice/suggest"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine"
)

// The freeze must follow all phis, and take a name that is free.
const branching = `
define i1 @src(i1 %c, i1 %d, float %x) {
  %y = fcmp olt float %x, 1.0
  %r = select i1 %c, i1 %y, i1 false
  ret i1 %r
}
define i1 @tgt(i1 %c, i1 %d, float %x) {
entry:
  br label %next
next:
  %y = phi float [ %x, %entry ]
  %fr.y = phi i1 [ %c, %entry ]
  %less = fcmp olt float %y, 1.0
  %r = and i1 %fr.y, %less
  ret i1 %r
}`

const returnsNothing = `
define void @src(float %x, i8 %n) {
  %r = fneg float %x
  ret void
}
define void @tgt(float %x, i8 noundef %n) {
  ret void
}`

const mixed = `
define float @src(float %x) {
  %r = fadd float %x, 0.0
  ret float %r
}
define noundef float @tgt(float %x) {
  ret float %x
}`

func TestSuggestionsHoldWhenReadBack(t *testing.T) {
	for text, want := range map[string]string{
		branching:      "freeze %x in the target; freeze %y in the target",
		returnsNothing: "drop noundef from %n in the target",
		mixed:          "drop noundef from the return value in the target, and require nsz on %r in the source; assume that %x is not -0",
	} {
		source, target := read(t, text)
		before := ir.Together(source, target)
		var got []string
		for _, s := range suggest.Suggest(t.Context(), source, target, verdict.Options{}) {
			got = append(got, s.Description)
			source, target := read(t, ir.Together(s.Source, s.Target))
			if r := refine.Pair(t.Context(), source, target, verdict.Options{}); r.Verdict != verdict.Valid || len(r.Warnings) > 0 {
				t.Errorf("%s: %s, warnings %q", s.Description, r.Verdict, r.Warnings)
			}
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if ir.Together(source, target) != before {
			t.Errorf("%s: the pair itself was changed", want)
		}
	}
}

func read(t *testing.T, text string) (source, target *ir.Function) {
	t.Helper()
	file, err := ir.Parse("pair.ll", text)
	if err != nil || len(file.Errors) > 0 {
		t.Fatalf("cannot read %s: %v %v", text, err, file)
	}
	return file.Module.Function("src"), file.Module.Function("tgt")
}
