package display

import (
	"math/big"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

func scalar(t *testing.T, typ, hex string) verdict.Value {
	t.Helper()
	parsed, err := ir.ParseType(typ)
	if err != nil {
		t.Fatal(err)
	}
	bits, _ := new(big.Int).SetString(hex, 16)
	return verdict.Value{Type: parsed, Bits: bits}
}

func TestValue(t *testing.T) {
	for _, c := range [][3]string{
		{"i1", "1", "(1)"},
		{"i8", "ff", "(255, -1)"},
		{"half", "3e00", "(1.5)"},
		{"half", "fc00", "(-inf)"},
		{"half", "0001", "(0.000000059604644775390625) [subnormal]"},
		{"bfloat", "ffc1", "(QNaN) [sign -, quiet bit 1, payload 0x1]"},
		{"float", "80000000", "(-0.0)"},
		{"float", "3dcccccd", "(0.100000001490116119384765625)"},
		{"float", "00000001", "(0x1p-149) [subnormal, about 1.0e-45]"},
		{"float", "7f808000", "(SNaN) [sign +, quiet bit 0, payload 0x8000]"},
		{"double", "bfb999999999999a", "(-0x1.999999999999ap-04) [about -0.1]"},
		{"fp128", "3fff8000000000000000000000000000", "(1.5)"},
		{"fp128", "7fff8000000000010000000000000000", "(QNaN) [sign +, quiet bit 1, payload 0x10000000000000000]"},
		{"x86_fp80", "bfffc000000000000000", "(-1.5)"},
		{"x86_fp80", "7fff8000000000000000", "(+inf)"},
		{"x86_fp80", "ffff8000000000000002", "(SNaN) [sign -, quiet bit 0, payload 0x2]"},
		{"x86_fp80", "00008000000000000000", "(0x1p-16382) [about 3.3621031431120935063e-4932, pseudo-denormal]"},
		{"x86_fp80", "3fff4000000000000000", "(unnormal) [sign +, acts as a NaN]"},
		{"x86_fp80", "ffff0000000000000000", "(pseudo-infinity) [sign -, acts as a NaN]"},
		{"x86_fp80", "7fff4000000000000000", "(pseudo-NaN) [sign +, acts as a NaN]"},
		{"ppc_fp128", "00000000000000004000000000000000", "(2.0)"},
		{"ppc_fp128", "3c300000000000003ff0000000000000", "(1.0 + 0x1p-60)"},
		{"ppc_fp128", "3ff00000000000007ff8000000000000", "(QNaN) [sign +, quiet bit 1, payload 0x0, trailing double 1.0]"},
	} {
		if got, want := Value(scalar(t, c[0], c[1])), "#x"+c[1]+" "+c[2]; got != want {
			t.Errorf("%s: got %s, want %s", c[0], got, want)
		}
	}
}

func TestLiteralsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"i1", "i7", "i64", "half", "bfloat", "float", "double", "fp128", "x86_fp80", "ppc_fp128"} {
		for range 50 {
			v := scalar(t, name, "0")
			for i := range v.Type.Bits {
				v.Bits.SetBit(v.Bits, i, random.UintN(2))
			}
			vector := verdict.Value{Type: ir.VectorOf(2, v.Type), Elems: []verdict.Value{v, {Type: v.Type, Poison: true}}}
			text, ok := Literal(vector)
			read, err := ir.ParseConstant(vector.Type, text)
			if !ok || err != nil || read.Elems[0].Bits.Cmp(v.Bits) != 0 || read.Elems[1].Kind != ir.Poison {
				t.Fatalf("%s does not read back as %s: %v", text, Value(vector), err)
			}
		}
	}
}

func TestPointerIntoObjectHasNoLiteral(t *testing.T) {
	if text, ok := Literal(verdict.Value{Type: ir.PointerOf(0), Bits: new(big.Int), Object: "%p"}); ok {
		t.Errorf("got %s", text)
	}
}

func TestLine(t *testing.T) {
	if got, want := Line("é\t\x1b[2J\n\u009b\u202e\xff"), "é\t"+`\1B[2J\0A\C2\9B\E2\80\AE\FF`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCommandSurvivesTheShell(t *testing.T) {
	words := []string{"plain-1.ll", "", "a b", "it's", "$HOME `pwd` *", "< float poison >", "\x1b'\\a\n%s-##["}
	line := Command(append([]string{"printf", `%s|`}, words...)...)
	got, err := exec.Command("sh", "-c", line).Output()
	if want := strings.Join(words, "|") + "|"; err != nil || string(got) != want || Line(line) != line {
		t.Errorf("%s gave %q, %v; want %q", line, got, err, want)
	}
}
