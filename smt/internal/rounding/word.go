package rounding

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/rounding/dyadic"
	"fpverify/smt/internal/rounding/linear"
	"fpverify/smt/internal/rounding/polynomial"
	"fpverify/smt/internal/term"
)

func constant(v term.Value) poly { return polynomial.Const(dyadic.FromBig(v.Big())) }

// word returns an integer that is congruent to a bit-vector, modulo 2^width. Sums and products
// wrap only when their value is read.
func (r *region) word(n *node) number {
	if n.Sort != term.Bool {
		return r.own(n).number
	}
	if r.truth(n) {
		return power(0)
	}
	return number{}
}

func (r *region) unsigned(n *node) number { return r.wrap(r.word(n), n.Width(), num{}) }

func (r *region) signed(n *node) number {
	return r.wrap(r.word(n), n.Width(), dyadic.Pow2(n.Width()-1).Neg())
}

// wrap returns the integer that is congruent to x, from least up to least + 2^width.
func (r *region) wrap(x number, width int, least num) number {
	start, end := polynomial.Const(least), polynomial.Const(least.Add(dyadic.Pow2(width)))
	if !x.e.IsConst() && !r.less(x, number{m: start}) && r.less(x, number{m: end}) {
		return x
	}
	return number{m: r.mod(r.plain(x).Sub(start), width).Add(start)}
}

func (r *region) bit(n *node, i int) bool {
	if i == n.Width()-1 {
		return !r.holds(r.signed(n).m)
	}
	return r.positive(r.mod(r.floor(r.plain(r.word(n)).Shift(-i)), 1))
}

func (r *region) computeWord(n *node) number {
	width := n.Width()
	switch n.Op {
	case term.OpConst:
		return number{m: polynomial.Const(dyadic.FromBig(n.Value.Signed(width)))}
	case term.OpVar, term.OpApply:
		return number{m: r.inputWord(n)}
	case term.OpIte:
		return r.word(r.branch(n))
	}
	x, y := n.args[0], n.args[len(n.args)-1]
	switch n.Op {
	case term.OpNot:
		return number{m: r.plain(r.word(x)).Neg().Plus(-1)}
	case term.OpAnd, term.OpXor:
		p, q := r.plain(r.word(x)), r.plain(r.word(y))
		both := r.and(p, q, width)
		if n.Op == term.OpXor {
			return number{m: p.Add(q).Sub(both.Shift(1))}
		}
		return number{m: both}
	case term.OpAdd:
		return r.add(r.word(x), r.word(y))
	case term.OpSub:
		return r.add(r.word(x), r.word(y).neg())
	case term.OpMul:
		p, q := r.word(x), r.word(y)
		return number{r.multiply(p.m, q.m), p.e.Add(q.e)}
	case term.OpUDiv, term.OpURem:
		return r.divide(n)
	case term.OpShl, term.OpLShr, term.OpAShr:
		return r.shift(n)
	case term.OpConcat:
		high := r.word(x)
		return r.add(number{high.m.Shift(y.Width()), high.e}, r.unsigned(y))
	case term.OpExtract:
		if n.Param == 0 {
			return r.word(x)
		}
		return number{m: r.floor(r.plain(r.word(x)).Shift(-int(n.Param)))}
	case term.OpSExt:
		return r.signed(x)
	case term.OpToBits:
		return number{m: r.encode(x)}
	case term.OpToInt:
		return r.toInt(x, width)
	case term.OpExponent:
		if r.nan(x) || r.infinite(x) {
			return number{}
		}
		_, exponent := r.frexp(x)
		return number{m: exponent}
	}
	panic("rounding: cannot compute " + n.Op.String())
}

// inputWord gives each field of an input its own unknown, so that a masked operand is one factor.
func (r *region) inputWord(n *node) (sum poly) {
	const mostFields = 6
	ends := []int{0, n.Width()}
	if !n.usedWhole && len(n.cuts) <= 2*mostFields {
		ends = append(ends, n.cuts...)
	}
	slices.Sort(ends)
	for i, end := range ends[1:] {
		sum = sum.Add(r.newVar(linear.Between(num{}, dyadic.Pow2(end-ends[i]).Sub(dyadic.One))).Shift(ends[i]))
	}
	return sum
}

