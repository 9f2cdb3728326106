package elementary

import (
	"math/big"
	"sync"
)

// A number is never changed once it is returned. NaN is nil.
type number = *big.Float

// A precision is the number of bits to which its methods round.
type precision uint

func (p precision) new() number            { return new(big.Float).SetPrec(uint(p)) }
func (p precision) add(x, y number) number { return p.new().Add(x, y) }
func (p precision) sub(x, y number) number { return p.new().Sub(x, y) }
func (p precision) mul(x, y number) number { return p.new().Mul(x, y) }
func (p precision) quo(x, y number) number { return p.new().Quo(x, y) }
func (p precision) sqrt(x number) number   { return p.new().Sqrt(x) }

func integer(n int64) number        { return new(big.Float).SetInt64(n) }
func one() number                   { return integer(1) }
func infinity(negative bool) number { return new(big.Float).SetInf(negative) }
func abs(x number) number           { return new(big.Float).Abs(x) }

// scaled returns x * 2^n.
func scaled(x number, n int) number { return new(big.Float).SetMantExp(x, n) }

// exponent returns the e for which 2^(e-1) <= |x| < 2^e, and 0 for a zero or an infinity.
func exponent(x number) int { return x.MantExp(nil) }

func neg(x number) number {
	if x == nil {
		return nil
	}
	return new(big.Float).Neg(x)
}

func signed(x number, negate bool) number {
	if negate {
		return neg(x)
	}
	return x
}

// series sums first and the terms that next gives for n = 1, 2, …, until they no longer count.
// next may reuse one number for all its results.
func (p precision) series(first number, next func(n int64) number) number {
	sum, spare := p.new().Set(first), p.new()
	for n := int64(1); ; n++ {
		term := next(n)
		if term.Sign() == 0 || exponent(term) < exponent(sum)-int(p) {
			return sum
		}
		sum, spare = spare.Add(sum, term), sum
	}
}

// ratioSeries sums the series in which term n is the one before it times x/divisor(n).
func (p precision) ratioSeries(first, x number, divisor func(n int64) int64) number {
	term, product, d := p.new().Set(first), p.new(), new(big.Float)
	return p.series(first, func(n int64) number { return term.Quo(product.Mul(term, x), d.SetInt64(divisor(n))) })
}

// arcSeries returns atanh x, or atan x if alternating, for a small x.
func (p precision) arcSeries(x number, alternating bool) number {
	square := signed(p.mul(x, x), alternating)
	power, spare, term, d := p.new().Set(x), p.new(), p.new(), new(big.Float)
	return p.series(x, func(n int64) number {
		power, spare = spare.Mul(power, square), power
		return term.Quo(power, d.SetInt64(2*n+1))
	})
}

// constants holds the most precise value of each constant that has been needed so far.
var constants struct {
	sync.Mutex
	pi, ln2, ln10 number
}

// constant returns *slot, the sum of weight * atan(1/n), or atanh, over the pairs {weight, n}.
func (p precision) constant(slot *number, alternating bool, terms ...[2]int64) number {
	constants.Lock()
	defer constants.Unlock()
	if *slot == nil || (*slot).Prec() < uint(p)+64 {
		bits := uint(p) + uint(p)/2 + 96
		sum := new(big.Int)
		for _, term := range terms {
			power := new(big.Int).Lsh(big.NewInt(term[0]), bits)
			power.Quo(power, big.NewInt(term[1]))
			square := big.NewInt(term[1] * term[1])
			if alternating {
				square.Neg(square)
			}
			for part, n := new(big.Int), int64(1); power.Sign() != 0; n += 2 {
				sum.Add(sum, part.Quo(power, big.NewInt(n)))
				power.Quo(power, square)
			}
		}
		*slot = scaled(new(big.Float).SetInt(sum), -int(bits))
	}
	return p.new().Set(*slot)
}

func (p precision) pi() number {
	return p.constant(&constants.pi, true, [2]int64{16, 5}, [2]int64{-4, 239})
}

func (p precision) ln2() number { return p.constant(&constants.ln2, false, [2]int64{2, 3}) }

func (p precision) ln10() number {
	return p.constant(&constants.ln10, false, [2]int64{6, 3}, [2]int64{2, 9})
}
