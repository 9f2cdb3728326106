// Package fuzz mutates the functions of LLVM's tests, runs opt on the mutants, and verifies what
// comes out.
//
// The work is cut into rounds, each on a few functions of one test and with a random stream of its
// own. Rounds learn nothing from each other, so the outcome does not depend on who runs them when.
package fuzz

import (
	"context"
	"iter"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"fpverify/internal/batch"
	"fpverify/internal/input/opt"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/verdict"
)

const (
	// A round has mutantsPerSeed for each of its seeds, and at least leastRound, which pays for the
	// starts of opt.
	mutantsPerSeed, leastRound = 32, 256
	// roundsAhead is how far each job may run ahead of a slow round.
	roundsAhead = 4
)

// A Campaign says what is fuzzed, and for how long.
type Campaign struct {
	Optimizer opt.Optimizer
	Verify    verdict.Options
	Seed      uint64
	// Count is the number of mutants in all shards together. 0 is no limit.
	Count int
	// Time, if not 0, ends the making of mutants. Their failures are still reduced.
	Time  time.Duration
	Shard batch.Shard
	Jobs  int
	// Warn, if not nil, hears of the functions that cannot be mutated.
	Warn func(message string)
	// Progress, if not nil, hears of each finished round. It must not keep the outcome.
	Progress func(*Outcome)
}

// Run fuzzes the tests. When ctx ends, it returns all that was found until then.
func (c Campaign) Run(ctx context.Context, tests []*Test) Outcome {
	var groups []*group
	var donors []*ir.Function
	for _, test := range tests {
		groups = append(groups, test.groups()...)
		for _, seed := range test.seeds {
			if edit.CanDonate(seed.function) {
				donors = append(donors, seed.function)
			}
		}
	}
	l, search := newLab(ctx, c, donors), ctx
	if c.Time > 0 {
		var stop func()
		search, stop = context.WithTimeout(ctx, c.Time)
		defer stop()
	}
	var found ledger
	var rounds errgroup.Group
	rounds.SetLimit(c.Jobs * roundsAhead)
	cores, previous := make(chan struct{}, c.Jobs), new(sync.WaitGroup)
	for r := range c.schedule(groups) {
		if search.Err() != nil || allBarren(groups) {
			break
		}
		before, turn := previous, new(sync.WaitGroup)
		turn.Add(1)
		previous = turn
		cores <- struct{}{}
		rounds.Go(func() error {
			tally, failures := l.play(search, r)
			<-cores
			// The first mutant with a symptom is the one to be reduced, so rounds take turns here.
			before.Wait()
			fresh := found.enter(tally, failures)
			turn.Done()
			cores <- struct{}{}
			for _, s := range fresh {
				found.explain(s, l.reduce(ctx, s.first))
			}
			<-cores
			found.tell(c.Progress)
			return nil
		})
	}
	_ = rounds.Wait() // no round fails
	outcome := found.outcome()
	outcome.Barren = allBarren(groups)
	return outcome
}

// schedule yields the rounds of the campaign's shard, in sweeps over all groups.
func (c Campaign) schedule(groups []*group) iter.Seq[round] {
	seeds := 0
	for _, g := range groups {
		seeds += len(g.seeds)
	}
	return func(yield func(round) bool) {
		shuffler, shards := rand.New(rand.NewPCG(c.Seed, 0)), max(c.Shard.Count, 1)
		for number, planned := 0, 0; len(groups) > 0; {
			for _, i := range shuffler.Perm(len(groups)) {
				size := max(leastRound, mutantsPerSeed*len(groups[i].seeds))
				if c.Count > 0 { // a short run still reaches every group
					size = min(size, (c.Count*len(groups[i].seeds)+seeds-1)/seeds, c.Count-planned)
				}
				if size == 0 || number%shards == c.Shard.Index && !yield(round{groups[i], size, rand.New(rand.NewPCG(c.Seed, uint64(number)+1))}) {
					return
				}
				number, planned = number+1, planned+size
			}
		}
	}
}
