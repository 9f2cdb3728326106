package mend

import (
	"context"
	"slices"

	"fpverify/internal/display"
	"fpverify/internal/ir"
	"fpverify/internal/pairs"
	"fpverify/internal/verify"
)

// Placed is some flags on the instruction that At names.
type Placed struct {
	At    string
	Flags ir.Flags
}

// An Allowance says when one instruction of the target may have one flag.
type Allowance struct {
	Placed
	// Possible is false if no value flags on the source were found to justify it.
	Possible bool
	// If holds the flags that the source must have beside those that it needs anyway.
	If []Placed
}

// A FlagStudy tells which of nnan, ninf and nsz a rewrite needs and allows.
type FlagStudy struct {
	// Needs is a least part of the source's value flags, for a target that has none.
	Needs []Placed
	// Strongest is a greatest set of value flags for the target, given the source as it is written.
	Strongest  []Placed
	Allowances []Allowance
	// Incomplete is set if an attempt was undecided. All that is stated is still proved, but
	// fewer flags may do in the source, and more may fit in the target.
	Incomplete bool
}

// StudyFlags tries the value flags of a rewrite that holds. It takes at most opts.Timeout, and
// fails if the rewrite is not proved with a target that has none.
func StudyFlags(ctx context.Context, source, target *ir.Function, opts verify.Options) (study FlagStudy, ok bool) {
	s, stop := newSearch(ctx, rewrite{withoutValueFlags(source), withoutValueFlags(target)}, opts)
	defer stop()
	inSource := flagEditsOf(source, func(r rewrite) *ir.Function { return r.source })
	inTarget := flagEditsOf(target, func(r rewrite) *ir.Function { return r.target })

	needs, ok := s.least(nil, inSource.written)
	if !ok {
		return study, false
	}
	var strongest []edit
	for _, e := range slices.Concat(inTarget.written, inTarget.absent) {
		if s.holds(slices.Concat(inSource.written, strongest, []edit{e})) {
			strongest = append(strongest, e)
		}
	}
	spare := without(slices.Concat(inSource.written, inSource.absent), needs)
	for _, e := range inTarget.all {
		part, possible := s.least(slices.Concat(needs, []edit{e}), spare)
		if possible && len(part) > 0 && !s.meaningful(s.with(slices.Concat(needs, part)).source) {
			part, possible = nil, false
		}
		study.Allowances = append(study.Allowances, Allowance{inTarget.placed([]edit{e})[0], possible, inSource.placed(part)})
	}
	study.Needs, study.Strongest, study.Incomplete = inSource.placed(needs), inTarget.placed(strongest), s.undecided
	return study, true
}

func withoutValueFlags(f *ir.Function) *ir.Function {
	f = f.Clone()
	for in := range pairs.Instructions(f) {
		in.Flags &^= ir.ValueFlags
	}
	return f
}

// flagEdits each put one value flag on one instruction of a function.
type flagEdits struct{ all, written, absent []edit }

func flagEditsOf(f *ir.Function, side func(rewrite) *ir.Function) (edits flagEdits) {
	for in := range pairs.Instructions(f) {
		if !takesFlags(in) && in.Flags&ir.ValueFlags == 0 {
			continue
		}
		add := &action{
			func(uint64) string { return display.Place(in) },
			func(r rewrite, bits uint64) { counterpart(side(r), in).Flags |= ir.Flags(bits) },
		}
		edits.all = append(edits.all, add.forEach(uint64(ir.ValueFlags))...)
		edits.written = append(edits.written, add.forEach(uint64(ir.ValueFlags&in.Flags))...)
		edits.absent = append(edits.absent, add.forEach(uint64(ir.ValueFlags&^in.Flags))...)
	}
	return edits
}

// placed spells some of the edits, in the order of their instructions.
func (f flagEdits) placed(chosen []edit) (list []Placed) {
	for _, e := range merged(without(f.all, without(f.all, chosen))) {
		list = append(list, Placed{e.describe(e.bits), ir.Flags(e.bits)})
	}
	return list
}
