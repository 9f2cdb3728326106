package polynomial

import (
	"slices"

	"fpverify/smt/internal/rounding/linear"
)

// The one rule about multiplication: if p ≥ 0 and q ≥ 0 then p·q ≥ 0. Here q is a bound on a
// variable. The rest of this file only chooses which instances to add.

const (
	cutsForABound, cutsForAProof, cutsAtOnce = 12, 60, 8
	mostProducts, highestDegree              = 40, 3
)

// A product is a bounded form times a variable, with all its monomials in the tableau.
type product struct {
	form, factor int // the tableau's variables
	terms        []linear.Term
	left, right  Poly
}

// nonlinear returns the tableau's monomials that are products.
func (s *System) nonlinear() (all []monomial) {
	for _, f := range s.forms {
		if m := f.Poly[0].monomial; len(f.Poly) == 1 && m.degree() > 1 && !s.stale(m) {
			all = append(all, m)
		}
	}
	return all
}

func (p Poly) nonlinear() (all []monomial) {
	for _, t := range p {
		if t.degree() > 1 {
			all = append(all, t.monomial)
		}
	}
	return all
}

func factorsOf(monomials []monomial) (factors []monomial) {
	for _, m := range monomials {
		factors = slices.AppendSeq(factors, m.vars())
	}
	slices.Sort(factors)
	return slices.Compact(factors)
}

// IsLinear reports whether no variables are multiplied.
func (s *System) IsLinear() bool { return s.nonlinear() == nil }

// newest returns the monomial with the newest variable: the one that p is likely to define.
func (p Poly) newest() (newest monomial) {
	for _, t := range p {
		if t.monomial&maxVars >= newest&maxVars {
			newest = t.monomial
		}
	}
	return newest
}

// products lists the products that speak of the wanted monomials. It adds the monomials that trace
// those back to older variables, or, if wide, to any that a linear form relates them to.
func (s *System) products(wanted []monomial, wide bool) (products []product) {
	for known := -1; known < len(wanted); {
		known, products = len(wanted), products[:0]
		factors := factorsOf(wanted)
		for i, f := range s.forms {
			if f.derived {
				continue
			}
			p := s.Simplify(f.Poly)
			if p.IsConst() || p.degree() >= highestDegree {
				continue
			}
			s.tableau.Spend(len(p) * len(factors))
			for _, v := range factors {
				is := func(t term) bool { return t.monomial != 0 && slices.Contains(wanted, t.times(v)) }
				if !is(term{monomial: p.newest()}) && (!wide || !p.IsLinear() || !slices.ContainsFunc(p, is)) {
					continue
				}
				if len(wanted) >= mostProducts && slices.ContainsFunc(p.Varying(), func(t term) bool { return !is(t) }) {
					continue
				}
				next := product{form: i, factor: s.find(single(v)), left: p, right: single(v)}
				for _, t := range p {
					if t.monomial != 0 && !is(t) {
						wanted = append(wanted, t.times(v))
					}
					next.terms = append(next.terms, linear.Term{Var: s.enter(single(t.times(v)), false), Coef: t.coef})
				}
				products = append(products, next)
			}
		}
	}
	return products
}

// A cut is the product of one bound of a product's form with one of its factor.
type cut struct {
	*product
	upperForm, upperFactor bool
}

// ends returns the bounds that the cut multiplies, and the sign that makes the result positive.
func (s *System) ends(c cut) (form, factor num, sign int, ok bool) {
	left, right := s.tableau.Bounds(c.form), s.tableau.Bounds(c.factor)
	form, factor, sign, ok = left.Lo, right.Lo, 1, left.HasLo
	if c.upperForm {
		form, sign, ok = left.Hi, -sign, left.HasHi
	}
	if c.upperFactor {
		factor, sign = right.Hi, -sign
	}
	return form, factor, sign, ok
}

func (p *product) cuts() [4]cut {
	return [...]cut{{p, false, false}, {p, false, true}, {p, true, false}, {p, true, true}}
}

