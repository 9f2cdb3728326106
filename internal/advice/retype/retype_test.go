package retype

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/verdict"
	"fpverify/refine"
)

func TestFormulas(t *testing.T) {
	s := substitution{[]ir.FloatKind{ir.Float, ir.Double}, []ir.FloatKind{ir.Half, ir.X86FP80}}
	for text, want := range map[string]string{
		"p": "11", "emin": "-14", "emax": "15", "bits": "16", "largest": "65504", "smallest": "1/16777216", "smallest_normal": "1/16384",
		"2^(p-1)": "1024", "-2^p": "-2048", "2^-p": "1/2048", "2^2^3": "256", "p - 1 - 1": "9", "1+2*p/4": "13/2", "0.5 - 2^-2": "1/4",
		"2^ceil(p/2)+1": "65", "floor(-p/2)": "-6", "min(p, emax)*max(2, 1)": "22", "p(double)-p(float)": "53", "bits(double)": "80",

		"2^(p-1": `expected ")"`, "2^P": `"P" is no number, function or property of a type`, "p p": `expected an operator at "p"`,
		"p+": "expected a number at the end", "p(half)": `"half" is no floating-point type of the pair`, "min(p)": `expected ","`,
		"p/(p-p)": "division by zero", "0^-1": "division by zero", "2^(p/2)": "an exponent is not an integer",
		"2^2^2^p": "a number is too large", "largest(double)^9": "a number is too large",
	} {
		got, err := s.evaluate(text, ir.FloatOf(ir.Float))
		if err != nil && err.Error() != want || err == nil && got.RatString() != want {
			t.Errorf("%s = %v, %v; want %s", text, got, err, want)
		}
	}
}

// neverSubnormal holds because the least subnormal number times 2^(p-1) is normal.
const neverSubnormal = `
define i1 @src(float %%x, float %%C) {
  %%"%s" = freeze float %s
  %%size = call float @llvm.fabs.f32(float %%C)
  %%large = fcmp oge float %%size, %%"%[1]s"
  call void @llvm.assume(i1 %%large)
  %%product = fmul float %%x, %%C
  %%r = call i1 @llvm.is.fpclass.f32(float %%product, i32 144)
  ret i1 %%r
}
define i1 @tgt(float %%x, float %%C) {
  ret i1 false
}`

const clearedSign = `
define <2 x i32> @src(<2 x float> %%x, i32 %%other) {
  %%size = call <2 x float> @llvm.fabs.v2f32(<2 x float> %%x)
  %%r = bitcast <2 x float> %%size to <2 x i32>
  %%unrelated = add i32 %%other, 77
  ret <2 x i32> %%r
}
define <2 x i32> @tgt(<2 x float> %%x, i32 %%other) {
  %%"%s" = freeze <2 x i32> splat (i32 2147483647)
  %%all = bitcast <2 x float> %%x to <2 x i32>
  %%r = and <2 x i32> %%all, %%"%[1]s"
  ret <2 x i32> %%r
}`

const narrowed = `
define i1 @src(bfloat %%x) {
  %%"%s" = freeze i32 127
  %%wide = fpext bfloat %%x to fp128
  %%top = call fp128 @llvm.ldexp.f128.i32(fp128 0xL00000000000000004000000000000000, i32 %%"%[1]s")
  %%r = fcmp oge fp128 %%wide, %%top
  ret i1 %%r
}
define i1 @tgt(bfloat %%x) {
  %%r = call i1 @llvm.is.fpclass.bf16(bfloat %%x, i32 512)
  ret i1 %%r
}`

const loadedBits = `
define float @src(ptr %%p) {
  %%bits = load i32, ptr %%p%s
  %%r = bitcast i32 %%bits to float
  ret float %%r
}
define float @tgt(ptr %%p) {
  %%r = load float, ptr %%p%[1]s
  ret float %%r
}`

