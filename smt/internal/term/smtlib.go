package term

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
)

// A Script is a quantifier-free SMT-LIB query with no free functions.
type Script struct {
	Text   string
	Floats bool
	// Unknowns are the variables and opaque terms, arguments first, and Names their bit-vector
	// constants in Text.
	Unknowns []*Term
	Names    []string
}

// Script returns the query whether goal can hold. A condition has two names there: as a
// bit-vector, and as a proposition. An arithmetic operation that opaque, which may be nil, picks is
// left uninterpreted.
func (b *Builder) Script(goal *Term, opaque func(*Term) bool) Script {
	var w scriptWriter
	for _, t := range b.Cone(goal) {
		w.Floats = w.Floats || t.Sort.IsFloat()
		if formula := proposition(t); formula != "" {
			w.printf("(define-fun %s () Bool %s)\n", holds(t), formula)
			w.define(name(t), Bool, "(ite "+holds(t)+" #b1 #b0)")
			continue
		}
		switch {
		case t.Op == OpVar || t.Op == OpApply || opaque != nil && opaque(t):
			w.declare(t)
		case t.Op == OpToBits:
			w.encode(name(t), name(t.Args[0]), t.Args[0].Format())
		default:
			w.define(name(t), t.Sort, w.expression(t))
		}
		if t.Sort == Bool {
			w.printf("(define-fun %s () Bool (= %s #b1))\n", holds(t), name(t))
		}
	}
	w.printf("(assert %s)\n", holds(goal))
	w.Text = w.text.String()
	return w.Script
}

type scriptWriter struct {
	Script
	text strings.Builder
}

func (w *scriptWriter) printf(format string, args ...any) { fmt.Fprintf(&w.text, format, args...) }

func name(t *Term) string { return fmt.Sprint("t", t.ID) }

func sortName(s Sort) string {
	if s.IsFloat() {
		return fmt.Sprintf("(_ FloatingPoint %d %d)", s.exp, s.prec)
	}
	return fmt.Sprintf("(_ BitVec %d)", s.width)
}

func literal(v Value, width int) string { return fmt.Sprintf("(_ bv%s %d)", v.Big(), width) }

func toFloat(f softfloat.Format, args ...string) string {
	return fmt.Sprintf("((_ to_fp %d %d) %s)", f.Exp, f.Prec, strings.Join(args, " "))
}

func extract(x string, low, width int) string {
	return fmt.Sprintf("((_ extract %d %d) %s)", low+width-1, low, x)
}

func holds(t *Term) string { return fmt.Sprint("p", t.ID) }

// proposition returns the formula of a comparison or of logic on conditions, or else "".
func proposition(t *Term) string {
	apply := func(operator string, spell func(*Term) string) string {
		for _, arg := range t.Args {
			operator += " " + spell(arg)
		}
		return "(" + operator + ")"
	}
	switch {
	case t.Sort != Bool:
	case t.Op == OpNot || t.Op == OpAnd || t.Op == OpXor || t.Op == OpIte:
		return apply(t.Op.String(), holds)
	case t.Op == OpClass:
		return classTest(name(t.Args[0]), softfloat.Class(t.Param))
	case t.Op == OpEq || t.Op == OpULess || t.Op == OpSLess || t.Op == OpFLess:
		return apply(predicateNames[t.Op], name)
	}
	return ""
}

func (w *scriptWriter) define(name string, s Sort, expression string) {
	w.printf("(define-fun %s () %s %s)\n", name, sortName(s), expression)
}

