package rounding

import (
	"math/rand/v2"
	"slices"

	"fpverify/smt/internal/rounding/dyadic"
	"fpverify/smt/internal/rounding/linear"
	"fpverify/smt/internal/rounding/polynomial"
)

type (
	num  = dyadic.Num
	poly = polynomial.Poly
)

// A region is one case of the proof: a set of inputs, described by inequalities over integers, with
// what the goal's terms are known to be throughout it.
//
// The invariant: each input of the region has values for the integers that meet the system, and
// that make every recorded fact and number true. So a region with no solution has no input.
// Regions come only from split and holds, which divide one in two by a condition and its negation.
// The regions therefore always cover every input.
//
// A region that is split off starts again from the goal. It finds the terms that were finished in
// its records, and the answers that the unfinished ones were given in its system.
type region struct {
	*worker
	system      polynomial.System
	facts       []answer // by node and kind
	numbers     []*value // by node
	roundings   []rounded
	debts       []*debt
	paying      *debt
	differences int        // between factors, that it was split on
	setbacks    int        // times that it was put off
	guess       *rand.Rand // if not nil, it only looks for a model, and may drop inputs
}

// closed is the panic that ends a region in which no input is left.
type closed struct{}

type answer uint8

const (
	unasked answer = iota
	no
	yes
)

func answerOf(b bool) answer {
	if b {
		return yes
	}
	return no
}

// A kind is a question about a node.
type kind int

const (
	isTrue     kind = iota // of a condition
	isNegative             // of a float
	isZero                 // of a float variable
	isInfinite             // of a float variable
	isLarge                // of a float variable: it is at least 2^p
	isFraction             // of a float variable: it is no integer
	kinds
	isNaN = isTrue
)

func (r *region) fact(n *node, k kind) *answer { return &r.facts[n.index*int(kinds)+int(k)] }

func (r *region) clone(system polynomial.System) *region {
	r.meter.Spend(20 + len(r.numbers)/4)
	twin := *r
	twin.system, twin.facts, twin.numbers = system, slices.Clone(r.facts), slices.Clone(r.numbers)
	twin.roundings, twin.debts = slices.Clip(r.roundings), slices.Clip(r.debts)
	return &twin
}

// fork leaves the inputs of another system for later.
func (r *region) fork(system polynomial.System) *region {
	if r.at != nil {
		r.splitAt = append(r.splitAt, r.at)
	}
	twin := r.clone(system)
	r.open = append(r.open, twin)
	return twin
}

// split answers a question about an input that no other answer bears on.
func (r *region) split(n *node, k kind) bool {
	if known := r.fact(n, k); *known == unasked {
		here := r.guess != nil && k == isNegative && r.guess.IntN(2) == 0
		twin := r.fork(r.system.Clone())
		*twin.fact(n, k), *known = answerOf(!here), answerOf(here)
		if r.guess != nil && k == isNegative { // the mirror image seldom shows anything new, so it comes last
			r.open = slices.Insert(r.open[:len(r.open)-1], 0, twin)
		}
	}
	return *r.fact(n, k) == yes
}

// holds reports whether p ≥ 0. Where both answers are possible, it splits off the other.
func (r *region) holds(p poly) bool {
	p = r.system.Simplify(p)
	if b := r.system.Bounds(p); b.Lo.Sign() >= 0 || b.Hi.Sign() < 0 {
		return b.Lo.Sign() >= 0
	}
	here, there := p, p.Neg().Strictly()
	holds := r.system.Leans(p)
	if !holds {
		here, there = there, here
	}
	if other := r.system.Clone(); other.Assume(there) {
		if r.guess != nil && r.guess.IntN(r.weight(here)+r.weight(there)) >= r.weight(here) {
			if r.system, other = other, r.system; other.Assume(here) {
				r.fork(other)
			}
			return !holds
		}
		r.fork(other)
	}
	r.assume(here)
	return holds
}

