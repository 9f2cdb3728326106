package semantics

import (
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/nanrule"
	"fpverify/semantics/internal/unsupported"
	"fpverify/smt"
)

// A World holds what the runs of a pair share: the arguments and the environment.
type World struct {
	*core.World
	// UndefArgs says, under Config.UndefInputs, for each lane of Args in turn where it is undef instead.
	UndefArgs []*smt.Term
	// Induction, if it is set before the runs, takes the place of unrolling.
	Induction *Induction

	rewritings func(Lane) []Rewriting // during RunRewritten
}

// NewWorld returns the world in which functions with the source's signature run: the source,
// and the target if there is one.
func NewWorld(b *smt.Builder, s Scenario, source *ir.Function, target ...*ir.Function) (_ *World, err error) {
	defer unsupported.Catch(&err)
	return start(core.NewWorld(b, s, machine{}, append([]*ir.Function{source}, target...)), nil), nil
}

// Replay returns the same world on another builder, with the model's values in place of every
// variable but the source's choices. Approximate functions stay open.
func (w *World) Replay(b *smt.Builder, m *smt.Model) (_ *World, err error) {
	defer unsupported.Catch(&err)
	return start(w.World.Replay(b, m), w.World), nil
}

func start(shared, original *core.World) *World {
	w := &World{World: shared}
	memory.Start(shared, original)
	w.Args = w.arguments()
	return w
}

// ExtraPayload returns the generic model's unknown payload, or nil if no NaN may have it.
func (w *World) ExtraPayload() *smt.Term { return nanrule.ExtraPayload(w.World) }

// ObjectName names an object for a reader.
func (w *World) ObjectName(id smt.Value) string { return w.objects().ObjectName(id) }

// HasUnheldWrites reports whether a proof waits for Scenario.SharedNoalias.
func (w *World) HasUnheldWrites() bool { return w.objects().UnheldWrites }

func (w *World) objects() *memory.Objects { return memory.ObjectsOf(w.World) }

// arguments returns any bits, or poison, for each lane of each parameter.
func (w *World) arguments() []Value {
	args := make([]Value, len(w.Source.Params))
	for i, p := range w.Source.Params {
		args[i] = w.Fill(p.Type, func(t *ir.Type, lane int) Lane {
			k := core.ArgumentKey.With(i, lane)
			x := w.AnyLane(t, func(part int, s smt.Sort) *smt.Term { return w.Variable(k.With(part), s, core.Input) })
			if !w.NoPoisonInputs {
				x.Poison = w.Variable(k.With(-1), smt.Bool, core.Input)
			}
			return w.objects().Separate(i, p, x)
		})
		if w.UndefInputs {
			for lane := range args[i] {
				w.UndefArgs = append(w.UndefArgs, w.Variable(core.ArgumentKey.With(i, lane, -2), smt.Bool, core.Input))
			}
		}
	}
	return args
}

// ownarguments returns the arguments with this run's variables for the lanes that are undef.
func (f *frame) ownArguments() []Value {
	if !f.UndefInputs {
		return f.Args
	}
	s, undef := f.At(nil), f.world.UndefArgs
	args := make([]Value, len(f.Args))
	for i, arg := range f.Args {
		for lane, x := range arg {
			s.Lane = lane
			args[i] = append(args[i], f.Choose(undef[0], s.Arbitrary(x.Type, s.Key.With(i, lane, -2), true, undef[0], undef[0]), x))
			undef = undef[1:]
		}
	}
	return args
}
