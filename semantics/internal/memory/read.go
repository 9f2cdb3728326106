package memory

import (
	"cmp"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A reading is one look at memory.
type reading struct {
	*Site
	view
	key    core.Key
	undefs int
}

// A view is what a reading's result depends on, beside the place.
type view struct {
	// tags are those of the load. It passes by the writes that it promises not to overlap.
	tags
	// final is set in a comparison. There, what the source never wrote may be anything, even poison.
	final bool
	// literal keeps that from being poison.
	literal bool
	// copied is set for bytes that a copy has moved.
	copied bool
	// bytewise overlooks poison that the caller left in only some bytes of a granule.
	bytewise bool
}

type readingKey struct {
	view
	history *history
	at      Place
	t       *ir.Type
}

func (r *reading) next() core.Key {
	r.undefs++
	return r.key.With(r.undefs)
}

// lane returns what a load of a scalar type gives.
func (r *reading) lane(m *Memory, at Place, t *ir.Type) val.Lane {
	if r.storeSize(t)%r.granule != 0 || at.align%r.granule != 0 {
		unsupported.Raise("an access of type %s among accesses of %d bytes", t, r.granule)
	}
	const mostSplits = 3
	return r.byCases(m, at, t, mostSplits)
}

// byCases reads through each of the pointers that a select or a phi has chosen from, since each has
// a base of its own.
func (r *reading) byCases(m *Memory, at Place, t *ir.Type, splits int) (x val.Lane) {
	if o := at.Object; splits > 0 && o.Op == smt.OpIte && !o.Args[1].IsZero() && !o.Args[2].IsZero() {
		return r.Choose(o.Args[0], r.byCases(m, r.armOf(at, 1), t, splits-1), r.byCases(m, r.armOf(at, 2), t, splits-1))
	}
	for i, way := range r.regionsOf(at.Object) {
		at.Object = way.object
		if y := r.find(m.get(way.key).history, at, t); i == 0 {
			x = y
		} else {
			x = r.Choose(way.when, y, x)
		}
	}
	return x
}

// maxReadingSteps limits the changes that one run looks through.
const maxReadingSteps = 400_000

func (r *reading) find(h *history, at Place, t *ir.Type) val.Lane {
	if r.readingSteps++; r.readingSteps > maxReadingSteps+100*len(r.Accesses) {
		unsupported.Raise("more accesses to memory than the limit")
	}
	if h == nil {
		return r.onEntry(at, t)
	}
	if i := slices.IndexFunc(h.tracks, func(t track) bool { return t.object == at.Object && t.base == at.base }); i >= 0 {
		return r.onTrack(h, h.tracks[i].cells, at, t)
	}
	k := readingKey{r.view, h, at, t}
	x, known := r.found[k]
	if !known {
		if h.isJoin {
			x = r.Choose(h.when, r.find(h.other, at, t), r.find(h.before, at, t))
		} else {
			x = r.across(h, at, t)
		}
		r.found[k] = x
	}
	return x
}

// onTrack reads where the constants alone show which cells are met.
func (r *reading) onTrack(h *history, cells *tree[cell], at Place, t *ir.Type) val.Lane {
	end := at.at + int64(r.storeSize(t))
	last := cells.below(end)
	switch {
	case last == nil || last.value.end <= at.at, (last.value.start.at-at.at)%int64(r.granule) != 0:
		// If both accesses are made at such a distance, one is misaligned.
		return r.find(h.before, at, t)
	case last.index() <= at.at && end <= last.value.end:
		x := r.written(last.value.write, at, t)
		if h.when == r.B.True {
			return x
		}
		return r.Choose(h.when, x, r.find(h.before, at, t))
	}
	var pieces []val.Lane
	for end > at.at {
		start := at.at
		if c := cells.below(end); c != nil && c.value.end < end {
			start = max(start, c.value.end)
		} else if c != nil {
			start = max(start, c.index())
		}
		if (end-start)%int64(r.granule) != 0 {
			return r.find(h.before, at, t)
		}
		pieces, end = append(pieces, r.find(h, at.plus(start-at.at), ir.IntOf(8*int(end-start)))), start
	}
	slices.Reverse(pieces)
	return r.fromPieces(pieces, t)
}

// written returns what a write put at a place on its own base, which it covers.
func (r *reading) written(w *write, at Place, t *ir.Type) val.Lane {
	size := r.storeSize(t)
	switch {
	case w.contents != nil:
		return w.read(r, at, t)
	case size == r.storeSize(w.lane.Type):
		return r.Reinterpret(w.lane, t)
	}
	return r.Reinterpret(r.piece(w.lane, int(at.at-w.start.at), size), t)
}

// across reads through a change whose overlap with the place depends on the run.
func (r *reading) across(h *history, at Place, t *ir.Type) val.Lane {
	b, size := r.B, r.storeSize(t)
	grain := r.grainAgainst(h, at)
	switch {
	case grain == 0:
		return r.find(h.before, at, t)
	case r.OpaqueReads && !r.holdsUndef && h.foreign == nil && r.regionOf(at.Object) == callersRegion:
		version := r.version(h)
		return r.fromGranules(at, t, func(at Place) val.Lane { return r.opaqueCell(version, at) })
	}
	x := r.find(h.before, at, t)
	if grain = max(min(grain, at.align, size&-size), r.granule); grain == size {
		r.eachHit(h, at, size, func(hit *smt.Term, read func(*ir.Type) val.Lane) { x = r.Choose(b.And(h.when, hit), read(t), x) })
		return x
	}
	some := b.False
	var pieces []val.Lane
	for i := 0; i < size; i += grain {
		r.eachHit(h, at.plus(int64(i)), grain, func(hit *smt.Term, _ func(*ir.Type) val.Lane) { some = b.Or(some, hit) })
		pieces = append(pieces, r.find(h, at.plus(int64(i)), ir.IntOf(8*grain)))
	}
	return r.orWholeLane(h, at, r.Choose(b.And(h.when, some), r.fromPieces(pieces, t), x))
}

// orWholeLane puts before a value that is read in pieces the lanes that were stored at just that place.
// A proof that finds two addresses to be equal then gets the very terms that were stored.
func (r *reading) orWholeLane(h *history, at Place, x val.Lane) val.Lane {
	size := int64(r.storeSize(x.Type))
	for _, t := range h.tracks {
		if !r.OwnVariables || !r.meets(t.object, at, t.tags...) {
			continue
		}
		same, liesAt := r.B.And(h.when, r.SameObject(t.object, at.Object)), r.equals(r.distance(Place{t.object, t.base, 0, 1}, at))
		t.cells.each(nil, func(start int64, c cell) {
			if c.contents == nil && c.lane.Type.Equal(x.Type) && c.start.at == start && c.end-start == size && !r.surelyApart(c.tags, r.tags) {
				x = r.Choose(r.B.And(same, liesAt(start)), c.lane, x)
			}
		})
	}
	return x
}

// grainAgainst returns a size at which aligned bytes are either all changed or all not. It is 0 if the
// change cannot concern the place.
func (r *reading) grainAgainst(h *history, at Place) (grain int) {
	switch {
	case h.foreign != nil && h.foreign.hits(at.Object) != r.B.False, h.span != nil && r.meets(h.span.start.Object, at, h.span.tags):
		return r.granule
	}
	for _, t := range h.tracks {
		if r.meets(t.object, at, t.tags...) {
			grain = min(cmp.Or(grain, t.grain), t.grain)
		}
	}
	return grain
}

func (r *reading) meets(object *smt.Term, at Place, written ...tags) bool {
	return r.SameObject(object, at.Object) != r.B.False && slices.ContainsFunc(written, func(t tags) bool { return !r.surelyApart(t, r.tags) })
}

// eachHit visits the ways, which exclude each other, in which a change covers some aligned bytes.
func (r *reading) eachHit(h *history, at Place, size int, visit func(hit *smt.Term, read func(*ir.Type) val.Lane)) {
	b := r.B
	offer := func(hit *smt.Term, w *write, at Place) {
		if hit != b.False {
			visit(hit, func(t *ir.Type) val.Lane { return r.written(w, at, t) })
		}
	}
	if f := h.foreign; f != nil {
		hit, x := r.foreignCell(f, at)
		visit(hit, func(t *ir.Type) val.Lane { return r.Reinterpret(x, t) })
	} else if h.span != nil {
		offer(r.covers(h.span.start, h.span.length, at), h.span, at)
	}
	for _, t := range h.tracks {
		if !r.meets(t.object, at, t.tags...) {
			continue
		}
		origin := Place{t.object, t.base, 0, size}
		same, liesAt := r.SameObject(t.object, at.Object), r.equals(r.distance(origin, at))
		t.cells.each(nil, func(start int64, c cell) {
			switch origin.at = start; {
			case r.surelyApart(c.tags, r.tags):
			case c.contents != nil && c.end-start > maxListedCells/8*int64(size):
				offer(r.covers(origin, r.bytes(c.end-start), at), c.write, at)
			default:
				for ; origin.at < c.end; origin.at += int64(size) {
					offer(b.And(same, liesAt(origin.at)), c.write, origin)
				}
			}
		})
	}
}

func (r *reading) fromGranules(at Place, t *ir.Type, granule func(Place) val.Lane) val.Lane {
	pieces := make([]val.Lane, r.storeSize(t)/r.granule)
	for i := range pieces {
		pieces[i] = granule(at.plus(int64(i * r.granule)))
	}
	return r.fromPieces(pieces, t)
}
