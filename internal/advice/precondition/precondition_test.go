package precondition

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"fpverify/internal/advice"
	"fpverify/internal/advice/attempt"
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/verdict"
	"fpverify/refine"
	"fpverify/smt"
)

// unhurried limits the work and not the time, so the outcome is the same on any machine.
var unhurried = verdict.Options{Timeout: 10 * time.Hour, Effort: smt.Limited}

func find(t testing.TB, module *ir.Module, opts verdict.Options) []advice.Suggestion {
	t.Helper()
	series, stop := attempt.Start(t.Context(), opts)
	defer stop()
	return Find(series, module.Function("src"), module.Function("tgt"))
}

func read(t testing.TB, text string) *ir.Module {
	t.Helper()
	file, err := ir.Parse("fold.ll", text)
	if err != nil || len(file.Errors) > 0 {
		t.Fatalf("cannot read %s: %v %v", text, err, file)
	}
	return file.Module
}

// pasted puts lines at the top of a function, as a user would.
func pasted(text, function string, lines []string) string {
	header := regexp.MustCompile(`(?m)^define .*@` + function + `\(.*\{\n`)
	return header.ReplaceAllStringFunc(text, func(line string) string { return line + strings.Join(lines, "\n") + "\n" })
}

func folds(t testing.TB) map[string]string {
	paths, _ := filepath.Glob("testdata/*.ll")
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[strings.TrimSuffix(filepath.Base(path), ".ll")] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	if len(texts) < 10 {
		t.Fatalf("only %d folds", len(texts))
	}
	return texts
}

// Each file holds a fold of InstCombine without its test of the constants, and that test as @llvm.
func TestAsWeakAsInstCombine(t *testing.T) {
	long := []string{"fadd-sitofp", "fcmp-fpext", "fcmp-fsub-sitofp", "fcmp-infinity", "fdiv-to-fmul", "fptoui-fadd", "fptrunc-fadd", "select-to-copysign"}
	notWeakest := []string{"fadd-sitofp", "fcmp-fpext", "fcmp-fsub-sitofp", "fcmp-sqrt-zero", "fdiv-to-fmul", "fptrunc-fadd"}
	for name, text := range folds(t) {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && slices.Contains(long, name) {
				t.Skip("takes a second or more")
			}
			found := find(t, read(t, text), unhurried)
			if len(found) == 0 {
				t.Fatal("no precondition")
			}
			p := found[0].Precondition
			if !p.Weakest && !slices.Contains(notWeakest, name) {
				t.Errorf("%s: not proved to be the weakest", p.Words)
			}
			mended := read(t, pasted(text, "src", p.IR))
			if r := refine.Pair(t.Context(), mended.Function("src"), mended.Function("tgt"), unhurried); r.Verdict != verdict.Valid || len(r.Warnings) > 0 {
				t.Errorf("%s, pasted: %s %q", p.Words, r.Verdict, r.Warnings)
			}

			// Where LLVM's test passes, our assumption must not be undefined behaviour.
			theirs := read(t, text).Function("llvm")
			returned := theirs.Blocks[0].Instrs[len(theirs.Blocks[0].Instrs)-1]
			edit.CallIntrinsic(theirs, returned, "", "assume", edit.Void, returned.Args[0])
			ours := read(t, pasted(text, "llvm", p.IR)).Function("llvm")
			opts := unhurried
			opts.NoPoisonInputs = true
			if r := refine.Pair(t.Context(), theirs, ours, opts); r.Verdict != verdict.Valid || len(r.Warnings) > 0 {
				t.Errorf("LLVM's test does not imply that %s: %s %q", p.Words, r.Verdict, r.Warnings)
			}
		})
	}
}

// At half, each value of the constant can be tried. The precondition must admit none for which the
// fold fails, and the weakest must admit all for which it holds and gives a value.
func TestPreconditionsAgreeWithEachConstant(t *testing.T) {
	step := 13 // its multiples meet every binade, and all last digits
	if testing.Short() {
		step = 331
	}
	for want, text := range map[string]string{
		"%C has its sign bit clear": `
define half @src(half %x, half %C) {
  %r = call half @llvm.copysign.f16(half %x, half %C)
  ret half %r
}
define half @tgt(half %x, half %C) {
  %r = call half @llvm.fabs.f16(half %x)
  ret half %r
}`,
		"-128 <= %C <= 127 and %C is an integer": `
define i1 @src(i8 %x, half %C) {
  %f = sitofp i8 %x to half
  %r = fcmp oeq half %f, %C
  ret i1 %r
}
define i1 @tgt(i8 %x, half %C) {
  %whole = fptosi half %C to i8
  %r = icmp eq i8 %x, %whole
  ret i1 %r
}`,
		"-2^-12 <= %C < 0.9375": `
define i8 @src(i8 %x, half %C) {
  %f = uitofp i8 %x to half
  %sum = fadd half %f, %C
  %r = fptoui half %sum to i8
  ret i8 %r
}
define i8 @tgt(i8 %x, half %C) {
  ret i8 %x
}`,
	} {
		module := read(t, text)
		found := find(t, module, unhurried)
		if len(found) != 1 || found[0].Precondition.Words != want || !found[0].Precondition.Weakest {
			t.Errorf("want the weakest, %s; got %+v", want, found[0].Precondition)
			continue
		}
		series, stop := attempt.Start(t.Context(), unhurried)
		for n := range 1 << 16 {
			if n%step != 0 && (n+1)%2048 > 2 { // and the neighbours of every other power of two
				continue
			}
			at := func(f *ir.Function) *ir.Function {
				f = f.Clone()
				edit.Replace(f, &f.Params[1].Value, edit.Int(f.Params[1].Type, int64(n)))
				return f
			}
			source := at(module.Function("src"))
			useful := series.Check(source, at(module.Function("tgt"))).Verdict == verdict.Valid && series.Meaningful(source)
			if admitted := series.Meaningful(at(found[0].Source)); admitted != useful {
				t.Errorf("%s: at %#04x it is %v, and the fold %v", want, n, admitted, useful)
				break
			}
		}
		stop()
	}
}

