// Package calls runs calls: their attributes, and functions that are defined or unknown.
package calls

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/constrained"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/intrinsics"
	"fpverify/semantics/internal/libm"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
)

func init() {
	core.Define(core.Family{"call": {Run: memory.Operation(call)}, "invoke": {Run: memory.Operation(call)}})
}

func call(s *memory.Site) val.Value {
	if callee := s.In.Call.Callee; callee.Func == nil && !isAssembly(callee) {
		return callThroughPointer(s)
	}
	return WithAttributes(s, calleeOperation(s))
}

// WithAttributes applies the attributes of the call site and of the declaration around the callee's work.
func WithAttributes(s *memory.Site, op core.Operation) val.Value {
	c := s.In.Call
	declared := cmp.Or(c.Callee.Func, &ir.Function{})
	attr.Check(c.Attrs)
	attr.Check(declared.Attrs)
	attrsOfArg := c.AttrsOfArg
	if d := core.Described(scan.IntrinsicName(declared.Name)); scan.IsIntrinsic(declared.Name) && d != nil && d.Run != nil {
		// LLVM gives an intrinsic its own attributes, which its operation follows.
		declared, attrsOfArg = &ir.Function{}, func(i int) ir.Attrs { return c.ArgAttrs[i] }
	}
	applyBundles(s)
	for i := range s.Args {
		if attrs := attrsOfArg(i); len(attrs) > 0 {
			s.Args[i] = ApplyAttributes(s, s.Args[i], passing(s, attrs), fmt.Sprintf("argument %d of the call", i+1))
		}
	}
	setAsideForAllocators(s, declared)
	release := s.PassByValue()
	setAsideForModelledCallee(s)
	result := op(s.Site)
	release()
	for i := range c.ArgAttrs {
		if claimedOfArgument(s.In, i).Has("returned") && isModelled(s.In) {
			result = RequireReturned(s, s.Args[i], result)
		}
	}
	if c.Attrs.Has("noreturn") || declared.Attrs.Has("noreturn") {
		s.Fault(s.B.True, fault.NoreturnReturns)
		s.Reached = s.B.False
	}
	return ApplyAttributes(s, result, append(c.RetAttrs[:len(c.RetAttrs):len(c.RetAttrs)], declared.RetAttrs...), "the result of the call")
}

// isModelled reports whether a callee is an intrinsic or a function of libm.
func isModelled(in *ir.Instr) bool {
	return scan.IsIntrinsic(scan.CalleeName(in)) || libm.MathFunction(in) != ""
}

// setAsideForModelledCallee lets a call break the promises that its operation is not held to, on both sides alike.
func setAsideForModelledCallee(s *memory.Site) {
	if !isModelled(s.In) {
		return
	}
	call, callee := s.In.Call, s.In.Call.Callee.Func
	setAside := func(a ir.Attr, where string) {
		s.Fault(s.CallBreaks(fmt.Sprintf("attribute %s on %s @%s", a, where, callee.Name)), fault.BrokenAttribute, a.Name)
	}
	if a := call.RetAttrs.Get("noalias"); a != nil {
		setAside(*a, "the result of")
	}
	// It is true of libm, and of an intrinsic that is declared so.
	const total = "nocreateundeforpoison"
	if a := call.Attrs.Get(total); a != nil && !callee.Attrs.Has(total) && !touchesOnlyErrno(s.In) {
		setAside(*a, "a call to")
	}
	for i := range call.ArgAttrs {
		for _, a := range claimedOfArgument(s.In, i) {
			if limitsCapture := strings.Contains(a.Name, "capture") && s.In.Type.Kind == ir.PointerType; isAboutTheWholeCall(a) || limitsCapture {
				setAside(a, fmt.Sprint("argument ", i+1, " of"))
			}
			if s.In.Type.Kind == ir.PointerType {
				s.DistrustLostProvenance(s.B.True, ir.Attrs{a}, true)
			}
			if s.Side == core.Target && (a.Name == "dead_on_return" || a.Name == "initializes") { // these change what memory holds
				s.Distrust(s.Reached, "attribute "+a.Name+" on an argument of @"+callee.Name)
			}
		}
	}
}

// claimedOfArgument returns an argument's attributes, but for those that an intrinsic is declared with.
func claimedOfArgument(in *ir.Instr, i int) ir.Attrs {
	if scan.IsIntrinsic(scan.CalleeName(in)) {
		return in.Call.ArgAttrs[i]
	}
	return in.Call.AttrsOfArg(i)
}

