package verdict

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics"
)

// AnyObject is the Object of an input that may be any pointer.
const AnyObject = "any"

// Has reports whether v, a scalar, is among the members.
func (s LaneSet) Has(v Value) bool {
	return slices.ContainsFunc(s.Members, func(m Member) bool {
		switch w := m.Value; {
		case w.Poison || v.Poison:
			return w.Poison == v.Poison
		case m.Payload == AnyPayload:
			sign := SignBit(v.Type)
			return semantics.ClassOf(v.Type, v.Bits) == softfloat.QNaN && v.Bits.Bit(sign) == w.Bits.Bit(sign)
		default:
			return m.Payload == OnePayload && w.Bits.Cmp(v.Bits) == 0 && w.Object == v.Object
		}
	})
}

// Scalars returns the value's lanes in order.
func (v Value) Scalars() []Value {
	switch v.Type.Kind {
	case ir.IntType, ir.FloatType, ir.PointerType:
		return []Value{v}
	}
	var all []Value
	for _, elem := range v.Elems {
		all = append(all, elem.Scalars()...)
	}
	return all
}

// SignBit returns the position of a float's sign. That of ppc_fp128 is its leading double's.
func SignBit(t *ir.Type) int {
	if t.Float == ir.PPCFP128 {
		return 63
	}
	return t.Bits - 1
}
