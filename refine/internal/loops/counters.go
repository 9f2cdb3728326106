package loops

import (
	"math/big"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics"
	"fpverify/smt"
)

// findSteps finds the induction variables of a head.
func (s *simulation) findSteps(h *head) {
	for side, stretch := range h.Stretches {
		if stretch == nil {
			continue
		}
		h.steps[side] = make([]*smt.Term, len(stretch.Current))
		for i, x := range stretch.Current {
			if step := s.stepOf(x.Term, stretch.Arrivals[1].Lanes[i].Term); step != nil && !s.varies(step, h) {
				h.steps[side][i] = step
			}
		}
	}
}

// stepOf returns what has been added to x to give next, or nil. For a float it must be a whole number,
// which is returned as an integer.
func (s *simulation) stepOf(x, next *smt.Term) *smt.Term {
	b := s.b
	switch {
	case x.Sort.IsFloat():
		if next.Op == smt.OpFAdd && next.Args[0] == x {
			return s.wholeNumber(next.Args[1])
		}
	case x.Width() > 64:
	case x == next:
		return b.Zero(x.Sort)
	case next.ID < x.ID:
	case next.Op == smt.OpAdd || next.Op == smt.OpSub:
		if step := s.stepOf(x, next.Args[0]); step != nil {
			return b.Rebuild(next, step, next.Args[1])
		}
		if next.Op == smt.OpAdd {
			if step := s.stepOf(x, next.Args[1]); step != nil {
				return b.Add(step, next.Args[0])
			}
		}
	}
	return nil
}

// wholeNumber returns the 64-bit integer that a float is converted from, or nil.
func (s *simulation) wholeNumber(x *smt.Term) *smt.Term {
	if x.Op == smt.OpFromInt && x.Args[0].Width() <= 64 {
		return s.b.SExt(x.Args[0], 64)
	}
	if n := s.b.ToInt(x, 64); x.IsConst() && s.b.FromInt(x.Format(), n, smt.RNE) == x {
		return n
	}
	return nil
}

// advanced returns an induction variable as it is after some iterations of its own loop, or false.
func (s *simulation) advanced(h *head, side semantics.Side, i int, iterations *smt.Term) (semantics.Lane, bool) {
	b, x, step := s.b, h.arrival(side, entering).Lanes[i], h.steps[side][i]
	if step == nil || x.Marks()&semantics.TargetUndef != 0 {
		return x, false
	}
	distance := b.Mul(b.Extract(iterations, 0, step.Width()), step)
	if !x.IsFloat() {
		x.Term = b.Add(x.Term, distance)
		return x, true
	}
	start := s.wholeNumber(x.Term)
	if start == nil || x.Type.Bits > 64 {
		return x, false
	}
	x.Term, x.Encoding = b.FromInt(x.Term.Format(), b.Add(start, distance), smt.RNE), nil
	return x, true
}

// closedForms defines an induction variable by the counter. The target's may have become poison.
func (s *simulation) closedForms(h *head, side semantics.Side, i int) []definition {
	if _, ok := s.advanced(h, side, i, h.counter); !ok {
		return s.lagging(h, side, i)
	}
	exact := func(m moment) semantics.Lane {
		x, _ := s.advanced(h, side, i, s.b.Mul(m.counter, s.b.Int(int64(len(h.Stretches[side].Arrivals)-1), 64)))
		return x
	}
	if side == semantics.Source {
		return []definition{exact}
	}
	return []definition{exact, func(m moment) semantics.Lane {
		x := exact(m)
		x.Poison = m.actual(side, i).Poison
		return x
	}}
}

// lagging defines a lane that only hands on what the iteration before made of induction variables,
// as the mask of a folded tail does.
func (s *simulation) lagging(h *head, side semantics.Side, i int) []definition {
	b, stretch := s.b, h.Stretches[side]
	first, next := stretch.Entry().Lanes[i], stretch.Repeat().Lanes[i]
	if next.IsFloat() || (first.Marks()|next.Marks())&(semantics.OfSource|semantics.OfTarget) != 0 {
		return nil
	}
	earlier := func(counter *smt.Term) semantics.Lane {
		return next.Map(s.atIteration(h, side, b.Mul(b.Sub(counter, b.Int(1, 64)), b.Int(int64(len(stretch.Arrivals)-1), 64))).Of)
	}
	if x := earlier(b.Int(1, 64)); s.varies(x.Term, h) || s.varies(x.Poison, h) || x.Object != nil && s.varies(x.Object, h) {
		return nil
	}
	return []definition{func(m moment) semantics.Lane { return s.Choose(b.IsZero(m.counter), first, earlier(m.counter)) }}
}

