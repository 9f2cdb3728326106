package opt

import (
	"slices"
	"strings"

	"fpverify/internal/input/lit"
	"fpverify/internal/ir"
)

// settleTarget gives the source the triple and data layout that opt settles as it reads a module,
// before any pass runs. Any other change of them stays, for the verifier to see.
func settleTarget(src, tgt *ir.Module, run lit.Run) {
	if run.Flag("mtriple") != "" && ir.MachineOf(src.Triple).Processor == ir.MachineOf(tgt.Triple).Processor { // opt spells that one out
		src.Triple = tgt.Triple
	}
	before, after := src.Layout, tgt.Layout
	if before.BigEndian == after.BigEndian && before.PointerBits(0) == after.PointerBits(0) && src.Triple != "" &&
		(!before.Written || slices.Equal(neverUpgraded(before), neverUpgraded(after))) {
		src.Layout = after
	}
}

// upgraded begins each component of a data layout that LLVM's reader may add or replace.
var upgraded = strings.Fields("i128: f80: p7: p8: p9: p270: p271: p272: n m F G")

func neverUpgraded(layout *ir.Layout) []string {
	return slices.DeleteFunc(strings.Split(layout.Text, "-"), func(part string) bool {
		return slices.ContainsFunc(upgraded, func(prefix string) bool { return strings.HasPrefix(part, prefix) })
	})
}
