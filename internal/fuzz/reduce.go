package fuzz

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/verdict"
)

// maxReductions bounds the steps for one failure.
const maxReductions = 60

// essence accepts the steps that can change a cause's name: those that drop an operation or a feature.
func essence(before, after *ir.Function) bool {
	return instructions(after) < instructions(before) || len(features(after)) < len(features(before))
}

func instructions(f *ir.Function) int { return len(slices.Collect(f.Instructions())) }

// polish takes the remaining steps for a cause's example, and gives it tidy names.
func (l *lab) polish(ctx context.Context, t trial) trial {
	t = l.reduce(ctx, []trial{t}, func(before, after *ir.Function) bool {
		return operations(before, nil)+features(before) == operations(after, nil)+features(after)
	})[0].alone()
	tidy := t.mutant
	tidy.function = tidy.function.Clone()
	edit.Rename(tidy.function)
	for u := range l.trials(ctx, t.run, []mutant{tidy}) {
		if u.failsLike(t) {
			return u
		}
	}
	return t
}

func (t trial) failsLike(u trial) bool { return t.fails() && t.label() == u.label() }

// alone returns the trial with each function in a module of its own.
func (t trial) alone() trial {
	for _, f := range []**ir.Function{&t.source, &t.target} {
		if *f == nil {
			continue
		}
		named := (*f).Clone()
		named.Name = "mutant"
		if g, err := edit.Reread(named); err == nil {
			*f = g
		}
	}
	t.function, t.result.Source, t.result.Target = t.source, t.source, t.target
	return t
}

// reduce simplifies each of the failures, which share a run, for as long as it fails in the same
// way. They go in step, so that one start of opt serves them all. If ctx ends, it returns the
// simplest so far.
func (l *lab) reduce(ctx context.Context, failures []trial, accepts func(before, after *ir.Function) bool) (reduced []trial) {
	if len(failures) == 0 {
		return nil
	}
	defer l.survive(failures[0].origin)
	reduced = failures
	done := make([]bool, len(failures))
	for step := 0; step < maxReductions && slices.Contains(done, false) && ctx.Err() == nil; step++ {
		var all []mutant
		lists, starts := make([][]mutant, len(failures)), make([]int, len(failures))
		for i, t := range failures {
			if !done[i] {
				lists[i], starts[i] = candidates(t, accepts), len(all)
			}
			if t.fault == "" { // most of the others would crash opt, and each crash splits the batch
				all = append(all, lists[i]...)
			}
		}
		judge := l.prepare(ctx, failures[0].run, all)
		for i, t := range failures {
			done[i] = true
			for j := 0; j < len(lists[i]) && done[i]; j++ {
				var u trial
				if t.fault == "" {
					u = judge(starts[i] + j)
				} else {
					u = l.prepare(ctx, t.run, lists[i][j:j+1])(0)
				}
				if u.failsLike(t) && ctx.Err() == nil {
					failures[i], done[i] = u, false
				}
			}
		}
	}
	return failures
}

// candidates returns the functions that are one step simpler, simplest first.
func candidates(t trial, accepts func(before, after *ir.Function) bool) (list []mutant) {
	f := t.alone().function
	limit, sizes, seen := sizeOf(f), map[*ir.Function]int{}, map[string]bool{}
	for _, g := range edit.Simplified(f, valuesIn(t.result.Example)) {
		if sizes[g] = sizeOf(g); sizes[g] < limit && accepts(f, g) && !seen[g.String()] {
			seen[g.String()], list = true, append(list, mutant{g, t.origin, t.mutations})
		}
	}
	slices.SortStableFunc(list, func(a, b mutant) int { return cmp.Compare(sizes[a.function], sizes[b.function]) })
	return list
}

// valuesIn returns the results of the source's instructions in a counterexample, by their names.
func valuesIn(x *verdict.Example) map[string]*ir.Value {
	values := map[string]*ir.Value{}
	if x != nil {
		for _, step := range x.Source.Steps {
			values[step.Instr.Name] = constantOf(step.Value)
		}
	}
	return values
}

func constantOf(v verdict.Value) *ir.Value {
	switch {
	case v.Bits != nil:
		return edit.Bits(v.Type, v.Bits)
	case v.Elems == nil || v.Type.Scalable:
		return &ir.Value{Kind: ir.Poison, Type: v.Type}
	}
	all := &ir.Value{Kind: ir.Aggregate, Type: v.Type}
	for _, elem := range v.Elems {
		all.Elems = append(all.Elems, constantOf(elem))
	}
	return all
}

// sizeOf weighs what a reader has to take in.
func sizeOf(f *ir.Function) int {
	const instruction, attribute, constant, rareType, lane = 1000, 40, 10, 4, 5
	size := len(features(f)) + attribute*(len(f.Attrs)+len(f.RetAttrs))
	for _, param := range f.Params {
		size += 1 + attribute*len(param.Attrs)
	}
	for in := range f.Instructions() {
		size += instruction + attribute*bits.OnesCount32(uint32(in.Flags)) + lane*in.Type.Len
		if in.Call != nil {
			size += attribute * (len(in.Call.Attrs) + len(in.Call.RetAttrs) + len(slices.Concat(in.Call.ArgAttrs...)))
		}
		for _, v := range in.Args {
			if v.Kind != ir.Local {
				size += constant
			}
			if t := v.Type.Scalar(); t.Kind == ir.FloatType && t.Float != ir.Float {
				size += rareType
				if t.Float != ir.Double {
					size += rareType
				}
			}
		}
	}
	return size
}
