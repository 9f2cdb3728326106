package counterexample

import (
	"fmt"
	"strings"

	"fpverify/internal/verdict"
	"fpverify/semantics"
	"fpverify/smt"
)

// setting spells a part of the environment.
func (r *reader) setting(s semantics.Setting) verdict.Setting {
	call := "the call to " + s.Callee
	if s.Position != nil && !r.Of(s.Position).IsZero() {
		call += fmt.Sprintf(" (event %d)", r.Of(s.Position).Lo+1)
	}
	holds := func(i int) bool { return r.Holds(s.Value[i].Term) }
	switch s.Kind {
	case semantics.RoundingMode:
		return verdict.Setting{Name: "rounding mode", Value: semantics.RoundingName(r.Of(s.Value[0].Term))}
	case semantics.MemoryOnEntry:
		return verdict.Setting{Name: "memory at " + r.spellPlace(s.Object, s.Offset), Value: r.spell(s.Value), Cell: &verdict.Cell{Address: r.address(s.Object, s.Offset), Value: r.lanes(s.Value)[0]}}
	case semantics.MemoryAfterCall:
		return verdict.Setting{Name: "memory at " + r.spellPlace(s.Object, s.Offset) + " after " + call, Value: r.spell(s.Value)}
	case semantics.CallResult:
		return verdict.Setting{Name: call, Value: "returns " + r.spell(s.Value)}
	case semantics.CallStops:
		if holds(0) {
			return verdict.Setting{Name: call, Value: "unwinds"}
		}
		return verdict.Setting{Name: call, Value: "does not return"}
	case semantics.StoreHalts:
		return verdict.Setting{Name: fmt.Sprintf("the volatile store (event %d)", r.Of(s.Position).Lo+1), Value: "does not complete"}
	case semantics.VolatileRead:
		return verdict.Setting{Name: fmt.Sprintf("the volatile access (event %d)", r.Of(s.Position).Lo), Value: "reads " + r.spell(s.Value)}
	}
	mode := verdict.Setting{Value: "preserve-sign", Name: [...]string{
		semantics.OutputMode: "denormal output mode", semantics.FloatOutputMode: "denormal output mode of float",
		semantics.InputMode: "denormal input mode", semantics.FloatInputMode: "denormal input mode of float",
	}[s.Kind]}
	if !holds(0) {
		mode.Value = "ieee"
	} else if holds(1) {
		mode.Value = "positive-zero"
	}
	return mode
}

func (r *reader) spell(v semantics.Value) string {
	lanes := make([]string, len(v))
	for i, x := range v {
		switch {
		case r.Holds(x.Poison):
			lanes[i] = "poison"
		case x.Object != nil:
			lanes[i] = r.spellPlace(x.Object, x.Term)
		case x.IsFloat() && !r.Holds(r.e.B.IsNaN(x.Term)):
			lanes[i] = fmt.Sprintf("%s %s (%#x)", x.Type, x.Term.Format().Shortest(r.Of(x.Term).Bits), r.Of(r.e.Encode(x)).Big())
		default:
			lanes[i] = fmt.Sprintf("%s %#x", x.Type, r.Of(r.e.Encode(x)).Big())
		}
	}
	return strings.Join(lanes, ", ")
}

func (r *reader) spellPlace(object, offset *smt.Term) string {
	return fmt.Sprintf("%s%+d", r.e.ObjectName(r.Of(object)), r.Of(offset).Signed(offset.Width()))
}
