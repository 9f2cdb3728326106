package intrinsics

import (
	"slices"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// predicated holds llvm.vp.*: LLVM's own operations on the lanes that a mask and a length enable.
func predicated() []row {
	return []row{
		{"add sub mul and or xor shl lshr ashr {s,u}{div,rem}", "I:IImn", enabledLanes("")},
		{"fadd fsub fmul fdiv frem", "F:FFmn", enabledLanes("")},
		{"fneg", "F:Fmn", enabledLanes("")},
		{"trunc zext sext", "I:Jmn", enabledLanes("")},
		{"fpext fptrunc", "F:Gmn", enabledLanes("")},
		{"fpto{s,u}i", "I:Fmn", enabledLanes("")},
		{"{s,u}itofp", "F:Imn", enabledLanes("")},
		{"ptrtoint", "I:pmn", enabledLanes("")},
		{"inttoptr", "p:Imn", enabledLanes("")},
		{"fcmp", "m:FFtmn", enabledLanes("")},
		{"icmp", "m:IItmn", enabledLanes("")},

		{"{s,u}{min,max} {s,u}{add,sub}.sat", "I:IImn", enabledLanes("llvm.")},
		{"bitreverse bswap ctpop", "I:Imn", enabledLanes("llvm.")},
		{"abs ctlz cttz", "I:Ikmn", enabledLanes("llvm.")},
		{"fshl fshr", "I:IIImn", enabledLanes("llvm.")},
		{"fabs sqrt ceil floor round roundeven roundtozero rint nearbyint", "F:Fmn", enabledLanes("llvm.")},
		{"copysign {min,max}{num,imum}", "F:FFmn", enabledLanes("llvm.")},
		{"fma fmuladd", "F:FFFmn", enabledLanes("llvm.")},
		{"lrint llrint", "I:Fmn", enabledLanes("llvm.")},
		{"is.fpclass", "m:Fkmn", enabledLanes("llvm.")},

		{"select", "?:mssn", selectEnabled},
		{"merge", "?:mssn", merge},
		{"cttz.elts", "n:Ikmn", countZeros},
		{"reduce.{add,mul,and,or,xor,smin,smax,umin,umax}", "n:sImn", reduceEnabled},
		{"reduce.{fadd,fmul,fmin,fmax,fminimum,fmaximum}", "e:eFmn", reduceEnabled},
		{"load gather", "?:pmn", func(c *call) val.Value {
			return c.load(c.aligned(0, c.In.Type), c.enabled(), c.Poison)
		}},
		{"store scatter", "v:?pmn", func(c *call) val.Value {
			return c.store(c.argument(0), c.aligned(1, c.In.Args[0].Type), c.enabled())
		}},
	}
}

// belowLength tells which lanes lie below the explicit length. That may not exceed their number.
func (c *call) belowLength() func(i int) *smt.Term {
	b, last := c.B, len(c.Args)-1
	length := c.DefinedWhere(b.True, c.Args[last][0], "the vector length").Term
	length = b.ZExt(length, max(length.Width(), 32))
	c.Fault(b.ULess(b.Int(int64(len(c.operand("m"))), length.Width()), length), fault.BadVectorLength)
	return func(i int) *smt.Term { return b.ULess(b.Int(int64(i), length.Width()), length) }
}

func (c *call) enabled() func(i int) val.Lane {
	below := c.belowLength()
	return func(i int) val.Lane { return c.choose(c.Integer(below(i)), c.active(i), c.Integer(c.B.False)) }
}

// enabledLanes runs the operation whose name has that prefix. The other lanes are poison.
func enabledLanes(prefix string) operation {
	return func(c *call) val.Value {
		enabled, name, count := c.enabled(), c.name, len(c.Args)-2
		if name == "roundtozero" {
			name = "trunc"
		}
		args := slices.Clone(c.Args[:count])
		from, to := c.In.Args[0].Type.Scalar().Bits, c.element().Bits
		c.require(len(args[0]) == c.LaneCount(c.In.Type) && len(args[0]) == len(c.operand("m")))
		switch c.name {
		case "abs", "ctlz", "cttz":
			c.require(args[1][0].Type.Bits == 1)
		case "bswap":
			c.require(to%16 == 0)
		case "trunc", "fptrunc":
			c.require(to < from)
		case "zext", "sext", "fpext":
			c.require(to > from)
		}
		if c.says("sdiv", "udiv", "srem", "urem") {
			// A lane that is off cannot trap.
			for operand := range args {
				args[operand] = c.fill(func(i int) val.Lane {
					return c.choose(enabled(i), c.Args[operand][i], c.Integer(c.B.Int(1, c.element().Bits)))
				})
			}
		}
		v := core.Described(prefix + name).Run(c.As(args, func(in *ir.Instr) {
			if in.Args = in.Args[:count]; prefix == "" {
				in.Op, in.Call = name, nil
			}
			if c.says("fcmp", "icmp") {
				in.Pred = in.Args[count-1].Name
			}
		}))
		return c.fill(func(i int) val.Lane {
			x := v[i]
			if isRegroupable(name) {
				x = c.Trace(c.Site, x, name, c.across(i)[:count])
			}
			return c.choose(enabled(i), x, c.Poison(c.element()))
		})
	}
}

// selectEnabled gives poison beyond the length.
func selectEnabled(c *call) val.Value {
	below := c.belowLength()
	return c.moved(func(i int) val.Lane {
		return c.Choose(below(i), c.choose(c.active(i), c.Args[1][i], c.Args[2][i]), c.Poison(c.element()))
	})
}

// merge takes the second value from the pivot on. That is no length, and may be any number.
func merge(c *call) val.Value {
	b, pivot := c.B, c.Args[3][0]
	n := b.ZExt(pivot.Term, max(pivot.Term.Width(), 32))
	return c.moved(func(i int) val.Lane {
		below := c.derived(b.ULess(b.Int(int64(i), n.Width()), n), pivot)
		return c.choose(below, c.choose(c.active(i), c.Args[1][i], c.Args[2][i]), c.Args[2][i])
	})
}

// countZeros counts the lanes below the first enabled one that is not zero.
func countZeros(c *call) val.Value {
	b, enabled, width := c.B, c.enabled(), c.In.Type.Bits
	c.require(len(c.Args[0]) == len(c.operand("m")) && (width > 32 || len(c.Args[0]) < 1<<width))
	length := c.Args[3][0].Term
	count := c.PoisonIf(c.Integer(b.Extract(b.ZExt(length, 64), 0, width)), b.Truth(c.constant() != 0))
	for i, x := range slices.Backward(c.Args[0]) {
		found := c.choose(enabled(i), c.derived(b.Not(b.IsZero(x.Term)), x), c.Integer(b.False))
		count = c.choose(found, c.Integer(b.Int(int64(i), width)), count)
	}
	return val.Value{count}
}

// reduceEnabled puts a neutral value in the lanes that are off. For a minimum and its like the start
// value is one. With no lane on, the result is the start value.
func reduceEnabled(c *call) val.Value {
	enabled, start, t := c.enabled(), c.Args[0][0], c.In.Type
	c.require(c.Args[1][0].Type.Equal(t))
	neutral := start
	switch c.words[1] {
	case "add", "xor":
		neutral = c.Zero(t)
	case "mul":
		neutral = c.Integer(c.B.Int(1, t.Bits))
	case "fadd":
		neutral = c.negated(c.Zero(t))
	case "fmul":
		neutral = c.Decode(t, c.B.ToBits(c.number(start.Term, 1)))
	}
	// Only the text may drop a lane, or a replay would number the choices differently.
	literal := c.In.Args[2].Kind != ir.Local && c.In.Args[3].Kind != ir.Local
	lanes, some := val.Value{start}, c.B.False
	for i, x := range c.Args[1] {
		if on := enabled(i); !literal || on.Term != c.B.False || on.Poison != c.B.False {
			lanes, some = append(lanes, c.choose(on, x, neutral)), c.B.Or(some, on.Term, on.Poison)
		}
	}
	result := c.generic("llvm.vector."+c.name, made(ir.VectorOf(len(lanes), t), lanes...))[0]
	if c.says("fadd", "fmul") && len(lanes) > 1 {
		result = c.Trace(c.Site, result, "vector."+c.name, lanes)
	}
	if start.IsFloat() {
		// The LangRef also calls it equal to arithmetic on the neutral values, and LLVM expands it so.
		mode := c.DenormalMode(t)
		flushes := c.B.And(c.B.Or(mode.Input.Active, mode.Output.Active), c.B.Is(start.Term, smt.Subnormal))
		alters := c.B.Or(c.B.IsNaN(start.Term), flushes, c.B.And(c.B.Truth(c.Has(ir.NSZ)), c.B.Is(start.Term, smt.Zero)))
		c.Doubt(c.B.And(c.Reached, c.B.Not(some), alters), "a reduction with no lane on")
	}
	return val.Value{c.Choose(some, result, c.passed(start))}
}

// aligned returns a pointer operand. Without an alignment of its own it has that of what it points to.
func (c *call) aligned(i int, t *ir.Type) argument {
	pointer := c.argument(i)
	if pointer.Type.Kind == ir.VectorType {
		t = t.Scalar()
	}
	if !pointer.attrs.Has("align") {
		pointer.attrs = append(slices.Clone(pointer.attrs), ir.Attr{Name: "align", Int: uint64(c.LayoutOf(c.Fn).Align(t))})
	}
	return pointer
}
