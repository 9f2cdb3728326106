package intrinsics

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/ops"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// neon follows the pseudocode of the Arm Architecture Reference Manual, as SVE's tables do. FPCR is
// as on entry to a program, but for flushing as the function's denormal mode says.
func neon() []row {
	rows := []row{
		{"neon.{fmin,fmax}{,nm}", "F:FF", each(armExtremum)},
		{"neon.{fmin,fmax}{,nm}p", "F:FF", pairwise(armExtremum)},
		{"neon.{fmin,fmax}{,nm}v", "e:F", reduction(armExtremum)},
		{"neon.faddp", "F:FF", pairwise(basic("fadd"))},
		{"neon.faddv", "e:F", reduction(basic("fadd"))},
		{"neon.addp", "I:II", pairwise(integer((*smt.Builder).Add))},
		{"neon.{famin,famax}", "F:FF", each(armMagnitude)},
		{"{neon,sisd}.fabd", "F:FF", each(armDistance)},
		{"neon.fmulx", "F:FF", each(math(armExtendedProduct))},
		{"neon.{frecps,frsqrts}", "F:FF", each(armStep)},
		{"neon.{frecpe,frsqrte}", "F:F", each(math(armEstimate))},
		{"neon.frecpx", "F:F", each(math(armReciprocalExponent))},
		{"neon.frint{32,64}{x,z}", "F:F", each(math(armRoundToRange))},
		{"neon.{facge,facgt}", "I:FF", each(armCompareMagnitudes)},
		{"{neon,sisd}.fcvtxn", "F:G", each(math(armRoundToOdd))},
		{"neon.vcvtfp2hf", "I:F", each(halfBits)},
		{"neon.vcvthf2fp", "F:I", each(fromHalfBits)},
		{"neon.vcvtfp2fx{s,u}", "I:Fk", each(armToFixed)},
		{"neon.vcvtfx{s,u}2fp", "F:Ik", each(math(armFromFixed))},
		{"neon.tbl{1,2,3,4} neon.tbx{1,2,3,4}", "I:??*", neonLookup},
	}
	for letter, m := range armModes {
		rows = append(rows,
			row{"neon.fcvt" + letter + "s", "I:F", each(rounding(m, saturating(true)))},
			row{"neon.fcvt" + letter + "u", "I:F", each(rounding(m, saturating(false)))})
	}
	return rows
}

var armModes = map[string]softfloat.Mode{
	"a": softfloat.NearestAway, "m": softfloat.Downward, "n": softfloat.NearestEven, "p": softfloat.Upward, "z": softfloat.TowardZero,
}

// pairwise combines neighbours in the two operands, laid end to end.
func pairwise(f scalar) operation {
	return func(c *call) val.Value {
		both := slices.Concat(c.Args...)
		return c.fill(func(i int) val.Lane { return c.apply(f, both[2*i], both[2*i+1]) })
	}
}

func reduction(f scalar) operation {
	return func(c *call) val.Value { return val.Value{c.tree(f, c.Args[0])} }
}

// armExtremum gives NaN for any NaN, or in its "nm" form only for a signalling one or for two.
func armExtremum(c *call, x []val.Lane) val.Lane {
	return math(func(c *call, n []*smt.Term) *smt.Term {
		b, extreme := c.B, c.extreme(c.spells("max"), n[0], n[1])
		if !c.spells("nm") {
			return c.unlessNaN(extreme, n[0], n[1])
		}
		free, signals := ops.NanIfSignalled(c.Site, extreme, x...), b.Or(c.Signalling(x[0]), c.Signalling(x[1]))
		if signals == b.False || c.Has(ir.NNaN) {
			return extreme
		}
		return b.Ite(c.Supposing(freeNaNs), free, b.Ite(signals, c.notANumber(extreme), extreme))
	})(c, x)
}

func armMagnitude(c *call, x []val.Lane) val.Lane {
	return unflushed(math(func(c *call, n []*smt.Term) *smt.Term {
		return c.unlessNaN(c.extreme(c.spells("max"), c.B.FAbs(n[0]), c.B.FAbs(n[1])), n[0], n[1])
	}))(c, x)
}

func armDistance(c *call, x []val.Lane) val.Lane { return c.absolute(basic("fsub")(c, x)) }

func (c *call) zeroTimesInfinity(x, y *smt.Term) *smt.Term {
	b := c.B
	return b.Or(b.And(b.Is(x, smt.Zero), b.Is(y, smt.Inf)), b.And(b.Is(x, smt.Inf), b.Is(y, smt.Zero)))
}

func armExtendedProduct(c *call, x []*smt.Term) *smt.Term {
	b := c.B
	return b.Ite(c.zeroTimesInfinity(x[0], x[1]), b.WithSign(c.number(x[0], 2), b.Xor(b.Sign(x[0]), b.Sign(x[1]))), exact("fmul")(c, x))
}

