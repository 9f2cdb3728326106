package edit

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

// Format returns the precision and exponent range of a type. Those of ppc_fp128 are what LLVM's
// APFloat gives it, though not all of its values fit them.
func Format(kind ir.FloatKind) softfloat.Format {
	return [...]softfloat.Format{
		softfloat.Half, softfloat.BFloat, softfloat.Single, softfloat.Double, softfloat.Quad, softfloat.X87, {Exp: 11, Prec: 106},
	}[kind]
}

// Shaped returns the type with the lanes of like, if it has any, and that scalar.
func Shaped(like, scalar *ir.Type) *ir.Type {
	if like.Kind != ir.VectorType {
		return scalar
	}
	t := *like
	t.Elem = scalar
	return &t
}

// Spread returns the constant of type t that has the scalar v in every lane.
func Spread(t *ir.Type, v *ir.Value) *ir.Value {
	switch {
	case t.Kind != ir.VectorType:
		return v
	case t.Scalable:
		return &ir.Value{Kind: ir.Splat, Type: t, Elems: []*ir.Value{v}}
	}
	all := &ir.Value{Kind: ir.Aggregate, Type: t}
	for range t.Len {
		lane := *v
		if v.Bits != nil {
			lane.Bits = new(big.Int).Set(v.Bits)
		}
		all.Elems = append(all.Elems, &lane)
	}
	return all
}

// Bits returns the constant with that pattern in every lane. The pattern wraps.
func Bits(t *ir.Type, n *big.Int) *ir.Value {
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(t.Scalar().Bits))
	return Spread(t, &ir.Value{Kind: ir.Scalar, Type: t.Scalar(), Bits: modulus.Mod(n, modulus)})
}

// Int returns an integer constant.
func Int(t *ir.Type, n int64) *ir.Value { return Bits(t, big.NewInt(n)) }

// Float returns the constant of type t that is nearest to x, a number of t's Format.
func Float(t *ir.Type, x softfloat.Bits) *ir.Value {
	f, sign := Format(t.Scalar().Float), "+"
	switch kind := t.Scalar().Float; kind {
	case ir.X86FP80, ir.PPCFP128:
	default:
		return Bits(t, x.Big())
	}
	if f.Sign(x) {
		sign = "-"
	}
	n, scale := new(big.Int), 0
	if !f.IsNaN(x) && !f.IsInf(x) {
		n, scale = f.Scaled(x)
	}
	literal := fmt.Sprintf("%s0x%x.0p%d", sign, n.Abs(n), scale)
	switch class := f.Classify(x); {
	case class == softfloat.SNaN:
		literal = sign + "snan(0x1)"
	case class == softfloat.QNaN:
		literal = sign + "qnan"
	case f.IsInf(x):
		literal = sign + "inf"
	}
	v, err := ir.ParseConstant(t.Scalar(), literal)
	if err != nil { // ppc_fp128 has no room for the last digits of the smallest numbers
		return Int(t, 0)
	}
	return Spread(t, v)
}

// Number returns the value of a scalar floating-point constant. Of a ppc_fp128 that is its
// leading double.
func Number(v *ir.Value) (softfloat.Format, softfloat.Bits) {
	f, x := Format(v.Type.Float), softfloat.BitsOf(v.Bits)
	switch v.Type.Float {
	case ir.X86FP80: // without the explicit leading bit
		return f, x.Shr(64).Shl(63).Or(x.And(softfloat.Mask(63)))
	case ir.PPCFP128:
		return softfloat.Double, softfloat.Bits{Lo: x.Lo}
	}
	return f, x
}

// Call inserts a call to a function that is declared for it.
func Call(f *ir.Function, before *ir.Instr, name, callee string, t *ir.Type, args ...*ir.Value) *ir.Instr {
	declared := &ir.Function{Name: callee, Ret: t}
	for _, arg := range args {
		declared.Params = append(declared.Params, &ir.Param{Value: ir.Value{Type: arg.Type}})
	}
	in := Insert(f, before, name, "call", t, args...)
	in.Call = &ir.CallSite{
		Callee: &ir.Value{Kind: ir.FuncRef, Type: ir.PointerOf(0), Name: callee, Func: declared},
		Type:   declared.Signature(), ArgAttrs: make([]ir.Attrs, len(args)),
	}
	return in
}

// CallIntrinsic inserts a call to an intrinsic, such as "fabs", whose name takes the type of its
// first operand, and for powi and ldexp that of its second too.
func CallIntrinsic(f *ir.Function, before *ir.Instr, name, intrinsic string, t *ir.Type, args ...*ir.Value) *ir.Instr {
	parts := []string{"llvm", intrinsic, suffix(args[0].Type)}
	switch intrinsic {
	case "assume":
		parts = parts[:2]
	case "powi", "ldexp":
		parts = append(parts, suffix(args[1].Type))
	case "frexp":
		parts = append(parts, suffix(t.Fields[1]))
	}
	in := Call(f, before, name, strings.Join(parts, "."), t, args...)
	in.Call.Callee.Func.Intrinsic = intrinsic
	return in
}

// Void is the type of an instruction without a result.
var Void = &ir.Type{Kind: ir.VoidType}

// AddParam gives f a last parameter.
func AddParam(f *ir.Function, name string, t *ir.Type) *ir.Value {
	param := &ir.Param{Value: ir.Value{Kind: ir.Local, Type: t, Name: freeName(f, name), ID: f.Locals}}
	f.Params, f.Locals = append(f.Params, param), f.Locals+1
	return &param.Value
}

// Rename calls the parameters x, y, z and so on, and the results a, b, c. Functions that differ
// only in names then print alike, and no number has to stay in sequence.
func Rename(f *ir.Function) {
	nth := func(letters string, n int) string {
		if n < len(letters) {
			return letters[n : n+1]
		}
		return letters[:1] + strconv.Itoa(n)
	}
	for i, v := range Locals(f) {
		if v.Name = nth("xyzwuv", i); i >= len(f.Params) {
			v.Name = nth("abcdefghijk", i-len(f.Params))
		}
	}
	for i, block := range f.Blocks {
		block.Name = "bb" + strconv.Itoa(i)
	}
	if len(f.Blocks) == 1 {
		f.Blocks[0].Name = "0" // printed without a label
	}
}
