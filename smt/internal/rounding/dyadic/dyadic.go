// Package dyadic computes exactly with numbers of the form m·2^e. Proofs about rounding are full of
// huge powers of two with short factors, and those need no allocation here.
package dyadic

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
)

// A Num is an odd integer times a power of two, or zero. It is immutable.
type Num struct {
	odd   wide // where long is not nil, only the sign
	zeros int
	long  *big.Int // the odd factor, if it has more than shortBits
}

// shortBits leaves room in a wide for a sum.
const shortBits = 126

// One is 1.
var One = Int(1)

// Int returns n.
func Int(n int64) Num { return short(wide{n >> 63, uint64(n)}, 0) }

// Pow2 returns 2^e.
func Pow2(e int) Num { return Num{odd: wide{0, 1}, zeros: e} }

// FromBig returns n.
func FromBig(n *big.Int) Num { return long(fresh().Set(n), 0) }

// FromFloat returns a finite x.
func FromFloat(x float64) Num {
	fraction, e := math.Frexp(x)
	return Int(int64(fraction * (1 << 53))).Shift(e - 53)
}

// short returns n·2^e.
func short(n wide, e int) Num {
	if n.isZero() {
		return Num{}
	}
	zeros := n.trailingZeros()
	if n = n.shr(uint(zeros)); n.len() > shortBits {
		return long(n.big(), e+zeros)
	}
	return Num{odd: n, zeros: e + zeros}
}

// long returns n·2^e, and keeps n.
func long(n *big.Int, e int) Num {
	zeros := n.TrailingZeroBits()
	if zeros > 0 {
		n.Rsh(n, zeros)
	}
	if n.BitLen() <= shortBits {
		return short(wideOf(n), e+int(zeros))
	}
	return Num{Int(int64(n.Sign())).odd, e + int(zeros), n}
}

// factor returns the odd factor, which the caller must not change.
func (x Num) factor() *big.Int {
	if x.long != nil {
		return x.long
	}
	return x.odd.big()
}

// shifted returns the odd factor times 2^n, as a new big.Int.
func (x Num) shifted(n int) *big.Int {
	if x.long != nil {
		return fresh().Lsh(x.long, uint(n))
	}
	own := x.odd.big()
	return own.Lsh(own, uint(n))
}

// Big returns an integer x as a new big.Int.
func (x Num) Big() *big.Int { return x.shifted(x.zeros) }

// Clamp returns an integer x as an int, or ±2^28 if it lies beyond.
func (x Num) Clamp() int {
	const limit = 28
	if x.Len() > limit {
		return x.Sign() << limit
	}
	return int(x.odd.lo) << x.zeros
}

// Sign returns -1, 0 or 1.
func (x Num) Sign() int { return int(x.odd.hi>>63) | int(x.odd.lo&1) }

// IsZero reports whether x is 0.
func (x Num) IsZero() bool { return x.odd.lo == 0 }

// IsInt reports whether x has no fraction.
func (x Num) IsInt() bool { return x.zeros >= 0 }

// IsPow2 reports whether x is a power of two.
func (x Num) IsPow2() bool { return x.odd == wide{0, 1} && x.long == nil }

// Zeros returns the greatest e for which x/2^e is an integer; 0 for zero.
func (x Num) Zeros() int { return x.zeros }

// Len returns the least n for which |x| < 2^n; 0 for zero.
func (x Num) Len() int {
	if x.long != nil {
		return x.long.BitLen() + x.zeros
	}
	return x.odd.len() + x.zeros
}

// Shift returns x·2^e.
func (x Num) Shift(e int) Num {
	if !x.IsZero() {
		x.zeros += e
	}
	return x
}

// Neg returns -x.
func (x Num) Neg() Num {
	if x.odd = x.odd.neg(); x.long != nil {
		n := new(big.Int).SetBits(x.long.Bits()) // the words are shared
		if x.long = n; x.odd.hi < 0 {
			n.Neg(n)
		}
	}
	return x
}

// Abs returns |x|.
func (x Num) Abs() Num {
	if x.odd.hi < 0 {
		return x.Neg()
	}
	return x
}

// Add returns x + y.
func (x Num) Add(y Num) Num {
	switch {
	case x.IsZero():
		return y
	case y.IsZero():
		return x
	case x.zeros < y.zeros:
		x, y = y, x
	}
	gap := x.zeros - y.zeros
	if x.long == nil && y.long == nil && x.odd.len()+gap <= shortBits {
		return short(x.odd.shl(uint(gap)).add(y.odd), y.zeros)
	}
	sum := x.shifted(gap)
	return long(sum.Add(sum, y.factor()), y.zeros)
}

