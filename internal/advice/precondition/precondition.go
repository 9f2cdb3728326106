// Package precondition finds a condition on a fold's arguments under which it holds. The condition
// is learnt from examples and counterexamples, and then proved by the verifier as it is printed.
package precondition

import (
	"regexp"
	"slices"
	"unicode"

	"fpverify/internal/advice"
	"fpverify/internal/advice/attempt"
	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/verdict"
	"fpverify/semantics"
)

const (
	// maxParams may be spoken of together, in at most maxClauses alternatives.
	maxParams, maxClauses = 4, 6
	// maxVariableClauses are shown about other parameters, which a fold can seldom test so closely.
	maxVariableClauses = 2
	// learningShare of the time that is left goes to the clauses, and the rest to their proof as one.
	learningShare = 0.7
	// maxExtras are the most facts and computed values in one clause.
	maxExtras = 4
	// maxSetbacks are the points that may lead to no clause.
	maxSetbacks = 3
	// maxSpurned clauses may be learnt and not be worth adding.
	maxSpurned = 12
)

// Find returns a precondition on the constants of an invalid pair. If they have none, or only one
// that makes them infinite, it returns one on other parameters too.
func Find(series *attempt.Series, source, target *ir.Function) (found []advice.Suggestion) {
	// Any assumption about an argument keeps it from being poison, which is no condition on its value.
	if series.Quick().With(func(o *verdict.Options) { o.NoPoisonInputs = true }).Check(source, target).Verdict.Holds() {
		return nil
	}
	choices, named := choicesOf(source)
	for i, params := range choices {
		learning, stop := series.Part(learningShare)
		l := &learner{vocabulary: vocabularyOf(source, target, params), source: source, target: target, series: learning, quick: learning.Quick()}
		clauses := l.find()
		stop()
		l.series, l.quick = series, series.Quick()
		some := func(test func(clause) bool) bool { return slices.ContainsFunc(clauses, test) }
		if !some(l.isBroad) && (i >= named || !some(func(c clause) bool { return !l.admitsOnly(c, nans) })) {
			continue
		}
		if i >= named {
			clauses = clauses[:min(len(clauses), maxVariableClauses)]
		}
		if s := l.conclude(clauses); s.Precondition != nil {
			if found = append(found, s); some(func(c clause) bool { return !l.admitsOnly(c, nans|infinities) }) {
				break
			}
		}
	}
	return found
}

var constantName = regexp.MustCompile(`^([cCkK][0-9_.]*|C.*|(?i:const|cst).*)$`)

// choicesOf lists the sets of parameters to try, and counts those that stand for constants by
// their names. Of the others, later ones come first, as LLVM puts a constant on the right.
func choicesOf(f *ir.Function) (choices [][]int, named int) {
	offer := func(test func(i int, name string) bool) {
		var params []int
		for i, p := range f.Params {
			if attempt.IsNumber(p.Type) && test(i, p.Name) {
				params = append(params, i)
			}
		}
		if len(params) > 0 && len(params) <= maxParams && !slices.ContainsFunc(choices, func(other []int) bool { return slices.Equal(other, params) }) {
			choices = append(choices, params)
		}
	}
	hasLower := slices.ContainsFunc(f.Params, func(p *ir.Param) bool { return p.Name != "" && unicode.IsLower(rune(p.Name[0])) })
	offer(func(_ int, name string) bool {
		return constantName.MatchString(name) || hasLower && name != "" && unicode.IsUpper(rune(name[0]))
	})
	named = len(choices)
	for last := range slices.Backward(f.Params[:min(len(f.Params), maxParams)]) {
		offer(func(i int, _ string) bool { return i == last })
	}
	offer(func(int, string) bool { return true })
	return choices, named
}

// find returns proved clauses, the most ordinary first. A fold may hold at many points by luck, so
// those that stand alone come only if no rule was found.
func (l *learner) find() []clause {
	// All samples are tried first, so that those which fail can stop a clause from growing over them.
	unrefuted := slices.DeleteFunc(l.samples(), func(params []attempt.Number) bool { return l.refutedAt(l.quick, params) })
	clauses, alone := l.learnAt(unrefuted, nil, true)
	if slices.ContainsFunc(clauses, l.isBroad) {
		alone = slices.DeleteFunc(alone, func(params []attempt.Number) bool { return !isSpecial(params) })
	}
	clauses, _ = l.learnAt(alone, clauses, false)
	return clauses
}

