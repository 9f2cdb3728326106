package intrinsics

import (
	"math/bits"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
)

// An SVE vector is vscale granules of 128 bits. Most operations treat each granule alike and by
// itself, so that a proof at one length holds at all.

// MaxSVEScale is the most granules that the architecture allows. Their number is a power of two.
const MaxSVEScale = 16

// UsesSVE reports whether a function calls an intrinsic of SVE.
func UsesSVE(f *ir.Function) bool {
	return f.Has(func(in *ir.Instr) bool { return strings.HasPrefix(scan.CalleeName(in), "llvm.aarch64.sve.") })
}

var withinGranules = indexed(sveArithmetic, sveIntegers, sveMoves)

// MayCrossLanes reports whether a function calls an intrinsic of a target, or an unknown one,
// whose granules may depend on each other, on their place or on their number.
func MayCrossLanes(f *ir.Function) bool {
	return f.Has(func(in *ir.Instr) bool { return mayCrossLanes(f, in) })
}

func mayCrossLanes(f *ir.Function, in *ir.Instr) bool {
	callee := scan.IntrinsicName(scan.CalleeName(in))
	if d := core.Described(callee); !scan.IsIntrinsic(callee) || d != nil && d.Run != nil || scan.ExceptionBehaviour(in) != "" {
		// A call that makes lanes from scalars numbers them, and one that gives a scalar joins them.
		takesLanes := slices.ContainsFunc(in.Args, func(arg *ir.Value) bool { return scan.IsScalable(arg.Type) })
		return in.Call != nil && takesLanes != scan.IsScalable(in.Type)
	}
	_, name, r := find(in)
	switch {
	case r == nil || r.isStrict(f, in) || !strings.HasPrefix(name, "sve."):
		return scan.TouchesScalable(in)
	case name == "sve.ptrue":
		return in.Args[0].Kind != ir.Scalar || in.Args[0].Bits.Uint64() != allLanes
	}
	return withinGranules()[name] == nil
}

func sveMoves() []row {
	same := func(c *call, x []val.Lane) val.Lane { return c.UnderNSZ(x[0], 0) }
	return []row{
		{"sve.dup.x", "A:e", each(same)},
		{"sve.dup", "A:sme", each(same)},
		{"sve.sel", "A:mAs", each(same)},
		{"sve.convert.{to,from}.svbool", "I:J", convertPredicate},
		{"sve.trn1", "A:AA", shuffled(func(i, n int) int { return i&^1 + i%2*n })},
		{"sve.trn2", "A:AA", shuffled(func(i, n int) int { return i | 1 + i%2*n })},
	}
}

func sveAcrossGranules() []row {
	const addressing = "{,.index,.scalar.offset,.sxtw,.sxtw.index,.uxtw,.uxtw.index}"
	return []row{
		{"sve.ptrue", "I:k", func(c *call) val.Value {
			n := patternCount(c.constant(), c.LaneCount(c.In.Type))
			return c.fill(func(i int) val.Lane { return c.Integer(c.B.Truth(i < n)) })
		}},
		{"sve.cnt{b,h,w,d}", "n:k", func(c *call) val.Value {
			c.Scalable = true
			lanes := c.Vscale * 16 >> strings.IndexByte("bhwd", c.name[len(c.name)-1])
			return val.Value{c.Integer(c.B.Int(int64(patternCount(c.constant(), lanes)), c.In.Type.Bits))}
		}},
		{"sve.index", "I:ee", each(func(c *call, x []val.Lane) val.Lane {
			return c.Integer(c.B.Add(x[0].Term, c.B.Mul(x[1].Term, c.B.Int(int64(c.Lane), x[1].Term.Width()))))
		})},
		{"sve.zip1", "A:AA", shuffled(func(i, n int) int { return i/2 + i%2*n })},
		{"sve.zip2", "A:AA", shuffled(func(i, n int) int { return (n+i)/2 + i%2*n })},
		{"sve.uzp1", "A:AA", shuffled(func(i, _ int) int { return 2 * i })},
		{"sve.uzp2", "A:AA", shuffled(func(i, _ int) int { return 2*i + 1 })},
		{"sve.rev", "A:A", shuffled(func(i, n int) int { return n - 1 - i })},
		{"sve.insr", "A:Ae", shuffled(func(i, n int) int { return (i + n) % (n + 1) })},
		{"sve.ext", "A:AAk", func(c *call) val.Value {
			return shuffled(func(i, n int) int { return i + c.constant()*val.Btoi(c.constant() < n) })(c)
		}},
		{"sve.tbl", "A:AI", func(c *call) val.Value {
			return c.moved(func(i int) val.Lane { return c.lookup(c.Args[0], c.at(c.Args[1], i), c.Zero(c.element())) })
		}},
		{"sve.dupq.lane", "A:An", duplicateGranule},
		{"sve.{s,u}unpk{lo,hi}", "I:J", unpack},
		{"sve.last{a,b}", "e:mA", lastLane},
		{"sve.clast{a,b}.n", "e:meA", lastLane},
		{"sve.clast{a,b}", "A:mAA", lastLane},

		{"sve.faddv", "e:mF", sveTree(basic("fadd"))},
		{"sve.{fmin,fmax}{,nm}v", "e:mF", sveTree(armExtremum)},
		{"sve.fadda", "e:meF", sveOrderedSum},

		{"sve.ld1 sve.ldnt1", "A:mp", func(c *call) val.Value { return c.load(c.argument(1), c.active, c.Zero) }},
		{"sve.st1 sve.stnt1", "v:Amp", func(c *call) val.Value { return c.store(c.argument(0), c.argument(2), c.active) }},
		{"sve.{ld1,ldff1}.gather" + addressing + " sve.ldnt1.gather{,.index,.scalar.offset,.uxtw} sve.{ldff1,ldnf1,ld1rq,ld1ro} sve.ld{2,3,4}.sret", "?:m*", unlessIdle},
		{"sve.st1.scatter" + addressing + " sve.stnt1.scatter{,.index,.scalar.offset,.uxtw}", "v:Am*", unlessIdle},
		{"sve.st2", "v:AAmp", unlessIdle},
		{"sve.st3", "v:AAAmp", unlessIdle},
		{"sve.st4", "v:AAAAmp", unlessIdle},
	}
}

