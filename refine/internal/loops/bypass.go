package loops

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics"
)

// A regrouped phi or select sheds its value flags, since the sum that it hands on has them. But the start of
// a reduction may go round every addition, and the flags would then make poison of a NaN that the source keeps.

// A reduction is one side's chains.
type reduction struct {
	function *ir.Function
	loops    []*semantics.Loop
	chains   []*ir.Instr
}

// flagsABypass reports whether the target has a value flag on a start that the source may give out as it is.
func flagsABypass(source, target reduction) bool {
	return slices.ContainsFunc(target.chains, func(in *ir.Instr) bool {
		flags := in.Flags & ir.ValueFlags
		if flags == 0 || !target.handsOnStart(&in.Value, 0, false) {
			return false
		}
		// A select in a loop never sees the runs that pass the loop by.
		return source.givesOutStart(flags, in.Op == "select" && target.isInLoop(in))
	})
}

func (r reduction) isInLoop(in *ir.Instr) bool {
	return slices.ContainsFunc(r.loops, func(l *semantics.Loop) bool { return slices.Contains(slices.Collect(instructions(l)), in) })
}

// givesOutStart reports whether an instruction outside the chains may get a start that has not met the flags.
func (r reduction) givesOutStart(flags ir.Flags, throughLoop bool) bool {
	for user := range r.function.Instructions() {
		if !slices.Contains(r.chains, user) && slices.ContainsFunc(user.Args, func(v *ir.Value) bool {
			return slices.Contains(r.chains, v.Def) && r.handsOnStart(v, flags, throughLoop)
		}) {
			return true
		}
	}
	return false
}

// handsOnStart reports whether a value may be one from outside the chains that no instruction with all the
// flags, if there are any, has seen. If throughLoop is set, it must have come by way of a loop.
func (r reduction) handsOnStart(value *ir.Value, flags ir.Flags, throughLoop bool) bool {
	type way struct {
		value  *ir.Value
		counts bool
	}
	ways := []way{{value, !throughLoop}}
	for i := 0; i < len(ways); i++ {
		switch in := ways[i].value.Def; {
		case !slices.Contains(r.chains, in):
			if ways[i].counts && !isSmallConstant(ways[i].value) {
				return true
			}
		case grouping(in) == semantics.Ungrouped && (flags == 0 || in.Flags&flags != flags):
			for _, arg := range carried(in) {
				if next := (way{arg, ways[i].counts || r.isInLoop(in)}); !slices.Contains(ways, next) {
					ways = append(ways, next)
				}
			}
		}
	}
	return false
}

// isSmallConstant reports whether each lane is poison or a constant between -2 and 2, as the identities are.
func isSmallConstant(v *ir.Value) bool {
	switch v.Kind {
	case ir.Scalar:
		return v.Type.Bits <= 64 && v.Bits.Bit(v.Type.Bits-2) == 0
	case ir.Aggregate, ir.Splat:
		return !slices.ContainsFunc(v.Elems, func(x *ir.Value) bool { return !isSmallConstant(x) })
	}
	return v.Kind == ir.Zero || v.Kind == ir.Poison
}
