package memory

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A !tbaa tag is also a promise about the accesses of callers and of unknown callees, which no run
// shows. So the target's must follow from the source's at that place.

// typeTagsOf returns an instruction's !tbaa tag, and those of the fields in its !tbaa.struct.
func typeTagsOf(in *ir.Instr) (all []*ir.Node) {
	if tag := metadataOf(in, "tbaa"); tag != nil {
		all = append(all, tag)
	}
	for _, part := range metadataOf(in, "tbaa.struct").Operands() {
		if part.IsTuple() {
			all = append(all, part)
		}
	}
	return all
}

// A tagAudit finds the accesses of the source that one of the target may stand for.
type tagAudit struct {
	*Comparison
	all     []*Access
	at      map[[2]*smt.Term][]*Access // by object and offset, and by object alone
	implied map[[2]*ir.Node]bool
}

// KeepTypeTags distrusts an access of the target whose tag promises more than the source does.
func (c *Comparison) KeepTypeTags() {
	t := tagAudit{Comparison: c}
	for i := range c.Target.Accesses {
		a := &c.Target.Accesses[i]
		if isGrouped(a.Instr) && t.joinsGroup(a) {
			c.Distrust(a.When, "metadata !llvm.access.group that the source's access lacks")
		}
		if a.shared != nil && a.shared != c.B.False {
			for _, tag := range typeTagsOf(a.Instr) {
				c.Distrust(c.B.And(a.When, a.shared, c.B.Or(t.lacks(a, tag), t.lacksInside(a, tag))), "metadata !tbaa that the source's access lacks")
			}
		}
	}
}

func isGrouped(in *ir.Instr) bool { return metadataOf(in, "llvm.access.group") != nil }

// joinsGroup reports whether only the target lets a loop reorder an access. One in a callee has the
// group of its call.
func (t *tagAudit) joinsGroup(a *Access) bool {
	peers, exact := t.peersOf(a)
	return exact && !slices.ContainsFunc(peers, func(own *Access) bool { return own.Mode == a.Mode && isGrouped(own.Instr) }) &&
		!scan.HasInstr(t.Source.Core().Function, func(in *ir.Instr) bool { return in.Call != nil && isGrouped(in) })
}

// peersOf returns the accesses of the source at just the place of a, or else those that may be there.
func (t *tagAudit) peersOf(a *Access) (peers []*Access, exact bool) {
	if t.at == nil {
		t.at, t.implied = map[[2]*smt.Term][]*Access{}, map[[2]*ir.Node]bool{}
		for i := range t.Source.Accesses {
			own := &t.Source.Accesses[i]
			place, object := [2]*smt.Term{own.Pointer.Object, own.Pointer.Term}, [2]*smt.Term{own.Pointer.Object}
			t.all, t.at[place], t.at[object] = append(t.all, own), append(t.at[place], own), append(t.at[object], own)
		}
	}
	if peers = t.at[[2]*smt.Term{a.Pointer.Object, a.Pointer.Term}]; peers != nil {
		return peers, true
	}
	// Under induction, one access stands for those of many iterations, and of several loops.
	if peers = t.at[[2]*smt.Term{a.Pointer.Object}]; peers != nil && !t.Source.forgets {
		return peers, false
	}
	return t.all, false
}

// lacks holds where the source accesses the place of a with no such promise, and not also with it.
// Where the source makes no access there at all, nothing rests on what the target's gives.
func (t *tagAudit) lacks(a *Access, tag *ir.Node) *smt.Term {
	b := t.B
	peers, exact := t.peersOf(a)
	promises := func(own *Access) bool { return t.implies(own.Instr, tag) }
	switch {
	case !slices.ContainsFunc(peers, promises):
		return b.True
	case !slices.ContainsFunc(peers, func(own *Access) bool { return !promises(own) && t.mayStandFor(a, own) }):
		return b.False
	case t.Source.forgets && !exact:
		t.Provided("an access whose address is computed anew in a loop keeps the !tbaa of the one that it replaces")
		return b.False
	}
	with, without := b.False, b.False
	for _, own := range peers {
		made := b.And(own.When, b.Truth(own.Mode == attr.Writes || a.Mode == attr.Reads))
		if !exact {
			made = b.And(made, t.covers(own.at, own.Bytes, a.at))
		}
		if !promises(own) {
			without = b.Or(without, made)
			continue
		}
		if exact {
			// A callee may give the place another type.
			made = b.And(made, b.Eq(own.position, a.position), b.ULessEq(a.Bytes, own.Bytes))
		}
		if with = b.Or(with, made); made == a.When {
			return b.False
		}
	}
	return b.And(without, b.Not(with))
}

// mayStandFor reports whether an access of the target may be made from one of the source. Two arguments
// may lead to one object, but a proof also holds where they do not.
func (t *tagAudit) mayStandFor(a, own *Access) bool {
	isFixed := func(object *smt.Term) bool {
		return object.IsConst() || slices.ContainsFunc(t.Args, func(arg val.Value) bool { return len(arg) == 1 && arg[0].Object == object })
	}
	x, y := a.Pointer.Object, own.Pointer.Object
	return x == y || t.SameObject(x, y) != t.B.False && (!isFixed(x) || !isFixed(y))
}

// lacksInside is lacks for the narrower accesses of the source that a wide one of the target takes in.
func (t *tagAudit) lacksInside(a *Access, tag *ir.Node) *smt.Term {
	b, lacks := t.B, t.B.False
	if peers, exact := t.peersOf(a); exact && slices.ContainsFunc(peers, func(own *Access) bool { return own.Bytes == a.Bytes && t.implies(own.Instr, tag) }) {
		return lacks
	}
	for _, own := range t.at[[2]*smt.Term{a.Pointer.Object}] {
		if own.Bytes != a.Bytes && own.Pointer.Term != a.Pointer.Term && b.ULess(own.Bytes, a.Bytes) != b.False && !t.implies(own.Instr, tag) {
			part := *a
			part.Pointer, part.at, part.Bytes = own.Pointer, own.at, own.Bytes
			if inside := b.And(own.When, t.covers(a.at, a.Bytes, own.at)); inside != b.False {
				lacks = b.Or(lacks, b.And(inside, t.lacks(&part, tag)))
			}
		}
	}
	return lacks
}

// implies reports whether an instruction's metadata promises no less than a tag of the other side.
func (t *tagAudit) implies(in *ir.Instr, tag *ir.Node) bool {
	return slices.ContainsFunc(typeTagsOf(in), func(own *ir.Node) bool {
		implied, known := t.implied[[2]*ir.Node{own, tag}]
		if !known {
			spell := func(t typeTag) string { return fmt.Sprint(t.offset, t.base.Spelling()) }
			wanted := spell(tagOf(tag))
			implied = slices.ContainsFunc(tagOf(own).ancestry(), func(t typeTag) bool { return spell(t) == wanted })
			implied = implied && (isImmutable(own) || !isImmutable(tag))
			t.implied[[2]*ir.Node{own, tag}] = implied
		}
		return implied
	})
}
