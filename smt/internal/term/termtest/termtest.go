// Package termtest makes seeded terms over tiny formats, and tries them on every input, for tests.
package termtest

import (
	"iter"
	"math/rand/v2"
	"testing"

	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/term"
)

// Scaled returns how many cases a test tries: few under -short.
func Scaled(few, many int) int {
	if testing.Short() {
		return few
	}
	return many
}

// Tiny lists formats whose values can all be tried. Some have more digits than exponents.
var Tiny = []softfloat.Format{{Exp: 3, Prec: 3}, {Exp: 3, Prec: 4}, {Exp: 4, Prec: 3}, {Exp: 3, Prec: 5}}

// A Maker makes terms from a few variables. Its draws do not depend on its builder, so one seed
// gives the same expression with and without the rules.
type Maker struct {
	*term.Builder
	Narrow, Wide softfloat.Format
	// X, Y and Z are narrow floats, W a wide one, M and N integers, and P and Q conditions.
	X, Y, Z, W, M, N, P, Q *term.Term
	Random                 *rand.Rand
	// Function, if not nil, may be applied to a narrow float, and gives one.
	Function *term.Function
}

// IntWidth is the width of a Maker's integers.
const IntWidth = 5

// New returns a maker with those formats.
func New(b *term.Builder, narrow, wide softfloat.Format, seed uint64) *Maker {
	m := &Maker{Builder: b, Narrow: narrow, Wide: wide, Random: rand.New(rand.NewPCG(seed, 7))}
	float, integer := term.Float(narrow), term.BitVec(IntWidth)
	m.X, m.Y, m.Z, m.W = b.Var(float, 1), b.Var(float, 1), b.Var(float, 1), b.Var(term.Float(wide), 1)
	m.M, m.N, m.P, m.Q = b.Var(integer, 1), b.Var(integer, 1), b.Var(term.Bool, 1), b.Var(term.Bool, 1)
	return m
}

// Seeded returns a maker whose formats follow from the seed.
func Seeded(b *term.Builder, seed uint64) *Maker {
	narrow := Tiny[seed%uint64(len(Tiny))]
	r := rand.New(rand.NewPCG(seed, 3))
	return New(b, narrow, softfloat.Format{Exp: narrow.Exp + r.IntN(3), Prec: narrow.Prec + 1 + r.IntN(narrow.Prec+3)}, seed)
}

// Vars returns the variables, in one order for all makers.
func (m *Maker) Vars() []*term.Term { return []*term.Term{m.X, m.Y, m.Z, m.W, m.M, m.N, m.P, m.Q} }

// Literal returns the narrow constant nearest to v.
func (m *Maker) Literal(v float64) *term.Term { return m.Number(m.Narrow, m.Narrow.FromFloat64(v)) }

// Ext extends a float to the wide format.
func (m *Maker) Ext(x *term.Term) *term.Term { return m.Convert(m.Wide, x, softfloat.NearestEven) }

// Mode draws a rounding mode, mostly to nearest.
func (m *Maker) Mode() softfloat.Mode { return softfloat.Mode(max(0, m.Random.IntN(12)-7)) }

func (m *Maker) oneOf(terms ...*term.Term) *term.Term { return terms[m.Random.IntN(len(terms))] }

func (m *Maker) format() softfloat.Format {
	return []softfloat.Format{m.Narrow, m.Narrow, m.Wide}[m.Random.IntN(3)]
}

func (m *Maker) floatLeaf(f softfloat.Format) *term.Term {
	switch m.Random.IntN(7) {
	case 0:
		return m.Const(term.Float(f), term.Uint(m.Random.Uint64N(1<<min(f.Width(), 63))))
	case 1:
		one := m.Number(f, f.One())
		special := m.oneOf(one, m.Number(f, f.FromFloat64(2)), m.Number(f, f.FromFloat64(3)), m.Number(f, f.FromFloat64(0.5)),
			m.Zero(one.Sort), m.Number(f, f.Inf()), m.Number(f, f.NaN()))
		return m.WithSign(special, m.oneOf(m.False, m.False, m.True))
	case 2:
		if f == m.Wide {
			return m.W
		}
	}
	return m.Convert(f, m.oneOf(m.X, m.X, m.Y), softfloat.NearestEven)
}

// Float draws a float term.
func (m *Maker) Float(f softfloat.Format, depth int) *term.Term {
	if depth <= 0 {
		return m.floatLeaf(f)
	}
	x := func() *term.Term { return m.Float(f, depth-1-m.Random.IntN(2)) }
	switch m.Random.IntN(9) {
	case 0:
		return m.FNeg(x())
	case 1:
		return m.WithSign(x(), m.oneOf(m.False, m.Bool(depth-1)))
	case 2:
		return m.Ite(m.Bool(depth-1), x(), x())
	case 3:
		if m.Function != nil && f == m.Narrow {
			return m.Apply(m.Function, x())
		}
		return m.FromBits(f, m.Xor(m.ToBits(x()), m.ZExt(m.oneOf(m.False, m.P), f.Width())))
	}
	return m.Operation(m.FloatOp(), f, depth)
}

// FloatOp draws an arithmetic operation that gives a float.
func (m *Maker) FloatOp() term.Op {
	ops := []term.Op{
		term.OpFAdd, term.OpFAdd, term.OpFMul, term.OpFMul, term.OpFDiv, term.OpFMA, term.OpSqrt, term.OpFMod, term.OpRemainder,
		term.OpRound, term.OpConvert, term.OpConvert, term.OpFromInt, term.OpFromInt, term.OpScale, term.OpFraction,
	}
	return ops[m.Random.IntN(len(ops))]
}

