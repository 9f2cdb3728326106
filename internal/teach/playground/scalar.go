package playground

import (
	"fmt"
	"strings"

	"fpverify/internal/ir"
	"fpverify/internal/report/display"
	"fpverify/internal/teach/explain"
	"fpverify/internal/verdict"
)

// A scalar has no fields if it is poison or a pointer. A bit that may be either is "?".
type scalar struct {
	// Constant reads back as the value; a pointer has none.
	Constant string          `json:"constant"`
	Meaning  string          `json:"meaning"`
	Fields   []explain.Field `json:"fields,omitempty"`
	Rules    []string        `json:"rules,omitempty"`
}

// identical reports whether two scalars are the same value, bit for bit.
func identical(a, b verdict.Value) bool {
	if a.Poison || b.Poison {
		return a.Poison == b.Poison
	}
	return a.Object == b.Object && a.Bits.Cmp(b.Bits) == 0
}

func scalarsOf(v verdict.Value) (all []scalar) {
	for _, lane := range v.Scalars() {
		all = append(all, scalarOf(lane))
	}
	return all
}

func scalarOf(v verdict.Value) scalar {
	if v.Type.Kind == ir.PointerType {
		return scalar{Meaning: display.Value(v)}
	}
	if v.Poison {
		return scalar{Constant: "poison", Meaning: "poison"}
	}
	note := ""
	if v.Undef {
		v.Undef, note = false, "undef, here "
	}
	s := scalar{Constant: fmt.Sprint(display.Bits(v)), Meaning: note + v.Bits.String(), Fields: explain.Fields(v.Type, v.Bits)}
	if signed, _ := display.Literal(v); signed[0] == '-' {
		s.Meaning += ", or " + signed
	}
	if v.Type.Bits == 1 {
		s.Meaning = note + fmt.Sprint(v.Bits.Sign() != 0)
	}
	if v.Type.Kind == ir.FloatType {
		number := display.DecodeFloat(v.Type.Float, v.Bits)
		if s.Meaning = note + number.Exact; len(number.Details) > 0 && !strings.HasSuffix(number.Exact, "NaN") {
			s.Meaning += " (" + strings.Join(number.Details, ", ") + ")"
		}
	}
	return s
}

func memberOf(m verdict.Member) scalar {
	s := scalarOf(m.Value)
	if s.Rules = m.Rules; m.Payload != verdict.OnePayload {
		payload := &s.Fields[len(s.Fields)-1]
		s.Constant, s.Meaning, payload.Bits = "", s.Meaning+" with any payload", strings.Repeat("?", len(payload.Bits))
	}
	return s
}
