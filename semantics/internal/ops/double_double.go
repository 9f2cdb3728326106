package ops

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/nanrule"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// SignatureOf spells the types of an operation on lanes.
func SignatureOf(result *ir.Type, operands []val.Lane) string {
	t := &ir.Type{Kind: ir.FuncType, Elem: result}
	for _, x := range operands {
		t.Fields = append(t.Fields, x.Type)
	}
	return t.String()
}

// A ppc_fp128 is the sum of a leading and a trailing double, and nothing specifies its arithmetic.
// Without assumptions a result is any value. With them it is what the operation on the leading
// doubles gives, where that must be all of it; near the true value, for constants; and else an
// unknown function of the operands with the right sign and class.

// The bits of a ppc_fp128 that are right in a result: as a proof assumes, and under any library.
const (
	ppcNearBits = 102
	ppcFarBits  = 96
)

// Define adds a family to the language, with the operations that compute a number extended to ppc_fp128.
func Define(family core.Family) {
	for name, d := range family {
		short := strings.TrimPrefix(name, "llvm.")
		switch short {
		case "fabs", "copysign", "nextafter", "fmuladd":
		default:
			if d.Libm != "" || d.Constrained != "" || slices.Contains([]string{"fptosi.sat", "fptoui.sat", "canonicalize"}, short) {
				d.Run = onAnyType(short, d.Run)
			}
		}
		family[name] = d
	}
	core.Define(family)
}

func onAnyType(name string, op core.Operation) core.Operation {
	return func(s *core.Site) val.Value {
		if !val.IsPPC(s.In.Type.Scalar()) && (len(s.In.Args) == 0 || !val.IsPPC(s.In.Args[0].Type.Scalar())) {
			return op(s)
		}
		if mode := s.DenormalMode(ir.FloatOf(ir.Double)); mode.Input.Active != s.B.False || mode.Output.Active != s.B.False {
			unsupported.Raise("arithmetic on ppc_fp128 in a mode that flushes")
		}
		lanes := len(s.Args[0])
		v := make(val.Value, s.LaneCount(s.In.Type))
		for i := range lanes {
			operands := s.StartLane(i)
			for field, result := range (&ppcCall{Site: s, name: name, op: op}).results(operands) {
				v[field*lanes+i] = s.Checked(result, operands)
			}
		}
		return v
	}
}

// A ppcCall is one lane of an operation on ppc_fp128.
type ppcCall struct {
	*core.Site
	name string
	op   core.Operation
	// leading holds the operands with their leading doubles in place of each ppc_fp128, and
	// trailing the others, which are zero where they mean nothing.
	leading  []val.Lane
	trailing []*smt.Term
	// mayRound is set if the result on constants is not known to be the true value itself.
	mayRound bool
}

func (p *ppcCall) resultTypes() []*ir.Type {
	if t := p.In.Type; t.Kind == ir.StructType {
		return []*ir.Type{t.Fields[0].Scalar(), t.Fields[1].Scalar()}
	}
	return []*ir.Type{p.In.Type.Scalar()}
}

func (p *ppcCall) results(operands []val.Lane) (results []val.Lane) {
	if !p.RelyOn("ppc_fp128 arithmetic is exact where a double holds the result, or two hold that of constants, "+
		"and else keeps sign and class and %d bits; sums and products commute, and x+0 and x*1 are x", ppcNearBits) {
		for _, t := range p.resultTypes() {
			results = append(results, p.anyResult(t, operands))
		}
		return results
	}
	for _, x := range operands {
		leading, trailing := p.split(x)
		p.leading, p.trailing = append(p.leading, leading), append(p.trailing, trailing)
	}
	switch p.name {
	case "fcmp":
		if p.tieOnOddConstants(operands) {
			unsupported.Raise("a comparison of ppc_fp128 constants with a stray trailing double")
		}
		return p.compare()
	case "fsub":
		p.name, p.op = "fadd", Math(add)
		p.leading[1].Term, p.trailing[1] = p.B.FNeg(p.leading[1].Term), p.negatedIf(p.B.True, p.trailing[1])
	}
	rough, precise := p.inType(ir.Double, p.leading), p.ofConstants()
	for field, t := range p.resultTypes() {
		var known *val.Lane
		if precise != nil && precise[field].Term.IsConst() && precise[field].Poison.IsConst() {
			known = &precise[field]
		}
		results = append(results, p.result(field, t, rough[field], known))
	}
	return results
}

