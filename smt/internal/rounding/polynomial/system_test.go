package polynomial

import (
	"math"
	"math/rand/v2"
	"testing"

	"fpverify/smt/internal/rounding/dyadic"
	"fpverify/smt/internal/rounding/linear"
)

// A system is given inequalities and equations that one hidden point meets, most of them barely.
// Nothing that it derives may then shut that point out.
func TestNoDeductionLosesASolution(t *testing.T) {
	hints := Hints{}
	for seed := range uint64(400) {
		random, s := rand.New(rand.NewPCG(seed, 1)), NewSystem(&linear.Meter{Limit: math.MaxInt})
		hidden := map[monomial]num{0: dyadic.One}
		var vars []Poly
		for range 3 {
			x := random.Int64N(21) - 6
			v := s.NewVar(linear.Between(dyadic.Int(x-random.Int64N(9)), dyadic.Int(x+1+random.Int64N(9))))
			vars, hidden[v[0].monomial] = append(vars, v), dyadic.Int(x)
		}
		unsolved := NewSystem(nil)
		unsolved.solved = make([]*Poly, len(s.solved))
		at := (&Point{&unsolved, hidden}).At
		draw := func() (p Poly) {
			for range 1 + random.IntN(3) {
				term := Const(dyadic.Int(random.Int64N(7) - 3).Shift(random.IntN(3) - 1))
				for range 1 + random.IntN(5)/2 {
					term = term.Mul(vars[random.IntN(len(vars))])
				}
				p = p.Add(term)
			}
			return p
		}
		for range 4 {
			p := draw()
			p = p.Sub(Const(at(p)))
			switch random.IntN(4) {
			case 0:
				if !s.Assume(p) || !s.Assume(p.Neg()) {
					t.Fatalf("seed %d: %v = 0 is refuted", seed, p)
				}
			default:
				if !s.Assume(p.Plus(random.IntN(3)).Add(Const(dyadic.Pow2(-2))).Strictly()) {
					t.Fatalf("seed %d: %v ≥ 0 is refuted", seed, p)
				}
			}
			q := draw()
			span, ok := s.Span(q)
			if value := linear.Between(at(q), at(q)); !ok || span.Meet(value).Empty() || s.Bounds(q).Meet(value).Empty() {
				t.Fatalf("seed %d: %v is %v, outside %v or %v", seed, q, at(q), span, s.Bounds(q))
			}
		}
		if !s.Tighten(hints) {
			t.Fatalf("seed %d: the products refute it", seed)
		}
		for i, f := range s.forms {
			if value := at(f.Poly); s.tableau.Bounds(i).Meet(linear.Between(value, value)).Empty() {
				t.Fatalf("seed %d: %v is %v, outside %v", seed, f.Poly, value, s.tableau.Bounds(i))
			}
		}
	}
}

// Two quotients of one division are equal. That takes a product of inequalities, and integers.
func TestProductsOfInequalities(t *testing.T) {
	for slack, refuted := range []bool{true, false} {
		s := NewSystem(&linear.Meter{Limit: math.MaxInt})
		word := func() Poly { return s.NewVar(linear.Between(dyadic.One, dyadic.Pow2(64))) }
		n, d, p, q := word(), word(), word(), word()
		for _, inequality := range []Poly{n.Sub(p.Mul(d)), q.Plus(1).Mul(d).Sub(n).Plus(slack - 1), p.Sub(q).Strictly()} {
			if !s.Assume(inequality) {
				t.Fatal("the linear part refutes it")
			}
		}
		if s.Tighten(Hints{}) == refuted {
			t.Errorf("with a slack of %d, refuted is %v", slack, !refuted)
		}
	}
}
