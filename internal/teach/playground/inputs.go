package playground

import (
	"context"
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/teach/explain"
	"fpverify/internal/verdict"
)

// arguments fills each lane of each parameter with the constant that text returns for it.
// Pointers stay open.
func (r rewrite) arguments(text spelling) ([]verdict.Value, error) {
	values := []verdict.Value{}
	for _, p := range r.source.Params {
		shape, err := explain.Constant(p.Type, 1, "poison")
		if err != nil {
			return nil, mistaken("%s: %v", p, err)
		}
		value := verdict.Value{Type: p.Type}
		for _, lane := range shape.Scalars() {
			constant := verdict.AnyObject
			if lane.Type.Kind != ir.PointerType {
				constant = text(p, lane.Type)
			}
			if lane, err = explain.Constant(lane.Type, 1, constant); err != nil {
				return nil, mistaken("%s: %v", p, err)
			} else if lane.Undef {
				return nil, mistaken("%s: an argument is some bits or poison, but not undef", p)
			}
			value.Elems = append(value.Elems, lane)
		}
		if shape.Elems == nil && len(value.Elems) == 1 {
			value = value.Elems[0]
		}
		values = append(values, value)
	}
	return values, nil
}

// given reads the inputs of a question.
func (r rewrite) given(texts []string) ([]verdict.Value, error) {
	taken := 0
	values, err := r.arguments(func(*ir.Param, *ir.Type) string {
		if taken++; taken > len(texts) {
			return "poison"
		}
		return texts[taken-1]
	})
	if err == nil && taken != len(texts) {
		err = mistaken("the function takes %d values, not %d", taken, len(texts))
	}
	return values, err
}

// sample pictures a pair that holds, on the first inputs that show it at work: where the source
// gives a value, and for a conditional proof one that the target does not give.
func (r rewrite) sample(ctx context.Context, opts verdict.Options, proof verdict.Verdict) (best *picture) {
	for _, spell := range r.samples(proof) {
		inputs, err := r.arguments(spell)
		if err != nil || ctx.Err() != nil {
			break
		}
		result := r.check(ctx, opts, inputs)
		p := pictureOf(result)
		if p == nil || !result.Verdict.Holds() {
			continue
		}
		if p.Outcome == assumed || p.Outcome == same && proof == verdict.Valid {
			return p
		}
		if best == nil || best.Outcome == free {
			best = p
		}
	}
	return best
}

// A spelling gives the constant for a lane of a parameter.
type spelling func(param *ir.Param, lane *ir.Type) string

// samples lists inputs to try. Straight-line code shows most on a signalling NaN, in one argument
// after another. Loops, memory and licences show most on numbers.
func (r rewrite) samples(proof verdict.Verdict) (list []spelling) {
	const mostNaNs = 4
	if proof == verdict.Valid && len(r.source.Blocks) == 1 && !slices.ContainsFunc(r.source.Params, isPointer) {
		for _, p := range r.source.Params {
			if p.Type.Scalar().Kind == ir.FloatType && len(list) < mostNaNs {
				list = append(list, inTurn(p, "1", "1.5"))
			}
		}
	}
	list = append(list, inTurn(nil, "3", "1.5", "2.0", "2.5", "3.0"))
	if proof == verdict.Conditional {
		list = append(list, inTurn(nil, "3", "0.1", "0.2", "0.3", "0.7"), inTurn(nil, "3", "5.0", "3.0", "7.0"), inTurn(nil, "3", "1.0", "3e-8", "-1.0", "1e-17"))
	}
	return append(list, inTurn(nil, "0", "1.0"))
}

func isPointer(p *ir.Param) bool { return p.Type.Kind == ir.PointerType }

// inTurn gives a NaN to the first lane of one parameter, the integer to each integer, and the
// numbers in turn to the rest.
func inTurn(nan *ir.Param, integer string, numbers ...string) spelling {
	turn := -1
	return func(p *ir.Param, lane *ir.Type) string {
		switch {
		case lane.Kind == ir.IntType && lane.Bits <= 2:
			return "1"
		case lane.Kind == ir.IntType:
			return integer
		case p == nan:
			nan = nil
			return sampleNaN(lane)
		}
		turn++
		return numbers[turn%len(numbers)]
	}
}

// sampleNaN spells a signalling NaN whose payload is easy to follow, and survives any narrowing.
func sampleNaN(t *ir.Type) string {
	preferred, _ := explain.Constant(t, 1, "+qnan")
	text := "0b"
	for _, field := range explain.Fields(t, preferred.Bits) {
		switch field.Role {
		case explain.Quiet:
			text += "0"
		case explain.Payload:
			text += "1011" + field.Bits[4:]
		default:
			text += field.Bits
		}
	}
	return text
}
