package libm

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
)

// CheckNewSymbols refuses a target that brings in a symbol which is not that function in a real library.
// A call of the source is read as leniently as LLVM reads it, and the target may keep to that reading.
func CheckNewSymbols(source, target *ir.Function) {
	for _, f := range scan.Reached(target) {
		for in := range f.Instructions() {
			oddity := oddityOf(in, target.Module.Triple)
			if oddity != "" && !slices.ContainsFunc(scan.Reached(source), func(g *ir.Function) bool {
				return scan.HasInstr(g, func(old *ir.Instr) bool { return oddityOf(old, target.Module.Triple) == oddity })
			}) {
				unsupported.Raise("a new call to @%s, %s", scan.CalleeName(in), oddity)
			}
		}
	}
}

// oddityOf says why a call to libm may not do what its name suggests, or returns "".
func oddityOf(in *ir.Instr, triple string) string {
	name, symbol := MathFunction(in), scan.CalleeName(in)
	if name == "" || scan.IsIntrinsic(symbol) {
		return ""
	}
	switch float := floatOfPrototype(Prototype(name), in.Call.Type); {
	case strings.HasSuffix(symbol, "_finite"):
		return "which is only for finite math"
	case symbol == name && float.Float != ir.Double:
		return "which takes double and not " + float.String()
	case strings.HasSuffix(symbol, name+"l") && !mayBeLongDouble(float, triple):
		return "though long double is not " + float.String() + " on this target"
	}
	return ""
}

func mayBeLongDouble(t *ir.Type, triple string) bool {
	switch {
	case !strings.Contains(triple, "linux") || strings.Contains(triple, "android"):
		return true
	case hasAnyPrefix(triple, "x86_64", "i386", "i486", "i586", "i686"):
		return t.Float == ir.X86FP80
	case hasAnyPrefix(triple, "aarch64", "riscv", "s390x", "loongarch"):
		return t.Float == ir.FP128
	}
	return true
}
