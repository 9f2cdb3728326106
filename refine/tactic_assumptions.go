package refine

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/fastmath"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// withAssumptionsIfNeeded lets the semantics rely on named assumptions once a plain proof has failed.
// Each allows a small error, which later operations can magnify, so the pair is also run with libm's
// true values. A rewrite flag's licence has its own trial.
func withAssumptionsIfNeeded(task proof.Task, rest proof.Rest) proof.Outcome {
	plain := task.Trial()
	out := rest(plain)
	if e := out.Encoding; e == nil || out.Verdict != verdict.Unknown || len(e.Assumptions) == 0 || task.Err() != nil {
		task.Record.Add(*plain.Record)
		return out
	}
	place := differsInReality(task, out.Encoding)
	task.Assume = true
	out = rest(task)
	if place != "" && out.Verdict.Holds() && !fastmath.InUse(out) {
		return proof.Open(out.Encoding, "the pair holds within libm's assumed error, but with the true values the %s differs by more than that", place)
	}
	return out
}

// differsInReality names a place at which a search finds the sides far apart, with every inexact
// function correctly rounded, or returns "".
func differsInReality(task proof.Task, e *proof.Encoding) string {
	b, fused, apart := e.B, e.Unchosen(e.B.True), e.Unchosen(e.B.False)
	hasNoTrueValue := func(t *smt.Term) bool {
		return t.Op == smt.OpApply && t.Func.Marks&semantics.Approximate != 0 && t.Func.Guess == nil
	}
	for _, o := range e.Obligations {
		place, differs := "undefined behaviour", b.Not(o.Holds)
		if o.Observation != nil {
			source, target := o.Lanes()
			place = o.Observation.Place
			differs = b.And(o.Observation.When, b.Not(source.Poison), b.Or(target.Poison, farApart(b, source.Term, target.Term)))
		}
		// An assumed error may also give the source undefined behaviour, which would excuse any target.
		if (differs.Marks|e.Src.UB.Marks)&semantics.Approximate == 0 || differs.Marks&semantics.Undefs != 0 || slices.ContainsFunc(b.Cone(differs), hasNoTrueValue) {
			continue
		}
		differs = b.And(differs, b.Not(e.Excuse))
		goal := b.And(fused.Of(differs), apart.Of(differs))
		if model := task.Aside().Within(smt.Sampling).Solve(b, goal).Model; model != nil {
			if model.Forget(semantics.Approximate); model.Evaluate().Holds(goal) {
				return place
			}
		}
	}
	return ""
}

// farApart holds where two integers differ, or two floats by more than 16 ulp.
func farApart(b *smt.Builder, x, y *smt.Term) *smt.Term {
	if !x.Sort.IsFloat() {
		return b.Ne(x, y)
	}
	const m = softfloat.NearestEven
	f := x.Format()
	size := b.FAdd(b.FAbs(x), b.Number(f, f.MinNormal()), m)
	near := b.FLessEq(b.FAbs(b.FAdd(x, b.FNeg(y), m)), b.Scale(size, b.Int(int64(5-f.Prec), 16), m))
	return b.And(b.Ne(x, y), b.Not(b.And(near, b.Is(x, smt.Finite))))
}
