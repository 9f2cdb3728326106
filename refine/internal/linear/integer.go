package linear

import (
	"math/big"
	"math/bits"
)

// An integer has 256 bits in two's complement, lowest word first. The limits on widths and
// coefficients keep every value in this package within that range.
type integer [4]uint64

func small(n int64) integer {
	sign := uint64(n >> 63)
	return integer{uint64(n), sign, sign, sign}
}

func power(n int) (x integer) {
	x[n/64] = 1 << (n % 64)
	return x
}

func (x integer) negative() bool { return int64(x[3]) < 0 }

func (x integer) plus(y integer) (z integer) {
	var carry uint64
	for i := range z {
		z[i], carry = bits.Add64(x[i], y[i], carry)
	}
	return z
}

func (x integer) minus(y integer) (z integer) {
	var borrow uint64
	for i := range z {
		z[i], borrow = bits.Sub64(x[i], y[i], borrow)
	}
	return z
}

func (x integer) neg() integer { return integer{}.minus(x) }

func (x integer) less(y integer) bool { return x.minus(y).negative() }

func (x integer) times(k int64) (z integer) {
	switch {
	case k == 1:
		return x
	case k < 0:
		x, k = x.neg(), -k
	}
	var carry uint64
	for i := range z {
		high, low := bits.Mul64(x[i], uint64(k))
		z[i], carry = bits.Add64(low, carry, 0)
		carry += high
	}
	return z
}

// over divides by a positive number, rounding down.
func (x integer) over(k int64) (z integer) {
	switch {
	case k == 1:
		return x
	case x.negative():
		return small(-1).minus(small(-1).minus(x).over(k))
	}
	var rest uint64
	for i := len(x) - 1; i >= 0; i-- {
		z[i], rest = bits.Div64(rest, x[i], uint64(k))
	}
	return z
}

// floor rounds down to a multiple of 2^n.
func (x integer) floor(n int) integer {
	clear(x[:n/64])
	x[n/64] &^= 1<<(n%64) - 1
	return x
}

// centred returns the remainder by 2^n that is nearest to zero.
func (x integer) centred(n int) integer { return x.minus(x.plus(power(n - 1)).floor(n)) }

// within reports whether the magnitude is at most 2^n.
func (x integer) within(n int) bool { return !power(n).less(x) && !x.less(power(n).neg()) }

func (x integer) big() *big.Int {
	if x.negative() {
		return new(big.Int).Neg(x.neg().big())
	}
	n := new(big.Int)
	for i := len(x) - 1; i >= 0; i-- {
		n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(x[i]))
	}
	return n
}

// fromBig returns the low 256 bits of n.
func fromBig(n *big.Int) (x integer) {
	word, mask := new(big.Int), new(big.Int).SetUint64(1<<64-1)
	for i := range x {
		x[i] = word.And(word.Rsh(n, uint(64*i)), mask).Uint64()
	}
	return x
}

// product is exact if the result is in range.
func product(x, y integer) integer {
	if y.within(62) {
		return x.times(int64(y[0]))
	}
	return fromBig(new(big.Int).Mul(x.big(), y.big()))
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
