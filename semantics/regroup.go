package semantics

import (
	"slices"
	"strconv"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/calls"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/smt"
)

// Under Induction.Regrouped a sum or product with reassoc has no one grouping. It is an uninterpreted
// function, which a proof may treat as associative and commutative. Its partial results shed their value
// flags, and the bits of its NaNs are left open, so a proof that uses it is conditional.

// A Grouping is the operation of such a sum or product.
type Grouping uint8

// The groupings.
const (
	Ungrouped Grouping = iota
	Sum
	Product
	// Minimum and Maximum arise from nnan with nsz, and under Scenario.OpenExtrema.
	Minimum
	Maximum
)

// GroupingOf returns the grouping that an instruction can be part of, and the operands that are in it.
// A minimum or maximum is that only where no operand is NaN, and but for the sign of a zero.
func GroupingOf(in *ir.Instr) (Grouping, []*ir.Value) {
	if in.Type.Scalar().Kind != ir.FloatType || in.Type.Scalar().Bits > 64 {
		return Ungrouped, nil
	}
	switch name := scan.IntrinsicName(scan.CalleeName(in)); {
	case in.Op == "select":
		return selectedExtremum(in), in.Args[1:]
	case extrema[name] != Ungrouped:
		return extrema[name], in.Args
	case in.Flags&ir.Reassoc == 0:
	case in.Op == "fadd", name == "llvm.vector.reduce.fadd":
		return Sum, in.Args
	case in.Op == "fsub":
		return Sum, in.Args[:1]
	case name == "llvm.fmuladd":
		return Sum, in.Args[2:]
	case in.Op == "fmul", name == "llvm.vector.reduce.fmul":
		return Product, in.Args
	}
	return Ungrouped, nil
}

var extrema = map[string]Grouping{
	"llvm.minnum": Minimum, "llvm.minimum": Minimum, "llvm.minimumnum": Minimum, "llvm.vector.reduce.fmin": Minimum, "llvm.vector.reduce.fminimum": Minimum,
	"llvm.maxnum": Maximum, "llvm.maximum": Maximum, "llvm.maximumnum": Maximum, "llvm.vector.reduce.fmax": Maximum, "llvm.vector.reduce.fmaximum": Maximum,
}

// selectedExtremum returns what a select takes of the two floats that its condition compares.
func selectedExtremum(in *ir.Instr) Grouping {
	test := in.Args[0].Def
	if test == nil || test.Op != "fcmp" {
		return Ungrouped
	}
	straight, crossed := in.Args[1] == test.Args[0] && in.Args[2] == test.Args[1], in.Args[1] == test.Args[1] && in.Args[2] == test.Args[0]
	switch order := test.Pred[1:]; {
	case straight == crossed, !slices.Contains([]string{"lt", "le", "gt", "ge"}, order):
		return Ungrouped
	case straight == (order[0] == 'l'):
		return Minimum
	}
	return Maximum
}

var groupingNames = [...]string{Sum: "a regrouped sum", Product: "a regrouped product", Minimum: core.MinimumName, Maximum: core.MaximumName}

// GroupedBy returns the grouping at the root of a term.
func GroupedBy(t *smt.Term) Grouping {
	for g := Sum; t.Op == smt.OpApply && g <= Maximum; g++ {
		if name := groupingNames[g]; len(t.Func.Name) > len(name) && t.Func.Name[:len(name)] == name {
			return g
		}
	}
	return Ungrouped
}

// Group combines two numbers.
func (w *World) Group(g Grouping, x, y *smt.Term) *smt.Term {
	if g >= Minimum {
		return w.Extremum(g == Maximum, x, y)
	}
	f, operate := x.Format(), smt.Format.Add
	if g == Product {
		operate = smt.Format.Mul
	}
	return w.Apply(smt.Function{
		Name: groupingNames[g] + string(rune('0'+f.Prec)), Result: x.Sort, Marks: core.Input | core.Approximate,
		Guess: func(args []smt.Value) smt.Value {
			result, _ := operate(f, args[0].Bits, args[1].Bits, smt.RNE)
			return smt.Number(f, result)
		},
	}, x, y)
}

