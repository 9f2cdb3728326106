package semantics

import "fpverify/internal/ir"

// A loop is a natural loop.
type loop struct {
	header *ir.Block
	parent *loop
	blocks []*ir.Block // in reverse postorder, with those of inner loops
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
			if block := work[0]; position[block.Index] < i {
				unsupported("a loop with more than one entry")
			} else if forest.of(block) != l {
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

// runLoop unrolls a loop: it goes round up to Config.Unroll times, and then may still leave.
func (f *frame) runLoop(l *loop) {
	outer := f.context
	for round := 0; f.entered(l.header) != f.B.False; round++ {
		if round > f.Unroll {
			f.Cut = f.B.Or(f.Cut, f.entered(l.header))
			break
		}
		f.context = outer.with(l.header.Index, round)
		f.runBlocks(l.blocks, l)
	}
	f.context, f.pending[l.header.Index] = outer, nil
	for _, block := range l.blocks {
		for _, in := range block.Instrs {
			if f.merged != nil && f.merged[in.ID] != nil {
				f.values[in.ID] = f.merged[in.ID]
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
		f.merged = make([]Value, f.fn.Locals)
	}
	if earlier := f.merged[in.ID]; earlier != nil {
		v = f.chooseValue(f.reached, v, earlier)
	}
	f.merged[in.ID] = v
}
