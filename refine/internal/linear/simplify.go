package linear

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/smt"
)

// A simplifier holds the progress of Simplify under one set of facts.
type simplifier struct {
	simplified map[*smt.Term]*smt.Term
	// chosen lists, by sort, the terms that stand for all that equal them.
	chosen         map[smt.Sort][]choice
	representative map[*smt.Term]*smt.Term
	counts, pure   map[*smt.Term]bool
	equated        map[*smt.Term]*smt.Term
	// byArms lists selections by a hash of the values that they select from.
	byArms map[uint64][]*smt.Term
}

type choice struct {
	term *smt.Term
	number
}

func (c *Context) restart() {
	c.simplifier = simplifier{map[*smt.Term]*smt.Term{}, map[smt.Sort][]choice{}, map[*smt.Term]*smt.Term{}, map[*smt.Term]bool{}, map[*smt.Term]bool{}, map[*smt.Term]*smt.Term{}, map[uint64][]*smt.Term{}}
}

// Simplify returns a term that equals t wherever the facts hold. Conditions that they settle are
// gone, and addresses that they make equal are one term, as is then all that is loaded from there.
func (c *Context) Simplify(t *smt.Term) *smt.Term {
	if t.IsConst() {
		return t
	}
	simple := c.simplified[t]
	if simple == nil {
		if simple = c.known(t); simple == t && (t.Sort != smt.Bool || !c.IsArithmetic(t)) {
			simple = c.rebuilt(t)
		}
		if equal := c.equated[simple]; equal != nil {
			simple = equal
		}
		if simple.Sort == smt.Bool && c.simplified[simple] != simple {
			simple = c.decided(simple)
		}
		if c.leaves[t] && simple != t {
			c.link(t, simple)
		}
		if c.simplified[simple] == nil {
			c.simplified[simple] = simple
		}
		c.simplified[t] = simple
	}
	return simple
}

// known returns the constant that a condition has been found to be, or else the term.
func (c *Context) known(t *smt.Term) *smt.Term {
	if l, read := c.conditions[t]; read && (c.holds[l] || c.holds[l.not()]) {
		return c.b.Truth(c.holds[l])
	}
	return t
}

// link lets what is known of a leaf hold of its simpler form.
func (c *Context) link(leaf, simple *smt.Term) {
	if leaf.Sort == smt.Bool {
		c.assert(c.same(c.condition(leaf), c.condition(simple)))
	} else {
		c.assume(c.b.Eq(leaf, simple))
	}
}

func (c *Context) rebuilt(t *smt.Term) *smt.Term {
	if t.Op == smt.OpVar || c.hidden[t] {
		return t
	}
	b, args := c.b, make([]*smt.Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = c.Simplify(arg)
		switch {
		case t.Op == smt.OpIte && args[0].IsConst():
			return c.Simplify(t.Args[2-args[0].Value.Lo])
		case t.Op == smt.OpAnd && args[i] == b.False:
			return b.False
		}
	}
	for i, arg := range args {
		if hidesOperands(t, args) && arg.Sort != smt.Bool && isInteger(arg) {
			args[i] = c.canonical(arg)
		}
	}
	return c.reordered(c.exactly(b.Rebuild(t, args...)))
}

// reordered returns an earlier selection between the same values that is found to equal one, or else that
// one. Branches that become selects are tested in another order.
func (c *Context) reordered(t *smt.Term) *smt.Term {
	const mostArms, mostAsked = 8, 2
	if t.Op != smt.OpIte || t.Sort == smt.Bool || c.IsArithmetic(t) {
		return t
	}
	var arms []*smt.Term
	var hash uint64
	work := []*smt.Term{t}
	for i := 0; i < len(work) && i <= 2*mostArms; i++ {
		if x := work[i]; x.Op == smt.OpIte {
			work = append(work, x.Args[1:]...)
		} else if !slices.Contains(arms, x) {
			arms, hash = append(arms, x), hash+uint64(x.ID)*uint64(x.ID+1)*0x9e3779b97f4a7c15
		}
	}
	earlier := c.byArms[hash]
	if len(work) > 2*mostArms || slices.Contains(earlier, t) {
		return t
	}
	for _, other := range earlier[max(0, len(earlier)-mostAsked):] {
		if other.Sort == t.Sort && c.Proves(c.b.Eq(t, other)) {
			return other
		}
	}
	c.byArms[hash] = append(earlier, t)
	return t
}

