// Package scan answers the questions that a function's text settles, before it runs.
package scan

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
)

func IsIntrinsic(name string) bool { return strings.HasPrefix(name, "llvm.") }

// IsInlined reports whether the body in the module is the one that a call runs.
func IsInlined(f *ir.Function) bool {
	return f.IsDefinition() && !Replaceable(f.Linkage) && !MayBeInterposed(f)
}

// MayBeInterposed reports whether the loader may replace a definition, unless that is dso_local.
func MayBeInterposed(f *ir.Function) bool {
	return f.IsDefinition() && f.Linkage == "" && f.Module != nil && f.Module.Interposes
}

// Replaceable reports whether the linker may put another definition in place of one.
func Replaceable(linkage string) bool {
	return linkage == "weak" || linkage == "linkonce" || linkage == "common" || linkage == "extern_weak"
}

// IsTable reports whether a global always holds its initializer.
func IsTable(g *ir.Global) bool {
	return g.Constant && g.Init != nil && !Replaceable(g.Linkage) && !g.Interposable && g.Linkage != "appending" && !g.Attrs.Has("externally_initialized")
}

// ExceptionBehaviour returns "ignore", "maytrap" or "strict" for a constrained intrinsic, or "".
func ExceptionBehaviour(in *ir.Instr) string {
	if in.Call == nil || in.Call.Callee.Kind != ir.FuncRef || !strings.HasPrefix(in.Call.Callee.Func.Intrinsic, ir.ConstrainedPrefix) {
		return ""
	}
	return strings.TrimPrefix(in.Args[len(in.Args)-1].Name, "fpexcept.")
}

func isZero(v *ir.Value) bool { return v.Kind == ir.Zero || v.Kind == ir.Scalar && v.Bits.Sign() == 0 }

// Same reports whether two functions are one, or copies of one that a tactic has changed.
func Same(f, g *ir.Function) bool { return f.Module == g.Module && f.Name == g.Name }

// Reached returns f and the defined functions that it may call: directly, through others, or through a pointer
// to one that they name.
func Reached(f *ir.Function) []*ir.Function {
	all, types := []*ir.Function{f}, []*ir.Type(nil)
	add := func(g *ir.Function) {
		if IsInlined(g) && !slices.Contains(all, g) {
			all = append(all, g)
		}
	}
	for i := 0; i < len(all); i++ {
		for in := range all[i].Instructions() {
			if in.Call != nil && in.Call.Callee.Func != nil {
				add(in.Call.Callee.Func)
			} else if in.Call != nil {
				types = append(types, in.Call.Type)
			}
		}
		if i == len(all)-1 && types != nil {
			for _, named := range AddressesTaken(all) {
				if slices.ContainsFunc(types, named.Func.Signature().Equal) {
					add(named.Func)
				}
			}
		}
	}
	return all
}

// AddressesTaken lists the functions that are operands of some functions' instructions, or stand in their tables.
func AddressesTaken(functions []*ir.Function) (found []*ir.Value) {
	var visit func(v *ir.Value)
	seen := map[*ir.Global]bool{}
	visit = func(v *ir.Value) {
		parts := v.Elems
		switch {
		case v.Kind == ir.FuncRef:
			found = append(found, v)
		case v.Kind == ir.GlobalRef && IsTable(v.Global) && !seen[v.Global]:
			seen[v.Global], parts = true, []*ir.Value{v.Global.Init}
		case v.Kind == ir.Expr:
			parts = v.Def.Args
		}
		for _, part := range parts {
			visit(part)
		}
	}
	for _, f := range functions {
		for in := range f.Instructions() {
			for _, arg := range in.Args {
				visit(arg)
			}
		}
	}
	return found
}

// Reaches reports whether an instruction of one of the Reached functions satisfies test.
func Reaches(f *ir.Function, test func(*ir.Instr) bool) bool {
	return slices.ContainsFunc(Reached(f), func(g *ir.Function) bool { return g.Has(test) })
}

func HasPointerArgument(in *ir.Instr) bool {
	return slices.ContainsFunc(in.Args, func(x *ir.Value) bool { return x.Type.Scalar().Kind == ir.PointerType })
}

// CalleeName returns the name of the function that is called directly, or "".
func CalleeName(in *ir.Instr) string {
	if in.Call == nil || in.Call.Callee.Func == nil {
		return ""
	}
	return in.Call.Callee.Func.Name
}

// IntrinsicName returns a callee's name without its type suffixes.
func IntrinsicName(callee string) string {
	for {
		dot := strings.LastIndexByte(callee, '.')
		if dot < 0 || !isTypeSuffix(callee[dot+1:]) {
			return callee
		}
		callee = callee[:dot]
	}
}

func isTypeSuffix(word string) bool {
	stem := strings.TrimRight(word[:max(0, strings.IndexAny(word, "0123456789"))], "_")
	switch stem {
	case "i", "f", "fp", "bf", "ppcf", "p", "v", "nxv", "a":
		return true
	}
	return strings.HasPrefix(word, "sl_")
}

// AccessesLanes reports whether a call is a masked load or store of llvm.vp or of a target.
func AccessesLanes(in *ir.Instr) bool {
	switch name := IntrinsicName(CalleeName(in)); name {
	case "llvm.vp.load", "llvm.vp.store", "llvm.vp.gather", "llvm.vp.scatter",
		"llvm.aarch64.sve.ld1", "llvm.aarch64.sve.ldnt1", "llvm.aarch64.sve.st1", "llvm.aarch64.sve.stnt1":
		return true
	default:
		return strings.HasPrefix(name, "llvm.x86.avx") && (strings.Contains(name, ".maskload.") || strings.Contains(name, ".maskstore."))
	}
}
