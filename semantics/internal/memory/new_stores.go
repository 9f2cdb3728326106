package memory

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// The target must not write bytes of the caller that the source leaves alone, even if it restores them.
// Another thread may use them, or a noalias argument lead to them, or dead_on_return make them poison.

func (c *Comparison) keepOffOtherBytes() {
	var all []*Access
	onBase := map[[2]*smt.Term][]*Access{}
	for i := range c.Source.Accesses {
		if own := &c.Source.Accesses[i]; own.Mode == attr.Writes {
			key := [2]*smt.Term{own.at.Object, own.at.base}
			all, onBase[key] = append(all, own), append(onBase[key], own)
		}
	}
	for i := range c.Target.Accesses {
		a := &c.Target.Accesses[i]
		if a.Mode != attr.Writes || a.Instr.Call != nil && !scan.IsIntrinsic(scan.CalleeName(a.Instr)) || c.Source.forgets && !c.mayWriteBack(a) {
			continue
		}
		if alone := c.writesAlone(a, onBase[[2]*smt.Term{a.at.Object, a.at.base}], all); alone != c.B.False {
			c.UnheldWrites = c.UnheldWrites || !c.Source.forgets && slices.ContainsFunc(c.All, func(o *Object) bool { return o.Kind == noaliasObject })
			c.distrustIfDefined(alone, "a write to bytes that the source leaves alone")
		}
	}
}

// writesAlone holds where a write of the target has a granule that none of the source has. Those that
// are near, on the same base, mostly settle that.
func (c *Comparison) writesAlone(a *Access, near, all []*Access) *smt.Term {
	b := c.B
	made := b.And(a.When, b.Not(c.isKind(a.at.Object, LocalObject, heapObject, byvalObject)))
	if made == b.False || slices.ContainsFunc(near, func(own *Access) bool { return own.at.at == a.at.at && own.Bytes == a.Bytes && own.When == a.When }) {
		return b.False
	}
	lacks := func(at Place) *smt.Term {
		written := c.isWritable(at, c.bytes(int64(c.granule)))
		for _, some := range [][]*Access{near, all} {
			for _, own := range some {
				if written = b.Or(written, b.And(own.When, c.covers(own.at, own.Bytes, at))); written == b.True || written == a.When {
					return b.False
				}
			}
		}
		return b.Not(written)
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

// mayWriteBack reports whether a store may leave unchanged a value that was loaded through a like pointer.
// Under induction, any other store that the source lacks changes memory.
func (c *Comparison) mayWriteBack(a *Access) bool {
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
		return scan.Moves(in) && slices.ContainsFunc(in.Args, isOld)
	}
	return isOld(a.Instr.Args[0])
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
