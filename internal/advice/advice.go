// Package advice holds, as plain data, what the packages below it find out beyond a verdict.
// Each of them proves its answers with the verifier.
package advice

import "fpverify/internal/ir"

// A Suggestion is a change with which a rewrite is proved, and from which nothing can be left out.
type Suggestion struct {
	// Description is an instruction, such as "drop ninf from %r in the target".
	Description    string
	Source, Target *ir.Function
	// Assumes is what the proof rests on, if it is conditional.
	Assumes []string
	// Precondition is set if the change is an assumption about the arguments.
	Precondition *Precondition
}

// A Precondition is a condition on some parameters that an input is known to meet.
type Precondition struct {
	About []string `json:"about"`
	Words string   `json:"words"`
	// IR holds the instructions that assume it, for the top of the source.
	IR []string `json:"ir"`
	// Weakest is set if, for all other values of these parameters, the rewrite is proved to fail
	// on some input, or the source to be poison or undefined on every input.
	Weakest bool `json:"weakest"`
}

// Placed is some flags on the instruction that At names.
type Placed struct {
	At    string
	Flags ir.Flags
}

// An Allowance says when one instruction of the target may have one flag.
type Allowance struct {
	Placed
	// Possible is false if no value flags on the source were found to justify it.
	Possible bool
	// If holds the flags that the source must have beside those that it needs anyway.
	If []Placed
}

// A FlagStudy tells which of nnan, ninf and nsz a rewrite needs and allows.
type FlagStudy struct {
	// Needs is a least part of the source's value flags, for a target that has none.
	Needs []Placed
	// Strongest is a greatest set of value flags for the target, given the source as it is written.
	Strongest  []Placed
	Allowances []Allowance
	// Incomplete is set if an attempt was undecided. All that is stated is still proved, but
	// fewer flags may do in the source, and more may fit in the target.
	Incomplete bool
}

// A Test is a module with @src, @tgt and, where the inputs can be written as constants, @main.
type Test struct {
	Text string
	// Obstacle says why lli need not show the mismatch. It is "" if lli does.
	Obstacle string
}
