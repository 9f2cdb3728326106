package sat

import (
	"bytes"
	"testing"

	"fpverify/internal/hunt/drup"
)

// assertPigeons puts each pigeon in a hole of its own.
func assertPigeons(s *Solver, pigeons, holes int) {
	taken := make([]Lit, holes)
	for range pigeons {
		housed := False
		for hole := range taken {
			here := s.Var()
			s.Assert(s.And(here, taken[hole]).Not())
			housed, taken[hole] = s.Or(housed, here), s.Or(taken[hole], here)
		}
		s.Assert(housed)
	}
}

func TestRefutationsPassTheChecker(t *testing.T) {
	var cnf, proof []byte
	s := New()
	s.LogTo(func(c, p []byte) { cnf, proof = c, p })
	for holes := range 9 {
		s.Reset()
		cnf, proof = nil, nil
		if assertPigeons(s, holes, holes); s.Solve(0, nil) != Sat || proof != nil {
			t.Fatalf("%d pigeons must fit, with no refutation", holes)
		}
		s.Reset()
		assertPigeons(s, holes+1, holes)
		for s.Solve(500, nil) == Unknown {
		}
		if err := drup.Check(cnf, proof); err != nil {
			t.Fatalf("%d holes: %v", holes, err)
		}
	}
	if !bytes.Contains(proof, []byte("\nd ")) {
		t.Error("the longest proof deletes no clause")
	}

	steps := bytes.SplitAfter(proof, []byte("\n"))
	for name, damaged := range map[string][]byte{
		"without its first half":  bytes.Join(steps[len(steps)/2:], nil),
		"without its second half": append(bytes.Join(steps[:len(steps)/2], nil), "0\n"...),
		"without its signs":       bytes.ReplaceAll(proof, []byte("-"), nil),
	} {
		if drup.Check(cnf, damaged) == nil {
			t.Errorf("the proof passes %s", name)
		}
	}
	// The last clause houses the last pigeon. Made trivial, it leaves a formula that has a model.
	last := bytes.LastIndexByte(cnf[:len(cnf)-1], '\n') + 1
	if drup.Check(append(cnf[:last], "1 -1 0\n"...), proof) == nil {
		t.Error("the proof passes for a formula that has a model")
	}
}
