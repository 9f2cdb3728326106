package pairs

import (
	"fmt"
	"strings"
	"testing"

	"fpverify/internal/input/files"
	"fpverify/internal/ir"
)

// module defines a function for each name; "f>g" makes f call g, which is then internal.
func module(names string) files.File {
	var text strings.Builder
	for _, word := range strings.Fields(names) {
		name, callee, calls := strings.Cut(word, ">")
		if calls {
			fmt.Fprintf(&text, "define internal void @%s() { ret void }\n", callee)
			callee = "call void @" + callee + "()"
		}
		fmt.Fprintf(&text, "define void @%s() { %s ret void }\n", name, callee)
	}
	return files.File{Name: "t.ll", Text: text.String()}
}

func outline(set Set) string {
	var words []string
	for _, pair := range set.Pairs {
		if pair.Problem != "" {
			words = append(words, pair.Name+"?")
		} else {
			words = append(words, fmt.Sprintf("%s:%s", pair.Name, pair.Target.Name))
			if len(pair.Source.Blocks) == 0 || len(pair.Target.Blocks) == 0 {
				words = append(words, "(not read)")
			}
		}
	}
	return strings.Join(words, " ") + strings.Repeat(" warning", len(set.Warnings)) + strings.Repeat(" error", len(set.Errors))
}

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		matcher        Matcher
		src, tgt, want string
	}{
		{Matcher{}, "tgt2 src tgt src2 src_x tgt_x", "", "src:tgt src2:tgt2 src_x:tgt_x"},
		{Matcher{}, "src tgt src2 tgt3", "", "src:tgt src2? tgt3?"},
		{Matcher{}, "src>helper tgt stray", "", "src:tgt warning"},
		{Matcher{}, "f g", "", ""},
		{Matcher{Only: Filter{"tgt2"}}, "src tgt src2 tgt2", "", "src2:tgt2"},
		{Matcher{SourceStem: "f", TargetStem: "f_new"}, "f f_new", "", "f:f_new"},
		{Matcher{}, "f g", "g f", "f:f g:g"},
		{Matcher{}, "f g", "f h", "f:f g? h?"},
		{Matcher{}, "src f", "f tgt", "src:tgt f:f"},
		{Matcher{}, "f", "g", "f:g"},
		{Matcher{Only: Filter{"f"}}, "f", "g", "f:g"},
		{Matcher{Only: Filter{"g"}}, "f g h", "f g", "g:g"},
		{Matcher{}, "f>inlined", "f", "f:f warning"},
	} {
		set := c.matcher.InFile(module(c.src))
		if c.tgt != "" {
			set = c.matcher.InFiles(module(c.src), module(c.tgt))
		}
		if got := outline(set); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestSame(t *testing.T) {
	const src = "define float @src(ptr noundef nonnull %p) {\n %v = load float, ptr %p\n %r = fneg float %v\n ret float %r\n}\n"
	for tgt, want := range map[string]bool{
		"(ptr nonnull noundef %0) {\nb:\n %1 = load float, ptr %0, align 4\n %2 = fneg float %1\n ret float %2\n}": true,
		"(ptr nonnull noundef %0) {\nb:\n %1 = load float, ptr %0, align 8\n %2 = fneg float %1\n ret float %2\n}": false,
		"(ptr nonnull noundef %p) {\n %r = load float, ptr %p\n %v = fneg float %r\n ret float %r\n}":              false,
		"(ptr nonnull noundef %p) {\n %v = load float, ptr %p\n %r = fneg nnan float %v\n ret float %r\n}":         false,
	} {
		pair := Matcher{}.InFile(files.File{Text: src + "define float @tgt" + tgt}).Pairs[0]
		if Same(pair.Source, pair.Target) != want {
			t.Errorf("%s: want %v", tgt, want)
		}
	}
}

func TestSameSeesMetadata(t *testing.T) {
	const module = `
define void @f(ptr %p) {
entry:
  br label %loop
loop:
  store i32 0, ptr %p, !tbaa !0, !alias.scope !4, !noalias !5
  br label %loop, !llvm.loop !9, !prof !11
}
!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2}
!2 = !{!"root"}
!3 = distinct !{!3}
!4 = !{!6}
!5 = !{!7}
!6 = distinct !{!6, !3}
!7 = distinct !{!7, !3}
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.unroll.disable"}
!11 = !{!"branch_weights", i32 1}`
	for _, c := range []struct {
		from, to string
		want     bool
	}{
		{"!7", "!70", true},
		{"i32 1}", "i32 2}", true},
		{"unroll.disable", "isvectorized", true},
		{"unroll.disable", "mustprogress", false},
		{`unroll.disable"`, `unroll.followup_all", !{!"llvm.loop.mustprogress"}`, false},
		{`"int"`, `"float"`, false},
		{"!5 = !{!7}", "!5 = !{!6}", false},
		{"!tbaa !0", "!tbaa !0, !llvm.access.group !3", false},
	} {
		read := func(text string) *ir.Function {
			return new(Set).Parse(files.File{Text: text}, Filter(nil).Takes).Module.Function("f")
		}
		if Same(read(module), read(strings.ReplaceAll(module, c.from, c.to))) != c.want {
			t.Errorf("%s to %s: want %v", c.from, c.to, c.want)
		}
	}
}
