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
	random := rand.New(rand.NewPCG(1, 2))
	edges := []uint64{0, 1, 2, 1 << 7, 1<<7 - 1, 1 << 23, 1 << 31, 1<<31 - 1, 1 << 32, 1 << 52, 1 << 63, 1<<63 - 1, 1<<64 - 1, 0x7f800000, 0xff800000, 0x3f800000, 0x7ff << 52, 0xfff << 52}
	for width, format := range map[int]softfloat.Format{8: softfloat.Half, 32: softfloat.Single, 64: softfloat.Double} {
		b := smt.NewPlainBuilder()
		variable := func(bits int) *smt.Term { return b.Var(smt.BitVec(bits), semantics.Input) }
		inputs := []*smt.Term{variable(width), variable(width), variable(max(width, 16)), variable(max(width, 16))}
		x, y, p, q := inputs[0], inputs[1], b.FromBits(format, inputs[2]), b.FromBits(format, inputs[3])
		low := b.Extract(x, 1, width/2)
		roots := []*smt.Term{
			b.Not(x), b.And(x, y), b.Or(x, y), b.Xor(x, y), b.Add(x, y), b.Sub(x, y), b.Mul(x, y), b.Eq(x, y), b.SLess(x, y), b.Ite(b.ULess(x, y), x, y),
			b.SExt(low, 64), b.ZExt(low, 64), b.Extract(b.Mul(b.SExt(x, 2*width), b.SExt(y, 2*width)), width, width),
			b.FAdd(p, q, smt.RNE), b.FMul(p, q, smt.RNE), b.FAdd(p, q, softfloat.Downward), b.FLess(p, q), b.ToBits(p), b.WithSign(p, b.Sign(q)), b.IsNaN(p),
		}
		for class := softfloat.Class(4); class < 1<<10; class *= 2 {
			roots = append(roots, b.Is(p, class))
		}
		for _, extend := range []func(*smt.Term, int) *smt.Term{b.ZExt, b.SExt} {
			for _, other := range []*smt.Term{y, b.Int(-4, width)} {
				for _, wide := range []*smt.Term{b.Add(extend(x, width+1), extend(other, width+1)), b.Mul(extend(x, 2*width), extend(other, 2*width))} {
					roots = append(roots, b.Eq(wide, extend(b.Extract(wide, 0, width), wide.Width())))
				}
			}
		}
		m, slots := newMachine(b, &semantics.Sample{}), map[*smt.Term]int32{}
		for _, v := range inputs {
			slots[v] = m.variable(v)
		}
		for _, root := range roots {
			slots[root] = m.slotOf(root)
		}
		for range 1000 {
			model := smt.NewModel()
			for _, v := range inputs {
				bits := random.Uint64()
				if random.IntN(4) > 0 {
					bits = edges[random.IntN(len(edges))]
				}
				model.Vars[v], m.values[slots[v]] = smt.Uint(bits&maskOf(v)), bits&maskOf(v)
			}
			execute(m.scopes[0].steps, m.values)
			want := model.Evaluate()
			for _, root := range roots {
				if got := m.values[slots[root]]; got != want.Of(root).Lo || m.unfit {
					t.Fatalf("%s of %v: %#x, want %#x", root, model.Vars, got, want.Of(root).Lo)
				}
			}
		}
	}
}
