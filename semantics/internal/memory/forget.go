package memory

import (
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// This file serves proofs about loops.

// Through returns the condition that one of the pointers leads into an object; for nil, any does.
func (w *Objects) Through(pointers []val.Lane) func(object *smt.Term) *smt.Term {
	return func(id *smt.Term) *smt.Term {
		found := w.B.Truth(pointers == nil)
		for _, p := range pointers {
			found = w.B.Or(found, w.SameObject(p.Object, id))
		}
		return found
	}
}

// Forget gives any contents, and any state of life, to the objects for which hits holds. They are the
// same for both runs at the loop with that number, in one epoch.
func (r *Run) Forget(loop int, epoch *smt.Term, hits func(object *smt.Term) *smt.Term) {
	b, number := r.B, r.B.Int(int64(loop+1), PositionBits)
	r.forgets = true
	r.changeObjects(&foreign{hits: hits, position: number, epoch: epoch}, func(o *Object) bool { return o.isOwnedBy(r.run.Side) })
	r.Memory.each(nil, func(key int64, old region) {
		switch o := r.byID[key]; {
		case old.flags == nil:
			return
		case o != nil:
			old.flags = b.Ite(hits(o.ID), r.Unknown("dead in a loop", smt.Bool, number, epoch, o.ID), old.flags)
		case r.run.Side == core.Source:
			// The source may have written more of what it initializes, and the target no less.
			old.flags = b.Not(b.Zero(old.flags.Sort))
		}
		r.Memory = r.Memory.put(key, old)
	})
}

// Peek returns what a load would, with no regard to undefined behaviour.
func (r *Run) Peek(m *Memory, p val.Lane, t *ir.Type) val.Value {
	look := r.look()
	offsets, _ := look.laneOffsets(t)
	return look.Rename(r.Fill(t, func(t *ir.Type, i int) val.Lane {
		return look.lane(m, r.placeOf(p, r.granule).plus(int64(offsets[i])), t)
	}), look.key, false)
}

// Poke writes the lanes of a value of type t, with no regard to undefined behaviour.
func (r *Run) Poke(p val.Lane, t *ir.Type, v val.Value, name string) {
	offsets, _ := r.look().laneOffsets(t)
	for i, x := range v {
		at := r.placeOf(p, r.granule).plus(int64(offsets[i]))
		r.record(write{start: at, length: r.bytes(int64(r.storeSize(x.Type))), lane: x, reached: r.run.Reached, name: name}, r.B.True)
	}
}

// look returns a reading outside any instruction.
func (r *Run) look() *reading {
	r.looks++
	k := core.RunKey.With(int(r.run.Side), r.looks, -4)
	return &reading{Site: &Site{&core.Site{Frame: &core.Frame{Run: r.run, Fn: r.run.Function}, Key: k}, r}, key: k}
}

// ground returns the number of the last loop that gave an object its contents, or 0.
func (w *Objects) ground(h *history, object *smt.Term, known map[*history]*smt.Term) *smt.Term {
	if h == nil {
		return w.B.Int(0, PositionBits)
	}
	if known[h] == nil {
		n := w.ground(h.before, object, known)
		if f := h.foreign; f != nil && f.callee == "" {
			n = w.B.Ite(f.hits(object), f.position, n)
		} else if h.isJoin {
			n = w.B.Ite(h.when, w.ground(h.other, object, known), n)
		}
		known[h] = n
	}
	return known[h]
}
