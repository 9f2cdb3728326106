// Package lemma states facts about floating-point operations as terms, so that a proof can leave
// the operations themselves opaque.
//
// Every lemma is trusted. Each needs an entry in lemma_test.go, which proves its instances by
// exhaustion in small formats.
package lemma

import (
	"slices"

	"fpverify/internal/smt"
	"fpverify/internal/softfloat"
)

// An Instance is a condition that always holds, with the name of its lemma.
type Instance struct {
	Name string
	Fact *smt.Term
}

type ops = []smt.Op

// A single lemma is about one operation. It returns no facts where it does not apply.
type single struct {
	name  string
	ops   ops
	basic bool // stated at once, rather than when a candidate model breaks it
	state func(b *smt.Builder, t *smt.Term) facts
}

// A pair lemma relates two operations, and is tried with them in both orders.
type pair struct {
	name  string
	ops   ops
	state func(b *smt.Builder, t, u *smt.Term) facts
}

type facts = []*smt.Term

var singles = []single{
	{"sum-classes", ops{smt.OpFAdd}, true, sumClasses},
	{"product-classes", ops{smt.OpFMul}, true, productClasses},
	{"quotient-classes", ops{smt.OpFDiv}, true, quotientClasses},
	{"fma-classes", ops{smt.OpFMA}, true, fmaClasses},
	{"root-classes", ops{smt.OpSqrt}, true, rootClasses},
	{"remainder-classes", ops{smt.OpFMod, smt.OpRemainder}, true, remainderClasses},
	{"sign-and-specials-pass", ops{smt.OpRound, smt.OpConvert, smt.OpScale, smt.OpFraction}, true, specialsPass},
	{"integer-sign", ops{smt.OpFromInt, smt.OpToInt}, true, integerSign},
	{"frexp-range", ops{smt.OpFraction, smt.OpExponent}, true, frexpRange},

	{"sum-bounds", ops{smt.OpFAdd}, false, sumBounds},
	{"scaling-bounds", ops{smt.OpFMul, smt.OpFDiv, smt.OpScale, smt.OpSqrt}, false, scalingBounds},
	{"fma-special-cases", ops{smt.OpFMA}, false, fmaSpecialCases},
	{"integral-neighbour", ops{smt.OpRound}, false, integralNeighbour},
	{"constant-arm", ops{smt.OpFAdd, smt.OpFMul, smt.OpFDiv, smt.OpFMod, smt.OpScale, smt.OpSqrt, smt.OpConvert, smt.OpRound, smt.OpToInt}, false, constantArm},
	{"exact-scaling-composes", ops{smt.OpFMul, smt.OpScale}, false, exactScalingComposes},
	{"root-of-square", ops{smt.OpSqrt}, false, rootOfSquare},
	{"remainder-by-power-of-two", ops{smt.OpFMod}, false, remainderByPowerOfTwo},
	{"integer-arithmetic", ops{smt.OpFAdd, smt.OpFMul, smt.OpConvert, smt.OpFMod}, false, integerArithmetic},
	{"integer-round-trip", ops{smt.OpToInt, smt.OpFromInt}, false, integerRoundTrip},
	{"integer-quotient", ops{smt.OpToInt}, false, integerQuotient},
}

var (
	rounding = ops{smt.OpFAdd, smt.OpFMul, smt.OpFDiv, smt.OpSqrt, smt.OpRound, smt.OpConvert, smt.OpScale}
	pairs    = []pair{
		{"opposite-operands", ops{smt.OpFAdd, smt.OpFMul, smt.OpFDiv, smt.OpFMA, smt.OpRound, smt.OpConvert, smt.OpScale, smt.OpFromInt}, oppositeOperands},
		{"monotone", rounding, monotone},
		{"integer-order", ops{smt.OpFromInt}, integerOrder},
		{"same-truncation", ops{smt.OpToInt}, sameTruncation},
		{"rounding-directions", ops{smt.OpRound}, roundingDirections},
	}
)

// About returns the basic lemmas on t, or else the others.
func About(b *smt.Builder, t *smt.Term, basic bool) []Instance {
	var all []Instance
	for _, l := range singles {
		if l.basic == basic && slices.Contains(l.ops, t.Op) {
			all = instances(all, l.name, l.state(b, t))
		}
	}
	return all
}

// Between returns the lemmas that relate two terms with the same operation.
func Between(b *smt.Builder, t, u *smt.Term) []Instance {
	var all []Instance
	for _, l := range pairs {
		if t.Op == u.Op && slices.Contains(l.ops, t.Op) {
			all = instances(all, l.name, append(l.state(b, t, u), l.state(b, u, t)...))
		}
	}
	return all
}

func instances(all []Instance, name string, stated facts) []Instance {
	for _, fact := range stated {
		if !fact.IsOnes() {
			all = append(all, Instance{name, fact})
		}
	}
	return all
}

func one(b *smt.Builder, f softfloat.Format) *smt.Term { return b.Number(f, f.One()) }

// power returns 2^e, or nil if f lacks it.
func power(b *smt.Builder, f softfloat.Format, e int) *smt.Term {
	if x, ok := f.Pow2(e); ok {
		return b.Number(f, x)
	}
	return nil
}

func smaller(b *smt.Builder, x, y *smt.Term) *smt.Term { return b.FLess(b.FAbs(x), b.FAbs(y)) }

func sameMagnitude(b *smt.Builder, x, y *smt.Term) *smt.Term { return b.Eq(b.FAbs(x), b.FAbs(y)) }

func negative(b *smt.Builder, x *smt.Term) *smt.Term { return b.Is(x, smt.Negative) }

// common extends two floats to the wider of their formats, or returns nil if neither is wider.
func common(b *smt.Builder, x, y *smt.Term) (*smt.Term, *smt.Term) {
	switch {
	case x.Format().Holds(y.Format()):
		return x, b.Convert(x.Format(), y, softfloat.NearestEven)
	case y.Format().Holds(x.Format()):
		return b.Convert(y.Format(), x, softfloat.NearestEven), y
	}
	return nil, nil
}

// commonInt extends two signed integers to the greater of their widths, and extra bits more.
func commonInt(b *smt.Builder, m, n *smt.Term, extra int) (*smt.Term, *smt.Term) {
	width := max(m.Width(), n.Width()) + extra
	return b.SExt(m, width), b.SExt(n, width)
}
