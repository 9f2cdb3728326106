package lemma

import (
	"slices"
	"testing"

	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/bitblast"
	"fpverify/smt/internal/sat"
	"fpverify/smt/internal/term"
	"fpverify/smt/internal/term/termtest"
)

type maker = *termtest.Maker

const nearest = softfloat.NearestEven

// cases gives each lemma operations that it speaks of, and a near miss: a claim a little stronger
// than the lemma, which is false. A lemma on two operations gets every pair.
var cases = map[string]func(m maker, mode softfloat.Mode) (about facts, tooStrong *term.Term){
	"sum-classes": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		r := m.FAdd(m.X, m.Y, mode)
		return facts{r}, m.Implies(m.Is(m.Y, term.Zero), m.Eq(r, m.X))
	},
	"product-classes": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		r := m.FMul(m.X, m.Y, mode)
		return facts{r}, m.Implies(m.Is(r, term.Zero), either(m.Builder, m.X, m.Y, term.Zero))
	},
	"quotient-classes": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		r := m.FDiv(m.X, m.Y, mode)
		return facts{r}, m.Implies(m.Is(m.X, term.Zero), m.Is(r, term.Zero))
	},
	"fma-classes": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		r := m.FMA(m.X, m.Y, m.Z, mode)
		return facts{r}, m.Implies(m.Is(m.Z, term.Inf), m.Eq(r, m.Z))
	},
	"root-classes": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		r := m.Sqrt(m.X, mode)
		return facts{r}, m.Implies(negative(m.Builder, m.X), m.IsNaN(r))
	},
	"remainder-classes": func(m maker, _ softfloat.Mode) (facts, *term.Term) {
		r := m.Remainder(m.X, m.Y)
		return facts{r, m.FMod(m.X, m.Y)}, m.Implies(smaller(m.Builder, m.X, m.Y), m.Eq(r, m.X))
	},
	"sign-and-specials-pass": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		r := m.Convert(m.Narrow, m.W, mode)
		return facts{r, m.Ext(m.X), m.Round(m.X, mode), m.Scale(m.X, m.M, mode), m.Fraction(m.X)}, m.Eq(m.Is(r, term.Zero), m.Is(m.W, term.Zero))
	},
	"integer-sign": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		n := m.ToInt(m.X, 3)
		return facts{n, m.ToInt(m.W, 6), m.FromInt(m.Narrow, m.M, mode)}, m.Eq(m.TopBit(n), m.FLess(m.X, m.Literal(0)))
	},
	"frexp-range": func(m maker, _ softfloat.Mode) (facts, *term.Term) {
		r := m.Fraction(m.X)
		return facts{r, m.Exponent(m.X)}, m.Not(smaller(m.Builder, r, m.Literal(0.5)))
	},
	"sum-bounds": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		r := m.FAdd(m.X, m.Y, mode)
		return facts{r}, m.Implies(m.And(m.Is(m.X, term.Finite), m.FLess(m.Literal(0), m.Y)), m.FLess(m.X, r))
	},
	"scaling-bounds": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		r := m.FMul(m.X, m.Y, mode)
		return facts{r, m.FDiv(m.X, m.Y, mode), m.Sqrt(m.X, mode), m.Scale(m.X, m.M, mode)},
			m.Implies(m.And(m.Is(m.X, term.Subnormal), smaller(m.Builder, m.Y, m.Literal(1))), smaller(m.Builder, r, m.X))
	},
	"fma-special-cases": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		r := m.FMA(m.X, m.Y, m.Z, mode)
		return facts{r}, m.Implies(m.Is(m.Z, term.Zero), m.Eq(r, m.FMul(m.X, m.Y, mode)))
	},
	"integral-neighbour": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		r := m.Round(m.X, mode)
		return facts{r}, m.Implies(m.FLess(m.Literal(1), m.X), m.Eq(r, m.X))
	},
	"constant-arm": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		r := m.FAdd(m.FNeg(m.Ite(m.P, m.Literal(3), m.X)), m.Ite(m.P, m.Y, m.Literal(2)), mode)
		return facts{r, m.Scale(m.X, m.Extract(m.M, 0, 3), mode), m.FDiv(m.Ite(m.Q, m.X, m.Y), m.Ite(m.P, m.Y, m.Literal(2)), mode)},
			m.Eq(r, m.FAdd(m.Literal(-3), m.Y, mode))
	},
	"exact-scaling-composes": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		times := func(x *term.Term, k float64) *term.Term { return m.FMul(x, m.Literal(k), mode) }
		r := times(times(m.X, 0.5), 0.5)
		return facts{r, times(times(m.X, 2), 3), times(times(m.X, 0.25), 0.75), times(times(m.X, 8), 12), m.Scale(m.Scale(m.X, m.M, mode), m.N, mode)},
			m.Eq(times(times(m.X, 0.25), 0.5), times(m.X, 0.125))
	},
	"integer-arithmetic": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		x, y := m.FromInt(m.Narrow, m.M, mode), m.FromInt(m.Narrow, m.N, mode)
		r, product := m.FAdd(x, y, mode), m.FMul(x, m.FNeg(y), mode)
		return facts{r, product, m.FMod(x, y), m.FAdd(product, m.Ite(m.P, m.Literal(-3), m.FAbs(x)), mode), m.Ext(m.FAdd(x, m.FNeg(y), mode))},
			m.FEqual(r, m.FromInt(m.Narrow, m.Add(m.SExt(m.M, 6), m.SExt(m.N, 6)), mode))
	},
	"integer-round-trip": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		x := m.FromInt(m.Narrow, m.M, mode)
		return facts{m.ToInt(x, 3), m.ToInt(m.FMul(x, m.Literal(-3), mode), 8), m.FromInt(m.Narrow, m.Extract(m.ToInt(m.W, 7), 0, 6), mode)},
			m.Eq(m.ToInt(x, 6), m.SExt(m.M, 6))
	},
	"opposite-operands": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		x, y, mirrored := m.WithSign(m.X, m.P), m.WithSign(m.Y, m.Q), mirrorImage(mode)
		return facts{
			m.FAdd(m.X, m.Y, mode), m.FAdd(x, y, mirrored), m.FMul(m.X, m.Y, mode), m.FMul(x, y, mirrored), m.FDiv(m.X, m.Y, mode), m.FDiv(x, y, mirrored),
			m.FMA(m.X, m.Y, m.X, mode), m.FMA(x, m.Y, y, mirrored), m.Round(m.X, mode), m.Round(m.Y, mirrored),
			m.FromInt(m.Narrow, m.M, mode), m.FromInt(m.Narrow, m.N, mirrored), m.Scale(m.X, m.M, mode), m.Scale(x, m.N, mirrored),
		}, m.Eq(m.FAdd(m.FNeg(m.X), m.FNeg(m.Y), mirrored), m.FNeg(m.FAdd(m.X, m.Y, nearest)))
	},
	"monotone": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		var about facts
		for _, f := range []func(x, y *term.Term, mode softfloat.Mode) *term.Term{m.FAdd, m.FMul, m.FDiv} {
			about = append(about, f(m.X, m.Y, mode), f(m.Z, m.X, mode))
		}
		return append(about, m.Sqrt(m.X, mode), m.Sqrt(m.Y, mode), m.Round(m.X, mode), m.Round(m.Y, mode), m.Ext(m.X), m.Ext(m.Y),
				m.Scale(m.X, m.M, mode), m.Scale(m.Y, m.M, mode), m.Scale(m.X, m.N, mode)),
			m.Implies(m.FLess(m.X, m.Y), m.FLess(m.Round(m.X, mode), m.Round(m.Y, mode)))
	},
	"integer-order": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		x, y := m.FromInt(m.Narrow, m.M, mode), m.FromInt(m.Narrow, m.N, mode)
		return facts{x, y, m.FromInt(m.Wide, m.ZExt(m.N, 6), mode), m.FromInt(m.Narrow, m.N, softfloat.Upward)}, m.Eq(m.FLess(x, y), m.SLess(m.M, m.N))
	},
	"same-truncation": func(m maker, _ softfloat.Mode) (facts, *term.Term) {
		return facts{m.ToInt(m.X, 3), m.ToInt(m.Y, 5), m.ToInt(m.X, 5)}, m.Eq(m.SExt(m.ToInt(m.X, 3), 5), m.ToInt(m.X, 5))
	},
	"rounding-directions": func(m maker, mode softfloat.Mode) (facts, *term.Term) {
		down, inward := m.Round(m.X, softfloat.Downward), m.Round(m.Y, softfloat.TowardZero)
		return facts{down, inward, m.Round(m.X, softfloat.Upward), m.Round(m.Y, mode)}, m.Implies(m.Eq(m.X, m.Y), m.Eq(down, inward))
	},
}

