package memory

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// The target must not write bytes that others can reach and the source leaves alone, even if it restores them.
// Another thread may use them, or a noalias argument lead to them, or dead_on_return make them poison.

func (c *Comparison) keepOffOtherBytes() {
	all := c.sourceAccesses(func(own *Access) bool { return own.Mode == attr.Writes })
	// An atomic write does not show that no other thread uses the bytes.
	plain := c.sourceAccesses(func(own *Access) bool { return own.Mode == attr.Writes && !own.isAtomic() })
	for i := range c.Target.Accesses {
		a, writes := &c.Target.Accesses[i], plain
		if a.isAtomic() {
			writes = all
		}
		if a.Mode != attr.Writes || a.Instr.Call != nil && !scan.IsIntrinsic(scan.CalleeName(a.Instr)) {
			continue
		}
		if alone := c.isAlone(a, writes); alone != c.B.False && c.Source.ByInduction && !c.mayWriteBack(a, writes) {
			c.LoneWrites = append(c.LoneWrites, alone)
		} else if alone != c.B.False {
			c.UnheldWrites = c.UnheldWrites || !c.Source.ByInduction && slices.ContainsFunc(c.All, func(o *Object) bool { return o.Kind == noaliasObject })
			c.distrustIfDefined(alone, "a write to bytes that the source leaves alone")
		}
	}
	c.keepQuietCallsFew()
	if c.NoPoisonInputs {
		c.distrustNewReads()
	}
}

// distrustNewReads deals with reads of bytes that the source leaves alone, which anything may change. It
// distrusts one that must not give undef, one of a place that the source never touches, and two through a
// noalias argument. If the bytes may be poison, no proof can use their values anyway.
// It lists the others in LoneReads; under induction, only those that have lost their condition or their object.
func (c *Comparison) distrustNewReads() {
	b, own := c.B, c.sourceAccesses(func(*Access) bool { return true })
	var earlier []*Access
	c.LoneReads = b.False
	for i := range c.Target.Accesses {
		a := c.Target.Accesses[i]
		if a.Mode != attr.Reads || c.Source.ByInduction && !c.isSpeculated(&a, own) {
			continue
		}
		alone := c.isAlone(&a, own)
		racing := b.And(alone, b.Not(c.IsReadOnly(a.at.Object)))
		if c.LoneReads = b.Or(c.LoneReads, racing); alone == b.False || c.Source.ByInduction {
			continue
		}
		if a.Instr.Op == "load" && metadataOf(a.Instr, "noundef") != nil {
			c.distrustIfDefined(alone, "metadata !noundef on a load that may be in a race")
		}
		mayMeet := func(own *Access) bool {
			return c.mayStandFor(&a, own) && b.Or(c.covers(own.at, own.Bytes, a.at), c.covers(a.at, a.Bytes, own.at)) != b.False
		}
		if !slices.ContainsFunc(own.all, mayMeet) {
			c.distrustIfDefined(racing, "a load that may be in a race")
		}
		if a.When = alone; c.isKind(a.at.Object, noaliasObject) == b.False {
			continue
		}
		for _, first := range earlier {
			c.eachOverlap(first, &a, func(overlap *smt.Term) {
				c.distrustIfDefined(b.And(first.When, a.When, overlap), "two reads of bytes that noalias does not cover in the source")
			})
		}
		earlier = append(earlier, &a)
	}
}

// An accessList holds some accesses of the source, also by their object and base.
type accessList struct {
	all    []*Access
	onBase map[[2]*smt.Term][]*Access
}

func (c *Comparison) sourceAccesses(wanted func(*Access) bool) accessList {
	list := accessList{onBase: map[[2]*smt.Term][]*Access{}}
	for i := range c.Source.Accesses {
		if own := &c.Source.Accesses[i]; wanted(own) {
			key := [2]*smt.Term{own.at.Object, own.at.base}
			list.all, list.onBase[key] = append(list.all, own), append(list.onBase[key], own)
		}
	}
	return list
}

