package core

import "fpverify/smt"

// This file is the one place where the model may depart from LLVM. Each departure says in which
// direction it errs, and that decides which verdicts it rules out.

// Detail ends the part of an approximate function's name that is for a reader.
const Detail = " | "

// Doubt declares that the model may be too strict where cond holds: it may give the target more
// behaviours than LLVM does, or the source fewer. A mismatch there is no counterexample.
// Its condition has a name of its own, or it would excuse a mismatch that rests on one of the same name.
func (w *World) Doubt(cond *smt.Term, what string) {
	if cond != w.B.False {
		w.Doubtful, w.doubts = w.B.Or(w.Doubtful, cond), w.B.Or(w.doubts, w.B.And(cond, w.Unmodelled(what+Detail+"doubted")))
	}
}

// Distrust declares that the model may be too lenient where cond holds: it may hide behaviours of
// the target, or give the source more than LLVM does. A match there is no proof.
func (w *World) Distrust(cond *smt.Term, what string) {
	if cond != w.B.False {
		// A doubt of the same name must not share the condition, or it would excuse this.
		w.Unproven = w.B.Or(w.Unproven, w.B.And(cond, w.Unmodelled(what+Detail+"unproven")))
	}
}

// Supposing returns a condition that holds under a named assumption, and is otherwise not known.
// So a proof that needs it is conditional, and a counterexample must stand either way.
func (w *World) Supposing(assumption string) *smt.Term {
	if w.RelyOn("%s", assumption) && w.Model == nil {
		return w.B.True
	}
	return w.Unmodelled("whether " + assumption)
}

// A Direction says how the model of one run differs from LLVM.
type Direction uint8

// The directions. An approximation may have both.
const (
	Adds  Direction = 1 << iota // behaviours that LLVM does not have, such as more values or faults
	Omits                       // behaviours that LLVM has
)

// Approximates declares that the model of this run errs in a direction where cond holds.
func (r *Run) Approximates(d Direction, cond *smt.Term, what string) {
	strict, lenient := Adds, Omits
	if r.Side == Source {
		strict, lenient = Omits, Adds
	}
	if d&strict != 0 {
		r.Doubt(cond, what)
	}
	if d&lenient != 0 {
		r.Distrust(cond, what)
	}
}
