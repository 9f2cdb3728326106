// Package core holds what every operation works with: the world that two runs share, a run's
// choices and faults, and the site of one instruction.
package core

import (
	"cmp"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// MaxTerms limits the memory of one pair. Builder.Halt should enforce it.
const MaxTerms = 500_000

// A World holds what the runs of a pair share: the arguments and the environment.
type World struct {
	*val.Builder
	Scenario
	Machine
	environment
	// Pair lists the functions that run, the Source first.
	Pair   []*ir.Function
	Source *ir.Function
	Args   []val.Value
	// Model, in a replay, gives the functions their values.
	Model *smt.Model
	// WorldParts are kept by other packages.
	WorldParts Parts

	denormals       [2]denormalMode
	floatHasOwnMode bool
	EntryRounding   *smt.Term // the rounding mode on entry
	vars            []keyedVar
	choices         map[*smt.Term]*Choice
	functions       map[string]*smt.Function
	fixed           map[Key]smt.Value // in a replay, every variable but the source's
}

// A Machine does what operations need of the packages above this one.
type Machine interface {
	// AddressOf returns the pointer to a global variable or a function.
	AddressOf(s *Site, global *ir.Value) val.Lane
	// Execute runs a frame's body, and leaves in Reached where it returns.
	Execute(f *Frame, args []val.Value) val.Value
	// Trace tells the rewrite flags that an intrinsic has computed x as LLVM's own op does. It returns
	// x, or a value that they allow in its place.
	Trace(s *Site, x val.Lane, op string, operands []val.Lane) val.Lane
}

// Parts holds the state that other packages keep in a world, run or frame: one value of each type.
type Parts []any

// Part returns the value of type T among the parts, which starts as its zero value.
func Part[T any](parts *Parts) *T {
	for _, p := range *parts {
		if found, ok := p.(*T); ok {
			return found
		}
	}
	p := new(T)
	*parts = append(*parts, p)
	return p
}

// LayoutOf returns a function's data layout. A module that names no machine takes that of the other,
// as it does under opt -mtriple.
func (w *World) LayoutOf(f *ir.Function) *ir.Layout {
	if namesMachine(f) {
		return f.Module.Layout
	}
	return w.Layout
}

func namesMachine(f *ir.Function) bool { return f.Module.Layout.Written || f.Module.Triple != "" }

// The marks of variables and functions.
const (
	Input        smt.Marks = 1 << iota // an argument, or part of the environment
	TargetChoice                       // decided once in a run of the target
	TargetUndef                        // decided anew at each use
	SourceChoice
	SourceUndef
	Approximate // a function of which only some facts are known

	OfTarget = TargetChoice | TargetUndef
	OfSource = SourceChoice | SourceUndef
	Undefs   = TargetUndef | SourceUndef
)

// A Side is the source or the target.
type Side uint8

// The sides.
const (
	Source Side = iota
	Target
)

// A Scenario fixes what the terms cannot leave open.
type Scenario struct {
	Config
	// Vscale multiplies the length of scalable vectors; 0 means 1.
	Vscale int
	// Assume lets the semantics rely on named assumptions, which makes a proof conditional.
	Assume bool
	// ObserveTwice uses each observed value twice, which tells undef from a fixed value.
	ObserveTwice bool
	// OpaqueReads leaves unknown what a load reads through stores that it may overlap, except that the
	// same memory gives the same. A proof stands, but a model means nothing.
	OpaqueReads bool
	// OwnVariables is set if each run has its own variables for the same values. See World.Rank.
	OwnVariables bool
	// OpenExtrema makes World.Extremum of a minimum or maximum that passes NaNs by. Only a proof counts.
	OpenExtrema bool
	// SolePick gives a NaN an operand's payload only if no other payload is picked. The same NaNs are allowed,
	// and the order of the operands then plays no part.
	SolePick bool
	// WrittenOrder leaves the operands of what commutes as they are written.
	WrittenOrder bool
	// ArgumentsApart has each pointer argument lead to the start of an object of its own. A model
	// stands, but a proof means nothing.
	ArgumentsApart bool
	// SharedNoalias lets a noalias argument point into any object, and checks each pair of accesses.
	SharedNoalias bool
	// FixedZeros has the source make no use of nsz, so that only a proof counts.
	FixedZeros bool
	// QuietCalls makes no event of a call that only writes through its arguments, and always returns.
	QuietCalls bool
	// Sample, if not nil, makes the runs concrete. It needs ArgumentsApart.
	Sample *Sample
	// Origins has each lane keep the operation that computed it, for the rewrite flags.
	Origins bool
	// Perturbations, if not nil, names unknown functions that an instruction's result goes through.
	// Only a proof counts.
	Perturbations func(*ir.Instr) []string
}

// A Key names a variable by where it arises, so that it is found again in a replay.
type Key uint64

func (k Key) With(parts ...int) Key {
	for _, part := range parts {
		k *= 0x9e3779b97f4a7c15
		k = (k^k>>32)*0xbf58476d1ce4e5b9 + Key(part) + 1
	}
	return k
}

// The roots of keys.
const (
	ArgumentKey Key = iota + 1
	ExtraPayloadKey
	denormalKey
	roundingKey
	InductionKey
	RunKey
)

type keyedVar struct {
	key Key
	v   *smt.Term
}

// NewWorld returns the world of a pair, still without arguments.
func NewWorld(b *smt.Builder, s Scenario, m Machine, pair []*ir.Function) *World {
	return (&World{Scenario: s, Machine: m, Pair: pair, functions: map[string]*smt.Function{}}).start(b)
}

// Replay returns the same world on another builder, with the model's values in place of every
// variable but the source's choices. Approximate functions stay open.
func (w *World) Replay(b *smt.Builder, m *smt.Model) *World {
	again := &World{Scenario: w.Scenario, Machine: w.Machine, Pair: w.Pair, functions: w.functions, fixed: map[Key]smt.Value{}, Model: m}
	again.texts = w.texts
	values := m.Evaluate()
	for _, kv := range w.vars {
		t := kv.v
		// The order in which alternatives are tried may differ, so keep only the one that won.
		if c := w.choices[t]; c != nil && c.Kind == NaNCopy {
			t = c.Effective
		}
		again.fixed[kv.key] = values.Of(t)
	}
	return again.start(b)
}

// Aside returns the function that makes a replay forget the variables made from now on.
func (w *World) Aside() (restore func()) {
	vars := w.vars
	return func() { w.vars = vars }
}

func (w *World) start(b *smt.Builder) *World {
	w.Source, w.choices = w.Pair[0], map[*smt.Term]*Choice{}
	w.Vscale = max(w.Vscale, 1)
	w.Unroll = cmp.Or(w.Unroll, DefaultUnroll)
	w.NaN = cmp.Or(w.NaN, ModelOfTriple(w.Source.Module.Triple))
	w.Builder = &val.Builder{B: b, Layout: w.Source.Module.Layout, Shape: val.Shape{Formats: w.Formats, Vscale: w.Vscale, Origins: w.Origins}}
	for _, f := range w.Pair {
		if !w.Layout.Written && namesMachine(f) {
			w.Layout = f.Module.Layout
		}
	}
	w.Impossible, w.Doubtful, w.Unproven, w.doubts = b.False, b.False, b.False, b.False
	w.startDenormals()
	return w
}

// Settled gives the target's undef its values in a replay. It stays open while the target runs, so
// that each use can still be told from the others.
func (w *World) Settled(t *smt.Term) *smt.Term {
	return w.B.Substitute(TargetUndef, func(v *smt.Term) *smt.Term {
		if v.Op != smt.OpVar {
			return nil
		}
		return w.B.Const(v.Sort, w.fixed[w.choices[v].Key])
	}).Of(t)
}

// Variable returns a new variable, or its value in a replay.
func (w *World) Variable(k Key, s smt.Sort, marks smt.Marks) *smt.Term {
	if w.fixed != nil && marks&(OfSource|TargetUndef) == 0 {
		return w.B.Const(s, w.fixed[k])
	}
	v := w.B.Var(s, marks)
	w.vars = append(w.vars, keyedVar{k, v})
	return v
}

func (w *World) function(f smt.Function) *smt.Function {
	if known := w.functions[f.Name]; known != nil {
		return known
	}
	first := f
	first.Marks = cmp.Or(f.Marks, Input)
	w.functions[f.Name] = &first
	return &first
}

// Apply calls the uninterpreted function that has f's name, which must say all that sets it apart.
func (w *World) Apply(f smt.Function, args ...*smt.Term) *smt.Term {
	known := w.function(f)
	if w.Sample != nil && known.Marks&Approximate == 0 {
		return w.sampled(known, args)
	}
	if w.Model != nil && known.Marks&Approximate == 0 {
		return w.Model.Table(w.B, known, args)
	}
	return w.B.Apply(known, args...)
}
