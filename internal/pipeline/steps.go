package pipeline

import (
	"context"
	"slices"
	"time"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// A step is one pass, or several in a row that are checked as one.
type step struct {
	before   *ir.Function
	versions []pairs.Version
	outcome
	// mergeCutShort is set if it was merged with others, and that ran out of time.
	mergeCutShort bool
}

func (s *step) after() *ir.Function { return s.versions[len(s.versions)-1].Function }

func (s *step) name() string { return s.versions[0].Pass }

func merged(steps []*step) *step {
	all := &step{before: steps[0].before}
	for _, s := range steps {
		all.versions = append(all.versions, s.versions...)
	}
	return all
}

func (a *attempt) try(ctx context.Context, s *step, slice time.Duration) *step {
	opts := a.Options
	opts.Notes, opts.Presumed = false, !a.blames
	s.outcome = better(s.outcome, a.check(ctx, s.before, s.after(), opts, slice))
	return s
}

// prove decides as many steps as the time allows, and returns them as they were grouped.
func (a *attempt) prove(ctx context.Context, steps []*step) []*step {
	var done []*step
	for len(steps) > 0 {
		// The callees' passes are many and as a rule easy, so they are first tried together.
		n := max(1, prefix(steps, func(s *step) bool { return s.versions[0].InCallee }))
		done, steps = append(done, a.bisect(ctx, steps[:n])...), steps[n:]
		if a.blames && firstRefuted(done) != nil {
			return append(done, steps...)
		}
	}
	done = a.bridge(ctx, done, wholeShare, func(*step) bool { return true })
	slow := slices.DeleteFunc(slices.Clone(done), func(s *step) bool { return !s.cutShort })
	if slices.ContainsFunc(done, (*step).hopeless) {
		return done
	}
	for i, s := range slow {
		// A quarter stays for merging and for the whole, which are seldom easier.
		if slice := a.left() / 4 * 3 / time.Duration(len(slow)-i); slice > s.had {
			a.try(ctx, s, slice)
		}
	}
	return a.bridge(ctx, done, stepShare, func(s *step) bool { return !s.Verdict.Holds() || s.cutShort })
}

// hopeless reports whether the chain stays broken here however much time the steps get.
func (s *step) hopeless() bool { return !s.Verdict.Holds() && !s.cutShort && !s.mergeCutShort }

func prefix(steps []*step, ok func(*step) bool) int {
	if n := slices.IndexFunc(steps, func(s *step) bool { return !ok(s) }); n >= 0 {
		return n
	}
	return len(steps)
}

// bisect tries steps as one, and else in halves.
func (a *attempt) bisect(ctx context.Context, steps []*step) []*step {
	if len(steps) == 1 {
		return []*step{a.try(ctx, steps[0], a.limit/stepShare)}
	}
	if all := a.try(ctx, merged(steps), a.limit/wholeShare); all.settled() {
		return []*step{all}
	}
	half := len(steps) / 2
	return append(a.bisect(ctx, steps[:half]), a.bisect(ctx, steps[half:])...)
}

// bridge tries to prove each run of undecided steps as one, and then with its neighbours: a version
// in between may use what is not modelled, or be harder than the next. A refuted step stays in sight.
func (a *attempt) bridge(ctx context.Context, steps []*step, share time.Duration, wanted func(*step) bool) []*step {
	undecided := func(s *step) bool { return !s.settled() && s.Verdict != verdict.Invalid }
	for from := 0; from < len(steps); from++ {
		to := from + prefix(steps[from:], undecided)
		if !slices.ContainsFunc(steps[from:to], wanted) {
			from = to
			continue
		}
		next := to
		for _, span := range [][2]int{{from, to}, {from, to + 1}, {from - 1, to}, {from - 1, to + 1}} {
			i, j := span[0], span[1]
			if i < 0 || j > len(steps) || j-i < 2 || j-i == len(steps) || firstRefuted(steps[i:j]) != nil {
				continue
			}
			all := a.try(ctx, merged(steps[i:j]), min(a.limit/share, a.left()/4))
			if all.settled() {
				steps, next = slices.Replace(steps, i, j, all), i
				break
			}
			for _, s := range steps[i:j] {
				s.mergeCutShort = s.mergeCutShort || all.cutShort
			}
		}
		from = next
	}
	return steps
}
