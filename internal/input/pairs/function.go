package pairs

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
)

// Definition returns the function of that name if the module defines it, and else nil.
func Definition(m *ir.Module, name string) *ir.Function {
	if f := m.Function(name); f != nil && f.IsDefinition() {
		return f
	}
	return nil
}

// Definitions returns the functions that a module defines, in file order.
func Definitions(m *ir.Module) []*ir.Function {
	return slices.DeleteFunc(slices.Clone(m.Functions), func(f *ir.Function) bool { return !f.IsDefinition() })
}

// IsLocal reports whether all callers of f are in its module.
func IsLocal(f *ir.Function) bool { return f.Linkage == "internal" || f.Linkage == "private" }

// IsDiscardable reports whether a pass may remove f once nothing calls it.
func IsDiscardable(f *ir.Function) bool {
	return IsLocal(f) || f.Linkage == "available_externally" || strings.HasPrefix(f.Linkage, "linkonce")
}

// callees holds the functions that another function of the module calls.
func callees(m *ir.Module) map[*ir.Function]bool {
	called := make(map[*ir.Function]bool)
	for _, f := range m.Functions {
		for instr := range f.Instructions() {
			if instr.Call != nil && instr.Call.Callee.Func != f {
				called[instr.Call.Callee.Func] = true
			}
		}
	}
	return called
}

// UsesFloats reports whether a floating-point value is made, used or passed in f.
func UsesFloats(f *ir.Function) bool {
	if hasFloat(f.Ret) || slices.ContainsFunc(f.Params, func(p *ir.Param) bool { return hasFloat(p.Type) }) {
		return true
	}
	for instr := range f.Instructions() {
		if touchesFloat(instr) {
			return true
		}
	}
	return false
}

func touchesFloat(instr *ir.Instr) bool {
	return hasFloat(instr.Type) || slices.ContainsFunc(instr.Args, func(v *ir.Value) bool {
		return hasFloat(v.Type) || v.Kind == ir.Expr && touchesFloat(v.Def)
	})
}

func hasFloat(t *ir.Type) bool {
	return t != nil && (t.Kind == ir.FloatType || hasFloat(t.Elem) || slices.ContainsFunc(t.Fields, hasFloat))
}