// learnAt adds clauses for the samples at which the pair holds. It returns those that it has put off.
func (l *learner) learnAt(samples [][]attempt.Number, clauses []clause, typicalOnly bool) (_ []clause, alone [][]attempt.Number) {
	var spurned []clause
	setbacks := 0
	for _, params := range samples {
		if len(clauses) == maxClauses || setbacks == maxSetbacks || len(spurned) == maxSpurned || l.series.Closing() {
			break
		}
		p, ok := l.pointAt(params)
		if !ok || slices.ContainsFunc(slices.Concat(clauses, spurned), func(c clause) bool { return c.contains(p) }) ||
			!l.quick.Meaningful(l.substitute(l.source.Clone(), params)) {
			continue
		}
		if l.guesses >= budget.FurtherGuesses && !isSpecial(params) {
			continue
		}
		if typicalOnly && (isSpecial(params) || !l.isTypical(p)) {
			alone = append(alone, params)
			continue
		}
		c, ok := l.learn(clauses, p)
		switch {
		case ok && l.isWorthAdding(clauses, c, p):
			clauses = or(clauses, c)
		case ok:
			spurned = append(spurned, c)
		case !slices.ContainsFunc(l.failing, l.narrowest(p).contains) && !l.isSpent():
			setbacks++
		}
	}
	return clauses, alone
}

// isWorthAdding keeps out the alternatives that would only make a rule harder to read.
func (l *learner) isWorthAdding(clauses []clause, c clause, p point) bool {
	main := slices.IndexFunc(clauses, l.isBroad)
	if l.extras(c) > maxExtras {
		return false
	}
	return main < 0 || len(or(clauses, c)) <= len(clauses) && l.extras(c) == 0 && l.isBroad(c) ||
		l.extras(c) <= l.extras(clauses[main]) && (l.isBroad(c) || l.isSpecial(p) && (len(l.params) == 1 || l.leavesFree(c)))
}

// conclude returns the suggestion for the clauses, or for more if those are proved the weakest.
func (l *learner) conclude(clauses []clause) advice.Suggestion {
	s, _ := l.suggestion(l.tidied(clauses))
	if s.Precondition == nil {
		return s
	}
	if all, proved := l.weakest(clauses); proved {
		shown := l.tidied(all)
		if weakest, whole := l.suggestion(shown); whole && l.losesNothing(all, shown) && l.isDefinite(l.condition(all...)) {
			weakest.Precondition.Weakest = true
			return weakest
		}
	}
	return s
}

// suggestion proves the clauses as one assumption, just as the user will paste it. If that is too
// hard, it does without the last ones, and is not whole.
func (l *learner) suggestion(clauses []clause) (s advice.Suggestion, whole bool) {
	for n := len(clauses); n > 0; n-- {
		c := l.condition(clauses[:n]...)
		source, lines := assuming(l.source, c)
		if r := l.series.Check(source, l.target); r.Verdict.Holds() && c.words != "" && l.series.Meaningful(source) {
			if l.feelsFlushing(c) {
				c.words += attempt.Flushing
			}
			p := &advice.Precondition{Words: c.words, IR: lines}
			for _, s := range l.subjects[:len(l.params)] {
				p.About = append(p.About, s.words)
			}
			return advice.Suggestion{Description: "assume that " + c.words, Source: source, Target: l.target, Assumes: r.Assumes, Precondition: p}, n == len(clauses)
		}
	}
	return s, false
}

// feelsFlushing reports whether a denormal mode may bear on a condition. It has none on bits and
// classes, nor on a comparison with a normal number.
func (l *learner) feelsFlushing(c condition) bool {
	w := newWriter(blank(l.source))
	c.write(w)
	return semantics.MayFlush(l.source) && slices.ContainsFunc(w.written, func(in *ir.Instr) bool {
		if in.Op == "fcmp" {
			bound := in.Args[1]
			return bound.Bits == nil || classOf(attempt.NumberOf(bound.Type, bound.Bits))&(zeros|subnormals) != 0
		}
		return in.Type.Kind == ir.FloatType && in.Op != "fneg" && edit.Intrinsic(in) != "fabs"
	})
}
