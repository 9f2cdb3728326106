package sat

import (
	"flag"
	"math/big"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"fpverify/internal/hunt/drup"
)

var effort = flag.Uint64("effort", 1, "multiplies the number of random circuits")

func statusOf(satisfiable bool) Status {
	if satisfiable {
		return Sat
	}
	return Unsat
}

func TestGatesMeanWhatTheySay(t *testing.T) {
	s := New()
	for seed := range 4000 * *effort {
		c := newRandomCircuit(s, rand.New(rand.NewPCG(seed, 1)), 2+int(seed%3))
		for range 40 {
			c.addGate()
		}
		for row := range 1 << len(c.inputs) {
			s.model = append(s.model[:0], false)
			for i := range c.inputs {
				s.model = append(s.model, row>>i&1 == 1)
			}
			for _, w := range c.wires {
				if s.Value(w.lit) != (w.table.Bit(row) == 1) {
					t.Fatalf("seed %d: %s is wrong in row %d of\n%s", seed, w.term, row, &c.script)
				}
			}
		}
	}
}

func TestGatesAreSimplifiedAndShared(t *testing.T) {
	s := New()
	x, y, z := s.Var(), s.Var(), s.Var()
	for name, pair := range map[string][2]Lit{
		"commuted":      {s.And(x, y), s.And(y, x)},
		"contradiction": {s.And(s.And(x, y), s.And(z, x.Not())), False},
		"absorption":    {s.Or(x, s.And(x, y)), x},
		"substitution":  {s.And(x, s.Or(x.Not(), y)), s.And(x, y)},
		"choice":        {s.Or(s.And(x, y), s.And(x.Not(), z)), s.Ite(x, y, z)},
		"nested choice": {s.Ite(x, s.Ite(x, y, z), z), s.Ite(x.Not(), z, y)},
		"cancellation":  {s.Xor(s.Xor(x, y), x.Not()), y.Not()},
		"self-dual":     {s.Majority(x, y, z).Not(), s.Majority(z.Not(), x.Not(), y.Not())},
		"empty":         {s.AndAll(nil), s.OrAll(nil).Not()},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s: got %d and %d", name, pair[0], pair[1])
		}
	}
}

func TestAgreesWithBruteForce(t *testing.T) {
	s := New()
	s.LogTo(func(cnf, proof []byte) {
		if err := drup.Check(cnf, proof); err != nil {
			t.Fatalf("%v\n%s\n%s", err, cnf, proof)
		}
	})
	for seed := range 1500 * *effort {
		c := newRandomCircuit(s, rand.New(rand.NewPCG(seed, 2)), 1+int(seed%tabledInputs))
		for allowed := new(big.Int).Set(c.all); allowed.Sign() != 0; {
			for range c.rng.IntN(20) {
				c.addGate()
			}
			for range 1 + c.rng.IntN(4) {
				allowed.And(allowed, c.assertClause())
			}
			if c.rng.IntN(2) == 0 {
				// Small circuits would never reach a reduction or the stable mode.
				s.engine.schedule.reduceAt = s.engine.schedule.conflicts + c.rng.IntN(3)
				s.engine.schedule.switchMode(1000)
			}
			got := s.Solve(0, nil)
			if want := statusOf(allowed.Sign() != 0); got != want {
				t.Fatalf("seed %d: got %v, want %v for\n%s", seed, got, want, &c.script)
			}
			if got == Sat && allowed.Bit(c.row()) == 0 {
				t.Fatalf("seed %d: row %d is no model of\n%s", seed, c.row(), &c.script)
			}
		}
	}
}

func TestAgreesWithZ3(t *testing.T) {
	s := New()
	var script strings.Builder
	var ours []string
	for seed := range 9 * *effort {
		c := newRandomCircuit(s, rand.New(rand.NewPCG(seed, 3)), 110+int(seed%4)*20)
		for status := Sat; status == Sat; {
			for range seed % 3 * 3 {
				c.addGate()
			}
			for range 60 {
				c.assertClause()
			}
			status = s.Solve(0, nil)
			ours = append(ours, status.String())
			c.script.WriteString("(check-sat-using sat)\n")
		}
		script.WriteString("(push)\n" + c.script.String() + "(pop)\n")
	}
	z3 := exec.Command("z3", "-in")
	z3.Stdin = strings.NewReader(script.String())
	theirs, err := z3.Output()
	if err != nil || !slices.Equal(ours, strings.Fields(string(theirs))) {
		t.Fatalf("we say %v\nz3 says %v (%v)", ours, strings.Fields(string(theirs)), err)
	}
}

func TestProvesLawsOfArithmetic(t *testing.T) {
	for i, law := range []func(*Solver, int) Lit{productCommutes, sumAssociates, shiftDistributes} {
		s := New()
		s.Assert(law(s, 7))
		if got := s.Solve(0, nil); got != Unsat {
			t.Errorf("law %d: got %v", i, got)
		}
	}
}

func TestFindsEveryFactorisation(t *testing.T) {
	const bits = 12
	s := New()
	for _, n := range []uint64{4093 * 4091, 3000017, 720720, 2310 * 2310} {
		want := 0
		for d := uint64(1); d < 1<<bits; d++ {
			if n%d == 0 && n/d < 1<<bits {
				want++
			}
		}
		s.Reset()
		x, y := assertFactors(s, n, bits)
		got := 0
		for ; s.Solve(0, nil) == Sat; got++ {
			if x.value(s)*y.value(s) != n {
				t.Fatalf("%d × %d is not %d", x.value(s), y.value(s), n)
			}
			s.Assert(differ(s, x, constant(x.value(s), bits)))
		}
		if got != want {
			t.Errorf("%d has %d factorisations, got %d", n, want, got)
		}
	}
}

