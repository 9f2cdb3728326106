package libm

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
)

// CheckNewSymbols refuses a target that brings in a symbol which is not that function in a real library.
// A call of the source is read as leniently as LLVM reads it, and the target may keep to that reading.
func CheckNewSymbols(source, target *ir.Function) {
	for _, f := range scan.Reached(target) {
		for in := range f.Instructions() {
			oddity := oddityOf(in, target.Module.Triple)
			if oddity != "" && !scan.Reaches(source, func(old *ir.Instr) bool { return oddityOf(old, target.Module.Triple) == oddity }) {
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
	case in.Call.Callee.Func.Linkage == "extern_weak":
		return "which is extern_weak"
	case in.Call.CallConv != "" && !strings.HasPrefix(in.Call.CallConv, "arm_"):
		return "with another calling convention than C's"
	case !hasIntegersOfC(name, in.Call.Type, triple):
		return "with an integer of another width than C's"
	case attr.Passing(slices.Concat(in.Call.RetAttrs, in.Call.AttrsOfArg(0))) != "":
		return "which passes a float in a way of its own"
	case symbol == name && float.Float != ir.Double:
		return "which takes double and not " + float.String()
	case strings.HasSuffix(symbol, name+"l") && !mayBeLongDouble(float, triple):
		return "though long double is not " + float.String() + " on this target"
	}
	return ""
}

// hasIntegersOfC reports whether each integer of a function's type is an int, or else the long that it should be.
func hasIntegersOfC(name string, t *ir.Type, triple string) bool {
	return !slices.ContainsFunc(append([]*ir.Type{t.Elem}, t.Fields...), func(part *ir.Type) bool {
		switch {
		case part.Kind != ir.IntType:
			return false
		case strings.HasPrefix(name, "ll"):
			return part.Bits != 64
		case hasAnyPrefix(name, "lr", "scalbln"):
			return part.Bits < 32
		}
		return !part.Equal(cInt(triple))
	})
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
