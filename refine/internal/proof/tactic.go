package proof

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/verdict"
	"fpverify/semantics"
	"fpverify/smt"
)

// A Tactic decides a task, or hands it, perhaps varied or split, to the rest of the strategy, and
// may then qualify the outcome.
type Tactic struct {
	Name string
	Run  func(task Task, rest Rest) Outcome
}

// Rest runs the tactics below the one that calls it.
type Rest func(Task) Outcome

// A Strategy is a list of tactics. The last must decide every task.
type Strategy []Tactic

// Run decides a task.
func (s Strategy) Run(task Task) Outcome {
	out := s[0].Run(task, s[1:].Run)
	if out.Tactic == "" {
		out.Tactic = s[0].Name
	}
	return out
}

// An Outcome is a result with what the tactics above need to know of it.
type Outcome struct {
	verdict.Result
	// Encoding is the one that was decided, or nil.
	Encoding *Encoding
	// Err is why the task is undecided, if an error is.
	Err error
}

// Proved returns the outcome of an encoding whose obligations all hold.
func Proved(e *Encoding) Outcome {
	return Outcome{Result: verdict.Result{Verdict: verdict.Valid}, Encoding: e}
}

// Open returns the outcome of an encoding, or nil, that is undecided for a reason.
func Open(e *Encoding, format string, args ...any) Outcome {
	return Outcome{Result: verdict.Result{Verdict: verdict.Unknown, Reason: fmt.Sprintf(format, args...)}, Encoding: e}
}

// Undecided returns the outcome of an encoding, or nil, whose work an error has stopped.
func (t Task) Undecided(e *Encoding, err error) Outcome {
	out := Open(e, "%v", err)
	out.Err = err
	var unsupported *semantics.Unsupported
	switch {
	case errors.As(err, &unsupported):
		out.Verdict = verdict.Unsupported
	case errors.Is(err, context.DeadlineExceeded):
		out.Reason = fmt.Sprint("timeout after ", t.Options.Timeout)
		if out.Obstacles = e.obstacles(err); out.Obstacles != nil {
			out.Reason += "; in the way: " + strings.Join(out.Obstacles, ", ")
		}
	case errors.Is(err, context.Canceled):
		out.Reason = "interrupted"
	}
	return out
}

// ErrorOf returns the error behind a panic.
func ErrorOf(fault any) error {
	if halted, ok := fault.(smt.Halted); ok {
		return halted.Err
	}
	return fmt.Errorf("internal error: %v", fault)
}

// Assuming makes a proof conditional on the assumptions, if there are any.
func (o Outcome) Assuming(assumptions ...string) Outcome {
	o.Result = o.Result.Assuming(assumptions...)
	return o
}

// And returns the outcome of a pair that must hold in a second setting too; o holds or is undecided.
func (o Outcome) And(second Outcome) Outcome {
	switch {
	case second.Verdict == verdict.Invalid, o.Verdict.Holds() && !second.Verdict.Holds():
		return second
	case o.Verdict.Holds():
		o.Warnings = slices.DeleteFunc(o.Warnings, func(w string) bool { return !slices.Contains(second.Warnings, w) })
		o.Bounded = o.Bounded || second.Bounded
		return o.Assuming(second.Assumes...)
	}
	return o
}
