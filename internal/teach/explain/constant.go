// Package explain tells people what a value is and what an operation or a function can give.
// It has no semantics of its own: every set of results comes from the verifier.
package explain

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

const (
	decimalDigits = "0123456789"
	hexDigits     = decimalDigits + "abcdefABCDEF"
)

// Constant reads a value of type t, whose scalable vectors have that vscale. Beside LLVM's
// spellings it takes a scalar's own bits after 0x, #x or 0b, numbers as C writes them, and "any"
// for a pointer.
func Constant(t *ir.Type, vscale int, text string) (verdict.Value, error) {
	text = strings.TrimSpace(text)
	text = strings.TrimPrefix(text, t.String()+" ")
	if t.Kind == ir.PointerType && text == verdict.AnyObject {
		return verdict.Value{Type: t, Bits: new(big.Int), Object: verdict.AnyObject}, nil
	}
	if bits := ownBits(t, text); bits != nil {
		if bits.BitLen() > t.Bits {
			return verdict.Value{}, fmt.Errorf("%s does not fit the %d bits of %s", text, t.Bits, t)
		}
		return verdict.Value{Type: t, Bits: bits}, nil
	}
	if t.Kind == ir.FloatType {
		text = floatInLLVM(text)
	}
	constant, err := ir.ParseConstant(atVscale(t, vscale), text)
	if fault, ok := errors.AsType[*ir.Error](err); ok {
		err = errors.New(fault.Msg)
	}
	if err != nil {
		return verdict.Value{}, err
	}
	return valueOf(constant)
}

// Arguments reads one constant for each parameter of f.
func Arguments(f *ir.Function, vscale int, texts []string) ([]verdict.Value, error) {
	if len(texts) != len(f.Params) {
		params := make([]string, len(f.Params))
		for i, p := range f.Params {
			params[i] = p.String()
		}
		return nil, fmt.Errorf("@%s(%s) needs a value for each parameter, and got %d", f.Name, strings.Join(params, ", "), len(texts))
	}
	values := make([]verdict.Value, len(texts))
	for i, p := range f.Params {
		var err error
		if values[i], err = Constant(p.Type, vscale, texts[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", p, err)
		}
	}
	return values, nil
}

// ownBits returns the pattern that text spells, or nil. To LLVM, 16 digits after 0x are a double,
// also for a narrower type.
func ownBits(t *ir.Type, text string) *big.Int {
	if t.Kind != ir.FloatType && t.Kind != ir.IntType || len(text) < 3 {
		return nil
	}
	prefix, digits := strings.ToLower(text[:2]), strings.NewReplacer("_", "", " ", "").Replace(text[2:])
	isDouble := prefix == "0x" && len(digits) == 16 && t.Kind == ir.FloatType && t.Bits < 64
	var bits *big.Int
	switch {
	case (prefix == "0x" || prefix == "#x") && !isDouble && consistsOf(digits, hexDigits):
		bits, _ = new(big.Int).SetString(digits, 16)
	case (prefix == "0b" || prefix == "#b") && consistsOf(digits, "01"):
		bits, _ = new(big.Int).SetString(digits, 2)
	}
	return bits
}

func consistsOf(text, alphabet string) bool { return text != "" && strings.Trim(text, alphabet) == "" }

// floatInLLVM supplies the sign or the point that LLVM insists on.
func floatInLLVM(text string) string {
	sign, rest := "+", strings.TrimPrefix(text, "+")
	if magnitude, negative := strings.CutPrefix(text, "-"); negative {
		sign, rest = "-", magnitude
	}
	rest = strings.ToLower(rest)
	withPoint := func(prefix, alphabet, exponent string) string {
		mantissa, _, _ := strings.Cut(rest[len(prefix):], exponent)
		whole, fraction, _ := strings.Cut(mantissa, ".")
		if !consistsOf(whole+fraction, alphabet) {
			return text
		}
		return sign + prefix + "0" + whole + "." + fraction + "0" + rest[len(prefix)+len(mantissa):]
	}
	switch {
	case rest == "inf", rest == "infinity":
		return sign + "inf"
	case rest == "nan", rest == "qnan":
		return sign + "qnan"
	case rest == "snan":
		return sign + "snan(0x1)"
	case strings.HasPrefix(rest, "nan("), strings.HasPrefix(rest, "snan("):
		return sign + rest
	case strings.HasPrefix(rest, "0x") && strings.Contains(rest, "p"):
		return withPoint("0x", hexDigits, "p")
	}
	return withPoint("", decimalDigits, "e")
}

// atVscale returns t with fixed vectors in place of scalable ones.
func atVscale(t *ir.Type, vscale int) *ir.Type {
	if t.Scalable {
		return ir.VectorOf(t.Len*max(vscale, 1), t.Elem)
	}
	fixed := *t
	fixed.Fields = nil
	for _, field := range t.Fields {
		fixed.Fields = append(fixed.Fields, atVscale(field, vscale))
	}
	return &fixed
}

// maxElements keeps a constant such as zeroinitializer from being spelled out without end.
const maxElements = 1 << 16

func valueOf(constant *ir.Value) (verdict.Value, error) {
	budget := maxElements
	return expand(constant.Type, constant, &budget)
}

// expand spells out each element of a constant. zeroinitializer serves for its own elements.
func expand(t *ir.Type, constant *ir.Value, budget *int) (v verdict.Value, err error) {
	if *budget--; *budget < 0 {
		return v, fmt.Errorf("the value has more than %d elements", maxElements)
	}
	v = verdict.Value{Type: t, Poison: constant.Kind == ir.Poison, Undef: constant.Kind == ir.Undef, Bits: constant.Bits}
	part := func(int) *ir.Value { return constant }
	switch constant.Kind {
	case ir.Scalar, ir.Poison, ir.Undef:
	case ir.Zero:
		v.Bits = new(big.Int)
	case ir.Aggregate, ir.Splat:
		part = func(i int) *ir.Value { return constant.Elems[i%len(constant.Elems)] }
	default:
		return v, fmt.Errorf("%s is not a plain constant", constant.Ref())
	}
	for i := range max(t.Len, len(t.Fields)) {
		elemType := t.Elem
		if t.Kind == ir.StructType {
			elemType = t.Fields[i]
		}
		elem, err := expand(elemType, part(i), budget)
		if err != nil {
			return v, err
		}
		v.Elems = append(v.Elems, elem)
	}
	return v, nil
}
