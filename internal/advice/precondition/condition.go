package precondition

import (
	"slices"
	"strings"

	"fpverify/internal/advice/attempt"
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
)

// A condition has its words, and writes the instructions that compute it.
type condition struct {
	words string
	write func(*writer) *ir.Value
	// loose is set if the words need brackets inside a conjunction.
	loose bool
	// integer is the float that the condition holds to be an integer, or nil.
	integer *subject
}

func anyOf(separator string, parts []condition) condition {
	c := join("or", separator, parts)
	c.loose = c.loose || len(parts) > 1
	return c
}

func allOf(parts []condition) condition {
	parts = slices.Clone(parts)
	for i := range parts {
		if parts[i].loose && len(parts) > 1 {
			parts[i].words = "(" + parts[i].words + ")"
		}
	}
	return join("and", " and ", parts)
}

func join(op, separator string, parts []condition) condition {
	if len(parts) == 1 {
		return parts[0]
	}
	words := make([]string, len(parts))
	for i, part := range parts {
		words[i] = part.words
	}
	return condition{words: strings.Join(words, separator), write: func(w *writer) *ir.Value {
		if len(parts) == 0 {
			return truth(op == "and")
		}
		v := parts[0].write(w)
		for _, part := range parts[1:] {
			v = w.op(op, v, part.write(w))
		}
		return v
	}}
}

// in returns the condition that a subject lies in a set.
func (s *subject) in(values set) condition {
	if rest := everything(s.t).without(values...); len(rest) == 1 && rest[0].lo.Cmp(rest[0].hi) == 0 && s.t.Kind == ir.IntType {
		return s.compared("!=", attempt.Number{Type: s.t, Negative: rest[0].negative, Magnitude: rest[0].lo})
	}
	var parts []condition
	if s.t.Kind == ir.FloatType && !values.holds(classes(s.t, nans)...) { // no class tells the sign of a NaN
		for _, negative := range []bool{false, true} {
			switch side := signed(s.t, negative); {
			case values.holds(side...):
				parts, values = append(parts, s.withSignBit(negative)), values.without(side...)
			case values.holds(side.without(ordered(s.t)...)...):
				parts = append(parts, allOf([]condition{s.ofClass(nans), s.withSignBit(negative)}))
			}
		}
	}
	values, mask := splitClasses(s.t, values)
	ranged := s
	if s.t.Kind == ir.FloatType && len(values) > 0 && values.equals(values.mirrored()) {
		ranged, values = s.magnitude(), values[:len(values)/2]
	}
	for _, r := range rangesOf(s.t, values) {
		parts = append(parts, ranged.between(r[0], r[1], ranged != s))
	}
	if mask != 0 {
		parts = append(parts, s.ofClass(mask))
	}
	return anyOf(" or ", parts)
}

// splitClasses takes those spans out of a set that are whole classes. A comparison cannot tell the
// zeros apart, so a lone zero is taken out too.
func splitClasses(t *ir.Type, values set) (rest set, mask uint64) {
	if t.Kind == ir.IntType {
		return values, 0
	}
	for class := uint64(1); class < ir.AllClasses; class <<= 1 {
		if values.holds(classes(t, class)...) {
			mask |= class
		}
	}
	ragged := values.without(classes(t, mask)...)
	for _, s := range values.within(ordered(t)) {
		if len(ragged.within(set{s})) > 0 {
			rest = append(rest, s)
		}
	}
	if zero := classes(t, zeros); !values.holds(zero...) {
		rest = rest.without(zero...)
	} else if len(rest.within(zero)) > 0 {
		rest = rest.with(zero...)
	}
	for class := uint64(1); class < ir.AllClasses; class <<= 1 {
		if rest.holds(classes(t, class)...) {
			mask &^= class
		}
	}
	return rest, mask
}

// rangesOf returns the least and greatest number of each stretch of a set, through zero too.
func rangesOf(t *ir.Type, values set) (ranges [][2]attempt.Number) {
	startsSide := func(s span) bool { return !ordered(t).holds(span{s.negative, plus(s.lo, -1), s.lo}) }
	for _, s := range values {
		near, far := attempt.Number{Type: t, Negative: s.negative, Magnitude: s.lo}, attempt.Number{Type: t, Negative: s.negative, Magnitude: s.hi}
		switch {
		case !s.negative:
			ranges = append(ranges, [2]attempt.Number{near, far})
		case startsSide(s) && !values[0].negative && startsSide(values[0]):
			far.Negative = s.hi.Sign() != 0
			ranges[0][0] = far
		default:
			ranges = append(ranges, [2]attempt.Number{far, near})
		}
	}
	return ranges
}

