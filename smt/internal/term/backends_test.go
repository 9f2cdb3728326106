package term_test

import (
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/external"
	. "fpverify/smt/internal/term"
	"fpverify/smt/internal/term/termtest"
)

// everyOperation returns each operation on the maker's variables.
func everyOperation(m maker, mode softfloat.Mode) terms {
	x, y := m.X, m.Y
	return terms{
		m.Ite(m.P, x, y), m.Eq(x, y), m.Eq(m.M, m.N), m.Not(m.M), m.And(m.M, m.N), m.Xor(m.M, m.N), m.Add(m.M, m.N), m.Sub(m.M, m.N),
		m.Mul(m.M, m.N), m.UDiv(m.M, m.N), m.URem(m.M, m.N), m.Shl(m.M, m.N), m.LShr(m.M, m.N), m.AShr(m.M, m.N), m.ULess(m.M, m.N),
		m.SLess(m.M, m.N), m.Concat(m.M, m.P), m.Extract(m.M, 1, 3), m.SExt(m.M, 40),
		m.WithSign(x, m.P), m.Is(x, NaN|softfloat.NegZero|softfloat.PosNormal), m.Is(x, Subnormal|softfloat.NegInf), m.FLess(x, y),
		m.ToBits(x), m.FromBits(m.Narrow, m.Not(m.ToBits(x))),
		m.FAdd(x, y, mode), m.FMul(x, y, mode), m.FDiv(x, y, mode), m.FMA(x, y, m.Z, mode), m.Sqrt(x, mode), m.Round(x, mode),
		m.Convert(m.Narrow, m.W, mode), m.Ext(x), m.FromInt(m.Narrow, m.M, mode), m.FromInt(m.Narrow, m.P, mode),
		m.FromInt(m.Narrow, m.ToBits(m.W), mode), m.ToInt(x, 2), m.ToInt(x, 33), m.Scale(x, m.M, mode), m.Scale(x, m.ToBits(y), mode),
		m.Fraction(x), m.Exponent(x), m.FMod(x, y), m.Remainder(x, y),
	}
}

func sample(random *rand.Rand, s Sort) Value {
	bits := softfloat.Bits{Hi: random.Uint64(), Lo: random.Uint64()}.And(softfloat.Mask(s.Width()))
	if !s.IsFloat() {
		return Value{Bits: bits.Shr(random.IntN(s.Width() + 1))}
	}
	f := s.Format()
	small, _ := f.FromUint64(false, random.Uint64N(9), nearest)
	half, _ := f.Scale(small, -1, nearest)
	x := []softfloat.Bits{bits, bits, half, half, {}, f.Inf(), f.NaN(), f.Max(), bits.Shr(f.Exp + 1), bits.Shr(f.Exp + 1).Or(f.One())}[random.IntN(10)]
	if random.IntN(2) == 0 {
		x = f.Neg(x)
	}
	return Number(f, x)
}

// The solver must find no input, among sampled ones, on which its result is not the evaluator's.
func TestSolversAgreeWithTheEvaluator(t *testing.T) {
	for _, c := range []struct {
		solver       string
		narrow, wide softfloat.Format
	}{
		{"z3", softfloat.Half, softfloat.Single},
		{"z3", softfloat.Single, softfloat.Double},
		{"z3", softfloat.BFloat, softfloat.Double},
		{"cvc5 --fp-exp", softfloat.Half, softfloat.Single},
	} {
		t.Run(c.solver, func(t *testing.T) {
			t.Parallel()
			pool := external.NewPool(external.Config{Command: c.solver, Workers: 1, MemoryMB: 2000})
			defer pool.Close()
			random := rand.New(rand.NewPCG(1, uint64(c.narrow.Prec)))
			for mode := range softfloat.TowardZero + 1 {
				m := termtest.New(NewPlainBuilder(), c.narrow, c.wide, 0)
				for _, op := range everyOperation(m, mode) {
					if op.Mode() == mode || mode == nearest && !op.Op.IsArithmetic() {
						agrees(t, pool, m, op, func(v *Term) Value { return sample(random, v.Sort) }, 3)
					}
				}
			}
		})
	}
}

