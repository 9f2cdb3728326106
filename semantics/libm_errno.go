package semantics

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// settingErrno returns a libm function's operation with its effect on errno: EDOM for a NaN out of
// numbers, and ERANGE for an infinity out of finite ones.
func settingErrno(name string) operation {
	op := valueOfLibm(name)
	return func(s *site) Value {
		b, result, tag := s.B, op(s), s.tag()
		if prototype(name)[0] == 'I' && name != "ilogb" || neverFails(name) {
			return result
		}
		anyNaN, finite := b.False, b.True
		for i, arg := range s.args {
			if x := arg[0]; x.IsFloat() {
				onlyDirection := b.Truth(name == "nextafter" && i == 1)
				anyNaN, finite = b.Or(anyNaN, b.IsNaN(x.Term)), b.And(finite, b.Or(onlyDirection, b.Is(x.Term, smt.Finite)))
			}
		}
		var domain, outOfRange *smt.Term
		if y := result[0]; y.IsFloat() {
			domain, outOfRange = b.And(b.IsNaN(y.Term), b.Not(anyNaN)), b.And(b.Is(y.Term, smt.Inf), finite)
		} else {
			domain, outOfRange = b.Not(b.Is(s.args[0][0].Term, smt.Normal|smt.Subnormal)), b.False
		}
		if name == "pow" {
			outOfRange = b.And(outOfRange, b.Not(s.losesRangeError(s.args[0][0].Term, s.args[1][0].Term)))
		}
		fails := b.And(b.Not(result[0].Poison), b.Or(domain, outOfRange))
		code := s.poisonIf(s.integer(b.Ite(domain, b.Int(domainError, errnoBits), b.Int(rangeError, errnoBits))), result[0].Poison)
		s.writeErrno(tag, fails, code)
		return result
	}
}

// losesRangeError holds where pow(x, 2) or pow(x, -1) can be out of range. LLVM makes them a product
// and a quotient, whatever becomes of errno.
func (w *World) losesRangeError(x, y *smt.Term) *smt.Term {
	b := w.B
	square := b.And(b.Eq(y, w.literal(y, "2")), b.FLess(w.literal(x, "1e19"), b.FAbs(x)))
	return b.Or(square, b.And(b.Eq(y, w.literal(y, "-1")), b.Is(x, smt.Zero|smt.Subnormal)))
}

func neverFails(name string) bool {
	switch name {
	case "fabs", "copysign", "floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint", "frexp", "modf",
		"atan", "atan2", "tanh", "asinh", "cbrt", "erf":
		return true
	}
	return hasAnyPrefix(name, "fmin", "fmax")
}

// mayWriteErrno reports whether the attributes of a call and of its callee allow that.
func (s *site) mayWriteErrno() bool {
	return effectsOf(slices.Concat(s.in.Call.Attrs, s.in.Call.Callee.Func.Attrs))[errnoMemory]&writes != 0
}

// writeErrno sets errno where a call fails or its code is poison. A call whose attributes rule that
// out was compiled with no regard to errno: in the source it may still write, since LLVM replaces
// it by one that does.
func (s *site) writeErrno(tag key, fails *smt.Term, code Lane) {
	b := s.B
	written := b.And(s.reached, b.Or(fails, code.Poison))
	switch {
	case s.mayWriteErrno():
		s.touches(errnoMemory, writes, func() *smt.Term { return fails })
		if b.And(s.reached, fails) != b.False {
			s.keepErrnoApart()
		}
	case s.Side == Target:
		return
	default:
		once, _ := s.marks()
		written = b.And(written, s.record(&Choice{Kind: Errno, Instr: s.in, Index: -1, key: tag}, smt.Bool, once).Var)
	}
	s.status.errno = s.choose(written, code, s.errnoOf(s.status))
}

// keepErrnoApart deals with the accesses that could reach errno, which is no part of memory here.
func (s *site) keepErrnoApart() {
	if s.errnoIsApart {
		return
	}
	s.errnoIsApart = true
	namesErrno := func(in *ir.Instr) bool {
		return slices.Contains([]string{"__errno_location", "__error", "__errno", "_errno"}, calleeName(in)) ||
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
		return t.Equal(cInt(s.fn.Module.Triple)) && pointer.Kind != ir.GlobalRef && (pointer.Def == nil || pointer.Def.Op != "alloca")
	}
	for _, f := range append(s.pair[:len(s.pair):len(s.pair)], s.fn) {
		if hasInstr(f, namesErrno) {
			unsupported("an access to errno beside a call that may set it")
		}
		if hasInstr(f, mayReachErrno) {
			s.provided("no pointer to an int points to errno")
		}
	}
}
