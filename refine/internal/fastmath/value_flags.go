package fastmath

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/refine/internal/algebra"
	"fpverify/semantics"
	"fpverify/smt"
)

// atPole holds where an operation that was read divides by zero, or has another pole.
func (r *reader) atPole() *smt.Term {
	b, pole, known := r.B, r.B.False, map[*semantics.Origin]*smt.Term{}
	for _, x := range r.flagged {
		if i := algebra.PoleOperand(r.done[x.Origin()].Op); i >= 0 {
			pole = b.Or(pole, b.And(r.vanishes(x.Origin().Operands[i], known), b.Not(b.Is(x.Term, smt.Finite))))
		}
	}
	return pole
}

// poison holds where an operation that was read breaks its nnan or ninf. Unless the source's root
// has that flag, regrouping must be the cause, and not an atom that is NaN or infinite itself.
func (r *reader) poison(root ir.Flags) *smt.Term {
	b, poison := r.B, r.B.False
	for _, rule := range [...]struct {
		flag  ir.Flags
		class softfloat.Class
	}{{ir.NNaN, smt.NaN}, {ir.NInf, smt.Inf}} {
		given := map[*semantics.Origin]*smt.Term{}
		for _, result := range r.flagged {
			o, broken := result.Origin(), b.False
			if o.Instr.Flags&rule.flag == 0 {
				continue
			}
			for _, x := range append(slices.Clip(o.Operands), result) {
				if x.IsFloat() {
					broken = b.Or(broken, b.Is(x.Term, rule.class))
				}
			}
			if root&rule.flag == 0 {
				broken = b.And(broken, b.Not(r.hasAtomIn(rule.class, result, given)))
			}
			poison = b.Or(poison, broken)
		}
	}
	return poison
}

// hasAtomIn holds where an atom of the expression of x is in the class.
func (r *reader) hasAtomIn(class softfloat.Class, x semantics.Lane, known map[*semantics.Origin]*smt.Term) *smt.Term {
	b, o := r.B, x.Origin()
	switch {
	case !x.IsFloat():
		return b.False
	case r.done[o] == nil || o.Op == "select":
		return b.Is(x.Term, class)
	case known[o] == nil:
		found := b.False
		for _, operand := range o.Operands {
			found = b.Or(found, r.hasAtomIn(class, operand, known))
		}
		known[o] = found
	}
	return known[o]
}

// vanishes holds where x is zero, other than by the underflow of a product or quotient that was read.
func (r *reader) vanishes(x semantics.Lane, known map[*semantics.Origin]*smt.Term) *smt.Term {
	b, o := r.B, x.Origin()
	zero, e := b.Is(x.Term, smt.Zero), r.done[o]
	if e == nil || o.Op == "select" || len(o.Operands) != 2 || e.Op != algebra.Mul && e.Op != algebra.Div {
		return zero
	}
	if known[o] == nil {
		cause := r.vanishes(o.Operands[0], known)
		if e.Op == algebra.Mul {
			cause = b.Or(cause, r.vanishes(o.Operands[1], known))
		}
		known[o] = cause
	}
	return b.And(zero, known[o])
}
