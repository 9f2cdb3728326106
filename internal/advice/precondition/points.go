package precondition

import (
	"iter"
	"math/big"
	"math/rand/v2"
	"slices"

	"fpverify/internal/advice/attempt"
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/verdict"
)

// maxSamples bounds the combinations of values that are tried for several parameters.
const maxSamples = 400

// A point gives each subject a value, and so each fact its truth.
type point struct {
	numbers []attempt.Number
	facts   []bool
	// inputs are the arguments of a counterexample, at a point where the pair fails.
	inputs []verdict.Named
}

// pointAt computes the rest of a point from its parameters, by the verifier's own semantics.
func (l *learner) pointAt(params []attempt.Number) (p point, ok bool) {
	w := newWriter(blank(l.source))
	var values []*ir.Value
	for _, s := range l.subjects {
		values = append(values, w.value(s))
	}
	for _, fact := range l.facts {
		values = append(values, fact.write(w))
	}
	l.substitute(w.f, params)
	wrong := blank(l.source)
	wrong.Blocks[0].Instrs[0].Args[0] = truth(false)
	run := l.quick.Check(w.f, wrong).Example // a counterexample holds every value of a run
	if run == nil {
		return p, false
	}
	p.numbers = slices.Clone(params)
	for i, v := range values[len(params):] {
		switch bits := attempt.ValueIn(run, v.Name); {
		case bits == nil:
			return p, false
		case i+len(params) < len(l.subjects):
			p.numbers = append(p.numbers, attempt.NumberOf(v.Type, bits))
		default:
			p.facts = append(p.facts, bits.Sign() != 0)
		}
	}
	return p, true
}

// blank returns a function with the parameters and modes of f, which returns true.
func blank(f *ir.Function) *ir.Function {
	g := f.Clone()
	g.Ret, g.RetAttrs, g.Blocks = ir.IntOf(1), nil, g.Blocks[:1]
	g.Attrs = slices.DeleteFunc(g.Attrs, func(a ir.Attr) bool { return !edit.IsDenormalMode(a) })
	for _, param := range g.Params {
		edit.DropAttribute(&param.Attrs, "returned")
	}
	ret := edit.Insert(g, g.Blocks[0].Instrs[0], "", "ret", edit.Void, truth(true))
	g.Blocks[0].Instrs = []*ir.Instr{ret}
	return g
}

// substitute puts numbers in the place of the vocabulary's parameters.
func (l *learner) substitute(f *ir.Function, numbers []attempt.Number) *ir.Function {
	for i, place := range l.params {
		edit.Replace(f, &f.Params[place].Value, numbers[i].Constant())
	}
	return f
}

// paramsIn returns the vocabulary's parameters in a run, or nil if one is poison.
func (l *learner) paramsIn(x *verdict.Example) (numbers []attempt.Number) {
	for _, place := range l.params {
		if x == nil || x.Inputs[place].Value.Poison || x.Inputs[place].Value.Bits == nil {
			return nil
		}
		v := x.Inputs[place].Value
		numbers = append(numbers, attempt.NumberOf(v.Type, v.Bits))
	}
	return numbers
}

// samples lists values for the parameters, the most ordinary first, since those generalise best.
func (l *learner) samples() (list [][]attempt.Number) {
	choices := make([][]attempt.Number, len(l.params))
	for i, place := range l.params {
		param := l.source.Params[place]
		choices[i] = slices.DeleteFunc(landmarks(param.Type, l.source, l.target), func(n attempt.Number) bool {
			return n.Type.Kind == ir.FloatType && classOf(n)&param.Attrs.Excluded() != 0
		})
		if len(choices[i]) == 0 {
			return nil
		}
	}
	if len(choices) == 1 {
		for _, n := range choices[0] {
			list = append(list, []attempt.Number{n})
		}
		return list
	}
	random := rand.New(rand.NewPCG(1, 2))
	for n := range maxSamples {
		var sample []attempt.Number
		for i, options := range choices {
			pick := options[random.IntN(min(len(options), 3+n*len(options)/(maxSamples*2/3)))]
			if i > 0 && pick.Type.Equal(sample[0].Type) && random.IntN(8) == 0 {
				pick.Magnitude, pick.Negative = sample[0].Magnitude, pick.Negative && (pick.Type.Kind == ir.FloatType || sample[0].Negative)
			}
			sample = append(sample, pick)
		}
		list = append(list, sample)
	}
	return list
}

