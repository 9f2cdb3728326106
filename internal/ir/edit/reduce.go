package edit

import (
	"slices"

	"fpverify/internal/ir"
)

// A Reduction makes a function simpler. It goes by names, so that it fits both sides of a pair, and
// leaves a function without them as it is. The outcome need not be well-formed.
type Reduction func(*ir.Function)

// Reductions lists the ways to drop an instruction of f, to bypass one, and to drop a flag or
// an attribute. Later instructions come first, as they keep the earlier ones alive.
func Reductions(f *ir.Function) (list []Reduction) {
	for _, in := range slices.Backward(slices.Collect(f.Instructions())) {
		at := func(change func(*ir.Function, *ir.Instr)) {
			list = append(list, func(g *ir.Function) {
				for other := range g.Instructions() {
					if other.Name == in.Name && (in.Type.Kind != ir.VoidType || other.String() == in.String()) {
						change(g, other)
						return
					}
				}
			})
		}
		at(Remove)
		for _, v := range Locals(f) {
			if v.Type.Equal(in.Type) && (v.Def == nil || slices.Contains(in.Args, v)) {
				at(func(g *ir.Function, in *ir.Instr) {
					if other := Local(g, v.Name); other != nil {
						Replace(g, &in.Value, other)
						Remove(g, in)
					}
				})
			}
		}
		for flags := in.Flags; flags != 0; flags &= flags - 1 {
			flag := flags & -flags
			at(func(_ *ir.Function, in *ir.Instr) { in.Flags &^= flag })
		}
	}
	for i, attrs := range attributeLists(f) {
		for _, a := range *attrs {
			list = append(list, func(g *ir.Function) {
				if lists := attributeLists(g); i < len(lists) {
					DropAttribute(lists[i], a.Name)
				}
			})
		}
	}
	return list
}

// attributeLists returns each place of f that holds attributes.
func attributeLists(f *ir.Function) []*ir.Attrs {
	lists := []*ir.Attrs{&f.Attrs, &f.RetAttrs}
	for _, param := range f.Params {
		lists = append(lists, &param.Attrs)
	}
	for in := range f.Instructions() {
		if in.Call != nil {
			lists = append(lists, &in.Call.Attrs, &in.Call.RetAttrs)
			for i := range in.Call.ArgAttrs {
				lists = append(lists, &in.Call.ArgAttrs[i])
			}
		}
	}
	return lists
}
