package bitblast

import (
	"slices"
	"testing"

	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/sat"
	"fpverify/smt/internal/term"
	"fpverify/smt/internal/term/termtest"
)

// solve returns a model of the conditions with their arithmetic left free, or nil if there is none.
func solve(t *testing.T, c *Circuit, b *term.Builder, conditions ...*term.Term) (model *term.Model, crowded []softfloat.Bits) {
	t.Helper()
	if !c.Load(b, conditions, nil) {
		t.Fatalf("%v is too large", conditions)
	}
	if c.Solve(0, nil) == sat.Unsat {
		return nil, nil
	}
	return c.Model()
}

// Each exact operation must allow its result on every input, and no other.
func TestEachOperationIsItsFunction(t *testing.T) {
	c, b := New(), term.NewPlainBuilder()
	var operations []*term.Term
	for width := 1; width <= termtest.Scaled(4, 5); width++ {
		x, y := b.Var(term.BitVec(width), 1), b.Var(term.BitVec(width), 1)
		for _, op := range []func(x, y *term.Term) *term.Term{b.Xor, b.Add, b.Sub, b.Mul, b.UDiv, b.URem, b.Shl, b.LShr, b.AShr, b.Eq, b.ULess, b.SLess} {
			operations = append(operations, op(x, y))
		}
		operations = append(operations, b.And(x, b.Not(y)), b.Concat(x, y), b.SExt(x, width+2), b.TopBit(x), b.Ite(b.Bit(y, 0), x, y))
	}
	f := softfloat.Format{Exp: 2, Prec: 3}
	x, y := b.Var(term.Float(f), 1), b.Var(term.Float(f), 1)
	operations = append(operations, b.FLess(x, y), b.Eq(x, y), b.ToBits(x), b.FromBits(f, b.Var(term.BitVec(f.Width()), 1)), b.WithSign(x, b.Var(term.Bool, 1)))
	for class := softfloat.NegInf; class <= softfloat.PosInf; class <<= 1 {
		operations = append(operations, b.Is(x, class), b.Is(x, term.AnyClass&^class))
	}
	for _, op := range operations {
		program := b.Compile(op)
		for input := range termtest.Inputs(program.Inputs, 1<<10) {
			pinned, right := b.True, b.Eq(op, b.Const(op.Sort, program.Run(input, nil)))
			for i, v := range program.Inputs {
				pinned = b.And(pinned, b.Eq(v, b.Const(v.Sort, input[i])))
			}
			if allowed, _ := solve(t, c, b, pinned, right); allowed == nil {
				t.Fatalf("%v cannot have its value at %v", op, input)
			}
			if other, _ := solve(t, c, b, pinned, b.Not(right)); other != nil {
				t.Fatalf("%v can have another value at %v", op, input)
			}
		}
	}
}

// Unsat must mean that no input meets the goal. A model must meet it, given its claims for the
// arithmetic, unless the format has too few values for the order that was chosen.
func TestRandomGoalsAgreeWithExhaustion(t *testing.T) {
	const maxBits = 13
	c, proofs, models := New(), 0, 0
	for seed := range uint64(termtest.Scaled(3000, 30_000)) {
		m := termtest.Seeded(term.NewPlainBuilder(), seed)
		goal := m.And(m.Bool(2), m.Bool(1), m.Bool(1))
		if goal.IsConst() || termtest.Bits(m.VarsOf(1, goal)) > maxBits {
			continue
		}
		model, crowded := solve(t, c, m.Builder, goal)
		switch {
		case model == nil:
			proofs++
			if input := termtest.Breaks(m.Builder, m.Not(goal), 1<<maxBits); input != nil {
				t.Fatalf("seed %d: unsat, but %v holds at %x", seed, goal, input)
			}
		case crowded == nil:
			if models++; !model.Evaluate().Holds(goal) {
				t.Fatalf("seed %d: %v is no model of %v", seed, model.Vars, goal)
			}
		}
	}
	if proofs < 100 || models < 100 {
		t.Errorf("only %d proofs and %d models", proofs, models)
	}
}

