package retype

import (
	"slices"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
)

// Smaller returns the variants of a pair in which some type is narrower and none is wider.
func Smaller(pair pairs.Pair) []pairs.Pair {
	widths := func(p pairs.Pair) (all []int) {
		for _, kind := range kindsIn(p.Source, p.Target) {
			all = append(all, ir.FloatOf(kind).Bits)
		}
		return all
	}
	pair.Variant = ""
	own := widths(pair)
	return slices.DeleteFunc(Expand([]pairs.Pair{pair}), func(variant pairs.Pair) bool {
		other := widths(variant)
		return slices.Equal(other, own) || !slices.EqualFunc(other, own, func(is, was int) bool { return is <= was })
	})
}
