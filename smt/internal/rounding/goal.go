package rounding

import (
	"cmp"
	"math/bits"
	"slices"

	"fpverify/smt/internal/term"
)

// A node is a term of the goal, with what is worked out about it once for all cases.
type node struct {
	*term.Term
	index int
	args  []*node // of a conjunction, all its parts, the cheapest first
	cost  int
	// negates says that an OpWithSign gives its operand the opposite sign, whichever that is.
	negates bool
	// counted, if not nil, lists the conditions of which the node is the exact count, last first.
	counted []*node
	// cuts are the places at which a bit-vector input is taken apart, if it is never used whole.
	cuts      []int
	usedWhole bool
	// maybeInteger marks a float that is compared with its own rounding to an integer.
	maybeInteger bool
}

// compile returns the nodes of the conditions' terms, arguments first, and the conditions' own.
func compile(b *term.Builder, conditions []*term.Term) (all, roots []*node) {
	nodes := map[*term.Term]*node{}
	for i, t := range b.Cone(conditions...) {
		n := &node{Term: t, index: i}
		dearest := 0
		for _, arg := range t.Args {
			parts := []*node{nodes[arg]}
			if n.isConjunction() && parts[0].isConjunction() {
				parts = parts[0].args
			}
			for _, part := range parts {
				if !n.isConjunction() || !slices.Contains(n.args, part) {
					n.args = append(n.args, part)
				}
			}
			dearest = max(dearest, nodes[arg].cost)
		}
		n.counted = n.count()
		if n.cost = dearest + n.ownCost(); n.isConjunction() {
			slices.SortStableFunc(n.args, func(x, y *node) int { return cmp.Compare(x.cost, y.cost) })
		}
		n.negates = t.Op == term.OpWithSign && !t.Args[1].IsConst() && t.Args[1] == b.Not(b.Sign(t.Args[0]))
		n.noteUses()
		nodes[t], all = n, append(all, n)
	}
	for _, t := range conditions {
		roots = append(roots, nodes[t])
	}
	return all, roots
}

// noteUses tells n's operands how they are used. That only picks the unknowns that stand for an input.
func (n *node) noteUses() {
	for i, arg := range n.args {
		if arg.isInput() {
			cuts := n.fieldsOf(i)
			arg.cuts, arg.usedWhole = append(arg.cuts, cuts...), arg.usedWhole || cuts == nil
		}
		if n.Op == term.OpFLess || n.Op == term.OpEq {
			if rounded, x := arg.unsigned(), n.args[1-i].unsigned(); rounded.Op == term.OpRound && rounded.args[0].unsigned() == x {
				x.maybeInteger = true
			}
		}
	}
}

// fieldsOf returns the places at which n cuts the bits of an operand, or nil if it needs them all.
func (n *node) fieldsOf(operand int) (cuts []int) {
	other := n.args[len(n.args)-1-operand]
	switch {
	case n.Op == term.OpExtract:
		return []int{int(n.Param), int(n.Param) + n.Width()}
	case !other.IsConst():
	case n.Op == term.OpLShr && operand == 0, n.Op == term.OpAShr && operand == 0:
		return []int{other.Value.Small(n.Width())}
	case n.Op == term.OpShl && operand == 0:
		return []int{n.Width() - other.Value.Small(n.Width())}
	case n.Op == term.OpAnd:
		for i := 1; i < n.Width(); i++ {
			if other.Value.Bit(i) != other.Value.Bit(i-1) {
				cuts = append(cuts, i)
			}
		}
	}
	return cuts
}

func (n *node) unsigned() *node {
	for n.Op == term.OpWithSign {
		n = n.args[0]
	}
	return n
}

func (n *node) isConjunction() bool { return n.Op == term.OpAnd && n.Sort == term.Bool }

// count returns the conditions that n adds up without wrapping, as a population count does, or nil.
func (n *node) count() []*node {
	widens := n.Op == term.OpConcat && n.args[0].IsZero()
	switch {
	case widens && n.args[1].Sort == term.Bool:
		return n.args[1:]
	case widens:
		return n.args[1].counted
	case n.Op == term.OpAdd && n.args[0].counted != nil && n.args[1].counted != nil:
		all := slices.Concat(n.args[0].counted, n.args[1].counted)
		if bits.Len(uint(len(all))) <= n.Width() {
			slices.SortFunc(all, func(x, y *node) int { return cmp.Compare(y.ID, x.ID) })
			return all
		}
	}
	return nil
}

// multiplies reports whether n multiplies or divides by something that is not constant.
func (n *node) multiplies() bool {
	switch n.Op {
	case term.OpMul, term.OpUDiv, term.OpURem, term.OpFMul, term.OpFDiv, term.OpFMA, term.OpFMod, term.OpRemainder:
		return !n.args[1].IsConst()
	}
	return n.Op == term.OpSqrt
}

// ownCost ranks operations by the cases that they make, so that assumptions narrow the inputs
// before any arithmetic is split.
func (n *node) ownCost() int {
	switch t := n.Term; {
	case n.counted != nil, t.IsExtension(), t.Op == term.OpNot, t.Op == term.OpAnd && t.Sort == term.Bool, len(t.Args) == 0:
		return 0
	case t.Op.IsArithmetic(), t.Op == term.OpUDiv, t.Op == term.OpURem:
		return 100
	case t.Op == term.OpToBits:
		return 10
	case t.Op == term.OpClass, t.Op == term.OpWithSign:
		return 1
	case t.Args[len(t.Args)-1].IsConst() || t.Args[0].IsConst():
		return 2
	}
	return 20
}
