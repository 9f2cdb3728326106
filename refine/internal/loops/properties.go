package loops

import (
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics"
	"fpverify/smt"
)

// guessProperties guesses, of the lanes that played a part in a failure, what optimizers infer of phis.
func (s *simulation) guessProperties(h *head, open map[*smt.Term]bool) {
	// What is needed of an inner loop may rest on its outer one.
	b, hasFew := s.b, len(h.Loops[semantics.Target].Inner) > 0 && len(h.Stretches[semantics.Target].Current) <= 2
	for side, stretch := range h.Stretches {
		for i, x := range stretch.Current {
			if h.steps[side][i] != nil && !x.IsFloat() || side == int(semantics.Source) && h.Shared != nil || !hasFew && !open[x.Term] && !open[x.Poison] && !open[x.Object] {
				continue
			}
			add := func(holds func(semantics.Lane) *smt.Term) {
				h.properties = append(h.properties, &property{holds: func(m moment) *smt.Term { return holds(m.lane(semantics.Side(side), i)) }})
			}
			add(func(x semantics.Lane) *smt.Term { return b.Not(x.Poison) })
			if x.IsFloat() && s.depth < ofFloats {
				continue
			}
			for _, holds := range s.propertiesOf(h, stretch.Entry().Lanes[i]) {
				add(func(x semantics.Lane) *smt.Term { return b.Or(x.Poison, holds(x)) })
			}
		}
	}
}

// propertiesOf lists those of a lane that is not poison, given its value on entry.
func (s *simulation) propertiesOf(h *head, first semantics.Lane) (all []func(semantics.Lane) *smt.Term) {
	b := s.b
	if first.Marks()&semantics.Undefs == 0 {
		all = append(all, func(x semantics.Lane) *smt.Term { return b.And(b.Not(first.Poison), s.Same(x, first)) })
		if first.Object != nil {
			all = append(all, func(x semantics.Lane) *smt.Term { return s.SameObject(x.Object, first.Object) })
		}
	}
	switch first.Type.Kind {
	case ir.FloatType:
		for class := softfloat.SNaN; class <= softfloat.PosInf; class <<= 1 {
			all = append(all, func(x semantics.Lane) *smt.Term { return b.Not(s.InClass(x, class)) })
		}
	case ir.IntType:
		all = append(all, func(x semantics.Lane) *smt.Term { return b.Not(b.TopBit(x.Term)) })
		for low := 1; low < min(first.Type.Bits, 4); low++ {
			all = append(all, func(x semantics.Lane) *smt.Term { return b.IsZero(b.Extract(x.Term, 0, low)) })
		}
		for _, bound := range s.comparedWith(h, first) {
			all = append(all,
				func(x semantics.Lane) *smt.Term { return b.SLessEq(x.Term, bound) },
				func(x semantics.Lane) *smt.Term { return b.SLessEq(bound, x.Term) })
		}
	}
	return all
}

// comparedWith lists the constants near those that an integer starts at or is compared with in the loop.
func (s *simulation) comparedWith(h *head, first semantics.Lane) (all []*smt.Term) {
	const most = 12
	seen := map[*smt.Term]bool{}
	add := func(bound *smt.Term) {
		if bound.IsConst() && len(all) < most && !seen[bound] {
			all, seen[bound] = append(all, bound), true
		}
	}
	add(first.Term)
	for _, l := range h.Loops {
		for in := range instructions(l) {
			if in.Op == "icmp" && in.Args[1].Kind == ir.Scalar && in.Args[1].Type.Equal(first.Type) {
				for _, near := range []int64{0, -1, 1} {
					add(s.b.Add(s.b.BigInt(in.Args[1].Bits, first.Type.Bits), s.b.Int(near, first.Type.Bits)))
				}
			}
		}
	}
	return all
}
