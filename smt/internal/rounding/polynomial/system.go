package polynomial

import (
	"slices"

	"fpverify/smt/internal/rounding/dyadic"
	"fpverify/smt/internal/rounding/linear"
)

// A System is a conjunction of inequalities. A method that reports false has found that it has no
// integer solution, and the System is then of no further use.
type System struct {
	tableau linear.Tableau
	forms   []form  // what each of the tableau's variables stands for
	solved  []*Poly // by variable: what an equation makes it
}

// A form is a primitive polynomial, so its value is an integer, and bounds on it round inward.
type form struct {
	Poly
	hash    uint64
	recipe  uint64 // of a cut
	derived bool   // its bounds follow from the others, so multiplying it again is seldom of use
}

// NewSystem returns a system with no variables.
func NewSystem(meter *linear.Meter) System {
	return System{tableau: linear.Tableau{Meter: meter}, solved: []*Poly{nil}}
}

// ChargeTo makes another meter count the system's work.
func (s *System) ChargeTo(meter *linear.Meter) { s.tableau.Meter = meter }

// Clone returns a copy that can be changed on its own.
func (s *System) Clone() System {
	return System{s.tableau.Clone(), slices.Clip(s.forms), s.solved}
}

// NewVar returns a new integer variable, with integer bounds that are not empty.
func (s *System) NewVar(b linear.Bounds) Poly {
	switch {
	case b.Fixed():
		return Const(b.Lo)
	case len(s.solved) > maxVars:
		panic(TooLarge{})
	}
	p := single(monomial(len(s.solved)))
	s.solved, s.forms = append(slices.Clip(s.solved), nil), append(s.forms, form{Poly: p, hash: p.hash()})
	s.tableau.NewVar(b)
	return p
}

func single(m monomial) Poly { return Poly{{m, dyadic.One}} }

func (s *System) stale(m monomial) bool {
	for ; m != 0; m >>= 8 {
		if s.solved[m&maxVars] != nil {
			return true
		}
	}
	return false
}

// Simplify replaces the variables that equations have been solved for.
func (s *System) Simplify(p Poly) Poly {
	for {
		i := slices.IndexFunc(p, func(t term) bool { return s.stale(t.monomial) })
		if i < 0 {
			return p
		}
		s.tableau.Spend(4 * len(p))
		product := Const(p[i].coef)
		for v := range p[i].vars() {
			if value := s.solved[v]; value != nil {
				product = product.Mul(*value)
			} else {
				product = product.Mul(single(v))
			}
		}
		p = slices.Concat(p[:i], p[i+1:]).Add(product)
	}
}

// find returns the tableau's variable for a primitive polynomial, or -1.
func (s *System) find(p Poly) int {
	hash := p.hash()
	for i := range s.forms {
		if s.forms[i].hash == hash && s.forms[i].Equal(p) {
			return i
		}
	}
	return -1
}

// enter returns the tableau's variable for a primitive polynomial, and makes it if need be.
func (s *System) enter(p Poly, derived bool) int {
	if i := s.find(p); i >= 0 {
		return i
	}
	if len(p) == 1 {
		s.tableau.NewVar(s.boundsOf(p[0].monomial))
	} else {
		terms := make([]linear.Term, len(p))
		for i, t := range p {
			terms[i] = linear.Term{Var: s.enter(single(t.monomial), false), Coef: t.coef}
		}
		s.tableau.NewSum(terms)
	}
	s.forms = append(s.forms, form{Poly: p, hash: p.hash(), derived: derived})
	return len(s.forms) - 1
}

func (s *System) boundsOf(m monomial) linear.Bounds {
	if i := s.find(single(m)); i >= 0 {
		return s.tableau.Bounds(i)
	}
	return s.boundsOf(m & maxVars).Times(s.boundsOf(m >> 8))
}

// interval bounds a polynomial by the bounds of its monomials alone.
func (s *System) interval(p Poly) linear.Bounds {
	s.tableau.Spend(8 * len(p))
	sum := linear.Between(p.Offset(), p.Offset())
	for _, t := range p.Varying() {
		b := s.boundsOf(t.monomial).Map(t.coef, num{})
		sum.Lo, sum.Hi = sum.Lo.Add(b.Lo), sum.Hi.Add(b.Hi)
	}
	return sum
}

