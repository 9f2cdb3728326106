package rounding

import (
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/rounding/dyadic"
	"fpverify/smt/internal/rounding/linear"
	"fpverify/smt/internal/rounding/polynomial"
)

// A number is m·2^e, where e is an integer. Products leave e unknown, and sums need only the gap
// between two exponents, so one region spans many binades.
type number struct{ m, e poly }

// A value is a number, or an infinity with the sign of its m.
type value struct {
	number
	infinite bool
}

var infinity = value{number{m: polynomial.Int(1)}, true}

func power(e int) number { return number{m: polynomial.Const(dyadic.Pow2(e))} }

func (x number) neg() number { return number{x.m.Neg(), x.e} }

func (x value) signed(negative bool) value {
	if negative {
		x.number = x.neg()
	}
	return x
}

// grain returns the exponent of a power of two of which m is a multiple.
func (x number) grain() int { return x.m.Content().Zeros() }

// leastExp returns the exponent of the format's least subnormal.
func leastExp(f softfloat.Format) int { return f.MinExp() - f.Prec + 1 }

func greatest(f softfloat.Format) num {
	return dyadic.Pow2(f.Prec).Sub(dyadic.One).Shift(f.MaxExp() - f.Prec + 1)
}

// finite returns the magnitude of a finite float.
func finite(f softfloat.Format, x softfloat.Bits) num {
	digits, field := dyadic.FromBig(x.And(softfloat.Mask(f.Prec-1)).Big()), int(f.Abs(x).Shr(f.Prec-1).Lo)
	if field > 0 {
		digits = digits.Add(dyadic.Pow2(f.Prec - 1))
	}
	return digits.Shift(leastExp(f) + max(field-1, 0))
}

func (r *region) simplify(x number) number {
	if x.m = r.system.Simplify(x.m); len(x.m) == 0 {
		return number{}
	}
	if x.e = r.system.Simplify(x.e); x.e.IsConst() {
		return number{m: x.m.Shift(x.e.Offset().Clamp())}
	}
	return x
}

// size returns bounds on a significand that are good enough to choose cases by.
func (r *region) size(m poly) linear.Bounds {
	if b := r.system.Bounds(m); b.Lo.Sign() == b.Hi.Sign() && b.Greatest().Len() <= min(b.Lo.Len(), b.Hi.Len())+1 {
		return b
	}
	return r.span(m)
}

// shiftToReach returns the least d for which x·2^d ≥ y, for positive x and y.
func shiftToReach(x, y num) int {
	d := y.Len() - x.Len()
	if x.Shift(d).Less(y) {
		d++
	}
	return d
}

// plain splits the region until x has a known exponent.
func (r *region) plain(x number) poly {
	if x = r.simplify(x); x.e.IsConst() {
		return x.m
	}
	return x.m.Shift(r.fix(x.e).Clamp())
}

// add returns x + y exactly, with a case for each gap between the exponents.
func (r *region) add(x, y number) number {
	switch x, y = r.simplify(x), r.simplify(y); {
	case len(x.m) == 0:
		return y
	case len(y.m) == 0:
		return x
	}
	gap := r.fix(x.e.Sub(y.e)).Clamp()
	return r.simplify(number{x.m.Shift(gap).Add(y.m), y.e})
}

// near reports whether two simplified numbers can be added with no new case and no long coefficient.
func near(x, y number) bool {
	const long = 300
	if len(x.m) == 0 || len(y.m) == 0 {
		return true
	}
	gap := x.e.Sub(y.e)
	apart := gap.Offset().Clamp() + x.grain() - y.grain()
	return gap.IsConst() && max(apart, -apart) < long
}

// less reports whether x < y. Exponents decide it, unless they are close.
func (r *region) less(x, y number) bool {
	if x, y = r.simplify(x), r.simplify(y); !near(x, y) {
		sx, sy := r.sign(x.m), r.sign(y.m)
		if sx != sy || sx == 0 {
			return sx < sy
		}
		if sx < 0 {
			x, y = y.neg(), x.neg()
		}
		bx, by, gap := r.positiveSize(x.m), r.positiveSize(y.m), x.e.Sub(y.e)
		if r.holds(gap.Plus(-shiftToReach(bx.Lo, by.Hi))) {
			return false
		}
		if !r.holds(gap.Plus(-shiftToReach(bx.Hi, by.Lo))) {
			return true
		}
	}
	return !r.holds(r.add(x, y.neg()).m)
}

// positiveSize bounds an m that is above zero throughout the region.
func (r *region) positiveSize(m poly) linear.Bounds {
	b := r.size(m).Meet(linear.Bounds{Lo: m.Content(), HasLo: true})
	require(!b.Empty() && b.Lo.Sign() > 0)
	return b
}

func (r *region) equal(x, y number) bool {
	if x, y = r.simplify(x), r.simplify(y); near(x, y) {
		return r.zero(r.add(x, y.neg()).m)
	}
	return !r.less(x, y) && !r.less(y, x)
}

// dwarfs reports whether y is too small for more than its sign to matter when x + y is rounded to
// that many digits. Then x is not zero, and it returns a positive number that can stand for |y|.
//
// If |x| ≥ 2^n, the floats and midpoints around it are multiples of 2^(n-digits-1). Let 2^h divide
// both that and x. Then none of them lies strictly between x and x ± 2^h.
func (r *region) dwarfs(x, y number, digits int) (tiny number, ok bool) {
	bx, top := r.size(x.m), r.size(y.m).Greatest()
	n := x.grain()
	if bx.Lo.Sign()*bx.Hi.Sign() > 0 {
		n = min(bx.Lo.Len(), bx.Hi.Len()) - 1
	}
	h := min(x.grain(), n-digits-1)
	if !top.IsZero() && !r.holds(x.e.Sub(y.e).Plus(h-top.Len())) || r.zero(x.m) {
		return tiny, false
	}
	return number{power(h - 1).m, x.e}, true
}

// sum returns a number that has the sign of x + y, and rounds to the format as that does in the mode.
// y is a value of the format, and so is x if both is true.
func (r *region) sum(x, y number, both bool, f softfloat.Format, mode softfloat.Mode) number {
	for _, inFormat := range [...]bool{both, true} {
		if x, y = r.simplify(x), r.simplify(y); near(x, y) {
			break
		}
		if tiny, ok := r.dwarfs(x, y, f.Prec); ok {
			if inFormat && (mode == softfloat.NearestEven || mode == softfloat.NearestAway) {
				return x
			}
			return number{x.m.Add(tiny.m.Mul(polynomial.Int(r.sign(y.m)))), x.e}
		}
		x, y = y, x
	}
	return r.add(x, y)
}
