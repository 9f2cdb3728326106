package semantics

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// transfers are the intrinsics that move many bytes or lanes.
func transfers() family {
	return family{
		"llvm.memcpy":         copyBytes(false),
		"llvm.memcpy.inline":  copyBytes(false),
		"llvm.memmove":        copyBytes(true),
		"llvm.memset":         setBytes,
		"llvm.memset.inline":  setBytes,
		"llvm.masked.load":    maskedLoad,
		"llvm.masked.gather":  maskedLoad,
		"llvm.masked.store":   maskedStore,
		"llvm.masked.scatter": maskedStore,
	}
}

func argumentAlignment(call *ir.Instr, i int) int {
	if a := call.Call.ArgAttrs[i].Get("align"); a != nil {
		return int(a.Int)
	}
	return 1
}

// span checks the bytes that pointer operand i of memcpy or memset covers. If there are none, the
// pointer may be anything.
func (s *site) span(i int, length *smt.Term, mode accessMode) place {
	some := s.B.Not(s.B.IsZero(length))
	p, align := s.definedWhere(some, s.args[i][0], "the pointer"), argumentAlignment(s.in, i)
	s.keepCallPromises(i, mode, some)
	s.check(access{s.in.Args[i], p, length, align, mode, some})
	return s.placeOf(p, align)
}

// definedWhere returns a lane that must not be poison or undef where cond holds.
func (s *site) definedWhere(cond *smt.Term, x Lane, what string) Lane {
	outer := s.reached
	s.reached = s.B.And(outer, cond)
	s.requireDefined(Value{x}, what)
	s.reached = outer
	return s.rename(Value{x}, s.tag(), true)[0]
}

func (s *site) transferLength() *smt.Term {
	if len(s.args) != 4 || s.immediate(3) != 0 {
		unsupported("a volatile or outdated @%s", calleeName(s.in))
	}
	return s.B.ZExt(s.definedWhere(s.B.True, s.args[2][0], "the length").Term, offsetBits)
}

func copyBytes(mayOverlap bool) operation {
	return func(s *site) Value {
		b, length, before := s.B, s.transferLength(), s.memory
		to, from := s.span(0, length, writes), s.span(1, length, reads)
		if !mayOverlap {
			s.fault(b.And(b.Or(s.covers(to, length, from), s.covers(from, length, to)), b.Ne(to.offset, from.offset)), "the copy overlaps its source")
		}
		dead := s.isDead(s.state, from.object)
		s.rewrite(s.in.Args[0], to, length, b.True, func(r *reading, at place) Lane {
			origin := place{from.object, b.Add(from.offset, b.Sub(at.offset, to.offset)), r.granule}
			return r.poisonIf(r.lane(before, origin, r.cellType()), dead)
		})
		return nil
	}
}

func setBytes(s *site) Value {
	length, filler := s.transferLength(), s.args[1]
	s.rewrite(s.in.Args[0], s.span(0, length, writes), length, s.B.True, func(r *reading, _ place) Lane {
		bytes := make([]Lane, r.granule)
		for i := range bytes {
			bytes[i] = r.rename(filler, r.next(), false)[0]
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
func (s *site) eachActive(mode accessMode, visit func(i int, operand *ir.Value, p Lane, t *ir.Type, align int, active *smt.Term)) {
	form, ok := maskedFormOf(s.in)
	if !ok {
		unsupported("@%s with these operands", calleeName(s.in))
	}
	b, pointers, contiguous := s.B, s.args[form.pointer], !strings.Contains(calleeName(s.in), "gather") && !strings.Contains(calleeName(s.in), "scatter")
	offsets, _ := s.laneOffsets(form.vector)
	for i, bit := range s.args[form.mask] {
		// The LangRef does not say what a mask of poison does.
		s.fault(b.And(bit.Poison, s.unmodelled("a mask that is poison")), "the mask is poison")
		bit = s.rename(Value{bit}, s.tag(), true)[0]
		active := b.Ite(bit.Poison, s.unmodelled("the bit of a mask that is poison"), bit.Term)
		p, align := s.definedWhere(active, pointers[min(i, len(pointers)-1)], "the pointer"), form.align
		if contiguous {
			s.fault(b.And(active, s.misaligned(p, align)), "the pointer is not aligned")
			p.Term, align = b.Add(p.Term, b.Int(int64(offsets[i]), p.Term.Width())), s.plus(s.placeOf(p, align), offsets[i]).align
		}
		s.keepCallPromises(form.pointer, mode, active)
		visit(i, s.in.Args[form.pointer], p, form.vector.Elem, align, active)
	}
}

func maskedLoad(s *site) Value {
	v := slices.Clone(s.args[len(s.args)-1])
	s.eachActive(reads, func(i int, operand *ir.Value, p Lane, t *ir.Type, align int, active *smt.Term) {
		v[i] = s.choose(active, s.load(operand, p, t, align, active)[0], v[i])
	})
	return s.flagged(v)
}

func maskedStore(s *site) Value {
	s.publish(0)
	s.eachActive(writes, func(i int, operand *ir.Value, p Lane, t *ir.Type, align int, active *smt.Term) {
		s.store(operand, p, t, s.args[0][i:i+1], align, active)
	})
	return nil
}