// GroupLanes returns the sum or product of some lanes, with the preferred NaN.
func (w *World) GroupLanes(g Grouping, lanes ...Lane) Lane {
	b, x := w.B, Lane{Type: lanes[0].Type, Term: lanes[0].Term, Poison: w.AnyPoison(lanes)}
	for _, y := range lanes[1:] {
		x.Term = w.Group(g, x.Term, y.Term)
	}
	x.NaN = NaNBits{Sign: b.False, Quiet: b.True, Payload: b.Zero(lanes[0].NaN.Payload.Sort)}
	return x
}

// withAnyNaNs lets each lane choose its NaN from a table of which nothing is known. So the target's may be any,
// and differ from one another, while the source can count on none but those that the target has.
func withAnyNaNs(s *core.Site, v Value) Value {
	b, tag := s.B, s.Tag()
	return s.Fill(s.In.Type, func(_ *ir.Type, i int) Lane {
		x, width := v[i], v[i].NaN.Payload.Width()
		choice := core.Choice{Kind: core.RegroupedNaN, Index: -1, Subject: x.Term, Context: x.Term}
		entry := s.Decide(tag.With(i), choice, smt.BitVec(width+2), nil)
		part := func(name string, sort smt.Sort) *smt.Term {
			return s.Apply(smt.Function{Name: name + " of a regrouped NaN" + strconv.Itoa(width), Result: sort, Marks: core.Input}, entry)
		}
		nan := NaNBits{Sign: part("the sign", smt.Bool), Payload: part("the payload", x.NaN.Payload.Sort)}
		nan.Quiet = b.Or(part("the quiet bit", smt.Bool), b.IsZero(nan.Payload))
		return Lane{Type: x.Type, Term: x.Term, Poison: x.Poison, NaN: nan}
	})
}

// regrouped evaluates an instruction of Induction.Regrouped.
func (f *frame) regrouped(s *core.Site) Value {
	in := s.In
	g, operands := GroupingOf(in)
	if g == Ungrouped {
		return f.heeding(in, s.As(nil, func(in *ir.Instr) { in.Flags &^= ir.ValueFlags }).Evaluate())
	}
	if g < Minimum {
		operands = in.Args
	}
	for _, arg := range operands {
		s.Args = append(s.Args, s.Use(arg))
	}
	evaluate := func(s *core.Site) Value {
		v := f.heeding(in, f.grouped(s, g))
		if g >= Minimum {
			return v
		}
		return withAnyNaNs(s, v)
	}
	if in.Call == nil {
		return evaluate(s)
	}
	return calls.WithAttributes(memory.At(s), evaluate)
}

// heeding applies the flags of Induction.Heeded to a result.
func (f *frame) heeding(in *ir.Instr, v Value) Value {
	b, flags := f.B, f.world.Induction.Heeded[in]
	return f.Fill(in.Type, func(_ *ir.Type, i int) Lane {
		x := v[i]
		if flags&ir.NNaN != 0 {
			x = f.PoisonIf(x, b.IsNaN(x.Term))
		}
		if flags&ir.NInf != 0 {
			x = f.PoisonIf(x, b.Is(x.Term, smt.Inf))
		}
		return x
	})
}

func (f *frame) grouped(s *core.Site, g Grouping) Value {
	in, args := s.In, slices.Clone(s.Args)
	switch {
	case len(args) == 1:
		return Value{f.world.GroupLanes(g, args[0]...)}
	case len(args) == 3:
		args = []Value{args[2], s.As(nil, func(in *ir.Instr) { in.Op, in.Args, in.Call = "fmul", in.Args[:2], nil }).Evaluate()}
	case in.Op == "fsub":
		args[1] = s.As(nil, func(in *ir.Instr) { in.Op, in.Args, in.Flags = "fneg", in.Args[1:], 0 }).Evaluate()
	case in.Call != nil && g < Minimum:
		return Value{f.world.GroupLanes(g, append(Value{args[0][0]}, args[1]...)...)}
	}
	return s.Fill(in.Type, func(_ *ir.Type, i int) Lane { return f.world.GroupLanes(g, args[0][i], args[1][i]) })
}

func (w *World) isRegrouped(in *ir.Instr) bool {
	return w.Induction != nil && w.Induction.Regrouped[in]
}
