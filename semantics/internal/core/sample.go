package core

import (
	"math"
	"math/big"
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A Sample fixes the arguments and the environment to ordinary values, so that the terms of a run fold
// to constants however long it is. The choices stay open. A mismatch stands, but a match means nothing.
type Sample struct {
	Seed uint64
	// Count is the value of the integer arguments, but for those that have a bit in Small.
	Count int64
	Small uint64
	// Zero has a bit for each of those that is zero.
	Zero uint64
	// CountsEverywhere makes Count the value of the integers in memory too, and of the last float argument.
	CountsEverywhere bool
	// Numbers are from Least to Most times Step, and zero only if the Dictionary is given, from which some
	// are taken. Zeros are rare since nsz would make each a choice.
	Least, Most int
	Step        float64
	Dictionary  []*ir.Value
	// Offset is where the pointer arguments lead into their objects. If Stride is not zero, they share one
	// object, and lie that many bytes apart.
	Offset, Stride int64

	// Poisoned makes poison of the memory at Offset in each object, where inputs may be poison.
	Poisoned bool

	// Sizes holds those of some objects. The others are large.
	Sizes map[uint64]uint64
	// Outside leaves the contents of memory, and the values of unknown functions at arguments that are not
	// constants, to whoever evaluates the terms.
	Outside bool
	// Rounds limits the iterations of a loop, and Steps the instructions of a run.
	Rounds, Steps int

	// Bytes holds the memory on entry, as far as it has been read.
	Bytes map[[2]uint64]byte
}

// Noise returns bits that depend on the seed and on the parts.
func (s *Sample) Noise(parts ...uint64) uint64 {
	k := Key(s.Seed)
	for _, part := range parts {
		k = k.With(int(part&math.MaxInt32), int(part>>31&math.MaxInt32))
	}
	return uint64(k.With(0)) >> 20
}

// Float returns a number of the sample.
func (s *Sample) Float(f softfloat.Format, noise uint64) smt.Value {
	n := s.Least + int(noise%uint64(s.Most-s.Least+1))
	if n == 0 && s.Dictionary == nil {
		n = s.Most
	}
	return smt.Value{Bits: f.FromFloat64(float64(n) * s.Step)}
}

// Scalar returns the bits of an integer or float of the sample.
func (w *World) Scalar(t *ir.Type, noise uint64) *big.Int {
	s, b := w.Sample, w.B
	const oneIn, integers = 4, 8
	if pick := noise / oneIn; noise%oneIn == 0 && len(s.Dictionary) > 0 && w.Formats == nil {
		if word := s.Dictionary[pick%uint64(len(s.Dictionary))]; word.Type.Equal(t) {
			return word.Bits
		}
	}
	if t.Kind != ir.FloatType && s.CountsEverywhere {
		return b.Int(s.Count, t.Bits).Value.Big()
	}
	if noise /= oneIn; t.Kind != ir.FloatType {
		return b.Int(int64(noise%integers), t.Bits).Value.Big()
	}
	return w.spell(t, func(f softfloat.Format) smt.Value { return s.Float(f, noise) })
}

// CountAsFloat returns the bits of the sample's count in a floating-point type.
func (w *World) CountAsFloat(t *ir.Type) *big.Int {
	return w.spell(t, func(f softfloat.Format) smt.Value { return smt.Value{Bits: f.FromFloat64(float64(w.Sample.Count))} })
}

func (w *World) spell(t *ir.Type, number func(softfloat.Format) smt.Value) *big.Int {
	x := w.Zero(t)
	x.Term, x.Encoding = w.B.Const(x.Term.Sort, number(x.Term.Format())), nil
	return w.Encode(x).Value.Big()
}

// Call returns the value of an unknown function.
func (s *Sample) Call(f *smt.Function, args []smt.Value) smt.Value {
	if f.Guess != nil {
		return f.Guess(args)
	}
	var parts []uint64
	for _, c := range f.Name {
		parts = append(parts, uint64(c))
	}
	for _, arg := range args {
		parts = append(parts, arg.Lo, arg.Hi)
	}
	switch noise := s.Noise(parts...); {
	case f.Result.IsFloat():
		return s.Float(f.Result.Format(), noise)
	case f.Result.Width() >= 8:
		return smt.Uint(1 + noise%7)
	}
	return smt.Value{}
}

// PositionBits is the width of the number of an event.
const PositionBits = 24

// sampled returns an application under the sample. Where the arguments are not constants, its value
// is no longer tied to those at constants, so a mismatch must not rest on it.
func (w *World) sampled(f *smt.Function, args []*smt.Term) *smt.Term {
	if w.Sample.Outside {
		// The two sides number the events in their loops differently, so each callee does the same every time.
		args = slices.Clone(args)
		for i, arg := range args {
			if arg.Sort == smt.BitVec(PositionBits) {
				args[i] = w.B.Zero(arg.Sort)
			}
		}
	}
	values := make([]smt.Value, len(args))
	for i, arg := range args {
		if values[i] = arg.Value; !arg.IsConst() {
			open := *f
			open.Name, open.Marks = f.Name+Detail+"in a sample", Input
			if !w.Sample.Outside {
				open.Marks |= Approximate
			}
			open.Guess = func(args []smt.Value) smt.Value { return w.Sample.Call(f, args) }
			return w.B.Apply(w.function(open), args...)
		}
	}
	return w.B.Const(f.Result, w.Sample.Call(f, values))
}

// Folded replaces the terms of a value by constants where every choice gives the same. Otherwise the sign
// of one zero under nsz would stay in all the sums that follow it.
func (w *World) Folded(v val.Value) val.Value {
	if !slices.ContainsFunc(v, func(x val.Lane) bool { return x.Marks() != 0 }) {
		return v
	}
	folded := make(val.Value, len(v))
	for i, x := range v {
		folded[i] = x.Map(w.foldedTerm)
		if o := x.Origin(); o != nil && folded[i].Term != x.Term {
			folded[i] = folded[i].From(*o)
		}
		if x = folded[i]; x.IsFloat() && w.B.IsNaN(x.Term) == w.B.False {
			folded[i].NaN = w.Zero(x.Type).NaN
		}
	}
	return folded
}

// foldedTerm tries each value of the few conditions in a small term.
func (w *World) foldedTerm(t *smt.Term) *smt.Term {
	const mostTerms, mostChoices = 48, 5
	if t.IsConst() || t.Marks&^(SourceChoice|TargetChoice) != 0 {
		return t
	}
	cone, choices := []*smt.Term{t}, []*smt.Term(nil)
	for i := 0; i < len(cone); i++ {
		if cone[i].Op == smt.OpVar {
			choices = append(choices, cone[i])
		}
		if len(cone) > mostTerms || len(choices) > mostChoices || cone[i].Op == smt.OpVar && cone[i].Sort != smt.Bool {
			return t
		}
		for _, arg := range cone[i].Args {
			if !arg.IsConst() && !slices.Contains(cone, arg) {
				cone = append(cone, arg)
			}
		}
	}
	model := smt.NewModel()
	first := model.Evaluate().Of(t)
	for bits := 1; bits < 1<<len(choices); bits++ {
		for i, v := range choices {
			model.Vars[v] = smt.Truth(bits>>i&1 != 0)
		}
		if model.Evaluate().Of(t) != first {
			return t
		}
	}
	return w.B.Const(t.Sort, first)
}
