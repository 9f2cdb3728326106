package semantics

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/smt"
)

// A property is something that may hold of a phi's lane in every iteration.
type property func(x Lane) *smt.Term

// guessInvariants lists the properties that optimizers infer of phis. The lanes of the source that
// have a partner share its properties.
func (w *World) guessInvariants(c *memory.Comparison, h *head) {
	b := c.B
	for side, lanes := range h.current {
		entry, repeats := h.entry[side], h.repeats[side]
		first, next := slices.Concat(entry.phis...), slices.Concat(repeats.phis...)
		for i, x := range lanes {
			if core.Side(side) == core.Source && h.partners[i] >= 0 {
				continue
			}
			all := []property{func(x Lane) *smt.Term { return b.Not(x.Poison) }}
			for _, p := range properties(c, h, first[i]) {
				all = append(all, func(x Lane) *smt.Term { return b.Or(x.Poison, p(x)) })
			}
			for _, holds := range all {
				if kept := b.And(b.Implies(entry.Taken, holds(first[i])), b.Implies(repeats.Taken, holds(next[i]))); kept != b.False {
					w.Invariants = append(w.Invariants, Invariant{x, b.Or(h.skipped, holds(x)), kept})
				}
			}
		}
	}
}

// properties lists those of a lane that is not poison, given its value on entry.
func properties(c *memory.Comparison, h *head, first Lane) (all []property) {
	b := c.B
	fixed := first.Marks()&core.Undefs == 0
	if fixed {
		all = append(all, func(x Lane) *smt.Term { return b.And(b.Not(first.Poison), c.Same(x, first)) })
	}
	switch first.Type.Kind {
	case ir.PointerType:
		if fixed {
			all = append(all, func(x Lane) *smt.Term { return c.SameObject(x.Object, first.Object) })
		}
	case ir.FloatType:
		for class := softfloat.SNaN; class <= softfloat.PosInf; class <<= 1 {
			all = append(all, func(x Lane) *smt.Term { return b.Not(c.InClass(x, class)) })
		}
	default:
		width := first.Term.Width()
		all = append(all, func(x Lane) *smt.Term { return b.Not(b.TopBit(x.Term)) })
		for low := 1; low < min(width, 5); low++ {
			all = append(all, func(x Lane) *smt.Term { return b.IsZero(b.Extract(x.Term, 0, low)) })
		}
		for _, bound := range bounds(c, h, first) {
			all = append(all,
				func(x Lane) *smt.Term { return b.SLessEq(x.Term, bound) },
				func(x Lane) *smt.Term { return b.SLessEq(bound, x.Term) })
		}
	}
	return all
}

// bounds lists the constants near those that an integer starts at or is compared with in the loop.
func bounds(c *memory.Comparison, h *head, first Lane) (all []*smt.Term) {
	const most = 12
	add := func(bound *smt.Term) {
		if len(all) < most && !slices.Contains(all, bound) {
			all = append(all, bound)
		}
	}
	if first.Term.IsConst() {
		add(first.Term)
	}
	for _, block := range slices.Concat(h.loops[core.Source].blocks, h.loops[core.Target].blocks) {
		for _, in := range block.Instrs {
			if in.Op == "icmp" && in.Args[1].Kind == ir.Scalar && in.Args[1].Type.Equal(first.Type) {
				for _, near := range []int64{0, -1, 1} {
					add(c.B.Add(c.B.BigInt(in.Args[1].Bits, first.Type.Bits), c.B.Int(near, first.Type.Bits)))
				}
			}
		}
	}
	return all
}
