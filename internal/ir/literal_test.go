package ir

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestLiteralsOfLaterVersions(t *testing.T) {
	for _, c := range [][3]string{ // the type, the literal, and its bits or "" for an error
		{"float", "1.3", "3fa66666"},
		{"float", "1.00000005960464477539062500000001", "3f800001"}, // a double would be a tie
		{"float", "-0x1.8p3", "c1400000"},
		{"float", "0x1.0p-130", "80000"},
		{"float", "0x1.8", ""},
		{"float", "1.0e39", ""},
		{"float", "1.0e-46", ""},
		{"half", "-inf", "fc00"},
		{"half", "+qnan", "7e00"},
		{"half", "qnan", ""},
		{"half", "+nan", ""},
		{"half", "-nan(0x1ff)", "ffff"},
		{"half", "+nan(0x200)", ""},
		{"half", "+snan(0x1)", "7c01"},
		{"half", "+snan(0x0)", ""},
		{"half", "f0x3c00", "3c00"},
		{"half", "f0x3c0", ""},
		{"half", "1.0 2.0", ""},
		{"bfloat", "0.1", "3dcd"},
		{"fp128", "0.1", "3ffb999999999999999999999999999a"},
		{"fp128", "f0x3fff0000000000000000000000000001", "3fff0000000000000000000000000001"},
		{"x86_fp80", "0.1", "3ffbcccccccccccccccd"},
		{"x86_fp80", "-0.0", "80000000000000000000"},
		{"x86_fp80", "+snan(0x1)", "7fff8000000000000001"},
		{"x86_fp80", "+qnan", "7fffc000000000000000"},
		{"ppc_fp128", "0.1", "bc5999999999999a3fb999999999999a"},
		{"ppc_fp128", "-inf", "fff0000000000000"},
	} {
		typ, err := ParseType(c[0])
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		if v, err := ParseConstant(typ, c[1]); err == nil {
			got = v.Bits.Text(16)
		}
		if got != c[2] {
			t.Errorf("%s %s: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

// The bits must survive printing and reading, and be those that LLVM finds in the same text.
func TestFloatBitsAgreeWithLLVM(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var module strings.Builder
	var want []*big.Int
	for _, kind := range FloatKinds {
		typ := FloatOf(kind)
		for i := range 200 {
			bits := new(big.Int).Lsh(new(big.Int).SetUint64(random.Uint64()), 64)
			bits.Or(bits, new(big.Int).SetUint64(random.Uint64())).Rsh(bits, uint(128-typ.Bits))
			for bit := typ.Bits - 2; bit >= typ.Bits-16 && i%3 < 2; bit-- { // NaNs and subnormals
				if bit >= typ.Bits-1-kind.format().Exp {
					bits.SetBit(bits, bit, uint(i%3))
				}
			}
			if kind == X86FP80 { // LLVM rewrites the encodings that are not canonical
				bits.SetBit(bits, 63, uint(min(i%3, 1)))
			}
			v := &Value{Kind: Scalar, Type: typ, Bits: bits}
			if back, err := ParseConstant(typ, v.Ref()); err != nil || back.Bits.Cmp(bits) != 0 {
				t.Fatalf("%x printed as %s, which reads as %v, %v", bits, v, back, err)
			}
			if kind != PPCFP128 { // LLVM does not fold its bitcast
				fmt.Fprintf(&module, "@%d = global i%d bitcast (%s to i%[2]d)\n", len(want), typ.Bits, v)
				want = append(want, bits)
			}
		}
	}
	folded, ok := run(t, module.String(), "opt-22", "-S")
	if !ok {
		t.Fatal(folded)
	}
	globals := mustRead(t, folded).Globals
	for i, bits := range want {
		if got := globals[i].Init; got.Bits.Cmp(bits) != 0 {
			t.Errorf("LLVM reads %s where the bits were %x", got, bits)
		}
	}
}

func TestParseConstantOfNamedStruct(t *testing.T) {
	typ := mustRead(t, "%in = type { half }\n@g = external global [1 x %in]").Globals[0].Type
	const text = "[%in { half 0xH3C00 }]"
	if v, err := ParseConstant(typ, text); err != nil || v.Ref() != text {
		t.Errorf("got %v, %v", v, err)
	}
}
