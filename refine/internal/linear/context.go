// Package linear proves facts about addresses and counters without bit-blasting them, and simplifies
// terms by such facts.
//
// A bit-vector is read as an integer that is linear piece by piece, with its wrapping made explicit.
// Whatever is not linear stands for any value, so a proof is sound and a failure shows nothing.
package linear

import (
	"slices"

	"fpverify/smt"
)

// A Context holds facts. They can be added to, but not taken back.
type Context struct {
	*solver
	b *smt.Builder

	conditions   map[*smt.Term]literal
	residues     map[*smt.Term]number
	leaves       map[*smt.Term]bool
	applications map[*smt.Function][]*smt.Term
	// unconnected are the leaves that may have a simpler form, which Connect has not yet sought.
	unconnected []*smt.Term
	// selections is how many more equations may be split by the arms of their operands.
	selections int
	// offsets are read as signed numbers. inexact is set once an operation has been taken for any value.
	offsets, hidden map[*smt.Term]bool
	inexact         bool

	simplifier
}

// New returns a context with the facts.
func New(b *smt.Builder, facts ...*smt.Term) *Context {
	const selections = 20_000
	c := &Context{
		solver: newSolver(), b: b, selections: selections,
		conditions: map[*smt.Term]literal{}, residues: map[*smt.Term]number{}, leaves: map[*smt.Term]bool{},
		applications: map[*smt.Function][]*smt.Term{},
	}
	c.Assume(facts...)
	return c
}

// TakeAsSigned says which variables are mostly compared as signed numbers, which spares cases.
func (c *Context) TakeAsSigned(offsets map[*smt.Term]bool) { c.offsets = offsets }

// Hide has some terms stand for any value, which spares the cases in them. It comes before the facts.
func (c *Context) Hide(terms map[*smt.Term]bool) { c.hidden = terms }

// Assume adds facts. Those that come first make the later ones cheaper to read.
func (c *Context) Assume(facts ...*smt.Term) {
	for _, fact := range facts {
		c.assume(fact)
	}
	c.restart()
}

func (c *Context) assume(fact *smt.Term) {
	if fact.Op == smt.OpAnd && !c.hidden[fact] {
		if _, read := c.conditions[fact]; !read {
			c.assume(fact.Args[0])
			c.assume(fact.Args[1])
		}
	}
	c.assert(c.condition(fact))
}

// Equate has Simplify put one term in the place of an application that the facts make equal to it. It
// must come before that application is simplified.
func (c *Context) Equate(application, term *smt.Term) {
	if application.Op == smt.OpApply {
		simple := c.Simplify(term)
		c.simplified[c.rebuilt(application)], c.equated[c.rebuilt(application)] = simple, simple
	}
}

// Connect lets what the facts say of the contents of an address hold at each address that equals it, and what
// they say of a term hold of the equal one that normal makes of it.
func (c *Context) Connect(normal func(*smt.Term) *smt.Term) {
	for given := len(c.unconnected); len(c.unconnected) > 0; c.unconnected, given = c.unconnected[1:], given-1 {
		leaf := c.unconnected[0]
		simple := c.rebuilt(leaf)
		if given > 0 { // the leaves that this makes are normal already
			simple = normal(simple)
		}
		if simple != leaf {
			c.link(leaf, simple)
		}
	}
}

// Proves reports whether the facts are found to imply a condition.
func (c *Context) Proves(cond *smt.Term) bool { return c.proves(c.condition(cond)) }

// Refutes reports whether an arithmetic condition has been seen to fail where the facts seem to hold, so
// that no other prover need be asked.
func (c *Context) Refutes(cond *smt.Term) bool {
	l := c.condition(cond)
	return !c.inexact && c.IsArithmetic(cond) && slices.ContainsFunc(c.models, func(m *model) bool { return !c.holdsIn(m, l) })
}

// Absurd reports whether the facts are found to contradict each other.
func (c *Context) Absurd() bool { return c.proves(never) }

// DrawOn has the questions take their work from a stock that others share. Once it is gone, only what
// needs no search is proved.
func (c *Context) DrawOn(stock *int) { c.stock = stock }
