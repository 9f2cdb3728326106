package playground

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// define returns a function of %x with that body, whose lines are parted by bars.
func define(name, body string) string {
	return fmt.Sprintf("define half @%s(half %%x) {\n  %s\n}\n", name, strings.ReplaceAll(body, " | ", "\n  "))
}

func keeps(name string) string   { return define(name, "ret half %x") }
func negates(name string) string { return define(name, "%r = fneg half %x | ret half %r") }
func calls(name, callee string) string {
	return define(name, "%r = call half @"+callee+"(half %x) | ret half %r")
}

func TestPairing(t *testing.T) {
	whole := keeps("src1") + negates("tgt1")
	for _, c := range []struct{ source, target, want string }{
		{keeps("a"), keeps("b"), "a b"},
		{keeps("src") + keeps("z"), keeps("tgt") + keeps("y"), "src tgt, z y"},
		{whole, whole, "src1 tgt1; 2 left"},
		{keeps("a") + keeps("b"), keeps("b") + keeps("a"), "a a, b b"},
		{keeps("a") + keeps("b"), keeps("c") + keeps("d"), "b d; 2 left"},
		{keeps("h") + calls("f", "h"), keeps("h") + keeps("f"), "f f; 1 left"},
		{keeps("f"), keeps("f") + calls("g", "f"), "f g"},
		{keeps("src") + keeps("src2"), keeps("tgt") + keeps("tgt3"), "src tgt; 2 left"},
		{calls("a", "b") + calls("b", "a"), keeps("c"), "b c"},
		{whole, keeps("tgt1"), "the source holds @src1 and @tgt1: put each side into its own editor"},
	} {
		r, err := question{Source: c.source, Target: c.target}.read()
		var names []string
		for _, w := range r.rewrites {
			names = append(names, w.source.Name+" "+w.target.Name)
		}
		got := strings.Join(names, ", ")
		if err != nil {
			got = err.Error()
		} else if len(r.unpaired) > 0 {
			got += fmt.Sprintf("; %d left", len(r.unpaired))
		}
		if got != c.want {
			t.Errorf("%s=>\n%sgot %q, want %q", c.source, c.target, got, c.want)
		}
	}
}

