package suggest

import (
	"context"
	"slices"

	"fpverify/internal/advice"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/report/display"
	"fpverify/internal/verdict"
)

// StudyFlags tries the value flags of a rewrite that holds. It takes at most opts.Timeout, and
// fails if the rewrite is not proved with a target that has none.
func StudyFlags(ctx context.Context, source, target *ir.Function, opts verdict.Options) (study advice.FlagStudy, ok bool) {
	s, stop := newSearch(ctx, rewrite{withoutValueFlags(source), withoutValueFlags(target)}, opts)
	defer stop()
	inSource := flagChangesOf(source, func(r rewrite) *ir.Function { return r.source })
	inTarget := flagChangesOf(target, func(r rewrite) *ir.Function { return r.target })

	needs, ok := s.least(nil, inSource.written)
	if !ok {
		return study, false
	}
	var strongest []change
	for _, e := range slices.Concat(inTarget.written, inTarget.absent) {
		if s.holds(slices.Concat(inSource.written, strongest, []change{e})) {
			strongest = append(strongest, e)
		}
	}
	spare := without(slices.Concat(inSource.written, inSource.absent), needs)
	for _, e := range inTarget.all {
		part, possible := s.least(slices.Concat(needs, []change{e}), spare)
		if possible && len(part) > 0 && !s.Meaningful(s.with(slices.Concat(needs, part)).source) {
			part, possible = nil, false
		}
		study.Allowances = append(study.Allowances, advice.Allowance{Placed: inTarget.placed([]change{e})[0], Possible: possible, If: inSource.placed(part)})
	}
	study.Needs, study.Strongest, study.Incomplete = inSource.placed(needs), inTarget.placed(strongest), s.Undecided
	return study, true
}

func withoutValueFlags(f *ir.Function) *ir.Function {
	f = f.Clone()
	edit.DropFlags(f, ir.ValueFlags)
	return f
}

// flagChanges each put one value flag on one instruction of a function.
type flagChanges struct{ all, written, absent []change }

func flagChangesOf(f *ir.Function, side func(rewrite) *ir.Function) (changes flagChanges) {
	for in := range f.Instructions() {
		if !edit.TakesFlags(in) && in.Flags&ir.ValueFlags == 0 {
			continue
		}
		add := &action{
			func(uint64) string { return display.Place(in) },
			func(r rewrite, bits uint64) { edit.Counterpart(side(r), in).Flags |= ir.Flags(bits) },
		}
		changes.all = append(changes.all, add.forEach(uint64(ir.ValueFlags))...)
		changes.written = append(changes.written, add.forEach(uint64(ir.ValueFlags&in.Flags))...)
		changes.absent = append(changes.absent, add.forEach(uint64(ir.ValueFlags&^in.Flags))...)
	}
	return changes
}

// placed spells some of the changes, in the order of their instructions.
func (f flagChanges) placed(chosen []change) (list []advice.Placed) {
	for _, e := range merged(without(f.all, without(f.all, chosen))) {
		list = append(list, advice.Placed{At: e.describe(e.bits), Flags: ir.Flags(e.bits)})
	}
	return list
}
