package semantics

import (
	"slices"

	"fpverify/internal/ir"
)

// An activation is what a frame knows of its call.
type activation struct {
	caller  *frame
	call    *ir.Instr // nil for the function that is verified
	attrs   ir.Attrs  // of the function and of the call
	effects effects
	// promisesAboutPointers is set if this function or a caller has attributes that limit accesses.
	promisesAboutPointers bool
	locals                []*object // those that die on return
	stack                 []*object // all its allocas and byval arguments
}

// maxCallDepth limits the defined functions that are under way at once.
const maxCallDepth = 16

// isInlined reports whether the body in the module is the one that a call runs.
func isInlined(f *ir.Function) bool { return f.IsDefinition() && !replaceable(f.Linkage) }

// callDefined runs the callee's body. Each side runs its own module's, with its own attributes.
func callDefined(s *site) Value {
	callee, depth := s.in.Call.Callee.Func, 0
	for f := s.frame; f != nil; f, depth = f.caller, depth+1 {
		if f.fn == callee || depth == maxCallDepth {
			unsupported("a call to @%s, which is recursive or over the limit of %d nested calls", callee.Name, maxCallDepth)
		}
	}
	own, inherited := denormalNames(callee), denormalNames(s.source)
	for i, modes := range own {
		for j, mode := range modes {
			if mode != "dynamic" && mode != inherited[i][j] {
				unsupported("a call to @%s, which has other denormal modes", callee.Name)
			}
		}
	}
	if callee.Attrs.Has("null_pointer_is_valid") != s.Function.Attrs.Has("null_pointer_is_valid") {
		unsupported("a call to @%s, which differs in null_pointer_is_valid", callee.Name)
	}
	inner := s.newFrame(callee, s.tag())
	inner.caller, inner.call = s.frame, s.in
	v := inner.execute(slices.Clone(s.args))
	for _, o := range inner.locals {
		s.setDead(o, true)
	}
	for i, attrs := range s.in.Call.ArgAttrs {
		if attrs.Has("returned") {
			s.requireReturned(s.args[i], v)
		}
	}
	if a := s.in.Call.RetAttrs.Get("noalias"); a != nil {
		s.setAside(*a, "the result of @"+callee.Name+" in", false)
	}
	return s.flaggedCall(v)
}
