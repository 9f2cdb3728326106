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

// Simplified returns copies of f that are each simpler in one way, and have no dead code. Unlike
// Reductions, they may have another type than f. They need not be well-formed. The constants, by
// the names of instructions, are tried in the place of those whose operands are all constant.
func Simplified(f *ir.Function, constants map[string]*ir.Value) (list []*ir.Function) {
	add := func(change Reduction) {
		g := f.Clone()
		change(g)
		if dropUnused(g); !usesRemoved(g) {
			list = append(list, g)
		}
	}
	for _, reduction := range Reductions(f) {
		add(reduction)
	}
	for _, flags := range []ir.Flags{^ir.Flags(0), ir.RewriteFlags, ir.ValueFlags, ir.FastMath &^ ir.Reassoc, ir.FastMath &^ (ir.Reassoc | ir.NSZ)} {
		add(func(g *ir.Function) { DropFlags(g, flags) })
	}
	add(func(g *ir.Function) { SetDenormalMode(g, "preserve-sign,preserve-sign") })
	add(func(g *ir.Function) {
		for _, attrs := range attributeLists(g) {
			Exclude(attrs, 0)
		}
	})
	for lane := range 4 {
		for _, lanes := range []int{0, 2} {
			if g := f.Clone(); setLanes(g, lanes, lane) {
				list = append(list, g)
			}
		}
	}
	for in := range f.Instructions() {
		at := func(change func(*ir.Function, *ir.Instr)) {
			add(func(g *ir.Function) { change(g, Counterpart(g, in)) })
		}
		if t := in.Type.Scalar(); t.Kind == ir.FloatType && t.Float != ir.Float {
			add(func(g *ir.Function) { ReplaceType(g, t, ir.FloatOf(ir.Float)) })
			add(func(g *ir.Function) { ReplaceType(g, t, ir.FloatOf(ir.Double)) })
		}
		if in.Flags != 0 {
			at(func(_ *ir.Function, in *ir.Instr) { in.Flags = 0 })
		}
		for i, v := range in.Args {
			if v.Kind != ir.Local && (isFloat(v) || v.Kind == ir.Undef) {
				at(func(g *ir.Function, in *ir.Instr) { in.Args[i] = AddParam(g, "new", v.Type) })
			}
		}
		if suffix(in.Type) == "" {
			continue
		}
		if v := constants[in.Name]; v != nil && !slices.ContainsFunc(in.Args, func(v *ir.Value) bool { return v.Kind == ir.Local }) {
			at(func(g *ir.Function, in *ir.Instr) { Replace(g, &in.Value, v); Remove(g, in) })
		}
		at(func(g *ir.Function, in *ir.Instr) {
			Replace(g, &in.Value, AddParam(g, "new", in.Type))
			Remove(g, in)
		})
		at(returnEarly)
		if len(f.Blocks) > 1 {
			at(func(g *ir.Function, in *ir.Instr) { flatten(g); returnEarly(g, in) })
		}
	}
	return list
}

// flatten makes one block of f, in which each phi has become a parameter.
func flatten(f *ir.Function) {
	var all []*ir.Instr
	for _, in := range slices.Collect(f.Instructions()) {
		if in.Op == "phi" {
			Replace(f, &in.Value, AddParam(f, "new", in.Type))
		} else if in == last(f) || len(in.Targets) == 0 && in.Op != "ret" && in.Op != "unreachable" {
			all = append(all, in)
		}
	}
	f.Blocks, f.Blocks[0].Instrs = f.Blocks[:1], all
}

// returnEarly makes f end after an instruction of its first block, and return that one's result.
func returnEarly(f *ir.Function, in *ir.Instr) {
	entry := f.Blocks[0]
	if i := slices.Index(entry.Instrs, in); i >= 0 && i < len(entry.Instrs)-1 {
		Insert(f, entry.Instrs[i+1], "", "ret", Void)
		f.Blocks, entry.Instrs = f.Blocks[:1], entry.Instrs[:i+2]
		setResult(f, &in.Value)
	}
}

// dropUnused removes the parameters and results that nothing uses.
func dropUnused(f *ir.Function) {
	used := make(map[*ir.Value]bool)
	for in := range f.Instructions() {
		if in.Op == "phi" {
			return // a use may come before its definition
		}
	}
	for _, in := range slices.Backward(slices.Collect(f.Instructions())) {
		if !used[&in.Value] && in.Type.Kind != ir.VoidType && len(in.Targets) == 0 && (in.Call == nil || Intrinsic(in) != "") {
			Remove(f, in)
			continue
		}
		for _, v := range in.Args {
			used[v] = true
		}
		if in.Call != nil {
			used[in.Call.Callee] = true
		}
	}
	f.Params = slices.DeleteFunc(f.Params, func(p *ir.Param) bool { return !used[&p.Value] })
}

// usesRemoved reports whether an operand of f is defined nowhere, or f has lost its end.
func usesRemoved(f *ir.Function) bool {
	defined := Locals(f)
	for in := range f.Instructions() {
		if slices.ContainsFunc(in.Args, func(v *ir.Value) bool { return v.Kind == ir.Local && !slices.Contains(defined, v) }) {
			return true
		}
	}
	return slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool { return len(b.Instrs) == 0 }) ||
		last(f).Op != "ret" && last(f).Op != "unreachable" && len(last(f).Targets) == 0
}
