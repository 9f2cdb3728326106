package scan

import (
	"slices"

	"fpverify/internal/ir"
)

// A Loop lists the branches that go back to one header, which dominates them.
type Loop []*ir.Instr

// LoopsRound lists the loops round each instruction that is in one, from the outermost in.
func LoopsRound(f *ir.Function) map[*ir.Instr][]Loop {
	order, dominators, preds := f.ReversePostorder(), f.Dominators(), map[*ir.Block][]*ir.Block{}
	for _, block := range order {
		for _, next := range block.Succs() {
			preds[next] = append(preds[next], block)
		}
	}
	round := map[*ir.Instr][]Loop{}
	for _, header := range order {
		var loop Loop
		var work []*ir.Block
		for _, pred := range preds[header] {
			if dominators.Dominates(header, pred) {
				loop, work = append(loop, pred.Instrs[len(pred.Instrs)-1]), append(work, pred)
			}
		}
		for seen := map[*ir.Block]bool{}; len(work) > 0; work = work[1:] {
			if block := work[0]; !seen[block] {
				if seen[block] = true; block != header {
					work = append(work, preds[block]...)
				}
				for _, in := range block.Instrs {
					round[in] = append(round[in], loop)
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
