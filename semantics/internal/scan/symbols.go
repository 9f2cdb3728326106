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
	_, shows := Accesses(f, symbol)
	return shows
}

// Accesses returns the instructions of f that access a symbol. It gives up, and sets shows, at a use that
// may show the address.
func Accesses(f *ir.Function, symbol string) (accesses []*ir.Instr, shows bool) {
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
		count, accesses = len(derived), nil
		for in := range f.Instructions() {
			for position, arg := range in.Args {
				switch {
				case !leadsTo(arg):
				case HoldsPointer(arg.Type) && onlyAccesses(in, position):
					accesses = append(accesses, in)
				case HoldsPointer(arg.Type) && (derives(in) || IntrinsicName(CalleeName(in)) == "llvm.threadlocal.address"):
					derived[in] = true
				default:
					return nil, true
				}
			}
		}
	}
	return accesses, false
}
