package intrinsics

import (
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/ops"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// nvptx follows NVIDIA's PTX manual. The words of a name are the instruction's modifiers: a rounding
// mode, ftz, sat and relu. The function's denormal mode plays no part.
func nvptx() []row {
	const modes = ".{rn,rz,rm,rp}"
	return []row{
		{"add" + modes + ".d add" + modes + "{,.ftz}{,.sat}.f", "F:FF", ptxMath(exact("fadd"))},
		{"mul" + modes + "{.d,.f,.ftz.f}", "F:FF", ptxMath(exact("fmul"))},
		{"div" + modes + "{.d,.f,.ftz.f}", "F:FF", ptxMath(exact("fdiv"))},
		{"fma" + modes + ".d fma" + modes + "{,.ftz}{,.sat}.f fma.rn{,.ftz}{,.sat,.relu}", "F:FFF", ptxMath(exact("fma"))},
		{"sqrt" + modes + "{.d,.f,.ftz.f} sqrt.f", "F:F", ptxMath(exact("sqrt"))},
		{"rcp" + modes + "{.d,.f,.ftz.f}", "F:F", ptxMath(func(c *call, x []*smt.Term) *smt.Term {
			return c.B.FDiv(c.number(x[0], 1), x[0], c.Rounding)
		})},
		{"{ceil,floor,trunc,round}{.d,.f,.ftz.f}", "F:F", ptxMath(integral)},
		{"saturate{.d,.f,.ftz.f}", "F:F", ptxMath(func(_ *call, x []*smt.Term) *smt.Term { return x[0] })},
		{"fabs{,.ftz}", "F:F", ptxMath(func(c *call, x []*smt.Term) *smt.Term { return c.B.FAbs(x[0]) })},
		{"neg", "F:F", ptxMath(func(c *call, x []*smt.Term) *smt.Term { return c.B.FNeg(x[0]) })},
		{"{fmin,fmax}.d {fmin,fmax}{,.ftz}{,.nan}{,.xorsign.abs}{,.f}", "F:FF", ptx(ptxExtremum)},

		{"rcp.approx.ftz.f", "F:F", ptxEstimate(reciprocal, 1)},
		{"sqrt.approx{,.ftz}.f", "F:F", ptxEstimate(squareRoot, 1)},
		{"rsqrt.approx{,.ftz}.f", "F:F", ptxEstimate(reciprocalRoot, 2)},
		{"ex2.approx{,.ftz}{,.f}", "F:F", ptxMath(binaryExponential)},
		{"lg2.approx{,.ftz}.f", "F:F", ptxMath(binaryLogarithm)},

		{"d2{i,ui,ll,ull}" + modes + " f2{i,ui,ll,ull}" + modes + "{,.ftz}", "I:F", ptx(ptxToInteger)},
		{"{i,ll}2{f,d}" + modes, "F:I", ptxMath(exact("sitofp"))},
		{"{ui,ull}2{f,d}" + modes, "F:I", ptxMath(exact("uitofp"))},
		{"d2f" + modes + "{,.ftz} f2{f16,bf16}.{rn,rz}{,.relu}", "F:G", ptxMath(exact("fptrunc"))},
		{"f2h.rn", "I:F", ptx(halfBits)},
		{"d2i.{lo,hi}", "I:F", each(func(c *call, x []val.Lane) val.Lane {
			c.require(c.Width(x[0].Type) == 2*c.element().Bits)
			return c.Integer(c.B.Extract(c.Encode(x[0]), c.element().Bits*val.Btoi(c.says("hi")), c.element().Bits))
		})},
		{"lohi", "F:II", each(func(c *call, x []val.Lane) val.Lane { // its "i2d" reads as a type
			c.require(c.Width(c.element()) == 2*x[0].Type.Bits)
			return c.Decode(c.element(), c.B.Concat(x[1].Term, x[0].Term))
		})},
	}
}

// ptx applies the modifiers that every instruction shares. A NaN result may have any payload.
func ptx(f scalar) operation {
	return func(c *call) val.Value {
		switch {
		case c.says("rz", "trunc"):
			c.Rounding = softfloat.TowardZero
		case c.says("rm", "floor"):
			c.Rounding = softfloat.Downward
		case c.says("rp", "ceil"):
			c.Rounding = softfloat.Upward
		}
		if c.says("ftz") {
			c.require(c.element().Float != ir.Double)
			c.flushing = always
		} else if c.name != "sqrt.f" { // the one that follows the function's mode
			c.flushing = never
		}
		defer func(model core.NaNModel) { c.NaN = model }(c.NaN)
		c.NaN = core.AnyPayload
		return each(f)(c)
	}
}

// ptxMath clamps a formula's result to [+0, 1] under sat, where NaN gives +0, and from +0 up under relu.
func ptxMath(f formula) operation {
	return ptx(math(func(c *call, x []*smt.Term) *smt.Term {
		b, n := c.B, f(c, x)
		zero, one := b.Zero(n.Sort), c.number(n, 1)
		switch {
		case c.says("sat", "saturate"):
			return b.Ite(b.FLess(zero, n), b.Ite(b.FLess(one, n), one, n), zero)
		case c.says("relu"):
			return b.Ite(b.FLessEq(n, zero), zero, n)
		}
		return n
	}))
}

func ptxEstimate(f root, ulps float64) operation {
	return ptxMath(func(c *call, x []*smt.Term) *smt.Term { return c.estimate(c.name, f, x[0], ulps*ulp(x[0])) })
}

// canonicalNaN has every bit set but the sign.
func canonicalNaN(c *call, width int, _ []val.Lane) val.NaNBits {
	return val.NaNBits{Sign: c.B.False, Quiet: c.B.True, Payload: c.B.Int(-1, width)}
}

func ptxExtremum(c *call, v []val.Lane) val.Lane {
	if c.element().Float != ir.Double {
		c.nan = canonicalNaN
	}
	return math(func(c *call, x []*smt.Term) *smt.Term {
		b, greatest := c.B, c.says("fmax")
		n := c.extreme(greatest, x[0], x[1])
		if c.says("xorsign") {
			n = b.WithSign(c.extreme(greatest, b.FAbs(x[0]), b.FAbs(x[1])), b.Xor(c.SignBit(v[0]), c.SignBit(v[1])))
		}
		if c.says("nan") {
			return c.unlessNaN(n, x[0], x[1])
		}
		if free := ops.NanIfSignalled(c.Site, n, v...); free != n {
			return b.Ite(c.Supposing(freeNaNs), free, n)
		}
		return n
	})(c, v)
}

// ptxToInteger saturates. NaN gives zero between types of 32 bits, and else only the top bit.
func ptxToInteger(c *call, x []val.Lane) val.Lane {
	b, width := c.B, c.element().Bits
	n := c.saturated(c.read(x[0], 0), width, !c.spells("2u"))
	if width == 64 || x[0].Type.Float == ir.Double {
		n = b.Ite(b.IsNaN(x[0].Term), b.MinInt(width), n)
	}
	return c.Integer(n)
}
