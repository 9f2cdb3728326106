package lemma

import (
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/term"
)

// The lemmas here carry facts between floats and the integers that they came from.

// maxViewWidth keeps the integer circuits of these lemmas small.
const maxViewWidth = 300

// A view is a signed integer that equals a float's value wherever exact holds.
type view struct{ n, exact *term.Term }

// viewOf returns a view of x, or one with no integer.
func viewOf(b *term.Builder, x *term.Term, depth int) (v view) {
	if !x.Integral() && x.Op != term.OpFromInt || depth == 0 {
		return v
	}
	f := x.Format()
	switch x.Op {
	case term.OpConst:
		if x.Classes()&term.Finite != 0 {
			if n := f.ToInt(x.Value.Bits); n.BitLen() < maxViewWidth {
				return view{b.BigInt(n, n.BitLen()+1), b.True}
			}
		}
	case term.OpWithSign:
		if v = viewOf(b, x.Args[0], depth-1); v.n != nil {
			n := b.SExt(v.n, v.n.Width()+1)
			v.n = b.Ite(b.Xor(b.Sign(x.Args[0]), x.Args[1]), b.Neg(n), n)
			if x.Args[0].Op == term.OpFMul {
				v = signedProduct(b, x, v, depth)
			}
		}
	case term.OpIte:
		then, otherwise := viewOf(b, x.Args[1], depth-1), viewOf(b, x.Args[2], depth-1)
		if then.n != nil && otherwise.n != nil {
			m, n := commonInt(b, then.n, otherwise.n, 0)
			return view{b.Ite(x.Args[0], m, n), b.Ite(x.Args[0], then.exact, otherwise.exact)}
		}
	default:
		if v = unrounded(b, x, depth); v.n != nil {
			v.exact = b.And(v.exact, fitsExactly(b, f, v.n))
			if x.Op == term.OpFMul {
				v.n = b.Abs(b.SExt(v.n, v.n.Width()+1))
			}
		}
	}
	return v
}

// signedProduct returns the product of the signed factors as the view of x, where the sign that x
// gives to a product of magnitudes is theirs. Integer code has that product, not the magnitudes'.
func signedProduct(b *term.Builder, x *term.Term, fallback view, depth int) view {
	product := x.Args[0]
	left, right := term.Unsigned(product.Args[0]), term.Unsigned(product.Args[1])
	sign, n := b.Xor(b.Sign(left), b.Sign(right)), unrounded(b, product, depth-1).n
	switch x.Args[1] {
	case sign:
		return view{n, fallback.exact}
	case b.Not(sign):
		return view{b.Neg(b.SExt(n, n.Width()+1)), fallback.exact}
	}
	return fallback
}

// unrounded returns a view of what x rounds. For a product, its sign may be wrong.
func unrounded(b *term.Builder, x *term.Term, depth int) view {
	switch x.Op {
	case term.OpFromInt:
		return view{x.Args[0], b.True}
	case term.OpConvert:
		return viewOf(b, x.Args[0], depth-1)
	case term.OpFAdd, term.OpFMul, term.OpFMod:
	default:
		return view{}
	}
	left, right := x.Args[0], x.Args[1]
	if x.Op != term.OpFAdd {
		if x.Classes()&term.Negative != 0 || !term.Symmetric(x.Mode()) {
			return view{}
		}
		left, right = term.Unsigned(left), term.Unsigned(right)
	}
	v, w := viewOf(b, left, depth-1), viewOf(b, right, depth-1)
	if v.n == nil || w.n == nil || v.n.Width()+w.n.Width() > maxViewWidth {
		return view{}
	}
	exact := b.And(v.exact, w.exact)
	switch x.Op {
	case term.OpFAdd:
		return view{b.Add(commonInt(b, v.n, w.n, 1)), exact}
	case term.OpFMul:
		return view{b.Mul(commonInt(b, v.n, w.n, min(v.n.Width(), w.n.Width()))), exact}
	}
	m, n := commonInt(b, v.n, w.n, 1)
	return view{b.URem(b.Abs(m), b.Abs(n)), b.And(exact, b.Not(b.IsZero(n)))}
}

