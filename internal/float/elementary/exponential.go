package elementary

import "math/big"

// beyondRange is an argument at which exp is out of the range of every format.
const beyondRange = 1 << 14

func (p precision) exp(x number) number {
	if abs(x).Cmp(integer(beyondRange)) > 0 {
		x = signed(integer(beyondRange), x.Signbit())
	}
	ln2 := p.ln2()
	doublings, _ := p.quo(x, ln2).Int64()
	rest := p.sub(x, p.mul(integer(doublings), ln2))
	return scaled(p.add(one(), p.expm1(rest)), int(doublings))
}

func (p precision) exp2(x number) number  { return p.exp(p.mul(x, p.ln2())) }
func (p precision) exp10(x number) number { return p.exp(p.mul(x, p.ln10())) }

func (p precision) expm1(x number) number {
	if x.IsInf() || exponent(x) > 0 {
		return p.sub(p.exp(x), one())
	}
	// The series is short for a small argument, and expm1(2x) = expm1(x) * (expm1(x) + 2).
	halvings := max(exponent(x)+8, 0)
	x = scaled(x, -halvings)
	y, two := p.ratioSeries(x, x, func(n int64) int64 { return n + 1 }), integer(2)
	for range halvings {
		y = p.mul(y, p.add(y, two))
	}
	return y
}

func (p precision) log(x number) number {
	switch {
	case x.Sign() < 0:
		return nil
	case x.Sign() == 0 || x.IsInf():
		return infinity(x.Sign() == 0)
	}
	// The reduced argument is within a factor of √2 of 1, so nothing cancels near 1.
	doublings := exponent(p.mul(x, big.NewFloat(0.7071)))
	x = scaled(x, -doublings)
	half := p.arcSeries(p.quo(p.sub(x, one()), p.add(x, one())), false)
	return p.add(scaled(half, 1), p.mul(integer(int64(doublings)), p.ln2()))
}

func (p precision) log2(x number) number  { return p.logIn(x, p.ln2()) }
func (p precision) log10(x number) number { return p.logIn(x, p.ln10()) }

func (p precision) logIn(x, logOfBase number) number {
	if y := p.log(x); y != nil {
		return p.quo(y, logOfBase)
	}
	return nil
}

func (p precision) log1p(x number) number {
	switch {
	case x.Sign() == 0:
		return x
	case exponent(x) < -1:
		return scaled(p.arcSeries(p.quo(x, p.add(x, integer(2))), false), 1)
	}
	return p.log(p.add(x, one()))
}

func (p precision) pow(x, y number) number {
	switch {
	case y != nil && y.Sign() == 0, x != nil && x.Cmp(one()) == 0:
		return one()
	case x == nil || y == nil, x.Sign() < 0 && !x.IsInf() && !y.IsInf() && !y.IsInt():
		return nil
	}
	negative := x.Signbit() && y.IsInt() && !scaled(y, -1).IsInt()
	if abs(x).Cmp(one()) == 0 {
		return signed(one(), negative)
	}
	return signed(p.exp(p.mul(y, p.log(abs(x)))), negative)
}

func (p precision) cbrt(x number) number { return p.exp(p.quo(p.log(x), integer(3))) }

func (p precision) hypot(x, y number) number {
	switch {
	case x != nil && x.IsInf(), y != nil && y.IsInf():
		return infinity(false)
	case x == nil || y == nil:
		return nil
	}
	return p.sqrt(p.add(p.mul(x, x), p.mul(y, y)))
}

func (p precision) sinh(x number) number { return scaled(p.sub(p.expm1(x), p.expm1(neg(x))), -1) }

func (p precision) cosh(x number) number {
	y := p.exp(x)
	return scaled(p.add(y, p.quo(one(), y)), -1)
}

func (p precision) tanh(x number) number {
	y := p.expm1(scaled(x, 1))
	return p.quo(y, p.add(y, integer(2)))
}

func (p precision) asinh(x number) number {
	if x.IsInf() {
		return x
	}
	return p.log1p(p.add(x, p.quo(p.mul(x, x), p.add(one(), p.hypot(one(), x)))))
}

func (p precision) acosh(x number) number {
	excess := p.sub(x, one())
	if excess.Sign() < 0 {
		return nil
	}
	return p.log1p(p.add(excess, p.sqrt(p.mul(excess, p.add(x, one())))))
}

func (p precision) atanh(x number) number {
	if x.Cmp(one()) > 0 {
		return nil
	}
	return scaled(p.log1p(p.quo(scaled(x, 1), p.sub(one(), x))), -1)
}

func (p precision) erf(x number) number {
	if x.Cmp(integer(10)) > 0 {
		return one() // erfc(10) is below 2^-148
	}
	// With the factor exp(-x²) taken out, every term is positive.
	square := p.mul(x, x)
	sum := p.ratioSeries(x, scaled(square, 1), func(n int64) int64 { return 2*n + 1 })
	return p.quo(scaled(sum, 1), p.mul(p.exp(square), p.sqrt(p.pi())))
}
