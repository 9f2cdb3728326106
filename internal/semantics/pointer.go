package semantics

import (
	"fmt"

	"fpverify/internal/ir"
	"fpverify/internal/smt"
)

const objectBits = 8

func (w *World) nullPointer(t *ir.Type) Lane {
	return w.anyPointer(t, func(_ int, s smt.Sort) *smt.Term { return w.B.Zero(s) })
}

func (w *World) anyPointer(t *ir.Type, part func(index int, s smt.Sort) *smt.Term) Lane {
	offset := part(0, smt.BitVec(w.source.Module.Layout.PointerBits(t.AddrSpace)))
	return Lane{Type: t, Term: offset, Poison: w.B.False, Object: part(1, smt.BitVec(objectBits))}
}

func (w *World) samePointer(x, y Lane) *smt.Term {
	return w.B.And(w.B.Eq(x.Object, y.Object), w.B.Eq(x.Term, y.Term))
}

// address returns the integer that a pointer compares as.
func (w *World) address(Lane) *smt.Term {
	unsupported("the address of a pointer")
	return nil
}

func (s *site) addressOf(v *ir.Value) Lane {
	unsupported("the address of %s", v.Ref())
	return Lane{}
}

// ObjectName names an object for a reader.
func (w *World) ObjectName(object smt.Value) string {
	if object.IsZero() {
		return "null"
	}
	return fmt.Sprint("object ", object.Lo)
}
