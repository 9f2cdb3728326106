package libm

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// settingErrno returns a libm function's operation with its effect on errno: EDOM for a NaN out of
// numbers, and ERANGE for an infinity out of finite ones.
func settingErrno(name string) core.Operation {
	op := valueOfLibm(name)
	return func(s *core.Site) val.Value {
		b, result, tag := s.B, op(s), s.Tag()
		if Prototype(name)[0] == 'I' && name != "ilogb" || NeverFails(name) {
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
		} else {
			domain, outOfRange = b.Not(b.Is(s.Args[0][0].Term, smt.Normal|smt.Subnormal)), b.False
		}
		if name == "pow" {
			outOfRange = b.And(outOfRange, b.Not(LosesRangeError(s.World, s.Args[0][0].Term, s.Args[1][0].Term)))
		}
		fails := b.And(b.Not(result[0].Poison), b.Or(domain, outOfRange))
		code := s.PoisonIf(s.Integer(b.Ite(domain, b.Int(core.DomainError, core.ErrnoBits), b.Int(core.RangeError, core.ErrnoBits))), result[0].Poison)
		writeErrno(s, tag, fails, code)
		return result
	}
}

// LosesRangeError holds where pow(x, 2) or pow(x, -1) can be out of range. LLVM makes them a product
// and a quotient, whatever becomes of errno.
func LosesRangeError(w *core.World, x, y *smt.Term) *smt.Term {
	b := w.B
	square := b.And(b.Eq(y, w.Literal(y, "2")), b.FLess(w.Literal(x, "1e19"), b.FAbs(x)))
	return b.Or(square, b.And(b.Eq(y, w.Literal(y, "-1")), b.Is(x, smt.Zero|smt.Subnormal)))
}

func NeverFails(name string) bool {
	switch name {
	case "fabs", "copysign", "floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint", "frexp", "modf",
		"atan", "atan2", "tanh", "asinh", "cbrt", "erf":
		return true
	}
	return hasAnyPrefix(name, "fmin", "fmax")
}

// MayWriteErrno reports whether the attributes of a call and of its callee allow that.
func MayWriteErrno(s *core.Site) bool {
	return attr.EffectsOf(slices.Concat(s.In.Call.Attrs, s.In.Call.Callee.Func.Attrs))[attr.ErrnoMemory]&attr.Writes != 0
}

// writeErrno sets errno where a call fails or its code is poison. A call whose attributes rule that
// out was compiled with no regard to errno: in the source it may still write, since LLVM replaces
// it by one that does.
func writeErrno(s *core.Site, tag core.Key, fails *smt.Term, code val.Lane) {
	b := s.B
	written := b.And(s.Reached, b.Or(fails, code.Poison))
	switch {
	case MayWriteErrno(s):
		s.Touches(attr.ErrnoMemory, attr.Writes, func() *smt.Term { return fails })
		if b.And(s.Reached, fails) != b.False {
			keepErrnoApart(s)
		}
	case s.Side == core.Target:
		return
	default:
		once, _ := s.Marks()
		written = b.And(written, s.Record(&core.Choice{Kind: core.Errno, Instr: s.In, Index: -1, Key: tag}, smt.Bool, once).Var)
	}
	s.Status.Errno = s.Choose(written, code, s.ErrnoOf(s.Status))
}

// keepErrnoApart deals with the accesses that could reach errno, which is no part of memory here.
func keepErrnoApart(s *core.Site) {
	if callsOf(s.World).errnoIsApart {
		return
	}
	callsOf(s.World).errnoIsApart = true
	namesErrno := func(in *ir.Instr) bool {
		return slices.Contains([]string{"__errno_location", "__error", "__errno", "_errno"}, scan.CalleeName(in)) ||
			slices.ContainsFunc(in.Args, func(v *ir.Value) bool { return v.Kind == ir.GlobalRef && v.Global.Name == "errno" })
	}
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
	for _, f := range append(s.Pair[:len(s.Pair):len(s.Pair)], s.Fn) {
		if scan.HasInstr(f, namesErrno) {
			unsupported.Raise("an access to errno beside a call that may set it")
		}
		if scan.HasInstr(f, mayReachErrno) {
			s.Provided("no pointer to an int points to errno")
		}
	}
}