// fitsExactly holds where n is within the run of integers that f holds without a gap.
func fitsExactly(b *term.Builder, f softfloat.Format, n *term.Term) *term.Term {
	return within(b, n, min(f.Prec, f.MaxExp()))
}

// within holds where |n| <= 2^k.
func within(b *term.Builder, n *term.Term, k int) *term.Term {
	if n.Width()-1 <= k {
		return b.True
	}
	limit := b.Const(n.Sort, term.Value{}.WithBit(k))
	return b.And(b.SLessEq(b.Neg(limit), n), b.SLessEq(n, limit))
}

const viewDepth = 8

// Arithmetic on exact integers rounds the integer result once, as a conversion of it would.
func integerArithmetic(b *term.Builder, r *term.Term) facts {
	v := unrounded(b, r, viewDepth)
	if v.n == nil {
		return nil
	}
	rounded := b.FromInt(r.Format(), v.n, r.Mode())
	if r.Op == term.OpFAdd || r.Op == term.OpConvert {
		return facts{b.Implies(v.exact, b.FEqual(r, rounded))}
	}
	all := facts{b.Implies(v.exact, sameMagnitude(b, r, rounded))}
	if r.Op == term.OpFMul && v.n.Op == term.OpMul {
		// The product is wide enough to be exact, so its sign needs no look into the multiplier.
		m, n := v.n.Args[0], v.n.Args[1]
		zero := b.Or(b.IsZero(m), b.IsZero(n))
		all = append(all, b.Eq(b.IsZero(v.n), zero), b.Eq(b.TopBit(v.n), b.And(b.Not(zero), b.Xor(b.TopBit(m), b.TopBit(n)))))
	}
	return all
}

// An exact integer survives the way to a float and back; a float's way back is its truncation.
func integerRoundTrip(b *term.Builder, r *term.Term) facts {
	x := r.Args[0]
	if r.Op == term.OpToInt {
		v := viewOf(b, x, viewDepth)
		if v.n == nil {
			return nil
		}
		cut := b.SExt(v.n, r.Width())
		return facts{b.Implies(b.And(v.exact, b.Eq(commonInt(b, v.n, cut, 0))), b.Eq(r, cut))}
	}
	var all facts
	for _, n := range b.Cone(x) {
		if n.Op == term.OpToInt {
			y := n.Args[0]
			truncated := b.Convert(r.Format(), b.Round(y, softfloat.TowardZero), r.Mode())
			all = append(all, b.Implies(b.And(b.FitsInt(y, n.Width(), true), b.Eq(commonInt(b, x, n, 0))), sameMagnitude(b, r, truncated)))
		}
	}
	return all
}

// Converted integers keep their order, strictly where both are exact.
func integerOrder(b *term.Builder, r, s *term.Term) facts {
	x, y := common(b, r, s)
	if x == nil {
		return nil
	}
	m, n := commonInt(b, r.Args[0], s.Args[0], 0)
	exact := b.And(fitsExactly(b, r.Format(), r.Args[0]), fitsExactly(b, s.Format(), s.Args[0]))
	all := facts{b.Implies(exact, b.Eq(b.FLess(x, y), b.SLess(m, n)))}
	if r.Sort == s.Sort && r.Param == s.Param {
		all = append(all, b.Implies(b.FLess(r, s), b.SLess(m, n)))
	}
	return all
}

// Truncations that fit are the same at any width, keep order, and ignore an earlier truncation.
func sameTruncation(b *term.Builder, r, s *term.Term) facts {
	fit := b.And(b.FitsInt(r.Args[0], r.Width(), true), b.FitsInt(s.Args[0], s.Width(), true))
	x, y := common(b, r.Args[0], s.Args[0])
	if x == nil {
		return nil
	}
	m, n := commonInt(b, r, s, 1)
	truncated := func(x *term.Term) *term.Term { return b.Round(x, softfloat.TowardZero) }
	return facts{
		b.Implies(b.And(fit, b.SLess(m, n)), b.FLess(x, y)),
		b.Implies(b.And(fit, b.FEqual(x, b.FNeg(y))), b.Eq(m, b.Neg(n))),
		b.Implies(fit, b.Eq(b.Eq(m, n), b.FEqual(truncated(x), truncated(y)))),
	}
}
