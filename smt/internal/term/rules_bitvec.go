package term

// x & 0, x & ~0, x ^ 0, x ^ ~0, x + 0, x - 0, x * 0, x * 1, and shifts by 0.
func neutralOperand(b *Builder, t *Term) *Term {
	x, c := t.Args[0], t.Args[1]
	switch {
	case c.IsZero() && (t.Op == OpAnd || t.Op == OpMul):
		return c
	case c.IsZero(), t.Op == OpAnd && c.IsOnes(), t.Op == OpMul && c.IsConst() && c.Value == Uint(1):
		return x
	case t.Op == OpXor && c.IsOnes():
		return b.Not(x)
	}
	return nil
}

// x ^ x, x - x, x < x.
func sameOperands(b *Builder, t *Term) *Term {
	if t.Args[0] != t.Args[1] {
		return nil
	}
	return b.Zero(t.Sort)
}

func opposite(x, y *Term) bool {
	return x.Op == OpNot && x.Args[0] == y || y.Op == OpNot && y.Args[0] == x
}

// x & ~x, x & (x & y), x & (~x & y), x & ~(~x & y), x & ~(x & y).
func absorption(b *Builder, t *Term) *Term {
	for side := range 2 {
		x, other := t.Args[side], t.Args[1-side]
		if opposite(x, other) {
			return b.Zero(t.Sort)
		}
		inner, negated := other, other.Op == OpNot
		if negated {
			inner = other.Args[0]
		}
		if inner.Op != OpAnd {
			continue
		}
		for i, part := range inner.Args {
			switch {
			case part == x && negated:
				return b.And(x, b.Not(inner.Args[1-i]))
			case part == x:
				return other
			case opposite(part, x) && negated:
				return x
			case opposite(part, x):
				return b.Zero(t.Sort)
			}
		}
	}
	return nil
}

// (x & y) | (x & ~y) = x, as where two branches meet.
func bothBranches(b *Builder, t *Term) *Term {
	if t.Args[0].Op != OpNot || t.Args[1].Op != OpNot {
		return nil
	}
	left, right := t.Args[0].Args[0], t.Args[1].Args[0]
	if left.Op != OpAnd || right.Op != OpAnd {
		return nil
	}
	for i, x := range left.Args {
		for j, y := range right.Args {
			if x == y && opposite(left.Args[1-i], right.Args[1-j]) {
				return b.Not(x)
			}
		}
	}
	return nil
}

// ~x ^ y = ~(x ^ y), and x ^ (x ^ y) = y.
func xorCancels(b *Builder, t *Term) *Term {
	for side := range 2 {
		x, other := t.Args[side], t.Args[1-side]
		switch {
		case x.Op == OpNot:
			return b.Not(b.Xor(x.Args[0], other))
		case x.Op == OpXor && x.Args[0] == other:
			return x.Args[1]
		case x.Op == OpXor && x.Args[1] == other:
			return x.Args[0]
		}
	}
	return nil
}

// A choice between conditions, of which one is constant or the guard, is plain logic.
// Otherwise a negation moves out of its first arm.
func iteOfConditions(b *Builder, t *Term) *Term {
	c, x, y := t.Args[0], t.Args[1], t.Args[2]
	switch {
	case t.Sort != Bool:
	case x == b.True || x == c:
		return b.Or(c, y)
	case x == b.False:
		return b.And(b.Not(c), y)
	case y == b.False || y == c:
		return b.And(c, x)
	case y == b.True:
		return b.Implies(c, x)
	case opposite(x, y):
		return b.Xor(c, y)
	case x.Op == OpNot:
		return b.Not(b.Ite(c, x.Args[0], b.Not(y)))
	}
	return nil
}

// The guard is not negated, and an arm does not test it again.
func iteKnowsItsCondition(b *Builder, t *Term) *Term {
	c, x, y := t.Args[0], t.Args[1], t.Args[2]
	switch {
	case c.Op == OpNot:
		return b.Ite(c.Args[0], y, x)
	case x.Op == OpIte && x.Args[0] == c:
		return b.Ite(c, x.Args[1], y)
	case y.Op == OpIte && y.Args[0] == c:
		return b.Ite(c, x, y.Args[2])
	}
	return nil
}