// declare makes an unknown from bits, so that a model can be read. An application is an unknown
// that equals each earlier one with equal arguments.
func (w *scriptWriter) declare(t *Term) {
	bits := fmt.Sprint("u", t.ID)
	w.printf("(declare-const %s %s)\n", bits, sortName(BitVec(t.Width())))
	if t.Sort.IsFloat() {
		w.define(name(t), t.Sort, toFloat(t.Format(), bits))
	} else {
		w.define(name(t), t.Sort, bits)
	}
	for _, earlier := range w.Unknowns {
		sameSorts := slices.EqualFunc(t.Args, earlier.Args, func(x, y *Term) bool { return x.Sort == y.Sort })
		if t.Op == OpVar || earlier.Op != t.Op || earlier.Func != t.Func || earlier.Sort != t.Sort || earlier.Param != t.Param || !sameSorts {
			continue
		}
		w.printf("(assert (=> (and true true")
		for i, arg := range t.Args {
			w.printf(" (= %s %s)", name(arg), name(earlier.Args[i]))
		}
		w.printf(") (= %s %s)))\n", name(t), name(earlier))
	}
	w.Unknowns, w.Names = append(w.Unknowns, t), append(w.Names, bits)
}

// encode declares the bits of x. SMT-LIB has no such function, as it leaves NaN's bits open.
func (w *scriptWriter) encode(bits, x string, f softfloat.Format) {
	w.printf("(declare-const %s %s)\n", bits, sortName(BitVec(f.Width())))
	w.printf("(assert (ite (fp.isNaN %s) (= %s %s) (= %s %s)))\n",
		x, bits, literal(Value{Bits: f.NaN()}, f.Width()), toFloat(f, bits), x)
}

var (
	bitVecNames = [...]string{
		OpNot: "bvnot", OpAnd: "bvand", OpXor: "bvxor", OpAdd: "bvadd", OpSub: "bvsub", OpMul: "bvmul",
		OpUDiv: "bvudiv", OpURem: "bvurem", OpShl: "bvshl", OpLShr: "bvlshr", OpAShr: "bvashr", OpConcat: "concat",
	}
	predicateNames = [...]string{OpEq: "=", OpULess: "bvult", OpSLess: "bvslt", OpFLess: "fp.lt"}
	roundedNames   = [...]string{
		OpFAdd: "fp.add", OpFMul: "fp.mul", OpFDiv: "fp.div", OpFMA: "fp.fma", OpSqrt: "fp.sqrt",
	}
	modeNames = [...]string{
		softfloat.NearestEven: "RNE", softfloat.NearestAway: "RNA", softfloat.Upward: "RTP",
		softfloat.Downward: "RTN", softfloat.TowardZero: "RTZ",
	}
)

func (w *scriptWriter) expression(t *Term) string {
	if t.Op == OpConst {
		if t.Sort.IsFloat() {
			return toFloat(t.Format(), literal(t.Value, t.Width()))
		}
		return literal(t.Value, t.Width())
	}
	var args []string
	for _, arg := range t.Args {
		args = append(args, name(arg))
	}
	all, x := strings.Join(args, " "), args[0]
	switch t.Op {
	case OpIte:
		return fmt.Sprintf("(ite %s %s %s)", holds(t.Args[0]), args[1], args[2])
	case OpExtract:
		return extract(x, int(t.Param), t.Width())
	case OpSExt:
		return signExtend(x, t.Width()-t.Args[0].Width())
	case OpWithSign:
		return fmt.Sprintf("(ite %s (fp.neg (fp.abs %s)) (fp.abs %[2]s))", holds(t.Args[1]), x)
	case OpFromBits:
		return toFloat(t.Format(), x)
	case OpRound:
		return round(t)
	case OpFAdd, OpFMul, OpFDiv, OpFMA, OpSqrt:
		return fmt.Sprintf("(%s %s %s)", roundedNames[t.Op], modeNames[t.Mode()], all)
	case OpConvert:
		return toFloat(t.Format(), modeNames[t.Mode()], x)
	case OpFromInt:
		return w.fromInt(t)
	case OpFMod, OpRemainder:
		return w.remainder(t)
	case OpToInt:
		return truncate(t)
	case OpScale:
		return scale(t)
	case OpFraction, OpExponent:
		return w.frexp(t)
	}
	return fmt.Sprintf("(%s %s)", bitVecNames[t.Op], all)
}
