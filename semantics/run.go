package semantics

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/constrained"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/unsupported"
	"fpverify/smt"
)

// A Run is every execution of one function, as terms.
type Run struct {
	*core.Run
	// Result is the returned value, where Returns holds.
	Result  Value
	Returns *smt.Term
	// Cut holds where a loop goes on past the bound, so that the rest of the run is not known.
	Cut   *smt.Term
	Steps []Step
	// Stores lists the store instructions, for a picture of the run.
	Stores []Store
	// Jumps lists the branches that may be taken.
	Jumps []Jump
	// Joins holds, under Scenario.OpaqueReads, the versions of memory where paths meet.
	Joins Value
	// Loops lists those that were cut.
	Loops []Unrolled

	world    *World
	memory   *memory.Run
	executed int
	leaps    []*Head
	passed   leapSet  // by the path under way
	schedule Schedule // for the loops that come next
}

// A Jump is one execution of an edge between blocks.
type Jump struct {
	Function *ir.Function
	From, To *ir.Block
	Taken    *smt.Term
}

// A Step is one execution of an instruction that has a result.
type Step struct {
	Instr   *ir.Instr
	Reached *smt.Term
	Value   Value
	// Faults counts those of the run up to here, the step's own included.
	Faults int
}

// A Store is one execution of a store instruction, which follows the first After of the Steps.
type Store struct {
	Instr          *ir.Instr
	Reached        *smt.Term
	Value, Address Value
	After, Faults  int
}

// Run executes f, which must have the source's signature, on the world's arguments.
func (w *World) Run(f *ir.Function, side Side) (_ *Run, err error) {
	defer unsupported.Catch(&err)
	top := w.topFrame(f, side, core.RunKey.With(int(side)))
	top.run.Result, top.run.Returns = top.execute(top.ownArguments(), top.followControl), top.Reached
	return top.run, nil
}

func (w *World) topFrame(f *ir.Function, side Side, context core.Key) *frame {
	shared := w.NewRun(f, side)
	r := core.Part[Run](&shared.RunParts)
	*r = Run{Run: shared, Cut: w.B.False, world: w, memory: memory.Of(shared)}
	if w.Induction != nil {
		r.schedule, r.memory.ByInduction = w.Induction.Schedules[side], true
	}
	if side == Target {
		w.checkSameEnvironment(f)
		constrained.UnguardedExceptions(shared, f)
	}
	return frameOf(r.NewFrame(f, context))
}

// Shared returns the world that the run is in.
func (r *Run) Shared() *World { return r.world }

// Events lists the calls of unknown functions and the volatile accesses.
func (r *Run) Events() []*memory.Event { return r.memory.Events }

// HasMovableEvents reports whether a right target may have the run's events in another order.
func (r *Run) HasMovableEvents() bool { return slices.ContainsFunc(r.memory.Events, r.memory.MayMove) }

// HasEvents reports whether the run may call an unknown function or make a volatile access.
func (r *Run) HasEvents() bool { return len(r.memory.Events) > 0 }

// Acts holds where the run has an event, or changes the caller's memory, errno or the exception flags.
func (r *Run) Acts() *smt.Term {
	b := r.B
	acts := b.Not(b.IsZero(r.ErrnoOf(r.Status).Term))
	for _, raised := range r.Status.Promised {
		acts = b.Or(acts, r.OrFalse(raised))
	}
	for _, e := range r.memory.Events {
		acts = b.Or(acts, e.Reached)
	}
	return b.Or(acts, r.memory.Writes(r.memory.Outlives))
}
