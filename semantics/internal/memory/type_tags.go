package memory

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A !tbaa tag is also a promise about the accesses of callers and of unknown callees, which no run
// shows. So the target's must follow from the source's at that place.

// A field is some of the bytes of an access, and their tag.
type field struct {
	start, size int64
	tag         *ir.Node
}

// fieldsOf returns the fields in an instruction's !tbaa.struct.
func fieldsOf(in *ir.Instr) (all []field) {
	for parts := range slices.Chunk(metadataOf(in, "tbaa.struct").Operands(), 3) {
		if len(parts) < 3 || !parts[2].IsTuple() || max(parts[0].Int(), parts[1].Int()) >= 1<<30 {
			unsupported.Raise("metadata !tbaa.struct with these operands")
		}
		all = append(all, field{int64(parts[0].Int()), int64(parts[1].Int()), parts[2]})
	}
	return all
}

func hasTypeTags(in *ir.Instr) bool {
	return metadataOf(in, "tbaa") != nil || metadataOf(in, "tbaa.struct") != nil
}

// An accessAudit finds the accesses of the source that one of the target may stand for.
type accessAudit struct {
	*Comparison
	all     []*Access
	at      map[[2]*smt.Term][]*Access // by object and offset, and by object alone
	implied map[[2]*ir.Node]bool
}

// keepTypeTags distrusts an access of the target whose tags promise more than the source does.
func (t *accessAudit) keepTypeTags(a *Access) {
	b := t.B
	if a.shared == nil || a.shared == b.False {
		return
	}
	keep := func(part *Access, tag *ir.Node) {
		t.Distrust(b.And(a.When, a.shared, b.Or(t.lacks(part, tag), t.lacksInside(part, tag))), "metadata !tbaa that the source's access lacks")
	}
	if tag := metadataOf(a.Instr, "tbaa"); tag != nil {
		keep(a, tag)
	}
	fields := fieldsOf(a.Instr)
	if peers, exact := t.peersOf(a); fields == nil || exact && slices.ContainsFunc(peers, func(own *Access) bool {
		return own.When == a.When && own.position == a.position && own.Mode == a.Mode && own.Bytes == a.Bytes && haveSame(own.Instr, a.Instr, "tbaa.struct")
	}) {
		return
	}
	for _, f := range fields {
		if part := *a; b.ULess(t.bytes(f.start), a.Bytes) != b.False {
			part.Pointer, part.at, part.Bytes = t.stepped(a.Pointer, t.bytes(f.start), 1), a.at.plus(f.start), t.bytes(f.size)
			keep(&part, f.tag)
		}
	}
}

func haveSame(x, y *ir.Instr, metadata string) bool {
	return metadataOf(x, metadata).Spelling() == metadataOf(y, metadata).Spelling()
}

// keepPadding deals with the gaps between the fields of a copy, which need not be copied.
func (t *accessAudit) keepPadding() {
	for _, runs := range [][2]*Run{{t.Source, t.Target}, {t.Target, t.Source}} {
		for _, a := range runs[0].Accesses {
			if a.Mode == attr.Writes && hasGap(a) && !slices.ContainsFunc(runs[1].Accesses, func(other Access) bool {
				return other.Bytes == a.Bytes && haveSame(a.Instr, other.Instr, "tbaa.struct")
			}) {
				runs[0].run.Approximates(core.Omits, a.When, "the padding in metadata !tbaa.struct")
			}
		}
	}
}

func hasGap(a Access) bool {
	if a.Instr.Call == nil || metadataOf(a.Instr, "tbaa.struct") == nil {
		return false
	}
	var end int64
	for _, f := range fieldsOf(a.Instr) {
		if f.start <= end {
			end = max(end, f.start+f.size)
		}
	}
	size, isSmall := smallSize(a.Bytes)
	return !isSmall || end < size
}

// peersOf returns the accesses of the source at just the place of a, or else those that may be there.
func (t *accessAudit) peersOf(a *Access) (peers []*Access, exact bool) {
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
func (t *accessAudit) lacks(a *Access, tag *ir.Node) *smt.Term {
	b := t.B
	peers, exact := t.peersOf(a)
	promises := func(own *Access) bool { return t.implies(own, a, tag) }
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
func (c *Comparison) mayStandFor(a, own *Access) bool {
	isFixed := func(object *smt.Term) bool {
		return object.IsConst() || slices.ContainsFunc(c.Args, func(arg val.Value) bool { return len(arg) == 1 && arg[0].Object == object })
	}
	x, y := a.Pointer.Object, own.Pointer.Object
	return x == y || c.SameObject(x, y) != c.B.False && (!isFixed(x) || !isFixed(y))
}

// lacksInside is lacks for the narrower accesses of the source that a wide one of the target takes in.
func (t *accessAudit) lacksInside(a *Access, tag *ir.Node) *smt.Term {
	b, lacks := t.B, t.B.False
	if peers, exact := t.peersOf(a); exact && slices.ContainsFunc(peers, func(own *Access) bool { return own.Bytes == a.Bytes && t.implies(own, a, tag) }) {
		return lacks
	}
	for _, own := range t.at[[2]*smt.Term{a.Pointer.Object}] {
		if own.Bytes != a.Bytes && own.Pointer.Term != a.Pointer.Term && b.ULess(own.Bytes, a.Bytes) != b.False && !t.implies(own, a, tag) {
			part := *a
			part.Pointer, part.at, part.Bytes = own.Pointer, own.at, own.Bytes
			if inside := b.And(own.When, t.covers(a.at, a.Bytes, own.at)); inside != b.False {
				lacks = b.Or(lacks, b.And(inside, t.lacks(&part, tag)))
			}
		}
	}
	return lacks
}

// implies reports whether the metadata of an access promises, of the bytes of one on the other side, no less than its tag.
func (t *accessAudit) implies(own, a *Access, tag *ir.Node) bool {
	if whole := metadataOf(own.Instr, "tbaa"); whole != nil && t.follows(tag, whole) {
		return true
	}
	fields := fieldsOf(own.Instr)
	if fields == nil {
		return false
	}
	if size, isSmall := smallSize(a.Bytes); isSmall {
		if d := t.distance(own.at, a.at); len(d.parts) == 0 {
			fields = slices.DeleteFunc(fields, func(f field) bool { return f.start+f.size <= d.constant || d.constant+size <= f.start })
		}
	}
	return len(fields) > 0 && !slices.ContainsFunc(fields, func(f field) bool { return !t.follows(tag, f.tag) })
}

// follows reports whether a tag of the target promises no more than one of the source.
func (t *accessAudit) follows(tag, own *ir.Node) bool {
	implied, known := t.implied[[2]*ir.Node{own, tag}]
	if !known {
		spell := func(t typeTag) string { return fmt.Sprint(t.offset, t.base.Spelling()) }
		wanted := spell(tagOf(tag))
		implied = slices.ContainsFunc(tagOf(own).ancestry(), func(t typeTag) bool { return spell(t) == wanted })
		implied = implied && (isImmutable(own) || !isImmutable(tag))
		t.implied[[2]*ir.Node{own, tag}] = implied
	}
	return implied
}
