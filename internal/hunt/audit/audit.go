// Package audit lets a hunt see the refutations of every SAT solver in its process, and pick a
// step of the prover to test.
package audit

import (
	"context"
	"sync/atomic"
)

// A Receiver is given clauses in DIMACS form, and a DRUP proof that they conflict.
type Receiver = func(cnf, drup []byte)

var receiver atomic.Pointer[Receiver]

// Start makes the solvers that are created from here on log to receive.
func Start(receive Receiver) { receiver.Store(&receive) }

// Current returns the receiver for a new solver, or nil.
func Current() Receiver {
	if receive := receiver.Load(); receive != nil {
		return *receive
	}
	return nil
}

type casesKey struct{}

// WithCasesOnly returns a context in which goals that round go straight to the proof by cases. In a
// tiny format the steps before it would leave it nothing to do.
func WithCasesOnly(ctx context.Context) context.Context {
	return context.WithValue(ctx, casesKey{}, true)
}

// CasesOnly reports whether ctx came from WithCasesOnly.
func CasesOnly(ctx context.Context) bool { return ctx.Value(casesKey{}) != nil }
