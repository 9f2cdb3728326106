package polynomial

import (
	"fpverify/smt/internal/rounding/dyadic"
)

// This file only suggests splits, so a fault in it costs time and never truth.

// Small returns a variable of the polynomials that has only a few values, or nil. With no
// polynomial, it looks among the factors of the system's products.
func (s *System) Small(ps ...Poly) Poly {
	const few = 4
	var monomials []monomial
	for _, p := range ps {
		for _, t := range p {
			monomials = append(monomials, t.monomial)
		}
	}
	if ps == nil {
		monomials = s.nonlinear()
	}
	for _, v := range factorsOf(monomials) {
		if !dyadic.Int(few).Less(s.boundsOf(v).Width()) {
			return single(v)
		}
	}
	return nil
}

// Cofactor returns a linear p on whose sign to split, or nil. Where p·v is small beside v, the
// system does not know that it is a whole multiple of v until p is compared with zero.
func (s *System) Cofactor() (best Poly) {
	const close = 8 // multiples
	factors := factorsOf(s.nonlinear())
	values, _ := s.tableau.Values()
	value := func(m monomial) num {
		if i := s.find(single(m)); i >= 0 {
			return values[i]
		}
		return num{}
	}
	least := dyadic.Int(close)
	for _, v := range factors {
		unit := value(v)
		if unit.Sign() <= 0 {
			continue
		}
		for _, p := range s.cofactors(v, factors, value) {
			var product num
			for _, t := range p {
				x := value(t.times(v))
				product = product.Add(x.Mul(t.coef))
			}
			times := product.Abs().FloorDiv(unit).Mul(dyadic.Int(int64(product.Sign())))
			if p = p.Sub(Const(times)); times.Abs().Less(least) {
				if b := s.Bounds(p); b.Lo.Sign() <= 0 && b.Hi.Sign() >= 0 && !b.Fixed() {
					best, least = p, times.Abs()
				}
			}
		}
	}
	return best
}

// cofactors lists what the forms multiply v by, and the differences between two of its partners
// once a power of two has brought them close.
func (s *System) cofactors(v monomial, factors []monomial, value func(monomial) num) (all []Poly) {
	for _, f := range s.forms {
		if f.derived || f.degree() != 2 {
			continue
		}
		var p Poly
		for _, t := range s.Simplify(f.Poly) {
			switch {
			case t.monomial == v:
				p = p.Add(Const(t.coef))
			case t.degree() == 2 && t.has(v):
				p = p.Add(Poly{{t.monomial>>8 + t.monomial&maxVars - v, t.coef}})
			}
		}
		if !p.IsConst() {
			form, scale := p.primitive()
			all = append(all, form.Add(Const(p.Offset().Mul(dyadic.Int(int64(scale.Sign()))).FloorDiv(scale.Abs()))))
		}
	}
	for i, u := range factors {
		for _, w := range factors[:i] {
			uv := value(u.times(v))
			wv := value(w.times(v))
			if uv.Sign() <= 0 || wv.Sign() <= 0 {
				continue
			}
			uv = uv.Add(uv.Shift(-1))
			k := uv.Len() - wv.Len()
			if uv.Less(wv.Shift(k)) {
				k--
			}
			all = append(all, single(u).Shift(min(0, -k)).Sub(single(w).Shift(min(0, k))))
		}
	}
	return all
}
