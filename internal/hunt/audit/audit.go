// Package audit lets a hunt see the refutations of every SAT solver in its process.
package audit

import "sync/atomic"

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