func prove(t *testing.T, m maker, lemmas []Instance, limit int) {
	t.Helper()
	for _, l := range lemmas {
		if input := termtest.Breaks(m.Builder, l.Fact, limit); input != nil {
			t.Fatalf("%s is false in %v and %v at %x: %v", l.Name, m.Narrow, m.Wide, input, l.Fact)
		}
	}
}

// allAbout returns every lemma on the operations, alone and in pairs.
func allAbout(b *term.Builder, operations facts) (all []Instance) {
	for i, t := range operations {
		t = term.Unsigned(t)
		all = slices.Concat(all, About(b, t, true), About(b, t, false))
		for _, u := range operations[:i] {
			u = term.Unsigned(u)
			all = slices.Concat(all, Between(b, t, u), Congruence(b, t, u))
			if u.Sort.IsFloat() {
				all = append(all, RoundingKeepsOrder(b, t, u)...)
			}
		}
	}
	return all
}

func named(name string, lemmas []Instance) []Instance {
	return slices.DeleteFunc(lemmas, func(l Instance) bool { return l.Name != name })
}

// missesAt runs a lemma on the operations of its near miss, as the prover would, and fails the test
// if that proves a false claim. It reports whether the claim is false and the lemma had a say in it.
func missesAt(t *testing.T, m maker, name string, claim *term.Term, limit int) bool {
	t.Helper()
	input := termtest.Breaks(m.Builder, claim, limit)
	if input == nil {
		return false
	}
	there := term.NewModel().Assign(m.Compile(claim).Inputs, input).Evaluate()
	operations := slices.DeleteFunc(m.Cone(claim), func(t *term.Term) bool { return !t.Op.IsArithmetic() })
	lemmas, conditions := named(name, allAbout(m.Builder, operations)), facts{m.Not(claim)}
	for _, l := range lemmas {
		if conditions = append(conditions, l.Fact); !there.Holds(l.Fact) {
			t.Errorf("%v is false where the near miss is, at %x", l.Fact, input)
		}
	}
	if c := bitblast.New(); !c.Load(m.Builder, conditions, nil) || c.Solve(0, nil) != sat.Sat {
		t.Errorf("the lemma proves %v in %v, which is false at %x", claim, m.Narrow, input)
	}
	return len(lemmas) > 0
}

