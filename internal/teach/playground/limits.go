package playground

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
)

// The limits on a question, which bound the memory of a check and the size of its picture.
const (
	// MaxRequestBytes bounds the JSON of one request.
	MaxRequestBytes = 32 << 10
	maxPairs        = 32
	maxInstructions = 200
	maxLanes        = 16
	maxBits         = 128
	// maxTerms bounds both sides together, with their loops unrolled and their calls inlined.
	maxTerms = 100_000
)

// ErrTooLarge is the answer to a request past MaxRequestBytes.
var ErrTooLarge = fmt.Errorf("the playground takes at most %d KiB; use the command line for more", MaxRequestBytes>>10)

var tooManyPairs = mistakes{{Message: fmt.Sprintf("the playground takes at most %d pairs; use the command line for more", maxPairs)}}

// overLimit names the first limit that the functions pass, and where.
func overLimit(functions []*ir.Function) (ir.Pos, string) {
	tooWide := fmt.Sprintf("values of at most %d lanes, of %d bits each", maxLanes, maxBits)
	for _, f := range functions {
		count := 0
		if lanes(f.Ret) > maxLanes || slices.ContainsFunc(f.Params, func(p *ir.Param) bool { return lanes(p.Type) > maxLanes }) {
			return f.Pos, tooWide
		}
		for in := range f.Instructions() {
			if count++; count > maxInstructions {
				return in.Pos, fmt.Sprintf("at most %d instructions in a function", maxInstructions)
			}
			if lanes(in.Type) > maxLanes || slices.ContainsFunc(in.Args, func(v *ir.Value) bool { return lanes(v.Type) > maxLanes }) {
				return in.Pos, tooWide
			}
		}
	}
	return ir.Pos{}, ""
}

// lanes counts the scalars of a type, up to just past the limit. One that is too wide is past it.
func lanes(t *ir.Type) (n int) {
	switch {
	case t.Bits > maxBits:
		return maxLanes + 1
	case t.Kind == ir.VectorType || t.Kind == ir.ArrayType:
		n = min(t.Len, maxLanes+1) * lanes(t.Elem)
	case t.Kind == ir.StructType:
		for _, field := range t.Fields {
			n += lanes(field)
		}
	}
	return min(max(n, 1), maxLanes+1)
}
