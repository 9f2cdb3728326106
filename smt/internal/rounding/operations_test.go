package rounding

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/rounding/linear"
	"fpverify/smt/internal/rounding/polynomial"
	"fpverify/smt/internal/term"
	"fpverify/smt/internal/term/termtest"
)

// operations lists every operation on a maker's variables.
func operations(m *termtest.Maker, mode softfloat.Mode) []*term.Term {
	all := []*term.Term{
		m.FAdd(m.X, m.Y, mode), m.FMul(m.X, m.Y, mode), m.FDiv(m.X, m.Y, mode), m.FMA(m.X, m.Y, m.Z, mode), m.Sqrt(m.X, mode),
		m.Round(m.X, mode), m.Convert(m.Narrow, m.W, mode), m.FromInt(m.Narrow, m.M, mode), m.Scale(m.X, m.M, mode),
	}
	if mode != nearest {
		return all
	}
	return append(all, m.FMod(m.X, m.Y), m.Remainder(m.X, m.Y), m.Ext(m.X), m.ToInt(m.W, 3), m.Fraction(m.X), m.Exponent(m.X),
		m.FEqual(m.Round(m.X, mode), m.X), m.ToBits(m.X), m.FromBits(m.Narrow, m.Var(term.BitVec(m.Narrow.Width()), 1)), m.FLess(m.X, m.Y), m.Eq(m.X, m.Y),
		m.Is(m.X, softfloat.NegSubnormal|softfloat.PosNormal|softfloat.NegInf), m.FNeg(m.X),
		m.And(m.M, m.N), m.Xor(m.M, m.Int(13, termtest.IntWidth)), m.And(m.M, m.Neg(m.M)), m.Add(m.M, m.N), m.Mul(m.M, m.N), m.UDiv(m.M, m.N),
		m.URem(m.M, m.N), m.Shl(m.M, m.N), m.LShr(m.M, m.N), m.AShr(m.M, m.N), m.ULess(m.M, m.N), m.SLess(m.M, m.N), m.SExt(m.M, 7), m.Extract(m.M, 1, 2))
}

// A table checks the regions of one operation against its values.
type table struct {
	*testing.T
	*Prover
	b          *term.Builder
	op, result *term.Term
	nodeOf     map[*term.Term]*node
	model      *term.Model
}

func (c *table) is(x *term.Term, value term.Value) *term.Term {
	return c.b.Eq(x, c.b.Const(x.Sort, value))
}

// copies returns regions that can be worked on without a change to those given.
func copies(w *worker, regions []*region) (twins []*region) {
	for _, r := range regions {
		r.worker = w
		r.system.ChargeTo(&w.meter)
		twins = append(twins, r.clone(r.system.Clone()))
	}
	return twins
}

func (c *table) newWorker() *worker {
	return &worker{Prover: c.Prover, meter: linear.Meter{Limit: math.MaxInt}, hints: polynomial.Hints{}}
}

// where returns the parts of the regions in which a condition holds.
func (c *table) where(regions []*region, condition *term.Term) (parts []*region) {
	w := c.newWorker()
	for w.open = copies(w, regions); len(w.open) > 0; {
		r := w.open[len(w.open)-1]
		w.open = w.open[:len(w.open)-1]
		func() {
			defer func() {
				if cause := recover(); cause != nil && cause != (closed{}) {
					panic(cause)
				}
			}()
			if r.truth(c.nodeOf[condition]) {
				parts = append(parts, r)
			}
		}()
	}
	return parts
}

// inhabited reports whether the regions have an integer point that pays every debt.
func (c *table) inhabited(regions []*region) bool {
	p := *c.Prover
	p.open, p.conditions = copies(c.newWorker(), regions), nil
	_, proved := withoutProbes(&p)
	if !proved && !p.incomplete {
		c.Fatalf("%v at %v is undecided", c.op, c.model.Vars)
	}
	return !proved
}

// check pins the variables in turn, each to the values in its list.
func (c *table) check(regions []*region, vars []*term.Term, values [][]term.Value) {
	if len(vars) > 0 {
		for _, value := range values[0] {
			c.model.Vars[vars[0]] = value
			c.check(c.where(regions, c.is(vars[0], value)), vars[1:], values[1:])
		}
		return
	}
	right := c.is(c.result, c.model.Evaluate().Of(c.op))
	if !c.inhabited(c.where(regions, right)) {
		c.Fatalf("%v in %v: no region gives %v its result", c.op, c.op.Args[0].Format(), c.model.Vars)
	}
	if c.inhabited(c.where(regions, c.b.Not(right))) {
		c.Fatalf("%v in %v: a region gives %v a wrong result", c.op, c.op.Args[0].Format(), c.model.Vars)
	}
}

func valuesOf(v *term.Term) (values []term.Value) {
	for value := range termtest.Inputs([]*term.Term{v}, 1<<v.Width()) {
		if !slices.Contains(values, value[0]) {
			values = append(values, value[0])
		}
	}
	return values
}

// checkOperation splits the operation into regions first, and pins its operands afterwards. So each
// input must lie in a region, and the regions must give it its result and no other.
func checkOperation(t *testing.T, b *term.Builder, op *term.Term, inputs int) {
	c := &table{T: t, b: b, op: op, result: b.Var(op.Sort, 1), nodeOf: map[*term.Term]*node{}, model: term.NewModel()}
	vars, random := b.VarsOf(1, op), rand.New(rand.NewPCG(uint64(op.ID), uint64(op.Param)))
	conditions, values := []*term.Term{b.Eq(op, c.result)}, [][]term.Value{}
	for _, v := range vars {
		all := valuesOf(v)
		random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		values = append(values, all[:min(len(all), int(math.Pow(float64(inputs), 1/float64(len(vars)))))])
		for _, value := range values[len(values)-1] {
			conditions = append(conditions, c.is(v, value))
		}
	}
	var results func(i int)
	results = func(i int) {
		if i == len(vars) {
			right := c.is(c.result, c.model.Evaluate().Of(op))
			conditions = append(conditions, right, b.Not(right))
			return
		}
		for _, c.model.Vars[vars[i]] = range values[i] {
			results(i + 1)
		}
	}
	results(0)
	c.Prover = New(b, func(*term.Model) *term.Model { return nil }, conditions...)
	for _, n := range c.nodes {
		c.nodeOf[n.Term] = n
	}
	c.check(c.where(c.open, conditions[0]), vars, values)
}

// This is the proof of each operation's rule. The smallest format is tried in full, but for fma.
func TestEveryOperationOnEveryInput(t *testing.T) {
	for i, narrow := range termtest.Tiny[:termtest.Scaled(1, len(termtest.Tiny))] {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			inputs := 400
			if i == 0 {
				inputs = termtest.Scaled(100, 1<<12)
			}
			for mode := range softfloat.TowardZero + 1 {
				m := termtest.New(term.NewPlainBuilder(), narrow, softfloat.Format{Exp: narrow.Exp + 1, Prec: narrow.Prec + 3}, 0)
				for _, op := range operations(m, mode) {
					checkOperation(t, m.Builder, op, inputs)
				}
			}
		})
	}
}
