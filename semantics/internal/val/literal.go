package val

import (
	"fpverify/internal/float/softfloat"
	"fpverify/smt"
)

// Literal returns a constant in x's format, as the facts write it. One that the format lacks is
// rounded to a greater magnitude.
func (w *Builder) Literal(x *smt.Term, text string) *smt.Term {
	b, f := w.B, x.Format()
	switch text {
	case "x":
		return x
	case "max":
		return b.Number(f, f.Max())
	case "min":
		return b.Number(f, f.MinNormal())
	case "huge": // a tangent overflows in half alone
		if f.Exp < softfloat.Single.Exp {
			return b.Number(f, f.Inf())
		}
		return b.Number(f, f.Max())
	}
	if text[0] == '-' {
		return b.FNeg(w.Literal(x, text[1:]))
	}
	n, flags, _ := f.Parse(text)
	if flags&softfloat.Inexact != 0 {
		n = f.NextUp(n)
	}
	return b.Number(f, n)
}

// Between returns x if it lies in the range, and else a number that does. Where both bounds have
// one sign, so has a zero.
func (w *Builder) Between(x, least, greatest *smt.Term) *smt.Term {
	b := w.B
	if sign := b.Sign(least); sign == b.Sign(greatest) {
		x = b.WithSign(x, sign)
	}
	return b.Ite(b.FLessEq(least, x), b.Ite(b.FLess(greatest, x), greatest, x), least)
}
