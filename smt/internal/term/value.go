package term

import (
	"math/big"

	"fpverify/internal/float/softfloat"
)

// A Value is an unsigned pattern of any width. Values compare with ==.
// A float is its IEEE encoding, and NaN is always Format.NaN.
type Value struct {
	softfloat.Bits
	rest string // the bits above 128, as big-endian bytes with no leading zero
}

// Uint returns n as a value.
func Uint(n uint64) Value { return Value{Bits: softfloat.Bits{Lo: n}} }

// Truth returns 1 for true and 0 for false.
func Truth(b bool) Value {
	if b {
		return Uint(1)
	}
	return Value{}
}

// Number returns the float with that encoding.
func Number(f softfloat.Format, x softfloat.Bits) Value {
	if f.IsNaN(x) {
		x = f.NaN()
	}
	return Value{Bits: x}
}

// Ones returns the value whose lowest bits, as many as width, are set.
func Ones(width int) Value {
	if width <= 128 {
		return Value{Bits: softfloat.Mask(width)}
	}
	return FromBig(big.NewInt(-1), width)
}

// Int returns n in two's complement.
func Int(n int64, width int) Value {
	if width <= 64 {
		return Uint(uint64(n) & mask64(width))
	}
	return FromBig(big.NewInt(n), width)
}

// FromBig returns n modulo 2^width.
func FromBig(n *big.Int, width int) Value {
	if n.Sign() >= 0 && n.BitLen() <= min(width, 64) {
		return Uint(n.Uint64())
	}
	limit := new(big.Int).Lsh(big.NewInt(1), uint(width))
	n = limit.And(n, limit.Sub(limit, big.NewInt(1)))
	return Value{softfloat.BitsOf(n), string(new(big.Int).Rsh(n, 128).Bytes())}
}

// Big returns the value as a new unsigned integer.
func (v Value) Big() *big.Int {
	n := v.Bits.Big()
	if v.rest != "" {
		high := new(big.Int).SetBytes([]byte(v.rest))
		n.Or(n, high.Lsh(high, 128))
	}
	return n
}

// Signed returns the value as a new two's complement integer of that width.
func (v Value) Signed(width int) *big.Int {
	n := v.Big()
	if v.Bit(width - 1) {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(width)))
	}
	return n
}

// IsZero reports whether no bit is set.
func (v Value) IsZero() bool { return v.Lo|v.Hi == 0 && v.rest == "" }

// Small returns the value as an int, or limit if it is greater.
func (v Value) Small(limit int) int {
	if v.Hi != 0 || v.rest != "" || v.Lo > uint64(limit) {
		return limit
	}
	return int(v.Lo)
}

// Bit reports whether bit i is set.
func (v Value) Bit(i int) bool {
	if i < 128 {
		return v.Bits.Bit(i)
	}
	at := len(v.rest) - 1 - (i-128)/8
	return at >= 0 && v.rest[at]>>(i%8)&1 != 0
}

// WithBit returns the value with bit i set.
func (v Value) WithBit(i int) Value {
	if i < 128 {
		v.Bits = v.Or(softfloat.Bits{Lo: 1}.Shl(i))
		return v
	}
	n := v.Big()
	n.SetBit(n, i, 1)
	return FromBig(n, n.BitLen())
}

// Less compares unsigned values.
func (v Value) Less(w Value) bool {
	if v.rest == w.rest {
		return v.Bits.Less(w.Bits)
	}
	return len(v.rest) < len(w.rest) || len(v.rest) == len(w.rest) && v.rest < w.rest
}

// Complement flips the lowest bits, as many as width.
func (v Value) Complement(width int) Value {
	if width <= 128 {
		return Value{Bits: v.Xor(softfloat.Mask(width))}
	}
	n := v.Big()
	return FromBig(n.Not(n), width)
}

// Plus returns v + n modulo 2^width.
func (v Value) Plus(n int64, width int) Value {
	if width <= 64 {
		return Uint((v.Lo + uint64(n)) & mask64(width))
	}
	return FromBig(new(big.Int).Add(v.Big(), big.NewInt(n)), width)
}

func mask64(width int) uint64 { return ^uint64(0) >> (64 - width) }

func signed64(x uint64, width int) int64 { return int64(x<<(64-width)) >> (64 - width) }
