package precondition

import (
	"math/big"
	"slices"

	"fpverify/internal/advice/attempt"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/verdict"
)

// An operand computes one argument of the pair from the vocabulary's parameters.
type operand func(*writer) *ir.Value

// A witness gives the arguments on which the pair fails, for many values of the parameters.
type witness struct {
	args []operand
	// spoils is set if the target is poison or undefined there, and else the results differ.
	spoils bool
}

// witnessFor starts from the counterexample at a point, and gives each other argument the operand
// that refutes the most of the other points.
func (l *learner) witnessFor(p point, others []point) (best witness, ok bool) {
	if p.inputs == nil {
		return best, false
	}
	for i, input := range p.inputs {
		arg := func(w *writer) *ir.Value { return &w.f.Params[i].Value }
		if v := input.Value; !slices.Contains(l.params, i) {
			arg = fixed(&ir.Value{Kind: ir.Scalar, Type: v.Type, Bits: v.Bits})
			if v.Bits == nil {
				arg = fixed(&ir.Value{Kind: ir.Poison, Type: v.Type})
			}
		}
		best.args = append(best.args, arg)
	}
	if best.spoils = !l.refutes(best, p); best.spoils && !l.refutes(best, p) {
		return best, false
	}
	missed := len(l.unrefuted(others, best))
	for i, param := range l.source.Params {
		for _, arg := range l.operands(param.Type) {
			if missed == 0 || slices.Contains(l.params, i) {
				break
			}
			w := witness{slices.Clone(best.args), best.spoils}
			if w.args[i] = arg; l.refutes(w, p) {
				if n := len(l.unrefuted(others, w)); n < missed {
					best, missed = w, n
				}
			}
		}
	}
	return best, true
}

func fixed(v *ir.Value) operand { return func(*writer) *ir.Value { return v } }

func (l *learner) refutes(w witness, p point) bool {
	return l.failsOutside(l.quick, condition{write: fixed(truth(false))}, []witness{w}, p.numbers[:len(l.params)]).Verdict == verdict.Valid
}

func (l *learner) unrefuted(points []point, w witness) []point {
	return slices.DeleteFunc(slices.Clone(points), func(p point) bool { return l.refutes(w, p) })
}

// operands lists the values of a type at which a fold tends to fail: the special ones, and each
// subject with its opposite and its neighbours.
func (l *learner) operands(t *ir.Type) (list []operand) {
	if !attempt.IsNumber(t) {
		return nil
	}
	for _, s := range l.subjects {
		same := func(w *writer) *ir.Value { return w.converted(w.value(s), t) }
		list = append(list, same)
		if t.Kind == ir.FloatType {
			list = append(list, func(w *writer) *ir.Value { return w.op("fneg", same(w)) })
		}
		for _, step := range []int64{1, -1} {
			list = append(list, func(w *writer) *ir.Value {
				return w.cast("bitcast", t, w.op("add", w.bits(same(w)), edit.Int(ir.IntOf(t.Bits), step)))
			})
		}
	}
	side := ordered(t)[0]
	magnitudes := []*big.Int{side.lo, big.NewInt(1), side.hi, plus(side.hi, -1)}
	if t.Kind == ir.FloatType {
		f := edit.Format(t.Float)
		magnitudes = append(magnitudes, f.One().Big(), f.NaN().Big())
	}
	for _, m := range magnitudes {
		for _, negative := range []bool{false, true} {
			list = append(list, fixed(attempt.Number{Type: t, Negative: negative, Magnitude: m}.Constant()))
		}
	}
	return list
}

// converted returns the number of type t that is nearest to v, and never poison.
func (w *writer) converted(v *ir.Value, t *ir.Type) *ir.Value {
	ops := map[[2]ir.TypeKind][2]string{{ir.FloatType, ir.FloatType}: {"fptrunc", "fpext"}, {ir.IntType, ir.IntType}: {"trunc", "sext"}}
	switch op := ops[[2]ir.TypeKind{v.Type.Kind, t.Kind}]; {
	case v.Type.Kind == ir.IntType && t.Kind == ir.FloatType:
		return w.cast("sitofp", t, v)
	case v.Type.Kind != t.Kind:
		return w.intrinsic("fptosi.sat", t, v)
	case t.Bits < v.Type.Bits:
		return w.cast(op[0], t, v)
	case t.Bits > v.Type.Bits:
		return w.cast(op[1], t, v)
	}
	return w.cast("bitcast", t, v)
}