// neighbours yields values within a binade or two of the given ones: with other last digits, with
// one more leading digit, or scaled. Magnitudes that were equal stay equal.
func neighbours(params []attempt.Number) iter.Seq[[]attempt.Number] {
	const count = 80
	return func(yield func([]attempt.Number) bool) {
		random := rand.New(rand.NewPCG(3, 4))
		for range count {
			near := slices.Clone(params)
			for i, n := range params {
				step := big.NewInt(random.Int64N(3) - 1)
				if n.Type.Kind == ir.FloatType {
					fraction := edit.Format(n.Type.Float).Prec - 1
					digits := []int{0, 0, 1, 2, min(fraction, 40)}[random.IntN(5)]
					step.Lsh(big.NewInt(random.Int64N(2<<digits+1)-1<<digits), uint(fraction-digits))
				}
				moved := attempt.Number{Type: n.Type, Negative: n.Negative, Magnitude: step.Add(step, n.Magnitude)}
				if twin := slices.IndexFunc(params[:i], func(m attempt.Number) bool { return m.Magnitude.Cmp(n.Magnitude) == 0 }); twin >= 0 {
					moved.Magnitude = near[twin].Magnitude
				}
				if ordered(n.Type).holds(only(moved)) {
					near[i] = moved
				}
			}
			if !yield(near) {
				return
			}
		}
	}
}

// landmarks lists numbers of every kind that a fold may ask for, and the pair's own constants.
func landmarks(t *ir.Type, functions ...*ir.Function) (list []attempt.Number) {
	add := func(magnitudes ...*big.Int) {
		for _, m := range magnitudes {
			for _, negative := range []bool{false, true} {
				n := attempt.Number{Type: t, Negative: negative, Magnitude: m}
				if everything(t).holds(only(n)) && !slices.ContainsFunc(list, func(other attempt.Number) bool { return only(other).holds(only(n)) }) {
					list = append(list, n)
				}
			}
		}
	}
	var special []*big.Int
	if t.Kind == ir.IntType {
		add(big.NewInt(5), big.NewInt(4), big.NewInt(100), big.NewInt(1), big.NewInt(2), everything(t)[0].hi, everything(t)[1].hi)
		special = append(special, new(big.Int))
	} else {
		f := edit.Format(t.Float)
		scaled := func(x float64, exponents ...int) {
			for _, e := range exponents {
				y, _ := f.Scale(f.FromFloat64(x), e, softfloat.NearestEven)
				add(y.Big())
			}
		}
		for _, x := range []float64{2.7, 0.3, 3, 4, 0.25, 1000.1, 1000, 1, 2, 0.5, 1.5} {
			scaled(x, 0)
		}
		scaled(1.3, -f.Prec-4, f.Prec+4, f.MinExp()+2, f.MaxExp()-2)
		scaled(1, -f.Prec-4, f.Prec+4, f.MinExp(), f.MaxExp())
		scaled(1.3, f.MinExp()-2)
		special = append(special, big.NewInt(1), f.Max().Big(), new(big.Int), f.Inf().Big(), f.NaN().Big())
	}
	for _, f := range functions {
		for in := range f.Instructions() {
			for _, arg := range in.Args {
				if arg.Kind == ir.Scalar && arg.Type.Equal(t) && arg.Bits.Sign() != 0 {
					add(attempt.NumberOf(t, arg.Bits).Magnitude)
				}
			}
		}
	}
	add(special...)
	return list
}
