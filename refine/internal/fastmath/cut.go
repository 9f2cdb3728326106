package fastmath

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/refine/internal/algebra"
	"fpverify/semantics"
	"fpverify/smt"
)

// A depth says how far below its root an expression of the source reaches.
type depth uint8

const (
	changed      depth = iota // the operations that the target no longer has
	allFlagged                // and the flagged ones that it has
	allFeeding                // and the unflagged ones that it has, where they feed a flagged one
	noneAbsorbed              // only flagged ones that it no longer has
)

// A cut is the part of the source, below one root, that a flag lets be read as real arithmetic.
type cut struct {
	*reader
	licence ir.Flags
	depth   depth
	// lenient opens every operation and fence, and notes the flags that this lacks.
	lenient bool
	// split opens selects. undecided is the condition of one that no case has settled yet.
	split     bool
	undecided *smt.Term

	root       *algebra.Expr
	operations []*semantics.Origin
	// licensed holds the operations that have the flag or feed one that has, and for the latter that one.
	licensed map[*semantics.Origin]*semantics.Origin
}

// read fills in the cut below a root, and reports whether that has an expression.
func (c *cut) read(p *Pair, root semantics.Lane, cases map[*smt.Term]bool) bool {
	c.reader = &reader{
		Pair: p, cases: cases, atoms: &atomSet{byKey: map[*smt.Term]*atom{}, eitherZero: root.Origin().Instr.Flags&ir.NSZ != 0},
		opened: map[*semantics.Origin]bool{}, done: map[*semantics.Origin]*algebra.Expr{},
	}
	c.licensed = map[*semantics.Origin]*semantics.Origin{}
	c.open(root.Origin(), nil, 0)
	if c.undecided == nil {
		c.root = c.operation(root, root.Origin())
		c.done[root.Origin()] = c.root
	}
	return c.root != nil
}

func (c *cut) has(o *semantics.Origin) bool { return o.Instr.Flags&c.licence != 0 }

// open adds an operation, which feeds user, and what may be read below it.
func (c *cut) open(o, user *semantics.Origin, level int) {
	if rounds(o) {
		if c.licensed[o] == nil && c.has(o) {
			c.licensed[o] = o
		} else if c.licensed[o] == nil && user != nil && c.absorbs && c.has(user) {
			c.licensed[o] = user
		}
		user, level = o, level+1
	}
	if c.opened[o] {
		return
	}
	c.opened[o], c.operations = true, append(c.operations, o)
	operands := o.Operands
	if o.Op == "select" {
		if holds, _ := c.decided(o.Cond); holds {
			operands = operands[:1]
		} else {
			operands = operands[1:]
		}
	}
	for _, x := range operands {
		if x.IsFloat() && x.Origin() != nil && !x.Term.IsConst() && c.opens(x, user, level) {
			c.open(x.Origin(), user, level)
		}
	}
}

// opens reports whether an operand of user, that many rounding operations below the root, is read.
func (c *cut) opens(x semantics.Lane, user *semantics.Origin, level int) bool {
	o := x.Origin()
	switch {
	case isExact(o):
		return true
	case o.Op == fence:
		return c.lenient && (c.depth == allFeeding || !c.survives(x))
	case isConversion(o):
		mayRound := o.Operands[0].Type.Bits > x.Term.Format().Prec
		return x.Type.Bits <= maxExponentBits && (c.absorbs || c.lenient || !mayRound || c.licence == ir.AFn) && (c.depth == allFeeding || c.depth != noneAbsorbed && !c.survives(x))
	case o.Op == "select":
		if !c.split || c.depth != allFeeding && c.survives(x) {
			return false
		}
		_, known := c.decided(o.Cond)
		if !known && c.undecided == nil {
			c.undecided, _ = c.condition(o.Cond)
		}
		return known
	case !rounds(o) || c.licence == ir.AFn || c.licence != ir.Reassoc && level > 1:
		return false
	case c.has(o):
		return c.depth == allFlagged || c.depth == allFeeding || !c.survives(x)
	}
	return (c.lenient || c.absorbs && c.has(user)) && (c.depth == allFeeding || c.depth != noneAbsorbed && !c.survives(x))
}

// rootFlags returns those of the root, and the nnan, ninf and nsz of its users if they only negate it.
func (c *cut) rootFlags() ir.Flags {
	root, common := c.operations[0], ir.ValueFlags
	for _, user := range c.usersOf(root) {
		if common &= user.Flags; user.Op != "fneg" {
			common = 0
		}
	}
	if len(c.usersOf(root)) == 0 {
		return root.Instr.Flags
	}
	return root.Instr.Flags | common
}

// mayLackNothing reports whether an exact step could first give the cut what it seems to lack: a
// constant is folded, or a negation hands its flag down.
func (c *cut) mayLackNothing() bool {
	return slices.ContainsFunc(c.operations, func(o *semantics.Origin) bool {
		isConstant := !slices.ContainsFunc(o.Operands, func(x semantics.Lane) bool { return !x.Term.IsConst() })
		below := o.Operands[0].Origin()
		return isConstant || c.absorbs && o.Op == "fneg" && c.has(o) && c.opened[below] && rounds(below) && c.licensed[below] == nil
	})
}

// flags returns those that any operation of the cut has.
func (c *cut) flags() ir.Flags {
	all := c.rootFlags()
	for _, o := range c.operations {
		if o.Instr != nil {
			all |= o.Instr.Flags
		}
	}
	return all
}

// absorptions describes each unflagged operation that a flagged one takes in.
func (c *cut) absorptions() (all []string) {
	for _, o := range c.operations {
		if user := c.licensed[o]; user != nil && user != o {
			all = append(all, fmt.Sprintf("%s may absorb its operand %s, which lacks %s", user.Instr.Ref(), o.Instr.Ref(), c.licence))
		}
	}
	return all
}

// lacks describes what the cut would need to give a rewriting with these flags.
func (c *cut) lacks(needs ir.Flags) (all []string) {
	for _, o := range c.operations {
		switch {
		case o.Op == fence:
			all = append(all, "no fence at "+o.Instr.Ref())
		case rounds(o) && c.licensed[o] == nil && needs&c.licence != 0:
			all = append(all, fmt.Sprintf("%s on %s", c.licence, o.Instr.Ref()))
		}
	}
	if missing := needs &^ c.licence &^ c.flags(); missing != 0 {
		all = append(all, fmt.Sprintf("%s on %s", missing, c.operations[0].Instr.Ref()))
	}
	return all
}
