package attempt

import "math/big"

// Boundary returns the last whole number from good toward bad that passes a test. It takes good to
// pass, bad to fail, and all that pass to lie on one side. A test that fails may name a number
// nearer to good that fails too.
//
// Bounds tend to be round numbers or their neighbours, so it tries those first.
func Boundary(good, bad *big.Int, test func(*big.Int) (passes bool, failing *big.Int)) *big.Int {
	toward := big.NewInt(int64(bad.Cmp(good)))
	for step := 0; ; step++ {
		n := new(big.Int).Add(good, toward)
		switch {
		case n.Cmp(bad) == 0 || toward.Sign() == 0:
			return good
		case step%4 == 1:
			n.Sub(bad, toward)
		case step%8 != 0:
			n = Roundest(good, bad)
		}
		passes, failing := test(n)
		switch {
		case passes:
			good = n
		case failing != nil && failing.Cmp(good) == toward.Sign() && n.Cmp(failing) == toward.Sign():
			bad = failing
		default:
			bad = n
		}
	}
}

// Roundest returns the number strictly between a and b that ends in the most binary zeros.
func Roundest(a, b *big.Int) *big.Int {
	if a.Cmp(b) > 0 {
		a, b = b, a
	}
	switch {
	case a.Sign() < 0 && b.Sign() > 0:
		return new(big.Int)
	case a.Sign() < 0:
		n := Roundest(new(big.Int).Neg(a), new(big.Int).Neg(b))
		return n.Neg(n)
	}
	last := new(big.Int).Sub(b, big.NewInt(1))
	zeros := uint(new(big.Int).Xor(a, last).BitLen() - 1)
	return last.Lsh(last.Rsh(last, zeros), zeros)
}
