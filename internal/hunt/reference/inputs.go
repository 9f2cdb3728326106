package reference

import (
	"math"
	"math/rand/v2"

	"fpverify/internal/float/softfloat"
)

// oddities returns the arguments that are not plain bits.
func (p *Pair) oddities() (odd []Scalar) {
	if !p.world.NoPoisonInputs {
		odd = append(odd, Scalar{Poison: true})
	}
	if p.world.UndefInputs {
		odd = append(odd, Scalar{Undef: true})
	}
	return odd
}

func (p *Pair) countInputs() float64 {
	count := 1.0
	for _, lane := range p.lanes {
		count *= math.Exp2(float64(lane.width)) + float64(len(p.oddities()))
	}
	return count
}

func (p *Pair) allInputs(yield func(Input) bool) {
	input, odd := make(Input, len(p.lanes)), p.oddities()
	var fill func(lane int) bool
	fill = func(lane int) bool {
		if lane == len(input) {
			return yield(input)
		}
		for _, input[lane] = range odd {
			if !fill(lane + 1) {
				return false
			}
		}
		for bits := range uint64(1) << p.lanes[lane].width {
			if input[lane] = (Scalar{Bits: bits}); !fill(lane + 1) {
				return false
			}
		}
		return true
	}
	fill(0)
}

const sampleSize = 2000

func (p *Pair) sampleInputs(yield func(Input) bool) {
	r := rand.New(rand.NewPCG(1, 2))
	input, odd := make(Input, len(p.lanes)), p.oddities()
	for range sampleSize {
		for i, lane := range p.lanes {
			bits := lane.sample(r)
			switch pick := r.IntN(24); {
			case pick < len(odd):
				input[i] = odd[pick]
				continue
			case pick < 6 && i > 0:
				bits = input[r.IntN(i)].Bits ^ r.Uint64N(2)<<(lane.width-1)
			case pick < 10 && len(p.world.constants) > 0:
				bits = p.world.constants[r.IntN(len(p.world.constants))] + r.Uint64N(3) - 1
			}
			input[i] = Scalar{Bits: bits & lane.mask()}
		}
		if !yield(input) {
			return
		}
	}
}

// sample returns bits that favour the ends of the range, and long runs of ones and zeros.
func (t scalarType) sample(r *rand.Rand) uint64 {
	pattern := func(width int) uint64 {
		patterns := [...]uint64{0, 0, r.Uint64(), r.Uint64(), 1 << r.IntN(width), 1<<r.IntN(width+1) - 1, ^uint64(0) << r.IntN(width)}
		return patterns[r.IntN(len(patterns))] & softfloat.Mask(width).Lo
	}
	if !t.float {
		return pattern(t.width)
	}
	f := t.format
	top := 1<<f.Exp - 1
	fields := [...]int{0, 1, top - 1, top, r.IntN(top), f.Bias() + r.IntN(5) - 2, f.Bias() + r.IntN(f.Prec+2)}
	head := r.IntN(2)<<f.Exp | fields[r.IntN(len(fields))]&top
	return uint64(head)<<(f.Prec-1) | pattern(f.Prec-1)
}
