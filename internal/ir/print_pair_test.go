package ir

import (
	"regexp"
	"strings"
	"testing"
)

// sides reads the two modules of a text that writes a difference as <<source|target>>.
func sides(t *testing.T, text string) (source, target *Function) {
	read := func(side string) *Function {
		file, err := Parse("t.ll", regexp.MustCompile(`<<([^|]*)\|([^|>]*)>>`).ReplaceAllString(strings.ReplaceAll(text, " ~ ", "\n"), side))
		if err != nil || file.Errors != nil {
			t.Fatal(text, err, file)
		}
		return file.Module.Function("f")
	}
	return read("$1"), read("$2")
}

func TestPairTextKeepsWhatSetsTheSidesApart(t *testing.T) {
	const body = "{ ~ ret void ~ }"
	load := func(tail string) string { return "define void @f() { ~ load i8, ptr @g" + tail + " ~ ret void ~ }" }
	for text, want := range map[string]string{
		"define <<|hidden>> void @f() " + body:                                                                                    "hidden",
		`define void @f() <<|unnamed_addr section "s">> ` + body:                                                                  `unnamed_addr section "s"`,
		"define void @f() <<|!a !0>> " + body + ` ~ !0 = !{!"b"}`:                                                                 `!a !`,
		"@g = external <<|dso_local>> global i8 ~ " + load(""):                                                                    "dso_local",
		"@g = global i8 0<<|, sanitize_memtag>> ~ " + load(""):                                                                    "sanitize_memtag",
		`@g = global i8 0 ~ !0 = !{!"a"} ~ ` + load("<<|, !mmra !0>>"):                                                            "!mmra",
		`<<target datalayout = "E"|>> ~ define void @f() ` + body:                                                                 `target datalayout = ""`,
		"@g = constant i8 <<1|2>> ~ define void @f() { ~ <<|load i8, ptr @g>> ~ ret void ~ }":                                     "i8 2",
		"@g = global i8 0 ~ define ptr @f() { ~ ret ptr getelementptr <<|inrange(0, 1)>> (i8, ptr @g) ~ }":                        "inrange(0, 1)",
		"<<|declare noundef half @llvm.fabs.f16(half)>> ~ define void @f() { ~ call half @llvm.fabs.f16(half 0.0) ~ ret void ~ }": "noundef",
	} {
		printed := PairText(sides(t, text))
		file, err := Parse("t.ll", printed)
		if err != nil {
			t.Fatal(printed, err)
		}
		again := PairText(file.Module.Function("f"), file.Target.Function("f"))
		if source, target, _ := strings.Cut(again, "=>"); strings.Contains(source, want) || !strings.Contains(target, want) {
			t.Errorf("the target alone should have %q in\n%s", want, again)
		}
	}
}

func TestPairTextThatOmitsADifferenceIsRefused(t *testing.T) {
	for _, text := range []string{
		"%T = type { <<i8|i16>> } ~ define void @f() { ~ alloca %T ~ ret void ~ }",
		"<<declare void @k()|define void @k() { ret void }>> ~ define void @f() { ~ call void @k() ~ ret void ~ }",
		"$f = comdat <<largest|any>> ~ define void @f() comdat { ~ ret void ~ }",
		`module asm "<<a|b>>" ~ define void @f() { ~ ret void ~ }`,
		`@g = global i8 0 #0 ~ attributes #0 = { "<<a|b>>" } ~ define ptr @f() { ~ ret ptr @g ~ }`,
		`!0 = !{i32 1,!"SemanticInterposition",i32 <<1|0>>} ~ define void @f() { ~ ret void ~ }`,
	} {
		if _, err := Parse("t.ll", PairText(sides(t, text))); err == nil || !strings.Contains(err.Error(), "leaves out") {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestReaderDropsNothingThatCounts(t *testing.T) {
	source, target := sides(t, `; !"SemanticInterposition", i32 1 ~ define void @f() <<gc "a" "gc"="b"|"nocf_check">> { ~ call void @llvm.dbg.other() ~ ret void ~ }`)
	if source.Module.Interposes || source.Attrs.String() != `gc "a"` || target.Attrs.Has("nocf_check") || len(source.Blocks[0].Instrs) != 2 {
		t.Errorf("read as\n%s%s", source, target)
	}
}
