package ir

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/float/softfloat"
)

// words joins the parts that are not empty with spaces.
func words(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " ")
}

func typedList(values []*Value) string { return strings.Join(mapSlice(values, (*Value).String), ", ") }

// String returns the operand with its type, such as "float %x".
func (v *Value) String() string { return v.Type.String() + " " + v.Ref() }

// Ref returns the operand without its type, such as "%x" or "1.5".
func (v *Value) Ref() string {
	switch v.Kind {
	case Local:
		return "%" + quoteName(v.Name)
	case Scalar:
		return v.scalarText()
	case Zero:
		if v.Type.Kind == PointerType {
			return "null"
		}
		return "zeroinitializer"
	case Undef:
		return "undef"
	case Poison:
		return "poison"
	case Aggregate:
		return v.aggregateText()
	case Splat:
		return "splat (" + v.Elems[0].String() + ")"
	case Expr:
		return v.Def.exprText()
	case GlobalRef, FuncRef:
		return "@" + quoteName(v.Name)
	case MetadataOp:
		if v.Name != "" {
			return "!" + quote(v.Name)
		}
	}
	return v.text
}

func (v *Value) scalarText() string {
	t := v.Type
	if t.Kind == IntType {
		if t.Bits == 1 {
			return strconv.FormatBool(v.Bits.Sign() != 0)
		}
		return v.signed().String()
	}
	switch x := softfloat.BitsOf(v.Bits); t.Float {
	case Half, BFloat:
		return fmt.Sprintf("0x%c%04X", hexPrefixes[t.Float], x.Lo)
	case Float:
		if softfloat.Single.IsNaN(x) { // a conversion would quiet it
			return doubleText(x.Lo>>31<<63 | 0x7FF<<52 | x.Lo&(1<<23-1)<<29)
		}
		return doubleText(math.Float64bits(softfloat.Single.Float64(x)))
	case Double:
		return doubleText(x.Lo)
	case X86FP80:
		return fmt.Sprintf("0xK%04X%016X", x.Hi, x.Lo)
	default:
		return fmt.Sprintf("0x%c%016X%016X", hexPrefixes[t.Float], x.Lo, x.Hi)
	}
}

// doubleText is LLVM's spelling: decimal if seven digits give the value back, or else the bits.
func doubleText(bits uint64) string {
	if x := math.Float64frombits(bits); !math.IsNaN(x) && !math.IsInf(x, 0) {
		text := strconv.FormatFloat(x, 'e', 6, 64)
		if back, err := strconv.ParseFloat(text, 64); err == nil && back == x {
			return text
		}
	}
	return fmt.Sprintf("0x%016X", bits)
}

func (v *Value) aggregateText() string {
	switch v.Type.Kind {
	case VectorType:
		return "<" + typedList(v.Elems) + ">"
	case StructType:
		return braces(mapSlice(v.Elems, (*Value).String), v.Type.Packed)
	}
	if !identical(v.Type.Elem, i8) || slices.ContainsFunc(v.Elems, func(e *Value) bool { return e.Kind != Scalar }) {
		return "[" + typedList(v.Elems) + "]"
	}
	text := make([]byte, len(v.Elems))
	for i, e := range v.Elems {
		text[i] = byte(e.Bits.Uint64())
	}
	return "c" + quote(string(text))
}

func (in *Instr) exprText() string {
	operands := typedList(in.Args) + in.indicesText()
	if in.Elem != nil {
		operands = in.Elem.String() + ", " + operands
	}
	if opcodes(in.Op).form == castForm {
		operands += " to " + in.Type.String()
	}
	return words(in.Op, (in.Flags &^ InRange).String(), in.text, in.Pred, "("+operands+")")
}

// String returns the attribute as LLVM 22 writes it.
func (a Attr) String() string {
	switch {
	case a.Quoted && a.Text == "":
		return quote(a.Name)
	case a.Quoted:
		return quote(a.Name) + "=" + quote(a.Text)
	case a.Name == "denormal_fpenv":
		old, _ := denormalStrings(a)
		return old.String()
	case a.Name == "align":
		return "align " + strconv.FormatUint(a.Int, 10)
	case a.Name == "nofpclass":
		return "nofpclass(" + ClassNames(a.Int) + ")"
	case a.Name == "range":
		lo, hi := Value{Type: a.Type, Bits: a.Lo}, Value{Type: a.Type, Bits: a.Hi}
		return fmt.Sprintf("range(%s %s, %s)", a.Type, lo.signed(), hi.signed())
	case a.Name == "dereferenceable" || a.Name == "dereferenceable_or_null":
		return a.Name + "(" + strconv.FormatUint(a.Int, 10) + ")"
	case a.Name == "gc":
		return "gc " + quote(a.Text)
	case slices.Contains(headingEnd, a.Name):
		return a.Name + " " + a.Text
	case a.Type != nil:
		return a.Name + "(" + a.Type.String() + ")"
	case a.Text != "":
		return a.Name + "(" + a.Text + ")"
	}
	return a.Name
}

// headingEnd lists what must close a function's heading, in order.
var headingEnd = []string{"gc", "prefix", "prologue", "personality"}

// String returns the attributes, separated by spaces.
func (as Attrs) String() string {
	as = slices.Clone(as)
	slices.SortStableFunc(as, func(a, b Attr) int { return slices.Index(headingEnd, a.Name) - slices.Index(headingEnd, b.Name) })
	return words(mapSlice(as, Attr.String)...)
}
