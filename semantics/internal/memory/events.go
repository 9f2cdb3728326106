package memory

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// LeaveWhere notes that an exception leaves the function without an event that shows its memory.
func (s *Site) LeaveWhere(cond *smt.Term) {
	cond = s.B.And(s.Reached, cond)
	s.Unwinding = Exit{Taken: s.B.Or(s.Unwinding.Taken, cond), State: s.ChooseState(cond, s.State, s.Unwinding.State)}
}

// An Event is something that a run does and others see: a call to an unknown function that may have
// effects, or a volatile or atomic access. Both runs must have the same events in the same order.
type Event struct {
	Kind    string // what must be the same, such as the callee and its type
	Name    string // for a reader
	Reached *smt.Term
	Args    []val.Value
	State
	Status     core.Status
	SeesStatus *smt.Term // nil stands for nowhere
	// Sees holds where the event may look at an object; nil stands for none.
	Sees func(object *smt.Term) *smt.Term
	// Writes holds where a callee writes an object, and MayWrite where its attributes allow that.
	Writes, MayWrite func(object *smt.Term) *smt.Term
	// Confined holds all that a callee may do, if it always returns.
	Confined *attr.Effects
	// atomic is the instruction, if it is atomic and not volatile.
	atomic *ir.Instr
}

// MaxEvents limits the events of one run.
const MaxEvents = 2000

func (s *Site) Event(kind, name string, args []val.Value) *Event {
	if len(s.Events) == MaxEvents {
		unsupported.Raise("more than %d calls", MaxEvents)
	}
	e := &Event{Kind: kind, Name: name, Reached: s.Reached, Args: slices.Clone(args), State: s.State, Status: s.Status}
	s.Events = append(s.Events, e)
	return e
}

// An Escape is an object that unknown code learns of, where when holds.
type Escape struct{ Object, When *smt.Term }

func (s *Site) Escape(p val.Lane, cond *smt.Term) {
	if slices.ContainsFunc(s.All, func(o *Object) bool { return o.Escapes && s.SameObject(p.Object, o.ID) != s.B.False }) {
		s.Escaped = append(s.Escaped, Escape{p.Object, s.B.And(s.Reached, cond)})
		s.showAddress(p, cond)
	}
}

// DoubtEscapesIntoLocals doubts a callee that accesses global memory, while an object counts as known to
// it only because its address lies in a local.
func (s *Site) DoubtEscapesIntoLocals(accesses *smt.Term) {
	if s.Side != core.Source || s.escapesIntoLocals == nil || accesses == s.B.False {
		return
	}
	var sure []Escape
	for i, e := range s.Escaped {
		if !slices.Contains(s.escapesIntoLocals, i) {
			sure = append(sure, e)
		}
	}
	for _, o := range s.All {
		if o.Escapes {
			s.Doubt(s.B.And(s.Reached, accesses, s.Among(s.Escaped, o.ID), s.B.Not(s.Among(sure, o.ID))), "whether "+o.Name+" escapes")
		}
	}
}

func (w *Objects) Among(all []Escape, id *smt.Term) *smt.Term {
	found := w.B.False
	for _, e := range all {
		found = w.B.Or(found, w.B.And(e.When, w.SameObject(e.Object, id)))
	}
	return found
}

// KnownToOthers returns the condition that other code can reach an object, as things stand.
func (r *Run) KnownToOthers() func(object *smt.Term) *smt.Term {
	escaped := r.Escaped
	return func(id *smt.Term) *smt.Term {
		return r.ByObject(id, func(o *Object) *smt.Term {
			if o.Escapes {
				return r.Among(escaped, o.ID)
			}
			return r.B.Truth(o.Kind == GlobalObject)
		}, r.B.True)
	}
}

// MayBeShared holds where other code can reach an object, or may come to.
func (w *Objects) MayBeShared(id *smt.Term) *smt.Term {
	return w.ByObject(id, func(o *Object) *smt.Term {
		return w.B.Truth(o.Escapes || !o.isMade() && o.Kind != byvalObject && o.Kind != tableObject)
	}, w.B.True)
}

// UnknownReach returns the bits of the object of a pointer that unknown code makes.
func (w *Objects) UnknownReach() int {
	if w.SharesObjects {
		return val.SharedBits
	}
	return val.CallerBits
}

// doubtFreed doubts a replay in which an object is freed by a call that cannot reach it.
func (s *Site) doubtFreed(object, when *smt.Term) {
	if s.Model == nil || s.Side != core.Target {
		return
	}
	b, reached := s.B, s.diesBy(object, s.B.Int(0, PositionBits))
	for _, e := range s.Events {
		if e.MayWrite != nil {
			reached = b.Or(reached, b.And(e.Reached, e.MayWrite(object)))
		}
	}
	s.Doubt(b.And(s.Reached, when, s.diesBy(object, s.Position), b.Not(reached)), "which objects a call may free")
}