// isAlone holds where an access of the target has a granule that others can reach, and that none in the
// list has in the same turn of the thread. Those on the same base mostly settle that.
func (c *Comparison) isAlone(a *Access, list accessList) *smt.Term {
	b, near := c.B, list.onBase[[2]*smt.Term{a.at.Object, a.at.base}]
	// Only a pointer that is based on a noalias argument may reach its bytes, in any thread.
	isPrivate := c.isKind(a.at.Object, noaliasObject)
	if isPrivate != b.False {
		isPrivate = b.And(isPrivate, b.Not(c.Among(c.Target.Escaped[:a.escapes], a.at.Object)))
	}
	inTurn := func(own *Access) *smt.Term {
		if own.releases < a.releases {
			return b.And(own.When, isPrivate)
		}
		if own.position == a.position || own.turn == a.turn {
			return own.When
		}
		return b.And(own.When, b.Or(b.Eq(own.position, a.position), b.Eq(own.turn, a.turn), isPrivate))
	}
	if slices.ContainsFunc(near, func(own *Access) bool { return own.at.at == a.at.at && own.Bytes == a.Bytes && inTurn(own) == a.When }) {
		return b.False
	}
	made := b.And(a.When, c.ByObject(a.at.Object, func(o *Object) *smt.Term {
		switch {
		case !o.isMade() && o.Kind != byvalObject:
			return nil
		case o.Escapes && o.isOwnedBy(core.Source):
			return c.Among(c.Target.Escaped[:a.escapes], o.ID)
		}
		return b.False
	}, b.True))
	if made == b.False {
		return made
	}
	lacks := func(at Place) *smt.Term {
		has := b.And(c.isWritable(at, c.bytes(int64(c.granule))), b.Or(isPrivate, b.And(b.IsZero(a.turn), b.Truth(a.releases == 0))))
		for _, some := range [][]*Access{near, list.all} {
			for _, own := range some {
				if covers := c.covers(own.at, own.Bytes, at); covers != b.False {
					has = b.Or(has, b.And(inTurn(own), covers))
				}
				if has == b.True || has == a.When {
					return b.False
				}
			}
		}
		return b.Not(has)
	}
	size, isSmall := smallSize(a.Bytes)
	if !isSmall || size > maxListedCells*int64(c.granule) {
		step := c.anyGranule()
		return b.And(made, b.ULess(step.term(b, val.OffsetBits), a.Bytes), lacks(c.moved(a.at, step, c.granule)))
	}
	some := b.False
	for i := int64(0); i < size; i += int64(c.granule) {
		some = b.Or(some, lacks(a.at.plus(i)))
	}
	return b.And(made, some)
}

// mayWriteBack reports whether a store goes to an object that the source does not write, has lost its
// condition, or may put back what a like pointer has loaded. A proof by induction may assume the others away.
func (c *Comparison) mayWriteBack(a *Access, writes accessList) bool {
	if c.isSpeculated(a, writes) {
		return true
	}
	origins, seen := c.uses.OriginsOf(a.fn, a.Operand), map[*ir.Instr]bool{}
	var isOld func(v *ir.Value) bool
	isOld = func(v *ir.Value) bool {
		in := v.Def
		if in == nil || seen[in] {
			return false
		}
		switch seen[in] = true; {
		case in.Op == "load", scan.IntrinsicName(scan.CalleeName(in)) == "llvm.masked.load":
			return slices.ContainsFunc(c.uses.OriginsOf(a.fn, in.Args[0]), func(origin *ir.Value) bool {
				return slices.ContainsFunc(origins, func(own *ir.Value) bool { return own.Ref() == origin.Ref() })
			})
		case in.Op == "select":
			return slices.ContainsFunc(in.Args[1:], isOld)
		}
		return scan.Moves(in) && in.Op != "extractelement" && slices.ContainsFunc(in.Args, isOld)
	}
	return isOld(a.Instr.Args[0])
}

// isSpeculated reports whether an access goes to an object that none in the list does, or has lost its condition in a loop.
func (c *Comparison) isSpeculated(a *Access, list accessList) bool {
	return !slices.ContainsFunc(list.all, func(own *Access) bool { return c.mayStandFor(a, own) }) ||
		!c.isSkippable(a) && slices.ContainsFunc(list.all, func(own *Access) bool { return c.isSkippable(own) && c.mayStandFor(a, own) })
}

func (v *survey) isSkippable(a *Access) bool {
	if v.skippable == nil {
		v.skippable = map[*ir.Function]map[*ir.Instr]bool{}
	}
	if v.skippable[a.fn] == nil {
		v.skippable[a.fn] = scan.Skippable(a.fn)
	}
	return v.skippable[a.fn][a.Instr] || strings.HasPrefix(scan.CalleeName(a.Instr), "llvm.masked.")
}

// writableBytes returns how many bytes a parameter's attribute writable stores back on entry.
func (w *Objects) writableBytes(attrs ir.Attrs) (n int64) {
	for _, a := range attrs {
		switch a.Name {
		case "dereferenceable", "dereferenceable_or_null":
			n = max(n, int64(a.Int))
		case "sret", "byref", "byval":
			n = max(n, int64(w.Layout.StoreSize(a.Type)))
		}
	}
	return n * int64(val.Btoi(attrs.Has("writable")))
}

// isWritable holds for bytes that the source's attribute writable stores back on entry.
func (w *Objects) isWritable(at Place, bytes *smt.Term) *smt.Term {
	b, found := w.B, w.B.False
	for i, p := range w.Source.Params {
		if n := w.bytes(w.writableBytes(p.Attrs)); !n.IsZero() {
			found = b.Or(found, b.And(b.ULessEq(bytes, n), w.covers(w.placeOf(w.Args[i][0], 1), b.Add(b.Sub(n, bytes), w.bytes(1)), at)))
		}
	}
	return found
}
