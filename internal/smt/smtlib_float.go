package smt

import (
	"fmt"
	"math/big"
	"strings"

	"fpverify/internal/softfloat"
)

// This file spells the operations that SMT-LIB lacks, or leaves partly unspecified.

func signExtend(x string, by int) string { return fmt.Sprintf("((_ sign_extend %d) %s)", by, x) }

func classTest(x string, classes softfloat.Class) string {
	tests := []string{"false", "false"}
	if classes&NaN != 0 {
		tests = append(tests, "(fp.isNaN "+x+")")
	}
	for _, kind := range []struct {
		classes softfloat.Class
		test    string
	}{{Inf, "Infinite"}, {Normal, "Normal"}, {Subnormal, "Subnormal"}, {Zero, "Zero"}} {
		if classes&kind.classes&Negative != 0 {
			tests = append(tests, fmt.Sprintf("(and (fp.isNegative %s) (fp.is%s %[1]s))", x, kind.test))
		}
		if classes&kind.classes&Positive != 0 {
			tests = append(tests, fmt.Sprintf("(and (fp.isPositive %s) (fp.is%s %[1]s))", x, kind.test))
		}
	}
	return "(or " + strings.Join(tests, " ") + ")"
}

// fmod corrects IEEE's remainder, whose quotient is rounded to nearest. The sum is exact.
func fmod(x, y string) string {
	return fmt.Sprintf(`(let ((r (fp.rem (fp.abs %[1]s) (fp.abs %[2]s))))
  (let ((m (ite (and (fp.isNegative r) (not (fp.isZero r))) (fp.add RNE r (fp.abs %[2]s)) (fp.abs r))))
  (ite (fp.isNegative %[1]s) (fp.neg m) m)))`, x, y)
}

// fromInt widens the integer, since solvers mishandle one of very few bits.
func (w *scriptWriter) fromInt(t *Term) string {
	const leastWidth = 8
	n := t.Args[0]
	return toFloat(t.Format(), modeNames[t.Mode()], signExtend(name(n), max(0, leastWidth-n.Width())))
}

// truncate guards fp.to_sbv, which is unspecified out of range.
func truncate(t *Term) string {
	x, f := name(t.Args[0]), t.Args[0].Format()
	limit := new(big.Int).Lsh(big.NewInt(1), uint(t.Width()-1))
	above, _ := f.FromInt(limit, softfloat.Upward)
	below, _ := f.FromInt(limit.Not(limit), softfloat.Downward)
	bound := func(v softfloat.Bits) string { return toFloat(f, literal(Value{Bits: v}, f.Width())) }
	return fmt.Sprintf("(ite (fp.lt %s %s %s) %s %s)", bound(below), x, bound(above),
		extract(fmt.Sprintf("((_ fp.to_sbv %d) RTZ %s)", t.Width()+1, x), 0, t.Width()), literal(Value{}, t.Width()))
}

// round goes through float where f has no more digits than exponent bits, which Z3 refuses.
func round(t *Term) string {
	x, f, mode := name(t.Args[0]), t.Format(), modeNames[t.Mode()]
	if f.Exp < f.Prec || !softfloat.Single.Holds(f) {
		return fmt.Sprintf("(fp.roundToIntegral %s %s)", mode, x)
	}
	return toFloat(f, "RNE", fmt.Sprintf("(fp.roundToIntegral %s %s)", mode, toFloat(softfloat.Single, "RNE", x)))
}

// roomy returns a format in which every value of f is normal, also after scaling by twice f's
// range. It is a standard one if it can be, since cvc5 has no others.
func roomy(f softfloat.Format) softfloat.Format {
	wide := f
	for _, standard := range []softfloat.Format{softfloat.Double, softfloat.Single} {
		if standard.Holds(f) && standard.Exp > f.Exp {
			wide = standard
		}
	}
	for wide.MaxExp() < 4*(f.MaxExp()+f.Prec) {
		wide.Exp++
	}
	return wide
}

// scale multiplies exactly in a roomy format, by a power of two that is built from its bits.
func scale(t *Term) string {
	f, n := t.Format(), t.Args[1]
	wide := roomy(f)
	width := n.Width() + wide.Exp + 1
	number := func(k int) string { return literal(Int(int64(k), width), width) }
	limit := 2*f.MaxExp() + f.Prec + 2
	clamped := fmt.Sprintf("(let ((n %s)) (ite (bvslt n %s) %[2]s (ite (bvslt %s n) %[3]s n)))",
		signExtend(name(n), wide.Exp+1), number(-limit), number(limit))
	field := extract(fmt.Sprintf("(bvadd %s %s)", clamped, number(wide.Bias())), 0, wide.Exp)
	return toFloat(f, modeNames[t.Mode()], fmt.Sprintf("(fp.mul RNE %s (fp #b0 %s %s))",
		toFloat(wide, "RNE", name(t.Args[0])), field, literal(Value{}, wide.Prec-1)))
}

// frexp reads the fields of the operand in a roomy format.
func (w *scriptWriter) frexp(t *Term) string {
	x, f := name(t.Args[0]), t.Args[0].Format()
	wide, bits := roomy(f), name(t)+"b"
	w.encode(bits, toFloat(wide, "RNE", x), wide)
	ordinary := fmt.Sprintf("(or (fp.isNormal %s) (fp.isSubnormal %[1]s))", x)
	if t.Op == OpFraction {
		return fmt.Sprintf("(ite %s (fp %s %s %s) %s)", ordinary, extract(bits, wide.Width()-1, 1),
			literal(Uint(uint64(f.Bias()-1)), f.Exp), extract(bits, wide.Prec-f.Prec, f.Prec-1), x)
	}
	width := wide.Exp + ExponentBits
	field := fmt.Sprintf("((_ zero_extend %d) %s)", ExponentBits, extract(bits, wide.Prec-1, wide.Exp))
	exponent := fmt.Sprintf("(bvsub %s %s)", field, literal(Uint(uint64(wide.Bias()-1)), width))
	return fmt.Sprintf("(ite %s %s %s)", ordinary, extract(exponent, 0, ExponentBits), literal(Value{}, ExponentBits))
}
