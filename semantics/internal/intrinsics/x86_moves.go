package intrinsics

import (
	"math/bits"
	"slices"

	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// x86Moves holds the blends, permutes, tests of signs and masked accesses.
func x86Moves() []row {
	return []row{
		{"sse41.blendv{ps,pd} sse41.pblendvb avx.blendv.{ps,pd}.256 avx2.pblendvb", "A:AAA", blend},
		{"sse41.insertps", "A:AAk", insertLane},
		{"avx.vpermilvar.{ps,pd}{,.256} avx512.vpermilvar.{ps,pd}.512", "A:AI", permuteInBlocks},
		{"ssse3.pshuf.b.128 avx2.pshuf.b avx512.pshuf.b.512", "I:II", permuteInBlocks},
		{"avx2.perm{d,ps} avx512.permvar.{df,di}.{256,512} avx512.permvar.{sf,si}.512 avx512.permvar.{hi,qi}.{128,256,512}", "A:AI", permute},
		{"avx512.vpermi2var.{ps,pd,d,q,hi,qi}.{128,256,512}", "A:AIA", permute},

		{"sse.movmsk.ps sse2.movmsk.pd avx.movmsk.{ps,pd}.256 sse2.pmovmskb.128 avx2.pmovmskb", "n:A", signMask},
		{"avx.vtest{z,c,nzc}.{ps,pd}{,.256} sse41.ptest{z,c,nzc} avx.ptest{z,c,nzc}.256", "n:AA", testBits},

		{"avx.maskload.{ps,pd}{,.256} avx2.maskload.{d,q}{,.256}", "A:pI", func(c *call) val.Value {
			return c.load(c.argument(0), c.signsOf(1), c.Zero)
		}},
		{"avx.maskstore.{ps,pd}{,.256} avx2.maskstore.{d,q}{,.256}", "v:pIA", func(c *call) val.Value {
			return c.store(c.argument(2), c.argument(0), c.signsOf(1))
		}},
	}
}

func (c *call) signsOf(operand int) func(int) val.Lane {
	return func(i int) val.Lane { return c.signOf(c.at(c.Args[operand], i)) }
}

func blend(c *call) val.Value {
	return c.moved(func(i int) val.Lane {
		x, y, mask := c.Args[0][i], c.Args[1][i], c.Args[2][i]
		// Unlike select, a call holds all its operands to nnan and ninf.
		return c.PoisonIf(c.choose(c.signOf(mask), y, x), c.B.Or(c.BreaksFlags(x), c.BreaksFlags(y), c.BreaksFlags(mask)))
	})
}

func insertLane(c *call) val.Value {
	control := c.constant()
	return c.moved(func(i int) val.Lane {
		switch {
		case control>>i&1 != 0:
			return c.Zero(c.element())
		case i == control>>4&3:
			return c.at(c.Args[1], control>>6&3)
		}
		return c.Args[0][i]
	})
}

// wrapped returns the lane of a table that some bits of an index name, from bit low up.
func (c *call) wrapped(table val.Value, index val.Lane, low int) val.Lane {
	width := bits.Len(uint(len(table) - 1))
	c.require(width > 0 && len(table) == 1<<width && low+width <= index.Term.Width())
	return c.lookup(table[:len(table)-1], c.derived(c.B.Extract(index.Term, low, width), index), table[len(table)-1])
}

func permuteInBlocks(c *call) val.Value {
	n := c.block()
	return c.moved(func(i int) val.Lane {
		index := c.at(c.Args[1], i)
		x := c.wrapped(c.Args[0][i/n*n:][:n], index, val.Btoi(c.says("pd")))
		if c.says("pshuf") {
			return c.choose(c.signOf(index), c.Zero(x.Type), x)
		}
		return x
	})
}

// permute reads a table of one vector, or of the two that stand around the indices.
func permute(c *call) val.Value {
	table := slices.Concat(c.Args[0], slices.Concat(c.Args[2:]...))
	return c.moved(func(i int) val.Lane { return c.wrapped(table, c.at(c.Args[1], i), 0) })
}

// testBits tells whether the second operand has a bit inside the first, outside it, or both. Of
// floats only the signs count.
func testBits(c *call) val.Value {
	b := c.B
	inside, outside := b.False, b.False
	for i := range c.Args[0] {
		var v [2]*smt.Term
		for j, x := range c.across(i) {
			if v[j] = x.Term; x.IsFloat() {
				v[j] = c.SignBit(x)
			}
		}
		inside, outside = b.Or(inside, b.Not(b.IsZero(b.And(v[1], v[0])))), b.Or(outside, b.Not(b.IsZero(andNot(b, v[1], v[0]))))
	}
	result := b.Not(outside)
	if c.spells("testnzc") {
		result = b.And(inside, outside)
	} else if c.spells("testz") {
		result = b.Not(inside)
	}
	return val.Value{c.derived(b.ZExt(result, c.In.Type.Bits), slices.Concat(c.Args...)...)}
}
