package rounding

import (
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/rounding/linear"
	"fpverify/smt/internal/rounding/polynomial"
	"fpverify/smt/internal/term"
)

// compute returns the own number of a core that is not NaN.
func (r *region) compute(n *node) value {
	f := n.Format()
	switch n.Op {
	case term.OpConst:
		if f.IsInf(n.Value.Bits) {
			return infinity
		}
		return value{number: number{m: polynomial.Const(finite(f, n.Value.Bits))}}
	case term.OpVar, term.OpApply:
		return r.input(n)
	case term.OpFromBits:
		return r.decode(n)
	case term.OpFromInt:
		return r.round(exact{number: r.signed(n.args[0])}, f, n.Mode(), true)
	case term.OpFAdd, term.OpFMA:
		return r.computeSum(n)
	case term.OpFMod, term.OpRemainder:
		return r.remainder(n)
	case term.OpFMul, term.OpFDiv:
		x, y := n.args[0], n.args[1]
		switch {
		case r.infinite(x), n.Op == term.OpFMul && r.infinite(y), n.Op == term.OpFDiv && r.vanishes(y):
			return infinity
		case r.infinite(y):
			return value{}
		}
	default:
		if r.infinite(n.args[0]) {
			return infinity
		}
	}
	if n.Op == term.OpFraction {
		fraction, _ := r.frexp(n.args[0])
		return value{number: fraction}
	}
	mode := onMagnitude(n.Mode(), !term.Symmetric(n.Mode()) && r.negative(n))
	x, onGrid := r.unrounded(n)
	if n.Op == term.OpRound {
		whole := r.toGrid(x, 0, mode)
		require(*r.fact(r.core(n.args[0]), isFraction) != yes || !r.equal(whole, x.number))
		return r.overflow(whole, f, softfloat.NearestEven)
	}
	return r.round(x, f, mode, onGrid)
}

// unrounded returns the exact magnitude of an operation on finite operands, other than a sum, and
// whether it is sure to be a multiple of the least subnormal.
func (r *region) unrounded(n *node) (result exact, onGrid bool) {
	if n.Op == term.OpFromInt {
		return exact{number: value{number: r.signed(n.args[0])}.signed(r.negative(n)).number}, true
	}
	x := r.magnitude(n.args[0]).number
	switch n.Op {
	case term.OpFMul:
		result.number, onGrid = r.product(x, r.magnitude(n.args[1]).number)
	case term.OpScale:
		// The power of two need not be a float, so an integer times it may still underflow.
		count := r.plain(r.signed(n.args[1]))
		result.number, onGrid = number{x.m, x.e.Add(count)}, r.holds(count)
	case term.OpFDiv:
		y := r.magnitude(n.args[1]).number
		result = r.quotient(x, y)
		onGrid = y.m.IsConst() && y.m.Offset().IsPow2() && r.holds(y.e.Plus(y.grain()).Neg())
	case term.OpSqrt:
		e := r.floor(x.e.Shift(-1))
		result = exact{number: number{r.plain(number{x.m, x.e.Sub(e.Shift(1))}), e}, root: true}
	default:
		result.number = x
	}
	return result, onGrid
}

// product multiplies two floats. An integer times a float is a multiple of the least subnormal.
func (r *region) product(x, y number) (product number, onGrid bool) {
	if len(x.m) == 0 || len(y.m) == 0 {
		return number{}, true
	}
	integer := func(x number) bool { return x.m.IsConst() && r.holds(x.e.Plus(x.grain())) }
	return number{r.multiply(x.m, y.m), x.e.Add(y.e)}, integer(y) || integer(x)
}

func (r *region) computeSum(n *node) value {
	for i, arg := range n.args {
		switch {
		case !r.infinite(arg):
		case n.Op == term.OpFMA && i < 2:
			return infinity.signed(r.opposed(n.args[0], n.args[1]))
		default:
			return infinity.signed(r.negative(arg))
		}
	}
	if n.Op == term.OpFMA {
		sum, onGrid := r.fused(n)
		return r.round(exact{number: sum}, n.Format(), n.Mode(), onGrid)
	}
	sum := r.sum(r.value(n.args[0]).number, r.value(n.args[1]).number, true, n.Format(), n.Mode())
	return r.round(exact{number: sum}, n.Format(), n.Mode(), true)
}

