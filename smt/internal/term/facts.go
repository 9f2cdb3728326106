package term

import (
	"math/bits"

	"fpverify/internal/float/softfloat"
)

// facts are what a float term's shape alone tells of its value.
type facts struct {
	classes  softfloat.Class
	integral bool // no finite value has a fraction
}

var anything = facts{classes: AnyClass}

// Classes returns the classes that a float term may have.
func (t *Term) Classes() softfloat.Class { return t.facts.classes }

// Integral reports whether a float term is known never to have a fraction.
func (t *Term) Integral() bool { return t.facts.integral }

// mirrored returns the classes of the negated values.
func mirrored(c softfloat.Class) softfloat.Class {
	return c&NaN | softfloat.Class(bits.Reverse8(uint8(c>>2)))<<2
}

func eitherSign(c softfloat.Class) softfloat.Class { return c | mirrored(c) }

// signsOf returns every class that has a sign found in c, and NaN if c has it.
func signsOf(c softfloat.Class) softfloat.Class {
	return c&NaN | when(c&Negative != 0, Negative) | when(c&Positive != 0, Positive)
}

func when(cond bool, c softfloat.Class) softfloat.Class {
	if cond {
		return c
	}
	return 0
}

// deduce finds the facts of a new term. It keeps to signs, NaN and integrality, which the rules
// need; finer facts are lemmas.
func deduce(t *Term) facts {
	var x, y facts
	if len(t.Args) > 0 {
		x = t.Args[0].facts
	}
	if len(t.Args) > 1 {
		y = t.Args[1].facts
	}
	// With fewer exponents than digits, the greatest finite value has a fraction.
	f := t.Format()
	roomy := f.MaxExp() >= f.Prec-1
	switch t.Op {
	case OpConst:
		whole, _ := f.RoundToIntegral(t.Value.Bits, softfloat.TowardZero)
		class := f.Classify(t.Value.Bits)
		return facts{class | when(class&NaN != 0, NaN), whole == t.Value.Bits}
	case OpIte:
		z := t.Args[2].facts
		return facts{y.classes | z.classes, y.integral && z.integral}
	case OpWithSign:
		sign := t.Args[1]
		return facts{eitherSign(x.classes) &^ when(sign.IsZero(), Negative) &^ when(sign.IsOnes(), Positive), x.integral}
	case OpFAdd, OpFMul, OpFDiv:
		return facts{AnyClass &^ when((x.classes|y.classes)&Negative == 0, Negative),
			roomy && t.Op != OpFDiv && x.integral && y.integral}
	case OpSqrt:
		return facts{classes: NaN | Positive | x.classes&softfloat.NegZero}
	case OpFMod:
		return facts{(NaN | signsOf(x.classes)) &^ Inf, x.integral && y.integral}
	case OpRound:
		return facts{signsOf(x.classes) &^ Subnormal, true}
	case OpConvert:
		return facts{signsOf(x.classes), x.integral && (roomy || t.IsExtension())}
	case OpScale, OpFraction:
		return facts{classes: signsOf(x.classes)}
	case OpFromInt:
		return facts{(Inf | Normal | softfloat.PosZero) &^ when(leadingZeros(t.Args[0]) > 0, Negative), roomy}
	}
	return anything
}

// leadingZeros returns a number of top bits of x that are zero whatever its value.
func leadingZeros(x *Term) int {
	if x.Op == OpConcat && x.Args[0].IsZero() {
		return x.Args[0].Width()
	}
	return 0
}
