package suggest

import (
	"context"
	"slices"

	"fpverify/internal/advice/attempt"
	"fpverify/internal/verdict"
)

// A search tries changes of one rewrite.
type search struct {
	rewrite
	*attempt.Series
}

// newSearch gives the whole search the time of one check. The caller must call stop.
func newSearch(ctx context.Context, r rewrite, opts verdict.Options) (s *search, stop func()) {
	series, stop := attempt.Start(ctx, opts)
	return &search{r, series}, stop
}

func (s *search) check(r rewrite) verdict.Result { return s.Check(r.source, r.target) }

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
