package semantics

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/intrinsics"
	"fpverify/semantics/internal/libm"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/smt"
)

// forget returns the state of any iteration of a loop that may change it.
func (f *frame) forget(h *Head, s *Stretch, before State) State {
	f.memory.State, s.forgotten = before, f.written(h)
	f.memory.Forget(h.index, h.Epoch, s.forgotten)
	f.memory.Position = f.B.Int(int64(h.index+1)*2*memory.MaxEvents, memory.PositionBits)
	if slices.ContainsFunc(h.Loops[:], func(l *Loop) bool { return l != nil && l.has(maySynchronize) }) {
		f.memory.EndTurn(h.Inside)
	}
	h.setsErrno = h.setsErrno || f.Side == Source && (f.Status.Errno.Term != nil || h.Loops[Source].has(libm.MaySetErrno))
	if f.Status = f.ForgetStatus(h.Inside, h.Inside); h.setsErrno {
		// A load may find there what an earlier call has left.
		left := f.Unknown("errno in a loop", smt.BitVec(core.ErrnoBits), f.memory.Position, h.Epoch)
		f.Status.Errno = f.Choose(h.Inside, f.Integer(left), f.ErrnoOf(f.Status))
	}
	f.ForgetRoundingMode(h.Inside, fmt.Sprint("rounding mode in loop ", h.index))
	if f.Side == Target {
		f.findCells(h)
	}
	return f.memory.State
}

// maySynchronize reports whether another thread may take over memory at an instruction.
func maySynchronize(in *ir.Instr) bool {
	if in.Call != nil && in.Call.Callee.Func != nil && scan.IsInlined(in.Call.Callee.Func) {
		return scan.Reaches(in.Call.Callee.Func, maySynchronizeItself)
	}
	return maySynchronizeItself(in)
}

func maySynchronizeItself(in *ir.Instr) bool {
	if in.Call == nil {
		return in.Ordering != ""
	}
	callee := in.Call.Callee.Func
	if callee != nil && (scan.IsInlined(callee) || core.Described(scan.IntrinsicName(callee.Name)) != nil) {
		return false
	}
	return !intrinsics.Describes(in) && MathFunction(in) == "" && scan.ExceptionBehaviour(in) == "" && (callee == nil || mayWrite(callee))
}

// written proposes the objects that either loop of a head writes. checkForgotten holds a run to that.
func (f *frame) written(h *Head) func(object *smt.Term) *smt.Term {
	var pointers []Lane
	anywhere := false
	for side, l := range h.Loops {
		for _, origin := range l.originsWritten(f.memory.Objects) {
			switch isOwn := Side(side) == f.Side; {
			case origin == nil, origin.Kind != ir.Local:
				anywhere = true
			case isOwn && f.Values[origin.ID] != nil && !l.has(func(in *ir.Instr) bool { return in == origin.Def }):
				pointers = append(pointers, f.Values[origin.ID]...)
			case origin.Def == nil && len(l.Calls) == 0:
				pointers = append(pointers, f.Args[origin.ID]...)
			case origin.Def == nil || origin.Def.Op != "alloca":
				anywhere = true
			}
		}
	}
	return f.memory.Through(slices.DeleteFunc(pointers, func(x Lane) bool { return x.Object == nil }), anywhere)
}

// originsWritten lists what the pointers that a loop may write through are derived from. It has nil for
// the code that it calls.
func (l *Loop) originsWritten(objects *memory.Objects) (origins []*ir.Value) {
	if l == nil {
		return nil
	}
	l.has(func(in *ir.Instr) bool {
		pointers := in.Args
		switch name := scan.IntrinsicName(scan.CalleeName(in)); {
		case !changesState(in):
			return false
		case in.Op == "store" && in.Ordering == "", name == "llvm.masked.store", name == "llvm.masked.scatter":
			pointers = in.Args[1:2]
		case name == "llvm.memcpy", name == "llvm.memmove":
			pointers = in.Args[:1]
		case !scan.IsIntrinsic(name) && MathFunction(in) == "":
			origins = append(origins, nil)
		}
		for _, p := range pointers {
			origins = append(origins, objects.OriginsOf(l.Function, p)...)
		}
		return false
	})
	return origins
}

