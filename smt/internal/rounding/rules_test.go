package rounding

import (
	"testing"

	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/term"
	"fpverify/smt/internal/term/termtest"
)

// A claim writes a theorem that leans on one rule. If miss is set, it goes one step past the rule's
// side condition, and is false.
type claim struct {
	*termtest.Maker
	miss bool
}

func (c claim) power(e int) *term.Term {
	x, _ := c.Narrow.Scale(c.Narrow.One(), e, nearest)
	return c.Number(c.Narrow, x)
}

// upTo is |x| ≤ bound, and below is |x| < bound. Each admits one more value in a near miss.
func (c claim) upTo(x, bound *term.Term) *term.Term {
	if c.miss {
		bound = c.Number(c.Narrow, c.Narrow.NextUp(bound.Value.Bits))
	}
	return c.FLessEq(c.FAbs(x), bound)
}

func (c claim) below(x, bound *term.Term) *term.Term {
	return c.upTo(x, c.Number(c.Narrow, c.Narrow.NextDown(bound.Value.Bits)))
}

func (c claim) either(right, wrong *term.Term) *term.Term {
	return c.Ite(c.Truth(c.miss), wrong, right)
}

func (c claim) between(x *term.Term, lo, hi int) *term.Term {
	return c.And(c.FLessEq(c.power(lo), x), c.FLessEq(x, c.power(hi)))
}

