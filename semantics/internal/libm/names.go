package libm

import (
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
)

// MathFunction returns the mathematical function that an instruction calls, by C's name for its
// double version: "pow" for llvm.pow.*, pow, powf, powl and __pow_finite. It returns "" for
// anything else, a callee that is nobuiltin, strictfp, defined or wrongly typed included.
func MathFunction(in *ir.Instr) string {
	if in.Call == nil || in.Call.Callee.Kind != ir.FuncRef {
		return ""
	}
	callee := in.Call.Callee.Func
	if strings.HasPrefix(callee.Name, "llvm.") {
		name := strings.TrimPrefix(scan.IntrinsicName(callee.Name), "llvm.")
		if name == "powi" || name == "sincospi" || Prototype(name) != "" {
			return name
		}
		return ""
	}
	if !callsLibrary(in) {
		return ""
	}
	return libraryName(callee.Name, in.Call.Type)
}

// IsFunction reports whether f is declared with the name and type of one of libm's. It may be nil.
func IsFunction(f *ir.Function) bool {
	return f != nil && !f.IsDefinition() && libraryName(f.Name, f.Signature()) != ""
}

// callsLibrary reports whether a direct call may be read by its callee's name.
func callsLibrary(in *ir.Instr) bool {
	return !in.Call.Callee.Func.IsDefinition() && fitsCallee(in) && mayBeBuiltin(in)
}

func fitsCallee(in *ir.Instr) bool {
	callee := in.Call.Callee.Func
	return callee.CallConv == in.Call.CallConv && in.Call.Type.Equal(callee.Signature())
}

func mayBeBuiltin(in *ir.Instr) bool {
	has := func(name string) bool { return in.Call.Attrs.Has(name) || in.Call.Callee.Func.Attrs.Has(name) }
	return !has("strictfp") && (!has("nobuiltin") || has("builtin"))
}

// PlainOperation names an instruction that assumes the default environment, or returns "".
func PlainOperation(in *ir.Instr) string {
	switch in.Op {
	case "fadd", "fsub", "fmul", "fdiv", "frem", "fcmp", "fpext", "fptrunc", "sitofp", "uitofp", "fptosi", "fptoui":
		return in.Op
	}
	switch name := MathFunction(in); name {
	case "fabs", "copysign":
		return ""
	case "":
		name, isIntrinsic := strings.CutPrefix(scan.IntrinsicName(scan.CalleeName(in)), "llvm.")
		if isIntrinsic && hasAnyPrefix(name, "fmuladd", "minnum", "maxnum", "minimum", "maximum", "canonicalize", "fpt", "vector.reduce.f", "matrix.multiply") {
			return name
		}
		return ""
	default:
		return name
	}
}

// Prototype returns a libm function's result and then its parameters, with F for its float type,
// C for a complex number of that type, I for an integer, P for a pointer and V for void.
func Prototype(name string) string {
	d := core.InLibm(name)
	if d == nil {
		return ""
	}
	switch results, params, _ := strings.Cut(strings.ReplaceAll(d.Type, "k", "I"), ":"); {
	case name == "sincos":
		return "VFPP"
	case len(results) == 2:
		return results[:1] + params + "P"
	default:
		return results + params
	}
}

// libraryName returns the libm function that a symbol of that type stands for, or "".
func libraryName(symbol string, t *ir.Type) string {
	// glibc's entry points for finite math, and Apple's and Microsoft's reserved names.
	if inner, ok := strings.CutPrefix(symbol, "__"); ok {
		if symbol, ok = strings.CutSuffix(inner, "_finite"); !ok && !hasAnyPrefix(symbol, "exp10", "sinpi", "cospi") {
			return ""
		}
	} else if hasAnyPrefix(symbol, "_copysign", "_logb") {
		symbol = symbol[1:]
	}
	for _, version := range [...]struct {
		suffix string
		fits   func(*ir.Type) bool
	}{
		{"", func(t *ir.Type) bool { return t.Float == ir.Double }},
		{"f", func(t *ir.Type) bool { return t.Float == ir.Float }},
		{"l", func(t *ir.Type) bool { return t.Bits >= 64 }},
	} {
		if name, ok := strings.CutSuffix(symbol, version.suffix); ok {
			// LLVM takes fmin and fmax at any type.
			if float := floatOfPrototype(Prototype(name), t); float != nil && (version.fits(float) || symbol == "fmin" || symbol == "fmax") {
				return name
			}
		}
	}
	return ""
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, p := range prefixes {
		if strings.HasPrefix(s, p) {
			return true
		}
	}
	return false
}

// floatOfPrototype returns the type for F with which a function type has the prototype, or nil.
func floatOfPrototype(letters string, t *ir.Type) (float *ir.Type) {
	types := append([]*ir.Type{t.Elem}, t.Fields...)
	if letters == "FC" {
		// A complex number is passed as an array, or as its two parts.
		if letters = "FFF"; len(types) == 2 && types[1].Kind == ir.ArrayType && types[1].Len == 2 {
			types = []*ir.Type{types[0], types[1].Elem, types[1].Elem}
		}
	}
	if t.Variadic || len(types) != len(letters) {
		return nil
	}
	float = types[strings.IndexByte(letters, 'F')]
	for i, t := range types {
		switch letter := letters[i]; {
		case letter == 'F' && t.Kind == ir.FloatType && t.Equal(float):
		case letter == 'I' && t.Kind == ir.IntType && (t.Bits == 16 || t.Bits == 32 || t.Bits == 64):
		case letter == 'P' && t.Kind == ir.PointerType:
		case letter == 'V' && t.Kind == ir.VoidType:
		default:
			return nil
		}
	}
	return float
}
