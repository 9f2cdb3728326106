package semantics

import (
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/smt"
)

// libraryFunction returns the operation of a call to libm or to a constrained intrinsic, or nil.
func libraryFunction(s *site, callee *ir.Function) operation {
	if name, ok := strings.CutPrefix(callee.Intrinsic, constrainedPrefix); ok {
		return constrained(name)
	}
	if strings.HasPrefix(callee.Name, "llvm.") || s.fn.Attrs.Has("no-builtins") || s.fn.Attrs.Has("no-builtin-"+callee.Name) {
		return nil
	}
	switch name := MathFunction(s.in); name {
	case "":
		if !s.isSineAndCosineOfPi() {
			return nil
		}
		return func(s *site) Value {
			x := s.startLane(0)
			sine, cosine := sineAndCosine("sinpi", "cospi")(s, x)
			return Value{s.checked(sine, x), s.checked(cosine, x)}
		}
	case "nan":
		return namedNaN(s.in.Args[0])
	case "frexp", "modf", "remquo", "sincos":
		return storingResults(name)
	case "cabs":
		return func(s *site) Value {
			if len(s.args) == 1 {
				s.args = []Value{s.args[0][:1], s.args[0][1:]}
			}
			return settingErrno("hypot")(s)
		}
	default:
		return settingErrno(name)
	}
}

// valueOfLibm returns the operation that gives a libm function's results.
func valueOfLibm(name string) operation {
	switch name {
	case "fmod":
		name = "frem"
	case "scalbn", "scalbln":
		name = "ldexp"
	case "fminimum", "fmaximum", "fminimum_num", "fmaximum_num":
		name = strings.Replace(name[1:], "_", "", 1)
	case "fmin", "fmax":
		// C leaves the order of the zeros open, as nsz does.
		op := plainOperation(name[1:] + "num")
		return onAnyType(name[1:]+"num", func(s *site) Value { return op(s.as(s.args, func(in *ir.Instr) { in.Flags |= ir.NSZ })) })
	}
	var op operation
	switch name {
	case "remainder":
		op = math(remainder)
	case "remquo":
		op = lanewisePair(remquo)
	case "fdim":
		op = math(positiveDifference)
	case "logb":
		op = math(logb)
	case "ilogb":
		op = lanewise(ilogb)
	case "nextafter":
		op = math(nextAfter)
	default:
		if op = plainOperation(name); op == nil {
			op = inexact(name)
		}
	}
	return onAnyType(name, op)
}

func remainder(s *site, x []*smt.Term) *smt.Term { return s.B.Remainder(x[0], x[1]) }

func positiveDifference(s *site, x []*smt.Term) *smt.Term {
	return s.B.Ite(s.B.FLessEq(x[0], x[1]), s.B.Zero(x[0].Sort), subtract(s, x))
}

// binade returns the e for which |x| lies in [2^e, 2^(e+1)).
func (w *World) binade(x *smt.Term) *smt.Term {
	return w.B.Sub(w.B.Exponent(x), w.B.Int(1, smt.ExponentBits))
}

func logb(s *site, x []*smt.Term) *smt.Term {
	b := s.B
	finite := b.Ite(b.Is(x[0], smt.Zero), s.literal(x[0], "-inf"), b.FromInt(x[0].Format(), s.binade(x[0]), s.rounding))
	return b.Ite(b.Is(x[0], smt.Finite), finite, b.FAbs(x[0]))
}

// ilogb gives an integer that depends on the library for zero and NaN.
func ilogb(s *site, operands []Lane) Lane {
	b, x, width := s.B, s.read(operands[0], 0), s.in.Type.Bits
	special := s.apply(smt.Function{Name: "FP_ILOGB0 and FP_ILOGBNAN in " + s.in.Type.String(), Result: smt.BitVec(width), Marks: Approximate | Input}, b.IsNaN(x))
	return s.integer(b.Ite(b.Is(x, smt.Normal|smt.Subnormal), b.SExt(s.binade(x), width), b.Ite(b.Is(x, smt.Inf), b.Not(b.MinInt(width)), special)))
}

func nextAfter(s *site, x []*smt.Term) *smt.Term {
	b, from, to := s.B, x[0], x[1]
	zero := b.Is(from, smt.Zero)
	outward := b.Or(zero, b.Xor(b.FLess(from, to), b.Sign(from)))
	bits := b.ToBits(b.FAbs(from))
	next := b.FromBits(from.Format(), b.Add(bits, b.Ite(outward, b.Int(1, bits.Width()), b.Int(-1, bits.Width()))))
	next = b.WithSign(next, b.Ite(zero, b.Sign(to), b.Sign(from)))
	return b.Ite(b.IsNaN(from), from, b.Ite(b.Or(b.IsNaN(to), b.FEqual(from, to)), to, next))
}

// remquo's quotient has the true one's sign and its three lowest bits. The others are up to the call.
func remquo(s *site, operands []Lane) (rest, quotient Lane) {
	const knownBits = 3
	b, m, width := s.B, softfloat.NearestEven, s.in.Type.Fields[1].Bits
	rest = s.compute(operands[0].Type, remainder, operands...)
	x, y := s.readFlushed(operands[0], 0), s.readFlushed(operands[1], 1)
	size := b.FAbs(y)
	reduced := b.FMod(b.FAbs(x), b.FMul(size, s.literal(y, "8"), m))
	times := b.FAdd(b.FDiv(reduced, size, m), b.FNeg(b.FDiv(b.Remainder(reduced, size), size, m)), m)
	low := b.Extract(b.ToInt(b.Round(times, m), knownBits+2), 0, knownBits)
	open := s.unspecifiedUnless(b.False, b.Int(0, width), rest.Term).Term
	magnitude := b.Concat(b.False, b.Extract(b.Abs(open), knownBits, width-knownBits-1), low)
	return rest, s.integer(b.Ite(b.IsNaN(rest.Term), open, b.Ite(b.Xor(b.Sign(x), b.Sign(y)), b.Neg(magnitude), magnitude)))
}
