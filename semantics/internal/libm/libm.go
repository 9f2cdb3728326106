// Package libm defines the functions of C's math library, and the intrinsics that stand for them.
package libm

import (
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/ops"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// These have no intrinsic.
func init() {
	ops.Define(core.Family{
		"remainder": {Run: ops.Math(remainder), Type: "F:FF", Libm: "remainder"},
		"remquo":    {Run: core.LanewisePair(remquo), Type: "FI:FF", Libm: "remquo"},
		"fdim":      {Run: ops.Math(positiveDifference), Type: "F:FF", Libm: "fdim"},
		"logb":      {Run: ops.Math(logb), Type: "F:F", Libm: "logb"},
		"ilogb":     {Run: core.Lanewise(ilogb), Type: "I:F", Libm: "ilogb"},
		"nextafter": {Run: ops.Math(nextAfter), Type: "F:FF", Libm: "nextafter"},
		"nan":       {Type: "F:P", Libm: "nan"},
		"cabs":      {Type: "F:C", Libm: "cabs"},
	})
}

// calls is what a world knows of its calls to libm.
type calls struct {
	errnoIsApart                   bool // the pair has been searched for accesses to errno
	settersCompared, settersDiffer bool
	applications                   []application // the calls of inexact functions, the source's first
	ofSource                       int
}

func callsOf(w *core.World) *calls { return core.Part[calls](&w.WorldParts) }

// Aside prepares for one more run of a side, and returns the function that forgets its calls.
func Aside(w *core.World, side core.Side) (restore func()) {
	c := callsOf(w)
	applications, ofSource := slices.Clip(c.applications), c.ofSource
	if c.applications = applications[:ofSource:ofSource]; side == core.Source {
		c.applications, c.ofSource = nil, 0
	}
	return func() { c.applications, c.ofSource = applications, ofSource }
}

// LibraryFunction returns the operation of a call to libm, or nil.
func LibraryFunction(s *core.Site, callee *ir.Function) core.Operation {
	if v := VariantOf(s.World, s.In); v != nil && v.function != "" {
		return v.operation
	}
	if strings.HasPrefix(callee.Name, "llvm.") || s.Fn.Attrs.Has("no-builtins") || s.Fn.Attrs.Has("no-builtin-"+callee.Name) {
		return nil
	}
	switch name := MathFunction(s.In); name {
	case "":
		if !isSineAndCosineOfPi(s.In) {
			return nil
		}
		return func(s *core.Site) val.Value {
			x := s.StartLane(0)
			sine, cosine := sineAndCosine("sinpi", "cospi")(s, x)
			return val.Value{s.Checked(sine, x), s.Checked(cosine, x)}
		}
	case "nan":
		return namedNaN(s.In.Args[0])
	case "frexp", "modf", "remquo", "sincos":
		return storingResults(name)
	case "cabs":
		return func(s *core.Site) val.Value {
			if len(s.Args) == 1 {
				s.Args = []val.Value{s.Args[0][:1], s.Args[0][1:]}
			}
			return settingErrno("hypot")(s)
		}
	default:
		return settingErrno(name)
	}
}

// valueOfLibm returns the operation that gives a libm function's results.
func valueOfLibm(name string) core.Operation {
	op := core.InLibm(name).Run
	if name == "fmin" || name == "fmax" {
		// C leaves the order of the zeros open, as nsz does.
		return func(s *core.Site) val.Value { return op(s.As(s.Args, func(in *ir.Instr) { in.Flags |= ir.NSZ })) }
	}
	return op
}

func remainder(s *core.Site, x []*smt.Term) *smt.Term { return s.B.Remainder(x[0], x[1]) }

func positiveDifference(s *core.Site, x []*smt.Term) *smt.Term {
	return s.B.Ite(s.B.FLessEq(x[0], x[1]), s.B.Zero(x[0].Sort), ops.Subtract(s, x))
}

// binade returns the e for which |x| lies in [2^e, 2^(e+1)).
func binade(w *core.World, x *smt.Term) *smt.Term {
	return w.B.Sub(w.B.Exponent(x), w.B.Int(1, smt.ExponentBits))
}

func logb(s *core.Site, x []*smt.Term) *smt.Term {
	b := s.B
	finite := b.Ite(b.Is(x[0], smt.Zero), s.Literal(x[0], "-inf"), b.FromInt(x[0].Format(), binade(s.World, x[0]), s.Rounding))
	return b.Ite(b.Is(x[0], smt.Finite), finite, b.FAbs(x[0]))
}

// ilogb gives an integer that depends on the library for zero and NaN.
func ilogb(s *core.Site, operands []val.Lane) val.Lane {
	b, x, width := s.B, ops.Read(s, operands[0], 0), s.In.Type.Bits
	special := s.Apply(smt.Function{Name: "FP_ILOGB0 and FP_ILOGBNAN in " + s.In.Type.String(), Result: smt.BitVec(width), Marks: core.Approximate | core.Input}, b.IsNaN(x))
	return s.Integer(b.Ite(b.Is(x, smt.Normal|smt.Subnormal), b.SExt(binade(s.World, x), width), b.Ite(b.Is(x, smt.Inf), b.Not(b.MinInt(width)), special)))
}

func nextAfter(s *core.Site, x []*smt.Term) *smt.Term {
	b, from, to := s.B, x[0], x[1]
	zero := b.Is(from, smt.Zero)
	outward := b.Or(zero, b.Xor(b.FLess(from, to), b.Sign(from)))
	bits := b.ToBits(b.FAbs(from))
	next := b.FromBits(from.Format(), b.Add(bits, b.Ite(outward, b.Int(1, bits.Width()), b.Int(-1, bits.Width()))))
	next = b.WithSign(next, b.Ite(zero, b.Sign(to), b.Sign(from)))
	return b.Ite(b.IsNaN(from), from, b.Ite(b.Or(b.IsNaN(to), b.FEqual(from, to)), to, next))
}

// remquo's quotient has the true one's sign and its three lowest bits. The others are up to the call.
func remquo(s *core.Site, operands []val.Lane) (rest, quotient val.Lane) {
	const knownBits = 3
	b, m, width := s.B, softfloat.NearestEven, s.In.Type.Fields[1].Bits
	rest = ops.Compute(s, operands[0].Type, remainder, operands...)
	x, y := ops.ReadFlushed(s, operands[0], 0), ops.ReadFlushed(s, operands[1], 1)
	size := b.FAbs(y)
	reduced := b.FMod(b.FAbs(x), b.FMul(size, s.Literal(y, "8"), m))
	times := b.FAdd(b.FDiv(reduced, size, m), b.FNeg(b.FDiv(b.Remainder(reduced, size), size, m)), m)
	low := b.Extract(b.ToInt(b.Round(times, m), knownBits+2), 0, knownBits)
	open := ops.UnspecifiedUnless(s, b.False, b.Int(0, width), rest.Term).Term
	magnitude := b.Concat(b.False, b.Extract(b.Abs(open), knownBits, width-knownBits-1), low)
	return rest, s.Integer(b.Ite(b.IsNaN(rest.Term), open, b.Ite(b.Xor(b.Sign(x), b.Sign(y)), b.Neg(magnitude), magnitude)))
}
