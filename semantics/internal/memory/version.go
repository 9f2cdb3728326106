package memory

import (
	"cmp"
	"slices"
	"strconv"

	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A version is a term that two memories share only if their contents are the same. It is made of
// uninterpreted functions, so a proof holds in particular where they never give one value twice.
const versionBits = 32

func (w *Objects) digest(what string, args ...*smt.Term) *smt.Term {
	return w.Apply(smt.Function{Name: "the memory that a call reads" + core.Detail + what, Result: smt.BitVec(versionBits), Marks: core.Input | core.Approximate}, args...)
}

// Version returns the version of the objects for which seen holds. nil stands for all that unknown
// code may come to know. The caller's objects count together.
func (s *Site) Version(seen func(object *smt.Term) *smt.Term) *smt.Term {
	b, r := s.B, &reading{Site: s, key: s.Tag()}
	s.doubtNoalias()
	if seen == nil {
		seen = func(*smt.Term) *smt.Term { return b.True }
	}
	all := r.version(nil)
	s.Memory.each(nil, func(key int64, of region) {
		switch o := s.byID[key]; {
		case of.history == nil:
		case key == callersRegion && s.mayHoldOfCallersObject(seen, s.Position):
			all = r.version(of.history)
		case o != nil && o.Escapes:
			all = b.Ite(seen(o.ID), s.digest("a change to an object", all, o.ID, r.version(of.history)), all)
		}
	})
	return all
}

func (r *reading) version(h *history) *smt.Term {
	b := r.B
	if h == nil {
		return b.Int(0, versionBits)
	}
	if h.version != nil {
		return h.version
	}
	before := r.version(h.before)
	after := before
	switch f, w := h.foreign, h.span; {
	case h.isJoin:
		after = r.version(h.other)
	case f != nil:
		after = r.digest("a call or loop", before, f.position, b.ZExt(f.epoch, val.OffsetBits), b.Truth(f.callee == ""), f.hits(r.anyCallersObject(f.position)))
	case w != nil:
		after = r.digest("a copy or fill", before, w.start.Object, r.Offset(w.start), w.length, w.identity(r.plain()))
	}
	for _, t := range h.tracks {
		after = r.digest("stores", after, t.object, t.base, r.plain().versionOfCells(t.cells))
	}
	h.version = b.Ite(h.when, after, before)
	return h.version
}

// plain returns a reading that sees what any load does.
func (r *reading) plain() *reading { return &reading{Site: r.Site, key: r.next()} }

func (r *reading) versionOfCells(t *tree[cell]) *smt.Term {
	if t.version != nil {
		return t.version
	}
	if t.bit != 0 {
		t.version = r.digest("several stores", r.versionOfCells(t.low), r.versionOfCells(t.high))
		return t.version
	}
	c, start := t.value, t.index()
	var inside *smt.Term
	if c.contents != nil {
		inside = c.identity(r)
	} else {
		inside = r.versionOfLane(c.lane)
	}
	t.version = r.digest("a store", inside, r.bytes(c.start.at), r.bytes(start), r.bytes(c.end))
	return t.version
}

func (r *reading) versionOfLane(x val.Lane) *smt.Term {
	bits, object := r.Encode(x), cmp.Or(x.Object, x.BasedOn, r.ObjectID(val.NoObject))
	if !r.provenance {
		object = r.ObjectID(0)
	}
	kind := "a store of " + strconv.Itoa(bits.Width()) + " bits"
	if x.Object != nil {
		kind = "a store of " + x.Type.String()
	}
	return r.digest(kind, bits, x.Poison, object)
}

// RenameJoin lets the version of the caller's memory be replaced by an equal one, if that memory has
// just been joined from others. The two need be equal only where the join is reached.
func (r *Run) RenameJoin(joined State, parts []State, rename func(version val.Lane) val.Lane) {
	h := joined.Memory.get(callersRegion).history
	if h != nil && !slices.ContainsFunc(parts, func(part State) bool { return part.Memory.get(callersRegion).history == h }) {
		h.version = rename(r.Integer(r.look().version(h))).Term
	}
}
