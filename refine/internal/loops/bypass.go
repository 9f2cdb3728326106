package loops

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A regrouped instruction sheds its value flags, since the source's additions have them too. But those may make
// poison of a reduction, which the rest of the target must bear as well as the source does. And the start of a
// reduction may go round every addition, where a flag of the target would make poison of a NaN that the
// source keeps. So a proof must also cover the runs in which whatever has flags is poison.

// flaggedParts numbers, by their reductions, the instructions of both sides that are poison in those runs.
func flaggedParts(p proof.Pair, source, target []*ir.Instr) map[*ir.Instr]int {
	var flags ir.Flags
	for _, in := range target {
		flags |= flagsReliedOn(in)
	}
	if flags == 0 {
		return nil
	}
	spoils := func(in *ir.Instr) bool { return grouping(in) != semantics.Ungrouped || in.Flags&flags == flags }
	// Where no start can be the cause, an addition is, and all of the source's reduction follows it.
	if !givesOutStart(p.Source, source, spoils) && !blursAZero(p.Target, target) {
		spoils = func(*ir.Instr) bool { return true }
	}
	parts := map[*ir.Instr]int{}
	numbers, count := reductionsOf(source)
	for _, in := range source {
		if spoils(in) {
			parts[in] = numbers[in]
		}
	}
	numbers, _ = reductionsOf(target)
	for _, in := range target {
		if flagsReliedOn(in) != 0 {
			parts[in] = numbers[in] % count
		}
	}
	return parts
}

// flagsReliedOn includes the nnan without which a minimum or maximum has no neutral element.
func flagsReliedOn(in *ir.Instr) ir.Flags {
	if grouping(in) >= semantics.Minimum {
		return valueFlagsOf(in) | ir.NNaN
	}
	return valueFlagsOf(in)
}

// blursAZero reports whether a phi or select of the chains, outside every loop, has nsz and takes a constant zero.
func blursAZero(f *ir.Function, chains []*ir.Instr) bool {
	repeated := repeatedIn(f)
	return slices.ContainsFunc(chains, func(in *ir.Instr) bool {
		return !repeated[in] && grouping(in) == semantics.Ungrouped && in.Flags&ir.NSZ != 0 && slices.ContainsFunc(carried(in), func(v *ir.Value) bool {
			return v.Kind == ir.Zero || v.Kind == ir.Scalar && semantics.ClassOf(v.Type, v.Bits)&smt.Zero != 0
		})
	})
}

// valueFlagsOf includes those of the comparison in a minimum or maximum.
func valueFlagsOf(in *ir.Instr) ir.Flags {
	if in.Op == "select" && grouping(in) != semantics.Ungrouped {
		return (in.Flags | in.Args[0].Def.Flags) & ir.ValueFlags
	}
	return in.Flags & ir.ValueFlags
}

// reductionsOf numbers the connected parts of the chains, in their order.
func reductionsOf(chains []*ir.Instr) (numbers map[*ir.Instr]int, count int) {
	numbers = map[*ir.Instr]int{}
	var visit func(in *ir.Instr)
	visit = func(in *ir.Instr) {
		numbers[in] = count
		for _, other := range chains {
			if _, seen := numbers[other]; !seen && (slices.Contains(in.Args, &other.Value) || slices.Contains(other.Args, &in.Value)) {
				visit(other)
			}
		}
	}
	for _, in := range chains {
		if _, seen := numbers[in]; !seen {
			visit(in)
			count++
		}
	}
	return numbers, count
}

// spoiled gives each flagged part of a licence, which may be nil, the variable of its reduction.
func (l *licence) spoiled(b *smt.Builder) map[*ir.Instr]*smt.Term {
	if l == nil {
		return nil
	}
	var starts []*smt.Term
	all := map[*ir.Instr]*smt.Term{}
	for in, number := range l.flagged {
		for len(starts) <= number {
			starts = append(starts, b.Var(smt.Bool, semantics.Input))
		}
		all[in] = starts[number]
	}
	return all
}

// givesOutStart reports whether a value from outside the chains may leave them again, past all for which spoils holds.
func givesOutStart(f *ir.Function, chains []*ir.Instr, spoils func(*ir.Instr) bool) bool {
	var work []*ir.Value
	for user := range f.Instructions() {
		for _, v := range user.Args {
			if !slices.Contains(chains, user) && slices.Contains(chains, v.Def) {
				work = append(work, v)
			}
		}
	}
	for i := 0; i < len(work); i++ {
		switch in := work[i].Def; {
		case !slices.Contains(chains, in):
			if !isFinite(work[i]) {
				return true
			}
		case !spoils(in):
			work = append(work, slices.DeleteFunc(carried(in), func(v *ir.Value) bool { return slices.Contains(work, v) })...)
		}
	}
	return false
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
