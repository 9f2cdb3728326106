package intrinsics

import (
	"slices"

	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// This file holds the integer operations that the targets share. They are modelled because folds of
// floating-point code pass through them.

type binary func(b *smt.Builder, x, y *smt.Term) *smt.Term

func integer(f binary) scalar {
	return func(c *call, x []val.Lane) val.Lane { return c.Integer(f(c.B, x[0].Term, x[1].Term)) }
}

func and(b *smt.Builder, x, y *smt.Term) *smt.Term    { return b.And(x, y) }
func or(b *smt.Builder, x, y *smt.Term) *smt.Term     { return b.Or(x, y) }
func andNot(b *smt.Builder, x, y *smt.Term) *smt.Term { return b.And(x, b.Not(y)) }

func extended(b *smt.Builder, x *smt.Term, width int, signed bool) *smt.Term {
	if signed {
		return b.SExt(x, width)
	}
	return b.ZExt(x, width)
}

// highProduct returns the upper half of a product.
func highProduct(signed bool) binary {
	return func(b *smt.Builder, x, y *smt.Term) *smt.Term {
		n := x.Width()
		return b.Extract(b.Mul(extended(b, x, 2*n, signed), extended(b, y, 2*n, signed)), n, n)
	}
}

// clamped narrows a signed integer, with saturation to a signed or an unsigned range.
func clamped(b *smt.Builder, x *smt.Term, width int, signed bool) *smt.Term {
	low, least := b.Extract(x, 0, width), b.Int(0, width)
	if signed {
		least = b.MinInt(width)
	}
	return b.Ite(b.Eq(extended(b, low, x.Width(), signed), x), low, b.Ite(b.TopBit(x), least, b.Not(least)))
}

// shifted shifts by a count of any width. One that is too great shifts every bit out.
func shifted(b *smt.Builder, shift binary, x, count *smt.Term) *smt.Term {
	n := x.Width()
	count = b.ZExt(count, max(n, count.Width()))
	all := shift(b, shift(b, x, b.Int(int64(n-1), n)), b.Int(1, n))
	return b.Ite(b.ULess(count, b.Int(int64(n), count.Width())), shift(b, x, b.Extract(count, 0, n)), all)
}

// signOf returns the top bit of an integer or a float.
func (c *call) signOf(x val.Lane) val.Lane {
	if x.IsFloat() {
		return c.derived(c.SignBit(c.UnderNSZ(x, 0)), x)
	}
	return c.derived(c.B.TopBit(x.Term), x)
}

// signMask gathers the top bits of a vector's lanes.
func signMask(c *call) val.Value {
	c.require(len(c.Args[0]) <= c.In.Type.Bits)
	var bits []*smt.Term
	for _, x := range slices.Backward(c.Args[0]) {
		bits = append(bits, c.signOf(x).Term)
	}
	return val.Value{c.derived(c.B.ZExt(c.B.Concat(bits...), c.In.Type.Bits), c.Args[0]...)}
}
