package loops

import (
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/cegis"
	"fpverify/refine/internal/counterexample"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// ByRunning looks for a counterexample in concrete runs, which go far past any bound on unrolling.
// They cost more than a check with limited ticks may.
func ByRunning(task proof.Task, rest proof.Rest) proof.Outcome {
	if task.Options.Inputs == nil && task.Options.Ticks == 0 && hasLoop(task.Pair) && !skipsRuns {
		if out := refuteByRunning(task, samplesFor(task)); out.Verdict == verdict.Invalid {
			return out
		}
	}
	return rest(task)
}

func hasLoop(p proof.Pair) bool { return semantics.HasLoop(p.Source) || semantics.HasLoop(p.Target) }

// constantsOf lists the scalar operands of the instructions that satisfy test.
func constantsOf(p proof.Pair, test func(*ir.Instr) bool) (all []*ir.Value) {
	p.Has(func(in *ir.Instr) bool {
		for _, arg := range in.Args {
			if arg.Kind == ir.Splat {
				arg = arg.Elems[0]
			}
			if arg.Kind == ir.Scalar && test(in) && !slices.ContainsFunc(all, func(v *ir.Value) bool { return v.Type.Equal(arg.Type) && v.Bits.Cmp(arg.Bits) == 0 }) {
				all = append(all, arg)
			}
		}
		return false
	})
	return all
}

func compares(in *ir.Instr) bool {
	return in.Op == "icmp" || in.Op == "fcmp" || in.Op == "switch" || in.Op == "urem" || in.Call != nil && len(in.Args) == 2
}

// landmarks lists the counts, up to a limit, that the pair compares integers with.
func landmarks(p proof.Pair, limit int64) (counts []int64) {
	for _, c := range constantsOf(p, compares) {
		if c.Type.Kind == ir.IntType && c.Bits.IsInt64() && c.Bits.Int64() > 1 && c.Bits.Int64() <= limit {
			counts = append(counts, c.Bits.Int64())
		}
	}
	slices.Sort(counts)
	return slices.Compact(counts)
}

// samplesFor lists the runs to make, the shortest first.
func samplesFor(task proof.Task) (all []semantics.Sample) {
	counts := []int64{3, 0, 1, 7, 19, 67, 301}
	for _, c := range landmarks(task.Pair, budget.SampledCount) {
		counts = append(counts, c, c+1, 2*c+3)
	}
	slices.Sort(counts[3:])
	counts = slices.Compact(counts)
	var integers []int
	pointers := 0
	for i, p := range task.Source.Params {
		switch {
		case p.Type.Kind == ir.IntType && p.Type.Bits > 1:
			integers = append(integers, i)
		case p.Type.Kind == ir.PointerType && !p.Attrs.Has("noalias"):
			pointers++
		}
	}
	if len(integers) == 0 {
		counts = counts[:1]
	}
	// Small whole numbers keep arithmetic exact, so that neither fusing nor regrouping shows.
	plain := semantics.Sample{Range: 9, Step: 1}
	ties := semantics.Sample{Seed: 1, Range: 2, Step: 1, Dictionary: constantsOf(task.Pair, compares)}
	wide := semantics.Sample{Seed: 2, Range: 1000, Step: 0.125}
	long := min(counts[len(counts)-1], 2*slices.Max(append(landmarks(task.Pair, 64), 8))+3)
	for _, count := range counts {
		plain.Count = count
		if all = append(all, plain); count != long && (count < long || slices.ContainsFunc(all, func(s semantics.Sample) bool { return s.Seed == ties.Seed })) {
			continue
		}
		ties.Count, wide.Count = count, count
		all = append(all, ties, wide)
		for i := 0; i < len(integers) && len(integers) > 1 && i < 4; i++ {
			all = append(all, plain)
			all[len(all)-1].Small, all[len(all)-1].Seed = ^(1 << integers[i]), uint64(3+i)
		}
		for _, stride := range []int64{8, -8} {
			if pointers > 1 {
				all = append(all, plain)
				all[len(all)-1].Stride, all[len(all)-1].Offset = stride, middle
			}
		}
	}
	return all
}

// middle is an offset from which a run can go a long way backwards.
const middle = 1 << 16

// refuteByRunning returns the outcome of the first sample that no run of the source matches.
func refuteByRunning(task proof.Task, samples []semantics.Sample) proof.Outcome {
	task = task.Trial().Within(smt.Quick)
	task.ArgumentsApart, task.Unroll = true, 2
	left, offset := budget.SampledSteps, int64(0)
	for i := 0; i < len(samples) && left > 0 && task.Err() == nil; i++ {
		sample := samples[i]
		sample.Bytes, sample.Offset = map[[2]uint64]byte{}, max(sample.Offset, offset)
		task.Sample = &sample
		e, err := task.Encode()
		if err != nil {
			trace("sample %d: %v", i, err)
			left /= 2
			continue
		}
		left -= len(e.Src.Steps) + len(e.Tgt.Steps)
		model := proof.WithNeutralChoices(proof.WithNeutralChoices(smt.NewModel(), e.Tgt), e.Src)
		values := model.Evaluate()
		trace("sample %d: count %d, %d steps, %d terms, source ub %v cut %v", i, sample.Count, len(e.Src.Steps), e.B.Size(), values.Holds(e.Src.UB), values.Holds(e.Src.Cut))
		if values.Holds(e.Src.UB) && sample.Offset == 0 {
			offset, i = middle, i-1
			continue
		}
		broken := slices.DeleteFunc(slices.Clone(e.Obligations), func(o proof.Obligation) bool { return values.Holds(o.Holds) })
		if values.Holds(e.Excuse) || len(broken) == 0 {
			continue
		}
		if task.Origins {
			if broken = beyondLicence(e, values, broken); len(broken) == 0 {
				continue
			}
			e.Obligations = broken
		}
		goal := cegis.NewMirror(e).Of(e.B.Not(e.Met(broken...)))
		if out := counterexample.Refute(task, e, &cegis.Failure{Model: model, Group: broken, Goal: goal}); out.Verdict == verdict.Invalid {
			out.Example.Environment = slices.Compact(out.Example.Environment)
			out.Steps = []string{"search"}
			return out
		} else {
			trace("sample %d: %s", i, out.Reason)
		}
	}
	return proof.Outcome{}
}
