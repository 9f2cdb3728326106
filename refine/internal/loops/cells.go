package loops

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics"
	"fpverify/smt"
)

// A cell is a place in memory that the source accesses in an iteration, and whose contents a lane of
// the target may hold: a variable that left the stack, or a load that was moved before the iteration.
type cell struct {
	pointer semantics.Lane
	t       *ir.Type
	// side is the one whose memory the lane agrees with. It is the source only where the target's does
	// not count.
	side semantics.Side
}

// peek returns the contents of a cell at a moment. Where that is not modelled, it is poison.
func (m moment) peek(c cell) semantics.Lane {
	run, at := m.Src, m.arrivals[c.side]
	if c.side == semantics.Target {
		run = m.Tgt
	}
	if at == nil {
		at = &m.head.Stretches[c.side].Start
	}
	if v := run.Peek(at, c.pointer.Map(m.counting), c.t); v != nil {
		return v[0]
	}
	return m.Poison(c.t)
}

// counting returns a term that varies with the source's induction variables as it is at this moment.
func (m moment) counting(t *smt.Term) *smt.Term {
	if !m.varies(t, m.head) {
		return t
	}
	return m.atIteration(m.head, semantics.Source, m.b.Mul(m.counter, m.b.Int(int64(m.head.ratio()), 64))).Of(t)
}

// cellsOf lists the cells whose places are fixed, or follow from the counter.
func (s *simulation) cellsOf(h *head) (cells []cell) {
	const most = 64
	stretch := h.Stretches[semantics.Source]
	first := s.atIteration(h, semantics.Source, s.b.Int(0, 64))
	var places []semantics.Access
	for _, a := range s.Src.Accesses(stretch.Start.Accesses, stretch.Repeat().Accesses) {
		if a.Type == nil || a.Type.Kind == ir.StructType || a.Type.Kind == ir.ArrayType || a.Type.Scalable || len(cells) > most ||
			(a.Object.Marks|a.Offset.Marks)&semantics.OfSource != 0 || s.varies(a.Object, h) || s.varies(first.Of(a.Offset), h) {
			continue
		}
		if slices.ContainsFunc(places, func(other semantics.Access) bool {
			return other.Object == a.Object && other.Offset == a.Offset && other.Type.Equal(a.Type) || s.IsSourcesOwn(a.Object) && s.Overlap(a, other) != s.b.False
		}) {
			continue
		}
		places = append(places, a)
		size := s.Layout.StoreSize(a.Type.Scalar())
		for i := 0; i < lanesIn(a.Type) && size*8 == s.Layout.SizeInBits(a.Type.Scalar()); i++ {
			p := a.Pointer
			p.Term = s.b.Add(p.Term, s.b.Int(int64(i*size), p.Term.Width()))
			cells = append(cells, cell{p, a.Type.Scalar(), s.sideOf(h, a)})
		}
	}
	return cells
}

func (s *simulation) sideOf(h *head, a semantics.Access) semantics.Side {
	if s.IsSourcesOwn(a.Object) || slices.ContainsFunc(h.Cells, func(c semantics.Access) bool {
		return c.Object == a.Object && c.Offset == a.Offset && c.Bytes == a.Bytes
	}) {
		return semantics.Source
	}
	return semantics.Target
}

// guessUnchanged guesses that a loop leaves alone what the source loads from a fixed place, unless the
// target's loop does so as often.
func (s *simulation) guessUnchanged(h *head) {
	var fixed [2][]semantics.Access
	for side, run := range []*semantics.Run{s.Src, s.Tgt} {
		stretch := h.Stretches[side]
		for _, a := range run.Accesses(stretch.Start.Accesses, stretch.Arrivals[1].Accesses) {
			if h.Changes && a.Type != nil && !a.Writes && a.Bytes.IsConst() && !s.varies(a.Object, h) && !s.varies(a.Offset, h) && (a.Object.Marks|a.Offset.Marks)&semantics.OfSource == 0 {
				fixed[side] = append(fixed[side], a)
			}
		}
	}
	if len(fixed[semantics.Source]) <= len(fixed[semantics.Target]) && s.depth < ofFloats {
		return
	}
	seen := map[[2]*smt.Term]bool{}
	for _, a := range fixed[semantics.Source] {
		for offset := 0; offset < a.Bytes.Value.Small(64) && !s.IsSourcesOwn(a.Object); offset += s.Granule() {
			c := cell{a.Pointer, ir.IntOf(8 * s.Granule()), semantics.Target}
			if c.pointer.Term = s.b.Add(c.pointer.Term, s.b.Int(int64(offset), c.pointer.Term.Width())); !seen[[2]*smt.Term{a.Object, c.pointer.Term}] {
				seen[[2]*smt.Term{a.Object, c.pointer.Term}] = true
				s.guessUnchangedCell(h, c)
			}
		}
	}
}

