package concrete

import (
	"math/big"
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
)

// A shape is what the text of a pair says about the runs that are worth making.
type shape struct {
	// integers lists the parameters that may be counts, and pointers counts those that may overlap.
	integers []int
	pointers int
	// landmarks are the counts that the pair compares with.
	landmarks []int64
	// farthest is the greatest constant at which a counter may start or end.
	farthest int64
	// width is the most iterations of the source that one of the target is likely to do.
	width int64
	// precision is that in which a float counts, or 0.
	precision int
	// words are the constants that values are compared with.
	words []*ir.Value
	// comparesPointers is set if a count may be the distance between two arguments.
	comparesPointers bool
	// nests is set if the source has a loop within a loop.
	nests bool
	// selects is set if it has a select that a phi goes into.
	selects bool
}

// anyCount is above every count that a pair can name.
const anyCount = 1<<63 - 1

func shapeOf(task proof.Task) shape {
	s := shape{landmarks: Landmarks(task.Pair, anyCount), width: 8, precision: countingPrecision(task.Pair), words: constantsOf(task.Pair, compares)}
	for i, p := range task.Source.Params {
		switch {
		case p.Type.Kind == ir.IntType && p.Type.Bits > 1:
			s.integers = append(s.integers, i)
		case p.Type.Kind == ir.PointerType && !p.Attrs.Has("noalias"):
			s.pointers++
		}
	}
	source, target := task.Source, task.Target
	for _, c := range constantsOf(task.Pair, bounds) {
		if n, isCount := countOf(c); isCount {
			s.farthest = max(s.farthest, n, -n)
		}
	}
	s.comparesPointers = source.Has(func(in *ir.Instr) bool {
		return in.Op == "ptrtoint" || in.Op == "icmp" && in.Args[0].Type.Kind == ir.PointerType
	})
	s.selects = source.Has(func(in *ir.Instr) bool {
		return in.Op == "select" && slices.ContainsFunc(in.Args, func(v *ir.Value) bool { return v.Def != nil && v.Def.Op == "phi" })
	})
	s.nests = slices.ContainsFunc(semantics.LoopsOf(task.Source), func(l *semantics.Loop) bool { return len(l.Inner) > 0 })
	lanes := int64(1)
	target.Has(func(in *ir.Instr) bool {
		if in.Type.Kind == ir.VectorType && in.Type.Scalable {
			lanes = max(lanes, int64(in.Type.Len*max(task.Vscale, 1)))
		}
		if in.Op == "add" && in.Args[0].Def != nil && in.Args[0].Def.Op == "phi" {
			if step, isCount := countOf(in.Args[1]); isCount && step <= budget.Ratio {
				s.width = max(s.width, step)
			}
		}
		return false
	})
	const interleaved = 4
	s.width = max(s.width, interleaved*lanes)
	return s
}

// rounds limits the iterations of a loop, so that one which wraps round is given up early.
func (s shape) rounds(count int64) int {
	const widestElement = 16
	if s.farthest > budget.SampledSteps || s.precision > 0 && len(s.integers) == 0 {
		return budget.SampledSteps
	}
	return int(widestElement*(count+4) + 2*s.farthest)
}

// constantsOf lists the scalar operands of the instructions that satisfy test.
func constantsOf(p proof.Pair, test func(*ir.Instr) bool) (all []*ir.Value) {
	p.Has(func(in *ir.Instr) bool {
		for _, arg := range in.Args {
			if arg.Kind == ir.Splat {
				arg = arg.Elems[0]
			}
			if arg.Kind == ir.Scalar && test(in) && !slices.ContainsFunc(all, func(v *ir.Value) bool { return v.Type.Equal(arg.Type) && v.Bits.Cmp(arg.Bits) == 0 }) {
				all = append(all, arg)
			}
		}
		return false
	})
	return all
}

func compares(in *ir.Instr) bool {
	return in.Op == "icmp" || in.Op == "fcmp" || in.Op == "switch" || in.Op == "urem" || in.Call != nil && len(in.Args) == 2
}

// bounds reports whether an instruction's constants may be where a counter starts or ends.
func bounds(in *ir.Instr) bool { return in.Op == "phi" || compares(in) }

// countOf returns an integer constant as a signed number. Narrow counters often run past their sign bit.
func countOf(v *ir.Value) (_ int64, isCount bool) {
	switch {
	case v.Kind != ir.Scalar || v.Type.Kind != ir.IntType || v.Type.Bits > 64:
		return 0, false
	case v.Type.Bits <= 16:
		return v.Bits.Int64(), true
	}
	unused := 64 - v.Type.Bits
	return int64(v.Bits.Uint64()<<unused) >> unused, true
}

// Landmarks lists in order the counts, up to a limit, that the pair compares integers with.
func Landmarks(p proof.Pair, limit int64) (counts []int64) {
	for _, c := range constantsOf(p, compares) {
		if n, isCount := countOf(c); isCount && n > 1 && n <= limit {
			counts = append(counts, n)
		}
	}
	slices.Sort(counts)
	return slices.Compact(counts)
}

// shortened returns a pair whose long constant trip counts are cut down, keeping their remainders, or else
// p. That is another pair, so its runs are only hints.
func shortened(p proof.Pair) proof.Pair {
	const period = 64
	counts := slices.DeleteFunc(constantsOf(p, bounds), func(v *ir.Value) bool { n, _ := countOf(v); return n < 3*period || n > 1<<30 })
	if len(counts) == 0 {
		return p
	}
	// Constants that lie close together, as a count and its multiple of the vector's length do, move alike.
	cut := func(n int64) int64 {
		top := n
		for _, c := range counts {
			if other, _ := countOf(c); other > top && other <= n+period {
				top = other
			}
		}
		return n - (top/period-1)*period
	}
	short := proof.Pair{Source: p.Source.Clone(), Target: p.Target.Clone()}
	short.Has(func(in *ir.Instr) bool {
		for i, arg := range in.Args {
			scalar := arg
			if arg.Kind == ir.Splat {
				scalar = arg.Elems[0]
			}
			if n, _ := countOf(scalar); n >= 3*period && n <= 1<<30 && bounds(in) && in.Op != "switch" {
				in.Args[i] = &ir.Value{Kind: ir.Scalar, Type: scalar.Type, Bits: big.NewInt(cut(n))}
				if arg.Kind == ir.Splat {
					in.Args[i] = &ir.Value{Kind: ir.Splat, Type: arg.Type, Elems: []*ir.Value{in.Args[i]}}
				}
			}
		}
		return false
	})
	return short
}

// countingPrecision returns the greatest precision, up to a float's, in which a loop adds a constant to
// a phi, or the pair converts an integer that it has computed; or else 0.
func countingPrecision(p proof.Pair) (precision int) {
	p.Has(func(in *ir.Instr) bool {
		counts := (in.Op == "fadd" || in.Op == "fsub") && slices.ContainsFunc(in.Args, func(v *ir.Value) bool { return v.Kind == ir.Scalar || v.Kind == ir.Splat }) &&
			slices.ContainsFunc(in.Args, func(v *ir.Value) bool {
				return v.Def != nil && v.Def.Op == "phi" && slices.Contains(v.Def.Args, &in.Value)
			})
		converts := (in.Op == "sitofp" || in.Op == "uitofp") && in.Args[0].Def != nil && in.Args[0].Def.Op != "load" && in.Args[0].Type.Scalar().Bits > 16
		if t := in.Type.Scalar(); counts || converts {
			precision = max(precision, map[ir.FloatKind]int{ir.Half: 11, ir.BFloat: 8, ir.Float: 24}[t.Float])
		}
		return false
	})
	return precision
}
