// Package display spells concrete values, names and commands for people.
package display

import (
	"fmt"
	"math/big"
	"strings"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// Value returns the bits of v and what they mean, as in "#x3fc00000 (1.5)".
func Value(v verdict.Value) string {
	switch {
	case v.Poison:
		return "poison"
	case isComposite(v.Type):
		return enclose(v, Value)
	case v.Undef && v.Bits == nil:
		return "undef"
	case v.Undef:
		v.Undef = false
		return "undef, here " + Value(v)
	case v.Type.Kind == ir.PointerType:
		return pointer(v)
	case v.Type.Kind == ir.FloatType:
		return "#x" + hex(v) + " " + DecodeFloat(v.Type.Float, v.Bits).String()
	}
	return "#x" + hex(v) + " (" + integer(v) + ")"
}

// Assignment returns a named value with its type, as in "float %x = #x3fc00000 (1.5)".
func Assignment(name string, v verdict.Value) string {
	return v.Type.String() + " " + name + " = " + Value(v)
}

// Bits returns "poison", "undef" or a pattern such as "0x3fc00000",
// and a list of these for a vector or aggregate.
func Bits(v verdict.Value) any {
	switch {
	case v.Poison:
		return "poison"
	case isComposite(v.Type):
		list := make([]any, len(v.Elems))
		for i, elem := range v.Elems {
			list[i] = Bits(elem)
		}
		return list
	case v.Undef:
		return "undef"
	}
	return "0x" + hex(v)
}

// Literal returns v as an LLVM constant, without its type. A pointer into an object has none.
func Literal(v verdict.Value) (text string, ok bool) {
	switch {
	case v.Poison:
		return "poison", true
	case isComposite(v.Type):
		ok = true
		text = enclose(v, func(elem verdict.Value) string {
			literal, spelled := Literal(elem)
			ok = ok && spelled
			return elem.Type.String() + " " + literal
		})
		return text, ok
	case v.Undef:
		return "undef", true
	case v.Type.Kind == ir.PointerType:
		return "null", isNull(v)
	case v.Type.Kind == ir.FloatType:
		return "f0x" + hex(v), true
	case v.Type.Bits == 1:
		return fmt.Sprint(v.Bits.Sign() != 0), true
	}
	return signed(v).String(), true
}

// Set returns one line for each value of s, with the NaN cases that allow it.
func Set(s verdict.Set) []string {
	var lines []string
	for i, lane := range s.Lanes {
		prefix := ""
		if len(s.Lanes) > 1 {
			prefix = fmt.Sprintf("lane %d: ", i)
		}
		for _, member := range lane.Members {
			line := prefix + Member(member)
			if len(member.Rules) > 0 {
				line += ": " + strings.Join(member.Rules, ", or ")
			}
			lines = append(lines, line)
		}
		if lane.More {
			lines = append(lines, prefix+Unlisted(lane))
		}
	}
	return lines
}

// Member is Value for a member of a set, which may stand for a range of NaNs.
func Member(m verdict.Member) string {
	if m.Payload == verdict.OnePayload {
		return Value(m.Value)
	}
	nan := DecodeFloat(m.Value.Type.Float, m.Value.Bits)
	nan.Details[len(nan.Details)-1] = "any payload"
	if m.Payload == verdict.ExtraPayload {
		nan.Details[len(nan.Details)-1] = "the target's extra payload"
	}
	return "#x" + strings.Repeat("?", len(hex(m.Value))) + " " + nan.String()
}

// Unlisted says what a set holds beyond its members, or returns "".
func Unlisted(lane verdict.LaneSet) string {
	switch {
	case lane.Approximate && len(lane.Members) == 0:
		return "a value that is not specified exactly"
	case lane.Approximate:
		return "or thereabouts: the library's accuracy is not specified"
	case lane.More:
		return "more values than can be listed"
	}
	return ""
}

// Place names an instruction by its result, or else by its opcode and line.
func Place(instr *ir.Instr) string {
	switch {
	case instr == nil:
		return "entry"
	case instr.Name == "":
		return fmt.Sprintf("%s on line %d", instr.Op, instr.Pos.Line)
	}
	return instr.Ref()
}

func isComposite(t *ir.Type) bool {
	return t.Kind == ir.VectorType || t.Kind == ir.ArrayType || t.Kind == ir.StructType
}

func enclose(v verdict.Value, spell func(verdict.Value) string) string {
	elems := make([]string, len(v.Elems))
	for i, elem := range v.Elems {
		elems[i] = spell(elem)
	}
	list := strings.Join(elems, ", ")
	switch {
	case v.Type.Kind == ir.VectorType:
		return "< " + list + " >"
	case v.Type.Kind == ir.ArrayType:
		return "[ " + list + " ]"
	case v.Type.Packed:
		return "<{ " + list + " }>"
	}
	return "{ " + list + " }"
}

func hex(v verdict.Value) string { return fmt.Sprintf("%0*x", (v.Type.Bits+3)/4, v.Bits) }

func signed(v verdict.Value) *big.Int {
	if v.Bits.Bit(v.Type.Bits-1) == 0 {
		return v.Bits
	}
	return new(big.Int).Sub(v.Bits, new(big.Int).Lsh(big.NewInt(1), uint(v.Type.Bits)))
}

func integer(v verdict.Value) string {
	if n := signed(v); n.Sign() < 0 && v.Type.Bits > 1 {
		return v.Bits.String() + ", " + n.String()
	}
	return v.Bits.String()
}

func isNull(v verdict.Value) bool {
	return (v.Object == "" || v.Object == "null") && v.Bits.Sign() == 0
}

func pointer(v verdict.Value) string {
	switch {
	case isNull(v):
		return "null"
	case v.Object == verdict.AnyObject:
		return "any pointer"
	case v.Object == "":
		return "pointer(address #x" + hex(v) + ")"
	}
	return fmt.Sprintf("pointer(%s, offset %d)", v.Object, v.Bits)
}
