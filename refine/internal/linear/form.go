package linear

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// The limits under which no integer overflows.
const (
	maxWidth    = 130 // of a bit-vector that is read as a number
	valueBits   = 140 // of a variable
	factorBits  = 34  // of a coefficient in a form
	tableauBits = 61  // of a coefficient in the tableau
)

// A form is a sum of multiples of variables, in the order of their age, and a constant.
type form struct {
	sum      []addend
	constant integer
}

type addend struct {
	v *variable
	k int64
}

// tooLarge is the panic of a coefficient that passes its limit.
type tooLarge struct{}

func single(v *variable) form { return form{sum: []addend{{v, 1}}} }

func (f form) shifted(by integer) form { return form{f.sum, f.constant.plus(by)} }

// multiply returns a product whose magnitude is below 2^limit.
func multiply(a, b int64, limit int) int64 {
	if high, low := bits.Mul64(uint64(max(a, -a)), uint64(max(b, -b))); high != 0 || low>>limit != 0 {
		panic(tooLarge{})
	}
	return a * b
}

// combine returns j*x + k*y.
func combine(j int64, x []addend, k int64, y []addend, limit int) []addend {
	return combineInto(make([]addend, 0, len(x)+len(y)), j, x, k, y, limit)
}

func combineInto(sum []addend, j int64, x []addend, k int64, y []addend, limit int) []addend {
	for len(x)+len(y) > 0 {
		var next addend
		switch {
		case len(y) == 0 || len(x) > 0 && x[0].v.id < y[0].v.id:
			next, x = addend{x[0].v, multiply(j, x[0].k, limit)}, x[1:]
		case len(x) == 0 || y[0].v.id < x[0].v.id:
			next, y = addend{y[0].v, multiply(k, y[0].k, limit)}, y[1:]
		default:
			next, x, y = addend{x[0].v, multiply(j, x[0].k, limit) + multiply(k, y[0].k, limit)}, x[1:], y[1:]
		}
		if next.k != 0 {
			sum = append(sum, next)
		}
	}
	return sum
}

// plus returns f + k*g.
func (f form) plus(k int64, g form) form {
	constant := f.constant.plus(g.constant.times(k))
	if !constant.within(valueBits + factorBits) {
		panic(tooLarge{})
	}
	if len(g.sum) == 0 {
		return form{f.sum, constant}
	}
	return form{combine(1, f.sum, k, g.sum, factorBits), constant}
}

func (f form) times(k int64) form { return form{}.plus(k, f) }

// modulo returns a form with small coefficients that is congruent to f modulo 2^width.
func (f form) modulo(width int) form {
	sum := make([]addend, 0, len(f.sum))
	for _, a := range f.sum {
		if left := width - a.v.grain; left <= 0 {
			continue
		} else if left < 63 {
			a.k = 1<<(left-1) - (1<<(left-1)-a.k)&(1<<left-1)
		}
		if a.k != 0 {
			sum = append(sum, a)
		}
	}
	return form{sum, f.constant.centred(width)}
}

// grainOf returns how many low bits of a sum are always zero.
func grainOf(sum []addend) int {
	grain := valueBits
	for _, a := range sum {
		grain = min(grain, a.v.grain+bits.TrailingZeros64(uint64(a.k)))
	}
	return grain
}

// primitive returns the sum as a factor times one with coprime coefficients, the first positive.
func primitive(sum []addend) (factor int64, rest []addend) {
	for _, a := range sum {
		factor = gcd(factor, a.k)
	}
	if sum[0].k < 0 {
		factor = -factor
	}
	if factor == 1 {
		return 1, sum
	}
	rest = slices.Clone(sum)
	for i := range rest {
		rest[i].k /= factor
	}
	return factor, rest
}

func keyOf(sum []addend) string {
	key := make([]byte, 0, 4*len(sum))
	for _, a := range sum {
		key = binary.AppendVarint(binary.AppendUvarint(key, uint64(a.v.id)), a.k)
	}
	return string(key)
}

// extent bounds a sum by the bounds of its variables.
func extent(sum []addend) (low, high integer) {
	for _, a := range sum {
		least, greatest := a.v.bounds[lower].value, a.v.bounds[upper].value
		if a.k < 0 {
			least, greatest = greatest, least
		}
		low, high = low.plus(least.times(a.k)), high.plus(greatest.times(a.k))
	}
	return low, high
}
