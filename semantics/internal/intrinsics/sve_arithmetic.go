package intrinsics

import (
	"math/bits"
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// sveArithmetic holds SVE's operations on floats. A form that ends in "u" leaves its idle lanes undef.
func sveArithmetic() []row {
	rows := []row{
		{"sve.fsubr", "F:gFF", each(reversed(basic("fsub")))},
		{"sve.fdivr", "F:gFF", each(reversed(basic("fdiv")))},
		{"sve.{fmin,fmax}{,nm}{,.u}", "F:gFF", each(armExtremum)},
		{"sve.{famin,famax}{,.u}", "F:gFF", each(armMagnitude)},
		{"sve.fabd{,.u}", "F:gFF", each(armDistance)},
		{"sve.fmulx{,.u}", "F:gFF", each(math(armExtendedProduct))},
		{"sve.fscale", "F:gFI", each(basic("ldexp"))},
		{"sve.faddp", "F:gFF", interleavedPairs(basic("fadd"))},
		{"sve.{fmin,fmax}{,nm}p", "F:gFF", interleavedPairs(armExtremum)},
		{"sve.f{,n}{mla,mls}{,.u} sve.f{,n}{mad,msb}", "F:gFFF", each(sveFused)},
		{"sve.{frecps,frsqrts}.x", "F:FF", each(armStep)},
		{"sve.{frecpe,frsqrte}.x", "F:F", each(math(armEstimate))},

		{"sve.fabs", "F:smF", each(func(c *call, x []val.Lane) val.Lane { return c.absolute(x[0]) })},
		{"sve.fneg", "F:smF", each(func(c *call, x []val.Lane) val.Lane { return c.negated(c.UnderNSZ(x[0], 0)) })},
		{"sve.fsqrt", "F:smF", each(basic("sqrt"))},
		{"sve.frecpx", "F:smF", each(math(armReciprocalExponent))},
		{"sve.frint{i,x}", "F:smF", each(math(integral))},
		{"sve.frint{32,64}{x,z}", "F:smF", each(math(armRoundToRange))},
		{"sve.flogb", "I:smF", each(sveExponent)},
		{"sve.{facge,facgt}", "I:mFF", each(armCompareMagnitudes)},

		{"sve.fcvt sve.fcvt{lt,nt}", "F:smG", sveConversion(basic("fptrunc"))},
		{"sve.fcvtx sve.fcvtxnt", "F:smG", sveConversion(math(armRoundToOdd))},
		{"sve.fcvtzs", "I:smF", sveConversion(rounding(softfloat.TowardZero, saturating(true)))},
		{"sve.fcvtzu", "I:smF", sveConversion(rounding(softfloat.TowardZero, saturating(false)))},
		{"sve.scvtf", "F:smI", sveConversion(basic("sitofp"))},
		{"sve.ucvtf", "F:smI", sveConversion(basic("uitofp"))},
	}
	for _, op := range []string{"fadd", "fsub", "fmul", "fdiv"} {
		rows = append(rows, row{"sve." + op + "{,.u}", "F:gFF", each(basic(op))})
	}
	for letter, m := range armModes {
		rows = append(rows, row{"sve.frint" + letter, "F:smF", each(rounding(m, math(integral)))})
	}
	for relation, predicate := range map[string]string{"eq": "oeq", "ne": "une", "ge": "oge", "gt": "ogt", "uo": "uno"} {
		rows = append(rows, row{"sve.fcmp" + relation, "I:mFF", each(func(c *call, x []val.Lane) val.Lane { return c.filled(c.holds(predicate, x)) })})
	}
	return rows
}

// interleavedPairs combines neighbours: of the first operand in even lanes, of the second in odd ones.
func interleavedPairs(f scalar) operation {
	return func(c *call) val.Value {
		return c.fill(func(i int) val.Lane {
			from := c.data()[i%2]
			return c.masked(i, i, func() val.Lane { return c.apply(f, from[i&^1], c.at(from, i|1)) })
		})
	}
}

// sveFused adds a product to its first operand, or in the "mad" and "msb" forms to its last.
func sveFused(c *call, v []val.Lane) val.Lane {
	addend, x, y := v[0], v[1], v[2]
	if c.spells("mad") || c.spells("msb") {
		addend, x, y = v[2], v[0], v[1]
	}
	negatesAddend := c.spells("fn")
	if negatesAddend {
		addend = c.negated(addend)
	}
	if negatesAddend != (c.spells("mls") || c.spells("msb")) {
		x = c.negated(x)
	}
	return armFused(c, addend, x, y)
}

func sveExponent(c *call, v []val.Lane) val.Lane {
	b, x, width := c.B, c.read(v[0], 0), c.element().Bits
	exponent := b.Sub(b.SExt(b.Exponent(x), width), b.Int(1, width))
	return c.Integer(b.Ite(b.Is(x, smt.Normal|smt.Subnormal), exponent, b.Ite(b.Is(x, smt.Inf), b.Not(b.MinInt(width)), b.MinInt(width))))
}

// sveConversion works in containers of the wider type, with one bit of the mask for each. The
// narrower value is the first in its container, or the last in a "top" form. Such a form keeps the
// rest of the container, and the others extend the value over it.
func sveConversion(f scalar) operation {
	return func(c *call) val.Value {
		from, containers, top := c.data()[0], len(c.operand("m")), c.spells("lt") || c.spells("nt")
		in, out := len(from)/containers, c.LaneCount(c.In.Type)/containers
		c.require(min(in, out) == 1)
		var converted val.Lane
		return c.fill(func(i int) val.Lane {
			container, place := i/out, i%out
			if top && place < out-1 {
				return c.passed(c.idle(i))
			}
			return c.masked(i, container, func() val.Lane {
				if top || place == 0 {
					converted = c.apply(f, c.at(from, container*in+(in-1)*val.Btoi(top)))
					return converted
				}
				if c.spells("fcvtzs") {
					return c.PoisonIf(c.filled(c.B.TopBit(converted.Term)), converted.Poison)
				}
				return c.Zero(c.element())
			})
		})
	}
}

// sveIntegers holds the integer and predicate operations that floating-point folds pass through.
func sveIntegers() (rows []row) {
	for op, f := range map[string]binary{
		"add": (*smt.Builder).Add, "sub": (*smt.Builder).Sub, "mul": (*smt.Builder).Mul,
		"and": and, "orr": or, "eor": (*smt.Builder).Xor, "bic": andNot,
	} {
		rows = append(rows, row{"sve." + op + "{,.u}", "I:gII", each(integer(f))})
		if op != "add" && op != "sub" && op != "mul" {
			rows = append(rows, row{"sve." + op + ".z", "I:mII", each(integer(f))})
		}
	}
	return rows
}

// sveTree reduces the active lanes in a tree. Idle ones hold an identity.
func sveTree(f scalar) operation {
	return func(c *call) val.Value {
		t, format := c.element(), c.Format(c.element())
		identity := softfloat.Bits{}
		switch {
		case c.spells("nm"):
			identity = format.NaN()
		case c.spells("min"):
			identity = format.Inf()
		case c.spells("max"):
			identity = format.Neg(format.Inf())
		}
		idle := c.Decode(t, c.B.Const(smt.BitVec(c.Width(t)), smt.Value{Bits: identity}))
		lanes := slices.Repeat(val.Value{idle}, 1<<bits.Len(uint(len(c.Args[1])-1)))
		for i, x := range c.Args[1] {
			lanes[i] = c.choose(c.active(i), c.passed(x), idle)
		}
		// An identity is no operand, so the flags say nothing of it.
		inner := *c
		inner.Site = c.As(c.Args, func(in *ir.Instr) { in.Flags &^= ir.NNaN | ir.NInf })
		return val.Value{c.passed(inner.tree(f, lanes))}
	}
}

// sveOrderedSum adds the active lanes to a scalar, in order.
func sveOrderedSum(c *call) val.Value {
	sum := c.Args[1][0]
	for i, x := range c.Args[2] {
		sum = c.choose(c.active(i), c.apply(basic("fadd"), sum, x), sum)
	}
	return val.Value{sum}
}
