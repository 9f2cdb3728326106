// Package classes finds the strongest nofpclass that is true of a function's results.
// A class is excluded if the function is refined by a copy whose result has that attribute.
package classes

import (
	"context"
	"fmt"
	"slices"

	"fpverify/internal/advice"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/verdict"
	"fpverify/refine"
)

// Of answers for the floating-point parts of what f returns. If there are none, it answers for
// the results of the calls in its first block. opts.Timeout applies to each class.
func Of(ctx context.Context, f *ir.Function, opts verdict.Options) (answer advice.Classes) {
	defer func() {
		if fault := recover(); fault != nil {
			answer = advice.Classes{Function: f, Problem: fmt.Sprint("internal error: ", fault)}
		}
	}()
	answer = advice.Classes{Function: f, Written: f.RetAttrs.Excluded()}
	if f.Err != nil {
		answer.Problem = "malformed IR: " + pairs.Brief(f.Err)
		return answer
	}
	subjects, err := subjectsOf(f)
	if err != nil {
		answer.Problem = err.Error()
		return answer
	}
	opts.VerdictOnly = true
	for _, s := range subjects {
		answer.Results = append(answer.Results, classify(ctx, s.place, s.isolate(f), opts))
	}
	if answer.Written != 0 {
		judge(&answer)
	}
	return answer
}

func classify(ctx context.Context, place string, source *ir.Function, opts verdict.Options) advice.ClassResult {
	result := advice.ClassResult{Place: place, Type: source.Ret}
	target := source.Clone()
	for class := uint64(1); class&ir.AllClasses != 0; class <<= 1 {
		edit.Exclude(&target.RetAttrs, class)
		switch r := refine.Pair(ctx, source, target, opts); {
		case r.Verdict.Holds():
			result.Never |= class
			result.Assumes, result.Warnings = append(result.Assumes, r.Assumes...), append(result.Warnings, r.Warnings...)
		case r.Verdict == verdict.Invalid && r.Kind == verdict.KindPoison && r.Example.Place == returnPlace:
			x := r.Example
			value := x.Target.Steps[len(x.Target.Steps)-1].Value
			result.Witnesses = append(result.Witnesses, advice.Witness{Class: class, Inputs: x.Inputs, Environment: x.Environment, Choices: x.Target.Choices, Value: value})
		default:
			if result.Undecided == 0 {
				result.Reason = r.Reason
			}
			result.Undecided |= class
		}
	}
	result.Assumes, result.Warnings = distinct(result.Assumes), distinct(result.Warnings)
	return result
}

func distinct(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }

// judge compares the attribute, which speaks of all results at once, with their classes.
func judge(a *advice.Classes) {
	never, occurs := ir.AllClasses, uint64(0)
	for _, r := range a.Results {
		never &= r.Never
		occurs |= ir.AllClasses &^ (r.Never | r.Undecided)
	}
	switch undecided := ir.AllClasses &^ (never | occurs); {
	case a.Written&occurs != 0:
		a.Judgement, a.Disputed = advice.Wrong, a.Written&occurs
	case a.Written&undecided == 0 && a.Written != never:
		a.Judgement, a.Disputed = advice.Weaker, never&^a.Written
	case undecided != 0:
		a.Judgement, a.Disputed = advice.Unsettled, undecided
	default:
		a.Judgement = advice.Exact
	}
}