// hidesOperands reports whether an operation gives one result only for the same terms.
func hidesOperands(t *smt.Term, args []*smt.Term) bool {
	switch t.Op {
	case smt.OpApply, smt.OpFromInt, smt.OpScale:
		return true
	case smt.OpAnd, smt.OpXor, smt.OpMul, smt.OpUDiv, smt.OpURem, smt.OpShl, smt.OpLShr, smt.OpAShr:
		return !args[1].IsConst() && t.Sort != smt.Bool
	}
	return false
}

// IsArithmetic reports whether a term is made of integers and conditions alone, in ways that are read
// exactly. Nothing is gained by simplifying the parts of such a condition.
func (c *Context) IsArithmetic(t *smt.Term) bool {
	pure, known := c.pure[t]
	if !known {
		if pure = isInteger(t) && !hidesOperands(t, t.Args); t.Op == smt.OpApply {
			pure = isInteger(t) && isOfObject(t)
		}
		pure = c.hidden[t] || pure && !slices.ContainsFunc(t.Args, func(arg *smt.Term) bool { return !c.IsArithmetic(arg) })
		c.pure[t] = pure
	}
	return pure
}

// counting reports whether a term reaches, by integer operations alone, a number that a fact or a
// question has spoken of.
func (c *Context) counting(t *smt.Term) bool {
	counts, known := c.counts[t]
	if !known && !t.IsConst() && isInteger(t) {
		_, counts = c.residues[t]
		counts = t.Sort != smt.Bool && (counts || t.Op != smt.OpApply && slices.ContainsFunc(t.Args, c.counting))
		c.counts[t] = counts
	}
	return counts
}

func (c *Context) isWorthAsking(t *smt.Term) bool {
	if (t.Op == smt.OpEq || t.Op == smt.OpULess || t.Op == smt.OpSLess) && t.Args[0].Width()%8 == 0 && slices.ContainsFunc(t.Args, c.counting) {
		return true
	}
	// Two places are one if their objects and their offsets are equal. A check of addresses rules out only both.
	if t.Op == smt.OpAnd && t.Args[0].Op == smt.OpEq && t.Args[1].Op == smt.OpEq && slices.ContainsFunc(t.Args, c.isWorthAsking) {
		return true
	}
	return !t.IsConst() && c.IsArithmetic(t) && (t.Op != smt.OpVar || c.leaves[t])
}

// decided returns a constant, or an earlier condition, that is found to equal one whose operands are simple.
func (c *Context) decided(t *smt.Term) *smt.Term {
	if t.Op == smt.OpNot {
		return c.b.Not(c.decided(t.Args[0]))
	}
	if t = c.known(t); !c.isWorthAsking(t) {
		return t
	}
	if same := c.representative[t]; same != nil {
		return same
	}
	var same *smt.Term
	switch l := c.condition(t); {
	case c.proves(l):
		same = c.b.True
	case c.proves(l.not()):
		same = c.b.False
	default:
		if same = c.equivalent(l); same == nil {
			same, c.chosen[smt.Bool] = t, append(c.chosen[smt.Bool], choice{t, number{{when: l}}})
		}
	}
	c.representative[t] = same
	return same
}

