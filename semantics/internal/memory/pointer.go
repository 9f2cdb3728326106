package memory

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/ops"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A pointer is an object and an offset into it. Its address is the object's base plus the offset.

func init() {
	toInteger := lanewise(func(s *Site, x []val.Lane) val.Lane {
		s.Capture(s.In.Args[0], x[0], byAddress)
		s.Escape(x[0], s.B.True)
		n := s.Integer(s.B.ZExt(s.address(x[0]), s.In.Type.Scalar().Bits))
		n.BasedOn = x[0].Object
		return n
	})
	core.Define(core.Family{
		"getelementptr": {Run: lanewise(elementPointer)},
		"icmp": {Run: core.Lanewise(func(s *core.Site, v []val.Lane) val.Lane {
			x, y := v[0].Term, v[1].Term
			if v[0].Object != nil {
				x, y = At(s).compared(v[0], v[1])
			}
			return ops.CompareIntegers(s, x, y)
		})},
		"ptrtoint":  {Run: toInteger},
		"ptrtoaddr": {Run: toInteger},
		"inttoptr": {Run: lanewise(func(s *Site, x []val.Lane) val.Lane {
			t := s.In.Type.Scalar()
			return s.pointerAt(t, s.B.ZExt(x[0].Term, s.PointerBits(t)), x[0].BasedOn)
		})},
		"addrspacecast": {Run: lanewise(func(s *Site, x []val.Lane) val.Lane {
			b, p := s.B, x[0]
			p.Type = s.In.Type.Scalar()
			// Where null goes is the target's business.
			name := fmt.Sprintf("addrspacecast of null from %d to %d", x[0].Type.AddrSpace, p.Type.AddrSpace)
			null := s.Apply(smt.Function{Name: name, Result: smt.BitVec(s.PointerBits(p.Type)), Marks: core.Input | core.Approximate}, p.Term)
			p.Term = b.Ite(s.SameObject(p.Object, s.ObjectID(0)), null, b.SExt(p.Term, null.Width()))
			return p
		})},
		"llvm.ptrmask": {Run: lanewise(func(s *Site, x []val.Lane) val.Lane {
			return s.pointerInto(x[0].Type, x[0].Object, s.B.And(s.address(x[0]), s.B.ZExt(x[1].Term, x[0].Term.Width())))
		})},
		"llvm.threadlocal.address": {Run: Operation(func(s *Site) val.Value { return s.Args[0] })},
	})
}

// checkPointer refuses to compute with a pointer that is more than an address.
func (w *Objects) checkPointer(t *ir.Type) {
	width := w.PointerBits(t)
	for _, f := range w.Pair {
		switch l := w.LayoutOf(f); {
		case l.PointerBits(t.AddrSpace) != width:
			unsupported.Raise("different sizes of %s in the data layouts", t)
		case width > val.OffsetBits || l.IndexBits(t.AddrSpace) != width:
			unsupported.Raise("type %s, which is wider than its offsets", t)
		}
	}
}

func (w *Objects) pointerTo(t *ir.Type, o *Object) val.Lane {
	p := w.NullPointer(t)
	p.Object = o.ID
	return p
}

// address returns the integer that a pointer compares as.
func (r *Run) address(p val.Lane) *smt.Term {
	r.checkPointer(p.Type)
	r.place(p)
	base := r.base(p.Type, p.Object)
	if p.Term.Op == smt.OpSub && p.Term.Args[1] == base {
		return p.Term.Args[0]
	}
	return r.B.Add(base, p.Term)
}

// compared returns two integers that compare as the pointers of an icmp do.
func (s *Site) compared(p, q val.Lane) (x, y *smt.Term) {
	b := s.B
	x, y = s.address(p), s.address(q)
	for i, operand := range []val.Lane{p, q} {
		if s.In.Args[1-i].Kind != ir.Zero {
			s.Capture(s.In.Args[i], operand, byAddress)
		} else {
			// LLVM lets null stand for any pointer that equals it.
			s.Doubt(b.And(s.Reached, b.Eq(x, y), b.Not(b.IsZero(operand.Object))), "a pointer into an object that equals null")
		}
	}
	if local := b.Or(s.isKind(p.Object, LocalObject), s.isKind(q.Object, LocalObject)); local != b.False && !s.Has(ir.SameSign) && (s.In.Pred == "eq" || s.In.Pred == "ne") {
		// This follows from where objects lie, but would be slow to find out.
		one := b.Int(1, val.OffsetBits)
		apart := b.And(s.within(p, one), s.within(q, one), b.Not(s.mayOverlap(p.Object, q.Object)))
		return b.Ite(s.SameObject(p.Object, q.Object), b.Eq(p.Term, q.Term), b.And(b.Not(apart), b.Eq(x, y))), b.True
	}
	return x, y
}

