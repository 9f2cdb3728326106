package widen

import (
	"fmt"
	"math/big"

	"fpverify/internal/advice/attempt"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/verdict"
)

// A scale numbers the values of a type outward: upward for an upper bound, and else downward.
// Both zeros of a float have place 0, and a NaN has none.
type scale struct {
	t               *ir.Type
	unsigned, upper bool
	// flag is the one, if any, that makes a comparison poison at some values. A bound that moved among
	// those would shut out the others, so the scale ends before them. Negative is the side of samesign.
	flag     ir.Flags
	negative bool
}

// turned takes a rising order to the scale's, and back.
func (s scale) turned(n *big.Int) *big.Int {
	if s.upper {
		return n
	}
	return new(big.Int).Neg(n)
}

// ends returns the first and the last place.
func (s scale) ends() (first, last *big.Int) {
	switch half := new(big.Int).Lsh(big.NewInt(1), uint(s.t.Bits-1)); {
	case s.t.Kind == ir.FloatType:
		last = edit.Format(s.t.Float).Inf().Big()
		if s.flag == ir.NInf {
			last = plus(last, -1)
		}
		first = new(big.Int).Neg(last)
	case s.flag == ir.SameSign && !s.negative:
		first, last = new(big.Int), plus(half, -1)
	case s.flag == ir.SameSign && s.unsigned:
		first, last = half, plus(new(big.Int).Lsh(half, 1), -1)
	case s.flag == ir.SameSign:
		first, last = new(big.Int).Neg(half), big.NewInt(-1)
	case s.unsigned:
		first, last = new(big.Int), plus(half.Lsh(half, 1), -1)
	default:
		first, last = new(big.Int).Neg(half), plus(half, -1)
	}
	if s.upper {
		return first, last
	}
	return s.turned(last), s.turned(first)
}

// place returns nil for a NaN, and for a signed number past the ends.
func (s scale) place(bits *big.Int) *big.Int {
	if s.unsigned {
		return s.turned(bits)
	}
	n := s.turned(attempt.NumberOf(s.t, bits).Signed())
	if first, last := s.ends(); n.Cmp(first) < 0 || n.Cmp(last) > 0 {
		return nil
	}
	return n
}

func (s scale) at(place *big.Int) attempt.Number {
	n := s.turned(place)
	return attempt.Number{Type: s.t, Negative: n.Sign() < 0, Magnitude: new(big.Int).Abs(n)}
}

func plus(n *big.Int, k int64) *big.Int { return new(big.Int).Add(n, big.NewInt(k)) }

// A bound keeps one value of a function below a place on its scale.
type bound struct {
	scale
	value *ir.Value
	// end is the first place that is left out, as written. It may be one past the last.
	end *big.Int
	// start, if not nil, is the end at which the bound would meet the other side of its range.
	start *big.Int
	// strict is set if the bound is written with the number at its end, and not the one before.
	strict bool
	// flushes is set if the comparison may take a subnormal for zero.
	flushes bool
	// write changes the bound in a clone of its function.
	write func(clone *ir.Function, n attempt.Number, strict bool)
}

// limit returns the number to write for another end, as strict as before if the type has it.
func (b bound) limit(end *big.Int) (n attempt.Number, strict bool) {
	switch first, last := b.ends(); {
	case end.Cmp(last) > 0:
		return b.at(last), false
	case end.Cmp(first) <= 0:
		return b.at(first), true
	case b.strict:
		return b.at(end), true
	}
	return b.at(plus(end, -1)), false
}

func (b bound) move(clone *ir.Function, end *big.Int) {
	n, strict := b.limit(end)
	b.write(clone, n, strict)
}

func (b bound) words(end *big.Int) string {
	n, strict := b.limit(end)
	subject, relation := b.value.Ref(), ">"
	if in := b.value.Def; in != nil && edit.Intrinsic(in) == "fabs" {
		subject = "|" + in.Args[0].Ref() + "|"
	}
	if b.upper {
		relation = "<"
	}
	if !strict {
		relation += "="
	}
	if b.unsigned {
		relation = "u" + relation
	}
	words := fmt.Sprint(subject, " ", relation, " ", n)
	if b.flushes && n.Magnitude.Cmp(edit.Format(b.t.Float).MinNormal().Big()) < 0 {
		words += attempt.Flushing
	}
	return words
}

// needed returns the nearest end that admits a run, or nil if the run does not tell.
func (b bound) needed(x *verdict.Example) *big.Int {
	if bits := attempt.ValueIn(x, b.value.Name); bits != nil && b.place(bits) != nil {
		return plus(b.place(bits), 1)
	}
	return nil
}
