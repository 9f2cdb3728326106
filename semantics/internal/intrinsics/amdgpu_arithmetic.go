package intrinsics

import (
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// amdArithmetic follows AMD's instruction set manuals. They do not fix the bits of every NaN, and
// the generations differ, so those follow the LangRef.
func amdArithmetic() []row {
	return []row{
		{"fmul.legacy", "F:FF", each(math(func(c *call, x []*smt.Term) *smt.Term {
			return c.B.Ite(c.eitherIsZero(x), c.legacyZero(x[0]), exact("fmul")(c, x))
		}))},
		{"fma.legacy", "F:FFF", each(math(func(c *call, x []*smt.Term) *smt.Term {
			return c.B.Ite(c.eitherIsZero(x), exact("fadd")(c, []*smt.Term{c.legacyZero(x[0]), x[2]}), exact("fma")(c, x))
		}))},
		{"fmed3", "F:FFF", each(amdMedian)},
		{"fract", "F:F", each(math(amdFraction))},
		{"frexp.mant", "F:F", each(math(func(c *call, x []*smt.Term) *smt.Term { return c.B.Fraction(x[0]) }))},
		{"frexp.exp", "I:F", each(func(c *call, x []val.Lane) val.Lane {
			b, n, width := c.B, c.read(x[0], 0), c.element().Bits
			return c.Integer(b.Ite(b.Is(n, smt.Finite), b.SExt(b.Exponent(n), width), b.Int(0, width)))
		})},
		{"class", "I:Fn", each(amdClass)},
		{"cube{id,ma,sc,tc}", "F:FFF", each(math(amdCube))},

		{"cvt.off", "F:n", each(math(func(c *call, x []*smt.Term) *smt.Term {
			c.require(x[0].Width() >= 4)
			n := c.B.FromInt(c.Format(c.element()), c.B.Extract(x[0], 0, 4), c.Rounding)
			return c.B.FMul(n, c.number(n, 1.0/16), c.Rounding)
		}))},
		{"cvt.pkrtz", "F:GG", func(c *call) val.Value {
			c.Rounding = softfloat.TowardZero
			return c.fill(func(i int) val.Lane { return c.apply(basic("fptrunc"), c.at(slices.Concat(c.Args...), i)) })
		}},

		{"rcp", "F:F", each(amdEstimate(amdReciprocal))},
		{"rsq", "F:F", each(amdEstimate(amdReciprocalRoot))},
		{"sqrt", "F:F", each(amdEstimate(amdRoot))},
		{"exp2", "F:F", each(amdEstimate(binaryExponential))},
		{"log", "F:F", each(amdEstimate(binaryLogarithm))},
		{"sin cos", "F:F", each(math(amdTurns))},
	}
}

func (c *call) eitherIsZero(x []*smt.Term) *smt.Term {
	return c.B.Or(c.B.Is(x[0], smt.Zero), c.B.Is(x[1], smt.Zero))
}

// legacyZero is what a legacy product makes of a zero factor. It stands for that operand, so nsz applies.
func (c *call) legacyZero(like *smt.Term) *smt.Term {
	if c.FlipsZeros() {
		return c.WithAnyZeroSign(c.B.Zero(like.Sort), -1)
	}
	return c.B.Zero(like.Sort)
}

// generation returns the major version of the function's processor, as 9 for gfx90a, or else 0.
func (c *call) generation() (major int) {
	if cpu := c.Function.Attrs.Get("target-cpu"); cpu != nil && strings.HasPrefix(cpu.Text, "gfx") {
		digits, _, generic := strings.Cut(cpu.Text[len("gfx"):], "-")
		if !generic {
			digits = digits[:max(0, len(digits)-2)]
		}
		major, _ = strconv.Atoi(digits)
	}
	return major
}

// heedsSignals reports whether the function runs in IEEE mode, where a signalling NaN wins a minimum.
// Shaders do not by default, and from GFX12 on there is no such mode.
func (c *call) heedsSignals() bool {
	if c.generation() >= 12 {
		return false
	}
	if mode := c.Function.Attrs.Get("amdgpu-ieee"); mode != nil {
		return mode.Text == "true"
	}
	return !strings.HasPrefix(c.Function.CallConv, "amdgpu_") || c.Function.CallConv == "amdgpu_kernel" || strings.HasPrefix(c.Function.CallConv, "amdgpu_gfx")
}

// amdMedian gives min(min(x, y), z) if an operand is NaN. It puts −0 below +0, as the chips do by the
// account of LLVM's maintainers, though the manual's pseudocode takes them for equal.
func amdMedian(c *call, v []val.Lane) val.Lane {
	return math(func(c *call, n []*smt.Term) *smt.Term {
		b, x, y, z := c.B, n[0], n[1], n[2]
		nan, heeds := c.notANumber(x), b.Truth(c.heedsSignals())
		least := b.Ite(b.And(heeds, b.Or(c.Signalling(v[0]), c.Signalling(v[1]))), nan, c.extreme(false, x, y))
		least = b.Ite(b.And(heeds, c.Signalling(v[2])), nan, c.extreme(false, least, z))
		median := c.extreme(true, c.extreme(false, x, y), c.extreme(false, c.extreme(true, x, y), z))
		return b.Ite(b.Or(b.IsNaN(x), b.IsNaN(y), b.IsNaN(z)), least, median)
	})(c, v)
}

// amdFraction is x − floor(x), kept below 1.
func amdFraction(c *call, x []*smt.Term) *smt.Term {
	b, f := c.B, x[0].Format()
	rest, most := b.FAdd(x[0], b.FNeg(b.Round(x[0], softfloat.Downward)), c.Rounding), b.Number(f, f.NextDown(f.One()))
	return b.Ite(b.FLess(most, rest), most, rest)
}

func amdClass(c *call, x []val.Lane) val.Lane {
	const classes = 10 // numbered as by llvm.is.fpclass
	b, mask := c.B, x[1].Term
	if c.require(mask.Width() >= classes); mask.IsConst() {
		return c.Integer(c.InClass(x[0], softfloat.Class(mask.Value.Lo%(1<<classes))))
	}
	found := b.False
	for bit := range classes {
		found = b.Or(found, b.And(b.Bit(mask, bit), c.InClass(x[0], 1<<bit)))
	}
	return c.Integer(found)
}

// amdCube finds the face of a cube that a direction points at: its number, twice the major axis, or
// a coordinate on the face.
func amdCube(c *call, v []*smt.Term) *smt.Term {
	b, x, y, z := c.B, v[0], v[1], v[2]
	onFace := func(axis int) *smt.Term {
		negative := b.FLess(v[axis], b.Zero(x.Sort))
		switch c.name {
		case "cubeid":
			return b.Ite(negative, c.number(x, float64(2*axis+1)), c.number(x, float64(2*axis)))
		case "cubema":
			return b.FAdd(v[axis], v[axis], c.Rounding)
		case "cubesc":
			return [...]*smt.Term{b.Ite(negative, z, b.FNeg(z)), x, b.Ite(negative, b.FNeg(x), x)}[axis]
		}
		return [...]*smt.Term{b.FNeg(y), b.Ite(negative, b.FNeg(z), z), b.FNeg(y)}[axis]
	}
	atLeast := func(p, q *smt.Term) *smt.Term { return b.FLessEq(b.FAbs(q), b.FAbs(p)) }
	return b.Ite(b.And(atLeast(z, x), atLeast(z, y)), onFace(2), b.Ite(atLeast(y, x), onFace(1), onFace(0)))
}

// amdEstimate always flushes floats.
func amdEstimate(f formula) scalar {
	return func(c *call, x []val.Lane) val.Lane {
		if c.element().Float == ir.Float {
			c.flushing = always
		}
		return math(f)(c, x)
	}
}

// amdError is one unit in the last place, and for a double 2²⁹ of them.
func (c *call) amdError(x *smt.Term) float64 {
	if c.element().Float == ir.Double {
		return ulp(x) * (1 << 29)
	}
	return ulp(x)
}

func amdReciprocalRoot(c *call, x []*smt.Term) *smt.Term {
	return c.estimate("rsq", reciprocalRoot, x[0], c.amdError(x[0]))
}

// amdRoot is correctly rounded for a half, where LLVM uses it for its own sqrt.
func amdRoot(c *call, x []*smt.Term) *smt.Term {
	if c.element().Float == ir.Half {
		return exact("sqrt")(c, x)
	}
	return c.estimate("sqrt", squareRoot, x[0], c.amdError(x[0]))
}

func amdReciprocal(c *call, x []*smt.Term) *smt.Term {
	b, tag := c.B, c.Tag()
	y := c.orFolded(c.estimate("rcp", reciprocal, x[0], c.amdError(x[0])), x[0], func(f softfloat.Format, x softfloat.Bits) softfloat.Bits {
		y, _ := f.Div(f.One(), x, softfloat.NearestEven)
		return y
	})
	radicand := c.contractedRoot()
	if radicand == nil {
		return y
	}
	fuses := c.Decide(tag, core.Choice{Kind: core.Fuse, Index: -1, Likely: b.True}, smt.Bool, nil)
	return b.Ite(b.And(c.Supposing("contract lets rcp of a square root become rsq"), fuses), amdReciprocalRoot(c, []*smt.Term{radicand}), y)
}

// contractedRoot returns the number whose square root is the source's operand, if both calls have
// contract and the root need not be exact. Otherwise it returns nil.
func (c *call) contractedRoot() *smt.Term {
	root := c.In.Args[0].Def
	if c.Side != core.Source || c.Repeats || root == nil || c.In.Flags&root.Flags&ir.Contract == 0 || len(root.Args) != 1 || !root.Args[0].Type.Equal(c.In.Type) {
		return nil
	}
	name := scan.IntrinsicName(scan.CalleeName(root))
	loose := root.Flags&ir.AFn != 0 || c.element().Float == ir.Half
	if name != "llvm.amdgcn.sqrt" && (name != "llvm.sqrt" || !loose) {
		return nil
	}
	return c.read(c.Use(root.Args[0])[0], 0)
}

// amdTurns estimates the sine or cosine of an angle in whole turns.
func amdTurns(c *call, v []*smt.Term) *smt.Term {
	b, x := c.B, v[0]
	y := c.orFolded(c.unbounded(x), x, func(f softfloat.Format, x softfloat.Bits) softfloat.Bits {
		halfTurns, _ := f.Add(x, x, softfloat.NearestEven)
		if y := elementaryValue(c.name+"pi")(f, halfTurns); !f.IsZero(y) && !f.IsNaN(y) {
			return y
		}
		return softfloat.Bits{}
	})
	return b.Ite(b.Is(x, smt.Finite), y, c.notANumber(x))
}
