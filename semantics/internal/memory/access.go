package memory

import (
	"cmp"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

func init() {
	core.Define(core.Family{
		"alloca": {Run: Operation(allocate)},
		"load": {Run: Operation(func(s *Site) val.Value {
			align := alignmentOf(s.In, s.In.Type, s.LayoutOf(s.Fn))
			p := s.PointerOperand(0)
			s.synchronize("load of "+s.In.Type.String(), val.Value{p})
			return s.unlessVolatile(s.load(s.In.Args[0], p, s.In.Type, align, s.B.True))
		})},
		"store": {Run: Operation(func(s *Site) val.Value {
			t, p := s.In.Args[0].Type, s.PointerOperand(1)
			s.synchronize("store of "+t.String(), val.Value{p}, s.Args[0])
			s.publish(0)
			s.Store(s.In.Args[1], p, t, s.Args[0], alignmentOf(s.In, t, s.LayoutOf(s.Fn)), s.B.True)
			return nil
		})},
		"atomicrmw": {Run: Operation(readModifyWrite)},
		"cmpxchg":   {Run: Operation(compareAndExchange)},
		"fence": {Run: Operation(func(s *Site) val.Value {
			s.synchronize("fence")
			return nil
		})},
		"llvm.lifetime.start": {Run: Operation(lifetime(true))},
		"llvm.lifetime.end":   {Run: Operation(lifetime(false))},
	})
}

func alignmentOf(in *ir.Instr, t *ir.Type, layout *ir.Layout) int {
	if in.Op == "atomicrmw" || in.Op == "cmpxchg" {
		size := layout.StoreSize(t)
		return cmp.Or(in.Align, size&-size)
	}
	return cmp.Or(in.Align, layout.Align(t))
}

// PointerOperand returns an operand that is dereferenced, which must not be poison or undef.
func (s *Site) PointerOperand(i int) val.Lane {
	s.Fault(s.B.Truth(s.In.Args[i].Kind == ir.Undef), fault.Undef, "the pointer")
	s.RequireDefined(s.Args[i], "the pointer")
	return s.Rename(s.Args[i], s.Tag(), true)[0]
}

// An Access is a read or write of some bytes, where when holds.
type Access struct {
	Operand *ir.Value // that the pointer comes from
	Pointer val.Lane
	bytes   *smt.Term
	align   int
	Mode    attr.AccessMode
	When    *smt.Term
}

// check makes an access undefined unless its bytes are there for it.
func (s *Site) check(a Access) {
	b, p := s.B, a.Pointer
	undefined := func(cond *smt.Term, kind fault.Kind) { s.Fault(b.And(a.When, cond), kind) }
	s.checkPointer(p.Type)
	undefined(s.misaligned(p, a.align), fault.Misaligned)
	outside := b.Not(s.within(p, a.bytes))
	if s.Has(ir.Volatile) {
		// It may be meant for a device, at an address where no object lies.
		outside = b.And(outside, b.Not(s.SameObject(p.Object, s.ObjectID(0))))
	}
	undefined(outside, fault.OutsideObject)
	undefined(s.diesBy(p.Object, s.Position), fault.Freed)
	if a.Mode == attr.Writes {
		undefined(s.IsReadOnly(p.Object), fault.ReadOnly)
		undefined(s.IsDead(s.State, p.Object), fault.OutsideLifetime)
	}
	s.Fault(b.And(a.When, s.isOneOf(p.Object, s.BarredByTailCalls())), fault.TailCallAccess)
	s.KeepAccessPromises(a)
	s.keepAliasPromises(a)
}

// load reads a value through a pointer that is defined.
func (s *Site) load(operand *ir.Value, p val.Lane, t *ir.Type, align int, when *smt.Term) val.Value {
	if isPacked(t) {
		return s.unpack(s.load(operand, p, ir.IntOf(s.LaneCount(t)*t.Elem.Bits), align, when)[0], t)
	}
	offsets, size := s.laneOffsets(t)
	s.check(Access{operand, p, s.B.Int(int64(size), val.OffsetBits), align, attr.Reads, when})
	at, k, dead := s.placeOf(p, align), s.Tag(), s.IsDead(s.State, p.Object)
	r := &Reading{Site: s, key: k}
	v := s.Fill(t, func(t *ir.Type, i int) val.Lane {
		s.Lane = i
		return s.PoisonIf(r.lane(s.Memory, s.plus(at, offsets[i]), t), dead)
	})
	return s.Rename(v, k, false)
}

// Store writes a value through a pointer that is defined.
func (s *Site) Store(operand *ir.Value, p val.Lane, t *ir.Type, v val.Value, align int, when *smt.Term) {
	if isPacked(t) {
		v = val.Value{s.pack(v)}
		t = v[0].Type
	}
	offsets, size := s.laneOffsets(t)
	length, at := s.B.Int(int64(size), val.OffsetBits), s.placeOf(p, align)
	s.check(Access{operand, p, length, align, attr.Writes, when})
	for _, x := range v {
		size -= s.storeSize(x.Type)
	}
	if size > 0 {
		// Padding becomes undef.
		s.divisible(size)
		s.rewrite(operand, at, length, when, undefCell)
	}
	for i := range v {
		s.Change(Memory{when: when, stored: &v[i], at: s.plus(at, offsets[i]), name: operand.Ref()})
	}
}

func undefCell(r *Reading, _ Place) val.Lane {
	return r.Arbitrary(r.cellType(), r.next(), true, nil, nil)
}

func (w *Objects) divisible(bytes int) {
	if bytes%w.granule != 0 {
		unsupported.Raise("an access of %d bytes among accesses of %d", bytes, w.granule)
	}
}

// rewrite gives new contents to the cells in some bytes.
func (s *Site) rewrite(operand *ir.Value, start Place, length, when *smt.Term, contents func(*Reading, Place) val.Lane) {
	s.Change(Memory{when: when, at: start, length: length, name: operand.Ref(), Rewrite: func(r *Reading, at Place) (*smt.Term, val.Lane) {
		if hit := r.B.And(when, r.covers(start, length, at)); hit != r.B.False {
			return hit, contents(r, at)
		}
		return r.B.False, val.Lane{}
	}})
}

// publish notes that the pointers in an operand are put in memory.
func (s *Site) publish(operand int) {
	for _, x := range s.Args[operand] {
		if x.Object != nil {
			s.Capture(s.In.Args[operand], x, byStore)
			s.Escape(x, s.B.True)
		}
	}
}
