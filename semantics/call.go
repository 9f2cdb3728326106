package semantics

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// call applies the attributes of the call site and of the declaration around the callee's work.
func call(s *site) Value {
	c := s.in.Call
	op, declared := callUnknown, &ir.Function{}
	if callee := c.Callee.Func; callee != nil {
		op, declared = s.calleeOperation(callee), callee
	}
	s.checkAttributes(c.Attrs)
	s.checkAttributes(declared.Attrs)
	s.applyBundles()
	for i := range s.args {
		attrs := c.ArgAttrs[i]
		if i < len(declared.Params) {
			attrs = append(attrs[:len(attrs):len(attrs)], declared.Params[i].Attrs...)
		}
		if len(attrs) > 0 {
			s.args[i] = s.applyAttributes(s.args[i], s.passing(attrs), fmt.Sprintf("argument %d of the call", i+1))
		}
	}
	result := op(s)
	for i, attrs := range c.ArgAttrs {
		if isIntrinsic(declared.Name) && attrs.Has("returned") {
			s.requireReturned(s.args[i], result)
		}
	}
	if c.Attrs.Has("noreturn") || declared.Attrs.Has("noreturn") {
		s.breakPromise(s.B.True, "a noreturn function returns")
		s.reached = s.B.False
	}
	return s.applyAttributes(result, append(c.RetAttrs[:len(c.RetAttrs):len(c.RetAttrs)], declared.RetAttrs...), "the result of the call")
}

// passing leaves out the alignments that a masked access applies only to its active lanes.
func (s *site) passing(attrs ir.Attrs) ir.Attrs {
	if !strings.HasPrefix(calleeName(s.in), "llvm.masked.") {
		return attrs
	}
	return slices.DeleteFunc(slices.Clone(attrs), func(a ir.Attr) bool { return a.Name == "align" })
}

func isIntrinsic(name string) bool { return strings.HasPrefix(name, "llvm.") }

func (s *site) calleeOperation(callee *ir.Function) operation {
	if op := libraryFunction(s, callee); op != nil {
		return op
	}
	if isIntrinsic(callee.Name) {
		op := operations().intrinsics[IntrinsicName(callee.Name)]
		if op == nil {
			unsupported("intrinsic @%s", callee.Name)
		}
		if s.in.Call.CallConv != callee.CallConv {
			unsupported("a call to @%s with another convention", callee.Name)
		}
		return onAnyType(callee.Intrinsic, op)
	}
	if !s.in.Call.Type.Equal(callee.Signature()) {
		// What the callee makes of such a call is up to the target, unless attributes tell.
		if callee.IsDefinition() || len(callee.RetAttrs) > 0 || slices.ContainsFunc(callee.Params, func(p *ir.Param) bool { return len(p.Attrs) > 0 }) {
			unsupported("a call to @%s with another type than its own", callee.Name)
		}
	}
	s.fault(s.B.Truth(s.in.Call.CallConv != callee.CallConv), "the call has another convention than @"+callee.Name)
	if isInlined(callee) && callee != s.Function {
		return callDefined
	}
	return callUnknown
}

// applyBundles assumes what the operand bundles of llvm.assume say, and refuses all others.
func (s *site) applyBundles() {
	for _, bundle := range s.in.Call.Bundles {
		if calleeName(s.in) != "llvm.assume" {
			unsupported("operand bundle %q", bundle.Tag)
		}
		var v Value
		if len(bundle.Args) > 0 {
			v = s.use(bundle.Args[0])
		}
		isPointer := len(v) == 1 && v[0].Object != nil
		hasNumber := len(bundle.Args) == 2 && bundle.Args[1].Kind == ir.Scalar && bundle.Args[1].Bits.IsInt64()
		switch tag := bundle.Tag; {
		case tag == "ignore", tag == "cold":
			continue
		case tag == "noundef":
		case tag == "nonnull" && isPointer:
			v = s.pointerAttribute(v, tag, 0, "")
		case isPointer && hasNumber && (tag == "dereferenceable" || tag == "align" && bits.OnesCount64(bundle.Args[1].Bits.Uint64()) == 1):
			v = s.pointerAttribute(v, tag, bundle.Args[1].Bits.Uint64(), "the assumed pointer")
		default:
			unsupported("operand bundle %q with these operands", tag)
		}
		s.requireDefined(v, fmt.Sprintf("what is assumed to be %s", bundle.Tag))
	}
}

// trap is an event after which nothing happens.
func trap(s *site) Value {
	s.event(calleeName(s.in), "the trap", nil)
	s.breaks("willreturn", s.B.True)
	s.touches(inaccessibleMemory, writes, func() *smt.Term { return s.B.True })
	s.reached, s.mayEnd = s.B.False, true
	return nil
}

// hints are the intrinsics that only inform the optimizer or a debugger.
func hints() family {
	nothing := func(*site) Value { return nil }
	first := func(s *site) Value { return s.flagged(s.args[0]) }
	return family{
		"llvm.assume": func(s *site) Value {
			s.requireDefined(s.args[0], "the assumed condition")
			s.fault(s.B.Not(s.args[0][0].Term), "the assumed condition is false")
			return nil
		},
		"llvm.expect":                          first,
		"llvm.expect.with.probability":         first,
		"llvm.ssa.copy":                        first,
		"llvm.arithmetic.fence":                first,
		"llvm.trap":                            trap,
		"llvm.ubsantrap":                       trap,
		"llvm.sideeffect":                      nothing,
		"llvm.experimental.noalias.scope.decl": nothing,
		"llvm.donothing":                       nothing,
		"llvm.dbg.value":                       nothing,
		"llvm.dbg.declare":                     nothing,
		"llvm.dbg.assign":                      nothing,
		"llvm.dbg.label":                       nothing,
	}
}
