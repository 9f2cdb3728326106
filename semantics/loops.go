package semantics

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/smt"
)

// An Unrolled loop says where its unrolling is cut short, and where it is left before that.
type Unrolled struct{ Cut, Left *smt.Term }

// maxExecuted limits the instructions that a run spends on loops with a constant trip count.
const maxExecuted = 20_000

// unroll goes round a loop up to Config.Unroll times, and then may still leave. Iterations that
// cannot leave do not count, so that a constant trip count is followed to its end.
func (f *frame) unroll(l *scan.Cycle) {
	outer, counted, limit := f.Context, 0, maxExecuted
	if f.Sample != nil {
		limit = f.Sample.Steps
	}
	var earlier *footprint
	if f.Side == Source && l.Has(ir.ParallelAccesses) {
		earlier = &footprint{bytes: map[[2]uint64]bool{}}
	}
	for round := 0; f.entered(l.Header) != f.B.False; round++ {
		if counted > f.Unroll || f.Sample != nil && (round > f.Sample.Rounds || f.run.UB == f.B.True) {
			f.run.Cut, f.run.Loops = f.B.Or(f.run.Cut, f.entered(l.Header)), append(f.run.Loops, Unrolled{f.entered(l.Header), f.left[l]})
			break
		}
		f.Context, f.run.executed = outer.With(l.Header.Index, round), f.run.executed+1
		left, accesses := f.left[l], len(f.memory.Accesses)
		if f.runBlocks(l.Blocks, l); earlier != nil {
			f.Doubt(earlier.add(f.world, f.run.Accesses(accesses, MaxTerms)), "a dependence between the iterations of a parallel loop")
		}
		if f.left[l] != left || !hasExit(l) || f.run.executed > limit || len(f.memory.Events) > memory.MaxEvents/2 || f.B.Size() > core.MaxTerms*2/5 || f.strays(accesses) {
			counted++
		}
	}
	f.Context = outer
}

// strays reports whether a sample has accessed, since some access, an object that is not known. Each load
// then costs as much as all stores before it, and no mismatch may rest on it.
func (f *frame) strays(since int) bool {
	for i := since; f.Sample != nil && i < len(f.memory.Accesses); i++ {
		if !f.memory.Accesses[i].Pointer.Object.IsConst() {
			return true
		}
	}
	return false
}

func hasExit(l *scan.Cycle) bool {
	return slices.ContainsFunc(l.Blocks, func(block *ir.Block) bool {
		return slices.ContainsFunc(block.Succs(), func(next *ir.Block) bool { return !slices.Contains(l.Blocks, next) })
	})
}

// noteExits tells the loops that a jump leaves where it is taken.
func (f *frame) noteExits(from, to *ir.Block, taken *smt.Term) {
	for l := f.loops.Of(from); l != nil && !slices.Contains(l.Blocks, to); l = l.Parent {
		f.left[l] = f.B.Or(f.left[l], taken)
	}
}

func (f *frame) runLoop(l *scan.Cycle) {
	if f.left == nil {
		f.left = map[*scan.Cycle]*smt.Term{}
	}
	f.left[l] = f.B.False
	if slices.ContainsFunc(l.Blocks[1:], func(block *ir.Block) bool { return len(f.pending[block.Index]) > 0 }) {
		// The runs that come in by another entry go as far as the header.
		outer, schedule := f.Context, f.run.schedule
		f.Context, f.run.schedule = outer.With(l.Header.Index, -1), nil
		f.runBlocks(l.Blocks[1:], l)
		f.Context, f.run.schedule = outer, schedule
	}
	if !f.follow(l) {
		f.unroll(l)
	}
	f.pending[l.Header.Index] = nil
	for _, block := range l.Blocks {
		for _, in := range block.Instrs {
			if f.merged != nil && f.merged[in.ID] != nil {
				f.Values[in.ID] = f.merged[in.ID]
			}
		}
	}
}

// keepForLoopExit notes v for the code after a loop, which sees the last iteration that got here.
func (f *frame) keepForLoopExit(in *ir.Instr, v Value) {
	if f.loops == nil {
		return
	}
	if f.merged == nil {
		f.merged = make([]Value, f.Fn.Locals)
	}
	if earlier := f.merged[in.ID]; earlier != nil {
		v = f.ChooseValue(f.Reached, v, earlier)
	}
	f.merged[in.ID] = v
}
