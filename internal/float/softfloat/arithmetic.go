package softfloat

// Add returns a + b.
func (f Format) Add(a, b Bits, m Mode) (Bits, Flags) {
	if f.narrow() {
		if sum, flags, ok := f.addNarrow(a.Lo, b.Lo, m); ok {
			return sum, flags
		}
	}
	x, okX := f.unpack(a)
	y, okY := f.unpack(b)
	if !okX || !okY {
		return f.addSpecial(a, b, m)
	}
	if x.exp < y.exp || x.exp == y.exp && x.sig.Less(y.sig) {
		x, y = y, x
	}
	// The top bit is left for a carry. Bits are lost only when the exponents
	// are far apart, and then at most one leading bit cancels.
	larger, smaller := x.sig.Shr(1), y.sig.shrSticky(x.exp-y.exp+1)
	sum := larger.Add(smaller)
	if x.neg != y.neg {
		sum = larger.Sub(smaller)
	}
	if sum.IsZero() {
		return f.cancelled(m), 0
	}
	return f.round(normalize(x.neg, sum, x.exp-126), m)
}

// cancelled returns the zero that is the sum of opposite values.
func (f Format) cancelled(m Mode) Bits { return f.signBit(m == Downward) }

// addSpecial adds when an operand is a zero, an infinity or a NaN.
func (f Format) addSpecial(a, b Bits, m Mode) (Bits, Flags) {
	x, y, inf := f.Abs(a), f.Abs(b), f.Inf()
	switch {
	case inf.Less(x) || inf.Less(y):
		return f.propagate(a, b)
	case x.Less(y):
		return b, 0
	case y.Less(x) || a == b:
		return a, 0
	case x == inf:
		return f.NaN(), Invalid
	}
	return f.cancelled(m), 0
}

// propagate returns the result of an operation with a NaN among its operands.
func (f Format) propagate(operands ...Bits) (Bits, Flags) {
	for _, x := range operands {
		if !x.Bit(f.Prec-2) && f.IsNaN(x) {
			return f.NaN(), Invalid
		}
	}
	return f.NaN(), 0
}

// unchanged returns the result of an operation that leaves x as it is, unless it is a NaN.
func (f Format) unchanged(x Bits) (Bits, Flags) {
	if f.IsNaN(x) {
		return f.propagate(x)
	}
	return x, 0
}

// Mul returns a * b.
func (f Format) Mul(a, b Bits, m Mode) (Bits, Flags) {
	if f.narrow() {
		if product, flags, ok := f.mulNarrow(a.Lo, b.Lo, m); ok {
			return product, flags
		}
	}
	x, okX := f.unpack(a)
	y, okY := f.unpack(b)
	if !okX || !okY {
		return f.mulSpecial(a, b)
	}
	product := mul128(x.sig, y.sig)
	return f.round(normalize(x.neg != y.neg, product.hi.sticky(!product.lo.IsZero()), x.exp+y.exp-126), m)
}

// mulSpecial multiplies when an operand is a zero, an infinity or a NaN.
func (f Format) mulSpecial(a, b Bits) (Bits, Flags) {
	x, y, inf := f.Abs(a), f.Abs(b), f.Inf()
	sign := f.signBit(f.Sign(a.Xor(b)))
	switch {
	case inf.Less(x) || inf.Less(y):
		return f.propagate(a, b)
	case x != inf && y != inf:
		return sign, 0
	case x.IsZero() || y.IsZero():
		return f.NaN(), Invalid
	}
	return inf.Or(sign), 0
}

// Div returns a / b.
func (f Format) Div(a, b Bits, m Mode) (Bits, Flags) {
	if f.narrow() {
		if quotient, flags, ok := f.divNarrow(a.Lo, b.Lo, m); ok {
			return quotient, flags
		}
	}
	x, okX := f.unpack(a)
	y, okY := f.unpack(b)
	if !okX || !okY {
		return f.divSpecial(a, b)
	}
	var quotient, rest Bits
	quotient.Hi, rest = divideStep(x.sig.Shr(1), 0, y.sig)
	if f.Prec > 61 {
		quotient.Lo, rest = divideStep(rest, 0, y.sig)
	}
	return f.round(normalize(x.neg != y.neg, quotient.sticky(!rest.IsZero()), x.exp-y.exp-127), m)
}

