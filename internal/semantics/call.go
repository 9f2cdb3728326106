package semantics

import (
	"fmt"
	"strings"

	"fpverify/internal/ir"
)

// call applies the attributes of the call site and of the declaration around the callee's work.
func call(s *site) Value {
	c := s.in.Call
	if c.Callee.Kind != ir.FuncRef {
		unsupported("an indirect call")
	}
	callee := c.Callee.Func
	op := s.calleeOperation(callee)
	s.checkAttributes(c.Attrs)
	for i := range s.args {
		if len(c.ArgAttrs[i]) > 0 || i < len(callee.Params) && len(callee.Params[i].Attrs) > 0 {
			attrs := c.ArgAttrs[i]
			if i < len(callee.Params) {
				attrs = append(attrs[:len(attrs):len(attrs)], callee.Params[i].Attrs...)
			}
			s.args[i] = s.applyAttributes(s.args[i], attrs, fmt.Sprintf("argument %d of the call", i+1))
		}
	}
	return s.applyAttributes(op(s), append(c.RetAttrs[:len(c.RetAttrs):len(c.RetAttrs)], callee.RetAttrs...), "the result of the call")
}

func (s *site) calleeOperation(callee *ir.Function) operation {
	if len(s.in.Call.Bundles) > 0 {
		unsupported("operand bundle %q", s.in.Call.Bundles[0].Tag)
	}
	if op := libraryFunction(s, callee); op != nil {
		return op
	}
	if !strings.HasPrefix(callee.Name, "llvm.") {
		unsupported("a call to @%s", callee.Name)
	}
	op := operations().intrinsics[IntrinsicName(callee.Name)]
	if op == nil {
		unsupported("intrinsic @%s", callee.Name)
	}
	return onAnyType(callee.Intrinsic, op)
}

// hints are the intrinsics that only inform the optimizer or a debugger.
func hints() family {
	nothing := func(*site) Value { return nil }
	first := func(s *site) Value { return s.args[0] }
	return family{
		"llvm.assume": func(s *site) Value {
			s.requireDefined(s.args[0], "the assumed condition")
			s.fault(s.B.Not(s.args[0][0].Term), "the assumed condition is false")
			return nil
		},
		"llvm.expect":                  first,
		"llvm.expect.with.probability": first,
		"llvm.ssa.copy":                first,
		"llvm.arithmetic.fence":        func(s *site) Value { return s.flagged(s.args[0]) },
		"llvm.donothing":               nothing,
		"llvm.dbg.value":               nothing,
		"llvm.dbg.declare":             nothing,
		"llvm.dbg.assign":              nothing,
		"llvm.dbg.label":               nothing,
	}
}
