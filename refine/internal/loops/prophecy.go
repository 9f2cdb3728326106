package loops

import (
	"math/big"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics"
	"fpverify/smt"
)

// A course describes the iterations of one loop of the source by their number.
type course struct {
	*simulation
	*head
	// last is the number of the iteration that leaves the loop.
	last *smt.Term
}

// iteration returns, for the iteration with that number, where it goes round again and the faults
// that it may have. What does not follow from the number is left open.
func (c course) iteration(number *smt.Term) (again *smt.Term, faults []*smt.Term) {
	stretch, at := c.Stretches[semantics.Source], c.atIteration(c.head, semantics.Source, number)
	for _, f := range c.Src.Faults[stretch.Entry().Faults:stretch.Arrivals[1].Faults] {
		faults = append(faults, at.Of(f.When))
	}
	return at.Of(stretch.Arrivals[1].Taken), faults
}

// courseOf finds the number of iterations of a stretch's loop, and proves that the source makes them
// all or has undefined behaviour, whatever its other values are and whatever it chooses.
func (s *simulation) courseOf(h *head) (c course, ok bool) {
	b, stretch := s.b, h.Stretches[semantics.Source]
	if h.hasEvents(semantics.Source) {
		return c, false
	}
	left, ok := s.leavingInner(h)
	if !ok {
		return c, false
	}
	for _, t := range s.testsOf(h, semantics.Source) {
		if c = (course{s, h, s.lastIteration(h, semantics.Source, t)}); c.last == nil {
			continue
		}
		again, faults := c.iteration(h.counter)
		next, at := b.Add(h.counter, b.Int(1, 64)), s.atIteration(h, semantics.Source, h.counter)
		for i, x := range stretch.Arrivals[1].Lanes {
			if expected, counts := s.advanced(h, semantics.Source, i, next); counts {
				again = b.And(again, s.StandsFor(x.Map(at.Of), expected))
			}
		}
		context := s.newContext(b.ULess(h.counter, c.last), stretch.Entry().Taken, at.Of(left), b.Not(b.Or(faults...)))
		if context.Proves(context.Simplify(again)) {
			return c, true
		}
	}
	return c, false
}

// ends reports whether the last iteration does leave the loop.
func (c course) ends() bool {
	again, faults := c.iteration(c.last)
	return c.newContext(c.Stretches[semantics.Source].Entry().Taken, c.b.Not(c.b.Or(faults...))).Proves(c.b.Not(again))
}

// innerHeads returns, for each loop directly in the source's, the head that the source comes to first, and
// then the other heads.
func (s *simulation) innerHeads(h *head) (first, others []*head) {
	inner := slices.DeleteFunc(slices.Concat(s.heads, s.lone, s.unused), func(x *head) bool { return x.parent != h || x.Stretches[semantics.Source] == nil })
	slices.SortFunc(inner, func(x, y *head) int {
		return x.Stretches[semantics.Source].Number - y.Stretches[semantics.Source].Number
	})
	for _, x := range inner {
		if slices.ContainsFunc(first, func(y *head) bool { return y.Loops[semantics.Source] == x.Loops[semantics.Source] }) {
			others = append(others, x)
		} else {
			first = append(first, x)
		}
	}
	return first, others
}

// leavingInner returns the condition that the source leaps to the last iteration of each inner loop. Every
// real iteration is one of those, provided that the inner loops are known to end.
func (s *simulation) leavingInner(h *head) (left *smt.Term, ok bool) {
	b := s.b
	first, others := s.innerHeads(h)
	if len(first) != len(h.Loops[semantics.Source].Inner) || slices.ContainsFunc(first, func(x *head) bool { return len(x.Loops[semantics.Source].Inner) > 0 }) {
		return nil, false
	}
	left = b.True
	for _, x := range first {
		if c, ok := s.courseOf(x); !ok || !c.ends() {
			return nil, false
		}
		stretch := x.Stretches[semantics.Source]
		left = b.And(left, b.Eq(x.Inside, stretch.Entry().Taken), b.Not(stretch.Arrivals[1].Taken))
	}
	for _, x := range others {
		left = b.And(left, b.Not(x.Inside))
	}
	return left, true
}

