package semantics

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/smt"
)

func accesses() family {
	return family{
		"alloca": allocate,
		"load": func(s *site) Value {
			align := alignmentOf(s.in, s.in.Type, s.layoutOf(s.fn))
			p := s.pointerOperand(0)
			s.synchronize("load of "+s.in.Type.String(), Value{p})
			return s.unlessVolatile(s.load(s.in.Args[0], p, s.in.Type, align, s.B.True))
		},
		"store": func(s *site) Value {
			t, p := s.in.Args[0].Type, s.pointerOperand(1)
			s.synchronize("store of "+t.String(), Value{p}, s.args[0])
			s.publish(0)
			s.store(s.in.Args[1], p, t, s.args[0], alignmentOf(s.in, t, s.layoutOf(s.fn)), s.B.True)
			return nil
		},
		"atomicrmw": readModifyWrite,
		"cmpxchg":   compareAndExchange,
		"fence": func(s *site) Value {
			s.synchronize("fence")
			return nil
		},
		"llvm.lifetime.start": lifetime(true),
		"llvm.lifetime.end":   lifetime(false),
	}
}

func alignmentOf(in *ir.Instr, t *ir.Type, layout *ir.Layout) int {
	if in.Op == "atomicrmw" || in.Op == "cmpxchg" {
		size := layout.StoreSize(t)
		return cmp.Or(in.Align, size&-size)
	}
	return cmp.Or(in.Align, layout.Align(t))
}

// pointerOperand returns an operand that is dereferenced, which must not be poison or undef.
func (s *site) pointerOperand(i int) Lane {
	s.fault(s.B.Truth(s.in.Args[i].Kind == ir.Undef), "the pointer is undef")
	s.requireDefined(s.args[i], "the pointer")
	return s.rename(s.args[i], s.tag(), true)[0]
}

// synchronize notes what others can see of a volatile or atomic access. There is only one thread,
// so such an access is otherwise a plain one.
func (s *site) synchronize(what string, args ...Value) {
	if s.has(ir.Volatile) {
		s.event("volatile "+what, "the volatile "+s.in.Op, args)
		s.position = s.B.Add(s.position, s.B.Int(1, positionBits))
	}
	if s.has(ir.Volatile) || ordersOthers(s.in) {
		s.breaks("nosync", s.B.True)
	}
}

// ordersOthers reports whether an atomic instruction bears on when other threads see other accesses.
func ordersOthers(in *ir.Instr) bool {
	return slices.ContainsFunc(strings.Fields(in.Ordering), func(o string) bool { return o != "unordered" && o != "monotonic" })
}

// unlessVolatile returns what memory holds, or for a volatile access perhaps what a device put there.
func (s *site) unlessVolatile(held Value) Value {
	if !s.has(ir.Volatile) {
		return held
	}
	w, event, changed := s.World, s.position, s.unknown("changed by a device", smt.Bool, s.position)
	return s.fill(s.in.Type, func(t *ir.Type, lane int) Lane {
		x := s.anyLane(t, func(part int, sort smt.Sort) *smt.Term {
			return s.unknown(fmt.Sprint("volatile ", t, lane, part), sort, event)
		})
		s.show(x.Term, func(e *smt.Evaluation) (string, string) {
			if !e.Holds(changed) {
				return "", ""
			}
			return fmt.Sprintf("the volatile access (event %d)", e.Of(event).Lo), "reads " + w.spell(e, x)
		})
		return s.choose(changed, x, held[lane])
	})
}

// An access is a read or write of some bytes, where when holds.
type access struct {
	operand *ir.Value // that the pointer comes from
	pointer Lane
	bytes   *smt.Term
	align   int
	mode    accessMode
	when    *smt.Term
}

// check makes an access undefined unless its bytes are there for it.
func (s *site) check(a access) {
	b, p := s.B, a.pointer
	fault := func(cond *smt.Term, why string) { s.fault(b.And(a.when, cond), why) }
	s.checkPointer(p.Type)
	fault(s.misaligned(p, a.align), "the pointer is not aligned")
	outside := b.Not(s.within(p, a.bytes))
	if s.has(ir.Volatile) {
		// It may be meant for a device, at an address where no object lies.
		outside = b.And(outside, b.Not(s.sameObject(p.Object, s.objectID(0))))
	}
	fault(outside, "the access is outside its object")
	fault(s.diesBy(p.Object, s.position), "the object has been freed")
	if a.mode == writes {
		fault(s.isReadOnly(p.Object), "the object is read-only")
		fault(s.isDead(s.state, p.Object), "the object is outside its lifetime")
	}
	s.breakPromise(b.And(a.when, s.isOneOf(p.Object, s.barredByTailCalls())), "a tail call accesses a local of its caller")
	s.keepAccessPromises(a)
	s.keepAliasPromises(a)
}