// Bounds returns bounds on p that take no search.
func (s *System) Bounds(p Poly) linear.Bounds {
	p = s.Simplify(p)
	b := s.interval(p)
	if len(p.Varying()) > 1 {
		form, scale := p.primitive()
		if i := s.find(form); i >= 0 {
			b = b.Meet(s.tableau.Bounds(i).Map(scale, p.Offset()))
		}
	}
	return b
}

// Span returns the tightest bounds that the rational solutions put on p, and keeps them.
func (s *System) Span(p Poly) (b linear.Bounds, ok bool) {
	if p = s.Simplify(p); p.IsConst() {
		return s.interval(p), true
	}
	form, scale := p.primitive()
	i := s.enter(form, false)
	var products []product
	if len(form) > 1 && !form.IsLinear() {
		products = s.products(form.nonlinear(), false)
	}
	settled := len(s.forms)
	var ends [2]num
	for side, direction := range [...]int{-1, 1} {
		for cuts := 0; ; cuts++ {
			ends[side] = s.tableau.Extreme([]linear.Term{{Var: i, Coef: dyadic.One}}, direction)
			c, broken := s.brokenCut(products)
			if !broken || cuts == cutsForABound {
				break
			}
			if !s.apply(c) {
				return b, false
			}
		}
	}
	if len(s.forms) > settled {
		s.prune(func(i int) bool { return i >= settled })
	}
	b = linear.Between(ends[0], ends[1])
	return b.Map(scale, p.Offset()), s.restrict(form, b, false)
}

var atLeastZero = linear.Bounds{HasLo: true}

// Leans reports whether p is at least zero at the present rational solution. It is only a hint.
func (s *System) Leans(p Poly) bool {
	form, scale := p.primitive()
	value, den := s.tableau.Value(s.enter(form, false))
	return value.Mul(scale).Add(p.Offset().Mul(den)).Sign() >= 0
}

// Assume adds p ≥ 0.
func (s *System) Assume(p Poly) bool { return s.Restrict(p, atLeastZero) }

// Restrict adds that p is within b.
func (s *System) Restrict(p Poly, b linear.Bounds) bool { return s.restrict(p, b, false) }

func (s *System) restrict(p Poly, b linear.Bounds, derived bool) bool {
	if p = s.Simplify(p); p.IsConst() {
		return !b.Meet(s.interval(p)).Empty()
	}
	form, scale := p.primitive()
	i := s.enter(form, derived)
	if !s.tableau.Restrict(i, b.Unmap(scale, p.Offset())) || !s.tableau.Feasible() {
		return false
	}
	if b = s.tableau.Bounds(i); b.Fixed() && form.IsLinear() {
		return s.solve(form.Sub(Const(b.Lo)))
	}
	return true
}

// prune drops the sums that are of no use, which loses no solution.
func (s *System) prune(useless func(i int) bool) {
	s.forms = slices.Clone(s.forms)
	for i := len(s.forms) - 1; i >= 0; i-- {
		if len(s.forms[i].Poly) > 1 && useless(i) && s.tableau.Drop(i) {
			s.forms = slices.Delete(s.forms, i, i+1)
		}
	}
}

// solve uses the linear equation p = 0 to replace its newest variable with a coefficient of ±1.
// The others then keep integer coefficients, so no knowledge of divisibility is lost.
func (s *System) solve(p Poly) bool {
	for _, t := range slices.Backward(p.Varying()) {
		if t.coef.Abs() != dyadic.One {
			continue
		}
		value, bounds := single(t.monomial).Sub(p.Scale(t.coef)), s.boundsOf(t.monomial)
		s.solved = slices.Clone(s.solved)
		s.solved[t.monomial] = &value
		for _, f := range s.forms {
			if m := f.Poly[0].monomial; len(f.Poly) == 1 && m.degree() > 1 && m.has(t.monomial) && !s.link(m) {
				return false
			}
		}
		return s.restrict(value, bounds, false)
	}
	return true
}

// link ties a monomial to what it simplifies to.
func (s *System) link(m monomial) bool {
	p := single(m).Sub(s.Simplify(single(m)))
	form, scale := p.primitive()
	zero := linear.Between(num{}, num{})
	return s.tableau.Restrict(s.enter(form, true), zero.Unmap(scale, p.Offset())) && s.tableau.Feasible()
}

func (m monomial) has(v monomial) bool { return slices.Contains(slices.Collect(m.vars()), v) }
