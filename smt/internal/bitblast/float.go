package bitblast

import (
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/sat"
	"fpverify/smt/internal/term"
)

// A float's magnitude and sign mean nothing where it is NaN. Otherwise the magnitude is at most
// that of infinity.
type float struct {
	magnitude word
	sign, nan sat.Lit
}

func (c *Circuit) float(t *term.Term) float {
	w := c.wires[t.ID]
	n := len(w) - 2
	return float{w[:n], w[n], w[n+1]}
}

func (c *Circuit) pack(x float) word {
	return append(append(c.word(len(x.magnitude) + 2)[:0], x.magnitude...), x.sign, x.nan)
}

// magnitude returns the wires of a constant's magnitude.
func (c *Circuit) magnitude(f softfloat.Format, x softfloat.Bits) word {
	if c.ranks != nil {
		return c.constant(term.Uint(uint64(c.ranks.of(Mark(f, x)))), c.ranks.width)
	}
	return c.constant(term.Value{Bits: x}, f.Width()-1)
}

func (c *Circuit) encodeFloat(t *term.Term) word {
	s, f := c.sat, t.Format()
	switch t.Op {
	case term.OpConst:
		if f.IsNaN(t.Value.Bits) {
			return c.pack(float{c.magnitude(f, softfloat.Bits{}), sat.False, sat.True})
		}
		return c.pack(float{c.magnitude(f, t.Value.Bits), truth(f.Sign(t.Value.Bits)), sat.False})
	case term.OpFromBits:
		bits := c.wires[t.Args[0].ID]
		magnitude := bits[:len(bits)-1]
		return c.pack(float{magnitude, bits[len(magnitude)], c.less(c.magnitude(f, f.Inf()), magnitude)})
	}
	x, f := c.float(t.Args[0]), t.Args[0].Format()
	switch t.Op {
	case term.OpWithSign:
		x.sign = c.wires[t.Args[1].ID][0]
		return c.pack(x)
	case term.OpToBits:
		return c.choose(x.nan, c.constant(term.Value{Bits: f.NaN()}, f.Width()), c.wires[t.Args[0].ID])
	case term.OpClass:
		return c.one(c.class(f, x, softfloat.Class(t.Param)))
	case term.OpEq:
		y := c.float(t.Args[1])
		same := s.And(s.Xor(x.sign, y.sign).Not(), c.equal(x.magnitude, y.magnitude))
		return c.one(s.Ite(x.nan, y.nan, s.And(y.nan.Not(), same)))
	case term.OpFLess:
		y := c.float(t.Args[1])
		nonzero := s.Or(s.OrAll(x.magnitude), s.OrAll(y.magnitude))
		less := s.Ite(x.sign,
			s.Ite(y.sign, c.less(y.magnitude, x.magnitude), nonzero),
			s.And(y.sign.Not(), c.less(x.magnitude, y.magnitude)))
		return c.one(s.And(s.Or(x.nan, y.nan).Not(), less))
	}
	panic("circuit: cannot encode " + t.Op.String())
}

func (c *Circuit) class(f softfloat.Format, x float, classes softfloat.Class) sat.Lit {
	s := c.sat
	has := func(class softfloat.Class) sat.Lit { return truth(classes&class != 0) }
	signed := func(kind softfloat.Class) sat.Lit {
		return s.Ite(x.sign, has(kind&term.Negative), has(kind&term.Positive))
	}
	below := func(bound softfloat.Bits, then, otherwise sat.Lit) sat.Lit {
		if then == otherwise {
			return then
		}
		return s.Ite(c.less(x.magnitude, c.magnitude(f, bound)), then, otherwise)
	}
	tiny := signed(term.Zero)
	if subnormal := signed(term.Subnormal); subnormal != tiny {
		tiny = s.Ite(s.OrAll(x.magnitude), subnormal, tiny)
	}
	return s.Ite(x.nan, has(term.NaN), below(f.Inf(), below(f.MinNormal(), tiny, signed(term.Normal)), signed(term.Inf)))
}

// freshFloat returns a free value of t's format, in the classes that t's facts allow.
func (c *Circuit) freshFloat(t *term.Term) word {
	f := t.Format()
	inf := c.magnitude(f, f.Inf())
	x := float{c.fresh(len(inf)), c.sat.Var(), c.sat.Var()}
	c.sat.Assert(c.less(inf, x.magnitude).Not())
	if c.ranks != nil {
		c.keepInFormat(f, x.magnitude)
	}
	if t.Classes()&term.Negative == 0 {
		x.sign = sat.False
	}
	c.sat.Assert(c.class(f, x, t.Classes()))
	return c.pack(x)
}

// keepInFormat bars the ranks that stand for no value of f.
func (c *Circuit) keepInFormat(f softfloat.Format, rank word) {
	between, mark := c.sat.OrAll(rank[:c.ranks.shift]), rank[c.ranks.shift:]
	for _, hole := range c.ranks.holes(f) {
		there := c.equal(mark, c.constant(term.Uint(uint64(hole.mark)), len(mark)))
		c.sat.Assert(c.sat.And(there, c.sat.Xor(between, truth(!hole.above))).Not())
	}
}
