package memory

import (
	"slices"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// These intrinsics move many bytes.
func init() {
	core.Define(core.Family{
		"llvm.memcpy":        {Run: Operation(copyBytes(false)), Type: "v:ppn1"},
		"llvm.memcpy.inline": {Run: Operation(copyBytes(false)), Type: "v:ppn1"},
		"llvm.memmove":       {Run: Operation(copyBytes(true)), Type: "v:ppn1"},
		"llvm.memset":        {Run: Operation(setBytes), Type: "v:pyn1"},
		"llvm.memset.inline": {Run: Operation(setBytes), Type: "v:pyn1"},
	})
}

func argumentAlignment(call *ir.Instr, i int) int {
	if a := call.Call.ArgAttrs[i].Get("align"); a != nil {
		return int(a.Int)
	}
	return 1
}

// span checks the bytes that pointer operand i of memcpy or memset covers. If there are none, the
// pointer may be anything.
func (s *Site) span(i int, length *smt.Term, mode attr.AccessMode) Place {
	some := s.B.Not(s.B.IsZero(length))
	p, align := s.DefinedWhere(some, s.Args[i][0], "the pointer"), argumentAlignment(s.In, i)
	s.KeepCallPromises(i, mode, some)
	return s.check(Access{Operand: s.In.Args[i], Pointer: p, Bytes: length, align: align, Mode: mode, When: some})
}

func (s *Site) transferLength() *smt.Term {
	if len(s.Args) != 4 || s.Immediate(3) != 0 {
		unsupported.Raise("a volatile or outdated @%s", scan.CalleeName(s.In))
	}
	b, n := s.B, s.DefinedWhere(s.B.True, s.Args[2][0], "the length").Term
	if n.Width() > val.OffsetBits {
		s.Fault(b.Not(b.IsZero(b.Extract(n, val.OffsetBits, n.Width()-val.OffsetBits))), fault.OutsideObject)
	}
	return b.ZExt(n, val.OffsetBits)
}

func copyBytes(mayOverlap bool) func(*Site) val.Value {
	return func(s *Site) val.Value {
		b, length := s.B, s.transferLength()
		from, to := s.span(1, length, attr.Reads), s.span(0, length, attr.Writes)
		if !mayOverlap {
			s.Fault(b.And(b.Or(s.covers(to, length, from), s.covers(from, length, to)), b.Not(s.equals(s.distance(to, from))(0))), fault.OverlappingCopy)
		}
		s.fill(s.In.Args[0].Ref(), to, length, b.True, s.copyOf(from, to, length))
		return nil
	}
}

// copyOf returns the contents that some bytes have now, for another place.
func (s *Site) copyOf(from, to Place, length *smt.Term) *contents {
	before, dead, races := s.Memory, s.IsDead(s.State, from.Object), s.races()
	read := func(r *reading, at Place, t *ir.Type) val.Lane {
		// The promises of a load say nothing of where its bytes were before.
		defer func(own view) { r.view = own }(r.view)
		r.tags, r.copied = tags{}, true
		origin := r.moved(from, r.distance(to, at), min(at.align, to.align))
		origin.align = max(origin.align, r.granule)
		return r.PoisonIf(r.lane(before, origin, t), r.B.Or(dead, races(origin, r.storeSize(t))))
	}
	return &contents{read, func(r *reading) *smt.Term {
		if size, ok := smallSize(length); ok && size <= maxListedCells*int64(r.granule) {
			all := r.version(nil)
			for i := int64(0); i < size; i += int64(r.granule) {
				// A load spreads the poison of one byte, and a copy does not.
				for _, r.bytewise = range []bool{true, false}[val.Btoi(r.granule == 1 || r.NoPoisonInputs):] {
					all = r.digest("a copy", all, r.versionOfLane(read(r, to.plus(i), ir.IntOf(8*r.granule))))
				}
			}
			return all
		}
		// What is copied from a local may be undef, which no two runs are known to share.
		all := r.B.Ite(r.isKind(from.Object, LocalObject, heapObject), r.unwritten(from, ir.IntOf(versionBits)).Term, r.version(nil))
		for _, way := range r.regionsOf(from.Object) {
			all = r.digest("a long copy", all, r.version(before.get(way.key).history), from.Object, r.Offset(from), dead)
		}
		return all
	}}
}

func setBytes(s *Site) val.Value {
	length := s.transferLength()
	name, start, filler := s.In.Args[0].Ref(), s.span(0, length, attr.Writes), s.Args[1][0]
	const fewGranules = 16
	size, isSmall := smallSize(length)
	if !isSmall || size > fewGranules*int64(s.granule) || size%int64(s.granule) != 0 || !filler.Term.IsConst() || !filler.Poison.IsConst() {
		s.fill(name, start, length, s.B.True, filled(filler))
		return nil
	}
	// It leaves the same memory, term for term, as the stores that it may have been made of.
	x := s.fromPieces(slices.Repeat([]val.Lane{filler}, s.granule), ir.IntOf(8*s.granule))
	for i := int64(0); i < size; i += int64(s.granule) {
		s.record(write{start: start.plus(i), length: s.bytes(int64(s.granule)), lane: x, tags: s.tagsHere(), reached: s.Reached, name: name}, s.B.True)
	}
	return nil
}

func filled(filler val.Lane) *contents {
	read := func(r *reading, _ Place, t *ir.Type) val.Lane {
		bytes := make([]val.Lane, r.storeSize(t))
		for i := range bytes {
			bytes[i] = r.Rename(val.Value{filler}, r.next(), false)[0]
		}
		return r.fromPieces(bytes, t)
	}
	return &contents{read, func(r *reading) *smt.Term { return r.digest("a fill", r.versionOfLane(filler)) }}
}
