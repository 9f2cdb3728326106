// Package classes finds the strongest nofpclass that is true of a function's results.
// A class is excluded if the function is refined by a copy whose result has that attribute.
package classes

import (
	"context"
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/pairs"
	"fpverify/internal/verify"
)

// A Judgement compares a written nofpclass with the truth.
type Judgement string

// The judgements.
const (
	Wrong  Judgement = "wrong"
	Exact  Judgement = "exact"
	Weaker Judgement = "weaker"
	// Unsettled is for an attribute that rests on a class which was not decided.
	Unsettled Judgement = "undecided"
)

// An Answer holds the classes of one function.
type Answer struct {
	Function *ir.Function
	Results  []Result
	// Problem says why the function was not looked at.
	Problem string
	// Written is the mask of the return value's nofpclass, and Judgement is "" if it has none.
	Written   uint64
	Judgement Judgement
	// Disputed holds the classes that make the attribute wrong, weaker or unsettled.
	Disputed uint64
}

// A Result is a floating-point scalar or vector that a function gives.
type Result struct {
	Place string
	Type  *ir.Type
	// Never and Undecided are masks of classes. Each other class has a witness.
	Never, Undecided uint64
	Witnesses        []Witness
	// Reason says why the first undecided class is so.
	Reason            string
	Assumes, Warnings []string
}

// A Witness is a run in which a result, or one of its lanes, has a class.
type Witness struct {
	Class       uint64
	Inputs      []verify.Named
	Environment []verify.Setting
	Choices     []verify.Choice
	Value       verify.Value
}

// Decided reports whether every class of every result is excluded or has a witness.
func (a *Answer) Decided() bool {
	return a.Problem == "" && !slices.ContainsFunc(a.Results, func(r Result) bool { return r.Undecided != 0 })
}

// Of answers for the floating-point parts of what f returns. If there are none, it answers for
// the results of the calls in its first block. opts.Timeout applies to each class.
func Of(ctx context.Context, f *ir.Function, opts verify.Options) (answer Answer) {
	defer func() {
		if fault := recover(); fault != nil {
			answer = Answer{Function: f, Problem: fmt.Sprint("internal error: ", fault)}
		}
	}()
	answer = Answer{Function: f, Written: f.RetAttrs.Excluded()}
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
		answer.judge()
	}
	return answer
}

func classify(ctx context.Context, place string, source *ir.Function, opts verify.Options) Result {
	result := Result{Place: place, Type: source.Ret}
	target := source.Clone()
	for class := uint64(1); class&ir.AllClasses != 0; class <<= 1 {
		target.RetAttrs = source.RetAttrs.WithExcluded(class)
		switch r := verify.Check(ctx, source, target, opts); {
		case r.Verdict.Holds():
			result.Never |= class
			result.Assumes, result.Warnings = append(result.Assumes, r.Assumes...), append(result.Warnings, r.Warnings...)
		case r.Verdict == verify.Invalid && r.Kind == verify.KindPoison && r.Example.Place == returnPlace:
			x := r.Example
			value := x.Target.Steps[len(x.Target.Steps)-1].Value
			result.Witnesses = append(result.Witnesses, Witness{class, x.Inputs, x.Environment, x.Target.Choices, value})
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
func (a *Answer) judge() {
	never, occurs := ir.AllClasses, uint64(0)
	for _, r := range a.Results {
		never &= r.Never
		occurs |= ir.AllClasses &^ (r.Never | r.Undecided)
	}
	switch undecided := ir.AllClasses &^ (never | occurs); {
	case a.Written&occurs != 0:
		a.Judgement, a.Disputed = Wrong, a.Written&occurs
	case a.Written&undecided == 0 && a.Written != never:
		a.Judgement, a.Disputed = Weaker, never&^a.Written
	case undecided != 0:
		a.Judgement, a.Disputed = Unsettled, undecided
	default:
		a.Judgement = Exact
	}
}
