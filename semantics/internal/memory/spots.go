package memory

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A spot is a place that one of the runs writes.
type spot struct {
	Place
	t       *ir.Type
	when    *smt.Term
	name    string
	writers [2]bool // by side
	copied  bool    // it is part of a range, which may hold pointers
	probes  bool    // it stands for each granule of a long range
}

// maxListedCells is the length up to which a range is compared granule by granule.
const maxListedCells = 256

// spots lists the places that histories write, each once.
type spots struct {
	*Objects
	all     []spot
	index   map[spot]int
	changes map[*history]bool
	cells   map[*tree[cell]]bool
	// shows, if not nil, holds where the current change to an object is still to be seen.
	shows   func(change *history, object *smt.Term, side core.Side) *smt.Term
	current *history
}

func (w *Objects) newSpots() *spots {
	return &spots{Objects: w, index: map[spot]int{}, changes: map[*history]bool{}, cells: map[*tree[cell]]bool{}}
}

// add lists the writes of a history that come after an earlier one.
func (s *spots) add(h, since *history, side core.Side) {
	if h == since || h == nil || s.changes[h] {
		return
	}
	s.changes[h] = true
	s.add(h.before, since, side)
	s.add(h.other, since, side)
	s.current = h
	if h.span != nil {
		s.addRange(h.span, h.span.start, h.span.length, side)
	}
	for _, t := range h.tracks {
		t.cells.each(s.cells, func(start int64, c cell) {
			if length := s.bytes(c.end - start); c.contents == nil && length == c.length {
				s.addSpot(spot{Place: c.start, t: c.lane.Type, when: c.reached, name: c.name}, side)
			} else {
				s.addRange(c.write, c.start.plus(start-c.start.at), length, side)
			}
		})
	}
}

func (s *spots) addRange(w *write, start Place, length *smt.Term, side core.Side) {
	b, at := s.B, spot{t: ir.IntOf(8 * s.granule), when: w.reached, name: w.name, copied: w.contents != nil}
	if size, ok := smallSize(length); ok && size <= maxListedCells*int64(s.granule) {
		for i := int64(0); i < size; i += int64(s.granule) {
			at.Place = start.plus(i)
			s.addSpot(at, side)
		}
		return
	}
	step := s.anyGranule()
	at.Place, at.probes = s.moved(start, step, s.granule), true
	at.when = b.And(w.reached, b.ULess(step.term(b, val.OffsetBits), length))
	s.addSpot(at, side)
}

// anyGranule returns a distance that a proof must hold for, whichever it is.
func (w *Objects) anyGranule() form {
	return form{}.plus(int64(w.granule), w.formOf(w.Unknown("the granule that is compared", smt.BitVec(val.OffsetBits))), val.OffsetBits)
}

func (s *spots) addSpot(at spot, side core.Side) {
	key := spot{Place: at.Place, t: at.t}
	if key.align = 0; s.shows != nil {
		at.when = s.B.And(at.when, s.shows(s.current, at.Object, side))
	}
	i, known := s.index[key]
	switch {
	case !known:
		i, s.index[key], s.all = len(s.all), len(s.all), append(s.all, at)
	default:
		// An alignment holds only where its write is made.
		old := &s.all[i]
		old.align, old.when, old.copied = min(old.align, at.align), s.B.Or(old.when, at.when), old.copied || at.copied
	}
	s.all[i].writers[side] = true
}

// Writes holds where the run changes an object for which seen holds.
func (r *Run) Writes(seen func(object *smt.Term) *smt.Term) *smt.Term {
	list, some := r.newSpots(), r.B.False
	r.Memory.each(nil, func(_ int64, of region) { list.add(of.history, nil, r.run.Side) })
	for _, at := range list.all {
		some = r.B.Or(some, r.B.And(at.when, seen(at.Object)))
	}
	return some
}

// isWritten holds where a history has a write of the run's own to a granule.
func (r *reading) isWritten(h *history, at Place, known map[*history]*smt.Term) *smt.Term {
	b := r.B
	if h == nil {
		return b.False
	}
	if known[h] != nil {
		return known[h]
	}
	hits := b.False
	if i := slices.IndexFunc(h.tracks, func(t track) bool { return t.object == at.Object && t.base == at.base }); i >= 0 {
		c := h.tracks[i].cells.below(at.at + 1)
		hits = b.Truth(c != nil && c.value.end > at.at)
	} else if h.foreign == nil {
		r.eachHit(h, at, r.granule, func(hit *smt.Term, _ func(*ir.Type) val.Lane) { hits = b.Or(hits, hit) })
	}
	switch hits = b.And(h.when, hits); {
	case h.isJoin:
		hits = b.Ite(h.when, r.isWritten(h.other, at, known), r.isWritten(h.before, at, known))
	case hits != b.True:
		hits = b.Or(hits, r.isWritten(h.before, at, known))
	}
	known[h] = hits
	return hits
}
