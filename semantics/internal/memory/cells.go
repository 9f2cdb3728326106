package memory

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// This file lays values out in bytes.

func (w *Objects) storeSize(t *ir.Type) int { return w.Layout.StoreSize(t) }

func (w *Objects) allocSize(layout *ir.Layout, t *ir.Type) int {
	if scan.IsScalable(t) {
		w.Scalable = true
		return layout.AllocSize(t) * w.Vscale
	}
	return layout.AllocSize(t)
}

// elementOffset returns where a field or element starts.
func (w *Objects) elementOffset(layout *ir.Layout, t *ir.Type, i int) int {
	switch {
	case t.Kind == ir.ArrayType:
		return i * w.allocSize(layout, t.Elem)
	case t.Kind == ir.VectorType && layout.SizeInBits(t.Elem)%8 != 0:
		unsupported.Raise("type %s in memory, whose elements are not whole bytes", t)
	case t.Kind == ir.VectorType:
		return i * layout.StoreSize(t.Elem)
	case scan.IsScalable(t):
		w.Scalable = true
		return layout.FieldOffset(t, i) * w.Vscale
	}
	return layout.FieldOffset(t, i)
}

// laneOffsets returns where each lane of a type starts, and how many bytes an access covers.
func (f *Site) laneOffsets(t *ir.Type) (offsets []int, size int) {
	layout := f.LayoutOf(f.Fn)
	var walk func(t *ir.Type, start int)
	walk = func(t *ir.Type, start int) {
		switch t.Kind {
		case ir.VectorType, ir.ArrayType:
			for i := 0; i < f.Length(t) && f.LaneCount(t.Elem) > 0; i++ {
				walk(t.Elem, start+f.elementOffset(layout, t, i))
			}
		case ir.StructType:
			for i, field := range t.Fields {
				walk(field, start+f.elementOffset(layout, t, i))
			}
		default:
			offsets = append(offsets, start)
		}
	}
	f.LaneCount(t)
	walk(t, 0)
	if size = layout.StoreSize(t); scan.IsScalable(t) {
		size *= f.Vscale
	}
	return offsets, size
}

// isPacked reports whether t is a vector whose elements are not whole bytes.
func isPacked(t *ir.Type) bool { return t.Kind == ir.VectorType && t.Elem.Bits%8 != 0 }

// inPackedOrder returns a vector's lanes from the lowest bits of its integer up.
func (w *Objects) inPackedOrder(v val.Value) val.Value {
	if v = slices.Clone(v); w.Layout.BigEndian {
		slices.Reverse(v)
	}
	return v
}

// pack returns the integer that a packed vector is stored as. A cell has no poison for single bits,
// so what it makes of some lanes that are poison is left open.
func (w *Objects) pack(v val.Value) val.Lane {
	b := w.B
	var bits, poison []*smt.Term
	for _, x := range slices.Backward(w.inPackedOrder(v)) {
		bits, poison = append(bits, b.Ite(x.Poison, b.Zero(x.Term.Sort), x.Term)), append(poison, x.Poison)
	}
	n, mask, some := b.Concat(bits...), b.Concat(poison...), w.AnyPoison(v)
	name := fmt.Sprintf("poison among %d stored lanes of %s", len(v), v[0].Type)
	mixed := w.Apply(smt.Function{Name: "the bits of " + name, Result: n.Sort, Marks: core.Input | core.Approximate}, n, mask)
	return w.PoisonIf(w.Integer(b.Ite(some, mixed, n)), b.And(some, w.Unmodelled(name, n, mask)))
}

// unpack returns the lanes of a packed vector.
func (w *Objects) unpack(n val.Lane, t *ir.Type) val.Value {
	return w.inPackedOrder(w.Fill(t, func(t *ir.Type, i int) val.Lane {
		return w.PoisonIf(w.Integer(w.B.Extract(n.Term, i*t.Bits, t.Bits)), n.Poison)
	}))
}

// bytesOf returns a lane as the integer that fills its bytes.
func (r *Run) bytesOf(x val.Lane) val.Lane {
	size := 8 * r.storeSize(x.Type)
	n := val.Lane{Type: ir.IntOf(size), Poison: x.Poison, BasedOn: x.BasedOn}
	if x.Object != nil {
		n.Term, n.BasedOn = r.address(x), x.Object
	} else {
		n.Term = r.InByteOrder(x.Type, r.Encode(x))
	}
	n.Term = r.padded(n.Term, size)
	return n
}

// padded fills up the last byte of a type such as i1, with bits that the LangRef does not specify.
func (w *Objects) padded(n *smt.Term, size int) *smt.Term {
	if n.Width() == size {
		return n
	}
	name := "the padding of " + ir.IntOf(n.Width()).String()
	return w.B.Concat(w.Apply(smt.Function{Name: name, Result: smt.BitVec(size - n.Width()), Marks: core.Input | core.Approximate}, n), n)
}

// Reinterpret returns what a load of type t makes of a stored lane of the same size.
func (r *Run) Reinterpret(x val.Lane, t *ir.Type) val.Lane {
	if x.Type.Equal(t) {
		return x
	}
	b, n := r.B, r.bytesOf(x)
	if t.Kind == ir.PointerType {
		return r.PoisonIf(r.pointerAt(t, b.ZExt(n.Term, r.PointerBits(t)), n.BasedOn), n.Poison)
	}
	bits := b.Extract(n.Term, 0, r.Width(t))
	if bits != n.Term {
		// The result is defined only if a store of the same type wrote the bytes.
		other := smt.Function{Name: "a load of " + t.String() + " from another type", Result: bits.Sort, Marks: core.Input | core.Approximate}
		bits = b.Ite(b.Eq(r.padded(bits, n.Term.Width()), n.Term), bits, r.Apply(other, n.Term))
	}
	result := r.PoisonIf(r.Decode(t, r.InByteOrder(t, bits)), n.Poison)
	if t.Kind == ir.IntType {
		result.BasedOn = n.BasedOn
	}
	return result
}

// piece returns some of the bytes of a stored lane, as an integer.
func (r *Run) piece(x val.Lane, start, size int) val.Lane {
	n := r.bytesOf(x)
	if r.Layout.BigEndian {
		start = r.storeSize(x.Type) - start - size
	}
	n.Type, n.Term = ir.IntOf(8*size), r.B.Extract(n.Term, 8*start, 8*size)
	return n
}

// fromPieces returns the lane that pieces at rising addresses spell. It is poison if any of them is.
func (r *Run) fromPieces(pieces []val.Lane, t *ir.Type) val.Lane {
	if len(pieces) == 1 {
		return r.Reinterpret(pieces[0], t)
	}
	terms := make([]*smt.Term, len(pieces))
	for i, x := range pieces {
		terms[i] = x.Term
	}
	if !r.Layout.BigEndian {
		slices.Reverse(terms)
	}
	n := r.PoisonIf(r.Integer(r.B.Concat(terms...)), r.AnyPoison(pieces))
	n.BasedOn = pieces[0].BasedOn
	return r.Reinterpret(n, t)
}
