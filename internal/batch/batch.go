// Package batch checks many pairs in parallel, and hands the results on in file order.
package batch

import (
	"context"
	"iter"
	"slices"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/pipeline"
	"fpverify/internal/report"
	"fpverify/internal/verdict"
)

// pairsAhead is how far each job may run ahead of a slow pair. It bounds the memory in use.
const pairsAhead = 256

// A Loader reads one input and finds its pairs.
type Loader func(context.Context) pairs.Set

// A CheckFunc decides one pair, with the run's options.
type CheckFunc func(ctx context.Context, src, tgt *ir.Function) verdict.Result

// A Shard is every Count-th pair, from the Index-th, which counts from 0. The zero Shard is all.
type Shard struct{ Index, Count int }

func (s Shard) has(pair int) bool { return s.Count == 0 || pair%s.Count == s.Index }

// A Batch says how pairs are checked.
type Batch struct {
	Jobs  int
	Shard Shard
	Check CheckFunc
	// Pipelines, if not nil, decides the pairs that opt made.
	Pipelines *pipeline.Verifier
	FollowUps []FollowUp
}

// An Event is an input that was loaded, or else one of its pairs that was checked.
type Event struct {
	Loaded *pairs.Set
	Entry  *report.Entry
	// Done is the share of the whole run that ends with this event.
	Done float64

	cutShort bool
}

// Run yields each input and then its results. It ends early when ctx does, with every pair that
// had its verdict by then.
func (b Batch) Run(ctx context.Context, inputs []Loader) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		// Loading and checking share the jobs, so that opt does not eat into a pair's time.
		turns := make(chan struct{}, max(b.Jobs, 1))
		inTurn := func(work func()) {
			turns <- struct{}{}
			defer func() { <-turns }()
			if ctx.Err() == nil {
				work()
			}
		}
		sets := inOrder(slices.Values(inputs), min(b.Jobs, len(inputs)), b.Jobs, cancel, func(load Loader) (set pairs.Set) {
			inTurn(func() { set = load(ctx) })
			return set
		})
		events := inOrder(b.events(ctx, sets, len(inputs)), b.Jobs, b.Jobs*pairsAhead, cancel, func(event Event) Event {
			if event.Entry != nil {
				event.cutShort = true
				inTurn(func() { event.cutShort = !b.decide(ctx, event.Entry) })
			}
			return event
		})
		for event := range events {
			if !event.cutShort && !yield(event) {
				return
			}
		}
	}
}

// events lists the work to do, with entries that have no result yet.
func (b Batch) events(ctx context.Context, sets iter.Seq[pairs.Set], total int) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		loaded, seen := 0.0, 0
		for set := range sets {
			if ctx.Err() != nil || !yield(Event{Loaded: &set, Done: loaded / float64(total)}) {
				return
			}
			for i, pair := range set.Pairs {
				done := (loaded + float64(i+1)/float64(len(set.Pairs))) / float64(total)
				if b.Shard.has(seen) && !yield(Event{Entry: &report.Entry{Pair: pair}, Done: done}) {
					return
				}
				seen++
			}
			loaded++
		}
	}
}

// decide reports whether the pair got its verdict before ctx ended.
func (b Batch) decide(ctx context.Context, entry *report.Entry) bool {
	check := b.Check
	if b.Pipelines != nil && entry.History != nil {
		check = func(ctx context.Context, _, _ *ir.Function) (result verdict.Result) {
			result, entry.Trace = b.Pipelines.Verify(ctx, entry.Pair)
			return result
		}
	}
	if entry.Result = entry.Decide(ctx, check); ctx.Err() != nil {
		return false
	}
	for _, followUp := range b.FollowUps {
		if entry.Problem == "" && ctx.Err() == nil {
			followUp.guarded(ctx, entry, b.Check)
		}
	}
	return true
}
