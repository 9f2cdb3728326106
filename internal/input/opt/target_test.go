package opt

import (
	"testing"

	"fpverify/internal/input/lit"
	"fpverify/internal/ir"
)

func TestOnlyTheReadersUpgradesAreTakenOver(t *testing.T) {
	module := func(triple, layout string) *ir.Module {
		parsed, err := ir.Parse("t.ll", `target triple = "`+triple+`" target datalayout = "`+layout+`"`)
		if err != nil {
			t.Fatal(err)
		}
		return parsed.Module
	}
	for _, c := range []struct {
		triple, layout, newTriple, newLayout string
		taken                                bool
	}{
		{"x86_64", "e-f64:32", "x86_64", "e-p270:32:32-i128:128-f64:32", true},
		{"x86_64", "", "x86_64", "e-i64:64", true},
		{"x86_64", "e-f64:32", "x86_64", "e-f64:64", false},
		{"x86_64", "e", "wasm64", "e", false},
		{"", "", "", "e-f64:32", false},
		{"x86_64", "", "x86_64", "E", false},
	} {
		src, tgt := module(c.triple, c.layout), module(c.newTriple, c.newLayout)
		if settleTarget(src, tgt, lit.Run{}); (src.Triple == tgt.Triple && src.Layout == tgt.Layout) != c.taken {
			t.Errorf("%+v: got %s, %s", c, src.Triple, src.Layout.Text)
		}
	}
}
