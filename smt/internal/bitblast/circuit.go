// Package bitblast decides terms in process, with floating-point arithmetic left opaque: each
// such operation, like each uninterpreted function, is a free value. Bit-vectors, and the signs,
// classes and order of floats, are exact. So Unsat is a proof, and a model is only a candidate.
package bitblast

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/sat"
	"fpverify/smt/internal/term"
)

// A word holds the wires of a bit-vector, lowest first.
type word = []sat.Lit

// A Circuit holds one query at a time, and reuses its memory for the next.
type Circuit struct {
	// Opaque lists the operations that were left free, arguments first.
	Opaque []*term.Term
	// Marks lists the magnitudes that the query names, ascending, in quad precision.
	Marks []softfloat.Bits

	sat     *sat.Solver
	wires   []word // by term ID; of a float, its magnitude, its sign and whether it is NaN
	pool    []sat.Lit
	vars    []*term.Term
	columns columns
	ranks   *ranking // nil where magnitudes have their real bits
}

// New returns an empty circuit.
func New() *Circuit { return &Circuit{sat: sat.New()} }

// maxGates bounds the memory of one query.
const maxGates = 1_500_000

// Load replaces the query by the conjunction of the conditions. The magnitudes in extra are told
// apart like the query's own. It reports false if the circuit would be too large.
func (c *Circuit) Load(b *term.Builder, conditions []*term.Term, extra []softfloat.Bits) bool {
	cone := b.Cone(conditions...)
	c.sat.Reset()
	c.Opaque, c.vars, c.pool, c.ranks = c.Opaque[:0], c.vars[:0], c.pool[:0], nil
	c.wires = slices.Grow(c.wires[:0], b.Size())[:b.Size()]
	c.Marks = marksOf(cone, append(c.Marks[:0], extra...))
	if !slices.ContainsFunc(cone, func(t *term.Term) bool { return t.Op == term.OpToBits || t.Op == term.OpFromBits }) {
		c.ranks = newRanking(c.Marks, cone)
	}
	c.columns.survey(cone, b.Size())
	for _, t := range cone {
		if c.sat.Gates()+cost(t) > maxGates {
			return false
		}
		c.wires[t.ID] = c.encode(t)
	}
	for _, t := range conditions {
		c.sat.Assert(c.wires[t.ID][0])
	}
	return true
}

// cost estimates the gates of one term.
func cost(t *term.Term) int {
	switch t.Op {
	case term.OpMul, term.OpUDiv, term.OpURem:
		return 3 * t.Width() * t.Width()
	}
	return t.Width()
}

// Solve decides the query, within the limits of sat.Solver.Solve.
func (c *Circuit) Solve(conflicts int, stop func() bool) sat.Status {
	return c.sat.Solve(conflicts, stop)
}

// Ticks returns the SAT solver's work since the last Load.
func (c *Circuit) Ticks() int64 { return c.sat.Ticks() }

// Model returns values for the variables and the opaque terms. Where the formats have too few
// values to follow the order that Solve chose, it also returns magnitudes to tell apart next time.
func (c *Circuit) Model() (m *term.Model, crowded []softfloat.Bits) {
	m = term.NewModel()
	var ranked []rankedTerm
	for _, t := range slices.Concat(c.vars, c.Opaque) {
		if !t.Sort.IsFloat() {
			m.Vars[t] = c.read(c.wires[t.ID])
			continue
		}
		switch x := c.float(t); {
		case c.sat.Value(x.nan):
			m.Vars[t] = term.Value{Bits: t.Format().NaN()}
		case c.ranks != nil:
			ranked = append(ranked, rankedTerm{t, int(c.read(x.magnitude).Lo), c.sat.Value(x.sign)})
		default:
			m.Vars[t] = c.read(c.wires[t.ID][:t.Width()])
		}
	}
	if c.ranks != nil {
		crowded = c.ranks.realize(ranked, m)
	}
	return m, crowded
}

func (c *Circuit) read(x word) (v term.Value) {
	for i, l := range x {
		if c.sat.Value(l) {
			v = v.WithBit(i)
		}
	}
	return v
}

// word returns room for n wires.
func (c *Circuit) word(n int) word {
	if len(c.pool)+n > cap(c.pool) {
		c.pool = make([]sat.Lit, 0, max(n, 2*cap(c.pool), 4096))
	}
	start := len(c.pool)
	c.pool = c.pool[:start+n]
	return c.pool[start : start+n : start+n]
}

// each returns the word whose wire i is at(i).
func (c *Circuit) each(n int, at func(i int) sat.Lit) word {
	w := c.word(n)
	for i := range w {
		w[i] = at(i)
	}
	return w
}

func (c *Circuit) one(l sat.Lit) word {
	w := c.word(1)
	w[0] = l
	return w
}

func (c *Circuit) fresh(n int) word { return c.each(n, func(int) sat.Lit { return c.sat.Var() }) }

func (c *Circuit) constant(v term.Value, n int) word {
	return c.each(n, func(i int) sat.Lit { return truth(v.Bit(i)) })
}

func truth(b bool) sat.Lit {
	if b {
		return sat.True
	}
	return sat.False
}

func (c *Circuit) encode(t *term.Term) word {
	switch {
	case t.Op == term.OpVar:
		if c.vars = append(c.vars, t); !t.Sort.IsFloat() {
			return c.freshWord(t)
		}
	case t.IsExtension() && c.ranks != nil:
		return c.wires[t.Args[0].ID]
	case t.Op == term.OpApply || t.Op.IsArithmetic():
		c.Opaque = append(c.Opaque, t)
	case t.Op == term.OpIte:
		return c.choose(c.wires[t.Args[0].ID][0], c.wires[t.Args[1].ID], c.wires[t.Args[2].ID])
	case t.Sort.IsFloat() || len(t.Args) > 0 && t.Args[0].Sort.IsFloat():
		return c.encodeFloat(t)
	default:
		return c.encodeBitVec(t)
	}
	if t.Sort.IsFloat() {
		return c.freshFloat(t)
	}
	return c.fresh(t.Width())
}
