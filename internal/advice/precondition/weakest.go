package precondition

import (
	"slices"

	"fpverify/internal/advice/attempt"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/verdict"
)

// maxWitnesses bounds the inputs with which the pair is shown to fail outside a precondition.
const maxWitnesses = 10

// weakest tries to prove that the pair fails wherever the clauses do not hold. That claim has an
// existential quantifier, for which a few witnesses must do. A value that none of them refutes
// gives another witness, or else another clause.
func (l *learner) weakest(clauses []clause) (_ []clause, proved bool) {
	if !isComparable(l.source) || !isComparable(l.target) {
		return clauses, false
	}
	var witnesses [][]verdict.Named
	var refuted []clause // single values, which need no witness
	for range maxWitnesses + maxClauses {
		r := l.series.Brief().Check(l.failsOutside(slices.Concat(clauses, refuted), witnesses))
		params := l.paramsIn(r.Example)
		if r.Verdict != verdict.Invalid || params == nil {
			return clauses, r.Verdict == verdict.Valid
		}
		p, ok := l.pointAt(params)
		if known := len(l.witnesses); ok && l.refutedAt(l.series.Brief(), params) {
			if c := l.narrowest(p); l.isSingle(c) {
				refuted = append(refuted, c)
			}
			if witnesses = append(witnesses, l.witnesses[known:]...); len(witnesses) > maxWitnesses {
				break
			}
			continue
		}
		if !ok || len(clauses) >= maxClauses {
			break
		}
		c, ok := l.learn(l.series.Brief(), p)
		if !ok || !l.isBroad(c) && !l.isSpecial(p) { // a lucky number is no rule
			break
		}
		clauses = or(clauses, c)
	}
	return clauses, false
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

// failsOutside returns a pair that holds only if, outside the clauses, some witness makes the two
// sides differ under all their choices. Poison on either side proves nothing.
func (l *learner) failsOutside(clauses []clause, witnesses [][]verdict.Named) (claim, test *ir.Function) {
	w := newWriter(blank(l.source))
	w.assume(w.op("xor", l.condition(clauses...).write(w), truth(true)))
	claim = w.f

	w = newWriter(blank(l.source))
	sides := [2]*ir.Function{l.source.Clone(), l.target.Clone()}
	sides[0].Name, sides[1].Name = l.source.Name+".source", l.source.Name+".target"
	differs := truth(false)
	for _, witness := range witnesses {
		var results [2]*ir.Value
		for i, side := range sides {
			side.Linkage, side.CallConv = "internal", ""
			call := edit.Call(w.f, w.top, w.name(), side.Name, side.Ret, l.arguments(w, witness)...)
			call.Call.Callee.Func = side
			results[i] = w.cast("bitcast", ir.IntOf(side.Ret.Bits), w.note(call))
		}
		differs = w.op("or", differs, w.op("freeze", w.compare("!=", results[0], results[1])))
	}
	w.top.Args[0] = differs
	return claim, w.f
}

// arguments passes on the vocabulary's parameters, and takes the others from a witness. An input
// that had the magnitude of a parameter follows that parameter.
func (l *learner) arguments(w *writer, witness []verdict.Named) (args []*ir.Value) {
	for i, input := range witness {
		v := input.Value
		arg := &ir.Value{Kind: ir.Scalar, Type: v.Type, Bits: v.Bits}
		if v.Bits == nil {
			arg.Kind = ir.Poison
		}
		for _, place := range l.params {
			param, was := &w.f.Params[place].Value, witness[place].Value
			switch {
			case place == i:
				arg = param
			case slices.Contains(l.params, i) || v.Bits == nil || !v.Type.Equal(was.Type):
			case v.Bits.Cmp(was.Bits) == 0:
				arg = param
			case v.Type.Kind == ir.FloatType && attempt.NumberOf(v.Type, v.Bits).Magnitude.Cmp(attempt.NumberOf(v.Type, was.Bits).Magnitude) == 0:
				arg = w.op("fneg", param)
			}
		}
		args = append(args, arg)
	}
	return args
}
