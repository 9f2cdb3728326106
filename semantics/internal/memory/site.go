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
	All     []*Object
	placed  []val.Lane // one pointer into each object whose address has been used
	mortals int
}

// ObjectsOf returns the objects of a world.
func ObjectsOf(w *core.World) *Objects { return core.Part[Objects](&w.WorldParts) }

// A Run is the memory of one run, and what others have seen of it.
type Run struct {
	*Objects
	State
	Events  []*Event
	Escaped []Escape
	Tagged  []TaggedAccess
	// Unwinding is how the run is left by an exception from a call that is no event.
	Unwinding Exit

	run          *core.Run
	readingSteps int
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
		r.State = r.InitialState()
		r.Unwinding = Exit{run.B.False, r.State}
	}
	return r
}

// Core returns the run that this is the memory of.
func (r *Run) Core() *core.Run { return r.run }

// activation is what memory keeps of a frame.
type activation struct {
	// promisesAboutPointers is set if this function or a caller has attributes that limit accesses.
	promisesAboutPointers bool
	dying                 []*Object // the locals that die on return
	stack                 []*Object // all its allocas and byval arguments
}

func activationOf(f *core.Frame) *activation { return core.Part[activation](&f.FrameParts) }

// EndLocals ends the lives of the locals of a frame that has returned.
func (r *Run) EndLocals(f *core.Frame) {
	for _, o := range activationOf(f).dying {
		r.SetDead(o, true)
	}
}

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
