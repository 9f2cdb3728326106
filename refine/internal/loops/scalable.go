package loops

import (
	"cmp"
	"fmt"
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/concrete"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// AtEachVscale decides a pair for every vscale that it can, if it has scalable vectors at all.
func AtEachVscale(task proof.Task, rest proof.Rest) proof.Outcome {
	least, greatest := semantics.VscaleRange(task.Source)
	from, to := semantics.VscaleRange(task.Target)
	if from > least || to < greatest || task.Target.Attrs.Has("vscale_range") && !task.Source.Attrs.Has("vscale_range") {
		return task.Undecided(nil, &semantics.Unsupported{What: "the target's vscale_range is narrower than the source's"})
	}
	task.Vscale = least
	out := rest(task)
	if e := out.Encoding; e == nil || !e.Scalable || out.Verdict == verdict.Invalid || sameAtEveryVscale(e) {
		return out
	}
	bound := max(least, cmp.Or(task.MaxVscale, semantics.DefaultMaxVscale))
	if semantics.UsesSVE(task.Source) {
		greatest, task.VscalePowerOfTwo = min(greatest, semantics.MaxSVEScale), true
	}
	// perUnit is the work of the latest proof, divided by its vscale.
	reached, perUnit := &coverage{edges: map[[2]*ir.Block]bool{}, functions: []*ir.Function{task.Target}, seen: newActivity()}, 0
	reached.add(task, out.Encoding)
	for task.Vscale++; task.Vscale <= min(bound, greatest) && out.Verdict != verdict.Invalid; task.Vscale++ {
		if isVscale(task) {
			before := task.Work()
			var next proof.Outcome
			if out.Verdict.Holds() || !hasLoop(task.Pair) {
				next = rest(task)
			} else { // Only a counterexample can change the verdict.
				next = task.Attempt(rest, budget.RaisedVscaleLoopTerms, budget.RaisedVscaleTicks)
			}
			perUnit = (task.Work() - before) / task.Vscale
			reached.add(task, next.Encoding)
			if out = out.And(next); out.Verdict.Holds() {
				out.Encoding = next.Encoding
			}
		}
	}
	if greatest <= bound || !out.Verdict.Holds() {
		return out
	}
	for _, task.Vscale = range largeVscales(task, bound, greatest) {
		if isVscale(task) && task.Options.Inputs == nil {
			if refuted := concrete.AtVscale(task); refuted.Verdict == verdict.Invalid {
				return refuted
			}
		}
	}
	if err := task.Err(); err != nil {
		return task.Undecided(nil, err)
	}
	if task.MaxVscale == 0 && greatest <= budget.RaisedVscale {
		for task.Vscale = bound + 1; task.Vscale <= greatest; task.Vscale++ {
			if !isVscale(task) {
				continue
			}
			// What is proved already should not cost much more for a higher bound, and proofs grow faster than vscale.
			before, most := task.Work(), budget.RaisedVscaleTerms
			if hasLoop(task.Pair) && reached.missing(task) == nil {
				most = budget.RaisedVscaleLoopTerms
			}
			if 2*perUnit*task.Vscale > most {
				break
			}
			next := task.Within(smt.Limited).Attempt(rest, most, budget.RaisedVscaleTicks)
			if perUnit = (task.Work() - before) / task.Vscale; next.Verdict == verdict.Invalid {
				return next
			}
			if err := task.Err(); err != nil {
				return task.Undecided(nil, err)
			}
			if !next.Verdict.Holds() || next.Bounded && !out.Bounded {
				break
			}
			reached.add(task, next.Encoding)
			out, bound = out.And(next), task.Vscale
		}
		if out.Encoding = nil; task.Vscale > greatest {
			return out
		}
	}
	if block := reached.missing(task); block != nil {
		return proof.Open(nil, "no run reaches the target's block at line %d while vscale is at most %d (--max-vscale)", block.Instrs[0].Pos.Line, bound)
	}
	if err := reached.seen.idle(); err != nil && task.Options.Inputs == nil {
		return proof.Open(nil, "%v while vscale is at most %d (--max-vscale)", err, bound)
	}
	out = out.Assuming(fmt.Sprintf("vscale is at most %d", bound))
	out.Bounded = true
	return out
}

// A coverage holds the edges that the target may take in the proofs so far, with its blocks as edges from
// nil, the functions that it runs, and what both sides make of vscale.
type coverage struct {
	edges     map[[2]*ir.Block]bool
	functions []*ir.Function
	seen      *activity
}

// add notes the jumps of an encoding, which may be nil.
func (c *coverage) add(task proof.Task, e *proof.Encoding) {
	if e == nil {
		return
	}
	runs := &witnesses{task: task.Aside().Within(smt.Quick), b: e.B, given: e.B.True}
	c.seen.add(e, growsWithVscale, func(*semantics.Run, int) finder { return runs.find })
	for _, j := range e.Tgt.Jumps {
		if !slices.Contains(c.functions, j.Function) {
			c.functions = append(c.functions, j.Function)
		}
		taken := j.Taken
		if e.Induction == nil { // a leap makes the faults costly to ask about
			taken = e.B.And(taken, e.B.Not(e.Src.UB))
		}
		if edge := [2]*ir.Block{j.From, j.To}; !c.edges[edge] && !task.Aside().Impossible(e.B, taken) {
			c.edges[edge], c.edges[[2]*ir.Block{nil, j.To}] = true, true
		}
	}
}

// missing returns a block that the proofs have not examined, or nil.
func (c *coverage) missing(task proof.Task) *ir.Block {
	for _, f := range c.functions {
		for _, edge := range liveEdges(f) {
			if !c.edges[edge] && task.Options.Inputs == nil {
				return edge[1]
			}
		}
	}
	return nil
}

func isVscale(task proof.Task) bool {
	return semantics.IsVscale(task.Source, task.Vscale) && (!task.VscalePowerOfTwo || task.Vscale&(task.Vscale-1) == 0)
}

// largeVscales lists values past the bound: powers of two, those next to the pair's constants, and the last of its range.
func largeVscales(task proof.Task, bound, greatest int) (all []int) {
	const most, last = 256, 1024
	for n := 8; n <= most; n *= 2 {
		all = append(all, n)
	}
	for _, c := range concrete.Landmarks(task.Pair, most) {
		all = append(all, int(c), int(c)+1)
	}
	if greatest <= last || task.Has(func(in *ir.Instr) bool { return growsWithVscale(&in.Value) }) {
		all = append(all, min(greatest, last))
	}
	slices.Sort(all)
	if hasLoop(task.Pair) {
		greatest = min(greatest, budget.RaisedVscale)
	}
	return slices.DeleteFunc(slices.Compact(all), func(n int) bool { return n <= bound || n > greatest })
}

// sameAtEveryVscale reports whether each lane is computed alone, and no choice of the source ties
// lanes together. A counterexample then lies in one lane, which fails at any length.
func sameAtEveryVscale(e *proof.Encoding) bool {
	return semantics.KeepsLanesApart(e.Source) && semantics.KeepsLanesApart(e.Target) &&
		!slices.ContainsFunc(e.Src.Choices, func(c *semantics.Choice) bool { return !c.PerLane() })
}
