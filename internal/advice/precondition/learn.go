package precondition

import (
	"slices"

	"fpverify/internal/advice/attempt"
	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

const (
	// maxRefinements bounds the counterexamples that the proof of one clause may bring.
	maxRefinements = 12
	// recentFailures are run again at each new bound.
	recentFailures = 3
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

	// failing holds points at which the pair is refuted.
	failing []point
	// careful is set while each step of weakening must be proved.
	careful bool
	// further is set while a clause is sought beside a broad one, and guesses counts the steps of those.
	further bool
	guesses int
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
		if x != nil {
			p.inputs = l.withParams(x.Inputs, params)
		}
		l.failing = append(l.failing, p)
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

// replay runs the last counterexamples on other values of the parameters. An input that was hard to find
// for one value often refutes its neighbours too.
func (l *learner) replay(params []attempt.Number) {
	for _, p := range slices.Backward(l.failing[max(0, len(l.failing)-recentFailures):]) {
		if p.inputs == nil {
			continue
		}
		if r := l.quick.On(l.withParams(p.inputs, params)).Check(l.source, l.target); r.Verdict == verdict.Invalid {
			l.noteFailure(params, r.Example)
			return
		}
	}
}

// isSpent reports whether the time is up, or the work that further clauses are worth.
func (l *learner) isSpent() bool {
	return l.series.Closing() || l.further && l.guesses >= budget.FurtherGuesses
}

// admits reports whether no counterexample is known or found under a clause.
func (l *learner) admits(c clause) bool {
	if slices.ContainsFunc(l.failing, c.contains) || l.isSpent() {
		return false
	}
	if l.further {
		l.guesses++
	}
	if l.careful {
		return l.check(l.series.Brief().Brief(), c).Verdict.Holds()
	}
	return l.check(l.quick, c).Verdict != verdict.Invalid
}

// learn returns a proved clause that contains the point, to go with those that are known. A further
// clause gets less time than the first, and beside a broad one, no second chance after a hard proof.
func (l *learner) learn(known []clause, p point) (c clause, ok bool) {
	s := l.series
	if l.careful, l.further = false, slices.ContainsFunc(known, l.isBroad) && !l.isSpecial(p); len(known) > 0 {
		s = s.Brief()
	}
	for n := 0; n < maxRefinements && !l.isSpent() && !slices.ContainsFunc(l.failing, l.narrowest(p).contains); n++ {
		if c = l.generalise(p); slices.ContainsFunc(l.failing, c.contains) || l.further && l.isSpent() {
			continue // a late failure undid an early step, or the clause was cut short
		}
		r := l.check(s, c)
		if r.Verdict.Holds() {
			return c, true
		}
		isHard := r.Verdict != verdict.Invalid || n >= maxRefinements/2
		if r.Verdict != verdict.Invalid && l.careful || isHard && slices.ContainsFunc(known, l.isBroad) {
			break
		}
		l.careful = l.careful || isHard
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
	if rich := l.weaken(l.richest(p), p); !l.implies(rich, plain) && (!l.isBroad(plain) || !l.endsAtOther(rich, p)) {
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
		rest, _ := splitClasses(n.Type, c.sets[i])
		if n.Type.Kind == ir.IntType { // a sign is a class too
			rest = slices.DeleteFunc(slices.Clone(rest), func(s span) bool {
				return s.lo.BitLen() <= 1 && !everything(n.Type).holds(span{s.negative, s.lo, plus(s.hi, 1)})
			})
		}
		if len(l.params) > 1 && len(rest) > 0 {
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