// divSpecial divides when an operand is a zero, an infinity or a NaN.
func (f Format) divSpecial(a, b Bits) (Bits, Flags) {
	x, y, inf := f.Abs(a), f.Abs(b), f.Inf()
	sign := f.signBit(f.Sign(a.Xor(b)))
	switch {
	case inf.Less(x) || inf.Less(y):
		return f.propagate(a, b)
	case x == y:
		return f.NaN(), Invalid
	case x == inf:
		return inf.Or(sign), 0
	case y.IsZero():
		return inf.Or(sign), DivByZero
	}
	return sign, 0
}

// FMA returns a*b + c, rounded once.
func (f Format) FMA(a, b, c Bits, m Mode) (Bits, Flags) {
	x, okX := f.unpack(a)
	y, okY := f.unpack(b)
	z, okZ := f.unpack(c)
	switch {
	case okX && okY && okZ:
		return f.fuse(x, y, z, m)
	case f.IsNaN(a) || f.IsNaN(b) || f.IsNaN(c):
		return f.propagate(a, b, c)
	case !okX || !okY:
		product, productFlags := f.mulSpecial(a, b)
		sum, sumFlags := f.addSpecial(product, c, m)
		return sum, productFlags | sumFlags
	case f.IsInf(c):
		return c, 0
	}
	return f.Mul(a, b, m)
}

// fuse is Add on 256 bits, with the exact product of x and y as one operand.
func (f Format) fuse(x, y, z number, m Mode) (Bits, Flags) {
	// Bit 254 of each term has the weight 2^exp; bit 255 is left for a carry.
	product, addend := mul128(x.sig.Shr(1), y.sig), wide{hi: z.sig.Shr(1)}
	exp, neg := x.exp+y.exp+1, x.neg != y.neg
	if exp < z.exp {
		product, exp = product.shrSticky(z.exp-exp), z.exp
	} else {
		addend = addend.shrSticky(exp - z.exp)
	}
	var sum wide
	switch {
	case neg == z.neg:
		sum = product.add(addend)
	case product == addend:
		return f.cancelled(m), 0
	case product.less(addend):
		sum, neg = addend.sub(product), z.neg
	default:
		sum = product.sub(addend)
	}
	excess := sum.hi.Len()
	return f.round(normalize(neg, sum.shrSticky(excess).lo, exp-254+excess), m)
}

// Sqrt returns the square root of a.
func (f Format) Sqrt(a Bits, m Mode) (Bits, Flags) {
	x, ok := f.unpack(a)
	if f.Less(a, Bits{}) {
		return f.NaN(), Invalid
	}
	if !ok {
		return f.unchanged(a)
	}
	root := sqrtSticky(x.sig.Shr(5 - x.exp&1))
	return f.round(normalize(false, root, x.exp>>1-117), m)
}

// RoundToIntegral rounds a to an integer. Like C's rint, it raises Inexact
// when that changes the value.
func (f Format) RoundToIntegral(a Bits, m Mode) (Bits, Flags) {
	x, ok := f.unpack(a)
	if !ok || x.exp >= f.Prec-1 {
		return f.unchanged(a)
	}
	integer, inexact := x.roundTo(x.exp+1, m)
	if !inexact {
		return a, 0
	}
	if integer.IsZero() {
		return f.signBit(x.neg), Inexact
	}
	result, flags := f.round(normalize(x.neg, integer, 0), m)
	return result, flags | Inexact
}

// Scale returns a * 2^n, as C's ldexp does.
func (f Format) Scale(a Bits, n int, m Mode) (Bits, Flags) {
	x, ok := f.unpack(a)
	if !ok {
		return f.unchanged(a)
	}
	const beyondEveryRange = 1 << 20
	x.exp += max(-beyondEveryRange, min(n, beyondEveryRange))
	return f.round(x, m)
}

// Frexp splits a into a fraction of magnitude in [0.5, 1) and a power of two.
// A zero, an infinity or a NaN gives (a, 0). With two exponent bits such a
// fraction is subnormal, and is truncated.
func (f Format) Frexp(a Bits) (Bits, int) {
	x, ok := f.unpack(a)
	if !ok {
		return a, 0
	}
	fraction, _ := f.round(number{x.sig, -1, x.neg}, TowardZero)
	return fraction, x.exp + 1
}
