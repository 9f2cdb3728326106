package rounding

import (
	"testing"

	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/term"
	"fpverify/smt/internal/term/termtest"
)

const nearest, plenty = softfloat.NearestEven, 50_000_000

func newProver(b *term.Builder, conditions ...*term.Term) *Prover {
	goal := b.And(conditions...)
	return New(b, func(m *term.Model) *term.Model {
		if m.Evaluate().Holds(goal) {
			return m
		}
		return nil
	}, conditions...)
}

// withoutProbes runs the proof alone, so that a region which it wrongly closes is not made up for.
func withoutProbes(p *Prover) (*term.Model, bool) {
	p.probed = 1 << 40
	return p.Run(plenty)
}

// A random term is asked for a value that few inputs give it, and for one that none does.
func TestRareValuesAreFoundAndImpossibleOnesProved(t *testing.T) {
	t.Parallel()
	const maxBits = 14
	asked, undecided := 0, 0
	for seed := range uint64(termtest.Scaled(400, 4000)) {
		m := termtest.Seeded([]*term.Builder{term.NewBuilder(), term.NewPlainBuilder()}[seed/4%2], seed)
		depth := 2 + int(seed/8%3)
		x := []*term.Term{m.Float(m.Narrow, depth), m.Float(m.Wide, depth), m.Integer(termtest.IntWidth, depth), m.Concat(m.Bool(depth), m.Bool(2), m.Bool(1))}[m.Random.IntN(4)]
		if x.IsConst() || termtest.Bits(m.VarsOf(1, x)) > maxBits {
			continue
		}
		program, counts := m.Compile(x), map[term.Value]int{}
		var rarest term.Value
		for input := range termtest.Inputs(program.Inputs, 1<<maxBits) {
			counts[program.Run(input, nil)]++
		}
		for value, count := range counts {
			if least := counts[rarest]; least == 0 || count < least || count == least && value.Less(rarest) {
				rarest = value
			}
		}
		for _, value := range []term.Value{rarest, rarest.Plus(1, x.Width()), rarest.Plus(-1, x.Width())} {
			wanted := m.Const(x.Sort, value)
			model, proved := withoutProbes(newProver(m.Builder, m.Eq(x, wanted)))
			if asked++; proved && counts[wanted.Value] > 0 {
				t.Fatalf("seed %d: proved that %v is never %v in %v and %v", seed, x, wanted, m.Narrow, m.Wide)
			} else if !proved && model == nil {
				undecided++
				t.Logf("seed %d: undecided whether %v is ever %v", seed, x, wanted)
			}
		}
	}
	if asked < 300 || undecided > asked/200 {
		t.Errorf("%d of %d goals were undecided", undecided, asked)
	}
}
