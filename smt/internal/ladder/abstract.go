package ladder

import (
	"math"
	"slices"
	"sync"

	"fpverify/internal/budget"
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/lemma"
	"fpverify/smt/internal/sat"
	"fpverify/smt/internal/term"
)

// A refiner holds the lemmas that have been added to a goal whose arithmetic is opaque.
type refiner struct {
	conditions []*term.Term // the goal, then lemmas
	names      []string
	stated     map[*term.Term]bool // lemmas, and the operations that have their basic ones
	magnitudes []softfloat.Bits
	wrong      []*term.Term // the goal's operations that the last model got wrong
	guesses    int          // rounds that found no decisive lemma
	stalled    int          // conflicts that were too few for a round
	gaveWay    bool         // the last pass ran out of patience
}

// abstract solves the goal with arithmetic left opaque. Each model that real arithmetic does not
// bear out brings in lemmas that rule it out.
func (q *query) abstract(limit budget.Pass) answer { return q.abstractFor(limit, math.MaxInt64) }

// abstractFor is abstract, but after that many ticks it gives way to the proof by cases, if that can
// take the goal. The lemmas are kept for the next pass.
func (q *query) abstractFor(limit budget.Pass, patience int64) answer {
	if q.refiner == nil {
		q.refiner = &refiner{conditions: []*term.Term{q.goal}, stated: map[*term.Term]bool{}}
	}
	r := q.refiner
	if r.stalled >= limit.Conflicts && r.stalled > 0 {
		return answer{}
	}
	stop := func() bool { return q.Err() != nil || q.Ticks != nil && *q.Ticks <= 0 }
	suitsCases := sync.OnceValue(func() bool { return q.Effort <= Limited && q.suits(budget.RoundingQuick) })
	givesWay := func(ticks int64) bool {
		r.gaveWay = ticks > patience && suitsCases()
		return r.gaveWay
	}
	for round := 0; !givesWay(0) && round < limit.Rounds && r.guesses <= limit.Guesses && !stop(); round++ {
		r.addBasicLemmas(q.b)
		if !q.circuit.Load(q.b, r.conditions, r.magnitudes) {
			break
		}
		status := q.circuit.Solve(limit.Conflicts, func() bool { return stop() || givesWay(q.circuit.Ticks()) })
		if patience -= q.circuit.Ticks(); q.Ticks != nil {
			*q.Ticks -= q.circuit.Ticks()
		}
		switch status {
		case sat.Unknown:
			if !r.gaveWay {
				r.stalled = limit.Conflicts
			}
			return answer{}
		case sat.Unsat:
			return answer{proved: true, lemmas: r.names}
		}
		candidate, crowded := q.circuit.Model()
		if model := q.realModel(candidate, q.circuit.Opaque); model != nil {
			return answer{model: model}
		}
		r.magnitudes = append(r.magnitudes, crowded...)
		if !q.refute(candidate) {
			r.guesses++
		}
	}
	return answer{}
}

// abstractBesideCases is the long pass. It has more patience where the cases go badly.
func (q *query) abstractBesideCases() answer {
	if q.splitter != nil && q.splitter.Struggling() {
		return q.abstractFor(budget.Long, budget.LongestPatience)
	}
	return q.abstractFor(budget.Long, budget.LongPatience)
}

// abstractAtLength takes up the long pass, if it gave way.
func (q *query) abstractAtLength() answer {
	if !q.refiner.gaveWay {
		return answer{}
	}
	return q.abstract(budget.Long)
}

func (r *refiner) add(l lemma.Instance) bool {
	if r.stated[l.Fact] {
		return false
	}
	r.stated[l.Fact] = true
	r.conditions, r.names = append(r.conditions, l.Fact), append(r.names, l.Name)
	return true
}

