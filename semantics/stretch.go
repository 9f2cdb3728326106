package semantics

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/smt"
)

// A Stop is a run's state as it enters a block.
type Stop struct {
	Block *ir.Block
	// Taken holds where the run gets there.
	Taken *smt.Term
	// Values holds the function's locals by their ID. The block's phis have their new values.
	Values []Value
	State  State
}

// RunStretch executes f from a stop, or from its entry if that is nil, until it returns or enters a
// block that is cut. Every cycle must have such a block. Stretches of one side that are to make
// their own choices need different numbers.
func (w *World) RunStretch(f *ir.Function, side Side, number int, from *Stop, cut func(*ir.Block) bool) (_ *Run, stops []Stop, err error) {
	defer unsupported.Catch(&err)
	top := w.topFrame(f, side, core.RunKey.With(int(side), number))
	top.Repeats = true
	body := func() Value {
		stops = top.runStretch(from, cut)
		return top.finish()
	}
	top.run.Result, top.run.Returns = top.execute(top.ownArguments(), body), top.Reached
	return top.run, stops, nil
}

func (f *frame) runStretch(from *Stop, cut func(*ir.Block) bool) (stops []Stop) {
	first, entry := f.Fn.Blocks[0], edge{Taken: f.Reached, State: f.memory.State}
	if from != nil {
		first, entry = from.Block, edge{Taken: from.Taken, State: from.State}
		copy(f.Values[len(f.Fn.Params):], from.Values[len(f.Fn.Params):])
		for _, phi := range phisOf(first) {
			entry.phis = append(entry.phis, from.Values[phi.ID])
		}
	}
	f.begin(first, entry)
	for _, block := range stretchFrom(first, cut) {
		f.runBlock(block)
	}
	for i, edges := range f.pending {
		if block := f.Fn.Blocks[i]; len(edges) > 0 {
			if !cut(block) {
				unsupported.Raise("a cycle that is not cut")
			}
			e := f.merge(edges)
			stop := Stop{block, e.Taken, slices.Clone(f.Values), e.State}
			for j, phi := range phisOf(block) {
				stop.Values[phi.ID] = e.phis[j]
			}
			stops = append(stops, stop)
		}
	}
	return stops
}

// stretchFrom lists in reverse postorder the blocks that are reached from first without a cut.
func stretchFrom(first *ir.Block, cut func(*ir.Block) bool) (order []*ir.Block) {
	seen := map[*ir.Block]bool{}
	var visit func(block *ir.Block)
	visit = func(block *ir.Block) {
		seen[block] = true
		for _, next := range block.Succs() {
			if !seen[next] && !cut(next) {
				visit(next)
			}
		}
		order = append(order, block)
	}
	visit(first)
	slices.Reverse(order)
	return order
}
