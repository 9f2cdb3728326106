package algebra

import (
	"math/big"
	"slices"

	"fpverify/internal/ir"
)

// Needs returns the flags that the steps from a source to a target of the same real value need,
// if the main one is licence: reassoc, arcp, contract or afn. It returns false if that flag does
// not allow their kind of step. The target's own nnan, ninf and nsz are among those needed.
func Needs(licence ir.Flags, source, target *Expr) (ir.Flags, bool) {
	s, t := outline(source), outline(target)
	needs, allowed := licence|t.flags&ir.ValueFlags, false
	for _, e := range s.steps {
		needs |= t.valueFlagsAlone(e)
	}
	switch licence {
	case ir.Reassoc:
		var more ir.Flags
		more, allowed = s.regroupsTo(t)
		needs |= more
	case ir.ARcp:
		allowed = s.usesReciprocal(t)
	case ir.Contract:
		allowed = s.contractsTo(t)
	case ir.AFn:
		return needs, len(s.steps) == 1 && IsFunction(s.steps[0].Op)
	}
	if s.narrowsTo(t) {
		return needs | ir.AFn, allowed && s.count(isCall) > 0
	}
	return needs, allowed
}

// InPlace reports whether those of the flags that the steps need, beside the licence, are on the
// operations that they concern. With absorbs, a flag on each user of such an operation does too.
func InPlace(licence, flags ir.Flags, source, target *Expr, absorbs bool) bool {
	s, t := outline(source), outline(target)
	concerns := map[ir.Flags]func(*Expr) bool{
		ir.ARcp:     is(Div),
		ir.Contract: func(e *Expr) bool { return e.Op == Add || e.Op == Mul },
		ir.AFn:      isCall,
	}
	for _, e := range s.steps {
		needs := t.valueFlagsAlone(e)
		for flag, concerned := range concerns {
			if flag != licence && concerned(e) {
				needs |= flag
			}
		}
		if needs &= flags &^ e.Flags; needs != 0 && (!absorbs || needs&^s.flagsOfUsers(e) != 0) {
			return false
		}
	}
	return true
}

// flagsOfUsers returns the flags that each step has which reads e, with or without a change of sign.
func (s shape) flagsOfUsers(e *Expr) ir.Flags {
	if e == s.root {
		return 0
	}
	common := ^ir.Flags(0)
	for _, user := range s.parts {
		if slices.Contains(user.Args, e) && user.isStep() {
			common &= user.Flags
		} else if slices.Contains(user.Args, e) {
			common &= user.Flags | s.flagsOfUsers(user)
		}
	}
	return common
}

// A shape is an expression as it is written.
type shape struct {
	root         *Expr // without its negations
	negated      bool
	parts, steps []*Expr // all subexpressions, and those that round
	flags        ir.Flags
}

func outline(e *Expr) shape {
	s := shape{root: e.unnegated(), negated: e.isNegative(), parts: e.parts()}
	for _, part := range s.parts {
		if s.flags |= part.Flags; part.isStep() {
			s.steps = append(s.steps, part)
		}
	}
	return s
}

func (s shape) count(test func(*Expr) bool) (n int) {
	for _, step := range s.steps {
		if test(step) {
			n++
		}
	}
	return n
}

func is(op string) func(*Expr) bool { return func(e *Expr) bool { return e.Op == op } }

func isCall(e *Expr) bool { return IsFunction(e.Op) }

func isConstant(e *Expr) bool { return e.unnegated().Op == Constant }

// narrowsTo reports whether the target rounds to less than the source's widest type, other than
// where the source does just the same.
func (s shape) narrowsTo(t shape) bool {
	widest := 0
	for _, e := range s.parts {
		widest = max(widest, e.Precision)
	}
	known := map[[2]*Expr]bool{}
	var same func(x, y *Expr) bool
	same = func(x, y *Expr) bool {
		if x, y = x.unnegated(), y.unnegated(); len(x.Args) == 0 || x.Op != y.Op || x.Precision != y.Precision {
			return alike(x, y)
		}
		is, seen := known[[2]*Expr{x, y}]
		if !seen {
			is = slices.EqualFunc(x.Args, y.Args, same) || (x.Op == Add || x.Op == Mul) && same(x.Args[0], y.Args[1]) && same(x.Args[1], y.Args[0])
			known[[2]*Expr{x, y}] = is
		}
		return is
	}
	return slices.ContainsFunc(t.parts, func(y *Expr) bool {
		return y.Precision > 0 && y.Precision < widest && !slices.ContainsFunc(s.parts, func(x *Expr) bool { return same(x, y) })
	})
}

