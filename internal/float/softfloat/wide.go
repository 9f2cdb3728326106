package softfloat

import (
	"math"
	"math/bits"
)

// wide is an unsigned 256-bit integer: room for the exact product of two significands.
type wide struct{ hi, lo Bits }

func mul64(x, y uint64) Bits {
	hi, lo := bits.Mul64(x, y)
	return Bits{hi, lo}
}

func mul128(x, y Bits) wide {
	// A 64-bit product plus two 64-bit carries never exceeds 128 bits.
	low := mul64(x.Lo, y.Lo)
	cross := mul64(x.Hi, y.Lo).Add(Bits{Lo: low.Hi})
	middle := mul64(x.Lo, y.Hi).Add(Bits{Lo: cross.Lo})
	high := mul64(x.Hi, y.Hi).Add(Bits{Lo: cross.Hi}).Add(Bits{Lo: middle.Hi})
	return wide{high, Bits{middle.Lo, low.Lo}}
}

func (x wide) less(y wide) bool { return x.hi.Less(y.hi) || x.hi == y.hi && x.lo.Less(y.lo) }

func (x wide) add(y wide) wide {
	lo := x.lo.Add(y.lo)
	return wide{x.hi.Add(y.hi).Add(Bits{Lo: bit(lo.Less(x.lo))}), lo}
}

func (x wide) sub(y wide) wide {
	return wide{x.hi.Sub(y.hi).Sub(Bits{Lo: bit(x.lo.Less(y.lo))}), x.lo.Sub(y.lo)}
}

// shrSticky shifts right and sets bit 0 if any set bit is lost.
func (x wide) shrSticky(n int) wide {
	if n >= 128 {
		return wide{lo: x.hi.shrSticky(n - 128).sticky(!x.lo.IsZero())}
	}
	return wide{x.hi.Shr(n), x.lo.shrSticky(n).Or(x.hi.Shl(128 - n))}
}

// divMod divides x by d, where d has bit 127 set and x.hi < d.
func (x wide) divMod(d Bits) (quotient, rest Bits) {
	quotient.Hi, rest = divideStep(x.hi, x.lo.Hi, d)
	quotient.Lo, rest = divideStep(rest, x.lo.Lo, d)
	return quotient, rest
}

// divideStep is one step of long division in base 2^64: it divides
// top*2^64 + next by d, where d has bit 127 set and top < d.
func divideStep(top Bits, next uint64, d Bits) (uint64, Bits) {
	// Dividing by d's leading digit alone gives a digit at most 2 too large.
	digit := uint64(math.MaxUint64)
	if top.Hi < d.Hi {
		digit, _ = bits.Div64(top.Hi, top.Lo, d.Hi)
	}
	low := mul64(digit, d.Lo)
	last, borrow := bits.Sub64(next, low.Lo, 0)
	upper := top.Sub(mul64(digit, d.Hi)).Sub(Bits{Lo: low.Hi}).Sub(Bits{Lo: borrow})
	for int64(upper.Hi) < 0 {
		var carry uint64
		last, carry = bits.Add64(last, d.Lo, 0)
		upper = upper.Add(Bits{Lo: d.Hi}).Add(Bits{Lo: carry})
		digit--
	}
	return digit, Bits{upper.Lo, last}
}

// pow2Mod returns 2^n modulo d, where d has bit 127 set.
func pow2Mod(n int, d Bits) Bits {
	if n < 127 {
		return Bits{Lo: 1}.Shl(n)
	}
	half := pow2Mod(n/2, d)
	square := mul128(half, half)
	_, rest := square.divMod(d)
	if n%2 == 1 {
		_, rest = wide{rest.Shr(127), rest.Shl(1)}.divMod(d)
	}
	return rest
}

// sqrtSticky returns the square root of x*2^112, for x in [2^122, 2^124),
// truncated, with bit 0 set if it is inexact.
func sqrtSticky(x Bits) Bits {
	// One Newton step from the hardware's estimate is the integer root or one more.
	root := uint64(math.Sqrt(float64(x.Hi)) * (1 << 32))
	quotient, _ := bits.Div64(x.Hi, x.Lo, root)
	root = (root + quotient) / 2
	if x.Less(mul64(root, root)) {
		root--
	}
	// A second step gives 56 more bits, again at most one too large.
	excess := x.Sub(mul64(root, root)).Shl(55)
	more, rest := bits.Div64(excess.Hi, excess.Lo, root)
	full := Bits{Lo: root}.Shl(56).Add(Bits{Lo: more})
	have, need := Bits{Lo: rest}.Shl(57), mul64(more, more)
	return full.Sub(Bits{Lo: bit(have.Less(need))}).sticky(have != need)
}
