package val

import (
	"math/big"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/smt"
)

// Format returns the format of a float's number. That of ppc_fp128 is its leading double.
func (w *Builder) Format(t *ir.Type) softfloat.Format {
	if f, ok := w.Shape.Formats[t.Float]; ok {
		return f
	}
	return [...]softfloat.Format{
		ir.Half: softfloat.Half, ir.BFloat: softfloat.BFloat, ir.Float: softfloat.Single, ir.Double: softfloat.Double,
		ir.FP128: softfloat.Quad, ir.X86FP80: softfloat.X87, ir.PPCFP128: softfloat.Double,
	}[t.Float]
}

// IsWide reports whether t is a float type with more encodings than numbers and NaNs.
func IsWide(t *ir.Type) bool { return IsPPC(t) || t.Kind == ir.FloatType && t.Float == ir.X86FP80 }

func IsPPC(t *ir.Type) bool { return t.Kind == ir.FloatType && t.Float == ir.PPCFP128 }

// Width returns the bits of an integer or float type.
func (w *Builder) Width(t *ir.Type) int {
	if t.Kind == ir.FloatType && !IsWide(t) {
		return w.Format(t).Width()
	}
	return t.Bits
}

// Decode returns the integer or float with those bits.
func (w *Builder) Decode(t *ir.Type, bits *smt.Term) Lane {
	b := w.B
	if t.Kind == ir.IntType {
		return Lane{Type: t, Term: bits, Poison: b.False}
	}
	if x, ok := w.encoded[bits]; ok && x.Type.Equal(t) {
		x.Poison = b.False
		return x
	}
	f, packed := w.Format(t), bits
	switch t.Float {
	case ir.X86FP80:
		packed = w.packX87(bits)
	case ir.PPCFP128:
		packed = b.Extract(bits, 0, f.Width())
	}
	x := Lane{Type: t, Term: b.FromBits(f, packed), Poison: b.False}
	payload := b.Extract(packed, 0, f.Prec-2)
	x.NaN = NaNBits{b.TopBit(packed), b.Bit(packed, f.Prec-2), payload}
	if IsWide(t) || !bits.IsConst() {
		x.Encoding = bits
	}
	return x
}

// Encode returns the bits of an integer or float.
func (w *Builder) Encode(x Lane) *smt.Term {
	switch {
	case !x.IsFloat():
		return x.Term
	case x.Encoding != nil:
		return x.Encoding
	}
	if bits := w.encodings[floatParts{x.Type.Float, x.Term, x.NaN}]; bits != nil {
		return bits
	}
	bits := w.assemble(x)
	if !bits.IsConst() {
		w.noteEncoding(bits, x)
	}
	return bits
}

// floatParts are what a float's encoding depends on.
type floatParts struct {
	kind   ir.FloatKind
	number *smt.Term
	nan    NaNBits
}

// noteEncoding lets a float and its bits lead to each other. A float keeps the first bits that it gets.
func (w *Builder) noteEncoding(bits *smt.Term, x Lane) {
	if w.encoded == nil {
		w.encoded, w.encodings = map[*smt.Term]Lane{}, map[floatParts]*smt.Term{}
	}
	if k := (floatParts{x.Type.Float, x.Term, x.NaN}); w.encodings[k] == nil && x.Encoding == nil {
		w.encodings[k] = bits
	}
	w.encoded[bits] = x
}

// chooseEncoded notes that a choice between the bits of two floats decodes to a choice between them.
func (w *Builder) chooseEncoded(chosen, cond, first, second *smt.Term) {
	x, y := w.encoded[first], w.encoded[second]
	if _, known := w.encoded[chosen]; !known && x.Type != nil && y.Type != nil && x.Type.Equal(y.Type) {
		x.Poison, y.Poison = w.B.False, w.B.False
		w.noteEncoding(chosen, w.Choose(cond, x, y))
	}
}

