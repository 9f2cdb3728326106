package semantics

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/nanrule"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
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

// LoneWrites lists where the target writes bytes that the source leaves alone, which a proof by
// induction must rule out or else assume to be harmless.
func (w *World) LoneWrites() []*smt.Term { return w.objects().LoneWrites }

// LoneReads holds where a proof takes a load that only the target makes to be in no race.
func (w *World) LoneReads() *smt.Term { return w.OrFalse(w.objects().LoneReads) }

// HasOpaqueLoads reports whether Scenario.OpaqueReads has hidden what some load gives.
func (w *World) HasOpaqueLoads() bool { return w.objects().OpaqueLoads }

func (w *World) objects() *memory.Objects { return memory.ObjectsOf(w.World) }

// arguments returns any bits, or poison, for each lane of each parameter.
func (w *World) arguments() []Value {
	args := make([]Value, len(w.Source.Params))
	for i, p := range w.Source.Params {
		args[i] = w.Fill(p.Type, func(t *ir.Type, lane int) Lane {
			if w.Sample != nil {
				return w.sampledArgument(i, lane, t)
			}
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

func (w *World) sampledArgument(index, lane int, t *ir.Type) Lane {
	s := w.Sample
	switch noise := s.Noise(uint64(index), uint64(lane)); {
	case t.Kind == ir.PointerType:
		x := w.NullPointer(t)
		x.Object = w.ObjectID(val.FirstShared/2 + index%(val.FirstShared/2))
		return w.objects().SampledPointer(index, w.objects().Separate(index, w.Source.Params[index], x))
	case t.Kind == ir.IntType && t.Bits > 1 && s.Small>>index&1 == 0:
		return w.Decode(t, w.B.Int(s.Count, t.Bits))
	case t.Kind == ir.IntType && s.Zero>>index&1 != 0:
		return w.Zero(t)
	case t.Kind == ir.IntType:
		return w.Decode(t, w.B.Int(int64(1+noise%3), t.Bits))
	case s.CountsEverywhere && !slices.ContainsFunc(w.Source.Params[index+1:], func(p *ir.Param) bool { return p.Type.Kind == ir.FloatType }):
		return w.Decode(t, w.B.BigInt(w.CountAsFloat(t), w.Width(t)))
	default:
		bits := w.Scalar(t, noise)
		for i := uint64(0); bits.Sign() == 0 && i < 8; i++ {
			bits = w.Scalar(t, s.Noise(noise, i))
		}
		return w.Decode(t, w.B.BigInt(bits, w.Width(t)))
	}
}

// ownArguments returns the arguments with this run's variables for the lanes that are undef.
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
