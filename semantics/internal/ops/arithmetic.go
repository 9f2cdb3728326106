// Package ops defines the operations that compute values from values, by family.
package ops

import (
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/nanrule"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A Formula computes a number from the numbers and integers that an operation reads.
type Formula func(s *core.Site, x []*smt.Term) *smt.Term

func init() {
	integral := func(m softfloat.Mode) core.Operation {
		return Math(func(s *core.Site, x []*smt.Term) *smt.Term { return s.B.Round(x[0], m) })
	}
	inCurrentMode := Math(func(s *core.Site, x []*smt.Term) *smt.Term { return s.B.Round(x[0], s.Rounding) })
	Define(core.Family{
		"fadd":      {Run: Math(add), Type: "F:FF", Constrained: "rx"},
		"fsub":      {Run: Math(Subtract), Type: "F:FF", Constrained: "rx"},
		"fmul":      {Run: Math(multiply), Type: "F:FF", Constrained: "rx"},
		"fdiv":      {Run: Math(floatQuotient), Type: "F:FF", Constrained: "rx"},
		"frem":      {Run: Math(func(s *core.Site, x []*smt.Term) *smt.Term { return s.B.FMod(x[0], x[1]) }), Type: "F:FF", Constrained: "rx", Libm: "fmod"},
		"llvm.sqrt": {Run: Math(squareRoot), Type: "F:F", Constrained: "rx", Libm: "sqrt"},
		"llvm.fma":  {Run: Math(fusedMultiplyAdd), Type: "F:FFF", Constrained: "rx", Libm: "fma"},

		"llvm.floor":     {Run: integral(softfloat.Downward), Type: "F:F", Constrained: "x", Libm: "floor"},
		"llvm.ceil":      {Run: integral(softfloat.Upward), Type: "F:F", Constrained: "x", Libm: "ceil"},
		"llvm.trunc":     {Run: integral(softfloat.TowardZero), Type: "F:F", Constrained: "x", Libm: "trunc"},
		"llvm.round":     {Run: integral(softfloat.NearestAway), Type: "F:F", Constrained: "x", Libm: "round"},
		"llvm.roundeven": {Run: integral(softfloat.NearestEven), Type: "F:F", Constrained: "x", Libm: "roundeven"},
		"llvm.rint":      {Run: inCurrentMode, Type: "F:F", Constrained: "rx", Libm: "rint"},
		"llvm.nearbyint": {Run: inCurrentMode, Type: "F:F", Constrained: "rx", Libm: "nearbyint"},

		"llvm.ldexp":        {Run: Math(scale), Type: "F:Fk", Constrained: "rx", Libm: "ldexp scalbn scalbln"},
		"llvm.fmuladd":      {Run: core.Lanewise(multiplyAdd), Type: "F:FFF", Constrained: "rx"},
		"llvm.canonicalize": {Run: core.Lanewise(canonicalize), Type: "F:F"},
		"llvm.frexp":        {Run: core.LanewisePair(frexp), Type: "FI:F", Libm: "frexp"},
		"llvm.modf":         {Run: core.LanewisePair(modf), Type: "FF:F", Libm: "modf"},
	})
}

// Subtract is the formula of fsub.
func Subtract(s *core.Site, x []*smt.Term) *smt.Term {
	return add(s, []*smt.Term{x[0], s.B.FNeg(x[1])})
}

func scale(s *core.Site, x []*smt.Term) *smt.Term { return s.B.Scale(x[0], x[1], s.Rounding) }

// Math makes a lane-wise operation out of a formula.
func Math(f Formula) core.Operation {
	return core.Lanewise(func(s *core.Site, x []val.Lane) val.Lane { return Compute(s, s.In.Type.Scalar(), f, x...) })
}

// Compute applies a formula under the rules that all arithmetic shares.
func Compute(s *core.Site, t *ir.Type, f Formula, operands ...val.Lane) val.Lane {
	first := len(s.Choices)
	read := make([]*smt.Term, len(operands))
	for i, x := range operands {
		read[i] = Read(s, x, i)
	}
	number := f(s, read)
	describeChoices(s, first, operands)
	return deliver(s, t, number, operands)
}

// describeChoices tells the choices made in reading operands which other operand they went with.
func describeChoices(s *core.Site, first int, operands []val.Lane) {
	for _, c := range s.Choices[first:] {
		if (c.Kind == core.ZeroSign || c.Kind == core.Flush) && c.Index >= 0 && len(operands) > 1 && c.Context == nil {
			c.Context = smt.Unsigned(operands[(c.Index+1)%2].Term)
		}
	}
}

// Read returns operand i as arithmetic sees it: flushed, and then with the sign that nsz allows.
func Read(s *core.Site, x val.Lane, i int) *smt.Term {
	n := ReadFlushed(s, x, i)
	if s.FlipsZeros() && x.IsFloat() && !x.Partial {
		n = s.WithAnyZeroSign(n, i)
	}
	return n
}

func partial(x val.Lane) val.Lane {
	x.Partial = true
	return x
}

func ReadFlushed(s *core.Site, x val.Lane, i int) *smt.Term {
	if !x.IsFloat() {
		return x.Term
	}
	refusePPC(x.Type)
	return s.Flush(x.Term, s.DenormalMode(x.Type).Input, !s.MayFlushInputs, i)
}

// deliver makes a result of a number: perhaps flushed, and if NaN by the NaN rule.
func deliver(s *core.Site, t *ir.Type, number *smt.Term, operands []val.Lane) val.Lane {
	refusePPC(t)
	number = s.Flush(number, s.DenormalMode(t).Output, false, -1)
	return s.UnderNSZ(nanrule.Result(s, t, number, operands), -1)
}

func refusePPC(t *ir.Type) {
	if val.IsPPC(t) {
		unsupported.Raise("arithmetic on ppc_fp128")
	}
}

func multiplyAdd(s *core.Site, x []val.Lane) val.Lane {
	t, tag := x[0].Type, s.Tag()
	fused := Compute(s, t, fusedMultiplyAdd, x...)
	apart := Compute(s, t, add, partial(Compute(s, t, multiply, x[0], x[1])), x[2])
	c := core.Choice{Kind: core.Fuse, Index: -1, Context: smt.Unsigned(fused.Term)}
	return s.Choose(s.Decide(tag, c, smt.Bool, func(*smt.Term) *smt.Term { return s.Reached }), fused, apart)
}

// canonicalize must flush where either mode does, the input mode first.
func canonicalize(s *core.Site, x []val.Lane) val.Lane {
	t := x[0].Type
	refusePPC(t)
	mode := s.DenormalMode(t)
	n := s.Flush(x[0].Term, mode.Input, true, 0)
	if s.FlipsZeros() {
		n = s.WithAnyZeroSign(n, 0)
	}
	s.Quiets = true
	return s.UnderNSZ(nanrule.Result(s, t, s.Flush(n, mode.Output, true, -1), x), -1)
}

func frexp(s *core.Site, x []val.Lane) (fraction, exponent val.Lane) {
	b, n, t := s.B, Read(s, x[0], 0), s.In.Type.Fields[1].Scalar()
	exponent = UnspecifiedUnless(s, b.Is(n, smt.Finite), b.SExt(b.Exponent(n), t.Bits), n)
	return deliver(s, x[0].Type, b.Fraction(n), x), exponent
}

func modf(s *core.Site, x []val.Lane) (fractional, integral val.Lane) {
	b, n := s.B, Read(s, x[0], 0)
	whole := b.Round(n, softfloat.TowardZero)
	rest := b.Ite(b.Is(n, smt.Inf), b.Zero(n.Sort), b.FAdd(n, b.FNeg(whole), softfloat.NearestEven))
	return deliver(s, x[0].Type, b.WithSign(rest, b.Sign(n)), x), deliver(s, x[0].Type, whole, x)
}

// UnspecifiedUnless returns the integer n where cond holds, and else any fixed integer.
func UnspecifiedUnless(s *core.Site, cond, n, operand *smt.Term) val.Lane {
	b, tag := s.B, s.Tag()
	if cond == b.True {
		return s.Integer(n)
	}
	c := core.Choice{Kind: core.Arbitrary, Subject: smt.Unsigned(operand)}
	return s.Integer(b.Ite(cond, n, s.Decide(tag, c, n.Sort, func(*smt.Term) *smt.Term { return b.And(s.Reached, b.Not(cond)) })))
}

// InMode returns a formula's number under another rounding mode.
func InMode(s *core.Site, m softfloat.Mode, f Formula, x []*smt.Term) *smt.Term {
	defer func(was softfloat.Mode) { s.Rounding = was }(s.Rounding)
	s.Rounding = m
	return f(s, x)
}

// Rounds holds where a formula's exact result is no value of its format.
func Rounds(s *core.Site, f Formula, x []*smt.Term) *smt.Term {
	return s.B.FLess(InMode(s, softfloat.Downward, f, x), InMode(s, softfloat.Upward, f, x))
}

// RoundedFormula returns the formula of an operation that rounds one exact result, or nil.
func RoundedFormula(name string) Formula {
	switch name {
	case "fadd":
		return add
	case "fsub":
		return Subtract
	case "fmul":
		return multiply
	case "fdiv":
		return floatQuotient
	case "sqrt":
		return squareRoot
	case "fma":
		return fusedMultiplyAdd
	case "ldexp":
		return scale
	case "fpext", "fptrunc":
		return func(s *core.Site, x []*smt.Term) *smt.Term {
			return s.B.Convert(s.Format(s.In.Type.Scalar()), x[0], s.Rounding)
		}
	case "sitofp", "uitofp":
		return func(s *core.Site, x []*smt.Term) *smt.Term {
			n := x[0]
			if name == "uitofp" {
				n = s.B.ZExt(n, n.Width()+1)
			}
			return s.B.FromInt(s.Format(s.In.Type.Scalar()), n, s.Rounding)
		}
	}
	return nil
}
