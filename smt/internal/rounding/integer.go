package rounding

import (
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/rounding/dyadic"
	"fpverify/smt/internal/rounding/linear"
	"fpverify/smt/internal/rounding/polynomial"
)

var half = polynomial.Const(dyadic.Pow2(-1))

// A rounded records the integer that something was rounded to, so that it is rounded only once.
type rounded struct {
	exact
	mode   softfloat.Mode
	parity poly // odd if a tie goes to an odd result
	result poly
}

// integer rounds x/2^e to an integer, which is known to be within the bounds.
// NearestAway takes a tie upward.
func (r *region) integer(x exact, mode softfloat.Mode, within linear.Bounds) (result poly) {
	switch x.m = r.system.Simplify(x.m); {
	case !x.isPlain():
		b := r.reach(x, -2)
		b = linear.Between(b.Lo.Floor(), b.Hi.Ceil()).Meet(within)
		if x.root { // it is at least the least subnormal, and the inequalities below need that
			b.Lo = dyadic.Max(b.Lo, dyadic.One)
		}
		if result = r.define(rounded{exact: x, mode: mode}, b); x.root && x.m.IsConst() {
			r.fix(result)
		}
		return result
	case mode == softfloat.NearestEven:
		result = r.nearest(x.m)
	case mode == softfloat.NearestAway:
		result = r.floor(x.m.Add(half))
	case mode == softfloat.Upward:
		result = r.floor(x.m.Neg()).Neg()
	default:
		result = r.floor(x.m)
	}
	require(r.system.Restrict(result, within))
	return result
}

func (r *region) floor(p poly) poly {
	whole, rest := r.system.Simplify(p).DivMod(0)
	if rest.IsConst() {
		return whole
	}
	if rest.Leading().Sign() < 0 { // so that the bits of x and of ~x are the same variables
		step := dyadic.GCD(rest.Content(), dyadic.One)
		return whole.Sub(r.floor(rest.Neg().Add(polynomial.Const(dyadic.One.Sub(step)))))
	}
	b := r.system.Bounds(rest)
	if dyadic.One.Less(b.Hi.Floor().Sub(b.Lo.Floor())) {
		b = r.span(rest)
	}
	b = linear.Between(b.Lo.Floor(), b.Hi.Floor())
	switch {
	case dyadic.One.Less(b.Width()):
		return whole.Add(r.define(rounded{exact: exact{number: number{m: rest}}, mode: softfloat.Downward}, b))
	case r.holds(rest.Sub(polynomial.Const(b.Hi))):
		return whole.Add(polynomial.Const(b.Hi))
	}
	return whole.Add(polynomial.Const(b.Lo))
}

// mod returns p modulo 2^k.
func (r *region) mod(p poly, k int) poly {
	return r.system.Simplify(p.Sub(r.floor(p.Shift(-k)).Shift(k)))
}

// nearest rounds p to the nearest integer, and a tie to an even one.
func (r *region) nearest(p poly) poly {
	whole, rest := p.DivMod(0)
	switch {
	case rest.Equal(half):
		return whole.Add(r.mod(whole, 1))
	case rest.IsConst():
		return r.floor(p.Add(half))
	case rest.Leading().Sign() < 0:
		return r.nearest(p.Neg()).Neg()
	}
	b := r.size(rest)
	b = linear.Between(b.Lo.Sub(half.Offset()).Ceil(), b.Hi.Add(half.Offset()).Floor())
	_, parity := whole.DivMod(1)
	return whole.Add(r.define(rounded{exact: exact{number: number{m: rest}}, mode: softfloat.NearestEven, parity: parity}, b))
}

// define returns a variable for the result of a rounding, tied to its operand by two inequalities.
func (r *region) define(d rounded, b linear.Bounds) poly {
	same := func(p, q poly) bool { return r.system.Simplify(p).Equal(r.system.Simplify(q)) }
	for _, old := range r.roundings {
		if old.mode == d.mode && old.root == d.root && same(old.m, d.m) && same(old.den, d.den) && same(old.parity, d.parity) {
			return old.result
		}
	}
	d.result = r.newVar(b)
	r.roundings = append(r.roundings, d)
	start := d.result
	switch d.mode {
	case softfloat.Upward:
		start = start.Plus(-1)
	case softfloat.NearestEven, softfloat.NearestAway:
		start = start.Sub(half)
	}
	above, below := d.excess(start), d.excess(start.Plus(1)).Neg()
	switch d.mode {
	case softfloat.Upward:
		above = above.Strictly()
	case softfloat.NearestEven:
		// At a tie, an odd number times den is 2m, so every power of two in 2m is in den.
		if d.den != nil && r.system.Bounds(d.den).Hi.Len() <= d.grain()+1 && len(d.m) > 0 {
			above, below = above.Strictly(), below.Strictly()
			break
		}
		r.debts = append(r.debts, tieIsEven(above, below, d.result.Add(d.parity)))
	default:
		below = below.Strictly()
	}
	r.assume(above)
	r.assume(below)
	return d.result
}

// named returns p, as a multiple of a new variable if it has products. Such a p is a residual, much
// smaller than its terms, and multiplying those out would hide that.
func (r *region) named(p poly) poly {
	if p.IsLinear() {
		return p
	}
	g := p.Content().Zeros()
	p = p.Shift(-g)
	return r.define(rounded{exact: exact{number: number{m: p}}, mode: softfloat.Downward}, r.span(p)).Shift(g)
}

// tieIsEven is the debt that result is even where above or below is zero.
func tieIsEven(above, below, result poly) *debt {
	return &debt{
		broken: func(at *polynomial.Point) bool {
			return (at.At(above).IsZero() || at.At(below).IsZero()) && !at.At(result).Shift(-1).IsInt()
		},
		pay: func(r *region) {
			if !r.positive(above) || !r.positive(below) {
				r.whole(result.Shift(-1))
			}
		},
	}
}

// whole returns p with integer coefficients. p must be an integer for every input in the region.
func (r *region) whole(p poly) poly {
	floor := r.floor(p)
	r.equate(p, floor)
	return floor
}
