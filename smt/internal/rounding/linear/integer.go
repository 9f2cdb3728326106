package linear

import (
	"slices"

	"fpverify/smt/internal/rounding/dyadic"
)

// A Slab bounds an affine function, with integer coefficients, of some integer unknowns.
type Slab struct {
	Coef   []num
	Offset num
	Bounds
}

// Integers finds integer unknowns within all the slabs, and returns the value of each slab's
// function there, or nil if there are none. Each slab must have both ends, and
// together they must bound every unknown.
//
// Rounding makes bodies that are long and thin, where branching on one unknown at a time would take
// 2^p steps. So, as in H. W. Lenstra's method, the unknowns are first changed to ones of which the
// last has few values. Only exchanges and whole multiples are used, which lose no integer point.
func Integers(slabs []Slab, meter *Meter) []num { return problem{meter, slabs}.clone().solve() }

type problem struct {
	*Meter
	slabs []Slab
}

func (p problem) unknowns() int { return len(p.slabs[0].Coef) }

func (p problem) clone() problem {
	p.Spend(len(p.slabs) * p.unknowns())
	p.slabs = slices.Clone(p.slabs)
	for i := range p.slabs {
		p.slabs[i].Coef = slices.Clone(p.slabs[i].Coef)
	}
	return p
}

func (p problem) exchange(j, k int) {
	for _, s := range p.slabs {
		s.Coef[j], s.Coef[k] = s.Coef[k], s.Coef[j]
	}
}

// subtract takes a whole multiple of column k from column j.
func (p problem) subtract(j, k int, times num) {
	p.Spend(2 * len(p.slabs))
	times = times.Neg()
	for _, s := range p.slabs {
		s.Coef[j] = s.Coef[j].Add(s.Coef[k].Mul(times))
	}
}

// fix gives the last unknown a value.
func (p problem) fix(value num) {
	last := p.unknowns() - 1
	for i := range p.slabs {
		s := &p.slabs[i]
		s.Offset, s.Coef = s.Offset.Add(s.Coef[last].Mul(value)), s.Coef[:last]
	}
}

// step returns the distance between the values of the function; 0 if it is constant.
func (s *Slab) step() (step num) {
	for _, c := range s.Coef {
		step = dyadic.GCD(step, c)
	}
	return step
}

// terms returns the function without its offset, in steps.
func (s *Slab) terms(step num) (terms []Term) {
	for j, c := range s.Coef {
		if !c.IsZero() {
			terms = append(terms, Term{j, c.Quo(step)})
		}
	}
	return terms
}

// eliminate removes one unknown by an equation, with Euclid's algorithm on the columns.
func (p problem) eliminate(s *Slab, value num) {
	last := p.unknowns() - 1
	for j := range last {
		for !s.Coef[j].IsZero() {
			if c := s.Coef[j]; !s.Coef[last].IsZero() {
				p.subtract(last, j, s.Coef[last].Mul(dyadic.Int(int64(c.Sign()))).FloorDiv(c.Abs()))
			}
			p.exchange(j, last)
		}
	}
	p.fix(value.Mul(dyadic.Int(int64(s.Coef[last].Sign()))))
}

// useEquations rounds the slabs inward, and removes an unknown for each that is then flat.
// It reports false if one is empty.
func (p problem) useEquations() bool {
	for i := 0; i < len(p.slabs); i++ {
		s := &p.slabs[i]
		p.Spend(len(s.Coef))
		step := s.step()
		if step.IsZero() {
			if s.Meet(Between(s.Offset, s.Offset)).Empty() {
				return false
			}
			continue
		}
		switch steps := s.Unmap(step, s.Offset); {
		case steps.Empty():
			return false
		case steps.Fixed():
			p.eliminate(s, steps.Lo)
			i = -1
		default:
			s.Bounds = steps.Map(step, s.Offset)
		}
	}
	return true
}

// relax returns the problem over the rationals, or nil if that is infeasible.
func (p problem) relax() *Tableau {
	t := &Tableau{Meter: p.Meter, vars: make([]variable, 0, len(p.slabs)+p.unknowns()+1), rows: make([]row, 0, len(p.slabs)+1)}
	for range p.unknowns() {
		t.NewVar(Bounds{})
	}
	for i := range p.slabs {
		s := &p.slabs[i]
		if step := s.step(); !step.IsZero() {
			t.Restrict(t.NewSum(s.terms(step)), s.Unmap(step, s.Offset))
		}
	}
	if !t.Feasible() {
		return nil
	}
	return t
}

// vertex returns the functions' values if the tableau's unknowns happen to be integers.
func (p problem) vertex(t *Tableau) (values []num) {
	point := make([]num, p.unknowns())
	for j := range point {
		value, den := t.Value(j)
		if point[j] = value.FloorDiv(den); !point[j].Mul(den).Equal(value) {
			return nil
		}
	}
	for _, s := range p.slabs {
		for j, c := range s.Coef {
			s.Offset = s.Offset.Add(c.Mul(point[j]))
		}
		values = append(values, s.Offset)
	}
	return values
}

// measure narrows each slab to its true width, which tells the shape of the body.
func (p problem) measure(t *Tableau) {
	for i := range p.slabs {
		s := &p.slabs[i]
		if step := s.step(); !step.IsZero() {
			terms := s.terms(step)
			s.Bounds = Between(t.Extreme(terms, -1), t.Extreme(terms, 1)).Map(step, s.Offset)
			if !s.Lo.Less(s.Hi) {
				return
			}
		}
	}
}

func (p problem) solve() []num {
	const fewSlices = 2
	var lo, hi num
	for measured := false; ; measured = true {
		if !p.useEquations() {
			return nil
		}
		p.reduceBasis()
		t := p.relax()
		if t == nil {
			return nil
		}
		if values := p.vertex(t); values != nil {
			return values
		}
		last := []Term{{p.unknowns() - 1, dyadic.One}}
		if lo, hi = t.Extreme(last, -1), t.Extreme(last, 1); measured || hi.Sub(lo).Less(dyadic.Int(fewSlices)) {
			break
		}
		p.measure(t)
	}
	// The slices are tried from the middle outward, where the body is widest.
	down := lo.Add(hi).Shift(-1).Floor()
	for up := down.Add(dyadic.One); !down.Less(lo) || !hi.Less(up); down, up = down.Sub(dyadic.One), up.Add(dyadic.One) {
		for _, value := range [...]num{down, up} {
			if value.Less(lo) || hi.Less(value) {
				continue
			}
			slice := p.clone()
			slice.fix(value)
			if values := slice.solve(); values != nil {
				return values
			}
		}
	}
	return nil
}
