// Package fuzz mutates the functions of LLVM's tests, runs opt on the mutants, and verifies what
// comes out.
//
// The work is cut into rounds, each on a few functions of one test and with a random stream of its
// own. Rounds learn nothing from each other, so the outcome does not depend on who runs them when.
package fuzz

import (
	"cmp"
	"context"
	"iter"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"fpverify/internal/batch"
	"fpverify/internal/input/opt"
	"fpverify/internal/verdict"
)

const (
	// Each sweep over the groups gives mutantsPerShare for each of their shares. A group saves them up
	// until it has leastRound, which pays for the starts of opt.
	mutantsPerShare, leastRound = 12, 1000
	// leastRounds are played in a short run too, so that it does not stay with one test.
	leastRounds = 16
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
	Known Known
	// Warn, if not nil, hears of the functions that cannot be mutated.
	Warn func(message string)
	// Progress, if not nil, hears of each finished round. It must not keep the outcome.
	Progress func(*Outcome)
}

// Run fuzzes the tests. When ctx ends, it returns all that was found until then.
func (c Campaign) Run(ctx context.Context, tests []*Test) Outcome {
	groups := gather(tests)
	l, search := newLab(ctx, c), ctx
	if c.Time > 0 {
		var stop func()
		search, stop = context.WithTimeout(ctx, c.Time)
		defer stop()
	}
	found := ledger{known: c.Known}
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
			firsts := make([]trial, len(fresh))
			for i, s := range fresh {
				firsts[i] = s.first
			}
			for i, t := range l.reduce(ctx, firsts, essence) {
				found.explain(fresh[i], l.detailed(ctx, t.alone()))
			}
			<-cores
			found.tell(c.Progress)
			return nil
		})
	}
	_ = rounds.Wait() // no round fails
	outcome := found.outcome()
	for _, cause := range outcome.Causes {
		if !cause.Known {
			rounds.Go(func() error {
				cores <- struct{}{}
				cause.example = l.detailed(ctx, l.polish(ctx, cause.example))
				<-cores
				return nil
			})
		}
	}
	_ = rounds.Wait()
	outcome.Barren = allBarren(groups)
	return outcome
}

// schedule yields the rounds of the campaign's shard, in sweeps over all groups.
func (c Campaign) schedule(groups []*group) iter.Seq[round] {
	shares := 0
	for _, g := range groups {
		shares += g.shares
	}
	perShare, least := mutantsPerShare, leastRound
	if c.Count > 0 {
		perShare, least = min(perShare, c.Count/max(shares, 1)+1), min(least, c.Count/leastRounds+1)
	}
	return func(yield func(round) bool) {
		random, saved := rand.New(rand.NewPCG(c.Seed, 0)), make([]int, len(groups))
		for i := range saved {
			saved[i] = random.IntN(least)
		}
		var previous *group
		for number, planned := 0, 0; len(groups) > 0; {
			for _, i := range random.Perm(len(groups)) {
				if saved[i] += perShare * groups[i].shares; saved[i] < least {
					continue
				}
				r := round{groups[i], cmp.Or(previous, groups[i]), saved[i], rand.New(rand.NewPCG(c.Seed, uint64(number)+1))}
				if c.Count > 0 {
					r.size = min(r.size, c.Count-planned)
				}
				if r.size == 0 || number%max(c.Shard.Count, 1) == c.Shard.Index && !yield(r) {
					return
				}
				number, planned, previous, saved[i] = number+1, planned+r.size, r.group, 0
			}
		}
	}
}
