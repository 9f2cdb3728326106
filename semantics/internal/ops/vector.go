package ops

import (
	"slices"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// These move the lanes of vectors and aggregates.
func init() {
	Define(core.Family{
		"extractelement": {Run: extractElement},
		"insertelement":  {Run: insertElement},
		"shufflevector":  {Run: shuffle},
		"extractvalue": {Run: func(s *core.Site) val.Value {
			start := fieldStart(s)
			return s.Args[0][start : start+s.LaneCount(s.In.Type)]
		}},
		"insertvalue": {Run: func(s *core.Site) val.Value { return spliced(s.Args[0], fieldStart(s), s.Args[1]) }},

		"llvm.vector.reverse":              {Run: reverse, Type: "V:V"},
		"llvm.experimental.vector.reverse": {Run: reverse},
		"llvm.experimental.vp.reverse":     {Run: reverseActive},
		"llvm.stepvector":                  {Run: stepVector, Type: "N:"},
		"llvm.experimental.stepvector":     {Run: stepVector},
		"llvm.get.active.lane.mask":        {Run: activeLanes},
		"llvm.vscale": {Run: func(s *core.Site) val.Value {
			s.Scalable = true
			n := s.B.Int(int64(s.Vscale), s.In.Type.Bits)
			return val.Value{s.PoisonIf(s.Integer(n), s.B.Truth(n.Value != smt.Uint(uint64(s.Vscale))))}
		}, Type: "n:"},
		"llvm.vector.extract": {Run: func(s *core.Site) val.Value {
			start, ok := subvectorStart(s, s.In.Type, 1)
			if !ok {
				return s.Fill(s.In.Type, func(t *ir.Type, _ int) val.Lane { return s.Poison(t) })
			}
			return s.Flagged(s.Args[0][start : start+s.LaneCount(s.In.Type)])
		}},
		"llvm.vector.insert": {Run: func(s *core.Site) val.Value {
			start, ok := subvectorStart(s, s.In.Args[1].Type, 2)
			if !ok {
				return s.Fill(s.In.Type, func(t *ir.Type, _ int) val.Lane { return s.Poison(t) })
			}
			return s.Flagged(spliced(s.Args[0], start, s.Args[1]))
		}},
	})
}

func spliced(v val.Value, start int, part val.Value) val.Value {
	v = slices.Clone(v)
	copy(v[start:], part)
	return v
}

// fieldStart returns the first lane of the field that extractvalue or insertvalue names.
func fieldStart(s *core.Site) (start int) {
	t := s.In.Args[0].Type
	for _, index := range s.In.Indices {
		if t.Kind == ir.ArrayType {
			t = t.Elem
			start += index * s.LaneCount(t)
			continue
		}
		for _, field := range t.Fields[:index] {
			start += s.LaneCount(field)
		}
		t = t.Fields[index]
	}
	return start
}

func subvectorStart(s *core.Site, part *ir.Type, operand int) (start int, inside bool) {
	start = int(min(s.Immediate(operand), val.MaxLanes))
	if part.Scalable {
		start *= s.Vscale
	}
	return start, start+s.LaneCount(part) <= len(s.Args[0])
}

// laneIndex widens an index so that it can be compared with any number of lanes.
func laneIndex(w *core.World, index val.Lane) *smt.Term {
	return w.B.ZExt(index.Term, max(index.Term.Width(), 32))
}

// pick returns the lane of v at index, or poison if it has none there.
func pick(w *core.World, v val.Value, index *smt.Term) val.Lane {
	result := w.Poison(v[0].Type)
	if index.IsConst() {
		if i := index.Value.Small(len(v)); i < len(v) {
			return v[i]
		}
		return result
	}
	for i, x := range slices.Backward(v) {
		result = w.Choose(w.B.Eq(index, w.B.Int(int64(i), index.Width())), x, result)
	}
	return result
}

func extractElement(s *core.Site) val.Value {
	index := s.Args[1][0]
	return val.Value{s.PoisonIf(pick(s.World, s.Args[0], laneIndex(s.World, index)), index.Poison)}
}

func insertElement(s *core.Site) val.Value {
	b, v, index := s.B, slices.Clone(s.Args[0]), laneIndex(s.World, s.Args[2][0])
	outside := b.Or(s.Args[2][0].Poison, b.ULessEq(b.Int(int64(len(v)), index.Width()), index))
	if index.IsConst() && outside == b.False {
		v[index.Value.Lo] = s.Args[1][0]
		return v
	}
	for i, old := range v {
		v[i] = s.PoisonIf(s.Choose(b.Eq(index, b.Int(int64(i), index.Width())), s.Args[1][0], old), outside)
	}
	return v
}

// shuffle gives poison for a mask element that is poison or undef. Each lane that it takes from
// undef is another use.
func shuffle(s *core.Site) val.Value {
	both, taken := slices.Concat(s.Args[0], s.Args[1]), map[int]bool{}
	return s.Fill(s.In.Type, func(t *ir.Type, i int) val.Lane {
		mask := s.In.Args[2]
		if len(mask.Elems) > 0 {
			mask = mask.Elems[i%len(mask.Elems)]
		}
		if mask.Kind == ir.Undef || mask.Kind == ir.Poison {
			return s.Poison(t)
		}
		from := s.Args[2][i].Term.Value.Small(len(both) - 1)
		if taken[from] {
			return s.Rename(both[from:from+1], s.Key.With(i, -3), false)[0]
		}
		taken[from] = true
		return both[from]
	})
}

func reverse(s *core.Site) val.Value {
	v := slices.Clone(s.Args[0])
	slices.Reverse(v)
	return s.Flagged(v)
}

// reverseActive reverses the lanes below a length. The others, and those masked off, are poison.
func reverseActive(s *core.Site) val.Value {
	b, v, mask, length := s.B, s.Args[0], s.Args[1], s.Args[2][0]
	n := laneIndex(s.World, length)
	s.Fault(b.Or(length.Poison, b.ULess(b.Int(int64(len(v)), n.Width()), n)), fault.BadVectorLength)
	return s.Flagged(s.Fill(s.In.Type, func(_ *ir.Type, i int) val.Lane {
		return s.PoisonIf(pick(s.World, v, b.Sub(n, b.Int(int64(i+1), n.Width()))), b.Or(mask[i].Poison, b.Not(mask[i].Term)))
	}))
}

func stepVector(s *core.Site) val.Value {
	return s.Fill(s.In.Type, func(t *ir.Type, i int) val.Lane { return s.Integer(s.B.Int(int64(i), t.Bits)) })
}

// activeLanes compares the base plus each lane's number with the count, in integers that do not wrap.
func activeLanes(s *core.Site) val.Value {
	if t := s.In.Type; len(s.Args) != 2 || t.Kind != ir.VectorType || !t.Elem.Equal(ir.IntOf(1)) || s.In.Args[0].Type.Kind != ir.IntType || !s.In.Args[0].Type.Equal(s.In.Args[1].Type) {
		unsupported.Raise("llvm.get.active.lane.mask of these types")
	}
	b, base, count := s.B, s.Args[0][0], s.Args[1][0]
	width := max(base.Term.Width(), 16) + 1
	return s.Fill(s.In.Type, func(_ *ir.Type, i int) val.Lane {
		active := b.ULess(b.Add(b.ZExt(base.Term, width), b.Int(int64(i), width)), b.ZExt(count.Term, width))
		return s.PoisonIf(s.Integer(active), b.Or(base.Poison, count.Poison))
	})
}