func TestLimitsGiveUnknownAndSolvingResumes(t *testing.T) {
	for name, solve := range map[string]func(*Solver) Status{
		"conflicts": func(s *Solver) Status { return s.Solve(50, nil) },
		"stop":      func(s *Solver) Status { return s.Solve(0, func() bool { return true }) },
	} {
		s := New()
		s.Assert(productCommutes(s, 6))
		status, calls := Unknown, 0
		for ; status == Unknown; calls++ {
			status = solve(s)
		}
		if status != Unsat || calls < 5 {
			t.Errorf("%s: got %v after %d calls", name, status, calls)
		}
	}
}

func TestStopInterruptsEncoding(t *testing.T) {
	s := New()
	parity := False
	for range 100_000 {
		parity = s.Xor(parity, s.Var())
	}
	s.Assert(parity)
	if got := s.Solve(0, func() bool { return true }); got != Unknown || len(s.engine.variables) > 10_000 {
		t.Errorf("got %v with %d variables", got, len(s.engine.variables))
	}
	if got := s.Solve(0, nil); got != Sat {
		t.Errorf("then got %v", got)
	}
}

func TestGatesOutsideTheConeAreEvaluatedAndNotEncoded(t *testing.T) {
	s := New()
	x, y, free := s.Var(), s.Var(), s.Var()
	before := s.Xor(x, free)
	s.Assert(s.And(x, y.Not()))
	if got := s.Solve(0, nil); got != Sat {
		t.Fatalf("got %v", got)
	}
	got := []bool{s.Value(free), s.Value(before), s.Value(s.Or(y, s.Var())), s.Value(True)}
	if want := []bool{false, true, false, true}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if s.Gates() != 7 || len(s.engine.variables) != 4 {
		t.Errorf("got %d gates and %d variables", s.Gates(), len(s.engine.variables))
	}
}

func TestFalseModelIsCaught(t *testing.T) {
	s := New()
	s.Assert(s.Var())
	s.encoded++ // the engine never hears of it
	defer func() {
		if recover() == nil {
			t.Error("Solve returned")
		}
	}()
	s.Solve(0, nil)
}

func TestResetRepeatsARunInTheSameMemory(t *testing.T) {
	s := New()
	var ticks []int64
	run := func() {
		s.Reset()
		s.Assert(productCommutes(s, 6))
		s.Solve(0, nil)
		ticks = append(ticks, s.engine.budget.ticks)
	}
	run()
	run()
	if ticks[0] != ticks[1] {
		t.Errorf("the runs took %v ticks", ticks)
	}
	if n := testing.AllocsPerRun(10, func() { solveTiny(s) }); n != 0 {
		t.Errorf("got %v allocations", n)
	}
}

func solveTiny(s *Solver) Status {
	s.Reset()
	x, y, z := s.Var(), s.Var(), s.Var()
	s.Assert(s.Xor(s.Majority(x, y, z), s.Ite(s.Xor(x, y), z, x)))
	return s.Solve(0, nil)
}

// A clause that does not follow can only turn Sat into Unsat, and seldom does.
// So check the clauses themselves, against a model that the solver is not told.
func TestLearnedClausesHoldInAKnownModel(t *testing.T) {
	const bits = 20
	s := New()
	for seed := range 4 * *effort {
		rng := rand.New(rand.NewPCG(seed, 4))
		p, q := rng.Uint64N(1<<bits), rng.Uint64N(1<<bits)
		s.Reset()
		assertFactors(s, p*q, bits)
		s.Solve(6000, nil)
		s.model = append(s.model[:0], false)
		for _, bit := range constant(p|q<<bits, 2*bits) {
			s.model = append(s.model, bit == True)
		}
		holds := map[Lit]bool{True: true}
		for i, g := range s.gates {
			if g.image != False {
				holds[g.image], holds[g.image.Not()] = s.Value(positive(int32(i))), !s.Value(positive(int32(i)))
			}
		}
		e, isTrue := &s.engine, func(l Lit) bool { return holds[l] }
		for c := ref(1); int(c) < len(e.arena); c = e.after(c) {
			if !slices.ContainsFunc(e.literals(c), isTrue) {
				t.Fatalf("%d × %d breaks the clause %v", p, q, e.literals(c))
			}
		}
		if e.refuted || slices.ContainsFunc(e.trail, func(l Lit) bool { return !isTrue(l) }) {
			t.Fatalf("%d × %d is ruled out", p, q)
		}
	}
}

func BenchmarkTiny(b *testing.B) {
	b.Run("new", func(b *testing.B) {
		for b.Loop() {
			solveTiny(New())
		}
	})
	b.Run("reset", func(b *testing.B) {
		for s := New(); b.Loop(); {
			solveTiny(s)
		}
	})
}

func BenchmarkArithmetic(b *testing.B) {
	for name, build := range map[string]func(*Solver){
		"product commutes":  func(s *Solver) { s.Assert(productCommutes(s, 7)) },
		"sum associates":    func(s *Solver) { s.Assert(sumAssociates(s, 64)) },
		"shift distributes": func(s *Solver) { s.Assert(shiftDistributes(s, 32)) },
		"prime":             func(s *Solver) { assertFactors(s, 16777213, 13) },
		"large and easy":    func(s *Solver) { s.Assert(s.OrAll(multiply(s, newWord(s, 316), newWord(s, 316))).Not()) },
	} {
		b.Run(name, func(b *testing.B) {
			s := New()
			for b.Loop() {
				s.Reset()
				build(s)
				s.Solve(0, nil)
			}
			b.ReportMetric(float64(s.Gates()), "gates")
			b.ReportMetric(float64(s.engine.schedule.conflicts), "conflicts")
		})
	}
}
