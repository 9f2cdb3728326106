package memory

import (
	"cmp"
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

// These intrinsics access a vector lane by lane.
func init() {
	core.Define(core.Family{
		"llvm.masked.load":               {Run: Operation(maskedLoad)},
		"llvm.masked.gather":             {Run: Operation(maskedLoad)},
		"llvm.masked.expandload":         {Run: Operation(maskedLoad)},
		"llvm.masked.store":              {Run: Operation(maskedStore)},
		"llvm.masked.scatter":            {Run: Operation(maskedStore)},
		"llvm.masked.compressstore":      {Run: Operation(maskedStore)},
		"llvm.matrix.column.major.load":  {Run: Operation(loadMatrix)},
		"llvm.matrix.column.major.store": {Run: Operation(storeMatrix)},
	})
}

// stepped returns the pointer that lies n times size bytes further on.
func (w *Objects) stepped(p val.Lane, n *smt.Term, size int) val.Lane {
	width := p.Term.Width()
	p.Term = w.formOf(p.Term).plus(int64(size), w.formOf(w.B.ZExt(n, width)), width).term(w.B, width)
	return p
}

// A maskedForm says where a masked access has its operands. Before LLVM 22 one was the alignment.
type maskedForm struct {
	vector               *ir.Type
	pointer, mask, align int
}

func maskedFormOf(in *ir.Instr, layout *ir.Layout) (form maskedForm, ok bool) {
	form.vector = in.Type
	if in.Type.Kind == ir.VoidType && len(in.Args) > 0 {
		form.vector, form.pointer = in.Args[0].Type, 1
	}
	if len(in.Args) < 3 || form.vector.Kind != ir.VectorType || in.Args[form.pointer].Type.Scalar().Kind != ir.PointerType {
		return form, false
	}
	form.mask, form.align = form.pointer+1, argumentAlignment(in, form.pointer)
	if old := in.Args[form.mask]; len(in.Args) == 4 && old.Kind == ir.Scalar {
		form.mask, form.align = form.mask+1, cmp.Or(int(old.Bits.Uint64()), layout.Align(form.vector.Elem))
	}
	mask := in.Args[form.mask].Type
	return form, mask.Kind == ir.VectorType && mask.Len == form.vector.Len && form.align&(form.align-1) == 0
}

// eachActive calls visit for each lane of a masked access, with where its bit of the mask is set.
func (s *Site) eachActive(mode attr.AccessMode, visit func(i int, operand *ir.Value, p val.Lane, t *ir.Type, align int, active *smt.Term)) {
	form, ok := maskedFormOf(s.In, s.LayoutOf(s.Fn))
	if !ok {
		unsupported.Raise("@%s with these operands", scan.CalleeName(s.In))
	}
	b, pointers, name := s.B, s.Args[form.pointer], scan.CalleeName(s.In)
	packs := strings.Contains(name, "expandload") || strings.Contains(name, "compressstore")
	offsets, _ := s.laneOffsets(form.vector)
	width, size := pointers[0].Term.Width(), s.LayoutOf(s.Fn).AllocSize(form.vector.Elem)
	earlier := b.Int(0, width) // the active lanes so far
	for i, bit := range s.Args[form.mask] {
		// The LangRef does not say what a mask of poison does, but LLVM branches on it.
		s.Fault(bit.Poison, fault.Poison, "the mask")
		active := s.Rename(val.Value{bit}, s.Tag(), true)[0].Term
		p, align := s.DefinedWhere(active, pointers[min(i, len(pointers)-1)], "the pointer"), form.align
		if s.In.Args[form.pointer].Type.Kind == ir.PointerType {
			s.undefined(b.And(active, s.misaligned(p, align)), fault.Misaligned)
			if packs {
				p, align = s.stepped(p, earlier, size), min(align, size&-size)
				earlier = b.Add(earlier, b.ZExt(active, width))
			} else {
				p, align = s.stepped(p, b.Int(1, width), offsets[i]), s.placeOf(p, align).plus(int64(offsets[i])).align
			}
		}
		s.KeepCallPromises(form.pointer, mode, active)
		visit(i, s.In.Args[form.pointer], p, form.vector.Elem, align, active)
	}
}

func maskedLoad(s *Site) val.Value {
	v := slices.Clone(s.Args[len(s.Args)-1])
	s.eachActive(attr.Reads, func(i int, operand *ir.Value, p val.Lane, t *ir.Type, align int, active *smt.Term) {
		v[i] = s.Choose(active, s.Load(operand, p, t, align, active)[0], v[i])
	})
	return s.Flagged(v)
}

func maskedStore(s *Site) val.Value {
	s.Publish(0)
	s.eachActive(attr.Writes, func(i int, operand *ir.Value, p val.Lane, t *ir.Type, align int, active *smt.Term) {
		s.Store(operand, p, t, s.Args[0][i:i+1], align, active)
	})
	return nil
}

// matrixOf returns the type of the matrix that a call loads or stores, the position of its pointer,
// and the alignment of that.
func matrixOf(in *ir.Instr, layout *ir.Layout) (t *ir.Type, pointer, align int) {
	if t = in.Type; t.Kind == ir.VoidType && len(in.Args) > 0 {
		t, pointer = in.Args[0].Type, 1
	}
	if t.Kind != ir.VectorType || len(in.Args) != pointer+5 || in.Args[pointer].Type.Kind != ir.PointerType || in.Args[pointer+1].Type.Kind != ir.IntType {
		unsupported.Raise("@%s with these operands", scan.CalleeName(in))
	}
	if align = argumentAlignment(in, pointer); !in.Call.ArgAttrs[pointer].Has("align") {
		align = layout.Align(t.Elem)
	}
	return t, pointer, align
}

// eachColumn calls visit for each column of a matrix in memory, with its first lane.
func (s *Site) eachColumn(mode attr.AccessMode, visit func(first int, operand *ir.Value, p val.Lane, t *ir.Type, align int)) {
	t, pointer, align := matrixOf(s.In, s.LayoutOf(s.Fn))
	rows, columns := int(min(s.Immediate(pointer+3), val.MaxLanes)), int(min(s.Immediate(pointer+4), val.MaxLanes))
	if s.Immediate(pointer+2) != 0 || rows*columns != t.Len || t.Scalable {
		unsupported.Raise("a matrix in memory that is volatile, or whose stated shape does not fit its type")
	}
	b, p, size := s.B, s.PointerOperand(pointer), s.LayoutOf(s.Fn).AllocSize(t.Elem)
	stride := s.DefinedWhere(b.Truth(columns > 1), s.Args[pointer+1][0], "the stride").Term
	if short := b.ULess(stride, b.Int(int64(rows), stride.Width())); columns > 1 && short != b.False {
		s.Fault(b.And(short, s.Unmodelled("a stride that is less than the rows")), fault.Trespass, "the call", "has columns that overlap")
	}
	s.KeepCallPromises(pointer, mode, b.True)
	for c := range columns {
		visit(c*rows, s.In.Args[pointer], s.stepped(p, stride, c*size), ir.VectorOf(rows, t.Elem), align)
		align = min(align, size&-size)
	}
}

func loadMatrix(s *Site) (v val.Value) {
	s.eachColumn(attr.Reads, func(_ int, operand *ir.Value, p val.Lane, t *ir.Type, align int) {
		v = append(v, s.Load(operand, p, t, align, s.B.True)...)
	})
	return s.Flagged(v)
}

func storeMatrix(s *Site) val.Value {
	s.Publish(0)
	s.eachColumn(attr.Writes, func(first int, operand *ir.Value, p val.Lane, t *ir.Type, align int) {
		s.Store(operand, p, t, s.Args[0][first:first+t.Len], align, s.B.True)
	})
	return nil
}
