package filecheck

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"fpverify/internal/input/files"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

func fixtures(t testing.TB) []txtar.File {
	archive, err := txtar.ParseFile("testdata/targets.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

func TestTargets(t *testing.T) {
	for fixture := range slices.Chunk(fixtures(t), 2) {
		t.Run(fixture[0].Name, func(t *testing.T) {
			set := Reader{}.Pairs(files.File{Name: "t.ll", Text: string(fixture[0].Data)})
			var got strings.Builder
			for _, pair := range set.Pairs {
				lines := []string{pair.Variant, pair.Problem}
				if pair.Target != nil {
					lines = append(lines, strings.TrimSpace(pair.Target.String()))
				}
				for _, line := range append(lines, slices.DeleteFunc(pair.Assumes, func(a string) bool { return strings.Contains(a, "whole line") })...) {
					if line != "" {
						got.WriteString(line + "\n")
					}
				}
			}
			if diff := cmp.Diff(string(fixture[1].Data), got.String()); diff != "" || set.Errors != nil {
				t.Error(set.Errors, diff)
			}
		})
	}
}

func TestTargetHasItsLinesAndDeclarations(t *testing.T) {
	target := Reader{}.Pairs(files.File{Text: string(fixtures(t)[2].Data)}).Pairs[0].Target
	call := target.Blocks[1].Instrs[0]
	if got := call.Call.Callee.Func.String(); call.Pos.Line != 9 || got != "declare float @sqrtf(float)\n" {
		t.Errorf("the call is on line %d, and calls %s", call.Pos.Line, got)
	}
}

func TestLabelLeavesTheLinkersWordsToTheSource(t *testing.T) {
	for label, want := range map[string][]string{"@f(": {"hidden"}, "define float @f(float %x) {": nil} {
		text := "define hidden float @f(float %x) {\n; CHECK-LABEL: " + label + "\n; CHECK-NEXT: ret float %x\n%r = fmul float %x, 1.0\nret float %r\n}"
		if got := (Reader{}).Pairs(files.File{Text: text}).Pairs[0].Target.Linking; !slices.Equal(got, want) {
			t.Errorf("%s: %q, want %q", label, got, want)
		}
	}
}

func TestDeclarationHasTheGroupThatIsShown(t *testing.T) {
	const text = `define float @f(float %x) {
; CHECK-LABEL: @f(
; CHECK-NEXT: %r = call float @k(float %x)
; CHECK-NEXT: ret float %r
  %unused = fmul float %x, 1.0
  %r = call float @k(float %x)
  ret float %r
}
declare float @k(float) #0
attributes #0 = { cold }
; CHECK: declare float @k(float) #[[ATTR0:[0-9]+]]
; CHECK: attributes #[[ATTR0]] = { noreturn }`
	if callee := (Reader{}).Pairs(files.File{Text: text}).Pairs[0].Target.Module.Function("k"); !callee.Attrs.Has("noreturn") {
		t.Errorf("the callee is %s", callee)
	}
}

func TestProofWithAnUnseenGroupIsConditional(t *testing.T) {
	const text = generated + `define float @f(float %x) {
; CHECK-LABEL: @f(
; CHECK-NEXT: %r = call float @k(float %x) #[[ATTR0:[0-9]+]]
; CHECK-NEXT: ret float %r
  %unused = fmul float %x, 1.0
  %r = call float @k(float %x) cold
  ret float %r
}
declare float @k(float)`
	proves := func(context.Context, *ir.Function, *ir.Function) verdict.Result {
		return verdict.Result{Verdict: verdict.Valid}
	}
	r := Reader{}.Pairs(files.File{Text: text}).Pairs[0].Decide(t.Context(), proves)
	if want := []string{"the target has the source's attribute groups"}; r.Verdict != verdict.Conditional || !slices.Equal(r.Assumes, want) {
		t.Errorf("%s, assuming %q", r.Verdict, r.Assumes)
	}
}

func FuzzPairs(f *testing.F) {
	for fixture := range slices.Chunk(fixtures(f), 2) {
		f.Add(string(fixture[0].Data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		text, err := files.Decode([]byte(text))
		if err != nil {
			return
		}
		file := files.File{Name: "t.ll", Text: text}
		for _, pair := range (Reader{All: true}).Pairs(file).Pairs {
			if pair.Problem == "" && (len(pair.Target.Blocks) == 0 || pair.Target.Name != pair.Name || pairs.Same(pair.Source, pair.Target)) {
				t.Errorf("@%s has the target %s", pair.Name, pair.Target)
			}
		}
		if touched := (Reader{}).Touched(file, file).Pairs; len(touched) > 0 {
			t.Errorf("@%s differs from itself", touched[0].Name)
		}
	})
}

func TestGlobalWhoseNumberLosesDigitsHasChanged(t *testing.T) {
	const text = `; RUN: opt -passes=globalopt -S < %s | FileCheck %s
@c = constant i32 10
; CHECK: @c = constant i32 1
define float @f() {
; CHECK-LABEL: @f(
; CHECK-NEXT: [[L:%.*]] = load i32, ptr @c
; CHECK-NEXT: [[R:%.*]] = sitofp i32 [[L]] to float
; CHECK-NEXT: ret float [[R]]
  %l = load i32, ptr @c
  %r = uitofp i32 %l to float
  ret float %r
}
`
	target := Reader{}.Pairs(files.File{Name: "t.ll", Text: text}).Pairs[0].Target
	if got := target.Module.Global("c").Init.Ref(); got != "1" {
		t.Errorf("the target's @c is %s", got)
	}
}
