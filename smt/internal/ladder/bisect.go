package ladder

import (
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/term"
)

// A claim is a value that a model of the abstraction gave to an operation.
type claim struct {
	operation *term.Term
	value     softfloat.Bits
}

// bisect looks for real inputs on which an operation takes a value that the abstraction claimed
// for it. It samples all variables but one, and finds where that one makes the operation cross it.
func (q *query) bisect() answer {
	goal, claims := q.compiled(), q.refiner.claims
	if len(claims) == 0 || goal.Applies() {
		return answer{}
	}
	s, programs := q.sampler, map[*term.Term]*term.Program{}
	inputs := make([]term.Value, len(goal.Inputs))
	for spent := 0; spent < budget.Bisection && q.Err() == nil; spent += 2*goal.Len() + 1 {
		c := claims[s.random.IntN(len(claims))]
		if programs[c.operation] == nil {
			programs[c.operation] = q.b.Compile(c.operation)
		}
		program := programs[c.operation]
		s.next()
		for i, v := range goal.Inputs {
			inputs[i] = s.sample(v.Sort)
		}
		own := make([]term.Value, len(program.Inputs))
		for i, v := range program.Inputs {
			own[i] = inputs[slices.Index(goal.Inputs, v)]
		}
		free := s.random.IntN(len(own))
		v := program.Inputs[free]
		if !v.Sort.IsFloat() {
			continue
		}
		spent += v.Width() * program.Len()
		for _, x := range crossing(program, own, free, c) {
			if inputs[slices.Index(goal.Inputs, v)] = x; !goal.Run(inputs, nil).IsZero() {
				return answer{model: term.NewModel().Assign(goal.Inputs, inputs)}
			}
		}
	}
	return answer{}
}

// crossing returns neighbouring values of one input, of the sign that it has, between which the
// operation passes the claimed value.
func crossing(program *term.Program, inputs []term.Value, free int, c claim) [2]term.Value {
	f := program.Inputs[free].Format()
	negative := f.Sign(inputs[free].Bits)
	signed := func(magnitude softfloat.Bits) term.Value {
		if negative {
			magnitude = f.Neg(magnitude)
		}
		return term.Number(f, magnitude)
	}
	below := func(magnitude softfloat.Bits) bool {
		inputs[free] = signed(magnitude)
		return c.operation.Format().Less(program.Run(inputs, nil).Bits, c.value)
	}
	low, high := softfloat.Bits{Lo: 1}, f.Inf()
	for start := below(low); (softfloat.Bits{Lo: 1}).Less(high.Sub(low)); {
		if middle := low.Add(high).Shr(1); below(middle) == start {
			low = middle
		} else {
			high = middle
		}
	}
	return [2]term.Value{signed(low), signed(high)}
}
