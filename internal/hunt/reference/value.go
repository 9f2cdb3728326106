package reference

import (
	"cmp"
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

const maxLanes = 4

// A value is a scalar, or the lanes of a vector or struct. A poison lane has zero bits.
type value struct {
	bits   [maxLanes]uint64
	poison uint8 // one bit for each lane
}

// A set holds what the uses of a register may see: several values if it depends on undef.
type set []value

// A trace holds what one run shows: the arguments of its calls, and then its result.
type trace []set

func (v value) isPoison(lane int) bool { return v.poison>>lane&1 != 0 }

// with returns v with one lane taken from another value.
func (v value) with(lane int, from value, fromLane int) value {
	v.bits[lane] = from.bits[fromLane]
	v.poison = v.poison&^(1<<lane) | (from.poison>>fromLane&1)<<lane
	return v
}

func (v value) refines(src value) bool {
	for lane := range maxLanes {
		if !src.isPoison(lane) && (v.isPoison(lane) || v.bits[lane] != src.bits[lane]) {
			return false
		}
	}
	return true
}

func poisonOf(lanes int) value { return value{poison: 1<<lanes - 1} }

func (s set) distinct() set {
	slices.SortFunc(s, func(a, b value) int {
		return cmp.Or(cmp.Compare(a.poison, b.poison), slices.Compare(a.bits[:], b.bits[:]))
	})
	return slices.Compact(s)
}

func (s set) wellDefined() bool { return len(s) == 1 && s[0].poison == 0 }

type scalarType struct {
	width  int
	float  bool
	kind   ir.FloatKind
	format softfloat.Format
}

func (t scalarType) mask() uint64    { return ^uint64(0) >> (64 - t.width) }
func (t scalarType) signBit() uint64 { return 1 << (t.width - 1) }

func (t scalarType) signed(x uint64) int64 { return int64(x<<(64-t.width)) >> (64 - t.width) }

func (t scalarType) class(x uint64) softfloat.Class { return t.format.Classify(soft(x)) }

func (t scalarType) isNaN(x uint64) bool  { return x&^t.signBit() > t.infinity() }
func (t scalarType) isInf(x uint64) bool  { return x&^t.signBit() == t.infinity() }
func (t scalarType) isZero(x uint64) bool { return x&^t.signBit() == 0 }

func (t scalarType) isSubnormal(x uint64) bool { return x&t.infinity() == 0 && !t.isZero(x) }

func (t scalarType) infinity() uint64 { return t.signBit() - 2*t.quietBit() }
func (t scalarType) quietBit() uint64 { return 1 << (t.format.Prec - 2) }

func soft(x uint64) softfloat.Bits { return softfloat.Bits{Lo: x} }

// lanesOf flattens a type.
func (w *world) lanesOf(t *ir.Type) (lanes []scalarType) {
	switch {
	case t.Kind == ir.VoidType:
	case t.Kind == ir.IntType && t.Bits <= 64:
		lanes = []scalarType{{width: t.Bits}}
	case t.Kind == ir.FloatType && t.Float <= ir.Double:
		f, overridden := w.Formats[t.Float]
		if !overridden {
			f = [...]softfloat.Format{softfloat.Half, softfloat.BFloat, softfloat.Single, softfloat.Double}[t.Float]
		}
		w.payloadBits = max(w.payloadBits, f.Prec-2)
		lanes = []scalarType{{f.Width(), true, t.Float, f}}
	case t.Kind == ir.VectorType && !t.Scalable:
		lanes = slices.Repeat(w.lanesOf(t.Elem), t.Len)
	case t.Kind == ir.StructType:
		for _, field := range t.Fields {
			lanes = append(lanes, w.lanesOf(field)...)
		}
	default:
		panic(unsupported(t.String()))
	}
	if len(lanes) > maxLanes {
		panic(unsupported(t.String()))
	}
	return lanes
}

// anyBits replaces each value from s[from] on by all that differ from it in one lane.
func (w *world) anyBits(s set, from, lane int, t scalarType) set {
	if t.width > 16 || (len(s)-from)<<t.width > inputBudget/2 {
		w.work += inputBudget
		return s
	}
	for i, end := from, len(s); i < end; i++ {
		s[i] = s[i].with(lane, value{}, 0)
		for bits := uint64(1); bits <= t.mask(); bits++ {
			s = append(s, s[i].with(lane, value{bits: [maxLanes]uint64{bits}}, 0))
		}
	}
	return s
}

// setOf returns what the uses of an argument or a constant may see.
func (w *world) setOf(s set, scalars []Scalar, types []scalarType) set {
	var v value
	for lane, scalar := range scalars {
		if v.bits[lane] = scalar.Bits; scalar.Poison {
			v = v.with(lane, poisonOf(1), 0)
		}
	}
	s = append(s[:0], v)
	for lane, scalar := range scalars {
		if scalar.Undef {
			s = w.anyBits(s, 0, lane, types[lane])
		}
	}
	return s
}
