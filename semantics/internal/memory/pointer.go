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
		how := byInteger
		if s.In.Op == "ptrtoaddr" {
			how = byAddress
		}
		s.Capture(s.In.Args[0], x[0], how)
		s.Escape(x[0], s.B.True)
		n := s.Integer(s.B.ZExt(s.address(x[0]), s.In.Type.Scalar().Bits))
		if slices.Contains(s.Layout.NonIntegral, x[0].Type.AddrSpace) {
			s.Approximates(core.Omits, s.Reached, "the address of a non-integral pointer")
		}
		if s.In.Op == "ptrtoint" {
			n.BasedOn = x[0].Object
		}
		s.keepExposure(x[0])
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
			p := s.pointerAt(t, s.B.ZExt(x[0].Term, s.PointerBits(t)), x[0].BasedOn)
			if s.Side == core.Target && x[0].BasedOn != nil {
				s.doubtOrigin(p)
			}
			return p
		})},
		"addrspacecast": {Run: lanewise(func(s *Site, x []val.Lane) val.Lane {
			b, p := s.B, x[0]
			p.Type = s.In.Type.Scalar()
			// Where null goes is the target's business.
			name := fmt.Sprintf("addrspacecast of null from %d to %d", x[0].Type.AddrSpace, p.Type.AddrSpace)
			null := s.Apply(smt.Function{Name: name, Result: smt.BitVec(s.PointerBits(p.Type)), Marks: core.Input | core.Approximate}, p.Term)
			// LLVM takes a cast to keep the alignment.
			low := func(t *ir.Type) *smt.Term {
				return b.Extract(s.base(t, p.Object), 0, lowBits(greatestAlignment, min(s.PointerBits(p.Type), s.PointerBits(x[0].Type))))
			}
			s.Doubt(b.And(s.Reached, b.Ne(low(p.Type), low(x[0].Type))), "whether addrspacecast keeps the alignment")
			isNull := s.SameObject(p.Object, s.ObjectID(0))
			p.Term = b.Ite(isNull, null, b.SExt(p.Term, null.Width()))
			if NullIsValid(s.Fn, x[0].Type) && !NullIsValid(s.Fn, p.Type) && slices.Contains(s.reachOf(p.Object).listed, 0) {
				// An object may lie at null. For an unknown pointer, one of the caller's stands for that.
				there := smt.Function{Name: "the object of an " + name, Result: smt.BitVec(val.CallerBits), Marks: core.Input | core.Approximate}
				p.Object = b.Ite(isNull, b.ZExt(s.Apply(there), val.ObjectBits), p.Object)
			}
			return p
		})},
		"llvm.ptrmask": {Run: lanewise(func(s *Site, x []val.Lane) val.Lane {
			return s.pointerInto(x[0].Type, x[0].Object, s.B.And(s.address(x[0]), s.B.ZExt(x[1].Term, x[0].Term.Width())))
		})},
		"llvm.threadlocal.address": {Run: Operation(func(s *Site) val.Value { return s.Args[0] })},
	})
}

// exposures lists the objects whose pointers the source has given to ptrtoint.
type exposures []Escape

// keepExposure deals with ptrtoaddr, which escapes like ptrtoint here, though no access can be based on its result.
func (s *Site) keepExposure(p val.Lane) {
	exposed := core.Part[exposures](&s.WorldParts)
	switch isAddress := s.In.Op == "ptrtoaddr"; {
	case s.Side == core.Source && !isAddress:
		*exposed = append(*exposed, Escape{p.Object, s.Reached})
	case s.Side == core.Source:
		s.Doubt(s.B.And(s.Reached, s.isKind(p.Object, LocalObject, heapObject, noaliasObject, byvalObject)), "whether ptrtoaddr lets an object escape")
	case isAddress:
		s.Distrust(s.B.And(s.Reached, s.Among(*exposed, p.Object)), "ptrtoaddr in place of ptrtoint")
	}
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
func (s *Site) elementSteps(indices []val.Lane, width int) (steps []form, moves, kept *smt.Term) {
	b, t, layout := s.B, s.In.Elem, s.LayoutOf(s.Fn)
	moves, kept = b.False, b.True
	for i, index := range indices {
		moves = b.Or(moves, b.Not(b.IsZero(index.Term)))
		if i > 0 && t.Kind == ir.StructType {
			field := index.Term.Value.Small(len(t.Fields) - 1)
			steps, t = append(steps, form{constant: int64(s.elementOffset(layout, t, field))}), t.Fields[field]
			continue
		}
		isLane := i > 0 && t.Kind == ir.VectorType
		if i > 0 {
			t = t.Elem
		}
		size := s.allocSize(layout, t)
		if isLane {
			size = s.elementOffset(layout, ir.VectorOf(2, t), 1)
		}
		steps = append(steps, form{}.plus(int64(size), s.indexForm(index, width), width))
		if s.Has(ir.InBounds | ir.NUSW) {
			kept = b.And(kept, scalesWithin(b, index.Term, size, width, true))
		}
		if s.Has(ir.NUW) {
			kept = b.And(kept, scalesWithin(b, index.Term, size, width, false))
		}
	}
	return slices.DeleteFunc(steps, func(f form) bool { return f.constant == 0 && len(f.parts) == 0 }), moves, kept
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
	for _, f := range steps {
		before, step := p, f.term(b, width)
		p.Term = s.formOf(p.Term).plus(1, f, width).term(b, width)
		switch {
		case s.Has(ir.InBounds):
			// No object wraps round, so a step within one wraps only as an unsigned negative number.
			if kept = b.And(kept, b.Implies(moves, inBounds())); s.Has(ir.NUW) {
				kept = b.And(kept, b.Not(b.TopBit(step)))
			}
			continue
		case s.Has(ir.NUSW | ir.NUW):
			carries := b.ULess(s.loneAddress(p), s.loneAddress(before))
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
		return s.PoisonWhere(v, func(p val.Lane) *smt.Term { return s.isNull(p) })
	case "align":
		return s.PoisonWhere(v, func(p val.Lane) *smt.Term { return s.misaligned(p, int(n)) })
	case "dereferenceable", "dereferenceable_or_null":
		s.RequireDefined(v, what+", which is dereferenceable,")

		for _, p := range v {
			bad := b.Not(b.And(s.within(p, b.Const(smt.BitVec(val.OffsetBits), smt.Uint(n))), b.Not(s.isFreed(p.Object))))
			if !NullIsValid(s.run.Function, p.Type) {
				bad = b.Or(bad, s.SameObject(p.Object, s.ObjectID(0)))
			}
			if name != "dereferenceable" {
				bad = b.And(bad, b.Not(s.isNull(p)))
			}
			s.Fault(b.And(b.Truth(n > 0), bad), fault.NotDereferenceable, what)
		}
		return v
	}
	return nil
}
