// Package termtest makes seeded terms over tiny formats, and tries them on every input, for tests.
package termtest

import (
	"iter"
	"math/rand/v2"

	"fpverify/internal/smt"
	"fpverify/internal/softfloat"
)

// Tiny lists formats whose values can all be tried. Some have more digits than exponents.
var Tiny = []softfloat.Format{{Exp: 3, Prec: 3}, {Exp: 3, Prec: 4}, {Exp: 4, Prec: 3}, {Exp: 3, Prec: 5}}

// A Maker makes terms from a few variables. Its draws do not depend on its builder, so one seed
// gives the same expression with and without the rules.
type Maker struct {
	*smt.Builder
	Narrow, Wide softfloat.Format
	// X, Y and Z are narrow floats, W a wide one, M and N integers, and P and Q conditions.
	X, Y, Z, W, M, N, P, Q *smt.Term
	Random                 *rand.Rand
	// Function, if not nil, may be applied to a narrow float, and gives one.
	Function *smt.Function
}

// IntWidth is the width of a Maker's integers.
const IntWidth = 5

// New returns a maker with those formats.
func New(b *smt.Builder, narrow, wide softfloat.Format, seed uint64) *Maker {
	m := &Maker{Builder: b, Narrow: narrow, Wide: wide, Random: rand.New(rand.NewPCG(seed, 7))}
	float, integer := smt.Float(narrow), smt.BitVec(IntWidth)
	m.X, m.Y, m.Z, m.W = b.Var(float, 1), b.Var(float, 1), b.Var(float, 1), b.Var(smt.Float(wide), 1)
	m.M, m.N, m.P, m.Q = b.Var(integer, 1), b.Var(integer, 1), b.Var(smt.Bool, 1), b.Var(smt.Bool, 1)
	return m
}

// Seeded returns a maker whose formats follow from the seed.
func Seeded(b *smt.Builder, seed uint64) *Maker {
	narrow := Tiny[seed%uint64(len(Tiny))]
	r := rand.New(rand.NewPCG(seed, 3))
	return New(b, narrow, softfloat.Format{Exp: narrow.Exp + r.IntN(3), Prec: narrow.Prec + 1 + r.IntN(narrow.Prec+3)}, seed)
}

// Vars returns the variables, in one order for all makers.
func (m *Maker) Vars() []*smt.Term { return []*smt.Term{m.X, m.Y, m.Z, m.W, m.M, m.N, m.P, m.Q} }

// Literal returns the narrow constant nearest to v.
func (m *Maker) Literal(v float64) *smt.Term { return m.Number(m.Narrow, m.Narrow.FromFloat64(v)) }

// Ext extends a float to the wide format.
func (m *Maker) Ext(x *smt.Term) *smt.Term { return m.Convert(m.Wide, x, softfloat.NearestEven) }

// Mode draws a rounding mode, mostly to nearest.
func (m *Maker) Mode() softfloat.Mode { return softfloat.Mode(max(0, m.Random.IntN(12)-7)) }

func (m *Maker) oneOf(terms ...*smt.Term) *smt.Term { return terms[m.Random.IntN(len(terms))] }

func (m *Maker) format() softfloat.Format {
	return []softfloat.Format{m.Narrow, m.Narrow, m.Wide}[m.Random.IntN(3)]
}

