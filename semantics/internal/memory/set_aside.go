package memory

import (
	"fmt"
	"slices"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A promise that is not modelled may be broken, on both sides alike. A target may thus keep it, but
// not gain it. Its condition must tell who makes the promise, or one that is kept would excuse another.

// An identity tells a call apart from others, alike on both sides.
type identity struct {
	sorts string
	terms []*smt.Term
}

func (s *Site) identityOf(args []val.Value) identity {
	id := identity{terms: []*smt.Term{s.Position}}
	for _, x := range slices.Concat(args...) {
		for _, part := range [...]*smt.Term{x.Object, x.Term} {
			if part != nil && part.Marks&core.Undefs == 0 {
				id.sorts, id.terms = fmt.Sprint(id.sorts, " ", part.Sort), append(id.terms, part)
			}
		}
	}
	return id
}

// CallBreaks holds where the call under way breaks a promise. The details tell it from others of that name.
func (s *Site) CallBreaks(promise string, details ...*smt.Term) *smt.Term {
	id := s.identityOf(s.Args)
	return s.Unmodelled(promise+core.Detail+id.sorts, append(details, id.terms...)...)
}

// frameBreaks holds where a function under way breaks a promise, which one of the attributes makes.
func (s *Site) frameBreaks(f *core.Frame, promise string, attributes []string, details ...*smt.Term) *smt.Term {
	name := fmt.Sprint(promise, core.Detail, functionName(f), activationOf(f).maySwapPointers)
	if f.Call != nil && onlyCallHas(f, attributes) {
		id := activationOf(f).call
		name, details = name+" call"+id.sorts, append(details, id.terms...)
	}
	return s.Unmodelled(name, details...)
}

// MayCountFor holds where what a callee does may break the limits that a frame has on its effects. The
// details tell the callee's act from others.
func (s *Site) MayCountFor(f *core.Frame, act string, details ...*smt.Term) *smt.Term {
	return s.frameBreaks(f, fmt.Sprint(act, core.Detail, f.Effects), append([]string{"nofree"}, limitingAccesses...), details...)
}

// MayBeReentered holds where unknown code may call the function of an inner frame, but not the pair's own.
func (s *Site) MayBeReentered(f *core.Frame) *smt.Term {
	if f.Caller == nil {
		return s.B.False
	}
	return s.frameBreaks(f, "whether a callee calls "+functionName(f), []string{"norecurse"})
}

// mayBreakIn is MayBreak for an act that may break the limits of one frame on its effects, and not those of another.
func (s *Site) mayBreakIn(f *core.Frame, act string, args ...*smt.Term) *smt.Term {
	return s.B.Or(s.Unknown(act, smt.Bool, args...), s.frameBreaks(f, "whether "+act, limitingAccesses, args...))
}

// maySwapPointers reports whether the callee that is entered, or one of its own, has changed, and may have two names
// for one object. No value need show if it then uses one where the source uses the other, so it shares no condition
// with the source.
func (s *Site) maySwapPointers() bool {
	if old := s.Source.Module.Function(s.Fn.Name); s.Side == core.Source || old == nil || old == s.Fn {
		return false
	}
	var objects []*smt.Term
	isNamedTwice, mayBeFound := false, false
	for _, x := range slices.Concat(s.Values[:len(s.Fn.Params)]...) {
		if x.Object != nil && !x.Object.IsZero() {
			o := s.objectOf(x.Object)
			isNamedTwice, mayBeFound = isNamedTwice || s.mayBeAmong(objects, x.Object), mayBeFound || o == nil || o.Kind != LocalObject || o.Escapes
			objects = append(objects, x.Object)
		}
	}
	findsPointer := func(in *ir.Instr) bool {
		return scan.HoldsPointer(in.Type) && (in.Call != nil || in.Op == "load" || in.Op == "inttoptr" || in.Ordering != "") || slices.ContainsFunc(in.Args, namesVariable)
	}
	return (isNamedTwice || mayBeFound && scan.Reaches(s.Fn, findsPointer)) && slices.ContainsFunc(scan.Reached(s.Fn), func(f *ir.Function) bool {
		old := s.Source.Module.Function(f.Name)
		return old == nil || old.String() != f.String()
	})
}

func (s *Site) mayBeAmong(objects []*smt.Term, object *smt.Term) bool {
	return slices.ContainsFunc(objects, func(other *smt.Term) bool { return s.SameObject(other, object) != s.B.False })
}

func namesVariable(v *ir.Value) bool {
	return v.Kind == ir.GlobalRef || slices.ContainsFunc(v.Elems, namesVariable) || v.Kind == ir.Expr && slices.ContainsFunc(v.Def.Args, namesVariable)
}

// onlyCallHas reports whether the call of a frame has one of the attributes where its function lacks it.
func onlyCallHas(f *core.Frame, attributes []string) bool {
	adds := func(own, declared ir.Attrs) bool {
		return slices.ContainsFunc(own, func(a ir.Attr) bool {
			old := declared.Get(a.Name)
			return slices.Contains(attributes, a.Name) && (old == nil || old.Text != a.Text)
		})
	}
	call := f.Call.Call
	for i, p := range f.Fn.Params {
		if adds(call.ArgAttrs[i], p.Attrs) {
			return true
		}
	}
	return adds(call.Attrs, f.Fn.Attrs) || adds(call.RetAttrs, f.Fn.RetAttrs)
}

// The attributes that make each kind of promise.
var (
	limitingAccesses = []string{"memory", "readnone", "readonly", "writeonly", "argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly"}
	limitingCaptures = []string{"captures", "nocapture"}
	limitingAliases  = []string{"noalias"}
)

// setAside lets the running function break a promise. One that the source itself makes is taken to be kept.
func (s *Site) setAside(a ir.Attr, where string, inherited bool) {
	if !inherited {
		promise := fmt.Sprintf("attribute %s on %s %s", a, where, functionName(s.Frame))
		s.Fault(s.frameBreaks(s.Frame, promise, []string{a.Name}), fault.BrokenAttribute, a.Name)
	}
}

// noteDyingWrite remembers a write through a callee's parameter with dead_on_return or dead_on_unwind. The function
// itself may write through such a parameter only where the source does, since another name may lead there too.
func (s *Site) noteDyingWrite(f *core.Frame, r roots, a *Access) {
	if a.Mode != attr.Writes || s.Sample != nil || s.Side == core.Source && r.count() > 1 {
		return
	}
	for _, i := range r.params {
		frame, onReturn := activationOf(f), f.ParamAttrs(i).Has("dead_on_return")
		switch {
		case !onReturn && !f.ParamAttrs(i).Has("dead_on_unwind"):
		case f.Caller == nil:
			if !f.ParamAttrs(i).Has("noalias") || s.SharedNoalias {
				dies := s.Unmodelled("a write through a dead parameter", s.bytes(int64(i)), s.Offset(a.at), a.Bytes)
				s.Fault(s.B.And(a.When, dies), fault.BrokenAttribute, "dead_on_unwind")
			}
		case onReturn:
			frame.diesOnReturn = append(frame.diesOnReturn, *a)
			fallthrough
		default:
			frame.diesOnUnwind = append(frame.diesOnUnwind, *a)
		}
	}
}

// noteUnseenWrites lets unknown code write any one cell through a callee's dead parameter. One is enough to show
// that the caller relies on it.
func (s *Site) noteUnseenWrites(i int, p val.Lane) {
	if s.Caller == nil || !s.callsUnknown || !scan.Reaches(s.Fn, func(in *ir.Instr) bool { return in.Call != nil && !ShowsItsAccesses(in) }) {
		return
	}
	cell := s.Apply(smt.Function{Name: "attribute dead_on_return or dead_on_unwind" + core.Detail + "cell", Result: p.Term.Sort, Marks: core.Input | core.Approximate})
	s.noteDyingWrite(s.Frame, roots{params: []int{i}}, &Access{
		Operand: &s.Fn.Params[i].Value, at: s.placeOf(s.stepped(p, cell, s.granule), 1), Bytes: s.bytes(int64(s.granule)), Mode: attr.Writes, When: s.Reached,
	})
}

// DistrustLostProvenance distrusts a target whose callee hands back a pointer that its attributes bar from accesses.
// No value shows if the caller then uses that copy where the source uses its own.
func (s *Site) DistrustLostProvenance(cond *smt.Term, attrs ir.Attrs, inResult bool) {
	if s.Side == core.Target && attr.Captures(attrs, inResult)|attr.Address != attr.WholePointer {
		s.Distrust(s.B.And(s.Reached, cond), "a pointer that a callee hands back against its captures attribute")
	}
}

// KeepInvariantGroup lets the value that is loaded or stored break !invariant.group.
func (s *Site) KeepInvariantGroup(loaded val.Value) {
	id := s.identityOf(append(slices.Clip(s.Args), loaded))
	s.Fault(s.Unmodelled("metadata !invariant.group"+core.Detail+id.sorts, id.terms...), fault.BrokenMetadata, "invariant.group")
}

// undoDyingWrites leaves poison in their place as the callee ends, so that its caller cannot rely on them.
func (s *Site) undoDyingWrites() {
	undo := func(writes []Access) {
		for _, a := range writes {
			if when := s.B.And(s.Reached, a.When); when != s.B.False {
				s.fill(a.Operand.Ref(), a.at, a.Bytes, s.B.And(when, s.Unmodelled("attribute dead_on_return or dead_on_unwind")), filled(s.Poison(ir.IntOf(8))))
			}
		}
	}
	frame := activationOf(s.Frame)
	undo(frame.diesOnReturn)
	returning := Exit{s.Reached, s.State}
	s.Reached, s.State = s.Unwinding.Taken, s.Unwinding.State
	undo(frame.diesOnUnwind)
	s.Unwinding.State, s.Reached, s.State = s.State, returning.Taken, returning.State
}

// functionName names a frame's function alike on both sides.
func functionName(f *core.Frame) string {
	if f.Caller == nil {
		return "the function"
	}
	return "@" + f.Fn.Name
}

// MayBreak returns a condition that breaks a promise in some environments. A counterexample may rest on it
// where the target gains the promise, but not on its failing where the source has that.
func (w *Objects) MayBreak(what string, args ...*smt.Term) *smt.Term {
	return w.B.Or(w.Unknown(what, smt.Bool, args...), w.Unmodelled("whether "+what, args...))
}
