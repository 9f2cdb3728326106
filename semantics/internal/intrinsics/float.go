package intrinsics

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/nanrule"
	"fpverify/semantics/internal/ops"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// This file holds the arithmetic that the targets share.

// freeNaNs is what LLVM takes for granted when it turns a target's arithmetic into its own, or
// commutes it. The manuals fix the bits of a NaN, and the LangRef does not.
const freeNaNs = "a target's arithmetic may treat NaNs as LLVM's own does"

// freeFlushing is the same for subnormal results, which a denormal mode only allows to be flushed.
const freeFlushing = "a target's arithmetic may flush results as LLVM's own does"

// flushing says when an operation takes subnormals for zero.
type flushing uint8

const (
	byMode    flushing = iota // as the function's denormal mode says
	butHalves                 // the same, but never a half
	never
	always // but never a double
)

func (c *call) flushingOf(t *ir.Type) flushing {
	switch {
	case t.Kind != ir.FloatType, c.flushing == butHalves && t.Float != ir.Half:
		return byMode
	case c.flushing == butHalves, c.flushing == always && t.Float == ir.Double:
		return never
	}
	return c.flushing
}

// flushed returns a number of that type as the call flushes it, unless that is by the mode.
func (c *call) flushed(t *ir.Type, n *smt.Term) *smt.Term {
	if b := c.B; c.flushingOf(t) == always {
		return b.WithSign(b.Ite(b.Is(n, smt.Subnormal), b.Zero(n.Sort), smt.Unsigned(n)), b.Sign(n))
	}
	return n
}

// read returns the number that arithmetic sees in operand i.
func (c *call) read(x val.Lane, i int) *smt.Term {
	switch {
	case c.flushingOf(x.Type) == byMode:
		return ops.Read(c.Site, x, i)
	case c.FlipsZeros():
		return c.WithAnyZeroSign(c.flushed(x.Type, x.Term), i)
	}
	return c.flushed(x.Type, x.Term)
}

// written returns the number that arithmetic leaves in a result of that type.
func (c *call) written(t *ir.Type, n *smt.Term) *smt.Term {
	mode, how := c.DenormalMode(t).Output, c.flushingOf(t)
	switch {
	case how == byMode:
		return c.Flush(n, mode, false, -1)
	case how == always && mode.Active == c.B.True:
		return c.B.Ite(c.Supposing(freeFlushing), c.Flush(n, mode, false, -1), c.flushed(t, n))
	}
	return c.flushed(t, n)
}

// followsMode reports whether the call flushes a result and its operands as LLVM's own operations do.
func (c *call) followsMode(t *ir.Type, x []val.Lane) bool {
	differs := func(t *ir.Type) bool {
		how, mode := c.flushingOf(t), c.DenormalMode(t)
		return how == always || how == never && c.B.Or(mode.Input.Active, mode.Output.Active) != c.B.False
	}
	return !differs(t) && !slices.ContainsFunc(x, func(operand val.Lane) bool { return differs(operand.Type) })
}

// seen is read for an operation that passes its operand on, NaN bits and all.
func (c *call) seen(x val.Lane, i int) val.Lane {
	if n := c.read(x, i); n != x.Term {
		x.Term, x.Encoding = n, nil
	}
	return x
}

// compute applies a formula, and gives a NaN result the bits that the manual says.
func (c *call) compute(t *ir.Type, f ops.Formula, x ...val.Lane) (result val.Lane) {
	if c.followsMode(t, x) {
		result = ops.Compute(c.Site, t, f, x...)
	} else {
		read := make([]*smt.Term, len(x))
		for i := range x {
			read[i] = c.read(x[i], i)
		}
		result = c.UnderNSZ(nanrule.Result(c.Site, t, c.written(t, f(c.Site, read)), x), -1)
	}
	if c.nan != nil && c.B.IsNaN(result.Term) != c.B.False && !c.Has(ir.NNaN) {
		result.NaN = c.chooseNaN(c.Supposing(freeNaNs), result.NaN, c.nan(c, result.NaN.Payload.Width(), x))
	}
	return result
}

// A nanRule gives the NaN that an operation makes of its operands, with a payload of that width.
type nanRule func(c *call, width int, x []val.Lane) val.NaNBits

