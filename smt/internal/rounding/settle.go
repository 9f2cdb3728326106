package rounding

import (
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/rounding/dyadic"
	"fpverify/smt/internal/rounding/linear"
	"fpverify/smt/internal/rounding/polynomial"
	"fpverify/smt/internal/term"
)

// A debt is a fact that the system leaves out, because it would take more cases and few proofs need it.
type debt struct {
	broken func(*polynomial.Point) bool
	pay    func(*region) // adds the fact
}

// An outcome is how the work on a region ended.
type outcome int

const (
	refuted outcome = iota // it has no input that meets the goal
	found                  // the worker has a model
	putOff                 // it needs more work than its turn allows
	givenUp                // this method cannot tell
)

// settle evaluates the goal, and then looks for an input in what is left of the region.
func (r *region) settle() outcome {
	for _, condition := range r.conditions {
		if !r.truth(condition) {
			return refuted
		}
	}
	for {
		if d := r.paying; d != nil {
			d.pay(r)
			r.paying, r.debts = nil, slices.DeleteFunc(slices.Clone(r.debts), func(other *debt) bool { return other == d })
		}
		if !r.system.IsLinear() {
			if !r.limited(func() { require(r.system.Tighten(r.hints)) }) {
				return putOff
			}
			if r.relateFactors() {
				continue
			}
		}
		var at *polynomial.Point
		if !r.limited(func() { at = r.system.Solve() }) {
			return putOff
		}
		require(at != nil)
		if r.model = r.check(r.inputsAt(at)); r.model != nil {
			return found
		}
		for _, d := range r.debts { // the newest, since the inputs' debts take many cases
			if d.broken(at) {
				r.paying = d
			}
		}
		if r.paying != nil {
			continue
		}
		loose := at.Loose()
		if len(loose) == 0 {
			return givenUp
		}
		if r.narrow(loose, at) {
			return putOff
		}
	}
}

// limited does some work on the system, or undoes it if it takes more than the region is due.
func (r *region) limited(work func()) (done bool) {
	const mostDoublings = 8
	saved, left := r.system.Clone(), r.meter.Limit-r.meter.Spent
	r.meter.Limit = r.meter.Spent + budget.RoundingSolve<<min(r.setbacks, mostDoublings)
	defer func() {
		r.meter.Limit = r.meter.Spent + left
		switch cause := recover(); cause {
		case nil:
		case linear.Exhausted{}:
			r.system = saved
			r.setbacks++
		default:
			panic(cause)
		}
	}()
	work()
	return true
}

// relateFactors makes a split that tells the products more about their factors, if a small one can.
func (r *region) relateFactors() bool {
	const most = 6
	if factor := r.system.Small(); factor != nil {
		r.fix(factor)
		return true
	}
	if p := r.system.Cofactor(); p != nil && r.differences < most {
		r.differences++
		r.sign(p)
		return true
	}
	return false
}

// narrow halves the range of the factor that has the fewest values, and reports whether many are left.
// A region that guesses gives the factor one value.
func (r *region) narrow(factors []poly, at *polynomial.Point) (many bool) {
	const few = 3 // bits
	factor, b := factors[0], r.span(factors[0])
	for _, other := range factors[1:] {
		if c := r.span(other); c.Width().Less(b.Width()) {
			factor, b = other, c
		}
	}
	switch {
	case r.guess != nil && r.guess.IntN(2) == 0:
		r.pick(factor)
	case r.guess != nil:
		r.equate(factor, polynomial.Const(at.At(factor)))
	case b.Width().Len() <= few:
		r.fix(factor)
	default:
		r.setbacks++
		r.holds(polynomial.Const(b.Lo.Add(b.Hi).Shift(-1)).Sub(factor))
		return true
	}
	return false
}

// inputsAt returns the values of the variables and applications. One that was never asked for
// is anything that fits the answers.
func (r *region) inputsAt(at *polynomial.Point) *term.Model {
	model := term.NewModel()
	for _, n := range r.inputs {
		is := func(k kind) bool { return *r.fact(n, k) == yes }
		x, f := r.numbers[n.index], n.Format()
		switch {
		case n.Sort == term.Bool:
			model.Vars[n.Term] = term.Truth(is(isTrue))
		case n.Sort.IsFloat():
			bits := f.One()
			switch {
			case is(isNaN):
				bits = f.NaN()
			case is(isInfinite):
				bits = f.Inf()
			case is(isZero):
				bits = softfloat.Bits{}
			case x != nil:
				spare := f.Prec - at.At(x.m).Len()
				e := at.At(x.e).Clamp() - spare - leastExp(f)
				encoding := at.At(x.m).Shift(spare + min(e, 0)).Floor().Add(dyadic.Int(int64(max(e, 0))).Shift(f.Prec - 1))
				bits = softfloat.BitsOf(encoding.Big())
			}
			if is(isNegative) {
				bits = f.Neg(bits)
			}
			model.Vars[n.Term] = term.Number(f, bits)
		case x != nil:
			model.Vars[n.Term] = term.FromBig(at.At(x.m).Big(), n.Width())
		}
	}
	return model
}
