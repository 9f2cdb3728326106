package refine

import (
	"errors"

	"fpverify/internal/verdict"
	"fpverify/refine/internal/cegis"
	"fpverify/refine/internal/counterexample"
	"fpverify/refine/internal/proof"
)

// directly encodes the whole pair, and decides its obligations.
func directly(task proof.Task, _ proof.Rest) proof.Outcome {
	e, err := task.Encode()
	if err != nil {
		return task.Undecided(nil, err)
	}
	switch found, err := cegis.Decide(task, e); {
	case err != nil:
		return task.Undecided(e, err)
	case found != nil:
		// What is merely distrusted must not hide a real counterexample.
		if trusting := e.Trusting(); trusting != nil {
			if other, _ := cegis.Decide(task, trusting); other != nil {
				return counterexample.Refute(task, trusting, other)
			}
		}
		return counterexample.Refute(task, e, found)
	}
	return proof.Proved(e)
}

// observingUndefTwice tells the target's undef from a fixed value, where one use of each cannot.
func observingUndefTwice(task proof.Task, rest proof.Rest) proof.Outcome {
	out := rest(task)
	if errors.Is(out.Err, cegis.ErrUndefOrder) {
		task.ObserveTwice = true
		if twice := rest(task); twice.Verdict == verdict.Invalid {
			return twice
		}
	}
	return out
}