// pointerInto returns the pointer into an object that has that address.
func (w *Objects) pointerInto(t *ir.Type, object, address *smt.Term) val.Lane {
	w.checkPointer(t)
	base := w.base(t, object)
	p := val.Lane{Type: t, Term: w.B.Sub(address, base), Poison: w.B.False, Object: object}
	if i := slices.Index(address.Args, base); address.Op == smt.OpAdd && i >= 0 {
		p.Term = address.Args[1-i]
	}
	return p
}

// pointerAt makes a pointer of an integer. As the LangRef says, it is based on the pointer that the
// integer came from, if origin knows of one. Otherwise its object is whichever lies there.
func (w *Objects) pointerAt(t *ir.Type, address, origin *smt.Term) val.Lane {
	b := w.B
	if address.Op == smt.OpIte && origin != nil && origin.Op == smt.OpIte && origin.Args[0] == address.Args[0] && address.Args[1].Op != smt.OpIte {
		// Each arm gets its own terms back.
		return w.Choose(address.Args[0], w.pointerAt(t, address.Args[1], origin.Args[1]), w.pointerAt(t, address.Args[2], origin.Args[2]))
	}
	f := smt.Function{Name: "the object that an integer points into", Result: smt.BitVec(val.SharedBits), Marks: core.Input | core.Approximate}
	object := b.Ite(b.IsZero(address), w.ObjectID(0), b.ZExt(w.Apply(f, b.ZExt(address, val.OffsetBits)), val.ObjectBits))
	if origin != nil {
		object = b.Ite(w.SameObject(origin, w.ObjectID(val.NoObject)), object, origin)
	}
	return w.pointerInto(t, object, address)
}

// lowBits returns the bits of x that a power of two, which is at least 2, leaves as remainder.
func lowBits(b *smt.Builder, x *smt.Term, align int) *smt.Term {
	return b.Extract(x, 0, min(bits.TrailingZeros(uint(align)), x.Width()))
}

func (w *Objects) misaligned(p val.Lane, align int) *smt.Term {
	b := w.B
	if align <= 1 {
		return b.False
	}
	low := lowBits(b, p.Term, align)
	if o := w.objectOf(p.Object); o == nil || o.align < align {
		low = b.Add(lowBits(b, w.base(p.Type, p.Object), align), low)
	}
	return b.Not(b.IsZero(low))
}

// within holds where the bytes from a pointer on lie in its object, dead or alive.
func (r *Run) within(p val.Lane, bytes *smt.Term) *smt.Term {
	r.checkPointer(p.Type)
	b, offset := r.B, r.B.SExt(p.Term, val.OffsetBits)
	return b.And(b.Not(b.TopBit(offset)), b.Not(b.TopBit(bytes)), b.ULessEq(b.Add(offset, bytes), r.objectSize(p)))
}

// hasConstant reports whether x is a sum with a constant. Offsets keep that at their root, where
// two places on one base can be told apart at a glance.
func hasConstant(x *smt.Term) bool { return x.Op == smt.OpAdd && x.Args[1].IsConst() }

func addOffsets(b *smt.Builder, x, y *smt.Term) *smt.Term {
	switch {
	case hasConstant(x):
		return b.Add(addOffsets(b, x.Args[0], y), x.Args[1])
	case hasConstant(y):
		return b.Add(b.Add(x, y.Args[0]), y.Args[1])
	}
	return b.Add(x, y)
}

// scaled returns n times a size.
func scaled(b *smt.Builder, n *smt.Term, size int) *smt.Term {
	if hasConstant(n) {
		return b.Add(scaled(b, n.Args[0], size), scaled(b, n.Args[1], size))
	}
	if shift := bits.TrailingZeros(uint(size)); size == 1<<shift && shift > 0 && shift < n.Width() {
		return b.Concat(b.Extract(n, 0, n.Width()-shift), b.Int(0, shift))
	}
	return b.Mul(n, b.Int(int64(size), n.Width()))
}

