package memory

import (
	"cmp"
	"math/big"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// The objects of a sample are large enough for long runs, where addresses allow it.
func (w *Objects) sampledBits(width int) int { return min(width-val.CallerBits-2, 32) }

// SampledPointer returns an argument of a sample, given what Separate has made of it.
func (w *Objects) SampledPointer(index int, x val.Lane) val.Lane {
	offset, o := w.Sample.Offset, w.objectOf(x.Object)
	if o != nil && o.Kind == byvalObject {
		return x
	}
	if o == nil && w.Sample.Stride != 0 {
		x.Object, offset = w.ObjectID(val.FirstShared/2), offset+int64(index)*w.Sample.Stride
	}
	x.Term = w.B.Int(offset, x.Term.Width())
	return x
}

// sampledCell returns a granule of a sample's memory on entry, or false if its place is not known. The
// first load of a place, of type t from start on, decides what it holds.
func (r *reading) sampledCell(start, at Place, t *ir.Type) (val.Lane, bool) {
	b, s, offset := r.B, r.Sample, r.Offset(at)
	if !at.Object.IsConst() || !offset.IsConst() {
		return val.Lane{}, false
	}
	object, first := at.Object.Value.Lo, r.Offset(start).Value.Lo
	// Each word that is read as a pointer leads into an object of its own, more or less.
	const pointees = 60
	pointee := r.ObjectID(val.FirstShared - pointees + int(s.Noise(object, offset.Value.Lo/8)%pointees))
	var bits *big.Int
	if t.Kind == ir.PointerType {
		bits = b.Add(r.base(t, pointee), b.Int(s.Offset, r.PointerBits(t))).Value.Big()
	} else {
		bits = r.Scalar(t, s.Noise(object, first))
	}
	spelt, cell := bits.FillBytes(make([]byte, r.storeSize(t))), make([]byte, r.granule)
	if !r.Layout.BigEndian {
		slices.Reverse(spelt)
	}
	for i := range cell {
		place := [2]uint64{object, offset.Value.Lo + uint64(i)}
		if _, known := s.Bytes[place]; !known {
			s.Bytes[place] = spelt[min(place[1]-first, uint64(len(spelt)-1))]
		}
		cell[i] = s.Bytes[place]
	}
	if !r.Layout.BigEndian {
		slices.Reverse(cell)
	}
	x := r.Integer(b.BigInt(new(big.Int).SetBytes(cell), 8*r.granule))
	x.Poison = b.Truth(s.Poisoned && !r.NoPoisonInputs && offset.Value.Lo == uint64(s.Offset))
	if r.provenance {
		x.BasedOn = pointee
	}
	return x, true
}

// sizeGuess and baseGuess say where a search, or a sample, has the caller's objects.
func (w *Objects) sizeGuess() func([]smt.Value) smt.Value {
	if w.Sample == nil {
		return typicalSize
	}
	return func(id []smt.Value) smt.Value {
		return smt.Uint(cmp.Or(w.Sample.Sizes[id[0].Lo], 1<<(w.sampledBits(w.Layout.PointerBits(0))-1)))
	}
}

func (w *Objects) baseGuess(width int) func([]smt.Value) smt.Value {
	if w.Sample == nil {
		return typicalBase(width)
	}
	return func(id []smt.Value) smt.Value { return smt.Int(int64(id[0].Lo)<<max(w.sampledBits(width), 0), width) }
}
