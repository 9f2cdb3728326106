// Package widen finds how far the bounds that a rewrite assumes can move: outward if it holds, and
// inward if it fails. The outcome is proved by the verifier as it is printed.
package widen

import (
	"context"
	"math/big"
	"slices"

	"fpverify/internal/advice"
	"fpverify/internal/advice/attempt"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// Ranges moves equal bounds together, and then each bound alone. The result is that of the pair
// as it is written. All of it takes at most opts.Timeout.
func Ranges(ctx context.Context, source, target *ir.Function, written verdict.Result, opts verdict.Options) (ranges []advice.Range) {
	series, stop := attempt.Start(ctx, opts)
	defer stop()
	if written.Bounded && written.Verdict.Holds() {
		written.Verdict = verdict.Unknown
	}
	source, target = unmasked(source, target)
	groups, twins := groupsOf(boundsOf(source)), boundsOf(target)
	var mended []bound // together, so that one of them alone would only mend it at a greater price
	for i, group := range groups {
		if slices.ContainsFunc(mended, func(b bound) bool { return b.value == group[0].value && b.upper == group[0].upper }) {
			continue
		}
		// Most groups need little of their share, and the first matters most.
		part, end := series.Part(max(0.6, 1/float64(len(groups)-i)))
		s := &search{group: group, twins: twins, source: source, target: target}
		found := s.run(part, written.Verdict)
		if end(); found.Proved != nil && s.proof == nil {
			found.Assumes = written.Assumes
		}
		if ranges = append(ranges, found); found.Proved != nil && found.Moved < 0 {
			mended = append(mended, group...)
		}
	}
	return ranges
}

// groupsOf takes bounds as equal if they are, but for being strict.
func groupsOf(bounds []bound) (groups [][]bound) {
	for _, b := range bounds {
		i := slices.IndexFunc(groups, func(g []bound) bool {
			return g[0].t.Equal(b.t) && new(big.Int).Sub(g[0].end, b.end).CmpAbs(big.NewInt(1)) <= 0
		})
		if i < 0 {
			groups = append(groups, []bound{b})
		} else {
			groups[i] = append(groups[i], b)
		}
	}
	groups = slices.DeleteFunc(groups, func(g []bound) bool { return len(g) == 1 })
	for _, b := range bounds {
		groups = append(groups, []bound{b})
	}
	return groups
}

// A search moves some bounds in step. It names a position by the end of the first of them.
type search struct {
	group, twins   []bound
	source, target *ir.Function

	// The pair holds at good, or no input is left there. It fails at bad, or that lies past the type.
	good, bad      *big.Int
	proof, failure *verdict.Result
}

// endOf returns the end of one bound at a position, and positionOf is its inverse.
func (s *search) endOf(b bound, position *big.Int) *big.Int {
	n := new(big.Int).Sub(position, s.group[0].end)
	return n.Add(n, b.end)
}

func (s *search) positionOf(b bound, end *big.Int) *big.Int {
	n := new(big.Int).Sub(end, b.end)
	return n.Add(n, s.group[0].end)
}

func (s *search) at(position *big.Int) (source, target *ir.Function) {
	source, target = s.source.Clone(), s.target.Clone()
	for _, b := range s.group {
		b.move(source, s.endOf(b, position))
		for _, twin := range s.twins {
			if isTwin(b, twin) {
				twin.move(target, s.endOf(b, position))
			}
		}
	}
	for _, p := range slices.Concat(source.Params, target.Params) {
		// A range that holds all values cannot be written. No search comes to an empty one.
		p.Attrs = slices.DeleteFunc(p.Attrs, func(a ir.Attr) bool {
			return a.Name == "range" && a.Lo.Cmp(a.Hi) == 0 && position.Cmp(s.group[0].end) > 0
		})
	}
	return source, target
}

// words spells the bounds as they are written, or else by the last value that each admits.
func (s *search) words(position *big.Int, byLast bool) (list []string) {
	for _, b := range s.group {
		b.strict = b.strict && !byLast
		list = append(list, b.words(s.endOf(b, position)))
	}
	return list
}

// extent returns the positions at which a bound admits nothing, and at which all admit everything.
func (s *search) extent() (empty, full *big.Int) {
	var firsts, lasts []*big.Int
	for _, b := range s.group {
		first, last := b.ends()
		if b.start != nil {
			first = b.start
		}
		if slices.ContainsFunc(s.group, func(other bound) bool { return other.value == b.value && other.upper != b.upper }) {
			first = new(big.Int) // two bounds that close in on one value meet at zero
		}
		firsts, lasts = append(firsts, s.positionOf(b, first)), append(lasts, s.positionOf(b, plus(last, 1)))
	}
	return slices.MaxFunc(firsts, (*big.Int).Cmp), slices.MaxFunc(lasts, (*big.Int).Cmp)
}

// try checks the pair at a position between good and bad.
func (s *search) try(series *attempt.Series, position *big.Int) verdict.Verdict {
	r := series.Check(s.at(position))
	switch {
	case r.Verdict.Holds():
		s.good, s.proof = position, &r
	case r.Verdict == verdict.Invalid:
		s.bad, s.failure = position, &r
		s.closeIn(series, r.Example)
	}
	return r.Verdict
}

// closeIn runs a counterexample again at the nearest position that admits it.
func (s *search) closeIn(series *attempt.Series, x *verdict.Example) {
	if x == nil {
		return
	}
	nearest := plus(s.good, 1)
	for _, b := range s.group {
		if end := b.needed(x); end != nil {
			if p := s.positionOf(b, end); p.Cmp(nearest) > 0 && p.Cmp(s.bad) <= 0 {
				nearest = p
			}
		}
	}
	if nearest.Cmp(s.bad) < 0 {
		if r := series.On(x.Inputs).Check(s.at(nearest)); r.Verdict == verdict.Invalid {
			s.bad, s.failure = nearest, &r
		}
	}
}

func (s *search) run(series *attempt.Series, written verdict.Verdict) advice.Range {
	here := s.group[0].end
	empty, full := s.extent()
	s.good, s.bad = empty, plus(full, 1)
	if written.Holds() {
		s.good = here
	} else if written == verdict.Invalid {
		s.try(series, here)
	}

	s.seekFailures(series.Quick())
	s.prove(series)
	isDecided := !s.isOpen()
	// A comparison that no number meets may still leave inputs: NaNs, or those of an alternative.
	if isDecided && s.proof == nil && !written.Holds() && !slices.ContainsFunc(s.group, func(b bound) bool { return b.start != nil }) {
		v := s.try(series, empty)
		isDecided = v.Holds() || v == verdict.Invalid
	}

	found := advice.Range{Written: s.words(here, false), Exact: isDecided}
	for _, b := range s.group {
		found.Confining |= b.flag
	}
	if s.failure != nil {
		found.Failing, found.Failure = s.words(s.bad, true), s.failure.Example
	}
	source, target := s.at(s.good)
	if isWritten := s.good.Cmp(here) == 0 && written.Holds(); isWritten || s.proof != nil && !series.Vacuous(source) {
		found.Proved, found.Source, found.Target, found.Moved = s.words(s.good, false), source, target, s.good.Cmp(here)
		if s.proof != nil {
			found.Assumes = s.proof.Assumes
		}
	}
	return found
}

func (s *search) isOpen() bool { return plus(s.good, 1).Cmp(s.bad) < 0 }

// seekFailures brings bad inward for as long as counterexamples are cheap. They are far cheaper than
// proofs, and those that it finds tend to be the first.
func (s *search) seekFailures(quick *attempt.Series) {
	for unrefuted := s.bad; s.isOpen() && unrefuted.Cmp(s.bad) >= 0; { // a late find may undo earlier guesses
		unrefuted = attempt.Boundary(s.good, s.bad, func(position *big.Int) (bool, *big.Int) {
			passes := position.Cmp(s.bad) < 0 && !quick.Over() && s.try(quick, position) != verdict.Invalid
			return passes, s.bad
		})
	}
}

// prove takes turns between the position before the nearest failure, which would end the search, and
// a round one in the gap, which stays below all that were not decided.
func (s *search) prove(series *attempt.Series) {
	ceiling, guessed := s.bad, s.good
	for s.isOpen() && !series.Over() {
		if last := plus(s.bad, -1); last.Cmp(guessed) != 0 {
			s.try(series.Brief(), last)
			guessed = last
		}
		if s.bad.Cmp(ceiling) < 0 {
			ceiling = s.bad
		}
		if plus(s.good, 1).Cmp(ceiling) >= 0 {
			return
		}
		if round := attempt.Roundest(s.good, ceiling); !s.try(series, round).Holds() {
			ceiling = round
		}
	}
}
