package semantics

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/unsupported"
)

// The types of calls, of volatile accesses and of initializers are compared by their text.

// checkSameTypes refuses such a type of the target, which is the last function, if its text means
// something else in the source's module.
func (w *World) checkSameTypes(functions []*ir.Function, globals []*ir.Global) {
	from, to := w.LayoutOf(w.Source), w.LayoutOf(functions[len(functions)-1])
	seen := map[*ir.Type]bool{nil: true}
	var check func(t *ir.Type)
	check = func(t *ir.Type) {
		if seen[t] {
			return
		}
		seen[t] = true
		if old := w.Source.Module.NamedType(t.Name); t.Kind == ir.StructType && t.Name != "" && old != nil && !old.Equal(t) {
			unsupported.Raise("type %s, whose definition changes", t)
		}
		if from.Text != to.Text && !isLaidOutAlike(t, from, to) {
			unsupported.Raise("type %s, whose size differs between the data layouts", t)
		}
		for _, part := range append(slices.Clip(t.Fields), t.Elem) {
			check(part)
		}
	}
	checkAttrs := func(attrs ir.Attrs) {
		for _, a := range attrs {
			if check(a.Type); a.Type != nil && a.Name != "elementtype" && from.AllocSize(a.Type) != to.AllocSize(a.Type) {
				unsupported.Raise("attribute %s, whose size differs between the data layouts", a)
			}
		}
	}
	for _, g := range globals {
		check(g.Type)
		eachPart(g.Init, func(v *ir.Value) {
			if v.Kind == ir.Expr {
				check(v.Def.Elem)
			}
		})
	}
	for _, f := range functions {
		for _, p := range f.Params {
			checkAttrs(p.Attrs)
		}
		for in := range f.Instructions() {
			if in.Call == nil && in.Flags&ir.Volatile == 0 {
				continue
			}
			check(in.Type)
			for i, arg := range in.Args {
				if check(arg.Type); in.Call != nil {
					checkAttrs(in.Call.ArgAttrs[i])
				}
			}
		}
	}
}

// isLaidOutAlike compares the size of a pointer, and the places of the parts of an aggregate.
func isLaidOutAlike(t *ir.Type, from, to *ir.Layout) bool {
	for i := range t.Fields {
		if t.Kind == ir.StructType && from.FieldOffset(t, i) != to.FieldOffset(t, i) {
			return false
		}
	}
	return t.Kind != ir.PointerType && t.Kind != ir.StructType && t.Kind != ir.ArrayType || from.StoreSize(t) == to.StoreSize(t)
}