// weight says how much a guess favours p ≥ 0: little, if that leaves p a single value.
func (r *region) weight(p poly) int {
	if r.system.Bounds(p).Hi.Less(p.Varying().Content()) {
		return 1
	}
	return 6
}

func (r *region) positive(p poly) bool { return r.holds(p.Strictly()) }

func (r *region) zero(p poly) bool {
	if r.system.Bounds(p).Hi.Sign() < 0 {
		return false
	}
	return r.holds(p.Neg()) && r.holds(p)
}

func (r *region) sign(p poly) int {
	switch {
	case r.positive(p):
		return 1
	case r.holds(p):
		return 0
	}
	return -1
}

// require ends the region unless its system still may have a solution.
func require(possible bool) {
	if !possible {
		panic(closed{})
	}
}

// assume adds p ≥ 0, which must be true of every input in the region.
func (r *region) assume(p poly) { require(r.system.Assume(p)) }

func (r *region) equate(p, q poly) {
	require(r.system.Restrict(p.Sub(q), linear.Between(num{}, num{})))
}

func (r *region) span(p poly) linear.Bounds {
	b, ok := r.system.Span(p)
	require(ok)
	return b
}

func (r *region) newVar(b linear.Bounds) poly {
	require(!b.Empty())
	return r.system.NewVar(b)
}

// fix splits the region until the integer p is a constant.
func (r *region) fix(p poly) num {
	b := r.system.Bounds(p)
	if b.Fixed() {
		return b.Lo
	}
	lo, hi := b.Lo.Ceil(), b.Hi.Floor()
	for lo.Less(hi) {
		if middle := lo.Add(hi).Shift(-1).Floor(); r.holds(polynomial.Const(middle).Sub(p)) {
			hi = middle
		} else {
			lo = middle.Add(dyadic.One)
		}
	}
	r.equate(p, polynomial.Const(lo))
	return lo
}

// multiply returns p·q. A region that guesses keeps its system linear, by picking one factor's value.
func (r *region) multiply(p, q poly) poly {
	if p, q = r.system.Simplify(p), r.system.Simplify(q); p.IsConst() || q.IsConst() {
		return p.Mul(q)
	}
	if v := r.system.Small(p, q); v != nil {
		r.fix(v)
		return r.multiply(p, q)
	}
	p, q = r.named(p), r.named(q)
	bp, bq := r.span(p), r.span(q)
	if r.guess != nil {
		if bq.Width().Len()-q.Content().Len()+r.guess.IntN(5)-2 < bp.Width().Len()-p.Content().Len() {
			p, q = q, p
		}
		return r.pick(p).Mul(r.system.Simplify(q))
	}
	product := r.system.Simplify(p.Mul(q))
	require(r.system.Restrict(product, bp.Times(bq)))
	return product
}

// pick drops all inputs but those that give p one value: any, one near an end, or a round one.
func (r *region) pick(p poly) poly {
	b := r.span(p)
	if b.Fixed() {
		return polynomial.Const(b.Lo)
	}
	step := r.system.Simplify(p).Varying().Content()
	steps := b.Width().FloorDiv(step).Add(dyadic.One)
	var share num // in [0, 1)
	for bits := 0; bits < steps.Len(); bits += 60 {
		share = share.Add(dyadic.Int(r.guess.Int64N(1 << 60))).Shift(-60)
	}
	offset, digits := steps.Mul(share).Floor(), r.guess.IntN(steps.Len()+1)
	switch r.guess.IntN(8) {
	case 0, 1:
		offset = offset.Shift(-digits).Floor()
	case 2:
		offset = steps.Sub(dyadic.One).Sub(offset.Shift(-digits).Floor())
	case 3:
		offset = offset.Shift(-digits).Floor().Shift(digits)
	}
	picked := polynomial.Const(b.Lo.Add(offset.Mul(step)))
	r.equate(p, picked)
	return picked
}
