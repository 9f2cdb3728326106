package linear

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"fpverify/smt"
)

// A generator makes random terms over a few variables of one width.
type generator struct {
	*rand.Rand
	b    *smt.Builder
	vars []*smt.Term
	f    *smt.Function
}

func newGenerator(seed uint64, width int) generator {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 1)), b: smt.NewPlainBuilder()}
	for range 3 {
		g.vars = append(g.vars, g.b.Var(smt.BitVec(width), 1))
	}
	g.f = &smt.Function{Name: "f", Result: smt.BitVec(width), Guess: func(x []smt.Value) smt.Value { return smt.Int(int64(x[0].Lo*x[0].Lo+3), width) }}
	return g
}

// value is near zero or near a power of two, where wrapping starts.
func (g generator) value(width int) smt.Value {
	var v smt.Value
	if g.IntN(2) == 0 {
		v = v.WithBit([]int{width - 1, width / 2, g.IntN(width)}[g.IntN(3)])
	}
	return v.Plus(int64(g.IntN(9)-4), width)
}

func (g generator) number(depth int) *smt.Term {
	b, width := g.b, g.vars[0].Width()
	k := b.Const(smt.BitVec(width), g.value(width))
	if depth == 0 {
		return []*smt.Term{k, g.vars[0], g.vars[1], g.vars[2]}[g.IntN(4)]
	}
	x, y, cut := g.number(depth-1), g.number(g.IntN(depth)), 1+g.IntN(width-1)
	amount := b.Int(int64(g.IntN(width+1)), width)
	switch g.IntN(16) {
	case 0:
		return b.Ite(g.condition(depth-1), x, y)
	case 1:
		return b.Concat(b.Extract(x, g.IntN(width-cut+1), cut), b.Extract(y, 0, width-cut))
	case 2:
		return b.SExt(b.Extract(x, 0, cut), width)
	case 3:
		return b.ZExt(b.Extract(x, 0, cut), width)
	case 4:
		return b.Extract(b.Mul(b.SExt(x, 2*width), b.ZExt(y, 2*width)), g.IntN(2)*width, width)
	case 5:
		return b.Not(x)
	case 6:
		return b.Apply(g.f, x)
	case 7:
		return []func(x, y *smt.Term) *smt.Term{b.Shl, b.LShr, b.AShr}[g.IntN(3)](b.Shl(x, b.Int(int64(g.IntN(width)), width)), amount)
	case 8, 9, 10:
		y = []*smt.Term{y, k, amount}[g.IntN(3)]
		and := func(x, y *smt.Term) *smt.Term { return b.And(x, y) }
		return []func(x, y *smt.Term) *smt.Term{b.Mul, b.UDiv, b.URem, b.Shl, b.LShr, b.AShr, b.Xor, and}[g.IntN(8)](x, y)
	case 11, 12:
		return b.Sub(x, y)
	}
	return b.Add(x, y)
}

func (g generator) condition(depth int) *smt.Term {
	b, x, y := g.b, g.number(depth), g.number(depth/2)
	switch g.IntN(9) {
	case 0:
		return b.Bit(x, g.IntN(x.Width()))
	case 1:
		return b.Or(g.condition(depth/2), g.condition(depth/2))
	case 2:
		return b.Not(g.condition(depth))
	case 3:
		f := smt.Format{Exp: 4, Prec: 3}
		sum := b.FAdd(b.FromInt(f, x, smt.RNE), b.FromInt(f, y, smt.RNE), smt.Mode(g.IntN(5)))
		return []*smt.Term{b.FLess(sum, b.FromInt(f, g.vars[0], smt.RNE)), b.Sign(sum), b.Eq(b.ToInt(b.Round(sum, smt.RTN), 3), b.Extract(x, 0, 3))}[g.IntN(3)]
	case 4, 5:
		return b.Eq(x, y)
	case 6:
		return b.SLess(x, y)
	}
	return b.ULess(x, y)
}

// Whatever is proved or simplified must be so in every model of the facts: in all of them at four
// bits, and in those near the edges at the real widths.
func TestAgreesWithEvaluation(t *testing.T) {
	seeds, proofs, changes := uint64(6000), 0, 0
	if testing.Short() {
		seeds = 300
	}
	for seed := range seeds {
		width := []int{4, 64, 32, 64}[seed%4]
		g := newGenerator(seed, width)
		b, facts := g.b, []*smt.Term{g.condition(0), g.condition(1), g.condition(2)}
		c, claims := New(b, facts...), b.True
		for range 8 {
			cond := g.condition(g.IntN(3))
			if c.Proves(cond) {
				claims, proofs = b.And(claims, cond), proofs+1
			}
			for _, term := range []*smt.Term{cond, b.Apply(g.f, g.number(2))} {
				if simple := c.Simplify(term); simple != term {
					claims, changes = b.And(claims, b.Eq(simple, term)), changes+1
				}
			}
		}
		respelt := NewRewriter(b, func(*smt.Term) *smt.Term { return nil })
		for _, term := range []*smt.Term{g.condition(2), g.number(3)} {
			claims = b.And(claims, b.Eq(respelt.Of(term), term))
		}
		program := b.Compile(b.Implies(b.And(facts...), claims))
		for i := range 4096 {
			values := make([]smt.Value, len(program.Inputs))
			for j := range values {
				if values[j] = smt.Uint(uint64(i >> (4 * j) & 15)); width > 4 {
					values[j] = g.value(width)
				}
			}
			if program.Run(values, smt.NewModel().Call).IsZero() {
				t.Fatalf("seed %d: under %v, with %v = %v, this fails: %v", seed, facts, program.Inputs, values, claims)
			}
			if width > 4 && i > 500 {
				break
			}
		}
	}
	if proofs < int(seeds) || changes < int(seeds) {
		t.Errorf("only %d proofs and %d simplifications", proofs, changes)
	}
}

