package memory

import (
	"cmp"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A State is what a run carries along its path beside values.
type State struct {
	Memory *Memory
	// Position counts the events so far: the calls and volatile accesses that others can see.
	Position *smt.Term
}

// PositionBits is the width of State.Position.
const PositionBits = core.PositionBits

// InitialState returns the state on entry.
func (w *Objects) InitialState() State { return State{Position: w.B.Int(0, PositionBits)} }

// Memory is kept by region. An object that the pair makes or sets apart is a region, under its own
// number. All that an argument may point into is one more. nil is the memory on entry.
type Memory = tree[region]

const callersRegion = 0

type region struct {
	history *history
	// flags says whether the object is dead; in a shadow, which bytes are written. nil stands for zero.
	flags *smt.Term
}

// A history is the latest change to a region, and through before all earlier ones. nil is the
// region on entry. A change is a join of two paths, a layer, a span, or another party's.
type history struct {
	before *history
	// when is where the change takes effect.
	when *smt.Term

	isJoin bool
	other  *history // that a join takes in place of before
	// tracks make a layer: writes whose order does not matter, as they are known not to overlap.
	tracks []track
	// span is a write of a length that is not constant.
	span *write
	// foreign is a change by a callee, or by the other iterations of a loop.
	foreign *foreign

	// dominator is the latest change that all paths to this one have in common.
	dominator *history
	depth     int
	version   *smt.Term
}

// A track holds the cells that are written at constant distances from one base.
type track struct {
	object, base *smt.Term
	cells        *tree[cell]
	grain        int    // divides the addresses and sizes of all cells
	tags         []tags // of all its writes
}

// A cell is the part of a write that no later one in its track has hidden.
type cell struct {
	end int64
	*write
}

// A write puts a lane in some bytes, or else contents. A lane stays whole, so that a load of the same
// place gets the same terms.
type write struct {
	start  Place
	length *smt.Term
	lane   val.Lane
	*contents
	tags
	reached *smt.Term // where it is made
	name    string    // of the pointer, for a reader
}

// The contents of many bytes are worked out only where they are read.
type contents struct {
	read func(r *reading, at Place, t *ir.Type) val.Lane
	// identity returns a version that other contents have only if they are the same.
	identity func(r *reading) *smt.Term
}

// A foreign change gives unknown contents to the objects that it hits.
type foreign struct {
	hits func(object *smt.Term) *smt.Term
	// callee and position tell the call; without one, position numbers a loop.
	callee   string
	position *smt.Term
	epoch    *smt.Term // tells the iterations of the loop apart
}

func (h *history) level() int {
	if h == nil {
		return 0
	}
	return h.depth
}

// then returns the history with one more change.
func (h *history) then(change history) *history {
	change.before, change.dominator = h, h
	for other := change.other; change.isJoin && other != change.dominator; {
		if other.level() > change.dominator.level() {
			other = other.dominator
		} else {
			change.dominator = change.dominator.dominator
		}
	}
	change.depth = change.dominator.level() + 1
	return &change
}

// ChooseState returns x where cond holds, and else y.
func (w *Objects) ChooseState(cond *smt.Term, x, y State) State {
	b := w.B
	switch cond {
	case b.True:
		return x
	case b.False:
		return y
	}
	joined := y.Memory
	for _, key := range differences(x.Memory, y.Memory) {
		first, r := x.Memory.get(key), y.Memory.get(key)
		if first == r {
			continue
		}
		if first.history != r.history {
			r.history = r.history.then(history{when: cond, isJoin: true, other: first.history})
		}
		if some := cmp.Or(first.flags, r.flags); some != nil {
			r.flags = b.Ite(cond, cmp.Or(first.flags, b.Zero(some.Sort)), cmp.Or(r.flags, b.Zero(some.Sort)))
		}
		joined = joined.put(key, r)
	}
	return State{joined, b.Ite(cond, x.Position, y.Position)}
}

// change replaces the history of one region.
func (r *Run) change(key int64, next func(*history) *history) {
	changed := r.Memory.get(key)
	changed.history = next(changed.history)
	r.Memory = r.Memory.put(key, changed)
}

// record makes a write, where when holds, in each region that it may go to.
func (r *Run) record(template write, when *smt.Term) {
	b := r.B
	for _, way := range r.regionsOf(template.start.Object) {
		w, here := template, b.And(when, way.when)
		size, isSmall := smallSize(w.length)
		if here == b.False || w.length.IsZero() {
			continue
		}
		w.start.Object, w.reached = way.object, b.And(w.reached, here)
		r.change(way.key, func(h *history) *history {
			if !isSmall {
				return h.then(history{when: here, span: &w})
			}
			return r.layered(h, &w, size, here)
		})
	}
}

// layered adds a write to the latest layer, unless it is not known how the two overlap.
func (w *Objects) layered(h *history, add *write, size int64, when *smt.Term) *history {
	at := add.start
	isOwn := func(t track) bool { return t.object == at.Object && t.base == at.base }
	var tracks []track
	if h != nil && h.tracks != nil && h.when == when && !slices.ContainsFunc(h.tracks, func(t track) bool {
		return !isOwn(t) && w.SameObject(t.object, at.Object) != w.B.False
	}) {
		tracks, h = slices.Clone(h.tracks), h.before
	}
	i := slices.IndexFunc(tracks, isOwn)
	if i < 0 {
		i, _ = slices.BinarySearchFunc(tracks, at.Object, func(t track, object *smt.Term) int { return int(t.object.ID - object.ID) })
		tracks = slices.Insert(tracks, i, track{object: at.Object, base: at.base, grain: at.align})
	}
	t, end := &tracks[i], at.at+size
	for old := t.cells.below(end); old != nil && old.value.end > at.at; old = t.cells.below(end) {
		if old.value.end > end {
			t.cells = t.cells.put(end, old.value)
		}
		if old.index() < at.at {
			t.cells = t.cells.put(old.index(), cell{at.at, old.value.write})
		} else {
			t.cells = t.cells.remove(old.index())
		}
	}
	t.cells, t.grain = t.cells.put(at.at, cell{end, add}), min(t.grain, at.align, int(size&-size))
	if !slices.Contains(t.tags, add.tags) {
		t.tags = append(slices.Clip(t.tags), add.tags)
	}
	return h.then(history{when: when, tracks: tracks})
}

// Clobber lets an unknown function write anything to the objects for which written holds.
func (s *Site) Clobber(callee string, written func(object *smt.Term) *smt.Term) {
	s.doubtNoalias()
	s.doubtCallBack(written)
	b, known := s.B, s.KnownToOthers()
	if written(s.ObjectID(val.FirstShared-1)) != b.False || slices.ContainsFunc(s.All, func(o *Object) bool { return b.And(known(o.ID), written(o.ID)) != b.False }) {
		s.turnOfThread = b.Ite(s.Reached, b.Add(s.Position, b.Int(1, PositionBits)), s.turnOfThread)
	}
	s.changeObjects(&foreign{written, callee, s.Position, s.B.False}, func(o *Object) bool { return o.Escapes })
}

// changeObjects makes a foreign change to the caller's region, and to those of some objects.
func (r *Run) changeObjects(f *foreign, among func(*Object) bool) {
	add := func(h *history) *history { return h.then(history{when: r.B.True, foreign: f}) }
	if r.mayHoldOfCallersObject(f.hits, f.position) {
		r.change(callersRegion, add)
	}
	for _, o := range r.All {
		if o.region() != callersRegion && o.Kind != tableObject && among(o) && f.hits(o.ID) != r.B.False {
			r.change(o.region(), add)
		}
	}
}

// mayHoldOfCallersObject reports whether a condition may hold of one. A replay has fixed anyCallersObject.
func (w *Objects) mayHoldOfCallersObject(cond func(object *smt.Term) *smt.Term, position *smt.Term) bool {
	if w.Model != nil {
		return cond(w.B.ZExt(w.B.Var(smt.BitVec(val.CallerBits), core.Input), val.ObjectBits)) != w.B.False
	}
	return cond(w.anyCallersObject(position)) != w.B.False
}

// anyCallersObject returns an object that a proof must hold for, whichever it is.
func (w *Objects) anyCallersObject(position *smt.Term) *smt.Term {
	return w.B.ZExt(w.Unknown("any object", smt.BitVec(val.CallerBits), position), val.ObjectBits)
}
