// Package semantics says what each LLVM instruction means, once, as terms. It knows no solver.
//
// This package follows control flow. The operations, memory and calls stand in its internal ones.
package semantics

import (
	"math/big"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/calls"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/intrinsics"
	"fpverify/semantics/internal/libm"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// The values of a run.
type (
	Value   = val.Value
	Lane    = val.Lane
	NaNBits = val.NaNBits
	Origin  = val.Origin
)

// What goes into a run, and what comes out beside values.
type (
	Config      = core.Config
	Scenario    = core.Scenario
	NaNModel    = core.NaNModel
	Sample      = core.Sample
	Transfer    = memory.Transfer
	Side        = core.Side
	Choice      = core.Choice
	ChoiceKind  = core.ChoiceKind
	Fault       = core.Fault
	Setting     = core.Setting
	Observation = core.Observation
	// State is memory, and the count of the events so far.
	State = memory.State
	// An Unsupported error names something that is not modelled.
	Unsupported = unsupported.Error
)

// The sides.
const (
	Source = core.Source
	Target = core.Target
)

// The marks of variables and functions.
const (
	Input        = core.Input
	TargetChoice = core.TargetChoice
	TargetUndef  = core.TargetUndef
	SourceChoice = core.SourceChoice
	SourceUndef  = core.SourceUndef
	Approximate  = core.Approximate
	OfTarget     = core.OfTarget
	OfSource     = core.OfSource
	Undefs       = core.Undefs
)

// The NaN models.
const (
	Generic     = core.Generic
	X86         = core.X86
	ARM         = core.ARM
	SPARC       = core.SPARC
	Wasm        = core.Wasm
	AnyPayload  = core.AnyPayload
	DropPayload = core.DropPayload
)

// The kinds of choice.
const (
	NaNSign      = core.NaNSign
	NaNCopy      = core.NaNCopy
	NaNUnchanged = core.NaNUnchanged
	NaNPayload   = core.NaNPayload
	ZeroSign     = core.ZeroSign
	Flush        = core.Flush
	Fuse         = core.Fuse
	Signal       = core.Signal
	Order        = core.Order
	Arbitrary    = core.Arbitrary
	Accuracy     = core.Accuracy
	Errno        = core.Errno
	Rewritten    = core.Rewritten
	RegroupedNaN = core.RegroupedNaN
)

// The kinds of setting.
const (
	OutputMode      = core.OutputMode
	InputMode       = core.InputMode
	FloatOutputMode = core.FloatOutputMode
	FloatInputMode  = core.FloatInputMode
	RoundingMode    = core.RoundingMode
	MemoryOnEntry   = core.MemoryOnEntry
	MemoryAfterCall = core.MemoryAfterCall
	CallResult      = core.CallResult
	CallStops       = core.CallStops
	VolatileRead    = core.VolatileRead
	StoreHalts      = core.StoreHalts
)

// The limits, and the default bounds.
const (
	MaxLanes         = val.MaxLanes
	MaxTerms         = core.MaxTerms
	DefaultUnroll    = core.DefaultUnroll
	DefaultMaxVscale = core.DefaultMaxVscale
)

// Subject returns what a function in the terms stands for, in words for a reader.
func Subject(f *smt.Function) string {
	subject, _, _ := strings.Cut(f.Name, core.Detail)
	return subject
}

// NaNModels lists every model.
var NaNModels = core.NaNModels

// ModelOfTriple returns the NaN model of a target, or Generic if it is not known.
func ModelOfTriple(triple string) NaNModel { return core.ModelOfTriple(triple) }

// RoundingName spells the value of a RoundingMode setting as metadata does.
func RoundingName(mode smt.Value) string { return core.RoundingNames[core.RoundingModes[mode.Lo]] }

// ClassOf returns the class of the float with those bits.
func ClassOf(t *ir.Type, bits *big.Int) softfloat.Class { return val.ClassOf(t, bits) }

// MathFunction returns C's name for the double version of the function that in calls, or "".
func MathFunction(in *ir.Instr) string { return libm.MathFunction(in) }

// QuietCalls lists the unknown callees of a function in written order, or is nil if
// Scenario.QuietCalls makes no difference to it.
func QuietCalls(f *ir.Function) []string { return calls.QuietCalls(f) }

// RunsAsPartOfCaller reports whether the body in the module is the one that a call runs.
func RunsAsPartOfCaller(f *ir.Function) bool { return scan.IsInlined(f) }

// MayBeLessRefined reports whether the linker may keep a copy of a definition that is optimized less.
func MayBeLessRefined(f *ir.Function) bool { return scan.MayBeLessRefined(f) }

// Passing spells the attributes of a parameter or result that say where and how its bits travel.
func Passing(attrs ir.Attrs) string { return attr.Passing(attrs) }

// MayFlush reports whether a function has a denormal mode other than ieee.
func MayFlush(f *ir.Function) bool { return core.MayFlush(f) }

// VscaleRange returns the bounds that a function's attribute sets on vscale.
func VscaleRange(f *ir.Function) (least, greatest int) { return scan.VscaleRange(f) }

// IsVscale reports whether n, which lies in f's range, can be vscale.
func IsVscale(f *ir.Function, n int) bool { return scan.IsVscale(f, n) }

// KeepsLanesApart reports whether f treats each lane of its scalable vectors alike, and by itself.
func KeepsLanesApart(f *ir.Function) bool {
	return scan.KeepsLanesApart(f) && !intrinsics.MayCrossLanes(f)
}

// IsTableIntrinsic reports whether an instruction calls a modelled intrinsic of a target or of llvm.vp.
func IsTableIntrinsic(in *ir.Instr) bool { return intrinsics.Describes(in) }

// MaxSVEScale is the greatest vscale of Arm's SVE, where it is a power of two.
const MaxSVEScale = intrinsics.MaxSVEScale

// UsesSVE reports whether f calls an intrinsic of SVE.
func UsesSVE(f *ir.Function) bool { return intrinsics.UsesSVE(f) }

// IntrinsicName returns a callee's name without its type suffixes.
func IntrinsicName(callee string) string { return scan.IntrinsicName(callee) }
