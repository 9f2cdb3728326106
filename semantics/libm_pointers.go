package semantics

import (
	"strconv"
	"strings"

	"fpverify/internal/ir"
)

// storingResults returns the operation of a libm function with two results, which stores the last,
// or both, through its pointers.
func storingResults(name string) operation {
	return func(s *site) Value {
		float, pointers := s.in.Args[0].Type, strings.Count(prototype(name), "P")
		operands := len(s.args) - pointers
		types := []*ir.Type{float, float}
		if name == "frexp" || name == "remquo" {
			types[1] = cInt(s.fn.Module.Triple)
		}
		results := settingErrno(name)(s.as(s.args[:operands], func(in *ir.Instr) {
			in.Type = &ir.Type{Kind: ir.StructType, Fields: types}
		}))
		returned, stored := results[:2-pointers], results[2-pointers:]
		for i, x := range stored {
			align := s.layoutOf(s.fn).Align(x.Type)
			s.keepCallPromises(operands+i, writes, s.B.True)
			s.store(s.in.Args[operands+i], s.pointerOperand(operands+i), x.Type, stored[i:i+1], align, s.B.True)
		}
		return returned
	}
}

// cInt returns C's int on a target.
func cInt(triple string) *ir.Type {
	if hasAnyPrefix(triple, "avr", "msp430") {
		return ir.IntOf(16)
	}
	return ir.IntOf(32)
}

// namedNaN returns the operation of C's nan, or nil unless its string is a constant that is empty
// or a number. That number is the payload, as in glibc and in LLVM.
func namedNaN(text *ir.Value) operation {
	if text.Kind != ir.GlobalRef || !isTable(text.Global) {
		return nil
	}
	digits, ok := cString(text.Global.Init)
	payload, err := strconv.ParseUint(digits, 0, 64)
	// Go reads more prefixes than C does.
	if !ok || digits != "" && err != nil || strings.Contains(digits, "_") || hasAnyPrefix(strings.ToLower(digits), "0b", "0o") {
		return nil
	}
	return func(s *site) Value {
		b, f := s.B, s.format(s.in.Type)
		bits := NaNBits{b.False, b.True, b.Extract(b.ZExt(b.Int(int64(payload), 64), 128), 0, f.Prec-2)}
		x := s.Decode(s.in.Type, s.Encode(Lane{Type: s.in.Type, Term: b.Number(f, f.NaN()), NaN: bits}))
		return Value{s.checked(x, nil)}
	}
}

// cString returns the text before the first zero in a constant array of bytes.
func cString(v *ir.Value) (text string, ok bool) {
	if v.Type.Kind != ir.ArrayType || v.Type.Len == 0 || !v.Type.Elem.Equal(ir.IntOf(8)) {
		return "", false
	}
	for _, c := range v.Elems {
		if c.Kind != ir.Scalar || c.Bits.Sign() == 0 {
			return text, c.Kind == ir.Scalar
		}
		text += string(rune(c.Bits.Uint64()))
	}
	return "", v.Kind == ir.Zero
}

// isSineAndCosineOfPi reports whether a call is the one that LLVM makes of sinpi and cospi on macOS.
func (s *site) isSineAndCosineOfPi() bool {
	name, t := calleeName(s.in), s.in.Type
	if name != "__sincospi_stret" && name != "__sincospif_stret" || len(s.in.Args) != 1 || s.in.Call.Callee.Func.IsDefinition() {
		return false
	}
	float := s.in.Args[0].Type
	return float.Kind == ir.FloatType && (t.Equal(ir.VectorOf(2, float)) || t.Equal(&ir.Type{Kind: ir.StructType, Fields: []*ir.Type{float, float}}))
}