// scalesWithin holds where an index of any width, times a size, is a signed or unsigned offset.
func scalesWithin(b *smt.Builder, index *smt.Term, size, width int, signed bool) *smt.Term {
	n := b.SExt(index, max(index.Width(), width))
	limit := new(big.Int).Lsh(big.NewInt(1), uint(width-val.Btoi(signed)))
	over := func(x *big.Int) *smt.Term {
		return b.BigInt(new(big.Int).Quo(x, big.NewInt(int64(max(size, 1)))), n.Width())
	}
	greatest := over(new(big.Int).Sub(limit, big.NewInt(1)))
	switch {
	case !signed:
		return b.ULessEq(n, greatest)
	case index.Width()+bits.Len(uint(size)) <= width:
		return b.True
	}
	return b.And(b.SLessEq(over(new(big.Int).Neg(limit)), n), b.SLessEq(n, greatest))
}

// elementSteps returns the offset that each index of a getelementptr adds, where one of the indices
// is not zero, and where computing them keeps the promises of the flags.
func (s *Site) elementSteps(indices []val.Lane, width int) (steps []*smt.Term, moves, kept *smt.Term) {
	b, t, layout := s.B, s.In.Elem, s.LayoutOf(s.Fn)
	moves, kept = b.False, b.True
	for i, index := range indices {
		moves = b.Or(moves, b.Not(b.IsZero(index.Term)))
		if i > 0 && t.Kind == ir.StructType {
			field := index.Term.Value.Small(len(t.Fields) - 1)
			steps, t = append(steps, b.Int(int64(s.elementOffset(layout, t, field)), width)), t.Fields[field]
			continue
		}
		if i > 0 {
			t = t.Elem
		}
		size := s.allocSize(layout, t)
		steps = append(steps, scaled(b, b.SExt(index.Term, width), size))
		if s.Has(ir.InBounds | ir.NUSW) {
			kept = b.And(kept, scalesWithin(b, index.Term, size, width, true))
		}
		if s.Has(ir.NUW) {
			kept = b.And(kept, scalesWithin(b, index.Term, size, width, false))
		}
	}
	return slices.DeleteFunc(steps, (*smt.Term).IsZero), moves, kept
}

func elementPointer(s *Site, x []val.Lane) val.Lane {
	if s.Has(ir.InRange) {
		unsupported.Raise("getelementptr with inrange")
	}
	b, p, width := s.B, x[0], x[0].Term.Width()
	s.checkPointer(p.Type)
	steps, moves, kept := s.elementSteps(x[1:], width)
	inBounds := func() *smt.Term { return s.within(p, b.Int(0, val.OffsetBits)) }
	if s.Has(ir.InBounds) {
		kept = b.And(kept, b.Implies(moves, inBounds()))
	}
	sum := b.Int(0, width)
	for _, step := range steps {
		before := p
		p.Term = addOffsets(b, p.Term, step)
		switch {
		case s.Has(ir.InBounds):
			// No object wraps round, so a step within one wraps only as an unsigned negative number.
			kept = b.And(kept, inBounds(), b.Not(b.And(b.Truth(s.Has(ir.NUW)), b.TopBit(step))))
		case s.Has(ir.NUSW | ir.NUW):
			carries := b.ULess(s.address(p), s.address(before))
			if s.Has(ir.NUSW) {
				kept = b.And(kept, b.Eq(carries, b.TopBit(step)), ops.Fits(b, (*smt.Builder).Add, sum, step, true, false))
			}
			kept = b.And(kept, b.Not(b.And(b.Truth(s.Has(ir.NUW)), carries)))
		}
		sum = b.Add(sum, step)
	}
	return s.PoisonIf(p, b.Not(kept))
}

// PointerAttribute applies an attribute or metadata about a pointer's value. It returns nil for others.
func (s *Site) PointerAttribute(v val.Value, name string, n uint64, what string) val.Value {
	b := s.B
	switch name {
	case "nonnull":
		return s.PoisonWhere(v, func(p val.Lane) *smt.Term { return b.IsZero(s.address(p)) })
	case "align":
		return s.PoisonWhere(v, func(p val.Lane) *smt.Term { return s.misaligned(p, int(n)) })
	case "dereferenceable", "dereferenceable_or_null":
		s.RequireDefined(v, what+", which is dereferenceable,")
		for _, p := range v {
			bad := b.Not(b.And(s.within(p, b.Const(smt.BitVec(val.OffsetBits), smt.Uint(n))), b.Not(s.diesBy(p.Object, s.Position))))
			if name != "dereferenceable" {
				bad = b.And(bad, b.Not(b.IsZero(s.address(p))))
			}
			s.Fault(b.And(b.Truth(n > 0), bad), fault.NotDereferenceable, what)
		}
		return v
	}
	return nil
}
