package pairs

import (
	"slices"
	"strconv"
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

// Unnamed returns a symbol that has only a number and that f is or refers to, or "". LLVM numbers such
// symbols afresh in each text.
func Unnamed(f *ir.Function) string {
	functions, globals := f.Dependencies()
	for _, g := range append(functions, f) {
		if IsNumber(g.Name) {
			return "@" + g.Name
		}
	}
	for _, g := range globals {
		if IsNumber(g.Name) {
			return "@" + g.Name
		}
	}
	return ""
}

// IsNumber reports whether a name is that of an unnamed value.
func IsNumber(name string) bool { return name != "" && strings.Trim(name, "0123456789") == "" }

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

// hasOpaqueFloatCall reports whether f gets a floating-point value from what Alive2 prints as a call.
func hasOpaqueFloatCall(f *ir.Function) bool {
	for instr := range f.Instructions() {
		if instr.Call != nil && hasFloat(instr.Type) && (instr.Call.Callee.Func == nil || !instr.Call.Callee.Func.IsImplicit()) {
			return true
		}
	}
	return false
}

// Unmangled returns the last identifier of a C++ or Rust function's symbol, and any other name as it is.
func Unmangled(name string) string {
	rest, mangled := strings.CutPrefix(name, "_Z")
	nested := strings.HasPrefix(rest, "N")
	for mangled {
		rest = strings.TrimLeft(rest, "NKL")
		after := strings.TrimLeft(rest, "0123456789")
		n, err := strconv.Atoi(rest[:len(rest)-len(after)])
		const rustHash = len("h0123456789abcdef")
		if err != nil || n > len(after) || n == rustHash && after[0] == 'h' && after[n:] == "E" {
			break
		}
		name, rest, mangled = after[:n], after[n:], nested
	}
	return name
}
