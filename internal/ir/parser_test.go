package ir

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestErrorPositions(t *testing.T) {
	// "§" marks the place.
	for text, want := range map[string]string{
		"define float @f(float %x) {\n  %r = fadd double §%x, 1.0\n  ret float %r\n}": "'%x' has type 'float', not 'double'",
		"define float @f() {\n  ret float §%y\n}":                                     "use of undefined value '%y'",
		"define float @f() {\n  ret float §1\n}":                                      "needs a decimal point",
		"define i8 @f() {\n  §%r = add i8 %r, 1\n  ret i8 %r\n}":                      "not defined on every path",
		"define void @f() {\n  %r = add §nnan i8 1, 1\n  ret void\n}":                 "add cannot have the flag 'nnan'",
		"define void @f() {\n  %r = add i8 1, 1\n§}":                                  "must end in a terminator",
		"define void §@f() {\n  ret void\n":                                           "no closing '}'",
		"; one\r\n/* two\r\n*/ @g = global §flaot 1.0\r\n":                            "expected a type, found 'flaot'",
		"@s = global [1 x i8] c\"\n\"\n§“":                                            "unexpected character '“'",
		"declare void @f(float§":                                                      "but the text ends",
	} {
		before, after, _ := strings.Cut(text, "§")
		pos := Pos{strings.Count(before, "\n") + 1, len(before) - strings.LastIndexByte(before, '\n')}
		_, err := read(before + after)
		if e := (*Error)(nil); !errors.As(err, &e) || e.Pos != pos || !strings.Contains(e.Msg, want) {
			t.Errorf("%q: got %v\nwant %q at %v", text, err, want, pos)
		}
	}
}

