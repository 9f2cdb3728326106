package linear

import (
	"math/bits"
	"slices"

	"fpverify/smt"
)

func isInteger(t *smt.Term) bool { return !t.Sort.IsFloat() && t.Width() <= maxWidth }

// unlessTooLarge returns what read gives, or nothing if that passes a limit.
func unlessTooLarge[T any](read func() (T, bool)) (result T, ok bool) {
	defer func() {
		if fault := recover(); fault != nil && fault != (tooLarge{}) {
			panic(fault)
		}
	}()
	return read()
}

// condition returns the literal of a Boolean term.
func (c *Context) condition(t *smt.Term) literal {
	l, known := c.conditions[t]
	if !known {
		if l, known = unlessTooLarge(func() (literal, bool) { return c.readCondition(t) }); known {
			c.conditions[t] = l
		} else if simpler := c.simplified[t]; simpler != nil && simpler != t {
			l = c.condition(simpler)
		} else {
			l = c.newNode(&node{})
			c.conditions[t] = l
			c.addLeaf(t)
		}
	}
	return c.settled(l)
}

func (c *Context) readCondition(t *smt.Term) (literal, bool) {
	if t.IsConst() {
		return literal(1 - t.Value.Lo), true
	}
	if c.hidden[t] {
		return never, false
	}
	switch t.Op {
	case smt.OpNot:
		return c.condition(t.Args[0]).not(), true
	case smt.OpAnd:
		if first := c.condition(t.Args[0]); first != never {
			return c.and(first, c.condition(t.Args[1])), true
		}
		return never, true
	case smt.OpXor, smt.OpAdd, smt.OpSub:
		return c.same(c.condition(t.Args[0]), c.condition(t.Args[1])).not(), true
	case smt.OpIte:
		return c.ite(c.condition(t.Args[0]), c.condition(t.Args[1]), c.condition(t.Args[2])), true
	case smt.OpEq:
		return c.equal(t.Args[0], t.Args[1])
	case smt.OpULess, smt.OpSLess:
		read := c.unsigned
		if t.Op == smt.OpSLess {
			read = c.signed
		}
		if isInteger(t.Args[0]) {
			return c.where(c.sum(read(t.Args[1]), -1, read(t.Args[0])), c.atMostZero).not(), true
		}
	case smt.OpExtract:
		if x, bit := t.Args[0], int(t.Param); isInteger(x) && (x.Op != smt.OpApply || bit == x.Width()-1 || bit < 4) {
			low := c.wrapped(c.residue(x), bit+1, integer{})
			return c.where(low, func(f form) literal { return c.atMostZero(f.shifted(small(1).minus(power(bit)))) }).not(), true
		}
	}
	return never, false
}

// equal reads an equation. One between selections is a selection between equations, whatever the sort.
func (c *Context) equal(x, y *smt.Term) (literal, bool) {
	if x.Sort == smt.Bool {
		return c.same(c.condition(x), c.condition(y)), true
	}
	selects := func(t *smt.Term) bool { return t.Op == smt.OpIte && !c.hidden[t] }
	if selects(y) && (!selects(x) || y.ID > x.ID) {
		x, y = y, x
	}
	if selects(x) && c.selections > 0 {
		c.selections--
		switch cond := c.condition(x.Args[0]); cond {
		case always, never:
			return c.condition(c.b.Eq(x.Args[1+cond], y)), true
		default:
			return c.ite(cond, c.condition(c.b.Eq(x.Args[1], y)), c.condition(c.b.Eq(x.Args[2], y))), true
		}
	}
	// The payloads of NaNs are never counted with, and would only weigh on the tableau. The sizes of objects are.
	isProperty := x.Op == smt.OpApply && len(x.Args) == 1 && isOfObject(x)
	if !isInteger(x) || !isProperty && x.Width()%8 != 0 && x.Width() > 8 && (x.Width()%8 > 2 || isMoved(x) || isMoved(y)) {
		return never, false
	}
	return c.divisible(c.sum(c.residue(x), -1, c.residue(y)), x.Width()), true
}