// fused returns what an fma of finite operands rounds.
func (r *region) fused(n *node) (sum number, onGrid bool) {
	product, onGrid := r.product(r.value(n.args[0]).number, r.value(n.args[1]).number)
	return r.sum(product, r.value(n.args[2]).number, false, n.Format(), n.Mode()), onGrid
}

// remainder returns the magnitude of an fmod, or the value of an IEEE remainder. Neither rounds.
func (r *region) remainder(n *node) value {
	x, y := r.magnitude(n.args[0]), r.magnitude(n.args[1])
	mode, doubled := softfloat.Downward, x.number
	if n.Op == term.OpRemainder {
		mode, doubled.m = softfloat.NearestEven, x.m.Shift(1)
	}
	if !y.infinite && !r.less(doubled, y.number) {
		q := r.quotient(x.number, y.number)
		if q.isPlain() && r.holds(q.e.Plus(q.grain())) {
			return value{}
		}
		q = q.inUnits(-r.fix(q.e).Clamp())
		times := r.integer(q, mode, linear.Bounds{HasLo: true})
		x.number = r.add(x.number, number{times.Mul(y.m).Neg(), y.e})
	}
	return x.signed(n.Op == term.OpRemainder && r.negative(n.args[0]))
}

// frexp splits the magnitude of a finite float.
func (r *region) frexp(n *node) (fraction number, exponent poly) {
	if r.vanishes(n) {
		return number{}, nil
	}
	x := r.magnitude(n)
	k := r.binade(exact{number: x.number}) + 1
	if r.holds(x.m.Sub(power(k).m)) {
		k++
	}
	return number{m: x.m.Shift(-k)}, x.e.Plus(k)
}

// toInt truncates a float to a signed integer, or gives 0 where that does not fit.
func (r *region) toInt(n *node, width int) number {
	if r.nan(n) || r.infinite(n) {
		return number{}
	}
	x, limit := r.magnitude(n).number, power(width-1)
	if !r.less(x, power(width)) {
		return number{}
	}
	if x = r.toGrid(exact{number: x}, 0, softfloat.Downward); len(x.m) == 0 {
		return x
	}
	switch negative := r.negative(n); {
	case negative && !r.less(limit, x):
		return x.neg()
	case !negative && r.less(x, limit):
		return x
	}
	return number{}
}

func topField(f softfloat.Format) int { return 1<<f.Exp - 1 }

// fields returns the exponent field and the fraction that an OpFromBits reads.
func (r *region) fields(n *node) (field, fraction poly) {
	f := n.Format()
	bits := r.mod(r.plain(r.word(n.args[0])), f.Width()-1)
	field = r.floor(bits.Shift(1 - f.Prec))
	return field, bits.Sub(field.Shift(f.Prec - 1))
}

func (r *region) decode(n *node) value {
	f := n.Format()
	switch field, fraction := r.fields(n); {
	case r.holds(field.Plus(-topField(f))):
		return infinity
	case r.positive(field):
		return value{number: number{fraction.Add(power(f.Prec - 1).m), field.Plus(leastExp(f) - 1)}}
	default:
		return value{number: number{m: fraction.Shift(leastExp(f))}}
	}
}

// encode returns the bits of a float. A significand of 2^p carries into the exponent field, as it should.
func (r *region) encode(n *node) (bits poly) {
	f := n.Format()
	if r.nan(n) {
		return constant(term.Value{Bits: f.NaN()})
	}
	switch x := r.magnitude(n); {
	case x.infinite:
		bits = constant(term.Value{Bits: f.Inf()})
	case r.less(x.number, power(f.MinExp())):
		bits = r.whole(r.plain(x.number).Shift(-leastExp(f)))
	default:
		unit := r.binade(exact{number: x.number}) - f.Prec + 1
		bits = r.whole(x.m.Shift(-unit)).Add(x.e.Plus(unit - leastExp(f)).Shift(f.Prec - 1))
	}
	if r.negative(n) {
		bits = bits.Add(power(f.Width() - 1).m)
	}
	return bits
}
