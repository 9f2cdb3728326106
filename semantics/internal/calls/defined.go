package calls

import (
	"slices"
	"strings"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
)

// maxCallDepth limits the defined functions that are under way at once.
const maxCallDepth = 16

// callDefined runs the callee's body. Each side runs its own module's, with its own attributes.
func callDefined(s *memory.Site) val.Value {
	callee, depth := s.In.Call.Callee.Func, 0
	for f := s.Frame; f != nil; f, depth = f.Caller, depth+1 {
		if f.Fn == callee || depth == maxCallDepth {
			unsupported.Raise("a call to @%s, which is recursive or over the limit of %d nested calls", callee.Name, maxCallDepth)
		}
	}
	own, inherited := core.DenormalNames(callee), core.DenormalNames(s.Source)
	for i, modes := range own {
		for j, mode := range modes {
			if mode != "dynamic" && mode != inherited[i][j] {
				unsupported.Raise("a call to @%s, which has other denormal modes", callee.Name)
			}
		}
	}
	if callee.Attrs.Has("null_pointer_is_valid") != s.Function.Attrs.Has("null_pointer_is_valid") {
		unsupported.Raise("a call to @%s, which differs in null_pointer_is_valid", callee.Name)
	}
	if own, outer := callee.Attrs.Get("vscale_range"), s.Function.Attrs.Get("vscale_range"); own != nil && (outer == nil || own.Text != outer.Text) {
		unsupported.Raise("a call to @%s, which has another vscale_range", callee.Name)
	}
	if s.Side == core.Target && scan.MayBeLessRefined(callee) {
		s.Provided(KeptByTheLinker(callee))
	}
	passVariableArguments(s, callee)
	if s.In.Call.RetAttrs.Has("noalias") && !callee.RetAttrs.Has("noalias") {
		s.Fault(s.CallBreaks("attribute noalias on the result of @"+callee.Name), fault.BrokenAttribute, "noalias")
	}
	inner := s.NewFrame(callee, s.Tag())
	inner.Caller, inner.Call = s.Frame, s.In
	v := s.Execute(inner, slices.Clone(s.Args))
	for i, attrs := range s.In.Call.ArgAttrs {
		if attrs.Has("returned") {
			v = RequireReturned(s, s.Args[i], v)
		}
	}
	return flaggedCall(s, v)
}

// KeptByTheLinker is the assumption that a definition is the one that runs.
func KeptByTheLinker(f *ir.Function) string {
	return "the linker keeps this module's definition of @" + f.Name
}

// passVariableArguments makes an event of the arguments that a callee reaches by llvm.va_start, or
// forwards by musttail, since they have no parameter to go to.
func passVariableArguments(s *memory.Site, callee *ir.Function) {
	if !callee.Variadic || !callee.Has(func(in *ir.Instr) bool {
		return in.Flags&ir.MustTail != 0 || strings.HasPrefix(scan.CalleeName(in), "llvm.va_start")
	}) {
		return
	}
	kind, what := "variable arguments", "the variable arguments of @"+callee.Name
	for i := len(callee.Params); i < len(s.Args); i++ {
		kind += " " + s.In.Args[i].Type.String()
		s.Publish(i)
	}
	s.Doubt(s.Reached, what)
	s.Event(kind, what, s.Args[len(callee.Params):])
	s.Position = s.B.Add(s.Position, s.B.Int(1, memory.PositionBits))
}
