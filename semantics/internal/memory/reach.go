package memory

import (
	"slices"

	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A reach is what the shape of a term shows of the objects that it may number.
type reach struct {
	listed []int64
	below  int64 // any under this, too
}

func (w *Objects) reachOf(id *smt.Term) reach {
	switch {
	case id.IsConst():
		return reach{listed: []int64{int64(id.Value.Lo)}}
	case id.Op == smt.OpConcat && id.Args[0].IsZero():
		return reach{below: 1 << id.Args[1].Width()}
	case id.Op != smt.OpIte:
		return reach{below: 1 << val.ObjectBits}
	}
	r, known := w.reaches[id]
	if !known {
		x, y := w.reachOf(id.Args[1]), w.reachOf(id.Args[2])
		r = reach{slices.Compact(slices.Sorted(slices.Values(slices.Concat(x.listed, y.listed)))), max(x.below, y.below)}
		w.reaches[id] = r
	}
	return r
}

// candidates lists the known objects that a term may number.
func (w *Objects) candidates(id *smt.Term) (all []*Object) {
	r, open := w.reachOf(id), w.open
	switch {
	case r.below == 0:
		open = nil
	case r.below > val.FirstPrivate:
		open = w.All
	}
	for _, o := range open {
		if int64(o.ID.Value.Lo) < r.below {
			all = append(all, o)
		}
	}
	for _, n := range r.listed {
		if o := w.byID[n]; o != nil && n >= r.below {
			all = append(all, o)
		}
	}
	return all
}

// A way is a region that a pointer leads into where when holds, and its object there.
type way struct {
	key          int64
	object, when *smt.Term
}

func (w *Objects) regionOf(id *smt.Term) int64 {
	if o := w.objectOf(id); o != nil {
		return o.region()
	}
	return callersRegion
}

// regionsOf returns the ways of an access. One through null goes nowhere, unless null is valid.
func (w *Objects) regionsOf(id *smt.Term) (ways []way) {
	b := w.B
	if id.IsConst() {
		return []way{{w.regionOf(id), id, b.True}}
	}
	elsewhere := b.False
	for _, o := range w.candidates(id) {
		if o.Kind != GlobalObject {
			is := w.SameObject(id, o.ID)
			ways, elsewhere = append(ways, way{o.region(), o.ID, is}), b.Or(elsewhere, is)
		}
	}
	if r := w.reachOf(id); len(ways) == 0 || r.below > 0 || slices.ContainsFunc(r.listed, func(n int64) bool {
		return n < val.FirstShared && (n != 0 || w.mayAccessNull)
	}) {
		return slices.Insert(ways, 0, way{callersRegion, id, b.Not(elsewhere)})
	}
	if len(ways) == 1 {
		ways[0].when = b.True
	}
	return ways
}

// ByObject returns a property of the object with that number: known(o) if it is a known one and
// that is not nil, or else other.
func (w *Objects) ByObject(id *smt.Term, known func(*Object) *smt.Term, other *smt.Term) *smt.Term {
	for _, o := range w.candidates(id) {
		if property := known(o); property != nil && property != other {
			other = w.B.Ite(w.SameObject(id, o.ID), property, other)
		}
	}
	return other
}

func (w *Objects) isKind(id *smt.Term, kinds ...objectKind) *smt.Term {
	return w.ByObject(id, func(o *Object) *smt.Term { return w.B.Truth(slices.Contains(kinds, o.Kind)) }, w.B.False)
}

func (w *Objects) isOneOf(id *smt.Term, objects []*Object) *smt.Term {
	if len(objects) == 0 {
		return w.B.False
	}
	return w.ByObject(id, func(o *Object) *smt.Term { return w.B.Truth(slices.Contains(objects, o)) }, w.B.False)
}
