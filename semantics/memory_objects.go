package semantics

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// An object's number says which pointers can reach it. Number 0 is null's.
const (
	objectBits = 16
	// An argument, or a pointer in the caller's memory, has a number of callerBits.
	callerBits = 8
	// A pointer that an unknown function made may also reach the objects that escape.
	sharedBits   = 9
	firstShared  = 1 << callerBits
	firstPrivate = 1 << sharedBits
	// noObject is the origin of an integer that did not come from a pointer.
	noObject = 1<<objectBits - 1

	// offsetBits is the width in which offsets and sizes are compared.
	offsetBits = 64
)

type objectKind uint8

const (
	globalObject  objectKind = iota // a variable or function, which an argument may point to as well
	tableObject                     // a constant whose contents are known
	localObject                     // an alloca
	noaliasObject                   // what a noalias argument points to
	byvalObject                     // the copy that a byval argument points to
)

// An object is one that the functions name or make. All others are the caller's, and unknown.
type object struct {
	id       *smt.Term
	kind     objectKind
	name     string
	size     *smt.Term // nil if unknown
	align    int
	constant bool
	declared *ir.Global // as the first side to name it has it
	contents *ir.Value
	layout   *ir.Layout // of contents
	// mortal is the object's bit in state.dead, if its life can end early.
	mortal *smt.Term
	// escapes is set if unknown code may come to know the object.
	escapes bool
	owners  [2]bool // by side, of a local
}

// newObject numbers an object from first up. A replay finds the number again by its key.
func (w *World) newObject(key any, first int, o object) *object {
	id, known := w.ids[key]
	if !known {
		id = first
		for _, other := range w.objects {
			if n := int(other.id.Value.Lo); n >= id && (first == firstPrivate || n < max(2*first, firstShared)) {
				id = n + 1
			}
		}
		if id == firstShared/2 || id == firstPrivate && first != id || len(w.objects) == maxObjects {
			unsupported("more objects than the limit")
		}
		if w.ids == nil {
			w.ids = map[any]int{}
		}
		w.ids[key] = id
	}
	o.id = w.objectID(id)
	if same := w.objectOf(o.id); same != nil {
		return same
	}
	w.objects = append(w.objects, &o)
	return &o
}

const maxObjects = 1000

func (w *World) objectID(n int) *smt.Term { return w.B.Int(int64(n), objectBits) }

// objectOf returns the known object with that number, or nil.
func (w *World) objectOf(id *smt.Term) *object {
	if i := slices.IndexFunc(w.objects, func(o *object) bool { return o.id == id }); i >= 0 {
		return w.objects[i]
	}
	return nil
}

// ObjectName names an object for a reader.
func (w *World) ObjectName(id smt.Value) string {
	if id.IsZero() {
		return "null"
	}
	if o := w.objectOf(w.objectID(int(id.Lo))); o != nil {
		return o.name
	}
	return fmt.Sprint("object ", id.Lo)
}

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
	return 0, noObject
}

// sameObject is Eq, but sees at once that most pointers cannot reach a local.
func (w *World) sameObject(x, y *smt.Term) *smt.Term {
	const depth = 6
	a, b := objectRange(x, depth)
	c, d := objectRange(y, depth)
	if b < c || d < a {
		return w.B.False
	}
	return w.B.Eq(x, y)
}

// byObject returns a property of the object with that number: known(o) if it is a known one and
// that is not nil, or else other.
func (w *World) byObject(id *smt.Term, known func(*object) *smt.Term, other *smt.Term) *smt.Term {
	for _, o := range w.objects {
		if is := w.sameObject(id, o.id); is != w.B.False {
			if property := known(o); property != nil {
				other = w.B.Ite(is, property, other)
			}
		}
	}
	return other
}

func (w *World) isKind(id *smt.Term, kinds ...objectKind) *smt.Term {
	return w.byObject(id, func(o *object) *smt.Term { return w.B.Truth(slices.Contains(kinds, o.kind)) }, w.B.False)
}

// typicalSize and typicalBase are what a search for a counterexample tries first.
func typicalSize([]smt.Value) smt.Value { return smt.Uint(1 << 15) }

func typicalBase(width int) func([]smt.Value) smt.Value {
	return func(id []smt.Value) smt.Value { return smt.Int(int64(id[0].Lo)<<16, width) }
}

func (w *World) unknownSize(id *smt.Term) *smt.Term {
	return w.B.ZExt(w.apply(smt.Function{Name: "size", Result: smt.BitVec(offsetBits - 1), Guess: typicalSize}, id), offsetBits)
}

// nullIsValid reports whether an object may lie at address zero.
func (r *Run) nullIsValid(t *ir.Type) bool {
	return t.AddrSpace != 0 || r.Function.Attrs.Has("null_pointer_is_valid")
}

// objectSize returns the bytes in a pointer's object, which are fewer than half of all addresses.
func (r *Run) objectSize(p Lane) *smt.Term {
	b := r.B
	size := r.byObject(p.Object, func(o *object) *smt.Term { return o.size }, r.unknownSize(p.Object))
	if width := p.Term.Width(); width < offsetBits {
		r.given(b.IsZero(b.Extract(size, width-1, offsetBits-width+1)))
	}
	if r.nullIsValid(p.Type) {
		return size
	}
	return b.Ite(r.sameObject(p.Object, r.objectID(0)), b.Int(0, offsetBits), size)
}

