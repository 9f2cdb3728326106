package hunt

import (
	"fmt"
	"sync/atomic"

	"fpverify/internal/hunt/drup"
)

var refutations atomic.Int64

// Refutations counts the proofs of the SAT solver that the hunts of this process have checked.
func Refutations() int { return int(refutations.Load()) }

// checkRefutation panics at a faulty proof, so that the pair in hand ends with an internal error.
func checkRefutation(cnf, proof []byte) {
	if err := drup.Check(cnf, proof); err != nil {
		panic(fmt.Errorf("the SAT solver's refutation is wrong: %w", err))
	}
	refutations.Add(1)
}
