// Package dyadic computes exactly with numbers of the form m·2^e. Proofs about rounding are full of
// huge powers of two with short factors, and those need no allocation here.
package dyadic

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"math/bits"
)

// A Num is an odd integer times a power of two, or zero. It is immutable.
type Num struct {
	odd   int64 // where long is not nil, only the sign
	zeros int
	long  *big.Int // the odd factor, if it has more than shortBits
}

// shortBits leaves room in an int64 for a sum.
const shortBits = 62

// One is 1.
var One = Int(1)

// Int returns n.
func Int(n int64) Num { return short(n, 0) }

// Pow2 returns 2^e.
func Pow2(e int) Num { return Num{odd: 1, zeros: e} }

// FromBig returns n.
func FromBig(n *big.Int) Num { return long(new(big.Int).Set(n), 0) }

func short(n int64, e int) Num {
	if n == 0 {
		return Num{}
	}
	zeros := bits.TrailingZeros64(uint64(n))
	if n >>= zeros; magnitude(n)>>shortBits != 0 {
		return Num{int64(cmp.Compare(n, 0)), e + zeros, big.NewInt(n)}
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
		return short(n.Int64(), e+int(zeros))
	}
	return Num{int64(n.Sign()), e + int(zeros), n}
}

func magnitude(n int64) uint64 { return uint64(max(n, -n)) }

// fresh returns a zero with room for a usual result, in one allocation.
func fresh() *big.Int {
	n := new(struct {
		big.Int
		room [6]big.Word
	})
	return n.SetBits(n.room[:0])
}

// factor returns the odd factor, which the caller must not change. It may use scratch.
func (x Num) factor(scratch *big.Int) *big.Int {
	if x.long != nil {
		return x.long
	}
	return scratch.SetInt64(x.odd)
}

// Big returns an integer x as a new big.Int.
func (x Num) Big() *big.Int {
	n := fresh()
	return n.Lsh(x.factor(n), uint(x.zeros))
}

// Clamp returns an integer x as an int, or ±2^30 if it lies beyond.
func (x Num) Clamp() int {
	const limit = 30
	if x.Len() > limit {
		return x.Sign() << limit
	}
	return int(x.odd) << x.zeros
}

// Sign returns -1, 0 or 1.
func (x Num) Sign() int { return cmp.Compare(x.odd, 0) }

// IsZero reports whether x is 0.
func (x Num) IsZero() bool { return x.odd == 0 }

// IsInt reports whether x has no fraction.
func (x Num) IsInt() bool { return x.zeros >= 0 }

// IsPow2 reports whether x is a power of two.
func (x Num) IsPow2() bool { return x.odd == 1 && x.long == nil }

// Zeros returns the greatest e for which x/2^e is an integer; 0 for zero.
func (x Num) Zeros() int { return x.zeros }

// Len returns the least n for which |x| < 2^n; 0 for zero.
func (x Num) Len() int {
	if x.long != nil {
		return x.long.BitLen() + x.zeros
	}
	return bits.Len64(magnitude(x.odd)) + x.zeros
}

// Shift returns x·2^e.
func (x Num) Shift(e int) Num {
	if x.odd != 0 {
		x.zeros += e
	}
	return x
}

// Neg returns -x.
func (x Num) Neg() Num {
	if x.odd = -x.odd; x.long != nil {
		x.long = fresh().Neg(x.long)
	}
	return x
}

// Abs returns |x|.
func (x Num) Abs() Num {
	if x.odd < 0 {
		return x.Neg()
	}
	return x
}

// Add returns x + y.
func (x Num) Add(y Num) Num {
	switch {
	case x.odd == 0:
		return y
	case y.odd == 0:
		return x
	case x.zeros < y.zeros:
		x, y = y, x
	}
	gap := x.zeros - y.zeros
	if x.long == nil && y.long == nil && bits.Len64(magnitude(x.odd))+gap <= shortBits {
		return short(x.odd<<gap+y.odd, y.zeros)
	}
	var room [2]big.Word
	sum := fresh()
	sum.Lsh(x.factor(sum), uint(gap))
	return long(sum.Add(sum, y.factor(new(big.Int).SetBits(room[:0]))), y.zeros)
}

// Sub returns x - y.
func (x Num) Sub(y Num) Num { return x.Add(y.Neg()) }

