package memory

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// synchronize notes what others can see of a volatile or atomic access. There is only one thread,
// so such an access is otherwise a plain one.
func (s *Site) synchronize(what string, args ...val.Value) {
	if s.Has(ir.Volatile) {
		s.Event("volatile "+what, "the volatile "+s.In.Op, args)
		s.Position = s.B.Add(s.Position, s.B.Int(1, PositionBits))
	}
	if s.Has(ir.Volatile) || ordersOthers(s.In) {
		s.Breaks("nosync", s.B.True)
	}
}

// ordersOthers reports whether an atomic instruction bears on when other threads see other accesses.
func ordersOthers(in *ir.Instr) bool {
	return slices.ContainsFunc(strings.Fields(in.Ordering), func(o string) bool { return o != "unordered" && o != "monotonic" })
}

// unlessVolatile returns what memory holds, or for a volatile access perhaps what a device put there.
func (s *Site) unlessVolatile(held val.Value) val.Value {
	if !s.Has(ir.Volatile) {
		return held
	}
	event, changed := s.Position, s.Unknown("changed by a device", smt.Bool, s.Position)
	return s.Fill(s.In.Type, func(t *ir.Type, lane int) val.Lane {
		x := s.AnyLane(t, func(part int, sort smt.Sort) *smt.Term {
			return s.Unknown(fmt.Sprint("volatile ", t, lane, part), sort, event)
		})
		s.Show(x.Term, core.Setting{Kind: core.VolatileRead, When: changed, Position: event, Value: val.Value{x}})
		return s.Choose(changed, x, held[lane])
	})
}

func readModifyWrite(s *Site) val.Value {
	t, operand, p := s.In.Type, s.In.Args[0], s.PointerOperand(0)
	align := alignmentOf(s.In, t, s.LayoutOf(s.Fn))
	s.synchronize("atomicrmw of "+t.String(), val.Value{p})
	s.publish(1)
	old, result := s.unlessVolatile(s.load(operand, p, t, align, s.B.True)), s.Args[1]
	if s.In.Pred != "xchg" {
		s.Args[0] = s.Rename(old, s.Tag(), false)
		result = modification(s.In.Pred)(s.Site)
	}
	if s.Has(ir.Volatile) {
		s.synchronize("update of "+t.String(), result)
	}
	s.Store(operand, p, t, result, align, s.B.True)
	return old
}

// modification returns the operation of an atomicrmw.
func modification(name string) core.Operation {
	integer := func(f func(b *smt.Builder, old, x *smt.Term) *smt.Term) core.Operation {
		return lanewise(func(s *Site, x []val.Lane) val.Lane { return s.Integer(f(s.B, x[0].Term, x[1].Term)) })
	}
	switch name {
	case "add", "sub", "and", "or", "xor", "fadd", "fsub":
		return core.Described(name).Run
	case "max", "min":
		return core.Described("llvm.s" + name).Run
	case "umax", "umin":
		return core.Described("llvm." + name).Run
	case "fmax", "fmin":
		return core.Described("llvm." + name[1:] + "num").Run
	case "fmaximum", "fminimum", "fmaximumnum", "fminimumnum":
		return core.Described("llvm." + name[1:]).Run
	case "nand":
		return integer(func(b *smt.Builder, old, x *smt.Term) *smt.Term { return b.Not(b.And(old, x)) })
	}
	unsupported.Raise("atomicrmw %s", name)
	return nil
}

func compareAndExchange(s *Site) val.Value {
	if s.Has(ir.Weak | ir.Volatile) {
		unsupported.Raise("a weak or volatile cmpxchg")
	}
	b, t, operand, p := s.B, s.In.Args[1].Type, s.In.Args[0], s.PointerOperand(0)
	align := alignmentOf(s.In, t, s.LayoutOf(s.Fn))
	s.synchronize("cmpxchg")
	s.publish(2)
	old, expected := s.load(operand, p, t, align, b.True)[0], s.Args[1][0]
	equal := s.PoisonIf(s.Integer(b.Eq(s.bytesOf(old).Term, s.bytesOf(expected).Term)), b.Or(old.Poison, expected.Poison))
	s.Store(operand, p, t, val.Value{s.PoisonIf(s.Choose(equal.Term, s.Args[2][0], old), equal.Poison)}, align, b.True)
	return val.Value{old, equal}
}
