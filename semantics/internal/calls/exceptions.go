package calls

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// An exception is a pointer and a selector. It collects in memory.Run.Unwinding, from where the
// nearest invoke takes it to its landing pad.

var exceptionType = &ir.Type{Kind: ir.StructType, Fields: []*ir.Type{ir.PointerOf(0), ir.IntOf(32)}}

func init() { core.Define(core.Family{"landingpad": {Run: landingPad}}) }

// exceptions holds those of a run: the one that unwinds, and the one that a landing pad is entered with.
type exceptions struct{ thrown, landed val.Value }

func exceptionsOf(r *core.Run) *exceptions { return core.Part[exceptions](&r.RunParts) }

// handlers says whether a pair has an invoke.
type handlers struct{ scanned, found bool }

// handlesExceptions reports whether exceptions must be followed. If not, the event of a call shows
// all that its unwinding does.
func handlesExceptions(w *core.World) bool {
	h := core.Part[handlers](&w.WorldParts)
	if !h.scanned {
		h.scanned, h.found = true, pairHas(w, func(in *ir.Instr) bool { return in.Op == "invoke" })
	}
	return h.found
}

// pairHas reports whether an instruction that either side may run satisfies test.
func pairHas(w *core.World, test func(*ir.Instr) bool) bool {
	return slices.ContainsFunc(w.Pair, func(f *ir.Function) bool {
		return scan.Reaches(f, test)
	})
}

// exception returns what the callee throws, or nil if no code can look at it.
func (c *unknownCall) exception() val.Value {
	if !handlesExceptions(c.World) {
		return nil
	}
	return unknownValue(c.Site.Site, exceptionType, c.prefix+"exception", c.inputs...)
}

func unknownValue(s *core.Site, t *ir.Type, name string, inputs ...*smt.Term) val.Value {
	return s.Fill(t, func(t *ir.Type, lane int) val.Lane {
		return memory.At(s).UnknownLane(fmt.Sprint(name, " ", lane), t, inputs...)
	})
}

// orElse returns x where cond holds, and else y if there is one.
func orElse(s *memory.Site, cond *smt.Term, x, y val.Value) val.Value {
	if y == nil {
		return x
	}
	return s.ChooseValue(cond, x, y)
}

// throw starts to unwind where cond holds.
func throw(s *memory.Site, cond *smt.Term, exception val.Value) {
	if e := exceptionsOf(s.Core()); exception != nil {
		e.thrown = orElse(s, s.B.And(s.Reached, cond), exception, e.thrown)
	}
	s.LeaveWhere(cond)
}

// breakNounwind notes that an exception leaves each function up to the nearest invoke.
func breakNounwind(s *memory.Site, cond *smt.Term) { breakNounwindFrom(s, s.Frame, cond) }

func breakNounwindFrom(s *memory.Site, f *core.Frame, cond *smt.Term) {
	for ; f != nil && (f.Current.In == nil || f.Current.In.Op != "invoke"); f = f.Caller {
		if attr.Promises(f.Attrs, "nounwind") {
			s.Fault(cond, fault.IsNot, "@"+f.Fn.Name, "nounwind")
		}
	}
}

