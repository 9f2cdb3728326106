package intrinsics

import (
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// x86Arithmetic follows volume 2 of Intel's Software Developer's Manual, and AMD's for XOP. MXCSR
// rounds to nearest, and flushes as the function's denormal mode says.
func x86Arithmetic() []row {
	rows := []row{
		{"sse.{min,max}.ps sse2.{min,max}.pd avx.{min,max}.{ps,pd}.256", "F:FF", packed(x86Extremum)},
		{"sse.{min,max}.ss sse2.{min,max}.sd", "F:FF", lowest(x86Extremum)},
		{"avx512.{min,max}.{ps,pd}.512", "F:FFr", packed(x86Extremum)},
		{"avx512.mask.{min,max}.{ss,sd}.round", "F:FFsmr", lowest(x86Extremum)},

		{"avx512.sqrt.{ps,pd}.512", "F:Fr", packed(basic("sqrt"))},
		{"avx512.mask.sqrt.{ss,sd}", "F:uFsmr", lowest(basic("sqrt"))},
		{"avx512.vfmadd avx512.vfmadd.{ps,pd}.512", "F:FFFr", packed(x86Fused)},
		{"avx512.vfmaddsub.{ps,pd}.512", "F:FFFr", packed(x86Fused)},
		{"fma.vfmaddsub.{ps,pd}{,.256}", "F:FFF", packed(x86Fused)},
		{"sse3.addsub.{ps,pd} avx.addsub.{ps,pd}.256", "F:FF", packed(alternating)},
		{"sse3.hadd.{ps,pd} avx.hadd.{ps,pd}.256", "F:FF", horizontal(basic("fadd"))},
		{"sse3.hsub.{ps,pd} avx.hsub.{ps,pd}.256", "F:FF", horizontal(basic("fsub"))},
		{"sse41.dp{ps,pd} avx.dp.ps.256", "F:FFk", dotProduct},

		{"sse41.round.{ps,pd} avx.round.{ps,pd}.256", "F:Fk", packed(math(x86Round))},
		{"sse41.round.{ss,sd}", "F:uFk", lowest(math(x86Round))},
		{"avx512.mask.rndscale.{ps,pd}.{128,256}", "F:Fksm", packed(math(x86Round))},
		{"avx512.mask.rndscale.{ps,pd}.512", "F:Fksmr", packed(math(x86Round))},
		{"avx512.mask.rndscale.{ss,sd}", "F:uFsmkr", lowest(math(x86Round))},
		{"avx512.mask.getexp.{ps,pd}.{128,256}", "F:Fsm", packed(math(x86Exponent))},
		{"avx512.mask.getexp.{ps,pd}.512", "F:Fsmr", packed(math(x86Exponent))},
		{"avx512.mask.getexp.{ss,sd}", "F:uFsmr", lowest(math(x86Exponent))},
		{"xop.vfrcz.{ps,pd}{,.256}", "F:F", packed(math(x86Fraction))},
		{"xop.vfrcz.{ss,sd}", "F:F", func(c *call) val.Value {
			return slices.Concat(packed(math(x86Fraction))(c)[:1], slices.Repeat(val.Value{c.Zero(c.element())}, len(c.Args[0])-1))
		}},

		{"sse.{rcp,rsqrt}.ps avx.{rcp,rsqrt}.ps.256", "F:F", packed(x86Estimate)},
		{"sse.{rcp,rsqrt}.ss", "F:F", lowest(x86Estimate)},
		{"avx512.{rcp14,rsqrt14}.{ps,pd}.{128,256,512}", "F:Fsm", packed(x86Estimate)},
		{"avx512.{rcp14,rsqrt14}.{ss,sd}", "F:uFsm", lowest(x86Estimate)},

		{"sse.cmp.ps sse2.cmp.pd avx.cmp.{ps,pd}.256", "F:FFk", packed(x86Compare)},
		{"sse.cmp.ss sse2.cmp.sd", "F:FFk", lowest(x86Compare)},
		{"avx512.mask.cmp.{ps,pd}.{128,256}", "I:FFkm", packed(x86Compare)},
		{"avx512.mask.cmp.{ps,pd}.512", "I:FFkmr", packed(x86Compare)},
		{"avx512.mask.cmp.{ss,sd}", "n:FFkmr", packed(x86Test)},
		{"avx512.vcomi.{ss,sd}", "n:FFkr", packed(x86Test)},
		{"avx512.fpclass.{ps,pd}.{128,256,512}", "I:Fk", packed(x86Class)},
		{"avx512.mask.fpclass.{ss,sd}", "n:Fkm", packed(x86Class)},

		{"sse.cvt{,t}ss2si{,64} sse2.cvt{,t}sd2si{,64} sse2.cvt{,t}{ps,pd}2dq avx.cvt{,t}.{ps,pd}2dq.256", "I:F", packed(x86ToInteger)},
		{"avx512.cvtt{ss,sd}2{si,usi}{,64} avx512.vcvt{ss,sd}2{si,usi}{32,64}", "n:Fr", packed(x86ToInteger)},
		{"avx512.mask.cvt{,t}{ps,pd}2{udq,qq,uqq}.{128,256} avx512.mask.cvt{,t}pd2dq.128 avx512.mask.cvtps2dq.{128,256}", "I:Fsm", packed(x86ToInteger)},
		{"avx512.mask.cvt{,t}{ps,pd}2{dq,udq,qq,uqq}.512", "I:Fsmr", packed(x86ToInteger)},
		{"avx512.sitofp.round", "F:Ir", packed(basic("sitofp"))},
		{"avx512.uitofp.round", "F:Ir", packed(basic("uitofp"))},
		{"avx512.mask.cvtqq2ps.128", "F:Ism", packed(basic("sitofp"))},
		{"avx512.mask.cvtuqq2ps.128", "F:Ism", packed(basic("uitofp"))},
		{"avx512.cvtsi2{ss32,ss64,sd64}", "F:unr", lowest(basic("sitofp"))},
		{"avx512.cvtusi2ss avx512.cvtusi642{ss,sd}", "F:unr", lowest(basic("uitofp"))},
		{"sse2.cvtpd2ps avx.cvt.pd2.ps.256", "F:G", packed(basic("fptrunc"))},
		{"sse2.cvtsd2ss", "F:uG", lowest(basic("fptrunc"))},
		{"avx512.mask.cvtpd2ps", "F:Gsm", packed(basic("fptrunc"))},
		{"avx512.mask.cvt{pd2ps,ps2pd}.512", "F:Gsmr", packed(basic("fptrunc"))},
		{"avx512.mask.cvt{sd2ss,ss2sd}.round", "F:uGsmr", lowest(basic("fptrunc"))},
		{"vcvtps2ph.{128,256}", "I:Fk", packed(x86ToHalf)},
		{"avx512.mask.vcvtps2ph.{128,256,512}", "I:Fksm", packed(x86ToHalf)},
		{"avx512.mask.vcvtph2ps.512", "F:Ismr", packed(fromHalfBits)},
	}
	for _, op := range []string{"add", "sub", "mul", "div"} {
		rows = append(rows,
			row{"avx512." + op + ".{ps,pd}.512", "F:FFr", packed(basic("f" + op))},
			row{"avx512.mask." + op + ".{ss,sd}.round", "F:FFsmr", lowest(basic("f" + op))})
	}
	for relation, predicate := range map[string]string{"eq": "oeq", "neq": "une", "lt": "olt", "le": "ole", "gt": "ogt", "ge": "oge"} {
		rows = append(rows, row{"sse.{,u}comi" + relation + ".ss sse2.{,u}comi" + relation + ".sd", "n:FF", packed(func(c *call, x []val.Lane) val.Lane {
			return c.Integer(c.B.ZExt(c.holds(predicate, x), c.element().Bits))
		})})
	}
	return rows
}

// x86Halves holds AVX512-FP16, without its estimates and complex products.
func x86Halves() []row {
	rows := []row{
		{"{min,max}.ph.{128,256}", "F:FF", packed(x86Extremum)},
		{"{min,max}.ph.512", "F:FFr", packed(x86Extremum)},
		{"mask.{min,max}.sh.round", "F:FFsmr", lowest(x86Extremum)},
		{"sqrt.ph.512", "F:Fr", packed(basic("sqrt"))},
		{"mask.sqrt.sh", "F:uFsmr", lowest(basic("sqrt"))},
		{"vfmadd vfmadd{,sub}.ph.512", "F:FFFr", packed(x86Fused)},
		{"vfmaddsub.ph.{128,256}", "F:FFF", packed(x86Fused)},
		{"mask.rndscale.ph.{128,256}", "F:Fksm", packed(math(x86Round))},
		{"mask.rndscale.ph.512", "F:Fksmr", packed(math(x86Round))},
		{"mask.rndscale.sh", "F:uFsmkr", lowest(math(x86Round))},
		{"mask.getexp.ph.{128,256}", "F:Fsm", packed(math(x86Exponent))},
		{"mask.getexp.ph.512", "F:Fsmr", packed(math(x86Exponent))},
		{"mask.getexp.sh", "F:uFsmr", lowest(math(x86Exponent))},

		{"mask.cmp.ph.{128,256}", "I:FFkm", packed(x86Compare)},
		{"mask.cmp.ph.512", "I:FFkmr", packed(x86Compare)},
		{"mask.cmp.sh", "n:FFkmr", packed(x86Test)},
		{"vcomi.sh", "n:FFkr", packed(x86Test)},
		{"fpclass.ph.{128,256,512}", "I:Fk", packed(x86Class)},
		{"mask.fpclass.sh", "n:Fkm", packed(x86Class)},

		{"mask.vcvt{,t}ph2{,u}{w,dq,qq}.{128,256}", "I:Fsm", packed(x86ToInteger)},
		{"mask.vcvt{,t}ph2{,u}{w,dq,qq}.512", "I:Fsmr", packed(x86ToInteger)},
		{"vcvt{,t}sh2{si,usi}{32,64}", "n:Fr", packed(x86ToInteger)},
		{"mask.vcvtdq2ph.128 mask.vcvtqq2ph.{128,256}", "F:Ism", packed(basic("sitofp"))},
		{"mask.vcvtudq2ph.128 mask.vcvtuqq2ph.{128,256}", "F:Ism", packed(basic("uitofp"))},
		{"vcvtsi{,64}2sh", "F:unr", lowest(basic("sitofp"))},
		{"vcvtusi{,64}2sh", "F:unr", lowest(basic("uitofp"))},
		{"mask.vcvt{pd2ph,ph2pd,ps2phx,ph2psx}.{128,256}", "F:Gsm", packed(basic("fptrunc"))},
		{"mask.vcvt{pd2ph,ph2pd,ps2phx,ph2psx}.512", "F:Gsmr", packed(basic("fptrunc"))},
		{"mask.vcvt{sd2sh,ss2sh,sh2sd,sh2ss}.round", "F:uGsmr", lowest(basic("fptrunc"))},
	}
	for _, op := range []string{"add", "sub", "mul", "div"} {
		rows = append(rows,
			row{op + ".ph.512", "F:FFr", packed(basic("f" + op))},
			row{"mask." + op + ".sh.round", "F:FFsmr", lowest(basic("f" + op))})
	}
	const prefix = "avx512fp16."
	for i := range rows {
		rows[i].names = prefix + strings.ReplaceAll(rows[i].names, " ", " "+prefix)
	}
	return rows
}

var x86Modes = [...]softfloat.Mode{softfloat.NearestEven, softfloat.Downward, softfloat.Upward, softfloat.TowardZero}

// The bits of a rounding operand above the mode.
const (
	currentMode  = 4
	noExceptions = 8
)

func x86Mode(control int) softfloat.Mode {
	if control&currentMode != 0 {
		return softfloat.NearestEven
	}
	return x86Modes[control&3]
}

// embeddedRounding sets the mode that an AVX-512 call asks for.
func (c *call) embeddedRounding() {
	if i := strings.IndexByte(c.roles, 'r'); i >= 0 {
		control := c.Immediate(i)
		c.require(control == currentMode || control >= noExceptions && control <= noExceptions|currentMode)
		c.Rounding = x86Mode(int(control))
	}
}

func packed(f scalar) operation {
	return func(c *call) val.Value {
		c.embeddedRounding()
		return each(f)(c)
	}
}

// lowest computes lane 0, and takes the others from the first operand.
func lowest(f scalar) operation {
	return func(c *call) val.Value {
		c.embeddedRounding()
		return c.fill(func(i int) val.Lane {
			if i > 0 {
				return c.passed(c.at(c.Args[0], i))
			}
			return c.masked(0, 0, func() val.Lane { return c.apply(f, c.across(0)...) })
		})
	}
}

// block is the number of the result's lanes in 128 bits, beyond which few instructions reach.
func (c *call) block() int {
	n := 128 / c.element().Bits
	c.require(c.In.Type.Kind == ir.VectorType && n > 1 && c.In.Type.Len%n == 0)
	return n
}

// horizontal combines neighbours: in each block those of the first operand, then of the second.
func horizontal(f scalar) operation {
	return func(c *call) val.Value {
		n := c.block()
		return c.fill(func(i int) val.Lane {
			from, first := c.Args[i%n/(n/2)], i/n*n+i%(n/2)*2
			return c.apply(f, from[first], from[first+1])
		})
	}
}

// x86Extremum gives the second operand unless the first is strictly beyond it. It quiets no NaN.
func x86Extremum(c *call, x []val.Lane) val.Lane {
	first, second := c.seen(x[0], 0), c.seen(x[1], 1)
	if c.says("max") {
		return c.Choose(c.B.FLess(second.Term, first.Term), first, second)
	}
	return c.Choose(c.B.FLess(first.Term, second.Term), first, second)
}

func alternating(c *call, x []val.Lane) val.Lane {
	if c.Lane%2 == 0 {
		return basic("fsub")(c, x)
	}
	return basic("fadd")(c, x)
}

// x86Fused may give any operand's NaN: that follows the order of the registers, which the compiler picks.
func x86Fused(c *call, x []val.Lane) val.Lane {
	c.nan = func(c *call, width int, _ []val.Lane) val.NaNBits { return anyOperandNaN(c, width, x) }
	if c.spells("addsub") && c.Lane%2 == 0 {
		return basic("fma")(c, []val.Lane{x[0], x[1], c.negated(x[2])})
	}
	return basic("fma")(c, x)
}

// dotProduct sums the chosen products of each block. The manual leaves it to the chip which NaN wins.
func dotProduct(c *call) val.Value {
	c.nan = anyOperandNaN
	n, chosen := c.block(), c.constant()
	return c.fill(func(i int) val.Lane {
		if chosen>>(i%n)&1 == 0 {
			return c.Zero(c.element())
		}
		products := make(val.Value, n)
		for j := range products {
			if products[j] = c.Zero(c.element()); chosen>>(4+j)&1 != 0 {
				products[j] = c.apply(basic("fmul"), c.across(i/n*n+j)...)
			}
		}
		return c.tree(basic("fadd"), products)
	})
}

// x86Round rounds to an integer or, for rndscale, to a number of binary places.
func x86Round(c *call, v []*smt.Term) *smt.Term {
	b, x, mode, places := c.B, v[0], x86Mode(c.constant()), c.constant()>>4&15
	if !c.says("rndscale") || places == 0 {
		return b.Round(x, mode)
	}
	scaled := b.Scale(x, b.Int(int64(places), 8), mode)
	hasMorePlaces := b.FLess(b.FAbs(x), c.number(x, float64(uint64(1)<<x.Format().Prec)/float64(int(1)<<places)))
	return b.Ite(hasMorePlaces, b.Scale(b.Round(scaled, mode), b.Int(-int64(places), 8), mode), x)
}

func x86Exponent(c *call, v []*smt.Term) *smt.Term {
	b, x, f := c.B, v[0], v[0].Format()
	exponent := b.FromInt(f, b.Sub(b.Exponent(x), b.Int(1, smt.ExponentBits)), softfloat.NearestEven)
	return b.Ite(b.Is(x, smt.Zero), b.Number(f, f.Neg(f.Inf())), b.Ite(b.Is(x, smt.Finite), exponent, b.FAbs(x)))
}

// x86Fraction gives an integer the zero that the rounding mode gives a difference.
func x86Fraction(c *call, x []*smt.Term) *smt.Term {
	b := c.B
	return b.Ite(b.Is(x[0], smt.Zero), x[0], b.FAdd(x[0], b.FNeg(b.Round(x[0], softfloat.TowardZero)), softfloat.NearestEven))
}

// x86Estimate is good to 1.5·2⁻¹² and always flushes. With AVX-512 it is good to 2⁻¹⁴.
func x86Estimate(c *call, x []val.Lane) val.Lane {
	instruction, f, relative := c.words[1], root(reciprocal), 1.0/(1<<14)
	if c.spells("rsqrt") {
		f = reciprocalRoot
	}
	if !c.says("avx512") {
		c.flushing, relative = always, 1.5/(1<<12)
	}
	return math(func(c *call, x []*smt.Term) *smt.Term { return c.estimate(instruction, f, x[0], relative) })(c, x)
}

// x86Predicates lists the comparisons by number. The next sixteen differ only in their exceptions.
var x86Predicates = [...]string{"oeq", "olt", "ole", "uno", "une", "uge", "ugt", "ord", "ueq", "ult", "ule", "false", "one", "oge", "ogt", "true"}

func x86Compare(c *call, x []val.Lane) val.Lane {
	return c.filled(c.holds(x86Predicates[c.constant()&15], x))
}

func x86Test(c *call, x []val.Lane) val.Lane {
	return c.Integer(c.B.ZExt(c.holds(x86Predicates[c.constant()&15], x), c.element().Bits))
}

func x86Class(c *call, x []val.Lane) val.Lane {
	const negative = smt.Negative
	var classes softfloat.Class
	for bit, class := range [...]softfloat.Class{
		softfloat.QNaN, smt.Zero &^ negative, smt.Zero & negative, smt.Inf &^ negative, smt.Inf & negative,
		smt.Subnormal, (smt.Normal | smt.Subnormal) & negative, softfloat.SNaN,
	} {
		if c.constant()>>bit&1 != 0 {
			classes |= class
		}
	}
	return c.Integer(c.B.ZExt(c.InClass(c.seen(x[0], 0), classes), c.element().Bits))
}

// x86ToInteger gives the "indefinite" integer for a number that does not fit.
func x86ToInteger(c *call, x []val.Lane) val.Lane {
	b, width, signed := c.B, c.element().Bits, !c.spells("2u")
	if c.spells("cvtt") {
		c.Rounding = softfloat.TowardZero
	}
	n, fits := c.whole(c.read(x[0], 0), width, signed)
	if signed {
		return c.Integer(b.Ite(fits, n, b.MinInt(width)))
	}
	return c.Integer(b.Ite(fits, n, b.Int(-1, width)))
}

func x86ToHalf(c *call, x []val.Lane) val.Lane {
	c.Rounding = x86Mode(c.constant())
	return halfBits(c, x)
}
