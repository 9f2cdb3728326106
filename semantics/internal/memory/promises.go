package memory

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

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

func (r *roots) add(f *ir.Function, v *ir.Value, seen []*ir.Value) []*ir.Value {
	if v.Type.Scalar().Kind != ir.PointerType || slices.Contains(seen, v) {
		return seen
	}
	seen = append(seen, v)
	switch {
	case v.Def != nil && scan.Derives(v.Def):
		for _, arg := range v.Def.Args {
			seen = r.add(f, arg, seen)
		}
	case v.Def != nil && v.Def.Op == "alloca", v.Kind == ir.GlobalRef && v.Global.Constant:
		r.local = true
	case v.Kind == ir.Local && v.Def == nil:
		if !slices.Contains(r.params, v.ID) {
			r.params = append(r.params, v.ID)
		}
	case v.Def != nil:
		// It was loaded or returned, so it may be any pointer that has escaped.
		r.global = true
		for _, p := range f.Params {
			if p.Type.Kind == ir.PointerType && scan.Leaks(f, &p.Value) && !slices.Contains(r.params, p.ID) {
				r.params = append(r.params, p.ID)
			}
		}
	default:
		r.global = true
	}
	return seen
}

// eachFrame calls visit for each function under way, from the innermost out, with the roots that a
// pointer operand has there. It stops after the last that makes promises about pointers.
func (s *Site) eachFrame(operand *ir.Value, visit func(*core.Frame, roots)) {
	operands, r := []*ir.Value{operand}, roots{}
	for f := s.Frame; f != nil && activationOf(f).promisesAboutPointers; f = f.Caller {
		r.params = nil
		for _, v := range operands {
			r.add(f.Fn, v, nil)
		}
		visit(f, r)
		if operands = nil; f.Caller != nil {
			for _, i := range r.params {
				operands = append(operands, f.Call.Args[i])
			}
		}
	}
}

// KeepAccessPromises holds an access to the attributes of the functions under way.
func (s *Site) KeepAccessPromises(a Access) {
	b, at := s.B, s.placeOf(a.Pointer, 1)
	own := b.False
	s.eachFrame(a.Operand, func(f *core.Frame, r roots) {
		own = b.Or(own, s.isOneOf(at.Object, slices.DeleteFunc(slices.Clone(activationOf(f).stack), func(o *Object) bool { return o.Kind != LocalObject })))
		several := len(r.params)+val.Btoi(r.local)+val.Btoi(r.global) > 1
		hold := func(root string, allowed attr.AccessMode) {
			if allowed&a.Mode != 0 {
				return
			}
			// Locals and constants are exempt.
			broken := b.And(a.When, b.Not(s.isKind(at.Object, tableObject)), b.Not(own))
			if allowed == attr.Writes {
				broken = b.And(broken, s.Unmodelled("whether what is read of "+root+" was written before", at.Object, at.Offset))
			}
			if several {
				broken = b.And(broken, s.Unmodelled("whether an access is based on "+root, at.Object, at.Offset))
			}
			s.Fault(broken, fault.Trespass, "@"+f.Fn.Name, a.Mode.String()+" memory through "+a.Operand.Ref())
		}
		for _, i := range r.params {
			hold(fmt.Sprint("parameter ", i+1), f.Effects[attr.ArgumentMemory]&attr.AllowedThrough(f.ParamAttrs(i)))
		}
		if r.global {
			hold("global memory", f.Effects[attr.OtherMemory])
		}
	})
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
	byAddress = "its address"
	byStore   = "a store"
	ByReturn  = "returning it"
	ByCall    = "a call"
)

// Capture holds a use of a pointer to the captures attributes of the functions under way.
func (s *Site) Capture(operand *ir.Value, p val.Lane, how string) {
	s.CaptureWhere(s.B.True, operand, p, how)
}

func (s *Site) CaptureWhere(cond *smt.Term, operand *ir.Value, p val.Lane, how string) {
	s.eachFrame(operand, func(f *core.Frame, r roots) {
		for _, i := range r.params {
			allowed, limited := attr.Capturing(f.ParamAttrs(i))
			switch {
			case !limited, how == byAddress && slices.Contains(strings.Split(allowed, ", "), "address"):
				continue
			case how == ByReturn && (f != s.Frame || strings.HasSuffix(allowed, "address, provenance")):
				continue
			}
			// A capture does harm only if someone makes use of it.
			name := fmt.Sprintf("captures(%s) and %s", allowed, how)
			used := s.Unmodelled(name, p.Object)
			if allowed == "none" && (how == ByReturn || how == ByCall) && len(r.params) == 1 && !r.global && !r.local {
				used = s.Unknown("use of "+name, smt.Bool, p.Object)
			}
			s.Fault(s.B.And(cond, used), fault.Capture, "@"+f.Fn.Name, f.Fn.Params[i].Ref(), how)
		}
	})
}

