package concrete

import (
	"math/rand/v2"
	"testing"

	"fpverify/internal/float/softfloat"
	"fpverify/semantics"
	"fpverify/smt"
)

// The machine's own arithmetic decides long runs, so it must agree with the terms' definitions.
func TestMachineAgreesWithTerms(t *testing.T) {
	random, edges := rand.New(rand.NewPCG(1, 2)), []uint64{0, 1, 1 << 31, 1 << 63, 1<<64 - 1, 0x7f800000, 0xff800000, 0x4b800000, 0x3f800000}
	for _, width := range []int{8, 32, 64} {
		b := smt.NewPlainBuilder()
		variable := func(s smt.Sort) *smt.Term { return b.Var(s, semantics.Input) }
		x, y, p, q := variable(smt.BitVec(width)), variable(smt.BitVec(width)), variable(smt.Float(softfloat.Single)), variable(smt.Float(softfloat.Single))
		low := b.Extract(x, 1, width/2)
		roots := []*smt.Term{
			b.Not(x), b.And(x, y), b.Add(x, y), b.Mul(x, y), b.Eq(x, y), b.SLess(x, y), b.Ite(b.ULess(x, y), x, y),
			b.SExt(low, 64), b.ZExt(low, 64), b.Extract(b.Mul(b.SExt(x, 2*width), b.SExt(y, 2*width)), width, width),
			b.FAdd(p, q, smt.RNE), b.FLess(p, q),
		}
		m, inputs := newMachine(b, &semantics.Sample{}), []*smt.Term{x, y, p, q}
		program, slots := m.compile(roots...), m.slotsOf(inputs)
		for range 500 {
			model := smt.NewModel()
			for i, v := range inputs {
				bits := random.Uint64()
				if random.IntN(2) == 0 {
					bits = edges[random.IntN(len(edges))]
				}
				value := smt.Uint(bits << (64 - v.Width()) >> (64 - v.Width()))
				if v.Sort.IsFloat() && softfloat.Single.IsNaN(value.Bits) {
					value.Bits = softfloat.Single.NaN()
				}
				model.Vars[v], m.values[slots[i]] = value, value.Lo
			}
			got, want := m.evaluate(program), model.Evaluate()
			for i, root := range roots {
				if got[program.roots[i]] != want.Of(root).Lo || m.unfit {
					t.Fatalf("%s of %v: %#x, want %#x", root, model.Vars, got[program.roots[i]], want.Of(root).Lo)
				}
			}
		}
	}
}