// anyResult returns a lane of which nothing is known, not even that another execution gives the same.
func (p *ppcCall) anyResult(t *ir.Type, operands []val.Lane) val.Lane {
	var bits []*smt.Term
	for _, x := range operands {
		if x.Marks()&core.TargetUndef != 0 {
			bits = append(bits, p.Encode(x))
		}
	}
	tag := p.Tag()
	part := func(index int, sort smt.Sort) *smt.Term {
		return p.Apply(smt.Function{Name: fmt.Sprint(p.name, " ", tag.With(index, len(bits))), Result: sort, Marks: core.Approximate | core.Input}, bits...)
	}
	if p.name == "fptosi" || p.name == "fptoui" || p.Has(ir.NNeg) {
		return p.PoisonIf(p.AnyLane(t, part), part(-1, smt.Bool))
	}
	return p.AnyLane(t, part)
}

// split returns the two doubles of a ppc_fp128. Any other lane is its own leading part.
func (p *ppcCall) split(x val.Lane) (leading val.Lane, trailing *smt.Term) {
	b, zero := p.B, p.B.Zero(smt.Float(softfloat.Double))
	if !val.IsPPC(x.Type) {
		return x, zero
	}
	bits := p.Encode(x)
	trailing = b.FromBits(softfloat.Double, b.Extract(bits, 64, 64))
	x.Type, x.Encoding = ir.FloatOf(ir.Double), nil
	return x, b.Ite(b.And(b.Is(x.Term, smt.Normal|smt.Subnormal), b.Not(b.IsZero(b.Extract(bits, 64, 63)))), trailing, zero)
}

// negatedIf negates a trailing double where cond holds, unless it is zero.
func (p *ppcCall) negatedIf(cond, trailing *smt.Term) *smt.Term {
	b := p.B
	return b.WithSign(trailing, b.And(b.Not(b.Is(trailing, smt.Zero)), b.Xor(cond, b.Sign(trailing))))
}

// isProduct reports whether the operands' signs bear on the result's sign alone.
func (p *ppcCall) isProduct() bool { return p.name == "fmul" || p.name == "fdiv" }

// join makes a ppc_fp128 of two doubles. A trailing zero may have either sign, and beside a zero, an
// infinity or a NaN the trailing double may be anything, unless the result is canonical.
func (p *ppcCall) join(leading val.Lane, trailing *smt.Term) val.Lane {
	b, tag, bits := p.B, p.Tag(), p.B.ToBits(trailing)
	free, sign := b.Int(0, 64), b.False
	if p.name != "canonicalize" {
		// The indices follow those of the four parts of an arbitrary lane.
		free = p.Decide(tag, core.Choice{Kind: core.Arbitrary, Index: 4, Subject: smt.Unsigned(leading.Term)}, free.Sort, nil)
		sign = p.Decide(tag, core.Choice{Kind: core.Arbitrary, Index: 5, Subject: smt.Unsigned(leading.Term)}, smt.Bool, nil)
	}
	bits = b.Ite(b.Is(trailing, smt.Zero), b.Concat(sign, b.Int(0, 63)), bits)
	leading.Encoding = b.Concat(b.Ite(b.And(b.Is(leading.Term, smt.Normal|smt.Subnormal), b.Not(b.IsNaN(trailing))), bits, free), p.Encode(leading))
	leading.Type = ir.FloatOf(ir.PPCFP128)
	return leading
}

// scalarSite returns the site of this lane's operation with another type in place of ppc_fp128.
func (p *ppcCall) scalarSite(kind ir.FloatKind, operands []val.Lane) *core.Site {
	var args []val.Value
	for _, x := range operands {
		x.Poison = p.B.False
		args = append(args, val.Value{x})
	}
	types := p.resultTypes()
	for i, t := range types {
		if val.IsPPC(t) {
			types[i] = ir.FloatOf(kind)
		}
	}
	return p.As(args, func(in *ir.Instr) {
		if in.Type, in.Args, in.Flags = types[0], nil, in.Flags&^(ir.NNaN|ir.NInf); len(types) > 1 {
			in.Type = &ir.Type{Kind: ir.StructType, Fields: types}
		}
	})
}

