package calls

import (
	"fpverify/internal/fault"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// trap is an event after which nothing happens.
func trap(s *memory.Site) val.Value {
	e := s.Event(scan.CalleeName(s.In), "the trap", s.Args)
	// A handler or a debugger may look at memory, and an unmasked exception would have come first.
	known, looks := s.KnownToOthers(), s.Unmodelled("whether memory is seen at a trap")
	e.Sees, e.SeesStatus, e.Status.Errno = func(id *smt.Term) *smt.Term { return s.B.And(looks, known(id)) }, s.B.True, val.Lane{}
	s.Breaks("willreturn", s.B.True)
	s.Fault(s.B.Truth(attr.Promises(s.In.Call.Attrs, "willreturn")), fault.IsNot, "the trap", "willreturn")
	s.MayUseHiddenState("a trap", attr.Writes)
	s.Reached, s.MayEnd = s.B.False, true
	return nil
}

// sideEffect does nothing, but a function that hides it in its attributes lets later passes drop it.
func sideEffect(s *core.Site) val.Value {
	s.Touches(attr.InaccessibleMemory, attr.Writes, func() *smt.Term { return s.Unmodelled("whether llvm.sideeffect counts as memory") })
	return nil
}

// These intrinsics only inform the optimizer or a debugger.
func init() {
	nothing := func(*core.Site) val.Value { return nil }
	first := func(s *core.Site) val.Value { return s.Flagged(s.Args[0]) }
	core.Define(core.Family{
		"llvm.assume": {Run: func(s *core.Site) val.Value {
			s.RequireDefined(s.Args[0], "the assumed condition")
			s.Fault(s.B.Not(s.Args[0][0].Term), fault.FalseAssumption)
			return nil
		}, Type: "v:c"},
		"llvm.expect":                          {Run: first, Type: "I:II"},
		"llvm.expect.with.probability":         {Run: first, Type: "I:IId"},
		"llvm.ssa.copy":                        {Run: first, Type: "A:A"},
		"llvm.arithmetic.fence":                {Run: first, Type: "F:F"},
		"llvm.is.constant":                     {Type: "c:A"},
		"llvm.trap":                            {Run: memory.Operation(trap), Type: "v:"},
		"llvm.ubsantrap":                       {Run: memory.Operation(trap)},
		"llvm.sideeffect":                      {Run: sideEffect},
		"llvm.experimental.noalias.scope.decl": {Run: memory.Operation((*memory.Site).DeclareScopes)},
		"llvm.donothing":                       {Run: nothing, Type: "v:"},
		"llvm.dbg.value":                       {Run: nothing},
		"llvm.dbg.declare":                     {Run: nothing},
		"llvm.dbg.assign":                      {Run: nothing},
		"llvm.dbg.label":                       {Run: nothing},
	})
}
