package fuzz

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
)

// maxReductions bounds the steps for one failure.
const maxReductions = 60

// reduce returns the simplest mutant that it finds to fail as t does, in a module of its own.
// If ctx ends, that is the simplest so far.
func (l *lab) reduce(ctx context.Context, t trial) trial {
	for range maxReductions {
		simpler, ok := l.firstFailing(ctx, t, candidates(t))
		if !ok {
			break
		}
		t = simpler
	}
	// A last run gives the function tidy names, and lets go of its batch.
	if f, err := edit.Reread(t.function); err == nil {
		edit.Rename(f)
		if alone, ok := l.firstFailing(ctx, t, []mutant{{f, t.origin, t.mutations}}); ok {
			return alone
		}
	}
	return t
}

// candidates returns the well-formed functions that are one step simpler, simplest first.
func candidates(t trial) (list []mutant) {
	f, err := edit.Reread(t.function)
	if err != nil {
		return nil
	}
	limit, sizes, seen := sizeOf(f), map[*ir.Function]int{}, map[string]bool{}
	for _, g := range edit.Simplified(f) {
		if text := g.String(); !seen[text] && sizeOf(g) < limit {
			seen[text], sizes[g] = true, sizeOf(g)
			list = append(list, mutant{g, t.origin, t.mutations})
		}
	}
	slices.SortStableFunc(list, func(a, b mutant) int { return cmp.Compare(sizes[a.function], sizes[b.function]) })
	return list
}

// sizeOf weighs what a reader has to take in.
func sizeOf(f *ir.Function) int {
	const instruction, attribute, constant, rareType, lane = 1000, 40, 10, 4, 5
	size := attribute * (len(f.Attrs) + len(f.RetAttrs))
	for _, param := range f.Params {
		size += 1 + attribute*len(param.Attrs)
	}
	for in := range f.Instructions() {
		size += instruction + attribute*bits.OnesCount32(uint32(in.Flags)) + lane*in.Type.Len
		if in.Call != nil {
			size += attribute * (len(in.Call.Attrs) + len(in.Call.RetAttrs) + len(slices.Concat(in.Call.ArgAttrs...)))
		}
		for _, v := range in.Args {
			if v.Kind != ir.Local {
				size += constant
			}
			if t := v.Type.Scalar(); t.Kind == ir.FloatType && t.Float != ir.Float {
				size += rareType
				if t.Float != ir.Double {
					size += rareType
				}
			}
		}
	}
	return size
}

// firstFailing returns the first of the mutants that fails as t does.
func (l *lab) firstFailing(ctx context.Context, t trial, mutants []mutant) (trial, bool) {
	size := max(len(mutants), 1)
	if t.fault != "" { // most of a batch would fail, and each failure splits it
		size = 1
	}
	for batch := range slices.Chunk(mutants, size) {
		for u := range l.trials(ctx, t.run, batch) {
			if u.fails() && u.label() == t.label() {
				return u, true
			}
		}
	}
	return t, false
}
