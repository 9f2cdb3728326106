package rounding

import (
	"math/rand/v2"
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

// operations lists every operation on a maker's variables.
func operations(m *termtest.Maker, mode softfloat.Mode) []*term.Term {
	all := []*term.Term{
		m.FAdd(m.X, m.Y, mode), m.FMul(m.X, m.Y, mode), m.FDiv(m.X, m.Y, mode), m.FMA(m.X, m.Y, m.Z, mode), m.Sqrt(m.X, mode),
		m.Round(m.X, mode), m.Convert(m.Narrow, m.W, mode), m.FromInt(m.Narrow, m.M, mode), m.Scale(m.X, m.M, mode),
	}
	if mode != nearest {
		return all
	}
	return append(all, m.FMod(m.X, m.Y), m.Remainder(m.X, m.Y), m.Ext(m.X), m.ToInt(m.W, 3), m.Fraction(m.X), m.Exponent(m.X),
		m.ToBits(m.X), m.FromBits(m.Narrow, m.ZExt(m.Concat(m.M, m.N), m.Narrow.Width())), m.FLess(m.X, m.Y), m.Eq(m.X, m.Y),
		m.And(m.M, m.N), m.Xor(m.M, m.Int(13, termtest.IntWidth)), m.And(m.M, m.Neg(m.M)), m.Add(m.M, m.N), m.Mul(m.M, m.N), m.UDiv(m.M, m.N),
		m.URem(m.M, m.N), m.Shl(m.M, m.N), m.LShr(m.M, m.N), m.AShr(m.M, m.N), m.ULess(m.M, m.N), m.SLess(m.M, m.N), m.SExt(m.M, 7), m.Extract(m.M, 1, 2))
}

// The operation is split into regions first, and the operands are pinned afterwards. So each input
// must lie in a region, and that region must give it its result and no other.
func TestEveryOperationOnEveryKindOfInput(t *testing.T) {
	t.Parallel()
	inputs := termtest.Scaled(1, 10)
	for i, narrow := range termtest.Tiny {
		for mode := range softfloat.TowardZero + 1 {
			m := termtest.New(term.NewPlainBuilder(), narrow, softfloat.Format{Exp: narrow.Exp + 1, Prec: narrow.Prec + 3}, 0)
			random := rand.New(rand.NewPCG(uint64(i), uint64(mode)))
			for _, op := range operations(m, mode) {
				result := m.Var(op.Sort, 1)
				for range inputs {
					model, pinned := term.NewModel(), m.True
					for _, v := range m.VarsOf(1, op) {
						value := m.Const(v.Sort, term.Uint(random.Uint64N(1<<v.Width())))
						model.Vars[v], pinned = value.Value, m.And(pinned, m.Eq(v, value))
					}
					right := m.Eq(result, m.Const(op.Sort, model.Evaluate().Of(op)))
					if found, _ := withoutProbes(newProver(m.Builder, m.Eq(op, result), pinned, right)); found == nil {
						t.Fatalf("%v in %v: no region holds %v", op, narrow, model.Vars)
					}
					if _, proved := withoutProbes(newProver(m.Builder, m.Eq(op, result), pinned, m.Not(right))); !proved {
						t.Fatalf("%v in %v: the result is left open at %v", op, narrow, model.Vars)
					}
				}
			}
		}
	}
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