func (w *Builder) assemble(x Lane) *smt.Term {
	b, f := w.B, x.Term.Format()
	magnitude := b.Ite(b.IsNaN(x.Term),
		b.Concat(b.Int(-1, f.Exp), x.NaN.Quiet, x.NaN.Payload),
		b.Extract(b.ToBits(smt.Unsigned(x.Term)), 0, f.Width()-1))
	switch x.Type.Float {
	case ir.X86FP80:
		exponent := b.Extract(magnitude, f.Prec-1, f.Exp)
		return b.Concat(w.SignBit(x), exponent, b.Not(b.IsZero(exponent)), b.Extract(magnitude, 0, f.Prec-1))
	case ir.PPCFP128:
		return b.Concat(b.Int(0, f.Width()), w.SignBit(x), magnitude)
	}
	return b.Concat(w.SignBit(x), magnitude)
}

// packX87 drops the stored integer bit, and reads the odd encodings as the x87 does: a
// pseudo-denormal has exponent 1, and the others are invalid operands, which give the default NaN.
func (w *Builder) packX87(bits *smt.Term) *smt.Term {
	b, f := w.B, softfloat.X87
	fraction, integerBit, exponent := b.Extract(bits, 0, f.Prec-1), b.Bit(bits, f.Prec-1), b.Extract(bits, f.Prec, f.Exp)
	tiny := b.IsZero(exponent)
	magnitude := b.Concat(b.Ite(tiny, b.ZExt(integerBit, f.Exp), exponent), fraction)
	invalid := b.Const(magnitude.Sort, smt.Value{Bits: f.NaN()})
	return b.Concat(b.TopBit(bits), b.Ite(b.Or(tiny, integerBit), magnitude, invalid))
}

// SignBit returns a float's sign bit, also where it is NaN.
func (w *Builder) SignBit(x Lane) *smt.Term {
	if x.NaN.Sign == w.B.Sign(x.Term) {
		return x.NaN.Sign
	}
	return w.B.Ite(w.B.IsNaN(x.Term), x.NaN.Sign, w.B.Sign(x.Term))
}

// WithSigns returns x with one sign where it is a number and another where it is NaN.
func (w *Builder) WithSigns(x Lane, number, nan *smt.Term) Lane {
	b, old := w.B, x
	x.Term, x.NaN.Sign = b.WithSign(x.Term, number), nan
	if bits := x.Encoding; bits != nil {
		top, sign := bits.Width()-1, b.Ite(b.IsNaN(x.Term), nan, number)
		x.Encoding = b.Concat(sign, b.Extract(bits, 0, top))
		if IsPPC(x.Type) {
			// The trailing double's sign changes with the leading one's.
			trailing := b.Xor(b.TopBit(bits), b.Xor(sign, w.SignBit(old)))
			x.Encoding = b.Concat(trailing, b.Extract(bits, 64, 63), sign, b.Extract(bits, 0, 63))
		}
	}
	return x
}

// InClass holds where a float is in one of the classes of llvm.is.fpclass.
func (w *Builder) InClass(x Lane, classes softfloat.Class) *smt.Term {
	b := w.B
	nan := b.Ite(x.NaN.Quiet, b.Truth(classes&softfloat.QNaN != 0), b.Truth(classes&softfloat.SNaN != 0))
	if nan == b.True {
		return b.Is(x.Term, classes&smt.AnyClass|smt.NaN)
	}
	return b.Or(b.Is(x.Term, classes&smt.AnyClass&^smt.NaN), b.And(nan, b.IsNaN(x.Term)))
}

func (w *Builder) Signalling(x Lane) *smt.Term { return w.InClass(x, softfloat.SNaN) }

// ClassOf returns the class of the float with those bits.
func ClassOf(t *ir.Type, bits *big.Int) softfloat.Class {
	w := &Builder{B: smt.NewPlainBuilder()}
	x := w.Decode(t, w.B.BigInt(bits, t.Bits))
	if w.Signalling(x) == w.B.True {
		return softfloat.SNaN
	}
	return x.Term.Format().Classify(x.Term.Value.Bits)
}

// InByteOrder turns a lane's encoding into the integer that has the same bytes in memory, or back.
// They differ for ppc_fp128, whose leading double comes first in either byte order.
func (w *Builder) InByteOrder(t *ir.Type, bits *smt.Term) *smt.Term {
	if t.Kind != ir.FloatType || t.Float != ir.PPCFP128 || !w.Layout.BigEndian {
		return bits
	}
	return w.B.Concat(w.B.Extract(bits, 0, 64), w.B.Extract(bits, 64, 64))
}
