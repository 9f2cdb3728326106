package semantics

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// vectors move the lanes of vectors and aggregates.
func vectors() family {
	return family{
		"extractelement": extractElement,
		"insertelement":  insertElement,
		"shufflevector":  shuffle,
		"extractvalue": func(s *site) Value {
			start := s.fieldStart()
			return s.args[0][start : start+s.laneCount(s.in.Type)]
		},
		"insertvalue": func(s *site) Value { return spliced(s.args[0], s.fieldStart(), s.args[1]) },

		"llvm.vector.reverse":              reverse,
		"llvm.experimental.vector.reverse": reverse,
		"llvm.experimental.vp.reverse":     reverseActive,
		"llvm.stepvector":                  stepVector,
		"llvm.experimental.stepvector":     stepVector,
		"llvm.vscale": func(s *site) Value {
			s.Scalable = true
			n := s.B.Int(int64(s.Vscale), s.in.Type.Bits)
			return Value{s.poisonIf(s.integer(n), s.B.Truth(n.Value != smt.Uint(uint64(s.Vscale))))}
		},
		"llvm.vector.extract": func(s *site) Value {
			start, ok := s.subvectorStart(s.in.Type, 1)
			if !ok {
				return s.fill(s.in.Type, func(t *ir.Type, _ int) Lane { return s.poison(t) })
			}
			return s.flagged(s.args[0][start : start+s.laneCount(s.in.Type)])
		},
		"llvm.vector.insert": func(s *site) Value {
			start, ok := s.subvectorStart(s.in.Args[1].Type, 2)
			if !ok {
				return s.fill(s.in.Type, func(t *ir.Type, _ int) Lane { return s.poison(t) })
			}
			return s.flagged(spliced(s.args[0], start, s.args[1]))
		},
	}
}

func spliced(v Value, start int, part Value) Value {
	v = slices.Clone(v)
	copy(v[start:], part)
	return v
}

// fieldStart returns the first lane of the field that extractvalue or insertvalue names.
func (s *site) fieldStart() (start int) {
	t := s.in.Args[0].Type
	for _, index := range s.in.Indices {
		if t.Kind == ir.ArrayType {
			t = t.Elem
			start += index * s.laneCount(t)
			continue
		}
		for _, field := range t.Fields[:index] {
			start += s.laneCount(field)
		}
		t = t.Fields[index]
	}
	return start
}

func (s *site) subvectorStart(part *ir.Type, operand int) (start int, inside bool) {
	start = int(min(s.immediate(operand), MaxLanes))
	if part.Scalable {
		start *= s.Vscale
	}
	return start, start+s.laneCount(part) <= len(s.args[0])
}

// laneIndex widens an index so that it can be compared with any number of lanes.
func (w *World) laneIndex(index Lane) *smt.Term {
	return w.B.ZExt(index.Term, max(index.Term.Width(), 32))
}

// pick returns the lane of v at index, or poison if it has none there.
func (w *World) pick(v Value, index *smt.Term) Lane {
	result := w.poison(v[0].Type)
	if index.IsConst() {
		if i := index.Value.Small(len(v)); i < len(v) {
			return v[i]
		}
		return result
	}
	for i, x := range slices.Backward(v) {
		result = w.choose(w.B.Eq(index, w.B.Int(int64(i), index.Width())), x, result)
	}
	return result
}

func extractElement(s *site) Value {
	index := s.args[1][0]
	return Value{s.poisonIf(s.pick(s.args[0], s.laneIndex(index)), index.Poison)}
}

func insertElement(s *site) Value {
	b, v, index := s.B, slices.Clone(s.args[0]), s.laneIndex(s.args[2][0])
	outside := b.Or(s.args[2][0].Poison, b.ULessEq(b.Int(int64(len(v)), index.Width()), index))
	if index.IsConst() && outside == b.False {
		v[index.Value.Lo] = s.args[1][0]
		return v
	}
	for i, old := range v {
		v[i] = s.poisonIf(s.choose(b.Eq(index, b.Int(int64(i), index.Width())), s.args[1][0], old), outside)
	}
	return v
}

// shuffle gives poison for a mask element that is poison or undef. Each lane that it takes from
// undef is another use.
func shuffle(s *site) Value {
	both, taken := slices.Concat(s.args[0], s.args[1]), map[int]bool{}
	return s.fill(s.in.Type, func(t *ir.Type, i int) Lane {
		mask := s.in.Args[2]
		if len(mask.Elems) > 0 {
			mask = mask.Elems[i%len(mask.Elems)]
		}
		if mask.Kind == ir.Undef || mask.Kind == ir.Poison {
			return s.poison(t)
		}
		from := s.args[2][i].Term.Value.Small(len(both) - 1)
		if taken[from] {
			return s.rename(both[from:from+1], s.key.with(i, -3), false)[0]
		}
		taken[from] = true
		return both[from]
	})
}

func reverse(s *site) Value {
	v := slices.Clone(s.args[0])
	slices.Reverse(v)
	return s.flagged(v)
}

// reverseActive reverses the lanes below a length. The others, and those masked off, are poison.
func reverseActive(s *site) Value {
	b, v, mask, length := s.B, s.args[0], s.args[1], s.args[2][0]
	n := s.laneIndex(length)
	s.fault(b.Or(length.Poison, b.ULess(b.Int(int64(len(v)), n.Width()), n)), "the vector length is out of range")
	return s.flagged(s.fill(s.in.Type, func(_ *ir.Type, i int) Lane {
		return s.poisonIf(s.pick(v, b.Sub(n, b.Int(int64(i+1), n.Width()))), b.Or(mask[i].Poison, b.Not(mask[i].Term)))
	}))
}

func stepVector(s *site) Value {
	return s.fill(s.in.Type, func(t *ir.Type, i int) Lane { return s.integer(s.B.Int(int64(i), t.Bits)) })
}
