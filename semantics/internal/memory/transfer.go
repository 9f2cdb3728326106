package memory

import (
	"slices"
	"strings"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// These intrinsics move many bytes or lanes.
func init() {
	core.Define(core.Family{
		"llvm.memcpy":         {Run: Operation(copyBytes(false)), Type: "v:ppn1"},
		"llvm.memcpy.inline":  {Run: Operation(copyBytes(false)), Type: "v:ppn1"},
		"llvm.memmove":        {Run: Operation(copyBytes(true)), Type: "v:ppn1"},
		"llvm.memset":         {Run: Operation(setBytes), Type: "v:pyn1"},
		"llvm.memset.inline":  {Run: Operation(setBytes), Type: "v:pyn1"},
		"llvm.masked.load":    {Run: Operation(maskedLoad)},
		"llvm.masked.gather":  {Run: Operation(maskedLoad)},
		"llvm.masked.store":   {Run: Operation(maskedStore)},
		"llvm.masked.scatter": {Run: Operation(maskedStore)},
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
	s.check(Access{s.In.Args[i], p, length, align, mode, some})
	return s.placeOf(p, align)
}

func (s *Site) transferLength() *smt.Term {
	if len(s.Args) != 4 || s.Immediate(3) != 0 {
		unsupported.Raise("a volatile or outdated @%s", scan.CalleeName(s.In))
	}
	return s.B.ZExt(s.DefinedWhere(s.B.True, s.Args[2][0], "the length").Term, val.OffsetBits)
}

func copyBytes(mayOverlap bool) func(*Site) val.Value {
	return func(s *Site) val.Value {
		b, length, before := s.B, s.transferLength(), s.Memory
		to, from := s.span(0, length, attr.Writes), s.span(1, length, attr.Reads)
		if !mayOverlap {
			s.Fault(b.And(b.Or(s.covers(to, length, from), s.covers(from, length, to)), b.Ne(to.Offset, from.Offset)), fault.OverlappingCopy)
		}
		dead := s.IsDead(s.State, from.Object)
		s.rewrite(s.In.Args[0], to, length, b.True, func(r *Reading, at Place) val.Lane {
			origin := Place{from.Object, b.Add(from.Offset, b.Sub(at.Offset, to.Offset)), r.granule}
			return r.PoisonIf(r.lane(before, origin, r.cellType()), dead)
		})
		return nil
	}
}

func setBytes(s *Site) val.Value {
	length, filler := s.transferLength(), s.Args[1]
	s.rewrite(s.In.Args[0], s.span(0, length, attr.Writes), length, s.B.True, func(r *Reading, _ Place) val.Lane {
		bytes := make([]val.Lane, r.granule)
		for i := range bytes {
			bytes[i] = r.Rename(filler, r.next(), false)[0]
		}
		return r.fromPieces(bytes, r.cellType())
	})
	return nil
}

// A maskedForm says where a masked access has its operands. Before LLVM 22 one was the alignment.
type maskedForm struct {
	vector               *ir.Type
	pointer, mask, align int
}

func maskedFormOf(in *ir.Instr) (form maskedForm, ok bool) {
	form.vector = in.Type
	if in.Type.Kind == ir.VoidType && len(in.Args) > 0 {
		form.vector, form.pointer = in.Args[0].Type, 1
	}
	if len(in.Args) < 3 || form.vector.Kind != ir.VectorType || in.Args[form.pointer].Type.Scalar().Kind != ir.PointerType {
		return form, false
	}
	form.mask, form.align = form.pointer+1, argumentAlignment(in, form.pointer)
	if old := in.Args[form.mask]; len(in.Args) == 4 && old.Kind == ir.Scalar {
		form.mask, form.align = form.mask+1, max(int(old.Bits.Uint64()), 1)
	}
	mask := in.Args[form.mask].Type
	return form, mask.Kind == ir.VectorType && mask.Len == form.vector.Len && form.align&(form.align-1) == 0
}

// eachActive calls visit for each lane of a masked access, with where its bit of the mask is set.
func (s *Site) eachActive(mode attr.AccessMode, visit func(i int, operand *ir.Value, p val.Lane, t *ir.Type, align int, active *smt.Term)) {
	form, ok := maskedFormOf(s.In)
	if !ok {
		unsupported.Raise("@%s with these operands", scan.CalleeName(s.In))
	}
	b, pointers, contiguous := s.B, s.Args[form.pointer], !strings.Contains(scan.CalleeName(s.In), "gather") && !strings.Contains(scan.CalleeName(s.In), "scatter")
	offsets, _ := s.laneOffsets(form.vector)
	for i, bit := range s.Args[form.mask] {
		// The LangRef does not say what a mask of poison does.
		s.Fault(b.And(bit.Poison, s.Unmodelled("a mask that is poison")), fault.Poison, "the mask")
		bit = s.Rename(val.Value{bit}, s.Tag(), true)[0]
		active := b.Ite(bit.Poison, s.Unmodelled("the bit of a mask that is poison"), bit.Term)
		p, align := s.DefinedWhere(active, pointers[min(i, len(pointers)-1)], "the pointer"), form.align
		if contiguous {
			s.Fault(b.And(active, s.misaligned(p, align)), fault.Misaligned)
			p.Term, align = b.Add(p.Term, b.Int(int64(offsets[i]), p.Term.Width())), s.plus(s.placeOf(p, align), offsets[i]).align
		}
		s.KeepCallPromises(form.pointer, mode, active)
		visit(i, s.In.Args[form.pointer], p, form.vector.Elem, align, active)
	}
}

func maskedLoad(s *Site) val.Value {
	v := slices.Clone(s.Args[len(s.Args)-1])
	s.eachActive(attr.Reads, func(i int, operand *ir.Value, p val.Lane, t *ir.Type, align int, active *smt.Term) {
		v[i] = s.Choose(active, s.load(operand, p, t, align, active)[0], v[i])
	})
	return s.Flagged(v)
}

func maskedStore(s *Site) val.Value {
	s.publish(0)
	s.eachActive(attr.Writes, func(i int, operand *ir.Value, p val.Lane, t *ir.Type, align int, active *smt.Term) {
		s.Store(operand, p, t, s.Args[0][i:i+1], align, active)
	})
	return nil
}