// Operation draws operands for an arithmetic operation on the format f.
func (m *Maker) Operation(op term.Op, f softfloat.Format, depth int) *term.Term {
	x := func() *term.Term { return m.Float(f, depth-1-m.Random.IntN(2)) }
	switch op {
	case term.OpFAdd:
		return m.FAdd(x(), x(), m.Mode())
	case term.OpFMul:
		return m.FMul(x(), x(), m.Mode())
	case term.OpFDiv:
		return m.FDiv(x(), x(), m.Mode())
	case term.OpFMA:
		return m.FMA(x(), x(), x(), m.Mode())
	case term.OpSqrt:
		return m.Sqrt(x(), m.Mode())
	case term.OpFMod:
		return m.FMod(x(), x())
	case term.OpRemainder:
		return m.Remainder(x(), x())
	case term.OpRound:
		return m.Round(x(), m.Mode())
	case term.OpConvert:
		return m.Convert(f, m.Float(m.format(), depth-1), m.Mode())
	case term.OpFromInt:
		return m.FromInt(f, m.Integer(2+m.Random.IntN(7), depth-1), m.Mode())
	case term.OpScale:
		return m.Scale(x(), m.Integer(2+m.Random.IntN(5), depth-1), m.Mode())
	case term.OpToInt:
		return m.ToInt(x(), 2+m.Random.IntN(7))
	case term.OpExponent:
		return m.Exponent(x())
	}
	return m.Fraction(x())
}

// Integer draws a bit-vector term.
func (m *Maker) Integer(width, depth int) *term.Term {
	x := func() *term.Term { return m.Integer(width, depth-1-m.Random.IntN(2)) }
	kind := m.Random.IntN(12)
	if depth <= 0 {
		kind %= 3
	}
	switch kind {
	case 0:
		return m.Int(m.Random.Int64N(6)-2, width)
	case 1:
		return m.SExt(m.oneOf(m.M, m.N), width)
	case 2:
		return m.ZExt(m.oneOf(m.M, m.N, m.P), width)
	case 3:
		return m.Ite(m.Bool(depth-1), x(), x())
	case 4:
		return m.Extract(m.Concat(x(), x()), m.Random.IntN(width+1), width)
	case 5:
		return m.SExt(m.Operation(term.OpToInt, m.format(), depth), width)
	case 6:
		return m.SExt(m.oneOf(m.Operation(term.OpExponent, m.format(), depth), m.ToBits(m.Float(m.Narrow, depth-1))), width)
	case 7:
		return m.oneOf(m.Not(x()), m.And(x(), x()), m.Or(x(), x()))
	}
	ops := []func(x, y *term.Term) *term.Term{m.Xor, m.Add, m.Add, m.Sub, m.Mul, m.UDiv, m.URem, m.Shl, m.LShr, m.AShr}
	return ops[m.Random.IntN(len(ops))](x(), x())
}

// Bool draws a condition.
func (m *Maker) Bool(depth int) *term.Term {
	if depth <= 0 {
		return m.oneOf(m.P, m.Q, m.Not(m.P))
	}
	p, f := func() *term.Term { return m.Bool(depth - 1) }, m.format()
	switch m.Random.IntN(10) {
	case 0:
		return m.And(p(), p())
	case 1:
		return m.oneOf(m.Or(p(), p()), m.Xor(p(), p()), m.Ite(p(), p(), p()))
	case 2:
		compare := []func(x, y *term.Term) *term.Term{m.Eq, m.ULess, m.SLess}[m.Random.IntN(3)]
		return compare(m.Integer(IntWidth, depth-1), m.Integer(IntWidth, depth-1))
	case 3, 4:
		classes := softfloat.Class(m.Random.IntN(256)) << 2 & softfloat.Class(m.Random.IntN(1024))
		return m.Is(m.Float(f, depth), []softfloat.Class{classes, classes | term.NaN, term.NaN}[m.Random.IntN(3)])
	case 5, 6:
		return m.Eq(m.Float(f, depth), m.Float(f, depth-1))
	}
	return m.FLess(m.Float(f, depth), m.Float(f, depth-1))
}

// Inputs yields every assignment to the variables if there are at most limit, and else as many
// seeded ones. It reuses the slice.
func Inputs(vars []*term.Term, limit int) iter.Seq[[]term.Value] {
	return func(yield func([]term.Value) bool) {
		bits, random, values := Bits(vars), rand.New(rand.NewPCG(5, 9)), make([]term.Value, len(vars))
		complete := bits < 62 && 1<<bits <= limit
		for n := 0; n < limit && (!complete || n < 1<<bits); n++ {
			rest := uint64(n)
			for i, v := range vars {
				if !complete {
					rest = random.Uint64()
				}
				values[i], rest = term.Uint(rest&term.Ones(v.Width()).Lo), rest>>v.Width()
				if v.Sort.IsFloat() {
					values[i] = term.Number(v.Format(), values[i].Bits)
				}
			}
			if !yield(values) {
				return
			}
		}
	}
}

// Bits returns the width of all the variables together.
func Bits(vars []*term.Term) (bits int) {
	for _, v := range vars {
		bits += v.Width()
	}
	return bits
}

// Breaks returns an input on which a condition without functions is false, or nil.
func Breaks(b *term.Builder, cond *term.Term, limit int) []term.Value {
	program := b.Compile(cond)
	for values := range Inputs(program.Inputs, limit) {
		if program.Run(values, nil).IsZero() {
			return values
		}
	}
	return nil
}
