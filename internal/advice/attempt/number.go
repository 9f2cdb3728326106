package attempt

import (
	"fmt"
	"math/big"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/verdict"
)

// A Number is a float or a signed integer, with its place among those of its sign as Magnitude. A
// float's NaNs come after its infinity.
type Number struct {
	Type      *ir.Type
	Negative  bool
	Magnitude *big.Int
}

// Flushing follows the words of a condition that a denormal mode may keep from meaning just what it says.
const Flushing = " (under the function's denormal mode, where a subnormal may count as zero)"

// IsNumber reports whether the values of a type are Numbers.
func IsNumber(t *ir.Type) bool {
	return t.Kind == ir.FloatType && t.Float != ir.PPCFP128 || t.Kind == ir.IntType && t.Bits > 1
}

// NumberOf reads a pattern.
func NumberOf(t *ir.Type, bits *big.Int) Number {
	if t.Kind == ir.FloatType {
		f, x := edit.Number(&ir.Value{Type: t, Bits: bits})
		return Number{t, f.Sign(x), f.Abs(x).Big()}
	}
	if bits.Bit(t.Bits-1) == 0 {
		return Number{t, false, bits}
	}
	n := new(big.Int).Lsh(big.NewInt(1), uint(t.Bits))
	return Number{t, true, n.Sub(n, bits)}
}

// Constant returns the bits of a scalar constant, also of one that a freeze has named, or nil.
func Constant(v *ir.Value) *big.Int {
	if v.Def != nil && v.Def.Op == "freeze" {
		v = v.Def.Args[0]
	}
	return v.Bits
}

// Signed returns the number's place among all of its type. Both zeros have place 0.
func (n Number) Signed() *big.Int {
	if n.Negative {
		return new(big.Int).Neg(n.Magnitude)
	}
	return n.Magnitude
}

// Constant returns the number as an operand.
func (n Number) Constant() *ir.Value {
	if n.Type.Kind == ir.IntType {
		return edit.Bits(n.Type, n.Signed())
	}
	x := softfloat.BitsOf(n.Magnitude)
	if n.Negative {
		x = edit.Format(n.Type.Float).Neg(x)
	}
	return edit.Float(n.Type, x)
}

// String spells the number exactly: in decimal if that is short, and else as a power of two or in
// hexadecimal.
func (n Number) String() string {
	const longestDecimal, plainPowers = 24, 10
	if n.Type.Kind == ir.IntType {
		return n.Signed().String()
	}
	f, x, sign := edit.Format(n.Type.Float), softfloat.BitsOf(n.Magnitude), ""
	if n.Negative {
		sign = "-"
	}
	switch {
	case f.IsNaN(x):
		return "NaN"
	case f.IsInf(x):
		return sign + "inf"
	}
	if k, ok := f.Log2(x); ok && max(k, -k) > plainPowers {
		return fmt.Sprintf("%s2^%d", sign, k)
	}
	exact := f.Rat(x)
	digits, _ := exact.FloatPrec()
	if text := exact.FloatString(digits); len(strings.TrimPrefix(text, "0.")) <= longestDecimal {
		return sign + text
	}
	whole, scale := f.Scaled(x)
	return sign + new(big.Float).SetMantExp(new(big.Float).SetInt(whole), scale).Text('x', -1)
}

// ValueIn returns the bits that a parameter or an instruction of the source has in a run, or nil.
func ValueIn(x *verdict.Example, name string) *big.Int {
	for _, step := range x.Source.Steps {
		if step.Instr.Name == name && !step.Value.Poison {
			return step.Value.Bits
		}
	}
	ref := (&ir.Value{Name: name}).Ref()
	for _, input := range x.Inputs {
		if input.Name == ref && !input.Value.Poison {
			return input.Value.Bits
		}
	}
	return nil
}
