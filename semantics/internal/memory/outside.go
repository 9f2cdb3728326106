package memory

import (
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// Under Sample.Outside, whoever evaluates a run keeps the contents of memory. Each access is still checked here.

// A Transfer is one lane on its way to or from such memory. A load has variables for Bits and Poison.
type Transfer struct {
	Type                 *ir.Type
	Offset, Bits, Poison *smt.Term
}

func (w *Objects) isOutside() bool { return w.Sample != nil && w.Sample.Outside }

// transfer adds a lane to the latest access. Only whole bytes of numbers in the caller's objects can be kept outside.
func (s *Site) transfer(at Place, t *ir.Type, bits, poison *smt.Term) {
	a := &s.Accesses[len(s.Accesses)-1]
	if t.Kind == ir.PointerType || bits.Width() != 8*s.storeSize(t) || s.Layout.BigEndian || s.hasInvariants ||
		s.isKind(at.Object, tableObject, LocalObject, heapObject, byvalObject) == s.B.True {
		unsupported.Raise("this access in a long run")
	}
	s.Doubt(s.B.And(a.When, s.isKind(at.Object, tableObject, LocalObject, heapObject, byvalObject)), "this object in a long run")
	a.Transfers = append(a.Transfers, Transfer{t, s.Offset(at), bits, poison})
}

func (s *Site) loadFromOutside(at Place, t *ir.Type) val.Lane {
	n := s.PoisonIf(s.Integer(s.B.Var(smt.BitVec(8*s.storeSize(t)), core.Input)), s.B.Var(smt.Bool, core.Input))
	s.transfer(at, t, n.Term, n.Poison)
	return s.Reinterpret(n, t)
}
