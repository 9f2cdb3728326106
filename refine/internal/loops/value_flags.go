package loops

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics"
)

// The partial results of the two sides differ, so nnan and ninf cannot be applied to each. The target's are
// applied to the values that leave its reductions instead. Such a value is a function of which nothing is
// known, so a proof covers each way in which they may be poison. The source gets only poison that it has.

// A flagsOf gives the value flags that an instruction is taken to have.
type flagsOf func(*ir.Instr) ir.Flags

// heededIn returns the flags that are applied to the result of each instruction of both sides.
func (l *licence) heededIn(source, target chain) map[*ir.Instr]ir.Flags {
	// A minimum or maximum relies on the source's flags for its neutral element.
	relied := map[semantics.Grouping]ir.Flags{semantics.Minimum: l.common[semantics.Minimum], semantics.Maximum: l.common[semantics.Maximum]}
	for _, in := range target.instrs {
		if !isMove(in) {
			relied[grouping(in)] |= in.Flags
		}
	}
	heeded, used := map[*ir.Instr]ir.Flags{}, ir.Flags(0)
	assured := target.assured(func(in *ir.Instr) ir.Flags { return relied[grouping(in)] | in.Flags })
	for in, exposed := range target.exposed(func(in *ir.Instr) ir.Flags { return assured[in] }) {
		heeded[in] = assured[in] & exposed
		used |= heeded[in]
	}
	for in, flags := range source.assured(valueFlagsOf) {
		heeded[in] = flags & used
	}
	return heeded
}

// valueFlagsOf includes those of the comparison in a minimum or maximum.
func valueFlagsOf(in *ir.Instr) ir.Flags {
	if in.Op == "select" && !isMove(in) {
		return (in.Flags | in.Args[0].Def.Flags) & ir.ValueFlags
	}
	return in.Flags & ir.ValueFlags
}

// isMove reports whether an instruction of a chain only hands a value on.
func isMove(in *ir.Instr) bool { return grouping(in) == semantics.Ungrouped }

// assured returns the nnan and ninf that hold of each result: its own, and for a move those of all its operands.
func (c chain) assured(own flagsOf) map[*ir.Instr]ir.Flags {
	const both = ir.NNaN | ir.NInf
	assured := map[*ir.Instr]ir.Flags{}
	for _, in := range c.instrs {
		assured[in] = both
	}
	c.settle(assured, func(in *ir.Instr) (flags ir.Flags) {
		if isMove(in) {
			flags = both
		}
		for _, v := range carried(in) {
			if !isFinite(v) {
				flags &= assured[v.Def]
			}
		}
		return flags | own(in)&both
	})
	return assured
}

// exposed returns the flags whose effect on each result may leave the chain, past all that absorb them.
func (c chain) exposed(absorbs flagsOf) map[*ir.Instr]ir.Flags {
	exposed := map[*ir.Instr]ir.Flags{}
	c.settle(exposed, func(in *ir.Instr) (flags ir.Flags) {
		if mindsPoison(in) {
			return ir.ValueFlags
		}
		for _, user := range c.users[in] {
			switch {
			case mindsPoison(user):
				return ir.ValueFlags
			case c.carries(user, in):
				flags |= exposed[user] &^ absorbs(user)
			case user.Op != "fcmp" || slices.ContainsFunc(c.users[user], func(next *ir.Instr) bool { return !c.carries(next, in) || next.Op != "select" || isMove(next) }):
				return ir.ValueFlags
			}
		}
		return flags
	})
	return exposed
}

// mindsPoison reports whether an instruction has noundef anywhere.
func mindsPoison(in *ir.Instr) bool {
	var all []ir.Attrs
	if c := in.Call; c != nil && c.Callee.Func != nil {
		all = append(slices.Clone(c.ArgAttrs), c.RetAttrs, c.Callee.Func.RetAttrs)
		for _, p := range c.Callee.Func.Params {
			all = append(all, p.Attrs)
		}
	}
	return nodeOf(in, "noundef") != nil || slices.ContainsFunc(all, func(a ir.Attrs) bool { return a.Has("noundef") })
}

// carries reports whether an instruction of the chain uses a result, and only as a part of its own.
func (c chain) carries(user, in *ir.Instr) bool {
	uses := func(values []*ir.Value) int {
		return len(slices.DeleteFunc(slices.Clone(values), func(v *ir.Value) bool { return v.Def != in }))
	}
	return slices.Contains(c.instrs, user) && uses(carried(user)) == max(1, uses(user.Args))
}

// settle repeats a rule until it changes nothing.
func (c chain) settle(flags map[*ir.Instr]ir.Flags, rule flagsOf) {
	for changed := true; changed; {
		changed = false
		for _, in := range c.instrs {
			next := rule(in)
			flags[in], changed = next, changed || next != flags[in]
		}
	}
}

// blursAZero reports whether the nsz of a move outside the cycles shows in a value that leaves the chain.
func (c chain) blursAZero() bool {
	exposed := c.exposed(func(in *ir.Instr) ir.Flags {
		if isMove(in) {
			return 0
		}
		return ir.NSZ
	})
	return slices.ContainsFunc(c.instrs, func(in *ir.Instr) bool {
		return isMove(in) && in.Flags&exposed[in]&ir.NSZ != 0 && !slices.Contains(onward(c.users, in, c.carries), in)
	})
}

// isFinite reports whether each lane is poison, or a constant that the top of its exponent shows to be finite.
func isFinite(v *ir.Value) bool {
	switch v.Kind {
	case ir.Scalar:
		const top = 5 // the exponent bits of half
		return v.Type.Bits <= 64 && ^v.Bits.Uint64()>>(v.Type.Bits-1-top)&(1<<top-1) != 0
	case ir.Aggregate, ir.Splat:
		return !slices.ContainsFunc(v.Elems, func(x *ir.Value) bool { return !isFinite(x) })
	}
	return v.Kind == ir.Zero || v.Kind == ir.Poison
}