func TestArithmeticIsFreeAndListed(t *testing.T) {
	m, c := termtest.New(term.NewBuilder(), softfloat.Double, softfloat.Quad, 0), New()
	sum := m.FAdd(m.X, m.Y, softfloat.NearestEven)
	model, _ := solve(t, c, m.Builder, m.Eq(m.X, m.Literal(1)), m.Eq(m.Y, m.Literal(2)), m.Eq(sum, m.Literal(7)))
	if model == nil || model.Vars[sum] != m.Literal(7).Value || !slices.Equal(c.Opaque, []*term.Term{sum}) {
		t.Errorf("the model is %v, with %v free", model, c.Opaque)
	}
}

// Ranks must have room for every value in a chain, and none between neighbouring constants.
func TestRanksKeepEveryOrder(t *testing.T) {
	f, b, c := softfloat.Double, term.NewBuilder(), New()
	chain := func(length int, low, high softfloat.Bits) *term.Term {
		all, last := b.True, b.Number(f, low)
		for range length {
			x := b.Var(term.Float(f), 1)
			all, last = b.And(all, b.FLess(last, x)), x
		}
		return b.And(all, b.FLess(last, b.Number(f, high)))
	}
	for length := 1; length <= 9; length++ {
		goal := chain(length, f.One(), f.FromFloat64(2))
		if model, _ := solve(t, c, b, goal); model == nil || !model.Evaluate().Holds(goal) {
			t.Errorf("a chain of %d has the model %v", length, model)
		}
	}
	next := f.NextUp(f.One())
	if model, _ := solve(t, c, b, chain(1, f.One(), next)); model != nil {
		t.Errorf("%v lies between neighbours", model.Vars)
	}
	if _, crowded := solve(t, c, b, chain(2, f.One(), f.NextUp(next))); crowded == nil {
		t.Error("two values fit where there is one")
	}
}

// A word that is only moved and compared gets few free bits, which must lose no model.
func TestNarrowedWordsLoseNoModel(t *testing.T) {
	const width = minNarrowed
	c, models := New(), 0
	for seed := range uint64(termtest.Scaled(400, 4000)) {
		m := termtest.Seeded(term.NewPlainBuilder(), seed)
		words := []*term.Term{m.Var(term.BitVec(width), 1), m.Var(term.BitVec(width), 1)}
		goal := m.True
		for range 4 {
			size := 2 + m.Random.IntN(width-1)
			low := m.Random.IntN(width - size + 1)
			piece := func() *term.Term {
				if m.Random.IntN(3) == 0 {
					return m.Int([]int64{0, -1, m.Random.Int64()}[m.Random.IntN(3)], size)
				}
				return m.Extract(words[m.Random.IntN(2)], []int{low, low, low, 0}[m.Random.IntN(4)], size)
			}
			goal = m.And(goal, m.Xor(m.Eq(piece(), piece()), m.Truth(m.Random.IntN(4) > 0)))
		}
		model, _ := solve(t, c, m.Builder, goal)
		if input := termtest.Breaks(m.Builder, m.Not(goal), 1<<(2*width)); (model == nil) != (input == nil) || model != nil && !model.Evaluate().Holds(goal) {
			t.Fatalf("seed %d: %v has the model %v, and holds at %v", seed, goal, model, input)
		}
		if model != nil {
			models++
		}
	}
	if models < 50 {
		t.Errorf("only %d goals had a model", models)
	}
}

func TestAHugeCircuitIsRefused(t *testing.T) {
	b := term.NewBuilder()
	x := b.Var(term.BitVec(1024), 1)
	if New().Load(b, []*term.Term{b.IsZero(b.Mul(x, b.Not(x)))}, nil) {
		t.Error("it was loaded")
	}
}