func (c *call) chooseNaN(cond *smt.Term, x, y val.NaNBits) val.NaNBits {
	b := c.B
	return val.NaNBits{Sign: b.Ite(cond, x.Sign, y.Sign), Quiet: b.Ite(cond, x.Quiet, y.Quiet), Payload: b.Ite(cond, x.Payload, y.Payload)}
}

func (c *call) defaultNaN(negative bool, width int) val.NaNBits {
	return val.NaNBits{Sign: c.B.Truth(negative), Quiet: c.B.True, Payload: c.B.Int(0, width)}
}

// firstOf returns the first operand in those classes, made quiet, or else otherwise.
func (c *call) firstOf(classes softfloat.Class, x []val.Lane, otherwise val.NaNBits) val.NaNBits {
	for _, operand := range slices.Backward(x) {
		if operand.IsFloat() {
			quieted := val.NaNBits{Sign: operand.NaN.Sign, Quiet: c.B.True, Payload: c.B.AlignTop(operand.NaN.Payload, otherwise.Payload.Width())}
			otherwise = c.chooseNaN(c.InClass(operand, classes), quieted, otherwise)
		}
	}
	return otherwise
}

const anyNaN = softfloat.SNaN | softfloat.QNaN

// firstNaN is x86's rule. Its default NaN is negative.
func firstNaN(c *call, width int, x []val.Lane) val.NaNBits {
	return c.firstOf(anyNaN, x, c.defaultNaN(true, width))
}

// anyOperandNaN is x86's rule where the order of the operands is up to the compiler or the chip.
func anyOperandNaN(c *call, width int, x []val.Lane) val.NaNBits {
	bits := firstNaN(c, width, x)
	for i, operand := range x[1:] {
		choice := core.Choice{Kind: core.Order, Index: i + 1, Subject: smt.Unsigned(operand.Term)}
		taken := c.Decide(c.Key.With(c.Tags, -6), choice, smt.Bool, func(v *smt.Term) *smt.Term { return c.B.And(c.Reached, v, c.B.IsNaN(operand.Term)) })
		bits = c.chooseNaN(taken, c.firstOf(anyNaN, []val.Lane{operand}, bits), bits)
	}
	return bits
}

// signallingFirst is Arm's rule, with FPCR.DN and FPCR.AH clear.
func signallingFirst(c *call, width int, x []val.Lane) val.NaNBits {
	return c.firstOf(softfloat.SNaN, x, c.firstOf(anyNaN, x, c.defaultNaN(false, width)))
}

// A formula computes a number from the numbers that an operation reads.
type formula func(c *call, x []*smt.Term) *smt.Term

// math makes a scalar of a formula whose result has the type of the call's lanes.
func math(f formula) scalar {
	return func(c *call, x []val.Lane) val.Lane {
		c.require(c.element().Kind == ir.FloatType)
		return c.compute(c.element(), func(_ *core.Site, x []*smt.Term) *smt.Term { return f(c, x) }, x...)
	}
}

// exact returns the formula of one of LLVM's correctly rounded operations.
func exact(name string) formula {
	return func(c *call, x []*smt.Term) *smt.Term { return ops.RoundedFormula(name)(c.Site, x) }
}

// basic is one of those operations. Where it rounds and flushes as LLVM's does, the rewrite flags apply.
func basic(name string) scalar {
	return func(c *call, x []val.Lane) val.Lane {
		result := math(exact(name))(c, x)
		if c.Rounding == softfloat.NearestEven && c.followsMode(result.Type, x) && isRegroupable(name) {
			c.plain = val.Origin{Op: name, Operands: x, Term: result.Term}
		}
		return result
	}
}

func isRegroupable(op string) bool {
	return slices.Contains([]string{"fadd", "fsub", "fmul", "fdiv", "fma", "fmuladd", "sqrt"}, op)
}

// reversed swaps the operands of a scalar.
func reversed(f scalar) scalar {
	return func(c *call, x []val.Lane) val.Lane { return f(c, []val.Lane{x[1], x[0]}) }
}

// rounding runs a scalar in a rounding mode.
func rounding(m softfloat.Mode, f scalar) scalar {
	return func(c *call, x []val.Lane) val.Lane {
		c.Rounding = m
		return f(c, x)
	}
}

