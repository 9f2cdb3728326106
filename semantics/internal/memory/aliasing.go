package memory

import (
	"slices"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

func AliasTagsOn(in *ir.Instr) (tags []string) {
	for _, name := range []string{"tbaa", "alias.scope", "noalias"} {
		if n := metadataOf(in, name); n != nil {
			tags = append(tags, in.Op+name+n.Spelling())
		}
	}
	return tags
}

// Metadata such as !tbaa promises that some accesses do not overlap, unless both only read. To break
// the promise is undefined behaviour.

// A TaggedAccess is one that later accesses must be compared with.
type TaggedAccess struct {
	Access
	in *ir.Instr
}

func metadataOf(in *ir.Instr, name string) *ir.Node {
	if i := slices.IndexFunc(in.Metadata, func(m ir.Attachment) bool { return m.Name == name }); i >= 0 {
		return in.Metadata[i].Node()
	}
	return nil
}

func hasAliasTag(in *ir.Instr) bool {
	return slices.ContainsFunc(in.Metadata, func(m ir.Attachment) bool {
		return m.Name == "tbaa" || m.Name == "alias.scope" || m.Name == "noalias"
	})
}

// keepAliasPromises holds an access to its metadata.
func (s *Site) keepAliasPromises(a Access) {
	b, at := s.B, s.placeOf(a.Pointer, 1)
	s.keepInvariants(a)
	for _, name := range []string{"noalias.addrspace", "invariant.group", "tbaa.struct"} {
		if node := metadataOf(s.In, name); node != nil {
			s.Fault(b.And(a.When, s.Unmodelled("metadata !"+name, s.TextNumber(node.Spelling()), at.Object, at.Offset)), fault.BrokenMetadata, name)
		}
	}
	if !hasAliasTag(s.In) {
		return
	}
	a.When = b.And(s.Reached, a.When)
	for _, earlier := range s.Tagged {
		if name := keptApartBy(earlier.in, s.In); name != "" && (a.Mode|earlier.Mode)&attr.Writes != 0 {
			overlap := b.And(earlier.When, a.When, s.overlap(earlier.Access, a))
			s.Fault(b.And(overlap, s.sameScopes(name, earlier.in)), fault.Overlap, name)
		}
	}
	s.Tagged = append(s.Tagged, TaggedAccess{a, s.In})
}

// overlap holds where two accesses share a cell. Small ones are compared as a load is with a store.
func (w *Objects) overlap(x, y Access) *smt.Term {
	b, p, q := w.B, w.placeOf(x.Pointer, 1), w.placeOf(y.Pointer, 1)
	m, n := x.bytes.Value.Small(maxGranule+1), y.bytes.Value.Small(maxGranule+1)
	if !x.bytes.IsConst() || !y.bytes.IsConst() || max(m, n) > maxGranule {
		return b.Or(w.covers(p, x.bytes, q), w.covers(q, y.bytes, p))
	}
	shared := b.False
	for i := 0; i < m; i += w.granule {
		for j := 0; j < n; j += w.granule {
			shared = b.Or(shared, w.samePlace(w.plus(p, i), w.plus(q, j)))
		}
	}
	return shared
}

// sameScopes holds where metadata means the same at an earlier access as it does here. Scopes start
// anew in each call and at each declaration.
func (s *Site) sameScopes(name string, earlier *ir.Instr) *smt.Term {
	if name == "tbaa" || s.Caller == nil && !s.Repeats && slices.ContainsFunc(s.Fn.Blocks, func(block *ir.Block) bool {
		return slices.Contains(block.Instrs, earlier)
	}) {
		return s.B.True
	}
	return s.Unmodelled("alias scopes in loops and calls")
}

// isInvariantLoad reports whether metadata says that what an instruction reads never changes.
func isInvariantLoad(in *ir.Instr) bool {
	if in.Op != "load" {
		return false
	}
	tag := metadataOf(in, "tbaa")
	return metadataOf(in, "invariant.load") != nil || tag != nil && isImmutable(tag)
}

// IsInvariant holds where a cell never changes.
func (w *Objects) IsInvariant(cell Place) *smt.Term {
	if !w.hasInvariants {
		return w.B.False
	}
	return w.B.Or(w.IsReadOnly(cell.Object), w.Unknown("invariant", smt.Bool, cell.Object, cell.Offset))
}

// keepInvariants lets an invariant load read only cells that never change, and no store write one.
func (s *Site) keepInvariants(a Access) {
	if !s.hasInvariants || !a.bytes.IsConst() || a.Mode == attr.Reads && !isInvariantLoad(s.In) {
		return
	}
	b, at := s.B, s.placeOf(a.Pointer, 1)
	for i := 0; i < a.bytes.Value.Small(maxGranule*val.MaxLanes); i += s.granule {
		if invariant := s.IsInvariant(s.plus(at, i)); a.Mode == attr.Reads {
			s.Fault(b.And(a.When, b.Not(invariant)), fault.NotInvariant)
		} else {
			s.Fault(b.And(a.When, invariant), fault.WritesInvariant)
		}
	}
}

// keptApartBy names the metadata by which two instructions do not alias, or returns "".
func keptApartBy(x, y *ir.Instr) string {
	excludes := func(x, y *ir.Instr) bool {
		return outsideScopes(metadataOf(x, "alias.scope"), metadataOf(y, "noalias"))
	}
	if excludes(x, y) || excludes(y, x) {
		return "noalias"
	}
	s, t := metadataOf(x, "tbaa"), metadataOf(y, "tbaa")
	if s != nil && t != nil && typesApart(tagOf(s), tagOf(t)) {
		return "tbaa"
	}
	return ""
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
