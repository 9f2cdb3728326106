package explain

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"fpverify/internal/ir"
	"fpverify/internal/report/display"
	"fpverify/internal/verdict"
)

func TestConstant(t *testing.T) {
	for text, want := range map[string]string{
		"float: 0x7f808000": "0x7f808000", "float: #x7F808000": "0x7f808000", "float: f0x7f808000": "0x7f808000",
		"float: 0x7FF0100000000000": "0x7f808000", "float: snan(0x8000)": "0x7f808000", "float: float +snan(0x8000)": "0x7f808000",
		"float: 0x1": "0x00000001", "float: 1": "0x3f800000", "float: -.5": "0xbf000000", "float: 1E5": "0x47c35000",
		"float: 0x1p-149": "0x00000001", "float: -0x1.8p3": "0xc1400000", "float: -0": "0x80000000", "float: 0.1": "0x3dcccccd",
		"float: NaN": "0x7fc00000", "float: -nan(0x1)": "0xffc00001", "float: Infinity": "0x7f800000", "float: poison": "poison",
		"half: 0b0 11111 0_000000001": "0x7c01", "half: 0xH7C01": "0x7c01", "bfloat: 0xR3F80": "0x3f80",
		"fp128: 0xL00000000000000003FFF000000000000": "0x3fff0000000000000000000000000000", "x86_fp80: 1": "0x3fff8000000000000000",
		"i8: -1": "0xff", "i8: 0xfe": "0xfe", "i1: true": "0x1", "ptr: null": "0x",
		"<2 x half>: splat (half 1.0)": "[0x3c00 0x3c00]", "{i8, [1 x half]}: zeroinitializer": "[0x00 [0x0000]]",
		"<vscale x 1 x half>: < half undef, half poison >": "[undef poison]",

		"half: 0x12345": "0x12345 does not fit the 16 bits of half", "half: 1e9": "too large for 'half'",
		"float: snan(0x0)": "needs a payload", "float: one": "expected a value", "float: ": "expected a value", "float: 1e": "",
		"[99999999 x i8]: zeroinitializer": "more than 65536 elements",
	} {
		typeName, constant, _ := strings.Cut(text, ": ")
		typ, err := ir.ParseType(typeName)
		if err != nil {
			t.Fatal(err)
		}
		v, err := Constant(typ, 2, constant)
		switch refusal := want == "" || strings.Contains(want, " ") && want[0] != '['; {
		case refusal && (err == nil || !strings.Contains(err.Error(), want)):
			t.Errorf("%s: got error %v, want %q", text, err, want)
		case !refusal && (err != nil || !strings.HasPrefix(fmt.Sprint(display.Bits(v)), want)):
			t.Errorf("%s: got %v, %v, want %s", text, v, err, want)
		}
	}
}

func TestSpellingsReadBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, kind := range ir.FloatKinds {
		typ := ir.FloatOf(kind)
		for i := range 60 {
			var digits string
			for _, field := range Fields(typ, new(big.Int)) {
				for range field.Bits {
					bit := r.IntN(2)
					if field.Role == Exponent && i%3 < 2 {
						bit = i % 3
					}
					digits += fmt.Sprint(bit)
				}
			}
			bits, _ := new(big.Int).SetString(digits, 2)
			for _, spelling := range spellings(verdict.Value{Type: typ, Bits: bits}) {
				v, err := Constant(typ, 1, strings.TrimSuffix(spelling, " (LLVM 22)"))
				if err != nil || v.Bits.Cmp(bits) != 0 {
					t.Errorf("%s %#x is spelled %s, which reads as %#x, %v", typ, bits, spelling, v.Bits, err)
				}
			}
			if _, err := Value(typ, "0b"+digits); err != nil {
				t.Error(err)
			}
		}
	}
}
