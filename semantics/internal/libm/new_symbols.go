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
	for _, f := range scan.Reached(target) {
		for in := range f.Instructions() {
			oddity := oddityOf(in, target.Module)
			if oddity == "" {
				continue
			}
			if oddity == passedOddly && scan.Reaches(source, func(old *ir.Instr) bool { return scan.CalleeName(old) == scan.CalleeName(in) }) {
				continue // two calls of one function are compared in that
			}
			same := func(old *ir.Instr) bool {
				return scan.CalleeName(old) == scan.CalleeName(in) && old.Call.Type.Equal(in.Call.Type) && oddityOf(old, target.Module) == oddity
			}
			// The odd call might have taken the place of such a one.
			twin := func(old *ir.Instr) bool {
				return MathFunction(old) != "" && MathFunction(old) == MathFunction(in) && old.Type.Equal(in.Type) && oddityOf(old, target.Module) == ""
			}
			if !scan.Reaches(source, same) || scan.Reaches(source, twin) {
				unsupported.Raise("a new call to @%s, %s", scan.CalleeName(in), oddity)
			}
		}
	}
}

const passedOddly = "which passes a value in a way of its own"

// oddityOf says why a call to libm may not do what its name suggests, or returns "".
func oddityOf(in *ir.Instr, m *ir.Module) string {
	name, symbol := MathFunction(in), scan.CalleeName(in)
	if name == "" && !isSineAndCosineOfPi(in) || scan.IsIntrinsic(symbol) {
		return ""
	}
	switch {
	case strings.HasSuffix(symbol, "_finite"):
		return "which is only for finite math"
	case in.Call.Callee.Func.Linkage == "extern_weak":
		return "which is extern_weak"
	case in.Call.CallConv != "":
		return "with another calling convention than C's"
	case !hasIntegersOfC(name, in.Call.Type, m):
		return "with an integer of another width than C's"
	case name == "cabs":
		return "which takes a complex number in a way of its own"
	case !passesAsC(in, m):
		return passedOddly
	case name == "":
		return ""
	}
	switch float := floatOfPrototype(Prototype(name), in.Call.Type); {
	case symbol == name && float.Float != ir.Double:
		return "which takes double and not " + float.String()
	case strings.HasSuffix(symbol, name+"l") && !mayBeLongDouble(float.Float, m.Triple):
		return "though long double may not be " + float.String() + " on this target"
	}
	return ""
}

// passesAsC allows signext on an integer, which some targets need on an int argument. The module flag
// of x86's -mregparm asks for inreg on all but floats.
func passesAsC(in *ir.Instr, m *ir.Module) bool {
	machine := ir.MachineOf(m.Triple)
	regparm := machine.Is("x86") && strings.Contains(m.Text(), `!"NumRegisterParameters", i32 `) &&
		!strings.Contains(m.Text(), `!"NumRegisterParameters", i32 0`)
	isPlain := func(t *ir.Type, attrs ir.Attrs) bool {
		return attr.Passing(slices.DeleteFunc(slices.Clone(attrs), func(a ir.Attr) bool {
			return t.Kind == ir.IntType && a.Name == "signext" || t.Kind != ir.FloatType && a.Name == "inreg" && regparm
		})) == ""
	}
	extends := machine.Is("s390x powerpc64 riscv64 mips64 sparc64 loongarch64")
	callee := in.Call.Callee.Func
	for i, arg := range in.Args {
		attrs := slices.Concat(in.Call.AttrsOfArg(i), callee.Params[i].Attrs)
		if !isPlain(arg.Type, attrs) || extends && arg.Type.Equal(ir.IntOf(32)) && !attrs.Has("signext") ||
			regparm && arg.Type.Kind != ir.FloatType && !attrs.Has("inreg") {
			return false
		}
	}
	return isPlain(in.Type, slices.Concat(in.Call.RetAttrs, callee.RetAttrs))
}

// hasIntegersOfC reports whether each integer of a function's type is an int, or else the long that it should be.
func hasIntegersOfC(name string, t *ir.Type, m *ir.Module) bool {
	width := cInt(m.Triple).Bits
	switch {
	case strings.HasPrefix(name, "ll"):
		width = 64
	case hasAnyPrefix(name, "lr", "scalbln"):
		machine := ir.MachineOf(m.Triple)
		if width = max(32, m.Layout.PointerBits(0)); machine.System == "uefi" || machine.System == "windows" && machine.Environment != "cygnus" {
			width = 32
		}
	}
	return !slices.ContainsFunc(append([]*ir.Type{t.Elem}, t.Fields...), func(part *ir.Type) bool { return part.Kind == ir.IntType && part.Bits != width })
}

// mayBeLongDouble lists what is known. Without a triple, any type that is wider than double may be.
func mayBeLongDouble(kind ir.FloatKind, triple string) bool {
	m := ir.MachineOf(triple)
	x86 := m.Is("x86 x86-64")
	switch {
	case triple == "":
		return kind != ir.Double
	case m.System == "windows" && (!x86 || m.Environment != "gnu" && m.Environment != "cygnus"), m.System == "darwin" && m.Is("arm aarch64"),
		m.System == "uefi", m.System == "elfiamcu":
		return kind == ir.Double
	case x86 && (m.Environment == "android" || m.Environment == "ohos"):
		return m.Is("x86-64") && kind == ir.FP128
	case x86:
		return kind == ir.X86FP80
	case m.Is("aarch64 riscv32 riscv64 s390x loongarch32 loongarch64 wasm sparc64"), m.Is("mips64") && m.System != "freebsd":
		return kind == ir.FP128
	case m.Is("powerpc powerpc64"):
		return kind == ir.PPCFP128 && !strings.HasPrefix(m.Environment, "musl") && m.System != "aix" && !strings.HasSuffix(m.System, "bsd")
	}
	return kind == ir.Double && m.Is("arm mips hexagon msp430")
}
