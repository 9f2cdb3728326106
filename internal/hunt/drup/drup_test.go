package drup

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestOnlyWholeProofsPass(t *testing.T) {
	const square = "p cnf 3 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n"
	for _, c := range []struct{ cnf, proof, complaint string }{
		{square, "1 0\n0\n", ""},
		{square, "1 3 0\n1 -3 0\nd 3 1 0\n1 1 0\n0\n", ""},
		{"p cnf 1 2\n1 0\n-1 0\n", "0\n", ""},
		{square, "0\n", "step 1 does not follow"},
		{square, "3 0\n0\n", "step 1 does not follow"},
		{square, "1 0\n", "does not reach"},
		{square, "d 1 0\n0\n", "step 2 does not follow"},
		{square, "1 0\n4 0\n", "no literal"},
		{square, "1\n0\n", "has no end"},
		{square + "3 0\n", "1 0\n0\n", "miscounts"},
		{"1 0\n", "0\n", "header"},
		{"p cnf 2 3\n1 2 0\n1 -2 0\n-1 2 0\n", "1 0\n0\n", "step 2 does not follow"},
	} {
		err := Check([]byte(c.cnf), []byte(c.proof))
		if (err == nil) != (c.complaint == "") || !strings.Contains(fmt.Sprint(err), c.complaint) {
			t.Errorf("%q for %q: got %v, want %q", c.proof, c.cnf, err, c.complaint)
		}
	}
}

// The proof rules out every assignment in turn, so it must pass just where there is no model.
func TestAgreesWithBruteForce(t *testing.T) {
	const variables = 5
	var proof strings.Builder
	for length := variables; length >= 0; length-- {
		for signs := range 1 << length {
			for v := range length {
				fmt.Fprint(&proof, (v+1)*(1-signs>>v&1*2), " ")
			}
			proof.WriteString("0\n")
		}
	}
	r, refuted := rand.New(rand.NewPCG(1, 1)), 0
	const rounds = 2000
	for range rounds {
		count, models := 10+r.IntN(25), ^uint32(0)
		cnf := fmt.Sprintf("p cnf %d %d\n", variables, count)
		for range count {
			var satisfying uint32
			for range 3 {
				v, sign := r.IntN(variables), r.IntN(2)
				cnf += fmt.Sprint((v+1)*(1-2*sign), " ")
				for row := range 1 << variables {
					satisfying |= uint32(row>>v&1^sign) << row
				}
			}
			cnf, models = cnf+"0\n", models&satisfying
		}
		err := Check([]byte(cnf), []byte(proof.String()))
		if (err == nil) != (models == 0) {
			t.Fatalf("got %v, with the models %b of\n%s", err, models, cnf)
		}
		if err == nil {
			refuted++
		}
	}
	if refuted < rounds/10 || refuted > rounds*9/10 {
		t.Errorf("%d of %d have no model, which tests too little", refuted, rounds)
	}
}