var claims = map[string]func(c claim) (given, holds *term.Term){
	"a short number is exact": func(c claim) (_, _ *term.Term) {
		width := c.Narrow.Prec + 3
		n, limit := c.Var(term.BitVec(width), 1), int64(1)<<c.Narrow.Prec
		return c.ULessEq(n, c.either(c.Int(limit, width), c.Int(limit+1, width))), c.Eq(c.ToInt(c.FromInt(c.Narrow, n, nearest), width), n)
	},
	"a dwarfed addend vanishes": func(c claim) (_, _ *term.Term) {
		return c.And(c.FLessEq(c.power(2), c.X), c.upTo(c.Y, c.power(1-c.Narrow.Prec))), c.Eq(c.FAdd(c.X, c.Y, nearest), c.X)
	},
	"a dwarfed addend keeps its sign": func(c claim) (_, _ *term.Term) {
		zero := c.Literal(0)
		return c.And(c.between(c.X, 2, 3), c.either(c.FLess(zero, c.Y), c.FLessEq(zero, c.Y))), c.FLess(c.X, c.FAdd(c.X, c.Y, softfloat.Upward))
	},
	"a dwarfed addend breaks a product's tie": func(c claim) (_, _ *term.Term) {
		fused := func(mode softfloat.Mode) *term.Term { return c.FMA(c.X, c.Literal(1.5), c.Y, mode) }
		small := c.And(c.FLess(c.FAbs(c.Y), c.power(2-c.Narrow.Prec)), c.either(c.Not(c.Is(c.Y, term.Zero)), c.True))
		return c.And(c.between(c.X, 2, 3), small), c.Eq(fused(nearest), fused(softfloat.NearestAway))
	},
	"a sum does not underflow": func(c claim) (_, _ *term.Term) {
		down := c.FAdd(c.X, c.Y, softfloat.TowardZero)
		return c.below(down, c.power(c.Narrow.MinExp()+1)), c.FEqual(c.FAdd(c.X, c.Y, softfloat.Upward), down)
	},
	"an integer multiple does not underflow": func(c claim) (_, _ *term.Term) {
		times := func(mode softfloat.Mode) *term.Term { return c.FMul(c.X, c.either(c.Literal(3), c.Literal(1.5)), mode) }
		return c.Is(times(softfloat.Upward), term.Subnormal), c.FEqual(times(softfloat.Upward), times(softfloat.Downward))
	},
	"half the least subnormal vanishes": func(c claim) (_, _ *term.Term) {
		return c.And(c.upTo(c.X, c.Literal(0.5)), c.FEqual(c.Y, c.power(leastExp(c.Narrow)))), c.Is(c.FMul(c.X, c.Y, nearest), term.Zero)
	},
	"a normal quotient is no tie": func(c claim) (_, _ *term.Term) {
		q := c.FDiv(c.X, c.Y, nearest)
		return c.either(c.Not(c.Is(q, term.Subnormal|term.Zero)), c.True), c.Eq(q, c.FDiv(c.X, c.Y, softfloat.NearestAway))
	},
	"overflow starts at the last midpoint": func(c claim) (_, _ *term.Term) {
		return c.And(c.Is(c.X, term.Finite), c.below(c.Y, c.power(c.Narrow.MaxExp()-c.Narrow.Prec))), c.Is(c.FAdd(c.X, c.Y, nearest), term.Finite)
	},
	"equal exact results round alike": func(c claim) (_, _ *term.Term) {
		inverse := c.FDiv(c.Literal(1), c.Y, nearest)
		isPower := c.Eq(c.Fraction(c.Y), c.Literal(0.5))
		return c.And(isPower, c.either(c.Is(inverse, term.Finite), c.True)), c.Eq(c.FDiv(c.X, c.Y, nearest), c.FMul(c.X, inverse, nearest))
	},
	"a converted product rounds alike": func(c claim) (_, _ *term.Term) {
		width := 2*c.Narrow.Prec + 2
		convert := func(n *term.Term) *term.Term { return c.FromInt(c.Narrow, n, nearest) }
		n, m := c.SExt(c.Var(term.BitVec(c.Narrow.Prec+1), 1), width), c.ZExt(c.Var(term.BitVec(c.Narrow.Prec), 1), width)
		nonzero := c.And(c.Not(c.IsZero(n)), c.either(c.Not(c.IsZero(m)), c.True))
		return nonzero, c.Eq(c.FMul(convert(n), convert(m), nearest), convert(c.Mul(n, m)))
	},
	"a directed rounding depends on the sign": func(c claim) (_, _ *term.Term) {
		mode := map[bool]softfloat.Mode{false: softfloat.TowardZero, true: softfloat.Upward}[c.miss]
		return c.True, c.Eq(c.FAbs(c.FMul(c.X, c.Literal(3), mode)), c.FAbs(c.FMul(c.X, c.Literal(-3), mode)))
	},
	"a quotient by a small power of two does not underflow": func(c claim) (_, _ *term.Term) {
		by := c.either(c.Literal(1), c.Literal(2))
		return c.Is(c.X, term.Finite), c.FEqual(c.FMul(c.FDiv(c.X, by, nearest), by, nearest), c.X)
	},
	"an even integer comes out of a rounding": func(c claim) (_, _ *term.Term) {
		plus := func(x *term.Term) *term.Term { return c.FAdd(x, c.Ext(c.either(c.Literal(2), c.Literal(1))), nearest) }
		return c.between(c.X, 0, 1), c.FEqual(c.Round(plus(c.Ext(c.X)), nearest), plus(c.Round(c.Ext(c.X), nearest)))
	},
	"a subnormal input has few digits": func(c claim) (_, _ *term.Term) {
		least := leastExp(c.Narrow)
		return c.And(c.FLess(c.Literal(0), c.X), c.below(c.X, c.power(least+1))), c.Eq(c.X, c.power(least))
	},
	"an integer input spans the binades": func(c claim) (_, _ *term.Term) {
		isInteger := c.FEqual(c.Round(c.X, softfloat.TowardZero), c.X)
		return c.And(isInteger, c.below(c.X, c.power(c.Narrow.Prec))), c.FLess(c.X, c.FAdd(c.X, c.Literal(1), nearest))
	},
	"an input that is no integer is small": func(c claim) (_, _ *term.Term) {
		whole := c.power(c.Narrow.Prec - 1)
		last := c.Number(c.Narrow, c.Narrow.NextDown(whole.Value.Bits))
		return c.FLess(c.Round(c.X, softfloat.Downward), c.X), c.FLess(c.X, c.either(whole, last))
	},
	"the fields of an input are free": func(c claim) (_, _ *term.Term) {
		n := c.Var(term.BitVec(8), 1)
		sum := c.Add(c.And(n, c.Int(7, 8)), c.LShr(n, c.Int(5, 8)))
		return c.True, c.ULess(sum, c.either(c.Int(15, 8), c.Int(14, 8)))
	},
	"a tie is even": func(c claim) (_, _ *term.Term) {
		return c.upTo(c.X, c.Literal(2.5)), c.FLessEq(c.Round(c.X, nearest), c.Literal(2))
	},
	"inequalities multiply": func(c claim) (_, _ *term.Term) {
		return c.And(c.between(c.X, 0, 2), c.between(c.Y, 0, 2), c.either(c.FLess(c.X, c.Y), c.FLessEq(c.X, c.Y))), c.FLess(c.FDiv(c.X, c.Y, nearest), c.Literal(1))
	},
	"a count stops past its limit": func(c claim) (_, _ *term.Term) {
		count := c.Int(0, 3)
		for i := range termtest.IntWidth {
			count = c.Add(count, c.ZExt(c.Bit(c.M, i), 3))
		}
		return c.ULess(count, c.either(c.Int(2, 3), c.Int(3, 3))), c.IsZero(c.And(c.M, c.Sub(c.M, c.Int(1, termtest.IntWidth))))
	},
	"a conjunction of bits is exact in the end": func(c claim) (_, _ *term.Term) {
		return c.True, c.Eq(c.Bit(c.And(c.M, c.N), 1), c.And(c.Bit(c.M, 1), c.either(c.Bit(c.N, 1), c.Bit(c.N, 0))))
	},
}

// In the tiny formats, trying every input says whether the claim is true. The proof must agree there,
// and at double.
func TestEachRuleAndItsNearMiss(t *testing.T) {
	t.Parallel()
	for name, state := range claims {
		t.Run(name, func(t *testing.T) {
			for _, f := range []softfloat.Format{{Exp: 4, Prec: 3}, {Exp: 4, Prec: 4}, softfloat.Double} {
				for _, miss := range []bool{false, true} {
					c := claim{termtest.New(term.NewPlainBuilder(), f, softfloat.Quad, 0), miss}
					given, holds := state(c)
					if f != softfloat.Double && (termtest.Breaks(c.Builder, c.Implies(given, holds), 1<<16) != nil) != miss {
						t.Fatalf("in %v with miss=%v, the claim is not what it says", f, miss)
					}
					orders := [][]*term.Term{{given, c.Not(holds)}}
					if f.Prec == 3 { // with the assumption last, the rule meets exponents that are not yet known
						orders = append(orders, []*term.Term{c.Not(holds), given})
					}
					for _, conditions := range orders {
						if model, proved := withoutProbes(newProver(c.Builder, conditions...)); proved == miss || (model != nil) != miss {
							t.Errorf("in %v with miss=%v: proved=%v, model %v", f, miss, proved, model)
						}
					}
				}
			}
		})
	}
}