func (m *Maker) floatLeaf(f softfloat.Format) *smt.Term {
	switch m.Random.IntN(7) {
	case 0:
		return m.Const(smt.Float(f), smt.Uint(m.Random.Uint64N(1<<f.Width())))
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
func (m *Maker) Float(f softfloat.Format, depth int) *smt.Term {
	if depth <= 0 {
		return m.floatLeaf(f)
	}
	x := func() *smt.Term { return m.Float(f, depth-1-m.Random.IntN(2)) }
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
func (m *Maker) FloatOp() smt.Op {
	ops := []smt.Op{
		smt.OpFAdd, smt.OpFAdd, smt.OpFMul, smt.OpFMul, smt.OpFDiv, smt.OpFMA, smt.OpSqrt, smt.OpFMod, smt.OpRemainder,
		smt.OpRound, smt.OpConvert, smt.OpConvert, smt.OpFromInt, smt.OpFromInt, smt.OpScale, smt.OpFraction,
	}
	return ops[m.Random.IntN(len(ops))]
}

// Operation draws operands for an arithmetic operation on the format f.
func (m *Maker) Operation(op smt.Op, f softfloat.Format, depth int) *smt.Term {
	x := func() *smt.Term { return m.Float(f, depth-1-m.Random.IntN(2)) }
	switch op {
	case smt.OpFAdd:
		return m.FAdd(x(), x(), m.Mode())
	case smt.OpFMul:
		return m.FMul(x(), x(), m.Mode())
	case smt.OpFDiv:
		return m.FDiv(x(), x(), m.Mode())
	case smt.OpFMA:
		return m.FMA(x(), x(), x(), m.Mode())
	case smt.OpSqrt:
		return m.Sqrt(x(), m.Mode())
	case smt.OpFMod:
		return m.FMod(x(), x())
	case smt.OpRemainder:
		return m.Remainder(x(), x())
	case smt.OpRound:
		return m.Round(x(), m.Mode())
	case smt.OpConvert:
		return m.Convert(f, m.Float(m.format(), depth-1), m.Mode())
	case smt.OpFromInt:
		return m.FromInt(f, m.Integer(2+m.Random.IntN(7), depth-1), m.Mode())
	case smt.OpScale:
		return m.Scale(x(), m.Integer(2+m.Random.IntN(5), depth-1), m.Mode())
	case smt.OpToInt:
		return m.ToInt(x(), 2+m.Random.IntN(7))
	case smt.OpExponent:
		return m.Exponent(x())
	}
	return m.Fraction(x())
}

// Integer draws a bit-vector term.
func (m *Maker) Integer(width, depth int) *smt.Term {
	x := func() *smt.Term { return m.Integer(width, depth-1-m.Random.IntN(2)) }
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
		return m.SExt(m.Operation(smt.OpToInt, m.format(), depth), width)
	case 6:
		return m.SExt(m.oneOf(m.Operation(smt.OpExponent, m.format(), depth), m.ToBits(m.Float(m.Narrow, depth-1))), width)
	case 7:
		return m.oneOf(m.Not(x()), m.And(x(), x()), m.Or(x(), x()))
	}
	ops := []func(x, y *smt.Term) *smt.Term{m.Xor, m.Add, m.Add, m.Sub, m.Mul, m.UDiv, m.URem, m.Shl, m.LShr, m.AShr}
	return ops[m.Random.IntN(len(ops))](x(), x())
}

// Bool draws a condition.
func (m *Maker) Bool(depth int) *smt.Term {
	if depth <= 0 {
		return m.oneOf(m.P, m.Q, m.Not(m.P))
	}
	p, f := func() *smt.Term { return m.Bool(depth - 1) }, m.format()
	switch m.Random.IntN(10) {
	case 0:
		return m.And(p(), p())
	case 1:
		return m.oneOf(m.Or(p(), p()), m.Xor(p(), p()), m.Ite(p(), p(), p()))
	case 2:
		compare := []func(x, y *smt.Term) *smt.Term{m.Eq, m.ULess, m.SLess}[m.Random.IntN(3)]
		return compare(m.Integer(IntWidth, depth-1), m.Integer(IntWidth, depth-1))
	case 3, 4:
		classes := softfloat.Class(m.Random.IntN(256)) << 2 & softfloat.Class(m.Random.IntN(1024))
		return m.Is(m.Float(f, depth), []softfloat.Class{classes, classes | smt.NaN, smt.NaN}[m.Random.IntN(3)])
	case 5, 6:
		return m.Eq(m.Float(f, depth), m.Float(f, depth-1))
	}
	return m.FLess(m.Float(f, depth), m.Float(f, depth-1))
}

// Inputs yields every assignment to the variables if there are at most limit, and else as many
// seeded ones. It reuses the slice.
func Inputs(vars []*smt.Term, limit int) iter.Seq[[]smt.Value] {
	return func(yield func([]smt.Value) bool) {
		bits, random, values := Bits(vars), rand.New(rand.NewPCG(5, 9)), make([]smt.Value, len(vars))
		complete := bits < 62 && 1<<bits <= limit
		for n := 0; n < limit && (!complete || n < 1<<bits); n++ {
			rest := uint64(n)
			for i, v := range vars {
				if !complete {
					rest = random.Uint64()
				}
				values[i], rest = smt.Uint(rest&smt.Ones(v.Width()).Lo), rest>>v.Width()
				if v.Sort.IsFloat() {
					values[i] = smt.Number(v.Format(), values[i].Bits)
				}
			}
			if !yield(values) {
				return
			}
		}
	}
}

// Bits returns the width of all the variables together.
func Bits(vars []*smt.Term) (bits int) {
	for _, v := range vars {
		bits += v.Width()
	}
	return bits
}

// Breaks returns an input on which a condition without functions is false, or nil.
func Breaks(b *smt.Builder, cond *smt.Term, limit int) []smt.Value {
	program := b.Compile(cond)
	for values := range Inputs(program.Inputs, limit) {
		if program.Run(values, nil).IsZero() {
			return values
		}
	}
	return nil
}
