package memory

import (
	"slices"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

func metadataOf(in *ir.Instr, name string) *ir.Node {
	if i := slices.IndexFunc(in.Metadata, func(m ir.Attachment) bool { return m.Name == name }); i >= 0 {
		return in.Metadata[i].Node()
	}
	return nil
}

// aliasNodes are the metadata by which an access promises not to overlap others.
type aliasNodes struct{ tbaa, scope, noalias *ir.Node }

func aliasNodesOf(in *ir.Instr) aliasNodes {
	if in == nil || len(in.Metadata) == 0 {
		return aliasNodes{}
	}
	return aliasNodes{metadataOf(in, "tbaa"), metadataOf(in, "alias.scope"), metadataOf(in, "noalias")}
}

// KeptApartBy names the metadata by which two instructions do not alias, or returns "".
func (v *survey) KeptApartBy(x, y *ir.Instr) string {
	return v.keptApartBy(aliasNodesOf(x), aliasNodesOf(y))
}

func (v *survey) keptApartBy(x, y aliasNodes) string {
	if x == (aliasNodes{}) || y == (aliasNodes{}) {
		return ""
	}
	name, known := v.apart[[2]aliasNodes{x, y}]
	if !known {
		if x.tbaa != nil && y.tbaa != nil && typesApart(tagOf(x.tbaa), tagOf(y.tbaa)) {
			name = "tbaa"
		} else if outsideScopes(x.scope, y.noalias) || outsideScopes(y.scope, x.noalias) {
			name = "noalias"
		}
		v.apart[[2]aliasNodes{x, y}] = name
	}
	return name
}

// outsideScopes reports whether, in some domain, the second list holds all the scopes of the first.
func outsideScopes(scopes, excluded *ir.Node) bool {
	return slices.ContainsFunc(scopes.Operands(), func(scope *ir.Node) bool {
		return !slices.ContainsFunc(scopes.Operands(), func(other *ir.Node) bool {
			return other.Operand(1) == scope.Operand(1) && !slices.Contains(excluded.Operands(), other)
		})
	})
}

// A typeTag is the operand of !tbaa: an offset in a base type.
type typeTag struct {
	base   *ir.Node
	offset uint64
}

func tagOf(n *ir.Node) typeTag {
	if !n.Operand(0).IsTuple() {
		return typeTag{n, 0} // the oldest form names a scalar type
	}
	if n.Operand(0).Operand(0).IsTuple() && len(n.Operand(0).Operands()) >= 3 {
		unsupported.Raise("metadata !tbaa with sizes")
	}
	return typeTag{n.Operand(0), n.Operand(2).Int()}
}

func isImmutable(tag *ir.Node) bool {
	if !tag.Operand(0).IsTuple() {
		return tag.Operand(2).Int() != 0
	}
	return tag.Operand(3).Int() != 0
}

// ancestry lists the tag, the field that it lies in, and so on up to the root.
func (t typeTag) ancestry() (path []typeTag) {
	const maxDepth = 256
	for t.base != nil && len(path) < maxDepth {
		path = append(path, t)
		next := typeTag{}
		for i := 1; t.base.Operand(i).IsTuple() && t.base.Operand(i) != t.base; i += 2 {
			if start := t.base.Operand(i + 1).Int(); start <= t.offset || next.base == nil {
				next = typeTag{t.base.Operand(i), t.offset - min(start, t.offset)}
			}
		}
		t = next
	}
	return path
}

// typesApart reports whether two tags have one root, and neither is reached from the other.
func typesApart(x, y typeTag) bool {
	xs, ys := x.ancestry(), y.ancestry()
	return xs[len(xs)-1].base == ys[len(ys)-1].base && !slices.Contains(xs, y) && !slices.Contains(ys, x)
}

// isInvariantLoad reports whether metadata says that what an instruction reads never changes.
func isInvariantLoad(in *ir.Instr) bool {
	if in.Op != "load" {
		return metadataOf(in, "invariant.load") != nil
	}
	tag := metadataOf(in, "tbaa")
	return metadataOf(in, "invariant.load") != nil || tag != nil && isImmutable(tag)
}

// isInvariant holds where a cell never changes.
func (w *Objects) isInvariant(cell Place) *smt.Term {
	if !w.hasInvariants {
		return w.B.False
	}
	return w.B.Or(w.IsReadOnly(cell.Object), w.Unknown("invariant", smt.Bool, cell.Object, w.Offset(cell)))
}

// keepInvariants lets an invariant load read only cells that never change, and no store write one.
func (s *Site) keepInvariants(a Access) {
	if !s.hasInvariants || a.Mode == attr.Reads && !isInvariantLoad(s.In) {
		return
	}
	b, at := s.B, s.placeOf(a.Pointer, 1)
	size, isSmall := smallSize(a.Bytes)
	if !isSmall || a.Mode == attr.Writes && size > maxListedCells*int64(s.granule) {
		if s.Side == core.Source {
			s.Doubt(b.And(s.Reached, a.When), "a long access beside an invariant load")
		} else if isInvariantLoad(s.In) {
			s.Distrust(b.And(s.Reached, a.When), "a long access beside an invariant load")
		}
		return
	}
	for i := int64(0); i < size; i += int64(s.granule) {
		if invariant := s.isInvariant(at.plus(i)); a.Mode == attr.Reads {
			s.undefined(b.And(a.When, b.Not(invariant)), fault.NotInvariant)
		} else {
			s.undefined(b.And(a.When, invariant, s.changes(a, at, int(i))), fault.WritesInvariant)
		}
	}
}

// wasWritten holds where an earlier access of the run has written the byte at a place.
func (s *Site) wasWritten(at Place) *smt.Term {
	written := s.B.False
	for i := range s.Accesses {
		if earlier := &s.Accesses[i]; earlier.Mode == attr.Writes {
			written = s.B.Or(written, s.B.And(earlier.When, s.covers(earlier.at, earlier.Bytes, at)))
		}
	}
	return written
}

// changes holds where a write, at a place, leaves another value in the granule at an offset. What the target
// leaves is compared with the source, so a change of its own can hide only if it writes the granule again.
func (s *Site) changes(a Access, at Place, offset int) *smt.Term {
	b, cell, again := s.B, at.plus(int64(offset)), s.B.False
	changes := s.Unmodelled("whether a write changes invariant memory", at.Object, s.Offset(cell))
	isExact := s.In.Op == "store" && !isPacked(s.In.Args[0].Type) && !s.isOutside()
	if s.Side == core.Target || !isExact {
		again = s.wasWritten(cell)
	}
	undoes := b.And(again, s.Unmodelled("whether a write undoes a change to invariant memory", at.Object, s.Offset(cell)))
	if !isExact {
		return b.Or(changes, undoes)
	} else if s.Side == core.Target && again == b.False {
		return changes
	}
	starts, _ := s.laneOffsets(a.t)
	for i, x := range s.Args[0] {
		if starts[i] <= offset && offset < starts[i]+s.storeSize(x.Type) {
			peek := func(m *Memory) val.Lane {
				return s.Peek(m, s.stepped(a.Pointer, s.bytes(int64(starts[i])), 1), x.Type)[0]
			}
			old := peek(s.Memory)
			differs := b.Or(b.Xor(old.Poison, x.Poison), b.Not(b.Or(x.Poison, s.Same(old, x))))
			if s.Side == core.Target {
				// Nobody can tell what replaces poison.
				differs = b.And(differs, undoes, b.Not(peek(s.InitialState().Memory).Poison))
			}
			changes = b.Or(changes, differs)
		}
	}
	return changes
}
