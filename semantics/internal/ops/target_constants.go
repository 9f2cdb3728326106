package ops

import (
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
)

type targetConstants struct {
	found bool
	lanes []val.Lane
}

// TargetConstants returns the floats that the target writes out. An assumed error may only lead to one
// of them: with a free choice, the source could pick for each input whatever excuses the target.
func TargetConstants(w *core.World) []val.Lane {
	c := core.Part[targetConstants](&w.WorldParts)
	var note func([]*ir.Value)
	note = func(values []*ir.Value) {
		for _, v := range values {
			if note(v.Elems); v.Kind == ir.Scalar && v.Type.Kind == ir.FloatType {
				c.lanes = append(c.lanes, w.Decode(v.Type, w.B.BigInt(v.Bits, v.Type.Bits)))
			}
		}
	}
	if !c.found {
		c.found = true
		for _, f := range scan.Reached(w.Pair[len(w.Pair)-1]) {
			for in := range f.Instructions() {
				note(in.Args)
			}
		}
	}
	return c.lanes
}
