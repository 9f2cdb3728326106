package softfloat

import "math/bits"

// This file is the fast path, in one machine word: the format is no wider than
// double, and the operands and the result are normal. Each function answers
// ok = false otherwise, and the general code takes over.

// narrow reports whether the format's values fit a word, with room for guard bits.
func (f Format) narrow() bool { return f.Exp <= 11 && f.Prec <= 53 }

// split returns the significand of x with its leading bit at 63, the exponent
// field, and the sign bit. ok says that x is normal.
func (f Format) split(x uint64) (sig uint64, field int, sign uint64, ok bool) {
	head, ones := x>>((f.Prec-1)&63), uint64(1)<<(f.Exp&63)-1
	return x<<((64-f.Prec)&63) | 1<<63, int(head & ones), head >> (f.Exp & 63), head&ones-1 < ones-1
}

// join rounds a significand whose leading bit is at 63, unless the result may be out of range.
func (f Format) join(sig uint64, field int, sign uint64, m Mode) (Bits, Flags, bool) {
	if uint(field-1) >= 1<<(f.Exp&63)-3 {
		return Bits{}, 0, false
	}
	kept, rest := sig>>((64-f.Prec)&63), sig<<(f.Prec&63)
	head := sign<<(f.Exp&63) | uint64(field-1)
	return Bits{Lo: head<<((f.Prec-1)&63) + kept + m.increment(sign != 0, kept, rest)}, Flags(bit(rest != 0)) * Inexact, true
}

func (f Format) addNarrow(a, b uint64, m Mode) (Bits, Flags, bool) {
	if up := (65 - f.Width()) & 63; a<<up < b<<up {
		a, b = b, a
	}
	x, fieldX, signX, okX := f.split(a)
	y, fieldY, signY, okY := f.split(b)
	if !okX || !okY {
		return Bits{}, 0, false
	}
	gap := min(fieldX-fieldY+1, 63) & 63
	smaller := y>>gap | bit(y<<((64-gap)&63) != 0)
	if signX != signY {
		smaller = -smaller
	}
	sum := x>>1 + smaller
	if sum == 0 {
		return f.cancelled(m), 0, true
	}
	zeros := bits.LeadingZeros64(sum)
	return f.join(sum<<(zeros&63), fieldX+1-zeros, signX, m)
}

func (f Format) mulNarrow(a, b uint64, m Mode) (Bits, Flags, bool) {
	x, fieldX, signX, okX := f.split(a)
	y, fieldY, signY, okY := f.split(b)
	if !okX || !okY {
		return Bits{}, 0, false
	}
	hi, lo := bits.Mul64(x, y)
	carry := hi >> 63
	return f.join(hi<<(carry^1)|bit(lo != 0), fieldX+fieldY-f.Bias()+int(carry), signX^signY, m)
}

func (f Format) divNarrow(a, b uint64, m Mode) (Bits, Flags, bool) {
	x, fieldX, signX, okX := f.split(a)
	y, fieldY, signY, okY := f.split(b)
	if !okX || !okY {
		return Bits{}, 0, false
	}
	quotient, rest := bits.Div64(x>>1, 0, y)
	borrow := quotient>>63 ^ 1
	return f.join(quotient<<borrow|bit(rest != 0), fieldX-fieldY+f.Bias()-int(borrow), signX^signY, m)
}

func (f Format) convertNarrow(from Format, a uint64, m Mode) (Bits, Flags, bool) {
	x, field, sign, ok := from.split(a)
	if !ok {
		return Bits{}, 0, false
	}
	return f.join(x, field-from.Bias()+f.Bias(), sign, m)
}

// lessNarrow is Less for all values of a narrow format.
func (f Format) lessNarrow(a, b uint64) bool {
	up := (64 - f.Width()) & 63
	x, y, inf := a<<up, b<<up, ^uint64(0)<<((64-f.Exp)&63)
	return max(x<<1, y<<1) <= inf && ordinal(x) < ordinal(y)
}

// ordinal turns a left-aligned sign and magnitude into two's complement.
func ordinal(x uint64) int64 {
	sign := int64(x) >> 63
	return int64(x&(1<<63-1)) ^ sign - sign
}
