package bitblast

import (
	"slices"

	"fpverify/smt/internal/sat"
	"fpverify/smt/internal/term"
)

func (c *Circuit) encodeBitVec(t *term.Term) word {
	n := t.Width()
	if t.Op == term.OpConst {
		return c.constant(t.Value, n)
	}
	x, y := c.wires[t.Args[0].ID], c.wires[t.Args[len(t.Args)-1].ID]
	switch t.Op {
	case term.OpEq:
		return c.one(c.equal(x, y))
	case term.OpNot:
		return c.not(x)
	case term.OpAnd:
		return c.pairwise(x, y, c.sat.And)
	case term.OpXor:
		return c.pairwise(x, y, c.sat.Xor)
	case term.OpAdd:
		return c.add(x, y, sat.False)[:n]
	case term.OpSub:
		return c.add(x, c.not(y), sat.True)[:n]
	case term.OpMul:
		return c.multiply(x, y)
	case term.OpUDiv:
		quotient, _ := c.divide(x, y)
		return quotient
	case term.OpURem:
		_, remainder := c.divide(x, y)
		return remainder
	case term.OpShl:
		return c.shift(x, y, -1, sat.False)
	case term.OpLShr:
		return c.shift(x, y, 1, sat.False)
	case term.OpAShr:
		return c.shift(x, y, 1, x[n-1])
	case term.OpULess:
		return c.one(c.less(x, y))
	case term.OpSLess:
		top := len(x) - 1
		return c.one(c.sat.Majority(x[top], y[top].Not(), c.less(x[:top], y[:top])))
	case term.OpConcat:
		return append(append(c.word(n)[:0], y...), x...)
	case term.OpExtract:
		return x[t.Param:][:n]
	case term.OpSExt:
		return c.each(n, func(i int) sat.Lit { return x[min(i, len(x)-1)] })
	}
	panic("circuit: cannot encode " + t.Op.String())
}

func (c *Circuit) not(x word) word { return c.each(len(x), func(i int) sat.Lit { return x[i].Not() }) }

func (c *Circuit) choose(cond sat.Lit, x, y word) word {
	return c.pairwise(x, y, func(a, b sat.Lit) sat.Lit { return c.sat.Ite(cond, a, b) })
}

func (c *Circuit) equal(x, y word) sat.Lit {
	return c.sat.OrAll(slices.Compact(c.pairwise(x, y, c.sat.Xor))).Not()
}

func (c *Circuit) less(x, y word) sat.Lit {
	less := sat.False
	for i := range x {
		less = c.sat.Majority(x[i].Not(), y[i], less)
	}
	return less
}

// add returns the sum with its carry on top.
func (c *Circuit) add(x, y word, carry sat.Lit) word {
	sum := c.word(len(x) + 1)
	for i := range x {
		sum[i] = c.sat.Xor(c.sat.Xor(x[i], y[i]), carry)
		carry = c.sat.Majority(x[i], y[i], carry)
	}
	sum[len(x)] = carry
	return sum
}

// multiply orders its operands by their lowest wires, so that products of the same values at
// different widths share their low gates.
func (c *Circuit) multiply(x, y word) word {
	if x[0] < y[0] {
		x, y = y, x
	}
	n := len(x)
	product := c.constant(term.Value{}, n)
	for i := range n {
		if y[i] != sat.False {
			row := c.each(n-i, func(j int) sat.Lit { return c.sat.And(x[j], y[i]) })
			copy(product[i:], c.add(product[i:], row, sat.False))
		}
	}
	return product
}

// divide is long division, which by zero gives all ones and the dividend.
func (c *Circuit) divide(x, y word) (quotient, remainder word) {
	n := len(x)
	quotient = c.word(n)
	for i := n - 1; i >= 0; i-- {
		// The remainder has as many bits as have been brought down.
		k := n - i
		remainder = append(append(c.word(k)[:0], x[i]), remainder...)
		difference := c.add(remainder, c.not(y[:k]), sat.True)
		quotient[i] = c.sat.And(difference[k], c.sat.OrAll(y[k:]).Not())
		remainder = c.choose(quotient[i], difference[:k], remainder)
	}
	return quotient, remainder
}

// shift moves bit i+amount*direction to bit i.
func (c *Circuit) shift(x, amount word, direction int, fill sat.Lit) word {
	n, stage := len(x), 0
	for ; 1<<stage < n; stage++ {
		from := x
		x = c.each(n, func(i int) sat.Lit {
			moved := fill
			if j := i + direction<<stage; j >= 0 && j < n {
				moved = from[j]
			}
			return c.sat.Ite(amount[stage], moved, from[i])
		})
	}
	tooFar := c.sat.OrAll(amount[stage:])
	return c.each(n, func(i int) sat.Lit { return c.sat.Ite(tooFar, fill, x[i]) })
}
