package softfloat

import "math/big"

// The oracle restates IEEE 754 on rationals, and calls none of the package's arithmetic.

type kind uint8

const (
	finite kind = iota
	infinite
	quiet
	signalling
)

// exact is an unrounded value. The sign is kept apart so that zeros have one.
type exact struct {
	kind      kind
	neg       bool
	magnitude *big.Rat
}

type outcome struct {
	bits  Bits
	flags Flags
}

func outcomeOf(x Bits, flags Flags) outcome { return outcome{x, flags} }

func (x exact) nan() bool  { return x.kind >= quiet }
func (x exact) zero() bool { return x.kind == finite && x.magnitude.Sign() == 0 }

func (x exact) signed() *big.Rat {
	if x.neg {
		return new(big.Rat).Neg(x.magnitude)
	}
	return x.magnitude
}

func exactOf(r *big.Rat, negativeZero bool) exact {
	return exact{finite, r.Sign() < 0 || r.Sign() == 0 && negativeZero, new(big.Rat).Abs(r)}
}

func shifted(r *big.Rat, places int) *big.Rat {
	factor := new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), uint(max(places, -places))))
	if places < 0 {
		factor.Inv(factor)
	}
	return factor.Mul(factor, r)
}

func decode(f Format, x Bits) exact {
	n, bias := x.Big(), 1<<(f.Exp-1)-1
	head, fraction := new(big.Int).DivMod(n, new(big.Int).Lsh(big.NewInt(1), uint(f.Prec-1)), new(big.Int))
	neg, field := head.Bit(f.Exp) == 1, int(head.Int64())%(1<<f.Exp)
	switch {
	case field == 0:
		field = 1
	case field < 1<<f.Exp-1:
		fraction.SetBit(fraction, f.Prec-1, 1)
	case fraction.Sign() == 0:
		return exact{kind: infinite, neg: neg}
	case fraction.Bit(f.Prec-2) == 1:
		return exact{kind: quiet}
	default:
		return exact{kind: signalling}
	}
	return exact{finite, neg, shifted(new(big.Rat).SetInt(fraction), field-bias-f.Prec+1)}
}

// toInteger rounds the magnitude of a value with the given sign.
func toInteger(magnitude *big.Rat, neg bool, m Mode) *big.Int {
	n, rest := new(big.Int).QuoRem(magnitude.Num(), magnitude.Denom(), new(big.Int))
	side := rest.Lsh(rest, 1).Cmp(magnitude.Denom())
	up := [...]bool{
		NearestEven: side > 0 || side == 0 && n.Bit(0) == 1, NearestAway: side >= 0,
		Upward: !neg, Downward: neg, TowardZero: false,
	}
	if rest.Sign() != 0 && up[m] {
		n.Add(n, big.NewInt(1))
	}
	return n
}

func encode(f Format, x exact, m Mode) outcome {
	bias := 1<<(f.Exp-1) - 1
	pack := func(field int, low *big.Int) Bits {
		if x.neg {
			field += 1 << f.Exp
		}
		n := big.NewInt(int64(field))
		return BitsOf(n.Lsh(n, uint(f.Prec-1)).Add(n, low))
	}
	switch {
	case x.kind == signalling:
		return outcome{f.NaN(), Invalid}
	case x.kind == quiet:
		return outcome{f.NaN(), 0}
	case x.kind == infinite:
		return outcome{pack(2*bias+1, new(big.Int)), 0}
	case x.zero():
		return outcome{pack(0, new(big.Int)), 0}
	}
	exp := x.magnitude.Num().BitLen() - x.magnitude.Denom().BitLen()
	if shifted(x.magnitude, -exp).Cmp(big.NewRat(1, 1)) < 0 {
		exp--
	}
	unbounded := exp + toInteger(shifted(x.magnitude, f.Prec-1-exp), x.neg, m).BitLen() - f.Prec
	if unbounded > bias {
		if m == TowardZero || m == Upward && x.neg || m == Downward && !x.neg {
			return outcome{pack(2*bias+1, big.NewInt(-1)), Overflow | Inexact}
		}
		return outcome{pack(2*bias+1, new(big.Int)), Overflow | Inexact}
	}
	exp = max(exp, 1-bias)
	units := shifted(x.magnitude, f.Prec-1-exp)
	result := outcome{pack(exp+bias-1, toInteger(units, x.neg, m)), 0}
	if !units.IsInt() {
		result.flags = Inexact
		if unbounded < 1-bias {
			result.flags |= Underflow
		}
	}
	return result
}

// invalid stands for an invalid operation, which encode treats like a signalling NaN.
var invalid = exact{kind: signalling}

func exactSum(x, y exact, m Mode) exact {
	switch {
	case x.nan() || y.nan():
		return exact{kind: max(x.kind, y.kind)}
	case x.kind == infinite && y.kind == infinite && x.neg != y.neg:
		return invalid
	case x.kind == infinite:
		return x
	case y.kind == infinite:
		return y
	}
	return exactOf(new(big.Rat).Add(x.signed(), y.signed()), x.neg && y.neg || x.neg != y.neg && m == Downward)
}

func exactProduct(x, y exact) exact {
	switch kind := max(x.kind, y.kind); {
	case kind == finite:
		return exact{finite, x.neg != y.neg, new(big.Rat).Mul(x.magnitude, y.magnitude)}
	case kind > infinite:
		return exact{kind: kind}
	case x.zero() || y.zero():
		return invalid
	}
	return exact{kind: infinite, neg: x.neg != y.neg}
}

func exactInverse(x exact) exact {
	switch {
	case x.nan():
		return x
	case x.zero():
		return exact{kind: infinite, neg: x.neg}
	case x.kind == infinite:
		return exact{finite, x.neg, new(big.Rat)}
	}
	return exact{finite, x.neg, new(big.Rat).Inv(x.magnitude)}
}

func exactFMA(x, y, z exact, m Mode) exact {
	if z.nan() {
		return exact{kind: max(x.kind, y.kind, z.kind)}
	}
	return exactSum(exactProduct(x, y), z, m)
}

// exactRemainder takes the quotient rounded in mode m.
func exactRemainder(x, y exact, m Mode) exact {
	switch {
	case x.nan() || y.nan():
		return exact{kind: max(x.kind, y.kind)}
	case x.kind == infinite || y.zero():
		return invalid
	case y.kind == infinite:
		return x
	}
	taken := new(big.Rat).SetInt(toInteger(new(big.Rat).Quo(x.magnitude, y.magnitude), false, m))
	taken.Mul(taken, exact{finite, x.neg, y.magnitude}.signed())
	return exactOf(taken.Sub(x.signed(), taken), x.neg)
}

// nearRoot returns the square root, or a rational too close to it for rounding to tell.
func nearRoot(x exact) exact {
	switch {
	case x.nan() || x.zero() || x.kind == infinite && !x.neg:
		return x
	case x.neg:
		return invalid
	}
	places := x.magnitude.Denom().BitLen() + 128
	square := shifted(x.magnitude, 2*places).Num()
	root := new(big.Int).Sqrt(square)
	if new(big.Int).Mul(root, root).Cmp(square) != 0 {
		root.SetBit(root, 0, 1)
	}
	return exactOf(shifted(new(big.Rat).SetInt(root), -places), false)
}

// order compares two values that are not NaNs.
func order(x, y exact) int {
	rank := func(v exact) int {
		if v.neg {
			return -int(v.kind)
		}
		return int(v.kind)
	}
	if x.kind == finite && y.kind == finite {
		return x.signed().Cmp(y.signed())
	}
	return rank(x) - rank(y)
}
