package fastmath

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
)

// taskOf returns the task of two bodies over the floats x, y and z. A body is a list such as
// "a = fadd reassoc x y; r = sqrt afn a", whose last value is returned.
func taskOf(t testing.TB, source, target string, opts verdict.Options) proof.Task {
	t.Helper()
	define := func(name, body string) string {
		text, last := "define float @"+name+"(float %x, float %y, float %z) {\n", ""
		for line := range strings.SplitSeq(body, ";") {
			words := strings.Fields(line)
			var flags, operands []string
			for _, word := range words[min(3, len(words)):] {
				if len(word) == 1 {
					operands = append(operands, "%"+word)
				} else if strings.Contains(word, ".") {
					operands = append(operands, word)
				} else {
					flags = append(flags, word)
				}
			}
			switch last = words[0]; {
			case len(words) == 1:
			case slices.Contains([]string{"fadd", "fsub", "fmul", "fdiv", "fneg"}, words[2]):
				text += fmt.Sprintf("%%%s = %s %s float %s\n", last, words[2], strings.Join(flags, " "), strings.Join(operands, ", "))
			default:
				text += fmt.Sprintf("%%%s = call %s float @llvm.%s(float %s)\n", last, strings.Join(flags, " "), words[2], strings.Join(operands, ", float "))
			}
		}
		return text + "ret float %" + last + "\n}\n"
	}
	file, err := ir.Parse("pair.ll", define("src", source)+define("tgt", target))
	if err != nil || len(file.Errors) > 0 {
		t.Fatal(err, file)
	}
	task := proof.Start(t.Context(), proof.Pair{Source: file.Module.Function("src"), Target: file.Module.Function("tgt")}, opts)
	task.Origins = true
	return task
}

