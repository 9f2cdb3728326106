package semantics

import (
	"cmp"
	"fmt"

	"fpverify/internal/ir"
	"fpverify/smt"
)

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
	// Induction, if not nil, takes the place of unrolling.
	Induction *Induction
	// Origins has each lane keep the operation that computed it, for the rewrite flags.
	Origins bool
}

// A World holds what the runs of a pair share: the arguments and the environment.
type World struct {
	B *smt.Builder
	Scenario
	Args []Value
	// UndefArgs says, under Config.UndefInputs, for each lane of Args in turn where it is undef instead.
	UndefArgs []*smt.Term
	// Settings are the parts of the environment that a report should show.
	Settings []Setting
	// Assumptions names those that were relied on; without Scenario.Assume, those that could be.
	Assumptions []string
	// Provisos are what every proof of this pair rests on.
	Provisos []string
	// Scalable is set once a run has depended on Vscale.
	Scalable bool
	environment
	Proof

	source       *ir.Function
	extra        *smt.Term // the target-specific NaN payload
	denormals    [2]denormalMode
	vars         []keyedVar
	choices      map[*smt.Term]*Choice
	signExtended map[*smt.Term]bool // the operands of sext
	encoded      map[*smt.Term]Lane // so that decoding an encoding gives the same terms back
	functions    map[string]*smt.Function
	fixed        map[key]smt.Value // in a replay, every variable but the source's
	model        *smt.Model        // in a replay, the functions

	errnoIsApart       bool          // the pair has been searched for accesses to errno
	entryRounding      *smt.Term     // the rounding mode on entry
	applications       []application // the calls of inexact functions, the source's first
	sourceApplications int

	rewritings func(Lane) []Rewriting // during RunRewritten
}

// A Setting is a part of the environment.
type Setting struct {
	// Describe returns its name and value in a model, or two empty strings if it plays no part.
	Describe func(*smt.Evaluation) (name, value string)
}

// A key names a variable by where it arises, so that it is found again in a replay.
type key uint64

func (k key) with(parts ...int) key {
	for _, part := range parts {
		k *= 0x9e3779b97f4a7c15
		k = (k^k>>32)*0xbf58476d1ce4e5b9 + key(part) + 1
	}
	return k
}

// The roots of keys.
const (
	argumentKey key = iota + 1
	extraPayloadKey
	denormalKey
	roundingKey
	inductionKey
	runKey
)

type keyedVar struct {
	key key
	v   *smt.Term
}

// NewWorld returns the world in which functions with the source's signature run: the source,
// and the target if there is one.
func NewWorld(b *smt.Builder, s Scenario, source *ir.Function, target ...*ir.Function) (_ *World, err error) {
	defer catchUnsupported(&err)
	w := &World{B: b, Scenario: s, source: source}
	w.survey = surveyOf(append([]*ir.Function{source}, target...))
	return w.start()
}

// Replay returns the same world on another builder, with the model's values in place of every
// variable but the source's choices. Approximate functions stay open.
func (w *World) Replay(b *smt.Builder, m *smt.Model) (*World, error) {
	again := &World{B: b, Scenario: w.Scenario, source: w.source, functions: w.functions, fixed: map[key]smt.Value{}, model: m}
	again.survey = w.survey
	values := m.Evaluate()
	for _, kv := range w.vars {
		t := kv.v
		// The order in which alternatives are tried may differ, so keep only the one that won.
		if c := w.choices[t]; c != nil && c.Kind == NaNCopy {
			t = c.Effective
		}
		again.fixed[kv.key] = values.Of(t)
	}
	return again.start()
}

func (w *World) start() (_ *World, err error) {
	defer catchUnsupported(&err)
	w.Vscale = max(w.Vscale, 1)
	w.Unroll = cmp.Or(w.Unroll, DefaultUnroll)
	w.NaN = cmp.Or(w.NaN, ModelOfTriple(w.source.Module.Triple))
	w.choices = map[*smt.Term]*Choice{}
	w.startDenormals()
	w.startEnvironment()
	w.Args = w.arguments()
	w.startInduction()
	return w, nil
}

// Settled gives the target's undef its values in a replay. It stays open while the target runs, so
// that each use can still be told from the others.
func (w *World) Settled(t *smt.Term) *smt.Term {
	return w.B.Substitute(TargetUndef, func(v *smt.Term) *smt.Term {
		if v.Op != smt.OpVar {
			return nil
		}
		return w.B.Const(v.Sort, w.fixed[w.choices[v].key])
	}).Of(t)
}

// variable returns a new variable, or its value in a replay.
func (w *World) variable(k key, s smt.Sort, marks smt.Marks) *smt.Term {
	if w.fixed != nil && marks&(OfSource|TargetUndef) == 0 {
		return w.B.Const(s, w.fixed[k])
	}
	v := w.B.Var(s, marks)
	w.vars = append(w.vars, keyedVar{k, v})
	return v
}

// apply calls the uninterpreted function that has f's name, which must say all that sets it apart.
func (w *World) apply(f smt.Function, args ...*smt.Term) *smt.Term {
	known := w.functions[f.Name]
	if known == nil {
		if w.functions == nil {
			w.functions = map[string]*smt.Function{}
		}
		f.Marks = cmp.Or(f.Marks, Input)
		known = &f
		w.functions[f.Name] = known
	}
	if w.model != nil && known.Marks&Approximate == 0 {
		return w.model.Table(w.B, known, args)
	}
	return w.B.Apply(known, args...)
}

// An Unsupported error names something that is not modelled.
type Unsupported struct {
	What string
	File string
	Pos  ir.Pos
}

func (u *Unsupported) Error() string {
	if u.Pos.Line == 0 {
		return u.What
	}
	return fmt.Sprintf("%s (%s:%d)", u.What, u.File, u.Pos.Line)
}

// unsupported abandons the run. Every exported entry point catches it.
func unsupported(format string, args ...any) { panic(&Unsupported{What: fmt.Sprintf(format, args...)}) }

func catchUnsupported(err *error) {
	switch r := recover().(type) {
	case nil:
	case *Unsupported:
		*err = r
	case smt.Halted:
		*err = r.Err
	default:
		panic(r)
	}
}
