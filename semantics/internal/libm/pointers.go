package libm

import (
	"strconv"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
)

// storingResults returns the operation of a libm function with two results, which stores the last,
// or both, through its pointers.
func storingResults(name string) core.Operation {
	return func(s *core.Site) val.Value {
		float, pointers := s.In.Args[0].Type, strings.Count(Prototype(name), "P")
		operands := len(s.Args) - pointers
		types := []*ir.Type{float, float}
		if name == "frexp" || name == "remquo" {
			types[1] = cInt(s.Fn.Module.Triple)
		}
		results := settingErrno(name)(s.As(s.Args[:operands], func(in *ir.Instr) {
			in.Type = &ir.Type{Kind: ir.StructType, Fields: types}
		}))
		returned, stored := results[:2-pointers], results[2-pointers:]
		for i, x := range stored {
			align := s.LayoutOf(s.Fn).Align(x.Type)
			memory.At(s).KeepCallPromises(operands+i, attr.Writes, s.B.True)
			memory.At(s).Store(s.In.Args[operands+i], memory.At(s).PointerOperand(operands+i), x.Type, stored[i:i+1], align, s.B.True)
		}
		return returned
	}
}

// cInt returns C's int on a target.
func cInt(triple string) *ir.Type {
	if ir.MachineOf(triple).Is("avr msp430") {
		return ir.IntOf(16)
	}
	return ir.IntOf(32)
}

// namedNaN returns the operation of C's nan, or nil unless its string is a constant that is empty
// or a number. That number is the payload, as in glibc and in LLVM.
func namedNaN(text *ir.Value) core.Operation {
	if text.Kind != ir.GlobalRef || !scan.IsTable(text.Global) {
		return nil
	}
	digits, ok := cString(text.Global.Init)
	payload, err := strconv.ParseUint(digits, 0, 64)
	// Go reads more prefixes than C does.
	if !ok || digits != "" && err != nil || strings.Contains(digits, "_") || hasAnyPrefix(strings.ToLower(digits), "0b", "0o") {
		return nil
	}
	return func(s *core.Site) val.Value {
		b, f := s.B, s.Format(s.In.Type)
		bits := val.NaNBits{Sign: b.False, Quiet: b.True, Payload: b.Extract(b.ZExt(b.Int(int64(payload), 64), 128), 0, f.Prec-2)}
		x := s.Decode(s.In.Type, s.Encode(val.Lane{Type: s.In.Type, Term: b.Number(f, f.NaN()), NaN: bits}))
		return val.Value{s.Checked(x, nil)}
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
func isSineAndCosineOfPi(in *ir.Instr) bool {
	kind := ir.Double
	switch scan.CalleeName(in) {
	case "__sincospi_stret":
	case "__sincospif_stret":
		kind = ir.Float
	default:
		return false
	}
	float, t := ir.FloatOf(kind), in.Type
	return callsLibrary(in) && !in.Call.Type.Variadic && len(in.Args) == 1 && in.Args[0].Type.Equal(float) &&
		(kind == ir.Float && t.Equal(ir.VectorOf(2, float)) || t.Equal(&ir.Type{Kind: ir.StructType, Fields: []*ir.Type{float, float}}))
}
