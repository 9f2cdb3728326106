package precondition

import (
	"slices"

	"fpverify/internal/advice/attempt"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/verdict"
)

const (
	// maxWitnesses bounds the inputs with which the pair is shown to fail outside a precondition.
	maxWitnesses = 6
	// judgingPoints are those by which a witness is chosen.
	judgingPoints = 12
)

// weakest tries to prove that the pair fails wherever the clauses do not hold. That claim has an
// existential quantifier, for which a few witnesses must do. A value that none of them refutes
// gives another witness, or else another clause.
func (l *learner) weakest(clauses []clause) (_ []clause, proved bool) {
	if !isComparable(l.source) || !isComparable(l.target) {
		return clauses, false
	}
	var witnesses []witness
	var refuted []clause // single values, which need no witness
	open := slices.Clone(l.failing)
	l.guesses = 0
	for range maxWitnesses + maxClauses {
		// The known failures come first. Where a few witnesses cannot cover those, no proof is begun.
		for len(open) > 0 {
			w, ok := l.witnessFor(open[0], spread(open[1:], judgingPoints))
			rest := open[1:]
			if ok {
				rest = l.unrefuted(rest, w)
			}
			switch alone := l.narrowest(open[0]); {
			case len(rest) == len(open)-1 && l.isSingle(alone) && isSpecial(open[0].numbers[:len(l.params)]):
				refuted = append(refuted, alone)
			case !ok || len(witnesses) == maxWitnesses || l.series.Closing():
				return clauses, false
			default:
				witnesses = append(witnesses, w)
			}
			open = rest
		}
		r := l.failsOutside(l.series.Brief(), l.condition(slices.Concat(clauses, refuted)...), witnesses, nil)
		params := l.paramsIn(r.Example)
		if r.Verdict != verdict.Invalid || params == nil {
			return clauses, r.Verdict == verdict.Valid
		}
		p, ok := l.pointAt(params)
		if known := len(l.failing); ok && l.refutedAt(l.series.Brief(), params) {
			open = slices.Clone(l.failing[known:])
			continue
		}
		if !ok || len(clauses) >= maxClauses {
			break
		}
		c, ok := l.learn(clauses, p)
		if !ok || !l.isBroad(c) && !l.isSpecial(p) { // a lucky number is no rule
			break
		}
		clauses = or(clauses, c)
	}
	return clauses, false
}

// isDefinite reports whether it is proved that no choice, such as the flush of a result, sways a condition.
// Where one does, an assumption shuts the value out, while failsOutside takes it as admitted.
func (l *learner) isDefinite(c condition) bool {
	w := newWriter(blank(l.source))
	first := c.write(w)
	clear(w.values)
	w.top.Args[0] = w.compare("==", first, c.write(w))
	defined := l.series.Brief().With(func(o *verdict.Options) { o.NoPoisonInputs, o.UndefInputs = true, false })
	return defined.Check(blank(l.source), w.f).Verdict == verdict.Valid
}

// spread returns at most n points, from all parts of the list.
func spread(points []point, n int) (some []point) {
	for i := range min(n, len(points)) {
		some = append(some, points[i*len(points)/min(n, len(points))])
	}
	return some
}

// isSingle reports whether a clause leaves each parameter one value.
func (l *learner) isSingle(c clause) bool {
	return !slices.ContainsFunc(c.sets[:len(l.params)], func(s set) bool { return len(s) != 1 || s[0].lo.Cmp(s[0].hi) != 0 })
}

// isComparable reports whether different bits of the results are a failure, and whether all inputs
// can be written as constants.
func isComparable(f *ir.Function) bool {
	isScalar := func(t *ir.Type) bool { return t.Kind == ir.IntType || attempt.IsNumber(t) }
	for in := range f.Instructions() {
		if in.Flags&ir.RewriteFlags != 0 || len(in.Metadata) > 0 || in.Call != nil && edit.Intrinsic(in) == "" ||
			slices.ContainsFunc(in.Args, func(v *ir.Value) bool { return v.Type.Kind == ir.PointerType }) {
			return false
		}
	}
	return isScalar(f.Ret) && !slices.ContainsFunc(f.Params, func(p *ir.Param) bool { return !isScalar(p.Type) })
}

// failsOutside is valid only if, wherever a condition is false, the pair fails on some witness.
// If params is not nil, that is claimed of those values alone.
//
// A witness fails if the two sides differ under all their choices, or if the target can be poison or
// undefined and the source cannot. Each claim is a pair of its own, whose source returns true. Its
// target must then do so under all choices, unless its source can be undefined.
func (l *learner) failsOutside(s *attempt.Series, c condition, witnesses []witness, params []attempt.Number) verdict.Result {
	begin := func() (claim, test *writer) {
		claim, test = newWriter(blank(l.source)), newWriter(blank(l.source))
		claim.assume(claim.not(c.write(claim)))
		return claim, test
	}
	check := func(claim, test *writer) verdict.Result {
		if params != nil {
			l.substitute(claim.f, params)
			l.substitute(test.f, params)
		}
		return s.Check(claim.f, test.f)
	}
	source, target := l.source.Clone(), l.target.Clone()
	source.Name, target.Name = l.source.Name+".source", l.source.Name+".target"

	claim, test := begin()
	outside, isDefined := begin()
	differs := truth(false)
	for _, w := range witnesses {
		if w.spoils {
			claim.run(target, w)
			isDefined.run(source, w)
			continue
		}
		differs = test.op("or", differs, test.op("freeze", test.compare("!=", test.run(source, w), test.run(target, w))))
	}
	test.top.Args[0] = differs
	r := check(claim, test)
	if r.Verdict == verdict.Valid && len(isDefined.written) > 0 {
		// A value for which the source is poison on a witness may still fail on another input.
		r = verdict.Result{Verdict: check(outside, isDefined).Verdict}
	}
	return r
}

// run calls one side of the pair on a witness, and returns the bits of its result. Where the
// witness is about poison, that is made undefined behaviour.
func (w *writer) run(side *ir.Function, on witness) *ir.Value {
	var args []*ir.Value
	for _, arg := range on.args {
		args = append(args, arg(w))
	}
	side.Linkage, side.CallConv = "internal", ""
	call := edit.Call(w.f, w.top, w.name(), side.Name, side.Ret, args...)
	if call.Call.Callee.Func = side; on.spoils {
		call.Call.RetAttrs = ir.Attrs{{Name: "noundef"}}
	}
	return w.bits(w.note(call))
}
