package term_test

import (
	"slices"
	"testing"

	"fpverify/internal/float/softfloat"
	. "fpverify/smt/internal/term"
	"fpverify/smt/internal/term/termtest"
)

type (
	maker = *termtest.Maker
	terms = []*Term
)

const (
	nearest  = softfloat.NearestEven
	upward   = softfloat.Upward
	downward = softfloat.Downward
)

// ruleCases gives each rule terms that it rewrites, and near misses that it must leave alone.
// Both are compared with the unsimplified term on every input, in several formats.
var ruleCases = map[string]struct{ fires, misses func(m maker) terms }{
	"neutral-operand": {
		func(m maker) terms {
			zero, ones := m.Int(0, 5), m.Int(-1, 5)
			return terms{m.And(m.M, zero), m.And(m.M, ones), m.Xor(m.M, ones), m.Sub(m.M, zero), m.Mul(m.M, m.Int(1, 5)), m.Mul(m.M, zero), m.AShr(m.M, zero)}
		},
		func(m maker) terms {
			return terms{m.Sub(m.Int(0, 5), m.M), m.Mul(m.M, m.Int(-1, 5)), m.Shl(m.M, m.Int(1, 5)), m.And(m.M, m.Int(1, 5))}
		},
	},
	"same-operands": {
		func(m maker) terms {
			return terms{m.Xor(m.M, m.M), m.Sub(m.M, m.M), m.SLess(m.M, m.M), m.FLess(m.X, m.X)}
		},
		func(m maker) terms { return terms{m.Sub(m.M, m.N), m.UDiv(m.M, m.M), m.FDiv(m.X, m.X, upward)} },
	},
	"absorption": {
		func(m maker) terms {
			both, other := m.And(m.M, m.N), m.And(m.Not(m.M), m.N)
			return terms{m.And(m.M, m.Not(m.M)), m.And(m.M, both), m.And(m.M, m.Not(both)), m.And(m.M, other), m.And(m.M, m.Not(other))}
		},
		func(m maker) terms { return terms{m.And(m.M, m.Xor(m.M, m.N))} },
	},
	"both-branches": {
		func(m maker) terms { return terms{m.Or(m.And(m.M, m.N), m.And(m.M, m.Not(m.N)))} },
		func(m maker) terms {
			return terms{m.Or(m.And(m.M, m.N), m.And(m.Not(m.M), m.Not(m.N))), m.Or(m.And(m.P, m.Q), m.And(m.P, m.IsNaN(m.X))),
				m.Or(m.And(m.M, m.N), m.Sub(m.M, m.Not(m.N))), m.Or(m.Sub(m.N, m.M), m.And(m.N, m.Not(m.M)))}
		},
	},
	"xor-cancels": {
		func(m maker) terms {
			return terms{m.Xor(m.Not(m.M), m.N), m.Xor(m.M, m.Xor(m.M, m.N)), m.Xor(m.N, m.Xor(m.M, m.N))}
		},
		func(m maker) terms { return terms{m.Xor(m.M, m.And(m.M, m.N))} },
	},
	"ite-of-conditions": {
		func(m maker) terms {
			return terms{
				m.Ite(m.P, m.True, m.Q), m.Ite(m.P, m.False, m.Q), m.Ite(m.P, m.Q, m.True), m.Ite(m.P, m.Q, m.False),
				m.Ite(m.P, m.P, m.Q), m.Ite(m.P, m.Q, m.P), m.Ite(m.P, m.Q, m.Not(m.Q)), m.Ite(m.P, m.Not(m.Q), m.TopBit(m.M)),
			}
		},
		func(m maker) terms { return terms{m.Ite(m.P, m.M, m.Not(m.M))} },
	},
	"ite-knows-its-condition": {
		func(m maker) terms {
			inner := m.Ite(m.P, m.M, m.N)
			return terms{m.Ite(m.Not(m.P), m.M, m.N), m.Ite(m.P, inner, m.Not(m.M)), m.Ite(m.P, m.Not(m.M), inner)}
		},
		func(m maker) terms {
			return terms{m.Ite(m.Q, m.Ite(m.P, m.M, m.N), m.Not(m.M)), m.Ite(m.Q, m.Not(m.M), m.Ite(m.P, m.M, m.N))}
		},
	},
	"equal-conditions": {
		func(m maker) terms { return terms{m.Eq(m.P, m.Q)} },
		func(m maker) terms { return terms{m.Eq(m.M, m.N)} },
	},
	"into-constant-arms": {
		func(m maker) terms {
			choice := m.Ite(m.P, m.Int(-3, 5), m.Int(7, 5))
			return terms{m.Eq(choice, m.Int(7, 5)), m.Extract(choice, 1, 3), m.FromInt(m.Narrow, choice, nearest)}
		},
		func(m maker) terms {
			return terms{m.Eq(m.Ite(m.P, m.M, m.Int(7, 5)), m.Int(7, 5)), m.Eq(m.Ite(m.P, m.Int(1, 5), m.Int(7, 5)), m.Not(m.M))}
		},
	},
	"constant-offsets": {
		func(m maker) terms {
			at := func(k int64) *Term { return m.Add(m.M, m.Int(k, 5)) }
			return terms{m.Add(at(3), m.Int(30, 5)), m.Sub(at(3), m.Int(9, 5)), m.Sub(at(3), at(9)), m.Eq(at(3), m.M)}
		},
		func(m maker) terms {
			return terms{m.Eq(m.Add(m.M, m.Int(3, 5)), m.N), m.Add(m.Add(m.M, m.Int(3, 5)), m.M), m.ULess(m.Add(m.M, m.Int(3, 5)), m.M)}
		},
	},
	"extract-a-part": {
		func(m maker) terms {
			joined, extended := m.Concat(m.M, m.N), m.SExt(m.M, 9)
			return terms{
				m.Extract(m.Extract(m.M, 1, 4), 1, 2), m.Extract(joined, 5, 2), m.Extract(joined, 1, 4), m.Extract(joined, 4, 2),
				m.Extract(extended, 2, 3), m.Extract(extended, 0, 6), m.Extract(m.LShr(m.M, m.Int(2, m.M.Width())), 1, 2),
			}
		},
		func(m maker) terms { return terms{m.Extract(m.SExt(m.M, 9), 1, 5)} },
	},
	"rejoin-parts": {
		func(m maker) terms {
			return terms{m.Concat(m.Extract(m.M, 3, 2), m.Extract(m.M, 1, 2)), m.Concat(m.Int(1, 2), m.Int(2, 2), m.M)}
		},
		func(m maker) terms {
			return terms{m.Concat(m.Extract(m.M, 3, 2), m.Extract(m.M, 0, 2)), m.Concat(m.Extract(m.M, 3, 2), m.Extract(m.N, 1, 2))}
		},
	},
	"extend-once": {
		func(m maker) terms { return terms{m.SExt(m.SExt(m.M, 7), 9), m.SExt(m.ZExt(m.M, 6), 9)} },
		func(m maker) terms { return terms{m.SExt(m.Concat(m.Int(2, 2), m.M), 9)} },
	},
	"last-sign-wins": {
		func(m maker) terms {
			return terms{m.FNeg(m.FNeg(m.X)), m.FAbs(m.WithSign(m.X, m.P)), m.WithSign(m.Literal(-2), m.P)}
		},
		func(m maker) terms { return terms{m.WithSign(m.X, m.Sign(m.Y)), m.FAbs(m.Sqrt(m.X, nearest))} },
	},
	"known-class": {
		func(m maker) terms {
			return terms{m.IsNaN(m.FromInt(m.Narrow, m.M, nearest)), m.Is(m.FAbs(m.X), Positive|NaN), m.Is(m.X, NaN|Zero)}
		},
		func(m maker) terms {
			return terms{m.Is(m.Sqrt(m.X, nearest), Negative), m.Is(m.FAdd(m.FAbs(m.X), m.Y, nearest), Negative)}
		},
	},
	"class-through-sign": {
		func(m maker) terms {
			return terms{m.Is(m.WithSign(m.X, m.P), softfloat.NegZero|softfloat.PosNormal), m.IsNaN(m.FNeg(m.X))}
		},
		func(m maker) terms { return terms{m.Is(m.Ite(m.P, m.X, m.Y), Zero)} },
	},
	"nan-passes-through": {
		func(m maker) terms {
			return terms{m.IsNaN(m.Ext(m.X)), m.IsNaN(m.Round(m.X, upward)), m.IsNaN(m.Scale(m.X, m.M, nearest))}
		},
		func(m maker) terms {
			return terms{m.IsNaN(m.Sqrt(m.X, nearest)), m.Is(m.Scale(m.X, m.M, nearest), Inf)}
		},
	},
	"encoding-round-trip": {
		func(m maker) terms { return terms{m.FromBits(m.Narrow, m.ToBits(m.X))} },
		func(m maker) terms {
			return terms{m.FromBits(softfloat.Format{Exp: m.Narrow.Exp + 1, Prec: m.Narrow.Prec - 1}, m.ToBits(m.X)),
				m.FromBits(m.Narrow, m.ToInt(m.X, m.Narrow.Width()))}
		},
	},
	"nan-operand": {
		func(m maker) terms {
			nan := m.Number(m.Narrow, m.Narrow.NaN())
			return terms{m.FMA(m.X, m.Y, nan, nearest), m.FMod(nan, m.X), m.FLess(m.X, nan)}
		},
		func(m maker) terms { return terms{m.FAdd(m.X, m.Number(m.Narrow, m.Narrow.Inf()), nearest)} },
	},
	"sign-apart": {
		func(m maker) terms {
			x := m.WithSign(m.X, m.P)
			return terms{
				m.FMul(m.X, m.Y, nearest), m.FDiv(m.X, m.Y, softfloat.TowardZero), m.FMod(m.X, m.Y), m.Round(x, softfloat.NearestAway),
				m.Ext(x), m.Scale(x, m.M, nearest), m.Fraction(x), m.Exponent(x),
			}
		},
		func(m maker) terms {
			return terms{m.FMul(m.X, m.Y, upward), m.Round(m.FNeg(m.X), downward), m.Remainder(m.X, m.Y)}
		},
	},
	"fma-sign-on-one-factor": {
		func(m maker) terms {
			return terms{m.FMA(m.X, m.FNeg(m.Y), m.Literal(3), upward), m.FMA(m.X, m.FNeg(m.X), m.Y, nearest)}
		},
		func(m maker) terms { return terms{m.FMA(m.X, m.FAbs(m.Y), m.Literal(3), upward)} },
	},
	"float-identity": {
		func(m maker) terms {
			return terms{
				m.FAdd(m.X, m.FNeg(m.Literal(0)), upward), m.FAdd(m.X, m.Literal(0), downward), m.FMul(m.X, m.Literal(1), upward),
				m.FDiv(m.X, m.Literal(1), nearest), m.Scale(m.X, m.Int(0, 5), nearest),
			}
		},
		func(m maker) terms {
			return terms{m.FAdd(m.X, m.Literal(0), nearest), m.FAdd(m.X, m.FNeg(m.Literal(0)), downward), m.FDiv(m.Literal(1), m.X, nearest)}
		},
	},
	"scaling-is-multiplying": {
		func(m maker) terms {
			return terms{m.FAdd(m.X, m.X, downward), m.FDiv(m.X, m.Literal(4), upward), m.Scale(m.X, m.Int(-3, 5), nearest)}
		},
		func(m maker) terms {
			least := m.Number(m.Narrow, softfloat.Bits{Lo: 1})
			return terms{m.FDiv(m.X, m.Literal(3), nearest), m.FDiv(m.X, least, nearest), m.FDiv(m.X, m.Literal(-4), upward), m.Scale(m.X, m.Int(12, 5), nearest),
				m.Scale(m.X, m.Const(BitVec(70), Uint(1).WithBit(64)), nearest)}
		},
	},
	"multiples-of-one-value": {
		func(m maker) terms {
			times := func(k float64) *Term { return m.FMul(m.X, m.Literal(k), nearest) }
			return terms{m.FAdd(times(2), m.X, nearest), m.FAdd(times(3), m.X, nearest), m.FAdd(times(7), m.X, nearest), m.FAdd(times(2), times(8), nearest)}
		},
		func(m maker) terms {
			times := func(k float64) *Term { return m.FMul(m.X, m.Literal(k), nearest) }
			return terms{
				m.FAdd(times(5), m.X, nearest), m.FAdd(times(0.5), m.X, nearest), m.FAdd(times(-2), m.X, nearest), m.FAdd(times(3), m.X, upward),
				m.FAdd(m.FMul(m.FAbs(m.X), m.Literal(3), upward), m.FAbs(m.X), nearest),
				m.FAdd(times(0), m.X, nearest), m.FAdd(times(3), times(5), nearest), m.FAdd(times(2), m.Y, nearest),
			}
		},
	},
	"fma-with-one-rounding-step": {
		func(m maker) terms {
			return terms{m.FMA(m.X, m.Literal(-1), m.Y, nearest), m.FMA(m.X, m.Y, m.FNeg(m.Literal(0)), nearest), m.FMA(m.X, m.Y, m.Literal(0), downward)}
		},
		func(m maker) terms {
			return terms{m.FMA(m.X, m.Literal(2), m.Y, nearest), m.FMA(m.X, m.Y, m.Literal(0), nearest)}
		},
	},
	"already-integral": {
		func(m maker) terms {
			return terms{m.Round(m.Round(m.X, upward), downward), m.Round(m.FMod(m.Round(m.X, upward), m.Literal(3)), upward)}
		},
		func(m maker) terms {
			return terms{m.Round(m.FDiv(m.Round(m.X, upward), m.Literal(3), nearest), upward), m.Round(m.Ite(m.P, m.Literal(1), m.Literal(0.5)), upward)}
		},
	},
	"extension-is-exact": {
		func(m maker) terms {
			return terms{
				m.FLess(m.Ext(m.X), m.FNeg(m.Ext(m.Y))), m.FLess(m.Ext(m.X), m.Ext(m.Literal(3))), m.ToInt(m.Ext(m.X), 4),
				m.Convert(m.Narrow, m.Ext(m.X), upward), m.Convert(m.Narrow, m.Ite(m.P, m.Ext(m.X), m.Ext(m.Y)), nearest),
			}
		},
		func(m maker) terms {
			return terms{m.FLess(m.Ext(m.X), m.Number(m.Wide, m.Wide.NextUp(m.Wide.One()))), m.Ext(m.Convert(m.Narrow, m.W, nearest))}
		},
	},
	"exact-in-narrow-format": {
		func(m maker) terms { return terms{m.FMod(m.Ext(m.X), m.Ext(m.Y)), m.Remainder(m.Ext(m.X), m.Ext(m.Y))} },
		func(m maker) terms {
			return terms{m.Remainder(m.Ext(m.X), m.Number(m.Wide, m.Wide.NextUp(m.Wide.One())))}
		},
	},
	"double-rounding": {
		func(m maker) terms {
			x, y, back := m.Ext(m.X), m.Ext(m.Y), func(t *Term) *Term { return m.Convert(m.Narrow, t, nearest) }
			return terms{back(m.FAdd(x, y, nearest)), back(m.FMul(x, y, nearest)), back(m.FDiv(x, y, nearest)), back(m.Sqrt(x, nearest))}
		},
		func(m maker) terms {
			x, y := m.Ext(m.X), m.Ext(m.Y)
			return terms{m.Convert(m.Narrow, m.FAdd(x, y, nearest), upward), m.Convert(m.Narrow, m.FAdd(x, y, upward), nearest),
				m.Convert(m.Narrow, m.FAdd(x, m.Number(m.Wide, m.Wide.NextUp(m.Wide.One())), nearest), nearest)}
		},
	},
	"narrowest-integer": {
		func(m maker) terms {
			return terms{
				m.FromInt(m.Narrow, m.SExt(m.M, 9), upward), m.FromInt(m.Narrow, m.ZExt(m.M, 9), nearest), m.FromInt(m.Wide, m.M, upward),
				m.Scale(m.X, m.ZExt(m.M, 9), nearest),
			}
		},
		func(m maker) terms { return terms{m.FromInt(m.Narrow, m.ZExt(m.M, 6), upward)} },
	},
	"small-integer-is-exact": {
		func(m maker) terms { return terms{m.Convert(m.Narrow, m.FromInt(m.Wide, m.M, nearest), upward)} },
		func(m maker) terms { return terms{m.Ext(m.FromInt(m.Narrow, m.ZExt(m.M, 6), nearest))} },
	},
}