func (p *ppcCall) inType(kind ir.FloatKind, operands []val.Lane) val.Value {
	return p.op(p.scalarSite(kind, operands))
}

// compare orders by the leading doubles, and where they are equal by the trailing ones.
func (p *ppcCall) compare() []val.Lane {
	b, operands := p.B, slices.Clone(p.leading)
	tie := b.FEqual(operands[0].Term, operands[1].Term)
	for i, low := range p.trailing {
		operands[i].Term = b.Ite(tie, b.Ite(b.IsNaN(low), b.Zero(low.Sort), low), operands[i].Term)
	}
	return p.inType(ir.Double, operands)
}

// tieOnOddConstants reports whether the order of two literals rests on a trailing double that
// compare takes as zero and LLVM's folder reads: a NaN, or one beside a zero or an infinity.
func (p *ppcCall) tieOnOddConstants(operands []val.Lane) bool {
	b, odd := p.B, p.B.False
	for i, x := range operands {
		bits := p.Encode(x)
		if p.In.Args[i].Kind != ir.Scalar {
			return false
		}
		isDropped := b.And(b.Is(p.trailing[i], smt.Zero), b.Not(b.IsZero(b.Extract(bits, 64, 63))))
		odd = b.Or(odd, isDropped, b.IsNaN(p.trailing[i]))
	}
	return b.And(odd, b.FEqual(p.leading[0].Term, p.leading[1].Term)) == b.True
}

// ofConstants returns the results in fp128, which is a little more precise, or nil unless the
// operands are canonical constants that it holds.
func (p *ppcCall) ofConstants() val.Value {
	b, quad, m := p.B, softfloat.Quad, softfloat.NearestEven
	defer func(tags int) { p.Tags = tags + 1 }(p.Tags)
	operands := slices.Clone(p.leading)
	for i, x := range operands {
		if !x.Term.IsConst() || !p.trailing[i].IsConst() || x.IsFloat() && b.IsNaN(x.Term) == b.True {
			return nil
		}
		if val.IsPPC(p.Operands[i].Type) && !p.trailing[i].IsZero() {
			sum, flags := quad.Add(b.Convert(quad, x.Term, m).Value.Bits, b.Convert(quad, p.trailing[i], m).Value.Bits, m)
			if flags != 0 || b.Convert(softfloat.Double, b.Number(quad, sum), m) != x.Term {
				return nil
			}
			operands[i] = p.Decode(ir.FloatOf(ir.FP128), b.ToBits(b.Number(quad, sum)))
		} else if val.IsPPC(p.Operands[i].Type) {
			operands[i] = p.Decode(ir.FloatOf(ir.FP128), b.ToBits(b.Convert(quad, x.Term, m)))
		}
	}
	f := RoundedFormula(p.name)
	if p.name == "fdim" {
		f = Subtract
	}
	if f != nil {
		var x []*smt.Term
		for _, operand := range operands {
			x = append(x, operand.Term)
		}
		p.mayRound = Rounds(p.scalarSite(ir.FP128, nil), f, x) != b.False
	}
	return p.inType(ir.FP128, operands)
}

// result completes what the leading doubles give. known is the result in fp128, or nil.
func (p *ppcCall) result(field int, t *ir.Type, rough val.Lane, known *val.Lane) val.Lane {
	b, tag := p.B, p.Tag()
	settled, trailing := p.settledBy(rough, t)
	args := p.numbers()
	unknown := func(part string, sort smt.Sort) *smt.Term {
		name := fmt.Sprintf("%s %s (%s of result %d)", p.name, SignatureOf(t, p.Operands), part, field+1)
		return p.Apply(smt.Function{Name: name, Result: sort, Marks: core.Approximate | core.Input}, args...)
	}
	if t.Kind == ir.IntType {
		if known != nil {
			return *known
		}
		other := p.Integer(unknown("value", rough.Term.Sort))
		if p.name == "fptosi" || p.name == "fptoui" {
			other.Poison = unknown("range", smt.Bool)
		}
		return p.Choose(settled, rough, other)
	}
	high, low := p.classOf(unknown("head", rough.Term.Sort), rough.Term), unknown("tail", trailing.Sort)
	if p.isProduct() {
		low = p.negatedIf(b.Sign(rough.Term), low)
	}
	switch {
	case known != nil && !val.IsPPC(t):
		high = known.Term
	case known != nil && settled != b.True:
		high, low = p.nearQuad(tag, known.Term, high, low)
	}
	p.Quiets = p.name == "canonicalize"
	result := p.PoisonIf(nanrule.Result(p.Site, rough.Type, b.Ite(settled, rough.Term, high), p.leading), rough.Poison)
	if !val.IsPPC(t) {
		return result
	}
	return p.join(result, b.Ite(settled, trailing, low))
}

