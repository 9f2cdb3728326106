package verdict

import (
	"time"

	"fpverify/semantics"
	"fpverify/smt"
)

// DefaultTimeout limits the work on one pair.
const DefaultTimeout = 10 * time.Second

// Options say how a pair is checked. The zero value of each field is the default.
type Options struct {
	semantics.Config
	// AllNaNModels checks under the model of each real target.
	AllNaNModels bool
	// EveryFlag asks for a rewrite flag on every instruction that is rewritten, as the LangRef does.
	EveryFlag bool
	Timeout   time.Duration
	// Solver runs external solvers. Without one, a pair that needs it is unknown.
	Solver smt.Solver
	// Effort limits the work on each goal. Unlike Timeout, it gives the same verdict on any machine.
	Effort smt.Effort
	// Ticks, if not 0, limits the SAT work on the abstractions of all goals together.
	Ticks int64
	// NoShortcuts sends the plain encoding to the solver, so that it can check the ladder.
	NoShortcuts bool
	// DumpSMT names a folder that receives every query sent to the solver.
	DumpSMT string
	// Cores is how many cores one enumeration may use; 0 means all.
	Cores int
	// MaxTerms, if not 0, lowers the limit on the size of a pair's encoding, and so on its memory.
	MaxTerms int
	// Notes spends extra time on Result.Notes for a pair that holds.
	Notes bool
	// VerdictOnly spares the work of explaining: an invalid pair gets no allowed set and no notes.
	VerdictOnly bool
	// Presumed says that the pair is likely to hold, so no run comes before the first proof.
	Presumed bool
	// Inputs, if not nil, fixes the arguments, so that the verdict is about them alone.
	Inputs []Value
}
