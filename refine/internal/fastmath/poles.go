package fastmath

import (
	"fpverify/internal/float/softfloat"
	"fpverify/refine/internal/algebra"
	"fpverify/semantics"
	"fpverify/smt"
)

// A bar keeps a rewriting from the inputs at which its target has no value and the source has one.
// Where sourceIsNear holds, the source may have the same pole, which a rounding or a division hides.
type bar struct{ when, sourceIsNear *smt.Term }

// IsBarred reports whether a rewriting is barred for these values, and whether the source is clear of any pole there.
func (d *Derivation) IsBarred(values *smt.Evaluation) (barred, clearly bool) {
	for _, x := range d.bars {
		if values.Holds(x.when) {
			if values.Holds(x.sourceIsNear) {
				return true, false
			}
			barred = true
		}
	}
	return barred, barred
}

// isUndefined holds where an operation that was read is at a pole, or outside its domain.
func (r *reader) isUndefined() *smt.Term {
	b, undefined, known := r.B, r.B.False, map[*semantics.Origin]*smt.Term{}
	for _, x := range r.flagged {
		o := x.Origin()
		if !algebra.IsPartial(r.done[o]) {
			continue
		}
		outside := b.Is(x.Term, smt.NaN)
		for _, operand := range o.Operands {
			if operand.IsFloat() {
				outside = b.And(outside, b.Is(operand.Term, smt.Finite))
			}
		}
		cause := b.Or(outside, r.vanishes(o.Operands[0], known))
		switch o.Op {
		case "fdiv":
			cause = r.vanishes(o.Operands[1], known)
		case "log1p", "atanh": // their poles are not at zero, and they never overflow
			cause = b.Is(o.Operands[0].Term, smt.Finite)
		}
		undefined = b.Or(undefined, b.And(cause, b.Not(b.Is(x.Term, smt.Finite))))
	}
	return undefined
}

// vanishes holds where x is zero, other than by the underflow of an operation that was read.
func (r *reader) vanishes(x semantics.Lane, known map[*semantics.Origin]*smt.Term) *smt.Term {
	b, o := r.B, x.Origin()
	zero := b.Is(x.Term, smt.Zero)
	if r.done[o] == nil {
		return zero
	}
	if known[o] == nil {
		switch known[o] = b.True; o.Op {
		case "exp", "exp2", "exp10":
			known[o] = b.False
		case "fmul":
			known[o] = b.Or(r.vanishes(o.Operands[0], known), r.vanishes(o.Operands[1], known))
		case "fdiv", "fneg", "fabs", "fpext", "sqrt", "cbrt", "pow", "powi", "ldexp":
			known[o] = r.vanishes(o.Operands[0], known)
		}
	}
	return b.And(zero, known[o])
}

// cancels holds where a sum that was read loses most of its digits, if any operation has a pole or a domain.
func (r *reader) cancels() *smt.Term {
	b, cancels, isPartial := r.B, r.B.False, false
	for _, x := range r.flagged {
		o, e := x.Origin(), r.done[x.Origin()]
		if isPartial = isPartial || algebra.IsPartial(e); e.Op != algebra.Add && e.Op != algebra.FMA {
			continue
		}
		grown := b.Scale(b.FAbs(x.Term), b.Int(int64(min(x.Term.Format().Prec/2, 16)), 8), softfloat.NearestEven)
		lost := b.FLess(grown, b.FAbs(o.Operands[len(o.Operands)-1].Term))
		// A sum of two atoms is zero only where it is so over the reals.
		isOfAtoms := len(o.Operands) == 2 && r.done[o.Operands[0].Origin()] == nil && r.done[o.Operands[1].Origin()] == nil
		cancels = b.Or(cancels, b.And(lost, b.Not(b.And(b.Truth(isOfAtoms), b.Is(x.Term, smt.Zero)))))
	}
	return b.And(b.Truth(isPartial), cancels)
}
