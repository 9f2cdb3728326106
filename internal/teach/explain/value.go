package explain

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/internal/report/display"
	"fpverify/internal/verdict"
	"fpverify/semantics"
)

// Value decodes a constant of type t: its fields, class, exact value, neighbours and spellings.
func Value(t *ir.Type, text string) ([]string, error) {
	v, err := Constant(t, 1, text)
	if err != nil {
		return nil, err
	}
	var lines []string
	scalars := v.Scalars()
	for i, scalar := range scalars {
		if i > 0 {
			lines = append(lines, "")
		}
		heading := scalar.Type.String() + " " + display.Value(scalar)
		if len(scalars) > 1 {
			heading = fmt.Sprintf("lane %d: %s", i, heading)
		}
		lines = append(lines, heading)
		if scalar.Bits != nil && scalar.Type.Kind != ir.PointerType {
			lines = append(lines, decode(scalar, text)...)
		}
	}
	return lines, nil
}

// A table is a list of facts, each under a label.
type table []string

func (t *table) add(label, format string, args ...any) {
	*t = append(*t, fmt.Sprintf("  %-15s %s", label, fmt.Sprintf(format, args...)))
}

func decode(v verdict.Value, written string) (facts table) {
	if v.Type.Kind != ir.FloatType {
		facts.add(string(Plain), "%s", Fields(v.Type, v.Bits)[0].Bits)
		return facts
	}
	class := semantics.ClassOf(v.Type, v.Bits)
	facts.addFields(v, class)
	facts.add("class", "%s (%s, mask %d)", className(class), ir.ClassNames(uint64(class)), class)
	if x, ok := unpacked(v.Type, v.Bits); ok && !formatOf(v.Type).IsNaN(x) {
		facts.addNumber(v.Type, x, written)
	}
	facts.add("spellings", "%s", strings.Join(spellings(v), "  "))
	return facts
}

func (t *table) addFields(v verdict.Value, class softfloat.Class) {
	fields, nan := Fields(v.Type, v.Bits), class&(softfloat.SNaN|softfloat.QNaN) != 0
	if last := len(fields) - 1; !nan {
		fields = append(fields[:last-1], Field{"fraction", fields[last-1].Bits + fields[last].Bits})
	}
	for _, field := range fields {
		t.add(string(field.Role), "%s  %s", field.Bits, meaning(field, formatOf(v.Type)))
	}
}

func meaning(field Field, f softfloat.Format) string {
	n, _ := new(big.Int).SetString(field.Bits, 2)
	either := func(clear, set string) string { return []string{clear, set}[n.Bit(0)] }
	switch field.Role {
	case Sign:
		return either("positive", "negative")
	case Quiet:
		return either("signalling", "quiet")
	case IntegerBit:
		return "stored, where other formats imply it"
	case Trailing:
		return display.DecodeFloat(ir.Double, n).Exact + ", added to the leading double below"
	case Exponent:
		switch e := int(n.Int64()); {
		case e == 0:
			return fmt.Sprintf("all zeros: 0.fraction × 2^%d", f.MinExp())
		case !strings.Contains(field.Bits, "0"):
			return "all ones: infinity or NaN"
		default:
			return fmt.Sprintf("%d - %d: 1.fraction × 2^%d", e, f.Bias(), e-f.Bias())
		}
	}
	return fmt.Sprintf("%#x", n)
}

func className(class softfloat.Class) string {
	names := []string{
		"signalling NaN", "quiet NaN", "negative infinity", "negative normal", "negative subnormal", "negative zero",
		"positive zero", "positive subnormal", "positive normal", "positive infinity",
	}
	return names[big.NewInt(int64(class)).TrailingZeroBits()]
}

func (t *table) addNumber(typ *ir.Type, x softfloat.Bits, written string) {
	f := formatOf(typ)
	if !f.IsInf(x) {
		t.add("exactly", "%s", f.Exact(x))
		if ownBits(typ, written) == nil {
			if _, flags, err := f.Parse(strings.TrimSpace(written)); err == nil && flags&softfloat.Inexact != 0 {
				t.add("rounded from", "%s", strings.TrimSpace(written))
			}
		}
	}
	neighbour := func(label string, y softfloat.Bits) {
		// The shortest decimal reads back as y, and so gives its encoding.
		if v, err := Constant(typ, 1, f.Shortest(y)); err == nil && y != x {
			t.add(label, "%s", display.Value(v))
		}
	}
	neighbour("next below", f.NextDown(x))
	neighbour("next above", f.NextUp(x))
}

// spellings returns the ways to write a float in IR: the last is LLVM 22's, the others are later.
func spellings(v verdict.Value) (all []string) {
	if x, ok := unpacked(v.Type, v.Bits); ok {
		all = append(all, readable(formatOf(v.Type), x))
	}
	bits, _ := display.Literal(v)
	old := (&ir.Value{Kind: ir.Scalar, Type: v.Type, Bits: v.Bits}).Ref()
	return slices.Compact(append(all, bits, old+" (LLVM 22)"))
}

func readable(f softfloat.Format, x softfloat.Bits) string {
	if !f.IsNaN(x) {
		return f.Shortest(x)
	}
	sign, payload := "+", x.And(softfloat.Mask(f.Prec-2))
	if f.Sign(x) {
		sign = "-"
	}
	switch {
	case payload.IsZero():
		return sign + "qnan"
	case f.Classify(x) == softfloat.QNaN:
		return fmt.Sprintf("%snan(%#x)", sign, payload.Big())
	}
	return fmt.Sprintf("%ssnan(%#x)", sign, payload.Big())
}
