package memory

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// This file serves proofs about loops.

// Through returns the condition that an object may be written through one of the pointers. If anywhere
// is set, so may each that unknown code can reach. The caller's objects that may overlap count as one.
func (w *Objects) Through(pointers []val.Lane, anywhere bool) func(object *smt.Term) *smt.Term {
	regions := map[int64]bool{callersRegion: anywhere}
	for _, p := range pointers {
		for _, way := range w.regionsOf(p.Object) {
			// Nothing is written through null, which a noalias argument may be.
			if !way.object.IsZero() {
				regions[way.key] = true
			}
		}
	}
	return func(id *smt.Term) *smt.Term {
		return w.ByObject(id, func(o *Object) *smt.Term {
			return w.B.Truth(regions[o.region()] || anywhere && o.Escapes)
		}, w.B.Truth(regions[callersRegion]))
	}
}

// OriginsOf lists the values of f that a pointer may be derived from.
func (w *Objects) OriginsOf(f *ir.Function, pointer *ir.Value) []*ir.Value {
	return w.uses.OriginsOf(f, pointer)
}

// Overlooked reports whether a run has changed an object for which hits does not hold since it had
// the first memory, when it had made no more than those objects, or has made one that outlasts the second.
func (r *Run) Overlooked(first, second *Memory, made []*Object, hits func(object *smt.Term) *smt.Term) bool {
	// Each iteration's local has an address of its own, even if nothing is written there.
	if slices.ContainsFunc(r.Made(), func(o *Object) bool { return !o.mortal && !slices.Contains(made, o) }) {
		return true
	}
	return slices.ContainsFunc(differences(first, second), func(key int64) bool {
		switch o := r.byID[key]; {
		case key == callersRegion:
			return hits(r.anyCallersObject(r.Position)) != r.B.True
		case o == nil:
			return false
		case first.get(key).flags == nil && second.get(key).flags != nil:
			return true // Forget has taken it to be alive
		default:
			return hits(o.ID) != r.B.True || o.isMade() && !slices.Contains(made, o)
		}
	})
}

// Made lists the objects that the run has made so far.
func (r *Run) Made() []*Object {
	return slices.DeleteFunc(slices.Clone(r.All), func(o *Object) bool { return !o.isMade() || !o.owners[r.run.Side] })
}

// IsSourcesOwn reports whether an object is a local that only the source has.
func (w *Objects) IsSourcesOwn(id *smt.Term) bool {
	o := w.objectOf(id)
	return o != nil && o.Kind == LocalObject && !o.owners[core.Target]
}

// Granule returns the size of the pieces that memory is kept in.
func (w *Objects) Granule() int { return w.granule }

// Restrictions lists the noalias parameters of callees, and those that the source lacks, that an access
// is held to: each with "+" if the access is based on it, "-" if not, and "?" if that is not known.
func (a Access) Restrictions() (all []string) {
	for _, s := range a.scopes {
		all = append(all, fmt.Sprint(functionName(s.frame), " ", s.param, " ", "-+?"[val.Btoi(s.based)+val.Btoi(s.perhaps):][:1]))
	}
	return all
}

// HasTags reports whether an access has metadata about aliasing.
func (a Access) HasTags() bool { return a.aliasNodes != aliasNodes{} }

// Start returns the offset of an access in its object.
func (w *Objects) Start(a Access) *smt.Term { return w.Offset(a.at) }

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

// EndTurn lets another thread have had the caller's memory in an earlier iteration, where inside holds.
func (r *Run) EndTurn(inside *smt.Term) { r.turnOfThread = r.B.Ite(inside, r.Position, r.turnOfThread) }

// ForgetEscapes lets earlier iterations of the loop with that number, where inside holds, have given away
// the objects for which hits holds, and the parameters of the functions under way.
func (r *Run) ForgetEscapes(f *core.Frame, loop int, epoch, inside *smt.Term, hits func(object *smt.Term) *smt.Term) {
	b, number := r.B, r.B.Int(int64(loop+1), PositionBits)
	for _, o := range r.All {
		if o.Escapes && o.isOwnedBy(r.run.Side) && hits(o.ID) != b.False {
			r.Escaped = append(r.Escaped, Escape{o.ID, b.And(inside, r.Unknown("given away in a loop", smt.Bool, number, epoch, o.ID))})
		}
	}
	for ; f != nil; f = f.Caller {
		for i, p := range f.Fn.Params {
			if frame := activationOf(f); frame.promisesAboutPointers && scan.HoldsPointer(p.Type) && r.uses.FateOf(f.Fn, &p.Value)&scan.Leaks != 0 {
				name := fmt.Sprint("parameter ", i+1, " of ", functionName(f), " given away in a loop")
				frame.leaks = append(frame.leaks, leak{i, b.And(inside, r.Unknown(name, smt.Bool, number, epoch))})
			}
		}
	}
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

// withSignApart spells out the sign of a float that a load may get from several places. Once a proof has
// ruled out all but one, what is computed from it is then the same term as for a load with no such doubt.
func (w *Objects) withSignApart(x val.Lane) val.Lane {
	if !w.OwnVariables || !x.IsFloat() || x.Term.Op != smt.OpIte {
		return x
	}
	var sign func(t *smt.Term) *smt.Term
	sign = func(t *smt.Term) *smt.Term {
		if t.Op != smt.OpIte {
			return w.B.Sign(t)
		}
		return w.B.Ite(t.Args[0], w.B.Sign(t.Args[1]), sign(t.Args[2]))
	}
	x.Term = w.B.WithSign(x.Term, sign(x.Term))
	return x
}
