package elementary

import "math/big"

// An angle is quarters * π/2 + rest, with rest between -π/4 and π/4.
type angle struct {
	quarters uint
	rest     number
}

// inQuarters reduces the angle turns * π/2, for a finite turns >= 0, without losing a bit of it.
func (p precision) inQuarters(turns number) angle {
	whole, _ := scaled(turns, 1).Int(nil)
	whole.Add(whole, big.NewInt(1)).Rsh(whole, 1)
	fraction := p.sub(turns, new(big.Float).SetInt(whole))
	return angle{whole.Bit(0) + 2*whole.Bit(1), p.mul(fraction, scaled(p.pi(), -1))}
}

// inRadians reduces a finite x >= 0.
func (p precision) inRadians(x number) angle {
	// The leading bits of the quotient are whole turns. Near a multiple of π/2
	// about as many bits again cancel as the format has, which is fewer than p.
	wide := 2*p + precision(max(exponent(x), 0))
	return p.inQuarters(wide.quo(scaled(x, 1), wide.pi()))
}

// sine returns the sine of the angle that is some quarters ahead of a.
func (p precision) sine(a angle, ahead uint) number {
	quarters := a.quarters + ahead
	first, odd := a.rest, int64(1)
	if quarters%2 == 1 {
		first, odd = one(), 0
	}
	sum := p.ratioSeries(first, neg(p.mul(a.rest, a.rest)), func(n int64) int64 { return (2*n + odd) * (2*n + odd - 1) })
	// An exact zero is positive, as sinpi and cospi require.
	return signed(sum, quarters%4 >= 2 && sum.Sign() != 0)
}

func (p precision) sin(x number) number {
	if x.IsInf() {
		return nil
	}
	return p.sine(p.inRadians(x), 0)
}

func (p precision) cos(x number) number {
	if x.IsInf() {
		return nil
	}
	return p.sine(p.inRadians(abs(x)), 1)
}

func (p precision) tan(x number) number {
	if x.IsInf() {
		return nil
	}
	a := p.inRadians(x)
	return p.quo(p.sine(a, 0), p.sine(a, 1))
}

func (p precision) sinpi(x number) number {
	if x.IsInf() {
		return nil
	}
	return p.sine(p.inQuarters(scaled(x, 1)), 0)
}

func (p precision) cospi(x number) number {
	if x.IsInf() {
		return nil
	}
	return p.sine(p.inQuarters(scaled(abs(x), 1)), 1)
}

func (p precision) atan(x number) number {
	switch {
	case x.Cmp(big.NewFloat(2.414)) > 0:
		return p.sub(scaled(p.pi(), -1), p.arcSeries(p.quo(one(), x), true))
	case x.Cmp(big.NewFloat(0.414)) > 0:
		return p.add(scaled(p.pi(), -2), p.arcSeries(p.quo(p.sub(x, one()), p.add(x, one())), true))
	}
	return p.arcSeries(x, true)
}

func (p precision) atan2(y, x number) number {
	if x == nil || y == nil {
		return nil
	}
	var slope number
	switch {
	case y.Sign() == 0:
		slope = integer(0)
	case x.IsInf() && y.IsInf():
		slope = one()
	default:
		slope = abs(p.quo(y, x))
	}
	size := p.atan(slope)
	if x.Signbit() {
		size = p.sub(p.pi(), size)
	}
	return signed(size, y.Signbit())
}

// otherLeg returns the square root of 1 - x².
func (p precision) otherLeg(x number) number {
	if abs(x).Cmp(one()) > 0 {
		return nil
	}
	return p.sqrt(p.mul(p.sub(one(), x), p.add(one(), x)))
}

func (p precision) asin(x number) number { return p.atan2(x, p.otherLeg(x)) }
func (p precision) acos(x number) number { return p.atan2(p.otherLeg(x), x) }
