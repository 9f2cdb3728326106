package linear

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fpverify/smt/internal/rounding/dyadic"
)

func between(lo, hi int64) Bounds { return Between(dyadic.Int(lo), dyadic.Int(hi)) }

func (s Slab) at(point []num) num {
	for j, c := range s.Coef {
		s.Offset = s.Offset.Add(c.Mul(point[j]))
	}
	return s.Offset
}

func within(slabs []Slab, point []num) bool {
	return !slices.ContainsFunc(slabs, func(s Slab) bool { return s.Meet(Between(s.at(point), s.at(point))).Empty() })
}

// box returns the slabs that bound each unknown.
func box(unknowns int, b Bounds) (slabs []Slab) {
	for j := range unknowns {
		slabs = append(slabs, Slab{Coef: make([]num, unknowns), Bounds: b})
		slabs[j].Coef[j] = dyadic.One
	}
	return slabs
}

func TestIntegersAgreeWithExhaustion(t *testing.T) {
	const unknowns, side = 3, 9
	random, solvable := rand.New(rand.NewPCG(1, 1)), 0
	for trial := range 1500 {
		slabs := box(unknowns, between(-4, 4))
		for range 1 + random.IntN(3) {
			lo := random.Int64N(60) - 30
			s := Slab{Offset: dyadic.Int(random.Int64N(9)), Bounds: between(lo, lo+random.Int64N(12))}
			for range unknowns {
				s.Coef = append(s.Coef, dyadic.Int(random.Int64N(41)-20))
			}
			slabs = append(slabs, s)
		}
		exists := false
		for n := int64(0); n < side*side*side && !exists; n++ {
			exists = within(slabs, []num{dyadic.Int(n%side - 4), dyadic.Int(n/side%side - 4), dyadic.Int(n/side/side - 4)})
		}
		values := Integers(slabs, &Meter{Limit: math.MaxInt})
		if exists != (values != nil) || exists && !within(slabs, values[:unknowns]) {
			t.Fatalf("trial %d: %v has a point: %v; got %v", trial, slabs, exists, values)
		}
		if exists {
			solvable++
		}
	}
	if solvable < 300 || solvable > 1200 {
		t.Errorf("%d systems had a point", solvable)
	}
}

// Branching on x or y would take 2^50 steps to find a·x - m·y in a window this narrow.
func TestALongThinBodyTakesFewSteps(t *testing.T) {
	const a, m = 0x1cccccccccccd7, 1 << 54
	for window, exists := range map[Bounds]bool{between(1, 40): true, between(0, 0): false} {
		slabs := append(box(2, between(1, 1<<53)), Slab{Coef: []num{dyadic.Int(a), dyadic.Int(-m)}, Bounds: window})
		if values := Integers(slabs, &Meter{Limit: 20_000}); exists != (values != nil) || exists && !within(slabs, values[:2]) {
			t.Errorf("%v: got %v", window, values)
		}
	}
}

func TestExtremesOfATriangle(t *testing.T) {
	tableau := Tableau{Meter: &Meter{Limit: math.MaxInt}}
	x, y := tableau.NewVar(between(0, 100)), tableau.NewVar(between(0, 100))
	tight := tableau.NewSum([]Term{{x, dyadic.Int(3)}, {y, dyadic.Int(5)}})
	loose := tableau.NewSum([]Term{{x, dyadic.One}, {y, dyadic.One}})
	if !tableau.Restrict(tight, between(7, 20)) || !tableau.Restrict(loose, between(1, 7)) || !tableau.Feasible() {
		t.Fatal("it is infeasible")
	}
	sum := []Term{{loose, dyadic.One}}
	if lo, hi := tableau.Extreme(sum, -1), tableau.Extreme(sum, 1); Between(lo, hi) != between(2, 6) {
		t.Errorf("x + y is from %v to %v, not from 7/5 to 20/3 rounded inward", lo, hi)
	}
	if !tableau.Implied(loose) || tableau.Implied(tight) || !tableau.Drop(loose) || !tableau.Feasible() {
		t.Error("the wrong bound is implied")
	}
	if tableau.Restrict(x, between(7, 9)) && tableau.Feasible() {
		t.Error("3x is at most 20")
	}
}
