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
// A call of the source is read as leniently as LLVM reads it, and the target may keep that very call.
func CheckNewSymbols(source, target *ir.Function) {
	triple := target.Module.Triple
	for _, f := range scan.Reached(target) {
		for in := range f.Instructions() {
			oddity := oddityOf(in, triple)
			if oddity == "" {
				continue
			}
			same := func(old *ir.Instr) bool {
				return scan.CalleeName(old) == scan.CalleeName(in) && old.Call.Type.Equal(in.Call.Type) && oddityOf(old, triple) == oddity
			}
			// The odd call might have taken the place of such a one.
			twin := func(old *ir.Instr) bool {
				return MathFunction(old) != "" && MathFunction(old) == MathFunction(in) && old.Type.Equal(in.Type) && oddityOf(old, triple) == ""
			}
			if !scan.Reaches(source, same) || scan.Reaches(source, twin) {
				unsupported.Raise("a new call to @%s, %s", scan.CalleeName(in), oddity)
			}
		}
	}
}

// oddityOf says why a call to libm may not do what its name suggests, or returns "".
func oddityOf(in *ir.Instr, triple string) string {
	name, symbol := MathFunction(in), scan.CalleeName(in)
	if name == "" && !isSineAndCosineOfPi(in) || scan.IsIntrinsic(symbol) {
		return ""
	}
	switch {
	case strings.HasSuffix(symbol, "_finite"):
		return "which is only for finite math"
	case in.Call.Callee.Func.Linkage == "extern_weak":
		return "which is extern_weak"
	case in.Call.CallConv != "" && !strings.HasPrefix(in.Call.CallConv, "arm_"):
		return "with another calling convention than C's"
	case !hasIntegersOfC(name, in.Call.Type, triple):
		return "with an integer of another width than C's"
	case name == "cabs" || in.Type.Kind != ir.IntType && attr.Passing(in.Call.RetAttrs) != "" || passesFloatOddly(in):
		return "which passes a float in a way of its own"
	case name == "":
		return ""
	}
	switch float := floatOfPrototype(Prototype(name), in.Call.Type); {
	case symbol == name && float.Float != ir.Double:
		return "which takes double and not " + float.String()
	case strings.HasSuffix(symbol, name+"l") && !mayBeLongDouble(float.Float, triple):
		return "though long double may not be " + float.String() + " on this target"
	}
	return ""
}

func passesFloatOddly(in *ir.Instr) bool {
	for i, arg := range in.Args {
		if arg.Type.Kind != ir.IntType && attr.Passing(in.Call.AttrsOfArg(i)) != "" {
			return true
		}
	}
	return false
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

// mayBeLongDouble lists what is known. Without a triple, any type that is wider than double may be.
func mayBeLongDouble(kind ir.FloatKind, triple string) bool {
	says := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(triple, word) })
	}
	x86 := hasAnyPrefix(triple, "x86_64", "amd64", "i386", "i486", "i586", "i686")
	switch {
	case triple == "":
		return kind != ir.Double
	case says("windows", "win32") && !(x86 && says("gnu", "cygnus")), !x86 && says("apple", "darwin"):
		return kind == ir.Double
	case x86 && says("android"):
		return says("64-") && kind == ir.FP128
	case x86:
		return kind == ir.X86FP80
	case hasAnyPrefix(triple, "aarch64", "arm64", "riscv", "s390x", "loongarch", "wasm", "mips64", "sparcv9", "sparc64"):
		return kind == ir.FP128
	case hasAnyPrefix(triple, "powerpc", "ppc"):
		return kind == ir.PPCFP128 && !says("musl", "aix", "bsd")
	}
	return kind == ir.Double && hasAnyPrefix(triple, "arm", "thumb", "mips", "hexagon", "msp430")
}