// load reads a value through a pointer that is defined.
func (s *site) load(operand *ir.Value, p Lane, t *ir.Type, align int, when *smt.Term) Value {
	if isPacked(t) {
		return s.unpack(s.load(operand, p, ir.IntOf(s.laneCount(t)*t.Elem.Bits), align, when)[0], t)
	}
	offsets, size := s.laneOffsets(t)
	s.check(access{operand, p, s.B.Int(int64(size), offsetBits), align, reads, when})
	at, k, dead := s.placeOf(p, align), s.tag(), s.isDead(s.state, p.Object)
	r := &reading{site: s, key: k}
	v := s.fill(t, func(t *ir.Type, i int) Lane {
		s.lane = i
		return s.poisonIf(r.lane(s.memory, s.plus(at, offsets[i]), t), dead)
	})
	return s.rename(v, k, false)
}

// store writes a value through a pointer that is defined.
func (s *site) store(operand *ir.Value, p Lane, t *ir.Type, v Value, align int, when *smt.Term) {
	if isPacked(t) {
		v = Value{s.pack(v)}
		t = v[0].Type
	}
	offsets, size := s.laneOffsets(t)
	length, at := s.B.Int(int64(size), offsetBits), s.placeOf(p, align)
	s.check(access{operand, p, length, align, writes, when})
	for _, x := range v {
		size -= s.storeSize(x.Type)
	}
	if size > 0 {
		// Padding becomes undef.
		s.divisible(size)
		s.rewrite(operand, at, length, when, undefCell)
	}
	for i := range v {
		s.change(memory{when: when, stored: &v[i], at: s.plus(at, offsets[i]), name: operand.Ref()})
	}
}

func undefCell(r *reading, _ place) Lane { return r.arbitrary(r.cellType(), r.next(), true, nil, nil) }

func (w *World) divisible(bytes int) {
	if bytes%w.granule != 0 {
		unsupported("an access of %d bytes among accesses of %d", bytes, w.granule)
	}
}

// rewrite gives new contents to the cells in some bytes.
func (s *site) rewrite(operand *ir.Value, start place, length, when *smt.Term, contents func(*reading, place) Lane) {
	s.change(memory{when: when, at: start, length: length, name: operand.Ref(), rewrite: func(r *reading, at place) (*smt.Term, Lane) {
		if hit := r.B.And(when, r.covers(start, length, at)); hit != r.B.False {
			return hit, contents(r, at)
		}
		return r.B.False, Lane{}
	}})
}

// publish notes that the pointers in an operand are put in memory.
func (s *site) publish(operand int) {
	for _, x := range s.args[operand] {
		if x.Object != nil {
			s.capture(s.in.Args[operand], x, byStore)
			s.escape(x, s.B.True)
		}
	}
}

func readModifyWrite(s *site) Value {
	t, operand, p := s.in.Type, s.in.Args[0], s.pointerOperand(0)
	align := alignmentOf(s.in, t, s.layoutOf(s.fn))
	s.synchronize("atomicrmw of "+t.String(), Value{p})
	s.publish(1)
	old, result := s.unlessVolatile(s.load(operand, p, t, align, s.B.True)), s.args[1]
	if s.in.Pred != "xchg" {
		s.args[0] = s.rename(old, s.tag(), false)
		result = modification(s.in.Pred)(s)
	}
	if s.has(ir.Volatile) {
		s.synchronize("update of "+t.String(), result)
	}
	s.store(operand, p, t, result, align, s.B.True)
	return old
}

// modification returns the operation of an atomicrmw.
func modification(name string) operation {
	table := operations()
	integer := func(f func(b *smt.Builder, old, x *smt.Term) *smt.Term) operation {
		return lanewise(func(s *site, x []Lane) Lane { return s.integer(f(s.B, x[0].Term, x[1].Term)) })
	}
	switch name {
	case "add", "sub", "and", "or", "xor", "fadd", "fsub":
		return table.instructions[name]
	case "max", "min":
		return table.intrinsics["llvm.s"+name]
	case "umax", "umin":
		return table.intrinsics["llvm."+name]
	case "fmax", "fmin":
		return table.intrinsics["llvm."+name[1:]+"num"]
	case "fmaximum", "fminimum", "fmaximumnum", "fminimumnum":
		return table.intrinsics["llvm."+name[1:]]
	case "nand":
		return integer(func(b *smt.Builder, old, x *smt.Term) *smt.Term { return b.Not(b.And(old, x)) })
	}
	unsupported("atomicrmw %s", name)
	return nil
}

func compareAndExchange(s *site) Value {
	if s.has(ir.Weak | ir.Volatile) {
		unsupported("a weak or volatile cmpxchg")
	}
	b, t, operand, p := s.B, s.in.Args[1].Type, s.in.Args[0], s.pointerOperand(0)
	align := alignmentOf(s.in, t, s.layoutOf(s.fn))
	s.synchronize("cmpxchg")
	s.publish(2)
	old, expected := s.load(operand, p, t, align, b.True)[0], s.args[1][0]
	equal := s.poisonIf(s.integer(b.Eq(s.bytesOf(old).Term, s.bytesOf(expected).Term)), b.Or(old.Poison, expected.Poison))
	s.store(operand, p, t, Value{s.poisonIf(s.choose(equal.Term, s.args[2][0], old), equal.Poison)}, align, b.True)
	return Value{old, equal}
}
