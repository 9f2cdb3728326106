package semantics

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/smt"
)

// A loop is a cycle with the blocks that lead round to its header. It may have other entries too.
type loop struct {
	header *ir.Block
	parent *loop
	blocks []*ir.Block // in reverse postorder, with those of inner loops
	left   *smt.Term   // where an iteration so far has left it
}

type loopForest struct{ innermost []*loop } // by block

func (lf *loopForest) of(block *ir.Block) *loop {
	if lf == nil {
		return nil
	}
	return lf.innermost[block.Index]
}

// findLoops returns the loops of a function whose blocks are in reverse postorder, or nil.
func findLoops(f *ir.Function, order []*ir.Block) *loopForest {
	position, preds := make([]int, len(f.Blocks)), make([][]*ir.Block, len(f.Blocks))
	for i, block := range order {
		position[block.Index] = i
		for _, next := range block.Succs() {
			preds[next.Index] = append(preds[next.Index], block)
		}
	}
	var forest *loopForest
	// An outer header comes before an inner one, so the innermost loop is the last to claim a block.
	for i, header := range order {
		var work []*ir.Block
		for _, pred := range preds[header.Index] {
			if position[pred.Index] >= i {
				work = append(work, pred)
			}
		}
		if work == nil {
			continue
		}
		if forest == nil {
			forest = &loopForest{make([]*loop, len(f.Blocks))}
		}
		l := &loop{header: header, parent: forest.of(header)}
		forest.innermost[header.Index] = l
		for ; len(work) > 0; work = work[1:] {
			if block := work[0]; position[block.Index] > i && forest.of(block) == l.parent {
				forest.innermost[block.Index] = l
				work = append(work, preds[block.Index]...)
			}
		}
		for _, block := range order[i:] {
			if forest.of(block) == l {
				l.blocks = append(l.blocks, block)
			}
		}
	}
	return forest
}

// An Unrolled loop says where its unrolling is cut short, and where it is left before that.
type Unrolled struct{ Cut, Left *smt.Term }

// maxExecuted limits the instructions that a run spends on loops with a constant trip count.
const maxExecuted = 20_000

// unroll goes round a loop up to Config.Unroll times, and then may still leave. Iterations that
// cannot leave do not count, so that a constant trip count is followed to its end.
func (f *frame) unroll(l *loop) {
	outer, counted, limit := f.Context, 0, maxExecuted
	if f.Sample != nil {
		limit = f.Sample.Steps
	}
	var earlier *footprint
	if f.Side == Source && hasProperty(l.blocks, parallelAccesses) {
		earlier = &footprint{bytes: map[[2]uint64]bool{}}
	}
	for round := 0; f.entered(l.header) != f.B.False; round++ {
		if counted > f.Unroll || f.Sample != nil && (round > f.Sample.Rounds || f.run.UB == f.B.True) {
			f.run.Cut, f.run.Loops = f.B.Or(f.run.Cut, f.entered(l.header)), append(f.run.Loops, Unrolled{f.entered(l.header), l.left})
			break
		}
		f.Context, f.run.executed = outer.With(l.header.Index, round), f.run.executed+1
		left, accesses := l.left, len(f.memory.Accesses)
		if f.runBlocks(l.blocks, l); earlier != nil {
			f.Doubt(earlier.add(f.world, f.run.Accesses(accesses, MaxTerms)), "a dependence between the iterations of a parallel loop")
		}
		if l.left != left || !l.hasExit() || f.run.executed > limit || len(f.memory.Events) > memory.MaxEvents/2 || f.B.Size() > core.MaxTerms*2/5 || f.strays(accesses) {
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

func (l *loop) hasExit() bool {
	return slices.ContainsFunc(l.blocks, func(block *ir.Block) bool {
		return slices.ContainsFunc(block.Succs(), func(next *ir.Block) bool { return !slices.Contains(l.blocks, next) })
	})
}

// noteExits tells the loops that a jump leaves where it is taken.
func (f *frame) noteExits(from, to *ir.Block, taken *smt.Term) {
	for l := f.loops.of(from); l != nil && !slices.Contains(l.blocks, to); l = l.parent {
		l.left = f.B.Or(l.left, taken)
	}
}

func (f *frame) runLoop(l *loop) {
	l.left = f.B.False
	if slices.ContainsFunc(l.blocks[1:], func(block *ir.Block) bool { return len(f.pending[block.Index]) > 0 }) {
		// The runs that come in by another entry go as far as the header.
		outer, schedule := f.Context, f.run.schedule
		f.Context, f.run.schedule = outer.With(l.header.Index, -1), nil
		f.runBlocks(l.blocks[1:], l)
		f.Context, f.run.schedule = outer, schedule
	}
	if !f.follow(l) {
		f.unroll(l)
	}
	f.pending[l.header.Index] = nil
	for _, block := range l.blocks {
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