// Equality of conditions is the negation of their difference.
func equalConditions(b *Builder, t *Term) *Term {
	if x, y := t.Args[0], t.Args[1]; x.Sort == Bool {
		return b.Not(b.Xor(x, y))
	}
	return nil
}

// f(c ? k1 : k2) = c ? f(k1) : f(k2), for constants.
func intoConstantArms(b *Builder, t *Term) *Term {
	choice := t.Args[0]
	if choice.Op != OpIte || !choice.Args[1].IsConst() || !choice.Args[2].IsConst() || len(t.Args) > 1 && !t.Args[1].IsConst() {
		return nil
	}
	on := func(arm *Term) *Term { return b.Rebuild(t, append([]*Term{arm}, t.Args[1:]...)...) }
	return b.Ite(choice.Args[0], on(choice.Args[1]), on(choice.Args[2]))
}

// splitOffset returns a base and a constant whose sum is x.
func (b *Builder) splitOffset(x *Term) (base, offset *Term) {
	if x.Op == OpAdd && x.Args[1].IsConst() {
		return x.Args[0], x.Args[1]
	}
	return x, b.Zero(x.Sort)
}

// Constants that are added gather at the root, where two sums on one base can be compared.
func constantOffsets(b *Builder, t *Term) *Term {
	if t.Args[0].Op != OpAdd && t.Args[1].Op != OpAdd && (t.Op != OpSub || !t.Args[1].IsConst()) {
		return nil
	}
	x, j := b.splitOffset(t.Args[0])
	y, k := b.splitOffset(t.Args[1])
	switch {
	case t.Op == OpAdd && y.IsConst():
		return b.Add(x, b.Add(j, y))
	case t.Op == OpSub && y.IsConst():
		return b.Add(x, b.Sub(j, y))
	case t.Op != OpAdd && x == y:
		return b.Rebuild(t, j, k)
	}
	return nil
}

// Bits that lie within one operand of an extract, a concatenation, a shift or an extension come from it.
func extractAPart(b *Builder, t *Term) *Term {
	x, low, width := t.Args[0], int(t.Param), t.Width()
	switch x.Op {
	case OpExtract:
		return b.Extract(x.Args[0], low+int(x.Param), width)
	case OpLShr:
		if by := x.Args[1]; by.IsConst() && low+width+by.Value.Small(x.Width()) <= x.Width() {
			return b.Extract(x.Args[0], low+int(by.Value.Lo), width)
		}
	case OpSExt:
		if inner := x.Args[0]; low+width <= inner.Width() {
			return b.Extract(inner, low, width)
		} else if low == 0 {
			return b.SExt(inner, width)
		}
	case OpConcat:
		high, rest := x.Args[0], x.Args[1]
		switch split := rest.Width(); {
		case low >= split:
			return b.Extract(high, low-split, width)
		case low+width <= split:
			return b.Extract(rest, low, width)
		default:
			return b.Concat(b.Extract(high, 0, low+width-split), b.Extract(rest, low, split-low))
		}
	}
	return nil
}

// Neighbouring extracts of one term, and neighbouring constants, are one.
func rejoinParts(b *Builder, t *Term) *Term {
	high, low := t.Args[0], t.Args[1]
	switch {
	case high.Op == OpExtract && low.Op == OpExtract && high.Args[0] == low.Args[0] && int(high.Param-low.Param) == low.Width():
		return b.Extract(low.Args[0], int(low.Param), t.Width())
	case high.IsConst() && low.Op == OpConcat && low.Args[0].IsConst():
		return b.Concat(b.Concat(high, low.Args[0]), low.Args[1])
	}
	return nil
}

// The sign extension of an extension is one extension.
func extendOnce(b *Builder, t *Term) *Term {
	switch x := t.Args[0]; {
	case x.Op == OpSExt:
		return b.SExt(x.Args[0], t.Width())
	case leadingZeros(x) > 0:
		return b.ZExt(x, t.Width())
	}
	return nil
}
