// Package suggest searches the flags and attributes of a rewrite: for those that make a wrong one
// hold, and for those that a right one needs and allows. Every answer is proved by the verifier.
package suggest

import (
	"context"
	"slices"

	"fpverify/internal/advice"
	"fpverify/internal/advice/precondition"
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// alternatives is how many suggestions of one kind are looked for.
const alternatives = 2

// remedyShare is the part of the time that changes of flags and attributes may take.
const remedyShare = 0.4

// Suggest returns ways to mend an invalid rewrite. Those that change only the target come first,
// as they keep the rewrite for all its inputs. None leaves a source that is always poison or
// undefined. The whole search takes at most opts.Timeout.
func Suggest(ctx context.Context, source, target *ir.Function, opts verdict.Options) []advice.Suggestion {
	s, stop := newSearch(ctx, rewrite{source, target}, opts)
	defer stop()
	remedies, end := s.Part(remedyShare)
	defer end()
	found := (&search{s.rewrite, remedies, s.assumes}).remedies()
	return append(found, precondition.Find(s.Series, source, target)...)
}

// remedies changes flags, attributes and modes.
func (s *search) remedies() []advice.Suggestion {
	drops, freezes, flags := s.droppedPromises(), s.freezes(), s.requiredFlags(ir.ValueFlags)
	special := s.requiredClasses(specialClasses)
	negative := s.requiredClasses(specialClasses | uint64(softfloat.NegNormal))
	positive := s.requiredClasses(specialClasses | uint64(softfloat.PosNormal))

	found := slices.Concat(s.fromFirst(drops), s.fromFirst(freezes), s.fromFirst(flags), s.fromFirst(special, negative, positive))
	for _, mode := range s.denormalModes() {
		if modes := s.fromFirst([]change{mode}); modes != nil {
			found = append(found, modes...)
			break
		}
	}
	if found != nil {
		return found
	}
	return s.fromFirst(
		slices.Concat(drops, freezes, flags),
		slices.Concat(drops, freezes, flags, special),
		slices.Concat(drops, s.requiredFlags(ir.FastMath)),
		slices.Concat(drops, freezes, flags, negative),
	)
}

// fromFirst returns the suggestions of the first list of changes that gives any. They share no change.
func (s *search) fromFirst(lists ...[]change) (found []advice.Suggestion) {
	for _, changes := range lists {
		for len(changes) > 0 && len(found) < alternatives {
			part, _ := s.least(nil, changes)
			if len(part) == 0 {
				break
			}
			mended := s.with(part)
			if result := s.check(mended); result.Verdict.Holds() && s.Meaningful(mended.source) {
				found = append(found, advice.Suggestion{Description: describe(part), Source: mended.source, Target: mended.target, Assumes: result.Assumes})
			}
			changes = without(changes, part)
		}
		if found != nil {
			break
		}
	}
	return found
}