func (c *Context) unsigned(t *smt.Term) number { return c.wrapped(c.residue(t), t.Width(), integer{}) }

func (c *Context) signed(t *smt.Term) number {
	return c.wrapped(c.residue(t), t.Width(), power(t.Width()-1).neg())
}

// residue returns a number that is congruent to a bit-vector modulo 2^width.
func (c *Context) residue(t *smt.Term) number {
	n, known := c.residues[t]
	switch {
	case known:
		return n
	case t.IsConst() && t.Width() <= 64:
		return constant(integer{t.Value.Lo}.centred(t.Width()))
	case t.IsConst():
		return constant(fromBig(t.Value.Signed(t.Width())))
	case t.Sort == smt.Bool:
		return c.choice(c.condition(t), constant(small(1)), constant(integer{}))
	}
	if n, known = unlessTooLarge(func() (number, bool) { n := c.readNumber(t); return n, n != nil }); known {
		c.residues[t] = n
		return n
	}
	if simpler := c.simplified[t]; simpler != nil && simpler != t {
		return c.residue(simpler)
	}
	id, width, least := len(c.variables), t.Width(), integer{}
	if c.offsets[t] || c.hidden[t] && width == 64 {
		least = power(width - 1).neg()
	}
	n = plain(single(c.newVariable(least, least.plus(power(width)).minus(small(1)), 0, func(m *model) integer {
		return integer{m.noise(id) & (1<<min(width-1, 12) - 1)}
	})))
	c.residues[t] = n
	c.addLeaf(t)
	return n
}

// readNumber returns nil for an operation that is not linear.
func (c *Context) readNumber(t *smt.Term) number {
	if t.Op == smt.OpVar || t.Op == smt.OpApply || c.hidden[t] || slices.ContainsFunc(t.Args, func(x *smt.Term) bool { return !isInteger(x) }) {
		return nil
	}
	x, y, width := t.Args[0], t.Args[len(t.Args)-1], t.Width()
	switch t.Op {
	case smt.OpIte:
		cond := c.condition(x)
		if cond == always || cond == never {
			return c.residue(t.Args[1+cond])
		}
		return c.choice(cond, c.residue(t.Args[1]), c.residue(y))
	case smt.OpNot:
		return c.sum(constant(small(-1)), -1, c.residue(x))
	case smt.OpAdd:
		return c.sum(c.residue(x), 1, c.residue(y))
	case smt.OpSub:
		return c.sum(c.residue(x), -1, c.residue(y))
	case smt.OpMul:
		return c.times(c.residue(x), c.residue(y), width)
	case smt.OpSExt:
		return c.signed(x)
	case smt.OpConcat:
		return c.sum(c.unsigned(y), 1, c.times(c.residue(x), constant(power(y.Width())), width))
	case smt.OpExtract:
		if t.Param == 0 {
			return c.residue(x)
		}
		return c.shiftedRight(c.wrapped(c.residue(x), int(t.Param)+width, integer{}), int(t.Param))
	}
	if y.IsConst() {
		return c.withConstant(t, x, y.Value)
	}
	return nil
}

