package scan

import (
	"slices"

	"fpverify/internal/ir"
)

// A Cycle is a header with the blocks that lead round to it.
type Cycle struct {
	Header *ir.Block
	Parent *Cycle
	Blocks []*ir.Block // in reverse postorder, with those of inner cycles
	// HasOtherEntry is set if it is irreducible, and so no loop to LLVM.
	HasOtherEntry bool
}

// A Forest holds the cycles of a function. It is nil if there are none.
type Forest struct{ innermost []*Cycle } // by block

// Of returns the innermost cycle that a block is in, or nil.
func (f *Forest) Of(block *ir.Block) *Cycle {
	if f == nil {
		return nil
	}
	return f.innermost[block.Index]
}

// FindCycles returns the cycles of a function whose blocks are in reverse postorder, or nil.
func FindCycles(f *ir.Function, order []*ir.Block) *Forest {
	position, preds := make([]int, len(f.Blocks)), make([][]*ir.Block, len(f.Blocks))
	for i, block := range order {
		position[block.Index] = i
		for _, next := range block.Succs() {
			preds[next.Index] = append(preds[next.Index], block)
		}
	}
	var forest *Forest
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
			forest = &Forest{make([]*Cycle, len(f.Blocks))}
		}
		l := &Cycle{Header: header, Parent: forest.Of(header)}
		forest.innermost[header.Index] = l
		for ; len(work) > 0; work = work[1:] {
			if block := work[0]; position[block.Index] > i && forest.Of(block) == l.Parent {
				forest.innermost[block.Index] = l
				work = append(work, preds[block.Index]...)
			}
		}
		for _, block := range order[i:] {
			if forest.Of(block) == l {
				l.Blocks = append(l.Blocks, block)
				l.HasOtherEntry = l.HasOtherEntry || block != header && slices.ContainsFunc(preds[block.Index], func(pred *ir.Block) bool { return forest.Of(pred) != l })
			}
		}
	}
	return forest
}

// A Loop lists the branches that go back to one header.
type Loop []*ir.Instr

// Latches returns the branches back to the header.
func (c *Cycle) Latches() (all Loop) {
	for _, block := range c.Blocks {
		if slices.Contains(block.Succs(), c.Header) {
			all = append(all, block.Instrs[len(block.Instrs)-1])
		}
	}
	return all
}

// Properties lists what !llvm.loop says of a cycle. As in LLVM, it counts only if every latch names the same
// node. LLVM also passes over a node that does not start with itself, and an irreducible cycle. But a part of
// that may be a loop, so what is said there is doubtful: it must be neither relied on nor gained.
func (c *Cycle) Properties() (sure, doubtful []*ir.Node) {
	latches := c.Latches()
	id := latches[0].LoopID()
	switch {
	case c.HasOtherEntry: // any branch is a latch under some choice of the header
		for _, block := range c.Blocks {
			doubtful = append(doubtful, ir.LoopProperties(block.Instrs[len(block.Instrs)-1].LoopID())...)
		}
	case id != nil && id.Operand(0) != id:
		for _, latch := range latches {
			doubtful = append(doubtful, ir.LoopProperties(latch.LoopID())...)
		}
	case !slices.ContainsFunc(latches, func(latch *ir.Instr) bool { return latch.LoopID() != id }):
		sure = ir.LoopProperties(id)
	}
	return sure, doubtful
}

// Has reports whether a property is surely turned on.
func (c *Cycle) Has(name string) bool {
	sure, _ := c.Properties()
	return slices.ContainsFunc(sure, func(n *ir.Node) bool { return n.TurnsOn(name) })
}

// LoopsRound lists the loops round each instruction that is in one, from the outermost in.
func LoopsRound(f *ir.Function) map[*ir.Instr][]Loop {
	order, round := f.ReversePostorder(), map[*ir.Instr][]Loop{}
	forest := FindCycles(f, order)
	for _, header := range order {
		if c := forest.Of(header); c != nil && c.Header == header {
			latches := c.Latches()
			for _, block := range c.Blocks {
				for _, in := range block.Instrs {
					round[in] = append(round[in], latches)
				}
			}
		}
	}
	return round
}

// Skippable returns the instructions that some iteration of a loop round them may pass by.
func Skippable(f *ir.Function) map[*ir.Instr]bool {
	round, dominators, blocks := LoopsRound(f), f.Dominators(), map[*ir.Instr]*ir.Block{}
	for _, block := range f.Blocks {
		for _, in := range block.Instrs {
			blocks[in] = block
		}
	}
	skippable := map[*ir.Instr]bool{}
	for in, loops := range round {
		skippable[in] = slices.ContainsFunc(loops[len(loops)-1], func(latch *ir.Instr) bool { return !dominators.Dominates(blocks[in], blocks[latch]) })
	}
	return skippable
}