// apply adds a cut.
func (s *System) apply(c cut) bool {
	a, b, sign, ok := s.ends(c)
	if !ok {
		return true
	}
	before := len(s.forms)
	feasible := s.restrict(c.left.Sub(Const(a)).Mul(c.right.Sub(Const(b))).Mul(Int(sign)), atLeastZero, true)
	if len(s.forms) > before {
		s.forms[before].recipe = c.recipe()
	}
	return feasible
}

// brokenCut returns the cut that the present solution makes most negative.
func (s *System) brokenCut(products []product) (worst cut, ok bool) {
	if len(products) == 0 {
		return worst, false
	}
	values, den := s.tableau.Values()
	var worstSize int
	for i := range products {
		p := &products[i]
		s.tableau.Spend(40 + 4*len(p.terms))
		var both num
		for _, t := range p.terms {
			both = both.Add(t.Coef.Mul(values[t.Var]))
		}
		for _, c := range p.cuts() {
			a, b, sign, bounded := s.ends(c)
			if !bounded {
				continue
			}
			slack := values[p.form].Sub(a.Mul(den))
			value := both.Sub(a.Mul(values[p.factor])).Sub(b.Mul(slack))
			if value.Sign() != -sign {
				continue
			}
			// The breach is measured against what the product could be, were it exact.
			size := value.Len() - s.tableau.Bounds(p.factor).Width().Len() - max(slack.Len(), den.Len())
			if !ok || size > worstSize {
				worst, worstSize, ok = c, size, true
			}
		}
	}
	return worst, ok
}

// Hints remember which cuts refuted a system, by its shape. Neighbouring cases of a proof differ
// in little but their powers of two, so the same few cuts tend to refute them too.
type Hints map[uint64][]uint64

// shape hashes a polynomial's monomials and signs.
func (p Poly) shape() (h uint64) {
	for _, t := range p {
		h = mix(h^uint64(t.monomial), t.coef.Sign())
	}
	return h
}

func (c cut) recipe() uint64 {
	h := mix(c.left.shape(), int(c.right[0].monomial))
	for _, upper := range [...]bool{c.upperForm, c.upperFactor} {
		if h = mix(h, 1); upper {
			h++
		}
	}
	return h
}

// Tighten adds products of the inequalities, for as long as the rational solution breaks some.
func (s *System) Tighten(hints Hints) bool {
	s.prune(func(i int) bool { return !s.forms[i].derived && s.forms[i].IsLinear() && s.tableau.Implied(i) })
	var shape uint64
	for i, f := range s.forms {
		if b := s.tableau.Bounds(i); !f.derived && (!f.IsLinear() || i == len(s.forms)-1) {
			shape += mix(mix(f.shape(), b.Lo.Sign()), b.Hi.Sign())
		}
	}
	if s.addCuts(hints[shape]) {
		return true
	}
	var recipes []uint64
	for i, f := range s.forms {
		if f.recipe != 0 && s.tableau.Blames(i) {
			recipes = append(recipes, f.recipe)
		}
	}
	for _, old := range hints[shape] {
		if len(recipes) < cutsAtOnce && !slices.Contains(recipes, old) {
			recipes = append(recipes, old)
		}
	}
	hints[shape] = recipes
	return false
}

func (s *System) addCuts(recipes []uint64) bool {
	products, settled := s.products(s.nonlinear(), true), len(s.forms)
	for i := 0; i < len(products) && len(recipes) > 0; i++ {
		for _, c := range products[i].cuts() {
			if slices.Contains(recipes, c.recipe()) && !s.apply(c) {
				return false
			}
		}
	}
	for cuts := range cutsForAProof {
		c, ok := s.brokenCut(products)
		if !ok {
			break
		}
		if !s.apply(c) {
			return false
		}
		if cuts%cutsAtOnce == cutsAtOnce-1 {
			s.prune(func(i int) bool { return i >= settled && s.tableau.Slack(i) })
		}
	}
	return true
}
