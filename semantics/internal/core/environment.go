package core

import (
	"fmt"
	"slices"

	"fpverify/smt"
)

// environment is what is known of the world beyond the arguments.
type environment struct {
	// Settings are the parts of the environment that a report should show.
	Settings []Setting
	// Assumptions names those that were relied on; without Scenario.Assume, those that could be.
	Assumptions []string
	// Provisos are what every proof of this pair rests on.
	Provisos []string
	// Impossible holds in no real environment, such as one where two objects overlap.
	Impossible *smt.Term
	// Doubtful holds where the model allows more than LLVM does, so that a mismatch proves nothing.
	Doubtful *smt.Term
	// Unproven holds where the model may allow less than LLVM does, so that a match proves nothing.
	Unproven *smt.Term

	doubts *smt.Term
	texts  []string // those that have been given a number
	shown  map[*smt.Term]bool
}

// RelyOn notes an assumption, and reports whether the terms may rely on it.
func (w *World) RelyOn(format string, args ...any) bool {
	if text := fmt.Sprintf(format, args...); !slices.Contains(w.Assumptions, text) {
		w.Assumptions = append(w.Assumptions, text)
	}
	return w.Assume
}

// Excuse holds where the environment is one in which the runs need not agree.
func (w *World) Excuse() *smt.Term { return w.B.Or(w.Impossible, w.doubts) }

// Provided notes what every proof of the pair rests on.
func (w *World) Provided(proviso string) {
	if !slices.Contains(w.Provisos, proviso) {
		w.Provisos = append(w.Provisos, proviso)
	}
}

// Given states a fact about every real environment.
func (w *World) Given(fact *smt.Term) { w.Impossible = w.B.Or(w.Impossible, w.B.Not(fact)) }

// Unmodelled returns a condition that is the same for both runs, and of which nothing is known.
func (w *World) Unmodelled(what string, args ...*smt.Term) *smt.Term {
	return w.Apply(smt.Function{Name: what, Result: smt.Bool, Marks: Input | Approximate}, args...)
}

// TextNumber returns a constant that stands for a text, which is too long for the name of a function.
func (w *World) TextNumber(text string) *smt.Term {
	if !slices.Contains(w.texts, text) {
		w.texts = append(w.texts, text)
	}
	return w.B.Int(int64(slices.Index(w.texts, text)), 32)
}

// Unknown returns a part of the environment that may be anything.
func (w *World) Unknown(name string, s smt.Sort, args ...*smt.Term) *smt.Term {
	return w.Apply(smt.Function{Name: name, Result: s}, args...)
}
