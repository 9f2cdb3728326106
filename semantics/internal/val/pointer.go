package val

import (
	"fpverify/internal/ir"
	"fpverify/smt"
)

// withBases returns two integers that are both based on an object, or neither.
func (w *Builder) withBases(x, y Lane) (Lane, Lane) {
	switch {
	case x.BasedOn == nil && y.BasedOn != nil:
		x.BasedOn = w.ObjectID(NoObject)
	case x.BasedOn != nil && y.BasedOn == nil:
		y.BasedOn = w.ObjectID(NoObject)
	}
	return x, y
}

// An object's number says which pointers can reach it. Number 0 is null's.
const (
	ObjectBits = 16
	// An argument, or a pointer in the caller's memory, has a number of callerBits.
	CallerBits = 8
	// A pointer that an unknown function made may also reach the objects that escape.
	SharedBits   = 9
	FirstShared  = 1 << CallerBits
	FirstPrivate = 1 << SharedBits
	// NoObject is the origin of an integer that did not come from a pointer.
	NoObject = 1<<ObjectBits - 1

	// OffsetBits is the width in which offsets and sizes are compared.
	OffsetBits = 64
)

func (w *Builder) ObjectID(n int) *smt.Term { return w.B.Int(int64(n), ObjectBits) }

// objectRange bounds an object's number by the shape of its term.
func objectRange(id *smt.Term, depth int) (least, greatest uint64) {
	switch {
	case id.IsConst():
		return id.Value.Lo, id.Value.Lo
	case id.Op == smt.OpConcat && id.Args[0].IsZero():
		return 0, 1<<id.Args[1].Width() - 1
	case id.Op == smt.OpIte && depth > 0:
		a, b := objectRange(id.Args[1], depth-1)
		c, d := objectRange(id.Args[2], depth-1)
		return min(a, c), max(b, d)
	}
	return 0, NoObject
}

// SameObject is Eq, but sees at once that most pointers cannot reach a local.
func (w *Builder) SameObject(x, y *smt.Term) *smt.Term {
	const depth = 6
	if x.IsConst() {
		x, y = y, x
	}
	a, b := objectRange(x, depth)
	c, d := objectRange(y, depth)
	switch {
	case b < c || d < a:
		return w.B.False
	case x.Op != smt.OpIte || !y.IsConst():
		return w.B.Eq(x, y)
	}
	k := [2]*smt.Term{x, y}
	if w.sameObjects[k] == nil {
		if w.sameObjects == nil {
			w.sameObjects = map[[2]*smt.Term]*smt.Term{}
		}
		w.sameObjects[k] = w.B.Ite(x.Args[0], w.SameObject(x.Args[1], y), w.SameObject(x.Args[2], y))
	}
	return w.sameObjects[k]
}

func (w *Builder) PointerBits(t *ir.Type) int { return w.Layout.PointerBits(t.AddrSpace) }

func (w *Builder) NullPointer(t *ir.Type) Lane {
	return Lane{Type: t, Term: w.B.Int(0, w.PointerBits(t)), Poison: w.B.False, Object: w.ObjectID(0)}
}

func (w *Builder) anyPointer(t *ir.Type, part func(index int, s smt.Sort) *smt.Term) Lane {
	offset, object := part(0, smt.BitVec(w.PointerBits(t))), part(1, smt.BitVec(CallerBits))
	return Lane{Type: t, Term: offset, Poison: w.B.False, Object: w.B.ZExt(object, ObjectBits)}
}

func (w *Builder) samePointer(x, y Lane) *smt.Term {
	return w.B.And(w.SameObject(x.Object, y.Object), w.B.Eq(x.Term, y.Term))
}
