package memory

import (
	"fmt"
	"slices"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// roots lists what a pointer may be based on, as far as the function's text shows.
type roots struct {
	params        []int
	local, global bool
}

func (r roots) count() int { return len(r.params) + val.Btoi(r.local) + val.Btoi(r.global) }

func (r *roots) add(more roots) {
	r.local, r.global = r.local || more.local, r.global || more.global
	for _, i := range more.params {
		if !slices.Contains(r.params, i) {
			r.params = append(r.params, i)
		}
	}
}

func (v *survey) rootsOf(f *ir.Function, pointer *ir.Value) roots {
	r, known := v.roots[pointer]
	if known {
		return r
	}
	for _, origin := range v.uses.OriginsOf(f, pointer) {
		switch {
		case origin.Def != nil && origin.Def.Op == "alloca", origin.Kind == ir.GlobalRef && origin.Global.Constant:
			r.local = true
		case origin.Kind == ir.Local && origin.Def == nil:
			// To LLVM, what a pointer in an aggregate leads to is no argument memory.
			r.add(roots{params: []int{origin.ID}, global: origin.Type.Scalar().Kind != ir.PointerType})
		case origin.Def != nil:
			r.add(v.leaked(f))
		case origin.Kind != ir.Poison && origin.Kind != ir.Undef:
			r.global = true
		}
	}
	if pointer.Kind == ir.Local {
		v.roots[pointer] = r
	}
	return r
}

// eachFrame calls visit for each function under way, from the innermost out, with the roots that a
// pointer operand has there. It stops after the last that makes promises about pointers.
func (s *Site) eachFrame(operand *ir.Value, visit func(*core.Frame, roots)) {
	operands, r := []*ir.Value{operand}, roots{}
	for f := s.Frame; f != nil && activationOf(f).promisesAboutPointers; f = f.Caller {
		r.params = nil
		for _, v := range operands {
			r.add(s.rootsOf(f.Fn, v))
		}
		if r.global && f != s.Frame {
			r.add(s.leaked(f.Fn))
		}
		visit(f, r)
		if operands = nil; f.Caller != nil {
			for _, i := range r.params {
				if f.ParamAttrs(i).Has("byval") {
					r.local = true
				} else {
					operands = append(operands, f.Call.Args[i])
				}
			}
		}
	}
}

// leaked returns the roots of a pointer that comes out of memory or a call.
func (v *survey) leaked(f *ir.Function) roots {
	r := roots{global: true}
	for _, p := range f.Params {
		if scan.HoldsPointer(p.Type) && v.uses.FateOf(f, &p.Value)&scan.Leaks != 0 {
			r.params = append(r.params, p.ID)
		}
	}
	return r
}

// KeepAccessPromises holds an access to the attributes of the functions under way.
func (s *Site) KeepAccessPromises(a Access) {
	at := s.placeOf(a.Pointer, 1)
	if a.Bytes == nil {
		s.passToUnknownCode(a.Pointer)
	}
	s.keepInitializes(a, at)
	s.keepEffects(a, at)
	if s.In.Op == "load" && s.Has(ir.Volatile) {
		a.Mode, a.When = attr.Writes, s.B.And(a.When, s.Unmodelled(volatileWrites, s.Position))
		s.keepEffects(a, at)
	}
}

// keepEffects holds an access to what memory(…), readonly and their kin allow.
func (s *Site) keepEffects(a Access, at Place) {
	b, own := s.B, s.B.False
	s.eachFrame(a.Operand, func(f *core.Frame, r roots) {
		own = b.Or(own, s.ByObject(at.Object, func(o *Object) *smt.Term {
			return b.Truth(o.Kind == LocalObject && (f.Caller == nil || slices.Contains(activationOf(f).stack, o) || !o.Escapes && r.local && r.count() == 1))
		}, b.False))
		hold := func(root string, l attr.Location, attrs ir.Attrs) {
			allowed := f.Effects[l] & attr.AllowedThrough(attrs)
			if allowed&a.Mode != 0 {
				return
			}
			// Locals and constants are exempt.
			broken := b.And(a.When, b.Not(s.isKind(at.Object, tableObject)), b.Not(own))
			if a.Mode&attr.AllowedThrough(attrs) == attr.Reads {
				broken = b.And(broken, b.Not(s.IsReadOnly(at.Object)))
			}
			if l == attr.OtherMemory {
				broken = b.And(broken, b.Not(s.mayBeNoGlobalMemory(f, at.Object, a.Mode)))
			}
			if allowed == attr.Writes {
				broken = b.And(broken, s.frameBreaks(f, "whether what is read of "+root+" was written before", limitingAccesses, at.Object, s.Offset(at), s.wasWritten(at)))
			}
			if r.count() > 1 {
				broken = b.And(broken, s.frameBreaks(f, "whether an access is based on "+root, limitingAccesses, at.Object, s.Offset(at)))
			}
			s.Fault(broken, fault.Trespass, "@"+f.Fn.Name, a.Mode.String()+" memory through "+a.Operand.Ref())
		}
		for _, i := range r.params {
			hold(fmt.Sprint("parameter ", i+1), attr.ArgumentMemory, f.ParamAttrs(i))
		}
		if r.global {
			hold("global memory", attr.OtherMemory, nil)
		}
	})
}

// mayBeNoGlobalMemory holds where an access that no argument leads to is allowed as one of another kind:
// to errno, or to memory that was inaccessible until the function allocated it.
func (s *Site) mayBeNoGlobalMemory(f *core.Frame, object *smt.Term, mode attr.AccessMode) *smt.Term {
	b := s.B
	liesIn := func(l attr.Location) *smt.Term {
		if f.Effects[l]&mode == 0 {
			return b.False
		}
		return b.Not(s.mayBreakIn(f, "an object lies outside "+l.String(), object))
	}
	return s.ByObject(object, func(o *Object) *smt.Term {
		if o.Kind == heapObject {
			return b.Not(s.frameBreaks(f, "whether an allocation counts as global memory", limitingAccesses))
		}
		return b.And(b.Truth(o.Name == "@errno"), liesIn(attr.ErrnoMemory))
	}, b.Or(liesIn(attr.ErrnoMemory), liesIn(attr.InaccessibleMemory)))
}

// MayUseHiddenState lets something access inaccessible memory. It need not, so a source that rules that out may be defined.
func (s *Site) MayUseHiddenState(what string, modes ...attr.AccessMode) {
	for _, mode := range modes {
		act := fmt.Sprint(what, " ", mode, " hidden state")
		s.TouchesFor(attr.InaccessibleMemory, mode, func(f *core.Frame) *smt.Term {
			if f == nil {
				return s.MayBreak(act)
			}
			return s.mayBreakIn(f, act)
		})
	}
}

// passToUnknownCode refuses an object that the survey took to stay within the run.
func (s *Site) passToUnknownCode(p val.Lane) {
	s.doubtNoalias()
	for _, n := range s.reachOf(p.Object).listed {
		if o := s.byID[n]; o != nil && o.Kind != GlobalObject && o.Kind != tableObject && !o.Escapes {
			unsupported.Raise("a call that is not modelled, with a pointer to %s", o.Name)
		}
	}
}

// KeepCallPromises holds an intrinsic or a function of libm, where it accesses memory through an
// argument, to its attributes. LLVM ignores those on the declaration of an intrinsic.
func (s *Site) KeepCallPromises(i int, mode attr.AccessMode, when *smt.Term) {
	call := s.In.Call
	allowed := attr.EffectsOf(call.Attrs)[attr.ArgumentMemory] & attr.AllowedThrough(call.ArgAttrs[i])
	if callee := call.Callee.Func; !scan.IsIntrinsic(callee.Name) {
		allowed &= attr.EffectsOf(callee.Attrs)[attr.ArgumentMemory] & attr.AllowedThrough(callee.Params[i].Attrs)
	}
	if allowed&mode == 0 {
		s.Fault(when, fault.Trespass, "the call", fmt.Sprint(mode, " argument ", i+1))
	}
}

// The ways in which a pointer is captured.
const (
	byAddress   = "its address"
	byNullTest  = "a comparison with null"
	byInteger   = "a cast to an integer"
	byStore     = "a store"
	ByReturn    = "returning it"
	ByCall      = "a call"
	ByException = "an exception"
)

// Capture holds a use of a pointer to the captures attributes of the functions under way.
func (s *Site) Capture(operand *ir.Value, p val.Lane, how string) {
	s.CaptureWhere(s.B.True, operand, p, how)
}

func (s *Site) CaptureWhere(cond *smt.Term, operand *ir.Value, p val.Lane, how string) {
	s.eachFrame(operand, func(f *core.Frame, r roots) {
		for _, i := range r.params {
			if (how == byStore || how == byInteger || how == ByCall) && mayKeepPointer(s.In) && s.uses.FateOf(f.Fn, &f.Fn.Params[i].Value)&scan.Leaks != 0 {
				activationOf(f).leaks = append(activationOf(f).leaks, leak{i, s.B.And(s.Reached, cond)})
			}
			excess := partsCaptured(how) &^ attr.Captures(f.ParamAttrs(i), how == ByReturn)
			switch {
			case excess == 0, how == ByReturn && f != s.Frame:
				continue
			case s.Side == core.Target && (how == byAddress || how == byInteger) && excess&s.capturedBySource(f, i) == 0:
				// The address can get out only by what the target does, which is compared with a source that hides it.
				continue
			}
			allowed, _ := attr.Capturing(f.ParamAttrs(i))
			// A capture does harm only if someone makes use of it.
			name := fmt.Sprintf("captures(%s) and %s", allowed, how)
			used := s.frameBreaks(f, name, limitingCaptures, s.bytes(int64(i)), p.Object)
			own := f.Values[f.Fn.Params[i].ID]
			isSure := len(r.params) == 1 && (!r.global && !r.local || len(own) == 1 && own[0].Object == p.Object && own[0].Term == p.Term)
			if isSure && f.Caller != nil && (how == ByReturn || how == byStore) {
				s.DistrustLostProvenance(cond, f.ParamAttrs(i), how == ByReturn)
			}
			if allowed == "none" && (how == ByReturn || how == ByCall) && isSure {
				used = s.Unknown(fmt.Sprint("use of ", name, core.Detail, functionName(f), i), smt.Bool, p.Object)
			}
			s.Fault(s.B.And(cond, used), fault.Capture, "@"+f.Fn.Name, f.Fn.Params[i].Ref(), how)
		}
	})
}

func partsCaptured(how string) attr.PointerParts {
	switch how {
	case byNullTest:
		return attr.AddressIsNull
	case byAddress:
		return attr.Address
	}
	return attr.WholePointer
}

// capturedBySource returns the parts of a parameter that the source's version of a function may capture.
func (s *Site) capturedBySource(f *core.Frame, param int) attr.PointerParts {
	old := s.Source
	if f.Caller != nil {
		old = old.Module.Function(f.Fn.Name)
	}
	if old == nil || param >= len(old.Params) {
		return attr.WholePointer
	}
	return attr.Captures(old.Params[param].Attrs, false) | attr.Captures(old.Params[param].Attrs, true)
}

// A leak is a parameter of which unknown code may have a copy, where when holds.
type leak struct {
	param int
	when  *smt.Term
}

// mayKeepPointer is false for a call that has nowhere to put a pointer but its result.
func mayKeepPointer(in *ir.Instr) bool {
	if in.Call == nil {
		return true
	}
	attrs := in.Call.Attrs
	if callee := in.Call.Callee.Func; callee != nil {
		attrs = slices.Concat(attrs, callee.Attrs)
	}
	effects := attr.EffectsOf(attrs)
	return slices.ContainsFunc(effects[:], func(m attr.AccessMode) bool { return m&attr.Writes != 0 })
}

// KeepPromisesOfLeaks holds unknown code, where it accesses global memory, to the attributes of the
// parameters that it may find there.
func (s *Site) KeepPromisesOfLeaks(mode attr.AccessMode, when *smt.Term) {
	for f := s.Frame; f != nil; f = f.Caller {
		for _, l := range activationOf(f).leaks {
			broken := s.B.Truth(f.Effects[attr.ArgumentMemory]&attr.AllowedThrough(f.ParamAttrs(l.param))&mode == 0)
			for _, sh := range activationOf(f).shadows {
				if flags := s.Memory.get(sh.key).flags; flags == nil || sh.param != l.param {
					continue
				} else if mode == attr.Reads {
					broken = s.B.Or(broken, s.B.Not(s.B.IsZero(s.B.Not(flags))))
				} else {
					s.letCalleeInitialize(sh, s.B.And(when, l.when))
				}
			}
			if what := fmt.Sprint(mode, " through a copy of parameter ", l.param+1); broken != s.B.False {
				s.Fault(s.B.And(when, l.when, broken, s.frameBreaks(f, "whether a callee of "+functionName(f)+" "+what, limitingAccesses)), fault.Trespass, "@"+f.Fn.Name, what)
			}
		}
	}
}

// MakePromises reads the attributes of a function that is entered, and of the call, if any.
func (s *Site) MakePromises() {
	f := s.Frame
	if f.Attrs = f.Fn.Attrs; f.Call != nil {
		f.Attrs = slices.Concat(f.Attrs, f.Call.Call.Attrs)
		activationOf(f).call, activationOf(f).maySwapPointers = s.identityOf(f.Values[:len(f.Fn.Params)]), s.maySwapPointers()
	}
	f.Effects = attr.EffectsOf(f.Attrs)
	activationOf(f).promisesAboutPointers = f.Effects != attr.EffectsOf(nil) || f.Caller != nil && activationOf(f.Caller).promisesAboutPointers
	for i, p := range f.Fn.Params {
		if p.Type.Scalar().Kind == ir.PointerType && slices.ContainsFunc(f.ParamAttrs(i), func(a ir.Attr) bool { return a.Name != "noundef" }) || s.Caller == nil && s.Source.Params[i].Attrs.Has("byval") {
			activationOf(f).promisesAboutPointers = true
			s.enterPointer(i, f.Values[p.ID][0])
		}
	}
	if a := f.Fn.RetAttrs.Get("noalias"); a != nil {
		s.setAside(*a, "the result of", f.Caller == nil && s.Source.RetAttrs.Has("noalias"))
	}
}

// enterPointer applies the attributes of a pointer parameter that concern the whole call.
func (s *Site) enterPointer(i int, p val.Lane) {
	for _, a := range s.ParamAttrs(i) {
		inherited := s.Caller == nil && slices.ContainsFunc(s.Source.Params[i].Attrs, func(old ir.Attr) bool {
			return old.String() == a.String() && (a.Type == nil || s.Layout.AllocSize(old.Type) == s.LayoutOf(s.Fn).AllocSize(a.Type))
		})
		switch a.Name {
		case "writable":
			// The store on entry may be in a race, or break noalias.
			if n := s.writableBytes(s.ParamAttrs(i)); n > 0 {
				s.Fault(s.B.And(s.IsReadOnly(p.Object), s.B.Not(s.B.IsZero(p.Object))), fault.NotWritable)
				s.setAside(a, fmt.Sprint(n, " bytes of parameter ", i+1, " of"), s.Caller == nil && n <= s.writableBytes(s.Source.Params[i].Attrs))
			}
		case "dereferenceable", "dereferenceable_or_null":
			if s.Side == core.Target && (s.callsUnknown || s.synchronizes) && !keepsObjects(s.Attrs) {
				s.Distrust(s.mayBeFreedBehind(i, p, a), "attribute dereferenceable on an argument that a call may free")
			}
		case "sret", "byref":
			s.PointerAttribute(val.Value{p}, "dereferenceable", uint64(s.Layout.StoreSize(a.Type)), "an argument marked "+a.Name)
		case "byval":
			if s.Caller != nil {
				break
			} else if !inherited {
				unsupported.Raise("attribute byval, but for a parameter that has it on both sides")
			}
			activationOf(s.Frame).stack = append(activationOf(s.Frame).stack, s.objectOf(s.World.Args[i][0].Object))
		case "initializes":
			s.openShadows(i, p, a)
		case "noalias":
			if frame := activationOf(s.Frame); (!inherited || s.SharedNoalias) && !slices.Contains(frame.noalias, i) {
				frame.noalias = append(frame.noalias, i)
			}
		case "nofree":
			s.setAside(a, fmt.Sprint("parameter ", i+1, " of"), inherited || !s.callsUnknown)
		case "dead_on_return", "dead_on_unwind":
			s.setAside(a, fmt.Sprint("parameter ", i+1, " of"), false)
			s.noteUnseenWrites(i, p)
		}
	}
	if s.Caller == nil && s.Source.Params[i].Attrs.Has("byval") && !s.ParamAttrs(i).Has("byval") {
		unsupported.Raise("attribute byval, but for a parameter that has it on both sides")
	}
}

// mayBeFreedBehind holds where the object of a parameter that the target calls dereferenceable may not stay so.
func (s *Site) mayBeFreedBehind(i int, p val.Lane, promise ir.Attr) *smt.Term {
	b := s.B
	freed := b.And(s.diesBy(p.Object, nil), b.Not(s.diesBy(p.Object, s.Position)))
	if s.Caller == nil {
		return freed
	}
	old := s.Source.Module.Function(s.Fn.Name)
	if !s.Fn.Params[i].Attrs.Has(promise.Name) || old != nil && i < len(old.Params) && old.Params[i].Attrs.Has(promise.Name) {
		return b.False
	}
	return b.And(s.Reached, b.Or(freed, s.IsOnHeap(p.Object)))
}
