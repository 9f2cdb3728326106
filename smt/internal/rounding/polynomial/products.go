package polynomial

import (
	"slices"

	"fpverify/smt/internal/rounding/linear"
)

// The one rule about multiplication: if p ≥ 0 and q ≥ 0 then p·q ≥ 0. Here q is a bound on a
// variable. The rest of this file only chooses which instances to add.

const (
	cutsForABound, cutsForAProof = 12, 60
	mostProducts, highestDegree  = 40, 3
)

// A product is a bounded form times a variable, with all its monomials in the tableau.
type product struct {
	form, factor int // the tableau's variables
	terms        []linear.Term
	left, right  Poly
}

// factors returns the variables of the nonlinear monomials, and counts those.
func (s *System) factors() (factors []monomial, count int) {
	for _, f := range s.forms {
		if m := f.Poly[0].monomial; len(f.Poly) == 1 && m.degree() > 1 && !s.stale(m) {
			factors, count = slices.AppendSeq(factors, m.vars()), count+1
		}
	}
	slices.Sort(factors)
	return slices.Compact(factors), count
}

// IsLinear reports whether no variables are multiplied.
func (s *System) IsLinear() bool {
	_, count := s.factors()
	return count == 0
}

// newest returns the monomial with the newest variable: the one that p is likely to define.
func (p Poly) newest() (newest monomial) {
	for _, t := range p {
		if t.monomial&maxVars >= newest&maxVars {
			newest = t.monomial
		}
	}
	return newest
}

// products lists the products that speak of the tableau's monomials. It first adds the monomials
// that trace those back to older variables, or, if wide, to any that a linear form relates them to.
func (s *System) products(wide bool) (products []product) {
	for grown := true; grown; {
		grown, products = false, products[:0]
		factors, count := s.factors()
		for i, f := range s.forms {
			if f.derived {
				continue
			}
			p := s.Simplify(f.Poly)
			if p.IsConst() || p.degree() >= highestDegree {
				continue
			}
			s.tableau.Spend(2 * len(p) * len(factors))
			for _, v := range factors {
				known := func(t term) bool { return t.monomial != 0 && s.find(single(t.times(v))) >= 0 }
				if !known(term{monomial: p.newest()}) && (!wide || !p.IsLinear() || !slices.ContainsFunc(p, known)) {
					continue
				}
				if slices.ContainsFunc(p.Varying(), func(t term) bool { return !known(t) }) {
					if count >= mostProducts {
						continue
					}
					grown, count = true, count+1
				}
				next := product{form: i, factor: s.find(single(v)), left: p, right: single(v)}
				for _, t := range p {
					next.terms = append(next.terms, linear.Term{Var: s.enter(single(t.times(v)), false), Coef: t.coef})
				}
				products = append(products, next)
			}
		}
	}
	return products
}

// brokenProduct returns the product of two bounds that the present solution makes most negative, or nil.
func (s *System) brokenProduct(products []product) (cut Poly) {
	if len(products) == 0 {
		return nil
	}
	values, den := s.tableau.Values()
	var worst int
	for _, p := range products {
		s.tableau.Spend(40 + 4*len(p.terms))
		var both num
		for _, t := range p.terms {
			both = both.Add(t.Coef.Mul(values[t.Var]))
		}
		left, right := s.tableau.Bounds(p.form), s.tableau.Bounds(p.factor)
		for i, a := range [...]num{left.Lo, left.Hi} {
			if !([...]bool{left.HasLo, left.HasHi})[i] {
				continue
			}
			partial, slack := both.Sub(a.Mul(values[p.factor])), values[p.form].Sub(a.Mul(den))
			for j, b := range [...]num{right.Lo, right.Hi} {
				sign := 1 - 2*(i^j)
				value := partial.Sub(b.Mul(slack))
				if value.Sign() != -sign {
					continue
				}
				// The breach is measured against what the product could be, were it exact.
				size := value.Len() - right.Width().Len() - max(slack.Len(), den.Len())
				if cut == nil || size > worst {
					worst, cut = size, p.left.Sub(Const(a)).Mul(p.right.Sub(Const(b))).Mul(Int(sign))
				}
			}
		}
	}
	return cut
}

// Tighten adds products of the inequalities, for as long as the rational solution breaks some.
func (s *System) Tighten() bool {
	products := s.products(true)
	for range cutsForAProof {
		cut := s.brokenProduct(products)
		if cut == nil {
			break
		}
		if !s.restrict(cut, atLeastZero, true) {
			return false
		}
	}
	return true
}
