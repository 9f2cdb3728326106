package loops

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics"
	"fpverify/smt"
)

// A fold combines the partial results of a reduction.
type fold func(lanes []semantics.Lane) semantics.Lane

// guessReductions defines a lane of the source that has no partner as a fold of lanes of the target.
func (s *simulation) guessReductions(members []*member) {
	for _, x := range members {
		if x.side != semantics.Source || x.values[repeating] == nil || x.class.side != semantics.Source && x.head.ratio() == 1 && !s.isRegrouped(x) {
			continue
		}
		// A few samples often fail to tell a minimum from one of its parts.
		options := &x.head.options[x.side][x.index]
		var partners []definition
		if !s.isRegrouped(x) && x.values[repeating] != x.lane().Term {
			partners, *options = *options, nil
		}
		for _, group := range groupsFor(members, x) {
			for _, f := range s.foldsFor(x, group) {
				if s.startsAlike(x, group, f) && s.foldsAlike(members, x, group, f) {
					*options = append(*options, func(m moment) semantics.Lane {
						return f(lanesOf(group, func(y *member) semantics.Lane { return m.lane(y.side, y.index) }))
					})
					if x.lane().IsFloat() && !s.isRegrouped(x) && len(*options) == 1 && len(group) > 1 && s.OpenExtrema {
						s.guessNumbers(group)
					}
				}
			}
		}
		*options = append(*options, partners...)
	}
}

// guessNumbers guesses that the lanes of a minimum are never NaN, so that their order plays no part.
func (s *simulation) guessNumbers(group []*member) {
	h := group[0].head
	h.properties = append(h.properties, &property{holds: func(m moment) *smt.Term {
		lanes, numbers := lanesOf(group, func(y *member) semantics.Lane { return m.lane(y.side, y.index) }), s.b.True
		for _, x := range lanes {
			numbers = s.b.And(numbers, s.b.Not(s.b.IsNaN(x.Term)))
		}
		return s.b.Or(s.AnyPoison(lanes), numbers)
	}})
}

func (x *member) phi() *ir.Instr { return x.head.Stretches[x.side].Phis[x.index] }

func (s *simulation) isRegrouped(x *member) bool { return s.Induction.Regrouped[x.phi()] }

func lanesOf(group []*member, lane func(*member) semantics.Lane) (lanes []semantics.Lane) {
	for _, y := range group {
		lanes = append(lanes, lane(y))
	}
	return lanes
}

// groupsFor lists sets of the target's lanes that may hold the parts of a reduction: those of
// neighbouring phis of one type, as a vectorizer makes them, and of every so many, as an unroller does.
func groupsFor(members []*member, x *member) (groups [][]*member) {
	var phis [][]*member
	for _, y := range members {
		partnered := slices.ContainsFunc(members, func(z *member) bool { return z != x && z.side == semantics.Source && z.class == y.class })
		fits := y.lane().Type.Equal(x.lane().Type) || y.lane().Term.Sort == smt.Bool
		switch last := len(phis) - 1; {
		case y.head != x.head || y.side != semantics.Target || partnered || !fits || y.values[repeating] == nil:
		case last >= 0 && phis[last][0].phi() == y.phi():
			phis[last] = append(phis[last], y)
		default:
			phis = append(phis, []*member{y})
		}
	}
	for count := len(phis); count > 0; count-- {
		for stride := 1; stride == 1 || count > 1 && count*stride == len(phis) || stride < len(phis)/count; stride++ {
			for first := 0; first+(count-1)*stride < len(phis); first++ {
				var group []*member
				for i := range count {
					group = append(group, phis[first+i*stride]...)
				}
				if x.head.ratio()%len(group) == 0 && !slices.ContainsFunc(group, func(y *member) bool { return !y.phi().Type.Equal(group[0].phi().Type) }) {
					groups = append(groups, group)
				}
			}
		}
	}
	return groups
}

// startsAlike reports whether an integer starts as the fold of a group in a sample.
func (s *simulation) startsAlike(x *member, group []*member, f fold) bool {
	if x.lane().IsFloat() || x.values[entering] == nil || x.head.order > 0 || slices.ContainsFunc(group, func(y *member) bool { return y.values[entering] == nil }) {
		return true
	}
	m, first := s.newSample(0), f(lanesOf(group, func(y *member) semantics.Lane { return s.Integer(y.values[entering]) }))
	return m.of(first.Term) == m.of(x.values[entering])
}

