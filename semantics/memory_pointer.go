package semantics

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// A pointer is an object and an offset into it. Its address is the object's base plus the offset.

func pointers() family {
	toInteger := lanewise(func(s *site, x []Lane) Lane {
		s.capture(s.in.Args[0], x[0], byAddress)
		s.escape(x[0], s.B.True)
		n := s.integer(s.B.ZExt(s.address(x[0]), s.in.Type.Scalar().Bits))
		n.basedOn = x[0].Object
		return n
	})
	return family{
		"getelementptr": lanewise(elementPointer),
		"ptrtoint":      toInteger,
		"ptrtoaddr":     toInteger,
		"inttoptr": lanewise(func(s *site, x []Lane) Lane {
			t := s.in.Type.Scalar()
			return s.pointerAt(t, s.B.ZExt(x[0].Term, s.pointerBits(t)), x[0].basedOn)
		}),
		"addrspacecast": lanewise(func(s *site, x []Lane) Lane {
			b, p := s.B, x[0]
			p.Type = s.in.Type.Scalar()
			// Where null goes is the target's business.
			name := fmt.Sprintf("addrspacecast of null from %d to %d", x[0].Type.AddrSpace, p.Type.AddrSpace)
			null := s.apply(smt.Function{Name: name, Result: smt.BitVec(s.pointerBits(p.Type)), Marks: Input | Approximate}, p.Term)
			p.Term = b.Ite(s.sameObject(p.Object, s.objectID(0)), null, b.SExt(p.Term, null.Width()))
			return p
		}),
		"llvm.ptrmask": lanewise(func(s *site, x []Lane) Lane {
			return s.pointerInto(x[0].Type, x[0].Object, s.B.And(s.address(x[0]), s.B.ZExt(x[1].Term, x[0].Term.Width())))
		}),
		"llvm.threadlocal.address": func(s *site) Value { return s.args[0] },
	}
}

func (w *World) pointerBits(t *ir.Type) int { return w.layout.PointerBits(t.AddrSpace) }

// checkPointer refuses to compute with a pointer that is more than an address.
func (w *World) checkPointer(t *ir.Type) {
	width := w.pointerBits(t)
	for _, f := range w.pair {
		switch l := w.layoutOf(f); {
		case l.PointerBits(t.AddrSpace) != width:
			unsupported("different sizes of %s in the data layouts", t)
		case width > offsetBits || l.IndexBits(t.AddrSpace) != width:
			unsupported("type %s, which is wider than its offsets", t)
		}
	}
}

func (w *World) nullPointer(t *ir.Type) Lane {
	return Lane{Type: t, Term: w.B.Int(0, w.pointerBits(t)), Poison: w.B.False, Object: w.objectID(0)}
}

func (w *World) pointerTo(t *ir.Type, o *object) Lane {
	p := w.nullPointer(t)
	p.Object = o.id
	return p
}

func (w *World) anyPointer(t *ir.Type, part func(index int, s smt.Sort) *smt.Term) Lane {
	offset, object := part(0, smt.BitVec(w.pointerBits(t))), part(1, smt.BitVec(callerBits))
	return Lane{Type: t, Term: offset, Poison: w.B.False, Object: w.B.ZExt(object, objectBits)}
}

func (w *World) samePointer(x, y Lane) *smt.Term {
	return w.B.And(w.sameObject(x.Object, y.Object), w.B.Eq(x.Term, y.Term))
}

// address returns the integer that a pointer compares as.
func (r *Run) address(p Lane) *smt.Term {
	r.checkPointer(p.Type)
	r.place(p)
	base := r.base(p.Type, p.Object)
	if p.Term.Op == smt.OpSub && p.Term.Args[1] == base {
		return p.Term.Args[0]
	}
	return r.B.Add(base, p.Term)
}

// compared returns two integers that compare as the pointers of an icmp do.
func (s *site) compared(p, q Lane) (x, y *smt.Term) {
	b := s.B
	x, y = s.address(p), s.address(q)
	for i, operand := range []Lane{p, q} {
		if s.in.Args[1-i].Kind != ir.Zero {
			s.capture(s.in.Args[i], operand, byAddress)
		} else {
			// LLVM lets null stand for any pointer that equals it.
			s.doubt(b.And(s.reached, b.Eq(x, y), b.Not(b.IsZero(operand.Object))), "a pointer into an object that equals null")
		}
	}
	if local := b.Or(s.isKind(p.Object, localObject), s.isKind(q.Object, localObject)); local != b.False && !s.has(ir.SameSign) && (s.in.Pred == "eq" || s.in.Pred == "ne") {
		// This follows from where objects lie, but would be slow to find out.
		one := b.Int(1, offsetBits)
		apart := b.And(s.within(p, one), s.within(q, one), b.Not(s.mayOverlap(p.Object, q.Object)))
		return b.Ite(s.sameObject(p.Object, q.Object), b.Eq(p.Term, q.Term), b.And(b.Not(apart), b.Eq(x, y))), b.True
	}
	return x, y
}

