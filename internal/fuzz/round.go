package fuzz

import (
	"context"
	"math/rand/v2"
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/verdict"
)

const (
	// generations of mutants make up a round. Each starts from those before it that opt changed.
	generations = 3
	// leastGeneration is worth a start of opt.
	leastGeneration = 200
	// draws bounds the search for each new mutant, as a small function may have few.
	draws = 20
	// A generation has one mutant more in each spareShare, as some of its mutants are malformed.
	spareShare = 16
)

// A round makes a number of mutants from one group's seeds.
type round struct {
	*group
	// other is spliced into the mutants, as the group itself is.
	other *group
	size  int
	*rand.Rand
}

// play returns the count of a round's mutants, and those that fail.
func (l *lab) play(ctx context.Context, r round) (tally Tally, failures []trial) {
	defer l.survive(r.seeds[0].origin)
	var donors []*ir.Function
	for _, g := range []*group{r.group, r.other} {
		g.vetting.Do(func() { l.vet(ctx, g) })
		donors = append(donors, g.donors...)
	}
	mutations := append(slices.Clone(edit.Hazards), edit.Splice(donors), edit.Splice(donors))
	failures = slices.Clone(r.faulty)
	parents, rewrites, made := slices.Clone(r.usable), map[string]int{}, map[string]bool{}
	// Where opt refuses mutants, further generations make up for them.
	for generation := 0; generation < 2*generations && tally.Mutants < r.size && parents != nil && ctx.Err() == nil; generation++ {
		size := r.size - tally.Mutants
		if share := size / max(generations-generation, 1); share >= leastGeneration {
			size = share
		} else if size >= 2*leastGeneration {
			size /= 2
		}
		for t := range l.trials(ctx, r.run, l.breed(r.Rand, mutations, parents, size+size/spareShare+1, made)) {
			if tally.Mutants == r.size {
				break
			}
			if t.refusal != nil {
				continue
			}
			tally.count(t)
			if t.fails() {
				failures = append(failures, t)
			} else if t.changed && t.result.Verdict.Holds() && len(t.result.Warnings) == 0 {
				// The first mutants to meet a fold are the best way to its neighbours.
				rewrite := t.rewrite()
				if rewrites[rewrite]++; rewrites[rewrite] <= 2 {
					parents = append(parents, slices.Repeat([]mutant{t.mutant}, sharesOf(t.function))...)
				}
			}
		}
	}
	return tally, failures
}

func (t *Tally) count(u trial) {
	t.Mutants++
	switch {
	case u.fails():
		t.Invalid++
	case !u.changed || u.result.Verdict == verdict.Invalid: // the baseline fails too
	case u.result.Verdict == verdict.Valid:
		t.Valid++
	case u.result.Verdict == verdict.Conditional:
		t.Conditional++
	case u.result.Verdict == verdict.Unsupported:
		t.Unsupported++
	default:
		t.Unknown++
	}
}

// breed returns mutants that were not made before, each one or two mutations from a parent.
func (l *lab) breed(r *rand.Rand, mutations []edit.Mutation, parents []mutant, size int, made map[string]bool) (children []mutant) {
	for range size * draws {
		child := parents[r.IntN(len(parents))]
		for range 1 + r.IntN(3)/2 {
			if f, name := edit.Draft(r, child.function, mutations); f != nil {
				edit.Rename(f)
				child.function, child.mutations = f, append(slices.Clip(child.mutations), name)
			}
		}
		if child.mutations == nil || child.function.Locals > 2*maxInstructions {
			continue
		}
		if text := child.function.String(); !made[text] && l.reads(text) {
			made[text], children = true, append(children, child)
		}
		if len(children) == size {
			break
		}
	}
	return children
}
