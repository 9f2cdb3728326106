package ladder

import (
	"math/rand/v2"

	"fpverify/internal/budget"
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/term"
)

func (q *query) search(samples int) answer {
	program := q.compiled()
	if q.sampler == nil {
		q.sampler = newSampler(program.Constants, q.Seed)
	}
	s := q.sampler
	inputs := make([]term.Value, len(program.Inputs))
	model := term.NewModel()
	call := func(f *term.Function, args []term.Value) term.Value {
		if f.Guess == nil {
			model.Define(f, args, s.sample(f.Result))
		}
		return model.Call(f, args)
	}
	for i := range max(budget.LeastSamples, samples*budget.TypicalGoal/max(budget.TypicalGoal, program.Len())) {
		if i%64 == 63 && q.Err() != nil {
			break
		}
		s.next()
		for j, v := range program.Inputs {
			inputs[j] = s.sample(v.Sort)
		}
		model.Forget(^term.Marks(0))
		if !program.Run(inputs, call).IsZero() {
			return answer{model: model.Assign(program.Inputs, inputs)}
		}
	}
	return answer{}
}

// A sampler draws the values at which rewrites tend to break: special ones, the goal's constants
// and their neighbours, values near each other, and digits that make ties.
type sampler struct {
	random    *rand.Rand
	constants []*term.Term
	style     int // of this sample: ordinary values, values far apart, or a mixture
	density   int // a condition is true once in so many draws
	last      *term.Term
}

func newSampler(constants []*term.Term, seed uint64) *sampler {
	return &sampler{random: rand.New(rand.NewPCG(1+seed, 2)), constants: constants}
}

func (s *sampler) next() {
	s.style, s.density, s.last = s.random.IntN(4), 2<<(2*s.random.IntN(3)), nil
}

func (s *sampler) sample(sort term.Sort) term.Value {
	switch {
	case sort == term.Bool:
		return term.Truth(s.random.IntN(s.density) == 0)
	case !sort.IsFloat():
		return s.integer(sort.Width())
	}
	f := sort.Format()
	x := s.magnitude(f)
	if s.random.IntN(3) == 0 {
		x = f.Neg(x)
	}
	s.last = &term.Term{Sort: sort, Value: term.Number(f, x)}
	return s.last.Value
}

// digits returns n bits: random ones, a few random ones and then zeros, or a few runs.
func (s *sampler) digits(n int) (x softfloat.Bits) {
	switch x = (softfloat.Bits{Hi: s.random.Uint64(), Lo: s.random.Uint64()}).And(softfloat.Mask(n)); s.random.IntN(3) {
	case 0:
		return x
	case 1:
		dropped := s.random.IntN(n + 1)
		return x.Shr(dropped).Shl(dropped)
	}
	x = softfloat.Bits{}
	for range s.random.IntN(3) {
		end := s.random.IntN(n + 1)
		x = x.Xor(softfloat.Mask(end))
		if s.random.IntN(2) == 0 {
			x = x.Xor(softfloat.Mask(max(0, end-1)))
		}
	}
	return x.Xor(softfloat.Bits{Lo: s.random.Uint64N(2)})
}

func (s *sampler) constant() *term.Term {
	if len(s.constants) == 0 {
		return nil
	}
	return s.constants[s.random.IntN(len(s.constants))]
}

func (s *sampler) integer(width int) term.Value {
	var n term.Value
	switch c := s.constant(); {
	case s.random.IntN(3) == 0:
		n = term.Value{Bits: s.digits(1 + s.random.IntN(min(width, 128)))}
	case s.random.IntN(3) == 0:
		n = n.WithBit(s.random.IntN(width))
	case c == nil || s.random.IntN(2) == 0:
	case !c.Sort.IsFloat():
		n = term.FromBig(c.Value.Signed(c.Width()), width)
	case c.Format().Classify(c.Value.Bits)&term.Finite != 0:
		n = term.FromBig(c.Format().ToInt(c.Value.Bits), width)
	}
	if s.random.IntN(4) == 0 {
		n = n.Complement(width)
	}
	return n.Plus([]int64{0, 0, 0, 1, -1, 2}[s.random.IntN(6)], width)
}

func (s *sampler) magnitude(f softfloat.Format) softfloat.Bits {
	withExponent := func(field int) softfloat.Bits {
		field = max(0, min(field, 2*f.Bias()))
		return softfloat.Bits{Lo: uint64(field)}.Shl(f.Prec - 1).Or(s.digits(f.Prec - 1))
	}
	near := func(field, spread int) softfloat.Bits {
		return withExponent(field + s.random.IntN(2*spread+1) - spread)
	}
	kind := s.random.IntN(10)
	switch s.style {
	case 0:
		kind %= 2
	case 1:
		kind = 1 + kind%3
	}
	var x softfloat.Bits
	switch kind {
	case 0:
		return near(f.Bias(), 2)
	case 1:
		return near(f.Bias(), f.Prec+2)
	case 2:
		return withExponent(s.random.IntN(2*f.Bias() + 1))
	case 3:
		// The ends of the range, and their square roots.
		return near([]int{0, 0, 2 * f.Bias(), (f.Bias() - f.Prec) / 2, f.Bias() / 2, 3 * f.Bias() / 2}[s.random.IntN(6)], 2)
	case 4, 5:
		return []softfloat.Bits{{}, {}, f.Inf(), f.NaN(), f.One(), f.Max(), f.MinNormal(), {Lo: 1}}[s.random.IntN(8)]
	case 6, 7:
		x = inFormat(f, s.constant())
	default:
		x = inFormat(f, s.last)
	}
	switch s.random.IntN(4) {
	case 0:
		return f.NextUp(x)
	case 1:
		return f.NextDown(x)
	}
	return x
}

func inFormat(f softfloat.Format, c *term.Term) softfloat.Bits {
	if c == nil || !c.Sort.IsFloat() {
		return f.One()
	}
	x, _ := f.Convert(c.Format(), c.Value.Bits, softfloat.NearestEven)
	return x
}
