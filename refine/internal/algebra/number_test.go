package algebra

import (
	"math/big"
	"testing"
)

func TestAddGivesUpOnFarExponents(t *testing.T) {
	for exponent, want := range map[int]bool{40_000: false, 1 << 30: true} {
		gaveUp := func() (gaveUp bool) {
			defer func() { gaveUp = recover() != nil }()
			add(working(), big.NewFloat(1), new(big.Float).SetMantExp(big.NewFloat(1), exponent))
			return false
		}()
		if gaveUp != want {
			t.Errorf("1 + 2^%d: gave up is %v", exponent, gaveUp)
		}
	}
}