// disagreement returns an input on which the terms of two makers differ, or nil.
func disagreement(ruled, plain maker, simple, original *Term, limit int) []Value {
	left, right := ruled.Compile(simple), plain.Compile(original)
	at := make([]int, len(left.Inputs))
	for i, v := range left.Inputs {
		at[i] = slices.Index(right.Inputs, plain.Vars()[slices.Index(ruled.Vars(), v)])
	}
	inputs := make([]Value, len(at))
	for values := range termtest.Inputs(right.Inputs, limit) {
		for i, j := range at {
			inputs[i] = values[max(j, 0)]
		}
		got := left.Run(inputs, nil)
		if got != right.Run(values, nil) || simple.Sort.IsFloat() && !fitsFacts(simple, got) {
			return values
		}
	}
	return nil
}

func fitsFacts(t *Term, v Value) bool {
	whole, _ := t.Format().RoundToIntegral(v.Bits, nearest)
	return t.Format().Classify(v.Bits)&t.Classes() != 0 && (!t.Integral() || whole == v.Bits)
}

func TestEveryRuleIsProvedAndHasANearMiss(t *testing.T) {
	for _, name := range RuleNames() {
		t.Run(name, func(t *testing.T) {
			cases, ok := ruleCases[name]
			if !ok {
				t.Fatal("the rule has no cases")
			}
			for _, narrow := range termtest.Tiny {
				wide := softfloat.Format{Exp: narrow.Exp + 2, Prec: 2*narrow.Prec + 2}
				for i, build := range []func(maker) terms{cases.fires, cases.misses} {
					ruled, plain := termtest.New(NewBuilder(), narrow, wide, 0), termtest.New(NewPlainBuilder(), narrow, wide, 0)
					simple, original := build(ruled), build(plain)
					if fired := slices.Contains(ruled.RulesUsed(), name); fired != (i == 0) {
						t.Errorf("%v: fired is %v on %v", narrow, fired, original)
					}
					for j := range simple {
						if input := disagreement(ruled, plain, simple[j], original[j], termtest.Scaled(1<<12, 1<<17)); input != nil {
							t.Errorf("%v: %v became %v, which differs at %v", narrow, original[j], simple[j], input)
						}
					}
				}
			}
		})
	}
}