// armFused is addend + x·y, in that order for its NaN. A quiet addend does not hide an invalid product.
func armFused(c *call, addend, x, y val.Lane) val.Lane {
	c.nan = func(c *call, width int, _ []val.Lane) val.NaNBits {
		invalid := c.B.And(c.zeroTimesInfinity(c.read(x, 0), c.read(y, 1)), c.B.Not(c.Signalling(addend)))
		return c.chooseNaN(invalid, c.defaultNaN(false, width), signallingFirst(c, width, []val.Lane{addend, x, y}))
	}
	return basic("fma")(c, []val.Lane{x, y, addend})
}

// armStep is a step of Newton's method with one rounding: 2 − x·y, or (3 − x·y)/2.
func armStep(c *call, x []val.Lane) val.Lane {
	return math(func(c *call, n []*smt.Term) *smt.Term {
		b, x, y, addend := c.B, n[0], n[1], c.number(n[0], 2)
		invalid := c.zeroTimesInfinity(x, y)
		if c.spells("sqrt") {
			// Halving the greater factor is exact wherever the product counts.
			half, xIsLess := c.number(x, 0.5), b.FLess(b.FAbs(x), b.FAbs(y))
			x, y, addend = b.FMul(b.Ite(xIsLess, y, x), half, softfloat.NearestEven), b.Ite(xIsLess, x, y), c.number(x, 1.5)
		}
		return b.Ite(invalid, addend, b.FMA(x, y, addend, softfloat.NearestEven))
	})(c, []val.Lane{c.negated(x[0]), x[1]})
}

// armEstimate is good to 8 bits.
func armEstimate(c *call, x []*smt.Term) *smt.Term {
	if c.spells("sqrt") {
		return c.estimate("frsqrte", reciprocalRoot, x[0], 1.0/(1<<8))
	}
	return c.estimate("frecpe", reciprocal, x[0], 1.0/(1<<8))
}

// armReciprocalExponent inverts the bits of the exponent, and clears the fraction.
func armReciprocalExponent(c *call, v []*smt.Term) *smt.Term {
	b, x, f := c.B, v[0], v[0].Format()
	exponent := b.Extract(b.ToBits(x), f.Prec-1, f.Exp)
	exponent = b.Ite(b.IsZero(exponent), b.Int(-2, f.Exp), b.Not(exponent))
	return b.Ite(b.IsNaN(x), x, b.FromBits(f, b.Concat(b.Sign(x), exponent, b.Int(0, f.Prec-1))))
}

// armRoundToRange gives the least integer of 32 or 64 bits for whatever does not fit.
func armRoundToRange(c *call, x []*smt.Term) *smt.Term {
	b, width, mode := c.B, 32<<val.Btoi(c.spells("64")), softfloat.NearestEven
	if c.spells("2z") || c.spells("4z") {
		mode = softfloat.TowardZero
	}
	rounded := b.Round(x[0], mode)
	return b.Ite(b.FitsInt(rounded, width, true), rounded, c.number(rounded, -float64(uint64(1)<<(width-1))))
}

func armCompareMagnitudes(c *call, x []val.Lane) val.Lane {
	return c.filled(c.holds("o"+c.words[1][len("fac"):], []val.Lane{c.absolute(x[0]), c.absolute(x[1])}))
}

// armRoundToOdd truncates, and sets the last bit of an inexact result.
func armRoundToOdd(c *call, x []*smt.Term) *smt.Term {
	b, f := c.B, c.Format(c.element())
	short := b.Convert(f, x[0], softfloat.TowardZero)
	odd := b.FromBits(f, b.Or(b.ToBits(short), b.Int(1, f.Width())))
	return b.Ite(b.FLess(b.FAbs(b.Convert(x[0].Format(), short, softfloat.NearestEven)), b.FAbs(x[0])), odd, short)
}

// fixedPoint holds every integer of 64 bits, and every float, at any scale that an operand can ask for.
var fixedPoint = softfloat.Quad

func armToFixed(c *call, x []val.Lane) val.Lane {
	b := c.B
	c.Rounding = softfloat.TowardZero
	scaled := b.Scale(b.Convert(fixedPoint, c.read(x[0], 0), c.Rounding), b.Int(int64(c.constant()), 32), c.Rounding)
	return c.Integer(c.saturated(scaled, c.element().Bits, c.spells("fxs")))
}

func armFromFixed(c *call, x []*smt.Term) *smt.Term {
	b := c.B
	n := b.FromInt(fixedPoint, extended(b, x[0], x[0].Width()+1, c.spells("fxs")), c.Rounding)
	return b.Convert(c.Format(c.element()), b.Scale(n, b.Int(-int64(c.constant()), 32), c.Rounding), c.Rounding)
}

// neonLookup reads a table of up to four vectors. Beyond it tbl gives zero, and tbx its first operand.
func neonLookup(c *call) val.Value {
	last, first := len(c.Args)-1, val.Btoi(c.spells("tbx"))
	c.require(c.In.Args[last].Type.Equal(c.In.Type))
	return c.fill(func(i int) val.Lane {
		beyond := c.Zero(c.element())
		if first > 0 {
			beyond = c.at(c.Args[0], i)
		}
		return c.lookup(slices.Concat(c.Args[first:last]...), c.Args[last][i], beyond)
	})
}
