package lemma

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/bitblast"
	"fpverify/smt/internal/term"
)

// Landmarks are the values that a query names, and so those at which a bound is of use.
type Landmarks struct {
	Magnitudes []softfloat.Bits // as bitblast.Mark gives them, ascending
	Integers   []*term.Term
}

// Corner returns a lemma that rules out claimed, a wrong value of t on the given operands.
//
// While no operand changes sign, each operation is monotone in each operand. So its value at the
// corner of a box bounds it on the whole box. The box is grown, by bisection, for as long as that
// bound stays on the right side of a landmark. decisive is false if no landmark lies between the
// true and the claimed value, or if the operation is not monotone.
func Corner(b *term.Builder, t *term.Term, operands []term.Value, claimed term.Value, marks Landmarks) (l Instance, decisive bool) {
	c := corner{b: b, t: t}
	copy(c.at[:], operands)
	actual, ok := c.value()
	if !ok || t.Op == term.OpFMod || t.Op == term.OpRemainder || t.Op == term.OpFraction ||
		!less(t.Sort, actual, claimed) && !less(t.Sort, claimed, actual) {
		return c.point(), false
	}
	c.upper = less(t.Sort, actual, claimed)
	c.limit, c.strict = marks.before(t, claimed, c.upper)
	if decisive = c.bounded(); !decisive {
		c.limit, c.strict = claimed, true
	}
	// Reaching the next landmark comes first, since the query tells no nearer values apart.
	for i, arg := range t.Args {
		if was := c.at[i]; arg.Sort.IsFloat() && !arg.IsConst() {
			if c.at[i] = marks.edge(arg.Format(), was, c.outward(i)); !c.bounded() {
				c.at[i] = was
			}
		}
	}
	for i, arg := range slices.Backward(t.Args) {
		if !arg.IsConst() {
			c.stretch(i)
		}
	}
	return c.box(), decisive
}

type corner struct {
	b      *term.Builder
	t      *term.Term
	at     [3]term.Value
	upper  bool // the lemma bounds t from above
	limit  term.Value
	strict bool // the bound may not reach limit
}

func less(s term.Sort, x, y term.Value) bool {
	if s.IsFloat() {
		return s.Format().Less(x.Bits, y.Bits)
	}
	if top := s.Width() - 1; x.Bit(top) != y.Bit(top) {
		return x.Bit(top)
	}
	return x.Less(y)
}

// value returns the operation's value at the corner, unless it is NaN or a stand-in.
func (c *corner) value() (term.Value, bool) {
	v, f := term.Compute(c.t, c.at[0], c.at[1], c.at[2]), c.t.Args[0].Format()
	switch c.t.Op {
	case term.OpToInt:
		return v, !v.IsZero() || f.Less(f.Abs(c.at[0].Bits), f.One())
	case term.OpExponent:
		return v, f.Classify(c.at[0].Bits)&(term.Normal|term.Subnormal) != 0
	}
	return v, !c.t.Format().IsNaN(v.Bits)
}

func (c *corner) bounded() bool {
	v, ok := c.value()
	low, high := v, c.limit
	if !c.upper {
		low, high = high, low
	}
	return ok && (less(c.t.Sort, low, high) || !c.strict && !less(c.t.Sort, high, low))
}

func (c *corner) negative(i int) bool { return c.at[i].Bit(c.t.Args[i].Width() - 1) }

// outward reports whether the corner lies on the side of operand i that is far from zero.
func (c *corner) outward(i int) bool {
	rises := true
	switch op := c.t.Op; {
	case op == term.OpExponent:
		rises = !c.negative(0)
	case op == term.OpFDiv && i == 1:
		rises = c.negative(0)
	case (op == term.OpFMul || op == term.OpFDiv || op == term.OpFMA) && i < 2, op == term.OpScale && i == 1:
		rises = !c.negative(1 - i)
	}
	return rises == c.upper != c.negative(i)
}