// Invoke makes a call, and then calls land where that unwinds into the landing pad.
func Invoke(s *memory.Site, call, land func()) {
	b, e, pad := s.B, exceptionsOf(s.Core()), firstAfterPhis(s.In.Targets[1])
	if pad.Op != "landingpad" {
		unsupported.Raise("instruction %s", pad.Op)
	}
	outer, outerThrown := s.Unwinding, e.thrown
	s.Unwinding, e.thrown = memory.Exit{Taken: b.False, State: s.State}, nil
	call()
	inner, thrown := s.Unwinding, e.thrown
	if s.Unwinding, e.thrown = outer, outerThrown; inner.Taken == b.False {
		return
	}
	if thrown == nil {
		unsupported.Raise("an invoke that only a function pointer leads to")
	}
	s.Reached, s.State = inner.Taken, inner.State
	landed, caught := catch(s, pad, thrown)
	entered := b.Or(caught, b.Truth(strings.HasPrefix(pad.Pred, "cleanup")))
	throw(s, b.Not(entered), thrown)
	// The search for a handler passes a cleanup, whatever that then does.
	leaves := b.Or(b.Not(entered), b.And(b.Not(caught), s.Unmodelled("whether an exception that only a cleanup takes breaks nounwind")))
	if attr.Promises(s.Attrs, "nounwind") {
		s.Fault(leaves, fault.IsNot, "@"+s.Fn.Name, "nounwind")
	}
	breakNounwindFrom(s, s.Caller, leaves)
	s.Reached = b.And(s.Reached, entered)
	e.landed = orElse(s, s.Reached, landed, e.landed)
	land()
}

func firstAfterPhis(block *ir.Block) *ir.Instr {
	return block.Instrs[slices.IndexFunc(block.Instrs, func(in *ir.Instr) bool { return in.Op != "phi" })]
}

// catch returns the exception as a landing pad sees it, and where a clause takes it.
func catch(s *memory.Site, pad *ir.Instr, thrown val.Value) (landed val.Value, caught *smt.Term) {
	b, clauses := s.B, strings.Fields(strings.TrimPrefix(pad.Pred, "cleanup"))
	landed, caught = slices.Clone(thrown), b.False
	for i, kind := range slices.Backward(clauses) {
		clause, catches := fmt.Sprint(kind, " ", pad.Args[i], " under ", s.Fn.Attrs.Get("personality")), b.True
		if kind != "catch" || pad.Args[i].Kind != ir.Zero {
			catches = s.Unknown("whether an exception meets "+clause, smt.Bool, thrown[0].Object, thrown[0].Term)
			// The personality may know that one type covers another.
			s.Doubt(b.And(s.Reached, catches), "the clause "+clause)
		}
		selector := s.Integer(s.Unknown("the selector of "+clause, smt.BitVec(32)))
		landed[1], caught = s.Choose(catches, selector, landed[1]), b.Or(caught, catches)
	}
	return landed, caught
}

func landingPad(s *core.Site) val.Value {
	landed := exceptionsOf(s.Run).landed
	switch {
	case landed == nil:
		unsupported.Raise("a landing pad at the head of a loop")
	case !s.In.Type.Equal(exceptionType):
		return unknownValue(s, s.In.Type, "landing pad", landed[0].Object, landed[0].Term, landed[1].Term)
	}
	return landed
}

// Resume lets an exception go on unwinding.
func Resume(s *memory.Site) {
	if !s.In.Args[0].Type.Equal(exceptionType) || !handlesExceptions(s.World) {
		unsupported.Raise("resume of a %s that may be no exception", s.In.Args[0].Type)
	}
	thrown, isNew := s.Use(s.In.Args[0]), s.B.True
	if landed := exceptionsOf(s.Core()).landed; landed != nil {
		isNew = s.B.Not(s.Same(thrown[0], landed[0]))
	}
	s.CaptureWhere(isNew, s.In.Args[0], thrown[0], memory.ByException)
	throw(s, s.B.True, thrown)
	breakNounwind(s, s.B.True)
	s.MayEnd = true
}

// compareExceptions observes the exception that leaves both runs.
func compareExceptions(c *memory.Comparison) {
	if source, target := exceptionsOf(c.Source.Core()).thrown, exceptionsOf(c.Target.Core()).thrown; source != nil && target != nil {
		both := c.B.And(c.Source.Unwinding.Taken, c.Target.Unwinding.Taken)
		c.Observe("call", "exception that is thrown", both, source, target)
		// The selector counts only once the function is inlined into an invoke.
		c.Doubt(c.B.And(both, c.Refines(source[0], target[0]), c.B.Not(c.Refines(source[1], target[1]))), "the selector that an exception is resumed with")
	}
}
