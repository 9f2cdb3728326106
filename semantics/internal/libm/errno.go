package libm

import (
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// settingErrno returns a libm function's operation with its effect on errno: EDOM for a NaN out of
// numbers, and ERANGE for an infinity out of finite ones, and perhaps for a result that underflows to zero.
func settingErrno(name string) core.Operation {
	op := valueOfLibm(name)
	return func(s *core.Site) val.Value {
		b, result, tag := s.B, op(s), s.Tag()
		if NeverFails(name) || !MayWriteErrno(s) && !mayPretend(s) {
			return result
		}
		anyNaN, finite := b.False, b.True
		for i, arg := range s.Args {
			if x := arg[0]; x.IsFloat() {
				onlyDirection := b.Truth(name == "nextafter" && i == 1)
				anyNaN, finite = b.Or(anyNaN, b.IsNaN(x.Term)), b.And(finite, b.Or(onlyDirection, b.Is(x.Term, smt.Finite)))
			}
		}
		var domain, outOfRange *smt.Term
		if y := result[0]; y.IsFloat() {
			domain, outOfRange = b.And(b.IsNaN(y.Term), b.Not(anyNaN)), b.And(b.Is(y.Term, smt.Inf), finite)
		} else if x := s.Args[0][0].Term; name == "ilogb" {
			domain, outOfRange = b.Not(b.Is(x, smt.Normal|smt.Subnormal)), b.False
		} else {
			// C leaves it to the library whether lround and its kin report a result that does not fit.
			fits := b.FitsInt(b.Round(x, softfloat.NearestAway), y.Type.Bits, true)
			domain, outOfRange = b.And(b.Not(fits), s.Unmodelled("whether "+name+" sets errno")), b.False
		}
		if mayUnderflow(name) {
			tiny := b.Is(result[0].Term, smt.Zero)
			if name == "nextafter" {
				tiny = b.And(b.Is(result[0].Term, smt.Zero|smt.Subnormal), b.Not(b.FEqual(s.Args[0][0].Term, s.Args[1][0].Term)))
			}
			lost := b.And(finite, tiny, b.Not(b.Is(s.Args[0][0].Term, smt.Zero)))
			if lost != b.False {
				outOfRange = b.Or(outOfRange, b.And(lost, b.Not(supposingOfErrno(s, "an underflow does not set errno"))))
			}
		}
		poison := s.AnyPoison(slices.Concat(s.Args...))
		if result[0].Poison != poison {
			poison = b.Or(poison, b.And(result[0].Poison, supposingOfErrno(s, "errno does not matter where nnan or ninf makes a result poison")))
		}
		code := s.Integer(b.Ite(domain, b.Int(core.DomainError, core.ErrnoBits), b.Int(core.RangeError, core.ErrnoBits)))
		writeErrno(s, tag, b.And(b.Not(poison), b.Or(domain, outOfRange)), s.PoisonIf(code, poison))
		return result
	}
}

func mayUnderflow(name string) bool {
	return slices.Contains([]string{"exp", "exp2", "exp10", "pow", "ldexp", "scalbn", "scalbln", "nextafter", "atan2"}, name)
}

// settersOfErrno names the functions of libm that f calls, and that may set errno.
func settersOfErrno(f *ir.Function) (names []string) {
	for _, g := range scan.Reached(f) {
		for in := range g.Instructions() {
			if isSetter(in) {
				names = append(names, scan.CalleeName(in))
			}
		}
	}
	slices.Sort(names)
	return names
}

func isSetter(in *ir.Instr) bool {
	name := MathFunction(in)
	return name != "" && !NeverFails(name) && !scan.IsIntrinsic(scan.CalleeName(in)) && allowsErrno(in)
}

// MaySetErrno reports whether an instruction calls a function of libm that may, or a body that does.
func MaySetErrno(in *ir.Instr) bool {
	return isSetter(in) || in.Call != nil && in.Call.Callee.Func != nil && scan.IsInlined(in.Call.Callee.Func) && settersOfErrno(in.Call.Callee.Func) != nil
}

// changesSetters reports whether the two sides differ in their calls that may set errno.
func changesSetters(w *core.World) bool {
	c := callsOf(w)
	if !c.settersCompared {
		target := w.Pair[len(w.Pair)-1]
		isVariant := func(in *ir.Instr) bool {
			return in.Call != nil && in.Call.Callee.Func != nil && VariantOf(w, in) != nil
		}
		// A vector loop sets no errno, though its remainder keeps the call.
		vectorizes := scan.Reaches(target, isVariant) && !scan.Reaches(w.Source, isVariant)
		c.settersCompared, c.settersDiffer = true, vectorizes || !slices.Equal(settersOfErrno(w.Source), settersOfErrno(target))
	}
	return c.settersDiffer
}

// supposingOfErrno offers an assumption only to a pair that may need it.
func supposingOfErrno(s *core.Site, assumption string) *smt.Term {
	if changesSetters(s.World) {
		return s.Supposing(assumption)
	}
	return s.Unmodelled("whether " + assumption)
}

// NeverFails reports whether a function leaves errno alone.
func NeverFails(name string) bool {
	switch name {
	case "fabs", "copysign", "floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint", "frexp", "modf",
		"atan", "tanh", "asinh", "cbrt", "erf":
		return true
	}
	return hasAnyPrefix(name, "fmin", "fmax")
}

// MayWriteErrno reports whether the attributes of a call and of its callee allow that.
func MayWriteErrno(s *core.Site) bool { return allowsErrno(s.In) }

func allowsErrno(in *ir.Instr) bool {
	return attr.EffectsOf(slices.Concat(in.Call.Attrs, in.Call.Callee.Func.Attrs))[attr.ErrnoMemory]&attr.Writes != 0
}

// mayPretend reports whether a call that is marked as not writing errno may be taken to write it.
// It was compiled with no regard to errno, and LLVM replaces such a call by one that lacks the mark.
func mayPretend(s *core.Site) bool {
	return s.Side == core.Source && changesSetters(s.World) && settersOfErrno(s.Pair[len(s.Pair)-1]) != nil
}

// writeErrno sets errno where a call fails or its code is poison.
func writeErrno(s *core.Site, tag core.Key, fails *smt.Term, code val.Lane) {
	b := s.B
	written := b.And(s.Reached, b.Or(fails, code.Poison))
	if MayWriteErrno(s) {
		// Poison may stand for an argument on which the call fails.
		s.Touches(attr.ErrnoMemory, attr.Writes, func() *smt.Term { return b.Or(fails, code.Poison) })
		if b.And(s.Reached, fails) != b.False {
			keepErrnoApart(s)
		}
	} else {
		choice := s.Record(&core.Choice{Kind: core.Errno, Instr: s.In, Index: -1, Key: tag}, smt.Bool, core.SourceChoice)
		written = b.And(written, s.Supposing("a call that is marked as not setting errno may set it"), choice.Var)
	}
	s.Status.Errno = s.Choose(written, code, s.ErrnoOf(s.Status))
}

// keepErrnoApart deals with the accesses that could reach errno, which is no part of memory here.
func keepErrnoApart(s *core.Site) {
	if callsOf(s.World).errnoIsApart {
		return
	}
	callsOf(s.World).errnoIsApart = true
	mayReachErrno := func(in *ir.Instr) bool {
		if in.Op != "load" && in.Op != "store" {
			return false
		}
		t, pointer := in.Type, in.Args[len(in.Args)-1]
		if in.Op == "store" {
			t = in.Args[0].Type
		}
		return t.Equal(cInt(s.Fn.Module.Triple)) && pointer.Kind != ir.GlobalRef && (pointer.Def == nil || pointer.Def.Op != "alloca")
	}
	for _, f := range s.Pair {
		if namesErrno(f) {
			unsupported.Raise("an access to errno beside a call that may set it")
		}
		if scan.Reaches(f, mayReachErrno) {
			s.Provided(core.ErrnoIsApart)
		}
	}
}

// namesErrno reports whether f, or anything that it refers to, has a symbol that may be errno or give its address.
func namesErrno(f *ir.Function) bool {
	functions, globals := f.Dependencies()
	return slices.ContainsFunc(functions, func(g *ir.Function) bool {
		return g.Ret.Kind == ir.PointerType && (strings.Contains(g.Name, "errno") || g.Name == "__error")
	}) || slices.ContainsFunc(globals, func(g *ir.Global) bool {
		return g.Name == "errno" || g.Init == nil && strings.Contains(g.Name, "errno")
	})
}