func TestRandomTermsKeepTheirValue(t *testing.T) {
	for seed := range uint64(termtest.Scaled(2000, 12000)) {
		ruled, plain := termtest.Seeded(NewBuilder(), seed), termtest.Seeded(NewPlainBuilder(), seed)
		draw := func(m maker) *Term {
			switch depth := 1 + int(seed/12%3); seed / 4 % 3 {
			case 0:
				return m.Bool(depth)
			case 1:
				return m.Float(m.Wide, depth)
			default:
				return m.Float(m.Narrow, depth)
			}
		}
		simple, original := draw(ruled), draw(plain)
		if input := disagreement(ruled, plain, simple, original, 600); input != nil {
			t.Fatalf("seed %d, %v in %v: %v became %v, which differs at %v", seed, plain.Narrow, plain.Wide, original, simple, input)
		}
	}
}

// The condition must hold only where rounding twice is harmless, and must not be far from the
// truth: among the formats that it refuses, some do round wrongly.
func TestDoubleRoundingOnBothSidesOfItsBound(t *testing.T) {
	for _, op := range []Op{OpFAdd, OpFMul, OpFDiv, OpSqrt, OpFMA} {
		accepted, wrong := 0, 0
		for _, narrow := range termtest.Tiny[:termtest.Scaled(1, 3)] {
			for exp := narrow.Exp - 1; exp <= narrow.Exp+2; exp++ {
				for prec, run := narrow.Prec+1, 0; prec < 24 && run < 2 && (op != OpFMA || narrow.Width() == 6); prec++ {
					wide := softfloat.Format{Exp: exp, Prec: prec}
					harmless := Innocuous(op, narrow, wide)
					if !harmless && (wrong >= 5 || exp < narrow.Exp) {
						continue
					}
					switch differs := roundsDifferently(op, narrow, wide); {
					case harmless && differs:
						t.Errorf("%v: %v through %v rounds differently", op, narrow, wide)
					case harmless:
						accepted, run = accepted+1, run+1
					case differs:
						wrong++
					}
				}
			}
		}
		if accepted == 0 || wrong == 0 {
			t.Errorf("%v: %d formats accepted and %d found wrong", op, accepted, wrong)
		}
	}
}