func TestEveryLemmaIsProvedAndHasANearMiss(t *testing.T) {
	var names []string
	for _, l := range singles {
		names = append(names, l.name)
	}
	for _, l := range pairs {
		names = append(names, l.name)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if cases[name] == nil {
				t.Fatal("the lemma has no cases")
			}
			stated, missed := 0, 0
			for _, narrow := range termtest.Tiny[:termtest.Scaled(2, len(termtest.Tiny))] {
				for mode := range softfloat.TowardZero + 1 {
					m := termtest.New(term.NewBuilder(), narrow, softfloat.Format{Exp: narrow.Exp + 1, Prec: narrow.Prec + 2}, 0)
					about, tooStrong := cases[name](m, mode)
					// Three operands are tried in full in the smallest format, and sampled in the others.
					limit := termtest.Scaled(1<<10, 1<<13)
					if narrow == termtest.Tiny[0] && mode == nearest {
						limit = termtest.Scaled(1<<13, 1<<18)
					}
					lemmas := named(name, allAbout(m.Builder, about))
					prove(t, m, lemmas, limit)
					stated += len(lemmas)
					if missesAt(t, m, name, tooStrong, limit) {
						missed++
					}
				}
			}
			if stated == 0 || missed == 0 {
				t.Errorf("%d instances were stated, and the lemma ran on %d false near misses", stated, missed)
			}
		})
	}
}

