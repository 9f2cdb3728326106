package rounding

import (
	"testing"

	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/term"
	"fpverify/smt/internal/term/termtest"
)

// plant returns a value for a variable, and a condition that confines the variable near it.
// A float is drawn from the ends of its range or around 1, and often has few digits.
func plant(m *termtest.Maker, v *term.Term) (term.Value, *term.Term) {
	random := m.Random
	if !v.Sort.IsFloat() {
		n := m.Int(random.Int64N(1<<min(v.Width(), 2+random.IntN(61)))*int64(1-2*random.IntN(2)), v.Width())
		if v.Sort == term.Bool || random.IntN(3) == 0 {
			return n.Value, m.True
		}
		return n.Value, m.ULessEq(m.Sub(v, n), m.Int(random.Int64N(4), v.Width()))
	}
	f := v.Format()
	digits := random.Uint64N(1 << (f.Prec - 1))
	switch cut := random.IntN(f.Prec); random.IntN(3) {
	case 0:
		digits = digits >> cut << cut
	case 1:
		digits |= 1<<(f.Prec-1) - 1<<cut
	}
	top := topField(f) - 1
	field := []int{0, f.Bias(), f.Bias(), f.Bias() / 2, f.Bias() + f.Prec, top}[random.IntN(6)] + random.IntN(5) - 2
	x := softfloat.Bits{Lo: uint64(min(max(field, 0), top))<<(f.Prec-1) | digits}
	var lo, hi softfloat.Bits
	if random.IntN(2) == 0 {
		lo, hi = f.Abs(f.NextDown(x)), f.NextUp(x)
	} else {
		lo, _ = f.Scale(x, -random.IntN(3), softfloat.Downward)
		hi, _ = f.Scale(x, random.IntN(3), softfloat.Upward)
	}
	if f.IsZero(x) {
		lo = x
	}
	if random.IntN(3) == 0 {
		x = f.Neg(x)
	}
	return term.Number(f, x), m.And(m.FLessEq(m.Number(f, lo), m.FAbs(v)), m.FLessEq(m.FAbs(v), m.Number(f, hi)))
}

// Bounds on an operand make its exponent or its digits constant, which takes paths of their own.
// The value that a term has at some input must never be proved impossible near that input.
func TestAPlantedInputIsNeverProvedAway(t *testing.T) {
	t.Parallel()
	const work = 200_000
	formats := [][2]softfloat.Format{{termtest.Tiny[0], softfloat.Half}, {softfloat.Half, softfloat.Single}, {softfloat.Single, softfloat.Double}, {softfloat.Double, softfloat.Double}}
	asked, found := 0, 0
	for seed := range uint64(termtest.Scaled(800, 20_000)) {
		pair := formats[seed%4]
		m := termtest.New([]*term.Builder{term.NewBuilder(), term.NewPlainBuilder()}[seed/4%2], pair[0], pair[1], seed)
		mode, count := softfloat.Mode(m.Random.IntN(5)), m.Var(term.BitVec(m.Narrow.Exp+2), 1)
		all := append(operations(m, mode), m.Scale(m.X, count, mode), m.Scale(m.Literal(3), count, mode),
			m.FromInt(m.Narrow, m.Var(term.BitVec(64), 1), mode), m.ToInt(m.X, m.Narrow.Prec+2))
		x := []*term.Term{all[m.Random.IntN(len(all))], m.Float(m.Narrow, 2), m.Float(m.Wide, 3), m.Integer(termtest.IntWidth, 3)}[max(0, m.Random.IntN(6)-2)]
		if x.IsConst() {
			continue
		}
		var conditions []*term.Term
		model := term.NewModel()
		for _, v := range m.VarsOf(1, x) {
			value, near := plant(m, v)
			model.Vars[v], conditions = value, append(conditions, near)
		}
		p := newProver(m.Builder, append(conditions, m.Eq(x, m.Const(x.Sort, model.Evaluate().Of(x))))...)
		p.probed = 1 << 40
		witness, proved := p.Run(work)
		if asked++; proved {
			t.Errorf("seed %d: proved that %v in %v lacks its value at %v", seed, x, m.Narrow, model.Vars)
		} else if witness != nil {
			found++
		}
	}
	if found < asked*3/4 {
		t.Errorf("an input was found for only %d of %d goals", found, asked)
	}
}
