// Package verdict holds what is asked of the verifier and what it answers, as plain data.
package verdict

import (
	"math/big"
	"slices"
	"strings"
	"time"

	"fpverify/internal/ir"
)

// Verdict is the answer for one pair.
type Verdict string

// The verdicts.
const (
	Valid       Verdict = "valid"
	Conditional Verdict = "conditional"
	Invalid     Verdict = "invalid"
	Unknown     Verdict = "unknown"
	Unsupported Verdict = "unsupported"
)

// Holds reports whether the verdict is a proof, with or without assumptions.
func (v Verdict) Holds() bool { return v == Valid || v == Conditional }

// Kind names the obligation that an invalid pair breaks.
type Kind string

// The kinds of failure.
const (
	KindUB         Kind = "ub"
	KindPoison     Kind = "poison"
	KindUndef      Kind = "undef"
	KindValue      Kind = "value"
	KindMemory     Kind = "memory"
	KindCall       Kind = "call"
	KindAttributes Kind = "attributes"
	KindFlags      Kind = "flags"
)

// A Result is all that is known about one pair.
type Result struct {
	Source, Target *ir.Function
	Verdict        Verdict
	Kind           Kind // of an invalid pair
	// Reason says why a pair is undecided, or in one sentence why it is invalid.
	Reason  string
	Elapsed time.Duration
	NaN     string   // the NaN model that was used
	Tactic  string   // the one that gave the verdict
	Method  string   // the highest step of the ladder that was needed
	Steps   []string // every step that was needed
	Rules   []string // the rewrite rules and lemmas that were used
	Assumes []string // what a conditional verdict rests on
	// Bounded is set if one of those is a bound on loops or on vscale.
	Bounded  bool
	Warnings []string
	// Obstacles names the arithmetic on which a pair ran out of time.
	Obstacles []string
	// Notes are remarks for a reader, such as the switch that would change the verdict.
	Notes []string
	// Example is the counterexample of an invalid pair; kinds flags and attributes may have none.
	// With Options.Inputs, a pair that holds has one too: a run of each side that match.
	Example *Example
}

// An Example is one run of both functions.
type Example struct {
	Inputs []Named
	// Environment holds what else the run depends on: memory that was read, what unknown calls
	// returned, vscale and run-time modes.
	Environment []Setting
	// ExtraPayload holds the leading bits of the target-specific NaN payload in hex, or "".
	ExtraPayload   string
	Source, Target Run
	// Place names what is compared: "return value", "argument 1 of @use", "memory at %p", ….
	// It is "" when the target has undefined behaviour.
	Place string
	// Address is where Place lies if that is memory at the return, and else nil.
	Address *Value
	// Extents lists the objects that the runs access.
	Extents []Extent
	// Period, if not 0, is the number of bytes after which the memory on entry repeats in each object.
	Period int
	// Allowed is all that the source may give at Place for these inputs.
	Allowed Set
	Cause   Cause
}

// A Run is one execution of a function.
type Run struct {
	Steps  []Step  // the instructions that gave a value, in the order of execution
	Stores []Store // in the order of execution
	// Omitted counts the steps that a long run leaves out.
	Omitted int
	Trips   []Trip
	Choices []Choice // those that had an effect
	UB      string   // why the run has undefined behaviour, or ""
	Value   *Value   // at Example.Place; nil if the run does not get there
}

// A Trip says how many iterations a loop made in all.
type Trip struct {
	Header     *ir.Block
	Iterations int
}

// An Extent is the part of an object that lies between two offsets.
type Extent struct {
	Object   string
	From, To int64
}

// A Step is the result of one executed instruction.
type Step struct {
	Instr *ir.Instr
	Value Value
}

// A Store is one executed store instruction. It follows the first After of its run's Steps.
type Store struct {
	Instr          *ir.Instr
	Value, Address Value
	After          int
}

// Named is an argument with its name, "%" included.
type Named struct {
	Name  string
	Value Value
}

// A Setting is one fact about the environment of a run.
type Setting struct {
	Name, Value string
	// Cell is set if it tells of memory on entry.
	Cell *Cell
}

// RepeatingMemory names the setting that tells of an Example's Period.
const RepeatingMemory = "the memory of each object"

// A Cell is a value in memory.
type Cell struct{ Address, Value Value }

// A Value is a concrete value: a scalar, or a vector or aggregate of Elems.
type Value struct {
	Type   *ir.Type
	Poison bool
	Undef  bool     // another use may see other bits
	Bits   *big.Int // of a scalar that is not poison; a pointer's offset
	Object string   // what a pointer points into
	Elems  []Value
}

// A Set holds the values that an instruction or a function can give.
type Set struct {
	// Lanes has one entry for each scalar of the type, in order. Lanes may be tied together,
	// so not every combination need occur.
	Lanes []LaneSet
}

// A LaneSet holds the values that one scalar can take.
type LaneSet struct {
	Members []Member
	// More is set when there are too many values to list, as for undef.
	More bool
	// Approximate is set when the value is not specified exactly. A member is then a likely one.
	Approximate bool
}

// A Member is a value in a set.
type Member struct {
	Value Value
	// Rules names each NaN case that allows it: "preferred", "quieted from operand 1", ….
	Rules []string
	// Origin is the operation that the Rules are about, or nil.
	Origin *ir.Instr
	// Payload says whether Value, then a preferred NaN, stands for other quiet NaNs of its sign.
	Payload Payload
}

// Payload tells a single value from a range of NaNs.
type Payload string

// The payloads that a member may have.
const (
	OnePayload   Payload = ""
	AnyPayload   Payload = "any"
	ExtraPayload Payload = "extra" // the generic model's, which is one but unknown
)

// TheLicenceOf opens the assumption that names the rewrite flags in use.
const TheLicenceOf = "the licence of "

// IsLicensed reports whether a proof lets a rewrite flag change a value. Such an assumption opens with
// TheLicenceOf, or with the flag and "lets". A flag's name elsewhere, as in a symbol's, means nothing.
func (r Result) IsLicensed() bool {
	return slices.ContainsFunc(r.Assumes, func(assumption string) bool {
		flag, _, lets := strings.Cut(assumption, " lets ")
		return strings.HasPrefix(assumption, TheLicenceOf) || lets && slices.Contains(strings.Fields(ir.RewriteFlags.String()), flag)
	})
}

// Assuming makes a proof conditional on the assumptions, if there are any.
func (r Result) Assuming(assumptions ...string) Result {
	if r.Verdict.Holds() && len(assumptions) > 0 {
		r.Verdict = Conditional
		for _, a := range assumptions {
			if !slices.Contains(r.Assumes, a) {
				r.Assumes = append(slices.Clip(r.Assumes), a)
			}
		}
	}
	return r
}