// unlessIdle leaves an access opaque, but for one with no lane on, which only gives zeros.
func unlessIdle(c *call) val.Value {
	if slices.ContainsFunc(c.operand("m"), func(bit val.Lane) bool { return !bit.Term.IsZero() || bit.Poison != c.B.False }) {
		return c.opaque(c.Site)
	}
	return c.Flagged(c.Fill(c.In.Type, func(t *ir.Type, _ int) val.Lane { return c.Zero(t) }))
}

// shuffled takes lane i from the operands laid end to end. n is the length of the first.
func shuffled(from func(i, n int) int) operation {
	return func(c *call) val.Value {
		all := slices.Concat(c.data()...)
		return c.moved(func(i int) val.Lane { return c.at(all, from(i, len(c.Args[0]))) })
	}
}

const allLanes = 31

// patternCount returns how many of n lanes a pattern makes active.
func patternCount(pattern, n int) (count int) {
	switch {
	case pattern == 0:
		return 1 << (bits.Len(uint(n)) - 1)
	case pattern <= 8:
		count = pattern
	case pattern <= 13:
		count = 16 << (pattern - 9)
	case pattern == 29:
		return n - n%4
	case pattern == 30:
		return n - n%3
	case pattern == allLanes:
		return n
	}
	return count * val.Btoi(count <= n)
}

// convertPredicate views a mask at another size of lane. A register has one bit for each byte.
func convertPredicate(c *call) val.Value {
	from, n := c.Args[0], c.LaneCount(c.In.Type)
	return c.fill(func(i int) val.Lane {
		if i*len(from)%n != 0 {
			return c.Integer(c.B.False)
		}
		return from[i*len(from)/n]
	})
}

// duplicateGranule ignores the top bit of its index, which is doubled to count halves of a granule.
func duplicateGranule(c *call) val.Value {
	n, index := c.block(), c.Args[1][0]
	c.require(index.Type.Bits == 64)
	index = c.derived(c.B.Extract(index.Term, 0, 63), index)
	return c.moved(func(i int) val.Lane {
		var column val.Value
		for j := i % n; j < len(c.Args[0]); j += n {
			column = append(column, c.Args[0][j])
		}
		return c.lookup(column, index, c.Zero(c.element()))
	})
}

func unpack(c *call) val.Value {
	first := len(c.Args[0]) / 2 * val.Btoi(c.spells("hi"))
	return c.fill(func(i int) val.Lane {
		x := c.at(c.Args[0], first+i)
		return c.derived(extended(c.B, x.Term, c.element().Bits, c.spells(".s")), x)
	})
}

// lastLane takes the last active lane, or in the "a" forms the one after it, which wraps around.
// With none active the "c" forms keep an operand, and the others act as if the very last were.
func lastLane(c *call) val.Value {
	v, after := c.Args[len(c.Args)-1], val.Btoi(c.spells("lasta"))
	found, some := v[(len(v)-1+after)%len(v)], c.Integer(c.B.False)
	for i := range v {
		on := c.active(i)
		found, some = c.choose(on, v[(i+after)%len(v)], found), c.choose(on, c.Integer(c.B.True), some)
	}
	return c.moved(func(i int) val.Lane {
		if c.spells("clast") {
			return c.choose(some, found, c.Args[1][i])
		}
		return found
	})
}
