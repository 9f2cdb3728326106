package term

import "math/big"

// Truth returns the constant condition.
func (b *Builder) Truth(v bool) *Term {
	if v {
		return b.True
	}
	return b.False
}

// Int returns n as a bit-vector constant.
func (b *Builder) Int(n int64, width int) *Term { return b.Const(BitVec(width), Int(n, width)) }

// BigInt returns n as a bit-vector constant.
func (b *Builder) BigInt(n *big.Int, width int) *Term {
	return b.Const(BitVec(width), FromBig(n, width))
}

// Zero returns the constant of that sort with no bit set.
func (b *Builder) Zero(s Sort) *Term { return b.Const(s, Value{}) }

// MinInt returns the least signed integer of that width.
func (b *Builder) MinInt(width int) *Term { return b.Const(BitVec(width), Value{}.WithBit(width-1)) }

// Ite returns x where cond holds, and else y.
func (b *Builder) Ite(cond, x, y *Term) *Term {
	switch {
	case cond == b.True || x == y:
		return x
	case cond == b.False:
		return y
	}
	return b.build(OpIte, sameSort(x, y), 0, cond, x, y)
}

// Eq holds where x and y are the same value.
func (b *Builder) Eq(x, y *Term) *Term {
	if x == y {
		return b.True
	}
	sameSort(x, y)
	return b.build(OpEq, Bool, 0, x, y)
}

// Ne holds where x and y are different values.
func (b *Builder) Ne(x, y *Term) *Term { return b.Not(b.Eq(x, y)) }

// IsZero holds where no bit of x is set.
func (b *Builder) IsZero(x *Term) *Term { return b.Eq(x, b.Zero(x.Sort)) }

// Not flips every bit.
func (b *Builder) Not(x *Term) *Term {
	switch {
	case x.Op == OpNot:
		return x.Args[0]
	case x == b.True || x == b.False:
		return b.Truth(x == b.False)
	}
	return b.build(OpNot, x.Sort, 0, x)
}

// And returns the bitwise conjunction; of nothing, true.
func (b *Builder) And(xs ...*Term) *Term {
	all := b.True
	for _, x := range xs {
		switch {
		case all == b.True || x == b.False:
			all = x
		case all != b.False && x != b.True && x != all:
			all = b.build(OpAnd, sameSort(all, x), 0, all, x)
		}
	}
	return all
}

// Or returns the bitwise disjunction; of nothing, false.
func (b *Builder) Or(xs ...*Term) *Term {
	none := b.True
	for _, x := range xs {
		none = b.And(none, b.Not(x))
	}
	return b.Not(none)
}

// Implies holds unless x holds and y does not.
func (b *Builder) Implies(x, y *Term) *Term { return b.Not(b.And(x, b.Not(y))) }

// Xor returns the bitwise difference.
func (b *Builder) Xor(x, y *Term) *Term { return b.binary(OpXor, x, y) }

// Add returns the wrapping sum.
func (b *Builder) Add(x, y *Term) *Term { return b.binary(OpAdd, x, y) }

// Sub returns the wrapping difference.
func (b *Builder) Sub(x, y *Term) *Term { return b.binary(OpSub, x, y) }

// Neg returns the two's complement.
func (b *Builder) Neg(x *Term) *Term { return b.Sub(b.Zero(x.Sort), x) }

// Abs returns the magnitude of a signed integer.
func (b *Builder) Abs(x *Term) *Term { return b.Ite(b.TopBit(x), b.Neg(x), x) }

// Mul returns the wrapping product.
func (b *Builder) Mul(x, y *Term) *Term { return b.binary(OpMul, x, y) }

// UDiv returns the unsigned quotient.
func (b *Builder) UDiv(x, y *Term) *Term { return b.binary(OpUDiv, x, y) }

// URem returns the unsigned remainder.
func (b *Builder) URem(x, y *Term) *Term { return b.binary(OpURem, x, y) }

// Shl shifts left.
func (b *Builder) Shl(x, y *Term) *Term { return b.binary(OpShl, x, y) }

// LShr shifts zeros in from the left.
func (b *Builder) LShr(x, y *Term) *Term { return b.binary(OpLShr, x, y) }

// AShr shifts the sign in from the left.
func (b *Builder) AShr(x, y *Term) *Term { return b.binary(OpAShr, x, y) }

// ULess compares unsigned integers.
func (b *Builder) ULess(x, y *Term) *Term { sameSort(x, y); return b.build(OpULess, Bool, 0, x, y) }

// SLess compares signed integers.
func (b *Builder) SLess(x, y *Term) *Term { sameSort(x, y); return b.build(OpSLess, Bool, 0, x, y) }

// ULessEq compares unsigned integers.
func (b *Builder) ULessEq(x, y *Term) *Term { return b.Not(b.ULess(y, x)) }

// SLessEq compares signed integers.
func (b *Builder) SLessEq(x, y *Term) *Term { return b.Not(b.SLess(y, x)) }

// Concat joins bit-vectors, the highest first.
func (b *Builder) Concat(parts ...*Term) *Term {
	low := parts[len(parts)-1]
	for i := len(parts) - 2; i >= 0; i-- {
		low = b.build(OpConcat, BitVec(parts[i].Width()+low.Width()), 0, parts[i], low)
	}
	return low
}

// Extract returns width bits of x, from bit low upward.
func (b *Builder) Extract(x *Term, low, width int) *Term {
	switch {
	case low < 0 || width < 1 || low+width > x.Width() || x.Sort.IsFloat():
		panic("smt: extract out of range")
	case width == x.Width():
		return x
	}
	return b.build(OpExtract, BitVec(width), int32(low), x)
}

// Bit returns bit i of x.
func (b *Builder) Bit(x *Term, i int) *Term { return b.Extract(x, i, 1) }

// TopBit returns the highest bit of x.
func (b *Builder) TopBit(x *Term) *Term { return b.Bit(x, x.Width()-1) }

// ZExt extends x with zeros, or cuts it, to that width.
func (b *Builder) ZExt(x *Term, width int) *Term {
	if width <= x.Width() {
		return b.Extract(x, 0, width)
	}
	return b.Concat(b.Int(0, width-x.Width()), x)
}

// SExt extends x with its sign, or cuts it, to that width.
func (b *Builder) SExt(x *Term, width int) *Term {
	if width <= x.Width() {
		return b.Extract(x, 0, width)
	}
	return b.build(OpSExt, BitVec(width), 0, x)
}

// AlignTop drops low bits of x, or appends zeros, to reach that width.
func (b *Builder) AlignTop(x *Term, width int) *Term {
	if width <= x.Width() {
		return b.Extract(x, x.Width()-width, width)
	}
	return b.Concat(x, b.Int(0, width-x.Width()))
}

func (b *Builder) binary(op Op, x, y *Term) *Term { return b.build(op, sameSort(x, y), 0, x, y) }

func sameSort(x, y *Term) Sort {
	if x.Sort != y.Sort {
		panic("smt: operands of different sorts")
	}
	return x.Sort
}
