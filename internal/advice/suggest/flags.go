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

// StudyFlags tries the fast-math flags of a rewrite. It takes at most opts.Timeout, and fails if
// no flags on the source prove the rewrite with a target that has none.
func StudyFlags(ctx context.Context, source, target *ir.Function, opts verdict.Options) (study advice.FlagStudy, ok bool) {
	s, stop := newSearch(ctx, rewrite{withoutFlags(source), withoutFlags(target)}, opts)
	defer stop()
	inSource := flagChangesOf(source, func(r rewrite) *ir.Function { return r.source })
	inTarget := flagChangesOf(target, func(r rewrite) *ir.Function { return r.target })

	lacks, ok := s.lacking(inSource)
	if !ok {
		return study, false
	}
	given := slices.Concat(inSource.written, lacks)
	study.Lacks = inSource.placed(lacks)

	// The value flags are studied with the rewrite flags in place, as far as those are right.
	licences := only(given, ir.RewriteFlags)
	kept := only(inTarget.written, ir.RewriteFlags)
	if len(kept) > 0 && !s.holds(slices.Concat(given, kept)) {
		kept = nil
	}
	base := slices.Concat(licences, kept)
	needs := s.shrink(base, only(given, ir.ValueFlags))
	study.Needs = inSource.placed(needs)
	strongest := s.greatest(slices.Concat(given, kept), inTarget.writtenFirst(ir.ValueFlags))
	study.Strongest, study.Assumes = inTarget.placed(strongest), union(s.restsOn(base, needs), s.restsOn(given, kept, strongest))

	if len(licences) > 0 {
		study.Rewrite = s.apart(func(*verdict.Options) {}).studyLicences(needs, given, inSource, inTarget)
	}

	base = slices.Concat(base, needs)
	spare := without(inSource.writtenFirst(ir.ValueFlags), needs)
	for _, e := range only(inTarget.all, ir.ValueFlags) {
		part, possible := s.least(slices.Concat(base, []change{e}), spare)
		if possible && len(part) > 0 && !s.Meaningful(s.with(slices.Concat(base, part)).source) {
			part, possible = nil, false
		}
		if possible {
			study.Assumes = union(study.Assumes, s.restsOn(base, part, []change{e}))
		}
		study.Allowances = append(study.Allowances, advice.Allowance{Placed: inTarget.placed([]change{e})[0], Possible: possible, If: inSource.placed(part)})
	}
	study.Incomplete = s.Undecided
	return study, true
}

// lacking returns the flags that the source must gain. It does without rewrite flags if it can,
// and then without afn, behind which a wrong result is seldom refuted.
func (s *search) lacking(inSource flagChanges) (lacks []change, ok bool) {
	if s.holds(inSource.written) {
		return nil, true
	}
	for _, flags := range []ir.Flags{ir.ValueFlags, ir.FastMath &^ ir.AFn, ir.FastMath} {
		lacks, _ := s.least(inSource.written, only(inSource.absent, flags))
		if len(lacks) > 0 && s.Meaningful(s.with(slices.Concat(inSource.written, lacks)).source) {
			return lacks, true
		}
	}
	return nil, false
}

// studyLicences finds the fewest of the given rewrite flags that do with the value flags in needs.
func (s *search) studyLicences(needs, given []change, inSource, inTarget flagChanges) (study advice.LicenceStudy) {
	licences := only(given, ir.RewriteFlags)
	fewest := s.fewest(needs, licences)
	study.Needs, study.Incomplete = inSource.placed(fewest), s.Undecided

	strict := s.apart(func(o *verdict.Options) { o.EveryFlag = true })
	if len(fewest) > 0 && !strict.holds(slices.Concat(needs, fewest)) {
		// A flag that the source lacks is asked for only where the written ones do not do.
		for _, pool := range [][]change{licences, only(inSource.all, ir.RewriteFlags&^ir.AFn), only(inSource.all, ir.RewriteFlags)} {
			if strict.holds(slices.Concat(needs, pool)) {
				byLangRef := strict.fewest(needs, pool)
				study.ByLangRef, study.Assumes = inSource.placed(byLangRef), s.restsOn(needs, byLangRef)
				break
			}
		}
	}
	strongest := s.greatest(given, inTarget.writtenFirst(ir.RewriteFlags))
	study.Strongest, study.Assumes = inTarget.placed(strongest), union(study.Assumes, s.restsOn(needs, fewest), s.restsOn(given, strongest))
	return study
}

func withoutFlags(f *ir.Function) *ir.Function {
	f = f.Clone()
	edit.DropFlags(f, ir.FastMath)
	return f
}

// flagChanges each put one fast-math flag on one instruction of a function.
type flagChanges struct{ all, written, absent []change }

func flagChangesOf(f *ir.Function, side func(rewrite) *ir.Function) (changes flagChanges) {
	for in := range f.Instructions() {
		if !edit.TakesFlags(in) && in.Flags&ir.FastMath == 0 {
			continue
		}
		add := &action{
			func(uint64) string { return display.Place(in) },
			func(r rewrite, bits uint64) { edit.Counterpart(side(r), in).Flags |= ir.Flags(bits) },
		}
		changes.all = append(changes.all, add.forEach(uint64(ir.FastMath))...)
		changes.written = append(changes.written, add.forEach(uint64(ir.FastMath&in.Flags))...)
		changes.absent = append(changes.absent, add.forEach(uint64(ir.FastMath&^in.Flags))...)
	}
	return changes
}

// only returns those of the changes that set one of the flags.
func only(changes []change, flags ir.Flags) []change {
	return slices.DeleteFunc(slices.Clone(changes), func(e change) bool { return ir.Flags(e.bits)&flags == 0 })
}

func (f flagChanges) writtenFirst(flags ir.Flags) []change {
	return only(slices.Concat(f.written, f.absent), flags)
}

// placed spells some of the changes, in the order of their instructions.
func (f flagChanges) placed(chosen []change) (list []advice.Placed) {
	for _, e := range merged(without(f.all, without(f.all, chosen))) {
		list = append(list, advice.Placed{At: e.describe(e.bits), Flags: ir.Flags(e.bits)})
	}
	return list
}
