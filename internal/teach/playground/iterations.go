package playground

import (
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/ir"
)

// A loop is a natural loop of a function. An iteration begins with the step of its opener.
type loop struct {
	header *ir.Block
	opener *ir.Instr
}

// nests returns the loops around each instruction of a function, outermost first.
func nests(f *ir.Function) (around map[*ir.Instr][]loop, count int) {
	order, dominators := f.ReversePostorder(), f.Dominators()
	predecessors := map[*ir.Block][]*ir.Block{}
	for _, b := range order {
		for _, next := range b.Succs() {
			predecessors[next] = append(predecessors[next], b)
		}
	}
	around = map[*ir.Instr][]loop{}
	for in := range f.Instructions() {
		around[in] = nil
	}
	for _, header := range order {
		latches := slices.DeleteFunc(slices.Clone(predecessors[header]), func(b *ir.Block) bool { return !dominators.Dominates(header, b) })
		first := slices.IndexFunc(header.Instrs, func(in *ir.Instr) bool { return in.Type.Kind != ir.VoidType })
		if len(latches) == 0 || first < 0 {
			continue
		}
		count++
		body := map[*ir.Block]bool{header: true}
		for work := latches; len(work) > 0; work = work[1:] {
			if !body[work[0]] {
				body[work[0]], work = true, append(work, predecessors[work[0]]...)
			}
		}
		for b := range body {
			for _, in := range b.Instrs {
				around[in] = append(around[in], loop{header, header.Instrs[first]})
			}
		}
	}
	return around, count
}

// numberIterations says for each event of a run where it lies, as "iteration 3" or, in a nest, as
// "iteration 2.3 of %inner". It is "" outside loops. A callee's steps lie where the last one did.
func numberIterations(f *ir.Function, events []event) {
	around, loops := nests(f)
	var inside []loop
	var counts []int
	for i, step := range events {
		if nest, own := around[step.Instr]; own {
			shared := 0
			for shared < min(len(nest), len(inside)) && nest[shared] == inside[shared] {
				shared++
			}
			inside, counts = nest, append(counts[:shared], make([]int, len(nest)-shared)...)
			if last := len(nest) - 1; last >= 0 && nest[last].opener == step.Instr {
				counts[last]++
			}
		}
		if len(inside) == 0 {
			continue
		}
		numbers := make([]string, len(counts))
		for j, n := range counts {
			numbers[j] = strconv.Itoa(max(n, 1))
		}
		if events[i].iteration = "iteration " + strings.Join(numbers, "."); loops > 1 {
			events[i].iteration += " of %" + inside[len(inside)-1].header.Name
		}
	}
}