// between leaves out a bound that every number meets, and spells each by the rounder of the two
// numbers that it parts.
func (s *subject) between(least, greatest attempt.Number, isMagnitude bool) condition {
	const roundZeros = 4
	if least.Signed().Cmp(greatest.Signed()) == 0 {
		return s.compared("==", least)
	}
	bound := func(n attempt.Number, outward int64, op string) (string, attempt.Number, bool) {
		next := plus(n.Signed(), outward)
		beyond := attempt.Number{Type: s.t, Negative: next.Sign() < 0, Magnitude: next.Abs(next)}
		if !ordered(s.t).holds(only(beyond)) || isMagnitude && beyond.Negative {
			return "", n, false
		}
		if n.Magnitude.Sign() != 0 && (next.Sign() == 0 || next.TrailingZeroBits() >= roundZeros) {
			return op, beyond, true
		}
		return op + "=", n, true
	}
	above, from, hasLower := bound(least, -1, ">")
	below, to, hasUpper := bound(greatest, 1, "<")
	switch {
	case !hasLower:
		return s.compared(below, to)
	case !hasUpper:
		return s.compared(above, from)
	}
	both := allOf([]condition{s.compared(above, from), s.compared(below, to)})
	both.words = from.String() + " " + strings.Replace(above, ">", "<", 1) + " " + s.compared(below, to).words
	return both
}

func (s *subject) compared(relation string, n attempt.Number) condition {
	return condition{words: s.words + " " + relation + " " + n.String(), write: func(w *writer) *ir.Value {
		return w.compare(relation, w.value(s), n.Constant())
	}}
}

func (s *subject) withSignBit(set bool) condition {
	relation, words := ">=", " has its sign bit clear"
	if set {
		relation, words = "<", " has its sign bit set"
	}
	return condition{words: s.words + words, write: func(w *writer) *ir.Value {
		return w.compare(relation, w.bits(w.value(s)), edit.Int(ir.IntOf(s.t.Bits), 0))
	}}
}

// classNames has each group before its members, so that the shortest wording is found first.
var classNames = []struct {
	mask uint64
	name string
}{
	{ir.AllClasses &^ nans &^ infinities, "finite"},
	{uint64(softfloat.PosSubnormal | softfloat.PosNormal | softfloat.PosInf), "above zero"},
	{uint64(softfloat.NegSubnormal | softfloat.NegNormal | softfloat.NegInf), "below zero"},
	{normals, "normal"}, {subnormals, "subnormal"}, {zeros, "zero"}, {infinities, "infinite"}, {nans, "NaN"},
	{uint64(softfloat.PosNormal), "a positive normal"}, {uint64(softfloat.NegNormal), "a negative normal"},
	{uint64(softfloat.PosSubnormal), "a positive subnormal"}, {uint64(softfloat.NegSubnormal), "a negative subnormal"},
	{uint64(softfloat.PosZero), "+0"}, {uint64(softfloat.NegZero), "-0"}, {uint64(softfloat.PosInf), "+inf"}, {uint64(softfloat.NegInf), "-inf"},
	{uint64(softfloat.QNaN), "a quiet NaN"}, {uint64(softfloat.SNaN), "a signalling NaN"},
}

func namesOf(mask uint64) (names []string) {
	for _, class := range classNames {
		if mask&class.mask == class.mask {
			names, mask = append(names, class.name), mask&^class.mask
		}
	}
	return names
}

func (s *subject) ofClass(mask uint64) condition {
	words := " is " + strings.Join(namesOf(mask), " or ")
	isNot := namesOf(ir.AllClasses &^ mask)
	denial := " is neither " + strings.Join(isNot, " nor ")
	if len(isNot) == 1 {
		denial = " is not " + isNot[0]
	}
	if len(isNot) > 0 && len(denial) < len(words) {
		words = denial
	}
	return condition{words: s.words + words, loose: strings.Contains(words, " or "), write: func(w *writer) *ir.Value { return w.isClass(w.value(s), mask) }}
}
