package concrete

import (
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// middle is an offset from which a run can go a long way backwards.
const middle = 1 << 16

// plain has small whole numbers. They keep arithmetic exact, so that neither fusing nor regrouping shows.
func plain(count int64) semantics.Sample {
	return semantics.Sample{Count: count, Least: -9, Most: 9, Step: 1}
}

// first goes twice round a vector loop, and leaves a long remainder.
func (s shape) first() semantics.Sample { return plain(3*s.width - 1) }

// firstFew adds a run with another remainder, whose numbers are all large and positive.
func (s shape) firstFew() []semantics.Sample {
	second := plain(2*s.width - 2)
	second.Least, second.Most = 101, 127
	return []semantics.Sample{s.first(), second}
}

// cautious lists runs for a source that is undefined on the first ones, as where an argument is an index.
func (s shape) cautious() (all []semantics.Sample) {
	if len(s.integers) > 0 {
		all = append(all, plain(3))
	}
	for i := 0; i < len(s.integers) && len(s.integers) > 1 && i < 4; i++ {
		sample := s.first()
		sample.Small = ^(1 << s.integers[i])
		sample.Zero = sample.Small
		all = append(all, sample)
	}
	return all
}

// variations lists the runs that differ most from the first.
func (s shape) variations() (all []semantics.Sample) {
	count := 2*s.width - 1
	add := func(change func(*semantics.Sample)) {
		sample := plain(count)
		sample.Seed = uint64(len(all) + 1)
		change(&sample)
		all = append(all, sample)
	}
	for _, n := range []int64{3, 1, 0, s.width, s.width + 1} {
		if len(s.integers) > 0 {
			add(func(x *semantics.Sample) { x.Count = n })
		}
	}
	// A search, or a reduction of conditions, needs data that are all of one sign.
	add(func(x *semantics.Sample) { x.Least, x.Most = 1, 2 })
	add(func(x *semantics.Sample) { x.Least, x.Most = -2, -1 })
	add(func(x *semantics.Sample) { x.Least, x.Most, x.Dictionary = -2, 2, s.words })
	add(func(x *semantics.Sample) { x.Least, x.Most, x.Step = -1000, 1000, 0.125 })
	// Numbers that round show a sum that was regrouped without a licence.
	for _, n := range []int64{count, s.width, 2 * s.width} {
		add(func(x *semantics.Sample) { x.Count, x.Least, x.Most, x.Step = n, -1000, 1000, 1.0/3 })
	}
	// A select can recover from poison in one iteration, which a lane of its own would keep.
	for i := 0; i < 4 && s.selects; i++ {
		add(func(x *semantics.Sample) {
			x.Count, x.Least, x.Most, x.Dictionary, x.Poisoned = s.width, -9, 9, s.words, true
		})
	}
	if s.comparesPointers && s.pointers > 1 {
		for _, size := range []int64{4, 8, -4, 48} {
			add(func(x *semantics.Sample) { x.Stride, x.Offset = size*count, middle })
		}
	}
	for i := 0; i < len(s.integers) && len(s.integers) > 1 && i < 4; i++ {
		add(func(x *semantics.Sample) { x.Small = ^(1 << s.integers[i]) })
	}
	if s.pointers > 1 {
		for _, stride := range []int64{8, -8} {
			add(func(x *semantics.Sample) { x.Stride, x.Offset = stride, middle })
		}
	}
	add(func(x *semantics.Sample) { x.CountsEverywhere = true })
	for _, c := range s.landmarks {
		if len(s.integers) > 0 && c <= budget.Ratio {
			add(func(x *semantics.Sample) { x.Count = c })
		}
	}
	// An extreme shows in the result from one place only, so that place must move.
	for range 6 {
		add(func(x *semantics.Sample) { x.Least, x.Most = -1000, 1000 })
	}
	return all
}

// sweep lists the runs that come before a bounded verdict: the given counts, every small one, and larger
// ones next to the pair's constants and to powers of two.
func (s shape) sweep(counts []int64) (all []semantics.Sample) {
	for n := range int64(budget.EveryCount + 1) {
		counts = append(counts, n)
	}
	slices.Sort(counts)
	counts = slices.Compact(counts)
	for _, c := range slices.Concat(s.landmarks, []int64{128, 256, 1024}) {
		if c >= budget.EveryCount && c <= budget.SampledCount {
			counts = append(counts, c-1, c, c+1)
		}
	}
	all = append(all, s.first())
	for _, n := range counts {
		// Without such arguments, a count can only lie in a float or in memory.
		sample := plain(n)
		if sample.CountsEverywhere = len(s.integers) == 0; !sample.CountsEverywhere || s.farthest < budget.EveryCount {
			all = append(all, sample)
		}
	}
	all = append(all, s.variations()...)
	for i := 0; i < len(s.integers) && len(s.integers) > 1; i++ {
		for n := range int64(budget.EveryCount + 1) {
			sample := plain(n)
			sample.Small = ^(1 << s.integers[i])
			all = append(all, sample)
		}
	}
	return all
}

// turningPoints lists the counts at which a condition on the integer arguments alone first comes out
// each way. They find n*n == 361, which no constant of the pair names.
func turningPoints(e *proof.Encoding) (counts []int64) {
	var arguments []*smt.Term
	for _, x := range slices.Concat(e.Args...) {
		if x.Type.Kind == ir.IntType && x.Type.Bits > 1 && x.Term.Op == smt.OpVar {
			arguments = append(arguments, x.Term)
		}
	}
	isOpen := func(t *smt.Term) bool {
		return t.Op == smt.OpApply || t.Op == smt.OpVar && !slices.Contains(arguments, t)
	}
	seen := map[*ir.Instr]bool{}
	for _, step := range slices.Concat(e.Src.Steps, e.Tgt.Steps) {
		if t := step.Instr.Type; seen[step.Instr] || t.Kind != ir.IntType || t.Bits != 1 {
			continue
		}
		seen[step.Instr] = true
		if cond := step.Value[0].Term; !cond.IsConst() && !slices.ContainsFunc(e.B.Cone(cond), isOpen) {
			counts = append(counts, firstChange(e.B, cond)...)
		}
	}
	return counts
}

// firstChange returns the least count, if any, for which a condition is not as it is for the small ones.
func firstChange(b *smt.Builder, cond *smt.Term) []int64 {
	program := b.Compile(cond)
	inputs := make([]smt.Value, len(program.Inputs))
	at := func(n int64) smt.Value {
		for i, v := range program.Inputs {
			inputs[i] = smt.Int(n, v.Width())
		}
		return program.Run(inputs, nil)
	}
	for n, usual := int64(budget.EveryCount+1), at(budget.EveryCount); n <= budget.SampledCount; n++ {
		if at(n) != usual {
			return []int64{n}
		}
	}
	return nil
}

// longCounts lists those that only a long run can reach.
func (s shape) longCounts() (counts []int64) {
	for _, c := range s.landmarks {
		if c > budget.SampledCount && c <= budget.LongCount && len(s.integers) > 0 {
			counts = append(counts, c, c+1)
		}
	}
	if s.precision > 0 {
		return append(counts, 1<<s.precision+1<<s.precision/16+3)
	}
	return append(counts, 100_003)
}