// MakePromises reads the attributes of a function that is entered, and of the call, if any.
func (s *Site) MakePromises() {
	f := s.Frame
	if f.Attrs = f.Fn.Attrs; f.Call != nil {
		f.Attrs = slices.Concat(f.Attrs, f.Call.Call.Attrs)
	}
	f.Effects = attr.EffectsOf(f.Attrs)
	activationOf(f).promisesAboutPointers = f.Effects != attr.EffectsOf(nil) || f.Caller != nil && activationOf(f.Caller).promisesAboutPointers
	for i, p := range f.Fn.Params {
		if p.Type.Scalar().Kind == ir.PointerType && len(f.ParamAttrs(i)) > 0 {
			activationOf(f).promisesAboutPointers = true
			s.enterPointer(i, f.Values[p.ID][0])
		}
	}
	if a := f.Fn.RetAttrs.Get("noalias"); a != nil {
		s.SetAside(*a, "the result of", f.Caller == nil && s.Source.RetAttrs.Has("noalias"))
	}
}

// enterPointer applies the attributes of a pointer parameter that concern the whole call.
func (s *Site) enterPointer(i int, p val.Lane) {
	for _, a := range s.ParamAttrs(i) {
		inherited := s.Caller == nil && slices.ContainsFunc(s.Source.Params[i].Attrs, func(old ir.Attr) bool { return old.String() == a.String() })
		switch a.Name {
		case "writable":
			s.Fault(s.IsReadOnly(p.Object), fault.NotWritable)
		case "sret", "byref":
			s.PointerAttribute(val.Value{p}, "dereferenceable", uint64(s.Layout.StoreSize(a.Type)), "an argument marked "+a.Name)
		case "byval":
			if !inherited {
				unsupported.Raise("attribute byval, but for a parameter that has it on both sides")
			}
			activationOf(s.Frame).stack = append(activationOf(s.Frame).stack, s.objectOf(s.World.Args[i][0].Object))
		case "initializes":
			if !inherited {
				s.initialize(i, p, a)
			}
		case "noalias", "nofree":
			s.SetAside(a, fmt.Sprint("parameter ", i+1, " of"), inherited)
		case "dead_on_return", "dead_on_unwind":
			s.SetAside(a, fmt.Sprint("parameter ", i+1, " of"), false)
		}
	}
	if s.Caller == nil && s.Source.Params[i].Attrs.Has("byval") && !s.ParamAttrs(i).Has("byval") {
		unsupported.Raise("attribute byval, but for a parameter that has it on both sides")
	}
}

// initialize checks a promise to write some bytes before reading them: it should not matter if they
// were poison on entry. That asks too much where other pointers read them, so it is an approximation.
func (s *Site) initialize(i int, p val.Lane, a ir.Attr) {
	b, bounds := s.B, strings.FieldsFunc(a.Text, func(c rune) bool { return strings.ContainsRune("(), ", c) })
	for bound := range slices.Chunk(bounds, 2) {
		low, lowErr := strconv.Atoi(bound[0])
		high, highErr := strconv.Atoi(bound[len(bound)-1])
		if lowErr != nil || highErr != nil || low%s.granule != 0 || high%s.granule != 0 {
			unsupported.Raise("attribute %s among accesses of %d bytes", a, s.granule)
		}
		at, length := s.plus(s.placeOf(p, s.granule), low), b.Int(int64(high-low), val.OffsetBits)
		s.rewrite(&s.Fn.Params[i].Value, at, length, s.Unmodelled("attribute initializes"), func(r *Reading, _ Place) val.Lane { return r.Poison(r.cellType()) })
	}
}

// SetAside treats a promise that is not modelled as one that may be broken, on both sides alike. A
// target may thus keep it, but not gain it. One that the source itself makes is taken to be kept.
func (s *Site) SetAside(a ir.Attr, where string, inherited bool) {
	if !inherited {
		function := "the function"
		if s.Caller != nil {
			function = "@" + s.Fn.Name
		}
		s.Fault(s.Unmodelled(fmt.Sprintf("attribute %s on %s %s", a, where, function)), fault.BrokenAttribute, a.Name)
	}
}