func TestErrorShowsLineAndCaret(t *testing.T) {
	_, err := read("define void @f() {\n\t%\"é\" = fneg float oops\n}")
	const want = "t.ll:2:21: error: expected a value, found 'oops'\n\t%\"é\" = fneg float oops\n\t                  ^"
	if err == nil || err.Error() != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func TestFaultCostsOneFunction(t *testing.T) {
	const good = "define i8 @%s() {\n  ret i8 0\n}\n"
	for _, body := range []string{"ret i16 0\n}", "ret i8 \"\n}", "ret i8 0", "ret { i8 0\n}", "§\n}", "#dbg_value(\n}"} {
		file, err := Parse("t.ll", fmt.Sprintf(good+"define i8 @bad() {\n%s\n"+good+"!0 = !{!\"\"}", "a", body, "z"))
		if err != nil {
			t.Fatalf("%q: %v", body, err)
		}
		m := file.Module
		if bad := m.Function("bad"); len(file.Errors) != 1 || bad.Err != file.Errors[0] || bad.Blocks != nil || !bad.IsDefinition() {
			t.Errorf("%q: errors %v, function %+v", body, file.Errors, bad)
		}
		if m.Function("a").Blocks == nil || m.Function("z").Blocks == nil || m.Function("z").Pos.Line != 6+strings.Count(body, "\n") {
			t.Errorf("%q lost or moved a neighbour", body)
		}
	}
}

func TestParseOnlyFollowsCalls(t *testing.T) {
	file, err := ParseOnly("t.ll", `
define void @leaf() { call void @wanted() ret void }
define void @other() { nonsense }
define void @wanted() { call void @middle() ret void }
define void @middle() { call void @leaf() ret void }`, func(name string) bool { return name == "wanted" })
	if err != nil || len(file.Errors) > 0 {
		t.Fatal(err, file)
	}
	for _, f := range file.Module.Functions {
		if skip := f.Name == "other"; f.Skipped != skip || (f.Blocks == nil) != skip {
			t.Errorf("@%s: skipped %v, %d blocks", f.Name, f.Skipped, len(f.Blocks))
		}
	}
}

const loop = `%pair = type { float, i32 }
@table = constant %pair { float 1.0, i32 2 }
@unused = global i8 0
declare void @unrelated()
define float @helper() {
  %t = load float, ptr @table
  ret float %t
}
define float @f(float nofpclass(nan ninf) %x, i8 range(i8 -2, 3)) #0 {
  br label %loop
loop:
  %sum = phi float [ %x, %1 ], [ %next, %loop ]
  call void @llvm.dbg.value(metadata float %sum, metadata !1, metadata !DIExpression())
    #dbg_value(float %sum, !1, !DIExpression(), !1)
  %step = call nnan float @helper() #0, !fpmath !0, !dbg !1
  %next = call float @llvm.maximum.f32(float noundef %sum, float 2.0)
  br i1 true, label %loop, label %exit
exit:
  ret float %next
}
attributes #0 = { denormal_fpenv(preservesign|ieee, float: dynamic) }
!0 = !{float 2.5}
!1 = !DILocation(line: 1, scope: !1)
`

func TestStructure(t *testing.T) {
	for _, text := range []string{loop, strings.ReplaceAll(loop, "\n", "\r\n"), strings.ReplaceAll(loop, "\n", "\r"), strings.TrimSpace(strings.ReplaceAll(loop, "  ", "\t"))} {
		m := mustRead(t, text)
		f := m.Function("f")
		id := len(f.Params)
		for _, b := range f.Blocks {
			for _, in := range b.Instrs {
				if in.ID != id || in.Def != in {
					t.Errorf("%s has ID %d, want %d", in, in.ID, id)
				}
				id++
			}
		}
		body := f.Blocks[1].Instrs
		phi, step, next, bounds := body[0], body[1], body[2], f.Params[1].Attrs.Get("range")
		for what, ok := range map[string]bool{
			"locals":         f.Locals == 8 && id == 8,
			"numbered names": f.Params[1].Name == "0" && f.Blocks[0].Name == "1",
			"forward use":    phi.Args[1] == &next.Value && phi.Args[0] == &f.Params[0].Value && phi.Targets[1] == f.Blocks[1],
			"position":       phi.Pos.Line == 12,
			"nofpclass":      f.Params[0].Attrs.Get("nofpclass").Int == 7,
			"range":          bounds.Lo.Int64() == 254 && bounds.Hi.Int64() == 3,
			"groups":         f.Attrs.Get("denormal_fpenv").Text == "preservesign|ieee, float: dynamic" && step.Call.Attrs.Has("denormal_fpenv"),
			"callee":         step.Call.Callee.Func == m.Function("helper") && step.Flags == NNaN,
			"metadata":       step.Metadata[0].Args[0].Bits.Int64() == 0x40200000 && len(step.Metadata) == 1,
			"intrinsic":      next.Call.Callee.Func == m.Function("llvm.maximum.f32") && next.Call.Callee.Func.Intrinsic == "maximum",
		} {
			if !ok {
				t.Errorf("wrong %s", what)
			}
		}
	}
}

func TestStandaloneOfEditedClone(t *testing.T) {
	f := mustRead(t, loop).Function("f")
	before, g := f.String(), f.Clone()
	if g.String() != before {
		t.Fatalf("the clone of\n%s\nis\n%s", before, g)
	}
	body := g.Blocks[1].Instrs
	g.Params[0].Name, g.Params[0].Attrs[0].Int, g.Blocks[1].Name = "y", 3, "again"
	body[2].Name, body[2].Flags, body[2].Call.ArgAttrs[0] = "later", NSZ, nil
	body[2].Args[1].Bits.SetInt64(0)
	if f.String() != before {
		t.Errorf("editing the clone changed the original to\n%s", f)
	}
	text := g.Standalone()
	for _, want := range []string{
		"nofpclass(nan) %y", "[ %y, %1 ], [ %later, %again ]", "call nsz float @llvm.maximum.f32(float %sum, float 0.000000e+00)",
		`"denormal-fp-math"="preserve-sign,ieee" "denormal-fp-math-f32"="dynamic,dynamic"`, "define float @helper",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	if message, ok := run(t, text, "llvm-as-22"); !ok || strings.Contains(text, "@un") {
		t.Errorf("%s\n%.300q", text, message)
	}
}

const alivePairs = `
----------------------------------------
declare void @use(float)

define float @src(float %x, float nofpclass(3) %y) noundef denormal-fp-math=preserve-sign,ieee {
#0:
  %#1 = fmax nnan float %x, 0x3f800000
  %t = trunc float %#1
  %c = is.fpclass float %t, i32 3
  %n = fptosi_sat float %y to i16
  %b = trunc nuw i16 %n to i8
  %a = abs i8 %b, 1
  call void @use(noundef float -inf)
  ret float %t
}
=>
declare void @use(float)

define float @tgt(float %x, float %y) {
  %v = shufflevector <2 x float> { 1.000000, poison }, <2 x float> poison, 1, 4294967295
  %r = fma float %x, float %y, float -0.000000
  assume i1 0
}
Transformation doesn't verify!

ERROR: Value mismatch

Example:
float %x = #x7f808000 (SNaN)

----------------------------------------
define half @src() {
  ret half 0x3c00
}
=>
define half @tgt() {
  ret float 1.0
}
Transformation seems to be correct!
`

func TestAlive2Notation(t *testing.T) {
	file, err := Parse("t.ll", alivePairs)
	if err != nil {
		t.Fatal(err)
	}
	if len(file.Errors) != 1 || file.Target.Function("src.2").Err != file.Errors[0] || file.Module.Function("src.2").Err != nil {
		t.Fatalf("want one error, in the second target: %v", file.Errors)
	}
	got := file.Module.Function("src").String() + file.Target.Function("src").String() + file.Module.Function("src.2").String()
	const want = `define noundef float @src(float %x, float nofpclass(nan) %y) "denormal-fp-math"="preserve-sign,ieee" {
"#0":
  %"#1" = call nnan float @llvm.maxnum(float %x, float 1.000000e+00)
  %t = call float @llvm.trunc(float %"#1")
  %c = call i1 @llvm.is.fpclass(float %t, i32 3)
  %n = call i16 @llvm.fptosi.sat(float %y)
  %b = trunc nuw i16 %n to i8
  %a = call i8 @llvm.abs(i8 %b, i1 true)
  call void @use(float noundef 0xFFF0000000000000)
  ret float %t
}
define float @src(float %x, float %y) {
  %v = shufflevector <2 x float> <float 1.000000e+00, float poison>, <2 x float> poison, <2 x i32> <i32 1, i32 poison>
  %r = call float @llvm.fma(float %x, float %y, float -0.000000e+00)
  unreachable
}
define half @src.2() {
  ret half 0xH3C00
}
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	for _, m := range []*Module{file.Module, file.Target} {
		if message, ok := run(t, m.Function("src").Standalone(), "llvm-as-22"); !ok {
			t.Error(message)
		}
	}
	if file, err := Parse("t.ll", "; x * 1 => x\n; }\n; => y"); err != nil || file.Target != nil {
		t.Errorf("an arrow in a comment gave %v, %v", file, err)
	}
}

func TestLimits(t *testing.T) {
	const deep = 100 * MaxNesting
	doubling, chain, wide := "%t0 = type { i8 }\n", "", "@g = global [20000 x i65536] ["+strings.Repeat("i65536 -1, ", 20000)
	for i := range 64 {
		doubling += fmt.Sprintf("%%t%d = type { %%t%d, %%t%[2]d }\n", i+1, i)
	}
	for i := range 2 * MaxNesting {
		chain += fmt.Sprintf("%%t%d = type { %%t%d }\n", i, i+1)
	}
	var attrs []string
	for i := range MaxAttributes + 1 {
		attrs = append(attrs, fmt.Sprintf(`"%d"`, i))
	}
	for _, c := range []struct{ text, want string }{
		{strings.Repeat(" ", MaxFileSize+1), "larger than"},
		{"@g = global " + strings.Repeat("[1 x ", deep), "nested"},
		{"@g = global " + strings.Repeat("void (", deep), "nested"},
		{"@g = global " + strings.Repeat(`target("a", `, deep), "nested"},
		{"@g = global " + strings.Repeat("i8 add (", deep), "nested"},
		{"!0 = " + strings.Repeat("!{", deep), "nested"},
		{chain + fmt.Sprintf("%%t%d = type {}", 2*MaxNesting), "nested"},
		{doubling, "members"},
		{"@g = external global [4000000000 x [4000000000 x i8]]", "bytes"},
		{fmt.Sprintf("@g = global i%d 0", MaxIntBits+1), "bits"},
		{fmt.Sprintf("@g = global <%d x i1> undef", MaxLanes+1), "limit"},
		{"@g = global i8 " + strings.Repeat("9", MaxIntBits), "digits"},
		{"declare void @f(void (" + strings.Repeat("i8,", MaxItems), "types, constants and instructions"},
		{wide, "wide constants"},
		{"declare void @f() " + strings.Join(attrs, " "), "attributes"},
	} {
		if _, err := read(c.text); err == nil || !strings.Contains(err.(*Error).Msg, c.want) || len(err.Error()) > 2000 {
			t.Errorf("%.40q: got %.300v, want a short error with %q", c.text, err, c.want)
		}
	}
	mustRead(t, fmt.Sprintf("@g = global <%d x i%d> undef", MaxLanes, MaxIntBits)+strings.Repeat("/**/ ", 1<<20))
}

// FuzzParse checks that nothing panics, and that what is read can be printed and read again.
func FuzzParse(f *testing.F) {
	for _, s := range append(samples(f), sample{text: loop}, sample{text: alivePairs}) {
		f.Add(s.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Parse("t.ll", text)
		if err != nil || len(file.Errors) > 0 {
			if err == nil {
				err = file.Errors[0]
			}
			if !strings.HasSuffix(err.Error(), "^") {
				t.Errorf("no caret in %v", err)
			}
			return
		}
		for _, m := range slices.DeleteFunc([]*Module{file.Module, file.Target}, func(m *Module) bool { return m == nil }) {
			if _, err := read(m.String()); err != nil {
				t.Errorf("cannot read what was printed:\n%s\n%v", m, err)
			}
			for _, fn := range m.Functions {
				if clone := fn.Clone(); clone.String() != fn.String() {
					t.Errorf("the clone of\n%s\nis\n%s", fn, clone)
				}
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	const function = `; max(-x, -y) --> -min(x, y)
define <2 x float> @test%d(<2 x float> %%x, <2 x float> nofpclass(nan) %%y) {
; CHECK-LABEL: @test%[1]d(
; CHECK-NEXT:    [[MIN:%%.*]] = call nsz <2 x float> @llvm.minimum.v2f32(<2 x float> [[X:%%.*]], <2 x float> [[Y:%%.*]])
; CHECK-NEXT:    [[R:%%.*]] = fmul <2 x float> [[MIN]], splat (float -2.000000e+00)
; CHECK-NEXT:    ret <2 x float> [[R]]
;
  %%nx = fneg <2 x float> %%x
  %%ny = fneg <2 x float> %%y
  %%max = call nsz <2 x float> @llvm.maximum.v2f32(<2 x float> %%nx, <2 x float> %%ny)
  %%r = fmul <2 x float> %%max, <float 2.0, float 2.0>
  ret <2 x float> %%r
}

`
	for _, c := range []struct {
		name      string
		functions int
		wanted    bool
	}{{"pair", 2, true}, {"file", 200, true}, {"skipped", 200, false}} {
		var text strings.Builder
		for i := range c.functions {
			fmt.Fprintf(&text, function, i)
		}
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(text.Len()))
			b.ReportAllocs()
			for b.Loop() {
				if file, err := ParseOnly("t.ll", text.String(), func(string) bool { return c.wanted }); err != nil || len(file.Errors) > 0 {
					b.Fatal(err, file)
				}
			}
		})
	}
}