// Dense systems of inequalities make the simplex pivot and branch, which random terms seldom do. The variables
// are small enough to try every value.
func TestAgreesWithExhaustion(t *testing.T) {
	const width, variables, bits = 32, 4, 3
	seeds, absurd := uint64(600), 0
	if testing.Short() {
		seeds = 40
	}
	for seed := range seeds {
		random, b := rand.New(rand.NewPCG(seed, 2)), smt.NewPlainBuilder()
		var xs, facts []*smt.Term
		for range variables {
			xs = append(xs, b.SExt(b.Var(smt.BitVec(bits), 1), width))
		}
		atom := func() *smt.Term {
			sum := b.Int(random.Int64N(21)-10, width)
			for _, x := range xs {
				sum = b.Add(sum, b.Mul(x, b.Int(random.Int64N(15)-7, width)))
			}
			return []*smt.Term{b.TopBit(sum), b.SLess(b.Zero(sum.Sort), sum), b.IsZero(sum), b.IsZero(b.URem(sum, b.Int(3, width)))}[random.IntN(4)]
		}
		for range 3 + random.IntN(5) {
			facts = append(facts, []*smt.Term{atom(), b.Or(atom(), atom())}[random.IntN(2)])
		}
		c, claims := New(b, facts...), b.True
		for range 4 {
			if cond := b.Or(atom(), b.Not(atom())); c.Proves(cond) {
				claims = b.And(claims, cond)
			}
		}
		if c.Absurd() {
			claims, absurd = b.False, absurd+1
		}
		program := b.Compile(b.Implies(b.And(facts...), claims))
		values := make([]smt.Value, len(program.Inputs))
		for i := range 1 << (variables * bits) {
			for j := range values {
				values[j] = smt.Uint(uint64(i >> (bits * j) & (1<<bits - 1)))
			}
			if program.Run(values, nil).IsZero() {
				t.Fatalf("seed %d: under %v, with %v = %v, this fails: %v", seed, facts, program.Inputs, values, claims)
			}
		}
	}
	if absurd < int(seeds)/20 || absurd > int(seeds)*19/20 {
		t.Errorf("%d of %d systems have no solution", absurd, seeds)
	}
}

func TestProvesWhatVectorLoopsNeed(t *testing.T) {
	b := smt.NewBuilder()
	word := func(n int64) *smt.Term { return b.Int(n, 64) }
	fresh := func() *smt.Term { return b.Var(smt.BitVec(64), 1) }
	n, j, p, q := fresh(), fresh(), fresh(), fresh()
	i, whole := b.Mul(j, word(4)), b.Sub(n, b.URem(n, word(4)))
	at := func(base, index *smt.Term) *smt.Term { return b.Add(base, b.Mul(index, word(4))) }
	fits := func(base *smt.Term) *smt.Term {
		return b.And(b.ULess(base, word(1<<62)), b.ULess(n, word(1<<60)))
	}
	for name, test := range map[string]struct{ fact, needed, goal *smt.Term }{
		"no exit within a group":  {b.True, b.ULess(i, whole), b.Ne(b.Add(i, word(3)), n)},
		"the next group is whole": {b.ULess(i, whole), b.Ne(b.Add(i, word(4)), whole), b.ULess(b.Add(i, word(4)), whole)},
		"a distance check":        {b.True, b.ULessEq(word(16), b.Sub(p, q)), b.Ne(at(p, i), at(q, b.Add(i, word(3))))},
		"a range check": {
			b.And(fits(p), fits(q), b.ULess(i, whole)), b.Or(b.ULessEq(at(p, n), q), b.ULessEq(at(q, n), p)),
			b.Ne(at(p, b.Add(i, word(1))), at(q, b.Add(i, word(3)))),
		},
		"a widened counter": {b.True, b.ULess(j, word(1<<31-1)), b.Eq(b.SExt(b.Extract(b.Add(j, word(1)), 0, 32), 64), b.Add(j, word(1)))},
		"a reduced product": {b.True, b.Eq(p, b.Mul(j, n)), b.Eq(b.Add(p, n), b.Mul(b.Add(j, word(1)), n))},
	} {
		if !New(b, test.fact, test.needed).Proves(test.goal) {
			t.Errorf("%s: not proved", name)
		}
		if New(b, test.fact).Proves(test.goal) {
			t.Errorf("%s: proved without the fact that it needs", name)
		}
	}
}

func TestIntegersAgreeWithBig(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		x := small(random.Int64() >> random.IntN(64)).times(random.Int64()).times(random.Int64N(5) - 2)
		k, n := 1+random.Int64()>>(1+random.IntN(62)), 1+random.IntN(130)
		floor := new(big.Int).Rsh(x.big(), uint(n))
		for name, pair := range map[string][2]*big.Int{
			"times": {x.times(-k).big(), new(big.Int).Mul(x.big(), big.NewInt(-k))},
			"over":  {x.over(k).big(), new(big.Int).Div(x.big(), big.NewInt(k))},
			"floor": {x.floor(n).big(), floor.Lsh(floor, uint(n))},
			"big":   {fromBig(x.big()).big(), x.big()},
		} {
			if pair[0].Cmp(pair[1]) != 0 {
				t.Fatalf("%s of %v with %d, %d: got %v, want %v", name, x.big(), k, n, pair[0], pair[1])
			}
		}
	}
}