// IsLone reports whether the source is one arithmetic operation, and the target at most one. Value
// flags alone justify what happens to it.
func IsLone(source, target *Expr) bool { return outline(source).isLone(outline(target)) }

func (s shape) isLone(t shape) bool {
	return len(s.steps) == 1 && len(t.steps) <= 1 && s.count(isCall)+s.count(is(FMA))+t.count(isCall) == 0
}

// regroupsTo returns what a regrouping needs beside reassoc.
func (s shape) regroupsTo(t shape) (needs ir.Flags, allowed bool) {
	if s.isLone(t) {
		// One operation has no grouping. It can only vanish, or change the sign of a zero sum.
		if len(t.steps) == 0 {
			return 0, true
		}
		return ir.NSZ, s.steps[0].Op == Add
	}
	if t.count(is(FMA)) > s.count(is(FMA)) {
		needs |= ir.Contract
	}
	if s.count(is(Div)) > 0 && (t.reciprocalFactors() > s.reciprocalFactors() || s.count(isCall) == 0 && s.invertsConstant(t) || s.invertsOneConstant(t)) {
		needs |= ir.ARcp
	}
	return needs, true
}

// reciprocalFactors counts the products that have a factor 1/x.
func (s shape) reciprocalFactors() int {
	return s.count(func(e *Expr) bool {
		return e.Op == Mul && slices.ContainsFunc(e.Args, func(x *Expr) bool {
			return x.unnegated().Op == Div && x.unnegated().Args[0].isUnit()
		})
	})
}

// invertsConstant reports whether the target no longer divides by the source's constants, though
// there was no constant factor to fold them into. A power of two has an exact reciprocal.
func (s shape) invertsConstant(t shape) bool {
	byConstant := func(e *Expr) bool {
		return e.Op == Div && isConstant(e.Args[1]) && e.Args[1].unnegated().Value.MinPrec() > 1
	}
	scales := func(e *Expr) bool {
		return e.Op != Add && isConstant(e.Args[0]) || e.Op != Add && e.Op != Div && isConstant(e.Args[1])
	}
	return s.count(byConstant) > 0 && s.count(scales) == 0 && t.count(byConstant) == 0 && t.count(scales) > 0
}

// invertsOneConstant reports whether the target multiplies by the reciprocal of a constant divisor.
func (s shape) invertsOneConstant(t shape) bool {
	return s.count(func(e *Expr) bool {
		if e.Op != Div || !isConstant(e.Args[1]) || e.Args[1].unnegated().Value.MinPrec() <= 1 {
			return false
		}
		reciprocal := &Expr{Op: Constant, Value: new(big.Float).SetPrec(uint(e.Precision)).Quo(big.NewFloat(1), e.Args[1].unnegated().Value)}
		isReciprocal := func(x *Expr) bool { return alike(x, reciprocal) }
		return !slices.ContainsFunc(s.parts, isReciprocal) && slices.ContainsFunc(t.parts, isReciprocal)
	}) > 0
}

// usesReciprocal reports whether both are one operand times, or over, a quotient of at most two
// others: a/b and a*(1/b), or a/(b/c) and a*(c/b).
func (s shape) usesReciprocal(t shape) bool {
	if s.count(is(Div))+t.count(is(Div)) == 0 {
		return false
	}
	for _, kept := range s.scaled() {
		if slices.ContainsFunc(t.scaled(), func(x *Expr) bool { return alike(kept, x) }) {
			return true
		}
	}
	return false
}

// scaled returns the operands of the root that the other one, a simple quotient, scales.
func (s shape) scaled() (operands []*Expr) {
	if s.root.Op != Mul && s.root.Op != Div {
		return nil
	}
	for i, x := range s.root.Args {
		if (i == 0 || s.root.Op == Mul) && !x.unnegated().isStep() && isQuotient(s.root.Args[1-i]) {
			operands = append(operands, x)
		}
	}
	return operands
}