func integral(c *call, x []*smt.Term) *smt.Term { return c.B.Round(x[0], c.Rounding) }

// number returns a constant in the format of another number.
func (c *call) number(like *smt.Term, v float64) *smt.Term {
	return c.B.Number(like.Format(), like.Format().FromFloat64(v))
}

func (c *call) notANumber(like *smt.Term) *smt.Term {
	return c.B.Number(like.Format(), like.Format().NaN())
}

func (c *call) negated(x val.Lane) val.Lane {
	return c.WithSigns(x, c.B.Not(c.B.Sign(x.Term)), c.B.Not(x.NaN.Sign))
}

func (c *call) absolute(x val.Lane) val.Lane { return c.WithSigns(x, c.B.False, c.B.False) }

// extreme returns the lesser or the greater of two numbers, with −0 below +0. It passes over a NaN.
func (c *call) extreme(greatest bool, x, y *smt.Term) *smt.Term {
	b := c.B
	if y.ID < x.ID {
		x, y = y, x
	}
	xWins := b.FLess(x, y)
	if greatest {
		xWins = b.FLess(y, x)
	}
	xWins = b.Or(xWins, b.And(b.And(b.Is(x, smt.Zero), b.Is(y, smt.Zero)), b.Eq(b.Sign(x), b.Truth(!greatest))))
	return b.Ite(b.Or(b.IsNaN(y), xWins), x, y)
}

// unlessNaN returns n if both operands are numbers, and else NaN.
func (c *call) unlessNaN(n, x, y *smt.Term) *smt.Term {
	return c.B.Ite(c.B.Ordered(x, y), n, c.notANumber(n))
}

// holds compares two lanes by a predicate of fcmp.
func (c *call) holds(predicate string, x []val.Lane) *smt.Term {
	return ops.CompareFloats(c.World, predicate, c.ZeroBlind(c.read(x[0], 0)), c.ZeroBlind(c.read(x[1], 1)))
}

// filled returns the lane of the result whose bits are all that one.
func (c *call) filled(bit *smt.Term) val.Lane {
	return c.Decode(c.element(), c.B.SExt(bit, c.Width(c.element())))
}

// whole rounds a number to an integer of that width, and says where it fits.
func (c *call) whole(x *smt.Term, width int, signed bool) (n, fits *smt.Term) {
	b := c.B
	if c.Rounding != softfloat.TowardZero {
		x = b.Round(x, c.Rounding)
	}
	return b.Extract(b.ToInt(x, width+1), 0, width), b.FitsInt(x, width, signed)
}

// saturated is whole with a number that does not fit clamped, and NaN as zero.
func (c *call) saturated(x *smt.Term, width int, signed bool) *smt.Term {
	b := c.B
	n, fits := c.whole(x, width, signed)
	least := b.Int(0, width)
	if signed {
		least = b.MinInt(width)
	}
	return b.Ite(fits, n, b.Ite(b.IsNaN(x), b.Int(0, width), b.Ite(b.Sign(x), least, b.Not(least))))
}

// saturating converts a float to the call's integers.
func saturating(signed bool) scalar {
	return func(c *call, x []val.Lane) val.Lane {
		return c.Integer(c.saturated(c.read(x[0], 0), c.element().Bits, signed))
	}
}

// halfBits converts a float to the bits of a half.
func halfBits(c *call, x []val.Lane) val.Lane {
	half := ir.FloatOf(ir.Half)
	return c.Integer(c.Encode(c.compute(half, func(s *core.Site, x []*smt.Term) *smt.Term {
		return s.B.Convert(s.Format(half), x[0], s.Rounding)
	}, x[0])))
}

// fromHalfBits converts the bits of a half to a float.
func fromHalfBits(c *call, x []val.Lane) val.Lane {
	half := ir.FloatOf(ir.Half)
	c.require(x[0].Term.Width() == c.Width(half))
	return basic("fpext")(c, []val.Lane{c.Decode(half, x[0].Term)})
}

// unflushed runs a scalar that heeds no denormal mode.
func unflushed(f scalar) scalar {
	return func(c *call, x []val.Lane) val.Lane {
		c.flushing = never
		return f(c, x)
	}
}