func TestVariants(t *testing.T) {
	const noPPC = "not tried at ppc_fp128: ppc_fp128 has no fixed precision"
	for _, c := range []struct {
		text           string
		valid, invalid int
		warning        string
	}{
		{fmt.Sprintf(neverSubnormal, "2^(p-1)", "8388608.0"), 6, 0, noPPC},
		{fmt.Sprintf(neverSubnormal, "smallest_normal/smallest", "8388608.0"), 6, 0, noPPC},
		{fmt.Sprintf(neverSubnormal, "2^(p-2)", "4194304.0"), 0, 6, noPPC},
		{fmt.Sprintf(neverSubnormal, "2^(p+9)", "8589934592.0"), 5, 0, `not tried at half: %"2^(p+9)" does not fit its type`},
		{fmt.Sprintf(neverSubnormal, "2^p", "8388608.0"), 1, 0, `not tried at other types: line 3: %"2^p" is float 0x4170000000000000, not 8.388608e+06`},
		{fmt.Sprintf(neverSubnormal, "2^(q-1)", "8388608.0"), 1, 0, `line 3: in %"2^(q-1)", "q" is no number`},
		{fmt.Sprintf(clearedSign, "2^(bits-1)-1"), 6, 1, ""}, // the sign of a ppc_fp128 is in both its halves
		{fmt.Sprintf(clearedSign, "mask"), 1, 0, "a bitcast ties the constant <2 x i32> splat (i32 2147483647)"},
		{fmt.Sprintf(loadedBits, ", align 4"), 7, 0, ""},
		{fmt.Sprintf(loadedBits, ""), 1, 0, "has no align"},
		{fmt.Sprintf(narrowed, "emax"), 1, 0, "say which type is meant, as in emax(float)"},
	} {
		all, count := Expand([]pairs.Pair{read(t, c.text)}), map[verdict.Verdict]int{}
		for _, pair := range all {
			count[refine.Pair(t.Context(), pair.Source, pair.Target, verdict.Options{Timeout: time.Hour}).Verdict]++
		}
		warnings := strings.Join(all[0].Warnings, "\n")
		if count[verdict.Valid] != c.valid || count[verdict.Invalid] != c.invalid || len(all) != c.valid+c.invalid ||
			!strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%s\ngives %v, and warns %q", c.text, count, warnings)
		}
	}
}

// A variant has formulas that fit its own types, and LLVM reads it.
func TestVariantsReadBack(t *testing.T) {
	var module []*ir.Function
	for _, text := range []string{fmt.Sprintf(neverSubnormal, "2^(p-1)", "8388608.0"), fmt.Sprintf(clearedSign, "2^(bits-1)-1"), fmt.Sprintf(narrowed, "emax(bfloat)")} {
		all := Expand([]pairs.Pair{read(t, text)})
		if len(all) < 6 {
			t.Errorf("%s\nhas only %d variants: %q", text, len(all), all[0].Warnings)
		}
		for _, pair := range all {
			again := read(t, edit.Text(pair.Source, pair.Target))
			if err := checkNames(kindsIn(again.Source, again.Target), again.Source, again.Target); err != nil {
				t.Errorf("at %s: %v", pair.Variant, err)
			}
			module = append(module, again.Source, again.Target)
		}
	}
	opt, err := exec.LookPath("opt-22")
	if err != nil {
		t.Skip("opt-22 is not installed")
	}
	var text strings.Builder
	for i, f := range module {
		f.Name = fmt.Sprint("f", i)
		text.WriteString(f.String())
	}
	verify := exec.Command(opt, "-passes=verify", "-disable-output")
	verify.Stdin = strings.NewReader(text.String())
	if out, err := verify.CombinedOutput(); err != nil {
		t.Errorf("opt: %v\n%s", err, out)
	}
}

func read(t *testing.T, text string) pairs.Pair {
	t.Helper()
	file, err := ir.Parse("pair.ll", text)
	if err != nil || len(file.Errors) > 0 {
		t.Fatalf("cannot read %s: %v %v", text, err, file)
	}
	return pairs.Of(file.Module.Function("src"), file.Module.Function("tgt"))
}
