package memory

import (
	"slices"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/ops"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// allocator returns "malloc", "calloc" or "free" for a call to the C library's, or else "".
func allocator(f *ir.Function, in *ir.Instr) string {
	name := scan.CalleeName(in)
	operands := map[string]int{"malloc": 1, "calloc": 2, "free": 1}[name]
	if operands == 0 || in.Op != "call" || len(in.Args) != operands || in.Call.Callee.Func.IsDefinition() ||
		in.Call.Attrs.Has("nobuiltin") || in.Call.Callee.Func.Attrs.Has("nobuiltin") || f.Attrs.Has("no-builtins") || f.Attrs.Has("no-builtin-"+name) {
		return ""
	}
	isSize := func(v *ir.Value) bool { return v.Type.Kind == ir.IntType && v.Type.Bits <= val.OffsetBits }
	if name == "free" && in.Args[0].Type.Kind == ir.PointerType && in.Type.Kind == ir.VoidType ||
		name != "free" && in.Type.Kind == ir.PointerType && isSize(in.Args[0]) && isSize(in.Args[operands-1]) {
		return name
	}
	return ""
}

// HeapOperation returns the operation of a call that makes an object, or frees one that the run has
// made. It is nil for any other: to free what the caller made is an unknown call.
func (s *Site) HeapOperation() core.Operation {
	switch allocator(s.Fn, s.In) {
	case "malloc", "calloc":
		return Operation(allocateOnHeap)
	case "free":
		p := s.Use(s.In.Args[0])[0]
		if r := s.reachOf(p.Object); r.below == 0 && !slices.ContainsFunc(r.listed, func(n int64) bool { return n != 0 && (s.byID[n] == nil || s.byID[n].Kind != heapObject) }) {
			return Operation(free)
		}
	}
	return nil
}

// IsOnHeap holds for an object that the run has allocated there.
func (w *Objects) IsOnHeap(id *smt.Term) *smt.Term { return w.isKind(id, heapObject) }

// Return notes that the pair's own function gives a pointer to its caller.
func (s *Site) Return(p val.Lane) { s.returned = append(s.returned, Escape{p.Object, s.Reached}) }

// MayBeFound holds where the caller may see an object after the run. No counterexample rests on an
// allocation that was neither returned nor given away.
func (r *Run) MayBeFound(id *smt.Term) *smt.Term {
	b, onHeap := r.B, r.IsOnHeap(id)
	if onHeap == b.False {
		return r.Outlives(id)
	}
	return b.And(r.Outlives(id), b.Or(b.Not(onHeap), r.Among(r.Escaped, id), r.Among(r.returned, id), r.Unmodelled("whether the caller can find an allocation")))
}

func (s *Site) usesHeap() {
	if allowed := attr.EffectsOf(slices.Concat(s.In.Call.Attrs, s.In.Call.Callee.Func.Attrs)); allowed[attr.InaccessibleMemory] != attr.Reads|attr.Writes {
		s.Fault(s.CallBreaks("attribute memory of @"+scan.CalleeName(s.In), s.bytes(int64(allowed[attr.InaccessibleMemory]))), fault.BrokenAttribute, "memory")
	}
	s.MayUseHiddenState("the allocator", attr.Reads, attr.Writes)
}

// allocateOnHeap may fail by choice, so a target may drop it, and then succeed. But it fails only where
// memory is short, or a source that does not test the result could always choose to be undefined.
func allocateOnHeap(s *Site) val.Value {
	b, size, fits := s.B, s.bytes(1), s.B.True
	s.usesHeap()
	s.Breaks("speculatable", s.Unmodelled("whether an allocation is an effect"))
	for i, arg := range s.Args {
		n := b.ZExt(s.DefinedWhere(b.True, arg[0], "the size").Term, val.OffsetBits)
		if i > 0 {
			fits = ops.Fits(b, (*smt.Builder).Mul, size, n, false, true)
		}
		size = b.Mul(n, size)
	}

	fits = b.And(fits, b.ULessEq(size, s.bytes(greatestSize(s.PointerBits(s.In.Type)))))
	size = b.Ite(fits, size, s.bytes(0))
	o := s.makeObject(s.Key, Object{Kind: heapObject, Name: s.In.Ref(), size: size}, s.uses.FateOf(s.Fn, &s.In.Value))
	p := s.pointerTo(s.In.Type, o)
	if len(s.Args) == 2 {
		s.change(o.region(), func(h *history) *history {
			return h.then(history{when: b.True, span: &write{start: s.placeOf(p, s.granule), length: size, contents: filled(s.Zero(ir.IntOf(8))), reached: s.Reached, name: o.Name}})
		})
	}
	s.Varies = b.False
	fails := s.Decide(s.Tag(), core.Choice{Kind: core.Arbitrary, Index: -2, Subject: size}, smt.Bool, nil)
	fails = b.Or(b.And(fails, s.Unknown("memory is short", smt.Bool)), b.Not(fits))
	s.setDead(o, fails, true)
	s.noteTurn(o, b.True, true)
	return val.Value{s.Choose(fails, s.NullPointer(p.Type), p)}
}

func free(s *Site) val.Value {
	b, p := s.B, s.PointerOperand(0)
	s.usesHeap()

	s.Fault(b.Not(b.IsZero(p.Term)), fault.OutsideObject)
	s.Fault(b.And(s.IsOnHeap(p.Object), s.isFreed(p.Object)), fault.Freed)
	s.keepPromisesOfFree(p)
	for _, o := range s.candidates(p.Object) {
		s.setDead(o, s.SameObject(p.Object, o.ID), true)
		s.noteTurn(o, s.SameObject(p.Object, o.ID), false)
	}
	return nil
}

// keepPromisesOfFree holds a call of free to its attributes, and to those of the functions under way. To
// these it is a write.
func (s *Site) keepPromisesOfFree(p val.Lane) {
	frees := s.B.Not(s.B.IsZero(p.Object))
	if call := s.In.Call; call.Attrs.Has("nofree") || call.Callee.Func.Attrs.Has("nofree") || call.AttrsOfArg(0).Has("nofree") {
		s.Fault(frees, fault.Trespass, "the call", Frees)
	}
	s.KeepCallPromises(0, attr.Writes, frees)
	s.keepEffects(Access{Operand: s.In.Args[0], Pointer: p, Mode: attr.Writes, When: frees}, s.placeOf(p, 1))
	s.doubtNoalias()
	for f := s.Frame; f.Caller != nil; f = f.Caller {
		if f.Attrs.Has("nofree") {
			s.Fault(s.B.And(frees, s.frameBreaks(f, "whether "+functionName(f)+" frees only what it has allocated", []string{"nofree"})), fault.BrokenAttribute, "nofree")
		}
	}
}

// isFreed holds where an object is gone: from the start, or by a call of any kind.
func (s *Site) isFreed(id *smt.Term) *smt.Term {
	return s.B.Or(s.diesBy(id, s.Position), s.Among(*core.Part[quietlyFreed](&s.RunParts), id), s.B.And(s.IsOnHeap(id), s.IsDead(s.State, id)))
}
