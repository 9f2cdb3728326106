package core

import (
	"fmt"
	"slices"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/smt"
)

// A Fault is a cause of undefined behaviour.
type Fault struct {
	When  *smt.Term
	Instr *ir.Instr // nil on entry
	fault.Cause
}

// Fault makes it undefined behaviour to get here while cond holds.
func (s *Site) Fault(cond *smt.Term, kind fault.Kind, names ...string) {
	if cond = s.B.And(s.Reached, cond); cond != s.B.False {
		s.UB = s.B.Or(s.UB, cond)
		s.Faults = append(s.Faults, Fault{cond, s.In, fault.Cause{Kind: kind, Names: slices.Clone(names)}})
	}
}

// Breaks notes that, where cond holds, each function under way does what the attribute rules out.
func (s *Site) Breaks(attribute string, cond *smt.Term) {
	for f := s.Frame; f != nil; f = f.Caller {
		if attr.Promises(f.Attrs, attribute) {
			s.Fault(cond, fault.IsNot, "@"+f.Fn.Name, attribute)
		}
	}
}

// Touches notes an access that no pointer of the functions under way leads to.
func (s *Site) Touches(l attr.Location, mode attr.AccessMode, cond func() *smt.Term) {
	s.TouchesFor(l, mode, func(*Frame) *smt.Term { return cond() })
}

// TouchesFor is Touches with a condition for each frame, and with that of nil for the call itself.
func (s *Site) TouchesFor(l attr.Location, mode attr.AccessMode, cond func(*Frame) *smt.Term) {
	if call := s.In.Call; call != nil && call.Callee.Func != nil && attr.EffectsOf(call.Attrs)[l]&mode == 0 {
		if when, what := cond(nil), fmt.Sprint(mode, " ", l); when != s.B.False {
			s.Fault(s.B.And(when, s.Unmodelled("whether a call to @"+call.Callee.Func.Name+" "+what)), fault.Trespass, "the call", what)
		}
	}
	for f := s.Frame; f != nil; f = f.Caller {
		if f.Effects[l]&mode == 0 {
			s.Fault(cond(f), fault.Trespass, "@"+f.Fn.Name, fmt.Sprint(mode, " ", l))
		}
	}
}