// checkWhole answers about a text with both sides, as the page does after a paste.
func checkWhole(t *testing.T, text string) finding {
	t.Helper()
	p := patient(t)
	d, err := p.split(t.Context(), paste{text})
	if err != nil {
		t.Fatal(err)
	}
	f, err := p.check(t.Context(), question{Source: d.Source, Target: d.Target})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestAPasteKeepsWhatItsSidesShare(t *testing.T) {
	const flushing = `attributes #0 = { "denormal-fp-math"="preserve-sign" }`
	pair := strings.ReplaceAll(define("src", "%r = fadd half %x, -0.0 | ret half %r")+keeps("tgt"), "%x) {", "%x) #0 {")
	for text, want := range map[string]verdict.Verdict{
		pair + flushing:                                                       verdict.Invalid,
		pair + "attributes #0 = { nounwind }":                                 verdict.Valid,
		"See:\n```llvm\n" + pair + flushing + "\n```":                         verdict.Invalid,
		negates("h") + calls("src", "h") + negates("tgt"):                     verdict.Valid,
		keeps("f") + "=>\n" + keeps("f") + keeps("g") + "=>\n" + negates("g"): verdict.Invalid,
	} {
		if f := checkWhole(t, text); f.Verdict != want {
			t.Errorf("%s\ngot %s, want %s: %s", text, f.Verdict, want, f.Reason)
		}
	}
}

func TestAPasteKeepsItsAssumptions(t *testing.T) {
	pair := keeps("src") + keeps("tgt")
	shown := " " + strings.ReplaceAll(strings.TrimSpace(pair), "\n", "\n ") + "\n"
	const prose = "With target triple = \"sparc\":\n```llvm\n"
	for text, want := range map[string]string{
		"@@ -9,7 +9,6 @@\n-; gone\n" + shown:                                   "the diff leaves out",
		"@@ -9,6 +9,7 @@\n+; no target triple, no target datalayout\n" + shown: "the diff leaves out",
		prose + pair + "```": "on line 1, which is not read",
		prose + "; target triple = \"sparc\"\n" + pair + "```": "on line 1, which is not read",
		prose + keeps("f") + "=>\n" + keeps("f") + "```":       "on line 1, which is not read",
	} {
		if f := checkWhole(t, text); f.Verdict != verdict.Conditional || len(f.Assumes) != 1 || !strings.Contains(f.Assumes[0], want) {
			t.Errorf("%s\ngot %s, assuming %q", text, f.Verdict, f.Assumes)
		}
	}
	if f := checkWhole(t, "@@ -1,7 +1,6 @@\n-; gone\n"+shown); f.Verdict != verdict.Valid {
		t.Errorf("a diff from line 1 on: got %s, assuming %q", f.Verdict, f.Assumes)
	}
}

func TestEachPairOfAReportKeepsItsModule(t *testing.T) {
	part := func(helper string) string {
		return ir.Rule + "\n" + helper + "=>\n" + helper + calls("f", "h") + "=>\n" + keeps("f")
	}
	report := part(keeps("h")) + part(define("h", "ret half 1.0")) + part(define("h", "%r = fadd half %x, -0.0 | ret half %r"))
	f := checkWhole(t, report)
	if len(f.Pairs) != 3 || f.Pairs[0].Verdict != verdict.Valid || f.Pairs[1].Verdict != verdict.Invalid || f.Source != "f.2" {
		t.Fatalf("got %+v", f)
	}
	q := question{Source: keeps("f") + moduleRule + define("g", "%r = fsub half -0.0, %x | ret half %r"), Pair: "g"}
	q.Target = keeps("f") + moduleRule + define("g", "%r = fneg nnan half %x | ret half %r")
	mends, err := patient(t).suggest(t.Context(), plea{question: q})
	if err != nil || len(mends) == 0 {
		t.Fatalf("got %v, %v", mends, err)
	}
	f, err = patient(t).check(t.Context(), question{Source: mends[0].Source, Target: mends[0].Target})
	if err != nil || len(f.Pairs) != 2 || f.Verdict != verdict.Valid {
		t.Errorf("after %+v: got %+v, %v", mends[0], f, err)
	}
}

func TestAPasteKeepsWhatTheLinkerIsTold(t *testing.T) {
	if f := checkWhole(t, keeps("f")+"=>\n"+strings.Replace(keeps("f"), "define", "define hidden", 1)); f.Verdict != verdict.Unsupported {
		t.Errorf("got %s", f.Verdict)
	}
}

func TestWhatIsNotModelledIsMarked(t *testing.T) {
	f := checkWhole(t, keeps("src")+define("tgt", "%p = alloca i8 | %r = va_arg ptr %p, half | ret half %r"))
	if f.Verdict != verdict.Unsupported || len(f.Marks) != 1 || f.Marks[0].Side != "target" || f.Marks[0].Line != 3 || f.Marks[0].Column != 2 {
		t.Errorf("got %+v", f)
	}
}

func TestNearestIntrinsic(t *testing.T) {
	for name, want := range map[string]string{
		"llvm.fbas.f32": "llvm.fabs.f32", "llvm.sqr.f32": "llvm.sqrt.f32", "llvm.copyssign.f16": "llvm.copysign.f16",
		"llvm.minnun.f64": "llvm.minnum.f64", "llvm.stacksave.p0": "", `llvm.a"b`: "",
	} {
		if got := nearestIntrinsic(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

// nest adds %x twice in each of two rounds. The target's sum is off from the second round on.
const nest = `define half @NAME(half %x) {
entry:
  br label %outer
outer:
  %i = phi i8 [ 0, %entry ], [ %i1, %latch ]
  %start = phi half [ 0.0, %entry ], [ %sum, %latch ]
  br label %inner
inner:
  %j = phi i8 [ 0, %outer ], [ %j1, %inner ]
  %old = phi half [ %start, %outer ], [ %sum, %inner ]
  %late = icmp eq i8 %i, 1
  %step = select i1 %late, half STEP, half 1.0
  %sum = fadd half %old, %step
  %j1 = add i8 %j, 1
  %again = icmp ult i8 %j1, 2
  br i1 %again, label %inner, label %latch
latch:
  %i1 = add i8 %i, 1
  %more = icmp ult i8 %i1, 2
  br i1 %more, label %outer, label %exit
exit:
  ret half %sum
}
`

func TestIterationsOfANest(t *testing.T) {
	f := checkWhole(t, strings.NewReplacer("NAME", "src", "STEP", "1.0").Replace(nest)+strings.NewReplacer("NAME", "tgt", "STEP", "2.0").Replace(nest))
	if f.Picture == nil || f.Picture.Parting != "The runs first differ in iteration 2.1 of %inner, at %step." {
		t.Fatalf("got %+v", f.Picture)
	}
	var labels []string
	for _, step := range f.Picture.Source.Steps {
		labels = append(labels, strings.TrimPrefix(step.Iteration, "iteration "))
	}
	const want = "1 of %outer, 1.1 of %inner, 1.2 of %inner, 1 of %outer, 2 of %outer, 2.1 of %inner, 2.2 of %inner, 2 of %outer"
	if got := strings.Join(slices.Compact(labels), ", "); got != want {
		t.Errorf("got %s", got)
	}
}

func TestASampleReadsAndWritesAnObject(t *testing.T) {
	const body = "(ptr %p, ptr %q) {\n%x = load float, ptr %p\n%y = fneg float %x\nstore float %y, ptr %q\nret void\n}\n"
	f := checkWhole(t, "define void @src"+body+"define void @tgt"+body)
	if f.Picture == nil || f.Picture.Outcome != same || len(f.Picture.Target.Steps) != 3 {
		t.Fatalf("got %+v", f.Picture)
	}
	if store := f.Picture.Target.Steps[2]; store.Address == "" || store.Lanes[0].Meaning != "-1.5" {
		t.Errorf("got %+v", store)
	}
}

func TestALicensedSampleShowsTheDifference(t *testing.T) {
	f := checkWhole(t, define("src", "%r = fdiv arcp half %x, 3.0 | ret half %r")+define("tgt", "%r = fmul arcp half %x, 0xH3555 | ret half %r"))
	if p := f.Picture; p == nil || p.Outcome != assumed || p.Matches || p.Source.Result[0].Constant == p.Target.Result[0].Constant {
		t.Errorf("got %s, %+v", f.Verdict, p)
	}
}

func TestALoopPastItsBoundIsNotPictured(t *testing.T) {
	const loop = `define half @f(half %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %old = phi half [ %x, %entry ], [ %sum, %loop ]
  %sum = fadd half %old, 1.0
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %exit
exit:
  ret half %sum
}`
	for _, count := range []string{"3", "1000"} {
		f, err := patient(t).trace(t.Context(), question{Source: loop, Target: loop, Inputs: []string{"0.0", count}})
		if err != nil || !f.Verdict.Holds() {
			t.Fatalf("%s rounds: got %+v, %v", count, f, err)
		}
		if p := f.Picture; p == nil && count == "3" || p != nil && p.Target.Result[0].Meaning != count+".0" {
			t.Errorf("%s rounds: got %+v", count, p)
		}
	}
}

func TestARunEndsInTheIterationOfItsFault(t *testing.T) {
	source := strings.NewReplacer("NAME", "src", "STEP", "1.0").Replace(nest)
	target := strings.NewReplacer("@src", "@tgt", "  %j1 =", "  %left = sub i8 1, %i\n  %q = udiv i8 1, %left\n  %j1 =").Replace(source)
	f := checkWhole(t, source+target)
	if f.Picture == nil || f.Picture.Target.UB == "" {
		t.Fatalf("got %+v", f)
	}
	if last := f.Picture.Target.Steps[len(f.Picture.Target.Steps)-1]; last.Iteration != "iteration 2.1 of %inner" || !strings.HasPrefix(last.Code, "%left") {
		t.Errorf("the run ends at %+v", last)
	}
}

// counts adds 1 in each of %n rounds, and another step in round 41.
func counts(name, step string) string {
	return "define float @" + name + `(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = phi float [ 0.0, %entry ], [ %sum, %loop ]
  %late = icmp eq i32 %i, 40
  %step = select i1 %late, float ` + step + `, float 1.0
  %sum = fadd float %old, %step
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %sum
}
`
}

func TestAnAbridgedRunNumbersNoIterations(t *testing.T) {
	q := question{Source: counts("src", "1.0"), Target: counts("tgt", "2.0")}
	for count, parting := range map[string]string{"41": "The runs first differ in iteration 41, at %step.", "100": ""} {
		q.Inputs = []string{count}
		f, err := patient(t).trace(t.Context(), q)
		if err != nil || f.Picture == nil || f.Picture.Parting != parting {
			t.Fatalf("%s rounds: got %+v, %v", count, f.Picture, err)
		}
		run := f.Picture.Source
		numbered := slices.ContainsFunc(run.Steps, func(r row) bool { return r.Iteration != "" })
		if noted := slices.Contains(run.Notes, "Iterations of the loop at line 5: "+count+"."); numbered == noted || noted != (parting == "") {
			t.Errorf("%s rounds: numbered is %v, with the notes %q", count, numbered, run.Notes)
		}
	}
}

func TestAnUndecidedRunIsNoCounterexample(t *testing.T) {
	f, err := patient(t).trace(t.Context(), question{
		Source: "define float @src(float %x) {\n%r = fdiv float %x, 3.0, !fpmath !0\nret float %r\n}\n!0 = !{float 2.5}",
		Target: "define float @tgt(float %x) {\n%r = fmul float %x, 0x3FD5555560000000\nret float %r\n}",
		Inputs: []string{"5.0"},
	})
	if err != nil || f.Verdict == verdict.Invalid || f.Picture != nil && f.Picture.Outcome == differs {
		t.Errorf("got %s, %+v, %v", f.Verdict, f.Picture, err)
	}
}
