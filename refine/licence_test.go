package refine_test

import (
	"math/big"
	"os"
	"strings"
	"testing"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine"
)

func licencePair(t testing.TB, file, name string) (source, target *ir.Function) {
	t.Helper()
	text, err := os.ReadFile("testdata/licences/" + file + ".ll")
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := ir.Parse(file, string(text))
	if err != nil {
		t.Fatal(err)
	}
	return parsed.Module.Function("src_" + name), parsed.Module.Function("tgt_" + name)
}

func TestLicencesAreNamed(t *testing.T) {
	for _, c := range []struct{ file, name, says, omits string }{
		{"reassoc-right", "sum", "the licence of reassoc", "sign of a zero"},
		{"reassoc-right", "rounded_constant", "sign of a zero", "absorb"},
		{"reassoc-right", "absorbed", "%r may absorb its operand %a", "arcp"},
		{"reassoc-right", "reduction", "--rewrite-flags=every do not", "contract"},
		{"arcp-right", "quotient", "the licence of arcp", "reassoc"},
		{"contract-right", "chain", "the licence of contract", "absorb"},
		{"functions-right", "square_of_root", "the licence of reassoc", "afn"},
		{"functions-right", "narrower", "the licence of afn", "errno"},
		{"functions-right", "logarithm_of_power", "no power has a negative base", "afn"},
		{"../libm/symmetry-of-a-constant", "atan2", "atan2 is odd", "licence"},
		{"../libm/vector-call-without-builtins", "sin", "and sets no errno", "licence"},
		{"errno-of-an-unrelated-call", "dropped", "this still differs: errno", "needs"},
		{"flag-missing", "outer", "needs reassoc on %r", "%a"},
		{"flag-missing", "reciprocal", "needs arcp on %r", "reassoc"},
		{"flag-missing", "fusion_by_product_alone", "needs contract on %r", "reassoc"},
		{"flag-missing", "ordered_reduction", "needs reassoc on %r", "nsz"},
		{"flag-missing", "fence", "needs no fence at %f", "reassoc"},
		{"value-flag-missing", "minus_itself", "needs nnan on %r", "reassoc"},
		{"value-flag-missing", "moved_ninf", "whose flags are ninf", "real numbers"},
		{"reassoc-unequal", "next_constant", "differ over the real numbers", "needs"},
		{"reassoc-unequal", "split_root", "is poison from %", "needs"},
	} {
		source, target := licencePair(t, c.file, c.name)
		r := refine.Pair(t.Context(), source, target, verdict.Options{})
		report := r.Reason + strings.Join(r.Assumes, "; ") + strings.Join(r.Warnings, "; ") + strings.Join(r.Notes, "; ")
		if !strings.Contains(report, c.says) || strings.Contains(report, c.omits) {
			t.Errorf("%s: the report %q should say %q and not %q", c.name, report, c.says, c.omits)
		}
	}
}

func TestLicenceCoversFixedInputs(t *testing.T) {
	// For this x, (x*3)*5 and x*15 differ.
	inputs := []verdict.Value{{Bits: big.NewInt(0x3f800003)}}
	for _, c := range []struct {
		file, name string
		want       verdict.Verdict
	}{{"reassoc-right", "absorbed", verdict.Conditional}, {"flag-missing", "outer", verdict.Invalid}} {
		source, target := licencePair(t, c.file, c.name)
		inputs[0].Type = source.Params[0].Type
		if r := refine.Pair(t.Context(), source, target, verdict.Options{Inputs: inputs}); r.Verdict != c.want || r.Example == nil {
			t.Errorf("%s: %s (%s), want %s with an example", c.name, r.Verdict, r.Reason, c.want)
		}
	}
}

func BenchmarkRegrouping(b *testing.B) {
	source, target := licencePair(b, "reassoc-right", "distribute")
	for b.Loop() {
		refine.Pair(b.Context(), source, target, verdict.Options{})
	}
}
