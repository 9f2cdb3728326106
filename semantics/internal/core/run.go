package core

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A Run is every execution of one function, as terms.
type Run struct {
	*World
	Side     Side
	Function *ir.Function
	// UB holds where one of the Faults does.
	UB      *smt.Term
	Faults  []Fault
	Choices []*Choice
	// Reached holds where the instruction under way is executed.
	Reached *smt.Term
	Status  Status
	// MayEnd is set if the run may end without returning and without undefined behaviour.
	MayEnd bool
	// Guide is nil unless the run is steered.
	Guide Guide
	// RunParts are kept by other packages.
	RunParts Parts
}

// NewRun returns a run that has not executed anything.
func (w *World) NewRun(f *ir.Function, side Side) *Run {
	return &Run{World: w, Side: side, Function: f, UB: w.B.False, Reached: w.B.True}
}

// A Frame is one call of a function.
type Frame struct {
	*Run
	Fn      *ir.Function
	Context Key // tells apart the calls and iterations that execute one instruction
	Values  []val.Value
	// Repeats is set if an instruction may be executed more than once.
	Repeats bool
	Caller  *Frame
	Call    *ir.Instr // nil for the function that is verified
	Attrs   ir.Attrs  // of the function and of the call
	Effects attr.Effects
	Current Site
	// FrameParts are kept by other packages.
	FrameParts Parts

	uses []int32
}

// NewFrame returns the frame of a call of f.
func (r *Run) NewFrame(f *ir.Function, context Key) *Frame {
	return &Frame{Run: r, Fn: f, Context: context, Values: make([]val.Value, f.Locals)}
}

// A Site is one execution of an instruction.
type Site struct {
	*Frame
	In   *ir.Instr // nil on entry
	Args []val.Value
	Key  Key
	Tags int

	// The lane under way, and its operands.
	Lane     int
	Operands []val.Lane
	Varies   *smt.Term

	arithmeticMode
}

// ParamAttrs returns the attributes of a parameter, with those of the call's argument.
func (f *Frame) ParamAttrs(i int) ir.Attrs {
	if f.Call == nil {
		return f.Fn.Params[i].Attrs
	}
	return slices.Concat(f.Fn.Params[i].Attrs, f.Call.Call.ArgAttrs[i])
}

// NoLongerConvergent returns a function under way in the target that has lost that attribute or is new without it, or nil.
func (f *Frame) NoLongerConvergent() *ir.Function {
	for ; f != nil && f.Side == Target; f = f.Caller {
		old := f.Source
		if f.Caller != nil {
			old = f.Source.Module.Function(f.Fn.Name)
		}
		if (old == nil || old.Attrs.Has("convergent")) && !f.Fn.Attrs.Has("convergent") {
			return f.Fn
		}
	}
	return nil
}

// arithmeticMode holds the ways in which an operation departs from the default rules.
type arithmeticMode struct {
	Rounding     softfloat.Mode
	Quiets       bool // a NaN result is never signalling
	DropsPayload bool // a NaN result never has an operand's payload
}

// As returns a site that runs a changed copy of the instruction on other operands.
func (s *Site) As(args []val.Value, change func(*ir.Instr)) *Site {
	in := *s.In
	change(&in)
	return &Site{Frame: s.Frame, In: &in, Args: args, Key: s.Tag(), arithmeticMode: s.arithmeticMode}
}

// At starts the execution of an instruction. The frame has one such site at a time.
func (f *Frame) At(in *ir.Instr) *Site {
	id := -1
	if in != nil {
		id = in.ID
	}
	f.Current = Site{Frame: f, In: in, Key: f.Context.With(id), Args: f.Current.Args[:0]}
	return &f.Current
}

// Tag returns a new key. It must be asked for whether or not the terms call for a choice, so that
// a replay numbers the keys alike.
func (s *Site) Tag() Key {
	s.Tags++
	return s.Key.With(s.Tags, 0)
}
