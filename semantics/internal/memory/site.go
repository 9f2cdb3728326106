// Package memory holds objects, pointers and the contents of memory, and the operations on them.
package memory

import (
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// Objects is the part of memory that the runs of a world share.
type Objects struct {
	*core.World
	*survey
	All []*Object
	// UnheldWrites is set if the target may write what the source does not, beside a noalias argument.
	UnheldWrites bool
	// LoneWrites hold, under induction, where the target writes bytes that the source leaves alone.
	LoneWrites []*smt.Term
	// LoneReads holds, under NoPoisonInputs, where the target reads bytes that the source leaves alone. It may be nil.
	LoneReads *smt.Term
	// OpaqueLoads is set if some bytes are known only by the version of memory that holds them.
	OpaqueLoads bool

	byID   map[int64]*Object
	open   []*Object  // those that a pointer from elsewhere may lead to
	placed []val.Lane // one pointer into each object whose address has been used
	stated map[*smt.Term]bool

	// What has been worked out before.
	forms   map[*smt.Term]form
	reaches map[*smt.Term]reach
}

// ObjectsOf returns the objects of a world.
func ObjectsOf(w *core.World) *Objects { return core.Part[Objects](&w.WorldParts) }

// A Run is the memory of one run, and what others have seen of it.
type Run struct {
	*Objects
	State
	Events  []*Event
	Escaped []Escape
	// Accesses lists the loads, stores and transfers in the order of execution.
	Accesses []Access
	// Unwinding is how the run is left by an exception from a call that is no event.
	Unwinding Exit
	// ByInduction is set if some iterations of each loop stand for all.
	ByInduction bool

	run           *core.Run
	declarations  []declaration
	promising     map[int64][]int // by region, the indices of the Accesses with metadata or attributes about aliasing
	volatileLoads []int           // likewise
	// escapesIntoLocals lists the indices in Escaped of the stores to a local that does not escape itself.
	escapesIntoLocals []int
	atomicWrites      []Access
	// turnOfThread is the position after the last event at which another thread may have had the caller's memory.
	turnOfThread *smt.Term
	// quietReleases counts the calls that are no events, but may have handed the caller's memory to another thread.
	quietReleases int
	// unrepeatable lists the calls that are no events, but whose number matters.
	unrepeatable        []string
	faults              map[*smt.Term]bool
	found               map[readingKey]val.Lane
	lives               map[*Object]*life
	turns               int // counts the starts and ends of lives
	returned            []Escape
	forgets             bool
	showsUnwritten      bool // a comparison has met a copy of what was never written
	shadowCount         int64
	readingSteps, looks int
}

// An Exit is the state in which a run ends, where it is Taken.
type Exit struct {
	Taken *smt.Term
	State
}

// Of returns the memory of a run.
func Of(run *core.Run) *Run {
	r := core.Part[Run](&run.RunParts)
	if r.run == nil {
		r.run, r.Objects = run, ObjectsOf(run.World)
		r.State, r.faults, r.found = r.InitialState(), map[*smt.Term]bool{}, map[readingKey]val.Lane{}
		r.promising, r.lives = map[int64][]int{}, map[*Object]*life{}
		r.Unwinding, r.turnOfThread = Exit{run.B.False, r.State}, r.Position
	}
	return r
}

// Core returns the run that this is the memory of.
func (r *Run) Core() *core.Run { return r.run }

// activation is what memory keeps of a frame.
type activation struct {
	// promisesAboutPointers is set if this function or a caller has attributes that limit accesses.
	promisesAboutPointers      bool
	maySwapPointers            bool
	noalias                    []int // the parameters that promise it, and have no object of their own
	diesOnReturn, diesOnUnwind []Access
	shadows                    []shadow
	leaks                      []leak
	call                       identity
	stack                      []*Object // all its allocas and byval arguments
}

func activationOf(f *core.Frame) *activation { return core.Part[activation](&f.FrameParts) }

// A Site is one execution of an instruction, with memory.
type Site struct {
	*core.Site
	*Run
}

// At returns a site with the memory of its run.
func At(s *core.Site) *Site { return &Site{s, Of(s.Run)} }

// Operation makes an operation of a function that needs memory.
func Operation(f func(*Site) val.Value) core.Operation {
	return func(s *core.Site) val.Value { return f(At(s)) }
}

func lanewise(f func(*Site, []val.Lane) val.Lane) core.Operation {
	return core.Lanewise(func(s *core.Site, x []val.Lane) val.Lane { return f(At(s), x) })
}

// Frees names the behaviour of an unknown function that ends the life of an object.
const Frees = "frees memory"
