package intrinsics

import (
	"fmt"

	"fpverify/internal/float/elementary"
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/smt"
)

// An estimate is a function that belongs to the chip: the same for both runs, and any that keeps
// within the manual's error. So a proof holds on every chip.

// foldedEstimates is what LLVM takes for granted when it folds an estimate.
const foldedEstimates = "the true value may stand for a target's estimate of a constant"

// A root is the function that is estimated, times a factor, rounded toward zero or else upward.
type root func(b *smt.Builder, factor, x *smt.Term, m softfloat.Mode) *smt.Term

func reciprocal(b *smt.Builder, factor, x *smt.Term, m softfloat.Mode) *smt.Term {
	return b.FDiv(factor, x, m)
}

func squareRoot(b *smt.Builder, factor, x *smt.Term, m softfloat.Mode) *smt.Term {
	return b.FMul(factor, b.Sqrt(x, m), m)
}

func reciprocalRoot(b *smt.Builder, factor, x *smt.Term, m softfloat.Mode) *smt.Term {
	inner := softfloat.TowardZero
	if m == softfloat.TowardZero {
		inner = softfloat.Upward
	}
	return b.FDiv(factor, b.Sqrt(x, inner), m)
}

// estimate returns the chip's value of f at x, within a relative error. Zeros, infinities and
// invalid operands give what the exact function does. instruction names the chip's function.
func (c *call) estimate(instruction string, f root, x *smt.Term, relative float64) *smt.Term {
	b := c.B
	exact, magnitude := f(b, c.number(x, 1), x, softfloat.NearestEven), b.FAbs(x)
	least := f(b, c.number(x, 1-relative), magnitude, softfloat.TowardZero)
	greatest := f(b, c.number(x, 1+relative), magnitude, softfloat.Upward)
	guess := b.FAbs(c.Unknown(fmt.Sprint("the chip's ", instruction, core.Detail, x.Format()), x.Sort, x))
	within := b.Ite(b.FLessEq(least, guess), b.Ite(b.FLess(greatest, guess), greatest, guess), least)
	return b.Ite(b.IsNaN(exact), exact, b.WithSign(within, b.Sign(x)))
}

// ulp is the relative error that covers one unit in the last place.
func ulp(x *smt.Term) float64 { return 1 / float64(uint64(1)<<(x.Format().Prec-1)) }

// unbounded returns the chip's value of a function whose error is not modelled. It is no NaN.
func (c *call) unbounded(x *smt.Term) *smt.Term {
	f := smt.Function{Name: fmt.Sprint("the chip's ", c.name, core.Detail, x.Format()), Result: x.Sort, Marks: core.Input | core.Approximate}
	y := c.Apply(f, x)
	return c.B.Ite(c.B.IsNaN(y), c.B.Zero(x.Sort), y)
}

// orFolded returns an estimate, or under the assumption the true value if its operand is a literal.
func (c *call) orFolded(estimate, x *smt.Term, truth func(f softfloat.Format, x softfloat.Bits) softfloat.Bits) *smt.Term {
	if kind := c.In.Args[0].Kind; kind != ir.Scalar && kind != ir.Zero || !x.IsConst() {
		return estimate
	}
	if folded := c.B.Number(x.Format(), truth(x.Format(), x.Value.Bits)); folded != estimate {
		return c.B.Ite(c.Supposing(foldedEstimates), folded, estimate)
	}
	return estimate
}

// elementaryValue returns the correctly rounded function of that name in libm.
func elementaryValue(name string) func(softfloat.Format, softfloat.Bits) softfloat.Bits {
	return func(f softfloat.Format, x softfloat.Bits) softfloat.Bits {
		y, _ := elementary.Eval(name, f, x)
		return y
	}
}

// binaryExponential estimates 2^x.
func binaryExponential(c *call, v []*smt.Term) *smt.Term {
	b, x := c.B, v[0]
	y := b.Ite(b.Is(x, smt.Zero), c.number(x, 1), b.FAbs(c.unbounded(x)))
	y = b.Ite(b.Is(x, smt.Inf), b.Ite(b.Sign(x), b.Zero(x.Sort), x), y)
	return c.orFolded(b.Ite(b.IsNaN(x), x, y), x, elementaryValue("exp2"))
}

// binaryLogarithm estimates log2(x).
func binaryLogarithm(c *call, v []*smt.Term) *smt.Term {
	b, x, f := c.B, v[0], v[0].Format()
	y := b.Ite(b.Or(b.IsNaN(x), b.Sign(x)), c.notANumber(x), b.Ite(b.Is(x, smt.Inf), x, c.unbounded(x)))
	return c.orFolded(b.Ite(b.Is(x, smt.Zero), b.Number(f, f.Neg(f.Inf())), y), x, elementaryValue("log2"))
}