// published proposes the objects whose addresses either loop of a head gives away, or returns nil if it
// gives away no pointer at all.
func (f *frame) published(h *Head) func(object *smt.Term) *smt.Term {
	b, some, all := f.B, false, false
	var pointers []Lane
	for side, l := range h.Loops {
		for _, origin := range l.originsPublished(f.memory.Objects) {
			switch some = true; {
			case origin.Kind != ir.Local:
			case origin.Def != nil && origin.Def.Op == "load": // what is in memory was given away before
			case origin.Def == nil && len(l.Calls) > 0, origin.Def != nil && origin.Def.Op != "alloca":
				all = true
			case Side(side) == f.Side:
				pointers = append(pointers, f.Values[origin.ID]...)
			}
		}
	}
	if !some {
		return nil
	}
	return func(id *smt.Term) *smt.Term {
		return b.Truth(all || slices.ContainsFunc(pointers, func(x Lane) bool { return x.Object != nil && f.memory.SameObject(x.Object, id) != b.False }))
	}
}

// originsPublished lists what the pointers that a loop stores, passes on or casts are derived from.
func (l *Loop) originsPublished(objects *memory.Objects) (origins []*ir.Value) {
	if l == nil {
		return nil
	}
	l.has(func(in *ir.Instr) bool {
		var pointers []*ir.Value
		switch name := scan.IntrinsicName(scan.CalleeName(in)); {
		case in.Op == "store", in.Op == "ptrtoint", in.Op == "ptrtoaddr":
			pointers = in.Args[:1]
		case in.Op == "atomicrmw", in.Op == "cmpxchg":
			pointers = in.Args[1:]
		case in.Call != nil && (!scan.IsIntrinsic(name) || !memory.ShowsItsAccesses(in)):
			pointers = in.Args
		case in.Call != nil && in.Type.Kind == ir.VoidType && len(in.Args) > 0 && in.Args[0].Type.Kind == ir.VectorType:
			pointers = in.Args[:1] // a masked store or its kin
		}
		for _, p := range pointers {
			origins = append(origins, objects.OriginsOf(l.Function, p)...)
		}
		return false
	})
	return origins
}

// checkForgotten refuses an iteration that changes what its leap has kept.
func (f *frame) checkForgotten(h *Head, s *Stretch) {
	if f.Status.RoundingMode != s.Start.status.RoundingMode || s.Start.status.RoundingMode != s.Entry().status.RoundingMode {
		unsupported.Raise("induction over a loop that may change the rounding mode")
	}
	end, forgotten := s.Repeat(), s.forgotten
	if !h.Changes {
		forgotten = f.memory.Through(nil, false)
	}
	if end.Taken != f.B.False && (f.memory.Overlooked(s.Start.state.Memory, end.state.Memory, s.made, forgotten) || !h.Changes && end.Events != s.Start.Events) {
		unsupported.Raise("induction over a loop that makes objects, or writes where it did not seem to")
	}
}

// findCells gives the target any contents at the places that only the source's loop keeps up to date.
func (f *frame) findCells(h *Head) {
	source := h.Stretches[Source]
	if source == nil {
		return
	}
	for i, a := range source.run.Accesses(source.Start.Accesses, source.Arrivals[1].Accesses) {
		if !slices.Contains(h.Promoted, a.Instr) || a.Type == nil || f.memory.IsSourcesOwn(a.Object) {
			continue
		}
		moves := slices.ContainsFunc(f.B.Cone(a.Object, a.Offset), func(t *smt.Term) bool {
			return t.ID >= h.Inside.ID && (t.Op == smt.OpVar || t.Op == smt.OpApply) || t.Marks&OfSource != 0
		})
		if !moves {
			contents := f.Fill(a.Type, func(t *ir.Type, lane int) Lane {
				return f.world.anyPhiLane(t, core.InductionKey.With(h.index, -3, i, lane))
			})
			h.Cells, h.Contents = append(h.Cells, a), append(h.Contents, contents...)
			f.memory.Poke(a.Pointer, a.Type, contents, a.Instr.Args[1].Ref())
		}
	}
}

