package advice

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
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

// Classes holds the classes of one function.
type Classes struct {
	Function *ir.Function
	Results  []ClassResult
	// Problem says why the function was not looked at.
	Problem string
	// Written is the mask of the return value's nofpclass, and Judgement is "" if it has none.
	Written   uint64
	Judgement Judgement
	// Disputed holds the classes that make the attribute wrong, weaker or unsettled.
	Disputed uint64
}

// A ClassResult is a floating-point scalar or vector that a function gives.
type ClassResult struct {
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
	Inputs      []verdict.Named
	Environment []verdict.Setting
	Choices     []verdict.Choice
	Value       verdict.Value
}

// Decided reports whether every class of every result is excluded or has a witness.
func (a *Classes) Decided() bool {
	return a.Problem == "" && !slices.ContainsFunc(a.Results, func(r ClassResult) bool { return r.Undecided != 0 })
}
