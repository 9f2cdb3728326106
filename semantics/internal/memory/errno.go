package memory

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// errno is kept apart from memory, but a pointer may lead to it. As in LLVM, it is an object of the
// size of an int, which the functions neither name nor make.

// ReachesErrno holds where a pointer may lead to an errno that libm has set.
func (s *Site) ReachesErrno(p val.Lane) *smt.Term {
	b, errno := s.B, s.ErrnoOf(s.Status)
	isSet := b.Or(errno.Poison, b.Not(b.IsZero(errno.Term)))
	if isSet == b.False {
		return isSet
	}
	return b.And(isSet, s.MayBeErrno(p))
}

// MayBeErrno holds where a pointer's object may be errno.
func (s *Site) MayBeErrno(p val.Lane) *smt.Term {
	b := s.B
	unknown := s.ByObject(p.Object, func(*Object) *smt.Term { return b.False }, b.Not(b.IsZero(p.Object)))
	if unknown == b.False || slices.Contains(s.Provisos, core.ErrnoIsApart) {
		return b.False
	}
	fits := b.ULessEq(s.objectSize(p), s.bytes(core.ErrnoBits/8))
	return b.And(unknown, fits, s.Unmodelled("whether a pointer leads to errno", p.Object), b.Not(s.Supposing(core.ErrnoIsApart)))
}

// accessesErrno is ReachesErrno for an access whose size and type may rule that out.
func (s *Site) accessesErrno(p val.Lane, bytes *smt.Term) *smt.Term {
	if n, known := smallSize(bytes); s.Status.Errno.Term == nil || known && n > core.ErrnoBits/8 {
		return s.B.False
	}
	if tag := metadataOf(s.In, "tbaa"); tag != nil && !FitsErrno(tag) {
		return s.B.False
	}
	return s.ReachesErrno(p)
}

// FitsErrno reports whether a !tbaa tag is one that C allows an access to errno.
func FitsErrno(tag *ir.Node) bool {
	name := tagOf(tag).base.Operand(0).Spelling()
	return strings.Contains(name, `"int"`) || strings.Contains(name, "char")
}

// HandOverErrno forgets errno where memory or a callee has taken its value over.
func (s *Site) HandOverErrno(cond *smt.Term) {
	if cond != s.B.False {
		s.Status = s.ForgetStatus(s.B.And(s.Reached, cond), s.B.False)
	}
}

// keepErrnoInOrder ties a write, or the read of a copy, to its place among the calls that set errno.
func (s *Site) keepErrnoInOrder(a Access) {
	if a.Mode == attr.Writes || s.In.Call != nil {
		s.HandOverErrno(s.B.And(a.When, s.accessesErrno(a.Pointer, a.Bytes)))
	}
}

// unlessErrno returns what a load finds in memory, or what it makes of errno.
func (s *Site) unlessErrno(p val.Lane, size int, held val.Value) val.Value {
	reads := s.accessesErrno(p, s.bytes(int64(size)))
	for lane := 0; reads != s.B.False && lane < len(held); lane++ {
		t := held[lane].Type
		held[lane] = s.Choose(reads, s.AnyLane(t, func(part int, sort smt.Sort) *smt.Term {
			f := smt.Function{Name: fmt.Sprint("a load of errno", core.Detail, t, lane, part), Result: sort, Marks: core.Input | core.Approximate}
			return s.Apply(f, s.Status.Errno.Term, p.Term)
		}), held[lane])
	}
	return held
}
