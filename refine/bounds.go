package refine

import (
	"fmt"

	"fpverify/internal/verdict"
	"fpverify/semantics"
)

// inFewIterations returns a counterexample that needs little unrolling, and so is quick to find and to read.
func (c *checker) inFewIterations(p pair, s semantics.Scenario) (verdict.Result, *encoding) {
	const few = 1
	if s.Origins || s.Unroll == few || c.Inputs != nil || !semantics.HasLoop(p.source) {
		return verdict.Result{}, nil
	}
	defer c.prover.Ration()()
	s.Unroll = few
	e, err := c.encode(p, s)
	if err != nil || e.src.Cut == e.B.False {
		return verdict.Result{}, nil
	}
	if found, _ := c.decide(e); found != nil {
		return c.refuted(e, found), e
	}
	return verdict.Result{}, nil
}

// withinBounds qualifies a proof that covers only the runs whose loops were unrolled to their end.
func (c *checker) withinBounds(e *encoding, result verdict.Result) verdict.Result {
	b := e.B
	defined := b.Not(b.Or(e.src.UB, e.Impossible))
	if c.impossible(b, b.And(defined, b.Or(e.src.Cut, e.tgt.Cut))) {
		return result
	}
	open := func(format string) verdict.Result {
		return verdict.Result{Verdict: verdict.Unknown, Reason: fmt.Sprintf(format, e.Unroll)}
	}
	if e.gainsTermination() {
		return open("the target promises to return, but its loops may repeat more than %d times (--unroll)")
	}
	for _, l := range e.src.Loops {
		if left, _ := c.prover.Witness(b, b.And(defined, l.Left)); left == nil && !c.impossible(b, b.And(defined, l.Cut)) {
			return open("no run leaves a loop within %d iterations (--unroll)")
		}
	}
	if outruns := newMirror(e).Of(b.And(defined, b.Not(e.src.Cut), e.tgt.Cut)); e.tgt.Cut != e.src.Cut {
		if model, err := c.prover.Witness(b, outruns); model != nil || err != nil {
			return open("a loop of the target may go on past %d iterations (--unroll) where the source's have ended")
		}
	}
	return result.Assuming(fmt.Sprintf("each loop repeats at most %d times", e.Unroll))
}

// gainsTermination reports whether the target's attributes rule out endless loops that the source's allow.
func (e *encoding) gainsTermination() bool {
	promise := func(run *semantics.Run) int {
		switch attrs := run.Function.Attrs; {
		case attrs.Has("willreturn"), attrs.Has("speculatable"), attrs.Has("mustprogress") && !run.HasEvents():
			return 2
		case attrs.Has("mustprogress"):
			return 1
		}
		return 0
	}
	return promise(e.tgt) > promise(e.src)
}

// unlessSpeculated checks the one attribute that the source's undefined behaviour does not excuse.
func (c *checker) unlessSpeculated(e *encoding, result verdict.Result) verdict.Result {
	if !e.target.Attrs.Has("speculatable") || e.source.Attrs.Has("speculatable") || !result.Verdict.Holds() {
		return result
	}
	b := e.B
	switch model, err := c.prover.Witness(b, b.And(b.Not(e.Impossible), b.Or(e.tgt.UB, e.tgt.Acts()))); {
	case err != nil:
		return c.undecided(err)
	case model == nil:
		return result
	case e.Induction != nil || e.tgt.UB.Marks&semantics.Approximate != 0:
		return verdict.Result{Verdict: verdict.Unknown, Reason: "the target may not be speculatable"}
	}
	return verdict.Result{Verdict: verdict.Invalid, Kind: verdict.KindAttributes, Reason: "The target is marked speculatable, but it can have effects or undefined behaviour."}
}