func (w *World) isReadOnly(id *smt.Term) *smt.Term {
	return w.byObject(id, func(o *object) *smt.Term {
		if o.kind == noaliasObject {
			return nil
		}
		return w.B.Truth(o.constant)
	}, w.unknown("read-only", smt.Bool, id))
}

// base returns the address of a pointer's object.
func (w *World) base(t *ir.Type, id *smt.Term) *smt.Term {
	b, width := w.B, w.pointerBits(t)
	base := w.apply(smt.Function{Name: fmt.Sprint("base ", t.AddrSpace), Result: smt.BitVec(width), Guess: typicalBase(width)}, id)
	for _, o := range w.objects {
		if is := w.sameObject(id, o.id); is != b.False && o.align > 1 {
			w.given(b.Implies(is, b.IsZero(lowBits(b, base, o.align))))
		}
	}
	return b.Ite(w.sameObject(id, w.objectID(0)), b.Int(0, width), base)
}

// place states where objects can lie: not at null, not round the end, and not on each other.
func (r *Run) place(p Lane) {
	if p.Object.IsZero() || slices.ContainsFunc(r.placed, func(q Lane) bool { return q.Object == p.Object && q.Type.Equal(p.Type) }) {
		return
	}
	b := r.B
	extent := func(p Lane) (start, end *smt.Term) {
		start = r.base(p.Type, p.Object)
		return start, b.Add(start, b.Extract(r.objectSize(p), 0, start.Width()))
	}
	start, end := extent(p)
	null := r.sameObject(p.Object, r.objectID(0))
	r.given(b.ULessEq(start, end))
	if !slices.ContainsFunc(r.pair, func(f *ir.Function) bool { return f.Attrs.Has("null_pointer_is_valid") }) && p.Type.AddrSpace == 0 {
		r.given(b.Or(null, b.Not(b.IsZero(start))))
	}
	const mostCompared = 12
	r.doubt(b.Truth(len(r.placed) > mostCompared), "the addresses of many objects")
	for _, q := range r.placed[:min(len(r.placed), mostCompared)] {
		if q.Type.Equal(p.Type) {
			from, to := extent(q)
			r.given(b.Or(r.mayOverlap(p.Object, q.Object), b.ULessEq(end, from), b.ULessEq(to, start)))
		}
	}
	r.placed = append(r.placed, p)
}

// mayOverlap holds where two numbers may stand for the same addresses: constants may be merged,
// dead objects reused, and a noalias argument has a number of its own whatever it points into.
func (w *World) mayOverlap(x, y *smt.Term) *smt.Term {
	b := w.B
	mortal := func(id *smt.Term) *smt.Term {
		return w.byObject(id, func(o *object) *smt.Term { return b.Truth(o.mortal != nil) }, b.False)
	}
	borrowed := func(x, y *smt.Term) *smt.Term {
		return b.And(w.isKind(x, noaliasObject), b.Not(w.isKind(y, localObject, byvalObject)))
	}
	return b.Or(w.sameObject(x, y), b.And(w.isReadOnly(x), w.isReadOnly(y)), b.And(mortal(x), mortal(y)),
		borrowed(x, y), borrowed(y, x), w.diesBy(x, nil), w.diesBy(y, nil))
}

// diesBy holds where a caller's object is dead from the start, or freed by one of the first events;
// if events is nil, by any.
func (w *World) diesBy(id, events *smt.Term) *smt.Term {
	b := w.B
	mortal := w.byObject(id, func(o *object) *smt.Term { return b.Truth(o.kind == noaliasObject) }, b.True)
	if mortal == b.False {
		return mortal
	}
	dead := w.unknown("dead", smt.Bool, id)
	if events != nil && events.IsZero() {
		return b.And(mortal, dead)
	}
	// LLVM takes a dereferenceable argument to stay so.
	at := w.unknown("freed by", smt.BitVec(positionBits), id)
	freed := w.unknown(frees, smt.Bool, at)
	for i, p := range w.source.Params {
		if p.Type.Kind == ir.PointerType && (p.Attrs.Has("dereferenceable") || p.Attrs.Has("dereferenceable_or_null") || p.Attrs.Has("nofree")) {
			freed = b.And(freed, b.Not(w.sameObject(id, w.Args[i][0].Object)))
		}
	}
	if events != nil {
		freed = b.And(freed, b.ULess(at, events))
	}
	return b.And(mortal, b.Or(dead, freed))
}

// separate gives a noalias or byval argument an object of its own.
func (w *World) separate(index int, p *ir.Param, x Lane) Lane {
	o := object{kind: noaliasObject, name: "the object of " + p.Ref()}
	byval := p.Attrs.Get("byval")
	if p.Type.Kind != ir.PointerType || byval == nil && !p.Attrs.Has("noalias") {
		return x
	}
	first := firstPrivate
	if o.escapes = slices.ContainsFunc(w.pair, func(f *ir.Function) bool { return escapes(f, &f.Params[index].Value) }); o.escapes {
		first, w.sharesObjects = firstShared, true
	}
	if byval == nil {
		x.Object = w.B.Ite(w.B.IsZero(x.Object), x.Object, w.newObject(p, first, o).id)
		return x
	}
	o.kind, o.size = byvalObject, w.B.Int(int64(w.layout.AllocSize(byval.Type)), offsetBits)
	if o.align = w.layout.Align(byval.Type); p.Attrs.Has("align") {
		o.align = int(p.Attrs.Get("align").Int)
	}
	return w.pointerTo(p.Type, w.newObject(p, first, o))
}