func roundsDifferently(op Op, narrow, wide softfloat.Format) bool {
	m := termtest.New(NewPlainBuilder(), narrow, wide, 0)
	apply := func(x, y, z *Term) *Term {
		return map[Op]*Term{
			OpFAdd: m.FAdd(x, y, nearest), OpFMul: m.FMul(x, y, nearest), OpFDiv: m.FDiv(x, y, nearest),
			OpSqrt: m.Sqrt(x, nearest), OpFMA: m.FMA(x, y, z, nearest),
		}[op]
	}
	twice := m.Convert(narrow, apply(m.Ext(m.X), m.Ext(m.Y), m.Ext(m.Z)), nearest)
	return termtest.Breaks(m.Builder, m.Eq(twice, apply(m.X, m.Y, m.Z)), 1<<18) != nil
}

// A product of two formats is exact in one that has the digits of both, and not in one with fewer.
func TestAnExactProductRoundsOnce(t *testing.T) {
	narrow := softfloat.Format{Exp: 3, Prec: 5}
	for _, wide := range []softfloat.Format{{Exp: 5, Prec: 6}, {Exp: 5, Prec: 7}, {Exp: 5, Prec: 8}, {Exp: 3, Prec: 9}} {
		build := func(m maker) *Term {
			short := m.FromBits(termtest.Tiny[0], m.Concat(m.P, m.M))
			return m.Convert(narrow, m.FMul(m.Ext(m.X), m.Ext(short), nearest), nearest)
		}
		ruled, plain := termtest.New(NewBuilder(), narrow, wide, 0), termtest.New(NewPlainBuilder(), narrow, wide, 0)
		if input := disagreement(ruled, plain, build(ruled), build(plain), 1<<14); input != nil {
			t.Errorf("%v: differs at %v", wide, input)
		}
		if fired := slices.Contains(ruled.RulesUsed(), "double-rounding"); fired != (wide.Prec == 8) {
			t.Errorf("%v: fired is %v", wide, fired)
		}
	}
}

// Neither of two formats need hold the other, as with half and bfloat.
func TestNarrowingKeepsAnEarlierRounding(t *testing.T) {
	short, long := softfloat.Format{Exp: 5, Prec: 3}, softfloat.Format{Exp: 4, Prec: 6}
	m := termtest.New(NewBuilder(), short, long, 0)
	if x := m.Narrowed(m.FromInt(short, m.M, nearest), long); x != nil {
		t.Errorf("a rounded integer became %v", x)
	}
}

func TestMultiplesNeedTheirSumInTheFormat(t *testing.T) {
	m := termtest.New(NewBuilder(), softfloat.Half, softfloat.Single, 0)
	for factor, fits := range map[float64]bool{1024: true, 2048: false} {
		if sum := m.FAdd(m.FMul(m.X, m.Literal(factor), nearest), m.X, nearest); (Unsigned(sum).Op == OpFMul) != fits {
			t.Errorf("%v x + x became %v", factor, sum)
		}
	}
}
