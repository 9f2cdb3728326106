package dyadic

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// draw favours the lengths at which the representation changes, and long runs of equal bits.
func draw(r *rand.Rand) Num {
	n := new(big.Int)
	length := []int{0, 1, 2, 20, 62, 63, 64, 65, 125, 126, 127, 128, 129, 300}[r.IntN(14)]
	for i, style := 0, r.IntN(3); i < length; i++ {
		n.SetBit(n, i, []uint{r.UintN(2), 1, uint(i / max(1, length-1))}[style])
	}
	if n.Add(n, big.NewInt(r.Int64N(3)-1)); r.IntN(2) == 0 {
		n.Neg(n)
	}
	return FromBig(n).Shift([]int{0, 0, 1, -1, r.IntN(300) - 150}[r.IntN(5)])
}

func rational(x Num) *big.Rat {
	power := new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), uint(max(x.zeros, -x.zeros))))
	if x.zeros < 0 {
		power.Inv(power)
	}
	return power.Mul(power, new(big.Rat).SetInt(x.factor()))
}

func floor(x *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom())) }

func TestAgainstRationals(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		x, y := draw(random), draw(random)
		a, b := rational(x), rational(y)
		check := func(op string, got Num, want *big.Rat) {
			t.Helper()
			normal := FromBig(got.factor()).Shift(got.zeros)
			if rational(got).Cmp(want) != 0 || !got.Equal(normal) || got.Sign() != want.Sign() {
				t.Fatalf("%s of %v and %v is %#v, not %v", op, x, y, got, want)
			}
		}
		check("sum", x.Add(y), new(big.Rat).Add(a, b))
		check("difference", x.Sub(y), new(big.Rat).Sub(a, b))
		check("product", x.Mul(y), new(big.Rat).Mul(a, b))
		check("floor", x.Floor(), floor(a))
		if x.Cmp(y) != a.Cmp(b) || x.Equal(y) != (a.Cmp(b) == 0) {
			t.Fatalf("%v and %v are compared wrongly", x, y)
		}
		if want, _ := a.Float64(); math.Abs(x.Float()-want) > math.Abs(want)/(1<<50) {
			t.Fatalf("%v is not about %v", x, x.Float())
		}
		if y.IsZero() {
			continue
		}
		if size := y.Abs(); !size.Less(Pow2(y.Len())) || size.Less(Pow2(y.Len()-1)) {
			t.Fatalf("%v has no length of %d", y, y.Len())
		}
		check("exact quotient", x.Mul(y).Quo(y), a)
		check("floor of the quotient", x.FloorDiv(y.Abs()), floor(new(big.Rat).Quo(a, rational(y.Abs()))))
		z := draw(random)
		x, y = x.Mul(z), y.Mul(z)
		const scale = 400
		common := new(big.Int).GCD(nil, nil, x.Shift(scale).Big(), y.Shift(scale).Big())
		check("gcd", GCD(x, y).Shift(scale), new(big.Rat).SetInt(common))
	}
}
