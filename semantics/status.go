package semantics

import (
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/smt"
)

// status is the state that floating-point code has beside memory. Its errno and exceptions count
// from the last time that other code could see them.
type status struct {
	// errno is 0 until libm writes it; it has no Term before the first call that may.
	errno Lane
	// promised holds the exceptions that strict operations raise, and possible those that the run
	// may raise.
	promised, possible exceptions
	// roundingMode is numbered as by llvm.get.rounding; it is nil until an operation reads it.
	roundingMode *smt.Term
}

// exceptions says where each of IEEE's five is raised. nil stands for nowhere.
type exceptions [5]*smt.Term

// The positions in exceptions.
const (
	invalidOperation = iota
	divisionByZero
	overflow
	underflow
	inexactResult
)

var exceptionNames = [...]string{"invalid", "division-by-zero", "overflow", "underflow", "inexact"}

// raise adds the exceptions of more to all, where cond holds.
func (w *World) raise(all *exceptions, more exceptions, cond *smt.Term) {
	for i := range all {
		all[i] = w.B.Or(w.orFalse(all[i]), w.B.And(cond, w.orFalse(more[i])))
	}
}

func (w *World) orFalse(t *smt.Term) *smt.Term {
	if t == nil {
		return w.B.False
	}
	return t
}

func (w *World) everyException() exceptions {
	t := w.B.True
	return exceptions{t, t, t, t, t}
}

// The values of errno on Linux, macOS and Windows.
const (
	errnoBits   = 32
	domainError = 33
	rangeError  = 34
)

func (w *World) errnoOf(st status) Lane {
	if st.errno.Term == nil {
		return w.integer(w.B.Int(0, errnoBits))
	}
	return st.errno
}

// compareStatus lists what must agree between the status of two runs, where when holds.
func (w *World) compareStatus(source, target status, when *smt.Term, place string) (all []Observation) {
	b := w.B
	observe := func(what string, from, to Lane) {
		all = append(all, Observation{Kind: "memory", Place: what + place, When: when, Type: from.Type, Source: Value{from}, Target: Value{to}})
	}
	if from, to := w.errnoOf(source), w.errnoOf(target); w.Refines(from, to) != b.True {
		observe("errno", from, to)
	}
	for i, name := range exceptionNames {
		// Poison on the source's side leaves the target free.
		if from, to := w.orFalse(source.promised[i]), w.orFalse(target.promised[i]); b.Implies(from, to) != b.True {
			observe("strict "+name+" exception", w.poisonIf(w.integer(b.True), b.Not(from)), w.integer(to))
		}
		if from, to := w.orFalse(source.possible[i]), w.orFalse(target.possible[i]); b.Implies(to, from) != b.True {
			observe(name+" exception", w.poisonIf(w.integer(b.False), from), w.integer(to))
		}
	}
	return all
}

// roundingModes lists the modes as llvm.get.rounding numbers them.
var roundingModes = [...]softfloat.Mode{softfloat.TowardZero, softfloat.NearestEven, softfloat.Upward, softfloat.Downward, softfloat.NearestAway}

// roundingNames spells each softfloat.Mode as metadata does.
var roundingNames = [...]string{"round.tonearest", "round.tonearestaway", "round.upward", "round.downward", "round.towardzero"}

const roundingModeBits = 3

// anyRoundingMode turns any bits into a mode, and zero into the default one.
func (w *World) anyRoundingMode(bits *smt.Term) *smt.Term {
	b, nearest := w.B, w.B.Int(1, roundingModeBits)
	return b.Ite(b.ULess(bits, b.Int(int64(len(roundingModes)), roundingModeBits)), b.Xor(bits, nearest), nearest)
}

// currentRoundingMode returns the mode of the processor. On entry both runs share it, and only a
// source that cares for the environment may find another than the default.
func (r *Run) currentRoundingMode() *smt.Term {
	if r.status.roundingMode != nil {
		return r.status.roundingMode
	}
	if r.entryRounding == nil {
		r.entryRounding = r.B.Int(1, roundingModeBits)
		if r.source.Attrs.Has("strictfp") || hasInstr(r.source, func(in *ir.Instr) bool { return exceptionBehaviour(in) != "" }) {
			mode := r.anyRoundingMode(r.variable(roundingKey, smt.BitVec(roundingModeBits), Input))
			r.entryRounding = mode
			r.Settings = append(r.Settings, Setting{func(e *smt.Evaluation) (string, string) {
				return "rounding mode", roundingNames[roundingModes[e.Of(mode).Lo]]
			}})
		}
	}
	return r.entryRounding
}

// forgetRoundingMode makes the mode any that both runs share, where cond holds, if a call under
// strictfp may have set it.
func (r *Run) forgetRoundingMode(cond *smt.Term, name string) {
	setsMode := func(in *ir.Instr) bool {
		return in.Call != nil && !isIntrinsic(calleeName(in)) && (in.Call.Attrs.Has("strictfp") || r.source.Attrs.Has("strictfp"))
	}
	if hasInstr(r.source, setsMode) {
		r.status.roundingMode = r.B.Ite(cond, r.anyRoundingMode(r.unknown(name, smt.BitVec(roundingModeBits))), r.currentRoundingMode())
	}
}

func hasInstr(f *ir.Function, test func(*ir.Instr) bool) bool {
	for _, block := range f.Blocks {
		for _, in := range block.Instrs {
			if test(in) {
				return true
			}
		}
	}
	return false
}
