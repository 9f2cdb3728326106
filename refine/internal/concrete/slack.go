package concrete

import (
	"math"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/refine/internal/fastmath"
	"fpverify/semantics"
	"fpverify/smt"
)

// foldedUlps allows for a constant that several others were folded into.
const foldedUlps = 2

// A slack bounds how far the floats of a concrete run lie from their real values. A licence may move a
// result by that much, which cancellation can make far more than its own rounding.
type slack struct {
	values *smt.Evaluation
	// inexact holds the operations that rounded.
	inexact map[*semantics.Origin]bool
	known   map[*semantics.Origin]float64
}

func (s *slack) number(x semantics.Lane) float64 {
	return x.Term.Format().Float64(s.values.Of(x.Term).Bits)
}

// of returns the bound for a lane, which is infinite or NaN if none is known.
func (s *slack) of(x semantics.Lane) float64 {
	o := x.Origin()
	if o == nil || !x.IsFloat() {
		return 0
	}
	bound, known := s.known[o]
	if !known {
		var largest float64
		bound, largest = s.inherited(o)
		ulps := 0.0
		if o.Instr != nil {
			ulps = fastmath.Tolerance(o.Instr)
			// A constant may have been rounded when it was folded.
			if slices.ContainsFunc(o.Instr.Args, func(v *ir.Value) bool { return v.Kind != ir.Local && v.Type.Scalar().Kind == ir.FloatType }) {
				ulps += foldedUlps
			}
		}
		if s.inexact[o] {
			ulps += float64(len(o.Operands))
		}
		if f := x.Term.Format(); ulps > 0 {
			bound += ulps * math.Ldexp(max(largest, math.Abs(s.number(x)), f.Float64(f.MinNormal())), 1-f.Prec)
		}
		s.known[o] = bound
	}
	return bound
}

// inherited returns what an operation makes of its operands' slack, and a limit on its partial results.
func (s *slack) inherited(o *semantics.Origin) (bound, largest float64) {
	var sizes, slacks []float64
	for _, x := range o.Operands {
		if x.IsFloat() && !s.values.Holds(x.Poison) {
			sizes, slacks = append(sizes, math.Abs(s.number(x))), append(slacks, s.of(x))
			bound += slacks[len(slacks)-1]
		}
	}
	product := func(n int) (size, slack float64) {
		size = 1
		for i := range n {
			size, slack = size*sizes[i], size*slacks[i]+slack*(sizes[i]+slacks[i])
		}
		return size, slack
	}
	switch op := strings.TrimPrefix(o.Op, "vector.reduce."); {
	case op == "fadd" || op == "fsub":
		for _, size := range sizes {
			largest += size
		}
	case op == "fmul":
		largest, bound = product(len(sizes))
	case (op == "fma" || op == "fmuladd") && len(sizes) == 3:
		largest, bound = product(2)
		bound += slacks[2]
	case bound == 0, op == "select", op == "fneg", op == "fpext", op == "fptrunc", op == "fabs", strings.Contains(op, "min"), strings.Contains(op, "max"):
	case op == "fdiv" && len(sizes) == 2:
		bound = (slacks[0] + sizes[0]/sizes[1]*slacks[1]) / max(sizes[1]-slacks[1], 0)
	case op == "sqrt":
		bound = math.Sqrt(bound)
	default:
		bound = math.Inf(1)
	}
	return bound, largest
}
