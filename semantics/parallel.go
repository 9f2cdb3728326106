package semantics

import (
	"slices"

	"fpverify/smt"
)

// A loop with llvm.loop.parallel_accesses promises that no iteration touches what another writes. A proof
// does not use that, but a run that breaks it is no counterexample.

// A footprint holds what the iterations so far have accessed.
type footprint struct {
	// bytes says, by object and offset, whether a byte was written. others has the accesses that are not constant.
	bytes  map[[2]uint64]bool
	others []Access
	all    []Access
}

// add takes in the accesses of one more iteration, and returns where they may depend on the earlier ones.
func (p *footprint) add(w *World, accesses []Access) *smt.Term {
	const mostCompared, mostBytes = 256, 1 << 12
	b, depends := w.B, w.B.False
	isKnown := func(a Access) bool {
		return a.When == b.True && a.Object.IsConst() && a.Offset.IsConst() && a.Bytes.IsConst() && a.Bytes.Value.Small(mostBytes) < mostBytes
	}
	accesses = slices.DeleteFunc(accesses, func(a Access) bool { return a.Bytes == nil || a.When == b.False })
	for _, a := range accesses {
		compared := p.all
		if isKnown(a) {
			compared = p.others
			for i := range a.Bytes.Value.Lo {
				written, seen := p.bytes[[2]uint64{a.Object.Value.Lo, a.Offset.Value.Lo + i}]
				depends = b.Or(depends, b.Truth(written || seen && a.Writes))
			}
		}
		if len(compared) > mostCompared {
			compared, depends = nil, b.Or(depends, a.When)
		}
		for _, old := range compared {
			if a.Writes || old.Writes {
				depends = b.Or(depends, b.And(a.When, old.When, w.Overlap(a, old)))
			}
		}
	}
	for _, a := range accesses {
		if p.all = append(p.all, a); !isKnown(a) {
			p.others = append(p.others, a)
			continue
		}
		for i := range a.Bytes.Value.Lo {
			at := [2]uint64{a.Object.Value.Lo, a.Offset.Value.Lo + i}
			p.bytes[at] = p.bytes[at] || a.Writes
		}
	}
	return depends
}