// equivalent returns an earlier condition, or its negation, that is found to equal a literal, or nil.
func (c *Context) equivalent(l literal) *smt.Term {
	if len(c.models) == 0 {
		return nil
	}
	tries := mostTries
	for _, other := range c.chosen[smt.Bool] {
		term, k := other.term, other.number[0].when
		flipped := c.holdsIn(c.models[0], l) != c.holdsIn(c.models[0], k)
		if slices.ContainsFunc(c.models, func(m *model) bool { return c.holdsIn(m, l) != c.holdsIn(m, k) != flipped }) {
			continue
		}
		if flipped {
			term, k = c.b.Not(term), k.not()
		}
		if c.proves(c.same(l, k)) {
			return term
		}
		if tries--; tries == 0 {
			break
		}
	}
	return nil
}

// mostTries limits the earlier terms that no model tells from a new one, and that are asked about.
const mostTries = 6

// canonical returns the first integer that was found to equal t.
func (c *Context) canonical(t *smt.Term) *smt.Term {
	if same := c.representative[t]; same != nil {
		return same
	}
	n, width, tries := c.residue(t), t.Width(), mostTries
	same := t
	if n.isConstant() {
		same = c.b.BigInt(n[0].constant.big(), width)
	}
	for _, other := range c.chosen[t.Sort] {
		if tries == 0 || slices.ContainsFunc(c.models, func(m *model) bool {
			return c.numberIn(m, n).minus(c.numberIn(m, other.number)).centred(width) != integer{}
		}) {
			continue
		}
		if tries--; c.Proves(c.b.Eq(t, other.term)) {
			c.representative[t] = other.term
			return other.term
		}
	}
	c.representative[t], c.chosen[t.Sort] = same, append(c.chosen[t.Sort], choice{same, n})
	return same
}

// exactly does floating-point operations on integers as integer operations, where they cannot round.
func (c *Context) exactly(t *smt.Term) *smt.Term {
	const width = 66
	b := c.b
	converts := func(x *smt.Term) bool { return x.Op == smt.OpFromInt && x.Args[0].Width() <= width }
	if len(t.Args) == 0 || t.Op == smt.OpApply {
		return t
	}
	if t.Op == smt.OpFromInt && t.Args[0].Width() < width && c.counting(t.Args[0]) {
		// Conversions of one number from different widths are one term.
		wide := c.canonical(b.SExt(t.Args[0], width))
		return b.FromInt(t.Format(), wide, t.Mode())
	}
	if !slices.ContainsFunc(t.Args, converts) || t.Op != smt.OpFAdd && t.Op != smt.OpFLess && t.Op != smt.OpToInt && t.Op != smt.OpEq && t.Op != smt.OpRound {
		return t
	}
	f := t.Args[0].Format()
	limit := b.Const(smt.BitVec(width), smt.Value{}.WithBit(min(f.Prec, f.Bias(), width-3)))
	exact := func(n *smt.Term) bool { return c.Proves(b.And(b.SLessEq(b.Neg(limit), n), b.SLessEq(n, limit))) }
	var whole []*smt.Term
	for _, x := range t.Args {
		n := b.ToInt(x, width)
		if converts(x) {
			n = b.SExt(x.Args[0], width)
		} else if !x.IsConst() || b.FromInt(f, n, softfloat.NearestEven) != x {
			return t
		}
		if whole = append(whole, n); !exact(n) {
			return t
		}
	}
	switch {
	case t.Op == smt.OpRound:
		return t.Args[0]
	case t.Op == smt.OpFLess:
		return b.SLess(whole[0], whole[1])
	case t.Op == smt.OpEq:
		return b.Eq(whole[0], whole[1])
	case t.Op == smt.OpToInt && c.Proves(b.Eq(b.SExt(b.SExt(whole[0], t.Width()), width), whole[0])):
		return b.SExt(whole[0], t.Width())
	case t.Op == smt.OpFAdd && t.Mode() != softfloat.Downward && exact(b.Add(whole[0], whole[1])):
		return b.FromInt(f, c.canonical(b.Add(whole[0], whole[1])), softfloat.NearestEven)
	}
	return t
}
