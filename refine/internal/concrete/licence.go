package concrete

import (
	"math"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/refine/internal/fastmath"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A rounding is an operation of a concrete run whose result is not the real one.
type rounding struct {
	op       string
	operands [2]smt.Value
}

// roundingsOf returns those of a run with the sizes of their results, and notes them in s.
func (s *slack) roundingsOf(run *semantics.Run) map[rounding]float64 {
	found, values := map[rounding]float64{}, s.values
	for _, step := range run.Steps {
		if !values.Holds(step.Reached) {
			continue
		}
		for _, x := range step.Value {
			o := x.Origin()
			if o == nil || !x.IsFloat() || values.Holds(x.Poison) {
				continue
			}
			f := x.Term.Format()
			apply := func(op string, operate func(softfloat.Format, softfloat.Bits, softfloat.Bits, softfloat.Mode) (softfloat.Bits, softfloat.Flags), p, q smt.Value) smt.Value {
				result, flags := operate(f, p.Bits, q.Bits, smt.RNE)
				if flags != 0 || f.IsNaN(result) || f.IsInf(result) {
					if op != "fdiv" && q.Less(p) {
						p, q = q, p
					}
					found[rounding{op, [2]smt.Value{p, q}}], s.inexact[o] = math.Abs(f.Float64(result)), true
				}
				return smt.Value{Bits: result}
			}
			operand := func(i int) smt.Value { return values.Of(o.Operands[min(i, len(o.Operands)-1)].Term) }
			switch op := strings.TrimPrefix(o.Op, "vector.reduce."); op {
			case "fadd", "fmul":
				operate, all := map[string]func(softfloat.Format, softfloat.Bits, softfloat.Bits, softfloat.Mode) (softfloat.Bits, softfloat.Flags){"fadd": softfloat.Format.Add, "fmul": softfloat.Format.Mul}[op], operand(0)
				for i := 1; i < len(o.Operands); i++ {
					all = apply(op, operate, all, operand(i))
				}
			case "fsub":
				apply("fadd", softfloat.Format.Add, operand(0), smt.Value{Bits: f.Neg(operand(1).Bits)})
			case "fdiv":
				apply(op, softfloat.Format.Div, operand(0), operand(1))
			case "fma", "fmuladd":
				apply("fadd", softfloat.Format.Add, apply("fmul", softfloat.Format.Mul, operand(0), operand(1)), operand(2))
			default:
				narrows := op == "fptrunc" && s.number(x) != s.number(o.Operands[0])
				if narrows || o.Instr != nil && o.Instr.Call != nil && !isExactFunction(op) {
					found[rounding{op, [2]smt.Value{operand(0), operand(1)}}], s.inexact[o] = math.Abs(s.number(x)), true
				}
			}
		}
	}
	return found
}

func isExactFunction(name string) bool {
	return slices.ContainsFunc([]string{"fabs", "min", "max", "copysign", "floor", "ceil", "trunc", "round", "rint", "nearbyint", "masked."}, func(stem string) bool {
		return strings.Contains(name, stem)
	})
}

// beyondLicence returns those of the broken obligations of a concrete run that no rewrite flag mends.
// Where neither run rounds, both compute over the reals. Otherwise the results must be far apart, and
// nothing may turn a small difference into a large one. unexplained is set if one that is left out is
// more than a small difference.
func beyondLicence(e *proof.Encoding, values *smt.Evaluation, broken []proof.Obligation) (_ []proof.Obligation, unexplained bool) {
	s := &slack{values, map[*semantics.Origin]bool{}, map[*semantics.Origin]float64{}}
	source, target := s.roundingsOf(e.Src), s.roundingsOf(e.Tgt)
	alike, largest := !e.Has(func(in *ir.Instr) bool { return fastmath.Tolerance(in) > 0 }), 1.0
	for _, sides := range [][2]map[rounding]float64{{source, target}, {target, source}} {
		for r, size := range sides[0] {
			if _, shared := sides[1][r]; !shared {
				alike, largest = false, max(largest, size)
			}
		}
	}
	approximates := e.Has(func(in *ir.Instr) bool { return in.Flags&ir.AFn != 0 && in.Call != nil || fastmath.Tolerance(in) > 0 })
	reloads := reloadsOf(e.Src, values)
	amplified := (!alike || len(source) > 0 || foldsConstants(e.Pair)) && e.Has(func(in *ir.Instr) bool { return amplifies(in, reloads) })
	broken = slices.DeleteFunc(broken, func(o proof.Obligation) bool {
		if o.Observation == nil {
			unexplained = unexplained || amplified
			return amplified
		}
		from, to := o.Lanes()
		unsure := approximates && (from.Marks()|o.Observation.When.Marks)&semantics.Approximate != 0
		if !from.IsFloat() || values.Holds(to.Poison) {
			unexplained = unexplained || unsure || amplified || !alike
			return unsure || amplified || !alike
		}
		x, y := s.number(from), s.number(to)
		isFar := math.Abs(x-y) > 2*(s.of(from)+s.of(to))
		if !alike {
			isFar = isFar && math.Abs(x-y) > math.Ldexp(max(largest, math.Abs(x)), -min(from.Term.Format().Prec/3, 7)) && !math.IsInf(y, 0)
		}
		unexplained = unexplained || isFar && (unsure || amplified)
		return unsure || amplified || !isFar
	})
	return broken, unexplained
}

// foldsConstants reports whether the target's arithmetic has a constant, other than zero, that the source's lacks.
func foldsConstants(p proof.Pair) bool {
	isFlagged := func(in *ir.Instr) bool { return in.Flags&ir.RewriteFlags != 0 }
	given := constantsOf(proof.Pair{Source: p.Source, Target: p.Source}, isFlagged)
	return slices.ContainsFunc(constantsOf(p, isFlagged), func(c *ir.Value) bool {
		isGiven := slices.ContainsFunc(given, func(v *ir.Value) bool { return v.Bits.Cmp(c.Bits) == 0 })
		return !isGiven && c.Type.Kind == ir.FloatType && c.Bits.Sign() != 0 && int(c.Bits.TrailingZeroBits()) < c.Type.Bits-1
	})
}

// reloadsOf returns the loads that read a part of a float which their run has computed and stored.
func reloadsOf(run *semantics.Run, values *smt.Evaluation) map[*ir.Instr]bool {
	reloads, stored := map[*ir.Instr]bool{}, map[[2]uint64]bool{}
	for _, a := range run.Accesses(0, semantics.MaxTerms) {
		if a.Type == nil || !values.Holds(a.When) {
			continue
		}
		object, offset := values.Of(a.Object).Lo, values.Of(a.Offset).Lo
		for i := range values.Of(a.Bytes).Lo {
			if at := [2]uint64{object, offset + i}; a.Writes {
				stored[at] = isComputed(a.Instr.Args[0], reloads)
			} else if stored[at] {
				reloads[a.Instr] = true
			}
		}
	}
	return reloads
}

func isComputed(v *ir.Value, reloads map[*ir.Instr]bool) bool {
	return v.Type.Scalar().Kind == ir.FloatType && v.Def != nil && (v.Def.Op != "load" || reloads[v.Def]) && !strings.HasSuffix(v.Def.Op, "itofp")
}

// amplifies reports whether an instruction may turn a difference in rounding into any other.
func amplifies(in *ir.Instr, reloads map[*ir.Instr]bool) bool {
	switch {
	case reloads[in]:
		return in.Type.Scalar().Kind != ir.FloatType
	case in.Op == "fdiv":
		return isComputed(in.Args[1], reloads) && in.Args[1].Def.Op != "shufflevector"
	case in.Op == "fcmp", in.Op == "frem", in.Op == "bitcast", strings.HasPrefix(in.Op, "fpto"):
	case in.Call == nil:
		return false
	case slices.ContainsFunc([]string{"fabs", "fma", "fmuladd", "reduce", "min", "max", "masked", "sqrt"}, func(stem string) bool { return strings.Contains(in.Call.Callee.Name, stem) }):
		return false
	}
	return slices.ContainsFunc(in.Args, func(v *ir.Value) bool { return isComputed(v, reloads) })
}
