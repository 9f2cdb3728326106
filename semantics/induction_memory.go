package semantics

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/unsupported"
	"fpverify/smt"
)

// forget returns the state of any iteration of a loop that may change it.
func (f *frame) forget(h *Head, before State) State {
	after := before
	after.Memory = f.memory.AnyMemory(h.index, h.Epoch, before.Memory)
	after.Position = f.B.Int(int64(h.index+1)*2*memory.MaxEvents, memory.PositionBits)
	f.Status = f.ForgetStatus(h.Inside, h.Inside)
	f.ForgetRoundingMode(h.Inside, fmt.Sprint("rounding mode in loop ", h.index))
	return after
}

// ObserveAt lists what must agree, beside the phis, where two runs arrive at a head together.
func (w *World) ObserveAt(h *Head, source, target *Run, from, to *Arrival) (_ []Observation, err error) {
	defer unsupported.Catch(&err)
	b, c := w.B, &memory.Comparison{Objects: w.objects(), Source: source.memory, Target: target.memory}
	if !h.Changes {
		return nil, nil
	}
	if slices.ContainsFunc(c.All, func(o *memory.Object) bool { return o.Kind == memory.LocalObject || o.Escapes }) {
		unsupported.Raise("induction over a loop that may change locals")
	}
	c.Agree("call", "number of events", to.Taken, b.True, b.Eq(from.state.Position, to.state.Position))
	c.Memories(" in a loop", to.Taken, from.state.Memory, to.state.Memory, func(*smt.Term) *smt.Term { return b.True })
	return append(c.Observations, w.CompareStatus(from.status, to.status, to.Taken, " in a loop")...), nil
}

// An Access is a read or write with alias metadata.
type Access struct {
	Instr                       *ir.Instr
	When, Object, Offset, Bytes *smt.Term
	Writes                      bool
}

func (r *Run) accessCount() int { return len(r.memory.Tagged) }

// Accesses lists those of the run that have alias metadata, in order.
func (r *Run) Accesses() (all []Access) {
	for _, a := range r.memory.Tagged {
		all = append(all, Access{a.Instr(), a.When, a.Pointer.Object, r.B.SExt(a.Pointer.Term, a.Bytes().Width()), a.Bytes(), a.Mode&attr.Writes != 0})
	}
	return all
}

// SameObject holds where two numbers are one object's.
func (w *World) SameObject(x, y *smt.Term) *smt.Term { return w.objects().SameObject(x, y) }

// KeptApartBy names the metadata by which two instructions do not alias, or returns "".
func KeptApartBy(x, y *ir.Instr) string { return memory.KeptApartBy(x, y) }
