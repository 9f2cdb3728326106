package core

import (
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// Status is the state that floating-point code has beside memory. Its errno and exceptions count
// from the last time that other code could see them.
type Status struct {
	// Errno is 0 until libm writes it; it has no Term before the first call that may.
	Errno val.Lane
	// Promised holds the exceptions that strict operations raise, and possible those that the run
	// may raise.
	Promised, Possible Exceptions
	// RoundingMode is numbered as by llvm.get.rounding; it is nil until an operation reads it.
	RoundingMode *smt.Term
}

// Exceptions says where each of IEEE's five is raised. nil stands for nowhere.
type Exceptions [5]*smt.Term

// The positions in exceptions.
const (
	InvalidOperation = iota
	DivisionByZero
	Overflow
	Underflow
	InexactResult
)

var ExceptionNames = [...]string{"invalid", "division-by-zero", "overflow", "underflow", "inexact"}

// Raise adds the exceptions of more to all, where cond holds.
func (w *World) Raise(all *Exceptions, more Exceptions, cond *smt.Term) {
	for i := range all {
		all[i] = w.B.Or(w.OrFalse(all[i]), w.B.And(cond, w.OrFalse(more[i])))
	}
}

func (w *World) OrFalse(t *smt.Term) *smt.Term {
	if t == nil {
		return w.B.False
	}
	return t
}

func (w *World) EveryException() Exceptions {
	t := w.B.True
	return Exceptions{t, t, t, t, t}
}

// The values of errno on Linux, macOS and Windows.
const (
	ErrnoBits   = 32
	DomainError = 33
	RangeError  = 34
)

// ErrnoIsApart is the assumption that lets an access pass a call that sets errno.
const ErrnoIsApart = "no pointer to an int points to errno"

func (w *World) ErrnoOf(st Status) val.Lane {
	if st.Errno.Term == nil {
		return w.Integer(w.B.Int(0, ErrnoBits))
	}
	return st.Errno
}

// CompareStatus lists what must agree between the status of two runs, where when holds.
func (w *World) CompareStatus(source, target Status, when *smt.Term, place string) (all []Observation) {
	b := w.B
	observe := func(what string, from, to val.Lane) {
		all = append(all, Observation{Kind: "memory", Place: what + place, When: when, Type: from.Type, Source: val.Value{from}, Target: val.Value{to}})
	}
	if from, to := w.ErrnoOf(source), w.ErrnoOf(target); w.Refines(from, to) != b.True {
		observe("errno", from, to)
	}
	for i, name := range ExceptionNames {
		// Poison on the source's side leaves the target free.
		if from, to := w.OrFalse(source.Promised[i]), w.OrFalse(target.Promised[i]); b.Implies(from, to) != b.True {
			observe("strict "+name+" exception", w.PoisonIf(w.Integer(b.True), b.Not(from)), w.Integer(to))
		}
		if from, to := w.OrFalse(source.Possible[i]), w.OrFalse(target.Possible[i]); b.Implies(to, from) != b.True {
			observe(name+" exception", w.PoisonIf(w.Integer(b.False), from), w.Integer(to))
		}
	}
	return all
}

// CompareUnfinished lists what must agree between the status of two runs that may never return, where when
// holds. Nobody reads the flags then, but an exception that is unmasked traps.
func (w *World) CompareUnfinished(source, target Status, when *smt.Term) []Observation {
	if source.Promised == target.Promised && source.Possible == target.Possible {
		return nil
	}
	source.Errno, target.Errno = val.Lane{}, val.Lane{}
	return w.CompareStatus(source, target, w.B.And(when, w.Unmodelled("whether an exception traps")), " in a run that does not return")
}

// RoundingModes lists the modes as llvm.get.rounding numbers them.
var RoundingModes = [...]softfloat.Mode{softfloat.TowardZero, softfloat.NearestEven, softfloat.Upward, softfloat.Downward, softfloat.NearestAway}

// RoundingNames spells each softfloat.Mode as metadata does.
var RoundingNames = [...]string{"round.tonearest", "round.tonearestaway", "round.upward", "round.downward", "round.towardzero"}

const RoundingModeBits = 3

// AnyRoundingMode turns any bits into a mode, and zero into the default one.
func (w *World) AnyRoundingMode(bits *smt.Term) *smt.Term {
	b, nearest := w.B, w.B.Int(1, RoundingModeBits)
	return b.Ite(b.ULess(bits, b.Int(int64(len(RoundingModes)), RoundingModeBits)), b.Xor(bits, nearest), nearest)
}

// CurrentRoundingMode returns the mode of the processor.
func (r *Run) CurrentRoundingMode() *smt.Term {
	if r.Status.RoundingMode != nil {
		return r.Status.RoundingMode
	}
	return r.RoundingOnEntry()
}

// RoundingOnEntry is shared by both runs. Only a source that cares for the environment may find
// another than the default.
func (r *Run) RoundingOnEntry() *smt.Term {
	if r.EntryRounding == nil {
		r.EntryRounding = r.B.Int(1, RoundingModeBits)
		if r.Source.Attrs.Has("strictfp") || r.Source.Has(func(in *ir.Instr) bool { return scan.ExceptionBehaviour(in) != "" }) {
			mode := r.AnyRoundingMode(r.Variable(roundingKey, smt.BitVec(RoundingModeBits), Input))
			r.EntryRounding = mode
			r.Settings = append(r.Settings, Setting{Kind: RoundingMode, When: r.B.True, Value: val.Value{r.Integer(mode)}})
		}
	}
	return r.EntryRounding
}

// ForgetRoundingMode makes the mode any that both runs share, where cond holds, if a call under
// strictfp may have set it.
func (r *Run) ForgetRoundingMode(cond *smt.Term, name string) {
	setsMode := func(in *ir.Instr) bool {
		return in.Call != nil && !scan.IsIntrinsic(scan.CalleeName(in)) && (in.Call.Attrs.Has("strictfp") || r.Source.Attrs.Has("strictfp"))
	}
	if r.Source.Has(setsMode) {
		r.Status.RoundingMode = r.B.Ite(cond, r.AnyRoundingMode(r.Unknown(name, smt.BitVec(RoundingModeBits))), r.CurrentRoundingMode())
	}
}

// ChangeRoundingMode lets the event at a position set any mode, where cond holds. The same register
// holds a dynamic denormal mode, which is taken to stay.
func (r *Run) ChangeRoundingMode(cond, position *smt.Term) {
	mode := r.AnyRoundingMode(r.Unknown("rounding mode after a call", smt.BitVec(RoundingModeBits), position))
	r.Status.RoundingMode = r.B.Ite(cond, mode, r.CurrentRoundingMode())
	if cond != r.B.False && strings.Contains(DenormalNames(r.Source).String(), "dynamic") {
		r.Provided("no call or volatile access changes the dynamic denormal mode")
	}
}

// ForgetStatus returns the status with errno and the exceptions cleared where the conditions hold.
func (r *Run) ForgetStatus(errno, raised *smt.Term) Status {
	st := r.Status
	if st.Errno.Term != nil {
		st.Errno = r.Choose(errno, r.ErrnoOf(Status{}), st.Errno)
	}
	st.Promised, st.Possible = Exceptions{}, Exceptions{}
	r.Raise(&st.Promised, r.Status.Promised, r.B.Not(raised))
	r.Raise(&st.Possible, r.Status.Possible, r.B.Not(raised))
	return st
}
