package dyadic

import (
	"math/big"
	"math/bits"
)

// A wide is a 128-bit integer in two's complement: room for a product of two doubles' digits.
type wide struct {
	hi int64
	lo uint64
}

func (x wide) isZero() bool { return x == wide{} }

func (x wide) neg() wide { return wide{}.sub(x) }

func (x wide) abs() wide {
	if x.hi < 0 {
		return x.neg()
	}
	return x
}

// len returns the number of bits in the magnitude of an odd x, or of 0.
func (x wide) len() int {
	flip := uint64(x.hi >> 63)
	if hi := uint64(x.hi) ^ flip; hi != 0 {
		return 64 + bits.Len64(hi)
	}
	return bits.Len64(x.lo ^ flip&^1)
}

func (x wide) trailingZeros() int {
	if x.lo != 0 {
		return bits.TrailingZeros64(x.lo)
	}
	return 64 + bits.TrailingZeros64(uint64(x.hi))
}

func (x wide) add(y wide) wide {
	lo, carry := bits.Add64(x.lo, y.lo, 0)
	return wide{x.hi + y.hi + int64(carry), lo}
}

func (x wide) sub(y wide) wide {
	lo, borrow := bits.Sub64(x.lo, y.lo, 0)
	return wide{x.hi - y.hi - int64(borrow), lo}
}

func (x wide) mul(y wide) wide {
	hi, lo := bits.Mul64(x.lo, y.lo)
	return wide{int64(hi) + x.hi*int64(y.lo) + y.hi*int64(x.lo), lo}
}

func (x wide) shl(n uint) wide {
	return wide{x.hi<<n | int64(x.lo>>(64-n)|x.lo<<(n-64)), x.lo << n}
}

func (x wide) shr(n uint) wide {
	if n >= 64 {
		return wide{x.hi >> 63, uint64(x.hi >> (n - 64))}
	}
	return wide{x.hi >> n, x.lo>>n | uint64(x.hi)<<(64-n)}
}

// quo divides by an odd y that divides x. It multiplies by y's inverse modulo 2^128, whose right
// bits double with each of Newton's steps.
func (x wide) quo(y wide) wide {
	low := y.lo
	for range 5 {
		low *= 2 - y.lo*low
	}
	inverse := wide{0, low}
	return x.mul(inverse.mul(wide{0, 2}.sub(y.mul(inverse))))
}

// gcd is Stein's algorithm, for x and y that are odd and positive.
func (x wide) gcd(y wide) wide {
	for x != y {
		if x.hi|y.hi == 0 && min(x.lo, y.lo)>>16 == 0 { // a short one would be subtracted bit by bit
			a, b := x.lo, y.lo
			for b != 0 {
				a, b = b, a%b
			}
			return wide{0, a}
		}
		d := x.sub(y)
		if d.hi < 0 {
			y, d = x, d.neg()
		}
		x = d.shr(uint(d.trailingZeros()))
	}
	return x
}

// fresh returns a zero with room for a usual result, in one allocation.
func fresh() *big.Int {
	n := new(struct {
		big.Int
		room [8]big.Word
	})
	return n.SetBits(n.room[:0])
}

func (x wide) big() *big.Int {
	n := fresh()
	words := n.Bits()
	for rest := x.abs(); !rest.isZero(); rest = rest.shr(bits.UintSize) {
		words = append(words, big.Word(rest.lo))
	}
	if n.SetBits(words); x.hi < 0 {
		n.Neg(n)
	}
	return n
}

func wideOf(n *big.Int) (x wide) {
	for i, word := range n.Bits() {
		x = x.add(wide{0, uint64(word)}.shl(uint(i * bits.UintSize)))
	}
	if n.Sign() < 0 {
		return x.neg()
	}
	return x
}
