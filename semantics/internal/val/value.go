// Package val represents LLVM values as terms: lanes with their poison, NaN bits and encodings.
package val

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/unsupported"
	"fpverify/smt"
)

// A Builder makes values out of terms.
type Builder struct {
	B      *smt.Builder
	Layout *ir.Layout
	Shape  Shape
	// Scalable is set once a value has depended on Vscale.
	Scalable bool

	encoded     map[*smt.Term]Lane // so that decoding an encoding gives the same terms back
	encodings   map[floatParts]*smt.Term
	sameObjects map[[2]*smt.Term]*smt.Term
	exact       map[*smt.Term][]Exact
}

// Shape holds the parts of a scenario that say what a value consists of.
type Shape struct {
	Formats map[ir.FloatKind]softfloat.Format
	Vscale  int
	Origins bool
}

// PoisonWhere makes each lane poison where cond holds of it.
func (w *Builder) PoisonWhere(v Value, cond func(Lane) *smt.Term) Value {
	v = slices.Clone(v)
	for i, x := range v {
		v[i] = w.PoisonIf(x, cond(x))
	}
	return v
}

// AnyPoison holds where one of the lanes is poison.
func (w *Builder) AnyPoison(lanes ...[]Lane) *smt.Term {
	poison := w.B.False
	for _, x := range slices.Concat(lanes...) {
		poison = w.B.Or(poison, x.Poison)
	}
	return poison
}

func Btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// A Value is the scalars of an LLVM value in order, with vectors and aggregates flattened.
type Value []Lane

// A Lane is one scalar. Where Poison holds, its other terms mean nothing.
type Lane struct {
	Type *ir.Type
	// Term is an integer, a float's number, or a pointer's offset.
	Term   *smt.Term
	Poison *smt.Term
	// NaN completes a float where its number is NaN. Arithmetic never reads it.
	NaN NaNBits
	// Encoding, if not nil, is a float's bits. Those of a wide type may say more than its number.
	Encoding *smt.Term
	// Object is what a pointer points into.
	Object *smt.Term
	// Partial marks a value within a compound operation, which is no operand for nsz to act on.
	Partial bool
	// BasedOn, if not nil, is the object of the pointer that an integer came from.
	BasedOn *smt.Term

	origin *Origin
}

// NaNBits are the bits of a NaN beside its exponent. A NaN whose Payload is zero is Quiet.
type NaNBits struct{ Sign, Quiet, Payload *smt.Term }

// IsFloat reports whether the lane has a floating-point type.
func (x Lane) IsFloat() bool { return x.Type.Kind == ir.FloatType }

// Map returns the lane with f applied to each of its terms.
func (x Lane) Map(f func(*smt.Term) *smt.Term) Lane {
	for _, t := range x.parts() {
		if *t != nil {
			*t = f(*t)
		}
	}
	return x
}

func (x *Lane) parts() [8]**smt.Term {
	return [...]**smt.Term{&x.Term, &x.Poison, &x.NaN.Sign, &x.NaN.Quiet, &x.NaN.Payload, &x.Encoding, &x.Object, &x.BasedOn}
}

// Marks returns the marks of all the lane's terms.
func (x Lane) Marks() (marks smt.Marks) {
	for _, t := range x.parts() {
		if *t != nil {
			marks |= (*t).Marks
		}
	}
	return marks
}

// MaxLanes limits the scalars in one value.
const MaxLanes = 4096

// MaxIntBits limits the width of an integer.
const MaxIntBits = 4096

// Length returns the number of elements in a vector or array.
func (w *Builder) Length(t *ir.Type) int {
	if t.Scalable {
		w.Scalable = true
		return t.Len * w.Shape.Vscale
	}
	return t.Len
}

// LaneCount returns the number of scalars in a value of type t.
func (w *Builder) LaneCount(t *ir.Type) (n int) {
	switch t.Kind {
	case ir.VoidType:
	case ir.IntType, ir.FloatType, ir.PointerType:
		if t.Bits > MaxIntBits {
			unsupported.Raise("type %s, over the limit of %d bits", t, MaxIntBits)
		}
		n = 1
	case ir.VectorType, ir.ArrayType:
		n = min(w.Length(t), MaxLanes+1) * w.LaneCount(t.Elem)
	case ir.StructType:
		for _, field := range t.Fields {
			n += w.LaneCount(field)
		}
	default:
		unsupported.Raise("type %s", t)
	}
	if n > MaxLanes {
		unsupported.Raise("type %s, over the limit of %d lanes", t, MaxLanes)
	}
	return n
}