// Mul returns x·y.
func (x Num) Mul(y Num) Num {
	switch {
	case x.odd == 0 || y.odd == 0:
		return Num{}
	case x.long == nil && y.long == nil:
		if high, low := bits.Mul64(magnitude(x.odd), magnitude(y.odd)); high == 0 && low>>shortBits == 0 {
			return Num{odd: x.odd * y.odd, zeros: x.zeros + y.zeros}
		}
	case x.IsPow2():
		return y.Shift(x.zeros)
	case y.IsPow2():
		return x.Shift(y.zeros)
	}
	var room [2][2]big.Word
	product := fresh().Mul(x.factor(new(big.Int).SetBits(room[0][:0])), y.factor(new(big.Int).SetBits(room[1][:0])))
	return Num{int64(product.Sign()), x.zeros + y.zeros, product}
}

// Equal reports whether x = y.
func (x Num) Equal(y Num) bool {
	return x == y || x.long != nil && y.long != nil && x.zeros == y.zeros && x.long.Cmp(y.long) == 0
}

// Cmp returns the sign of x - y.
func (x Num) Cmp(y Num) int {
	if x.Sign() != y.Sign() || x.odd == 0 {
		return cmp.Compare(x.Sign(), y.Sign())
	}
	if order := cmp.Compare(x.Len(), y.Len()); order != 0 {
		return order * x.Sign()
	}
	if x.long == nil && y.long == nil {
		low := min(x.zeros, y.zeros)
		return cmp.Compare(x.odd<<(x.zeros-low), y.odd<<(y.zeros-low))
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
		return Int(x.odd >> -x.zeros)
	}
	return long(fresh().Rsh(x.long, uint(-x.zeros)), 0)
}

// FloorDiv returns the greatest integer that is not above x/y, for y > 0.
func (x Num) FloorDiv(y Num) Num {
	if x = x.Shift(-y.zeros).Floor(); y.IsPow2() {
		return x
	}
	n := x.Big()
	return long(n.Div(n, y.factor(new(big.Int))), 0)
}

// CeilDiv returns the least integer that is not below x/y, for y > 0.
func (x Num) CeilDiv(y Num) Num { return x.Neg().FloorDiv(y).Neg() }

// Quo returns x/y, where y's odd factor divides x's.
func (x Num) Quo(y Num) Num {
	switch {
	case y.IsPow2() || x.odd == 0:
		return x.Shift(-y.zeros)
	case x.long == nil:
		return Num{odd: x.odd / y.odd, zeros: x.zeros - y.zeros}
	}
	return long(fresh().Quo(x.long, y.factor(new(big.Int))), x.zeros-y.zeros)
}

// GCD returns the greatest number of which x and y are whole multiples; 0 if both are.
func GCD(x, y Num) Num {
	switch zeros := min(x.zeros, y.zeros); {
	case x.odd == 0:
		return y.Abs()
	case y.odd == 0:
		return x.Abs()
	case x.IsPow2() || y.IsPow2():
		return Pow2(zeros)
	case x.long != nil || y.long != nil:
		return long(fresh().GCD(nil, nil, x.factor(new(big.Int)), y.factor(new(big.Int))), zeros)
	default:
		a, b := magnitude(x.odd), magnitude(y.odd)
		for b != 0 {
			a, b = b, a%b
		}
		return Num{odd: int64(a), zeros: zeros}
	}
}

// Float returns about x.
func (x Num) Float() float64 {
	if x.long == nil {
		return math.Ldexp(float64(x.odd), x.zeros)
	}
	words := x.long.Bits()
	top, rest := 0.0, max(0, len(words)-3)
	for i := len(words) - 1; i >= rest; i-- {
		top = top*(1<<bits.UintSize) + float64(words[i])
	}
	return math.Ldexp(top*float64(x.odd), x.zeros+rest*bits.UintSize)
}

// FromFloat returns a finite x.
func FromFloat(x float64) Num {
	fraction, e := math.Frexp(x)
	return short(int64(fraction*(1<<53)), e-53)
}

func (x Num) String() string {
	if x.IsInt() && x.zeros < 8 {
		return x.Big().String()
	}
	return fmt.Sprintf("%vp%d", x.factor(new(big.Int)), x.zeros)
}

// Ceil returns the least integer that is not below x.
func (x Num) Ceil() Num { return x.Neg().Floor().Neg() }

// FloorSqrt returns the greatest integer that is not above the root of x ≥ 0.
func (x Num) FloorSqrt() Num {
	n := x.Floor().Big()
	return long(n.Sqrt(n), 0)
}