// numbers returns the operands as the unknown functions read them, in one order if they commute.
func (p *ppcCall) numbers() (all []*smt.Term) {
	b := p.B
	for i, x := range p.leading {
		high, low := Read(p.Site, x, i), p.trailing[i]
		if p.isProduct() {
			high, low = b.FAbs(high), p.negatedIf(b.Sign(high), low)
		}
		all = append(all, high, low)
	}
	if p.name == "fadd" || p.name == "fmul" {
		x, y := all[:2], all[2:]
		if y[0].ID < x[0].ID {
			x, y = y, x
		}
		swap := b.ULess(b.Concat(b.ToBits(y[0]), b.ToBits(y[1])), b.Concat(b.ToBits(x[0]), b.ToBits(x[1])))
		return []*smt.Term{b.Ite(swap, y[0], x[0]), b.Ite(swap, y[1], x[1]), b.Ite(swap, x[0], y[0]), b.Ite(swap, x[1], y[1])}
	}
	return all
}

// settledBy holds where the result's leading double is the rough one, and its trailing one is known.
func (p *ppcCall) settledBy(rough val.Lane, t *ir.Type) (settled, trailing *smt.Term) {
	b, zero := p.B, p.B.Zero(p.trailing[0].Sort)
	var x []*smt.Term
	short, special, nan := b.True, b.False, b.False
	for i, operand := range p.leading {
		x, short = append(x, operand.Term), b.And(short, b.Is(p.trailing[i], smt.Zero))
		if operand.IsFloat() {
			special = b.Or(special, b.Is(operand.Term, smt.Inf), b.And(b.Truth(p.isProduct()), b.Is(operand.Term, smt.Zero)))
		}
	}
	if rough.IsFloat() {
		nan = b.IsNaN(rough.Term)
	}
	f, scalar := RoundedFormula(p.name), p.scalarSite(ir.Double, nil)
	switch {
	case p.name == "canonicalize":
		return b.True, p.trailing[0]
	case core.Plain(p.name).Inexact:
		return b.And(short, nan), zero
	case p.name == "fdim":
		return b.Or(nan, b.And(short, b.Not(Rounds(scalar, Subtract, x)))), zero
	case f == nil || !val.IsPPC(t):
		return b.Or(short, nan), zero
	}
	// Adding zero or multiplying by ±1 leaves the other operand whole.
	neutral := func(i int) *smt.Term {
		switch {
		case p.name == "fadd":
			return b.Is(x[i], smt.Zero)
		case p.name == "fmul" || p.name == "fdiv" && i == 1:
			return b.And(b.Eq(b.FAbs(x[i]), p.Literal(x[i], "1")), b.Is(p.trailing[i], smt.Zero))
		case p.name == "ldexp" && i == 1:
			return b.IsZero(x[i])
		}
		return b.False
	}
	settled = b.Or(nan, special, b.And(short, b.Not(Rounds(scalar, f, x))), neutral(0), neutral(1))
	if len(x) != 2 {
		return settled, zero
	}
	kept := func(i int) *smt.Term {
		if !p.isProduct() {
			return p.trailing[i]
		}
		return p.negatedIf(b.Sign(x[1-i]), p.trailing[i])
	}
	return settled, b.Ite(neutral(1), kept(0), b.Ite(neutral(0), kept(1), zero))
}

