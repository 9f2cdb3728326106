package intrinsics

import (
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/nanrule"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// storageFormats converts to and from the formats that live in integers.
func storageFormats() []row {
	return []row{
		{"to", "I:F", ofHalf(halfBits)},
		{"from", "F:I", ofHalf(fromHalfBits)},
		{"to.arbitrary.fp", "I:Fttk", each(toMinifloat)},
		{"from.arbitrary.fp", "F:It", each(fromMinifloat)},
	}
}

// ofHalf serves llvm.convert.to.fp16 and from.fp16, whose last word reads as a type suffix.
func ofHalf(f scalar) operation {
	return func(c *call) val.Value {
		c.require(strings.Contains(scan.CalleeName(c.In), ".fp16"))
		return each(f)(c)
	}
}

// specials says which encodings of a minifloat are no numbers.
type specials uint8

const (
	ieee         specials = iota // the greatest exponent holds the infinities and NaNs
	greatestNaN                  // the greatest magnitude is NaN
	minusZeroNaN                 // what would be −0 is NaN
	noSpecials
)

type minifloat struct {
	exponent, fraction, bias int
	specials                 specials
}

var minifloats = map[string]minifloat{
	"Float8E5M2": {5, 2, 15, ieee}, "Float8E4M3": {4, 3, 7, ieee}, "Float8E3M4": {3, 4, 3, ieee},
	"Float8E4M3FN":   {4, 3, 7, greatestNaN},
	"Float8E5M2FNUZ": {5, 2, 16, minusZeroNaN}, "Float8E4M3FNUZ": {4, 3, 8, minusZeroNaN}, "Float8E4M3B11FNUZ": {4, 3, 11, minusZeroNaN},
	"Float6E3M2FN": {3, 2, 3, noSpecials}, "Float6E2M3FN": {2, 3, 1, noSpecials}, "Float4E2M1FN": {2, 1, 1, noSpecials},
}

func (c *call) minifloat(container *ir.Type) minifloat {
	m, known := minifloats[c.In.Args[1].Name]
	if !known || container.Bits != m.magnitudeBits()+1 {
		unsupported.Raise("format %q in %s", c.In.Args[1].Name, container)
	}
	return m
}

func (m minifloat) magnitudeBits() int { return m.exponent + m.fraction }

// roomy is an IEEE format with the same digits and subnormals, up to a factor of 2^scale, and a
// greater range. A magnitude has the same bits in both.
func (m minifloat) roomy() (f softfloat.Format, scale int64) {
	f = softfloat.Format{Exp: m.exponent + 1, Prec: m.fraction + 1}
	return f, int64(f.Bias() - m.bias)
}

// greatest returns the bits of the greatest finite magnitude.
func (m minifloat) greatest() int64 {
	all := int64(1)<<m.magnitudeBits() - 1
	return all - map[specials]int64{ieee: 1 << m.fraction, greatestNaN: 1}[m.specials]
}

func fromMinifloat(c *call, x []val.Lane) val.Lane {
	b, t, bits, wide := c.B, c.element(), x[0].Term, softfloat.Double
	if c.In.Args[1].Name == "Float8E8M0FNU" && bits.Width() == 8 {
		// It has only an exponent, and no zero.
		power := b.Scale(b.Number(wide, wide.One()), b.Sub(b.ZExt(bits, 16), b.Int(127, 16)), c.Rounding)
		return nanrule.Result(c.Site, t, b.Convert(c.Format(t), b.Ite(b.IsZero(b.Not(bits)), c.notANumber(power), power), c.Rounding), nil)
	}
	m := c.minifloat(x[0].Type)
	roomy, scale := m.roomy()
	sign, magnitude := b.TopBit(bits), b.Extract(bits, 0, m.magnitudeBits())
	n := b.Scale(b.Convert(wide, b.FromBits(roomy, b.ZExt(magnitude, roomy.Width())), c.Rounding), b.Int(scale, 16), c.Rounding)
	nan := b.ULess(b.Int(m.greatest(), magnitude.Width()), magnitude)
	switch m.specials {
	case ieee:
		infinite := b.Eq(magnitude, b.Int(m.greatest()+1, magnitude.Width()))
		n, nan = b.Ite(infinite, b.Number(wide, wide.Inf()), n), b.And(nan, b.Not(infinite))
	case minusZeroNaN:
		nan = b.And(sign, b.IsZero(magnitude))
	}
	n = b.Convert(c.Format(t), b.Ite(nan, c.notANumber(n), b.WithSign(n, sign)), c.Rounding)
	if m.specials != ieee {
		return nanrule.Result(c.Site, t, n, nil)
	}
	operand := val.NaNBits{Sign: sign, Quiet: b.Bit(bits, m.fraction-1), Payload: b.Extract(bits, 0, m.fraction-1)}
	return nanrule.Result(c.Site, t, n, []val.Lane{{Type: t, Term: n, Poison: b.False, NaN: operand}})
}

// toMinifloat saturates, or else overflows to infinity. What the format lacks is poison.
func toMinifloat(c *call, x []val.Lane) val.Lane {
	b, m, n, wide := c.B, c.minifloat(c.element()), x[0].Term, softfloat.Double
	mode := softfloat.Mode(slices.Index(core.RoundingNames[:], c.In.Args[2].Name))
	c.require(slices.Contains(core.RoundingNames[:], c.In.Args[2].Name))
	roomy, scale := m.roomy()
	rounded := b.Convert(roomy, b.Scale(b.Convert(wide, n, mode), b.Int(-scale, 16), mode), mode)
	width, nan, sign := m.magnitudeBits(), b.IsNaN(n), b.Sign(n)
	magnitude, greatest := b.Extract(b.ToBits(b.FAbs(rounded)), 0, width+1), b.Int(m.greatest(), width+1)
	overflows, poison := b.And(b.Not(nan), b.ULess(greatest, magnitude)), b.False
	if c.constant() == 0 {
		if greatest = b.Int(m.greatest()+1, width+1); m.specials != ieee {
			poison = overflows
		}
		if mode != softfloat.NearestEven && mode != softfloat.NearestAway {
			c.Approximates(core.Adds|core.Omits, b.And(c.Reached, overflows, b.Is(n, smt.Finite)), "overflow of a minifloat under directed rounding")
		}
	}
	magnitude = b.Extract(b.Ite(overflows, greatest, magnitude), 0, width)
	chosen := c.Decide(c.Tag(), core.Choice{Kind: core.Arbitrary, Subject: smt.Unsigned(n)}, smt.BitVec(width+1), func(*smt.Term) *smt.Term { return b.And(c.Reached, nan) })
	anyNaN := b.Concat(b.TopBit(chosen), b.Int(-1, width))
	switch m.specials {
	case ieee:
		anyNaN = b.Ite(b.ULess(b.Int(m.greatest()+1, width), b.Extract(chosen, 0, width)), chosen, anyNaN)
	case minusZeroNaN:
		anyNaN, sign = b.MinInt(width+1), b.And(sign, b.Not(b.IsZero(magnitude)))
	case noSpecials:
		poison = b.Or(poison, nan)
	}
	return c.PoisonIf(c.Integer(b.Ite(nan, anyNaN, b.Concat(sign, magnitude))), poison)
}