// isQuotient reports whether e is a, a/b, 1/(a/b) or a*(1/b).
func isQuotient(e *Expr) bool {
	leaf := func(x *Expr) bool { return !x.unnegated().isStep() }
	reciprocal := func(x *Expr) bool {
		x = x.unnegated()
		return x.Op == Div && x.Args[0].isUnit() && leaf(x.Args[1])
	}
	switch e = e.unnegated(); e.Op {
	case Div:
		return leaf(e.Args[0]) && leaf(e.Args[1]) || e.Args[0].isUnit() && isQuotient(e.Args[1])
	case Mul:
		return leaf(e.Args[0]) && reciprocal(e.Args[1]) || reciprocal(e.Args[0]) && leaf(e.Args[1])
	}
	return leaf(e)
}

// fuses reports whether, signs aside, the target is the source with some products fused into their sums.
func fuses(source, target *Expr) bool {
	s, t := source.unnegated(), target.unnegated()
	both := func(x, y []*Expr) bool {
		return fuses(x[0], y[0]) && fuses(x[1], y[1]) || fuses(x[0], y[1]) && fuses(x[1], y[0])
	}
	switch {
	case s.Op == Add && t.Op == FMA:
		return slices.ContainsFunc([]int{0, 1}, func(i int) bool {
			product := s.Args[i].unnegated()
			return product.Op == Mul && both(product.Args, t.Args) && fuses(s.Args[1-i], t.Args[2])
		})
	case s.Op == t.Op && (s.Op == Add || s.Op == Mul):
		return both(s.Args, t.Args)
	}
	return alike(s, t)
}

// contractsTo reports whether the target fuses products of the source, or is one call on its operands.
func (s shape) contractsTo(t shape) bool {
	switch {
	case t.count(is(FMA)) > 1 || t.count(is(FMA)) == 1 && len(t.steps) > 1:
		return t.negated == s.negated && !slices.ContainsFunc(t.parts, func(e *Expr) bool { return e.Op == Neg }) && fuses(s.root, t.root)
	case len(t.steps) != 1 || len(s.steps) < 2 || t.negated != s.negated && s.flags&ir.NSZ == 0:
		return false
	case t.root.Op == FMA && (len(s.steps) != 2 || s.root.Op != Add || s.count(is(Mul)) != 1):
		return false
	case t.root.Op != FMA && (!isCall(t.root) || s.count(isCall) == 0):
		return false
	}
	return !slices.ContainsFunc(t.root.Args, func(x *Expr) bool {
		return !slices.ContainsFunc(s.parts, func(y *Expr) bool { return alike(x, y) })
	})
}

// valueFlagsAlone returns the value flags needed for what one operation of the source does by
// itself, if the target s has done away with it: x*0, 0/x, x-x, x/x and x+0.
func (s shape) valueFlagsAlone(e *Expr) ir.Flags {
	lost := func() bool {
		return slices.ContainsFunc(e.parts(), func(x *Expr) bool { return x.Op == Atom && !slices.Contains(s.parts, x) })
	}
	isPositiveZero := func(e *Expr) bool { return e.isZero() && !e.isNegative() }
	isAddend := func(e *Expr) bool { return isConstant(e) && !e.isZero() || isPositiveZero(e) }
	addsConstant := func(e *Expr) bool {
		return e.Op == Add && slices.ContainsFunc(e.Args, isAddend) || e.Op == FMA && isAddend(e.Args[2])
	}
	switch last := e.Args[len(e.Args)-1]; {
	case isCall(e):
	case (e.Args[0].isZero() || e.Op != Div && e.Args[1].isZero()) && e.Op != Add && lost():
		return ir.NNaN | ir.NSZ
	case (e.Op == Div || e.Op == Add && e.Args[0].isNegative() != last.isNegative()) && repeats(e.Args[0], last) && lost():
		return ir.NNaN
	case (e.Op == Add && isPositiveZero(e.Args[0]) || e.Op != Mul && e.Op != Div && isPositiveZero(last)) && s.count(addsConstant) == 0:
		return ir.NSZ
	}
	return 0
}
