// Package advice holds, as plain data, what the packages below it find out beyond a verdict.
// Each of them proves its answers with the verifier.
package advice

import (
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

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

// A Range tells how far some assumed bounds can move in step, while all others stay.
type Range struct {
	// Written, Proved and Failing each spell all of those bounds. Proved is nil if no position was
	// proved that leaves the source a value, and Failing if none was refuted.
	Written, Proved, Failing []string
	// Moved is 1 if Proved lies outward of Written, -1 if inward, and else 0.
	Moved int
	// Exact is set if no position is left undecided between Proved and Failing, or the type's end.
	Exact bool
	// Confining holds the flags of the comparisons that end their moves before the type does.
	Confining ir.Flags
	// Source and Target are the pair at Proved.
	Source, Target *ir.Function
	Assumes        []string
	// Failure is a counterexample at Failing, if it has inputs.
	Failure *verdict.Example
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

// A FlagStudy tells which fast-math flags a rewrite needs and allows.
type FlagStudy struct {
	// Lacks holds the flags without which the rewrite is not proved, even for a target that has none.
	// The rest of the study takes them as written.
	Lacks []Placed
	// Needs is a least part of the source's value flags, for a target that has none.
	Needs []Placed
	// Strongest is a greatest set of value flags for the target, given the source as it is written.
	Strongest  []Placed
	Allowances []Allowance
	// Incomplete is set if an attempt was undecided. All that is stated is still proved, but
	// fewer flags may do in the source, and more may fit in the target.
	Incomplete bool
	// Assumes is what any of these proofs rests on.
	Assumes []string

	Rewrite LicenceStudy
}

// A LicenceStudy is the part of a FlagStudy about reassoc, arcp, contract and afn.
type LicenceStudy struct {
	// Needs is a smallest part of the source's rewrite flags, given the value flags that it needs.
	Needs []Placed
	// ByLangRef is set if Needs lets a flagged instruction absorb an unflagged one. It does without that.
	ByLangRef []Placed
	// Strongest is a greatest set of rewrite flags for the target, given the source as it is written.
	Strongest []Placed
	// Incomplete is set if an attempt was undecided, so that fewer flags may do in the source.
	Incomplete bool
	Assumes    []string
}

// A Test is a module with @src, @tgt and, where the inputs can be written as constants, @main.
type Test struct {
	Text string
	// Obstacle says why lli need not show the mismatch. It is "" if lli does.
	Obstacle string
}