// Sub returns x - y.
func (x Num) Sub(y Num) Num { return x.Add(y.Neg()) }

// Mul returns x·y.
func (x Num) Mul(y Num) Num {
	switch {
	case x.IsZero() || y.IsZero():
		return Num{}
	case x.IsPow2():
		return y.Shift(x.zeros)
	case y.IsPow2():
		return x.Shift(y.zeros)
	case x.long == nil && y.long == nil && x.odd.len()+y.odd.len() <= shortBits:
		return Num{odd: x.odd.mul(y.odd), zeros: x.zeros + y.zeros}
	}
	return long(fresh().Mul(x.factor(), y.factor()), x.zeros+y.zeros)
}

// Equal reports whether x = y.
func (x Num) Equal(y Num) bool {
	return x == y || x.long != nil && y.long != nil && x.zeros == y.zeros && x.long.Cmp(y.long) == 0
}

// Cmp returns the sign of x - y.
func (x Num) Cmp(y Num) int {
	if x.Sign() != y.Sign() || x.IsZero() {
		return cmp.Compare(x.Sign(), y.Sign())
	}
	if order := cmp.Compare(x.Len(), y.Len()); order != 0 {
		return order * x.Sign()
	}
	return x.Sub(y).Sign()
}

// Less reports whether x < y.
func (x Num) Less(y Num) bool { return x.Cmp(y) < 0 }

// Min returns the lesser of x and y.
func Min(x, y Num) Num {
	if y.Less(x) {
		return y
	}
	return x
}

// Max returns the greater of x and y.
func Max(x, y Num) Num {
	if x.Less(y) {
		return y
	}
	return x
}

// Floor returns the greatest integer that is not above x.
func (x Num) Floor() Num {
	switch {
	case x.IsInt():
		return x
	case x.long == nil:
		return short(x.odd.shr(uint(-x.zeros)), 0)
	}
	return long(fresh().Rsh(x.long, uint(-x.zeros)), 0)
}

// Ceil returns the least integer that is not below x.
func (x Num) Ceil() Num { return x.Neg().Floor().Neg() }

// FloorDiv returns the greatest integer that is not above x/y, for y > 0.
func (x Num) FloorDiv(y Num) Num {
	if x = x.Shift(-y.zeros).Floor(); y.IsPow2() || x.IsZero() {
		return x
	}
	n := x.Big()
	return long(n.Div(n, y.factor()), 0)
}

// CeilDiv returns the least integer that is not below x/y, for y > 0.
func (x Num) CeilDiv(y Num) Num { return x.Neg().FloorDiv(y).Neg() }

// FloorSqrt returns the greatest integer that is not above the root of x ≥ 0.
func (x Num) FloorSqrt() Num {
	n := x.Floor().Big()
	return long(n.Sqrt(n), 0)
}

// Quo returns x/y, where y's odd factor divides x's.
func (x Num) Quo(y Num) Num {
	switch {
	case y.IsPow2() || x.IsZero():
		return x.Shift(-y.zeros)
	case x.long == nil:
		return Num{odd: x.odd.quo(y.odd), zeros: x.zeros - y.zeros}
	}
	return long(fresh().Quo(x.long, y.factor()), x.zeros-y.zeros)
}

// GCD returns the greatest number of which x and y are whole multiples; 0 if both are.
func GCD(x, y Num) Num {
	switch zeros := min(x.zeros, y.zeros); {
	case x.IsZero():
		return y.Abs()
	case y.IsZero():
		return x.Abs()
	case x.Len()-x.zeros == 1 || y.Len()-y.zeros == 1:
		return Pow2(zeros)
	case x.long == nil && y.long == nil:
		return Num{odd: x.odd.abs().gcd(y.odd.abs()), zeros: zeros}
	default:
		// One step of Euclid's algorithm often ends it, or makes both short.
		if x.Len()-x.zeros < y.Len()-y.zeros {
			x, y = y, x
		}
		rest := long(fresh().Rem(x.long, y.factor()), 0)
		if y = y.Shift(-y.zeros); y.long == nil || rest.IsZero() {
			return GCD(y, rest).Shift(zeros)
		}
		return long(fresh().GCD(nil, nil, y.long, rest.factor()), zeros)
	}
}

// Float returns about x.
func (x Num) Float() float64 {
	const digits = 62
	e := x.Len() - digits
	top := x.Shift(-e).Floor()
	return math.Ldexp(float64(int64(top.odd.lo)), top.zeros+e)
}

func (x Num) String() string {
	if x.IsInt() && x.zeros < 8 {
		return x.Big().String()
	}
	return fmt.Sprintf("%vp%d", x.factor(), x.zeros)
}