func derivationOf(t *testing.T, source, target string, effort Effort, everyFlag bool) *Derivation {
	t.Helper()
	e, err := taskOf(t, source, target, verdict.Options{}).Encode()
	if err != nil {
		t.Fatal(err)
	}
	d, err := NewPair(e, everyFlag).Rewrite(effort, func() bool { return false })
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// Each rewrite is offered with its flags, and with no smaller set of them.
func TestEachFlagIsNeeded(t *testing.T) {
	for _, c := range []struct{ flags, source, target string }{
		{"reassoc", "a = fadd F x y; r = fadd F a z", "a = fadd y z; r = fadd x a"},
		{"reassoc", "a = fmul F x z; b = fmul F y z; r = fadd F a b", "a = fadd x y; r = fmul a z"},
		{"reassoc", "a = exp F x; b = exp F y; r = fmul F a b", "a = fadd x y; r = exp a"},
		{"reassoc arcp", "a = fdiv F x z; r = fmul F a y", "i = fdiv 1.0 z; a = fmul x y; r = fmul a i"},
		{"reassoc contract", "a = fmul F x y; b = fadd F a z; r = fadd F b x", "a = fadd z x; r = fma x y a"},
		{"reassoc nnan", "a = fsub F x x; b = fadd F a y; r = fmul F b z", "r = fmul y z"},
		{"reassoc ninf", "a = fadd F x y; r = fadd F a z", "a = fadd ninf y z; r = fadd ninf x a"},
		{"arcp", "r = fdiv F x y", "i = fdiv 1.0 y; r = fmul x i"},
		{"contract", "a = fmul F x y; r = fadd F a z", "r = fma x y z"},
		{"afn", "r = pow F x 3.0", "a = fmul x x; r = fmul a x"},
	} {
		offers := func(flags []string) bool {
			return len(derivationOf(t, strings.ReplaceAll(c.source, "F", strings.Join(flags, " ")), c.target, Changed, false).Offered) > 0
		}
		flags := strings.Fields(c.flags)
		if !offers(flags) {
			t.Errorf("%s to %s: not offered under %s", c.source, c.target, c.flags)
		}
		for i := range flags {
			if offers(slices.Delete(slices.Clone(flags), i, i+1)) {
				t.Errorf("%s to %s: offered without %s", c.source, c.target, flags[i])
			}
		}
	}
}

func TestNothingElseIsOffered(t *testing.T) {
	for name, c := range map[string][2]string{
		"another value":         {"a = fadd fast x y; r = fadd fast a z", "a = fsub y z; r = fadd x a"},
		"a neighbour":           {"a = fmul fast x 3.0; r = fmul fast a 5.0", "r = fmul x 15.00000095367431640625"},
		"across a fence":        {"a = fadd fast x y; f = arithmetic.fence a; r = fadd fast f z", "a = fadd y z; r = fadd x a"},
		"two strict levels":     {"a = fadd x y; b = fadd a z; r = fadd fast b x", "a = fadd y z; b = fadd x x; r = fadd a b"},
		"contract regroups":     {"a = fadd contract x y; r = fadd contract a z", "a = fadd y z; r = fadd x a"},
		"arcp regroups":         {"a = fdiv arcp x y; r = fdiv arcp a z", "a = fmul y z; r = fdiv x a"},
		"contract splits":       {"r = fma contract x y z", "a = fmul x y; r = fadd a z"},
		"a root of less domain": {"a = fmul fast x y; r = sqrt fast a", "a = sqrt x; b = sqrt y; r = fmul a b"},
	} {
		if d := derivationOf(t, c[0], c[1], Every, false); len(d.Offered) > 0 {
			t.Errorf("%s: offered under %q", name, d.Assumptions())
		}
	}
}

func TestAbsorbing(t *testing.T) {
	const source, target = "a = fadd x y; r = fadd reassoc a z", "a = fadd y z; r = fadd x a"
	if d := derivationOf(t, source, target, Changed, false); len(d.Offered) == 0 || len(d.Warnings()) != 1 {
		t.Errorf("%d rewritings with the warnings %q, want some with one warning", len(d.Offered), d.Warnings())
	}
	if d := derivationOf(t, source, target, Every, true); len(d.Offered) > 0 {
		t.Error("an operand is absorbed though every instruction needs the flag")
	}
}

func TestLacks(t *testing.T) {
	for _, c := range [][3]string{
		{"a = fadd reassoc x y; r = fadd a z", "a = fadd y z; r = fadd x a", "reassoc on %r"},
		{"r = fdiv x y", "i = fdiv 1.0 y; r = fmul x i", "arcp on %r"},
		{"r = fadd x 0.0", "x", "nsz on %r"},
		{"a = fadd reassoc x y; f = arithmetic.fence a; r = fadd reassoc f z", "a = fadd y z; r = fadd x a", "no fence at %f"},
	} {
		if got := strings.Join(derivationOf(t, c[0], c[1], Lenient, false).Lacks, ", "); got != c[2] {
			t.Errorf("%s to %s lacks %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestGains(t *testing.T) {
	for _, c := range []struct {
		source, target string
		everyFlag      bool
		want           string // part of the description, or "" for no gain
	}{
		{"r = fadd x y", "r = fadd reassoc x y", false, "has it nowhere"},
		{"a = fmul x y; r = fadd contract a z", "a = fmul contract x y; r = fadd contract a z", false, "contract on %a"},
		{"a = fmul x y; r = fadd contract a z", "a = fmul y x; r = fadd contract z a", false, ""},
		{"a = fmul x y; r = fadd contract a z", "r = fma contract x y z", false, ""},
		{"a = fmul x y; r = fneg reassoc a", "n = fneg x; r = fmul reassoc n y", false, ""},
		{"a = fmul x y; r = fneg reassoc a", "n = fneg x; r = fmul reassoc n y", true, "reassoc on %r"},
		{"f = arithmetic.fence x; n = fneg f; r = fmul arcp n y", "n = fneg x; r = fmul arcp n y", false, "drops the fence %f"},
	} {
		got, doubt := findGain(taskOf(t, c.source, c.target, verdict.Options{EveryFlag: c.everyFlag}))
		var err error
		if doubt != nil {
			err = doubt(true).why
		}
		if err != nil || !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s to %s: gain %q (%v), want %q", c.source, c.target, got, err, c.want)
		}
	}
}
