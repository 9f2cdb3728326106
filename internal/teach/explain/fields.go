package explain

import (
	"fmt"
	"math/big"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

// A Role is the part that some bits play.
type Role string

// The roles. The quiet bit and the payload make up the fraction, whose top bit only a NaN calls so.
const (
	Sign       Role = "sign"
	Exponent   Role = "exponent"
	IntegerBit Role = "integer bit"
	Quiet      Role = "quiet bit"
	Payload    Role = "payload"
	Trailing   Role = "trailing double"
	Plain      Role = "bits"
)

// A Field is a run of bits, written in binary.
type Field struct {
	Role Role   `json:"role"`
	Bits string `json:"bits"`
}

// formatOf returns the format of a float's number. That of ppc_fp128 is its leading double.
func formatOf(t *ir.Type) softfloat.Format {
	return [...]softfloat.Format{
		ir.Half: softfloat.Half, ir.BFloat: softfloat.BFloat, ir.Float: softfloat.Single, ir.Double: softfloat.Double,
		ir.FP128: softfloat.Quad, ir.X86FP80: softfloat.X87, ir.PPCFP128: softfloat.Double,
	}[t.Float]
}

// Fields splits the pattern of an integer or a float, from the most significant bit down.
func Fields(t *ir.Type, pattern *big.Int) (fields []Field) {
	digits := fmt.Sprintf("%0*b", t.Bits, pattern)
	take := func(role Role, n int) { fields, digits = append(fields, Field{role, digits[:n]}), digits[n:] }
	if t.Kind != ir.FloatType {
		take(Plain, len(digits))
		return fields
	}
	if t.Float == ir.PPCFP128 {
		take(Trailing, 64)
	}
	take(Sign, 1)
	take(Exponent, formatOf(t).Exp)
	if t.Float == ir.X86FP80 {
		take(IntegerBit, 1)
	}
	take(Quiet, 1)
	take(Payload, len(digits))
	return fields
}

// unpacked returns a float as its format holds it. ok is false where that would lose something:
// for ppc_fp128, and for an x86_fp80 whose integer bit is out of place.
func unpacked(t *ir.Type, pattern *big.Int) (x softfloat.Bits, ok bool) {
	x = softfloat.BitsOf(pattern)
	if t.Float == ir.X86FP80 {
		packed := softfloat.Bits{Lo: x.Hi}.Shl(63).Or(x.And(softfloat.Mask(63)))
		return packed, x.Bit(63) == (x.Hi&0x7fff != 0)
	}
	return x, t.Float != ir.PPCFP128
}
