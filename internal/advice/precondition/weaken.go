package precondition

import (
	"math/big"
	"slices"

	"fpverify/internal/advice/attempt"
	"fpverify/internal/ir"
)

// weaken makes a clause as weak as the learner admits: first its parameters' sets grow, then all else
// that it says is dropped, and then the sets grow again.
func (l *learner) weaken(c clause, p point) clause {
	try := func(d clause) bool {
		admitted := c.covers(d) || l.admits(d)
		if admitted {
			c = d
		}
		return admitted
	}
	// All parameters first grow together, since one that grows alone may leave the others no room.
	for _, mask := range []uint64{ir.AllClasses, normals, normals & positives, normals &^ positives} {
		d := c.clone()
		for i, n := range p.numbers[:len(l.params)] {
			if d.sets[i] = everything(n.Type); n.Type.Kind == ir.FloatType {
				d.sets[i] = classes(n.Type, mask)
			}
		}
		if d.covers(c) && try(d) {
			break
		}
	}
	for i := range l.params {
		c = l.grow(c, p, i)
	}
	before := c
	for i := len(l.params); i < len(l.subjects); i++ {
		try(c.withSet(i, everything(l.subjects[i].t)))
	}
	for i := range c.facts {
		if d := c.clone(); c.facts[i] {
			d.facts[i] = false
			try(d)
		}
	}
	for i := range l.subjects {
		if i >= len(l.params) || !before.covers(c) {
			c = l.grow(c, p, i)
		}
	}
	return c
}

// grow makes one subject's set as large as the clause admits: to the other sign, up and down from
// the point, and by each special class.
func (l *learner) grow(c clause, p point, i int) clause {
	n, t := p.numbers[i], l.subjects[i].t
	add := func(spans ...span) bool {
		d := c.withSet(i, c.sets[i].with(spans...))
		admitted := c.covers(d) || l.admits(d)
		if admitted {
			c = d
		}
		return admitted
	}
	if add(everything(t)...) {
		return c
	}
	symmetric := t.Kind == ir.FloatType && add(c.sets[i].mirrored()...)
	around := func(n attempt.Number, upward, symmetric bool) {
		own := c.sets[i].within(ordered(t))
		if at := slices.IndexFunc(own, func(s span) bool { return s.holds(only(n)) }); at >= 0 {
			c = l.stretch(c, p, i, own[at], upward, symmetric)
		}
	}
	opposite := attempt.Number{Type: t, Negative: !n.Negative, Magnitude: n.Magnitude}
	for _, upward := range []bool{true, false} {
		around(n, upward, symmetric)
	}
	if symmetric && l.isBroad(c) { // one side may have more room, as the integers do
		for _, upward := range []bool{true, false} {
			around(n, upward, false)
			around(opposite, upward, false)
		}
	}
	if t.Kind == ir.IntType {
		return c
	}
	for _, mask := range []uint64{zeros, infinities, nans} {
		if !add(classes(t, mask)...) {
			first := mask & -mask
			_ = add(classes(t, first)...) || add(classes(t, mask&^first)...)
		}
	}
	for _, side := range []set{signed(t, false), signed(t, true)} {
		if c.sets[i].holds(side.within(ordered(t))...) {
			add(side...)
		}
	}
	return c
}

// stretch moves one end of a span as far as the clause admits.
func (l *learner) stretch(c clause, p point, i int, s span, upward, symmetric bool) clause {
	t := l.subjects[i].t
	side := ordered(t)[0]
	if s.negative {
		side = ordered(t)[1]
	}
	from, last, beyond := s.lo, side.lo, plus(side.lo, -1)
	if upward {
		from, last, beyond = s.hi, side.hi, plus(side.hi, 1)
	}
	reaching := func(end *big.Int) clause {
		more := set{{s.negative, end, s.hi}}
		if upward {
			more = set{{s.negative, s.lo, end}}
		}
		if symmetric {
			more = more.with(more.mirrored()...)
		}
		return c.withSet(i, c.sets[i].with(more...))
	}
	// nearest returns the magnitude of the first known failure on the way to end, or else end.
	nearest := func(end *big.Int) *big.Int {
		d := reaching(end)
		for _, q := range l.failing {
			if m := q.numbers[i].Magnitude; d.contains(q) && (m.Cmp(end) < 0) == upward {
				end = m
			}
		}
		return end
	}
	moved := func(magnitude *big.Int) []attempt.Number {
		params := slices.Clone(p.numbers[:len(l.params)])
		params[i].Negative, params[i].Magnitude = s.negative, magnitude
		return params
	}
	if i < len(l.params) && slices.Contains(c.facts, true) && nearest(last).Cmp(last) != 0 {
		// The number next to a failure seldom meets the facts, and so shows nothing. Round ones do.
		for good, bad := from, nearest(last); new(big.Int).Sub(good, bad).CmpAbs(big.NewInt(1)) > 0 && !l.isSpent(); {
			m := attempt.Roundest(good, bad)
			if q, ok := l.pointAt(moved(m)); !ok || !reaching(m).contains(q) {
				break
			} else if l.refutedAt(l.quick, moved(m)) {
				bad = m
			} else {
				good = m
			}
		}
	}
	return reaching(attempt.Boundary(from, beyond, func(end *big.Int) (bool, *big.Int) {
		d := reaching(end)
		if i < len(l.params) && !slices.ContainsFunc(l.failing, d.contains) {
			l.replay(moved(end))
		}
		if l.admits(d) {
			return true, nil
		}
		return false, nearest(end)
	}))
}
