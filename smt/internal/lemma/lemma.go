// Package lemma states facts about floating-point operations as terms, so that a proof can leave
// the operations themselves opaque.
//
// Every lemma is trusted. Each needs an entry in lemma_test.go, which proves its instances by
// exhaustion in small formats.
package lemma

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/term"
)

// An Instance is a condition that always holds, with the name of its lemma.
type Instance struct {
	Name string
	Fact *term.Term
}

type ops = []term.Op

// A single lemma is about one operation. It returns no facts where it does not apply.
type single struct {
	name  string
	ops   ops
	basic bool // stated at once, rather than when a candidate model breaks it
	state func(b *term.Builder, t *term.Term) facts
}

// A pair lemma relates two operations, and is tried with them in both orders.
type pair struct {
	name  string
	ops   ops
	state func(b *term.Builder, t, u *term.Term) facts
}

type facts = []*term.Term

var singles = []single{
	{"sum-classes", ops{term.OpFAdd}, true, sumClasses},
	{"product-classes", ops{term.OpFMul}, true, productClasses},
	{"quotient-classes", ops{term.OpFDiv}, true, quotientClasses},
	{"fma-classes", ops{term.OpFMA}, true, fmaClasses},
	{"root-classes", ops{term.OpSqrt}, true, rootClasses},
	{"remainder-classes", ops{term.OpFMod, term.OpRemainder}, true, remainderClasses},
	{"sign-and-specials-pass", ops{term.OpRound, term.OpConvert, term.OpScale, term.OpFraction}, true, specialsPass},
	{"integer-sign", ops{term.OpFromInt, term.OpToInt}, true, integerSign},
	{"frexp-range", ops{term.OpFraction, term.OpExponent}, true, frexpRange},

	{"sum-bounds", ops{term.OpFAdd}, false, sumBounds},
	{"scaling-bounds", ops{term.OpFMul, term.OpFDiv, term.OpScale, term.OpSqrt}, false, scalingBounds},
	{"fma-special-cases", ops{term.OpFMA}, false, fmaSpecialCases},
	{"integral-neighbour", ops{term.OpRound}, false, integralNeighbour},
	{"constant-arm", ops{term.OpFAdd, term.OpFMul, term.OpFDiv, term.OpFMod, term.OpScale, term.OpSqrt, term.OpConvert, term.OpRound, term.OpToInt}, false, constantArm},
	{"exact-scaling-composes", ops{term.OpFMul, term.OpScale}, false, exactScalingComposes},
	{"integer-arithmetic", ops{term.OpFAdd, term.OpFMul, term.OpConvert, term.OpFMod}, false, integerArithmetic},
	{"integer-round-trip", ops{term.OpToInt, term.OpFromInt}, false, integerRoundTrip},
}

var (
	rounding = ops{term.OpFAdd, term.OpFMul, term.OpFDiv, term.OpSqrt, term.OpRound, term.OpConvert, term.OpScale}
	pairs    = []pair{
		{"opposite-operands", ops{term.OpFAdd, term.OpFMul, term.OpFDiv, term.OpFMA, term.OpRound, term.OpConvert, term.OpScale, term.OpFromInt}, oppositeOperands},
		{"monotone", rounding, monotone},
		{"integer-order", ops{term.OpFromInt}, integerOrder},
		{"same-truncation", ops{term.OpToInt}, sameTruncation},
		{"rounding-directions", ops{term.OpRound}, roundingDirections},
	}
)

// About returns the basic lemmas on t, or else the others.
func About(b *term.Builder, t *term.Term, basic bool) []Instance {
	var all []Instance
	for _, l := range singles {
		if l.basic == basic && slices.Contains(l.ops, t.Op) {
			all = instances(all, l.name, l.state(b, t))
		}
	}
	return all
}

// Between returns the lemmas that relate two terms with the same operation.
func Between(b *term.Builder, t, u *term.Term) []Instance {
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

func one(b *term.Builder, f softfloat.Format) *term.Term { return b.Number(f, f.One()) }

// power returns 2^e, or nil if f lacks it.
func power(b *term.Builder, f softfloat.Format, e int) *term.Term {
	if x, ok := f.Pow2(e); ok {
		return b.Number(f, x)
	}
	return nil
}

func smaller(b *term.Builder, x, y *term.Term) *term.Term { return b.FLess(b.FAbs(x), b.FAbs(y)) }

func sameMagnitude(b *term.Builder, x, y *term.Term) *term.Term { return b.Eq(b.FAbs(x), b.FAbs(y)) }

func negative(b *term.Builder, x *term.Term) *term.Term { return b.Is(x, term.Negative) }

// common extends two floats to the wider of their formats, or returns nil if neither is wider.
func common(b *term.Builder, x, y *term.Term) (*term.Term, *term.Term) {
	switch {
	case x.Format().Holds(y.Format()):
		return x, b.Convert(x.Format(), y, softfloat.NearestEven)
	case y.Format().Holds(x.Format()):
		return b.Convert(y.Format(), x, softfloat.NearestEven), y
	}
	return nil, nil
}

// commonInt extends two signed integers to the greater of their widths, and extra bits more.
func commonInt(b *term.Builder, m, n *term.Term, extra int) (*term.Term, *term.Term) {
	width := max(m.Width(), n.Width()) + extra
	return b.SExt(m, width), b.SExt(n, width)
}