// Fill returns the value of type t whose lane i is at(its type, i).
func (w *Builder) Fill(t *ir.Type, at func(scalar *ir.Type, i int) Lane) Value {
	v := make(Value, 0, w.LaneCount(t))
	var walk func(t *ir.Type)
	walk = func(t *ir.Type) {
		switch t.Kind {
		case ir.VoidType:
		case ir.VectorType, ir.ArrayType:
			for i := 0; i < w.Length(t) && w.LaneCount(t.Elem) > 0; i++ {
				walk(t.Elem)
			}
		case ir.StructType:
			for _, field := range t.Fields {
				walk(field)
			}
		default:
			v = append(v, at(t, len(v)))
		}
	}
	walk(t)
	return v
}

// Integer returns a lane that is not poison.
func (w *Builder) Integer(t *smt.Term) Lane {
	return Lane{Type: ir.IntOf(t.Width()), Term: t, Poison: w.B.False}
}

func (w *Builder) Zero(t *ir.Type) Lane {
	if t.Kind == ir.PointerType {
		return w.NullPointer(t)
	}
	return w.Decode(t, w.B.Int(0, w.Width(t)))
}

func (w *Builder) Poison(t *ir.Type) Lane { return w.PoisonIf(w.Zero(t), w.B.True) }

func (w *Builder) PoisonIf(x Lane, cond *smt.Term) Lane {
	x.Poison = w.B.Or(x.Poison, cond)
	return x
}

// AnyLane returns a lane that can be any value of type t, out of the variables that part gives.
func (w *Builder) AnyLane(t *ir.Type, part func(index int, s smt.Sort) *smt.Term) Lane {
	b := w.B
	switch {
	case t.Kind == ir.PointerType:
		return w.anyPointer(t, part)
	case t.Kind == ir.IntType || IsWide(t):
		return w.Decode(t, part(0, smt.BitVec(w.Width(t))))
	}
	f := w.Format(t)
	number, sign, signalling, payload := part(0, smt.Float(f)), part(1, smt.Bool), part(2, smt.Bool), part(3, smt.BitVec(f.Prec-2))
	return Lane{Type: t, Term: number, Poison: b.False, NaN: NaNBits{sign, b.Implies(signalling, b.IsZero(payload)), payload}}
}

// Choose returns x where cond holds, and else y.
func (w *Builder) Choose(cond *smt.Term, x, y Lane) Lane {
	b := w.B
	switch {
	case cond == b.True:
		return x
	case cond == b.False:
		return y
	case x.Poison == b.True:
		return w.PoisonIf(y, cond)
	case y.Poison == b.True:
		return w.PoisonIf(x, b.Not(cond))
	}
	if x, y = w.withBases(x, y); x.IsFloat() {
		x, y = w.alike(x, y)
		if b.IsNaN(x.Term) == b.False {
			x.NaN = y.NaN
		} else if b.IsNaN(y.Term) == b.False {
			y.NaN = x.NaN
		}
	}
	chosen, others := x, y.parts()
	for i, t := range chosen.parts() {
		if *t != nil {
			*t = b.Ite(cond, *t, *others[i])
		}
	}
	w.chooseEncoded(chosen.Term, cond, x.Term, y.Term)
	return w.joined(chosen, cond, x, y)
}

// alike returns two floats that both have an encoding, or neither.
func (w *Builder) alike(x, y Lane) (Lane, Lane) {
	switch {
	case (x.Encoding == nil) == (y.Encoding == nil):
	case IsWide(x.Type):
		x.Encoding, y.Encoding = w.Encode(x), w.Encode(y)
	default:
		x.Encoding, y.Encoding = nil, nil
	}
	return x, y
}

func (w *Builder) ChooseValue(cond *smt.Term, x, y Value) Value {
	v := make(Value, len(x))
	for i := range v {
		v[i] = w.Choose(cond, x[i], y[i])
	}
	return v
}

// Same holds where two lanes, poison aside, have the same bits.
func (w *Builder) Same(x, y Lane) *smt.Term {
	b := w.B
	switch x.Type.Kind {
	case ir.IntType:
		return b.Eq(x.Term, y.Term)
	case ir.PointerType:
		return w.samePointer(x, y)
	}
	if x, y = w.alike(x, y); x.Encoding != nil {
		return b.Eq(x.Encoding, y.Encoding)
	}
	sameNaN := b.And(b.Eq(x.NaN.Sign, y.NaN.Sign), b.Eq(x.NaN.Quiet, y.NaN.Quiet), b.Eq(x.NaN.Payload, y.NaN.Payload))
	return b.And(b.Eq(x.Term, y.Term), b.Implies(b.And(b.IsNaN(x.Term), b.IsNaN(y.Term)), sameNaN))
}

// Refines holds where the target's lane may stand for the source's.
func (w *Builder) Refines(source, target Lane) *smt.Term {
	b := w.B
	if source.Poison == b.True {
		return b.True
	}
	return b.Or(source.Poison, b.And(b.Not(target.Poison), w.Same(source, target)))
}
