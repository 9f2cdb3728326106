package rounding

import (
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/rounding/dyadic"
	"fpverify/smt/internal/rounding/linear"
	"fpverify/smt/internal/rounding/polynomial"
	"fpverify/smt/internal/term"
)

// A float is asked three things, each only when it matters: whether it is NaN, and, if it is not,
// its sign and its number.

// remember answers a question about a node once.
func (r *region) remember(n *node, k kind, ask func(*node) bool) bool {
	if *r.fact(n, k) == unasked {
		*r.fact(n, k) = answerOf(ask(n))
	}
	return *r.fact(n, k) == yes
}

func (n *node) isInput() bool { return n.Op == term.OpVar || n.Op == term.OpApply }

func (r *region) branch(n *node) *node {
	if r.truth(n.args[0]) {
		return n.args[1]
	}
	return n.args[2]
}

func (r *region) nan(n *node) bool { return r.remember(n, isNaN, r.findNaN) }

func (r *region) findNaN(n *node) bool {
	switch {
	case n.Classes()&term.NaN == 0, n.Op == term.OpFromInt:
		return false
	case n.IsConst():
		return n.Format().IsNaN(n.Value.Bits)
	case n.isInput():
		return r.split(n, isNaN)
	case n.Op == term.OpIte:
		return r.nan(r.branch(n))
	case n.Op == term.OpFromBits:
		field, fraction := r.fields(n)
		return r.holds(field.Plus(-topField(n.Format()))) && r.positive(fraction)
	}
	for _, arg := range n.args {
		if arg.Sort.IsFloat() && r.nan(arg) {
			return true
		}
	}
	x, y := n.args[0], n.args[min(1, len(n.args)-1)]
	switch n.Op {
	case term.OpFAdd:
		return r.infinite(x) && r.infinite(y) && r.negative(x) != r.negative(y)
	case term.OpFMul, term.OpFMA:
		if r.infinite(x) && r.vanishes(y) || r.infinite(y) && r.vanishes(x) {
			return true
		}
		return n.Op == term.OpFMA && (r.infinite(x) || r.infinite(y)) && r.infinite(n.args[2]) && r.opposed(x, y) != r.negative(n.args[2])
	case term.OpFDiv:
		return r.infinite(x) && r.infinite(y) || r.vanishes(y) && r.vanishes(x)
	case term.OpSqrt:
		return r.negative(x) && !r.vanishes(x)
	case term.OpFMod, term.OpRemainder:
		return r.infinite(x) || r.vanishes(y)
	}
	return false
}

func (r *region) infinite(n *node) bool {
	if n = r.core(n); n.isInput() {
		return r.split(n, isInfinite)
	}
	return r.own(n).infinite
}

func (r *region) vanishes(n *node) bool {
	if n = r.core(n); n.isInput() {
		return !r.infinite(n) && r.split(n, isZero)
	}
	return r.zero(r.own(n).m)
}

func (r *region) opposed(x, y *node) bool { return r.negative(x) != r.negative(y) }

func (r *region) negative(n *node) bool { return r.remember(n, isNegative, r.findSign) }

func (r *region) findSign(n *node) bool {
	switch n.Op {
	case term.OpConst:
		return n.Format().Sign(n.Value.Bits)
	case term.OpVar, term.OpApply:
		return r.split(n, isNegative)
	case term.OpIte:
		return r.negative(r.branch(n))
	case term.OpWithSign:
		return r.truth(n.args[1])
	case term.OpFromBits:
		return r.bit(n.args[0], n.Width()-1)
	case term.OpFMul, term.OpFDiv:
		return r.opposed(n.args[0], n.args[1])
	case term.OpFromInt:
		return !r.holds(r.signed(n.args[0]).m)
	case term.OpFAdd, term.OpFMA, term.OpRemainder:
		if sign := r.sign(r.own(n).m); sign != 0 {
			return sign < 0
		}
		if n.Op != term.OpRemainder {
			return r.zeroSumIsNegative(n)
		}
	}
	return r.negative(n.args[0])
}

func (r *region) zeroSumIsNegative(n *node) bool {
	if n.Op == term.OpFMA { // it may have underflowed
		sum, _ := r.fused(n)
		if sign := r.sign(sum.m); sign != 0 {
			return sign < 0
		}
	}
	first := r.negative(n.args[0]) != (n.Op == term.OpFMA && r.negative(n.args[1]))
	if first == (n.Mode() == softfloat.Downward) {
		return first
	}
	return r.negative(n.args[len(n.args)-1])
}

// core returns the node that computes n's magnitude.
func (r *region) core(n *node) *node {
	for {
		switch {
		case n.Op == term.OpIte:
			n = r.branch(n)
		case n.Op == term.OpWithSign, n.IsExtension():
			n = n.args[0]
		default:
			return n
		}
	}
}

// isSigned reports whether a core's own number has its sign. The others have their magnitude, so
// that both signs share a region.
func (n *node) isSigned() bool {
	return n.Op == term.OpFAdd || n.Op == term.OpFMA || n.Op == term.OpRemainder || n.Op == term.OpFromInt
}

func (r *region) magnitude(n *node) value {
	n = r.core(n)
	x := r.own(n)
	return x.signed(n.isSigned() && r.below(x.m))
}

func (r *region) value(n *node) value {
	switch {
	case n.Op == term.OpIte:
		return r.value(r.branch(n))
	case n.negates, n.IsExtension():
		return r.value(n.args[0]).signed(n.negates)
	case n.isSigned():
		return r.own(n)
	}
	x := r.magnitude(n)
	return x.signed(len(x.m) > 0 && r.negative(n))
}

// own returns the number that a core or a bit-vector computes.
func (r *region) own(n *node) value {
	if r.numbers[n.index] == nil {
		var x value
		outer := r.at
		if r.at = n; n.Sort.IsFloat() {
			x = r.compute(n)
		} else {
			x.number = r.computeWord(n)
		}
		r.at, r.numbers[n.index] = outer, &x
	}
	x := *r.numbers[n.index]
	x.number = r.simplify(x.number)
	return x
}

// input gives a finite input all its format's digits, even if it is subnormal. That its last
// digits are then zero is a debt.
func (r *region) input(n *node) value {
	switch {
	case r.infinite(n):
		return infinity
	case r.vanishes(n):
		return value{}
	}
	f := n.Format()
	least, most := leastExp(f), dyadic.Pow2(f.Prec).Sub(dyadic.One)
	lo, hi := least-f.Prec+1, f.MaxExp()-f.Prec+1
	switch {
	case !n.maybeInteger:
	case r.split(n, isLarge):
		lo = 1
	case r.split(n, isFraction):
		hi = min(hi, -1)
	default: // one unknown spans all the binades
		return value{number: number{m: r.newVar(linear.Between(dyadic.One, dyadic.Min(most, greatest(f).Floor())))}}
	}
	m := r.newVar(linear.Between(dyadic.Pow2(f.Prec-1), most))
	e := r.newVar(linear.Between(dyadic.Int(int64(lo)), dyadic.Int(int64(hi))))
	r.debts = append(r.debts, &debt{
		broken: func(at *polynomial.Point) bool { return !at.At(m).Shift(at.At(e).Clamp() - least).IsInt() },
		pay: func(r *region) {
			if !r.holds(e.Plus(-least)) {
				r.whole(r.plain(number{m, e}).Shift(-least))
			}
		},
	})
	return value{number: number{m, e}}
}
