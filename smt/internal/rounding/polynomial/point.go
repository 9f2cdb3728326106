package polynomial

import (
	"slices"

	"fpverify/smt/internal/rounding/dyadic"
	"fpverify/smt/internal/rounding/linear"
)

// A Point gives each monomial an integer. That of a product need not be the product of its factors'.
type Point struct {
	system *System
	values map[monomial]num
}

// At returns p's value.
func (at *Point) At(p Poly) (sum num) {
	for _, t := range at.system.Simplify(p) {
		sum = sum.Add(t.coef.Mul(at.of(t.monomial)))
	}
	return sum
}

func (at *Point) of(m monomial) num {
	if value, ok := at.values[m]; ok || m.degree() == 1 {
		return value
	}
	return at.of(m & maxVars).Mul(at.of(m >> 8))
}

// Loose returns the variables of the products whose values are wrong.
func (at *Point) Loose() (loose []Poly) {
	var vars []monomial
	for m, value := range at.values {
		if m.degree() > 1 && !value.Equal(at.of(m&maxVars).Mul(at.of(m>>8))) {
			vars = slices.AppendSeq(vars, m.vars())
		}
	}
	slices.Sort(vars)
	for _, v := range slices.Compact(vars) {
		loose = append(loose, single(v))
	}
	return loose
}

// A part is a set of inequalities that shares no monomial with the others.
type part struct {
	unknowns []monomial
	rows     []bounded
}

type bounded struct {
	Poly
	linear.Bounds
}

// Solve returns a point that meets every inequality, or nil if there is none.
func (s *System) Solve() *Point {
	at := &Point{s, map[monomial]num{0: dyadic.One}}
	for _, p := range s.parts() {
		if s.takeVertex(p, at) {
			continue
		}
		values := linear.Integers(s.slabs(p), s.tableau.Meter)
		if values == nil {
			return nil
		}
		for j, m := range p.unknowns {
			at.values[m] = values[j]
		}
	}
	return at
}

func (s *System) parts() (parts []part) {
	for i, f := range s.forms {
		row := bounded{s.Simplify(f.Poly), s.tableau.Bounds(i)}
		if row.IsConst() {
			continue
		}
		all := s.interval(row.Poly)
		row.Bounds = all.Meet(row.Bounds)
		joined := part{rows: []bounded{row}}
		if row.Bounds == all {
			if joined.rows = nil; len(row.Poly) > 1 {
				continue
			}
		}
		for _, t := range row.Varying() {
			j := slices.IndexFunc(parts, func(p part) bool { return slices.Contains(p.unknowns, t.monomial) })
			if j >= 0 {
				joined = part{append(parts[j].unknowns, joined.unknowns...), append(parts[j].rows, joined.rows...)}
				parts = slices.Delete(parts, j, j+1)
			} else if !slices.Contains(joined.unknowns, t.monomial) {
				joined.unknowns = append(joined.unknowns, t.monomial)
			}
		}
		parts = append(parts, joined)
	}
	return parts
}

// takeVertex copies the rational solution of a part, if it happens to be in integers.
func (s *System) takeVertex(p part, at *Point) bool {
	for _, m := range p.unknowns {
		i := s.find(single(m))
		if i < 0 {
			return false
		}
		value, den := s.tableau.Value(i)
		if at.values[m] = value.FloorDiv(den); !at.values[m].Mul(den).Equal(value) {
			return false
		}
	}
	return true
}

// slabs returns the bounds of the unknowns, in order, and then the inequalities.
func (s *System) slabs(p part) (slabs []linear.Slab) {
	var rows []bounded
	for _, m := range p.unknowns {
		rows = append(rows, bounded{single(m), s.boundsOf(m)})
	}
	for _, row := range append(rows, p.rows...) {
		slab := linear.Slab{Coef: make([]num, len(p.unknowns)), Offset: row.Offset(), Bounds: row.Bounds}
		for _, t := range row.Varying() {
			slab.Coef[slices.Index(p.unknowns, t.monomial)] = t.coef
		}
		slabs = append(slabs, slab)
	}
	return slabs
}