func (r *region) divide(n *node) number {
	x, y := r.unsigned(n.args[0]), r.unsigned(n.args[1])
	times := polynomial.Int(-1)
	if r.positive(y.m) {
		q := r.quotient(x, y)
		times = r.integer(q.inUnits(-r.fix(q.e).Clamp()), softfloat.Downward, linear.Bounds{HasLo: true})
	}
	if n.Op == term.OpUDiv {
		return number{m: times}
	}
	return r.add(x, number{times.Mul(y.m).Neg(), y.e})
}

func (r *region) shift(n *node) number {
	amount := r.plain(r.unsigned(n.args[1]))
	if r.holds(amount.Plus(-n.Width())) {
		amount = polynomial.Int(n.Width())
	}
	if n.Op == term.OpShl {
		x := r.word(n.args[0])
		return number{x.m, x.e.Add(amount)}
	}
	read := r.unsigned
	if n.Op == term.OpAShr {
		read = r.signed
	}
	x := read(n.args[0])
	return number{m: r.floor(r.plain(number{x.m, x.e.Sub(amount)}))}
}

// and returns an integer that is congruent to p & q, modulo 2^width. It cuts both operands at the
// same place, until one of each pair of pieces is all zeros or all ones.
func (r *region) and(p, q poly, width int) poly {
	_, p = r.system.Simplify(p).DivMod(width)
	_, q = r.system.Simplify(q).DivMod(width)
	if p.IsConst() {
		p, q = q, p
	}
	cut := func(k int) poly {
		high := r.and(r.floor(p.Shift(-k)), r.floor(q.Shift(-k)), width-k)
		return high.Shift(k).Add(r.mod(r.and(p, q, k), k))
	}
	_, sum := p.Add(q).Plus(1).DivMod(width)
	switch {
	case len(q) == 0, len(sum) == 0:
		return nil
	case q.Equal(power(width).m.Plus(-1)), p.Equal(q):
		return p
	case q.IsConst():
		return cut(max(q.Offset().Zeros(), q.Offset().Add(dyadic.One).Zeros()))
	}
	for _, x := range [...]poly{p, q} {
		if k := x.Varying().Content().Zeros(); k > 0 {
			return cut(k)
		}
	}
	for _, pair := range [...][2]poly{{p, q}, {q, p}} {
		x, other := pair[0], pair[1]
		if k := r.span(x).Width().Len(); k <= 1 {
			// An equation need not solve for a variable, so x may not simplify to its value.
			return r.and(other, polynomial.Const(r.fix(x)), width)
		} else if k < width && r.floor(x.Shift(-k)).IsConst() {
			return cut(k)
		}
	}
	if sum.IsConst() || p.Sub(q).IsConst() { // x & -x and x & (x-1) end at the lowest bit that is set
		return r.andByLowestBit(p, q, width)
	}
	p, q = r.mod(p, width), r.mod(q, width)
	both := r.newVar(linear.Between(num{}, dyadic.Pow2(width).Sub(dyadic.One)))
	r.assume(p.Sub(both))
	r.assume(q.Sub(both))
	r.debts = append(r.debts, &debt{
		broken: func(at *polynomial.Point) bool {
			x := at.At(p).Big()
			return !dyadic.FromBig(x.And(x, at.At(q).Big())).Equal(at.At(both))
		},
		pay: func(r *region) {
			r.equate(both, r.mod(r.and(p, polynomial.Const(r.fix(q)), width), width))
		},
	})
	return both
}

func (r *region) andByLowestBit(p, q poly, width int) poly {
	if width == 1 {
		return polynomial.Const(r.fix(r.mod(p, 1)).Mul(r.fix(r.mod(q, 1))))
	}
	x, y := polynomial.Const(r.fix(r.mod(p, 1))), polynomial.Const(r.fix(r.mod(q, 1)))
	return r.and(r.whole(p.Sub(x).Shift(-1)), r.whole(q.Sub(y).Shift(-1)), width-1).Shift(1).Add(x.Mul(y))
}
