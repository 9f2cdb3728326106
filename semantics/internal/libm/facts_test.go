package libm

import (
	"math/rand/v2"
	"testing"

	"fpverify/internal/float/elementary"
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/smt"
)

// bareSite returns a site outside any function, on which the terms of one call can be built.
func bareSite(assume bool) *core.Site {
	f := &ir.Function{Module: &ir.Module{Layout: &ir.Layout{}}}
	w := core.NewWorld(smt.NewBuilder(), core.Scenario{Assume: assume}, nil, []*ir.Function{f})
	return w.NewRun(f, core.Source).NewFrame(f, 0).At(nil)
}

// samples returns the values at which a fact changes, their neighbours, and random ones.
func samples(f softfloat.Format, random *rand.Rand, count int) (all []softfloat.Bits) {
	for _, x := range []softfloat.Bits{{}, f.MinNormal(), f.FromFloat64(0.5), f.One(), f.FromFloat64(2), f.FromFloat64(3), f.Max()} {
		all = append(all, f.NextDown(x), x, f.NextUp(x))
	}
	for i := range count {
		x := softfloat.Bits{Hi: random.Uint64(), Lo: random.Uint64()}.And(softfloat.Mask(f.Width() - 1))
		if i%2 == 0 {
			x = f.FromFloat64(random.ExpFloat64() * 4)
		}
		all = append(all, x)
	}
	for _, x := range all {
		all = append(all, f.Neg(x))
	}
	return append(all, f.NaN())
}

var ieeeKinds = []ir.FloatKind{ir.Half, ir.BFloat, ir.Float, ir.Double, ir.X86FP80, ir.FP128}

// compiledCall returns a call's value as a function of its arguments, with every unknown function at
// its true value and every choice at zero.
func compiledCall(s *core.Site, name string, t *ir.Type, args ...*smt.Term) func(values ...smt.Value) softfloat.Bits {
	value := valueOf(s, application{name: name, float: t, args: args})
	return func(values ...smt.Value) softfloat.Bits {
		m := smt.NewModel()
		for i, v := range values {
			if args[i].Op == smt.OpVar {
				m.Vars[args[i]] = s.B.Const(args[i].Sort, v).Value
			}
		}
		return m.Evaluate().Of(value).Bits
	}
}

// The facts must leave every true value as it is.
func TestFactsHoldForTheTrueValues(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 1))
	for _, kind := range ieeeKinds {
		s, float := bareSite(false), ir.FloatOf(kind)
		f := s.Format(float)
		x, y, n := s.B.Var(smt.Float(f), core.Input), s.B.Var(smt.Float(f), core.Input), s.B.Var(smt.BitVec(32), core.Input)
		check := func(name string, got, want softfloat.Bits, args ...softfloat.Bits) {
			if got != want {
				t.Errorf("%s on %s at %x: the facts give %s, not %s", name, float, args, f.Shortest(got), f.Shortest(want))
			}
		}
		// 177.5 lies so near a pole that its tangent overflows in half.
		values := append(samples(f, random, 40), f.FromFloat64(177.5))
		for _, name := range []string{
			"exp", "exp2", "exp10", "expm1", "log", "log2", "log10", "log1p", "sin", "cos", "tan", "sinpi", "cospi", "asin", "acos", "atan",
			"sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "cbrt", "erf",
		} {
			call := compiledCall(s, name, float, x)
			for _, a := range values {
				want, _ := elementary.Eval(name, f, a)
				check(name, call(smt.Value{Bits: a}), want, a)
			}
		}
		values = samples(f, random, 2)
		for _, name := range []string{"pow", "atan2", "hypot"} {
			call := compiledCall(s, name, float, x, y)
			for _, a := range values {
				for _, b := range values {
					want, _ := elementary.Eval(name, f, a, b)
					check(name, call(smt.Value{Bits: a}, smt.Value{Bits: b}), want, a, b)
				}
			}
		}
		powi := compiledCall(s, "powi", float, x, n)
		for _, a := range values {
			for _, k := range []int64{0, 1, 2, 3, -1, -2, -7, 1000, -1 << 31} {
				check("powi", powi(smt.Value{Bits: a}, smt.Int(k, 32)), elementary.Powi(f, a, k), a, softfloat.Bits{Lo: uint64(k)})
			}
		}
	}
}

// Each simpler form rounds the true value once, so it must give the correctly rounded one.
func TestSimplerFormsGiveTheTrueValues(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 2))
	for _, kind := range ieeeKinds {
		float := ir.FloatOf(kind)
		f := bareSite(true).Format(float)
		values := samples(f, random, 20)
		for _, c := range []struct {
			constant float64
			position int
		}{{1, 1}, {2, 1}, {-1, 1}, {0.5, 1}, {2, 0}, {4, 0}, {0.25, 0}, {0.5, 0}, {10, 0}} {
			s := bareSite(true)
			args := []*smt.Term{s.B.Var(smt.Float(f), core.Input), s.B.Var(smt.Float(f), core.Input)}
			args[c.position] = s.B.Number(f, f.FromFloat64(c.constant))
			call := compiledCall(s, "pow", float, args...)
			if len(s.Assumptions) == 0 {
				t.Fatalf("no assumption on pow with %v as operand %d", c.constant, c.position+1)
			}
			for _, a := range values {
				at := []softfloat.Bits{a, a}
				at[c.position] = args[c.position].Value.Bits
				want, _ := elementary.Eval("pow", f, at...)
				if got := call(smt.Value{Bits: a}, smt.Value{Bits: a}); got != want {
					t.Errorf("%s on %s at %x: %s, not %s", s.Assumptions, float, at, f.Shortest(got), f.Shortest(want))
				}
			}
		}
		for _, base := range []float64{2, 8} {
			s := bareSite(true)
			n := s.B.Var(smt.BitVec(32), core.Input)
			x, y := s.B.Number(f, f.FromFloat64(base)), s.B.FromInt(f, n, softfloat.NearestEven)
			value := valueOf(s, application{name: "pow", float: float, args: []*smt.Term{x, y}})
			for _, k := range []int{0, 1, -1, 5, -8, 43, -50, f.MaxExp(), f.MaxExp() + 1, f.MinExp() - f.Prec, 1<<31 - 1, -1<<24 - 1} {
				m := smt.NewModel()
				m.Vars[n] = smt.Int(int64(k), 32)
				want, _ := elementary.Eval("pow", f, x.Value.Bits, m.Evaluate().Of(y).Bits)
				if got := m.Evaluate().Of(value).Bits; got != want || len(s.Assumptions) == 0 {
					t.Errorf("%s on %s at %v^%d: %s, not %s", s.Assumptions, float, base, k, f.Shortest(got), f.Shortest(want))
				}
			}
		}
	}
}
