package algebra

import (
	"math/big"

	"fpverify/internal/float/elementary"
	"fpverify/internal/float/softfloat"
)

// A number is a coefficient, with the error that folding constants in the format may give it.
type number struct {
	mid    *big.Float
	radius *big.Float // nil if folding is exact
	rough  bool       // mid is itself off, in bits far below the format's
	once   bool       // the radius is that of one fold of exact operands
}

const (
	// workingBits holds the sum of any two doubles.
	workingBits = 2304
	radiusBits  = 32
	// trustedBits is how many bits of a logarithm or an exponential are right.
	trustedBits = 104
	// noiseBits is how many bits of any other rough number are, with much to spare.
	noiseBits = 256
)

func working() *big.Float { return new(big.Float).SetPrec(workingBits) }

func bound() *big.Float { return new(big.Float).SetPrec(radiusBits).SetMode(big.AwayFromZero) }

// add sets z to x + y. It gives up on numbers far beyond every format, as big.Float spends a bit of
// memory on each step between their exponents.
func add(z, x, y *big.Float) *big.Float {
	const widestGap = 1 << 20
	if gap := x.MantExp(nil) - y.MantExp(nil); x.Sign() != 0 && y.Sign() != 0 && max(gap, -gap) > widestGap {
		giveUp()
	}
	return z.Add(x, y)
}

func exactly(x float64) number { return number{mid: big.NewFloat(x)} }

func (x number) neg() number { return number{new(big.Float).Neg(x.mid), x.radius, x.rough, x.once} }

func (x number) abs() number { return number{new(big.Float).Abs(x.mid), x.radius, x.rough, x.once} }

func (x number) isPowerOfTwo() bool { return x.radius == nil && x.mid.MinPrec() == 1 }

func bits(n int) *big.Float { return new(big.Float).SetMantExp(big.NewFloat(1), -n) }

func (x number) isOne() bool {
	v, accuracy := x.mid.Float64()
	return x.radius == nil && v == 1 && accuracy == big.Exact
}

// mayBeZero reports whether x is within its error of zero.
func (x number) mayBeZero() bool {
	return x.mid.Sign() == 0 || x.radius != nil && new(big.Float).Abs(x.mid).Cmp(x.radius) <= 0
}

// widened adds |scale| * radius to the error of x.
func (x number) widened(radius, scale *big.Float) number {
	if radius == nil {
		return x
	}
	more := bound().Mul(radius, scale)
	if more.Abs(more); x.radius != nil {
		add(more, more, x.radius)
	}
	return number{mid: x.mid, radius: more, rough: x.rough}
}

// folded adds the half unit in the last place that rounding the result of an operation may cost.
func (f *field) folded(x number) number {
	if x.mid.IsInf() {
		giveUp()
	}
	if f.isAsWritten() && !f.inTarget && !f.isExact() {
		return number{mid: new(big.Float).SetPrec(uint(f.precision)).Set(x.mid)}
	}
	x.rough = x.rough || x.mid.Acc() != big.Exact
	switch {
	case f.isExact() && x.rough:
		return x.widened(bits(noiseBits), x.mid)
	case f.isExact(), x.radius == nil && !x.rough && int(x.mid.MinPrec()) <= f.precision:
		return x
	}
	rounded := x.widened(f.halfUlp, x.mid)
	rounded.once, f.hasSlack = x.radius == nil, true
	return rounded
}

// ofFunction returns a function's value at a constant, with its error.
func (f *field) ofFunction(y *big.Float) number {
	f.hasSlack, f.hasFunctionValue = true, true
	if f.isExact() || f.isAsWritten() && f.folder != bothSides || f.precision > trustedBits {
		return number{mid: y, rough: true}.widened(bits(trustedBits), y)
	}
	return number{mid: y, rough: true}.widened(f.halfUlp, y)
}

// final returns a number that is folded no further. The relative error of one fold would admit
// both neighbours of most results.
func (f *field) final(x number) number {
	if x.once {
		x.radius = bits(f.precision + 1 - x.mid.MantExp(nil))
	}
	return x
}

func (f *field) plus(x, y number) number {
	if f.isExact() {
		x, y = f.final(x), f.final(y)
	}
	sum := number{mid: add(working(), x.mid, y.mid), radius: x.radius, rough: x.rough || y.rough}
	return f.folded(sum.widened(y.radius, f.unit.mid))
}

func (f *field) times(x, y number) number {
	switch {
	case x.isOne():
		return y
	case y.isOne():
		return x
	}
	product := number{mid: working().Mul(x.mid, y.mid), rough: x.rough || y.rough}.widened(x.radius, y.mid).widened(y.radius, x.mid)
	if y.radius != nil {
		product = product.widened(x.radius, y.radius)
	}
	if f.folder != bothSides && (x.isPowerOfTwo() || y.isPowerOfTwo()) && !product.mid.IsInf() {
		product.once = x.once || y.once
		return product
	}
	// A high power magnifies the error of a fold, until any coefficient would do.
	if product = f.folded(product); f.isVague(product) && !f.isVague(x) && !f.isVague(y) {
		giveUp()
	}
	return product
}

// isVague reports whether the error of x reaches half of its digits.
func (f *field) isVague(x number) bool {
	return x.radius != nil && x.radius.Cmp(number{}.widened(f.widest, x.mid).radius) > 0
}

func (f *field) inverse(x number) number {
	if x.mayBeZero() {
		giveUp()
	}
	q := working().Quo(f.unit.mid, x.mid)
	return f.folded(number{mid: q, rough: x.rough}.widened(x.radius, bound().Mul(q, q)))
}

// withoutCancelledError takes from each coefficient a large error that only came from terms which have
// cancelled, so that it is not taken for zero. A Reading then tries folding in the written order too.
func (f *field) withoutCancelledError(p polynomial) (kept polynomial) {
	const ulps = 32
	if f.isExact() || f.folding == inAnyOrder {
		return p
	}
	for _, t := range p {
		if t.radius != nil && t.radius.Cmp(number{}.widened(bound().Mul(f.halfUlp, big.NewFloat(2*ulps)), t.mid).radius) > 0 {
			f.cancelled = f.cancelled || !f.inTarget
			noise := bound().SetMantExp(t.radius, min(f.precision-trustedBits, 0))
			if t.radius = nil; t.rough {
				t.radius = noise
			}
			if t.mayBeZero() {
				continue
			}
			t.number = f.folded(t.number)
		}
		kept = append(kept, t)
	}
	return kept
}

func (f *field) near(x, y number) bool { return f.plus(x, y.neg()).mayBeZero() }

// logOf returns the natural logarithm of |x|.
func (f *field) logOf(x number) number {
	if x = x.abs(); x.isOne() {
		return exactly(0)
	}
	key := x.mid.Text('p', 0)
	if f.logs[key] == nil {
		f.logs[key] = evaluate("log", x.mid)
	}
	return f.ofFunction(f.logs[key]).widened(x.radius, f.inverse(x).mid)
}

func (f *field) expOf(x number) number {
	y := evaluate("exp", x.mid)
	power := f.ofFunction(y).widened(x.radius, y)
	if f.isVague(power) {
		giveUp()
	}
	return power
}

func evaluate(name string, x *big.Float) *big.Float {
	quad := softfloat.Quad
	exact, _ := x.Rat(nil)
	arg, _ := quad.FromRat(exact, softfloat.NearestEven)
	y, _ := elementary.Eval(name, quad, arg)
	if quad.IsInf(y) || quad.IsNaN(y) || quad.IsZero(y) {
		giveUp()
	}
	return working().SetRat(quad.Rat(y))
}