func (c *Context) withConstant(t, x *smt.Term, k smt.Value) number {
	width := t.Width()
	amount := k.Small(width)
	switch t.Op {
	case smt.OpAnd:
		return c.masked(x, k)
	case smt.OpXor:
		return c.sum(c.sum(c.residue(x), 1, c.residue(t.Args[1])), -2, c.masked(x, k))
	case smt.OpShl:
		return c.times(c.residue(x), constant(power(amount)), width)
	case smt.OpLShr, smt.OpAShr:
		if amount == 0 || amount == width {
			return nil
		}
		whole, start := c.residue(x), integer{}
		if x.Op == smt.OpShl && x.Args[1].IsConst() && x.Args[1].Value.Small(width) <= amount {
			// The two shifts pick some bits out.
			left := x.Args[1].Value.Small(width)
			whole, width, amount = c.residue(x.Args[0]), width-left, amount-left
		}
		if t.Op == smt.OpAShr {
			start = power(width - 1).neg()
		}
		if amount == 0 {
			return c.wrapped(whole, width, start)
		}
		return c.shiftedRight(c.wrapped(whole, width, start), amount)
	case smt.OpUDiv, smt.OpURem:
		divisor := k.Small(1 << 30)
		switch shift := bits.TrailingZeros(uint(divisor)); {
		case divisor == 1 && t.Op == smt.OpUDiv:
			return c.residue(x)
		case divisor < 2 || divisor == 1<<30:
		case divisor == 1<<shift && t.Op == smt.OpURem:
			return c.wrapped(c.residue(x), shift, integer{})
		case divisor == 1<<shift:
			return c.shiftedRight(c.unsigned(x), shift)
		default:
			return c.each(c.unsigned(x), func(f form) number {
				if t.Op == smt.OpURem {
					return plain(f.plus(-int64(divisor), c.quotient(f, int64(divisor))))
				}
				return plain(c.quotient(f, int64(divisor)))
			})
		}
	}
	return nil
}

// masked returns x & mask as a difference of remainders for each run of ones.
func (c *Context) masked(x *smt.Term, mask smt.Value) number {
	const mostEdges = 4
	n, edges := constant(integer{}), 0
	for i := 1; i < x.Width(); i++ {
		if mask.Bit(i) == mask.Bit(i-1) {
			continue
		}
		if edges++; edges > mostEdges {
			panic(tooLarge{})
		}
		sign := int64(1)
		if mask.Bit(i) {
			sign = -1
		}
		n = c.sum(n, sign, c.wrapped(c.residue(x), i, integer{}))
	}
	if mask.Bit(x.Width() - 1) {
		n = c.sum(n, 1, c.residue(x))
	}
	return n
}

// addLeaf states what is known of a term that stands for itself.
func (c *Context) addLeaf(t *smt.Term) {
	c.leaves[t], c.inexact = true, c.inexact || t.Op != smt.OpVar && t.Op != smt.OpApply
	if len(t.Args) > 0 && (t.Op != smt.OpApply || !isOfObject(t)) {
		c.unconnected = append(c.unconnected, t)
	}
	b := c.b
	switch t.Op {
	case smt.OpAnd:
		c.assume(b.And(b.ULessEq(t, t.Args[0]), b.ULessEq(t, t.Args[1])))
	case smt.OpLShr:
		c.assume(b.ULessEq(t, t.Args[0]))
	case smt.OpUDiv:
		c.assume(b.Or(b.IsZero(t.Args[1]), b.ULessEq(t, t.Args[0])))
	case smt.OpURem:
		c.assume(b.And(b.ULessEq(t, t.Args[0]), b.Or(b.IsZero(t.Args[1]), b.ULess(t, t.Args[1]))))
	case smt.OpApply:
		// Equal arguments give equal results. That is worth stating for the properties of objects.
		const mostCompared = 12
		if len(t.Args) != 1 || !isOfObject(t) {
			return
		}
		earlier := c.applications[t.Func]
		c.applications[t.Func] = append(earlier, t)
		for _, other := range earlier[:min(len(earlier), mostCompared)] {
			c.assume(b.Implies(b.Eq(t.Args[0], other.Args[0]), b.Eq(t, other)))
		}
	}
}

// isOfObject reports whether an application has at most one argument, which may number an object.
func isOfObject(t *smt.Term) bool {
	const objectBits = 32
	return len(t.Args) == 0 || len(t.Args) == 1 && isInteger(t.Args[0]) && t.Args[0].Width() <= objectBits
}

// isMoved reports whether bits are only handed on.
func isMoved(t *smt.Term) bool {
	return t.Op == smt.OpVar || t.Op == smt.OpApply || t.Op == smt.OpExtract && isMoved(t.Args[0])
}
