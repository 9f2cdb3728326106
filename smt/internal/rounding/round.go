package rounding

import (
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/rounding/dyadic"
	"fpverify/smt/internal/rounding/linear"
	"fpverify/smt/internal/rounding/polynomial"
)

// An exact is the result of an operation before rounding: m·2^e, m/den·2^e with den > 0, or √m·2^e.
// Only the first kind may be negative.
type exact struct {
	number
	den  poly
	root bool
}

func (x exact) isPlain() bool { return x.den == nil && !x.root }

// excess returns a polynomial with the sign of x/2^e - c. For a root, c must not be negative.
func (x exact) excess(c poly) poly {
	switch {
	case x.root:
		c = c.Mul(c)
	case x.den != nil:
		c = c.Mul(x.den)
	}
	return x.m.Sub(c)
}

// inUnits returns x with k added to its exponent, and the same value.
func (x exact) inUnits(k int) exact {
	if x.m, x.e = x.m.Shift(-k), x.e.Plus(k); x.root {
		x.m = x.m.Shift(-k)
	}
	return x
}

// quotient returns x/y, for x ≥ 0 and y > 0.
func (r *region) quotient(x, y number) exact {
	den := r.system.Simplify(y.m)
	if r.guess != nil {
		den = r.pick(den)
	}
	if den.IsConst() && den.Offset().IsPow2() {
		return exact{number: number{x.m.Shift(-den.Offset().Zeros()), x.e.Sub(y.e)}}
	}
	require(len(den) > 0)
	return exact{number: number{x.m, x.e.Sub(y.e)}, den: den}
}

// reach bounds x/2^e, for an x that is not negative. The bounds are multiples of 2^unit.
func (r *region) reach(x exact, unit int) linear.Bounds {
	x = x.inUnits(unit)
	b := r.size(x.m)
	b.Lo = dyadic.Max(b.Lo, num{})
	require(!b.Empty())
	switch {
	case x.root:
		b = linear.Between(b.Lo.FloorSqrt(), b.Hi.FloorSqrt().Add(dyadic.One))
	case x.den != nil:
		den := r.positiveSize(x.den)
		b = linear.Between(b.Lo.FloorDiv(den.Hi), b.Hi.CeilDiv(den.Lo))
	}
	return b.Map(dyadic.Pow2(unit), num{})
}

// logs returns lo and hi with 2^lo ≤ x/2^e ≤ 2^hi, for x > 0.
func (r *region) logs(x exact) (lo, hi int) {
	logs := func(m poly) (int, int) {
		b := r.positiveSize(m)
		return b.Lo.Len() - 1, shiftToReach(dyadic.One, b.Hi)
	}
	switch lo, hi = logs(x.m); {
	case x.root:
		return lo >> 1, (hi + 1) >> 1
	case x.den != nil:
		below, above := logs(x.den)
		return lo - above, hi - below
	}
	return lo, hi
}

// binade splits the region until 2^k ≤ x/2^e ≤ 2^(k+1), for x > 0.
func (r *region) binade(x exact) (k int) {
	k, hi := r.logs(x)
	for k+1 < hi {
		if middle := (k + hi) >> 1; r.holds(x.excess(power(middle).m)) {
			k = middle
		} else {
			hi = middle
		}
	}
	return k
}

// onMagnitude returns the mode that rounds the magnitude of a number as mode rounds the number.
func onMagnitude(mode softfloat.Mode, negative bool) softfloat.Mode {
	switch {
	case mode == softfloat.TowardZero, mode == softfloat.Upward && negative:
		return softfloat.Downward
	case mode == softfloat.Downward && negative:
		return softfloat.Upward
	}
	return mode
}

// short reports whether x has at most that many digits: it is a multiple of 2^g, and at most 2^(g+digits).
func (r *region) short(x number, digits int) bool {
	limit := dyadic.Pow2(x.grain() + digits)
	if !limit.Less(r.system.Bounds(x.m).Greatest()) || !limit.Less(r.size(x.m).Greatest()) {
		return true
	}
	return r.holds(polynomial.Const(limit).Sub(x.m)) && r.holds(polynomial.Const(limit).Add(x.m))
}

