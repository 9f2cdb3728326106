package suggest

import (
	"context"
	"slices"

	"fpverify/internal/advice/attempt"
	"fpverify/internal/budget"
	"fpverify/internal/verdict"
)

// A search tries changes of one rewrite.
type search struct {
	rewrite
	*attempt.Series
	// assumes holds what each conditional proof so far rests on, by the text of its rewrite.
	assumes map[string][]string
}

// newSearch gives the whole search the time of one check. The caller must call stop.
func newSearch(ctx context.Context, r rewrite, opts verdict.Options) (s *search, stop func()) {
	series, stop := attempt.Start(ctx, opts)
	return &search{r, series, map[string][]string{}}, stop
}

// apart returns the search with other options, and with no undecided attempt so far.
func (s *search) apart(change func(*verdict.Options)) *search {
	other := &search{s.rewrite, s.With(change), s.assumes}
	other.Undecided = false
	return other
}

func (s *search) check(r rewrite) verdict.Result {
	result := s.Check(r.source, r.target)
	if result.Verdict == verdict.Conditional {
		s.assumes[r.text()] = union(s.assumes[r.text()], result.Assumes)
	}
	return result
}

// restsOn returns the assumptions under which the rewrite was found to hold with the changes.
func (s *search) restsOn(changes ...[]change) []string {
	return s.assumes[s.with(slices.Concat(changes...)).text()]
}

func union(lists ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

func (s *search) holds(changes []change) bool {
	if s.Over() {
		s.Undecided = true
		return false
	}
	return s.check(s.with(changes)).Verdict.Holds()
}

// least returns a part of the changes that makes the rewrite hold when added to base, and from which
// none can be left out. It prefers early changes. It fails if all of them together do not do.
func (s *search) least(base, changes []change) (part []change, ok bool) {
	if !s.holds(slices.Concat(base, changes)) {
		return nil, false
	}
	return s.shrink(base, changes), true
}

// shrink is Junker's QuickXplain. The rewrite is known to hold with base and changes together.
func (s *search) shrink(base, changes []change) []change {
	if len(changes) == 0 || s.holds(base) {
		return nil
	}
	if len(changes) == 1 {
		return changes
	}
	early, late := changes[:len(changes)/2], changes[len(changes)/2:]
	late = s.shrink(slices.Concat(base, early), late)
	return slices.Concat(s.shrink(slices.Concat(base, late), early), late)
}

// fewest is shrink, for a part than which none is smaller. It collects conflicts: sets of changes
// without all of which the rewrite fails. A smallest part that meets each conflict either holds, or
// leads to another conflict.
func (s *search) fewest(base, changes []change) []change {
	known := s.shrink(base, changes)
	var conflicts [][]change
	for len(conflicts) < budget.FlagConflicts && !s.Over() {
		part, ok := meeting(conflicts, nil, len(known)-1)
		if !ok {
			return known
		}
		if s.holds(slices.Concat(base, part)) {
			known = s.shrink(base, part)
			continue
		}
		conflicts = append(conflicts, s.conflict(slices.Concat(base, part), without(changes, part)))
	}
	s.Undecided = true
	return known
}

// conflict returns those of the changes that are left when a failing base has taken all that it can
// and still fails.
func (s *search) conflict(base, changes []change) []change {
	if !s.holds(slices.Concat(base, changes)) {
		return nil
	}
	if len(changes) <= 1 {
		return changes
	}
	early, late := changes[:len(changes)/2], changes[len(changes)/2:]
	left := s.conflict(base, early)
	return slices.Concat(left, s.conflict(slices.Concat(base, without(early, left)), late))
}

// meeting extends part to at most size changes, so that it has one of each conflict.
func meeting(conflicts [][]change, part []change, size int) (_ []change, ok bool) {
	open := slices.IndexFunc(conflicts, func(c []change) bool { return len(without(c, part)) == len(c) })
	if open < 0 || len(part) >= size {
		return part, open < 0 && len(part) <= size
	}
	for _, e := range conflicts[open] {
		if more, ok := meeting(conflicts[open+1:], append(slices.Clip(part), e), size); ok {
			return more, true
		}
	}
	return nil, false
}

// greatest returns a part of the changes with which the rewrite still holds, and to which none can
// be added. It prefers early changes.
func (s *search) greatest(base, changes []change) (part []change) {
	for _, e := range changes {
		if s.holds(slices.Concat(base, part, []change{e})) {
			part = append(part, e)
		}
	}
	return part
}
