package rounding

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/term"
)

// truth splits the region until a condition has one value throughout.
func (r *region) truth(n *node) bool {
	if n.Op == term.OpNot {
		return !r.truth(n.args[0])
	}
	return r.remember(n, isTrue, r.findTruth)
}

func (r *region) knownFalse(n *node) bool {
	if n.Op == term.OpNot {
		return *r.fact(n.args[0], isTrue) == yes
	}
	return *r.fact(n, isTrue) == no
}

func (r *region) findTruth(n *node) bool {
	r.meter.Spend(2 + len(n.args))
	switch n.Op {
	case term.OpConst:
		return !n.IsZero()
	case term.OpVar, term.OpApply:
		return r.split(n, isTrue)
	case term.OpIte:
		return r.truth(r.branch(n))
	case term.OpAnd:
		return !slices.ContainsFunc(n.args, r.knownFalse) && !slices.ContainsFunc(n.args, func(n *node) bool { return !r.truth(n) })
	}
	x, y := n.args[0], n.args[len(n.args)-1]
	switch {
	case (n.Op == term.OpEq || n.Op == term.OpULess) && r.countsPast(x, y):
		return false
	case n.Op == term.OpULess && r.countsPast(y, x):
		return true
	}
	switch n.Op {
	case term.OpXor:
		return r.truth(x) != r.truth(y)
	case term.OpEq:
		if x.Sort.IsFloat() {
			return r.sameFloat(x, y)
		}
		return r.zero(r.wrap(r.add(r.word(x), r.word(y).neg()), x.Width(), power(x.Width()-1).m.Offset().Neg()).m)
	case term.OpULess:
		return r.less(r.unsigned(x), r.unsigned(y))
	case term.OpSLess:
		return r.less(r.signed(x), r.signed(y))
	case term.OpExtract:
		return r.bit(x, int(n.Param))
	case term.OpClass:
		return r.inClass(x, softfloat.Class(n.Param))
	case term.OpFLess:
		return !r.nan(x) && !r.nan(y) && r.lessFloat(x, y)
	}
	return r.positive(r.mod(r.plain(r.own(n).number), 1))
}

// countsPast reports whether n is a count that exceeds a constant. It stops as soon as it does, so
// a test for a power of two does not make a case for each value of the bits.
func (r *region) countsPast(n, limit *node) bool {
	if !limit.IsConst() {
		return false
	}
	left := limit.Value.Small(len(n.counted))
	for _, condition := range n.counted {
		if r.truth(condition) {
			if left--; left < 0 {
				return true
			}
		}
	}
	return false
}

func (r *region) sameFloat(x, y *node) bool {
	if r.nan(x) || r.nan(y) {
		return r.nan(x) && r.nan(y)
	}
	if !r.roundAlike(r.core(x), r.core(y)) {
		a, b := r.own(r.core(x)), r.own(r.core(y))
		if a.infinite != b.infinite || !a.infinite && !r.equal(r.magnitude(x).number, r.magnitude(y).number) {
			return false
		}
	}
	return !r.opposed(x, y)
}

// roundAlike reports whether two cores are seen to have one magnitude before either is rounded,
// which spares the cases of underflow.
func (r *region) roundAlike(x, y *node) bool {
	if x == y {
		return true
	}
	if x.Sort != y.Sort || x.Mode() != y.Mode() || !term.Symmetric(x.Mode()) || !r.scales(x) || !r.scales(y) {
		return false
	}
	a, _ := r.unrounded(x)
	b, _ := r.unrounded(y)
	if a.den != nil {
		b.m = b.m.Mul(a.den)
	}
	if b.den != nil {
		a.m = a.m.Mul(b.den)
	}
	p, q := r.simplify(a.number), r.simplify(b.number)
	return near(p, q) && len(r.add(p, q.neg()).m) == 0
}

// scales reports whether n is a product or a quotient of finite operands, or a converted integer.
func (r *region) scales(n *node) bool {
	switch n.Op {
	case term.OpFMul, term.OpFDiv:
		return !r.infinite(n.args[0]) && !r.infinite(n.args[1]) && !r.vanishes(n.args[1])
	case term.OpScale:
		return !r.infinite(n.args[0])
	}
	return n.Op == term.OpFromInt
}

func (r *region) lessFloat(x, y *node) bool {
	a, b := r.value(x), r.value(y)
	if !a.infinite && !b.infinite {
		return r.less(a.number, b.number)
	}
	rank := func(x value) int {
		if x.infinite {
			return x.m.Offset().Sign()
		}
		return 0
	}
	return rank(a) < rank(b)
}

// inClass asks no more about a float than tells the classes from the others.
func (r *region) inClass(n *node, classes softfloat.Class) bool {
	if r.nan(n) {
		return classes&term.NaN != 0
	}
	left := term.AnyClass &^ term.NaN
	for _, q := range [...]struct {
		classes softfloat.Class
		holds   func(*node) bool
	}{
		{term.Inf, r.infinite}, {term.Zero, r.vanishes},
		{term.Subnormal, func(n *node) bool { return r.less(r.magnitude(n).number, power(n.Format().MinExp())) }},
	} {
		if alike(classes, left&term.Negative) && alike(classes, left&term.Positive) {
			break
		}
		if left &^= q.classes; q.holds(n) {
			left = q.classes
			break
		}
	}
	if !alike(classes, left) && r.negative(n) {
		return classes&left&term.Negative != 0
	}
	return classes&left&term.Positive != 0
}

// alike reports whether classes has all of some, or none.
func alike(classes, some softfloat.Class) bool { return classes&some == 0 || classes&some == some }
