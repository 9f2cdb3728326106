package verdict

import (
	"math/big"

	"fpverify/internal/ir"
)

// A Choice is one decision that the semantics leave to an execution.
type Choice struct {
	Instr *ir.Instr
	Lane  int
	Kind  ChoiceKind
	// Operand counts from 1. It is 0 where the choice is about the result, or copies no operand.
	Operand int
	// Bits is the value that an arbitrary choice takes.
	Bits *big.Int
}

// A ChoiceKind is a freedom of the semantics, with the way in which a run used it.
type ChoiceKind int

// The kinds of choice. Those of a NaN come first, and its payloads are the LangRef's four cases.
const (
	PositiveNaN ChoiceKind = iota
	NegativeNaN
	PreferredPayload
	QuietedPayload
	UnchangedPayload
	TargetPayload
	PositiveZero
	NegativeZero
	Flushed
	Fused
	Unfused
	Signalled
	Reordered
	UndefValue
	FrozenValue
	UnspecifiedValue
)

// IsSignOfNaN reports whether the choice gives a NaN its sign.
func (c Choice) IsSignOfNaN() bool { return c.Kind <= NegativeNaN }

// IsPayload reports whether the choice gives a NaN its quiet bit and payload.
func (c Choice) IsPayload() bool { return PreferredPayload <= c.Kind && c.Kind <= TargetPayload }