// The claim that a fold fails outside a condition must not hold for one that is too strong.
func TestTooStrongIsNotWeakest(t *testing.T) {
	module := read(t, folds(t)["fcmp-sitofp-equal"])
	series, stop := attempt.Start(t.Context(), unhurried)
	defer stop()
	source, target := module.Function("src"), module.Function("tgt")
	l := &learner{vocabulary: vocabularyOf(source, target, []int{1}), source: source, target: target, series: series, quick: series.Quick()}
	all := l.condition(l.find()...)
	constant := func(w *writer) *ir.Value { return &w.f.Params[1].Value }
	truncated := func(w *writer) *ir.Value { return w.converted(constant(w), ir.IntOf(32)) }
	witnesses := []witness{{args: []operand{truncated, constant}}, {args: []operand{truncated, constant}, spoils: true}}
	for _, c := range []struct {
		condition
		witnesses []witness
		want      verdict.Verdict
	}{
		{all, witnesses, verdict.Valid},
		{all, witnesses[:1], verdict.Invalid},
		{allOf([]condition{all, l.subjects[0].withSignBit(false)}), witnesses, verdict.Invalid},
		// Poison in the target is no failure where the source is poison too.
		{condition{write: fixed(truth(false))}, []witness{{[]operand{fixed(&ir.Value{Kind: ir.Poison, Type: ir.IntOf(32)}), constant}, true}}, verdict.Invalid},
	} {
		if got := l.failsOutside(series, c.condition, c.witnesses, nil).Verdict; got != c.want {
			t.Errorf("outside %q, with %d witnesses: %s, want %s", c.words, len(c.witnesses), got, c.want)
		}
	}
}

// alwaysTrue returns the fold of a test to true.
func alwaysTrue(attribute, test string) string {
	header := "(half %x, half %C1, half %C2) " + attribute + " {\n"
	return "define i1 @src" + header + test + "\nret i1 %r\n}\ndefine i1 @tgt" + header + "ret i1 true\n}\n"
}

func TestTheWordsSayWhatTheIRDoes(t *testing.T) {
	const flushing = `"denormal-fp-math"="preserve-sign"`
	for want, text := range map[string]string{
		"%C1 != %C2 (neither being NaN)": alwaysTrue("", "%r = fcmp one half %C1, %C2"),
		"%C1 < %C2" + attempt.Flushing:   alwaysTrue(flushing, "%r = fcmp olt half %C1, %C2"),
		"%C1 > 3":                        alwaysTrue(flushing, "%r = fcmp ogt half %C1, 3.0"),
	} {
		if found := find(t, read(t, text), unhurried); len(found) == 0 || found[0].Precondition.Words != want {
			t.Errorf("want %s; got %+v", want, found)
		}
	}
}

// The source may flush a subnormal product, so the fold holds there. But it need not, so to assume
// that the product is zero shuts those values out.
func TestAConditionThatRestsOnAChoiceIsNotDefinite(t *testing.T) {
	for attribute, want := range map[string]bool{"": true, `"denormal-fp-math"="preserve-sign,ieee"`: false} {
		module := read(t, alwaysTrue(attribute, "%p = fmul half %C1, %C2\n%r = fcmp oeq half %p, 0.0"))
		series, stop := attempt.Start(t.Context(), unhurried)
		source, target := module.Function("src"), module.Function("tgt")
		l := &learner{vocabulary: vocabularyOf(source, target, []int{1, 2}), source: source, target: target, series: series}
		if got := l.isDefinite(l.subjects[2].ofClass(zeros)); got != want {
			t.Errorf("with %q: %v", attribute, got)
		}
		// Nor is it certain which NaN the product is.
		half := source.Params[1].Type
		some := clause{[]set{everything(half), everything(half), classes(half, zeros|uint64(softfloat.SNaN))}, make([]bool, len(l.facts))}
		if words := l.condition(some).words; words != "%C1 * %C2 is zero" {
			t.Errorf("got %s", words)
		}
		stop()
	}
}

func BenchmarkInstCombine(b *testing.B) {
	for name, text := range folds(b) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				find(b, read(b, text), verdict.Options{})
			}
		})
	}
}
