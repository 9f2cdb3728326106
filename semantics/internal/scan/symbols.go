package scan

import (
	"slices"

	"fpverify/internal/ir"
)

// IsLocal reports whether no other module can name a symbol.
func IsLocal(linkage string) bool { return linkage == "internal" || linkage == "private" }

// MayBeLessRefined reports whether the linker may keep another copy of a definition: one from the
// same source code, but which is optimized less. A caller may inline it, and must not rely on it otherwise.
func MayBeLessRefined(f *ir.Function) bool {
	return f.IsDefinition() && (f.Linkage == "linkonce_odr" || f.Linkage == "weak_odr" || f.Linkage == "available_externally")
}

// ShowsAddress reports whether f uses a symbol for more than to call it and to access memory.
func ShowsAddress(f *ir.Function, symbol string) bool {
	derived := map[*ir.Instr]bool{}
	var leadsTo func(v *ir.Value) bool
	leadsTo = func(v *ir.Value) bool {
		switch v.Kind {
		case ir.GlobalRef, ir.FuncRef:
			return v.Name == symbol
		case ir.Local:
			return derived[v.Def]
		case ir.Expr:
			return slices.ContainsFunc(v.Def.Args, leadsTo)
		}
		return slices.ContainsFunc(v.Elems, leadsTo)
	}
	for count := -1; count < len(derived); {
		count = len(derived)
		for in := range f.Instructions() {
			for position, arg := range in.Args {
				switch {
				case !leadsTo(arg), HoldsPointer(arg.Type) && onlyAccesses(in, position):
				case HoldsPointer(arg.Type) && (derives(in) || IntrinsicName(CalleeName(in)) == "llvm.threadlocal.address"):
					derived[in] = true
				default:
					return true
				}
			}
		}
	}
	return false
}