// atIteration returns the substitution that moves one side's induction variables, after the leap, to
// where they are after that many iterations.
func (s *simulation) atIteration(h *head, side semantics.Side, iterations *smt.Term) *smt.Substitution {
	bound := map[*smt.Term]*smt.Term{h.Inside: s.b.True}
	for i, x := range h.Stretches[side].Current {
		if value, ok := s.advanced(h, side, i, iterations); ok {
			s.Bind(x, value, func(v, term *smt.Term) { bound[v] = term })
		}
	}
	return s.b.Substitute(semantics.Input, func(v *smt.Term) *smt.Term { return bound[v] })
}

// A test is a comparison that must come out one way for a loop to go on.
type test struct {
	atom  *smt.Term
	holds bool
}

// testsOf lists the tests that a side's first iteration must pass.
func (s *simulation) testsOf(h *head, side semantics.Side) (tests []test) {
	again := h.Stretches[side].Arrivals[1].Taken
	for _, atom := range s.b.Cone(again) {
		if atom.Op != smt.OpEq && atom.Op != smt.OpULess && atom.Op != smt.OpSLess && atom.Op != smt.OpFLess || !s.varies(atom, h) {
			continue
		}
		for _, holds := range []bool{true, false} {
			if s.given(again, atom, !holds, map[*smt.Term]*smt.Term{}) == s.b.False {
				tests = append(tests, test{atom, holds})
			}
		}
	}
	return tests
}

// given returns a condition with one of its atoms settled.
func (s *simulation) given(t, atom *smt.Term, holds bool, done map[*smt.Term]*smt.Term) *smt.Term {
	switch {
	case t == atom:
		return s.b.Truth(holds)
	case t.ID < atom.ID || len(t.Args) == 0 || t.Sort != smt.Bool || t.Op != smt.OpAnd && t.Op != smt.OpNot && t.Op != smt.OpIte:
		return t
	case done[t] == nil:
		args := make([]*smt.Term, len(t.Args))
		for i, arg := range t.Args {
			args[i] = s.given(arg, atom, holds, done)
		}
		done[t] = s.b.Rebuild(t, args...)
	}
	return done[t]
}

// movement returns the constant by which an iteration changes the difference between the integers that
// a test compares, or nil.
func (s *simulation) movement(h *head, side semantics.Side, t test) *big.Int {
	b := s.b
	first, second := s.atIteration(h, side, b.Int(0, 64)), s.atIteration(h, side, b.Int(1, 64))
	if t.atom.Args[0].Sort.IsFloat() || s.varies(first.Of(t.atom), h) {
		return nil
	}
	difference := b.Sub(t.atom.Args[0], t.atom.Args[1])
	if step := s.constantOf(b.Sub(second.Of(difference), first.Of(difference))); step != nil && step.Sign() != 0 {
		return step
	}
	return nil
}

// distanceOf returns how far those integers lie apart at first, and by how much each iteration lessens
// that, or nil.
func (s *simulation) distanceOf(h *head, side semantics.Side, t test) (distance, size *smt.Term) {
	b, step := s.b, s.movement(h, side, t)
	if step == nil {
		return nil, nil
	}
	first := s.atIteration(h, side, b.Int(0, 64))
	x, y := first.Of(t.atom.Args[0]), first.Of(t.atom.Args[1])
	if step.Sign() < 0 {
		x, y = y, x
	}
	return b.Sub(y, x), b.BigInt(new(big.Int).Abs(step), x.Width())
}

// lastIteration returns the number of the iteration in which a test fails, unless a counter wraps
// before, or nil.
func (s *simulation) lastIteration(h *head, side semantics.Side, t test) *smt.Term {
	b := s.b
	first := s.atIteration(h, side, b.Int(0, 64))
	if t.atom.Args[0].Sort.IsFloat() && !s.varies(first.Of(t.atom), h) {
		return s.searchLast(h, side, t)
	}
	distance, size := s.distanceOf(h, side, t)
	if distance == nil {
		return nil
	}
	step, x := s.movement(h, side, t), distance
	one := b.Int(1, x.Width())
	var last *smt.Term
	switch {
	case t.atom.Op == smt.OpEq && !t.holds:
		last = b.UDiv(distance, size)
	case t.atom.Op == smt.OpEq || t.holds != (step.Sign() > 0):
		return nil
	case t.holds:
		last = b.Ite(first.Of(t.atom), b.Add(b.UDiv(b.Sub(distance, one), size), one), b.Zero(x.Sort))
	default:
		last = b.Ite(first.Of(t.atom), b.Zero(x.Sort), b.Add(b.UDiv(distance, size), one))
	}
	return b.ZExt(last, 64)
}