func TestLemmasOnRandomOperations(t *testing.T) {
	t.Parallel()
	for seed := range uint64(termtest.Scaled(300, 1500)) {
		m := termtest.Seeded(term.NewBuilder(), seed)
		op := []term.Op{m.FloatOp(), m.FloatOp(), m.FloatOp(), term.OpToInt}[seed/4%4]
		f := []softfloat.Format{m.Narrow, m.Narrow, m.Wide}[seed%3]
		operations := slices.DeleteFunc(m.Cone(m.Operation(op, m.Narrow, 2), m.Operation(op, f, 3)), func(t *term.Term) bool { return !t.Op.IsArithmetic() })
		prove(t, m, allAbout(m.Builder, operations), 100)
	}
}

// A corner lemma must be true, and must rule out the value that it was made for.
func TestCorners(t *testing.T) {
	t.Parallel()
	decided := 0
	for seed := range uint64(termtest.Scaled(500, 2500)) {
		m := termtest.Seeded(term.NewPlainBuilder(), seed)
		mode, y := m.Mode(), []*term.Term{m.Y, m.Float(m.Narrow, 0)}[seed/4%2]
		op := facts{
			m.FAdd(m.X, y, mode), m.FMul(m.X, y, mode), m.FDiv(m.X, y, mode), m.FDiv(y, m.X, mode), m.FMA(m.X, y, m.Z, mode), m.Sqrt(m.X, mode),
			m.Round(m.X, mode), m.Convert(m.Narrow, m.W, mode), m.Ext(m.X), m.FromInt(m.Narrow, m.M, mode), m.ToInt(m.X, 4),
			m.Scale(m.X, m.M, mode), m.Exponent(m.X), m.Fraction(m.X), m.FMod(m.X, y),
		}[m.Random.IntN(15)]
		model := term.NewModel()
		for _, v := range append(m.Vars(), op) {
			model.Vars[v] = m.Const(v.Sort, term.Uint(m.Random.Uint64N(1<<v.Width()))).Value
		}
		claims := model.Evaluate()
		if claims.FromArgs(op) == claims.Of(op) {
			continue
		}
		marks := Landmarks{Integers: facts{m.Int(2, 4), m.Int(-3, 9)}}
		for _, x := range []softfloat.Bits{{}, m.Narrow.MinNormal(), m.Narrow.FromFloat64(3), m.Narrow.Inf()} {
			marks.Magnitudes = append(marks.Magnitudes, bitblast.Mark(m.Narrow, x))
		}
		l, decisive := Corner(m.Builder, op, claims.Args(op), claims.Of(op), marks)
		prove(t, m, []Instance{l}, 1<<12)
		if claims.Holds(l.Fact) {
			t.Errorf("seed %d: %v allows the claim %v", seed, l.Fact, model.Vars)
		}
		if decisive {
			decided++
		}
	}
	if decided < termtest.Scaled(100, 500) {
		t.Errorf("only %d corners were decisive", decided)
	}
}
