package intrinsics

import (
	"slices"
	"strings"

	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

func x86Integers() []row {
	rows := []row{
		{"sse2.pack{ssdw,sswb,uswb}.128 sse41.packusdw avx2.pack{ss,us}{dw,wb} avx512.pack{ss,us}{dw,wb}.512", "I:JJ", pack},
		{"sse2.pmulh.w avx2.pmulh.w avx512.pmulh.w.512", "I:II", each(integer(highProduct(true)))},
		{"sse2.pmulhu.w avx2.pmulhu.w avx512.pmulhu.w.512", "I:II", each(integer(highProduct(false)))},
		{"sse2.pavg.{b,w} avx2.pavg.{b,w} avx512.pavg.{b,w}.512", "I:II", each(integer(average))},
		{"ssse3.phadd.{w,d}.128 avx2.phadd.{w,d}", "I:II", horizontal(integer((*smt.Builder).Add))},
		{"ssse3.phsub.{w,d}.128 avx2.phsub.{w,d}", "I:II", horizontal(integer((*smt.Builder).Sub))},
		{"avx512.pternlog.{d,q}.{128,256,512}", "I:IIIk", each(ternaryLogic)},
	}
	for op, shift := range map[string]binary{"psll": (*smt.Builder).Shl, "psrl": (*smt.Builder).LShr, "psra": (*smt.Builder).AShr} {
		by := func(b *smt.Builder, x, count *smt.Term) *smt.Term { return shifted(b, shift, x, count) }
		sizes, wide := ".{w,d,q}", ".{w,d,q}.512"
		variable := "avx2.psXv.{d,q}{,.256} avx512.psXv.{d,q}.512 avx512.psXv.w.{128,256,512}"
		uniform := "{sse2,avx2}.psX" + sizes + " avx512.psX" + wide
		if op == "psra" {
			variable = "avx2.psXv.d{,.256} avx512.psXv.d.512 avx512.psXv.{w,q}.{128,256,512}"
			uniform = "{sse2,avx2}.psX.{w,d} avx512.psX.{w,d}.512 avx512.psX.q.{128,256,512}"
		}
		rows = append(rows,
			row{strings.ReplaceAll(variable, "psX", op), "I:II", each(integer(by))},
			row{strings.ReplaceAll(uniform, "psX", op+"i"), "I:In", each(integer(by))},
			row{strings.ReplaceAll(uniform, "psX", op), "I:IJ", byLowCount(by)})
	}
	return rows
}

// byLowCount shifts every lane by the low 64 bits of a vector.
func byLowCount(shift binary) operation {
	return func(c *call) val.Value {
		var parts []*smt.Term
		var low val.Value
		for i := range 64 / c.Args[1][0].Type.Bits {
			low = append(low, c.at(c.Args[1], i))
			parts = slices.Insert(parts, 0, low[i].Term)
		}
		count := c.derived(c.B.Concat(parts...), low...)
		return c.fill(func(i int) val.Lane { return c.apply(integer(shift), c.Args[0][i], count) })
	}
}

// pack narrows with saturation: in each block the lanes of the first operand, then of the second.
func pack(c *call) val.Value {
	n, width := c.block(), c.element().Bits
	c.require(c.Args[0][0].Type.Bits == 2*width)
	return c.fill(func(i int) val.Lane {
		x := c.at(c.Args[i%n/(n/2)], i/n*(n/2)+i%(n/2))
		return c.derived(clamped(c.B, x.Term, width, c.spells("packss")), x)
	})
}

func average(b *smt.Builder, x, y *smt.Term) *smt.Term {
	n := x.Width()
	return b.Extract(b.Add(b.Add(b.ZExt(x, n+1), b.ZExt(y, n+1)), b.Int(1, n+1)), 1, n)
}

// ternaryLogic applies the truth table that its constant holds.
func ternaryLogic(c *call, x []val.Lane) val.Lane {
	b, result := c.B, c.B.Zero(x[0].Term.Sort)
	for entry := range 8 {
		if c.constant()>>entry&1 == 0 {
			continue
		}
		var literals []*smt.Term
		for i, operand := range x {
			if literals = append(literals, operand.Term); entry>>(2-i)&1 == 0 {
				literals[i] = b.Not(operand.Term)
			}
		}
		result = b.Or(result, b.And(literals...))
	}
	return c.Integer(result)
}
