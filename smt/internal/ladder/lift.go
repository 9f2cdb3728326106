package ladder

import (
	"math/rand/v2"

	"fpverify/internal/budget"
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/term"
)

// lift looks for models of the goal in small formats, where a tie or a long run of digits is no
// rare event, and stretches them to the real formats. Only a model of the real goal counts.
func (q *query) lift() answer {
	full := q.compiled()
	goal, counterpart := shrunk(q.b, q.goal)
	if goal == nil || goal.IsConst() {
		return answer{}
	}
	small, random := &query{Budget: q.Budget, ctx: q.ctx, b: q.b, goal: goal}, rand.New(rand.NewPCG(3, 4))
	inputs := make([]term.Value, len(full.Inputs))
	for range budget.LiftedModels {
		found := small.search(budget.Quick.Samples).model
		for try := 0; found != nil && try < budget.Stretches; try++ {
			for i, v := range full.Inputs {
				if inputs[i] = found.Vars[counterpart[v]]; v.Sort.IsFloat() {
					inputs[i] = stretch(random, inputs[i].Bits, counterpart[v].Format(), v.Format())
				}
			}
			if !full.Run(inputs, nil).IsZero() {
				return answer{model: term.NewModel().Assign(full.Inputs, inputs)}
			}
		}
	}
	return answer{}
}

// shrunk returns the goal with every format scaled down alike, and each term's counterpart in it.
// It returns nil if the goal reads the bits of a float or has a function.
func shrunk(b *term.Builder, goal *term.Term) (*term.Term, map[*term.Term]*term.Term) {
	const smallExp, smallPrec = 5, 5
	cone, least := b.Cone(goal), softfloat.Quad
	for _, t := range cone {
		if t.Op == term.OpToBits || t.Op == term.OpFromBits || t.Op == term.OpApply {
			return nil, nil
		}
		if t.Sort.IsFloat() {
			least.Exp, least.Prec = min(least.Exp, t.Format().Exp), min(least.Prec, t.Format().Prec)
		}
	}
	if least.Prec <= smallPrec || least.Exp < smallExp {
		return nil, nil
	}
	counterpart := map[*term.Term]*term.Term{}
	for _, t := range cone {
		f := softfloat.Format{Exp: t.Format().Exp - least.Exp + smallExp, Prec: (t.Format().Prec*smallPrec + least.Prec - 1) / least.Prec}
		var args []*term.Term
		for _, arg := range t.Args {
			args = append(args, counterpart[arg])
		}
		switch {
		case t.Op == term.OpVar && t.Sort.IsFloat():
			counterpart[t] = b.Var(term.Float(f), t.Marks)
		case t.Op == term.OpConst && t.Sort.IsFloat():
			counterpart[t] = b.Convert(f, t, softfloat.NearestEven)
		case len(args) == 0:
			counterpart[t] = t
		case t.Op == term.OpConvert:
			counterpart[t] = b.Convert(f, args[0], t.Mode())
		case t.Op == term.OpFromInt:
			counterpart[t] = b.FromInt(f, args[0], t.Mode())
		default:
			counterpart[t] = b.Rebuild(t, args...)
		}
	}
	return counterpart[goal], counterpart
}

// stretch returns a value of the real format that is shaped like x: its digits are spread out,
// and its exponent keeps its distance from zero, or from the end of the range, or grows with the digits.
func stretch(random *rand.Rand, x softfloat.Bits, small, full softfloat.Format) term.Value {
	result, _ := full.Convert(small, x, softfloat.NearestEven)
	if small.Classify(x)&(term.Normal|term.Subnormal) == 0 {
		return term.Value{Bits: result}
	}
	digits := small.Prec - 1
	var stretched softfloat.Bits
	// Digit i moves to its share of the width. The gap after it repeats it, or the next digit.
	place, lean := func(i int) int { return (i*full.Prec + small.Prec/2) / small.Prec }, random.IntN(3)
	digit := func(i int) bool { return i > 0 && i <= digits && x.Bit(digits-i) }
	for i := range small.Prec {
		for at := max(1, place(i)); at < place(i+1); at++ {
			if at == place(i) && digit(i) || at > place(i) && digit(i+min(lean, 1)) && (lean < 2 || digit(i)) {
				stretched = stretched.Or(softfloat.Bits{Lo: 1}.Shl(full.Prec - 1 - at))
			}
		}
	}
	field := int(small.Abs(x).Shr(digits).Lo)
	exponent := field - small.Bias()
	switch random.IntN(4) {
	case 0:
		if exponent > 0 {
			field += 2 * (full.Bias() - small.Bias())
		}
	case 1:
		field = full.Bias() + exponent
	default:
		field = full.Bias() + exponent*full.Prec/small.Prec + random.IntN(3) - 1
	}
	result = softfloat.Bits{Lo: uint64(max(0, min(field, 2*full.Bias())))}.Shl(full.Prec - 1).Or(stretched)
	if small.Sign(x) {
		result = full.Neg(result)
	}
	return term.Value{Bits: result}
}