// passing leaves out the alignments that a masked access applies only to its active lanes.
func passing(s *memory.Site, attrs ir.Attrs) ir.Attrs {
	if !strings.HasPrefix(scan.CalleeName(s.In), "llvm.masked.") || attrs.Has("noundef") && !slices.ContainsFunc(s.In.Args, isVectorOfPointers) {
		return attrs
	}
	return slices.DeleteFunc(slices.Clone(attrs), func(a ir.Attr) bool { return a.Name == "align" })
}

func isVectorOfPointers(v *ir.Value) bool {
	return v.Type.Kind == ir.VectorType && v.Type.Elem.Kind == ir.PointerType
}

func calleeOperation(s *memory.Site) core.Operation {
	callee, unknown := s.In.Call.Callee.Func, memory.Operation(func(s *memory.Site) val.Value { return callUnknown(s, nil) })
	if callee == nil {
		return unknown
	}
	if name, ok := strings.CutPrefix(callee.Intrinsic, ir.ConstrainedPrefix); ok {
		return constrained.Operation(name)
	}
	if op := libm.LibraryFunction(s.Site, callee); op != nil {
		return op
	}
	if op := s.HeapOperation(); op != nil {
		return op
	}
	if v := libm.VariantOf(s.World, s.In); v != nil {
		return memory.Operation(func(s *memory.Site) val.Value { return callEachLane(s, v) })
	}
	if scan.IsIntrinsic(callee.Name) {
		if s.In.Call.CallConv != callee.CallConv {
			unsupported.Raise("a call to @%s with another convention", callee.Name)
		}
		if d := core.Described(scan.IntrinsicName(callee.Name)); d != nil && d.Run != nil {
			return d.Run
		}
		return intrinsics.Operation(s.Site, unknown)
	}
	if !s.In.Call.Type.Equal(callee.Signature()) {
		// What the callee makes of such a call is up to the target, unless attributes tell.
		if callee.IsDefinition() || len(callee.RetAttrs) > 0 || slices.ContainsFunc(callee.Params, func(p *ir.Param) bool { return len(p.Attrs) > 0 }) {
			unsupported.Raise("a call to @%s with another type than its own", callee.Name)
		}
	}
	if own := s.In.Call.CallConv; own != callee.CallConv && strings.HasPrefix(own, "cc") != strings.HasPrefix(callee.CallConv, "cc") {
		unsupported.Raise("a call to @%s, whose convention is once a number and once a name", callee.Name)
	}
	otherConvention := s.B.Truth(s.In.Call.CallConv != callee.CallConv)
	if otherConvention == s.B.True && !scan.IsInlined(callee) {
		// What counts is the convention of the body that runs.
		otherConvention = s.MayBreak("@" + callee.Name + " has the convention that it is declared with")
	}
	s.Fault(otherConvention, fault.OtherConvention, "@"+callee.Name)
	if scan.IsInlined(callee) && !scan.Same(callee, s.Function) {
		return memory.Operation(callDefined)
	}
	return unknown
}

// applyBundles assumes what the operand bundles of llvm.assume say, and refuses all others.
func applyBundles(s *memory.Site) {
	for _, bundle := range s.In.Call.Bundles {
		if scan.CalleeName(s.In) != "llvm.assume" {
			unsupported.Raise("operand bundle %q", bundle.Tag)
		}
		var v val.Value
		if len(bundle.Args) > 0 {
			v = s.Use(bundle.Args[0])
		}
		isPointer := len(v) == 1 && v[0].Object != nil
		hasNumber := len(bundle.Args) == 2 && bundle.Args[1].Kind == ir.Scalar && bundle.Args[1].Bits.IsInt64()
		switch tag := bundle.Tag; {
		case tag == "ignore", tag == "cold":
			continue
		case tag == "noundef":
		case tag == "nonnull" && isPointer:
			v = s.PointerAttribute(v, tag, 0, "")
		case isPointer && hasNumber && (tag == "dereferenceable" || tag == "align" && bits.OnesCount64(bundle.Args[1].Bits.Uint64()) == 1):
			v = s.PointerAttribute(v, tag, bundle.Args[1].Bits.Uint64(), "the assumed pointer")
		default:
			unsupported.Raise("operand bundle %q with these operands", tag)
		}
		s.RequireDefined(v, fmt.Sprintf("what is assumed to be %s", bundle.Tag))
	}
}