// searchLast finds by bisection the iteration in which a test of constants first fails, or returns nil.
func (s *simulation) searchLast(h *head, side semantics.Side, t test) *smt.Term {
	low, high := int64(0), int64(1)<<40
	for low < high {
		middle := (low + high) / 2
		switch outcome := s.atIteration(h, side, s.b.Int(middle, 64)).Of(t.atom); {
		case !outcome.IsConst():
			return nil
		case outcome == s.b.Truth(t.holds):
			low = middle + 1
		default:
			high = middle
		}
	}
	return s.b.Int(low, 64)
}

// constantOf returns the signed value that a term has in two samples, or nil.
func (s *simulation) constantOf(t *smt.Term) *big.Int {
	x, y := s.newSample(1).of(t), s.newSample(2).of(t)
	if x != y {
		return nil
	}
	return x.Signed(t.Width())
}

// guessBounds guesses how far the counter gets.
func (s *simulation) guessBounds(h *head) {
	b := s.b
	var limits, conditions []*smt.Term
	for side := range h.Stretches {
		if side := semantics.Side(side); side == semantics.Target || h.ratio() == 1 {
			for _, t := range s.testsOf(h, side) {
				limits = append(limits, s.lastIteration(h, side, t))
				if distance, size := s.distanceOf(h, side, t); t.atom.Op == smt.OpEq && distance != nil && size.Value != smt.Uint(1) {
					lands := b.IsZero(b.URem(distance, size))
					h.properties = append(h.properties, &property{holds: func(moment) *smt.Term { return lands }})
				}
				// A rotated loop has made the test before the iteration starts.
				if passes := b.Eq(t.atom, b.Truth(t.holds)); (s.depth > fewest || h.rotated) && s.onlyPhisVary(passes, h) {
					conditions = append(conditions, passes)
				}
			}
		}
		for i, phi := range h.Stretches[side].Phis {
			// A narrow variable that is widened must not wrap.
			if s.depth > fewest || side == int(semantics.Source) && h.partners[i] < 0 && phi.Type.Bits < 64 && h.ratio() == 1 {
				limits = append(limits, s.roomOf(h, semantics.Side(side), i)...)
			}
		}
	}
	for i, limit := range limits {
		if limit != nil && !slices.Contains(limits[:i], limit) {
			h.properties = append(h.properties, &property{holds: func(m moment) *smt.Term { return b.ULessEq(m.counter, limit) }})
		}
	}
	for _, cond := range conditions {
		h.properties = append(h.properties, &property{holds: func(m moment) *smt.Term { return m.at(cond) }})
	}
}

// onlyPhisVary reports whether a term of an iteration is the same function of the phis in each.
func (s *simulation) onlyPhisVary(t *smt.Term, h *head) bool {
	phis := map[*smt.Term]bool{}
	for _, stretch := range h.Stretches {
		for _, x := range stretch.Current {
			s.Bind(x, x, func(v, _ *smt.Term) { phis[v] = true })
		}
	}
	return !s.mayReadEvent(t, h) &&
		!slices.ContainsFunc(s.b.VarsOf(^smt.Marks(0), t), func(v *smt.Term) bool { return s.owner[v].within(h) && !phis[v] })
}

// roomOf returns the iterations that an induction variable has before it wraps, as a signed and as an
// unsigned number.
func (s *simulation) roomOf(h *head, side semantics.Side, i int) (limits []*smt.Term) {
	b, start, step := s.b, h.arrival(side, entering).Lanes[i], h.steps[side][i]
	if step == nil || !step.IsConst() || step.IsZero() || start.Type.Kind != ir.IntType || start.Marks()&semantics.Undefs != 0 {
		return nil
	}
	stretch := h.Stretches[side]
	for flag, least := range []*smt.Term{b.MinInt(step.Width()), b.Zero(step.Sort)} {
		promises := func(v *ir.Value) bool { return v.Def != nil && v.Def.Flags&[]ir.Flags{ir.NSW, ir.NUW}[flag] != 0 }
		if s.depth == fewest && !slices.ContainsFunc(stretch.Phis[i].Args, promises) {
			continue
		}
		room := b.Sub(b.Not(least), start.Term)
		if b.TopBit(step) == b.True {
			room = b.Sub(start.Term, least)
		}
		limits = append(limits, b.UDiv(b.ZExt(b.UDiv(room, b.Abs(step)), 64), b.Int(int64(len(stretch.Arrivals)-1), 64)))
	}
	return limits
}