// stretch moves operand i as far as the bound allows, and keeps its sign.
func (c *corner) stretch(i int) {
	s, negative, outward := c.t.Args[i].Sort, c.negative(i), c.outward(i)
	top := s.Width() - 1
	// A position's bits, read as an unsigned number, grow in the direction of the move.
	flipped := outward == (negative && !s.IsFloat())
	place := func(position term.Value) term.Value {
		if flipped {
			position = position.Complement(top)
		}
		if negative {
			position = position.WithBit(top)
		}
		return position
	}
	start, best := c.at[i], term.Value{}
	for bit := top - 1; bit >= 0; bit-- {
		next := best.WithBit(bit)
		c.at[i] = place(next)
		if behind := c.at[i].Less(start) != flipped || c.at[i] == start; behind || c.bounded() {
			best = next
		}
	}
	c.at[i] = place(best)
}

func (c *corner) box() Instance {
	b, t := c.b, c.t
	inside := b.True
	for i, x := range t.Args {
		edge, negative := b.Const(x.Sort, c.at[i]), b.Truth(c.negative(i))
		near, far := edge, x
		if c.outward(i) {
			near, far = far, near
		}
		switch {
		case x.Sort.IsFloat():
			inside = b.And(inside, b.Not(b.IsNaN(x)), b.Eq(b.Sign(x), negative), b.Not(smaller(b, far, near)))
		case c.negative(i):
			inside = b.And(inside, b.TopBit(x), b.SLessEq(far, near))
		default:
			inside = b.And(inside, b.Not(b.TopBit(x)), b.SLessEq(near, far))
		}
	}
	bound, _ := c.value()
	low, high := t, b.Const(t.Sort, bound)
	if !c.upper {
		low, high = high, low
	}
	switch t.Op {
	case term.OpToInt:
		return Instance{"monotone-bound", b.Implies(b.And(inside, b.FitsInt(t.Args[0], t.Width(), true)), b.SLessEq(low, high))}
	case term.OpExponent:
		return Instance{"monotone-bound", b.Implies(b.And(inside, b.Is(t.Args[0], term.Normal|term.Subnormal)), b.SLessEq(low, high))}
	}
	return Instance{"monotone-bound", b.Implies(inside, b.Not(b.FLess(high, low)))}
}

func (c *corner) point() Instance {
	b, here := c.b, c.b.True
	for i, x := range c.t.Args {
		here = b.And(here, b.Eq(x, b.Const(x.Sort, c.at[i])))
	}
	return Instance{"value-at-a-point", b.Implies(here, b.Eq(c.t, b.Const(c.t.Sort, term.Compute(c.t, c.at[0], c.at[1], c.at[2]))))}
}

// edge returns the last value of f, going from x away from zero or toward it, that lies strictly
// between the same landmarks as x; x itself if it is on one.
func (m Landmarks) edge(f softfloat.Format, x term.Value, outward bool) term.Value {
	i, on := slices.BinarySearchFunc(m.Magnitudes, bitblast.Mark(f, x.Bits), bitblast.CompareMarks)
	if on {
		return x
	}
	var edge softfloat.Bits
	if outward {
		edge, _ = f.Convert(softfloat.Quad, m.Magnitudes[i], softfloat.Upward)
		edge = f.NextDown(edge)
	} else {
		edge, _ = f.Convert(softfloat.Quad, m.Magnitudes[i-1], softfloat.Downward)
		edge = f.NextUp(edge)
	}
	if f.Sign(x.Bits) {
		edge = f.Neg(edge)
	}
	return term.Value{Bits: edge}
}

// before returns the limit that a bound on t must keep to in order to rule out claimed, and all
// that the query cannot tell from it.
func (m Landmarks) before(t *term.Term, claimed term.Value, upper bool) (limit term.Value, strict bool) {
	if t.Sort.IsFloat() {
		return m.edge(t.Format(), claimed, upper == t.Format().Sign(claimed.Bits)), true
	}
	limit, strict = claimed, true
	for _, n := range m.Integers {
		v := term.FromBig(n.Value.Signed(n.Width()), t.Width())
		if v == claimed {
			return claimed, true
		}
		if less(t.Sort, v, claimed) == upper && (strict || less(t.Sort, limit, v) == upper) {
			limit, strict = v, false
		}
	}
	return limit, strict
}