// foldsAlike reports whether samples bear out that an iteration keeps a lane the fold of a group.
func (s *simulation) foldsAlike(members []*member, x *member, group []*member, f fold) bool {
	before := f(lanesOf(group, (*member).lane))
	after := f(lanesOf(group, func(y *member) semantics.Lane {
		next := y.lane()
		next.Term, next.Encoding = y.values[repeating], nil
		return next
	}))
	groups, defined := s.newGrouper(), s.b.Substitute(semantics.Input, func(v *smt.Term) *smt.Term {
		if v == x.lane().Term {
			return before.Term
		}
		return nil
	})
	for seed := range uint64(4 * samples) {
		m := s.sampleOf(members, seed)
		for _, y := range group {
			if delete(m.alias, y.lane().Term); y.lane().Term.Sort == smt.Bool {
				m.alias[y.lane().Term] = s.b.Truth(mix(seed, uint64(y.index))%uint64(2*len(group)) == 0)
			}
		}
		if got, want := m.of(groups.normal(defined.Of(x.values[repeating]))), m.of(groups.normal(after.Term)); got != want && !near(after.Term, got, want) {
			return false
		}
	}
	return true
}

// near reports whether two values of a term are floats that differ by little more than rounding.
func near(t *smt.Term, x, y smt.Value) bool {
	if semantics.GroupedBy(t) == semantics.Ungrouped {
		return false
	}
	dropped := t.Format().Prec / 2
	return x.Shr(dropped) == y.Shr(dropped)
}

// foldsFor lists the ways in which a group may make up a lane.
func (s *simulation) foldsFor(x *member, group []*member) (folds []fold) {
	b := s.b
	by := func(combine func(x, y semantics.Lane) semantics.Lane) {
		folds = append(folds, func(lanes []semantics.Lane) semantics.Lane {
			all := lanes[0]
			for _, y := range lanes[1:] {
				all = combine(all, y)
			}
			all.Poison = s.AnyPoison(lanes)
			return all
		})
	}
	pick := func(prefers func(x, y *smt.Term) *smt.Term) {
		by(func(x, y semantics.Lane) semantics.Lane {
			x.Poison, y.Poison = b.False, b.False
			return s.Choose(prefers(x.Term, y.Term), x, y)
		})
	}
	switch lane := x.lane(); {
	case !lane.Type.Equal(group[0].lane().Type):
		return s.anyOf(x)
	case s.isRegrouped(x):
		for _, g := range groupings {
			if s.licence.common[g] != 0 {
				folds = append(folds, func(lanes []semantics.Lane) semantics.Lane { return s.GroupLanes(g, lanes...) })
			}
		}
	case len(group) == 1:
	case lane.IsFloat():
		for _, g := range []semantics.Grouping{semantics.Minimum, semantics.Maximum} {
			if s.OpenExtrema {
				folds = append(folds, func(lanes []semantics.Lane) semantics.Lane { return s.GroupLanes(g, lanes...) })
			}
		}
	case lane.Type.Kind == ir.IntType:
		and, or := func(x, y *smt.Term) *smt.Term { return b.And(x, y) }, func(x, y *smt.Term) *smt.Term { return b.Or(x, y) }
		for _, operation := range []func(x, y *smt.Term) *smt.Term{b.Add, b.Mul, b.Xor, and, or} {
			by(func(x, y semantics.Lane) semantics.Lane { return s.Integer(operation(x.Term, y.Term)) })
		}
		for _, less := range []func(x, y *smt.Term) *smt.Term{b.SLess, b.ULess} {
			pick(less)
			pick(func(x, y *smt.Term) *smt.Term { return less(y, x) })
		}
		folds = append(folds, s.lastOf(x, folds[5+1]))
	}
	return folds
}

// lastOf is the fold of a search for the last index, in which the least integer stands for none.
func (s *simulation) lastOf(x *member, greatest fold) fold {
	return func(lanes []semantics.Lane) semantics.Lane {
		found := greatest(lanes)
		return s.Choose(s.b.Eq(found.Term, s.b.MinInt(found.Term.Width())), x.head.arrival(x.side, entering).Lanes[x.index], found)
	}
}

// anyOf lists the folds of a lane that keeps its first value until a condition gives it a fixed other
// one. The target keeps the conditions.
func (s *simulation) anyOf(x *member) (folds []fold) {
	stretch := x.head.Stretches[x.side]
	next, current := stretch.Arrivals[1].Lanes[x.index], x.lane()
	if next.Term.Op != smt.OpIte {
		return nil
	}
	for _, taken := range []bool{true, false} {
		other := next.Map(func(t *smt.Term) *smt.Term {
			if t.Op == smt.OpIte && t.Args[0] == next.Term.Args[0] {
				return s.b.Ite(s.b.Truth(taken), t.Args[1], t.Args[2])
			}
			return t
		})
		if other.Poison = s.b.False; other.Term == current.Term || s.varies(other.Term, x.head) {
			continue
		}
		if other.IsFloat() && other.Term.IsConst() {
			other.NaN, other.Encoding = stretch.Entry().Lanes[x.index].NaN, nil
		}
		folds = append(folds, func(lanes []semantics.Lane) semantics.Lane {
			found := s.b.False
			for _, y := range lanes {
				found = s.b.Or(found, y.Term)
			}
			return s.PoisonIf(s.Choose(found, other, stretch.Entry().Lanes[x.index]), s.AnyPoison(lanes))
		})
	}
	return folds
}
