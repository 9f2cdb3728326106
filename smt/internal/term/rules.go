package term

import (
	"slices"
	"sync"
)

// A rule replaces a term by an equal one that is nearer the normal form, or returns nil.
// The arguments are normal already, and a constant is the second of two that commute.
//
// Every rule is trusted. Each needs an entry in rules_test.go: terms where it fires, which are
// proved by exhaustion, and near misses where it must not.
type rule struct {
	name    string
	ops     []Op
	rewrite func(b *Builder, t *Term) *Term
}

// rules is tried in order. It is a function because the rules build terms, which needs the rules.
func rules() []rule {
	return []rule{
		{"neutral-operand", []Op{OpAnd, OpXor, OpAdd, OpSub, OpMul, OpShl, OpLShr, OpAShr}, neutralOperand},
		{"same-operands", []Op{OpXor, OpSub, OpULess, OpSLess, OpFLess}, sameOperands},
		{"absorption", []Op{OpAnd}, absorption},
		{"both-branches", []Op{OpAnd}, bothBranches},
		{"xor-cancels", []Op{OpXor}, xorCancels},
		{"ite-of-conditions", []Op{OpIte}, iteOfConditions},
		{"ite-knows-its-condition", []Op{OpIte}, iteKnowsItsCondition},
		{"equal-conditions", []Op{OpEq}, equalConditions},
		{"into-constant-arms", []Op{OpEq, OpExtract, OpFromInt, OpFromBits, OpConvert, OpSExt}, intoConstantArms},
		{"constant-offsets", []Op{OpAdd, OpSub, OpEq}, constantOffsets},
		{"extract-a-part", []Op{OpExtract}, extractAPart},
		{"rejoin-parts", []Op{OpConcat}, rejoinParts},
		{"extend-once", []Op{OpSExt}, extendOnce},

		{"last-sign-wins", []Op{OpWithSign}, lastSignWins},
		{"known-class", []Op{OpClass}, knownClass},
		{"class-through-sign", []Op{OpClass}, classThroughSign},
		{"nan-passes-through", []Op{OpClass}, nanPassesThrough},
		{"encoding-round-trip", []Op{OpFromBits}, encodingRoundTrip},
		{"nan-operand", []Op{OpFAdd, OpFMul, OpFDiv, OpFMA, OpFMod, OpRemainder, OpScale, OpFLess}, nanOperand},
		{"sign-apart", []Op{OpFMul, OpFDiv, OpFMod, OpRound, OpConvert, OpScale, OpFraction, OpExponent}, signApart},
		{"fma-sign-on-one-factor", []Op{OpFMA}, fmaSignOnOneFactor},
		{"float-identity", []Op{OpFAdd, OpFMul, OpFDiv, OpScale}, floatIdentity},
		{"scaling-is-multiplying", []Op{OpFAdd, OpFDiv, OpScale}, scalingIsMultiplying},
		{"multiples-of-one-value", []Op{OpFAdd}, multiplesOfOneValue},
		{"fma-with-one-rounding-step", []Op{OpFMA}, fmaWithOneRoundingStep},
		{"already-integral", []Op{OpRound}, alreadyIntegral},
		{"extension-is-exact", []Op{OpConvert, OpToInt, OpFLess}, extensionIsExact},
		{"exact-in-narrow-format", []Op{OpRound, OpFMod, OpRemainder}, exactInNarrowFormat},
		{"double-rounding", []Op{OpConvert}, doubleRounding},
		{"narrowest-integer", []Op{OpFromInt, OpScale}, narrowestInteger},
		{"small-integer-is-exact", []Op{OpConvert}, smallIntegerIsExact},
	}
}

type ruleIndex struct {
	once sync.Once
	all  []rule
	byOp [numOps][]int
}

var index ruleIndex

func (x *ruleIndex) load() {
	x.all = rules()
	for i, r := range x.all {
		for _, op := range r.ops {
			x.byOp[op] = append(x.byOp[op], i)
		}
	}
}

func (b *Builder) rewrite(t *Term) *Term {
	if b.plain {
		return t
	}
	index.once.Do(index.load)
	for _, i := range index.byOp[t.Op] {
		if simpler := index.all[i].rewrite(b, t); simpler != nil && simpler != t {
			if name := index.all[i].name; !slices.Contains(b.fired, name) {
				b.fired = append(b.fired, name)
			}
			return simpler
		}
	}
	return t
}

// RulesUsed names the rules that have fired.
func (b *Builder) RulesUsed() []string { return slices.Clip(b.fired) }
