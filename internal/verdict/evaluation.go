package verdict

import (
	"fpverify/internal/ir"
	"fpverify/semantics"
)

// An Evaluation is all that one function can do on given arguments. What else it depends on, such
// as memory or a dynamic denormal mode, may be anything.
type Evaluation struct {
	NaN    semantics.NaNModel
	Vscale int // 0 if it plays no part
	// Steps holds the instructions that may give a value, in the order of execution.
	Steps []StepSet
	// Abridged is set if Steps leaves out the later executions of an instruction.
	Abridged bool
	Faults   []Fault
	// Result is what a run without undefined behaviour returns, if any does.
	Result  Set
	Returns bool
	// Cut is set if a run may go on past the bound on loops.
	Cut bool
}

// A StepSet holds what one execution of an instruction can give.
type StepSet struct {
	Instr *ir.Instr
	Set   Set
}

// A Fault is undefined behaviour that some runs have, or all.
type Fault struct {
	Instr  *ir.Instr // nil on entry
	Why    string
	Always bool
}
