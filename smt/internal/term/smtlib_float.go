package term

import (
	"fmt"
	"math/big"
	"math/bits"
	"strings"

	"fpverify/internal/float/softfloat"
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

// remainder works on integers. fp.rem has a circuit as wide as the range of exponents, and Z3 gets
// it wrong for a subnormal divisor.
//
// With |x| = m 2^(e+d) and |y| = n 2^e, it finds m 2^d modulo 2n by repeated squaring. That tells
// both the remainder of the truncated quotient, and whether that quotient is odd.
func (w *scriptWriter) remainder(t *Term) string {
	f, wide := t.Format(), roomy(t.Format())
	width := 2*f.Prec + 3
	local := func(suffix string, s Sort, format string, args ...any) string {
		w.define(name(t)+suffix, s, fmt.Sprintf(format, args...))
		return name(t) + suffix
	}
	parts := func(operand *Term, suffix string) (magnitude, exponent, digits string) {
		magnitude = local(suffix, Float(wide), "%s", toFloat(wide, "RNE", "(fp.abs "+name(operand)+")"))
		w.encode(magnitude+"b", magnitude, wide)
		fraction := extract(magnitude+"b", wide.Prec-f.Prec, f.Prec-1)
		return magnitude, extract(magnitude+"b", wide.Prec-1, wide.Exp),
			local(suffix+"d", BitVec(width), "(concat %s %s)", literal(Uint(1), width-f.Prec+1), fraction)
	}
	x, xExponent, m := parts(t.Args[0], "x")
	y, yExponent, n := parts(t.Args[1], "y")
	distance := local("e", BitVec(wide.Exp), "(bvsub %s %s)", xExponent, yExponent)
	power := literal(Uint(1), width)
	for i := bits.Len(uint(f.MaxExp()-leastExp(f))) - 1; i >= 0; i-- {
		power = local(fmt.Sprint("p", i), BitVec(width), "(bvurem (bvshl (bvmul %s %[1]s) ((_ zero_extend %d) %s)) (bvadd %s %[4]s))",
			power, width-1, extract(distance, i, 1), n)
	}
	twice := local("t", BitVec(width), "(bvurem (bvmul %s %s) (bvadd %s %[3]s))", m, power, n)
	lastDigit, _ := wide.Pow2(1 - f.Prec)
	rest := local("r", Float(wide), "(ite (fp.lt %s %s) %[1]s (fp.mul RNE (fp.mul RNE ((_ to_fp %[3]d %d) RNE (bvurem %s %s)) %s) (fp #b0 %s %s)))",
		x, y, wide.Exp, wide.Prec, twice, n, toFloat(wide, literal(Value{Bits: lastDigit}, wide.Width())), yExponent, literal(Value{}, wide.Prec-1))
	if t.Op == OpRemainder {
		odd := fmt.Sprintf("(and (fp.geq %s %s) (bvuge %s %s))", x, y, twice, n)
		rest = local("s", Float(wide), "(let ((d (fp.add RNE %s %[1]s))) (ite (or (fp.gt d %s) (and (fp.eq d %[2]s) %s)) (fp.sub RNE %[1]s %[2]s) %[1]s))", rest, y, odd)
	}
	return fmt.Sprintf("(ite (or (fp.isNaN %s) (fp.isInfinite %[1]s) (fp.isNaN %s) (fp.isZero %[2]s)) (_ NaN %d %d) %s)", x, y, f.Exp, f.Prec,
		toFloat(f, "RNE", fmt.Sprintf("(ite (fp.isNegative %s) (fp.neg %s) %[2]s)", name(t.Args[0]), rest)))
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