func (s *simulation) guessUnchangedCell(h *head, c cell) {
	b, first, now := s.b, s.arriving(h, entering).peek(c), s.current(h).peek(c)
	if now.Term == first.Term || first.Marks()&semantics.Undefs != 0 {
		return
	}
	parts := func(x semantics.Lane) []*smt.Term {
		all := []*smt.Term{x.Term, x.Poison}
		if now.BasedOn != nil && first.BasedOn != nil && x.BasedOn != nil {
			all = append(all, x.BasedOn)
		}
		return all
	}
	p := &property{holds: func(m moment) *smt.Term {
		same, current := b.True, parts(m.peek(c))
		if len(current) != len(parts(first)) {
			return b.False
		}
		for i, part := range parts(first) {
			same = b.And(same, b.Eq(current[i], part))
		}
		return same
	}}
	for i, part := range parts(now) {
		p.equations = append(p.equations, [2]*smt.Term{part, parts(first)[i]})
	}
	h.properties = append(h.properties, p)
}

// promotedIn lists the stores of the source's loop that seem to go to one place, and that the target's
// loop lacks.
func promotedIn(source, target *semantics.Loop) (stores []*ir.Instr) {
	all, places := fixedStores(source)
	_, kept := fixedStores(target)
	if len(kept) >= len(places) {
		return nil // their addresses may only be spelt anew
	}
	for i, place := range places {
		if !slices.Contains(kept, place) {
			stores = append(stores, all[i])
		}
	}
	return stores
}

func fixedStores(l *semantics.Loop) (stores []*ir.Instr, places []string) {
	for in := range instructions(l) {
		if in.Op == "store" {
			if place := fixedPlace(l, in.Args[1], 4); place != "" {
				stores, places = append(stores, in), append(places, place)
			}
		}
	}
	return stores, places
}

// fixedPlace spells a value that seems to be the same in every iteration, or returns "".
func fixedPlace(l *semantics.Loop, v *ir.Value, depth int) string {
	in := v.Def
	switch {
	case in == nil && v.Kind == ir.Local:
		return fmt.Sprint("%", v.ID)
	case in == nil:
		return v.String()
	}
	inside := slices.Contains(slices.Collect(instructions(l)), in)
	if computes := in.Op != "phi" && in.Op != "load" && in.Call == nil && depth > 0; !computes && inside {
		return ""
	} else if !computes {
		return in.Op
	}
	place := in.Op
	for _, arg := range in.Args {
		part := fixedPlace(l, arg, depth-1)
		if part == "" {
			return ""
		}
		place += " " + part
	}
	return place
}

// cellsApart holds where no two lanes stand for one byte of the source's memory. If that were poison,
// each could say something else of it.
func (s *simulation) cellsApart(m moment, cells []cell) *smt.Term {
	apart, accesses := s.b.True, []semantics.Access{}
	for _, c := range cells {
		offset := s.b.SExt(m.counting(c.pointer.Term), 64)
		a := semantics.Access{Object: c.pointer.Object, Offset: offset, Bytes: s.b.Int(int64(s.Layout.StoreSize(c.t)), 64)}
		for _, other := range accesses {
			apart = s.b.And(apart, s.b.Not(s.Overlap(a, other)))
		}
		accesses = append(accesses, a)
	}
	return apart
}