// classOf bounds an unknown leading double by what the rough result shows of its sign and class.
func (p *ppcCall) classOf(unknown, rough *smt.Term) *smt.Term {
	b := p.B
	within := func(least, greatest string) *smt.Term {
		return b.WithSign(p.Between(unknown, p.Literal(rough, least), p.Literal(rough, greatest)), b.Sign(rough))
	}
	switch p.name {
	case "fadd", "fma", "frem", "remainder", "remquo", "fdim":
		return p.Between(unknown, p.Literal(rough, "-inf"), p.Literal(rough, "inf"))
	case "fmul", "fdiv", "ldexp", "fpext", "fptrunc":
		if p.name == "fptrunc" && rough.Format() == softfloat.Double {
			return rough
		}
		return within("0", "inf")
	case "sqrt", "sitofp", "uitofp":
		return b.Ite(b.Is(rough, smt.Inf), within("min", "inf"), within("min", "max"))
	case "trunc", "floor", "ceil", "round", "roundeven", "rint", "nearbyint":
		whole := within("1", "inf")
		if p.name == "trunc" {
			whole = within("1", "max")
		}
		mayVanish := b.FLessEq(b.FAbs(p.leading[0].Term), p.Literal(rough, "1"))
		return b.Ite(b.And(mayVanish, b.FLess(b.FAbs(unknown), p.Literal(rough, "1"))), within("0", "0"), whole)
	}
	return unknown
}

// neverRounds reports whether every library gives the true result, if two doubles hold it.
func (p *ppcCall) neverRounds() bool {
	switch p.name {
	case "fadd", "fmul":
		return p.trailing[0].IsZero() && p.trailing[1].IsZero()
	case "fdiv", "fma", "sqrt", "fdim":
		return false
	case "sitofp", "uitofp":
		return p.leading[0].Type.Bits <= ppcNearBits
	}
	return !core.Plain(p.name).Inexact
}

// nearQuad returns the two doubles of a result whose value in fp128 is known. It returns the
// unknown ones near the ends of the range, where a ppc_fp128 loses precision.
func (p *ppcCall) nearQuad(tag core.Key, value, unknownHigh, unknownLow *smt.Term) (high, low *smt.Term) {
	b, m, bits := p.B, softfloat.NearestEven, ppcNearBits
	high = b.Convert(softfloat.Double, value, m)
	rest := b.FAdd(value, b.FNeg(b.Convert(softfloat.Quad, high, m)), m)
	low = b.Convert(softfloat.Double, rest, m)
	if p.Model != nil {
		bits = ppcFarBits
	}
	slack := b.Scale(b.FAbs(high), b.Int(int64(-bits), 16), m)
	switch {
	case b.Is(value, smt.Zero) == b.True:
		return high, low
	case b.Is(slack, smt.Normal) != b.True:
		return unknownHigh, unknownLow
	case p.neverRounds() && p.name == "fadd": // whose two doubles may lie further apart than fp128 reaches
		x, y := p.leading[0].Term, p.leading[1].Term
		if b.FLess(b.FAbs(x), b.FAbs(y)) == b.True {
			x, y = y, x
		}
		high = b.FAdd(x, y, m)
		return high, b.FAdd(y, b.FAdd(x, b.FNeg(high), m), m)
	case p.neverRounds() && b.FAdd(b.Convert(softfloat.Quad, high, m), b.Convert(softfloat.Quad, low, m), m) == value:
		return high, low
	case p.Model == nil && !p.mayRound && b.Convert(softfloat.Quad, low, m) == rest:
		return high, low // an exact result gets no slack
	}
	ifNear := func(x, otherwise *smt.Term) *smt.Term {
		return b.Ite(b.And(b.FLessEq(b.FAdd(low, b.FNeg(slack), m), x), b.FLessEq(x, b.FAdd(low, slack, m))), x, otherwise)
	}
	if p.Model != nil {
		return high, ifNear(unknownLow, low)
	}
	folded := low
	for _, c := range TargetConstants(p.World) {
		if leading, trailing := p.split(c); val.IsPPC(c.Type) && b.FAbs(leading.Term) == b.FAbs(high) {
			folded = ifNear(p.negatedIf(b.Xor(b.Sign(leading.Term), b.Sign(high)), trailing), folded)
		}
	}
	return high, b.Ite(p.Accuracy(tag, unknownLow, smt.Bool), ifNear(unknownLow, low), folded)
}