// pointerInto returns the pointer into an object that has that address.
func (w *World) pointerInto(t *ir.Type, object, address *smt.Term) Lane {
	w.checkPointer(t)
	base := w.base(t, object)
	p := Lane{Type: t, Term: w.B.Sub(address, base), Poison: w.B.False, Object: object}
	if i := slices.Index(address.Args, base); address.Op == smt.OpAdd && i >= 0 {
		p.Term = address.Args[1-i]
	}
	return p
}

// pointerAt makes a pointer of an integer. As the LangRef says, it is based on the pointer that the
// integer came from, if origin knows of one. Otherwise its object is whichever lies there.
func (w *World) pointerAt(t *ir.Type, address, origin *smt.Term) Lane {
	b := w.B
	if address.Op == smt.OpIte && origin != nil && origin.Op == smt.OpIte && origin.Args[0] == address.Args[0] && address.Args[1].Op != smt.OpIte {
		// Each arm gets its own terms back.
		return w.choose(address.Args[0], w.pointerAt(t, address.Args[1], origin.Args[1]), w.pointerAt(t, address.Args[2], origin.Args[2]))
	}
	f := smt.Function{Name: "the object that an integer points into", Result: smt.BitVec(sharedBits), Marks: Input | Approximate}
	object := b.Ite(b.IsZero(address), w.objectID(0), b.ZExt(w.apply(f, b.ZExt(address, offsetBits)), objectBits))
	if origin != nil {
		object = b.Ite(w.sameObject(origin, w.objectID(noObject)), object, origin)
	}
	return w.pointerInto(t, object, address)
}

// lowBits returns the bits of x that a power of two, which is at least 2, leaves as remainder.
func lowBits(b *smt.Builder, x *smt.Term, align int) *smt.Term {
	return b.Extract(x, 0, min(bits.TrailingZeros(uint(align)), x.Width()))
}

func (w *World) misaligned(p Lane, align int) *smt.Term {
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
func (r *Run) within(p Lane, bytes *smt.Term) *smt.Term {
	r.checkPointer(p.Type)
	b, offset := r.B, r.B.SExt(p.Term, offsetBits)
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
	limit := new(big.Int).Lsh(big.NewInt(1), uint(width-btoi(signed)))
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
func (s *site) elementSteps(indices []Lane, width int) (steps []*smt.Term, moves, kept *smt.Term) {
	b, t, layout := s.B, s.in.Elem, s.layoutOf(s.fn)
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
		if s.has(ir.InBounds | ir.NUSW) {
			kept = b.And(kept, scalesWithin(b, index.Term, size, width, true))
		}
		if s.has(ir.NUW) {
			kept = b.And(kept, scalesWithin(b, index.Term, size, width, false))
		}
	}
	return slices.DeleteFunc(steps, (*smt.Term).IsZero), moves, kept
}

func elementPointer(s *site, x []Lane) Lane {
	if s.has(ir.InRange) {
		unsupported("getelementptr with inrange")
	}
	b, p, width := s.B, x[0], x[0].Term.Width()
	s.checkPointer(p.Type)
	steps, moves, kept := s.elementSteps(x[1:], width)
	inBounds := func() *smt.Term { return s.within(p, b.Int(0, offsetBits)) }
	if s.has(ir.InBounds) {
		kept = b.And(kept, b.Implies(moves, inBounds()))
	}
	sum := b.Int(0, width)
	for _, step := range steps {
		before := p
		p.Term = addOffsets(b, p.Term, step)
		switch {
		case s.has(ir.InBounds):
			// No object wraps round, so a step within one wraps only as an unsigned negative number.
			kept = b.And(kept, inBounds(), b.Not(b.And(b.Truth(s.has(ir.NUW)), b.TopBit(step))))
		case s.has(ir.NUSW | ir.NUW):
			carries := b.ULess(s.address(p), s.address(before))
			if s.has(ir.NUSW) {
				kept = b.And(kept, b.Eq(carries, b.TopBit(step)), fits(b, (*smt.Builder).Add, sum, step, true, false))
			}
			kept = b.And(kept, b.Not(b.And(b.Truth(s.has(ir.NUW)), carries)))
		}
		sum = b.Add(sum, step)
	}
	return s.poisonIf(p, b.Not(kept))
}

// pointerAttribute applies an attribute or metadata about a pointer's value. It returns nil for others.
func (s *site) pointerAttribute(v Value, name string, n uint64, what string) Value {
	b := s.B
	switch name {
	case "nonnull":
		return s.poisonWhere(v, func(p Lane) *smt.Term { return b.IsZero(s.address(p)) })
	case "align":
		return s.poisonWhere(v, func(p Lane) *smt.Term { return s.misaligned(p, int(n)) })
	case "dereferenceable", "dereferenceable_or_null":
		s.requireDefined(v, what+", which is dereferenceable,")
		for _, p := range v {
			bad := b.Not(b.And(s.within(p, b.Const(smt.BitVec(offsetBits), smt.Uint(n))), b.Not(s.diesBy(p.Object, s.position))))
			if name != "dereferenceable" {
				bad = b.And(bad, b.Not(b.IsZero(s.address(p))))
			}
			s.fault(b.And(b.Truth(n > 0), bad), what+" is not dereferenceable")
		}
		return v
	}
	return nil
}