// A large dividend over a subnormal divisor is where Z3's own remainder goes wrong.
func TestRemaindersInTheSolver(t *testing.T) {
	t.Parallel()
	pool := external.NewPool(external.Config{Command: "z3", Workers: 1})
	defer pool.Close()
	random, m := rand.New(rand.NewPCG(4, 5)), termtest.New(NewPlainBuilder(), softfloat.Half, softfloat.Single, 0)
	for _, op := range (terms{m.FMod(m.X, m.Y), m.Remainder(m.X, m.Y)}) {
		agrees(t, pool, m, op, func(v *Term) Value { return sample(random, v.Sort) }, termtest.Scaled(2, 30))
		agrees(t, pool, m, op, func(v *Term) Value {
			if v == m.X {
				return Uint(0x7bff - random.Uint64N(0x1000))
			}
			return Uint(1 + random.Uint64N(0x3ff))
		}, termtest.Scaled(1, 15))
	}
}

func agrees(t *testing.T, pool *external.Pool, m maker, op *Term, draw func(*Term) Value, samples int) {
	program := m.Compile(op)
	inputs := make([]Value, len(program.Inputs))
	for range samples {
		fixed := m.True
		for i, v := range program.Inputs {
			inputs[i] = draw(v)
			fixed = m.And(fixed, m.Eq(v, m.Const(v.Sort, inputs[i])))
		}
		script := m.Script(m.And(fixed, m.Ne(op, m.Const(op.Sort, program.Run(inputs, nil)))), nil)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		answer, err := pool.Solve(ctx, external.Query{Script: script.Text, Floats: script.Floats})
		if cancel(); err != nil || answer.Sat {
			t.Fatalf("%v at %x: %v, sat is %v", op, inputs, err, answer.Sat)
		}
	}
}

func TestBatchAgreesWithTheEvaluator(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 3))
	for _, formats := range [][2]softfloat.Format{{softfloat.Half, softfloat.Single}, {softfloat.Single, softfloat.Double}, {softfloat.Double, softfloat.Double}} {
		for mode := range softfloat.TowardZero + 1 {
			m := termtest.New(NewPlainBuilder(), formats[0], formats[1], 0)
			for _, op := range everyOperation(m, mode) {
				program := m.Compile(op)
				batch, inputs := program.NewBatch(), make([]Value, len(program.Inputs))
				for i, v := range program.Inputs {
					for j := range BatchLen {
						batch.Input(i)[j] = sample(random, v.Sort).Lo
					}
				}
				for j, got := range batch.Run() {
					for i := range inputs {
						inputs[i] = Uint(batch.Input(i)[j])
					}
					if want := program.Run(inputs, nil); Uint(got) != want {
						t.Fatalf("%v at %x: %x, want %x", op, inputs, got, want)
					}
				}
			}
		}
	}
}

// Integers beyond a machine word take another path, which must agree on the low bits.
func TestWideIntegersAgreeWithNarrowOnes(t *testing.T) {
	m := termtest.New(NewPlainBuilder(), softfloat.Half, softfloat.Single, 0)
	for _, width := range []int{64, 65, 128, 200} {
		for i, f := range []func(x, y *Term) *Term{func(x, y *Term) *Term { return m.And(x, y) }, m.Xor, m.Add, m.Sub, m.Mul, m.SLess, m.ULess, m.AShr, m.UDiv, m.URem, m.Shl, m.LShr} {
			extend, y := m.SExt, m.N
			if i >= 8 {
				extend = m.ZExt
			} else if i == 7 {
				y = m.LShr(y, m.Int(1, 5))
			}
			narrow := f(m.M, y)
			if input := termtest.Breaks(m.Builder, m.Eq(narrow, m.SExt(f(extend(m.M, width), extend(y, width)), narrow.Width())), 1<<10); input != nil {
				t.Errorf("%v at width %d differs at %v", narrow, width, input)
			}
		}
	}
}
