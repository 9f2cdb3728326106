package semantics

import (
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/smt"
)

// arithmeticMode holds the ways in which an operation departs from the default rules.
type arithmeticMode struct {
	rounding     softfloat.Mode
	quiets       bool // a NaN result is never signalling
	dropsPayload bool // a NaN result never has an operand's payload
}

// A formula computes a number from the numbers and integers that an operation reads.
type formula func(s *site, x []*smt.Term) *smt.Term

func floatArithmetic() family {
	integral := func(m softfloat.Mode) operation {
		return math(func(s *site, x []*smt.Term) *smt.Term { return s.B.Round(x[0], m) })
	}
	inCurrentMode := math(func(s *site, x []*smt.Term) *smt.Term { return s.B.Round(x[0], s.rounding) })
	return family{
		"fadd":      math(add),
		"fsub":      math(subtract),
		"fmul":      math(multiply),
		"fdiv":      math(floatQuotient),
		"frem":      math(func(s *site, x []*smt.Term) *smt.Term { return s.B.FMod(x[0], x[1]) }),
		"llvm.sqrt": math(squareRoot),
		"llvm.fma":  math(fusedMultiplyAdd),

		"llvm.floor":     integral(softfloat.Downward),
		"llvm.ceil":      integral(softfloat.Upward),
		"llvm.trunc":     integral(softfloat.TowardZero),
		"llvm.round":     integral(softfloat.NearestAway),
		"llvm.roundeven": integral(softfloat.NearestEven),
		"llvm.rint":      inCurrentMode,
		"llvm.nearbyint": inCurrentMode,

		"llvm.ldexp":        math(scale),
		"llvm.fmuladd":      lanewise(multiplyAdd),
		"llvm.canonicalize": lanewise(canonicalize),
		"llvm.frexp":        lanewisePair(frexp),
		"llvm.modf":         lanewisePair(modf),
	}
}

func add(s *site, x []*smt.Term) *smt.Term      { return s.B.FAdd(x[0], x[1], s.rounding) }
func multiply(s *site, x []*smt.Term) *smt.Term { return s.B.FMul(x[0], x[1], s.rounding) }

func subtract(s *site, x []*smt.Term) *smt.Term      { return s.B.FAdd(x[0], s.B.FNeg(x[1]), s.rounding) }
func floatQuotient(s *site, x []*smt.Term) *smt.Term { return s.B.FDiv(x[0], x[1], s.rounding) }
func squareRoot(s *site, x []*smt.Term) *smt.Term    { return s.B.Sqrt(x[0], s.rounding) }
func scale(s *site, x []*smt.Term) *smt.Term         { return s.B.Scale(x[0], x[1], s.rounding) }

func fusedMultiplyAdd(s *site, x []*smt.Term) *smt.Term { return s.B.FMA(x[0], x[1], x[2], s.rounding) }

// math makes a lane-wise operation out of a formula.
func math(f formula) operation {
	return lanewise(func(s *site, x []Lane) Lane { return s.compute(s.in.Type.Scalar(), f, x...) })
}

// compute applies a formula under the rules that all arithmetic shares.
func (s *site) compute(t *ir.Type, f formula, operands ...Lane) Lane {
	first := len(s.Choices)
	read := make([]*smt.Term, len(operands))
	for i, x := range operands {
		read[i] = s.read(x, i)
	}
	number := f(s, read)
	s.describeChoices(first, operands)
	return s.deliver(t, number, operands)
}

// describeChoices tells the choices made in reading operands which other operand they went with.
func (s *site) describeChoices(first int, operands []Lane) {
	for _, c := range s.Choices[first:] {
		if (c.Kind == ZeroSign || c.Kind == Flush) && c.Index >= 0 && len(operands) > 1 && c.Context == nil {
			c.Context = smt.Unsigned(operands[(c.Index+1)%2].Term)
		}
	}
}

// read returns operand i as arithmetic sees it: flushed, and then with the sign that nsz allows.
func (s *site) read(x Lane, i int) *smt.Term {
	n := s.readFlushed(x, i)
	if s.has(ir.NSZ) && x.IsFloat() && !x.partial {
		n = s.B.WithSign(n, s.anyZeroSign(n, i))
	}
	return n
}

func partial(x Lane) Lane {
	x.partial = true
	return x
}

func (s *site) readFlushed(x Lane, i int) *smt.Term {
	if !x.IsFloat() {
		return x.Term
	}
	refusePPC(x.Type)
	return s.flush(x.Term, s.denormalMode(x.Type).input, !s.MayFlushInputs, i)
}

// deliver makes a result of a number: perhaps flushed, and if NaN by the NaN rule.
func (s *site) deliver(t *ir.Type, number *smt.Term, operands []Lane) Lane {
	refusePPC(t)
	number = s.flush(number, s.denormalMode(t).output, false, -1)
	return s.underNSZ(s.nanResult(t, number, operands), -1)
}

func refusePPC(t *ir.Type) {
	if isPPC(t) {
		unsupported("arithmetic on ppc_fp128")
	}
}

func multiplyAdd(s *site, x []Lane) Lane {
	t, tag := x[0].Type, s.tag()
	fused := s.compute(t, fusedMultiplyAdd, x...)
	apart := s.compute(t, add, partial(s.compute(t, multiply, x[0], x[1])), x[2])
	c := Choice{Kind: Fuse, Index: -1, Context: smt.Unsigned(fused.Term)}
	return s.choose(s.decide(tag, c, smt.Bool, func(*smt.Term) *smt.Term { return s.reached }), fused, apart)
}

// canonicalize must flush where either mode does, the input mode first.
func canonicalize(s *site, x []Lane) Lane {
	t := x[0].Type
	refusePPC(t)
	mode := s.denormalMode(t)
	n := s.flush(x[0].Term, mode.input, true, 0)
	if s.has(ir.NSZ) {
		n = s.B.WithSign(n, s.anyZeroSign(n, 0))
	}
	s.quiets = true
	return s.underNSZ(s.nanResult(t, s.flush(n, mode.output, true, -1), x), -1)
}

func frexp(s *site, x []Lane) (fraction, exponent Lane) {
	b, n, t := s.B, s.read(x[0], 0), s.in.Type.Fields[1].Scalar()
	exponent = s.unspecifiedUnless(b.Is(n, smt.Finite), b.SExt(b.Exponent(n), t.Bits), n)
	return s.deliver(x[0].Type, b.Fraction(n), x), exponent
}

func modf(s *site, x []Lane) (fractional, integral Lane) {
	b, n := s.B, s.read(x[0], 0)
	whole := b.Round(n, softfloat.TowardZero)
	rest := b.Ite(b.Is(n, smt.Inf), b.Zero(n.Sort), b.FAdd(n, b.FNeg(whole), softfloat.NearestEven))
	return s.deliver(x[0].Type, b.WithSign(rest, b.Sign(n)), x), s.deliver(x[0].Type, whole, x)
}

// unspecifiedUnless returns the integer n where cond holds, and else any fixed integer.
func (s *site) unspecifiedUnless(cond, n, operand *smt.Term) Lane {
	b, tag := s.B, s.tag()
	if cond == b.True {
		return s.integer(n)
	}
	c := Choice{Kind: Arbitrary, Subject: smt.Unsigned(operand)}
	return s.integer(b.Ite(cond, n, s.decide(tag, c, n.Sort, func(*smt.Term) *smt.Term { return b.And(s.reached, b.Not(cond)) })))
}