// ObserveAt lists what must agree, beside the phis, where two runs arrive at a head together.
func (w *World) ObserveAt(h *Head, source, target *Run, from, to *Arrival) (_ []Observation, err error) {
	defer unsupported.Catch(&err)
	b, c := w.B, &memory.Comparison{Objects: w.objects(), Source: source.memory, Target: target.memory}
	// The loop may never end, and then nothing later shows an event that only the source has had.
	if c.Agree("call", "number of events", to.Taken, b.True, b.Eq(from.state.Position, to.state.Position)); !h.Changes {
		return append(c.Observations, w.CompareUnfinished(from.status, to.status, to.Taken)...), nil
	}
	forgotten := func(id *smt.Term) *smt.Term {
		return b.Or(h.Stretches[Source].forgotten(id), h.Stretches[Target].forgotten(id))
	}
	c.Memories(" in a loop", to.Taken, source.without(h.Cells, from), target.without(h.Cells, to), forgotten)
	return append(c.Observations, w.CompareStatus(from.status, to.status, to.Taken, " in a loop")...), nil
}

// without returns the memory of an arrival with poison in some cells.
func (r *Run) without(cells []Access, at *Arrival) *memory.Memory {
	defer func(state State, reached *smt.Term) { r.memory.State, r.Reached = state, reached }(r.memory.State, r.Reached)
	r.memory.State, r.Reached = at.state, at.Taken
	for _, a := range cells {
		r.memory.Poke(a.Pointer, a.Type, r.Fill(a.Type, func(t *ir.Type, _ int) Lane { return r.Poison(t) }), a.Instr.Args[1].Ref())
	}
	return r.memory.Memory
}

// Peek returns what a load would give on an arrival, or nil if that is not modelled.
func (r *Run) Peek(at *Arrival, p Lane, t *ir.Type) (v Value) {
	var err error
	defer unsupported.Catch(&err)
	return r.memory.Peek(at.state.Memory, p, t)
}

// An Access is a read or write of some bytes.
type Access struct {
	Instr *ir.Instr
	// Type is that of a plain load or store, or nil.
	Type                        *ir.Type
	Pointer                     Lane
	When, Object, Offset, Bytes *smt.Term
	Writes                      bool
	// Promises is set if metadata or a noalias parameter keeps it apart from some others. Restrictions
	// lists the latter: each ends in "+" if the access is based on it, "-" if not, and else in "?".
	Promises     bool
	Restrictions []string
	// Transfers lists its lanes under Sample.Outside.
	Transfers []Transfer
}

// Accesses lists those of the run from the first to the last, which is left out.
func (r *Run) Accesses(first, last int) (all []Access) {
	for _, a := range r.memory.Accesses[first:min(last, len(r.memory.Accesses))] {
		x := Access{Instr: a.Instr, Pointer: a.Pointer, When: a.When, Object: a.Pointer.Object, Bytes: a.Bytes, Writes: a.Mode&attr.Writes != 0, Transfers: a.Transfers}
		if a.Bytes != nil {
			x.Offset, x.Restrictions = r.memory.Start(a), a.Restrictions()
			x.Promises = a.HasTags() || x.Restrictions != nil
		}
		switch in := a.Instr; {
		case in == nil || in.Flags&ir.Volatile != 0 || in.Ordering != "":
		case in.Op == "load":
			x.Type = in.Type
		case in.Op == "store":
			x.Type = in.Args[0].Type
		}
		all = append(all, x)
	}
	return all
}

// SameObject holds where two numbers are one object's.
func (w *World) SameObject(x, y *smt.Term) *smt.Term { return w.objects().SameObject(x, y) }

// Overlap holds where two accesses, if they are made, have a byte in common.
func (w *World) Overlap(x, y Access) *smt.Term {
	b := w.B
	if x.Offset.Sort != y.Offset.Sort {
		return w.SameObject(x.Object, y.Object)
	}
	return b.And(w.SameObject(x.Object, y.Object), b.Or(b.ULess(b.Sub(x.Offset, y.Offset), y.Bytes), b.ULess(b.Sub(y.Offset, x.Offset), x.Bytes)))
}

// IsSourcesOwn reports whether an object is a local that only the source has.
func (w *World) IsSourcesOwn(object *smt.Term) bool { return w.objects().IsSourcesOwn(object) }

// Granule returns the size in bytes of the pieces that memory is kept in.
func (w *World) Granule() int { return w.objects().Granule() }

// KeptApartBy names the metadata by which two instructions do not alias, or returns "".
func (w *World) KeptApartBy(x, y *ir.Instr) string { return w.objects().KeptApartBy(x, y) }
