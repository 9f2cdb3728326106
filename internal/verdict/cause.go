package verdict

import "fpverify/internal/ir"

// A Cause is the rule or flag that a counterexample turns on.
type Cause struct {
	Kind CauseKind
	// Choice is the target's, for ChosenPayload and ChosenValue.
	Choice Choice
	// Value is the instruction or parameter at which poison arose, with the Flags that can give it.
	Value *ir.Value
	Flags ir.Flags
	// Classes is the mask of ExcludedResult.
	Classes uint64
}

// A CauseKind says how the target's run parts from every run of the source.
type CauseKind int

// The kinds of cause.
const (
	OtherValue CauseKind = iota
	NewUB
	BrokenPromise
	NewPoison
	PoisonArgument
	ExcludedArgument
	ExcludedResult
	NewUndef
	UntiedChoices
	NaNForNumber
	NumberForNaN
	ChosenNaNSign
	FixedNaNSign
	DroppedPayload
	SignallingNaN
	ChosenPayload
	OtherPayload
	ZeroSign
	OtherSign
	SubnormalAndZero
	Rounding
	ChosenValue
)
