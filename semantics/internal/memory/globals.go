package memory

import (
	"slices"
	"sort"
	"strconv"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// global returns the object of a global variable or function. The sides share it by name, and a
// table by its contents too.
func (w *Objects) global(v *ir.Value) *Object {
	if v.Kind == ir.FuncRef {
		return w.newObject(v.Ref(), Object{Name: v.Ref(), constant: true})
	}
	g, b := v.Global, w.B
	key := v.Ref()
	wanted := Object{Name: key, constant: g.Constant, declared: g, layout: w.Layout}
	if scan.IsTable(g) {
		key += " = " + spellTable(g)
		wanted.Kind, wanted.contents = tableObject, g.Init
	}
	o := w.newObject(key, wanted)
	exact, isNew := g.Init != nil && !scan.Replaceable(g.Linkage) && !g.Interposable && g.Linkage != "appending", o.size == nil
	if old := o.declared; old != nil && old != g && (g.Constant && !old.Constant || w.alignment(g) < w.alignment(old) ||
		w.Layout.AllocSize(g.Type) != w.Layout.AllocSize(old.Type) || g.Attrs.Has("thread_local") != old.Attrs.Has("thread_local")) {
		unsupported.Raise("%s, whose size, alignment or kind changes", o.Name)
	}
	if isNew {
		if slices.ContainsFunc(w.Pair, func(f *ir.Function) bool { return w.LayoutOf(f).AllocSize(g.Type) != w.Layout.AllocSize(g.Type) }) {
			unsupported.Raise("%s, whose size differs between the data layouts", o.Name)
		}
		if o.size = b.Int(int64(w.Layout.AllocSize(g.Type)), val.OffsetBits); !exact {
			// The definition may be larger than its declaration says.
			o.size = b.Ite(b.ULess(o.size, w.unknownSize(o.ID)), w.unknownSize(o.ID), o.size)
		}
		w.Doubt(b.Truth(slices.ContainsFunc(w.All, func(other *Object) bool {
			return other != o && other.Name == o.Name && other.Kind != o.Kind
		})), "a global that only one side knows to be constant")
		w.Doubt(b.Truth(slices.ContainsFunc(w.All, o.mayBeMergedWith)), "the address of a constant that may be merged with another")
	}
	if isNew || ownsItsPlace(o.declared) && ownsItsPlace(g) {
		o.align = max(o.align, w.alignment(g))
	} else if g.Align > o.align {
		w.Distrust(b.True, "the alignment of "+o.Name+", which another module may define")
	}
	return o
}

// ownsItsPlace reports whether no other module can define a global, and no section fixes its neighbours, so
// that this one may align it further.
func ownsItsPlace(g *ir.Global) bool {
	return g != nil && g.Init != nil && slices.Contains([]string{"", "internal", "private"}, g.Linkage) && !g.Interposable &&
		(g.Align == 0 || g.Section == "")
}

// mayBeMergedWith reports whether two tables are alike, and the address of one does not matter.
func (o *Object) mayBeMergedWith(other *Object) bool {
	isUnnamed := func(o *Object) bool {
		return o.declared.Attrs.Has("unnamed_addr") || o.declared.Attrs.Has("local_unnamed_addr")
	}
	return o != other && o.Kind == tableObject && other.Kind == tableObject && o.size == other.size &&
		(isUnnamed(o) || isUnnamed(other)) && o.contents.String() == other.contents.String()
}

// mayNameAnother reports whether the linker may give a variable the address of another.
func mayNameAnother(g *ir.Global) bool {
	return g != nil && (scan.Replaceable(g.Linkage) || g.Interposable || g.Init == nil && g.Attrs.Has("unnamed_addr"))
}

func isInternalVariable(g *ir.Global) bool {
	return g != nil && !g.Constant && scan.IsLocal(g.Linkage)
}

// doubtInternalVariables doubts an access that comes to an internal variable without naming it. A pass
// that sees the whole module may know that its address is never taken.
func (s *Site) doubtInternalVariables(a Access) {
	if !s.hasInternals || s.Side != core.Source {
		return
	}
	origins := s.uses.OriginsOf(s.Fn, a.Operand)
	s.Doubt(s.B.And(a.When, s.ByObject(a.Pointer.Object, func(o *Object) *smt.Term {
		return s.B.Truth(isInternalVariable(o.declared) && !slices.ContainsFunc(origins, func(v *ir.Value) bool { return v.Global == o.declared }))
	}, s.B.False)), "whether a pointer can lead to an internal variable")
}

// doubtCallBack does the same for a callee that does not come back into the module.
func (s *Site) doubtCallBack(written func(object *smt.Term) *smt.Term) {
	call := s.In.Call
	if !s.hasInternals || call == nil || !call.Attrs.Has("nocallback") && (call.Callee.Func == nil || !call.Callee.Func.Attrs.Has("nocallback")) {
		return
	}
	for _, o := range s.All {
		if isInternalVariable(o.declared) {
			s.Doubt(s.B.And(s.Reached, written(o.ID)), "whether a callee can reach an internal variable")
		}
	}
}

// isRemoved reports whether a pass that saw every use of a variable has done away with it.
func (w *Objects) isRemoved(g *ir.Global) bool {
	return isInternalVariable(g) && !slices.ContainsFunc(w.Pair[len(w.Pair)-1].Module.Globals, func(other *ir.Global) bool { return other.Name == g.Name })
}

func (w *Objects) alignment(g *ir.Global) int {
	switch {
	case g.Align != 0:
		return g.Align
	case g.Init != nil && (g.Linkage == "" || scan.IsLocal(g.Linkage)):
		return w.Layout.PrefAlign(g.Type)
	}
	return w.Layout.Align(g.Type)
}

// spellTable spells the contents of a table, and of the tables that it points to.
func spellTable(g *ir.Global) string {
	walk := surveyor{survey: &survey{}, onlyNames: true}
	walk.operand(g.Init)
	text := g.Init.String()
	for _, v := range walk.globals {
		if v.Kind == ir.GlobalRef && scan.IsTable(v.Global) {
			text += " " + v.Ref() + " = " + v.Global.Init.String()
		}
	}
	return text
}

func (s *Site) AddressOf(v *ir.Value) val.Lane {
	if v.Global != nil && v.Global.Linkage == "extern_weak" || v.Func != nil && v.Func.Linkage == "extern_weak" {
		unsupported.Raise("the address of %s, which is extern_weak", v.Ref())
	}
	isAbsolute := func(m ir.Attachment) bool { return m.Name == "absolute_symbol" }
	if v.Global != nil && slices.ContainsFunc(v.Global.Metadata, isAbsolute) || v.Func != nil && slices.ContainsFunc(v.Func.Metadata, isAbsolute) {
		unsupported.Raise("the address of %s, which has !absolute_symbol", v.Ref())
	}
	return s.pointerTo(v.Type, s.global(v))
}

// maxTableEntries limits the places that a variable index may choose from.
const maxTableEntries = 4096

// table returns the lane at a place in a constant. An access outside it is undefined anyway.
func (r *reading) table(o *Object, at Place, t *ir.Type) val.Lane {
	b, last := r.B, o.layout.AllocSize(o.contents.Type)-r.storeSize(t)
	index := r.Offset(at)
	if index.IsConst() {
		if offset := index.Value.Small(last + 1); offset <= last {
			return r.tableEntry(o, offset, t)
		}
		return r.Poison(t)
	}
	if r.OpaqueReads && last > maxListedCells && holdsOnlyNumbers(o.contents) {
		size := 8 * r.storeSize(t)
		entry := smt.Function{Name: "an entry of a table" + core.Detail + strconv.Itoa(size), Result: smt.BitVec(size), Marks: core.Input | core.Approximate}
		r.OpaqueLoads = true
		return r.Reinterpret(r.Integer(r.Apply(entry, o.ID, index)), t)
	}
	f := r.formAt(at)
	low := f.constant | 1<<12
	for _, p := range f.parts {
		low |= p.times
	}
	step := max(min(at.align, o.align), int(low&-low))
	if last/step >= maxTableEntries {
		unsupported.Raise("a variable index into %s, over the limit of %d entries", o.Name, maxTableEntries)
	}
	x := r.Poison(t)
	for offset := 0; offset <= last; offset += step {
		x = r.Choose(b.Eq(index, b.Int(int64(offset), val.OffsetBits)), r.tableEntry(o, offset, t), x)
	}
	return x
}

func holdsOnlyNumbers(v *ir.Value) bool {
	if v.Kind == ir.Aggregate {
		return !slices.ContainsFunc(v.Elems, func(elem *ir.Value) bool { return !holdsOnlyNumbers(elem) })
	}
	return v.Kind == ir.Scalar || v.Kind == ir.Zero
}

func (r *reading) tableEntry(o *Object, offset int, t *ir.Type) val.Lane {
	size := r.storeSize(t)
	if x, start, ok := r.scalarAt(o, offset); ok && start == offset && r.storeSize(x.Type) == size {
		return r.Reinterpret(x, t)
	}
	bytes := make([]val.Lane, size)
	for i := range bytes {
		bytes[i] = r.Zero(ir.IntOf(8)) // padding is emitted as zeros
		if x, start, ok := r.scalarAt(o, offset+i); ok {
			bytes[i] = r.piece(x, offset+i-start, 1)
		}
	}
	return r.fromPieces(bytes, t)
}

// scalarAt returns the scalar of a table that holds the byte at offset, and where it starts.
func (r *reading) scalarAt(o *Object, offset int) (x val.Lane, start int, found bool) {
	v, t := o.contents, o.contents.Type
	for t.Kind == ir.StructType || t.Kind == ir.ArrayType || t.Kind == ir.VectorType {
		count := t.Len
		if t.Kind == ir.StructType {
			count = len(t.Fields)
		}
		i := sort.Search(count, func(i int) bool { return start+r.elementOffset(o.layout, t, i) > offset }) - 1
		if i < 0 {
			return val.Lane{}, 0, false
		}
		if start += r.elementOffset(o.layout, t, i); t.Kind == ir.StructType {
			t = t.Fields[i]
		} else {
			t = t.Elem
		}
		switch v.Kind {
		case ir.Aggregate, ir.Splat:
			v = v.Elems[i%len(v.Elems)]
		case ir.Expr:
			unsupported.Raise("a constant expression of type %s in %s", v.Type, o.Name)
		default:
			v = &ir.Value{Kind: v.Kind, Type: t}
		}
	}
	if offset >= start+r.storeSize(t) {
		return val.Lane{}, 0, false
	}
	return r.Constant(v, r.next())[0], start, true
}
