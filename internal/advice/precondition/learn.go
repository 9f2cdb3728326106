package precondition

import (
	"math/big"
	"slices"

	"fpverify/internal/advice/attempt"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

const (
	// maxRefinements bounds the counterexamples that the proof of one clause may bring.
	maxRefinements = 12
	// recentWitnesses are run again at each new bound.
	recentWitnesses = 3
	// typicalNeighbours must hold for a point to be more than lucky.
	typicalNeighbours = 12
)

// A learner finds clauses under which a pair holds. It starts at a point where the pair is not
// refuted, weakens the clause of that point for as long as no counterexample turns up, and proves
// the outcome. A counterexample to that proof starts the weakening again.
type learner struct {
	vocabulary
	source, target *ir.Function
	series, quick  *attempt.Series

	// failing holds points at which the pair is refuted, and witnesses the inputs that did it.
	failing   []point
	witnesses [][]verdict.Named
	// careful is set while each step of weakening must be proved.
	careful bool
}

func (l *learner) check(s *attempt.Series, clauses ...clause) verdict.Result {
	source, _ := assuming(l.source, l.condition(clauses...))
	return l.learnFrom(s.Check(source, l.target))
}

func (l *learner) learnFrom(r verdict.Result) verdict.Result {
	if r.Verdict != verdict.Invalid {
		return r
	}
	if params := l.paramsIn(r.Example); params != nil {
		l.noteFailure(params, r.Example)
	}
	return r
}

func (l *learner) noteFailure(params []attempt.Number, x *verdict.Example) {
	if p, ok := l.pointAt(params); ok {
		l.failing = append(l.failing, p)
	}
	if x != nil {
		l.witnesses = append(l.witnesses, l.withParams(x.Inputs, params))
	}
}

func (l *learner) withParams(inputs []verdict.Named, params []attempt.Number) []verdict.Named {
	inputs = slices.Clone(inputs)
	for i, place := range l.params {
		inputs[place].Value = verdict.Value{Type: params[i].Type, Bits: params[i].Constant().Bits}
	}
	return inputs
}

// refutedAt tries one value of the parameters, with all others open.
func (l *learner) refutedAt(s *attempt.Series, params []attempt.Number) bool {
	r := s.Check(l.substitute(l.source.Clone(), params), l.substitute(l.target.Clone(), params))
	if r.Verdict == verdict.Invalid {
		l.noteFailure(params, r.Example)
	}
	return r.Verdict == verdict.Invalid
}

// replay runs the last witnesses on other values of the parameters. An input that was hard to find
// for one value often refutes its neighbours too.
func (l *learner) replay(params []attempt.Number) {
	for _, witness := range slices.Backward(l.witnesses[max(0, len(l.witnesses)-recentWitnesses):]) {
		if r := l.quick.On(l.withParams(witness, params)).Check(l.source, l.target); r.Verdict == verdict.Invalid {
			l.noteFailure(params, r.Example)
			return
		}
	}
}

// admits reports whether no counterexample is known or found under a clause.
func (l *learner) admits(c clause) bool {
	switch {
	case slices.ContainsFunc(l.failing, c.contains) || l.series.Closing():
		return false
	case l.careful:
		return l.check(l.series.Brief().Brief(), c).Verdict.Holds()
	}
	return l.check(l.quick, c).Verdict != verdict.Invalid
}

// learn returns a proved clause that contains the point.
func (l *learner) learn(s *attempt.Series, p point) (c clause, ok bool) {
	l.careful = false
	for n := 0; n < maxRefinements && !l.series.Closing(); n++ {
		if c = l.generalise(p); slices.ContainsFunc(l.failing, c.contains) {
			break
		}
		r := l.check(s, c)
		if r.Verdict.Holds() {
			return c, true
		}
		if r.Verdict != verdict.Invalid && l.careful {
			break
		}
		l.careful = l.careful || r.Verdict != verdict.Invalid || n >= maxRefinements/2
	}
	return c, false
}

// narrowest returns the clause that has the parameters as they are at a point, and says no more.
func (l *learner) narrowest(p point) clause {
	c := clause{facts: make([]bool, len(p.facts))}
	for i, n := range p.numbers {
		switch {
		case i >= len(l.params):
			c.sets = append(c.sets, everything(n.Type))
		case n.Type.Kind == ir.FloatType && classOf(n)&nans != 0:
			c.sets = append(c.sets, classes(n.Type, classOf(n)))
		default:
			c.sets = append(c.sets, set{only(n)})
		}
	}
	return c
}

// generalise prefers a clause of bounds and classes alone. If that stays narrow, it starts again
// from the richest.
func (l *learner) generalise(p point) clause {
	plain := l.weaken(l.narrowest(p), p)
	if l.isBroad(plain) && !l.endsAtOther(plain, p) || l.isSpecial(p) {
		return plain
	}
	if rich := l.weaken(l.richest(p), p); !l.implies(rich, plain) {
		return rich
	}
	return plain
}

// richest is narrowest with all else that is true at the point: the facts, and the class of each
// computed value.
func (l *learner) richest(p point) clause {
	c := l.narrowest(p)
	c.facts = p.facts
	for i := len(l.params); i < len(p.numbers); i++ {
		c.sets[i] = classes(p.numbers[i].Type, classOf(p.numbers[i]))
	}
	return c
}

// isTypical reports whether the pair holds at the points near p of which the same facts are true.
func (l *learner) isTypical(p point) bool {
	like, tried := l.richest(p), 0
	for i := range l.params {
		like.sets[i] = everything(l.subjects[i].t)
	}
	for params := range neighbours(p.numbers[:len(l.params)]) {
		if q, ok := l.pointAt(params); ok && like.contains(q) {
			if l.refutedAt(l.quick, params) {
				return false
			}
			if tried++; tried == typicalNeighbours {
				break
			}
		}
	}
	return true
}

// endsAtOther reports whether, of several parameters, one is bounded by an ordinary number. That
// tends to be the chance value of another, and a relation between them is then the true rule.
func (l *learner) endsAtOther(c clause, p point) bool {
	for i, n := range p.numbers[:len(l.params)] {
		if rest, _ := splitClasses(n.Type, c.sets[i]); len(l.params) > 1 && len(rest) > 0 && !c.sets[i].equals(everything(n.Type)) {
			return true
		}
	}
	return false
}

// isSpecial reports whether all parameters are zeros, infinities or NaNs.
func (l *learner) isSpecial(p point) bool { return isSpecial(p.numbers[:len(l.params)]) }

func isSpecial(params []attempt.Number) bool {
	return !slices.ContainsFunc(params, func(n attempt.Number) bool {
		return n.Type.Kind == ir.IntType || classOf(n)&(normals|subnormals) != 0
	})
}

// implies reports whether a clause is proved to imply one of some others.
func (l *learner) implies(c clause, others ...clause) bool {
	given, _ := assuming(blank(l.source), l.condition(c))
	w := newWriter(blank(l.source))
	w.top.Args[0] = l.condition(others...).write(w)
	return l.quick.With(func(o *verdict.Options) { o.NoPoisonInputs = true }).Check(given, w.f).Verdict == verdict.Valid
}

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
	for _, upward := range []bool{true, false} {
		own := c.sets[i].within(ordered(t))
		if at := slices.IndexFunc(own, func(s span) bool { return s.holds(only(n)) }); at >= 0 {
			c = l.stretch(c, p, i, own[at], upward, symmetric)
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
	return c
}

// stretch moves one end of a span as far as the clause admits.
func (l *learner) stretch(c clause, p point, i int, s span, upward, symmetric bool) clause {
	t := l.subjects[i].t
	side := ordered(t)[0]
	if s.negative {
		side = ordered(t)[1]
	}
	from, beyond := s.lo, plus(side.lo, -1)
	if upward {
		from, beyond = s.hi, plus(side.hi, 1)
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
	return reaching(attempt.Boundary(from, beyond, func(end *big.Int) (bool, *big.Int) {
		d := reaching(end)
		if i < len(l.params) && !slices.ContainsFunc(l.failing, d.contains) {
			params := slices.Clone(p.numbers[:len(l.params)])
			params[i].Magnitude = end
			l.replay(params)
		}
		if l.admits(d) {
			return true, nil
		}
		for _, q := range l.failing { // the nearest failure
			if m := q.numbers[i].Magnitude; d.contains(q) && (m.Cmp(end) < 0) == upward {
				end = m
			}
		}
		return false, end
	}))
}