// round rounds x to a format. onGrid says that x is a multiple of the least subnormal, so that
// underflow loses nothing.
func (r *region) round(x exact, f softfloat.Format, mode softfloat.Mode, onGrid bool) value {
	if !x.root { // a constant exponent would move under the root
		x.number = r.simplify(x.number)
	}
	if len(x.m) == 0 || !x.isPlain() && r.zero(x.m) {
		return value{}
	}
	fits := func(unit int) bool { return onGrid || r.holds(x.e.Plus(unit-leastExp(f))) }
	short := x.isPlain() && r.short(x.number, f.Prec)
	if short && fits(x.grain()) {
		return r.overflow(x.number, f, mode)
	}
	negative := x.isPlain() && r.below(x.m)
	if negative {
		x.number = x.neg()
	}
	mode = onMagnitude(mode, negative)
	if !short {
		if unit := r.binade(x) - f.Prec + 1; fits(unit) {
			x = x.inUnits(unit)
			digits := r.integer(x, mode, linear.Between(dyadic.Pow2(f.Prec-1), dyadic.Pow2(f.Prec)))
			if onGrid && x.isPlain() {
				r.debts = append(r.debts, exactOnGrid(x.number, digits, leastExp(f)))
			}
			return r.overflow(number{digits, x.e}, f, mode).signed(negative)
		}
	}
	return value{number: r.toGrid(x, leastExp(f), mode)}.signed(negative)
}

// exactOnGrid is the debt that a multiple x of 2^least is not changed by rounding it to a finer unit.
func exactOnGrid(x number, digits poly, least int) *debt {
	finer := x.e.Neg().Plus(least)
	return &debt{
		broken: func(at *polynomial.Point) bool { return at.At(finer).Sign() >= 0 && !at.At(x.m.Sub(digits)).IsZero() },
		pay: func(r *region) {
			if r.holds(finer) {
				r.equate(x.m, digits)
			}
		},
	}
}

// below reports true only if p ≤ 0, and false only if p ≥ 0.
func (r *region) below(p poly) bool {
	b := r.system.Bounds(p)
	return b.Lo.Sign() < 0 && (b.Hi.Sign() <= 0 || !r.holds(p))
}

// toGrid rounds x ≥ 0 to a multiple of 2^unit.
func (r *region) toGrid(x exact, unit int, mode softfloat.Mode) number {
	if len(x.m) == 0 || x.isPlain() && r.holds(x.e.Plus(x.grain()-unit)) {
		return x.number
	}
	top := r.size(x.m).Hi.Len()
	if !x.isPlain() {
		_, top = r.logs(x)
	}
	if r.holds(x.e.Neg().Plus(unit - 2 - top)) { // at most a quarter of the unit
		if mode == softfloat.Upward && r.positive(x.m) {
			return power(unit)
		}
		return number{}
	}
	x = x.inUnits(unit - r.fix(x.e).Clamp())
	return number{m: r.integer(x, mode, linear.Bounds{HasLo: true}).Shift(unit)}
}

// overflow finishes the rounding of an x that already has the format's digits.
func (r *region) overflow(x number, f softfloat.Format, mode softfloat.Mode) value {
	limit := greatest(f)
	within := func(top num) poly { return x.e.Neg().Plus(-shiftToReach(limit, top)) }
	top := r.system.Bounds(x.m).Greatest()
	if top.IsZero() || r.system.Bounds(within(top)).Lo.Sign() >= 0 {
		return value{number: x}
	}
	if top = r.size(x.m).Greatest(); top.IsZero() || r.holds(within(top)) {
		return value{number: x}
	}
	negative, most := r.below(x.m), number{m: polynomial.Const(limit)}
	switch {
	case !r.less(most, value{number: x}.signed(negative).number):
		return value{number: x}
	case onMagnitude(mode, negative) == softfloat.Downward:
		return value{number: most}.signed(negative)
	}
	return infinity.signed(negative)
}