func (r *refiner) addBasicLemmas(b *term.Builder) {
	for _, t := range b.Cone(r.conditions...) {
		if t.Op.IsArithmetic() && !r.stated[t] {
			r.stated[t] = true
			for _, l := range lemma.About(b, t, true) {
				r.add(l)
			}
		}
	}
}

// realModel keeps a candidate's variables and functions, and returns them if the goal then holds.
// Functions keep their guessed values if they can.
func (q *query) realModel(candidate *term.Model, opaque []*term.Term) *term.Model {
	var model *term.Model
	for _, keepGuesses := range []bool{true, false} {
		model = candidate.Clone()
		for _, t := range opaque {
			delete(model.Vars, t)
		}
		values, guessed := model.Evaluate(), false
		for _, t := range opaque {
			switch {
			case t.Op != term.OpApply:
			case keepGuesses && t.Func.Guess != nil:
				guessed = true
			default:
				model.Define(t.Func, values.Args(t), candidate.Vars[t])
			}
		}
		if values.Holds(q.goal) {
			return model
		}
		if !guessed {
			break
		}
	}
	return nil
}

// refute adds lemmas that the candidate breaks, and reports whether one of them is decisive.
func (q *query) refute(candidate *term.Model) (decisive bool) {
	b, r, opaque, claims := q.b, q.refiner, q.circuit.Opaque, candidate.Evaluate()
	addBroken := func(lemmas []lemma.Instance) {
		for _, l := range lemmas {
			if !claims.Holds(l.Fact) && r.add(l) {
				decisive = true
			}
		}
	}
	wrong := map[*term.Term]bool{}
	for _, t := range opaque {
		wrong[t] = t.Op == term.OpApply || claims.FromArgs(t) != claims.Of(t)
	}
	related := func(state func(*term.Builder, *term.Term, *term.Term) []lemma.Instance, limit int) {
		for i, t := range opaque {
			compared := 0
			for _, u := range slices.Backward(opaque[:i]) {
				if u.Op == t.Op && u.Func == t.Func && (wrong[t] || wrong[u]) && compared < limit {
					compared++
					addBroken(state(b, t, u))
				}
			}
		}
	}
	if related(lemma.Congruence, budget.RelatedOperations*budget.RelatedOperations); decisive {
		return true
	}
	related(lemma.Between, budget.RelatedOperations)
	cone := b.Cone(q.goal)
	r.wrong = slices.DeleteFunc(slices.Clone(cone), func(t *term.Term) bool { return !wrong[t] })
	for _, t := range opaque {
		if !wrong[t] {
			continue
		}
		addBroken(lemma.About(b, t, false))
		for _, y := range cone {
			if t.Op == term.OpConvert && y != t && y.Sort.IsFloat() && (y.Op == term.OpVar || y.Op.IsArithmetic()) {
				addBroken(lemma.RoundingKeepsOrder(b, t, y))
			}
		}
	}
	if decisive {
		return true
	}
	return q.addCorners(cone, claims, slices.DeleteFunc(slices.Clone(opaque), func(t *term.Term) bool {
		return t.Op == term.OpApply || !wrong[t]
	}))
}

// addCorners bounds the operations whose claimed values are wrong. Bounds that are not decisive
// are added only for want of others.
func (q *query) addCorners(cone []*term.Term, claims *term.Evaluation, wrong []*term.Term) (decisive bool) {
	marks := lemma.Landmarks{Magnitudes: q.circuit.Marks}
	for _, t := range cone {
		if t.IsConst() && !t.Sort.IsFloat() && t.Sort != term.Bool {
			marks.Integers = append(marks.Integers, t)
		}
	}
	var weak []lemma.Instance
	for _, t := range wrong {
		if l, strong := lemma.Corner(q.b, t, claims.Args(t), claims.Of(t), marks); !strong {
			weak = append(weak, l)
		} else if q.refiner.add(l) {
			decisive = true
		}
	}
	if !decisive {
		for _, l := range weak {
			q.refiner.add(l)
		}
	}
	return decisive
}
