package softfloat

import (
	"encoding/binary"
	"math/big"
	"math/bits"
)

// Bits is an unsigned 128-bit integer. As a float it holds sign, exponent and
// fraction, right-aligned, with zeros above the format's width.
type Bits struct{ Hi, Lo uint64 }

// Mask returns the value whose n lowest bits are set, for n in 0..128.
func Mask(n int) Bits { return Bits{Lo: 1}.Shl(n).Sub(Bits{Lo: 1}) }

// BitsOf returns n modulo 2^128, so a negative n gives its two's complement.
func BitsOf(n *big.Int) Bits {
	var x Bits
	words := n.Bits()
	for i, word := range words[:min(len(words), 128/bits.UintSize)] {
		x = x.Or(Bits{Lo: uint64(word)}.Shl(i * bits.UintSize))
	}
	if n.Sign() < 0 {
		return Bits{}.Sub(x)
	}
	return x
}

// Big returns x as a new non-negative integer.
func (x Bits) Big() *big.Int {
	var bytes [16]byte
	binary.BigEndian.PutUint64(bytes[:8], x.Hi)
	binary.BigEndian.PutUint64(bytes[8:], x.Lo)
	return new(big.Int).SetBytes(bytes[:])
}

// Less reports whether x < y as unsigned integers.
func (x Bits) Less(y Bits) bool { return x.Hi < y.Hi || x.Hi == y.Hi && x.Lo < y.Lo }

// Add returns x + y modulo 2^128.
func (x Bits) Add(y Bits) Bits {
	lo, carry := bits.Add64(x.Lo, y.Lo, 0)
	hi, _ := bits.Add64(x.Hi, y.Hi, carry)
	return Bits{hi, lo}
}

// Sub returns x - y modulo 2^128.
func (x Bits) Sub(y Bits) Bits {
	lo, borrow := bits.Sub64(x.Lo, y.Lo, 0)
	hi, _ := bits.Sub64(x.Hi, y.Hi, borrow)
	return Bits{hi, lo}
}

// Shl shifts x left by n >= 0 places; 128 or more give zero.
func (x Bits) Shl(n int) Bits {
	s := uint(n)
	if s >= 64 {
		return Bits{Hi: x.Lo << (s - 64)}
	}
	return Bits{x.Hi<<s | x.Lo>>1>>(^s&63), x.Lo << s}
}

// Shr shifts x right by n >= 0 places; 128 or more give zero.
func (x Bits) Shr(n int) Bits {
	s := uint(n)
	if s >= 64 {
		return Bits{Lo: x.Hi >> (s - 64)}
	}
	return Bits{x.Hi >> s, x.Lo>>s | x.Hi<<1<<(^s&63)}
}

// And returns the bitwise conjunction.
func (x Bits) And(y Bits) Bits { return Bits{x.Hi & y.Hi, x.Lo & y.Lo} }

// Or returns the bitwise disjunction.
func (x Bits) Or(y Bits) Bits { return Bits{x.Hi | y.Hi, x.Lo | y.Lo} }

// Xor returns the bitwise difference.
func (x Bits) Xor(y Bits) Bits { return Bits{x.Hi ^ y.Hi, x.Lo ^ y.Lo} }

// IsZero reports whether no bit is set.
func (x Bits) IsZero() bool { return x.Hi|x.Lo == 0 }

// Bit reports whether bit i is set; bit 0 is the least significant.
func (x Bits) Bit(i int) bool { return (x.Lo>>uint(i)|x.Hi>>uint(i-64))&1 != 0 }

// Len returns the number of bits needed to write x, which is 0 for zero.
func (x Bits) Len() int {
	if x.Hi != 0 {
		return 64 + bits.Len64(x.Hi)
	}
	return bits.Len64(x.Lo)
}

func (x Bits) trailingZeros() int {
	if x.Lo == 0 {
		return 64 + bits.TrailingZeros64(x.Hi)
	}
	return bits.TrailingZeros64(x.Lo)
}

// shrSticky shifts right and sets bit 0 if any set bit is lost.
func (x Bits) shrSticky(n int) Bits {
	lost := x.trailingZeros() < n && !x.IsZero()
	return x.Shr(n).sticky(lost)
}

// sticky sets bit 0 if something nonzero was dropped below it.
func (x Bits) sticky(lost bool) Bits { return Bits{x.Hi, x.Lo | bit(lost)} }

// bit returns 1 for true; the compiler does so without a branch.
func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}
