package intrinsics

import (
	"fmt"

	"fpverify/internal/fault"
	"fpverify/internal/float/softfloat"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// wasm follows the WebAssembly specification, which never flushes.
func wasm() []row {
	truncating := func(f scalar) operation { return each(unflushed(rounding(softfloat.TowardZero, f))) }
	return []row{
		{"trunc.{signed,unsigned}", "I:F", truncating(wasmTruncate)},
		{"trunc.saturate.signed", "I:F", truncating(saturating(true))},
		{"trunc.saturate.unsigned", "I:F", truncating(saturating(false))},
		{"pmin pmax", "F:FF", each(unflushed(func(c *call, v []val.Lane) val.Lane {
			x, y := c.seen(v[0], 0), c.seen(v[1], 1)
			if c.says("pmax") {
				return c.Choose(c.B.FLess(x.Term, y.Term), y, x)
			}
			return c.Choose(c.B.FLess(y.Term, x.Term), y, x)
		}))},
		{"relaxed.{madd,nmadd}", "F:FFF", each(unflushed(math(wasmMultiplyAdd)))},
		{"bitselect", "A:AAA", each(func(c *call, x []val.Lane) val.Lane {
			b, mask := c.B, c.Encode(x[2])
			return c.Decode(c.element(), b.Or(b.And(c.Encode(x[0]), mask), andNot(b, c.Encode(x[1]), mask)))
		})},
		{"swizzle", "I:II", func(c *call) val.Value {
			return c.fill(func(i int) val.Lane { return c.lookup(c.Args[0], c.Args[1][i], c.Zero(c.element())) })
		}},
		{"bitmask", "n:I", signMask},
		{"anytrue alltrue", "n:I", func(c *call) val.Value {
			b, all, some := c.B, c.B.True, c.B.False
			for _, x := range c.Args[0] {
				all, some = b.And(all, b.Not(b.IsZero(x.Term))), b.Or(some, b.Not(b.IsZero(x.Term)))
			}
			return val.Value{c.derived(b.ZExt(b.Ite(b.Truth(c.says("alltrue")), all, some), c.In.Type.Bits), c.Args[0]...)}
		}},
	}
}

// wasmTruncate traps on a number that does not fit, unless LLVM has dropped the call. So nothing is
// known of that case, but that it is the same in both runs.
func wasmTruncate(c *call, v []val.Lane) val.Lane {
	b, x := c.B, v[0].Term
	n, fits := c.whole(x, c.element().Bits, c.says("signed"))
	what := fmt.Sprint("the trap of @llvm.wasm.", c.name, core.Detail, v[0].Type, c.element())
	c.Fault(b.And(b.Or(v[0].Poison, b.Not(fits)), c.Unmodelled(what, x)), fault.UndefinedCall, "@llvm.wasm."+c.name)
	return c.Integer(b.Ite(fits, n, c.Apply(smt.Function{Name: what + " result", Result: n.Sort, Marks: core.Input | core.Approximate}, x)))
}

// wasmMultiplyAdd rounds once or twice, as the engine does throughout.
func wasmMultiplyAdd(c *call, x []*smt.Term) *smt.Term {
	b, factor := c.B, x[0]
	if c.says("nmadd") {
		factor = b.FNeg(factor)
	}
	apart := b.FAdd(b.FMul(factor, x[1], c.Rounding), x[2], c.Rounding)
	return b.Ite(c.Unknown("the engine fuses relaxed_madd", smt.Bool), b.FMA(factor, x[1], x[2], c.Rounding), apart)
}
