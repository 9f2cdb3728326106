package semantics

import (
	"fpverify/internal/ir"
	"fpverify/smt"
)

// arguments returns any bits, or poison, for each lane of each parameter.
func (w *World) arguments() []Value {
	args := make([]Value, len(w.source.Params))
	for i, p := range w.source.Params {
		args[i] = w.fill(p.Type, func(t *ir.Type, lane int) Lane {
			k := argumentKey.with(i, lane)
			x := w.anyLane(t, func(part int, s smt.Sort) *smt.Term { return w.variable(k.with(part), s, Input) })
			if !w.NoPoisonInputs {
				x.Poison = w.variable(k.with(-1), smt.Bool, Input)
			}
			return w.separate(i, p, x)
		})
		if w.UndefInputs {
			for lane := range args[i] {
				w.UndefArgs = append(w.UndefArgs, w.variable(argumentKey.with(i, lane, -2), smt.Bool, Input))
			}
		}
	}
	return args
}

// ownArguments returns the arguments with this run's variables for the lanes that are undef.
func (f *frame) ownArguments() []Value {
	if !f.UndefInputs {
		return f.Args
	}
	s, undef := f.at(nil), f.UndefArgs
	args := make([]Value, len(f.Args))
	for i, arg := range f.Args {
		for lane, x := range arg {
			s.lane = lane
			args[i] = append(args[i], f.choose(undef[0], s.arbitrary(x.Type, s.key.with(i, lane, -2), true, undef[0], undef[0]), x))
			undef = undef[1:]
		}
	}
	return args
}
