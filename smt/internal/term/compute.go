package term

import (
	"math/big"

	"fpverify/internal/float/softfloat"
)

// Compute returns the value of t's operation on the given argument values. It defines what each
// operation means; t must not be a constant, a variable or an application.
func Compute(t *Term, x, y, z Value) Value {
	switch {
	case t.Op == OpIte:
		if x.Lo != 0 {
			return y
		}
		return z
	case t.Op == OpEq:
		return Truth(x == y)
	case t.Op >= OpWithSign:
		return computeFloat(t, x, y, z)
	case t.Width() <= 64 && t.Args[0].Width() <= 64:
		return Uint(computeWord(t, x.Lo, y.Lo) & mask64(t.Width()))
	}
	return FromBig(computeBig(t, x, y), t.Width())
}

func computeWord(t *Term, x, y uint64) uint64 {
	width := t.Args[0].Width()
	switch t.Op {
	case OpNot:
		return ^x
	case OpAnd:
		return x & y
	case OpXor:
		return x ^ y
	case OpAdd:
		return x + y
	case OpSub:
		return x - y
	case OpMul:
		return x * y
	case OpUDiv:
		if y == 0 {
			return ^y
		}
		return x / y
	case OpURem:
		if y == 0 {
			return x
		}
		return x % y
	case OpShl:
		return x << y
	case OpLShr:
		return x >> y
	case OpAShr:
		return uint64(signed64(x, width) >> y)
	case OpULess:
		return Truth(x < y).Lo
	case OpSLess:
		return Truth(signed64(x, width) < signed64(y, width)).Lo
	case OpConcat:
		return x<<t.Args[1].Width() | y
	case OpExtract:
		return x >> t.Param
	case OpSExt:
		return uint64(signed64(x, width))
	}
	panic("smt: cannot compute " + t.Op.String())
}

func computeBig(t *Term, xv, yv Value) *big.Int {
	width := t.Args[0].Width()
	x, y := xv.Big(), yv.Big()
	switch t.Op {
	case OpNot:
		return x.Not(x)
	case OpAnd:
		return x.And(x, y)
	case OpXor:
		return x.Xor(x, y)
	case OpAdd:
		return x.Add(x, y)
	case OpSub:
		return x.Sub(x, y)
	case OpMul:
		return x.Mul(x, y)
	case OpUDiv:
		if y.Sign() == 0 {
			return y.Not(y)
		}
		return x.Quo(x, y)
	case OpURem:
		if y.Sign() == 0 {
			return x
		}
		return x.Rem(x, y)
	case OpShl:
		return x.Lsh(x, uint(yv.Small(width)))
	case OpLShr:
		return x.Rsh(x, uint(yv.Small(width)))
	case OpAShr:
		return x.Rsh(xv.Signed(width), uint(yv.Small(width)))
	case OpULess:
		return Truth(xv.Less(yv)).Big()
	case OpSLess:
		return Truth(xv.Signed(width).Cmp(yv.Signed(width)) < 0).Big()
	case OpConcat:
		return x.Or(x.Lsh(x, uint(t.Args[1].Width())), y)
	case OpExtract:
		return x.Rsh(x, uint(t.Param))
	case OpSExt:
		return xv.Signed(width)
	}
	panic("smt: cannot compute " + t.Op.String())
}

// scaleLimit is so large that a greater exponent changes the result in no format.
const scaleLimit = 1 << 16

func computeFloat(t *Term, x, y, z Value) Value {
	f, from, mode := t.Format(), t.Args[0].Format(), t.Mode()
	var r softfloat.Bits
	switch t.Op {
	case OpWithSign:
		if r = x.Bits; f.Sign(r) != (y.Lo != 0) && !f.IsNaN(r) {
			r = f.Neg(r)
		}
	case OpClass:
		return Truth(from.Classify(x.Bits)&softfloat.Class(t.Param) != 0)
	case OpFLess:
		return Truth(from.Less(x.Bits, y.Bits))
	case OpToBits:
		return x
	case OpFromBits:
		return Number(f, x.Bits)
	case OpFAdd:
		r, _ = f.Add(x.Bits, y.Bits, mode)
	case OpFMul:
		r, _ = f.Mul(x.Bits, y.Bits, mode)
	case OpFDiv:
		r, _ = f.Div(x.Bits, y.Bits, mode)
	case OpFMA:
		r, _ = f.FMA(x.Bits, y.Bits, z.Bits, mode)
	case OpSqrt:
		r, _ = f.Sqrt(x.Bits, mode)
	case OpFMod:
		r, _ = f.Mod(x.Bits, y.Bits)
	case OpRemainder:
		r, _ = f.Remainder(x.Bits, y.Bits)
	case OpRound:
		r, _ = f.RoundToIntegral(x.Bits, mode)
	case OpConvert:
		r, _ = f.Convert(from, x.Bits, mode)
	case OpFromInt:
		r = fromInt(f, x, t.Args[0].Width(), mode)
	case OpToInt:
		return toInt(from, x.Bits, t.Width())
	case OpScale:
		width := t.Args[1].Width()
		n := y.Small(scaleLimit)
		if y.Bit(width - 1) {
			n = -1 - y.Complement(width).Small(scaleLimit)
		}
		r, _ = f.Scale(x.Bits, n, mode)
	case OpFraction:
		r, _ = f.Frexp(x.Bits)
	case OpExponent:
		_, e := from.Frexp(x.Bits)
		return Int(int64(e), ExponentBits)
	default:
		panic("smt: cannot compute " + t.Op.String())
	}
	return Value{Bits: r}
}

func fromInt(f softfloat.Format, n Value, width int, mode softfloat.Mode) (r softfloat.Bits) {
	negative := n.Bit(width - 1)
	switch {
	case !negative && n == Uint(n.Lo):
		r, _ = f.FromUint64(false, n.Lo, mode)
	case width <= 64:
		r, _ = f.FromUint64(true, -uint64(signed64(n.Lo, width)), mode)
	default:
		r, _ = f.FromInt(n.Signed(width), mode)
	}
	return r
}

func toInt(f softfloat.Format, x softfloat.Bits, width int) Value {
	if f.IsNaN(x) || f.IsInf(x) {
		return Value{}
	}
	if width > 64 {
		n := f.ToInt(x)
		if v := FromBig(n, width); v.Signed(width).Cmp(n) == 0 {
			return v
		}
		return Value{}
	}
	magnitude, ok := f.ToUint64(x)
	limit := uint64(1) << (width - 1)
	switch {
	case ok && f.Sign(x) && magnitude <= limit:
		return Uint(-magnitude & mask64(width))
	case ok && magnitude < limit:
		return Uint(magnitude)
	}
	return Value{}
}
