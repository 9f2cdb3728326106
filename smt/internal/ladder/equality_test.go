package ladder

import (
	"testing"

	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/term"
	"fpverify/smt/internal/term/termtest"
)

// A sum through double rounds as a sum of floats does, if its operands are floats.
func TestEqualityShowsARuleItsOperands(t *testing.T) {
	b := term.NewBuilder()
	x, c := b.Var(term.Float(softfloat.Single), 1), b.Var(term.Float(softfloat.Double), 1)
	narrow := func(v *term.Term) *term.Term { return b.Convert(softfloat.Single, v, nearest) }
	wide := func(v *term.Term) *term.Term { return b.Convert(softfloat.Double, v, nearest) }
	differ := b.Ne(narrow(b.FAdd(wide(x), c, nearest)), b.FAdd(x, narrow(c), nearest))
	exact := b.FEqual(c, wide(narrow(c)))
	if !newQuery(t, b, b.And(exact, differ)).byEquality().proved {
		t.Error("not proved for an exact operand")
	}
	if newQuery(t, b, b.And(b.Or(exact, b.Sign(c)), differ)).byEquality().proved {
		t.Error("proved for operands that need not be exact")
	}
}

func TestEqualityAgreesWithExhaustion(t *testing.T) {
	const maxBits = 15
	proofs := 0
	for seed := range uint64(termtest.Scaled(120, 1000)) {
		m := termtest.Seeded(term.NewBuilder(), seed)
		f := m.X.Format()
		simpler := []*term.Term{m.Literal(0), m.Literal(1.5), m.Convert(f, m.Convert(softfloat.Format{Exp: 2, Prec: 2}, m.X, nearest), nearest)}[seed%3]
		goal := m.And(m.Or(m.FEqual(m.X, simpler), m.And(m.Bool(1), m.Truth(seed%2 == 0))), m.Bool(2), m.Bool(2))
		if goal.IsConst() || termtest.Bits(m.VarsOf(1, goal)) > maxBits || !newQuery(t, m.Builder, goal).byEquality().proved {
			continue
		}
		proofs++
		if input := termtest.Breaks(m.Builder, m.Not(goal), 1<<maxBits); input != nil {
			t.Fatalf("seed %d: proved, but %v holds at %x", seed, goal, input)
		}
	}
	if proofs < termtest.Scaled(6, 50) {
		t.Errorf("only %d proofs", proofs)
	}
}
