package sat

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
)

// wire is a literal with what it should mean, kept apart from the solver's gates.
type wire struct {
	lit   Lit
	table *big.Int // its value under each input, if there are few enough
	term  string   // in SMT-LIB
}

// randomCircuit builds the same circuit in a solver, as truth tables and in SMT-LIB.
type randomCircuit struct {
	*Solver
	rng    *rand.Rand
	inputs []wire
	wires  []wire
	all    *big.Int // the table of True
	script strings.Builder
}

const tabledInputs = 12

func newRandomCircuit(s *Solver, rng *rand.Rand, inputs int) *randomCircuit {
	s.Reset()
	rows := 0
	if inputs <= tabledInputs {
		rows = 1 << inputs
	}
	c := &randomCircuit{Solver: s, rng: rng, all: new(big.Int).Lsh(big.NewInt(1), uint(rows))}
	c.all.Sub(c.all, big.NewInt(1))
	c.wires = []wire{{False, new(big.Int), "false"}}
	for i := range inputs {
		w := wire{s.Var(), new(big.Int), fmt.Sprint("x", i)}
		for row := range rows {
			w.table.SetBit(w.table, row, uint(row>>i&1))
		}
		fmt.Fprintf(&c.script, "(declare-const %s Bool)\n", w.term)
		c.inputs, c.wires = append(c.inputs, w), append(c.wires, w)
	}
	return c
}

func (c *randomCircuit) pick() wire {
	from := c.wires
	if c.rng.IntN(2) == 0 { // so that operands often meet again
		from = from[max(len(from)-6, 0):]
	}
	w := from[c.rng.IntN(len(from))]
	if c.rng.IntN(2) == 0 {
		return c.not(w)
	}
	return w
}

func (c *randomCircuit) addGate() wire {
	x, y, z := c.pick(), c.pick(), c.pick()
	both := func(a, b *big.Int) *big.Int { return new(big.Int).And(a, b) }
	either := func(a, b *big.Int) *big.Int { return new(big.Int).Or(a, b) }
	var w wire
	switch c.rng.IntN(9) {
	case 0, 1:
		w = wire{c.And(x.lit, y.lit), both(x.table, y.table), "(and X Y)"}
	case 2:
		w = wire{c.Or(x.lit, y.lit), either(x.table, y.table), "(or X Y)"}
	case 3, 4:
		w = wire{c.Xor(x.lit, y.lit), new(big.Int).Xor(x.table, y.table), "(xor X Y)"}
	case 5:
		w = wire{c.Ite(x.lit, y.lit, z.lit), either(both(x.table, y.table), new(big.Int).AndNot(z.table, x.table)), "(ite X Y Z)"}
	case 6:
		w = wire{c.Majority(x.lit, y.lit, z.lit), either(both(x.table, y.table), both(z.table, either(x.table, y.table))), "(ite X (or Y Z) (and Y Z))"}
	case 7:
		w = wire{c.AndAll([]Lit{x.lit, y.lit, z.lit}), both(x.table, both(y.table, z.table)), "(and X Y Z)"}
	case 8:
		w = wire{c.OrAll([]Lit{x.lit, y.lit, z.lit}), either(x.table, either(y.table, z.table)), "(or X Y Z)"}
	}
	body := strings.NewReplacer("X", x.term, "Y", y.term, "Z", z.term).Replace(w.term)
	w.term = fmt.Sprint("g", len(c.wires))
	fmt.Fprintf(&c.script, "(declare-const %s Bool)(assert (= %[1]s %s))\n", w.term, body)
	c.wires = append(c.wires, w)
	return w
}

// assertClause asserts that one of three wires holds, and returns where that is so.
func (c *randomCircuit) assertClause() *big.Int {
	lits, terms, table := make([]Lit, 3), make([]string, 3), new(big.Int)
	for i := range lits {
		w := c.wires[c.rng.IntN(len(c.wires))]
		if c.rng.IntN(2) == 0 {
			w = c.not(w)
		}
		lits[i], terms[i] = w.lit, w.term
		table.Or(table, w.table)
	}
	c.Assert(c.OrAll(lits))
	fmt.Fprintf(&c.script, "(assert (or %s))\n", strings.Join(terms, " "))
	return table
}

func (c *randomCircuit) not(w wire) wire {
	return wire{w.lit.Not(), new(big.Int).Xor(w.table, c.all), "(not " + w.term + ")"}
}

// row returns the model's place in the truth tables.
func (c *randomCircuit) row() int {
	row := 0
	for i, w := range c.inputs {
		if c.Value(w.lit) {
			row |= 1 << i
		}
	}
	return row
}