// prophesy returns what follows if the source's loop runs to its end without undefined behaviour, or
// nil. A run-time check of the target relies on that: the arrays do not wrap round.
func (s *simulation) prophesy(h *head) *smt.Term {
	if faults := s.faultsAhead(h); len(faults) > 0 {
		return s.b.Not(s.b.Or(faults...))
	}
	return nil
}

// faultsAhead lists conditions, settled before a loop starts, under which the source has a fault in it.
func (s *simulation) faultsAhead(h *head) (all []*smt.Term) {
	c, ok := s.courseOf(h)
	if !ok {
		return nil
	}
	b := s.b
	var inner []*smt.Term
	first, _ := s.innerHeads(h)
	for _, x := range first {
		inner = append(inner, s.faultsAhead(x)...)
	}
	numbers := []*smt.Term{b.Int(0, 64), c.last}
	// An address that is not inbounds may wrap, but half way round it is outside every object.
	for _, stride := range s.stridesOf(c) {
		numbers = append(numbers, b.BigInt(new(big.Int).Div(new(big.Int).Add(new(big.Int).Lsh(big.NewInt(1), 63), big.NewInt(stride-1)), big.NewInt(stride)), 64))
	}
	for _, number := range numbers {
		_, faults := c.iteration(number)
		at := s.atIteration(h, semantics.Source, number)
		for _, f := range inner {
			faults = append(faults, at.Of(f))
		}
		faults = slices.DeleteFunc(faults, func(f *smt.Term) bool { return s.varies(f, h) })
		all = append(all, b.And(h.arrival(semantics.Source, entering).Taken, b.ULessEq(number, c.last), b.Or(faults...)))
	}
	return all
}

// comparesPointers reports whether the target orders pointers in more places than the source, as a
// run-time check of overlap does.
func (s *simulation) comparesPointers() bool {
	count := func(run *semantics.Run) (n int) {
		seen := map[*ir.Instr]bool{}
		for _, step := range run.Steps {
			if in := step.Instr; in.Op == "icmp" && in.Args[0].Type.Scalar().Kind == ir.PointerType && in.Pred != "eq" && in.Pred != "ne" && !seen[in] {
				seen[in] = true
				n++
			}
		}
		return n
	}
	return count(s.Tgt) > count(s.Src)
}

// stridesOf lists the bytes by which the loop's accesses that are not inbounds move in an iteration.
func (s *simulation) stridesOf(c course) (strides []int64) {
	stretch := c.Stretches[semantics.Source]
	first, second := s.atIteration(c.head, semantics.Source, s.b.Int(0, 64)), s.atIteration(c.head, semantics.Source, s.b.Int(1, 64))
	for _, step := range s.Src.Steps[stretch.Entry().Steps:stretch.Arrivals[1].Steps] {
		if step.Instr.Op != "getelementptr" || step.Instr.Flags&ir.InBounds != 0 {
			continue
		}
		offset := step.Value[0].Term
		if n := s.constantOf(s.b.Sub(second.Of(offset), first.Of(offset))); n != nil && n.Sign() != 0 && n.BitLen() < 32 {
			if stride := n.Abs(n).Int64(); !slices.Contains(strides, stride) {
				strides = append(strides, stride)
			}
		}
	}
	return strides
}

// summarize describes the last iteration of a loop that the source runs alone, and reports whether
// the loop is known to end.
func (s *simulation) summarize(h *head) bool {
	b, stretch := s.b, h.Stretches[semantics.Source]
	h.summary = b.Not(stretch.Repeat().Taken)
	h.options[semantics.Source] = make([][]definition, len(stretch.Current))
	if h.Changes {
		return false
	}
	if c, ok := s.courseOf(h); ok && c.ends() {
		for i := range stretch.Current {
			if x, counts := s.advanced(h, semantics.Source, i, c.last); counts {
				h.options[semantics.Source][i] = []definition{func(moment) semantics.Lane { return x }}
			}
		}
		return true
	}
	l := h.Loops[semantics.Source]
	return (l.MustProgress || l.WillReturn) && len(l.Inner) == 0
}
