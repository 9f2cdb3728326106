package fastmath

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics"
	"fpverify/smt"
)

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
