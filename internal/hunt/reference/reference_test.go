package reference

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

// pairOf reads two bodies of a function of %x and %y, with ";" between instructions and the result in %r.
func pairOf(t *testing.T, attrs, src, tgt string, config Config) (*Pair, error) {
	var text strings.Builder
	for name, body := range map[string]string{"src": src, "tgt": tgt} {
		fmt.Fprintf(&text, "define half @%s(half %%x, half %%y) %s {\n%s\nret half %%r\n}\n", name, attrs, strings.ReplaceAll(body, ";", "\n"))
	}
	file, err := ir.Parse("pair", text.String())
	if err != nil || len(file.Errors) > 0 {
		t.Fatal(err, file)
	}
	config.Formats = map[ir.FloatKind]softfloat.Format{ir.Half: {Exp: 3, Prec: 3}, ir.Float: {Exp: 4, Prec: 6}}
	return NewPair(file.Module.Function("src"), file.Module.Function("tgt"), config)
}

func TestKnownVerdicts(t *testing.T) {
	const (
		x        = "%r = select i1 true, half %x, half %y"
		zero     = "%r = select i1 true, half 0.0, half %y"
		undef    = "%r = select i1 undef, half %x, half %y"
		plusZero = "%r = fsub half %x, 0.0"
		through  = "%w = fpext half %x to float; %r = fptrunc float %w to half"
		flushIn  = `"denormal-fp-math"="ieee,preserve-sign"`
		twoNaNs  = "%a = fadd half %x, %y; %b = fadd half %x, %y; %c = call half @llvm.copysign.f16(half 0.0, half %a);"
	)
	for _, c := range []struct {
		attrs, src, tgt string
		config          Config
		// Whether the target refines the source, and the source the target.
		forward, backward bool
	}{
		{"", plusZero, x, Config{}, true, false},
		{"", "%n = bitcast half %y to i16; %q = urem i16 1, %n;" + x, x, Config{NoPoisonInputs: true}, true, false},
		{"", "%r = fadd half %x, 0.0", x, Config{}, false, false},
		{"", "%r = fadd nsz half %x, 0.0", x, Config{}, true, false},
		{"", "%r = fsub nnan half %x, %x", zero, Config{}, true, false},
		{"", "%r = fsub ninf half %x, %x", zero, Config{}, false, false},
		{"", "%r = fmul half %x, %y", "%r = fmul half %y, %x", Config{NaN: "wasm"}, true, true},
		{"", through, x, Config{}, true, false},
		{"", through, x, Config{NaN: "drop-payload"}, false, false},
		{"", plusZero, "%r = call half @llvm.canonicalize.f16(half %x)", Config{}, true, false},
		{"", "%r = call nsz half @llvm.fabs.f16(half %x)", "%r = call half @llvm.fabs.f16(half %x)", Config{}, true, true},
		{"", "%r = call nsz half @llvm.fabs.f16(half %x)", "%r = call half @llvm.fabs.f16(half %x)", Config{NSZResults: true}, true, false},
		{"", "%r = call half @llvm.minnum.f16(half %x, half %y)", "%r = call half @llvm.minimumnum.f16(half %x, half %y)", Config{}, true, false},
		{"", "%r = call half @llvm.fmuladd.f16(half %x, half %x, half %y)", "%r = call half @llvm.fma.f16(half %x, half %x, half %y)", Config{}, true, false},
		{flushIn, plusZero, x, Config{}, false, false},
		{flushIn, plusZero, x, Config{MayFlushInputs: true}, true, false},
		{`"denormal-fp-math"="dynamic,ieee"`, plusZero, x, Config{}, true, false},
		{`"denormal-fp-math"="ieee,dynamic"`, plusZero, x, Config{}, false, false},
		{"", undef, "%c = freeze i1 poison; %r = select i1 %c, half %x, half %y", Config{}, true, false},
		{"", x, "%r = freeze half %x", Config{}, true, false},
		{"", x, "%r = freeze half %x", Config{NoPoisonInputs: true}, true, true},
		{"", x, "%r = freeze half %x", Config{NoPoisonInputs: true, UndefInputs: true}, true, false},
		{"", twoNaNs + "%d = call half @llvm.copysign.f16(half 0.0, half %b); %r = fsub half %c, %d", twoNaNs + "%r = fsub half %c, %c", Config{}, true, false},
		{"", "%c = fcmp ord half %x, %x; call void @llvm.assume(i1 %c);" + x, plusZero, Config{}, true, false},
		{"", "%c = fcmp olt half %x, %y; br i1 %c, label %a, label %b; a:; br label %b; b:; %r = phi half [%x, %a], [%y, %0]",
			"%c = fcmp olt half %x, %y; %r = select i1 %c, half %x, half %y", Config{}, true, false},
	} {
		for i, holds := range []bool{c.forward, c.backward} {
			sides := [2]string{c.src, c.tgt}
			pair, err := pairOf(t, c.attrs, sides[i], sides[1-i], c.config)
			if err != nil {
				t.Fatal(err)
			}
			if found := pair.Search(1 << 15); found.Broken == holds || holds && !found.Complete {
				t.Errorf("%s => %s, with %s %+v: %+v", sides[i], sides[1-i], c.attrs, c.config, found)
			}
		}
	}
}

func TestWhatIsNotKnownIsRefused(t *testing.T) {
	_, err := pairOf(t, "", "%r = call half @llvm.sin.f16(half %x)", "%r = fneg half %x", Config{})
	if !errors.Is(err, ErrUnsupported) {
		t.Errorf("got %v", err)
	}
}
